//! Questions about the names of a whole snapshot.

use std::rc::Rc;

use super::name::{affix, family, halves};
use super::presence::{self, FOREIGN_NAMES, SHORTEST_NEAR_MISS};
use super::{Definition, Kind, PRESENCES, Presence, hint_fact};
use crate::base::memo::Memo;
use crate::base::names::{fold, parts};
use crate::base::paths::{self, Role};
use crate::code::concordance::List;
use crate::code::syntax::Language;
use crate::code::{Code, SourceFile, Word};

/// Bounds the walk up a type's ancestors.
const MAX_ANCESTORS: usize = 32;
/// Words that libraries put before and after a name to derive another.
const DERIVED_STARTS: [&str; 12] = [
    "get", "set", "is", "with", "has", "use", "on", "find_by", "build", "create", "new", "edit",
];
const DERIVED_ENDS: [&str; 9] = [
    "path", "url", "id", "ids", "set", "kt", "builder", "total", "async",
];

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub file: &'a SourceFile,
    pub definition: Definition<'a>,
}

type Files<'a> = Rc<[&'a SourceFile]>;

pub struct Symbols<'a> {
    code: &'a Code,
    /// Each file's definitions, decoded when they are first wanted.
    decoded: Memo<String, Rc<[Definition<'a>]>>,
    holders: Memo<Word, Option<&'a SourceFile>>,
    homes: Memo<(Word, Presence), Files<'a>>,
}

impl<'a> Symbols<'a> {
    pub fn new(code: &'a Code) -> Self {
        Self {
            code,
            decoded: Memo::default(),
            holders: Memo::default(),
            homes: Memo::default(),
        }
    }

    pub fn in_file(&self, file: &'a SourceFile) -> impl Iterator<Item = Found<'a>> {
        let all = (self.decoded).get(file.path.as_str(), || file.definitions().into());
        (0..all.len()).map(move |at| Found {
            file,
            definition: all[at],
        })
    }

    pub fn is_live(&self, name: &str) -> bool {
        self.holder(name).is_some()
    }

    /// A file that has the name other than in a message. A test's strings are only its data.
    pub fn holder(&self, name: &str) -> Option<&'a SourceFile> {
        /// So many files are searched for one that defines it.
        const MOST_FILES: usize = 8;
        let has = |file: &&SourceFile| {
            let least = if file.role == Role::Test {
                Presence::Used
            } else {
                Presence::Quoted
            };
            file.presence(name) >= least && !is_word_list(&file.path)
        };
        let choose = |files: Vec<&'a SourceFile>| {
            let holders = files.into_iter().filter(has).take(MOST_FILES);
            holders.min_by_key(|file| {
                (
                    file.role != Role::Product,
                    std::cmp::Reverse(file.presence(name)),
                )
            })
        };
        let find = || self.code.any_with(Word::new(name), choose);
        self.holders.get(&Word::new(name), find)
    }

    /// The same as [`Self::files_with`], remembered.
    pub fn homes(&self, name: &str, least: Presence) -> Files<'a> {
        let find = || self.files_with(name, least).collect();
        self.homes.get(&(Word::new(name), least), find)
    }

    /// The product's files that have the name at least this firmly.
    pub fn files_with(&self, name: &str, least: Presence) -> impl Iterator<Item = &'a SourceFile> {
        let word = Word::new(name);
        let has = move |file: &&SourceFile| match least {
            Presence::Literal | Presence::Defined | Presence::Key => {
                presence::find(file.symbols(PRESENCES), word) >= Some(least)
            }
            Presence::Quoted => {
                presence::find(file.symbols(PRESENCES), word) != Some(Presence::Mentioned)
            }
            _ => file.presence(name) >= least,
        };
        self.code
            .mentioning(name)
            .into_iter()
            .filter(|file| file.role == Role::Product)
            .filter(has)
    }

    /// The product's declarations and keys of this name, in any spelling.
    pub fn named(&self, name: &str, least: Presence) -> impl Iterator<Item = Found<'a>> {
        let word = Word::new(name);
        let found = self
            .homes(name, least)
            .to_vec()
            .into_iter()
            .flat_map(|file| self.in_file(file));
        found.filter(move |found| {
            found.definition.kind != Kind::Base && Word::new(found.definition.name) == word
        })
    }

    /// The product's type of exactly this name.
    pub fn type_named(&self, name: &str) -> Option<Found<'a>> {
        self.named(name, Presence::Defined)
            .find(|found| found.definition.kind == Kind::Type && found.definition.name == name)
    }

    /// Do these names lead to a type of ours? `Other::Client` is not our `Client`. Elixir has no
    /// namespaces, so there the names must be all of a module's.
    pub fn is_type_path(&self, path: &[&str]) -> bool {
        let last = path.last().and_then(|name| self.type_named(name));
        if let Some(last) = last.filter(|it| Language::of(&it.file.path) == Some(Language::Elixir))
        {
            let whole = path.join(".");
            let files = self.homes(last.definition.name, Presence::Defined);
            let mut found = files.iter().flat_map(|file| self.in_file(file));
            return found
                .any(|it| it.definition.kind == Kind::Package && it.definition.name == whole);
        }
        path.iter().all(|name| self.type_named(name).is_some())
    }

    /// Every member of a type, inherited ones included, and whether that is all of them.
    pub fn members(&self, type_name: &str) -> (Vec<Found<'a>>, bool) {
        let mut members = Vec::new();
        let mut is_closed = true;
        let mut lineage = vec![type_name];
        let mut next = 0;
        while let Some(&owner) = lineage.get(next) {
            next += 1;
            is_closed &= next < MAX_ANCESTORS && self.type_named(owner).is_some();
            let declaring = self
                .files_with(owner, Presence::Used)
                .flat_map(|file| self.in_file(file));
            for found in declaring.filter(|found| found.definition.owner == owner) {
                match found.definition {
                    Definition {
                        kind: Kind::Base,
                        name: "",
                        ..
                    } => is_closed = false,
                    Definition {
                        kind: Kind::Base,
                        name,
                        ..
                    } if lineage.len() < MAX_ANCESTORS && !lineage.contains(&name) => {
                        lineage.push(name)
                    }
                    Definition {
                        kind: Kind::Base | Kind::Parameter,
                        ..
                    } => {}
                    _ => members.push(found),
                }
            }
        }
        (members, is_closed)
    }
}

