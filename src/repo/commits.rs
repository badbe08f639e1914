//! Commits and their ancestry.

use std::collections::BTreeSet;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Id, Repo, failure};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Commit {
    pub id: Id,
    pub tree: Id,
    /// As the commit records them: a shallow clone may lack them.
    pub parents: Vec<Id>,
    /// The commit date, in seconds since 1970.
    pub time: i64,
    pub author_name: String,
    pub author_email: String,
    pub message: String,
}

impl Commit {
    /// The commit date in UTC, as ISO 8601.
    pub fn date(&self) -> String {
        let date = gix::date::Time::new(self.time, 0)
            .format_or_unix(gix::date::time::format::ISO8601_STRICT);
        date.replace("+00:00", "Z")
    }

    pub fn subject(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }
}

impl Repo {
    /// A commit, if this clone has it.
    pub fn commit(&self, id: Id) -> Option<Commit> {
        let bytes = self.object(id)?;
        let commit = gix::objs::CommitRef::from_bytes(&bytes, id.0.kind()).ok()?;
        let author = commit.author().unwrap_or_default();
        Some(Commit {
            id,
            tree: Id(commit.tree()),
            parents: commit.parents().map(Id).collect(),
            time: commit
                .committer()
                .map_or(0, |committer| committer.seconds()),
            author_name: author.name.to_string(),
            author_email: author.email.to_string(),
            message: commit.message.to_string(),
        })
    }

    /// The commits of `tip --not known`.
    pub fn commits_between(&self, known: &[Id], tip: Id) -> Result<Vec<Id>> {
        self.with(|git| {
            let walk = git
                .rev_walk([tip.0])
                .with_hidden(known.iter().map(|id| id.0));
            let commits = walk.all().map_err(failure)?;
            commits
                .map(|commit| Ok(Id(commit.map_err(failure)?.id)))
                .collect()
        })
    }

    /// The commits of `tips --not known`, in one walk.
    pub fn commits_beyond(&self, known: &[Id], tips: &[Id]) -> Result<Ancestry> {
        self.with(|git| {
            let walk = git
                .rev_walk(tips.iter().map(|id| id.0))
                .with_hidden(known.iter().map(|id| id.0));
            let commits = walk.all().map_err(failure)?.map(|commit| {
                let commit = commit.map_err(failure)?;
                Ok((
                    Id(commit.id),
                    commit.parent_ids.into_iter().map(Id).collect(),
                ))
            });
            commits.collect::<Result<_>>().map(Ancestry)
        })
    }

    /// The commits that `tip --not known` rests on: the tip itself, if it is known already.
    pub fn boundary(&self, known: &[Id], tip: Id) -> Result<BTreeSet<Id>> {
        Ok(self.commits_beyond(known, &[tip])?.boundary(tip))
    }
}

/// Some commits, each with its parents.
#[derive(Default)]
pub struct Ancestry(FxHashMap<Id, Vec<Id>>);

impl Ancestry {
    pub fn contains(&self, id: Id) -> bool {
        self.0.contains_key(&id)
    }

    /// The nearest ancestors of a commit, itself included, that are not among these.
    pub fn boundary(&self, tip: Id) -> BTreeSet<Id> {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![tip]);
        let mut boundary = BTreeSet::new();
        while let Some(id) = pending.pop() {
            match self.0.get(&id) {
                Some(parents) => pending.extend(parents.iter().filter(|id| seen.insert(**id))),
                None => drop(boundary.insert(id)),
            }
        }
        boundary
    }
}
