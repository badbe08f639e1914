//! Drawings of a folder tree (`├── src/`). One is checked only if at least half of its entries
//! exist under some folder.

use super::claims::{Mention, has_extension, is_path_character};
use super::judge::refutation;
use crate::base::paths;
use crate::docs::{self, Claim};
use crate::project::Project;
use crate::rules::resolve::{Absence, may_exist};
use crate::witness::{Evidence, Reason, Refutation, Verdict, Witness, holds};

/// A name such as `src` may be drawn from any of many folders; only so many are tried.
const MAX_BASES: usize = 40;

pub fn judge(project: &Project, entries: &[Claim<Mention>]) -> Vec<Verdict> {
    let (doc, is_for_contributors) = (&*entries[0].doc, entries[0].framing.is_for_contributors());
    let top = entries[0].path.trim_end_matches('/');
    let is_titled = entries[1..]
        .iter()
        .all(|entry| paths::is_within(&entry.path, top));
    // The top line is either a real folder or only a title, such as the project's name.
    let mut readings: Vec<(&str, &str)> = paths::ancestors(doc).map(|base| (base, "")).collect();
    if is_titled {
        readings.extend(paths::ancestors(doc).map(|base| (base, top)));
    }
    let found = project
        .tree
        .ending_with(top.trim_start_matches("./").trim_start_matches('/'))
        .take(MAX_BASES);
    readings.extend(found.map(|path| {
        if is_titled {
            (path, top)
        } else {
            (paths::parent(path), "")
        }
    }));

    let is_concrete = |entry: &&Claim<Mention>| {
        let below = &entry.path[if is_titled { top.len() } else { 0 }..];
        below.len() > 1 && below.chars().all(is_path_character) && !docs::is_placeholder(below)
    };
    let concrete: Vec<_> = entries.iter().filter(is_concrete).collect();
    let place = |(base, title): (&str, &str), entry: &Mention| {
        paths::join(base, &entry.path[title.len()..]).unwrap_or_default()
    };
    let matches = |reading| {
        concrete
            .iter()
            .filter(|entry| project.tree.contains(&place(reading, entry)))
            .count()
    };
    let scored = readings
        .into_iter()
        .rev()
        .map(|reading| (matches(reading), reading));
    let (matched, reading) = scored
        .max_by_key(|(matched, _)| *matched)
        .unwrap_or_default();
    let is_own_place =
        paths::is_within(doc, reading.0) || paths::is_within(reading.0, top) || is_for_contributors;
    let mirrors = |fewest| matched >= fewest && matched * 3 >= concrete.len() * 2;
    let is_closed = is_own_place && mirrors(if is_for_contributors { 3 } else { 5 });

    let judge = |entry: &Claim<Mention>| {
        Reason::Placeholder.unless(is_concrete(&entry))?;
        Reason::ReadersProject.when(matched < 2 || matched * 2 < concrete.len())?;
        let path = place(reading, entry);
        if project.tree.contains(&path) {
            return holds(Evidence::path(&path));
        }
        let drawn_in = &path[..path
            .len()
            .saturating_sub(entry.text().trim_matches('/').len() + 1)];
        // A drawing may skip a level or an extension.
        Reason::MayExist.when(
            may_exist(project, &path)
                || project
                    .tree
                    .starting_with(&format!("{path}."))
                    .next()
                    .is_some(),
        )?;
        let absence = Absence::of(project, &path);
        // A tool's own folder holds whatever each user puts there.
        let is_name = (has_extension(&path) || entry.path.ends_with('/')) && !path.starts_with('.');
        let is_deeper = || {
            project
                .tree
                .ending_with(paths::name(&path))
                .any(|other| paths::is_within(other, drawn_in))
        };
        // An example's README was most often copied from a starter template, with that template's
        // tree.
        let is_listed = paths::Role::of(doc) != paths::Role::Example
            && is_closed
            && is_name
            && entry.framing.is_plain()
            && !is_deeper();
        // A folder that is gone is reported once.
        Reason::OpenList.unless(
            project.tree.is_folder(drawn_in) && (absence.witness == Witness::History || is_listed),
        )?;
        let is_in_place = absence
            .meant
            .as_ref()
            .is_some_and(|meant| paths::parent(meant) == paths::parent(&path));
        let refutation = refutation(entry, &path, &absence, is_in_place.then_some(drawn_in));
        Refutation {
            is_surely_ours: mirrors(5),
            ..refutation
        }
        .into()
    };
    entries.iter().map(judge).collect()
}
