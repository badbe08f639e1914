//! The repository that a command works on, and its cache.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Checkout, Target};
use crate::base::{disk, log};
use crate::cache::Cache;
use crate::repo::Repo;

pub struct Session {
    pub repo: Repo,
    pub cache: Cache,
}

impl Session {
    pub fn here(keeps_cache: bool) -> Result<Self> {
        let here = std::env::current_dir().context("cannot read the current folder")?;
        Self::at(&here, keeps_cache)
    }

    /// The repository that holds a folder, whose path is absolute.
    pub fn at(folder: &Path, keeps_cache: bool) -> Result<Self> {
        let repo = Repo::discover(folder)?;
        disk::stage_in(repo.git_dir());
        let cache = if keeps_cache {
            Cache::open(repo.common_dir().join("truedoc"))
        } else {
            Cache::default()
        };
        Ok(Self { repo, cache })
    }

    /// The same repository, with the refs, settings and cache that it has now.
    pub fn reopen(&self) -> Result<Self> {
        Self::here(self.cache.is_kept())
    }

    /// The same for a repository elsewhere, and with all that this session has worked out.
    pub fn reopen_at(&self, folder: &Path) -> Result<Self> {
        self.cache.save();
        Self::at(folder, self.cache.is_kept())
    }

    pub fn checkout(&self, target: Target) -> Result<Checkout> {
        Checkout::open(&self.repo, &self.cache, target)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.cache.save();
        log::print_tallies();
    }
}
