//! Flags whose names are no strings with dashes: a script's `case` patterns, `getopt_long`'s table,
//! and the parsers of Dart and Elixir. What is read here is never taken for the complete list.

use crate::code::options::reader::Reader;
use crate::code::options::{Flag, is_flag};
use crate::code::syntax::Language;

const DART_METHODS: [&str; 3] = ["addFlag", "addOption", "addMultiOption"];
const GETOPT_KINDS: [&str; 3] = ["no_argument", "required_argument", "optional_argument"];

pub(in crate::code::options) fn read(reader: &mut Reader) {
    let source = reader.source;
    let mut add = |name: String, line| {
        let names = vec![name];
        reader.found.flags.push(Flag {
            names,
            line,
            ..Flag::default()
        });
    };
    match source.language {
        Language::Shell if source.contains("case") => {
            for (line, number) in source.text.lines().zip(1..) {
                patterns(line).for_each(|flag| add(flag.to_owned(), number));
            }
        }
        Language::C if source.contains("_argument") => {
            let entries = source.find(&["{", "<string>", ","]);
            for name in entries
                .filter(|it| it.ahead(3).is_any(&GETOPT_KINDS))
                .map(|it| it.next())
            {
                add(
                    format!("--{}", name.string().unwrap_or_default()),
                    name.line(),
                );
            }
        }
        Language::Dart => {
            for call in DART_METHODS.iter().flat_map(|method| source.calls(method)) {
                let Some(name) = call.argument(0).string() else {
                    continue;
                };
                add(format!("--{name}"), call.name.line());
                let is_plain = call
                    .arguments
                    .keyword("negatable")
                    .is_some_and(|it| it.text() == "false");
                if call.name.is("addFlag") && !is_plain {
                    add(format!("--no-{name}"), call.name.line());
                }
            }
        }
        Language::Elixir if source.contains("OptionParser") => {
            let lists = source
                .all()
                .tokens()
                .filter(|tok| tok.is_any(&["strict", "switches"]));
            let lists = lists.map(|key| key.ahead(1 + usize::from(key.next().is(":"))));
            for (key, _) in lists
                .filter(|open| open.is("["))
                .flat_map(|open| open.group().pairs())
            {
                add(format!("--{}", key.text().replace('_', "-")), key.line());
            }
        }
        _ => {}
    }
}

/// The long flags in `-o | --out | --out=*)`.
fn patterns(line: &str) -> impl Iterator<Item = &str> {
    let head = line.split_once(')').map_or("", |(head, _)| head);
    let alternatives = head.trim_start().trim_start_matches('(').split('|');
    let words = alternatives.map(|word| {
        word.trim()
            .trim_end_matches(['*', '='])
            .trim_matches(['"', '\''])
    });
    let is_pattern = words.clone().all(|word| !word.contains([' ', '$']));
    words.filter(move |word| is_pattern && word.starts_with("--") && is_flag(word))
}
