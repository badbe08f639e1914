//! Snapshots of what is not committed yet: the index and the work tree.

use std::fs;
use std::path::Path;

use anyhow::Result;
use gix::bstr::{BStr, BString};
use gix::index::entry::{Flags, Mode, Stat};
use rayon::prelude::*;

use super::{File, FileKind, Id, MAX_FILE_BYTES, Repo, Snapshot, Unreadable, failure};
use crate::base::disk;
use crate::cache::Cache;

impl Snapshot {
    pub fn of_index(repo: &Repo, cache: &Cache) -> Result<Self> {
        let index = repo.index()?;
        let mut files = sparse_folders(repo, cache, &index)?;
        let staged = index
            .entries()
            .iter()
            .filter(|entry| !entry.flags.contains(Flags::INTENT_TO_ADD));
        files.extend(staged.filter_map(|entry| indexed(&index, entry)));
        Ok(Self::new(repo, repo.head(), false, files))
    }

    /// Tracked files, untracked ones that git does not ignore, and those in `always`.
    pub fn of_work_tree(repo: &Repo, cache: &Cache, always: &[&str]) -> Result<Self> {
        let root = repo.root()?;
        let index = repo.index()?;
        let mut files = sparse_folders(repo, cache, &index)?;
        files.par_extend(index.entries().par_iter().filter_map(|entry| {
            let file = indexed(&index, entry)?;
            let is_elsewhere =
                file.kind == FileKind::Submodule || entry.flags.contains(Flags::SKIP_WORKTREE);
            if is_elsewhere || is_unchanged(root, &index, entry) {
                return Some(file);
            }
            repo.on_disk(root, entry.path(&index))
        }));
        let mut untracked = repo.untracked(&index)?;
        untracked.extend(always.iter().map(|path| BString::from(*path)));
        // A tracked file comes first, and so stays when a path is listed twice.
        files.par_extend(untracked.par_iter().filter_map(|path| {
            Some(File {
                tracked: false,
                ..repo.on_disk(root, path.as_ref())?
            })
        }));
        Ok(Self::new(repo, repo.head(), false, files))
    }
}

impl Repo {
    /// The index that git would commit, which is a temporary one during `commit -a` or `commit PATH`.
    fn index(&self) -> Result<gix::index::File> {
        self.root()?;
        let named = std::env::var_os("GIT_INDEX_FILE").map(Into::into);
        let path = named.unwrap_or_else(|| self.git_dir().join("index"));
        let hash = self.with(|git| git.object_hash());
        gix::index::File::at_or_default(path, hash, true, Default::default()).map_err(failure)
    }

    /// Which of these paths git ignores in this work tree, personal ignore files included.
    pub fn ignored_on_disk<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Result<Vec<bool>> {
        let root = self.root()?;
        self.with(|git| {
            let no_index = gix::index::State::new(git.object_hash());
            let mut rules = git
                .excludes(&no_index, None, Default::default())
                .map_err(failure)?;
            let is_ignored = |path: &str| {
                let mode = root.join(path).is_dir().then_some(Mode::DIR);
                rules
                    .at_entry(path, mode)
                    .is_ok_and(|found| found.is_excluded())
            };
            Ok(paths.map(is_ignored).collect())
        })
    }

    fn untracked(&self, index: &gix::index::File) -> Result<Vec<BString>> {
        self.with(|git| {
            let options = git.dirwalk_options().map_err(failure)?;
            let options = options.emit_untracked(gix::dir::walk::EmissionMode::Matching);
            let mut found = gix::dir::walk::delegate::Collect::default();
            git.dirwalk(index, [":/"], &Default::default(), options, &mut found)
                .map_err(failure)?;
            let entries = found.unorded_entries.into_iter().map(|(entry, _)| entry);
            let untracked =
                entries.filter(|entry| entry.status == gix::dir::entry::Status::Untracked);
            Ok(untracked.map(|entry| entry.rela_path).collect())
        })
    }

    fn on_disk(&self, root: &Path, path: &BStr) -> Option<File> {
        let relative = gix::path::from_bstr(path).ok()?;
        let place = disk::inside(root, relative.parent()?)
            .ok()?
            .join(relative.file_name()?);
        let kind = match place.symlink_metadata().ok()? {
            about if about.is_symlink() => FileKind::Symlink,
            about if about.is_file() => FileKind::Regular,
            _ if place.join(".git").exists() => FileKind::Submodule,
            _ => return None,
        };
        // A file that cannot be read still exists, and its id must match no real content's.
        let content = read(&place, kind).unwrap_or_else(|why| format!("\0{why}").into_bytes());
        let file = File::new(path.to_string(), self.hash(&content)?, kind);
        Some(File {
            on_disk: Some(place.into()),
            ..file
        })
    }

    /// Reads a file again. Content that changed meanwhile must not be cached under the old id.
    pub(super) fn read_unchanged(&self, place: &Path, file: &File) -> Result<Vec<u8>, Unreadable> {
        let bytes = read(place, file.kind)?;
        (self.hash(&bytes) == Some(file.id))
            .then_some(bytes)
            .ok_or(Unreadable::Missing)
    }

    fn hash(&self, content: &[u8]) -> Option<Id> {
        let kind = self.with(|git| git.object_hash());
        gix::objs::compute_hash(kind, gix::objs::Kind::Blob, content)
            .ok()
            .map(Id)
    }
}

fn read(place: &Path, kind: FileKind) -> Result<Vec<u8>, Unreadable> {
    let bytes = match kind {
        FileKind::Symlink => {
            fs::read_link(place).map(|target| target.into_os_string().into_encoded_bytes())
        }
        _ if place
            .metadata()
            .is_ok_and(|about| about.len() > MAX_FILE_BYTES) =>
        {
            return Err(Unreadable::TooLarge);
        }
        _ => fs::read(place),
    };
    bytes.map_err(|_| Unreadable::Missing)
}

fn indexed(index: &gix::index::File, entry: &gix::index::Entry) -> Option<File> {
    let kind = match entry.mode {
        Mode::DIR => return None,
        Mode::SYMLINK => FileKind::Symlink,
        Mode::COMMIT => FileKind::Submodule,
        _ => FileKind::Regular,
    };
    Some(File::new(entry.path(index).to_string(), Id(entry.id), kind))
}

/// A sparse index names whole folders by their trees.
fn sparse_folders(repo: &Repo, cache: &Cache, index: &gix::index::File) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in index
        .entries()
        .iter()
        .filter(|entry| entry.mode == Mode::DIR)
    {
        let folder = entry
            .path(index)
            .to_string()
            .trim_end_matches('/')
            .to_owned();
        files.extend(repo.list(cache, Id(entry.id), folder)?);
    }
    Ok(files)
}

/// Git's own test: the same size and times, and not written in the same instant as the index.
fn is_unchanged(root: &Path, index: &gix::index::File, entry: &gix::index::Entry) -> bool {
    let stat = || {
        let place = root.join(gix::path::from_bstr(entry.path(index)).ok()?);
        Stat::from_fs(&gix::index::fs::Metadata::from_path_no_follow(&place).ok()?).ok()
    };
    let options = Default::default();
    entry.stage_raw() == 0
        && !entry.stat.is_racy(index.timestamp(), options)
        && stat().is_some_and(|now| entry.stat.matches(&now, options))
}
