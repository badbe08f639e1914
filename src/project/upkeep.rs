//! Does anyone keep a doc true? In a repository with many, most are notes from one piece of work,
//! whatever they are called. They quote other programs, old code and plans in the present tense.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{DocFile, Project};
use crate::base::paths;
use crate::code::Word;
use crate::docs::{self, Doc};

/// With fewer docs, a reader finds each without being led to it.
const MANY_DOCS: usize = 30;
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Upkeep {
    Kept,
    /// One of many, and neither a site nor a front page leads to it.
    Unlisted,
    /// It also cites lines, commits or days.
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
        let names = (doc.text).split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
        let named = names
            .map(|it| it.trim_end_matches('.'))
            .filter(|it| docs::is_doc(it));
        Self {
            habits: CITATIONS.iter().filter(is_a_habit).count(),
            is_a_page: doc.front_matter.contains("title:") || paths::extension(doc.path) != "md",
            leads_to: named
                .filter(|_| is_a_way_in(doc.path))
                .map(Word::new)
                .collect(),
        }
    }
}

/// People and agents open these without being led to them.
fn is_a_way_in(path: &str) -> bool {
    let stem = paths::stem(path);
    docs::is_readme(path) || docs::is_agent_file(path) || stem.eq_ignore_ascii_case("contributing")
}

/// A doc that the settings name is kept.
pub(super) fn assign(project: &Project, docs: &mut [DocFile]) {
    let is_on_top = |doc: &&DocFile| matches!(paths::parent(&doc.path), "" | ".github" | ".claude");
    let front = docs.iter().filter(is_on_top);
    let listed: FxHashSet<_> = front
        .flat_map(|doc| doc.profile().upkeep.leads_to)
        .collect();
    let are_many = docs.len() >= MANY_DOCS;
    for doc in docs.iter_mut().filter(|doc| !is_a_way_in(&doc.path)) {
        let signs = doc.profile().upkeep;
        let is_led_to = doc.is_imported
            || signs.is_a_page
            || listed.contains(&Word::new(paths::name(&doc.path)))
            || project.sites().of(&doc.path).is_some();
        doc.upkeep = match (is_led_to, signs.habits) {
            _ if project.settings.docs.matches(&doc.path) => Upkeep::Kept,
            (true, 2..) | (false, 1..) => Upkeep::Notes,
            (false, 0) if are_many => Upkeep::Unlisted,
            _ => Upkeep::Kept,
        };
    }
}