/// What is known about names which the code lacks.
pub struct Hints<'a> {
    code: &'a Code,
    held: Memo<Word, bool>,
}

impl<'a> Hints<'a> {
    pub fn new(code: &'a Code) -> Self {
        let held = Memo::default();
        Self { code, held }
    }

    fn files(&self, word: Word) -> impl Iterator<Item = &'a SourceFile> + use<'a> {
        hint_fact(word).note();
        self.code.listing(List::Hints, word).into_iter()
    }

    /// Does any file have the name at all, if only in a comment, a message or a test?
    pub fn is_spoken_of(&self, name: &str) -> bool {
        self.files(Word::new(name)).next().is_some() || self.code.has(name)
    }

    /// Does a module in the folder pass on all the names of another package?
    pub fn passes_on_foreign_names(&self, folder: &str) -> bool {
        self.files(FOREIGN_NAMES)
            .any(|file| paths::is_within(&file.path, folder))
    }

    /// The files that could put the name together at run time, as `"on_" + event` does `on_fire`.
    pub fn builders(&self, name: &str) -> Vec<&'a SourceFile> {
        let with = |part: &str| {
            self.files(affix(part))
                .filter(|file| file.role == Role::Product)
                .collect::<Vec<_>>()
        };
        let mut builders = Vec::new();
        for (start, end) in splits(name) {
            // `"on_" + event + "_done"` frames a part that is not known.
            let frames = |file: &&SourceFile| {
                splits(end).any(|(_, last)| with(last).iter().any(|other| other.path == file.path))
            };
            let (starting, ending) = (with(start), with(end));
            let (has_end, has_start) = (
                !starting.is_empty() && self.has(end),
                !ending.is_empty() && self.has(start),
            );
            builders.extend(starting.into_iter().filter(|file| has_end || frames(file)));
            builders.extend(ending.into_iter().filter(|_| has_start));
        }
        builders
    }

    /// Could a library derive the name from another, as it does a getter from a field?
    pub fn may_be_derived(&self, name: &str) -> bool {
        let is_among = |table: &[&str], part: &str| {
            table
                .iter()
                .any(|entry| Word::new(entry) == Word::new(part))
        };
        splits(name).any(|(start, end)| {
            is_among(&DERIVED_STARTS, start)
                && crate::base::names::is_compound(end)
                && self.has(end)
                || is_among(&DERIVED_ENDS, end) && self.has(start)
        })
    }

    fn has(&self, part: &str) -> bool {
        let word = Word::new(part);
        let has = |file: &&SourceFile| {
            file.role == Role::Product && file.presence(word) >= Presence::Quoted
        };
        let find = || {
            self.code
                .any_with(word, |files| files.into_iter().find(has))
        };
        self.held.get(&word, || find().is_some())
    }

    /// The product's files that have a long name which differs from this one in its last word.
    pub fn files_of_family(&self, name: &str) -> impl Iterator<Item = &'a SourceFile> {
        family(name)
            .into_iter()
            .flat_map(|word| self.files(word))
            .filter(|file| file.role == Role::Product)
    }

    /// The product's files that may define a name which is one slip from this one.
    pub fn files_near(&self, name: &str) -> Vec<&'a SourceFile> {
        let mut files: Vec<_> = neighbours(name)
            .into_iter()
            .flat_map(|half| self.files(half))
            .filter(|file| file.role == Role::Product)
            .collect();
        // They are all in one list, which is sorted by path.
        files.sort_unstable_by_key(|file| std::ptr::from_ref(*file));
        files.dedup_by_key(|file| std::ptr::from_ref(*file));
        files
    }
}

/// Files such as `typos.toml`, `.vscode/settings.json` and `.env.example` keep a name long after
/// the code has lost it.
pub fn is_word_list(path: &str) -> bool {
    let name = paths::name(path);
    path.starts_with(".vscode/")
        || paths::sample_format(path).is_some()
        || ["typos.toml", "cspell", "codespell"]
            .iter()
            .any(|mark| name.contains(mark))
            && !name.ends_with(".rs")
}

/// Each way to cut a name in two between its words.
fn splits(name: &str) -> impl Iterator<Item = (&str, &str)> {
    parts(name)
        .skip(1)
        .map(move |part| name.split_at(part.as_ptr().addr() - name.as_ptr().addr()))
}

fn neighbours(name: &str) -> Vec<Word> {
    let name = fold(name);
    let lengths = name.len().saturating_sub(1).max(SHORTEST_NEAR_MISS)..=name.len() + 1;
    lengths.flat_map(|length| halves(&name, length)).collect()
}
