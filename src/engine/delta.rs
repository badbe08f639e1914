//! What differs between a base and the tip, by file, line and word.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::base::diff;
use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Checkout, Target};
use crate::base::paths::{self, Role};
use crate::base::{names, text};
use crate::code::{self, symbols::Presence};
use crate::docs;
use crate::repo::{Ancestry, Change, File, FileKind, Id};

pub struct Delta<'a> {
    base: Id,
    tip: &'a Checkout,
    files: BTreeMap<String, (Change, OnceLock<Edited>)>,
    commits: OnceLock<Ancestry>,
    removed_words: OnceLock<FxHashSet<String>>,
    removed_uses: OnceLock<FxHashSet<String>>,
    removed_names: OnceLock<FxHashSet<String>>,
    deleted: OnceLock<FxHashSet<Id>>,
}

/// A file's two versions. One that is absent or cannot be read has no lines.
pub struct Edited {
    pub old: Side,
    pub new: Side,
    /// The words of the lines that were removed or added.
    words: OnceLock<FxHashSet<String>>,
}

pub struct Side {
    lines: Vec<String>,
    /// For each line that the change left alone, its number on the other side.
    twins: Vec<Option<u32>>,
}

/// The old version of a file, and those of its words that the new one lacks.
struct Loss {
    file: File,
    text: String,
    words: FxHashSet<String>,
}

impl<'a> Delta<'a> {
    pub fn new(base: &Checkout, tip: &'a Checkout) -> Result<Self> {
        let Target::Commit(id) = base.target else {
            anyhow::bail!("a base is a commit");
        };
        let tree = |id| Some(tip.repo.commit(id)?.tree);
        let changes = match tip.target {
            Target::Commit(new) => (tree(id).zip(tree(new)))
                .and_then(|(old, new)| tip.repo.changes(old, new))
                .with_context(|| format!("this clone lacks a tree of {}", id.short()))?,
            Target::Index | Target::WorkTree => tip.tree()?.changes_from(base.tree()?),
        };
        let by_path = |change: Change| (change.path.clone(), (change, OnceLock::new()));
        Ok(Self {
            base: id,
            tip,
            files: changes.into_iter().map(by_path).collect(),
            commits: OnceLock::new(),
            removed_words: OnceLock::new(),
            removed_uses: OnceLock::new(),
            removed_names: OnceLock::new(),
            deleted: OnceLock::new(),
        })
    }

    pub fn change(&self, path: &str) -> Option<&Change> {
        Some(&self.files.get(path)?.0)
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.files.values().map(|(change, _)| change)
    }

    /// Did the file come here, as it is, from another place?
    pub fn is_moved(&self, path: &str) -> bool {
        let deleted = self.deleted.get_or_init(|| {
            let changes = self.files.values().filter(|(it, _)| it.new.is_none());
            changes.filter_map(|(it, _)| it.old).collect()
        });
        let added = self.change(path).filter(|it| it.old.is_none());
        added
            .and_then(|it| it.new)
            .is_some_and(|id| deleted.contains(&id))
    }

    /// Nothing, if the file is the same on both sides.
    pub fn edited(&self, path: &str) -> Option<&Edited> {
        let (change, edited) = self.files.get(path)?;
        Some(edited.get_or_init(|| {
            let (old, new) = self.texts(change);
            Edited::new(&old, &new)
        }))
    }

    /// Is this one of the commits that lead from the base to the tip?
    pub fn has_commit(&self, id: Id) -> bool {
        let commits = self.commits.get_or_init(|| {
            let repo = &self.tip.repo;
            let tips = match self.tip.target {
                Target::Commit(id) => vec![id],
                _ => repo.head().into_iter().chain(repo.merge_heads()).collect(),
            };
            let commits = repo.commits_beyond(&[self.base], &tips);
            commits.unwrap_or_default()
        });
        commits.contains(id)
    }

    /// Did a file of code or configuration lose this word? It is given as `words` gives it. A test
    /// that kept a dead name only hid older drift.
    pub fn removes_word(&self, word: &str) -> bool {
        let removed = self
            .removed_words
            .get_or_init(|| self.losses().flat_map(|loss| loss.words).collect());
        removed.contains(word)
    }

    /// Did a file that lost this word use it as a name? A comment, a message or an address that
    /// had it only hid older drift.
    pub fn removes_use(&self, word: &str) -> bool {
        // Few findings get past the first test, which parses nothing.
        self.removes_word(word) && {
            let find = || {
                self.losses()
                    .flat_map(|loss| self.uses_among(loss))
                    .collect()
            };
            self.removed_uses.get_or_init(find).contains(word)
        }
    }

