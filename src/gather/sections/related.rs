//! Related Files Found: why each file is there.

use super::{best, names, quoted};
use crate::base::paths;
use crate::context::markdown::code;
use crate::gather::index::Standing;
use crate::gather::report::Related;
use crate::gather::search::Search;

const MAX_TERMS: usize = 5;
const MAX_DEFINITIONS: usize = 2;
/// A file with this many users is worth a warning.
const CENTRAL: usize = 10;
const MIN_COMMITS_TOGETHER: usize = 3;

pub fn related(search: &Search, files: &[usize]) -> Vec<Related> {
    files.iter().map(|file| explain(search, *file)).collect()
}

fn explain(search: &Search, file: usize) -> Related {
    let Search { query, matches, .. } = search;
    let found = &matches.files[file];
    let mut reasons = Vec::new();

    let definitions = search.corpus.files[file].index.definitions();
    let fitting = definitions
        .iter()
        .filter_map(|it| Some((search.fit(it.name)?, it)));
    let mut defined = best(fitting, MAX_DEFINITIONS);
    defined.dedup_by(|later, first| later.name.starts_with(first.name));
    if !defined.is_empty() {
        let defined = defined.iter().map(|it| it.name);
        reasons.push(format!("defines {}", names(defined, MAX_DEFINITIONS)));
    }
    if !found.in_path.is_empty() {
        reasons.push(format!(
            "path has {}",
            names(query.spell(&found.in_path), MAX_TERMS)
        ));
    }
    let in_text = || (0..query.terms.len()).filter(|term| found.hits[*term].count > 0);
    let beyond_path = in_text().filter(|term| !found.in_path.contains(term));
    let mentioned = best(beyond_path.map(|it| (matches.weights[it], it)), usize::MAX);
    if !mentioned.is_empty() {
        reasons.push(format!(
            "mentions {}",
            names(query.spell(&mentioned), MAX_TERMS)
        ));
    }
    let mut shown = found.shows.iter().map(|at| &matches.shown[*at]);
    if let Some(shown) = shown.find(|it| it.terms.iter().any(|term| found.hits[*term].count == 0)) {
        reasons.push(format!("shows {}", quoted(&shown.text)));
    }
    reasons.extend(tie(search, file));
    if search.users[file].len() >= CENTRAL {
        reasons.push("widely used".into());
    }

    let telling = in_text().map(|term| {
        let hit = found.hits[term];
        let worth = if query.is_word(term) { 1.0 } else { 3.0 };
        let worth = if hit.standing < Standing::Code {
            worth / 4.0
        } else {
            worth
        };
        (matches.weights[term] * worth, hit.line)
    });
    let line = defined.first().map(|it| it.line);
    Related {
        path: search.path(file).to_owned(),
        line: line.or(best(telling, 1).pop()).unwrap_or(1),
        why: reasons.join("; "),
    }
}

/// What ties a file to one that ranks above it.
fn tie(search: &Search, file: usize) -> Option<String> {
    let above = || search.related.iter().take_while(|other| **other != file);
    let name = |other: usize| {
        let (path, mut all) = (search.path(other), search.related.iter().chain([&file]));
        let has_namesake =
            all.any(|it| *it != other && paths::name(search.path(*it)) == paths::name(path));
        code(if has_namesake {
            path
        } else {
            paths::name(path)
        })
    };
    if let Some(other) = above().find(|other| search.uses[file].contains(other)) {
        return Some(format!("uses {}", name(*other)));
    }
    if let Some(other) = above().find(|other| search.users[file].contains(other)) {
        return Some(format!("used in {}", name(*other)));
    }
    let commits: Vec<_> = search
        .commits
        .iter()
        .filter(|it| it.files.contains(&file))
        .collect();
    above().find_map(|other| {
        let together = commits.iter().filter(|it| it.files.contains(other)).count();
        (together >= MIN_COMMITS_TOGETHER && 4 * together >= commits.len())
            .then(|| format!("often changes with {}", name(*other)))
    })
}
