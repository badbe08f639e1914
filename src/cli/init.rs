//! `init`.

use anyhow::Result;

use super::{Outcome, Session, check, install, print, sync};
use crate::context::{ContextFile, MERGE_RULES};
use crate::log;
use crate::repo::Snapshot;
use crate::settings;
use crate::subject::Target;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc init")]
pub struct Args {
    #[command(flatten)]
    install: install::Args,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    sync::run(session, &sync::Args::default())?;
    // The context and the first check are worth having even where no hook can be installed.
    if let Err(error) = install::install(session, &args.install) {
        log::notice(&format!("{error:#}"));
    }
    print("\n")?;
    check::run(session, &check::Args::default())?;
    print(&what_to_commit(session)?)?;
    Ok(Outcome::Clean)
}

fn what_to_commit(session: &Session) -> Result<String> {
    let Session { repo, cache } = session;
    let now = session.subject(Target::WorkTree)?;
    let head = repo
        .head()
        .map(|id| Snapshot::of_commit(repo, cache, id))
        .transpose()?;
    let (tree, project) = (now.tree()?, now.project()?);
    let ours = ContextFile::kept(&now.settings)
        .map(ContextFile::path)
        .chain([MERGE_RULES, settings::FILE]);
    let committed = |path: &str| Some(head.as_ref()?.file(path)?.id);
    let changed: Vec<_> = ours
        .filter(|path| {
            tree.file(path)
                .is_some_and(|file| Some(file.id) != committed(path))
        })
        .collect();
    if changed.is_empty() {
        return Ok("\nThere is nothing new to commit.\n".into());
    }
    let force = if changed.iter().any(|path| project.is_ignored(path)) {
        " -f"
    } else {
        ""
    };
    Ok(format!(
        "\nCommit the context, so that the hook can tell when it changes:\n  git add{force} {}\n",
        changed.join(" ")
    ))
}
