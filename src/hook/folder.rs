//! The folder from which git runs hooks, and what lies in it.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Stage, script};
use crate::base::disk;
use crate::repo::Repo;

pub struct Hooks {
    /// With its symlinks followed.
    pub folder: PathBuf,
    /// Is it named by the user's or the system's config, and so shared with other repositories?
    pub is_global: bool,
    /// Its path in the work tree, if that is where it lies. Then it is the team's.
    pub in_work_tree: Option<String>,
    /// Is it where nobody will commit it, and so may hold a path of this machine?
    pub is_private: bool,
}

impl Hooks {
    /// It is an error if git would run no hook at all.
    pub fn of(repo: &Repo) -> Result<Self> {
        ensure!(
            repo.is_trusted(),
            "another user owns this repository, so git runs no hook here; `git config --global --add safe.directory` with its path changes that"
        );
        let Some((path, is_local)) = repo.hooks_path() else {
            return Ok(Self::default_of(repo));
        };
        ensure!(
            !["", "/dev/null"].map(Path::new).contains(&path.as_path()),
            "core.hooksPath is '{}', which switches all hooks off",
            path.display()
        );
        let root = repo.root().unwrap_or(repo.git_dir());
        let is_in_tree = path.components().all(|part| {
            matches!(part, Component::Normal(name) if name != ".git") || part == Component::CurDir
        });
        let folder = if is_in_tree {
            disk::inside(root, &path)?
        } else {
            root.join(&path)
        };
        Ok(Self::at(repo, &folder, !is_local))
    }

    /// The folder that git uses unless `core.hooksPath` names another.
    pub fn default_of(repo: &Repo) -> Self {
        Self::at(repo, &repo.common_dir().join("hooks"), false)
    }

    fn at(repo: &Repo, folder: &Path, is_global: bool) -> Self {
        let folder = real(folder);
        let is_in_git = folder.starts_with(real(repo.common_dir()));
        let is_in_some_work_tree = || folder.ancestors().any(|above| above.join(".git").exists());
        Self {
            is_private: is_in_git || is_global && !is_in_some_work_tree(),
            in_work_tree: repo.path_of(&folder).filter(|_| !is_in_git),
            is_global,
            folder,
        }
    }

    pub fn path(&self, stage: Stage, ending: &str) -> PathBuf {
        self.folder.join(format!("{}{ending}", stage.name()))
    }

    pub fn text(&self, stage: Stage, ending: &str) -> String {
        text(&self.path(stage, ending))
    }

    pub fn is_ours(&self, stage: Stage, ending: &str) -> bool {
        script::is_ours(&self.text(stage, ending), stage)
    }

    /// Does the user's own hook call truedoc, itself or from its `.d` folder?
    pub fn calls_truedoc(&self, stage: Stage) -> bool {
        let own = self.text(stage, "");
        let mut parts = fs::read_dir(self.path(stage, ".d"))
            .into_iter()
            .flatten()
            .flatten();
        let calls = |text: &str| stage.is_called_in(text) || script::is_ours(text, stage);
        stage.is_called_in(&own)
            || own.contains(".d") && parts.any(|part| calls(&text(&part.path())))
    }

    /// A hook's path in the work tree, if it lies there.
    pub fn path_in_work_tree(&self, stage: Stage, ending: &str) -> Option<String> {
        let path = format!("{}/{}{ending}", self.in_work_tree.as_ref()?, stage.name());
        Some(path.trim_start_matches('/').to_owned())
    }

    /// Our scripts that the team may want to commit.
    pub fn scripts_in_work_tree(&self) -> Vec<String> {
        let ours = Stage::ALL.into_iter().filter(|it| self.is_ours(*it, ""));
        ours.filter_map(|stage| self.path_in_work_tree(stage, ""))
            .collect()
    }
}

pub fn text(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// A path with the symlinks followed as far as it exists.
fn real(path: &Path) -> PathBuf {
    let found = path.ancestors().find_map(|above| {
        let mut real = above.canonicalize().ok()?;
        real.extend(path.strip_prefix(above).ok()?);
        Some(real)
    });
    found.unwrap_or_else(|| path.to_owned())
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata()
        .is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(path: &Path) -> bool {
    path.is_file()
}
