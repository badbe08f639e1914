//! `why`.

use anyhow::Result;

use super::args::{PlainFormat, Source};
use super::scope::from_the_root;
use super::{Outcome, Session, print};
use crate::base::text::json_text;
use crate::report;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc why README.md       every claim in the doc
  truedoc why README.md:42    those on one line")]
pub struct Args {
    /// A doc's path, and perhaps a line
    #[arg(value_name = "DOC[:LINE]")]
    place: String,
    #[command(flatten)]
    source: Source,
    /// How to print the result
    #[arg(long, default_value = "human")]
    format: PlainFormat,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let numbered = args
        .place
        .rsplit_once(':')
        .and_then(|(doc, line)| Some((doc, Some(line.parse().ok()?))));
    let (doc, line) = numbered.unwrap_or((&args.place, None));
    let checkout = args.source.read(session)?;
    let claims = checkout.why(&from_the_root(&checkout, doc.as_ref())?, line)?;
    print(&match args.format {
        PlainFormat::Human => report::why(&claims),
        PlainFormat::Json => json_text(&serde_json::json!({"schema": 1, "claims": claims})),
    })?;
    Ok(Outcome::Clean)
}
