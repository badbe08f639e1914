//! `init`.

use anyhow::Result;

use super::{Outcome, Session, ask, check, install, print, sync};
use crate::base::log;
use crate::context::{ContextFile, MERGE_RULES};
use crate::engine::Target;
use crate::hook::claude;
use crate::repo::Snapshot;
use crate::settings;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc init
  truedoc init --claude    also bring the context to Claude Code")]
pub struct Args {
    #[command(flatten)]
    install: install::Args,
    /// Also keep a brief that Claude Code loads, and tell each of its sessions which docs are false
    #[arg(long)]
    claude: bool,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    if args.claude {
        ask::store(session, "context", [("brief", Some(true.into()))])?;
    }
    sync::run(session, &sync::Args::default())?;
    // The context and the first check are worth having even where no hook can be installed.
    if let Err(error) = install::install(session, &args.install) {
        log::notice(&format!("{error:#}"));
    }
    if args.claude {
        match claude::install(session.repo.root()?) {
            Ok(true) => print(&format!(
                "added the SessionStart hook to {}\n",
                claude::SETTINGS
            ))?,
            Ok(false) => {}
            Err(error) => log::notice(&format!("{error:#}")),
        }
    } else if !session.checkout(Target::WorkTree)?.settings.context.brief {
        print(
            "\nNothing loads the context yet. `truedoc init --claude` adds a short brief and a session hook for Claude Code.\n",
        )?;
    }
    print("\n")?;
    check::run(session, &check::Args::default())?;
    print(&what_to_commit(session)?)?;
    Ok(Outcome::Clean)
}

fn what_to_commit(session: &Session) -> Result<String> {
    let Session { repo, cache } = session;
    let now = session.checkout(Target::WorkTree)?;
    let head = repo
        .head()
        .map(|id| Snapshot::of_commit(repo, cache, id))
        .transpose()?;
    let (tree, project) = (now.tree()?, now.project()?);
    let ours = ContextFile::kept(&now.settings)
        .map(ContextFile::path)
        .chain([MERGE_RULES, settings::FILE])
        .chain(now.settings.context.brief.then_some(claude::SETTINGS));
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
