//! Does anyone keep a doc true? In a repository with many, most are notes from one piece of work,
//! whatever they are called. They quote other programs, old code and plans in the present tense.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{DocFile, Project};
use crate::base::paths::{self, Role};
use crate::code::Word;
use crate::docs::{self, Doc};

/// With fewer docs, a reader finds each without being led to it.
const MANY_DOCS: usize = 30;
/// Nobody keeps up so many docs that are on no site.
const A_HEAP: usize = 150;
/// A doc and its translations may share a name.
const MOST_NAMESAKES: usize = 3;
/// Edits within so many commits of each other are one visit.
const VISIT: usize = 10;
const FEWEST_VISITS: usize = 3;
/// So many citations of one kind are a habit of the doc.
const FEWEST_CITATIONS: usize = 3;

/// What ties a text to one day: a line's number, a commit or a pull request, and a date.
static CITATIONS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"[a-z]\.[a-z]{1,4}:[0-9]+(?:[-,`) ]|$)",
        r"[ (`](?:[0-9]+[a-f][0-9a-f]{5,8}|[a-f]+[0-9][0-9a-f]{5,8}|#[0-9]{2,5})[ )`,.]",
        r"20[0-9]{2}-[01][0-9]-[0-3][0-9][^T]",
    ]
    .map(|pattern| Regex::new(pattern).expect("the patterns are valid"))
});

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Upkeep {
    Kept,
    /// One of many: neither a site nor a front page leads to it, and people do not come back to it.
    Unlisted,
    /// It also cites lines, commits or days, is named like a record, or is one of a numbered series or of a heap.
    Notes,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Signs {
    /// How many kinds of citation its text is in the habit of, outside samples.
    habits: usize,
    /// It is written for a site, whether or not the site's config is here.
    is_a_page: bool,
    /// The files that it names, if it is a front page.
    leads_to: Vec<Word>,
}

impl Signs {
    pub fn of(doc: &Doc) -> Self {
        let is_a_habit = |pattern: &&Regex| {
            let text = doc.blocks.iter().filter(|block| block.language().is_none());
            let mut found = text.flat_map(|block| pattern.find_iter(doc.slice(&block.place)));
            found.nth(FEWEST_CITATIONS - 1).is_some()
        };
        let front_page: &str = if is_a_way_in(doc.path) { &doc.text } else { "" };
        let names = front_page.split(|c: char| !c.is_alphanumeric() && !"._-/".contains(c));
        let named = names
            .map(|it| it.trim_end_matches('.'))
            .filter(|it| docs::is_doc(it))
            .flat_map(|path| [paths::name(path), with_its_folder(path)]);
        Self {
            habits: CITATIONS.iter().filter(is_a_habit).count(),
            is_a_page: doc.front_matter.contains("title:") || paths::extension(doc.path) != "md",
            leads_to: named.map(Word::new).collect(),
        }
    }
}

/// Notes are edited while their work lasts. People come back to a manual.
fn is_returned_to(project: &Project, path: &str) -> bool {
    project.history().has_edits(path, |edits| {
        let mut later = None;
        let visits = edits.filter(|edit| {
            let is_apart = later.is_none_or(|later| edit.depth.steps_from(later) >= VISIT);
            later = Some(edit.depth);
            is_apart
        });
        visits.take(FEWEST_VISITS).count() == FEWEST_VISITS
    })
}

/// `b/c.md` for `a/b/c.md`.
fn with_its_folder(path: &str) -> &str {
    let start = path.rmatch_indices('/').nth(1);
    start.map_or(path, |(at, _)| &path[at + 1..])
}

/// `tasks/0076_cache/design.md` and `session_25.md` have one. `02-setup.md` only has a place in an order.
fn has_a_serial_number(path: &str) -> bool {
    path.split('/').any(|name| {
        let mut pieces = name.split(['-', '_', '.', ' ']).enumerate();
        let is_a_release = name
            .split('.')
            .skip(1)
            .any(|it| it.starts_with(char::is_numeric));
        !is_a_release
            && pieces.any(|(at, piece)| {
                piece.bytes().all(|it| it.is_ascii_digit())
                    && piece.len() > 1 + usize::from(at == 0)
            })
    })
}

/// People and agents open these without being led to them.
fn is_a_way_in(path: &str) -> bool {
    let stem = paths::stem(path);
    docs::is_readme(path) || docs::is_loaded(path) || stem.eq_ignore_ascii_case("contributing")
}

/// A doc that the settings name is kept.
pub(super) fn assign(project: &Project, docs: &mut [DocFile]) {
    let is_on_top = |doc: &&DocFile| matches!(paths::parent(&doc.path), "" | ".github" | ".claude");
    let front = docs.iter().filter(is_on_top);
    let listed: FxHashSet<_> = front
        .flat_map(|doc| doc.profile().upkeep.leads_to)
        .collect();
    let are_many = docs.len() >= MANY_DOCS;
    let is_loose =
        |doc: &&DocFile| !is_a_way_in(&doc.path) && project.sites().of(&doc.path).is_none();
    let are_a_heap = docs.iter().filter(is_loose).count() >= A_HEAP;
    let mut namesakes = FxHashMap::<_, usize>::default();
    for doc in docs.iter() {
        *namesakes
            .entry(Word::new(paths::name(&doc.path)))
            .or_default() += 1;
    }
    // A name that many docs share is a form's, and leads to none of them.
    let is_listed = |path: &str| {
        let name = Word::new(paths::name(path));
        listed.contains(&Word::new(with_its_folder(path)))
            || listed.contains(&name) && namesakes[&name] <= MOST_NAMESAKES
    };
    for doc in docs.iter_mut() {
        let is_among_notes = Role::of(&doc.path) == Role::Docs || doc.path.starts_with(".claude/");
        let is_numbered =
            is_among_notes && !docs::is_loaded(&doc.path) && has_a_serial_number(&doc.path);
        if is_a_way_in(&doc.path) && !is_numbered || project.settings.docs.matches(&doc.path) {
            continue;
        }
        let signs = doc.profile().upkeep;
        let is_published =
            doc.is_imported || signs.is_a_page || project.sites().of(&doc.path).is_some();
        doc.upkeep = match (is_published || is_listed(&doc.path), signs.habits) {
            _ if is_numbered && !is_published => Upkeep::Notes,
            (true, 2..) | (false, 1..) => Upkeep::Notes,
            (false, 0) if are_a_heap => Upkeep::Notes,
            (false, 0) if are_many && !is_returned_to(project, &doc.path) => {
                match docs::may_be_named_as_a_record(&doc.path) {
                    true => Upkeep::Notes,
                    false => Upkeep::Unlisted,
                }
            }
            _ => Upkeep::Kept,
        };
    }
}
