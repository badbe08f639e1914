//! One large result in numbered pieces, of which a run reads few. The cache keeps only the latest.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Bytes, Key, Segment};

#[derive(Clone)]
pub struct Volume(Arc<Pieces>);

enum Pieces {
    Fresh(Vec<Bytes>),
    Stored(Segment),
}

impl Volume {
    pub fn new(pieces: Vec<Bytes>) -> Self {
        Self(Arc::new(Pieces::Fresh(pieces)))
    }

    pub(super) fn stored(segment: Segment) -> Self {
        Self(Arc::new(Pieces::Stored(segment)))
    }

    /// Nothing, if the piece is damaged.
    pub fn get(&self, number: usize) -> Option<Bytes> {
        match &*self.0 {
            Pieces::Fresh(pieces) => pieces.get(number).cloned(),
            Pieces::Stored(segment) => segment.get(Key(number as u128)),
        }
    }

    /// Those of a volume that is not stored yet.
    pub(super) fn entries(&self) -> Option<BTreeMap<Key, Bytes>> {
        match &*self.0 {
            Pieces::Fresh(pieces) => Some((0..).map(Key).zip(pieces.iter().cloned()).collect()),
            Pieces::Stored(_) => None,
        }
    }
}
