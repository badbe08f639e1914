//! `hook`: what the installed hooks call. Nothing that goes wrong here may stop git.

use anyhow::Result;
use clap::Subcommand;

use super::{Outcome, Session, print};
use crate::base::{fault, log};
use crate::engine::{Report, Target};
use crate::hook::wiring::Wiring;
use crate::hook::{Stage, session, stages};

#[derive(Subcommand)]
pub enum Hook {
    /// Report what HEAD introduced
    PostCommit,
    /// Report what the pushed commits introduce, reading git's list of refs from standard input
    PrePush {
        /// The remote's name
        remote: Option<String>,
        /// The remote's address
        url: Option<String>,
    },
    /// Report what the staged changes introduce
    PreCommit,
    /// Tell Claude Code which lines of the docs are false, reading its JSON from standard input
    SessionStart,
}

pub fn run(open: impl Fn() -> Result<Session>, hook: &Hook) -> Outcome {
    fault::contained(|| speak(open, hook))
        .and_then(|result| result)
        .unwrap_or_else(|error| {
            log::notice(&format!("nothing was checked: {error:#}"));
            Outcome::Clean
        })
}

fn speak(open: impl Fn() -> Result<Session>, hook: &Hook) -> Result<Outcome> {
    let (stage, remote) = match hook {
        Hook::PostCommit => (Stage::PostCommit, None),
        Hook::PrePush { remote, .. } => (Stage::PrePush, remote.as_deref()),
        Hook::PreCommit => (Stage::PreCommit, None),
        Hook::SessionStart => return start_session(open),
    };
    let session = open()?;
    if Wiring::is_repeated(&session.repo, stage) {
        return Ok(Outcome::Clean);
    }
    let verdict = stages::run(&session, stage, remote)?;
    print(&verdict.text)?;
    Ok(Outcome::clean_if(!verdict.blocks))
}

fn start_session(open: impl Fn() -> Result<Session>) -> Result<Outcome> {
    let entered = session::folder().map_or(Ok(()), std::env::set_current_dir);
    // A session may start outside any repository, and then there is nothing to say.
    if let (Ok(()), Ok(here)) = (entered, open()) {
        let mut checkout = here.checkout(Target::WorkTree)?;
        checkout.settings.context.keep_none();
        let report = Report::whole(&checkout)?.for_agents();
        print(&session::statements(report.findings))?;
    }
    Ok(Outcome::Clean)
}
