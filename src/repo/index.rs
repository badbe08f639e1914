//! Git's index: what would be committed.

use anyhow::{Result, ensure};
use gix::index::Entry;
use gix::index::entry::{Flags, Mode};

use super::{File, FileKind, Id, Repo, Snapshot, failure};
use crate::cache::Cache;

pub(super) struct Index {
    pub file: gix::index::File,
    /// Is its file missing, although there are commits?
    is_lost: bool,
}

impl Snapshot {
    pub fn of_index(repo: &Repo, cache: &Cache) -> Result<Self> {
        let index = repo.index()?;
        index.ensure_present()?;
        let mut files = index.sparse_folders(repo, cache)?;
        let entries = index.file.entries().iter();
        let staged = entries.filter(|entry| !entry.flags.contains(Flags::INTENT_TO_ADD));
        files.extend(staged.filter_map(|entry| index.file_of(entry)));
        Ok(Self::new(repo, repo.head(), false, files))
    }
}

impl Repo {
    /// The index that git would commit, which is a temporary one during `commit -a` or `commit PATH`.
    pub(super) fn index(&self) -> Result<Index> {
        let root = self.root()?;
        // Git counts a relative name from the top of the work tree, wherever a hook has gone.
        let named = std::env::var_os("GIT_INDEX_FILE").map(|name| root.join(name));
        let path = named.unwrap_or_else(|| self.git_dir().join("index"));
        let hash = self.with(|git| git.object_hash());
        Ok(Index {
            is_lost: !path.exists() && self.head().is_some(),
            file: gix::index::File::at_or_default(path, hash, true, Default::default())
                .map_err(failure)?,
        })
    }

    /// The paths that a merge has left unresolved. It is an error if there is no index to tell.
    pub fn conflicts(&self) -> Result<Vec<String>> {
        let index = self.index()?;
        index.ensure_present()?;
        let unmerged = index.file.entries().iter().filter(|it| it.stage_raw() != 0);
        let mut paths: Vec<_> = unmerged
            .map(|it| it.path(&index.file).to_string())
            .collect();
        paths.dedup();
        Ok(paths)
    }

    pub fn is_sparse(&self) -> bool {
        self.switch("core.sparseCheckout") == Some(true)
    }
}

impl Index {
    pub fn file_of(&self, entry: &Entry) -> Option<File> {
        let kind = match entry.mode {
            Mode::DIR => return None,
            Mode::SYMLINK => FileKind::Symlink,
            Mode::COMMIT => FileKind::Submodule,
            _ => FileKind::Regular,
        };
        Some(File::new(
            entry.path(&self.file).to_string(),
            Id(entry.id),
            kind,
        ))
    }

    /// A tracked file, and whether git leaves it out of the work tree.
    pub fn find(&self, repo: &Repo, cache: &Cache, path: &str) -> Result<Option<(File, bool)>> {
        if let Some(at) = self.file.entry_range(path.into()) {
            let entry = &self.file.entries()[at.start];
            let is_left_out = entry.flags.contains(Flags::SKIP_WORKTREE);
            return Ok(self.file_of(entry).map(|file| (file, is_left_out)));
        }
        let mut left_out = self.sparse_folders(repo, cache)?.into_iter();
        Ok(left_out
            .find(|file| file.path == path)
            .map(|file| (file, true)))
    }

    /// A sparse index names whole folders by their trees.
    pub fn sparse_folders(&self, repo: &Repo, cache: &Cache) -> Result<Vec<File>> {
        let mut files = Vec::new();
        for entry in self.file.entries().iter().filter(|it| it.mode == Mode::DIR) {
            let folder = entry.path(&self.file).to_string();
            let folder = folder.trim_end_matches('/').to_owned();
            files.extend(repo.list(cache, Id(entry.id), folder)?);
        }
        Ok(files)
    }

    /// A missing index must not pass for a project without files.
    fn ensure_present(&self) -> Result<()> {
        ensure!(
            !self.is_lost,
            "there is no index at {}; `--rev HEAD` reads a commit without one",
            self.file.path().display()
        );
        Ok(())
    }
}
