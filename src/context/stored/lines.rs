//! Comparing and mending a Markdown context file, line by line.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::{Change, Keep};
use crate::base::order::Order;
use crate::context::markdown::{APPROXIMATE, GENERATED, MINOR, MORE, SPARE};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity {
    /// The heading above it, which is part of what a line says.
    section: String,
    is_approximate: bool,
    /// What is material in it. Of an approximate line, only its label.
    gist: String,
}

/// What a file says. Order does not count, since a merge may interleave two branches' lines.
pub fn facts(text: &str) -> BTreeSet<Identity> {
    let lines = identified(text).filter(|(_, line)| !line.ends_with(SPARE));
    let lines = lines.map(|(identity, _)| identity);
    lines
        .filter(|line| !line.is_approximate && !line.gist.is_empty())
        .collect()
}

/// Settles each capped list. It keeps all that the stored file has and is still true, and takes new
/// entries only while it has room, since it says already that there are more.
pub fn settled(rendered: &str, stored: &str) -> String {
    if !rendered.contains(SPARE) && !rendered.contains(MINOR) {
        return rendered.to_owned();
    }
    let known = facts(stored);
    let lines: Vec<_> = identified(rendered).collect();
    let is_entry = |line: &str| line.ends_with(MINOR) || line.ends_with(SPARE);
    let ends_list = |line: &str| line.trim_start().starts_with(MORE);
    let mut text = String::new();
    for list in lines.chunk_by(|a, b| is_entry(a.1) && (is_entry(b.1) || ends_list(b.1))) {
        let entries = || list.iter().filter(|(_, line)| is_entry(line));
        let kept = entries().filter(|(it, _)| known.contains(it)).count();
        let cap = entries().filter(|(_, line)| line.ends_with(MINOR)).count();
        let is_capped = cap < entries().count();
        let mut room = if is_capped || kept == 0 {
            cap.saturating_sub(kept)
        } else {
            0
        };
        let is_whole = is_capped && kept == entries().count();
        for (identity, line) in list {
            let is_new = is_entry(line) && !known.contains(identity);
            if is_new && room == 0 || is_whole && ends_list(line) {
                continue;
            }
            room -= usize::from(is_new);
            text.extend([unmarked(line), "\n"]);
        }
    }
    text
}

/// The facts that differ, section by section, and in each those that went before those that came.
pub fn changes(old: &str, new: &str) -> Vec<Change> {
    let mut changes = Vec::new();
    for (text, other, is_added) in [(old, new, false), (new, old, true)] {
        let (others, mut heading) = (facts(other), "");
        for (identity, line) in identified(text) {
            if line.starts_with('#') {
                heading = line.trim_start_matches('#').trim();
            }
            let is_fact =
                !identity.is_approximate && !identity.gist.is_empty() && !line.starts_with("## ");
            if is_fact && !others.contains(&identity) {
                let value = line.trim().trim_start_matches("- ").to_owned();
                changes.push(Change {
                    is_added,
                    place: heading.to_owned(),
                    value,
                });
            }
        }
    }
    let headings: Vec<_> = new.lines().filter(|line| line.starts_with('#')).collect();
    changes.order_by_key(|it| headings.iter().position(|line| line.ends_with(&it.place)));
    changes
}

fn unmarked(line: &str) -> &str {
    line.trim_end_matches(SPARE).trim_end_matches(MINOR)
}

pub fn mend(stored: &str, fresh: &str, keep: Keep) -> String {
    let mut kept = FxHashMap::<Identity, VecDeque<&str>>::default();
    for (identity, line) in identified(stored) {
        if keep == Keep::Unchanged || identity.is_approximate && !line.starts_with(GENERATED) {
            kept.entry(identity).or_default().push_back(line);
        }
    }
    let mut lines: Vec<(Identity, &str)> = identified(fresh)
        .map(|(identity, line)| {
            let old = kept.get_mut(&identity).and_then(VecDeque::pop_front);
            (identity, old.unwrap_or(line))
        })
        .collect();
    if keep == Keep::Unchanged {
        restore_order(stored, &mut lines);
    }
    restore_layout(stored, &mut lines);
    lines.iter().flat_map(|(_, line)| [line, "\n"]).collect()
}

