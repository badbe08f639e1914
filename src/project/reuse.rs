//! Results that outlive a commit, because it touched nothing that they read.
//!
//! A snapshot's ledger holds each result with the facts that it read. The next snapshot inherits the
//! entries that its change misses. Nobody records which files exist: a change that adds or deletes
//! one inherits nothing.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Project, docs};
use crate::base::log;
use crate::base::reads::{self, Fact};
use crate::cache::{self, Bytes, Key, Sections};
use crate::code::{self, SourceFile};
use crate::repo::{Change, File, Id, Snapshot};

/// The sections of an entry.
const NAME: usize = 0;
const READS: usize = 1;
const INPUTS: usize = 2;
const VALUE: usize = 3;

type Entries = BTreeMap<Fact, Sections>;

#[derive(Default)]
pub struct Ledger {
    inherited: OnceLock<Entries>,
    fresh: Mutex<Entries>,
}

/// A result, which is decoded only if it is wanted.
pub struct Recalled<T> {
    encoded: Bytes,
    fresh: Option<T>,
}

impl<T: DeserializeOwned> Recalled<T> {
    /// The same for equal results, so that it can be an input of another.
    pub fn encoded(&self) -> &[u8] {
        &self.encoded
    }

    pub fn into_value(self) -> T {
        let stored = || cache::decode(&self.encoded).expect("it decodes as it was encoded");
        self.fresh.unwrap_or_else(stored)
    }
}

impl Ledger {
    /// Works something out, and enters what it read under its name. Whoever uses the result notes
    /// that name, and so depends on all of it. `digest` lets an equal result be known again.
    pub fn record<T>(
        &self,
        name: Fact,
        work: impl FnOnce() -> T,
        digest: impl FnOnce(&T) -> Vec<u8>,
    ) -> T {
        let (value, reads) = reads::record(work);
        self.enter(name, reads::pack(&reads, &[]), Vec::new(), digest(&value));
        value
    }

    fn enter(&self, name: Fact, reads: Vec<u8>, inputs: Vec<u8>, value: Vec<u8>) -> Sections {
        let sections = [cache::encode(&name), reads, inputs, value];
        let entry = Sections(Sections::pack(sections).into());
        self.fresh().insert(name, entry.clone());
        entry
    }

    fn fresh(&self) -> MutexGuard<'_, Entries> {
        self.fresh.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Project {
    /// The result that the work last had, if it would be the same now. It may depend on `inputs`
    /// and on what it reads through the project, and on nothing else.
    pub fn recall<T: Serialize>(
        &self,
        what: &str,
        inputs: impl Hash,
        work: impl FnOnce() -> T,
    ) -> Recalled<T> {
        self.entry_of(what, Key::new(what, inputs), |_| (work(), &[]))
    }

    /// Like `recall`. Where only the inputs differ, the work gets its last result, and may keep
    /// those parts of it whose own inputs are the same.
    pub fn revise<T: Serialize + DeserializeOwned>(
        &self,
        what: &str,
        inputs: impl Hash,
        work: impl FnOnce(Option<T>) -> T,
    ) -> Recalled<T> {
        self.entry_of(what, Key::new(what, inputs), |last| match last {
            Some(last) => (work(cache::decode(last.raw(VALUE))), last.raw(READS)),
            None => (work(None), &[]),
        })
    }

    /// `work` gives a result, and the earlier reads that it still rests on.
    fn entry_of<'a, T: Serialize>(
        &'a self,
        what: &str,
        inputs: Key,
        work: impl FnOnce(Option<&'a Sections>) -> (T, &'a [u8]),
    ) -> Recalled<T> {
        let (name, inputs) = (Fact::new("result", what), cache::encode(&inputs));
        name.note();
        let last = self.inherited().get(&name);
        if let Some(entry) = last.filter(|entry| entry.raw(INPUTS) == inputs) {
            log::tally(what, 1, 0);
            return Recalled {
                encoded: entry.shared(VALUE),
                fresh: None,
            };
        }
        log::tally(what, 0, 1);
        let ((value, earlier), reads) = reads::record(|| work(last));
        let reads = reads::pack(&reads, earlier);
        let entry = (self.ledger).enter(name, reads, inputs, cache::encode(&value));
        Recalled {
            encoded: entry.shared(VALUE),
            fresh: Some(value),
        }
    }

    /// Leaves the ledger for later runs, if the snapshot is that of a commit.
    fn keep_results(&self, inherited: &Entries) {
        // What is read from disk may have changed under this run.
        let is_commit =
            self.history().is_committed() && !self.tree.files().iter().any(File::is_on_disk);
        let Some(commit) = self
            .tree
            .head()
            .filter(|_| is_commit && self.cache.is_kept())
        else {
            return;
        };
        let mut entries = inherited.clone();
        entries.extend(self.ledger.fresh().clone());
        let ledger = Sections::pack(entries.values().map(|entry| entry.0.to_vec()));
        self.cache.put_recent(self.ledger_key(commit, &[]), ledger);
    }

