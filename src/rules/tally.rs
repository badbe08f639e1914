//! Whether a list of names is closed, judged by how much of what the docs name is found in it. If
//! nearly all is, the code was understood. If much is missing, the names come from somewhere else.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

/// A closed list holds at least this many of the documented names for each one that it lacks.
const FOUND_PER_MISSING: usize = 4;

pub struct Tally<'a, K> {
    /// For each group of claims, the distinct names that are missing, and those that are found.
    groups: FxHashMap<K, [FxHashSet<&'a str>; 2]>,
}

impl<'a, K: Hash + Eq> Tally<'a, K> {
    pub fn new() -> Self {
        Self {
            groups: FxHashMap::default(),
        }
    }

    pub fn add(&mut self, group: K, name: &'a str, is_found: bool) {
        self.groups.entry(group).or_default()[usize::from(is_found)].insert(name);
    }

    pub fn found(&self, group: &K) -> usize {
        self.groups.get(group).map_or(0, |[_, found]| found.len())
    }

    pub fn missing(&self, group: &K) -> usize {
        self.groups
            .get(group)
            .map_or(0, |[missing, _]| missing.len())
    }

    /// One missing name is allowed for as soon as `least` are found.
    pub fn is_closed(&self, group: &K, least: usize) -> bool {
        self.groups.get(group).is_some_and(|[missing, found]| {
            found.len() >= least && missing.len() <= found.len().div_ceil(FOUND_PER_MISSING).max(1)
        })
    }
}
