//! Which docs, and which of their lines, changed with the same code before.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clues::ChangedFile;
use super::work::{Work, fingerprints};
use crate::cache::Key;
use crate::history::Edit;
use crate::project::Project;
use crate::repo::Change;

/// So many of a file's latest edits are looked at.
const MOST_EDITS: usize = 40;
/// So many of the docs' edits are read line by line.
const MOST_DOC_EDITS: usize = 40;
/// Files that a larger commit changed have nothing to do with each other.
const LARGEST_COMMIT: usize = 60;
/// So many commits back, an edit is recent.
const RECENT: usize = 200;

#[derive(Default)]
pub struct Companion {
    /// Of the edits of one changed file, the largest share that came with an edit of this doc.
    pub share: f64,
    pub edits: Vec<DocEdit>,
}

pub struct DocEdit {
    change: Change,
    /// How many files its commit changed.
    pub commit_size: usize,
    /// A file that it came with, as a place in the list that was given.
    pub file: usize,
}

/// By the docs' paths.
pub fn of(project: &Project, work: &Work, files: &[ChangedFile]) -> FxHashMap<String, Companion> {
    let (history, own) = (project.history(), work.commits(&project.tree));
    let is_earlier = |edit: &Edit| edit.commit.is_some_and(|id| !own.contains(id));
    let mut commits = BTreeMap::<_, (Edit, Vec<usize>)>::new();
    let mut edit_counts = vec![0; files.len()];
    for (file, ChangedFile { path, .. }) in files.iter().enumerate() {
        for edit in history.edits_of(path).filter(is_earlier).take(MOST_EDITS) {
            edit_counts[file] += 1;
            let (_, files) = commits.entry(edit.depth).or_insert((edit, Vec::new()));
            files.push(file);
        }
    }
    let mut companions = FxHashMap::<String, Companion>::default();
    let (mut together, mut room) = (FxHashMap::<_, usize>::default(), MOST_DOC_EDITS);
    for (edit, files) in commits.values() {
        let all = history.changes_beside(edit);
        let is_doc = |it: &&Change| it.new.is_some() && project.doc(&it.path).is_some();
        for change in all
            .iter()
            .take_while(|_| all.len() <= LARGEST_COMMIT)
            .filter(is_doc)
        {
            let companion = companions.entry(change.path.clone()).or_default();
            for &file in files {
                let times = together.entry((&change.path, file)).or_default();
                *times += 1;
                // Adding 2 keeps a short history from counting fully: one edit out of one gives a
                // third.
                let share = *times as f64 / (edit_counts[file] + 2) as f64;
                companion.share = companion.share.max(share);
            }
            if room > 0 {
                room -= 1;
                companion.edits.push(DocEdit {
                    change: change.clone(),
                    commit_size: all.len(),
                    file: files[0],
                });
            }
        }
    }
    companions
}

pub fn recent_edits(project: &Project, doc: &str) -> usize {
    let edits = project.history().edits_of(doc);
    edits.take_while(|edit| edit.depth.steps() < RECENT).count()
}

impl DocEdit {
    /// The fingerprints of the lines that it wrote.
    pub fn written(&self, project: &Project) -> Vec<u64> {
        let Change { path, old, new } = &self.change;
        let key = Key::new("written lines", (old, new, project.tree.repo.extent()));
        project.cache.memo(key, || {
            let known = FxHashSet::from_iter(fingerprints(&project.tree, path, *old));
            let mut lines = fingerprints(&project.tree, path, *new);
            lines.retain(|line| *line != 0 && !known.contains(line));
            lines
        })
    }
}
