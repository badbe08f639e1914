//! What a piece of work read, so that its result can be reused after a change that misses all of it.
//!
//! Whatever hands out something that an edit can change calls [`Fact::note`]. The work itself knows
//! nothing of this. `project::touched` turns a change into the facts that it touched.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64, xxh3_64_with_seed};

/// So many facts are noted one by one for each user of a shared answer. More become a [`Bundle`].
const FEW_FACTS: usize = 8;
/// The bit that tells the name of a result from that of something in the repository.
const RESULT: u64 = 1 << 63;

/// The name of something that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fact(pub u64);

#[derive(Clone, Default)]
pub struct Reads {
    facts: FxHashSet<Fact>,
    /// Their names are among the facts.
    bundles: Vec<Arc<Bundle>>,
}

/// Reads in the form that is stored, named by their hash.
pub struct Bundle {
    pub name: Fact,
    /// Four bytes for each thing in the repository. Two that share them only cost some reuse.
    pub facts: Vec<u8>,
    /// Eight bytes for the name of each result.
    pub results: Vec<u8>,
    /// Those results that are bundles.
    pub inner: Vec<Arc<Bundle>>,
}

thread_local! {
    /// The work that is under way on this thread, outermost first.
    static UNDER_WAY: RefCell<Vec<Reads>> = const { RefCell::new(Vec::new()) };
}

impl Fact {
    pub fn new(kind: &str, subject: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one((kind, subject)) & !RESULT)
    }

    /// Names a result that rests on reads of its own. Whoever notes it depends on all of them.
    pub fn result(kind: &str, subject: impl Hash) -> Self {
        Self(unique_hash((kind, subject)) | RESULT)
    }

    /// The same of one file alone.
    pub fn within(self, path: &str) -> Self {
        Self::new(path, self)
    }

    pub fn note(self) {
        UNDER_WAY.with_borrow_mut(|work| work.last_mut().map(|reads| reads.facts.insert(self)));
    }

    pub fn short(self) -> u32 {
        self.0 as u32
    }
}

/// For keys that must not collide.
pub fn unique_hash(key: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    key.hash(&mut hasher);
    hasher.finish()
}

impl Reads {
    /// Counts these as read by the work that is under way.
    pub fn note(&self) {
        if !self.facts.is_empty() {
            UNDER_WAY.with_borrow_mut(|work| work.last_mut().map(|reads| reads.add(self)));
        }
    }

    pub fn add(&mut self, more: &Self) {
        let is_new = |bundle: &&Arc<Bundle>| !self.facts.contains(&bundle.name);
        (self.bundles).extend(more.bundles.iter().filter(is_new).cloned());
        more.facts.iter().for_each(|it| _ = self.facts.insert(*it));
    }

    /// The same reads, in a form that costs little to note again and again.
    pub fn compact(self) -> Self {
        if self.facts.len() <= FEW_FACTS {
            return self;
        }
        let bundle = self.bundle();
        Self {
            facts: FxHashSet::from_iter([bundle.name]),
            bundles: vec![Arc::new(bundle)],
        }
    }

    pub fn bundle(self) -> Bundle {
        let mut all: Vec<_> = self.facts.iter().map(|fact| fact.0).collect();
        all.sort_unstable();
        let (facts, results) = all.split_at(all.partition_point(|fact| *fact < RESULT));
        let facts = Vec::from_iter(facts.iter().map(|it| Fact(*it).short().to_le_bytes()));
        let results = Vec::from_iter(results.iter().map(|it| it.to_le_bytes()));
        let (facts, results) = (facts.into_flattened(), results.into_flattened());
        Bundle {
            name: Fact(xxh3_64_with_seed(&facts, xxh3_64(&results)) | RESULT),
            facts,
            results,
            inner: self.bundles,
        }
    }
}

/// The work's result and what it read. The work around it is not told of these reads.
pub fn record<T>(work: impl FnOnce() -> T) -> (T, Reads) {
    let depth = open();
    let result = work();
    (result, close(depth))
}

fn open() -> usize {
    UNDER_WAY.with_borrow_mut(|work| {
        work.push(Reads::default());
        work.len() - 1
    })
}

fn close(depth: usize) -> Reads {
    UNDER_WAY.with_borrow_mut(|work| {
        let mut all = work.drain(depth..);
        let mut reads = all.next().unwrap_or_default();
        // There are more only if inner work panicked.
        all.for_each(|more| reads.add(&more));
        reads
    })
}

/// For work that only loads things which note their own reads, or whose result no edit can change.
pub fn unrecorded<T>(work: impl FnOnce() -> T) -> T {
    record(work).0
}
