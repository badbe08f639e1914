//! The clues of a change: its words, names and numbers, each with where in the change it stands.
//!
//! A hunk counts only if the whole change adds or removes a token that can alter behaviour, such as
//! a number, an operator or a call. So formatting, comments, moved code, a renamed variable and an
//! extracted function give no clue.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::terms::{self, Form, Term};
use super::version::{Row, Version, content, description};
use crate::base::diff::{self, Hunk};
use crate::base::paths::{self, Role};
use crate::base::secrets;
use crate::code;
use crate::code::syntax::{Item, Source, Tok};
use crate::repo::{Change, Id, Snapshot};

/// So many lines on each side of a hunk are its surroundings.
const NEAR: usize = 3;

/// Where in the change a term stands. One with none of these is only on a line nearby.
#[derive(Clone, Copy)]
pub enum Origin {
    /// It is on a line that was removed or added, or is the name of such a line's file.
    Changed,
    /// It is on a line that was removed, so it tells of the code as the docs knew it.
    Removed,
    String,
    /// It is a number that a line had before it was rewritten.
    OldValue,
    /// It is on the changed first line of a public declaration.
    Interface,
    /// It is in the name of the declaration that changed.
    Definition,
    FileName,
    /// The file no longer has it at all.
    Vanished,
}

pub struct Clue {
    pub form: Form,
    origins: u16,
    /// In how many hunks it is.
    pub hunks: usize,
    /// The first changed line that has it, or else is near it: a place in `Clues::files`, and a line.
    pub place: (usize, Option<u32>),
}

#[derive(Default)]
pub struct Clues {
    pub terms: FxHashMap<Term, Clue>,
    /// The files whose behaviour may have changed.
    pub files: Vec<ChangedFile>,
    /// How many of the product's other files changed, of any kind.
    pub other_files: usize,
}

pub struct ChangedFile {
    pub path: String,
    /// Its first changed line, unless it has none left.
    pub line: Option<u32>,
}

struct Edit<'a> {
    change: &'a Change,
    old: Version<'a>,
    new: Version<'a>,
    hunks: Vec<Hunk>,
}

impl Clues {
    pub fn of(tree: &Snapshot, changes: &[&Change]) -> Self {
        let texts: Vec<_> = changes
            .par_iter()
            .filter_map(|change| Some((*change, texts(tree, change)?)))
            .collect();
        let sources: Vec<_> = texts
            .par_iter()
            .filter_map(|(change, (old, new))| {
                let parse = |text| code::parse(&change.path, text).ok();
                Some((*change, parse(old)?, parse(new)?))
            })
            .collect();
        let edits: Vec<_> = sources
            .par_iter()
            .map(|(change, old, new)| Edit::new(change, old, new))
            .collect();
        let unbalanced = unbalanced(&edits);
        let found: Vec<_> = edits.par_iter().map(|it| it.clues(&unbalanced)).collect();

        let mut namesakes = FxHashMap::<_, usize>::default();
        namesakes.extend(edits.iter().map(|it| (paths::name(&it.change.path), 0)));
        for file in tree.files() {
            if let Some(count) = namesakes.get_mut(paths::name(&file.path)) {
                *count += 1;
            }
        }
        let mut clues = Self::default();
        for (edit, found) in edits.iter().zip(found) {
            let path = &edit.change.path;
            clues.add_file(path, namesakes[paths::name(path)] <= 1, found);
        }
        let is_product = |it: &&&Change| Role::of(&it.path) == Role::Product;
        let all = changes.iter().filter(is_product).count();
        clues.other_files = all.saturating_sub(clues.files.len());
        clues
    }

    fn add_file(&mut self, path: &str, has_own_name: bool, mut found: FxHashMap<Term, Clue>) {
        let Some(first) = found.values().map(|clue| clue.place.1).min() else {
            return;
        };
        let name = Some(paths::name(path)).filter(|_| has_own_name);
        for ending in name.into_iter().chain([terms::with_folder(path)]) {
            let cited = Clue {
                form: Form::File,
                origins: Origin::Changed.bit(),
                hunks: 1,
                place: (0, first),
            };
            found.insert(terms::of_file(ending), cited);
        }
        for (term, mut clue) in found {
            clue.place.0 = self.files.len();
            clue.join(term, &mut self.terms);
        }
        self.files.push(ChangedFile {
            path: path.to_owned(),
            line: first,
        });
    }
}

