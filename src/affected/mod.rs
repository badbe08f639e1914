//! The passages of the docs that describe changed code. No rule can refute "retries three times",
//! but whoever changed the retries can judge it at a glance.
//!
//! ```text
//! change ──► clues ──────┐
//! docs ────► index ──────┼─► matches ─► signs ─► rank ─► the best few, each with its reason
//! history ─► companions ─┘
//! ```
//!
//! These are no findings, and need no witness. The index is cached per blob, so a run reads only
//! the changed files, and the docs that it quotes.

mod clues;
mod companions;
mod index;
mod lines;
mod matches;
mod rank;
mod reason;
mod signs;
mod terms;
mod ties;
mod version;
mod weights;
mod work;

use serde::Serialize;

pub use work::Work;

use crate::project::Project;
use crate::witness::Finding;
use clues::Clues;
use matches::Matches;

#[derive(Serialize)]
pub struct Passage {
    pub doc: String,
    pub line: u32,
    pub end_line: u32,
    pub why: String,
    pub code: Vec<CodeLine>,
    /// The line that has most in common with the change.
    #[serde(skip)]
    pub focus: u32,
    /// The hashes of its lines, so that it is recognised after it has moved.
    #[serde(skip)]
    pub fingerprints: Vec<u64>,
}

#[derive(Serialize)]
pub struct CodeLine {
    pub path: String,
    /// A line of the file as it is now. A deleted file has none.
    pub line: Option<u32>,
}

/// Best first. Of the source files that the work changed, only those that `is_asked` count.
pub fn passages(project: &Project, work: &Work, is_asked: impl Fn(&str) -> bool) -> Vec<Passage> {
    let asked: Vec<_> = (work.changes.iter().filter(|it| is_asked(&it.path))).collect();
    let clues = Clues::of(&project.tree, &asked);
    if clues.files.is_empty() {
        return Vec::new();
    }
    let matches = Matches::find(project, work, &clues);
    let best = rank::best(&matches).into_iter();
    best.map(|it| reason::passage(project, &matches, it))
        .collect()
}

/// The signs of the likeliest passages, from which `bench/affected.py` fits their weights.
pub fn signs(project: &Project, work: &Work) -> serde_json::Value {
    let clues = Clues::of(&project.tree, &Vec::from_iter(&work.changes));
    rank::for_fitting(&Matches::find(project, work, &clues))
}

impl Passage {
    /// `README.md:31-38`.
    pub fn place(&self) -> String {
        match self.line == self.end_line {
            true => format!("{}:{}", self.doc, self.line),
            false => format!("{}:{}-{}", self.doc, self.line, self.end_line),
        }
    }

    /// `src/retry.js:12, src/net.js:3`.
    pub fn code_places(&self) -> String {
        let places = self.code.iter().map(|it| match it.line {
            Some(line) => format!("{}:{line}", it.path),
            None => it.path.clone(),
        });
        places.collect::<Vec<_>>().join(", ")
    }

    /// Does a finding already point into this passage?
    pub fn has_one_of(&self, findings: &[Finding]) -> bool {
        let lines = self.line..=self.end_line;
        (findings.iter()).any(|it| it.doc == self.doc && lines.contains(&it.line))
    }
}
