//! The command line. These doc comments are its `--help`.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

use super::{
    affected, ask, baseline, check, context, explain, fix, gather, hook, init, install, lsp, sync,
    watch, why,
};

/// Keeps what a repository says about itself true
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  truedoc init     set up this repository
  truedoc check    list what the docs get wrong
  truedoc fix      make the edits that are sure

Exit codes: 0 clean, 1 findings or stale context, 2 could not do the work."
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// Run as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub folder: Vec<PathBuf>,
    /// Neither read nor write the cache
    #[arg(long, global = true)]
    pub no_cache: bool,
    /// Say what was reused, overridden and left out
    #[arg(long, short, global = true)]
    pub verbose: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true)]
    pub color: Color,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write the context files, install the hooks and check the docs
    Init(init::Args),
    /// Report contradictions, and whether the context files are stale
    Check(check::Args),
    /// Make the edits to the docs that are sure
    Fix(fix::Args),
    /// Accept today's findings, so that `check` fails only on others
    Baseline(baseline::Args),
    /// Say of each claim in a doc what holds it up, what refutes it, or why it was not judged
    Why(why::Args),
    /// List the passages of the docs that describe changed code, and are worth reading again
    Affected(affected::Args),
    /// Write the context files under .claude/
    Sync(sync::Args),
    /// Show how the stored context files differ from fresh ones
    Diff(sync::DiffArgs),
    /// Print the fresh context, and write nothing
    Context(context::Args),
    /// Report what already exists for a feature that you plan
    Gather(gather::Args),
    /// Confirm or fill in the business facets
    Ask(ask::Args),
    /// Check again whenever files or HEAD change
    Watch(watch::Args),
    /// Serve an editor, with the Language Server Protocol on standard input and output
    Lsp(lsp::Args),
    /// Wire the git hooks
    Install(install::Args),
    /// Remove the git hooks, and restore the earlier ones
    Uninstall(install::Scope),
    /// Say what is wired, and what would keep it from running
    Status,
    /// What the hooks call
    #[command(subcommand)]
    Hook(hook::Hook),
    /// Print a rule's manual
    Explain(explain::Args),
    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  truedoc completions fish > ~/.config/fish/completions/truedoc.fish"
    )]
    Completions { shell: clap_complete::Shell },
}

/// What to read. With neither, the work tree.
#[derive(clap::Args, Default)]
pub struct Source {
    /// Read this commit, not the work tree
    #[arg(long, value_name = "REV", conflicts_with = "staged")]
    pub rev: Option<String>,
    /// Read the index, not the work tree
    #[arg(long)]
    pub staged: bool,
}

/// For the commands that print either for people or for programs.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PlainFormat {
    Human,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Color {
    Auto,
    Always,
    Never,
}

impl Color {
    pub fn apply(self) {
        match self {
            Self::Auto => anstream::ColorChoice::Auto,
            Self::Always => anstream::ColorChoice::Always,
            Self::Never => anstream::ColorChoice::Never,
        }
        .write_global();
    }
}
