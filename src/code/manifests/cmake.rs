//! `CMakeLists.txt` and `*.cmake`. Functions and packages add options and targets of their own, so
//! neither is ever the whole list.

use super::{Defined, Item, Manifest, Runtime};
use crate::code::syntax::{Source, Span};

pub(super) fn read(source: &Source, manifest: &mut Manifest) {
    for command in source.all().top_level().filter(|tok| tok.next().is("(")) {
        let (arguments, line) = (command.next().group(), command.line());
        let name = as_pattern(word(arguments, 0));
        let what = match command.text().to_ascii_lowercase().as_str() {
            "cmake_minimum_required" => {
                // After `...` comes the newest version whose policies are known.
                let oldest = word(arguments, 1).split("...").next().unwrap_or_default();
                manifest.require(Runtime::CMake, Item::new(oldest, line));
                continue;
            }
            "project" => Defined::Module,
            "option" | "cmake_dependent_option" => Defined::Setting,
            "set" if arguments.has("CACHE") && !arguments.has("INTERNAL") => Defined::Setting,
            // `if(KILN_WITH_${name})` may read any option that starts so.
            "if" | "elseif" if name.contains('*') => Defined::Setting,
            "add_executable" | "add_library" | "add_custom_target" => Defined::Task,
            _ => continue,
        };
        if name.contains(char::is_alphanumeric) {
            let help = arguments
                .strings()
                .last()
                .filter(|_| what == Defined::Setting);
            manifest.define(what, &name, help.unwrap_or_default(), line);
        }
    }
}

fn word(arguments: Span<'_>, index: usize) -> &str {
    let word = arguments.text().split_whitespace().nth(index);
    word.unwrap_or_default().trim_matches('"')
}

/// `${PROJECT_NAME}_TESTS` as `*_TESTS`.
fn as_pattern(name: &str) -> String {
    match name.split_once("${").zip(name.rsplit_once('}')) {
        Some(((start, _), (_, end))) => format!("{start}*{end}"),
        None => name.to_owned(),
    }
}
