//! `check`.

use anyhow::Result;

use super::args::Source;
use super::{Outcome, Session, print};
use crate::news::Report;
use crate::repo::Id;
use crate::report::Format;
use crate::subject::{Subject, Target};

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
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let subject = session.read(&args.source)?;
    let report = match &args.since {
        Some(revision) => Report::since(&subject, &bases(&subject, revision)?)?,
        None => Report::whole(&subject)?,
    };
    print(&args.format.render(&report, &subject))?;
    Ok(Outcome::clean_if(report.is_clean()))
}

/// The revision, and the commits at which this line of work left it: as for a push, drift that was
/// there at the fork is not news, even if the revision has mended it since.
fn bases(subject: &Subject, revision: &str) -> Result<Vec<Id>> {
    let repo = &subject.repo;
    let since = repo.resolve(revision)?;
    let tip = match subject.target {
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
