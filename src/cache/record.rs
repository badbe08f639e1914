//! The values that the cache holds.

use std::ops::{Deref, Range};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A part of a mapped segment or of a fresh result, shared without copying.
#[derive(Clone)]
pub struct Bytes {
    owner: Arc<dyn AsRef<[u8]> + Send + Sync>,
    range: Range<usize>,
}

impl Bytes {
    pub(super) fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let range = 0..owner.as_ref().len();
        Self {
            owner: Arc::new(owner),
            range,
        }
    }

    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        (range.start <= range.end && range.end <= self.range.len()).then_some(())?;
        let start = self.range.start;
        Some(Self {
            owner: self.owner.clone(),
            range: start + range.start..start + range.end,
        })
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(mut bytes: Vec<u8>) -> Self {
        bytes.shrink_to_fit();
        Self::new(bytes)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &(*self.owner).as_ref()[self.range.clone()]
    }
}

/// Encodes with postcard, which does not support serde's `skip_serializing_if`, `flatten` or `untagged`.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("cached types have a fixed shape")
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// Several results of one pass over a blob, each decoded only when it is wanted. They are stored
/// after a table of the offsets at which they start, and at which the last one ends.
#[derive(Clone)]
pub struct Sections(pub Bytes);

const OFFSET: usize = size_of::<u32>();

impl Default for Sections {
    fn default() -> Self {
        Self(Vec::new().into())
    }
}

impl Sections {
    pub fn pack(sections: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
        let sections: Vec<_> = sections.into_iter().collect();
        Self::pack_slices(&Vec::from_iter(sections.iter().map(Vec::as_slice)))
    }

    pub fn pack_slices(sections: &[&[u8]]) -> Vec<u8> {
        let mut offset = (sections.len() + 1) * OFFSET;
        let mut packed =
            Vec::with_capacity(offset + sections.iter().map(|it| it.len()).sum::<usize>() + 1);
        for length in sections.iter().map(|it| it.len()).chain([0]) {
            packed.extend((offset as u32).to_le_bytes());
            offset += length;
        }
        sections
            .iter()
            .for_each(|section| packed.extend_from_slice(section));
        packed
    }

    pub fn count(&self) -> usize {
        range(&self.0, 0).map_or(0, |first| (first.start / OFFSET).saturating_sub(1))
    }

    pub fn raw(&self, index: usize) -> &[u8] {
        raw(&self.0, index)
    }

    pub fn shared(&self, index: usize) -> Bytes {
        range(&self.0, index)
            .and_then(|range| self.0.slice(range))
            .unwrap_or_else(|| Vec::new().into())
    }

    /// One section of a section that is packed in the same way.
    pub fn nested(&self, outer: usize, inner: usize) -> &[u8] {
        raw(self.raw(outer), inner)
    }

    pub fn get<'a, T: Deserialize<'a> + Default>(&'a self, index: usize) -> T {
        section(self.raw(index))
    }
}

fn raw(packed: &[u8], index: usize) -> &[u8] {
    (range(packed, index).and_then(|range| packed.get(range))).unwrap_or_default()
}

fn range(packed: &[u8], index: usize) -> Option<Range<usize>> {
    let offsets = packed.as_chunks::<OFFSET>().0;
    let offset = |index: usize| Some(u32::from_le_bytes(*offsets.get(index)?) as usize);
    let is_listed = (index + 1) * OFFSET < offset(0)?;
    is_listed.then_some(offset(index)?..offset(index + 1)?)
}

/// A part of a record. One that was left empty gives the default. Damage never gets past a segment's
/// checksum, so one that does not decode was asked for as the wrong type, and must not pass for empty.
pub fn section<'a, T: Deserialize<'a> + Default>(bytes: &'a [u8]) -> T {
    match bytes {
        [] => T::default(),
        bytes => decode(bytes).expect("a section is read as the type that was written"),
    }
}
