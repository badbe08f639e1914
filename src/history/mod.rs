//! What the ancestors of a snapshot removed: the witness that a name or a path was once true.
//!
//! History is the line of first parents, so a merge stands for all that it brought. What a commit
//! touched is worked out once and cached, whatever is asked later, so a new commit costs only its
//! own diff. Changes that are not committed yet come first, as a step without a commit.

mod ageing;
mod edits;
mod marks;
mod moves;
mod steps;
mod successor;
mod swaps;

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::{paths, reads};
use crate::cache::{self, Bytes, Cache};
use crate::code::Word;
use crate::repo::{Change, Id, Snapshot};
use ageing::Horizon;
use marks::{Mark, Marks};
use steps::Step;
pub use steps::changes;
pub use successor::{Definition, Exchange};
pub use swaps::{Swap, is_value, shape, values};

/// A change is fresh for so many commits: long enough to be pushed.
const FRESH_COMMITS: usize = 20;
/// How many commits are undone to see what a list used to hold.
const UNDONE_COMMITS: usize = 300;
/// How many commits are searched for a path.
const PATH_COMMITS: usize = 2000;
/// Searching for a name reads blobs, so it ends after this many commits or changed source files.
const WORD_COMMITS: usize = 1000;
const WORD_FILES: usize = 4000;
/// Deleting fewer source files than this is ordinary work, however small the project.
const SMALLEST_EXODUS: usize = 20;
/// A name that more edits than this have touched is too common to be traced.
const MAX_EDITS: usize = 24;

/// One file's change in one commit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edit {
    /// None, if the change is not committed yet.
    pub commit: Option<Id>,
    pub path: String,
    pub old: Id,
    /// None, if the file was deleted.
    pub new: Option<Id>,
    /// Each commit changes it, so it is not stored: see `History::restore`.
    #[serde(skip)]
    pub depth: Depth,
}

/// How many steps back something lies. A new commit changes no comparison of two depths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth(usize);

impl Depth {
    /// Every commit changes this, so nothing that rests on it is reused.
    pub fn steps(self) -> usize {
        ageing::length().note();
        self.0
    }

    pub fn steps_from(self, other: Self) -> usize {
        self.0.abs_diff(other.0)
    }
}

impl Edit {
    pub fn is_fresh(&self) -> bool {
        Horizon::Fresh.holds(self.commit).note();
        self.depth.0 < FRESH_COMMITS
    }

    /// "in 4f2a9c1", to end a label such as "removed".
    pub fn when(&self) -> String {
        self.commit
            .map_or("by an uncommitted change".into(), |commit| {
                format!("in {}", commit.short())
            })
    }
}

pub struct History {
    tree: Snapshot,
    cache: Cache,
    steps: Vec<Step>,
    product_files: usize,
    paths: OnceLock<Marks>,
    lines: OnceLock<Lines>,
}

/// What the latest steps did to the lines of source files.
struct Lines {
    dropped_words: Marks,
    /// For each step, its encoded swaps.
    swaps: Vec<Bytes>,
}

impl History {
    pub fn new(tree: &Snapshot, cache: &Cache) -> Self {
        Self {
            steps: steps::walk(tree, cache, PATH_COMMITS),
            // Only content that git does not have yet is read through the snapshot.
            tree: tree.filtered(|file| file.is_on_disk()),
            cache: cache.clone(),
            product_files: tree
                .files()
                .iter()
                .filter(|file| file.role == paths::Role::Product)
                .count(),
            paths: OnceLock::new(),
            lines: OnceLock::new(),
        }
    }

    /// Are there at least so many commits to search?
    pub fn reaches(&self, commits: usize) -> bool {
        let is_enough = self.steps.iter().filter(|it| it.commit.is_some()).count() >= commits;
        (!is_enough).then(|| ageing::length().note());
        is_enough
    }

    /// The commit that the line of first parents starts with, if it is among the latest so many.
    pub fn first_commit(&self, most: usize) -> Option<Id> {
        ageing::length().note();
        let committed = self.steps.iter().filter(|it| it.commit.is_some());
        let oldest = committed.take(most).last()?;
        oldest.commit.filter(|_| oldest.parent().is_none())
    }

    /// The edits and deletions of a file, newest first.
    pub fn edits_of(&self, path: &str) -> impl Iterator<Item = Edit> {
        self.touching(Mark::changed(path))
            .filter(move |edit| edit.path == path)
    }

    /// Do a file's edits pass a test that one more edit cannot make them fail? Once they do, a new
    /// edit voids nothing.
    pub fn has_edits(
        &self,
        path: &str,
        test: impl FnOnce(&mut dyn Iterator<Item = Edit>) -> bool,
    ) -> bool {
        let mut edits = reads::unrecorded(|| self.edits_of(path));
        let passes = test(&mut edits);
        (!passes).then(|| Horizon::Paths.mark(Mark::changed(path)).note());
        passes
    }

    /// The edits that took away or rewrote a line holding this name, in any of its spellings (see
    /// `Word`), in the product's source and config files. Newest first. Whether the line defined
    /// the name is for the caller to judge, from the facts of `old` and `new`.
    pub fn edits_dropping(&self, name: impl Into<Word>) -> impl Iterator<Item = Edit> {
        self.edits(
            &self.lines().dropped_words,
            Horizon::Lines,
            Mark::from(name.into()),
        )
        .take(MAX_EDITS)
    }

