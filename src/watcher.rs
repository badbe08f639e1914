//! Waiting for the work tree or HEAD to change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use notify::event::{CreateKind, ModifyKind};
use notify::{ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::repo::Repo;

/// An editor's save and a checkout are bursts of events. One ends after this much silence.
const SETTLE: Duration = Duration::from_millis(150);
const LONGEST_BURST: Duration = Duration::from_secs(2);
/// What changes in a git directory when HEAD or the index does.
const GIT_STATE: [&str; 5] = ["HEAD", "index", "packed-refs", "refs", "reftable"];

/// Folders are watched one by one, so that ignored ones such as `node_modules` cost no watch.
pub struct Watcher {
    repo: Repo,
    root: PathBuf,
    git_dirs: [PathBuf; 2],
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watched: BTreeSet<PathBuf>,
}

impl Watcher {
    pub fn new(repo: &Repo) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let config = notify::Config::default().with_follow_symlinks(false);
        let mut watcher = Self {
            repo: repo.clone(),
            root: repo.root()?.canonicalize()?,
            git_dirs: [
                repo.git_dir().canonicalize()?,
                repo.common_dir().canonicalize()?,
            ],
            watcher: RecommendedWatcher::new(sender, config)
                .context("cannot watch files; the system's limit on watchers may be used up")?,
            events,
            watched: BTreeSet::new(),
        };
        for folder in watcher.git_dirs.clone() {
            watcher.watch(&folder, RecursiveMode::NonRecursive)?;
            watcher.watch(&folder.join("refs/heads"), RecursiveMode::Recursive)?;
            watcher.watch(&folder.join("reftable"), RecursiveMode::NonRecursive)?;
        }
        watcher.watch_tree(watcher.root.clone(), &|_| false)?;
        Ok(watcher)
    }

    /// Returns after a change that can matter. `is_tracked` says which ignored paths still do, and
    /// `is_own` which files the caller has just written itself.
    pub fn wait(
        &mut self,
        is_tracked: impl Fn(&str) -> bool,
        is_own: impl Fn(&str) -> bool,
    ) -> Result<()> {
        self.watch_tree(self.root.clone(), &is_tracked)?;
        loop {
            let mut burst = vec![self.events.recv()?];
            let start = Instant::now();
            burst.extend(
                std::iter::from_fn(|| self.events.recv_timeout(SETTLE).ok())
                    .take_while(|_| start.elapsed() < LONGEST_BURST),
            );
            // A burst that was cut short has lost an event.
            let mut matters = start.elapsed() >= LONGEST_BURST;
            let mut touched = BTreeSet::new();
            for event in burst {
                let event = event.or_else(|error| explain(error).map(|()| Event::default()))?;
                matters |= event.need_rescan();
                if matches!(
                    event.kind,
                    EventKind::Remove(_)
                        | EventKind::Create(CreateKind::Folder)
                        | EventKind::Modify(ModifyKind::Name(_))
                ) {
                    self.watched
                        .retain(|folder| !event.paths.iter().any(|path| folder.starts_with(path)));
                }
                if !event.kind.is_access() {
                    touched.extend(event.paths);
                }
            }
            let (in_git, in_tree): (Vec<_>, Vec<_>) = touched
                .into_iter()
                .partition(|path| self.git_dirs.iter().any(|git| path.starts_with(git)));
            matters |= in_git.iter().any(|path| self.is_git_state(path));
            let changed = self.not_ignored(in_tree, &is_tracked)?;
            // A temporary file that has gone again is no change.
            let is_change = |(path, name): &(PathBuf, String)| {
                !is_own(name)
                    && (path.symlink_metadata().is_ok()
                        || is_tracked(name)
                        || !name.contains(".tmp"))
            };
            if matters || changed.iter().any(is_change) {
                return self.watch_tree(self.root.clone(), &is_tracked);
            }
        }
    }

    fn is_git_state(&self, path: &Path) -> bool {
        let mut firsts = self
            .git_dirs
            .iter()
            .filter_map(|git| path.strip_prefix(git).ok()?.iter().next());
        firsts.any(|first| GIT_STATE.iter().any(|name| first == *name))
    }

    /// Watches every folder that git does not ignore, level by level.
    fn watch_tree(&mut self, root: PathBuf, is_tracked: &impl Fn(&str) -> bool) -> Result<()> {
        let mut level = vec![root];
        while !level.is_empty() {
            let mut next = Vec::new();
            for folder in level {
                self.watch(&folder, RecursiveMode::NonRecursive)?;
                let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
                let folders = entries.filter(|entry| {
                    entry.file_type().is_ok_and(|kind| kind.is_dir()) && entry.file_name() != ".git"
                });
                next.extend(folders.map(|entry| entry.path()));
            }
            level = self
                .not_ignored(next, is_tracked)?
                .into_iter()
                .map(|(path, _)| path)
                .collect();
        }
        Ok(())
    }

    /// Each path that counts, with its name in the repository.
    fn not_ignored(
        &self,
        paths: Vec<PathBuf>,
        is_tracked: &impl Fn(&str) -> bool,
    ) -> Result<Vec<(PathBuf, String)>> {
        let name = |path: &Path| {
            let parts: Vec<_> = path
                .strip_prefix(&self.root)
                .ok()?
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            Some(parts.join("/"))
        };
        let named: Vec<_> = paths
            .into_iter()
            .filter_map(|path| Some((path.clone(), name(&path)?)))
            .collect();
        let ignored = self
            .repo
            .ignored_on_disk(named.iter().map(|(_, name)| name.as_str()))?;
        Ok(named
            .into_iter()
            .zip(ignored)
            .filter(|((_, name), ignored)| !ignored || is_tracked(name))
            .map(|(named, _)| named)
            .collect())
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        if !self.watched.insert(folder.to_owned()) {
            return Ok(());
        }
        self.watcher.watch(folder, mode).or_else(explain)
    }
}

/// A folder that has gone or cannot be read is no reason to stop; the system's limit is.
fn explain(error: notify::Error) -> Result<()> {
    if matches!(error.kind, ErrorKind::MaxFilesWatch) {
        bail!(
            "the system's limit on watched folders is used up; on Linux, raise it with `sysctl fs.inotify.max_user_watches=524288`"
        );
    }
    Ok(())
}
