//! A result that many others consult, each for a few of its rows. When it is worked out again, only
//! those that asked for a row which changed lose their standing.

use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::reads::{Fact, unique_hash};
use crate::cache::{self, Sections};

/// The sections: the keys in order, then where each one's value ends, then the values.
const KEYS: usize = 0;
const ENDS: usize = 1;
const VALUES: usize = 2;

pub struct Table {
    pub(super) name: Fact,
    pub(super) rows: Sections,
}

/// A table in the making. Of two rows with one key, the first counts.
#[derive(Default)]
pub struct Rows {
    /// Each key with its value's position, which is 0 for none.
    keys: Vec<(u64, usize)>,
    values: Vec<Vec<u8>>,
}

impl Rows {
    pub fn insert(&mut self, key: impl Hash, value: &impl Serialize) {
        self.values.push(cache::encode(value));
        self.keys.push((unique_hash(key), self.values.len()));
    }

    /// A row that says no more than that it is there.
    pub fn mark(&mut self, key: impl Hash) {
        self.mark_hashed(unique_hash(key));
    }

    /// The same for the `unique_hash` of a key.
    pub fn mark_hashed(&mut self, key: u64) {
        self.keys.push((key, 0));
    }

    pub(super) fn pack(mut self) -> Vec<u8> {
        self.keys.sort_unstable();
        self.keys.dedup_by_key(|(key, _)| *key);
        let [mut keys, mut ends, mut values] = [const { Vec::new() }; 3];
        for (key, at) in self.keys {
            keys.extend(key.to_le_bytes());
            values.extend(at.checked_sub(1).map_or(&[][..], |at| &self.values[at]));
            ends.extend((values.len() as u32).to_le_bytes());
        }
        Sections::pack([keys, ends, values])
    }
}

impl Table {
    pub fn get<V: DeserializeOwned>(&self, key: impl Hash) -> Option<V> {
        let value = self.read(unique_hash(key))?;
        Some(cache::decode(value).expect("a row is read as the type that was written"))
    }

    pub fn has(&self, key: impl Hash) -> bool {
        self.read(unique_hash(key)).is_some()
    }

    fn read(&self, key: u64) -> Option<&[u8]> {
        self.name.note();
        self.row_fact(key).note();
        row(&self.rows, key)
    }

    fn row_fact(&self, key: u64) -> Fact {
        Fact::new("row", (self.name, key))
    }

    /// The rows that an earlier version had otherwise, or that only one of the two has.
    pub(super) fn changes_from(&self, old: &Sections) -> Vec<Fact> {
        if *old.0 == *self.rows.0 {
            return Vec::new();
        }
        let keys = [old, &self.rows].map(|it| it.raw(KEYS).as_chunks().0);
        let keys = keys.into_iter().flatten().map(|it| u64::from_le_bytes(*it));
        let changed = keys.filter(|key| row(old, *key) != row(&self.rows, *key));
        changed.map(|key| self.row_fact(key)).collect()
    }
}

fn row(rows: &Sections, key: u64) -> Option<&[u8]> {
    let keys = rows.raw(KEYS).as_chunks().0;
    let at = (keys.binary_search_by_key(&key, |it| u64::from_le_bytes(*it))).ok()?;
    let ends = rows.raw(ENDS).as_chunks().0;
    let end = |at: usize| u32::from_le_bytes(ends[at]) as usize;
    Some(&rows.raw(VALUES)[at.checked_sub(1).map_or(0, end)..end(at)])
}
