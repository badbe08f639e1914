//! `status`.

use anyhow::Result;
use owo_colors::OwoColorize;

use super::{Outcome, Session, print};
use crate::base::text::inert;
use crate::context::stored::State;
use crate::engine::Target;
use crate::hook::folder::Hooks;
use crate::hook::managers::{Manager, read_config};
use crate::hook::wiring::Wiring;
use crate::hook::{Stage, claude};
use crate::repo::Snapshot;
use crate::settings;

pub fn run(session: &Session) -> Result<Outcome> {
    print(&hooks(session)?)?;
    print(&agent_hooks(session))?;
    let checkout = session.checkout(Target::WorkTree)?;
    let mode = if checkout.settings.strict {
        "strict: news stops a push"
    } else {
        "warnings never stop git"
    };
    let source = if checkout.settings.source.is_empty() {
        "defaults"
    } else {
        settings::FILE
    };
    let mut text = format!(
        "{}\n  {source}; {mode}\n{}\n",
        "Settings".bold(),
        "Context".bold()
    );
    for comparison in checkout.comparisons()? {
        let state = match comparison.state {
            State::Fresh => "fresh",
            State::Stale => "stale; `truedoc sync` updates it",
            State::Absent => "absent; `truedoc sync` creates it",
            State::Foreign => "foreign",
        };
        text += &format!("  {:<35} {state}\n", comparison.file.path());
        text.extend(comparison.notice().as_deref().map(problem));
    }
    print(&text)?;
    Ok(Outcome::Clean)
}

fn hooks(session: &Session) -> Result<String> {
    let hooks = match Hooks::of(&session.repo) {
        Ok(hooks) => hooks,
        Err(error) => {
            return Ok(format!(
                "{}\n{}",
                "Hooks".bold(),
                problem(&format!("{error:#}"))
            ));
        }
    };
    let mut text = format!(
        "{} in {}\n",
        "Hooks".bold(),
        inert(&hooks.folder.to_string_lossy())
    );
    for stage in Stage::ALL {
        let wiring = Wiring::of(&session.repo, &hooks, stage);
        let state = match wiring.through {
            Some(through) => format!("installed, through {through}"),
            None if stage == Stage::PreCommit => "not installed (optional)".into(),
            None => "not installed; see `truedoc install`".into(),
        };
        text += &format!("  {:<12} {state}\n", stage.name());
        text.extend(wiring.problems.iter().map(|found| problem(found)));
    }
    if Manager::owning(&hooks) == Some(Manager::PreCommit) && has_unstaged_config(session)? {
        text += &problem(
            "pre-commit refuses to commit or push while .pre-commit-config.yaml has unstaged changes",
        );
    }
    Ok(text)
}

/// Nothing, in a repository that has none of them.
fn agent_hooks(session: &Session) -> String {
    let wiring = claude::wiring(session).unwrap_or_default();
    if !wiring.iter().any(|(_, is_wired)| *is_wired) {
        return String::new();
    }
    let lines = wiring.map(|(event, is_wired)| match is_wired {
        true => format!("  {event:<12} installed\n"),
        false => format!("  {event:<12} not installed; see `truedoc init --claude`\n"),
    });
    let title = "Claude Code's hooks".bold().to_string();
    format!("{title} in {}\n{}", claude::SETTINGS, lines.concat())
}

fn has_unstaged_config(session: &Session) -> Result<bool> {
    let path = Manager::PreCommit.config_files()[0];
    let index = Snapshot::of_index(&session.repo, &session.cache)?;
    let staged = index.file(path).and_then(|file| index.text(file).ok());
    Ok(staged.is_some() && staged != read_config(session.repo.root()?, path))
}

fn problem(text: &str) -> String {
    format!("    {} {}\n", "!".yellow().bold(), inert(text))
}
