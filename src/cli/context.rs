//! `context`.

use anyhow::Result;

use super::args::{PlainFormat, Source};
use super::{Outcome, Session, print};
use crate::{context, report};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc context
  truedoc context --rev HEAD --format json")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// How to print the result
    #[arg(long, default_value = "human")]
    format: PlainFormat,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let subject = session.read(&args.source)?;
    let project = subject.tracked_project()?;
    print(&match args.format {
        PlainFormat::Human | PlainFormat::Json => report::json_text(&context::to_json(project)),
    })?;
    Ok(Outcome::Clean)
}
