//! setuptools' `setup.cfg` and `setup.py`.

use super::{classifier, is_development, python_name, requirement};
use crate::code::manifests::{Defined, Item, Manifest, Runtime, literal, numbered};
use crate::code::syntax::{Source, Span};

pub fn setup_cfg(text: &str, manifest: &mut Manifest) {
    let (mut section, mut key) = ("", "");
    for (line, number) in numbered(text) {
        let mut value = line.trim();
        if value.starts_with(['#', ';']) {
            continue;
        }
        if let Some(header) = line.strip_prefix('[') {
            (section, key) = (header.trim_end().trim_end_matches(']'), "");
            continue;
        }
        if !line.starts_with([' ', '\t'])
            && let Some((name, rest)) = line.split_once('=')
        {
            (key, value) = (name.trim(), rest);
            if section == "options.extras_require" {
                manifest.define(Defined::Feature, &python_name(key), "", number);
            }
        }
        let is_computed =
            |item: &Item| item.text.starts_with("attr:") || item.text.starts_with("file:");
        let Some(item) = Item::new(value, number).filter(|item| !is_computed(item)) else {
            continue;
        };
        match section {
            "metadata" | "options" | "options.entry_points" => field(key, item, manifest),
            "options.extras_require" => requirement(value, is_development(key), number, manifest),
            _ => {}
        }
    }
}

pub fn setup_py(source: &Source, manifest: &mut Manifest) {
    let Some(setup) = source.calls("setup").last() else {
        return;
    };
    if setup
        .arguments
        .split(",")
        .any(|argument| argument.text().starts_with("**"))
    {
        manifest.define(Defined::Feature, "*", "", setup.name.line());
        manifest.define(Defined::Bin, "*", "", setup.name.line());
    }
    for (key, value) in setup.arguments.pairs() {
        match key.text() {
            "extras_require" => extras(value, key.line(), manifest),
            "entry_points" => match value.unwrapped().keyword("console_scripts") {
                Some(scripts) => fields("console_scripts", scripts, manifest),
                None => manifest.define(Defined::Bin, "*", "", key.line()),
            },
            // Only a literal or a list of them is the value itself.
            name if value.string().is_some() || value.first().is("[") => {
                fields(name, value, manifest)
            }
            _ => {}
        }
    }
}

fn extras(value: Span, line: u32, manifest: &mut Manifest) {
    let table = value.unwrapped();
    if !value.first().is("{") || table.top_level().any(|tok| tok.is_any(&["for", "**", "*"])) {
        manifest.define(Defined::Feature, "*", "", line);
    }
    for (key, list) in table.pairs() {
        let Some(name) = key.string() else { continue };
        manifest.define(Defined::Feature, &python_name(name), "", key.line());
        for item in list.first().group().top_level().filter_map(literal) {
            requirement(&item.text, is_development(name), item.line, manifest);
        }
    }
}

fn fields(key: &str, value: Span, manifest: &mut Manifest) {
    for item in value.unwrapped().top_level().filter_map(literal) {
        field(key, item, manifest);
    }
}

/// Takes a value, or one item of a list, under the key that both files use for it.
fn field(key: &str, item: Item, manifest: &mut Manifest) {
    match key {
        "name" => manifest.name = Some(item),
        "version" => manifest.version = Some(item),
        "description" => manifest.description = Some(item),
        "url" => manifest.repository = Some(item),
        "license" => manifest.licenses = vec![item],
        "keywords" => {
            let words = item
                .text
                .split(',')
                .filter_map(|word| Item::new(word, item.line));
            manifest.keywords.extend(words);
        }
        "classifiers" => classifier(&item, manifest),
        "python_requires" => manifest.require(Runtime::Python, Some(item)),
        "install_requires" => requirement(&item.text, false, item.line, manifest),
        "tests_require" => requirement(&item.text, true, item.line, manifest),
        "console_scripts" | "gui_scripts" => {
            if let Some((name, target)) = item.text.split_once('=') {
                manifest.define(Defined::Bin, name.trim(), target, item.line);
            }
        }
        _ => {}
    }
}