impl Origin {
    fn bit(self) -> u16 {
        1 << self as u16
    }
}

impl Clue {
    pub fn has(&self, origin: Origin) -> bool {
        self.origins & origin.bit() != 0
    }

    fn join(self, term: Term, others: &mut FxHashMap<Term, Self>) {
        let Some(known) = others.get_mut(&term) else {
            others.insert(term, self);
            return;
        };
        if self.has(Origin::Changed) && !known.has(Origin::Changed) {
            known.place = self.place;
        }
        known.origins |= self.origins;
        known.hunks += self.hunks;
    }
}

/// Both versions of one of the product's source files. One that is absent is empty.
fn texts(tree: &Snapshot, change: &Change) -> Option<(String, String)> {
    let file = tree.version(&change.path, change.new.or(change.old)?);
    let is_private = secrets::is_private_file(paths::name(&file.path));
    let read = |id: Option<Id>| match id {
        // A doc may quote a secret where nothing marks it as one.
        Some(id) => (tree.text(&tree.version(&change.path, id)).ok())
            .map(|text| secrets::mask(&text).into_owned()),
        None => Some(String::new()),
    };
    (file.role == Role::Product && code::is_source(&file) && !is_private).then_some(())?;
    Some((read(change.old)?, read(change.new)?))
}

/// The tokens of which the whole change has more or fewer than before.
fn unbalanced<'a>(edits: &[Edit<'a>]) -> FxHashSet<&'a str> {
    let mut balance = FxHashMap::<_, i64>::default();
    let (mut had, mut has) = (FxHashMap::default(), FxHashSet::default());
    for edit in edits {
        for (version, tok, sign) in edit.hunks.iter().flat_map(|hunk| edit.tokens(hunk)) {
            if version.is_telling(tok) {
                *balance.entry(content(tok)).or_default() += sign;
            }
        }
        for function in edit.old.functions() {
            *had.entry(function.name).or_default() |= function.public;
        }
        has.extend(edit.new.functions().map(|function| function.name));
    }
    // The name of a new function, or of a private one that went, is no clue. Extracting or inlining
    // a helper changes no behaviour, and any real change shows in its body.
    let is_helper = |name: &&str| match had.get(name) {
        Some::<&bool>(was_public) => !was_public && !has.contains(name),
        None => has.contains(name),
    };
    let uneven = balance.into_iter().filter(|(_, count)| *count != 0);
    uneven
        .map(|(text, _)| text)
        .filter(|text| !is_helper(text))
        .collect()
}

impl<'a> Edit<'a> {
    fn new(change: &'a Change, old: &'a Source<'a>, new: &'a Source<'a>) -> Self {
        let (old, new) = (Version::new(old), Version::new(new));
        Self {
            hunks: diff::hunks(&old.fingerprints(), &new.fingerprints()),
            change,
            old,
            new,
        }
    }

    /// The tokens that a hunk removed, with -1, and those that it added, with 1.
    fn tokens(&self, hunk: &Hunk) -> impl Iterator<Item = (&Version<'a>, Tok<'a>, i64)> {
        let sides = [
            (&self.old, hunk.old.clone(), -1),
            (&self.new, hunk.new.clone(), 1),
        ];
        sides.into_iter().flat_map(|(version, rows, sign)| {
            let tokens = version.rows[rows].iter().flat_map(|it| version.tokens(it));
            tokens.map(move |tok| (version, tok, sign))
        })
    }

