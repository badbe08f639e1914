//! `install` and `uninstall`.

use anyhow::{Result, ensure};

use super::{Outcome, Session, print};
use crate::base::text::inert;
use crate::base::{disk, log};
use crate::hook::folder::Hooks;
use crate::hook::managers::Manager;
use crate::hook::native::{self, Installed, Removed};
use crate::hook::wiring::Wiring;
use crate::hook::{Stage, claude, journal};

#[derive(clap::Args)]
// `init` has these too, beside a group of the same name.
#[group(skip)]
#[command(after_help = "Examples:
  truedoc install                 after each commit, and before each push
  truedoc install --pre-commit    also before each commit")]
pub struct Args {
    /// Also check the staged changes before each commit
    #[arg(long)]
    pre_commit: bool,
    #[command(flatten)]
    scope: Scope,
}

#[derive(clap::Args)]
pub struct Scope {
    /// Allow changes to a hooks folder that a global core.hooksPath shares between repositories
    #[arg(long)]
    global: bool,
}

pub fn install(session: &Session, args: &Args) -> Result<Outcome> {
    if let Some(manager) = wire(session, args)? {
        let (name, recipe) = (manager.name(), manager.recipe());
        print(&format!(
            "\nThe project is set up for {name}, which this clone has not installed. To run truedoc through it:\n{recipe}"
        ))?;
    }
    Ok(Outcome::Clean)
}

/// Gives the manager that the project is set up for, if this clone lacks it and it lacks truedoc.
pub fn wire(session: &Session, args: &Args) -> Result<Option<Manager>> {
    let repo = &session.repo;
    let hooks = Hooks::of(repo)?;
    let stages: Vec<_> = Stage::ALL
        .into_iter()
        .filter(|stage| args.pre_commit || *stage != Stage::PreCommit)
        .collect();
    if let Some(manager) = Manager::owning(&hooks) {
        let name = manager.name();
        let ways = stages
            .iter()
            .map(|stage| Wiring::of(repo, &hooks, *stage).through);
        print(&match ways.collect::<Option<Vec<_>>>() {
            Some(ways) if ways.iter().all(|way| *way == name) => {
                format!("{name} runs truedoc already.\n")
            }
            // Teammates do not have this clone's own hooks.
            Some(_) => format!(
                "This clone's own hooks run truedoc already. To run it through {name}:\n{}",
                manager.recipe()
            ),
            None => format!(
                "{name} owns this repository's hooks, so none were changed.\n{}",
                manager.recipe()
            ),
        })?;
        return Ok(None);
    }
    ensure!(
        args.scope.global || !hooks.is_global,
        "no hook was installed: a global core.hooksPath names {}, which other repositories share; `truedoc install --global` writes there",
        hooks.folder.display()
    );
    let _lock = disk::lock(repo.common_dir());
    for &stage in &stages {
        let installed = native::install(repo, &hooks, stage)?;
        print(&describe(&hooks, stage, installed))?;
    }
    let is_listed = |stage: &Stage| Wiring::of(repo, &hooks, *stage).is_listed;
    let configured = repo.root().ok().and_then(Manager::configured);
    Ok(configured.filter(|_| !stages.iter().all(is_listed)))
}

fn describe(hooks: &Hooks, stage: Stage, installed: Installed) -> String {
    let path = hooks.path(stage, "");
    let path = inert(&path.to_string_lossy()).into_owned();
    match installed {
        Installed::Alone => format!("installed {path}\n"),
        Installed::AfterEarlier => {
            format!("installed {path}; the hook that was there runs first\n")
        }
        Installed::Already => format!("{path} runs truedoc already, and was left as it is\n"),
        Installed::No { reason, line } => {
            let advice = match line {
                Some(line) => format!("add this as its second line:\n\n    {line}\n"),
                None => format!(
                    "have it run this, with its own arguments and input, where truedoc is on the PATH. Only exit code 1 should stop git:\n\n    truedoc hook {}\n",
                    stage.name()
                ),
            };
            format!("left {path} as it is, since {reason}. To run truedoc too, {advice}\n")
        }
    }
}

pub fn uninstall(session: &Session, scope: &Scope) -> Result<Outcome> {
    let repo = &session.repo;
    let active = Hooks::of(repo).ok();
    let usual = Some(Hooks::default_of(repo))
        .filter(|usual| active.as_ref().is_none_or(|it| it.folder != usual.folder));
    let mut said = String::new();
    for hooks in active.iter().chain(&usual) {
        let _lock = disk::lock(repo.common_dir());
        for stage in Stage::ALL {
            said += &remove(session, hooks, stage, scope)?;
        }
    }
    journal::forget_all(repo);
    match repo
        .root()
        .map_or(Ok(false), |_| claude::uninstall(session))
    {
        Ok(true) => said += &format!("removed truedoc from {}\n", claude::SETTINGS),
        Ok(false) => {}
        Err(error) => log::notice(&format!("{error:#}")),
    }
    if let Some(hooks) = &active
        && let Some(manager) = Manager::owning(hooks)
        && Stage::ALL
            .into_iter()
            .any(|stage| Wiring::of(repo, hooks, stage).through.is_some())
    {
        said += &format!(
            "{} still runs truedoc; remove its lines from that configuration\n",
            manager.name()
        );
    }
    print(if said.is_empty() {
        "No truedoc hook was installed.\n"
    } else {
        &said
    })?;
    Ok(Outcome::Clean)
}

fn remove(session: &Session, hooks: &Hooks, stage: Stage, scope: &Scope) -> Result<String> {
    let path = hooks.path(stage, "");
    let path = inert(&path.to_string_lossy()).into_owned();
    let removed = match hooks.is_global && !scope.global {
        true if hooks.is_ours(stage, "") => {
            Removed::No("other repositories share it; `--global` removes it")
        }
        true => Removed::Nothing,
        false => native::uninstall(&session.repo, hooks, stage)?,
    };
    Ok(match removed {
        Removed::Nothing => String::new(),
        Removed::All => format!("removed truedoc from {path}\n"),
        Removed::OwnLines => {
            format!("removed truedoc from {path}, and kept the lines that you added\n")
        }
        Removed::No(reason) => format!("left {path}, since {reason}\n"),
    })
}
