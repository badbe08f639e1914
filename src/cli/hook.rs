//! `hook`: what the installed hooks call. Nothing that goes wrong here may stop git or an agent.

use anyhow::Result;
use clap::Subcommand;

use super::{Outcome, Session, print};
use crate::base::{fault, log};
use crate::engine::{Checkout, Report, Target};
use crate::hook::session::Input;
use crate::hook::wiring::Wiring;
use crate::hook::{Stage, session, stages, stop};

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
    /// Tell a coding agent what its work did to the docs, reading its JSON from standard input
    Stop,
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
        Hook::Stop => return end_turn(open),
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
    let input = Input::read().ok();
    answer_agent(open, input.as_ref(), |tip| {
        if let Some(Err(error)) = input.as_ref().map(|input| stop::begin(tip, input)) {
            log::detail(&format!("the session's start was not recorded: {error:#}"));
        }
        Ok(session::statements(
            Report::whole(tip)?.for_agents().findings,
        ))
    })
}

fn end_turn(open: impl Fn() -> Result<Session>) -> Result<Outcome> {
    let input = Input::read()?;
    if input.stop_hook_active == Some(true) {
        return Ok(Outcome::Clean);
    }
    answer_agent(open, Some(&input), |tip| stop::answer(tip, &input))
}

fn answer_agent(
    open: impl Fn() -> Result<Session>,
    input: Option<&Input>,
    answer: impl Fn(&Checkout) -> Result<String>,
) -> Result<Outcome> {
    let folder = input.and_then(|input| input.cwd.as_ref());
    let entered = folder.map_or(Ok(()), std::env::set_current_dir);
    // An agent may work outside any repository, and then there is nothing to say.
    if let (Ok(()), Ok(here)) = (entered, open()) {
        let mut tip = here.checkout(Target::WorkTree)?;
        tip.settings.context.keep_none();
        print(&answer(&tip)?)?;
    }
    Ok(Outcome::Clean)
}
