//! What is being pushed, as git or a hook manager tells it.

use std::cmp::Reverse;
use std::env;
use std::io::{self, IsTerminal, Read};

use anyhow::Result;
use rustc_hash::FxHashMap;

use crate::base::order::Order;
use crate::repo::{Id, Repo};

/// Each tip costs a check of its own, so a push of more has only its branches and newest tags judged.
pub const MAX_TIPS: usize = 20;

pub struct Push {
    pub judged: Vec<Pushed>,
    /// The names of the refs past `MAX_TIPS`.
    pub left_out: Vec<String>,
}

pub struct Pushed {
    pub name: String,
    pub tip: Id,
    /// The commits that the remote has already, and that the new ones rest on.
    pub bases: Vec<Id>,
    /// Its place in git's list.
    order: usize,
}

pub fn pushed(repo: &Repo, remote: Option<&str>) -> Result<Push> {
    let variable = |name: &str| env::var(format!("PRE_COMMIT_{name}")).ok();
    // pre-commit and prek pass neither arguments nor input. Nor does a person at a terminal.
    let lines = if remote.is_none()
        && (env::var_os("PRE_COMMIT").is_some()
            || variable("TO_REF").is_some()
            || io::stdin().is_terminal())
    {
        let name = variable("LOCAL_BRANCH").unwrap_or("HEAD".into());
        let tip = variable("TO_REF").unwrap_or(name.clone());
        format!(
            "{name} {tip} {name} {}",
            variable("FROM_REF").unwrap_or("0".into())
        )
    } else {
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input)?;
        String::from_utf8_lossy(&input).into_owned()
    };
    let remote = remote
        .map(str::to_owned)
        .or_else(|| variable("REMOTE_NAME"));
    let updates: Vec<_> = lines
        .lines()
        .filter_map(|it| Update::of(repo, it))
        .collect();
    let mut known = known_to(repo, remote.as_deref());
    known.extend(updates.iter().filter_map(|update| update.old));
    let tips: Vec<_> = updates.iter().map(|update| update.tip).collect();
    // With nothing known there is no base, and no need to walk all of history to learn it.
    let fresh = (!known.is_empty()).then(|| repo.commits_beyond(&known, &tips));
    let fresh = fresh.transpose()?;

    let mut by_tip = FxHashMap::<Id, Pushed>::default();
    for (order, update) in updates.iter().enumerate() {
        if fresh.as_ref().is_none_or(|it| it.contains(update.tip)) {
            let pushed = by_tip.entry(update.tip).or_insert_with(|| Pushed {
                name: update.name.to_owned(),
                tip: update.tip,
                bases: Vec::new(),
                order,
            });
            pushed.bases.extend(update.old);
        }
    }
    let mut judged: Vec<_> = by_tip.into_values().collect();
    judged.order_by_key(|pushed| {
        let time = repo.commit(pushed.tip).map(|commit| commit.time);
        (
            pushed.name.starts_with("refs/tags/"),
            Reverse(time),
            pushed.order,
        )
    });
    let left_out = judged.split_off(judged.len().min(MAX_TIPS));
    judged.order_by_key(|pushed| pushed.order);
    for pushed in &mut judged {
        pushed
            .bases
            .extend(fresh.iter().flat_map(|it| it.boundary(pushed.tip)));
        pushed.bases.order();
        pushed.bases.dedup();
    }
    Ok(Push {
        judged,
        left_out: left_out.into_iter().map(|pushed| pushed.name).collect(),
    })
}

/// One line of git's list.
struct Update<'a> {
    name: &'a str,
    tip: Id,
    /// What the remote's ref points at now, if this clone has it.
    old: Option<Id>,
}

impl<'a> Update<'a> {
    fn of(repo: &Repo, line: &'a str) -> Option<Self> {
        // The first field is the user's own revision, which may hold spaces.
        let [old, name, tip, _] = line.trim_end().rsplitn(4, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        // A deletion names no commit, and nor does a tag of a blob. Notes are no project.
        let tip = repo.resolve(tip).ok()?;
        let old = Id::parse(old).and_then(|old| repo.peel(old));
        (!name.starts_with("refs/notes/")).then_some(Self { name, tip, old })
    }
}

/// The commits that are not this push's doing.
fn known_to(repo: &Repo, remote: Option<&str>) -> Vec<Id> {
    let under = |prefix: &str| repo.refs_under(prefix).unwrap_or_default();
    let mut known = remote.map_or(Vec::new(), |name| under(&format!("refs/remotes/{name}/")));
    // An address, or a remote that was never fetched, has no tracking refs of its own.
    if known.is_empty() {
        return under("refs/remotes/");
    }
    // A push to a fork may carry new commits from upstream's default branch, which are not the
    // pusher's work.
    known.extend(repo.remote_heads());
    known
}
