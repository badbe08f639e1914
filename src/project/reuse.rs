//! Results that outlive a commit, because it touched nothing that they read. The work behind each
//! may depend on its name and on what it reads through the project, and on nothing else.

use std::hash::Hash;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::ledger::Ledger;
use super::{DocFile, EachDoc, Project, Rows, Table};
use crate::base::log;
use crate::base::reads::{self, Fact, Reads};
use crate::cache::{self, Bytes, Key, Sections};
use crate::repo::{Change, Id};

/// A result, which is decoded only if it is wanted.
pub struct Recalled<T> {
    name: Fact,
    encoded: Bytes,
    kind: PhantomData<fn() -> T>,
}

impl<T: DeserializeOwned> Recalled<T> {
    pub fn value(&self) -> T {
        self.decoded()
    }

    fn decoded<U: DeserializeOwned>(&self) -> U {
        self.name.note();
        cache::decode(&self.encoded).expect("it decodes as it was encoded")
    }
}

impl<A: DeserializeOwned, B: DeserializeOwned> Recalled<(A, B)> {
    pub fn first(&self) -> A {
        self.decoded()
    }
}

impl Project {
    /// The result that the work last had, if it would be the same now.
    pub fn recall<T: Serialize + DeserializeOwned>(
        &self,
        what: &str,
        inputs: impl Hash,
        work: impl FnOnce() -> T,
    ) -> T {
        let name = Fact::result(what, inputs);
        name.note();
        match self.known(what, &[name]).pop().flatten() {
            Some(value) => cache::decode(&value).expect("it decodes as it was encoded"),
            None => {
                let (value, reads) = reads::record(work);
                self.enter(name, reads, cache::encode(&value));
                value
            }
        }
    }

    /// A result for each of the docs. `work` gets those for which none stands, if there are any.
    /// What it reads outside its `EachDoc` counts for all of them.
    pub fn recall_each<'d, T: Serialize>(
        &self,
        what: &str,
        docs: &[&'d DocFile],
        work: impl FnOnce(&[&'d DocFile]) -> EachDoc<T>,
    ) -> Vec<Recalled<T>> {
        let mut work = Some(work);
        let results = self.encoded_for_each(what, docs, &mut |docs| {
            let work = work.take().expect("it is called once");
            work(docs).then(|value| cache::encode(&value))
        });
        let recalled = |(name, encoded)| Recalled {
            name,
            encoded,
            kind: PhantomData,
        };
        results.into_iter().map(recalled).collect()
    }

    fn encoded_for_each<'d>(
        &self,
        what: &str,
        docs: &[&'d DocFile],
        work: &mut dyn FnMut(&[&'d DocFile]) -> EachDoc<Vec<u8>>,
    ) -> Vec<(Fact, Bytes)> {
        let names = Vec::from_iter(docs.iter().map(|doc| Fact::result(what, &doc.path)));
        let known = self.known(what, &names);
        let open = docs.iter().zip(&known).filter(|(_, it)| it.is_none());
        let open: Vec<_> = open.map(|(doc, _)| *doc).collect();
        let (EachDoc(results), common) = match open.is_empty() {
            true => Default::default(),
            false => reads::record(|| work(&open)),
        };
        assert_eq!(results.len(), open.len(), "a result for each doc");
        let (mut results, common) = (results.into_iter().zip(open), common.compact());
        let mut next = |name| {
            let ((value, mut reads), doc) = results.next().expect("they were counted");
            reads.add(&common);
            reads.add(&reads::record(|| self.doc(&doc.path)).1);
            self.enter(name, reads, value)
        };
        let all = names.into_iter().zip(known);
        all.map(|(name, value)| (name, value.unwrap_or_else(|| next(name))))
            .collect()
    }

    /// Like `recall`. Call it before recalling the results that consult the table.
    pub fn table(&self, what: &str, fill: impl FnOnce(&mut Rows)) -> Table {
        let (name, ledger) = (Fact::result(what, ()), self.ledger());
        if let Some(rows) = self.known(what, &[name]).pop().flatten() {
            let rows = Sections(rows);
            return Table { name, rows };
        }
        let mut rows = Rows::default();
        let ((), reads) = reads::record(|| fill(&mut rows));
        let rows = Sections(rows.pack().into());
        let table = Table { name, rows };
        if let Some(old) = ledger.last_value(name) {
            ledger.touch(&table.changes_from(&Sections(old)));
        }
        ledger.enter(name, reads, &table.rows.0, true);
        table
    }

    fn known(&self, what: &str, names: &[Fact]) -> Vec<Option<Bytes>> {
        let values = self.ledger().values(names);
        let reused = values.iter().flatten().count();
        log::tally(what, reused, names.len() - reused);
        values
    }

    fn enter(&self, name: Fact, reads: Reads, value: Vec<u8>) -> Bytes {
        let ledger = self.ledger();
        let is_as_before = ledger.last_value(name).is_some_and(|old| *old == value);
        ledger.enter(name, reads, &value, is_as_before)
    }

    /// That of this commit if it has been checked, or else the last one's, less what the step touched.
    fn ledger(&self) -> &Ledger {
        let inherit = || {
            let history = self.history();
            let own = self.tree.head().filter(|_| history.is_committed());
            own.and_then(|commit| self.ledger_of(commit, &[]))
                .or_else(|| {
                    let (parent, changes) = history.last_step()?;
                    let ledger = self.ledger_of(parent, changes)?;
                    ledger.touch(&self.touched(changes, &ledger)?);
                    Some(ledger)
                })
        };
        (self.ledger).get_or_init(|| reads::unrecorded(inherit).unwrap_or_default())
    }

    fn ledger_of(&self, commit: Id, changes: &[Change]) -> Option<Ledger> {
        let stored = self.cache.recent(self.ledger_key(commit, changes));
        stored.map(Ledger::inherit)
    }

    /// Names a commit that has this snapshot's files, but for these changes.
    fn ledger_key(&self, commit: Id, changes: &[Change]) -> Key {
        let (files, extent) = (self.tree.digest_before(changes), self.tree.repo.extent());
        Key::new("ledger", (commit, files, &self.settings.source, extent))
    }
}

/// Leaves a commit's ledger for later runs. The rules and the context run side by side, and only now
/// are both surely done.
impl Drop for Project {
    fn drop(&mut self) {
        let ledger = self.ledger.get().filter(|_| !std::thread::panicking());
        if let Some((ledger, commit)) = ledger.zip(self.tree.head())
            && self.cache.is_kept()
            && !ledger.is_unchanged()
            && self.history().is_committed()
            // What is read from disk may have changed under this run.
            && !self.tree.files().iter().any(|file| file.is_on_disk())
        {
            (self.cache).put_recent(self.ledger_key(commit, &[]), ledger.pack());
        }
    }
}
