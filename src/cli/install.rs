//! `install` and `uninstall`.

use anyhow::{Result, ensure};

use super::{Outcome, Session, print};
use crate::base::text::inert;
use crate::hook::managers::Manager;
use crate::hook::native::Hooks;
use crate::hook::wiring::Wiring;
use crate::hook::{Stage, claude};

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
    let repo = &session.repo;
    let hooks = Hooks::of(repo)?;
    let stages: Vec<_> = Stage::ALL
        .into_iter()
        .filter(|stage| args.pre_commit || *stage != Stage::PreCommit)
        .collect();
    if let Some(manager) = Manager::owning(&hooks) {
        let name = manager.name();
        print(&if stages
            .iter()
            .all(|stage| Wiring::of(repo, &hooks, *stage).through.is_some())
        {
            format!("{name} runs truedoc already.\n")
        } else {
            format!(
                "{name} owns this repository's hooks, so none were changed.\n{}",
                manager.recipe()
            )
        })?;
        return Ok(Outcome::Clean);
    }
    ensure!(
        args.scope.global || !hooks.is_global,
        "no hook was installed: a global core.hooksPath names {}, which other repositories share; `truedoc install --global` writes there",
        hooks.folder.display()
    );
    for stage in stages {
        let earlier = if hooks.install(stage)? {
            "; the hook that was there runs first"
        } else {
            ""
        };
        print(&format!(
            "installed {}{earlier}\n",
            inert(&hooks.path(stage, "").to_string_lossy())
        ))?;
    }
    if let Some(manager) = repo.root().ok().and_then(Manager::configured) {
        let name = manager.name();
        print(&format!(
            "\nThe project is set up for {name}, which this clone has not installed. To run truedoc through it:\n{}",
            manager.recipe()
        ))?;
    }
    Ok(Outcome::Clean)
}

pub fn uninstall(session: &Session, scope: &Scope) -> Result<Outcome> {
    let repo = &session.repo;
    let active = Hooks::of(repo)?;
    let mut said = String::new();
    for hooks in [&active, &Hooks::default_of(repo)] {
        for stage in Stage::ALL {
            let path = hooks.path(stage, "");
            let path = path.to_string_lossy();
            if hooks.is_global && !scope.global {
                if hooks.is_ours(stage, "") {
                    said += &format!(
                        "left {}, which other repositories share; `--global` removes it\n",
                        inert(&path)
                    );
                }
            } else if hooks.uninstall(stage)? {
                said += &format!("removed truedoc from {}\n", inert(&path));
            }
        }
    }
    match repo.root().map_or(Ok(false), claude::uninstall) {
        Ok(true) => said += &format!("removed truedoc from {}\n", claude::SETTINGS),
        Ok(false) => {}
        Err(error) => crate::base::log::notice(&format!("{error:#}")),
    }
    let managed = Stage::ALL
        .into_iter()
        .find_map(|stage| Wiring::of(repo, &active, stage).through);
    if let (Some(manager), Some(_)) = (Manager::owning(&active), managed) {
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
