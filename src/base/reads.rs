//! What a piece of work read, so that its result can be reused after a change that misses all of it.
//!
//! Whatever hands out something that an edit can change calls [`Fact::note`]. The work itself knows
//! nothing of this. `project::reuse` turns an edit into the facts that it touched.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::{Deserialize, Serialize};

/// The name of something that can be read. Two that share a name only cost some reuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fact(u64);

pub type Reads = FxHashSet<Fact>;

thread_local! {
    /// The work that is under way on this thread, outermost first.
    static UNDER_WAY: RefCell<Vec<Reads>> = const { RefCell::new(Vec::new()) };
}

impl Fact {
    pub fn new(kind: &str, subject: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one((kind, subject)))
    }

    pub fn note(self) {
        UNDER_WAY.with_borrow_mut(|work| work.last_mut().map(|reads| reads.insert(self)));
    }

    pub fn is_among(self, packed: &[u8]) -> bool {
        let short = |bytes: &[u8; 4]| u32::from_le_bytes(*bytes);
        let found = (packed.as_chunks().0).binary_search_by_key(&(self.0 as u32), short);
        found.is_ok()
    }
}

/// The work's result and what it read. The work around it is not told of these reads.
pub fn record<T>(work: impl FnOnce() -> T) -> (T, Reads) {
    let depth = UNDER_WAY.with_borrow_mut(|work| {
        work.push(Reads::default());
        work.len() - 1
    });
    let result = work();
    // There are several only if inner work panicked.
    let merged =
        UNDER_WAY.with_borrow_mut(|work| work.drain(depth..).reduce(|all, more| &all | &more));
    (result, merged.unwrap_or_default())
}

/// For work that only loads things which note their own reads, or whose result no edit can change.
pub fn unrecorded<T>(work: impl FnOnce() -> T) -> T {
    record(work).0
}

/// The form that [`Fact::is_among`] searches. `earlier` is in that form too, and is added.
pub fn pack(reads: &Reads, earlier: &[u8]) -> Vec<u8> {
    let mut short: Vec<_> = reads.iter().map(|fact| fact.0 as u32).collect();
    short.extend(
        earlier
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_le_bytes),
    );
    short.sort_unstable();
    short.dedup();
    short.into_iter().flat_map(u32::to_le_bytes).collect()
}
