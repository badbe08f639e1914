//! Adding a member to a JSON array or object, and taking it out again so that nothing else differs.

use std::ops::Range;

use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{PrettyFormatter, Serializer};

use super::Typed;
use crate::base::data::Node;

/// Adds a last member, laid out as the one before it. In an object it has a key.
pub fn push(file: &mut Typed, container: &Node, key: Option<&str>, value: &Value) {
    let text = file.text();
    let key = key.map_or(String::new(), |key| format!("{}: ", Value::from(key)));
    let Some(last) = members(container).pop() else {
        let at = container.range.start + 1;
        return file.splice(at..at, &format!("{key}{}", on_one_line(value)));
    };
    let gap = &text[text[..last.start].trim_end().len()..last.start];
    let member = match gap.rsplit_once('\n') {
        Some((_, indent)) => {
            let lines = indented(value, step_of(&text));
            format!(",\n{key}{lines}").replace('\n', &format!("\n{indent}"))
        }
        None => format!(", {key}{}", on_one_line(value)),
    };
    file.splice(last.end..last.end, &member);
}

/// Writes a value into a file that is blank, or holds only `{}`.
pub fn fill(file: &mut Typed, value: &Value) {
    let text = file.text();
    match text.find("{}") {
        Some(at) => file.splice(at..at + 2, &format!("{value:#}")),
        None => file.splice(text.len()..text.len(), &format!("{value:#}\n")),
    }
}

pub fn replace(file: &mut Typed, old: &Node, value: &Value) {
    file.splice(old.range.clone(), &on_one_line(value));
}

pub fn remove(file: &mut Typed, container: &Node, index: usize) {
    let members = members(container);
    let place = match (index.checked_sub(1), members.get(index + 1)) {
        (Some(before), _) => members[before].end..members[index].end,
        (None, Some(next)) => members[index].start..next.start,
        (None, None) if was_empty(container) => members[index].clone(),
        (None, None) => container.range.start + 1..container.range.end - 1,
    };
    file.splice(place, "");
}

/// Could `push` have made this container for the sake of its one member?
pub fn is_wrapper(container: &Node) -> bool {
    members(container).len() == 1 && !was_empty(container)
}

/// `push` leaves no space after the bracket of an empty container, and always one after its own.
fn was_empty(container: &Node) -> bool {
    let first = members(container).first().map(|first| first.start);
    first == Some(container.range.start + 1)
}

fn members(container: &Node) -> Vec<Range<usize>> {
    let entries = container.entries().iter();
    let items = container.items().iter().map(|item| item.range.clone());
    let entries = entries.map(|entry| entry.range.start..entry.node.range.end);
    entries.chain(items).collect()
}

/// One level of the file's indentation.
fn step_of(text: &str) -> &str {
    let mut indents = text.lines().skip(1).filter_map(|line| {
        let indent = &line[..line.find(|c: char| !c.is_whitespace())?];
        (!indent.is_empty()).then_some(indent)
    });
    indents.next().unwrap_or("  ")
}

fn on_one_line(value: &Value) -> String {
    indented(value, "").replace('\n', " ")
}

fn indented(value: &Value, step: &str) -> String {
    let mut json = Vec::new();
    let formatter = PrettyFormatter::with_indent(step.as_bytes());
    let written = value.serialize(&mut Serializer::with_formatter(&mut json, formatter));
    written.expect("a JSON value can be written to memory");
    String::from_utf8_lossy(&json).into_owned()
}
