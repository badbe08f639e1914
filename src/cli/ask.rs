//! `ask`, and the edits to `.truedoc.toml` that other commands make.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, anyhow};
use toml_edit::Value;

use super::{Outcome, Session, print, sync};
use crate::base::edit::{self, Typed};
use crate::base::{disk, log, text};
use crate::context::Models;
use crate::context::business::{Business, check_answer};
use crate::engine::Target;
use crate::report;
use crate::settings::{self, Facet};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc ask
  truedoc ask --set mission='Invoices that get paid on time' --set anti_goals='No payroll'")]
pub struct Args {
    /// Store an answer without being asked; an empty one removes it
    #[arg(long, value_name = "FACET=TEXT", value_parser = |line: &str| assignment(line).and_then(checked))]
    set: Vec<(Facet, String)>,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let mut answers = args.set.clone();
    if answers.is_empty() {
        let checkout = session.checkout(Target::WorkTree)?;
        let business = checkout.tracked_project()?.business();
        print(&report::context::question(business))?;
        if !io::stdin().is_terminal() {
            print(
                "\nThere is no terminal to answer on. `truedoc ask --set FACET=TEXT` stores an answer.\n",
            )?;
            return Ok(Outcome::Clean);
        }
        print("\nType `2=your answer` or `2=yes` to confirm, one a line. An empty line ends.\n")?;
        answers = replies(business)?;
    }
    if answers.is_empty() {
        return Ok(Outcome::Clean);
    }
    let entries = answers
        .iter()
        .map(|(facet, words)| (facet.key(), (!words.is_empty()).then(|| words.into())));
    // The context that is written next must be that of these answers, so the lock covers both.
    let _lock = disk::lock(session.repo.git_dir());
    edit_settings(session, "answers", entries)?;
    print(&format!(
        "stored {} in {}\n",
        text::counted(answers.len(), "answer"),
        settings::FILE
    ))?;
    print(&sync::write_files(
        session,
        &session.checkout(Target::WorkTree)?,
        false,
    )?)?;
    Ok(Outcome::Clean)
}

fn replies(business: &Business) -> Result<Vec<(Facet, String)>> {
    let mut answers = Vec::new();
    for line in io::stdin().lines() {
        let line = line?;
        if line.trim().is_empty() {
            break;
        }
        match assignment(&line) {
            Ok((facet, words)) if text::listed("y yes ok", &words.to_lowercase()) => {
                answers.push((facet, business.values(facet).join(", ")))
            }
            Ok((_, words)) if words.is_empty() || words == "skip" => {}
            other => match other.and_then(checked) {
                Ok(answer) => answers.push(answer),
                Err(error) => log::notice(&error.to_string()),
            },
        }
    }
    Ok(answers)
}

fn checked((facet, words): (Facet, String)) -> Result<(Facet, String)> {
    check_answer(facet, &words).map(|()| (facet, words))
}

/// `mission=text`, or `1=text`.
fn assignment(line: &str) -> Result<(Facet, String)> {
    let (name, words) = line
        .split_once('=')
        .context("write the facet, `=`, and the answer")?;
    let name = name.trim().replace('-', "_");
    let named = Facet::ALL
        .into_iter()
        .zip(1..)
        .find(|(facet, number)| facet.key() == name || name.parse() == Ok(*number));
    let (facet, _) = named.ok_or_else(|| {
        anyhow!(
            "unknown facet `{name}`; the facets are {}",
            Facet::ALL.map(Facet::key).join(", ")
        )
    })?;
    Ok((facet, words.trim().to_owned()))
}

/// Sets or removes keys of one table of the settings, and keeps all else as it was typed.
pub fn store<'k>(
    session: &Session,
    table: &str,
    entries: impl IntoIterator<Item = (&'k str, Option<Value>)>,
) -> Result<()> {
    let _lock = disk::lock(session.repo.git_dir());
    edit_settings(session, table, entries)
}

fn edit_settings<'k>(
    session: &Session,
    table: &str,
    entries: impl IntoIterator<Item = (&'k str, Option<Value>)>,
) -> Result<()> {
    let file = session.repo.editable(&session.cache, settings::FILE)?;
    let bytes = file.bytes.as_deref().unwrap_or_default();
    let mut typed = Typed::new(bytes).with_context(|| format!("{} is not text", settings::FILE))?;
    settings::Settings::parse(&typed.text())?;
    for (key, value) in entries {
        edit::toml::set(&mut typed, table, key, value)?;
    }
    settings::Settings::parse(&typed.text())?;
    file.write(&typed.into_bytes())
}
