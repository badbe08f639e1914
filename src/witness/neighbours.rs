//! The other entries of a doc's list as a witness. If a README lists ten functions and the code has
//! nine, the list is about this code and the tenth is stale. If the code has only three, the list
//! may be another library's, and nothing is said.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::base::order::Order;
use crate::code::SourceFile;
use crate::project::{Rows, Table};

/// A closed list holds at least this many of the documented names for each one that it lacks.
const FOUND_PER_MISSING: usize = 4;
/// No group needs more names than this to be closed.
const MOST_NEEDED: usize = 12;

/// Does the code have at least `least` of a list's names, and nearly all of them?
pub fn is_closed(found: usize, missing: usize, least: usize) -> bool {
    found >= least && missing <= found.div_ceil(FOUND_PER_MISSING).max(1)
}

/// For each group of claims, the distinct names that are missing, and those that are found.
pub struct Coverage<'a, K>(FxHashMap<K, [FxHashSet<&'a str>; 2]>);

impl<'a, K: Hash + Eq> Coverage<'a, K> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    pub fn add(&mut self, group: K, name: &'a str, is_found: bool) {
        self.0.entry(group).or_default()[usize::from(is_found)].insert(name);
    }

    pub fn missing(&self, group: &K) -> usize {
        self.0.get(group).map_or(0, |[missing, _]| missing.len())
    }

    pub fn is_closed(&self, group: &K, least: usize) -> bool {
        self.0
            .get(group)
            .is_some_and(|it| Extent::of(it).is_closed(least))
    }

    /// Writes down the extent of each group, for [`Extent::learnt`].
    pub fn teach(&self, lessons: &mut Rows, topic: &str) {
        for (group, names) in &self.0 {
            lessons.insert((topic, group), &Extent::of(names));
        }
    }
}

/// How much of a group the code has. It is kept coarse, so that one more name seldom changes it.
#[derive(Default, Serialize, Deserialize)]
pub struct Extent {
    /// Up to `MOST_NEEDED`.
    pub found: usize,
    is_nearly_all: bool,
}

impl Extent {
    fn of([missing, found]: &[FxHashSet<&str>; 2]) -> Self {
        Self {
            found: found.len().min(MOST_NEEDED),
            is_nearly_all: is_closed(found.len(), missing.len(), 0),
        }
    }

    pub fn learnt(lessons: &Table, topic: &str, group: impl Hash) -> Self {
        lessons.get((topic, group)).unwrap_or_default()
    }

    pub fn is_closed(&self, least: usize) -> bool {
        debug_assert!(least <= MOST_NEEDED);
        self.found >= least && self.is_nearly_all
    }
}

/// Counts how often each file occurs among `holders`, which has a file once for each name in it.
/// The file with the most names comes first.
pub fn homes<'f>(holders: impl Iterator<Item = &'f SourceFile>) -> Vec<(usize, &'f SourceFile)> {
    let mut counts = BTreeMap::new();
    for file in holders {
        counts.entry(&file.path).or_insert((0, file)).0 += 1;
    }
    let mut homes: Vec<_> = counts.into_values().collect();
    homes.order_by_key(|(count, _)| usize::MAX - count);
    homes
}
