//! Refs and git's configuration.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::{Id, Repo, failure};

impl Repo {
    /// The commit that a revision names, through any tags.
    pub fn resolve(&self, revision: &str) -> Result<Id> {
        let spec = format!("{revision}^{{commit}}");
        let id = if let Some(id) = Id::parse(revision).and_then(|id| self.peel(id)) {
            Some(id)
        } else if self.is_reftable() {
            let ids = self.ask_git(&[
                "rev-parse",
                "--verify",
                "--quiet",
                "--end-of-options",
                &spec,
            ])?;
            Id::parse(ids.trim())
        } else {
            self.with(|git| {
                let object = git.rev_parse_single(revision).ok()?.object().ok()?;
                Some(Id(object.peel_to_commit().ok()?.id))
            })
        };
        id.with_context(|| {
            format!("unknown revision `{revision}`: it names no commit in this clone")
        })
    }

    /// The commit that an object is, or that a tag leads to.
    pub fn peel(&self, id: Id) -> Option<Id> {
        self.with(|git| {
            let object = (id.0.kind() == git.object_hash()).then(|| git.find_object(id.0))?;
            Some(Id(object.ok()?.peel_to_commit().ok()?.id))
        })
    }

    /// The tips of the remotes' default branches, where this clone knows them.
    pub fn remote_heads(&self) -> Vec<Id> {
        let remotes: Vec<_> =
            self.with(|git| git.remote_names().iter().map(ToString::to_string).collect());
        let head = |name: &String| self.resolve(&format!("refs/remotes/{name}/HEAD")).ok();
        remotes.iter().filter_map(head).collect()
    }

    /// HEAD's commit, which an unborn branch does not have.
    pub fn head(&self) -> Option<Id> {
        if self.is_reftable() {
            return self.resolve("HEAD").ok();
        }
        self.with(|git| git.head_id().ok().map(|id| Id(id.detach())))
    }

    /// The commits being merged into HEAD.
    pub fn merge_heads(&self) -> Vec<Id> {
        let heads = std::fs::read_to_string(self.git_dir().join("MERGE_HEAD"));
        heads
            .unwrap_or_default()
            .lines()
            .filter_map(Id::parse)
            .collect()
    }

    /// What the refs under a prefix such as `refs/tags/` point at, through any tags.
    pub fn refs_under(&self, prefix: &str) -> Result<Vec<Id>> {
        if self.is_reftable() {
            let format =
                "--format=%(if)%(*objectname)%(then)%(*objectname)%(else)%(objectname)%(end)";
            let ids = self.ask_git(&["for-each-ref", format, prefix])?;
            return Ok(ids.lines().filter_map(Id::parse).collect());
        }
        self.with(|git| {
            let refs = git.references().map_err(failure)?;
            let matching = refs.prefixed(prefix).map_err(failure)?.flatten();
            Ok(matching
                .filter_map(|mut found| Some(Id(found.peel_to_id().ok()?.detach())))
                .collect())
        })
    }

    pub fn config(&self, key: &str) -> Option<String> {
        self.with(|git| {
            git.config_snapshot()
                .string(key)
                .map(|value| value.to_string())
        })
    }

    pub(super) fn switch(&self, key: &str) -> Option<bool> {
        self.with(|git| git.config_snapshot().boolean(key))
    }

    /// The folder that `core.hooksPath` names, and whether this repository's own config set it.
    pub fn hooks_path(&self) -> Option<(PathBuf, bool)> {
        const KEY: &str = "core.hooksPath";
        self.with(|git| {
            let config = git.config_snapshot();
            let path = match config.string(KEY)?.is_empty() {
                true => PathBuf::new(),
                false => config.trusted_path(KEY).ok()??,
            };
            let local = config.plumbing().string_filter(KEY, |section| {
                section.source.kind() == gix::config::source::Kind::Repository
            });
            Some((path, local.is_some()))
        })
    }

    /// gix reads the objects of such a repository, but not its refs.
    pub(super) fn is_reftable(&self) -> bool {
        self.config("extensions.refStorage")
            .is_some_and(|format| format == "reftable")
    }

    pub(super) fn ask_git(&self, args: &[&str]) -> Result<String> {
        let mut git = Command::new("git");
        git.arg("--git-dir")
            .arg(self.git_dir())
            .args(args)
            .env("GIT_NO_LAZY_FETCH", "1");
        let output = git
            .output()
            .context("reading a reftable repository needs `git` on the PATH")?;
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}
