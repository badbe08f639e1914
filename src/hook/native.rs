//! Installing and removing truedoc's own hook scripts. Every step leaves a hook that works.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::folder::Hooks;
use super::script::{self, State};
use super::{Stage, earlier};
use crate::base::disk;
use crate::repo::Repo;

/// The scripts look for an earlier hook under their own name with this ending.
pub const EARLIER: &str = ".before-truedoc";

pub enum Installed {
    Alone,
    AfterEarlier,
    Already,
    /// The hook that is there stays. If it is a shell script, there is a line to add to it.
    No {
        reason: &'static str,
        line: Option<String>,
    },
}

pub enum Removed {
    Nothing,
    All,
    OwnLines,
    No(&'static str),
}

pub fn install(repo: &Repo, hooks: &Hooks, stage: Stage) -> Result<Installed> {
    let (path, moved) = (hooks.path(stage, ""), hooks.path(stage, EARLIER));
    tidy(hooks, stage)?;
    if hooks.is_ours(stage, "") {
        let is_untouched = matches!(
            script::state(&hooks.text(stage, ""), stage),
            State::Untouched
        );
        // The first release moved hooks that it should have left.
        let is_misplaced = earlier::sign_of_harm(&moved).is_some()
            || exists(&moved) && hooks.in_work_tree.is_some();
        if !is_misplaced || !is_untouched {
            return renew(repo, hooks, stage, is_untouched);
        }
        rename(&moved, &path)?;
    }
    if !exists(&path) {
        write_script(hooks, stage)?;
        return Ok(Installed::Alone);
    }
    if hooks.calls_truedoc(stage) {
        return Ok(Installed::Already);
    }
    let reason = match () {
        () if hooks.in_work_tree.is_some() => Some("its folder is part of the project"),
        () if exists(&moved) => Some("another hook was moved aside there before"),
        () => earlier::reason_to_stay(&path),
    };
    if let Some(reason) = reason {
        let line = earlier::is_shell(&hooks.text(stage, "")).then(|| line_for(&path, stage));
        return Ok(Installed::No { reason, line });
    }
    // A copy comes first, so that git never finds the place empty.
    copy(&path, &moved).with_context(|| format!("cannot write {}", moved.display()))?;
    if let Err(error) = write_script(hooks, stage) {
        tidy(hooks, stage)?;
        return Err(error);
    }
    Ok(Installed::AfterEarlier)
}

/// Removes the stage's script and puts the earlier hook back.
pub fn uninstall(repo: &Repo, hooks: &Hooks, stage: Stage) -> Result<Removed> {
    let was_interrupted = tidy(hooks, stage)?;
    // pre-commit and prek move a hook that they find to `.legacy`, and lefthook to `.old`.
    let mut endings = ["", ".legacy", ".old"].into_iter();
    let Some(ending) = endings.find(|ending| hooks.is_ours(stage, ending)) else {
        return Ok(match () {
            () if hooks.calls_truedoc(stage) => {
                Removed::No("it is your own; remove truedoc's line from it")
            }
            () if was_interrupted => Removed::All,
            () => Removed::Nothing,
        });
    };
    let (path, moved) = (hooks.path(stage, ending), hooks.path(stage, EARLIER));
    let text = hooks.text(stage, ending);
    match script::state(&text, stage) {
        _ if path.is_symlink() => {}
        State::Untouched => {}
        State::Extended(lines) if !text.contains(char::REPLACEMENT_CHARACTER) => {
            disk::write(
                &path,
                script::without_truedoc(&lines, exists(&moved)).as_bytes(),
            )?;
            return Ok(Removed::OwnLines);
        }
        _ => return Ok(Removed::No("it was edited; remove truedoc's lines from it")),
    }
    if exists(&moved) {
        rename(&moved, &path)?;
    } else if is_tracked(repo, hooks, stage, ending)? {
        return Ok(Removed::No(
            "it is tracked; `git rm` removes it for the whole team",
        ));
    } else {
        remove(&path)?;
    }
    Ok(Removed::All)
}

/// Brings an installed script up to date, as far as it is ours to change.
fn renew(repo: &Repo, hooks: &Hooks, stage: Stage, is_untouched: bool) -> Result<Installed> {
    let path = hooks.path(stage, "");
    if path.is_symlink() {
        return Ok(Installed::Already);
    }
    if is_untouched && !is_tracked(repo, hooks, stage, "")? {
        write_script(hooks, stage)?;
        return Ok(match exists(&hooks.path(stage, EARLIER)) {
            true => Installed::AfterEarlier,
            false => Installed::Alone,
        });
    }
    if let Ok(old) = fs::read_to_string(&path) {
        let new = with_binary(hooks, &old);
        if new != old {
            disk::write(&path, new.as_bytes())?;
        }
    }
    Ok(Installed::Already)
}

/// Undoes what an interrupted `install` left, and says whether there was anything.
fn tidy(hooks: &Hooks, stage: Stage) -> Result<bool> {
    let (path, moved) = (hooks.path(stage, ""), hooks.path(stage, EARLIER));
    if exists(&moved) && !exists(&path) {
        rename(&moved, &path)?;
    } else if fs::read(&moved).is_ok_and(|bytes| fs::read(&path).is_ok_and(|it| it == bytes))
        && !path.is_symlink()
    {
        remove(&moved)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn line_for(path: &Path, stage: Stage) -> String {
    let line = stage.shell_line();
    match earlier::serves_other_stages(path) {
        true => format!("case $0 in */{}) {line} ;; esac", stage.name()),
        false => line,
    }
}

fn is_tracked(repo: &Repo, hooks: &Hooks, stage: Stage, ending: &str) -> Result<bool> {
    let path = hooks.path_in_work_tree(stage, ending);
    path.map_or(Ok(false), |path| repo.is_tracked(&path))
}

fn with_binary(hooks: &Hooks, text: &str) -> String {
    let binary = std::env::current_exe().ok().filter(|_| hooks.is_private);
    script::with_fallback(text, binary.as_deref())
}

fn write_script(hooks: &Hooks, stage: Stage) -> Result<()> {
    let (path, text) = (
        hooks.path(stage, ""),
        with_binary(hooks, script::current(stage)),
    );
    disk::swap(&path, text.as_bytes(), make_executable)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A broken symlink exists too, and must not be lost.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn copy(from: &Path, to: &Path) -> std::io::Result<()> {
    let about = from.metadata()?;
    disk::swap(to, &fs::read(from)?, |new| disk::take_after(new, &about))
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to)
        .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}

fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
}

#[cfg(unix)]
fn make_executable(file: &fs::File) -> std::io::Result<()> {
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
fn make_executable(_: &fs::File) -> std::io::Result<()> {
    Ok(())
}
