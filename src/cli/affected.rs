//! `affected`.

use anyhow::Result;
use owo_colors::OwoColorize;

use super::args::{PlainFormat, Source};
use super::{Outcome, Session, print};
use crate::affected::{self, Work};
use crate::base::text::{counted, json_text};
use crate::engine::Target;
use crate::repo::{Id, Repo};
use crate::report;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc affected                        after the changes that are not committed yet
  truedoc affected --since origin/main    after all of this branch
  truedoc affected --rev HEAD             after the last commit")]
pub struct Args {
    /// Take all the changes since this commit
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    #[command(flatten)]
    source: Source,
    /// How to print the result
    #[arg(long, default_value = "human")]
    format: PlainFormat,
    /// Print what the ranking weighs, for bench/affected.py
    #[arg(long, hide = true)]
    signs: bool,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let checkout = args.source.read(session)?;
    let bases = bases(&session.repo, checkout.target, args.since.as_deref())?;
    let project = checkout.project()?;
    let work = Work::since(project, &bases)?;
    if args.signs {
        print(&affected::signs(project, &work).to_string())?;
        return Ok(Outcome::Clean);
    }
    let passages = affected::passages(project, &work, |_| true);
    print(&match args.format {
        PlainFormat::Json => json_text(&serde_json::json!({"schema": 1, "passages": passages})),
        PlainFormat::Human => {
            let summary = match passages.len() {
                0 => "No passage to read again.".to_owned(),
                count => format!("{} to read again.", counted(count, "passage")),
            };
            let listed = report::passages(&passages, &checkout);
            format!("{listed}{}\n", summary.bold())
        }
    })?;
    Ok(Outcome::Clean)
}

/// What a revision has gained since this line of work left it is no part of the change.
fn bases(repo: &Repo, target: Target, since: Option<&str>) -> Result<Vec<Id>> {
    let heads = || repo.head().into_iter().chain(repo.merge_heads()).collect();
    let Some(revision) = since else {
        return Ok(match target {
            Target::Commit(id) => repo.commit(id).map(|it| it.parents).unwrap_or_default(),
            Target::Index | Target::WorkTree => heads(),
        });
    };
    let since = repo.resolve(revision)?;
    let tips = match target {
        Target::Commit(id) => vec![id],
        Target::Index | Target::WorkTree => heads(),
    };
    let own = repo.commits_beyond(&[since], &tips)?;
    let forks = tips.iter().flat_map(|tip| own.boundary(*tip));
    let forks: Vec<_> = forks.filter(|id| repo.has(*id)).collect();
    // Where a shallow clone lacks the fork, the revision is base enough.
    Ok(if forks.is_empty() { vec![since] } else { forks })
}
