//! Comparing and mending `project-context.json`, value by value.

use std::ops::Range;

use serde_json::Value;

use super::Change;
use crate::base::data::{self, Format, Node};
use crate::base::order::Order;

pub fn same_facts(one: &str, other: &str) -> bool {
    let parse = |text: &str| serde_json::from_str::<Value>(text).ok();
    parse(one).is_some_and(|one| parse(other).is_some_and(|other| same(&one, &other)))
}

/// The fresh text, with the top-level keys that somebody added to the stored one.
pub fn with_added_keys(fresh: &str, stored: &str) -> String {
    let parse = |text| serde_json::from_str::<serde_json::Map<String, Value>>(text).ok();
    let (Some(mut all), Some(mut added)) = (parse(fresh), parse(stored)) else {
        return fresh.to_owned();
    };
    // This one is ours, though it is not always there.
    added.retain(|key, _| !all.contains_key(key) && key != "fallback_reason");
    if added.is_empty() {
        return fresh.to_owned();
    }
    all.extend(added);
    format!("{:#}\n", Value::Object(all))
}

/// What differs, one fact at a time. Nothing, if either text does not parse.
pub fn changes(old: &str, new: &str) -> Option<Vec<Change>> {
    let mut changes = Vec::new();
    let (old, new) = (
        serde_json::from_str(old).ok()?,
        serde_json::from_str(new).ok()?,
    );
    compare("", Some(&old), Some(&new), &mut changes);
    Some(changes)
}

fn compare(place: &str, old: Option<&Value>, new: Option<&Value>, changes: &mut Vec<Change>) {
    let change = |is_added, value: &Value| {
        // A feature or a persona is known by what it is called.
        let title = ["user_facing_name", "name"]
            .iter()
            .find_map(|key| value.get(key));
        Change {
            is_added,
            place: place.to_owned(),
            value: title.unwrap_or(value).to_string(),
        }
    };
    match (old, new) {
        (Some(old), Some(new)) if same(old, new) => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            let added = new.keys().filter(|key| !old.contains_key(*key));
            for key in old.keys().chain(added) {
                let inner = format!("{place}.{key}");
                compare(
                    inner.trim_start_matches('.'),
                    old.get(key),
                    new.get(key),
                    changes,
                );
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) => {
            let namesake = |item: &Value, among: &'_ [Value]| {
                let name = item.get("name")?;
                among
                    .iter()
                    .position(|other| other.get("name") == Some(name))
            };
            for item in old.iter().filter(|item| !new.contains(item)) {
                match namesake(item, new) {
                    Some(at) => compare(
                        &format!("{place}.{}", item["name"]),
                        Some(item),
                        Some(&new[at]),
                        changes,
                    ),
                    None => changes.push(change(false, item)),
                }
            }
            let added = new
                .iter()
                .filter(|item| !old.contains(item) && namesake(item, old).is_none());
            changes.extend(added.map(|item| change(true, item)));
        }
        _ => {
            changes.extend(old.map(|old| change(false, old)));
            changes.extend(new.map(|new| change(true, new)));
        }
    }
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
    edits.order_by_key(|(place, _)| std::cmp::Reverse(place.start));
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

/// Equality, except that `1.0` is `1`, as some formatters write it, and that order is no fact.
fn same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len()
                && one
                    .iter()
                    .all(|(key, value)| other.get(key).is_some_and(|other| same(value, other)))
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len()
                && one.iter().all(|item| other.contains(item))
                && other.iter().all(|item| one.contains(item))
        }
        _ => one == other,
    }
}
