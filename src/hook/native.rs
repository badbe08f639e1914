//! Installing and removing truedoc's own hook scripts.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Stage;
use crate::base::disk;
use crate::repo::Repo;

/// The scripts look for an earlier hook under their own name with this ending.
pub const EARLIER: &str = ".before-truedoc";
const NO_BINARY: &str = "installed=''";

/// The folder from which git runs hooks.
pub struct Hooks {
    pub folder: PathBuf,
    /// Is it named by the user's or the system's config, and so shared with other repositories?
    pub is_global: bool,
    /// Is it in the git directory, where nobody will commit it?
    is_private: bool,
}

impl Hooks {
    pub fn of(repo: &Repo) -> Result<Self> {
        let Some((path, is_local)) = repo.hooks_path() else {
            return Ok(Self::default_of(repo));
        };
        let root = repo.root().unwrap_or(repo.git_dir());
        let is_in_tree = path.components().all(|part| {
            matches!(part, Component::Normal(name) if name != ".git") || part == Component::CurDir
        });
        let folder = if is_in_tree {
            disk::inside(root, &path)?
        } else {
            root.join(&path)
        };
        Ok(Self {
            is_private: folder.starts_with(repo.common_dir()),
            is_global: !is_local,
            folder,
        })
    }

    /// The folder that git uses unless `core.hooksPath` names another.
    pub fn default_of(repo: &Repo) -> Self {
        let common = repo.common_dir();
        let folder = common
            .canonicalize()
            .unwrap_or(common.to_owned())
            .join("hooks");
        Self {
            folder,
            is_global: false,
            is_private: true,
        }
    }

    pub fn path(&self, stage: Stage, ending: &str) -> PathBuf {
        self.folder.join(format!("{}{ending}", stage.name()))
    }

    pub fn text(&self, stage: Stage, ending: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(stage, ending)).unwrap_or_default())
            .into_owned()
    }

    pub fn is_ours(&self, stage: Stage, ending: &str) -> bool {
        self.text(stage, ending)
            .contains(&format!("# truedoc's {} hook.", stage.name()))
    }

    /// Writes the stage's script. Returns whether an earlier hook runs before it.
    pub fn install(&self, stage: Stage) -> Result<bool> {
        let (path, earlier) = (self.path(stage, ""), self.path(stage, EARLIER));
        if exists(&path) && !self.is_ours(stage, "") {
            ensure!(
                !exists(&earlier),
                "{} and {} both exist; merge or remove one, and install again",
                path.display(),
                earlier.display()
            );
            rename(&path, &earlier)?;
        }
        disk::write(&path, self.script(stage).as_bytes())?;
        make_executable(&path)
            .with_context(|| format!("cannot make {} executable", path.display()))?;
        Ok(exists(&earlier))
    }

    /// Removes the stage's script and puts the earlier hook back. Returns whether there was one.
    pub fn uninstall(&self, stage: Stage) -> Result<bool> {
        // pre-commit and prek move a hook that they find to `.legacy`, and lefthook to `.old`.
        let Some(ending) = ["", ".legacy", ".old"]
            .into_iter()
            .find(|ending| self.is_ours(stage, ending))
        else {
            return Ok(false);
        };
        let (path, earlier) = (self.path(stage, ending), self.path(stage, EARLIER));
        if exists(&earlier) {
            rename(&earlier, &path)?;
        } else {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(true)
    }

    /// The binary that an installed script falls back on.
    pub fn fallback_binary(&self, stage: Stage) -> Option<PathBuf> {
        let text = self.text(stage, "");
        let quoted = text
            .lines()
            .find_map(|line| line.strip_prefix("installed="))?;
        shlex::split(quoted)?.pop().map(PathBuf::from)
    }

    fn script(&self, stage: Stage) -> String {
        let script = match stage {
            Stage::PostCommit => include_str!("../../hooks/post-commit"),
            Stage::PrePush => include_str!("../../hooks/pre-push"),
            Stage::PreCommit => include_str!("../../hooks/pre-commit"),
        };
        let binary = std::env::current_exe()
            .ok()
            .filter(|_| self.is_private || self.is_global);
        let quoted = binary
            .as_deref()
            .and_then(|path| shlex::try_quote(path.to_str()?).ok());
        quoted.map_or(script.to_owned(), |path| {
            script.replacen(NO_BINARY, &format!("installed={path}"), 1)
        })
    }
}

/// A broken symlink exists too, and must not be lost.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to)
        .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}

#[cfg(unix)]
fn make_executable(path: &Path) -> std::io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata()
        .is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> std::io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn is_executable(path: &Path) -> bool {
    path.is_file()
}
