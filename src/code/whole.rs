//! The facts of a whole snapshot, and the search for a word in all of its files.

use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::{EVIDENCE, SourceFile, WORDS, Word, app, symbols, words};
use crate::base::paths::{self, Role};
use crate::base::reads::{self, Fact};

/// Searching all files for so many words, one by one, costs less than an index of all that are wanted.
const FEW_SEARCHES: usize = 2;

pub struct Code {
    pub(super) files: Vec<SourceFile>,
    by_name: OnceLock<FxHashMap<String, usize>>,
    expected: Expected,
    mentions: RwLock<FxHashMap<Word, Vec<usize>>>,
}

/// The words that `Code::mentioning` will be asked for. They change none of its answers.
#[derive(Clone, Default)]
pub struct Expected(Arc<Mutex<Vec<Word>>>);

impl Expected {
    pub fn add(&self, words: impl Iterator<Item = Word>) {
        self.words().extend(words);
    }

    fn words(&self) -> MutexGuard<'_, Vec<Word>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Code {
    pub fn new(files: Vec<SourceFile>, expected: Expected) -> Self {
        Self {
            files,
            by_name: OnceLock::new(),
            expected,
            mentions: RwLock::default(),
        }
    }

    /// Sorted by path. Any new source file voids what rests on this.
    pub fn files(&self) -> &[SourceFile] {
        list_fact().note();
        &self.files
    }

    pub fn file(&self, path: &str) -> Option<&SourceFile> {
        path_fact(path).note();
        let at = (self.files).binary_search_by(|file| file.path.as_str().cmp(path));
        self.files.get(at.ok()?)
    }

    /// One part of the evidence, with the path of each file that has any.
    pub fn evidence(&self, part: app::Part) -> impl Iterator<Item = (&str, &[u8])> {
        let section = EVIDENCE + part as usize;
        any_files(section).note();
        let all = (self.files.iter()).map(move |file| (&*file.path, file.sections.raw(section)));
        all.filter(|(_, bytes)| !bytes.is_empty())
    }

    /// The product's files that have anything in a section. The caller notes what it takes from them.
    pub(super) fn having(&self, section: usize) -> impl Iterator<Item = &SourceFile> {
        let product = self.files.iter().filter(|file| file.role == Role::Product);
        product.filter(move |file| !file.sections.raw(section).is_empty())
    }

    /// The first file of this name, in any folder.
    pub fn named(&self, name: &str) -> Option<&SourceFile> {
        name_fact(name).note();
        let by_name = self.by_name.get_or_init(|| {
            let files = self.files.iter().enumerate().rev();
            files
                .map(|(at, file)| (paths::name(&file.path).to_owned(), at))
                .collect()
        });
        Some(&self.files[*by_name.get(name)?])
    }

    /// The files in which the name occurs outside comments, in any spelling. This is instant for
    /// a name that a rule listed in `Rule::words`, and searches every file, once, for any other.
    pub fn mentioning(&self, name: impl Into<Word>) -> Vec<&SourceFile> {
        self.holding(name.into())
    }

    /// The best of the files that have the name, as `choose` tells from how each has it. The choice
    /// may be cited, but only whether there is one may decide a verdict: it counts as a read of that
    /// file alone, so a common name may come and go in others.
    pub fn any_with<'a>(
        &'a self,
        name: Word,
        choose: impl FnOnce(Vec<&'a SourceFile>) -> Option<&'a SourceFile>,
    ) -> Option<&'a SourceFile> {
        let chosen = reads::unrecorded(|| choose(self.holding(name)));
        let fact = symbols::word_fact(name);
        chosen.map_or(fact, |file| fact.within(&file.path)).note();
        chosen
    }

    /// Does any file have the name outside comments?
    pub fn has(&self, name: &str) -> bool {
        (self.any_with(Word::new(name), |files| files.first().copied())).is_some()
    }

    fn holding(&self, name: Word) -> Vec<&SourceFile> {
        symbols::word_fact(name).note();
        let packed = self.files.iter().map(|file| file.sections.raw(WORDS));
        let at = |found: &Vec<usize>| found.iter().map(|index| &self.files[*index]).collect();
        let read = || self.mentions.read().unwrap_or_else(PoisonError::into_inner);
        let write = || {
            self.mentions
                .write()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let known = || read().get(&name).map(at);
        let indexed = || {
            // Others wait for the index, since it may well have their word.
            let mut expected = self.expected.words();
            if !expected.is_empty() && read().len() >= FEW_SEARCHES {
                let index = words::index(packed.clone(), &take(&mut *expected));
                write().extend(index);
            }
            known()
        };
        known().or_else(indexed).unwrap_or_else(|| {
            let found = packed.zip(0..).filter(|(it, _)| words::holds(it, name));
            let found = found.map(|(_, index)| index).collect();
            at(write().entry(name).or_insert(found))
        })
    }
}

/// One section of all files, so that reading them all is noted once.
pub(super) fn any_files(section: usize) -> Fact {
    Fact::new("source sections", section)
}

/// What a source file touches by coming or going, besides its facts.
pub(super) fn presence_facts(path: &str) -> [Fact; 3] {
    [list_fact(), path_fact(path), name_fact(paths::name(path))]
}

fn list_fact() -> Fact {
    Fact::new("sources", ())
}

fn path_fact(path: &str) -> Fact {
    Fact::new("source", path)
}

fn name_fact(name: &str) -> Fact {
    Fact::new("source named", name)
}