    fn inherited(&self) -> &Entries {
        let inherit = || {
            let history = self.history();
            let own = self.tree.head().filter(|_| history.is_committed());
            own.and_then(|commit| self.ledger_of(commit, &[]))
                .or_else(|| {
                    let (parent, changes) = history.last_step()?;
                    let entries = self.ledger_of(parent, changes)?;
                    let touched = self.touched(changes, &entries)?;
                    Some(untouched(entries, touched, |name, entry| {
                        name == docs::list() && docs::digest(self.docs()) == entry.raw(VALUE)
                    }))
                })
        };
        (self.ledger.inherited).get_or_init(|| reads::unrecorded(inherit).unwrap_or_default())
    }

    /// Names a commit that has this snapshot's files, but for these edits.
    fn ledger_key(&self, commit: Id, edits: &[Change]) -> Key {
        let (files, extent) = (self.tree.digest_before(edits), self.tree.repo.extent());
        Key::new("ledger", (commit, files, &self.settings.source, extent))
    }

    fn ledger_of(&self, commit: Id, edits: &[Change]) -> Option<Entries> {
        let ledger = Sections(self.cache.recent(self.ledger_key(commit, edits))?);
        let entries = (0..ledger.count()).map(|index| Sections(ledger.shared(index)));
        entries
            .map(|it| Some((cache::decode(it.raw(NAME))?, it)))
            .collect()
    }

    /// All that the last step changed. Nothing, if that cannot be told.
    fn touched(&self, edits: &[Change], entries: &Entries) -> Option<Vec<Fact>> {
        let versions = edits.iter().map(|edit| {
            let old = self.tree.version(&edit.path, edit.old?);
            Some((old, self.tree.file(&edit.path)?))
        });
        let versions = versions.collect::<Option<Vec<_>>>()?;
        let mut facts = self.history().touched_by_last_step();
        facts.push(Snapshot::head_fact());
        facts.extend(versions.iter().filter_map(|(_, new)| new.content()));

        let those = |is_wanted: &dyn Fn(&File) -> bool| -> Vec<_> {
            let wanted = versions.iter().filter(|(_, new)| is_wanted(new));
            wanted.flat_map(|(old, new)| [old, *new]).collect()
        };
        let sources = those(&code::is_source);
        for (file, [old, new]) in paired(&sources, self.scan("source", &sources, code::extract))? {
            facts.extend(SourceFile::new(file, new).changes_from(&SourceFile::new(file, old)));
        }
        let was_read = |fact: Fact| entries.values().any(|it| fact.is_among(it.raw(READS)));
        let docs = those(&|file| was_read(docs::fact(&file.path)));
        for (file, [old, new]) in paired(&docs, docs::scan(self, &docs))? {
            facts.extend(docs::changes(&file.path, &old, &new));
        }
        Some(facts)
    }
}

/// The rules and the context run side by side, and only now are both surely done.
impl Drop for Project {
    fn drop(&mut self) {
        if let Some(inherited) = self.ledger.inherited.get()
            && !std::thread::panicking()
        {
            self.keep_results(inherited);
        }
    }
}

/// Each new file with its old and new records. Nothing, if one has become readable or stopped being so.
fn paired<'a>(
    files: &[&'a File],
    records: Vec<Result<Bytes, String>>,
) -> Option<Vec<(&'a File, [Sections; 2])>> {
    let mut pairs = Vec::new();
    for (files, records) in files.chunks(2).zip(records.chunks(2)) {
        match records {
            [Ok(old), Ok(new)] => {
                pairs.push((files[1], [old, new].map(Bytes::clone).map(Sections)))
            }
            [Err(old), Err(new)] if old == new => {}
            _ => return None,
        }
    }
    Some(pairs)
}

/// Drops the entries that read one of the facts, then those that used these, and so on. One that
/// comes out the same when it is worked out again costs its users nothing.
fn untouched(
    mut entries: Entries,
    mut touched: Vec<Fact>,
    is_the_same: impl Fn(Fact, &Sections) -> bool,
) -> Entries {
    while !touched.is_empty() {
        let facts = std::mem::take(&mut touched);
        entries.retain(|name, entry| {
            let reads = entry.raw(READS);
            let is_hit = facts.iter().any(|fact| fact.is_among(reads));
            touched.extend((is_hit && !is_the_same(*name, entry)).then_some(*name));
            !is_hit
        });
    }
    entries
}