    /// A quick test before `edits_dropping`, which finds nothing where this is false. Unlike that,
    /// it does not count as a read that the edit is still in sight, and so may be true for too long.
    pub fn may_have_dropped(&self, name: Word) -> bool {
        let is_marked = self
            .lines()
            .dropped_words
            .find(name.into())
            .next()
            .is_some();
        (!is_marked).then(|| Horizon::Lines.mark(name.into()).note());
        is_marked
    }

    /// The values that the same edits swapped, newest first. `edit` gives the edit of one.
    pub fn swaps(&self) -> impl Iterator<Item = (Swap, impl Fn() -> Option<Edit> + Copy)> {
        ageing::swaps().note();
        self.lines()
            .swaps
            .iter()
            .enumerate()
            .flat_map(move |(depth, swaps)| {
                let swaps: Vec<(usize, Swap)> = cache::section(swaps);
                let commit = self.steps[depth].commit;
                (swaps.first()).inspect(|_| Horizon::Lines.holds(commit).note());
                swaps
                    .into_iter()
                    .map(move |(index, swap)| (swap, move || self.edit(depth, index)))
            })
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| {
            let steps = steps_with_lines(&self.steps, self.product_files);
            let records = steps::changed_lines(&self.tree, &self.cache, &self.steps[..steps]);
            let (marks, swaps) = records.into_iter().unzip();
            Lines {
                dropped_words: Marks::new(marks),
                swaps,
            }
        })
    }

    /// The newest deletion of this file, or of a file in this folder.
    pub fn deletion(&self, path: &str) -> Option<Edit> {
        self.touching(Mark::deleted(paths::name(path)))
            .find(|edit| paths::is_within(&edit.path, path))
    }

    /// The deletions of files that have this name, or lay in a folder that has it. Newest first.
    pub fn deletions_named(&self, name: &str) -> impl Iterator<Item = Edit> {
        self.touching(Mark::deleted(name))
            .filter(move |edit| edit.path.split('/').any(|part| part == name))
    }

    /// The deletions of files with this ending, which is given without its dot. Newest first.
    pub fn deletions_ending(&self, ending: &str) -> impl Iterator<Item = Edit> {
        self.touching(Mark::deleted_ending(ending))
            .filter(move |edit| paths::extension(&edit.path) == ending)
    }

    /// For each of the latest steps, newest first: its edits of some files, and those of its additions
    /// and deletions in some folders that are wanted. A new file has no old content, and is cited with
    /// its new one.
    pub fn changes_of<'a>(
        &'a self,
        edited: &'a FxHashSet<&str>,
        folders: &'a FxHashSet<&str>,
        is_wanted: impl Fn(&Change) -> bool + 'a,
    ) -> impl Iterator<Item = Vec<(&'a Change, Edit)>> {
        (edited.iter()).for_each(|path| Horizon::Paths.mark(Mark::changed(path)).note());
        (folders.iter()).for_each(|folder| Snapshot::folder_fact(folder).note());
        let steps = &self.steps[..ageing::reach(&self.steps, UNDONE_COMMITS)];
        steps.iter().enumerate().map(move |(depth, step)| {
            let changes = step.changes().iter().filter(|it| {
                let is_inside = || paths::ancestors(&it.path).any(|it| folders.contains(it));
                edited.contains(it.path.as_str())
                    || it.old.and(it.new).is_none() && is_inside() && is_wanted(it)
            });
            let cited = |change: &'a Change| {
                Horizon::Undone.holds(step.commit).note();
                let edit = Edit {
                    commit: step.commit,
                    path: change.path.clone(),
                    old: change.old.or(change.new)?,
                    new: change.new,
                    depth: Depth(depth),
                };
                Some((change, edit))
            };
            changes.filter_map(cited).collect()
        })
    }

    /// Everything that the same commit changed.
    pub fn changes_beside(&self, edit: &Edit) -> &[Change] {
        self.step_of(edit).changes()
    }

    /// What the same commit did to another file.
    pub fn change_beside(&self, edit: &Edit, path: &str) -> Option<&Change> {
        self.step_of(edit).change_of(path)
    }

    fn touching(&self, mark: Mark) -> impl Iterator<Item = Edit> {
        let marks = self
            .paths
            .get_or_init(|| Marks::new(self.steps.iter().map(Step::path_marks).collect()));
        self.edits(marks, Horizon::Paths, mark)
    }

    fn edits(&self, marks: &Marks, horizon: Horizon, mark: Mark) -> impl Iterator<Item = Edit> {
        horizon.mark(mark).note();
        (marks.find(mark))
            .filter_map(|(depth, index)| self.edit(depth, index))
            .inspect(move |edit| horizon.holds(edit.commit).note())
    }

    fn step_of(&self, edit: &Edit) -> &Step {
        &self.steps[edit.depth.0]
    }

    fn edit(&self, depth: usize, index: usize) -> Option<Edit> {
        let step = &self.steps[depth];
        let change = step.change(index)?;
        Some(Edit {
            commit: step.commit,
            path: change.path,
            old: change.old?,
            new: change.new,
            depth: Depth(depth),
        })
    }
}

/// For how many of these steps the lines are searched.
fn steps_with_lines(steps: &[Step], product_files: usize) -> usize {
    let mut files = 0;
    let has_room = |step: &&Step| {
        let has_room = files < WORD_FILES;
        files += step.sources();
        has_room
    };
    let most = steps.iter().take(WORD_COMMITS).take_while(has_room).count();
    // When most of the code leaves at once, its names live on in another repository.
    let stays = |step: &&Step| step.shrinkage() < product_files.max(SMALLEST_EXODUS);
    let searched = &steps[..ageing::reach(steps, most)];
    searched.iter().take_while(stays).count()
}
