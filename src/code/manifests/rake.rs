//! `Rakefile` and `*.rake`. Gems add tasks of their own, so this is never the whole list.

use super::{Defined, Manifest};
use crate::code::syntax::{Source, Tok};

/// Deeper namespaces are not followed.
const MAX_NAMESPACES: usize = 8;

/// The task that a library makes when it is given no name.
const USUAL_NAMES: [(&str, &str); 4] = [
    ("TestTask", "test"),
    ("RSpec", "spec"),
    ("RuboCop", "rubocop"),
    ("YARD", "yard"),
];

pub(super) fn read(source: &Source, manifest: &mut Manifest) {
    // Each open namespace, with the index of the token that ends it.
    let mut namespaces: Vec<(&str, usize)> = Vec::new();
    for tok in source.all().tokens() {
        namespaces.retain(|&(_, end)| tok.index < end);
        let makes_task = tok.is("new") && tok.behind(2).text().ends_with("Task");
        if tok.is("namespace") && namespaces.len() < MAX_NAMESPACES {
            namespaces.extend(tok.call().map(|call| (name_after(tok), call.block().end)));
        } else if makes_task || (tok.is_any(&["task", "multitask"]) && tok.starts_line()) {
            let mut parts: Vec<_> = namespaces.iter().map(|&(name, _)| name).collect();
            let usual = || {
                USUAL_NAMES
                    .iter()
                    .find(|(owner, _)| (2..=6).any(|back| tok.behind(back).is(owner)))
            };
            parts.push(match name_after(tok) {
                "*" if makes_task => usual().map_or("*", |(_, name)| name),
                name => name,
            });
            if !makes_task || parts.last() != Some(&"*") {
                manifest.define(Defined::Task, &parts.join(":"), "", tok.line());
            }
        }
    }
}

/// The name in `task :name`, `task("name")` or `task name: …`; `*` when it is computed.
fn name_after(method: Tok<'_>) -> &str {
    let first = method.ahead(if method.next().is("(") { 2 } else { 1 });
    let literal = first.string().filter(|_| !first.is_fragment());
    literal
        .or(first.ident().filter(|_| first.next().is(":")))
        .unwrap_or("*")
}
