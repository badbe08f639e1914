//! `check`.

use anyhow::Result;

use super::args::Source;
use super::{Outcome, Session, print};
use crate::engine::Report;
use crate::engine::{Checkout, Target};
use crate::repo::Id;
use crate::report::Format;

#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  truedoc check                        everything in the work tree
  truedoc check --since origin/main    only what this branch introduced
  truedoc check --rev HEAD --format json")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Keep only what is new since this commit
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// How to print the result
    #[arg(long, default_value = "human")]
    format: Format,
    /// Check only the docs, and not whether the context files are stale
    #[arg(long)]
    pub no_context: bool,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let mut checkout = args.source.read(session)?;
    if args.no_context {
        checkout.settings.context.keep_none();
    }
    let report = match &args.since {
        Some(revision) => Report::since(&checkout, &bases(&checkout, revision)?)?,
        None => Report::whole(&checkout)?,
    };
    print(&args.format.render(&report, &checkout))?;
    Ok(Outcome::clean_if(report.passes(&checkout.settings)))
}

/// The revision, and the commits at which this line of work left it: as for a push, drift that was
/// there at the fork is not news, even if the revision has mended it since.
fn bases(checkout: &Checkout, revision: &str) -> Result<Vec<Id>> {
    let repo = &checkout.repo;
    let since = repo.resolve(revision)?;
    let tip = match checkout.target {
        Target::Commit(id) => Some(id),
        Target::Index | Target::WorkTree => repo.head(),
    };
    let forks = tip.map(|tip| repo.boundary(&[since], tip)).transpose()?;
    // Where a shallow clone lacks the fork, the revision is base enough.
    let forks = forks
        .into_iter()
        .flatten()
        .filter(|id| *id != since && repo.commit(*id).is_some());
    Ok([since].into_iter().chain(forks).collect())
}
