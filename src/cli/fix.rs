//! `fix`.

use anyhow::{Result, ensure};

use super::scope::Scope;
use super::{Outcome, Session, print};
use crate::base::text::{counted, decode, inert};
use crate::base::{disk, log, rewrite};
use crate::report;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc fix --dry-run             show the changes
  truedoc fix                       make them
  truedoc fix --since HEAD^         only for what the last commit made false
  truedoc fix README.md --guesses   also the likely edits, in one doc")]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// Also make the edits that are likely, but not sure
    #[arg(long)]
    guesses: bool,
    /// Show the diff, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    let mut checkout = args.scope.open(session)?;
    checkout.settings.context.keep_none();
    let mut report = args.scope.report(&checkout)?;
    let check = match report.accepted.is_empty() {
        true => report::invocation("check"),
        false => "truedoc check --no-baseline".into(),
    };
    report.reopen(|_| true);
    let findings = report.findings;
    let edits = checkout.edits(&findings, args.guesses)?;
    for (edit, wrong) in &edits.refused {
        let (doc, line) = (&edit.doc, edit.line);
        log::notice(&format!(
            "{doc}:{line} was not fixed, since after the edit {wrong}"
        ));
    }
    let (mut fixed, mut unwritten) = (0, 0);
    for in_doc in edits.safe.chunk_by(|a, b| a.doc == b.doc) {
        let path = &in_doc[0].doc;
        let place = disk::inside(session.repo.root()?, path)?;
        let Some(old) = disk::read(&place)? else {
            log::notice(&format!(
                "{path} is not in the work tree, and was not fixed"
            ));
            continue;
        };
        let (mut new, mut said) = (old.clone(), Vec::new());
        // From the end, so that the places of the others stay right.
        for finding in in_doc.iter().rev() {
            let Some(suggestion) = &finding.suggestion else {
                continue;
            };
            let at = format!("{path}:{}", finding.line);
            match rewrite::replace(
                &new,
                finding.line,
                finding.column,
                &finding.claim,
                suggestion,
            ) {
                Some(bytes) => {
                    new = bytes;
                    said.push(format!(
                        "{}\n",
                        inert(&format!(
                            "fixed {at}: `{}` is now `{suggestion}`",
                            finding.claim
                        ))
                    ));
                }
                None => log::notice(&format!(
                    "{at} was not fixed: the line has changed, or the file's encoding cannot hold the new text"
                )),
            }
        }
        let Some(new) = crate::engine::realigned(&old, new, in_doc) else {
            log::notice(&format!(
                "{path} was not fixed: in its encoding, a table or an underline cannot be redrawn"
            ));
            continue;
        };
        if args.dry_run {
            print(&report::unified_diff(
                path,
                &decode(&old).unwrap_or_default(),
                &decode(&new).unwrap_or_default(),
            ))?;
        } else if new != old {
            // One doc that cannot be written does not keep the others wrong.
            if let Err(error) = disk::write(&place, &new) {
                log::notice(&format!("{error:#}"));
                unwritten += 1;
                continue;
            }
            print(&said.iter().rev().cloned().collect::<String>())?;
        }
        fixed += said.len();
    }
    let verb = if args.dry_run { "would fix" } else { "fixed" };
    let left = match findings.len() + edits.safe.len() - edits.mending - fixed {
        0 => String::new(),
        left => format!("; {left} left for you, which `{check}` shows"),
    };
    let guesses = match findings.iter().filter(|it| it.guess.is_some()).count() {
        guesses @ 1.. if !args.guesses => format!("; `--guesses` has a likely edit for {guesses}"),
        _ => String::new(),
    };
    log::notice(&format!(
        "{verb} {}{left}{guesses}",
        counted(fixed, "finding")
    ));
    ensure!(
        unwritten == 0,
        "{} could not be written",
        counted(unwritten, "doc")
    );
    Ok(Outcome::Clean)
}
