//! One file of the cache: the number of entries, an index sorted by key, then the values.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Bytes, Key};

/// A key (16 bytes), then the value's offset (4), length (4) and checksum (8).
type Entry = [u8; 32];
const HEADER: usize = 4;

pub struct Segment {
    pub path: PathBuf,
    bytes: Bytes,
}

impl Segment {
    pub fn open(path: PathBuf) -> io::Result<Self> {
        // SAFETY: segments appear by rename and are never written again, only unlinked.
        let map = unsafe { memmap2::Mmap::map(&File::open(&path)?)? };
        Ok(Self::new(path, Bytes::new(map)))
    }

    pub fn new(path: PathBuf, bytes: Bytes) -> Self {
        Self { path, bytes }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn get(&self, key: Key) -> Option<Bytes> {
        let index = self.index()?;
        self.value(&index[index.binary_search_by_key(&key, key_of).ok()?])
    }

    /// Every entry that is whole.
    pub fn entries(&self) -> impl Iterator<Item = (Key, Bytes)> {
        let index = self.index().unwrap_or_default();
        index
            .iter()
            .filter_map(|entry| Some((key_of(entry), self.value(entry)?)))
    }

    pub fn write(entries: &BTreeMap<Key, Bytes>, out: &mut impl Write) -> io::Result<()> {
        let narrow = |number: usize| u32::try_from(number).map_err(io::Error::other);
        out.write_all(&narrow(entries.len())?.to_le_bytes())?;
        let mut offset = HEADER + entries.len() * size_of::<Entry>();
        for (key, value) in entries {
            out.write_all(&key.0.to_le_bytes())?;
            out.write_all(&narrow(offset)?.to_le_bytes())?;
            out.write_all(&narrow(value.len())?.to_le_bytes())?;
            out.write_all(&checksum(*key, value).to_le_bytes())?;
            offset += value.len();
        }
        entries
            .values()
            .try_for_each(|value| out.write_all(value))?;
        out.flush()
    }

    fn index(&self) -> Option<&[Entry]> {
        let (count, rest) = self.bytes.split_first_chunk::<HEADER>()?;
        rest.as_chunks()
            .0
            .get(..u32::from_le_bytes(*count) as usize)
    }

    fn value(&self, entry: &Entry) -> Option<Bytes> {
        let offset = u32::from_le_bytes(field(entry, 16)) as usize;
        let length = u32::from_le_bytes(field(entry, 20)) as usize;
        let value = self.bytes.slice(offset..offset.checked_add(length)?)?;
        (checksum(key_of(entry), &value) == u64::from_le_bytes(field(entry, 24))).then_some(value)
    }
}

fn key_of(entry: &Entry) -> Key {
    Key(u128::from_le_bytes(field(entry, 0)))
}

fn field<const N: usize>(entry: &Entry, at: usize) -> [u8; N] {
    std::array::from_fn(|byte| entry[at + byte])
}

/// The key is the seed, so that a damaged index cannot hand out another key's value.
fn checksum(key: Key, value: &[u8]) -> u64 {
    xxh3_64_with_seed(value, key.0 as u64 ^ (key.0 >> 64) as u64)
}
