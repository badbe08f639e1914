//! The commands: arguments in, output and an exit code out.

mod args;
mod ask;
mod check;
mod context;
mod explain;
mod fix;
mod gather;
mod hook;
mod init;
mod install;
mod status;
mod sync;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::cache::Cache;
use crate::repo::Repo;
use crate::subject::{Subject, Target};
use crate::{fault, log, progress};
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

/// The repository that a command works on, and its cache.
pub struct Session {
    pub repo: Repo,
    pub cache: Cache,
}

impl Session {
    fn open(args: &Args) -> Result<Self> {
        for folder in &args.folder {
            std::env::set_current_dir(folder)
                .with_context(|| format!("cannot enter {}", folder.display()))?;
        }
        Self::here(!args.no_cache)
    }

    fn here(keeps_cache: bool) -> Result<Self> {
        let repo = Repo::discover()?;
        let cache = if keeps_cache {
            Cache::open(repo.common_dir().join("truedoc"))
        } else {
            Cache::default()
        };
        Ok(Self { repo, cache })
    }

    /// The same repository, with the refs, settings and cache that it has now.
    fn reopen(&self) -> Result<Self> {
        Self::here(self.cache.is_kept())
    }

    pub fn subject(&self, target: Target) -> Result<Subject> {
        Subject::open(&self.repo, &self.cache, target)
    }

    fn read(&self, source: &Source) -> Result<Subject> {
        self.subject(match &source.rev {
            Some(revision) => Target::Commit(self.repo.resolve(revision)?),
            None if source.staged => Target::Index,
            None => Target::WorkTree,
        })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.cache.save();
        log::print_tallies();
    }
}

pub fn main() -> ExitCode {
    let args = Args::parse();
    log::set_verbose(args.verbose);
    args.color.apply();
    progress::restart();
    fault::hush();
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
    let session = || Session::open(args);
    match &args.command {
        Command::Init(init) => init::run(&session()?, init),
        Command::Fix(fix) => fix::run(&session()?, fix),
        Command::Gather(gather) => gather::run(&session()?, gather),
        Command::Watch(watch) => watch::run(&session()?, watch),
        Command::Install(install) => install::install(&session()?, install),
        Command::Uninstall(scope) => install::uninstall(&session()?, scope),
        Command::Status => status::run(&session()?),
        Command::Hook(hook) => Ok(hook::run(session, hook)),
        Command::Explain(explain) => explain::explain(explain),
        Command::Completions { shell } => explain::completions(*shell),
        Command::Ask(ask) => ask::run(&session()?, ask),
        Command::Check(check) => check::run(&session()?, check),
        Command::Sync(sync) => sync::run(&session()?, sync),
        Command::Diff(source) => sync::diff(&session()?, source),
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
