//! Reports as text, for people, editors and CI. Nothing here knows how findings arise.

mod affected;
pub mod context;
mod coverage;
mod diff;
pub mod human;
mod machine;
mod markdown;
mod overview;
mod patch;
mod sarif;
mod why;

pub use affected::passages;
pub use diff::unified_diff;
pub use machine::{consequence, one_line};
pub use overview::overview;
pub use why::{because, why};

use anyhow::Result;

use crate::base::text::json_text;
use crate::engine::Checkout;
use crate::engine::Report;

pub const REGENERATE: &str =
    "this text is generated: mend its source if need be, and regenerate it";

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Each finding with the lines of both sides
    #[default]
    Human,
    /// One line each: path:line:column: message
    Short,
    /// For programs
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// For a job summary or a comment, with the sure edits as a patch
    Markdown,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl Format {
    pub fn render(self, report: &Report, checkout: &Checkout) -> Result<String> {
        Ok(match self {
            Self::Human => human::whole(report, checkout),
            Self::Short => machine::short(report),
            Self::Json => json_text(&machine::json(report)),
            Self::Github => machine::github(report, &report.causes(checkout)?),
            Self::Markdown => markdown::summary(report, checkout)?,
            Self::Sarif => json_text(&sarif::log(report)),
        })
    }
}

/// How the user runs a command. Under pre-commit the binary is not on their PATH.
pub fn invocation(command: &str) -> String {
    match std::env::var_os("PRE_COMMIT") {
        Some(_) => {
            let id = if command == "diff" { "check" } else { command };
            format!("pre-commit run --hook-stage manual truedoc-{id}")
        }
        None => format!("truedoc {command}"),
    }
}
