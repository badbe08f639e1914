//! The one diff. It compares hashes, so that its algorithm is compiled once.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};
use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, patience};

/// Lines of the old version, and those of the new one that took their place. Both count from 0.
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

pub fn hunks<T: Hash>(old: &[T], new: &[T]) -> Vec<Hunk> {
    let hashes = |lines: &[T]| Vec::from_iter(lines.iter().map(|it| FxBuildHasher.hash_one(it)));
    let (mut hunks, mut next) = (Vec::new(), (0, 0));
    let end = (old.len(), new.len());
    for (before, after) in kept(&hashes(old), &hashes(new)).into_iter().chain([end]) {
        if (before, after) != next {
            hunks.push(Hunk {
                old: next.0..before,
                new: next.1..after,
            });
        }
        next = (before + 1, after + 1);
    }
    hunks
}

/// The places, in the old version and in the new, of each line that was kept.
pub fn kept(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    // A line that only one side has cannot be kept, and would make the diff quadratic.
    let shared = |one: &[u64], other: &[u64]| -> (Vec<usize>, Vec<u64>) {
        let known: FxHashSet<_> = other.iter().copied().collect();
        let lines = one.iter().copied().enumerate();
        lines.filter(|(_, line)| known.contains(line)).unzip()
    };
    let ((old_places, old), (new_places, new)) = (shared(old, new), shared(new, old));
    let mut steps = Compact::new(Replace::new(Capture::new()), &old, &new);
    let Ok(()) = patience::diff(&mut steps, &old, 0..old.len(), &new, 0..new.len());
    let steps = steps.into_inner().into_inner().into_ops();
    (steps.iter())
        .filter(|step| matches!(step, DiffOp::Equal { .. }))
        .flat_map(|step| step.old_range().zip(step.new_range()))
        .map(|(before, after)| (old_places[before], new_places[after]))
        .collect()
}