    fn losses(&self) -> impl Iterator<Item = Loss> {
        self.changes().filter_map(|change| {
            let is_a_test = Role::of(&change.path) == Role::Test;
            let id = change
                .old
                .filter(|_| !docs::is_doc(&change.path) && !is_a_test)?;
            let (old, new) = self.texts(change);
            let kept: FxHashSet<_> = runs(&new).collect();
            let lost = runs(&old).filter(|run| !kept.contains(run));
            let mut lost: FxHashSet<_> = lost.map(names::fold).collect();
            if lost.is_empty() {
                return None;
            }
            // The file may keep the word in another spelling.
            kept.iter()
                .for_each(|run| _ = lost.remove(&names::fold(run)));
            Some(Loss {
                file: File::new(change.path.clone(), id, FileKind::Regular),
                text: old,
                words: lost,
            })
        })
    }

    fn uses_among(&self, loss: Loss) -> FxHashSet<String> {
        let (file, old, mut lost) = (loss.file, loss.text, loss.words);
        let project = self.tip.project().ok().filter(|_| code::is_source(&file));
        let facts = project.and_then(|it| it.code_at(&file.path, file.id()));
        let is_in_a_path = |run: &str| old[..text::offset(&old, run)].ends_with('/');
        let alone = runs(&old).filter(|run| !is_in_a_path(run));
        let alone: FxHashSet<_> = alone.map(names::fold).collect();
        // An example may be as stale as the doc, and a migration is the past.
        let is_live = file.role == Role::Product && !code::app::is_a_past_migration(&file.path);
        lost.retain(|word| {
            // A file that is not read as code is data.
            let presence = facts
                .as_ref()
                .map_or(Presence::Quoted, |it| it.presence(word));
            match presence {
                Presence::Absent | Presence::Mentioned => false,
                Presence::Quoted => is_live && alone.contains(word),
                Presence::Used => is_live,
                Presence::Literal | Presence::Defined | Presence::Key => true,
            }
        });
        lost
    }

    /// Has a file or a folder with this name gone, whatever its ending and spelling?
    pub fn removes_name(&self, name: &str) -> bool {
        let removed = self.removed_names.get_or_init(|| {
            let deleted = self.files.values().filter(|(it, _)| it.new.is_none());
            let is_left = |path: &str| self.tip.tree().is_ok_and(|tree| tree.is_folder(path));
            deleted
                .flat_map(|(change, _)| paths::upwards(&change.path))
                .filter(|path| !is_left(path))
                .map(|path| names::fold(paths::stem(path)))
                .collect()
        });
        removed.contains(&names::fold(paths::stem(name)))
    }

    fn texts(&self, change: &Change) -> (String, String) {
        let repo = &self.tip.repo;
        let new = change.new.and_then(|id| match self.tip.target {
            Target::WorkTree => {
                let tree = self.tip.tree().ok()?;
                tree.text(&tree.version(&change.path, id)).ok()
            }
            _ => repo.text(id).ok(),
        });
        let old = change.old.and_then(|id| repo.text(id).ok());
        (old.unwrap_or_default(), new.unwrap_or_default())
    }
}

impl Edited {
    fn new(old: &str, new: &str) -> Self {
        let side = |text: &str| {
            let lines: Vec<_> = text.lines().map(str::to_owned).collect();
            let twins = vec![None; lines.len()];
            Side { lines, twins }
        };
        let (mut old, mut new) = (side(old), side(new));
        let hashes = |side: &Side| Vec::from_iter(side.lines.iter().map(|it| unpadded_hash(it)));
        for (before, after) in diff::kept(&hashes(&old), &hashes(&new)) {
            old.twins[before] = Some(after as u32 + 1);
            new.twins[after] = Some(before as u32 + 1);
        }
        Self {
            old,
            new,
            words: OnceLock::new(),
        }
    }

    /// Is this very text on a line that was removed?
    pub fn removes_text(&self, text: &str) -> bool {
        self.old.changed().any(|line| text::has_phrase(line, text))
    }

    /// Is this word on a line that was removed or added?
    pub fn touches_word(&self, word: &str) -> bool {
        let lines = || self.old.changed().chain(self.new.changed());
        let touched = self.words.get_or_init(|| lines().flat_map(words).collect());
        touched.contains(word)
    }
}

impl Side {
    /// Lines count from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        Some(self.lines.get((number as usize).checked_sub(1)?)?)
    }

    pub fn twin(&self, number: u32) -> Option<u32> {
        *self.twins.get((number as usize).checked_sub(1)?)?
    }

    fn changed(&self) -> impl Iterator<Item = &str> {
        let lines = self.lines.iter().zip(&self.twins);
        lines
            .filter(|(_, twin)| twin.is_none())
            .map(|(line, _)| line.as_str())
    }
}

/// A formatter pads every row of a table anew when one cell grows.
fn unpadded_hash(line: &str) -> u64 {
    let indent = line.trim_end().len() - line.trim().len();
    let pieces = line.split_whitespace();
    pieces.fold(indent as u64, |seed, it| {
        xxh3_64_with_seed(it.as_bytes(), seed)
    })
}

fn runs(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
    runs.filter(|run| run.contains(char::is_alphanumeric))
}

/// The names and numbers in a text, in the form that all their spellings share.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    runs(text).map(names::fold)
}
