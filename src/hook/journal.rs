//! What is kept of an agent's session between its turns: where it began, and what it has been told.
//! It is no part of the cache, since losing it changes what is said.

use std::collections::BTreeSet;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::base::disk;
use crate::base::order::Order;
use crate::repo::{Change, Id, Move, Repo};

/// In the work tree's own git directory, as its reflog is.
const FOLDER: &str = "truedoc-sessions";
const MOST_SESSIONS: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    /// HEAD when the session began, and the reflog entry that had brought it there.
    start: Option<Id>,
    last_move: Option<Move>,
    /// The session's changes when they were last judged.
    judged: BTreeSet<u64>,
    said: BTreeSet<u64>,
}

/// A session's file. While this lives, no other run reads or writes one.
pub struct Place {
    path: PathBuf,
    _lock: Option<fs::File>,
}

impl Place {
    pub fn of(repo: &Repo, session_id: &str) -> Result<Self> {
        let folder = repo.git_dir().join(FOLDER);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Self {
            path: folder.join(format!("{:032x}.json", xxh3_128(session_id.as_bytes()))),
            _lock: disk::lock(&folder),
        })
    }

    /// A damaged journal counts as none.
    pub fn read(&self) -> Option<Journal> {
        serde_json::from_slice(&fs::read(&self.path).ok()?).ok()
    }

    pub fn write(&self, journal: &Journal) -> Result<()> {
        if let Some(folder) = self.path.parent().filter(|_| !self.path.exists()) {
            make_room(folder);
        }
        disk::write(&self.path, &serde_json::to_vec(journal)?)
    }
}

fn make_room(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    files.order();
    for (_, path) in files.iter().rev().skip(MOST_SESSIONS - 1) {
        let _ = fs::remove_file(path);
    }
}

pub fn forget_all(repo: &Repo) {
    let _ = fs::remove_dir_all(repo.git_dir().join(FOLDER));
}

impl Journal {
    /// From here on, work is the session's own. What it has been told stays.
    pub fn begin(&mut self, repo: &Repo) {
        self.start = repo.head();
        self.last_move = repo.moves(|_| true).pop();
    }

    /// For a session whose SessionStart hook did not run. It began when its transcript was created.
    /// Without a transcript, the unpushed commits count as its work, and without a remote none do.
    pub fn reconstructed(repo: &Repo, transcript: Option<&Path>) -> Self {
        let mut journal = Self::default();
        journal.begin(repo);
        let earlier = match transcript.and_then(birth) {
            Some(time) => repo.moves(|it| it.time <= time).pop(),
            None => last_pushed(repo),
        };
        if let Some(earlier) = earlier {
            (journal.start, journal.last_move) = (Some(earlier.to), Some(earlier));
        }
        journal
    }

    /// The commits that the session's work rests on. What it pulled, merged or switched to is
    /// among them, and so is not held against it.
    pub fn bases(&self, repo: &Repo) -> Result<Vec<Id>> {
        let own = self.own_commits(repo)?;
        let (mut seen, mut pending) = (FxHashSet::default(), Vec::from_iter(repo.head()));
        let mut bases = Vec::new();
        while let Some(id) = pending.pop() {
            match own.contains(&id).then(|| repo.commit(id)).flatten() {
                Some(commit) => {
                    pending.extend(commit.parents.iter().filter(|id| seen.insert(**id)));
                }
                None => bases.push(id),
            }
        }
        // After an amend, a reset or a rebase, the start is no ancestor of HEAD. It stays a base,
        // so that its old findings are not blamed on the session.
        for id in repo.merge_heads().into_iter().chain(self.start) {
            if !bases.contains(&id) && repo.has(id) {
                bases.push(id);
            }
        }
        Ok(bases)
    }

    fn own_commits(&self, repo: &Repo) -> Result<FxHashSet<Id>> {
        let last = self.last_move.as_ref();
        let is_earlier = |it: &Move| last.is_some_and(|last| it == last || it.time < last.time);
        let moves = repo.moves(is_earlier);
        // Without a reflog, only ancestry tells.
        if let (true, Some(head)) = (moves.is_empty(), repo.head()) {
            let start = Vec::from_iter(self.start.filter(|id| repo.has(*id)));
            let grew = start
                .iter()
                .all(|id| (repo.commits_between(&[head], *id)).is_ok_and(|lost| lost.is_empty()));
            let since = grew.then(|| repo.commits_between(&start, head));
            return Ok(since.transpose()?.into_iter().flatten().collect());
        }
        let made = moves
            .iter()
            .filter(|it| !is_earlier(it) && it.made_the_commit());
        Ok(made.map(|it| it.to).collect())
    }

    /// Takes note of the changes, and gives the paths of those that are new. It gives nothing if
    /// they are just as they were.
    pub fn judge<'a>(&mut self, changes: &'a [Change]) -> Option<FxHashSet<&'a str>> {
        let key_of = |change: &Change| key((&change.path, change.new));
        let before = std::mem::replace(&mut self.judged, changes.iter().map(key_of).collect());
        let new = changes.iter().filter(|it| !before.contains(&key_of(it)));
        (before != self.judged).then(|| new.map(|it| it.path.as_str()).collect())
    }

    /// Takes note that something is said, and tells whether that is for the first time.
    pub fn say(&mut self, subject: impl Hash) -> bool {
        self.said.insert(key(subject))
    }
}

fn key(subject: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    subject.hash(&mut hasher);
    hasher.digest()
}

fn birth(file: &Path) -> Option<i64> {
    let created = fs::metadata(file).ok()?.created().ok()?;
    let age = created.duration_since(UNIX_EPOCH).ok()?;
    i64::try_from(age.as_secs()).ok()
}

/// The latest move after which HEAD was not on a commit that is still to be pushed.
fn last_pushed(repo: &Repo) -> Option<Move> {
    let pushed = Some(repo.refs_under("refs/remotes/").ok()?).filter(|tips| !tips.is_empty())?;
    let unpushed = repo.commits_beyond(&pushed, &[repo.head()?]).ok()?;
    repo.moves(|it| !unpushed.contains(it.to)).pop()
}
