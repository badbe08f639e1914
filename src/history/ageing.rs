//! What one more step changes of the answers that history gives. It brings its own marks and swaps,
//! and may push older commits over each horizon.

use xxhash_rust::xxh3::xxh3_64;

use super::marks::{self, Mark};
use super::steps::Step;
use super::{Depth, Edit, FRESH_COMMITS, History, Swap, UNDONE_COMMITS, steps, steps_with_lines};
use crate::base::paths::Role;
use crate::base::reads::Fact;
use crate::cache;
use crate::repo::{Change, Id};

/// One commit in so many is a landmark, by its id.
const LANDMARK_SPACING: u64 = 16;

/// How many steps a search covers that may take at most so many. It ends up to an eighth sooner, at
/// a landmark, so that its end stays where it is for most new commits, and voids no verdict.
pub(super) fn reach(steps: &[Step], most: usize) -> usize {
    if steps.len() <= most {
        return steps.len();
    }
    let is_landmark = |id: Id| xxh3_64(id.short().as_bytes()).is_multiple_of(LANDMARK_SPACING);
    let mut depths = most - most / 8..=most;
    let landmark = depths.rfind(|depth| steps[*depth].commit.is_some_and(is_landmark));
    landmark.unwrap_or(most)
}

/// How far back one kind of question looks.
#[derive(Clone, Copy, Hash)]
pub(super) enum Horizon {
    Fresh,
    Undone,
    Lines,
    Paths,
}

impl Horizon {
    /// That a commit is on this side of it.
    pub fn holds(self, commit: Option<Id>) -> Fact {
        Fact::new("horizon", (self, commit))
    }

    /// That no newer commit has the mark.
    pub fn mark(self, mark: Mark) -> Fact {
        Fact::new("mark", (self, mark))
    }
}

pub(super) fn swaps() -> Fact {
    Fact::new("swaps", ())
}

pub(super) fn length() -> Fact {
    Fact::new("length of history", ())
}

impl History {
    /// Is there no change on top of the last commit?
    pub fn is_committed(&self) -> bool {
        self.steps.first().is_some_and(|it| it.commit.is_some())
    }

    /// The commit before the last step, and what the step changed.
    pub fn last_step(&self) -> Option<(Id, &[Change])> {
        let step = self.steps.first()?;
        Some((step.parent()?, step.changes()))
    }

    /// The facts of history that were otherwise before the last step. Nothing, if it brought older
    /// commits back into sight.
    pub fn touched_by_last_step(&self) -> Option<Vec<Fact>> {
        let (last, before) = self.steps.split_first()?;
        let mut facts = vec![length()];
        facts.extend(marks::of(&last.path_marks()).map(|it| Horizon::Paths.mark(it)));
        for (dropped, swapped) in steps::changed_lines(&self.tree, &self.cache, &self.steps[..1]) {
            facts.extend(marks::of(&dropped).map(|it| Horizon::Lines.mark(it)));
            let swapped: Vec<(usize, Swap)> = cache::section(&swapped);
            facts.extend(swapped.first().map(|_| swaps()));
        }

        let product = (last.changes().iter()).filter(|it| Role::of(&it.path) == Role::Product);
        let files_before = product.fold(self.product_files, |files, it| {
            (files + usize::from(it.old.is_some())).saturating_sub(usize::from(it.new.is_some()))
        });
        let lines = steps_with_lines(&self.steps, self.product_files)
            ..=steps_with_lines(before, files_before);
        (*lines.start() <= lines.end() + 1).then_some(())?;
        let undone = reach(&self.steps, UNDONE_COMMITS)..=reach(before, UNDONE_COMMITS);
        let crossings = [
            (Horizon::Fresh, FRESH_COMMITS..=FRESH_COMMITS),
            (Horizon::Undone, undone),
            (Horizon::Lines, lines),
        ];
        for (horizon, depths) in crossings {
            let passed = depths.filter_map(|depth| self.steps.get(depth));
            facts.extend(passed.map(|step| horizon.holds(step.commit)));
        }
        facts.extend(
            self.steps
                .last()
                .map(|oldest| Horizon::Paths.holds(oldest.parent())),
        );
        Some(facts)
    }

    /// Gives an edit that was stored its depth again.
    pub fn restore(&self, edit: &mut Edit) {
        let depth = self.steps.iter().position(|it| it.commit == edit.commit);
        edit.depth = Depth(depth.expect("a result is not reused once its edit is out of sight"));
    }
}
