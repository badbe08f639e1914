//! A file of the work tree that truedoc is about to change, with all that the team has in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::{FileKind, Repo};
use crate::base::{disk, paths};
use crate::cache::Cache;

pub struct Editable {
    path: String,
    place: PathBuf,
    /// Nothing, if there is no such file. Outside a sparse checkout, it is the index's version.
    pub bytes: Option<Vec<u8>>,
    pub is_tracked: bool,
    /// Is it a symlink onto a file of another name, which has a purpose of its own?
    is_borrowed: bool,
}

impl Repo {
    pub fn editable(&self, cache: &Cache, path: &str) -> Result<Editable> {
        let root = self.root()?;
        let place = disk::inside(root, path)?;
        let real = self.path_of(&place).unwrap_or_else(|| path.to_owned());
        let indexed = self.index()?.find(self, cache, &real)?;
        let bytes = match (disk::read(&place)?, &indexed) {
            (None, Some((file, is_left_out))) if *is_left_out => Some(
                self.blob(file.id)
                    .map_err(|why| anyhow!("{path} is outside this sparse checkout, and {why}"))?,
            ),
            (bytes, _) => bytes,
        };
        let name = |path| paths::name(path).trim_start_matches('.');
        // Where git cannot make symlinks, or has not checked this one out, the index tells.
        let stands_for_link = indexed.as_ref().is_some_and(|(file, _)| {
            file.kind == FileKind::Symlink && bytes.is_some() && self.blob(file.id).ok() == bytes
        });
        Ok(Editable {
            is_borrowed: !self.spelling().is_same(name(&real), name(path)) || stands_for_link,
            is_tracked: indexed.is_some(),
            path: path.to_owned(),
            place,
            bytes,
        })
    }

    /// The path in the work tree of a place whose symlinks are resolved, unless it lies elsewhere.
    pub fn path_of(&self, place: &Path) -> Option<String> {
        let relative = place
            .strip_prefix(self.root().ok()?.canonicalize().ok()?)
            .ok()?;
        let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
        (!parts.iter().any(|part| part == ".git")).then(|| self.spelled(&parts.join("/")))
    }

    pub fn is_tracked(&self, path: &str) -> Result<bool> {
        Ok(self.index()?.find(self, &Cache::default(), path)?.is_some())
    }
}

impl Editable {
    /// For a file whose content shows it to be ours, whatever its real name.
    pub fn allow_link(&mut self) {
        self.is_borrowed = false;
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.ensure_own()?;
        disk::write(&self.place, bytes)
    }

    pub fn remove(&self) -> Result<()> {
        self.ensure_own()?;
        std::fs::remove_file(&self.place).with_context(|| format!("cannot remove {}", self.path))
    }

    fn ensure_own(&self) -> Result<()> {
        ensure!(
            !self.is_borrowed,
            "{} is a symlink onto another file, which is left untouched",
            self.path
        );
        Ok(())
    }
}
