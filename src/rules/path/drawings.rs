//! Tree drawings. One is held to the repository only where most of it matches some folder.

use super::claims::{Mention, has_extension, is_path_character};
use super::{Index, finding};
use crate::base::paths;
use crate::docs::{self, Stance};
use crate::project::Project;
use crate::rules::places::{Absence, may_exist};
use crate::rules::{Finding, Witness};

/// A name such as `src` may be drawn from any of many folders; only so many are tried.
const MAX_BASES: usize = 40;

pub fn check(project: &Project, index: &Index, doc: &str, entries: &[Mention]) -> Vec<Finding> {
    let top = entries[0].path.trim_end_matches('/');
    let is_titled = entries[1..]
        .iter()
        .all(|entry| paths::is_within(&entry.path, top));
    // The top line is either a real folder or only a title, such as the project's name.
    let mut readings: Vec<(&str, &str)> = paths::ancestors(doc).map(|base| (base, "")).collect();
    if is_titled {
        readings.extend(paths::ancestors(doc).map(|base| (base, top)));
    }
    let found = index
        .ending_with(top.trim_start_matches("./").trim_start_matches('/'))
        .take(MAX_BASES);
    readings.extend(found.map(|path| {
        if is_titled {
            (path, top)
        } else {
            (paths::parent(path), "")
        }
    }));

    let entries = &entries[usize::from(is_titled)..];
    let is_concrete = |entry: &&Mention| {
        let below = if is_titled {
            &entry.path[top.len()..]
        } else {
            &entry.path
        };
        below.chars().all(is_path_character) && !docs::is_placeholder(below)
    };
    let entries: Vec<_> = entries.iter().filter(is_concrete).collect();
    let place = |(base, title): (&str, &str), entry: &Mention| {
        paths::join(base, &entry.path[title.len()..]).unwrap_or_default()
    };
    let matches = |reading| {
        entries
            .iter()
            .filter(|entry| project.tree.contains(&place(reading, entry)))
            .count()
    };
    let Some((matched, reading)) = readings
        .into_iter()
        .rev()
        .map(|reading| (matches(reading), reading))
        .max_by_key(|(matched, _)| *matched)
    else {
        return Vec::new();
    };
    if matched < 2 || matched * 2 < entries.len() {
        return Vec::new();
    }
    let is_own_place = paths::is_within(doc, reading.0)
        || paths::is_within(reading.0, top)
        || entries[0].is_inside;
    let is_surely_ours = is_own_place
        && matched * 3 >= entries.len() * 2
        && (entries[0].is_inside && matched >= 3 || matched >= 5);

    let judge = |entry: &&Mention| {
        let path = place(reading, entry);
        let drawn_in = &path[..path
            .len()
            .saturating_sub(entry.span.text.trim_matches('/').len() + 1)];
        // A folder that is gone is reported once, and a drawing may skip a level or an extension.
        if may_exist(project, &path)
            || !project.tree.is_folder(drawn_in)
            || entry.stance > Stance::ToBeMade
            || index.has_stem(&path)
        {
            return None;
        }
        let absence = Absence::of(project, &path);
        // A tool's own folder holds whatever each user puts there.
        let is_name = (has_extension(&path) || entry.path.ends_with('/')) && !path.starts_with('.');
        let is_deeper = index
            .ending_with(paths::name(&path))
            .any(|other| paths::is_within(other, drawn_in));
        if absence.witness != Witness::History
            && !(is_surely_ours && is_name && entry.stance == Stance::Stated && !is_deeper)
        {
            return None;
        }
        let is_in_place = absence
            .meant
            .as_ref()
            .is_some_and(|meant| paths::parent(meant) == paths::parent(&path));
        Some(finding(
            doc,
            entry,
            &path,
            absence,
            is_in_place.then_some(drawn_in),
        ))
    };
    entries.iter().filter_map(judge).collect()
}
