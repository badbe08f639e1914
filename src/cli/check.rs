//! `check`.

use anyhow::Result;

use super::scope::Scope;
use super::{Outcome, Session, print};
use crate::report::Format;

#[derive(clap::Args, Default)]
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
    pub no_context: bool,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let mut checkout = args.scope.open(session)?;
    if args.no_context {
        checkout.settings.context.keep_none();
    }
    let report = args.scope.report(&checkout)?;
    print(&args.format.render(&report, &checkout))?;
    Ok(Outcome::clean_if(report.passes(&checkout.settings)))
}
