//! The lines of a change in which one value took another's place, and nothing else changed.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

const LONGEST_LINE: usize = 300;
/// A file in which more values change at once is data.
const MOST_SWAPS: usize = 40;
/// How far from a line its owner is looked for.
const OWNER_LINES: usize = 12;

#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Swap {
    /// The old line, trimmed.
    pub line: String,
    /// Where the old value is in it.
    pub value: Range<usize>,
    pub new: String,
    /// The line that names what this one belongs to: the head of its block, or the declaration
    /// under an attribute.
    pub owner: String,
}

impl Swap {
    pub fn old(&self) -> &str {
        &self.line[self.value.clone()]
    }

    /// The line before the value, and after it.
    pub fn sides(&self) -> (&str, &str) {
        (&self.line[..self.value.start], &self.line[self.value.end..])
    }

    /// Does this line of a text belong to the same thing as the swapped one? Only a line that
    /// names nothing of its own, such as `default = 5`, needs asking.
    pub fn has_owner_of(&self, text: &str, line: &str) -> bool {
        let is_anonymous = || {
            self.line.contains("default")
                || self.line.trim_start_matches('"').starts_with("version")
        };
        self.value_in(line).is_some() && (!is_anonymous() || owner(text, line.trim()) == self.owner)
    }

    /// The value that a line has now, if it is the same line in all else.
    pub fn value_in<'t>(&self, line: &'t str) -> Option<&'t str> {
        let line = line.trim();
        let value = line
            .strip_prefix(&self.line[..self.value.start])?
            .strip_suffix(&self.line[self.value.end..])?;
        (!value.is_empty() && !value.contains([' ', '"', '\''])).then_some(value)
    }
}

/// The places of the numbers, versions, durations and booleans in a text.
pub fn values(text: &str) -> impl Iterator<Item = Range<usize>> {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r"(?-u)\b(?:v?[0-9]+(?:[._][0-9]+)*(?:ms|[smhdkKMG]|[KMG]i?B)?|[Tt]rue|[Ff]alse)\b";
        Regex::new(pattern).expect("the pattern is valid")
    });
    VALUE
        .find_iter(text)
        .map(|found| found.start() + usize::from(found.as_str().starts_with('v'))..found.end())
}

/// Is the whole text one such value?
pub fn is_value(text: &str) -> bool {
    values(text).next() == Some(0..text.len())
}

/// The last string of a line, if it is one word and something else comes before it.
fn last_string(line: &str) -> Option<Range<usize>> {
    let end = line.rfind(['"', '\''])?;
    let start = line[..end].rfind(&line[end..=end])? + 1;
    (start > 1 && start < end && !line[start..end].contains(' ')).then_some(start..end)
}

/// `dropped` and `added` are the trimmed lines that only one version has, each a slice of its text.
pub fn between(old_text: &str, dropped: &[&str], added: &[&str]) -> Vec<Swap> {
    type Finder = fn(&str) -> Vec<Range<usize>>;
    let finders: [Finder; 2] = [
        |line| values(line).collect(),
        |line| last_string(line).into_iter().collect(),
    ];
    let is_short = |line: &&&str| line.len() <= LONGEST_LINE;
    let tests = memchr::memmem::find(old_text.as_bytes(), b"#[cfg(test)]\nmod ");
    let tests = tests.unwrap_or(usize::MAX);
    let is_product = |line: &&str| crate::base::text::offset(old_text, line) < tests;
    let mut dropped: Vec<_> = dropped
        .iter()
        .filter(is_short)
        .copied()
        .filter(is_product)
        .collect();
    let mut swaps = Vec::new();
    for find in finders.into_iter().filter(|_| !added.is_empty()) {
        let mut by_frame = FxHashMap::<_, Vec<_>>::default();
        for line in added.iter().filter(is_short).rev() {
            let places = find(line);
            if !places.is_empty() {
                by_frame
                    .entry(frame(line, &places))
                    .or_default()
                    .push((*line, places));
            }
        }
        dropped.retain(|old| {
            let places = if by_frame.is_empty() {
                Vec::new()
            } else {
                find(old)
            };
            let Some((new, new_places)) = by_frame.get_mut(&frame(old, &places)).and_then(Vec::pop)
            else {
                return true;
            };
            let mut changed = places
                .into_iter()
                .zip(new_places)
                .filter(|(was, now)| old[was.clone()] != new[now.clone()]);
            if let (Some((value, now)), None) = (changed.next(), changed.next())
                && !is_respelling(&old[value.clone()], &new[now.clone()])
            {
                swaps.push((*old, value, new[now].to_owned()));
            }
            false
        });
    }
    if swaps.len() > MOST_SWAPS {
        return Vec::new();
    }
    let swap = |(line, value, new): (&str, _, _)| Swap {
        line: line.to_owned(),
        value,
        new,
        owner: owner(old_text, line).to_owned(),
    };
    swaps.into_iter().map(swap).collect()
}

/// What is left of a line without its digits, and with a mark for the value.
pub fn shape(line: &str, value: &str) -> String {
    let marked = line.replace(value, "\0");
    marked.replace(|c: char| c.is_ascii_digit() || c.is_whitespace(), "")
}

/// `10_000` is `10000`, and `3.8.17` is still a `3.8`.
fn is_respelling(old: &str, new: &str) -> bool {
    let extends = |long: &str, short: &str| {
        long.strip_prefix(short)
            .is_some_and(|rest| rest.starts_with('.'))
    };
    old.replace('_', "")
        .eq_ignore_ascii_case(&new.replace('_', ""))
        || new
            .strip_prefix(old)
            .is_some_and(|rest| rest.starts_with(','))
        || extends(new, old)
        || extends(old, new)
}

/// What is left of a line without its values.
fn frame<'t>(line: &'t str, values: &[Range<usize>]) -> Vec<&'t str> {
    let starts = [0].into_iter().chain(values.iter().map(|value| value.end));
    let ends = values.iter().map(|value| value.start).chain([line.len()]);
    starts
        .zip(ends)
        .map(|(start, end)| &line[start..end])
        .collect()
}

fn owner<'t>(text: &'t str, line: &str) -> &'t str {
    let (before, rest) = text.split_at(crate::base::text::offset(text, line));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own = before.len() - before.rfind('\n').map_or(0, |at| at + 1);
    let mut above = before.rsplit('\n').skip(1).take(OWNER_LINES);
    let head = above
        .find(|other| !other.trim().is_empty() && indent(other) < own)
        .unwrap_or_default()
        .trim();
    // A manifest's `version` is that of the `name` beside it.
    let starts_with =
        |line: &str, key: &str| line.trim_start_matches([' ', '\t', '"']).starts_with(key);
    let mut beside = before
        .rsplit('\n')
        .skip(1)
        .take(OWNER_LINES)
        .take_while(|other| indent(other) == own && !other.is_empty());
    if let Some(name) = beside.find(|other| {
        starts_with(line, "version") && starts_with(other, "name") && other.len() <= LONGEST_LINE
    }) {
        return name.trim();
    }
    let is_attribute = |line: &str| {
        ["#[", "///", "@", ")"]
            .iter()
            .any(|mark| line.starts_with(mark))
    };
    let found = if is_attribute(line) || is_attribute(head) {
        let depth = if is_attribute(line) {
            own
        } else {
            own.saturating_sub(1)
        };
        let mut below = rest.lines().skip(1).take(OWNER_LINES);
        below
            .find(|other| indent(other) <= depth && !is_attribute(other.trim()))
            .unwrap_or_default()
            .trim()
    } else {
        head
    };
    if found.len() <= LONGEST_LINE {
        found
    } else {
        ""
    }
}
