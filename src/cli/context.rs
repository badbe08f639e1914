//! `context`.

use anyhow::Result;

use super::args::{PlainFormat, Source};
use super::{Outcome, Session, print};
use crate::base::text::json_text;
use crate::context;
use crate::context::Models;
use crate::context::profile::commits;
use crate::context::profile::config::Fallback;
use crate::report;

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
    /// Summarise the commits since REV by their impact on users [default without docs: the last tag]
    #[arg(long, value_name = "REV")]
    since: Option<String>,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let checkout = args.source.read(session)?;
    let project = checkout.tracked_project()?;
    let profile = project.profile();
    profile.warn();
    let since = args
        .since
        .as_ref()
        .map(|revision| session.repo.resolve(revision))
        .transpose()?;
    let is_wanted = if profile.context.fallback {
        profile.config.fallback == Fallback::Generic
    } else {
        since.is_some()
    };
    let keywords = &profile.context.custom_instructions.user_impact_keywords;
    let commits = is_wanted
        .then(|| commits::summary(&session.repo, project.tree.head(), since, keywords))
        .transpose()?;
    print(&match args.format {
        PlainFormat::Human => report::context::screen(project, commits.as_ref()),
        PlainFormat::Json => {
            let mut json = context::to_json(project);
            if let Some(commits) = commits {
                json["project"]["commit_summary"] = serde_json::to_value(commits)?;
            }
            json_text(&json)
        }
    })?;
    Ok(Outcome::Clean)
}
