//! The files of a commit, of the index or of the work tree, behind one type.

use std::hash::Hash;
use std::sync::{Arc, PoisonError};

use anyhow::{Context, Result};
use xxhash_rust::xxh3::Xxh3Default;

use super::listing::Listing;
use super::trees::paired;
use super::work_tree::OnDisk;
use super::{Change, Id, Repo, Unreadable};
use crate::base::paths::{self, Role};
use crate::base::reads::Fact;
use crate::base::text;
use crate::cache::Cache;

const MAX_LINK_HOPS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    Regular,
    Symlink,
    Submodule,
}

#[derive(Clone, Debug)]
pub struct File {
    pub path: String,
    pub(super) id: Id,
    pub kind: FileKind,
    pub role: Role,
    pub tracked: bool,
    /// It stands for whatever a snapshot has at its path, and not for one version.
    pub(super) is_listed: bool,
    /// Where the content is, when git does not have it yet.
    pub(super) on_disk: Option<Arc<OnDisk>>,
}

impl File {
    pub fn new(path: String, id: Id, kind: FileKind) -> Self {
        Self {
            role: Role::of(&path),
            path,
            id,
            kind,
            tracked: true,
            is_listed: false,
            on_disk: None,
        }
    }

    /// The same file, were it at another path.
    pub fn moved_to(&self, path: String) -> Self {
        Self::new(path, self.id, self.kind)
    }

    pub fn id(&self) -> Id {
        self.content().into_iter().for_each(Fact::note);
        self.id
    }

    /// What an edit of the file changes. No edit changes one of its versions.
    pub fn content(&self) -> Option<Fact> {
        self.is_listed.then(|| Self::content_at(&self.path))
    }

    pub fn content_at(path: &str) -> Fact {
        Fact::new("content", path)
    }

    pub fn is_on_disk(&self) -> bool {
        self.on_disk.is_some()
    }
}

#[derive(Clone)]
pub struct Snapshot {
    pub repo: Repo,
    head: Option<Id>,
    /// Is this `head` itself, and not the index or the work tree?
    pub is_commit: bool,
    pub(super) listing: Arc<Listing>,
}

impl Snapshot {
    pub fn of_commit(repo: &Repo, cache: &Cache, id: Id) -> Result<Self> {
        let commit = repo
            .commit(id)
            .with_context(|| format!("this clone lacks the commit {id}"))?;
        let mut last = (repo.0.last_listing.lock()).unwrap_or_else(PoisonError::into_inner);
        let listing = match last.take().filter(|(tree, _)| *tree == commit.tree) {
            Some((_, listing)) => listing,
            None => sorted(repo.list(cache, commit.tree, String::new())?),
        };
        *last = Some((commit.tree, listing.clone()));
        Ok(Self {
            repo: repo.clone(),
            head: Some(id),
            is_commit: true,
            listing,
        })
    }

    pub(super) fn new(repo: &Repo, head: Option<Id>, is_commit: bool, files: Vec<File>) -> Self {
        Self {
            repo: repo.clone(),
            head,
            is_commit,
            listing: sorted(files),
        }
    }

    /// The commit that this is, or that it would be committed on.
    pub fn head(&self) -> Option<Id> {
        Self::head_fact().note();
        self.head
    }

    pub fn head_fact() -> Fact {
        Fact::new("head", ())
    }

    /// Stands for all files and their contents, as they were before these changes, if the files that
    /// were edited or deleted were regular and tracked.
    pub fn digest_before(&self, changes: &[Change]) -> u128 {
        let mut hasher = Xxh3Default::new();
        let mut add =
            |path: &str, kind, tracked, id: Id| (path, kind, tracked, id).hash(&mut hasher);
        let mut changes = changes.iter().peekable();
        for file in self.listing.files.iter().map(Some).chain([None]) {
            let mut unchanged = file;
            while let Some(change) =
                changes.next_if(|it| file.is_none_or(|file| it.path <= file.path))
            {
                unchanged.take_if(|file| file.path == change.path);
                (change.old).inspect(|id| add(&change.path, FileKind::Regular, true, *id));
            }
            unchanged.inspect(|file| add(&file.path, file.kind, file.tracked, file.id));
        }
        hasher.digest128()
    }

    /// The same snapshot with fewer files.
    pub fn filtered(&self, keep: impl Fn(&File) -> bool) -> Self {
        let files = self
            .files()
            .iter()
            .filter(|file| keep(file))
            .cloned()
            .collect();
        Self::new(&self.repo, self.head, self.is_commit, files)
    }

