//! An index from a path or a word to the changes that touched it, read in place from the cache.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::base::order::bucketed;
use crate::cache::Bytes;
use crate::code::Word;

const BUCKET_BITS: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark(u32);

impl Mark {
    pub fn changed(path: &str) -> Self {
        Self(xxh3_64_with_seed(path.as_bytes(), 1) as u32)
    }

    /// For the name of a deleted file, or of a folder that held it.
    pub fn deleted(name: &str) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), 2) as u32)
    }

    pub fn deleted_ending(ending: &str) -> Self {
        Self(xxh3_64_with_seed(ending.as_bytes(), 3) as u32)
    }

    fn bucket(self) -> usize {
        (self.0 >> (u32::BITS - BUCKET_BITS)) as usize
    }
}

impl From<Word> for Mark {
    fn from(word: Word) -> Self {
        Self(word.0)
    }
}

/// Encodes one step's marks, each with the index of its change.
pub fn pack(mut marks: Vec<(Mark, usize)>) -> Vec<u8> {
    marks.sort_unstable();
    marks.dedup();
    marks
        .iter()
        .flat_map(|(mark, index)| (u64::from(mark.0) << 32 | *index as u64).to_le_bytes())
        .collect()
}

/// The marks of one step.
pub fn of(step: &[u8]) -> impl Iterator<Item = Mark> + Clone {
    step.as_chunks().0.iter().map(|entry| unpack(entry).0)
}

fn unpack(entry: &[u8; 8]) -> (Mark, usize) {
    let entry = u64::from_le_bytes(*entry);
    (Mark((entry >> 32) as u32), entry as u32 as usize)
}

pub struct Marks {
    steps: Vec<Bytes>,
    /// For each bucket in turn, the depths of the steps that have a mark in it.
    depths: Vec<u16>,
    /// Where each bucket starts in `depths`, and where the last one ends.
    starts: Vec<u32>,
}

impl Marks {
    pub fn new(steps: Vec<Bytes>) -> Self {
        let marks = steps.iter().enumerate().rev().flat_map(|(depth, step)| {
            let depth = u16::try_from(depth).expect("history is searched less deeply");
            of(step).map(move |mark| (mark.bucket(), depth))
        });
        let (depths, starts) = bucketed(1 << BUCKET_BITS, marks);
        Self {
            steps,
            depths,
            starts,
        }
    }

    /// The depth of each step that has the mark, with the index of the change.
    pub fn find(&self, mark: Mark) -> impl Iterator<Item = (usize, usize)> {
        let bucket = mark.bucket();
        let depths = &self.depths[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        depths.chunk_by(|a, b| a == b).flat_map(move |same| {
            let depth = usize::from(same[0]);
            let entries = self.steps[depth].as_chunks().0;
            let from = entries.partition_point(|entry| unpack(entry).0 < mark);
            let same = entries[from..]
                .iter()
                .map(unpack)
                .take_while(move |(other, _)| *other == mark);
            same.map(move |(_, index)| (depth, index))
        })
    }
}

#[test]
fn marks_that_share_a_bucket_are_told_apart() {
    let (low, beside, high) = (Mark(0), Mark(1), Mark(u32::MAX));
    let steps = [
        vec![(beside, 0), (low, 3), (low, 1)],
        vec![],
        vec![(high, 0), (beside, 2)],
        vec![(low, 0)],
    ];
    let marks = Marks::new(steps.map(|step| pack(step).into()).to_vec());
    let found = |mark| marks.find(mark).collect::<Vec<_>>();
    assert_eq!(found(low), [(0, 1), (0, 3), (3, 0)]);
    assert_eq!(found(beside), [(0, 0), (2, 2)]);
    assert_eq!(found(high), [(2, 0)]);
    assert_eq!(found(Mark(2)), []);
}
