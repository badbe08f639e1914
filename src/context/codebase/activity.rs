//! How old the project is, how often it changes and how many people change it.
//!
//! History is the line of first parents, each merge with the newest commits that it brought. The
//! log of that line is cached now and then, so a new commit reads only the commits since.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Activity;
use crate::base::text;
use crate::cache::{self, Cache, Key};
use crate::project::Project;
use crate::repo::{Commit, Id, Mailmap, Repo};

const LINE_COMMITS: usize = 3000;
const MERGED_COMMITS: usize = 20;
/// A log is stored again once this many commits lie on top of the last one.
const CHECKPOINT: usize = 16;
const DAY: i64 = 86_400;
/// Parts of the names and addresses of programs that commit.
const BOTS: [&str; 9] = [
    "bot",
    "dependabot",
    "renovate",
    "github-actions",
    "actions@github.com",
    "action@github.com",
    "weblate",
    "crowdin",
    "semantic-release",
];

#[derive(Default, Serialize, Deserialize)]
struct Log {
    /// Names and addresses, as committed.
    authors: Vec<(String, String)>,
    /// Newest first.
    entries: Vec<Entry>,
    reaches_root: bool,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// Tells commits apart, since two merges may bring the same one.
    fingerprint: u64,
    time: i64,
    author: usize,
    is_on_line: bool,
    is_merge: bool,
}

pub fn take(project: &Project) -> Option<Activity> {
    let (tree, cache) = (&project.tree, &project.cache);
    let head = tree.head?;
    let mailmap = tree.file(".mailmap");
    let key = Key::new(
        "activity",
        (head, mailmap.map(|file| file.id), tree.repo.extent()),
    );
    cache.memo(key, || {
        let log = Log::at(&tree.repo, cache, head)?;
        let entries = mailmap.and_then(|file| tree.text(file).ok());
        log.activity(&Mailmap::parse(&entries.unwrap_or_default()))
    })
}

impl Log {
    /// Nothing, if this clone lacks some of the commits.
    fn at(repo: &Repo, cache: &Cache, head: Id) -> Option<Self> {
        let key = |id: Id| Key::new("activity log", id);
        let (mut commits, mut steps, mut next) = (Vec::new(), 0, Some(head));
        let mut log = loop {
            let Some(id) = next.filter(|_| steps < LINE_COMMITS) else {
                break Self {
                    reaches_root: next.is_none(),
                    ..Self::default()
                };
            };
            if let Some(log) = cache.get(key(id)).and_then(|bytes| cache::decode(&bytes)) {
                break log;
            }
            let commit = repo.commit(id)?;
            let merged = merged(repo, &commit)?;
            next = commit.parents.first().copied();
            commits.push((commit, true));
            commits.extend(merged.into_iter().map(|commit| (commit, false)));
            steps += 1;
        };
        log.prepend(commits);
        if steps >= CHECKPOINT {
            cache.put(key(head), cache::encode(&log));
        }
        Some(log)
    }

    fn prepend(&mut self, commits: Vec<(Commit, bool)>) {
        let mut known: FxHashMap<_, _> = self.authors.iter().cloned().zip(0..).collect();
        let entries = commits.into_iter().map(|(commit, is_on_line)| Entry {
            fingerprint: xxhash_rust::xxh3::xxh3_64(commit.id.to_string().as_bytes()),
            time: commit.time,
            is_on_line,
            is_merge: commit.parents.len() > 1,
            author: *known
                .entry((commit.author_name, commit.author_email))
                .or_insert_with_key(|author| {
                    self.authors.push(author.clone());
                    self.authors.len() - 1
                }),
        });
        self.entries.splice(0..0, entries.collect::<Vec<_>>());
        let beyond = self
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.is_on_line)
            .nth(LINE_COMMITS);
        if let Some((end, _)) = beyond {
            self.entries.truncate(end);
            self.reaches_root = false;
        }
    }

    fn activity(&self, mailmap: &Mailmap) -> Option<Activity> {
        let now = self.entries.first()?.time;
        let oldest = self.entries.iter().rfind(|entry| entry.is_on_line)?.time;
        let mut seen = FxHashSet::default();
        let mut commits_by = vec![0; self.authors.len()];
        for entry in self
            .entries
            .iter()
            .filter(|entry| !entry.is_merge && now.saturating_sub(entry.time) <= 365 * DAY)
        {
            *commits_by.get_mut(entry.author)? += usize::from(seen.insert(entry.fingerprint));
        }
        let active = self
            .authors
            .iter()
            .zip(commits_by)
            .filter(|(_, commits)| *commits > 0);
        let resolved = active.map(|((name, email), commits)| {
            let (name, email) = mailmap.resolve(name, email);
            (email, name, commits)
        });
        let mut people: Vec<_> = resolved
            .filter(|(email, name, _)| !is_bot(name) && !is_bot(email))
            .collect();
        let commits = people.iter().map(|(.., commits)| commits).sum();
        // One address is one person, and so is one name.
        people.sort();
        people.dedup_by(|later, first| later.0 == first.0);
        let names: FxHashSet<_> = people.iter().map(|(_, name, _)| name).collect();
        Some(Activity {
            age_days: u32::try_from(now.saturating_sub(oldest) / DAY).unwrap_or(0),
            is_whole: self.reaches_root,
            commits,
            authors: names.len(),
        })
    }
}

/// The newest commits of the branch that a merge brought, back to another merge.
fn merged(repo: &Repo, merge: &Commit) -> Option<Vec<Commit>> {
    let mut commits = Vec::new();
    let mut next = merge.parents.get(1).copied();
    while let Some(id) =
        next.filter(|id| commits.len() < MERGED_COMMITS && Some(id) != merge.parents.first())
    {
        let commit = repo.commit(id)?;
        // A branch often ends by merging the main line into itself.
        next = commit
            .parents
            .first()
            .copied()
            .filter(|_| commit.parents.len() == 1 || commits.is_empty());
        commits.push(commit);
    }
    Some(commits)
}

/// Does a name or an address hold a word that programs go by?
fn is_bot(author: &str) -> bool {
    BOTS.iter().any(|mark| text::has_phrase(author, mark))
}
