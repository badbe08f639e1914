//! `ask`, and the edits to `.truedoc.toml` that other commands make.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, anyhow};
use toml_edit::{DocumentMut, Item, Table, Value};

use super::{Outcome, Session, print, sync};
use crate::base::{disk, log, text};
use crate::context::Models;
use crate::context::business::Business;
use crate::engine::Target;
use crate::report;
use crate::settings::{self, Facet};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc ask
  truedoc ask --set mission='Invoices that get paid on time' --set anti_goals='No payroll'")]
pub struct Args {
    /// Store an answer without being asked; an empty one removes it
    #[arg(long, value_name = "FACET=TEXT", value_parser = assignment)]
    set: Vec<(Facet, String)>,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let checkout = session.checkout(Target::WorkTree)?;
    let mut answers = args.set.clone();
    if answers.is_empty() {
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
    store(session, "answers", entries)?;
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
            Ok(answer) => answers.push(answer),
            Err(error) => log::notice(&error.to_string()),
        }
    }
    Ok(answers)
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
    let place = disk::inside(session.repo.root()?, settings::FILE)?;
    let bytes = disk::read(&place)?.unwrap_or_default();
    let typed = text::decode(&bytes).with_context(|| format!("{} is not text", settings::FILE))?;
    settings::Settings::parse(&typed)?;
    let mut document: DocumentMut = typed.parse()?;
    let item = document.entry(table).or_insert(Item::Table(Table::new()));
    let table = item
        .as_table_like_mut()
        .with_context(|| format!("`{table}` is not a table"))?;
    for (key, value) in entries {
        match (value, table.get_mut(key).and_then(Item::as_value_mut)) {
            (Some(mut value), Some(old)) => {
                value.decor_mut().clone_from(old.decor());
                *old = value;
            }
            (Some(value), None) => drop(table.insert(key, Item::Value(value))),
            (None, _) => drop(table.remove(key)),
        }
    }
    let line_end = if bytes.ends_with(b"\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    disk::write(
        &place,
        document.to_string().replace('\n', line_end).as_bytes(),
    )
}
