//! `gather`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::args::{PlainFormat, Source};
use super::{Outcome, Session, print};
use crate::base::text::json_text;
use crate::base::{disk, log, text};
use crate::context::markdown;
use crate::gather::{self, render, slug};

const CLAUDE: &str = ".claude";
const FEATURES: &str = "feature-state";
const REPORT: &str = "context.md";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc gather \"Let customers pause a subscription\"
  truedoc gather --force --slug pause \"Let customers pause a subscription\"
  truedoc gather --format json \"Export invoices as CSV\"")]
pub struct Args {
    /// The feature, in your own words
    #[arg(required = true)]
    prompt: Vec<String>,
    #[command(flatten)]
    source: Source,
    /// The report's folder in .claude/feature-state/, in place of one named after the prompt
    #[arg(long, value_name = "NAME")]
    slug: Option<String>,
    /// Scan again, even if the report exists
    #[arg(long)]
    force: bool,
    /// How to print the result; json always scans, and writes nothing
    #[arg(long, default_value = "human")]
    format: PlainFormat,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let prompt = args.prompt.join(" ");
    let has_folder = |slug: &str| {
        let root = session.repo.root();
        root.is_ok_and(|root| root.join(CLAUDE).join(FEATURES).join(slug).is_dir())
    };
    let slug = match &args.slug {
        Some(slug) => slug::checked(slug)?,
        None => slug::of(&prompt, has_folder)?,
    };
    if args.format == PlainFormat::Json {
        let found = gather::report(args.source.read(session)?.project()?, &prompt, slug);
        print(&json_text(&serde_json::to_value(found)?))?;
        return Ok(Outcome::Clean);
    }

    let path = format!("{CLAUDE}/{FEATURES}/{slug}/{REPORT}");
    let place = place(session.repo.root()?, &slug, &path)?;
    if let Some(stored) = disk::read(&place)?.filter(|_| !args.force) {
        let stored = text::decode(&stored).unwrap_or_default();
        let lines = stored.lines().map(|line| text::inert(line) + "\n");
        print(&lines.collect::<String>())?;
        log::notice(&format!("loaded {path}; --force scans again"));
        return Ok(Outcome::Clean);
    }
    let checkout = args.source.read(session)?;
    let project = checkout.project()?;
    let found = gather::report(project, &prompt, slug);
    let header = format!(
        "{}\n\n{}",
        markdown::report_mark(),
        markdown::generated(project)
    );
    disk::write(&place, render::markdown(&found, &header).as_bytes())?;
    print(&format!("{}wrote {path}\n", render::summary(&found)))?;
    Ok(Outcome::Clean)
}

/// `.claude` may be a symlink within the work tree, but none below it may lead the report away.
fn place(root: &Path, slug: &str, path: &str) -> Result<PathBuf> {
    let place = disk::inside(root, path)?;
    let folder = disk::inside(root, CLAUDE)?.join(FEATURES).join(slug);
    ensure!(
        !folder
            .join(REPORT)
            .ancestors()
            .take(3)
            .any(Path::is_symlink),
        "{path} is behind a symlink"
    );
    Ok(place)
}
