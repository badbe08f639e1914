//! `lsp`.

use anyhow::Result;

use super::Outcome;

#[derive(clap::Args)]
#[command(after_help = "An editor starts it. It finds the repository of each file that is opened.")]
pub struct Args {
    /// Changes nothing; some editors always pass it
    #[arg(long)]
    stdio: bool,
}

/// The protocol asks for exit code 1 if the editor left without a `shutdown`.
pub fn run(keeps_cache: bool) -> Result<Outcome> {
    crate::lsp::serve(keeps_cache).map(Outcome::clean_if)
}
