//! What would make a refuted claim true, and how sure that is.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Evidence, Refutation, Witness, slip};
use crate::base::names::parts;
use crate::cache::Key;
use crate::docs::{address_after, name_tokens};
use crate::history::Edit;
use crate::project::Project;
use crate::repo::Id;

/// How many lines above and below a name may belong to its declaration.
const REACH: usize = 4;
/// How many of the lines that have a name are tried as its declaration.
const MOST_LINES: usize = 16;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mend {
    None,
    /// Certainly meant: a renamed thing, a moved file, the code's value, or a typo's only
    /// correction.
    Sure(String),
    Guess(String),
    /// The name that stands where the old one did. [`settle`] tells whether it is the same thing.
    Heir(String),
    /// A tool wrote the text, and would undo an edit.
    Regenerate,
}

impl Mend {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Sure(text) | Self::Guess(text) | Self::Heir(text) => Some(text),
            Self::None | Self::Regenerate => None,
        }
    }

    pub fn text_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Sure(text) | Self::Guess(text) | Self::Heir(text) => Some(text),
            Self::None | Self::Regenerate => None,
        }
    }

    pub fn doubt(&mut self) {
        if let Some(text) = self.text() {
            *self = Self::Guess(text.to_owned());
        }
    }
}

/// Decides whether a new name is a rename or only took the old one's place. `--out-dir` to
/// `--target` with the same help text is a rename, and a sure edit. `--reuse-env` to `--recreate`
/// with other help is only a guess.
pub fn settle(project: &Project, written: &str, refutation: &mut Refutation) {
    let (Mend::Heir(heir), Some(edit)) = (refutation.mend.clone(), &refutation.edit) else {
        return;
    };
    if is_same_thing(project, edit, written, &heir, &refutation.evidence[0]) {
        refutation.mend = Mend::Sure(heir);
    } else {
        refutation.doubt();
    }
}

/// Makes a guess of a replacement that may name a second thing: one that the line has already
/// ("call `load_plan()`, or `read_plan()`"), or a singular for a plural (`--shelf-labels`).
pub fn doubt_a_rival(written: &str, line: &str, refutation: &mut Refutation) {
    let is_a_rival = |new: &str| {
        name_tokens(line).any(|name| name == new)
            || refutation.witness == Witness::NearMiss && slip::differ_in_number(written, new)
    };
    if refutation.mend.text().is_some_and(is_a_rival) {
        refutation.mend.doubt();
    }
}

fn is_same_thing(project: &Project, edit: &Edit, old: &str, new: &str, now: &Evidence) -> bool {
    // A whole file is known to be the same by its content.
    let Some((file, line)) = project.tree.file(&now.path).zip(now.line) else {
        return true;
    };
    let question = (edit.old, edit.new, file.id(), line, old, new);
    let key = Key::new("same thing", (question, project.tree.repo.extent()));
    project.cache.memo(key, || {
        let (old_words, new_words) = (words(old), words(new));
        let is_alike = slip::is_slip(old, new)
            || old_words.is_subset(&new_words)
            || new_words.is_subset(&old_words);
        let names = &old_words | &new_words;
        let today = version(project, &file.path, file.id());
        let nearest = today.nearest(new, line as usize - 1);
        let mut after = Vec::from_iter(nearest.map(|at| today.declaration(at, &names)));
        // The declaration may have been edited since. Under a new name, that may have changed what it is.
        if let Some(then) = edit.new.filter(|id| *id != file.id() && is_alike) {
            let then = version(project, &edit.path, then);
            let first = then.lines_with(new).next();
            after.extend(first.map(|at| then.declaration(at, &names)));
        }
        let before = version(project, &edit.path, edit.old);
        before.lines_with(old).any(|at| {
            // Help that echoes the flag's name changed with it, so this is another flag: "Reuse it"
            // for `--reuse`, and "Recreate it" for `--recreate`.
            let is_told_anew =
                nearest.is_some_and(|now| before.repeats(at, old) && today.repeats(now, new));
            if !is_alike && old.starts_with('-') && is_told_anew {
                return false;
            }
            let was = before.declaration(at, &names);
            after.iter().any(|is| {
                let kept = was.intersection(is).count();
                match is_alike {
                    true => kept * 2 >= was.len(),
                    false => kept * 4 >= was.len() * 3 && kept * 2 >= is.len(),
                }
            })
        })
    })
}

