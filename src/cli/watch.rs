//! `watch`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use owo_colors::OwoColorize;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::{Outcome, Session, print, sync};
use crate::base::text::{counted, inert};
use crate::base::{disk, log, progress};
use crate::context::ContextFile;
use crate::engine::{Identity, Report, Target};
use crate::repo::Snapshot;
use crate::report::human;
use crate::watcher::Watcher;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc watch           print findings as they appear and clear
  truedoc watch --sync    also keep the context files current")]
pub struct Args {
    /// Keep the context files current
    #[arg(long)]
    sync: bool,
}

/// Each warning by its short name and its identity, with the text that announces it.
type Warnings = BTreeMap<(String, Option<Identity>), String>;

pub fn run(first: &Session, args: &Args) -> Result<Outcome> {
    // An interrupt ends an idle watch at once, and lets a busy one finish its writes.
    let (is_idle, is_stopped) = (
        Arc::new(AtomicBool::new(false)),
        Arc::new(AtomicBool::new(false)),
    );
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, 0, is_idle.clone())?;
        signal_hook::flag::register(signal, is_stopped.clone())?;
    }
    let mut watcher = Watcher::new(&first.repo)?;
    let root = first.repo.root()?.to_owned();
    let mut shown: Option<Warnings> = None;
    let mut tree = None;
    loop {
        progress::restart();
        match round(&first.reopen()?, args) {
            Ok((warnings, now)) => {
                print(&changes(shown.as_ref(), &warnings))?;
                (shown, tree) = (Some(warnings), Some(now));
            }
            // Settings are broken while somebody is typing them.
            Err(error) => log::notice(&format!("{error:#}")),
        }
        let stored = |path: &str| disk::read(&disk::inside(&root, path).ok()?).ok();
        let written = ContextFile::ALL.map(|file| (file.path(), stored(file.path())));
        let is_own = |path: &str| {
            written
                .iter()
                .any(|(own, bytes)| *own == path && *bytes == stored(path))
        };

        is_idle.store(true, Ordering::SeqCst);
        if is_stopped.load(Ordering::SeqCst) {
            return Ok(Outcome::Clean);
        }
        watcher.wait(
            |path| {
                tree.as_ref()
                    .is_some_and(|tree: &Snapshot| tree.contains(path))
            },
            is_own,
        )?;
        is_idle.store(false, Ordering::SeqCst);
    }
}

fn round(session: &Session, args: &Args) -> Result<(Warnings, Snapshot)> {
    let mut checkout = session.checkout(Target::WorkTree)?;
    if args.sync {
        // A manifest is broken while somebody is typing in it, and the docs are still worth checking.
        let written = sync::write_files(session, &checkout, false).unwrap_or_else(|error| {
            log::notice(&format!("{error:#}"));
            String::new()
        });
        if !written.is_empty() {
            print(&written)?;
            checkout = session.checkout(Target::WorkTree)?;
        }
    }
    let report = Report::whole(&checkout)?;
    let mut warnings = Warnings::new();
    for (found, identity) in report
        .findings
        .iter()
        .zip(Identity::of_all(&report.findings))
    {
        let name = format!("[{}] {}: `{}`", found.rule, found.doc, found.claim);
        warnings.insert((name, Some(identity)), human::finding(found, &checkout));
    }
    warnings.extend(report.stale().map(|stale| {
        (
            (format!("[context] {}", stale.file.path()), None),
            human::stale(stale),
        )
    }));
    Ok((warnings, checkout.tree()?.clone()))
}

fn changes(shown: Option<&Warnings>, now: &Warnings) -> String {
    let is_shown = |identity| shown.is_some_and(|shown| shown.contains_key(identity));
    let mut text: String = now
        .iter()
        .filter(|(identity, _)| !is_shown(*identity))
        .map(|(_, text)| text.as_str())
        .collect();
    let cleared = shown
        .into_iter()
        .flat_map(Warnings::keys)
        .filter(|identity| !now.contains_key(*identity));
    text.extend(cleared.map(|(name, _)| format!("{}{}\n", "cleared".green().bold(), inert(name))));
    if shown.is_none() || !text.is_empty() {
        text += &format!(
            "{}. Watching; Ctrl-C stops.\n",
            counted(now.len(), "warning")
        );
    }
    text
}
