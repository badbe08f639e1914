//! The other entries of a doc's list as a witness. If a README lists ten functions and the code has
//! nine, the list is about this code and the tenth is stale. If the code has only three, the list
//! may be another library's, and nothing is said.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::order::Order;
use crate::code::SourceFile;

/// A closed list holds at least this many of the documented names for each one that it lacks.
const FOUND_PER_MISSING: usize = 4;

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

    pub fn found(&self, group: &K) -> usize {
        self.0.get(group).map_or(0, |[_, found]| found.len())
    }

    pub fn missing(&self, group: &K) -> usize {
        self.0.get(group).map_or(0, |[missing, _]| missing.len())
    }

    pub fn is_closed(&self, group: &K, least: usize) -> bool {
        is_closed(self.found(group), self.missing(group), least)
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