/// A list is ranked when it is first written. Ranking it again would move lines that have not changed.
fn restore_order(stored: &str, lines: &mut [(Identity, &str)]) {
    let places: FxHashMap<_, _> = identified(stored).map(|(it, _)| it).zip(0..).collect();
    // Lines with others nested under them stay where they are.
    let label = |at: usize| {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let (line, next) = (lines[at].1, lines.get(at + 1).map_or("", |next| next.1));
        let word = line
            .trim_start()
            .strip_prefix("- ")?
            .split([' ', ':'])
            .next()?;
        (indent(next) <= indent(line)).then(|| (indent(line), word.to_owned()))
    };
    let labelled: Vec<_> = (0..lines.len()).map(|at| (at, label(at))).collect();
    for list in labelled.chunk_by(|a, b| a.1.is_some() && a.1 == b.1) {
        let slots = list.iter().map(|(at, _)| *at);
        let slots: Vec<_> = slots
            .filter(|at| places.contains_key(&lines[*at].0))
            .collect();
        let mut old: Vec<_> = slots.iter().map(|at| lines[*at].clone()).collect();
        old.order_by_key(|(identity, _)| places[identity]);
        for (at, line) in slots.into_iter().zip(old) {
            lines[at] = line;
        }
    }
}

/// Drops the approximate lines that the fresh text lacks, for a file that writes each in any clone.
pub fn without_lapsed(stored: &str, fresh: &str) -> String {
    let present: BTreeSet<_> = identified(fresh).map(|(identity, _)| identity).collect();
    let lines = identified(stored)
        .filter(|(identity, _)| !identity.is_approximate || present.contains(identity));
    lines.flat_map(|(_, line)| [line, "\n"]).collect()
}

/// Puts back what only the stored file has and is no fact: approximate lines that this clone
/// cannot work out, and the blank lines that a formatter added.
fn restore_layout<'a>(stored: &'a str, lines: &mut Vec<(Identity, &'a str)>) {
    let present: BTreeSet<Identity> = lines.iter().map(|(identity, _)| identity.clone()).collect();
    let mut following = FxHashMap::<Identity, Vec<(Identity, &str)>>::default();
    let mut last = None;
    for (identity, line) in identified(stored) {
        let is_blank = identity.gist.is_empty() && !identity.is_approximate;
        if !is_blank && present.contains(&identity) {
            last = Some(identity);
        } else if let Some(last) = &last
            && !line.starts_with("<NOT-DETECTED")
            && (identity.is_approximate || is_blank && (last.gist.starts_with(['#', '<'])))
        {
            following
                .entry(last.clone())
                .or_default()
                .push((identity, line));
        }
    }
    let mut fresh = std::mem::take(lines).into_iter().peekable();
    while let Some((identity, line)) = fresh.next() {
        let extra = following.remove(&identity).unwrap_or_default();
        lines.push((identity, line));
        for (identity, line) in extra {
            if line.is_empty() {
                fresh.next_if(|(_, next)| next.is_empty());
            }
            if !line.is_empty() || lines.last().is_some_and(|(_, last)| !last.is_empty()) {
                lines.push((identity, line));
            }
        }
    }
}

fn identified(text: &str) -> impl Iterator<Item = (Identity, &str)> {
    let mut section = String::new();
    text.lines().map(move |line| {
        let is_approximate = line.trim_end().ends_with(APPROXIMATE) || line.starts_with(GENERATED);
        let gist = gist(if is_approximate {
            line.split(':').next().unwrap_or(line)
        } else {
            unmarked(line)
        });
        if line.starts_with('#') {
            section.clone_from(&gist);
        }
        (
            Identity {
                section: section.clone(),
                is_approximate,
                gist,
            },
            line,
        )
    })
}

/// The line without each `path:line` that it cites, since a file that moves changes no fact.
fn uncited(line: &str) -> String {
    let (mut kept, mut rest) = (String::with_capacity(line.len()), line);
    while let Some((before, after)) = rest.split_once(':') {
        let end = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_span = end.starts_with('`');
        let next = end.strip_prefix('`').unwrap_or(end);
        let start = before.rfind(if is_span { '`' } else { ' ' });
        // A command such as `test:1` is followed by its citation, and ends nothing.
        let ends =
            next.is_empty() || next.starts_with([']', ')', ',']) || next.starts_with(" says");
        match start.filter(|_| end.len() < after.len() && ends) {
            Some(start) => {
                kept.push_str(before[..start].trim_end_matches('('));
                rest = next.strip_prefix(',').unwrap_or(next);
            }
            None => {
                kept.extend([before, ":"]);
                rest = after;
            }
        }
    }
    kept + rest
}

/// A line without its citations, and without what formatters change: white space, escapes,
/// bullets, emphasis marks and the padding of tables.
fn gist(line: &str) -> String {
    let line = uncited(line.trim().trim_start_matches(['-', '+']));
    let mut gist = String::with_capacity(line.len());
    for c in line.chars() {
        let is_padding = c == '-' && gist.ends_with('-');
        match c {
            '\\' | '*' | '_' => {}
            _ if c.is_whitespace() || is_padding => {}
            _ => gist.push(c),
        }
    }

    gist
}
