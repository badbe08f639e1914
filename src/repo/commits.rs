//! Commits and their ancestry.

use std::collections::BTreeSet;

use anyhow::Result;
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

    /// The commits that `tip --not known` rests on: the tip itself, if it is known already.
    pub fn boundary(&self, known: &[Id], tip: Id) -> Result<BTreeSet<Id>> {
        let new: BTreeSet<Id> = self.commits_between(known, tip)?.into_iter().collect();
        if new.is_empty() {
            return Ok([tip].into());
        }
        let parents = new
            .iter()
            .filter_map(|id| self.commit(*id))
            .flat_map(|commit| commit.parents);
        Ok(parents.filter(|parent| !new.contains(parent)).collect())
    }
}
