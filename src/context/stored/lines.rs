//! Comparing and mending a Markdown context file, line by line.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::Keep;
use crate::context::markdown::{APPROXIMATE, GENERATED};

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
    let lines = identified(text).map(|(identity, _)| identity);
    lines
        .filter(|line| !line.is_approximate && !line.gist.is_empty())
        .collect()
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
    restore_layout(stored, &mut lines);
    lines.iter().flat_map(|(_, line)| [line, "\n"]).collect()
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
            line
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

/// A line without its cited line numbers, and without what formatters change: white space,
/// escapes, bullets, emphasis marks and the padding of tables.
fn gist(line: &str) -> String {
    let line = line.trim_start().trim_start_matches(['-', '+']);
    let mut gist = String::with_capacity(line.len());
    let mut in_line_number = false;
    for c in line.chars() {
        in_line_number =
            c.is_ascii_digit() && (in_line_number || gist.ends_with(':')) && !gist.ends_with(' ');
        let is_padding = c == '-' && gist.ends_with('-');
        match c {
            // A number that stands apart from its label is a value.
            ' ' if gist.ends_with(':') => gist.push(c),
            '\\' | '*' | '_' => {}
            _ if c.is_whitespace() || in_line_number || is_padding => {}
            _ => gist.push(c),
        }
    }
    gist.truncate(gist.trim_end().len());
    gist
}
