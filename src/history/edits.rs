//! Looking inside one edit: where a file went, and which lines took the place of which.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag};

use super::{Edit, History};
use crate::base::paths;
use crate::cache::Key;
use crate::repo::{Change, Id, Snapshot};

/// Git's threshold: half of the content is the same.
const RENAME_PERCENT: usize = 50;
const MAX_RENAME_CANDIDATES: usize = 40;
const MAX_RENAMES: usize = 8;

/// Lines of the old version, and the lines of the new one that took their place. Both count from 1.
#[derive(Serialize, Deserialize)]
pub struct Hunk {
    pub old: Range<u32>,
    pub new: Range<u32>,
}

impl History {
    /// The hunks of an edit. One name removed and one added in a hunk is a rename.
    pub fn hunks(&self, edit: &Edit) -> Vec<Hunk> {
        self.cache.memo(
            Key::new("hunks", (edit.old, edit.new, self.tree.repo.extent())),
            || {
                let (old, new) = (
                    self.text(&edit.path, Some(edit.old)),
                    self.text(&edit.path, edit.new),
                );
                let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
                let lines = |range: Range<usize>| range.start as u32 + 1..range.end as u32 + 1;
                let changes =
                    similar::capture_diff_slices(Algorithm::Patience, &old, &new).into_iter();
                let changes = changes.filter(|change| change.tag() != DiffTag::Equal);
                changes
                    .map(|change| Hunk {
                        old: lines(change.old_range()),
                        new: lines(change.new_range()),
                    })
                    .collect()
            },
        )
    }

    /// Where a deleted file is now, through any later renames, if git would call it a rename.
    pub fn destination(&self, deletion: &Edit, exists: impl Fn(&str) -> bool) -> Option<String> {
        let mut edit = deletion.clone();
        for _ in 0..MAX_RENAMES {
            let path = self.renamed_to(&edit, self.changes_beside(&edit))?;
            if exists(&path) {
                return Some(path);
            }
            edit = self
                .deletion(&path)
                .filter(|later| later.depth < edit.depth && later.path == path)?;
        }
        None
    }

    /// Did a file hold these words just before the edit was made?
    pub fn held_before(&self, edit: &Edit, path: &str, words: &str) -> bool {
        let repo = &self.tree.repo;
        let before = self.steps[edit.depth].parent();
        self.cache.memo(
            Key::new("held before", (before, path, words, repo.extent())),
            || {
                let file =
                    before.and_then(|id| repo.find(&self.cache, repo.commit(id)?.tree, path));
                self.text(path, file.map(|file| file.id)).contains(words)
            },
        )
    }

    /// The path in `new` of a file that was renamed since `old`.
    pub fn renamed_since(&self, old: &Snapshot, new: &Snapshot, path: &str) -> Option<String> {
        let id = old.file(path).filter(|_| new.file(path).is_none())?.id;
        let deletion = Edit {
            commit: None,
            path: path.to_owned(),
            old: id,
            new: None,
            depth: 0,
        };
        self.renamed_to(&deletion, &new.changes_from(old))
    }

    fn renamed_to(&self, deletion: &Edit, changes: &[Change]) -> Option<String> {
        let mut added: Vec<&Change> = changes
            .iter()
            .filter(|change| change.old.is_none())
            .collect();
        // A file that moved unchanged is spoken for.
        let others = changes
            .iter()
            .filter(|change| change.new.is_none() && change.old != Some(deletion.old));
        let moved: FxHashSet<_> = others.map(|change| change.old).collect();
        added.retain(|change| !moved.contains(&change.new));
        // The likeliest come first, and win a tie.
        added.sort_by_key(|change| {
            let differs = |part: fn(&str) -> &str| part(&change.path) != part(&deletion.path);
            (
                change.new != Some(deletion.old),
                differs(paths::stem),
                differs(paths::parent),
                differs(paths::extension),
            )
        });
        added.truncate(MAX_RENAME_CANDIDATES);
        let inputs: Vec<_> = added
            .iter()
            .map(|change| (&change.path, change.new))
            .collect();
        self.cache.memo(
            Key::new("rename", (deletion.old, inputs, self.tree.repo.extent())),
            || {
                let same: Vec<_> = added
                    .iter()
                    .filter(|change| change.new == Some(deletion.old))
                    .collect();
                let namesakes = same
                    .iter()
                    .filter(|change| paths::name(&change.path) == paths::name(&deletion.path));
                if let Some(first) = same.first() {
                    // Among several copies, only a lone namesake is plainly the same file.
                    return (same.len() == 1 || namesakes.count() == 1).then(|| first.path.clone());
                }
                let old = self.text(&deletion.path, Some(deletion.old));
                let scored = added
                    .iter()
                    .rev()
                    .map(|change| (likeness(&old, &self.text(&change.path, change.new)), change));
                let (score, best) = scored.max_by_key(|(score, _)| *score)?;
                (score >= RENAME_PERCENT).then(|| best.path.clone())
            },
        )
    }

    fn text(&self, path: &str, id: Option<Id>) -> String {
        id.and_then(|id| self.tree.text(&self.tree.version(path, id)).ok())
            .unwrap_or_default()
    }
}

/// The share of the larger text, in per cent, that lies in lines which both have.
fn likeness(old: &str, new: &str) -> usize {
    let known: FxHashSet<&str> = old.lines().collect();
    let shared: usize = new
        .lines()
        .filter(|line| known.contains(line))
        .map(|line| line.len() + 1)
        .sum();
    shared.min(old.len()) * 100 / old.len().max(new.len()).max(1)
}
