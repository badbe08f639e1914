//! The commands: arguments in, output and an exit code out.

mod affected;
mod args;
mod ask;
mod baseline;
mod check;
mod context;
mod explain;
mod fix;
mod gather;
mod hook;
mod init;
mod install;
mod lsp;
mod scope;
mod status;
mod sync;
mod watch;
mod whole;
mod why;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::base::{fault, log, progress};
use crate::engine::{Checkout, Session, Target};
use args::{Args, Command, Source};

/// How a command that did its work ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Clean,
    Findings,
}

impl Outcome {
    pub fn clean_if(is_clean: bool) -> Self {
        if is_clean {
            Self::Clean
        } else {
            Self::Findings
        }
    }
}

impl Source {
    fn read(&self, session: &Session) -> Result<Checkout> {
        session.checkout(match &self.rev {
            Some(revision) => Target::Commit(session.repo.resolve(revision)?),
            None if self.staged => Target::Index,
            None => Target::WorkTree,
        })
    }
}

fn open_session(args: &Args) -> Result<Session> {
    enter_folder(args)?;
    Session::here(!args.no_cache)
}

fn enter_folder(args: &Args) -> Result<()> {
    for folder in &args.folder {
        std::env::set_current_dir(folder)
            .with_context(|| format!("cannot enter {}", folder.display()))?;
    }
    Ok(())
}

pub fn main() -> ExitCode {
    let args = Args::parse();
    log::set_verbose(args.verbose);
    args.color.apply();
    progress::restart();
    fault::hush();
    let is_hook = matches!(args.command, Command::Hook(_));
    fault::end_on_lost_mapping(if is_hook { 0 } else { 2 });
    match fault::contained(|| run(&args)).and_then(|result| result) {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(1),
        Err(error) => {
            log::notice(&format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run(args: &Args) -> Result<Outcome> {
    let session = || open_session(args);
    match &args.command {
        Command::Init(init) => init::run(&session()?, init),
        Command::Fix(fix) => fix::run(&session()?, fix),
        Command::Gather(gather) => gather::run(&session()?, gather),
        Command::Watch(watch) => watch::run(&session()?, watch),
        Command::Lsp(_) => enter_folder(args).and_then(|()| lsp::run(!args.no_cache)),
        Command::Install(install) => install::install(&session()?, install),
        Command::Uninstall(scope) => install::uninstall(&session()?, scope),
        Command::Status => status::run(&session()?),
        Command::Hook(hook) => Ok(hook::run(session, hook)),
        Command::Explain(explain) => explain::explain(explain),
        Command::Completions { shell } => explain::completions(*shell),
        Command::Ask(ask) => ask::run(&session()?, ask),
        Command::Check(check) => check::run(&session()?, check),
        Command::Baseline(baseline) => baseline::run(&session()?, baseline),
        Command::Affected(affected) => affected::run(&session()?, affected),
        Command::Why(why) => why::run(&session()?, why),
        Command::Sync(sync) => sync::run(&session()?, sync),
        Command::Diff(args) => sync::diff(&session()?, args),
        Command::Context(context) => context::run(&session()?, context),
    }
}

/// Writes to standard output, with colour only where it is wanted. A closed pipe is no error.
pub fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write the output")
        }
        _ => Ok(()),
    }
}
