//! Git's trees: listing one, finding a path in one, and comparing two.

use std::cmp::Ordering;

use anyhow::{Context, Result, ensure};
use gix::objs::TreeRefIter;
use gix::objs::tree::{EntryKind, EntryRef};
use serde::{Deserialize, Serialize};

use super::{File, FileKind, Id, Repo};
use crate::base::order::Order;
use crate::cache::{Bytes, Cache, Key};

/// A few trees that hold each other many times over can name billions of paths.
const MAX_ENTRIES: usize = 5_000_000;

/// A file that differs between two snapshots.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub path: String,
    pub old: Option<Id>,
    pub new: Option<Id>,
}

impl Repo {
    /// Trees are cached, since inflating them is most of a listing's cost.
    fn tree(&self, cache: &Cache, id: Id) -> Option<Bytes> {
        let key = Key::new("tree", id);
        cache
            .get(key)
            .or_else(|| Some(cache.put(key, self.object(id)?)))
    }

    /// Every file under a tree.
    pub(super) fn list(&self, cache: &Cache, tree: Id, prefix: String) -> Result<Vec<File>> {
        let mut files = Vec::new();
        let mut pending = vec![(prefix, tree, None)];
        let mut seen = 0;
        while let Some((path, id, kind)) = pending.pop() {
            seen += 1;
            ensure!(
                seen < MAX_ENTRIES,
                "the commit has more than {MAX_ENTRIES} paths"
            );
            if let Some(kind) = kind {
                files.push(File::new(path, id, kind));
                continue;
            }
            let bytes = self.tree(cache, id);
            let bytes = bytes.with_context(|| format!("this clone lacks the tree {id}"))?;
            let first = pending.len();
            pending.extend(
                entries(&bytes, id)
                    .map(|entry| (child(&path, &entry), id_of(&entry), kind_of(&entry))),
            );
            pending[first..].reverse();
        }
        Ok(files)
    }

    /// Finds a file of a tree without listing it, or the symlink that lies on the way to it.
    pub fn find(&self, cache: &Cache, tree: Id, path: &str) -> Option<File> {
        let (mut id, mut kind) = (tree, None);
        for name in path.split('/') {
            if kind == Some(FileKind::Symlink) {
                break;
            }
            let bytes = kind.is_none().then(|| self.tree(cache, id))??;
            let entry = entries(&bytes, id).find(|entry| entry.filename == name)?;
            (id, kind) = (id_of(&entry), kind_of(&entry));
        }
        Some(File::new(path.to_owned(), id, kind?))
    }

    /// The files that differ between two trees, sorted. A tree that this clone lacks gives nothing.
    pub fn changes(&self, old: Id, new: Id) -> Option<Vec<Change>> {
        let mut changes = Vec::new();
        let mut pending = vec![(String::new(), Some(old), Some(new))];
        let read = |id: Option<Id>| id.map_or(Some(Vec::new()), |id| self.object(id));
        let mut seen = 0;
        while let Some((folder, old_tree, new_tree)) = pending.pop() {
            let (old_bytes, new_bytes) = (read(old_tree)?, read(new_tree)?);
            let pairs = paired(entries(&old_bytes, old), entries(&new_bytes, new), Ord::cmp);
            for (before, after) in pairs {
                let (old, new) = (before.as_ref().map(id_of), after.as_ref().map(id_of));
                let Some(entry) = before.or(after).filter(|_| old != new) else {
                    continue;
                };
                seen += 1;
                match kind_of(&entry) {
                    _ if seen > MAX_ENTRIES => return None,
                    None => pending.push((child(&folder, &entry), old, new)),
                    Some(_) => changes.push(Change {
                        path: child(&folder, &entry),
                        old,
                        new,
                    }),
                }
            }
        }
        changes.order_by(|a, b| a.path.cmp(&b.path));
        Some(changes)
    }
}

/// Walks two sorted sequences together, pairing the items that are equal in order.
pub(super) fn paired<T>(
    left: impl Iterator<Item = T>,
    right: impl Iterator<Item = T>,
    order: impl Fn(&T, &T) -> Ordering,
) -> impl Iterator<Item = (Option<T>, Option<T>)> {
    let (mut left, mut right) = (left.peekable(), right.peekable());
    std::iter::from_fn(move || {
        let order = match (left.peek(), right.peek()) {
            (Some(a), Some(b)) => order(a, b),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => return None,
        };
        Some((
            left.next_if(|_| order.is_le()),
            right.next_if(|_| order.is_ge()),
        ))
    })
}

fn entries(bytes: &[u8], tree: Id) -> impl Iterator<Item = EntryRef<'_>> {
    TreeRefIter::from_bytes(bytes, tree.0.kind()).map_while(Result::ok)
}

fn child(folder: &str, entry: &EntryRef) -> String {
    let separator = if folder.is_empty() { "" } else { "/" };
    [folder, separator, &String::from_utf8_lossy(entry.filename)].concat()
}

fn id_of(entry: &EntryRef) -> Id {
    Id(entry.oid.to_owned())
}

/// A folder has no kind.
fn kind_of(entry: &EntryRef) -> Option<FileKind> {
    match entry.mode.kind() {
        EntryKind::Tree => None,
        EntryKind::Link => Some(FileKind::Symlink),
        EntryKind::Commit => Some(FileKind::Submodule),
        EntryKind::Blob | EntryKind::BlobExecutable => Some(FileKind::Regular),
    }
}
