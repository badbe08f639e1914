//! `Gemfile` and gemspecs.

use super::{Defined, Item, Manifest, Runtime, literal};
use crate::code::syntax::{Source, Span, Tok};

pub(super) fn gemfile(source: &Source, manifest: &mut Manifest) {
    // The index of the token that ends the development group which we are in.
    let mut group_end = 0;
    for tok in source.all().tokens().filter(|tok| tok.starts_line()) {
        match tok.text() {
            "ruby" => {
                let version = literal(first_argument(tok));
                if version
                    .as_ref()
                    .is_some_and(|version| version.text.starts_with('>'))
                {
                    manifest.require(Runtime::Ruby, version);
                } else {
                    manifest.pin(Runtime::Ruby, version);
                }
            }
            "group" => {
                if let Some(group) = tok.call().filter(|group| is_development(group.arguments)) {
                    group_end = group_end.max(group.block().end);
                }
            }
            "gem" => {
                let group = tok.call().and_then(|gem| {
                    gem.arguments
                        .keyword("group")
                        .or(gem.arguments.keyword("groups"))
                });
                depend(
                    tok,
                    tok.index < group_end || group.is_some_and(is_development),
                    manifest,
                );
            }
            _ => {}
        }
    }
}

pub(super) fn gemspec(source: &Source, manifest: &mut Manifest) {
    for tok in source.all().tokens().filter(|tok| tok.prev().is(".")) {
        match tok.text() {
            "add_dependency" | "add_runtime_dependency" => depend(tok, false, manifest),
            "add_development_dependency" => depend(tok, true, manifest),
            field if tok.next().is_any(&["=", "<<"]) => assign(field, tok.ahead(2), manifest),
            _ => {}
        }
    }
}

fn assign(field: &str, value: Tok, manifest: &mut Manifest) {
    let list = || {
        literal(value)
            .into_iter()
            .chain(value.group().top_level().filter_map(literal))
    };
    match field {
        "name" => manifest.name = literal(value),
        "version" => manifest.version = literal(value),
        "summary" => manifest.description = literal(value),
        "homepage" => manifest.repository = literal(value),
        "license" | "licenses" => manifest.licenses.extend(list()),
        "required_ruby_version" => {
            // Often wrapped in `Gem::Requirement.new(…)`.
            let next_few = (0..8).map(|ahead| value.ahead(ahead));
            let version = next_few
                .take_while(|tok| tok.line() == value.line())
                .find_map(literal);
            manifest.require(Runtime::Ruby, version);
        }
        "executables" | "executable" => {
            for Item { text, line } in list() {
                manifest.define(Defined::Bin, &text, "", line);
            }
        }
        _ => {}
    }
}

fn depend(method: Tok, dev: bool, manifest: &mut Manifest) {
    let argument = first_argument(method);
    if let Some(name) = literal(argument) {
        let version = argument
            .ahead(2)
            .string()
            .filter(|_| argument.next().is(","));
        manifest.depend(&name.text, version.unwrap_or_default(), dev, name.line);
    }
}

fn first_argument(method: Tok) -> Tok {
    method.ahead(if method.next().is("(") { 2 } else { 1 })
}

fn is_development(groups: Span) -> bool {
    groups
        .strings()
        .any(|name| matches!(name, "development" | "test"))
        && !groups.strings().any(|name| name == "production")
}
