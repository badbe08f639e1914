//! The change that is asked about: the files that differ from every base.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::lines;
use crate::project::Project;
use crate::repo::{Ancestry, Change, Id, Snapshot};

pub struct Work {
    /// Sorted by path.
    pub changes: Vec<Change>,
    bases: Vec<Id>,
    deleted: FxHashSet<Id>,
}

impl Work {
    /// With no base, every file is new.
    pub fn since(project: &Project, bases: &[Id]) -> Result<Self> {
        let tree = &project.tree;
        let from = |id: &Id| -> Result<_> {
            Ok(tree.changes_from(&Snapshot::of_commit(&tree.repo, &project.cache, *id)?))
        };
        let mut changes = match bases.first() {
            Some(first) => from(first)?,
            None => tree.changes_from(&tree.filtered(|_| false)),
        };
        for base in bases.iter().skip(1) {
            let others = from(base)?;
            changes.retain_mut(|change| {
                let other = find(&others, &change.path);
                // Of a file that both sides of a merge edited, the nearer version is the base.
                if let Some(other) = other.filter(|other| other.old != change.old)
                    && distance(tree, other) < distance(tree, change)
                {
                    change.old = other.old;
                }
                other.is_some()
            });
        }
        let deleted = changes.iter().filter(|it| it.new.is_none());
        Ok(Self {
            deleted: deleted.filter_map(|it| it.old).collect(),
            changes,
            bases: bases.to_vec(),
        })
    }

    pub(super) fn change(&self, path: &str) -> Option<&Change> {
        find(&self.changes, path)
    }

    /// Did it delete a file with this content? If another has it now, that was a move.
    pub(super) fn removes(&self, content: Id) -> bool {
        self.deleted.contains(&content)
    }

    /// The commits that it is made of.
    pub(super) fn commits(&self, tree: &Snapshot) -> Ancestry {
        let head = tree.head().filter(|id| !self.bases.contains(id));
        let commits = head.and_then(|head| tree.repo.commits_beyond(&self.bases, &[head]).ok());
        commits.unwrap_or_default()
    }
}

/// A version that is absent or cannot be read has no lines.
pub(super) fn fingerprints(tree: &Snapshot, path: &str, id: Option<Id>) -> Vec<u64> {
    let text = id.and_then(|id| tree.text(&tree.version(path, id)).ok());
    lines::fingerprints(&text.unwrap_or_default())
}

fn find<'a>(changes: &'a [Change], path: &str) -> Option<&'a Change> {
    let at = changes.binary_search_by(|change| change.path.as_str().cmp(path));
    changes.get(at.ok()?)
}

/// How many lines only one side has.
fn distance(tree: &Snapshot, change: &Change) -> usize {
    let side = |id| FxHashSet::from_iter(fingerprints(tree, &change.path, id));
    let (old, new) = (side(change.old), side(change.new));
    old.symmetric_difference(&new).count()
}
