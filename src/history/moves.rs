//! Where a deleted file went, if git would call it a rename.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edit, History};
use crate::base::names::fold;
use crate::base::paths;
use crate::cache::Key;
use crate::repo::{Change, Id};

/// Git's threshold: half of the content is the same.
const RENAME_PERCENT: usize = 50;
/// Below this, a file under another name may be only one piece of the old one.
const SAME_FILE_PERCENT: usize = 80;
const MAX_CANDIDATES: usize = 40;
const MAX_RENAMES: usize = 8;

pub struct Destination {
    pub path: String,
    /// At every step it kept its name, or its folder and nearly all of its content.
    pub is_sure: bool,
}

/// The files that one change added, indexed so that a search does not grow with their number.
#[derive(Default)]
pub struct Additions {
    by_content: FxHashMap<Id, Vec<String>>,
    /// Those that are no unchanged copy of a deleted file: by their stem, by their folder and a
    /// `/`, and all of them under `""`.
    edited: FxHashMap<String, Vec<(String, Id)>>,
}

impl Additions {
    pub(super) fn of(changes: &[Change]) -> Self {
        let deleted: FxHashSet<_> = changes
            .iter()
            .filter(|it| it.new.is_none())
            .map(|it| it.old)
            .collect();
        let mut additions = Self::default();
        for (path, id) in changes
            .iter()
            .filter(|it| it.old.is_none())
            .filter_map(|it| Some((&it.path, it.new?)))
        {
            additions
                .by_content
                .entry(id)
                .or_default()
                .push(path.clone());
            for key in keys(path)
                .into_iter()
                .filter(|_| !deleted.contains(&Some(id)))
            {
                additions
                    .edited
                    .entry(key)
                    .or_default()
                    .push((path.clone(), id));
            }
        }
        additions
    }
}

fn keys(path: &str) -> [String; 3] {
    [
        paths::stem(path).to_owned(),
        format!("{}/", paths::parent(path)),
        String::new(),
    ]
}

impl History {
    /// Where a deleted file is now, through any later renames.
    pub fn destination(
        &self,
        deletion: &Edit,
        exists: impl Fn(&str) -> bool,
    ) -> Option<Destination> {
        let (mut edit, mut is_sure) = (deletion.clone(), true);
        for _ in 0..MAX_RENAMES {
            let (percent, path) =
                self.renamed_to(&edit.path, edit.old, self.step_of(&edit).additions())?;
            is_sure &= percent >= SAME_FILE_PERCENT
                && paths::parent(&path) == paths::parent(&edit.path)
                || fold(paths::stem(&path)) == fold(paths::stem(&edit.path));
            if exists(&path) {
                return Some(Destination { path, is_sure });
            }
            edit = self
                .deletion(&path)
                .filter(|later| later.depth < edit.depth && later.path == path)?;
        }
        None
    }

    /// The path and the content that the same commit gave a file which it deleted.
    pub fn moved_to(&self, deletion: &Edit) -> Option<(String, Id)> {
        let additions = self.step_of(deletion).additions();
        let (_, path) = self.renamed_to(&deletion.path, deletion.old, additions)?;
        let id = self.change_beside(deletion, &path)?.new?;
        Some((path, id))
    }

    /// The likeness in per cent, and the new path.
    fn renamed_to(&self, path: &str, old: Id, additions: &Additions) -> Option<(usize, String)> {
        if let Some(copies) = additions.by_content.get(&old) {
            // Among several copies, only a lone namesake is plainly the same file.
            let mut likely = copies
                .iter()
                .filter(|copy| copies.len() == 1 || paths::name(copy) == paths::name(path));
            let only = likely.next().filter(|_| likely.next().is_none());
            return only.map(|copy| (100, copy.clone()));
        }
        // The likeliest come first, and win a tie.
        let groups = keys(path).map(|key| {
            additions
                .edited
                .get(&key)
                .into_iter()
                .flatten()
                .take(MAX_CANDIDATES)
        });
        let mut seen = FxHashSet::default();
        let candidates: Vec<_> = groups
            .into_iter()
            .flatten()
            .filter(|(path, _)| seen.insert(path))
            .take(MAX_CANDIDATES)
            .collect();
        self.cache.memo(
            Key::new("rename", (old, &candidates, self.tree.repo.extent())),
            || {
                let old = self.text(path, Some(old));
                let scored = candidates
                    .iter()
                    .rev()
                    .map(|(path, id)| (likeness(&old, &self.text(path, Some(*id))), path));
                let (score, best) = scored.max_by_key(|(score, _)| *score)?;
                (score >= RENAME_PERCENT).then(|| (score, best.clone()))
            },
        )
    }
}

/// The share of the larger text, in per cent, that lies in lines which both have.
fn likeness(old: &str, new: &str) -> usize {
    let known: FxHashSet<&str> = old.lines().collect();
    let shared: usize = new
        .lines()
        .filter(|line| known.contains(line))
        .map(|line| line.len() + 1)
        .sum();
    shared.min(old.len()) * 100 / old.len().max(new.len()).max(1)
}
