//! A snapshot's results, each with what it read, and which of the last commit's still stand.
//!
//! An inherited entry stands if no change touched a fact that it read, and each result that it used
//! stands too, or has been worked out again and came out the same.

use std::mem::take;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::reads::{Bundle, Fact, Reads};
use crate::cache::{Bytes, Sections};

/// The sections of an entry.
const NAME: usize = 0;
const FACTS: usize = 1;
const RESULTS: usize = 2;
const VALUE: usize = 3;
const IS_BUNDLE: usize = 4;

const FILTER_BITS: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// It stands if the results that it used do.
    Untouched,
    Void,
    /// It was worked out again, and its users would not know the difference.
    Confirmed,
}

#[derive(Default)]
pub struct Ledger {
    inherited: Vec<Sections>,
    places: FxHashMap<Fact, usize>,
    book: Mutex<Book>,
}

#[derive(Default)]
struct Book {
    /// For each inherited entry.
    states: Vec<State>,
    /// Whether each stands, as far as that has been asked.
    standing: Vec<Option<bool>>,
    /// An entry was confirmed, so those that did not stand may now.
    has_news: bool,
    fresh: FxHashMap<Fact, Sections>,
    was_touched: bool,
}

impl Ledger {
    pub fn inherit(stored: Bytes) -> Self {
        let stored = Sections(stored);
        let inherited = Vec::from_iter((0..stored.count()).map(|at| Sections(stored.shared(at))));
        let book = Book {
            states: vec![State::Untouched; inherited.len()],
            standing: vec![None; inherited.len()],
            ..Book::default()
        };
        Self {
            places: inherited.iter().map(name_of).zip(0..).collect(),
            inherited,
            book: Mutex::new(book),
        }
    }

    /// Voids the inherited entries that read one of these.
    pub fn touch(&self, facts: &[Fact]) {
        if facts.is_empty() {
            return;
        }
        let touched: FxHashSet<_> = facts.iter().map(|fact| fact.short()).collect();
        let mut filter = vec![0u64; FILTER_BITS / 64];
        let slot = |fact: u32| fact as usize % FILTER_BITS / 64;
        (touched.iter()).for_each(|fact| filter[slot(*fact)] |= 1 << (fact % 64));
        let is_touched =
            |fact: u32| filter[slot(fact)] & 1 << (fact % 64) != 0 && touched.contains(&fact);
        let mut book = self.book();
        for (entry, state) in self.inherited.iter().zip(&mut book.states) {
            if *state == State::Untouched && facts_of(entry).any(is_touched) {
                *state = State::Void;
            }
        }
        book.standing.fill(None);
        book.was_touched = true;
    }

    /// Did the inherited result read the fact by itself?
    pub fn has_read(&self, name: Fact, fact: Fact) -> bool {
        let entry = self.places.get(&name).map(|at| &self.inherited[*at]);
        entry.is_some_and(|entry| facts_of(entry).any(|it| it == fact.short()))
    }

    /// The value of each result, if it has been entered or an inherited one stands.
    pub fn values(&self, names: &[Fact]) -> Vec<Option<Bytes>> {
        let mut book = self.book();
        let value = |name: &Fact| {
            if let Some(entry) = book.fresh.get(name) {
                return Some(entry.shared(VALUE));
            }
            let at = *self.places.get(name)?;
            (self.stands(&mut book, at)).then(|| self.inherited[at].shared(VALUE))
        };
        names.iter().map(value).collect()
    }

    /// The inherited value, whether or not it stands.
    pub fn last_value(&self, name: Fact) -> Option<Bytes> {
        Some(self.inherited[*self.places.get(&name)?].shared(VALUE))
    }

    /// For a result that does not stand. `is_as_before` says whether those who used the inherited
    /// result may go on standing.
    pub fn enter(&self, name: Fact, reads: Reads, value: &[u8], is_as_before: bool) -> Bytes {
        let reads = reads.bundle();
        let entry = entry(name, &reads, value, false);
        let mut book = self.book();
        let mut bundles = reads.inner;
        while let Some(bundle) = bundles.pop() {
            book.fresh.entry(bundle.name).or_insert_with(|| {
                bundles.extend(bundle.inner.iter().cloned());
                self::entry(bundle.name, &bundle, &[], true)
            });
        }
        if let Some(&at) = self.places.get(&name) {
            book.states[at] = match is_as_before {
                true => State::Confirmed,
                false => State::Void,
            };
            book.has_news |= is_as_before;
        }
        book.fresh.insert(name, entry.clone());
        entry.shared(VALUE)
    }

    /// Is it as it was stored?
    pub fn is_unchanged(&self) -> bool {
        let book = self.book();
        book.fresh.is_empty() && !book.was_touched
    }

    /// All that is true of this snapshot, but for the bundles that nothing uses any more.
    pub fn pack(&self) -> Vec<u8> {
        let mut book = self.book();
        let standing = (0..self.inherited.len()).filter(|at| self.stands(&mut book, *at));
        let standing: Vec<_> = standing.map(|at| &self.inherited[at]).collect();
        let all = (standing.into_iter()).filter(|it| !book.fresh.contains_key(&name_of(it)));
        let (mut kept, mut bundles) = (Vec::new(), FxHashMap::default());
        for entry in all.chain(book.fresh.values()) {
            match entry.raw(IS_BUNDLE) {
                [] => kept.push(entry),
                _ => _ = bundles.insert(name_of(entry), entry),
            }
        }
        let mut next = 0;
        while let Some(&entry) = kept.get(next) {
            next += 1;
            kept.extend(results_of(entry).filter_map(|name| bundles.remove(&name)));
        }
        Sections::pack_slices(&Vec::from_iter(kept.iter().map(|entry| &*entry.0)))
    }

    fn stands(&self, book: &mut Book, at: usize) -> bool {
        if book.states[at] != State::Untouched {
            return book.states[at] == State::Confirmed;
        }
        if take(&mut book.has_news) {
            (book.standing.iter_mut()).for_each(|it| *it = it.filter(|stands| *stands));
        }
        if let Some(known) = book.standing[at] {
            return known;
        }
        let mut used = results_of(&self.inherited[at]).map(|name| self.places.get(&name));
        let stands = used.all(|at| at.is_some_and(|at| self.stands(book, *at)));
        book.standing[at] = Some(stands);
        stands
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn entry(name: Fact, reads: &Bundle, value: &[u8], is_bundle: bool) -> Sections {
    let (name, mark) = (name.0.to_le_bytes(), &[0][..usize::from(is_bundle)]);
    Sections(Sections::pack_slices(&[&name, &reads.facts, &reads.results, value, mark]).into())
}

fn name_of(entry: &Sections) -> Fact {
    let name = entry.raw(NAME).first_chunk().copied();
    Fact(u64::from_le_bytes(name.unwrap_or_default()))
}

fn facts_of(entry: &Sections) -> impl Iterator<Item = u32> {
    let facts = entry.raw(FACTS).as_chunks().0.iter();
    facts.map(|fact| u32::from_le_bytes(*fact))
}

fn results_of(entry: &Sections) -> impl Iterator<Item = Fact> {
    let names = entry.raw(RESULTS).as_chunks().0.iter();
    names.map(|name| Fact(u64::from_le_bytes(*name)))
}