    /// The same snapshot with other contents in some of its files, as if they had been saved so.
    /// A path that it lacks becomes an untracked file.
    pub fn with_contents<'a>(&self, contents: impl Iterator<Item = (&'a str, Vec<u8>)>) -> Self {
        let mut files = self.files().to_vec();
        for (path, content) in contents {
            let found = files.binary_search_by(|file| file.path.as_str().cmp(path));
            let at = found.unwrap_or_else(|at| {
                let empty = Id(self.repo.with(|git| git.object_hash()).empty_blob());
                let file = File::new(path.to_owned(), empty, FileKind::Regular);
                files.insert(
                    at,
                    File {
                        tracked: false,
                        ..file
                    },
                );
                at
            });
            files[at].hold(content);
        }
        Self::new(&self.repo, self.head, false, files)
    }

    /// The path with its symlinks followed. It is unknown where one loops or leaves the
    /// repository, and inside a submodule.
    pub fn real_path(&self, path: &str) -> Option<String> {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINK_HOPS {
            let found = self
                .file(&path)
                .or_else(|| paths::ancestors(&path).find_map(|place| self.file(place)));
            let Some(file) = found else { return Some(path) };
            let rest = &path[file.path.len()..];
            path = match file.kind {
                FileKind::Submodule if !rest.is_empty() => return None,
                FileKind::Regular | FileKind::Submodule => return Some(path),
                FileKind::Symlink => {
                    let target = String::from_utf8(self.bytes(file).ok()?).ok();
                    let target = target.filter(|target| !target.starts_with('/'))?;
                    paths::join(paths::parent(&file.path), &(target + rest))?
                }
            };
        }
        None
    }

    /// The regular file that a path leads to, through any symlinks inside the repository.
    pub fn real_file(&self, path: &str) -> Option<&File> {
        self.file(&self.real_path(path)?)
            .filter(|file| file.kind == FileKind::Regular)
    }

    /// A file's text. This is not cached: see `Project::per_file`.
    pub fn text(&self, file: &File) -> Result<String, Unreadable> {
        let file = match file.kind {
            FileKind::Regular => file,
            _ => self.real_file(&file.path).ok_or(Unreadable::BadLink)?,
        };
        text::decode(&self.bytes(file)?).ok_or(Unreadable::Binary)
    }

    pub fn bytes(&self, file: &File) -> Result<Vec<u8>, Unreadable> {
        let id = file.id();
        match &file.on_disk {
            Some(place) => self.repo.read_unchanged(place, file),
            None => self.repo.blob(id),
        }
    }

    /// A file as it was, or is, with this content.
    pub fn version(&self, path: &str, id: Id) -> File {
        let current = self.listing.file(path).filter(|file| file.id == id);
        let other = || File::new(path.to_owned(), id, FileKind::Regular);
        File {
            is_listed: false,
            ..current.cloned().unwrap_or_else(other)
        }
    }

    pub fn changes_from(&self, old: &Self) -> Vec<Change> {
        let pairs = paired(old.files().iter(), self.files().iter(), |a, b| {
            a.path.cmp(&b.path)
        });
        let change = |(before, after): (Option<&File>, Option<&File>)| {
            let (old, new) = (before.map(File::id), after.map(File::id));
            let file = before.or(after).filter(|_| old != new)?;
            Some(Change {
                path: file.path.clone(),
                old,
                new,
            })
        };
        pairs.filter_map(change).collect()
    }
}

fn sorted(mut files: Vec<File>) -> Arc<Listing> {
    files.sort_by(|a, b| a.path.cmp(&b.path));
    tell_apart(&mut files);
    files.dedup_by(|a, b| a.path == b.path);
    files.iter_mut().for_each(|file| file.is_listed = true);
    Listing::new(files).into()
}

/// Names that are not UTF-8 may differ only in the bytes that U+FFFD stands for. Each later one of
/// such namesakes gets one more of it, so that no file is lost.
fn tell_apart(files: &mut [File]) {
    const STRAY: char = char::REPLACEMENT_CHARACTER;
    let mut is_sorted = true;
    for namesakes in files.chunk_by_mut(|a, b| a.path == b.path) {
        let first = namesakes[0].id;
        let others = namesakes[1..].iter_mut().filter(|file| file.id != first);
        for (file, count) in others.zip(1..) {
            if let Some(at) = file.path.find(STRAY) {
                file.path.insert_str(at, &String::from(STRAY).repeat(count));
                is_sorted = false;
            }
        }
    }
    if !is_sorted {
        files.sort_by(|a, b| a.path.cmp(&b.path));
    }
}
