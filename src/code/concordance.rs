//! What would take every file's record to answer: which files have a word, and the small sections of
//! all of them. It is made for one snapshot, and serves later ones for the files that are the same.

use std::sync::OnceLock;

use super::{EVIDENCE, OPTIONS, SourceFile, WORDS, Word, app};
use crate::base::order::bucketed;
use crate::base::reads::unique_hash;
use crate::cache::{Bytes, Sections, Volume};
use crate::repo::Id;

/// The pieces of the volume: the files' fingerprints, a column for each section, then the shards.
const FILES: usize = 0;
const FIRST_COLUMN: usize = 1;
const COLUMNS: usize = EVIDENCE + app::PARTS;
const FIRST_SHARD: usize = FIRST_COLUMN + COLUMNS;

/// A file's sorted lists of words.
#[derive(Clone, Copy)]
pub(super) enum List {
    Words,
    Hints,
}

impl List {
    pub fn of(self, file: &SourceFile) -> &[u8] {
        match self {
            Self::Words => file.raw(WORDS),
            Self::Hints => file.hints(),
        }
    }
}

/// There are as many shards as a file's number needs bits. A word's first bits choose the shard, and
/// that leaves room for the number beside the rest of the word, in four bytes.
pub struct Concordance {
    pub volume: Volume,
    fingerprints: Bytes,
    columns: [OnceLock<Option<Sections>>; COLUMNS],
}

impl Concordance {
    pub fn open(volume: Volume) -> Option<Self> {
        Some(Self {
            fingerprints: volume.get(FILES)?,
            columns: Default::default(),
            volume,
        })
    }

    pub(super) fn of(files: &[&SourceFile]) -> Self {
        let fingerprints = files.iter().map(|it| fingerprint(&it.path, it.id));
        let mut pieces = vec![Vec::from_iter(fingerprints.flat_map(u64::to_le_bytes)).into()];
        pieces.extend((0..COLUMNS).map(|section| {
            let cells = files.iter().filter(|_| has_column(section));
            Sections::pack_slices(&Vec::from_iter(cells.map(|it| it.raw(section)))).into()
        }));
        for list in [List::Words, List::Hints] {
            pieces.extend(shards(files, list));
        }
        Self::open(Volume::new(pieces)).expect("a fresh volume is whole")
    }

    /// One for each file, in the order of their numbers.
    pub(super) fn fingerprints(&self) -> impl ExactSizeIterator<Item = u64> {
        (self.fingerprints.as_chunks().0.iter()).map(|it| u64::from_le_bytes(*it))
    }

    /// One section of a file, unless that takes its record.
    pub(super) fn cell(&self, section: usize, file: usize) -> Option<&[u8]> {
        let column = self.columns.get(section).filter(|_| has_column(section))?;
        let column = column.get_or_init(|| self.volume.get(FIRST_COLUMN + section).map(Sections));
        Some(column.as_ref()?.raw(file))
    }

    /// The numbers of the files that have the word, in order. Nothing, if the volume is damaged.
    pub(super) fn find(&self, list: List, word: Word) -> Option<Vec<usize>> {
        let bits = bits(self.fingerprints().len());
        let (shard, rest) = split(word.0, bits);
        let shard = self
            .volume
            .get(FIRST_SHARD + ((list as usize) << bits) + shard)?;
        let entries = shard.as_chunks().0;
        let start = entries.partition_point(|it| u32::from_le_bytes(*it) < rest);
        let numbers = (entries[start..].iter()).map(|it| (u32::from_le_bytes(*it) - rest) as usize);
        Some(numbers.take_while(|number| *number < 1 << bits).collect())
    }
}

pub(super) fn fingerprint(path: &str, id: Id) -> u64 {
    unique_hash((path, id))
}

fn has_column(section: usize) -> bool {
    section == OPTIONS || section >= EVIDENCE
}

fn bits(files: usize) -> u32 {
    files.next_power_of_two().ilog2().max(1)
}

/// A word's shard, and the rest of it above the bits of a file's number.
fn split(word: u32, bits: u32) -> (usize, u32) {
    ((word >> (u32::BITS - bits)) as usize, word << bits)
}

fn shards(files: &[&SourceFile], list: List) -> Vec<Bytes> {
    let bits = bits(files.len());
    let entries = files.iter().zip(0..).flat_map(|(file, number): (_, u32)| {
        list.of(file).as_chunks().0.iter().map(move |word| {
            let (shard, rest) = split(u32::from_le_bytes(*word), bits);
            (shard, (rest | number).to_le_bytes())
        })
    });
    let (mut entries, starts) = bucketed(1 << bits, entries);
    let ranges = || starts.windows(2).map(|it| it[0] as usize..it[1] as usize);
    for shard in ranges() {
        entries[shard].sort_unstable_by_key(|it| u32::from_le_bytes(*it));
    }
    let all = Bytes::from(entries.into_flattened());
    let shards = ranges().map(|it| all.slice(it.start * 4..it.end * 4));
    shards.map(|it| it.expect("it was counted")).collect()
}
