//! The facts of a whole snapshot. With a concordance from an earlier run, only the files that have
//! changed since are loaded at once, and any other when it is asked about.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::concordance::{Concordance, List, fingerprint};
use super::{EVIDENCE, SourceFile, Word, app, symbols, words};
use crate::base::log;
use crate::base::paths::{self, Role};
use crate::base::reads::{self, Fact};
use crate::cache::{Cache, Sections};
use crate::repo::File;

/// A new concordance is made once the files that it lacks pass so many times the square root of all.
/// That balances loading those in every run against loading all now and then.
const CHANGED_PER_ROOT: usize = 3;
/// Searching the changed files for so many words, one by one, costs less than a concordance of them.
const FEW_SEARCHES: usize = 200;

/// Gives the record of each of these source files that can be read.
pub type Loader = Box<dyn Fn(&[&str]) -> Vec<Option<Sections>> + Send + Sync>;

/// Where the facts are of the files that have not been loaded.
pub(super) struct Shelf {
    pub concordance: Concordance,
    pub load: Loader,
}

pub struct Code {
    pub(super) files: Vec<SourceFile>,
    shelf: Arc<Shelf>,
    /// For each of the concordance's files, its position here, if it is still the same.
    positions: Vec<Option<u32>>,
    /// The positions of the other files, and a concordance of their own once that is worth it.
    changed: Vec<usize>,
    of_changed: OnceLock<Concordance>,
    searches: AtomicUsize,
    by_name: OnceLock<FxHashMap<String, usize>>,
}

impl Code {
    /// The sources are sorted by path.
    pub fn new(sources: &[&File], cache: &Cache, load: Loader) -> Self {
        let stored = cache.volume().and_then(Concordance::open);
        let mut numbers = numbers_in(stored.as_ref(), sources);
        let load_others = |numbers: &[Option<usize>]| {
            let others = sources.iter().zip(numbers).filter(|it| it.1.is_none());
            load(&Vec::from_iter(others.map(|(file, _)| file.path.as_str())))
        };
        let mut records = load_others(&numbers);
        let most = CHANGED_PER_ROOT * sources.len().isqrt();
        let stored = stored.filter(|_| records.iter().flatten().count() <= most);
        if stored.is_none() && records.len() < sources.len() {
            numbers.fill(None);
            records = load_others(&numbers);
        }
        log::tally(
            "concordance",
            stored.iter().count(),
            stored.is_none().into(),
        );

        let (mut files, mut changed, mut records) = (Vec::new(), Vec::new(), records.into_iter());
        let mut positions = vec![None; stored.as_ref().map_or(0, |it| it.fingerprints().len())];
        files.reserve(sources.len());
        for (file, number) in sources.iter().zip(&numbers) {
            if let Some(number) = *number {
                positions[number] = Some(files.len() as u32);
                files.push(SourceFile::unloaded(file));
            } else if let Some(record) = records.next().flatten() {
                changed.push(files.len());
                files.push(SourceFile::new(file, record));
            }
        }
        let concordance = stored.unwrap_or_else(|| {
            let fresh = Concordance::of(&Vec::from_iter(&files));
            cache.put_volume(&fresh.volume);
            positions = changed.drain(..).map(|at| Some(at as u32)).collect();
            fresh
        });
        let shelf = Arc::new(Shelf { concordance, load });
        for (number, at) in positions.iter().enumerate() {
            at.inspect(|at| files[*at as usize].shelved = Some((shelf.clone(), number)));
        }
        Self {
            files,
            shelf,
            positions,
            changed,
            of_changed: OnceLock::new(),
            searches: AtomicUsize::new(0),
            by_name: OnceLock::new(),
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
        let all = (self.files.iter()).map(move |file| (&*file.path, file.raw(section)));
        all.filter(|(_, bytes)| !bytes.is_empty())
    }

    /// The product's files that have anything in a section. The caller notes what it takes from them.
    pub(super) fn having(&self, section: usize) -> impl Iterator<Item = &SourceFile> {
        let product = self.files.iter().filter(|file| file.role == Role::Product);
        product.filter(move |file| !file.raw(section).is_empty())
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

    /// The files in which the name occurs outside comments, in any spelling.
    pub fn mentioning(&self, name: impl Into<Word>) -> Vec<&SourceFile> {
        let name = name.into();
        symbols::word_fact(name).note();
        self.listing(List::Words, name)
    }

    /// The best of the files that have the name, as `choose` tells from how each has it. The choice
    /// may be cited, but only whether there is one may decide a verdict: it counts as a read of that
    /// file alone, so a common name may come and go in others.
    pub fn any_with<'a>(
        &'a self,
        name: Word,
        choose: impl FnOnce(Vec<&'a SourceFile>) -> Option<&'a SourceFile>,
    ) -> Option<&'a SourceFile> {
        let chosen = reads::unrecorded(|| choose(self.listing(List::Words, name)));
        let fact = symbols::word_fact(name);
        chosen.map_or(fact, |file| fact.within(&file.path)).note();
        chosen
    }

    /// Does any file have the name outside comments?
    pub fn has(&self, name: &str) -> bool {
        (self.any_with(Word::new(name), |files| files.first().copied())).is_some()
    }

    /// The files that have a word in one of their lists, by path. The caller notes the read.
    pub(super) fn listing(&self, list: List, word: Word) -> Vec<&SourceFile> {
        let has_it = |at: &usize| words::holds(list.of(&self.files[*at]), word);
        let Some(numbers) = self.shelf.concordance.find(list, word) else {
            let found = (0..self.files.len()).filter(has_it);
            return found.map(|at| &self.files[at]).collect();
        };
        let same = numbers.into_iter().filter_map(|it| self.positions[it]);
        let mut found: Vec<_> = same.map(|at| at as usize).collect();
        let unchanged = found.len();
        match self.of_changed().and_then(|it| it.find(list, word)) {
            Some(numbers) => found.extend(numbers.into_iter().map(|it| self.changed[it])),
            None => found.extend(self.changed.iter().copied().filter(has_it)),
        }
        if found.len() > unchanged {
            found.sort_unstable();
        }
        found.into_iter().map(|at| &self.files[at]).collect()
    }

    fn of_changed(&self) -> Option<&Concordance> {
        let files = || Vec::from_iter(self.changed.iter().map(|at| &self.files[*at]));
        let is_worth_it = !self.changed.is_empty()
            && self.searches.fetch_add(1, Ordering::Relaxed) >= FEW_SEARCHES;
        is_worth_it.then(|| self.of_changed.get_or_init(|| Concordance::of(&files())))
    }
}

/// Each source's number in the concordance, if that has it as it is now.
fn numbers_in(concordance: Option<&Concordance>, sources: &[&File]) -> Vec<Option<usize>> {
    let Some(concordance) = concordance else {
        return vec![None; sources.len()];
    };
    let known: FxHashMap<_, _> = concordance.fingerprints().zip(0..).collect();
    let number = |file: &&File| known.get(&fingerprint(&file.path, file.id())).copied();
    sources.iter().map(number).collect()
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