    fn clues(&self, unbalanced: &FxHashSet<&str>) -> FxHashMap<Term, Clue> {
        let is_telling = |hunk: &&Hunk| {
            self.tokens(hunk).any(|(version, tok, _)| {
                version.is_telling(tok) && unbalanced.contains(content(tok))
            })
        };
        let mut found = FxHashMap::<Term, Clue>::default();
        for hunk in self.hunks.iter().filter(is_telling) {
            for (term, clue) in self.clues_of(hunk) {
                clue.join(term, &mut found);
            }
        }
        if !found.is_empty() {
            let (had, has) = (vocabulary(self.old.source), vocabulary(self.new.source));
            for (term, clue) in &mut found {
                if had.contains(term) && !has.contains(term) {
                    clue.origins |= Origin::Vanished.bit();
                }
            }
        }
        found
    }

    fn clues_of(&self, hunk: &Hunk) -> FxHashMap<Term, Clue> {
        let rows = &self.new.rows;
        let first = rows.get(hunk.new.start).or(rows.last()).map(|row| row.line);
        let mut added = Notes::default();
        added.of_rows(&self.new, &rows[hunk.new.clone()], |row| Some(row.line));
        let mut removed = Notes::default();
        removed.of_rows(&self.old, &self.old.rows[hunk.old.clone()], |_| first);

        let is_rewritten = hunk.old.len() == hunk.new.len();
        let tokens = self.tokens(hunk).filter(|it| is_rewritten && it.2 < 0);
        let texts = tokens.map(|(_, tok, _)| content(tok));
        for number in texts.filter(|text| text.bytes().all(|byte| byte.is_ascii_digit())) {
            terms::each(number, |term, _, _| {
                if let Some(clue) = removed.0.get_mut(&term)
                    && !added.0.contains_key(&term)
                {
                    clue.origins |= Origin::OldValue.bit();
                }
            });
        }

        let mut all = added;
        for (term, clue) in removed.0 {
            let removed = clue.has(Origin::Changed).then(|| Origin::Removed.bit());
            let origins = clue.origins | removed.unwrap_or(0);
            all.0.entry(term).or_insert(clue).origins |= origins;
        }
        let before = &rows[hunk.new.start.saturating_sub(NEAR)..hunk.new.start];
        for row in before.iter().chain(rows[hunk.new.end..].iter().take(NEAR)) {
            for (text, _) in self.new.texts(row) {
                all.of_text(text, 0, first);
            }
        }
        all.of_text(subject(&self.change.path), Origin::FileName.bit(), first);
        all.0
    }
}

/// The clues of one hunk.
#[derive(Default)]
struct Notes(FxHashMap<Term, Clue>);

impl Notes {
    fn of_rows(&mut self, version: &Version, rows: &[Row], line: impl Fn(&Row) -> Option<u32>) {
        let mut described = FxHashSet::default();
        for row in rows {
            let is_declared_here = |item: &Item| item.public && item.tok.line() == row.line;
            let declared = version.item(row).filter(is_declared_here);
            let origins = Origin::Changed.bit() | declared.map_or(0, |_| Origin::Interface.bit());
            for (text, is_string) in version.texts(row) {
                let string = if is_string { Origin::String.bit() } else { 0 };
                self.of_text(text, origins | string, line(row));
            }
            if let Some(item) = version
                .item(row)
                .filter(|it| described.insert(it.tok.index))
            {
                self.of_text(item.name, Origin::Definition.bit(), line(row));
                for text in item.owner().into_iter().chain(description(item)) {
                    self.of_text(text, 0, line(row));
                }
            }
        }
    }

    fn of_text(&mut self, text: &str, origins: u16, line: Option<u32>) {
        terms::each(text, |term, form, _| {
            let clue = self.0.entry(term).or_insert(Clue {
                form,
                origins,
                hunks: 1,
                place: (0, line),
            });
            clue.origins |= origins;
        });
    }
}

/// What a file's name says that it is about.
fn subject(path: &str) -> &str {
    match paths::stem(path) {
        "index" | "mod" | "__init__" | "main" | "lib" => paths::name(paths::parent(path)),
        stem => stem,
    }
}

fn vocabulary(source: &Source) -> FxHashSet<Term> {
    let mut all = FxHashSet::default();
    terms::each(source.text, |term, _, _| all.extend([term]));
    all
}
