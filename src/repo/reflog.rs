//! HEAD's reflog, which tells the commits that were made in this work tree from those that arrived.

use serde::{Deserialize, Serialize};

use super::{Id, Repo};

/// Older moves than these are of no session that is still running.
const MOST_MOVES: usize = 2000;

/// One move of HEAD.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub to: Id,
    /// In seconds since 1970.
    pub time: i64,
    message: String,
}

impl Move {
    /// Did it make the commit, and not only go there as a checkout, a reset or a fast-forward does?
    pub fn made_the_commit(&self) -> bool {
        const COMMANDS: [&str; 4] = ["commit", "cherry-pick", "revert", "am"];
        const REBASE_STEPS: [&str; 6] = [
            "(pick)",
            "(reword)",
            "(edit)",
            "(squash)",
            "(fixup)",
            "(continue)",
        ];
        let (action, detail) = self.message.split_once(": ").unwrap_or_default();
        let command = action.split(' ').next().unwrap_or_default();
        COMMANDS.contains(&command) && detail != "fast-forward"
            || REBASE_STEPS.iter().any(|step| action.ends_with(step))
            || detail.starts_with("Merge made by")
    }
}

impl Repo {
    /// The moves of HEAD, newest first, up to and with the first that `is_last`. There are none if
    /// git keeps no reflog.
    pub fn moves(&self, is_last: impl Fn(&Move) -> bool) -> Vec<Move> {
        let take = |all: &mut dyn Iterator<Item = Move>| {
            let mut moves: Vec<Move> = Vec::new();
            while moves.len() < MOST_MOVES && !moves.last().is_some_and(&is_last) {
                let Some(next) = all.next() else { break };
                moves.push(next);
            }
            moves
        };
        if self.is_reftable() {
            let count = format!("--max-count={MOST_MOVES}");
            let format = ["--date=unix", "--format=%H %gd %gs"];
            let args = ["log", "--walk-reflogs", "--no-show-signature", &count];
            let log = self.ask_git(&[&args[..], &format, &["HEAD", "--"]].concat());
            return take(&mut log.unwrap_or_default().lines().filter_map(printed));
        }
        let read = |git: &gix::Repository| {
            let head = git.head().ok()?;
            let mut log = head.log_iter();
            let lines = log.rev().ok()??.map_while(Result::ok);
            Some(take(&mut lines.map(|line| Move {
                to: Id(line.new_oid),
                time: line.signature.time.seconds,
                message: line.message.to_string(),
            })))
        };
        self.with(read).unwrap_or_default()
    }
}

/// Reads `ID HEAD@{TIME} MESSAGE`.
fn printed(line: &str) -> Option<Move> {
    let (id, rest) = line.split_once(" HEAD@{")?;
    let (time, message) = rest.split_once("} ")?;
    Some(Move {
        to: Id::parse(id)?,
        time: time.parse().ok()?,
        message: message.to_owned(),
    })
}
