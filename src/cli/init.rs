//! `init`.

use anyhow::Result;

use super::{Outcome, Session, ask, install, print, sync, whole};
use crate::base::log;
use crate::base::text::inert;
use crate::context::{ContextFile, MERGE_RULES, Models};
use crate::engine::{Baseline, Report, Target};
use crate::hook::claude;
use crate::hook::folder::Hooks;
use crate::repo::{Repo, Snapshot};
use crate::{report, settings};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc init
  truedoc init --claude        also bring the context to Claude Code
  truedoc init --no-context    only the warnings, and no files to commit")]
pub struct Args {
    #[command(flatten)]
    install: install::Args,
    /// Also keep a brief that Claude Code loads, and tell it which docs are false as a session starts and a turn ends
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
    print("Git hooks, to warn when a commit or a push makes a doc false:\n")?;
    match install::wire(session, &args.install) {
        Ok(Some(manager)) => print(&format!(
            "`truedoc install` shows how to run them through {}, which the project is set up for.\n",
            manager.name()
        ))?,
        Ok(None) => {}
        Err(error) => log::notice(&format!("{error:#}")),
    }
    if args.claude {
        match claude::install(session) {
            Ok(true) => print(&format!(
                "added the SessionStart and Stop hooks to {}\n",
                claude::SETTINGS
            ))?,
            Ok(false) => {}
            Err(error) => log::notice(&format!("{error:#}")),
        }
    } else if !args.no_context && !session.checkout(Target::WorkTree)?.settings.context.brief {
        print(
            "Nothing loads the context yet. `truedoc init --claude` brings it to Claude Code.\n",
        )?;
    }
    let mut checkout = session.checkout(Target::WorkTree)?;
    if args.no_context {
        checkout.settings.context.keep_none();
    }
    let first_check = report::overview(&Report::whole(&checkout)?);
    print(&format!("\n{first_check}"))?;
    print(&what_to_commit(session, args)?)?;
    Ok(Outcome::Clean)
}

fn write_context(session: &Session, with_brief: bool) -> Result<()> {
    if with_brief {
        ask::store(session, "context", [("brief", Some(true.into()))])?;
    }
    let checkout = session.checkout(Target::WorkTree)?;
    // The hooks are worth having even where the files cannot be written.
    if let Err(error) = whole::ensure(&checkout) {
        log::notice(&format!("{error:#}"));
        return Ok(());
    }
    checkout.tracked_project()?.profile().warn();
    print(&match sync::write_files(session, &checkout, false)? {
        written if written.is_empty() => "No context file needs a change.\n".into(),
        written => format!("Context files, to tell coding agents what this project is:\n{written}"),
    })?;
    sync::name_left_out(&checkout)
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
        .chain([MERGE_RULES, settings::FILE, Baseline::FILE])
        .chain((args.claude || settings.context.brief).then_some(claude::SETTINGS))
        .collect();
    let hooks = hooks.iter().map(String::as_str);
    let ours: Vec<_> = ours.into_iter().chain(hooks).collect();
    let now = Snapshot::of_work_tree(repo, cache, &ours)?;
    let committed = |path: &str| Some(head.as_ref()?.file(path)?.id());
    let changed: Vec<_> = ours
        .into_iter()
        .filter(|path| {
            now.file(path)
                .is_some_and(|file| Some(file.id()) != committed(path))
        })
        .collect();
    if changed.is_empty() {
        return Ok("\nThere is nothing new to commit.\n".into());
    }
    let advice = if args.no_context {
        "Commit these, so that your teammates have them too"
    } else {
        "Commit the context, so that the hook can tell when it changes"
    };
    Ok(format!("\n{advice}:\n  {}\n", git_add(repo, &changed)?))
}

/// The command that stages these files, whatever git ignores or leaves out of a sparse checkout.
pub fn git_add(repo: &Repo, paths: &[&str]) -> Result<String> {
    let is_ignored = repo.ignored_on_disk(paths.iter().copied())?.contains(&true);
    let words = ["git", "add"]
        .into_iter()
        .chain(is_ignored.then_some("-f"))
        .chain(repo.is_sparse().then_some("--sparse"))
        .chain(paths.iter().copied());
    Ok(inert(&shlex::try_join(words)?).into_owned())
}
