//! Results that are kept between runs, in `truedoc/` under the common git directory.
//!
//! The cache is a set of immutable segment files. A run maps those that its own build wrote, and
//! adds one by rename when it ends. So there are no locks, and a killed run leaves no half-written
//! entry. Every failure to read or write is a miss, never an error.

mod record;
mod segment;
mod upkeep;
mod volume;

use std::collections::BTreeMap;
use std::hash::Hash;
use std::mem::take;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

pub use record::{Bytes, Sections, decode, encode, section};
pub use segment::Segment;
pub use volume::Volume;

use crate::base::log;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(u128);

impl Key {
    /// Names a result by its table, and by everything that it was worked out from.
    pub fn new(table: &str, inputs: impl Hash) -> Self {
        let mut hasher = Xxh3Default::new();
        (table, inputs).hash(&mut hasher);
        // A table's values then lie together in a segment, and a run maps fewer pages.
        let shelf = u128::from(xxh3_64(table.as_bytes()) as u8);
        Self(shelf << 120 | hasher.digest128() >> 8)
    }
}

#[derive(Clone, Default)]
pub struct Cache(Arc<Store>);

#[derive(Default)]
struct Store {
    folder: Option<PathBuf>,
    segments: Vec<Segment>,
    fresh: Mutex<BTreeMap<Key, Bytes>>,
    /// Large results that only the next few commits can use.
    recent: Mutex<BTreeMap<Key, Bytes>>,
    /// The volume that this run made.
    volume: Mutex<Option<Volume>>,
    /// The cache that a scratch reads through to.
    under: Option<Cache>,
}

impl Cache {
    /// Opens the cache in a folder. The default cache has none, and lasts for one run.
    pub fn open(folder: PathBuf) -> Self {
        Self(Arc::new(Store {
            segments: upkeep::open_segments(&folder),
            folder: Some(folder),
            ..Store::default()
        }))
    }

    /// A cache that knows all that this one does, and whose own results are never kept.
    pub fn scratch(&self) -> Self {
        Self(Arc::new(Store {
            under: Some(self.clone()),
            ..Store::default()
        }))
    }

    pub fn is_kept(&self) -> bool {
        self.0.folder.is_some()
    }

    pub fn get(&self, key: Key) -> Option<Bytes> {
        let stored = match &self.0.under {
            Some(cache) => cache.get(key),
            None => self.0.segments.iter().find_map(|segment| segment.get(key)),
        };
        stored.or_else(|| lock(&self.0.fresh).get(&key).cloned())
    }

    pub fn put(&self, key: Key, value: Vec<u8>) -> Bytes {
        let value = Bytes::from(value);
        lock(&self.0.fresh).insert(key, value.clone());
        value
    }

    /// Recalls a result, or works it out and keeps it.
    pub fn memo<T: Serialize + DeserializeOwned>(&self, key: Key, work: impl FnOnce() -> T) -> T {
        self.get(key)
            .and_then(|bytes| decode(&bytes))
            .unwrap_or_else(|| {
                let value = work();
                self.put(key, encode(&value));
                value
            })
    }

    /// A result that `put_recent` kept, if few have been kept since.
    pub fn recent(&self, key: Key) -> Option<Bytes> {
        let stored = || match &self.0.under {
            Some(cache) => cache.recent(key),
            None => upkeep::open_recent(self.0.folder.as_ref()?, key),
        };
        let fresh = lock(&self.0.recent).get(&key).cloned();
        fresh.or_else(stored)
    }

    /// Keeps a result apart, so that one for each commit does not push the lasting ones out.
    pub fn put_recent(&self, key: Key, value: Vec<u8>) {
        lock(&self.0.recent).insert(key, value.into());
    }

    /// The latest volume, whatever it was made of.
    pub fn volume(&self) -> Option<Volume> {
        let stored = || match &self.0.under {
            Some(cache) => cache.volume(),
            None => upkeep::open_volume(self.0.folder.as_ref()?).map(Volume::stored),
        };
        let fresh = lock(&self.0.volume).clone();
        fresh.or_else(stored)
    }

    /// A scratch hands it down, or each of an editor's would make it again.
    pub fn put_volume(&self, volume: &Volume) {
        match &self.0.under {
            Some(cache) => cache.put_volume(volume),
            None => *lock(&self.0.volume) = Some(volume.clone()),
        }
    }

    /// Writes what this run worked out.
    pub fn save(&self) {
        let [fresh, recent] = [&self.0.fresh, &self.0.recent].map(|it| take(&mut *lock(it)));
        let volume = lock(&self.0.volume).take_if(|_| self.is_kept());
        let volume = volume.and_then(|it| it.entries());
        let has_news = !fresh.is_empty() || !recent.is_empty() || volume.is_some();
        if let Some(folder) = self.0.folder.as_ref().filter(|_| has_news)
            && let Err(error) = upkeep::add(folder, &self.0.segments, fresh, recent, volume)
        {
            log::detail(&format!("the cache was not written: {error}"));
        }
    }
}

fn lock<T>(entries: &Mutex<T>) -> MutexGuard<'_, T> {
    entries.lock().unwrap_or_else(PoisonError::into_inner)
}