fn words(text: &str) -> FxHashSet<String> {
    parts(text).map(str::to_lowercase).collect()
}

/// A version of a file, with the lines on which each word stands.
#[derive(Default)]
struct Version {
    lines: Vec<String>,
    index: FxHashMap<String, Vec<usize>>,
}

#[derive(Default)]
struct Versions(Mutex<FxHashMap<Id, Arc<Version>>>);

fn version(project: &Project, path: &str, id: Id) -> Arc<Version> {
    let read = || {
        let text = project.tree.text(&project.tree.version(path, id));
        let mut version = Version::default();
        for (at, line) in text.unwrap_or_default().lines().enumerate() {
            for word in words(line) {
                version.index.entry(word).or_default().push(at);
            }
            version.lines.push(line.to_owned());
        }
        Arc::new(version)
    };
    let versions = &project.part(|_| Versions::default()).0;
    let mut versions = versions.lock().unwrap_or_else(PoisonError::into_inner);
    versions.entry(id).or_insert_with(read).clone()
}

impl Version {
    /// The lines that have the name, or else have it without the prefix that a library adds.
    fn lines_with(&self, name: &str) -> impl Iterator<Item = usize> {
        let all: Vec<_> = parts(name).map(str::to_lowercase).collect();
        let found = |wanted: &[String]| {
            let lists = wanted.iter().map(|word| self.index.get(word));
            let lists: Vec<_> = lists.collect::<Option<_>>()?;
            let rarest = lists.iter().min_by_key(|list| list.len())?.iter().copied();
            let is_in_all = |at: &usize| lists.iter().all(|list| list.binary_search(at).is_ok());
            let lines: Vec<_> = rarest.filter(is_in_all).take(MOST_LINES).collect();
            (!lines.is_empty()).then_some(lines)
        };
        let lines = (0..all.len()).find_map(|skipped| found(&all[skipped..]));
        lines.into_iter().flatten()
    }

    fn nearest(&self, name: &str, line: usize) -> Option<usize> {
        let last = parts(name).last()?.to_lowercase();
        let near = line.saturating_sub(REACH)..=line + REACH;
        let having = near.filter(|at| {
            self.lines
                .get(*at)
                .is_some_and(|it| words(it).contains(&last))
        });
        having.min_by_key(|at| at.abs_diff(line))
    }

    /// Does a declaration's text use the first word of its name again?
    fn repeats(&self, at: usize, name: &str) -> bool {
        let first = parts(name).next().unwrap_or_default();
        let all = self.lines_of(at, &words(name)).flat_map(|line| parts(line));
        all.filter(|word| word.eq_ignore_ascii_case(first)).count() > 1
    }

    fn declaration(&self, at: usize, except: &FxHashSet<String>) -> FxHashSet<String> {
        let all = self.lines_of(at, except).flat_map(|line| words(line));
        all.filter(|word| !except.contains(word)).collect()
    }

    /// A line, the comments and attributes above it, and what it goes on with.
    fn lines_of(
        &self,
        at: usize,
        name: &FxHashSet<String>,
    ) -> impl Iterator<Item = &String> + use<'_> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let own = &self.lines[at];
        // A line such as `"--force",` is one argument of a call, so the lines below it at the same
        // indent belong to the declaration too.
        let least = indent(own) + usize::from(!words(own).is_subset(name) || !own.ends_with(','));
        let above = self.lines[..at].iter().rev().take(REACH);
        let above = above.take_while(|line| line.trim_start().starts_with(['/', '#', '@', '*']));
        let below = self.lines[at + 1..].iter().take(REACH);
        let below = below.take_while(move |line| indent(line) >= least);
        above.chain([own]).chain(below)
    }
}

/// In `[kiln](https://example.org/kiln)` the name is also that page's, which an edit leaves as it is.
pub fn doubt_a_linked_name(written: &str, line: &str, refutation: &mut Refutation) {
    let links_to_it = |(at, _): (usize, &str)| {
        let after = line[at + written.len()..].trim_start_matches('`');
        after.starts_with("](") && address_after(after).is_some_and(|it| it.contains(written))
    };
    if line.match_indices(written).any(links_to_it) {
        refutation.mend.doubt();
    }
}
