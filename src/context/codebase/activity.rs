//! How old the project is, how often it changes and how many people change it.
//!
//! People and commits are counted over all ancestors. The log is
//! cached now and then, so a new commit reads only the commits since.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Activity;
use crate::base::text;
use crate::cache::{self, Cache, Key};
use crate::project::Project;
use crate::repo::{Commit, Id, Mailmap, Repo};

/// A log is stored again once this many commits lie on top of the last one.
const CHECKPOINT: usize = 16;
const DAY: i64 = 86_400;
const YEAR: i64 = 365 * DAY;
/// Parts of the names and addresses of programs that commit.
const BOTS: [&str; 15] = [
    "laravelshift.com",
    "noreply@anthropic.com",
    "cursoragent",
    "copilot",
    "imgbot",
    "transifex",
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
    /// Every ancestor from `since` on.
    entries: Vec<Entry>,
    since: i64,
    /// The date of the commit that the line of first parents starts with.
    born: i64,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    fingerprint: u64,
    time: i64,
    author: usize,
}

/// Nothing without commits, and in a shallow clone.
pub fn activity(project: &Project) -> Option<Activity> {
    let (tree, cache) = (&project.tree, &project.cache);
    let head = tree.head()?;
    let mailmap = tree.file(".mailmap");
    let key = Key::new(
        "activity",
        (head, mailmap.map(|file| file.id()), tree.repo.extent()),
    );
    cache.memo(key, || {
        let now = tree.repo.commit(head)?.time;
        let log = Log::at(&tree.repo, cache, head, now)?;
        let entries = mailmap.and_then(|file| tree.text(file).ok());
        log.activity(now, &Mailmap::parse(&entries.unwrap_or_default()))
    })
}

impl Log {
    /// Nothing, if this clone lacks some of the commits.
    fn at(repo: &Repo, cache: &Cache, head: Id, now: i64) -> Option<Self> {
        let key = |id: Id| Key::new("activity log", id);
        let (mut line, mut id) = (Vec::new(), head);
        let mut log = loop {
            let stored = cache.get(key(id)).and_then(|it| cache::decode::<Self>(&it));
            if let Some(log) = stored.filter(|log| log.since <= now.saturating_sub(YEAR)) {
                break log;
            }
            let commit = bare(repo, id)?;
            let (parent, born) = (commit.parents.first().copied(), commit.time);
            line.push(commit);
            match parent {
                Some(parent) => id = parent,
                None => {
                    break Self {
                        born,
                        since: i64::MIN,
                        ..Self::default()
                    };
                }
            }
        };
        let is_worth_storing = line.len() >= CHECKPOINT;
        log.add(repo, line)?;
        if is_worth_storing {
            // The second year lets most branches be followed back to a known commit.
            log.since = log.since.max(now.saturating_sub(2 * YEAR));
            log.entries.retain(|entry| entry.time >= log.since);
            cache.put(key(head), cache::encode(&log));
        }
        Some(log)
    }

    /// Adds these commits, and all their ancestors that the log lacks.
    fn add(&mut self, repo: &Repo, mut pending: Vec<Commit>) -> Option<()> {
        let mut authors: FxHashMap<_, _> = self.authors.iter().cloned().zip(0..).collect();
        let mut seen: FxHashSet<_> = self.entries.iter().map(|it| it.fingerprint).collect();
        seen.extend(pending.iter().map(|commit| fingerprint(commit.id)));
        while let Some(commit) = pending.pop() {
            for &parent in &commit.parents {
                if seen.insert(fingerprint(parent)) {
                    pending.push(bare(repo, parent)?);
                }
            }
            let author = authors.entry((commit.author_name, commit.author_email));
            let author = *author.or_insert_with_key(|author| {
                self.authors.push(author.clone());
                self.authors.len() - 1
            });
            self.entries.push(Entry {
                fingerprint: fingerprint(commit.id),
                time: commit.time,
                author,
            });
        }
        Some(())
    }

    fn activity(&self, now: i64, mailmap: &Mailmap) -> Option<Activity> {
        let mut commits_by = vec![0; self.authors.len()];
        let entries = self.entries.iter();
        for entry in entries.filter(|entry| entry.time >= now.saturating_sub(YEAR)) {
            *commits_by.get_mut(entry.author)? += 1;
        }
        let (mut identities, mut commits) = (Vec::new(), 0);
        for ((name, email), count) in self.authors.iter().zip(commits_by).filter(|it| it.1 > 0) {
            let (name, email) = mailmap.resolve(name, email);
            if !is_bot(&name) && !is_bot(&email) {
                identities.push((name, email));
                commits += count;
            }
        }
        Some(Activity {
            age_days: u32::try_from(now.saturating_sub(self.born) / DAY).unwrap_or(0),
            is_whole: true,
            commits,
            authors: people(&identities),
        })
    }
}

/// Names that share an address are one person's, and so are addresses that share a name.
fn people(identities: &[(String, String)]) -> usize {
    let is_personal = |email: &str| {
        email
            .split_once('@')
            .is_some_and(|(user, _)| !text::listed("noreply no-reply", user))
    };
    let mut links = FxHashMap::<&str, Vec<&str>>::default();
    for (name, email) in identities.iter().filter(|(_, email)| is_personal(email)) {
        links.entry(name).or_default().push(email);
        links.entry(email).or_default().push(name);
    }
    let (mut seen, mut people) = (FxHashSet::default(), 0);
    for (name, _) in identities {
        people += usize::from(!seen.contains(name.as_str()));
        let mut pending = vec![name.as_str()];
        while let Some(next) = pending.pop() {
            seen.insert(next);
            pending.extend(links.remove(next).into_iter().flatten());
        }
    }
    people
}

/// A commit without its message, since a whole history may be held at once.
fn bare(repo: &Repo, id: Id) -> Option<Commit> {
    Some(Commit {
        message: String::new(),
        ..repo.commit(id)?
    })
}

fn fingerprint(id: Id) -> u64 {
    xxhash_rust::xxh3::xxh3_64(id.to_string().as_bytes())
}

/// Does a name or an address hold a word that programs go by?
fn is_bot(author: &str) -> bool {
    BOTS.iter().any(|mark| text::has_phrase(author, mark))
}
