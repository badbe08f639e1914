//! `gather`: what already exists for a feature that is about to be built.
//!
//! ```text
//! prompt ──► query ─┐
//! blobs ───► index ─┼─► matches ─► rank ─► sections ─► report ─► Markdown, summary or JSON
//! catalogues, links ┤
//! commits ──────────┘
//! ```
//!
//! All that is taken from a blob or a commit is cached, whatever the prompt, in tables that the
//! hooks never fill.

mod commits;
mod corpus;
mod index;
mod kind;
mod links;
mod matches;
mod prompt;
mod rank;
pub mod render;
mod report;
mod search;
mod sections;
pub mod slug;
mod strings;
pub mod words;

pub use report::Report;

use crate::project::Project;
use search::Search;

pub fn report(project: &Project, prompt: &str, slug: String) -> Report {
    let search = Search::run(project, prompt);
    let entities = sections::entities(&search);
    let keys = search.query.words.iter();
    let mut terms: Vec<_> = keys.map(|key| key.whole.clone()).collect();
    terms.dedup();
    Report {
        schema: 1,
        slug,
        prompt: prompt.to_owned(),
        terms,
        files: sections::related(&search, &search.related),
        tests: sections::related(&search, &search.tests),
        patterns: sections::patterns(&search, &entities),
        similar: sections::similar(&search),
        constraints: sections::constraints(&search, &entities),
        missing: sections::missing(&search, &entities),
        searched: sections::searched(&search),
        entities,
    }
}
