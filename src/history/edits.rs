//! Looking inside one edit: which lines took the place of which, and what a doc said before it.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Edit, History, shape};
use crate::base::{diff, paths, text};
use crate::cache::Key;
use crate::repo::{Change, File, Id};

/// Lines of the old version, and the lines of the new one that took their place. Both count from 1.
#[derive(Serialize, Deserialize)]
pub struct Hunk {
    pub old: Range<u32>,
    pub new: Range<u32>,
}

impl History {
    /// The hunks of an edit. One name removed and one added in a hunk is a rename.
    pub fn hunks(&self, edit: &Edit) -> Vec<Hunk> {
        self.cache.memo(
            Key::new("hunks", (edit.old, edit.new, self.tree.repo.extent())),
            || {
                let (old, new) = (
                    self.text(&edit.path, Some(edit.old)),
                    self.text(&edit.path, edit.new),
                );
                let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
                let lines = |range: Range<usize>| range.start as u32 + 1..range.end as u32 + 1;
                (diff::hunks(&old, &new).into_iter())
                    .map(|hunk| Hunk {
                        old: lines(hunk.old),
                        new: lines(hunk.new),
                    })
                    .collect()
            },
        )
    }

    /// Did a doc have this line, or one much like it with the same claim, just before the edit?
    pub fn said_before(&self, edit: &Edit, doc: &File, line: u32, claim: &str) -> bool {
        let repo = &self.tree.repo;
        let root = self.step_of(edit).parent().and_then(|id| repo.commit(id));
        let find = |path: &str| Some(repo.find(&self.cache, root.as_ref()?.tree, path)?.id());
        let moved_since = || {
            let mut namesakes = self.deletions_named(paths::name(&doc.path));
            find(
                &namesakes
                    .find(|deletion| deletion.depth <= edit.depth)?
                    .path,
            )
        };
        let Some(then) = find(&doc.path).or_else(moved_since) else {
            return false;
        };
        let texts = || {
            (
                self.text(&doc.path, Some(then)),
                self.text(&doc.path, Some(doc.id())),
            )
        };
        let key = |table, part| Key::new(table, (then, doc.id(), part, repo.extent()));
        let newer_lines = || {
            let (old, new) = texts();
            let known: FxHashSet<_> = old.lines().map(str::trim).collect();
            new.lines()
                .map(|line| u8::from(known.contains(line.trim())))
                .collect()
        };
        let is_verbatim = || {
            let key = key("known lines", None);
            let known = self
                .cache
                .get(key)
                .unwrap_or_else(|| self.cache.put(key, newer_lines()));
            known.get(line as usize - 1) == Some(&1)
        };
        let is_reworded = || {
            let (old, new) = texts();
            let words: Vec<_> =
                text::words(new.lines().nth(line as usize - 1).unwrap_or_default()).collect();
            let own = text::words(claim).count();
            old.lines().filter(|old| old.contains(claim)).any(|old| {
                let known: FxHashSet<_> = text::words(old).collect();
                let kept = words.iter().filter(|word| known.contains(*word)).count();
                kept.saturating_sub(own) * 2 >= words.len().saturating_sub(own)
            })
        };
        then == doc.id()
            || is_verbatim()
            || self
                .cache
                .memo(key("said before", Some((line, claim))), is_reworded)
    }

    /// The [`shape`]s of the lines of a doc on which a change put one value for another.
    pub fn lines_swapping(&self, change: &Change, before: &str, after: &str) -> Vec<String> {
        let question = (
            change.old,
            change.new,
            before,
            after,
            self.tree.repo.extent(),
        );
        self.cache.memo(Key::new("lines swapping", question), || {
            let [old, new] = [change.old, change.new].map(|id| self.text(&change.path, id));
            let shapes = |text: &str, other: &str, value: &str| -> Vec<_> {
                let kept: FxHashSet<_> = other.lines().collect();
                let changed = text
                    .lines()
                    .filter(|line| line.contains(value) && !kept.contains(line));
                changed.map(|line| shape(line, value)).collect()
            };
            let earlier: FxHashSet<_> = shapes(&old, &new, before).into_iter().collect();
            let mut later = shapes(&new, &old, after);
            // A list that is numbered anew has the number first.
            later.retain(|it| {
                earlier.contains(it)
                    && it.contains(char::is_alphabetic)
                    && !it.trim_start_matches('#').starts_with("\0.")
            });
            later
        })
    }

    pub(super) fn text(&self, path: &str, id: Option<Id>) -> String {
        id.and_then(|id| self.tree.text(&self.tree.version(path, id)).ok())
            .unwrap_or_default()
    }
}
