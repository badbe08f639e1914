//! `check`.

use anyhow::Result;

use super::args::Source;
use super::{Outcome, Session, print};
use crate::news::Report;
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
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let subject = session.read(&args.source)?;
    let report = match &args.since {
        Some(revision) => Report::since(&subject, &[session.repo.resolve(revision)?])?,
        None => Report::whole(&subject)?,
    };
    print(&args.format.render(&report, &subject))?;
    Ok(Outcome::clean_if(report.is_clean()))
}
