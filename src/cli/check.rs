//! `check`.

use anyhow::Result;

use super::scope::Scope;
use super::{Outcome, Session, print};
use crate::engine::Baseline;
use crate::report::Format;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc check                        everything in the work tree
  truedoc check --since origin/main    only what this branch introduced
  truedoc check docs --rule link       only the links in one folder
  truedoc check --rev HEAD --format json")]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// How to print the result
    #[arg(long, default_value = "human")]
    format: Format,
    /// Check only the docs, and not whether the context files are stale
    #[arg(long)]
    no_context: bool,
    /// Also report the findings that the baseline holds
    #[arg(long)]
    no_baseline: bool,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let mut checkout = args.scope.open(session)?;
    if args.no_context {
        checkout.settings.context.keep_none();
    }
    checkout.heeds_baseline = !args.no_baseline;
    // A hook goes on without a damaged baseline, but a check must not give a verdict without it.
    Baseline::of(&checkout)?;
    let report = args.scope.report(&checkout)?;
    print(&args.format.render(&report, &checkout)?)?;
    Ok(Outcome::clean_if(report.passes(&checkout.settings)))
}
