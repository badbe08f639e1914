//! An index from a path or a word to the changes that touched it, read in place from the cache.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::cache::Bytes;
use crate::code::Word;

/// The size of the filter that answers most questions, which are about things that never were.
const FILTER_BITS: usize = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

    fn bit(self) -> (usize, u64) {
        (self.0 as usize % FILTER_BITS / 64, 1 << (self.0 % 64))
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

fn unpack(entry: &[u8; 8]) -> (Mark, usize) {
    let entry = u64::from_le_bytes(*entry);
    (Mark((entry >> 32) as u32), entry as u32 as usize)
}

pub struct Marks {
    steps: Vec<Bytes>,
    filter: Vec<u64>,
}

impl Marks {
    pub fn new(steps: Vec<Bytes>) -> Self {
        let mut filter = vec![0; FILTER_BITS / 64];
        for entry in steps.iter().flat_map(|step| step.as_chunks().0) {
            let (slot, bit) = unpack(entry).0.bit();
            filter[slot] |= bit;
        }
        Self { steps, filter }
    }

    /// The depth of each step that has the mark, with the index of the change.
    pub fn find(&self, mark: Mark) -> impl Iterator<Item = (usize, usize)> {
        let (slot, bit) = mark.bit();
        let steps = if self.filter[slot] & bit == 0 {
            &[]
        } else {
            self.steps.as_slice()
        };
        steps.iter().enumerate().flat_map(move |(depth, step)| {
            let entries = step.as_chunks().0;
            let from = entries.partition_point(|entry| unpack(entry).0 < mark);
            let same = entries[from..]
                .iter()
                .map(unpack)
                .take_while(move |(other, _)| *other == mark);
            same.map(move |(_, index)| (depth, index))
        })
    }
}
