//! Comparing two versions by the hashes of their lines.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashSet;
use similar::{Algorithm, DiffOp};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Lines of the old version, and those of the new one that took their place. Both count from 0.
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// Stands for a line, however it is padded. A blank line has 0.
pub fn fingerprint(line: &str) -> u64 {
    let words = line.split_whitespace();
    words.fold(0, |hash, word| xxh3_64_with_seed(word.as_bytes(), hash))
}

pub fn fingerprints(text: &str) -> Vec<u64> {
    text.lines().map(fingerprint).collect()
}

pub fn hunks<T: Copy + Ord + Hash>(old: &[T], new: &[T]) -> Vec<Hunk> {
    // A line that only one side has cannot be kept, and would make the diff quadratic.
    let shared = |one: &[T], other: &[T]| -> (Vec<usize>, Vec<T>) {
        let known: FxHashSet<_> = other.iter().collect();
        let lines = one.iter().copied().enumerate();
        lines.filter(|(_, line)| known.contains(line)).unzip()
    };
    let ((old_places, old_lines), (new_places, new_lines)) = (shared(old, new), shared(new, old));
    let steps = similar::capture_diff_slices(Algorithm::Patience, &old_lines, &new_lines);
    let kept = steps
        .iter()
        .filter(|step| matches!(step, DiffOp::Equal { .. }))
        .flat_map(|step| step.old_range().zip(step.new_range()))
        .map(|(before, after)| (old_places[before], new_places[after]));
    let (mut hunks, mut next) = (Vec::new(), (0, 0));
    for (before, after) in kept.chain([(old.len(), new.len())]) {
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
