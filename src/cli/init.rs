//! `init`.

use anyhow::Result;

use super::{Outcome, Session, ask, check, install, print, sync, whole};
use crate::base::log;
use crate::base::text::inert;
use crate::context::{ContextFile, MERGE_RULES};
use crate::engine::Target;
use crate::hook::claude;
use crate::hook::folder::Hooks;
use crate::repo::Snapshot;
use crate::settings;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc init
  truedoc init --claude        also bring the context to Claude Code
  truedoc init --no-context    only the warnings, and no files to commit")]
pub struct Args {
    #[command(flatten)]
    install: install::Args,
    /// Also keep a brief that Claude Code loads, and tell each of its sessions which docs are false
    #[arg(long)]
    claude: bool,
    /// Write no context files
    #[arg(long)]
    no_context: bool,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    if !args.no_context {
        write_context(session, args.claude)?;
    }
    if let Err(error) = install::install(session, &args.install) {
        log::notice(&format!("{error:#}"));
    }
    if args.claude {
        match claude::install(session) {
            Ok(true) => print(&format!(
                "added the SessionStart hook to {}\n",
                claude::SETTINGS
            ))?,
            Ok(false) => {}
            Err(error) => log::notice(&format!("{error:#}")),
        }
    } else if !args.no_context && !session.checkout(Target::WorkTree)?.settings.context.brief {
        print(
            "\nNothing loads the context yet. `truedoc init --claude` adds a short brief and a session hook for Claude Code.\n",
        )?;
    }
    print("\n")?;
    let mut first_check = check::Args::default();
    first_check.no_context = args.no_context;
    check::run(session, &first_check)?;
    print(&what_to_commit(session, args)?)?;
    Ok(Outcome::Clean)
}

fn write_context(session: &Session, with_brief: bool) -> Result<()> {
    if with_brief {
        ask::store(session, "context", [("brief", Some(true.into()))])?;
    }
    // The hooks are worth having even where the files cannot be written.
    match whole::ensure(&session.checkout(Target::WorkTree)?) {
        Ok(()) => drop(sync::run(session, &sync::Args::default())?),
        Err(error) => log::notice(&format!("{error:#}")),
    }
    Ok(())
}

fn what_to_commit(session: &Session, args: &Args) -> Result<String> {
    let Session { repo, cache } = session;
    let mut settings = session.checkout(Target::WorkTree)?.settings;
    if args.no_context {
        settings.context.keep_none();
    }
    let head = repo
        .head()
        .map(|id| Snapshot::of_commit(repo, cache, id))
        .transpose()?;
    let hooks = Hooks::of(repo).map(|hooks| hooks.scripts_in_work_tree());
    let hooks = hooks.unwrap_or_default();
    let ours: Vec<_> = ContextFile::kept(&settings)
        .map(ContextFile::path)
        .chain([MERGE_RULES, settings::FILE])
        .chain((args.claude || settings.context.brief).then_some(claude::SETTINGS))
        .collect();
    let hooks = hooks.iter().map(String::as_str);
    let ours: Vec<_> = ours.into_iter().chain(hooks).collect();
    let now = Snapshot::of_work_tree(repo, cache, &ours)?;
    let committed = |path: &str| Some(head.as_ref()?.file(path)?.id);
    let changed: Vec<_> = ours
        .into_iter()
        .filter(|path| {
            now.file(path)
                .is_some_and(|file| Some(file.id) != committed(path))
        })
        .collect();
    if changed.is_empty() {
        return Ok("\nThere is nothing new to commit.\n".into());
    }
    let is_ignored = repo
        .ignored_on_disk(changed.iter().copied())?
        .contains(&true);
    let words = ["git", "add"]
        .into_iter()
        .chain(is_ignored.then_some("-f"))
        .chain(repo.is_sparse().then_some("--sparse"))
        .chain(changed);
    let advice = if args.no_context {
        "Commit these, so that your teammates have them too"
    } else {
        "Commit the context, so that the hook can tell when it changes"
    };
    Ok(format!(
        "\n{advice}:\n  {}\n",
        inert(&shlex::try_join(words)?)
    ))
}
