//! Earlier commits: what each said, and which of today's files it touched.
//!
//! Merges are passed through to the commits that they brought, whose subjects say more.

use std::collections::BinaryHeap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::corpus::Corpus;
use super::words::{self, Term};
use crate::base::{log, paths};
use crate::cache::{self, Key};
use crate::history;
use crate::project::Project;
use crate::repo::{Change, Id};

/// How many ancestors are read, merges included.
const MAX_COMMITS: usize = 3000;
/// A commit that touches more source files, such as a reformatting, says nothing about any of them.
const MAX_FILES: usize = 40;
const MAX_SUBJECT_CHARS: usize = 160;
/// A thread takes so many commits at a time.
const RUN: usize = 50;

pub struct Past {
    pub id: Id,
    pub subject: String,
    /// The subject's, sorted.
    pub terms: Vec<Term>,
    pub files: Vec<usize>,
    /// Those of `files` that it added.
    pub added: Vec<usize>,
}

impl Past {
    /// How much it says about each of its files: less, the more it has.
    pub fn share(&self) -> f64 {
        (self.files.len() as f64).sqrt().recip()
    }
}

/// What is cached of a commit itself. Every clone that has the commit agrees on it.
#[derive(Serialize, Deserialize)]
struct Said {
    time: i64,
    parents: Vec<Id>,
    subject: String,
    terms: Vec<Term>,
}

/// The hash of a path.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Place(#[serde(with = "postcard::fixint::le")] u64);

impl Place {
    fn of(path: &str) -> Self {
        Self(xxh3_64(path.as_bytes()))
    }
}

/// What is cached of a commit's changes.
#[derive(Default, Serialize, Deserialize)]
struct Touched {
    edited: Vec<Place>,
    added: Vec<Place>,
    /// From and to.
    moved: Vec<(Place, Place)>,
}

/// The ancestors that touched a few of today's files, newest first, and how many were read.
pub fn load(project: &Project, corpus: &Corpus) -> (Vec<Past>, usize) {
    let mut line = ancestors(project);
    let read = line.len();
    line.retain(|(_, said)| said.parents.len() == 1);
    let touched = touched(project, &line);

    let places = corpus.files.iter().map(|file| Place::of(file.path));
    let mut today: FxHashMap<Place, usize> = places.zip(0..).collect();
    let mut commits = Vec::new();
    for ((id, said), touched) in line.into_iter().zip(touched) {
        let known = |places: &[Place]| -> Vec<usize> {
            let known = places.iter().filter_map(|place| today.get(place));
            known.copied().collect()
        };
        let added = known(&touched.added);
        let files = [known(&touched.edited), added.clone()].concat();
        if (1..=MAX_FILES).contains(&files.len()) {
            commits.push(Past {
                id,
                subject: said.subject,
                terms: said.terms,
                files,
                added,
            });
        }
        for (from, to) in touched.moved {
            if let Some(&position) = today.get(&to) {
                today.insert(from, position);
            }
        }
    }
    (commits, read)
}

fn ancestors(project: &Project) -> Vec<(Id, Said)> {
    let said = |id: Id| -> Option<Said> {
        let key = Key::new("search subject", id);
        let bytes = project.cache.get(key).or_else(|| {
            let commit = project.tree.repo.commit(id)?;
            let subject: String = commit.subject().chars().take(MAX_SUBJECT_CHARS).collect();
            let said = Said {
                time: commit.time,
                parents: commit.parents,
                terms: words::terms(&subject),
                subject,
            };
            Some(project.cache.put(key, cache::encode(&said)))
        });
        cache::decode(&bytes?)
    };
    let (mut line, mut seen) = (Vec::new(), FxHashSet::default());
    let (mut newest, mut waiting) = (BinaryHeap::new(), FxHashMap::default());
    let mut reached: Vec<Id> = project.tree.head().into_iter().collect();
    while line.len() < MAX_COMMITS {
        for id in reached.drain(..).filter(|id| seen.insert(*id)) {
            if let Some(said) = said(id) {
                newest.push((said.time, id));
                waiting.insert(id, said);
            }
        }
        let Some((id, said)) = newest.pop().and_then(|(_, id)| waiting.remove_entry(&id)) else {
            break;
        };
        reached.extend(&said.parents);
        line.push((id, said));
    }
    line
}

fn touched(project: &Project, line: &[(Id, Said)]) -> Vec<Touched> {
    let key = |id: Id| Key::new("search changes", id);
    let recall = |(id, _): &(Id, Said)| cache::decode(&project.cache.get(key(*id))?);
    let mut results: Vec<Option<Touched>> = line.iter().map(recall).collect();
    let pairs = results.iter_mut().zip(line);
    let mut missing: Vec<_> = pairs.filter(|(result, _)| result.is_none()).collect();
    log::tally("search changes", line.len() - missing.len(), missing.len());
    let fill = |run: &mut [(&mut Option<Touched>, &(Id, Said))]| {
        for (result, (id, said)) in run {
            let parent = said.parents.first().copied();
            let changes = history::changes(&project.tree.repo, &project.cache, *id, parent);
            // A later fetch may bring what the clone lacks, so a failure is not kept.
            if let Some(touched) = changes.as_deref().map(sort_changes) {
                project.cache.put(key(*id), cache::encode(&touched));
                **result = Some(touched);
            }
        }
    };
    if missing.len() <= RUN {
        fill(&mut missing);
    } else {
        missing.par_chunks_mut(RUN).for_each(fill);
    }
    results.into_iter().map(Option::unwrap_or_default).collect()
}

/// A file was moved if one with the same content, or else the same name, went as it came.
fn sort_changes(changes: &[Change]) -> Touched {
    let gone = || changes.iter().filter(|change| change.new.is_none());
    let by_content: FxHashMap<_, _> = gone().map(|gone| (gone.old, gone)).collect();
    let by_name: FxHashMap<_, _> = gone().map(|gone| (paths::name(&gone.path), gone)).collect();
    let mut touched = Touched::default();
    for change in changes.iter().filter(|change| change.new.is_some()) {
        let place = Place::of(&change.path);
        let origin = by_content
            .get(&change.new)
            .or_else(|| by_name.get(paths::name(&change.path)));
        match (change.old, origin) {
            (Some(_), _) => touched.edited.push(place),
            (None, Some(origin)) => touched.moved.push((Place::of(&origin.path), place)),
            (None, None) => touched.added.push(place),
        }
    }
    touched
}
