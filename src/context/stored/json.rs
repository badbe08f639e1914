//! Comparing and mending `project-context.json`, value by value.

use std::ops::Range;

use serde_json::Value;

use crate::base::data::{self, Format, Node};

pub fn same_facts(one: &str, other: &str) -> bool {
    let parse = |text: &str| serde_json::from_str::<Value>(text).ok();
    parse(one).is_some_and(|one| parse(other).is_some_and(|other| same(&one, &other)))
}

/// Replaces only the values that differ, so that a formatter's layout of the rest stays.
pub fn mend(stored: &str, fresh: &str) -> Option<String> {
    let places = data::parse(Format::Json, stored).ok()?;
    let mut edits = Vec::new();
    differences(
        &places,
        &serde_json::from_str(stored).ok()?,
        &serde_json::from_str(fresh).ok()?,
        0,
        &mut edits,
    );
    edits.sort_by_key(|(place, _)| std::cmp::Reverse(place.start));
    let mut mended = stored.to_owned();
    for (place, value) in edits {
        mended.replace_range(place, &value);
    }
    Some(mended)
}

fn differences(
    place: &Node,
    old: &Value,
    new: &Value,
    depth: usize,
    edits: &mut Vec<(Range<usize>, String)>,
) {
    if same(old, new) {
        return;
    }
    if let (Value::Object(old), Value::Object(new)) = (old, new)
        && place.entries().len() == new.len()
        && new.keys().all(|key| old.contains_key(key))
    {
        for entry in place.entries() {
            if let (Some(old), Some(new)) = (old.get(&entry.key), new.get(&entry.key)) {
                differences(&entry.node, old, new, depth + 1, edits);
            }
        }
        return;
    }
    let indented = format!("{new:#}").replace('\n', &format!("\n{}", "  ".repeat(depth)));
    edits.push((place.range.clone(), indented));
}

/// Equality, except that `1.0` is `1`, as some formatters write it.
fn same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len()
                && one
                    .iter()
                    .all(|(key, value)| other.get(key).is_some_and(|other| same(value, other)))
        }
        _ => one == other,
    }
}
