//! `sync` and `diff`.

use anyhow::Result;

use super::args::Source;
use super::{Outcome, Session, print};
use crate::base::log;
use crate::base::text::counted;
use crate::context::Models;
use crate::context::business::says_nothing;
use crate::context::stored::{self, Comparison, Keep, State};
use crate::context::{ContextFile, MERGE_RULES};
use crate::engine::{Checkout, Target};
use crate::report;

const NAMED_UNTRACKED: usize = 5;
const UNION_MERGE: &str = "_extracted-*.md merge=union";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc sync            mend the files whose facts changed
  truedoc sync --force    also refresh dates, line numbers and bands")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Rewrite every file, and adopt those that truedoc did not write
    #[arg(long)]
    force: bool,
    /// Describe a product that has no docs yet; the text is kept in the settings
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["rev", "staged"])]
    prompt: Option<String>,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc diff            a line for each fact that came or went
  truedoc diff --patch    the whole edit, as a unified diff")]
pub struct DiffArgs {
    #[command(flatten)]
    source: Source,
    /// Show the whole edit as a unified diff
    #[arg(long)]
    patch: bool,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    if let Some(prompt) = &args.prompt {
        super::ask::store(
            session,
            "context",
            [(
                "prompt",
                Some(prompt.trim())
                    .filter(|text| !text.is_empty())
                    .map(Into::into),
            )],
        )?;
    }
    let checkout = args.source.read(session)?;
    checkout.tracked_project()?.profile().warn();
    for (facet, words) in &checkout.settings.answers {
        if says_nothing(words) {
            let (file, key) = (crate::settings::FILE, facet.key());
            log::notice(&format!(
                "{file}: `{key}` is left out, as a bare yes or no does not answer it"
            ));
        }
    }
    let written = write_files(session, &checkout, args.force)?;
    print(if written.is_empty() {
        "No context file needs a change.\n"
    } else {
        &written
    })?;
    if checkout.settings.context.business {
        print(&report::context::summary(checkout.tracked_project()?))?;
    }
    if checkout.target == Target::WorkTree {
        name_left_out(&checkout)?;
    }
    // pre-commit fails a hook that changes a tracked file, but does not see a new one.
    let is_unseen = args.source.staged && std::env::var_os("PRE_COMMIT").is_some();
    Ok(Outcome::clean_if(written.is_empty() || !is_unseen))
}

/// Writes the files that need it, and returns a line for each.
pub fn write_files(session: &Session, checkout: &Checkout, force: bool) -> Result<String> {
    super::whole::ensure(checkout)?;
    let mut written = String::new();
    for file in ContextFile::kept(&checkout.settings) {
        // Whatever is read, it is the file in the work tree that gets replaced.
        let mut held = session.repo.editable(&session.cache, file.path())?;
        let bytes = held.bytes.take();
        let stored = bytes
            .as_deref()
            .map(|bytes| crate::base::text::decode(bytes).unwrap_or_default());
        let comparison = Comparison::new(file, stored.clone(), || checkout.fresh(file))?;
        let Some(mut text) = replacement(checkout, &comparison, stored.as_deref(), force)? else {
            comparison.notice().inspect(|notice| log::notice(notice));
            continue;
        };
        if stored.as_ref() == Some(&text) {
            continue;
        }
        if bytes.is_some_and(|bytes| bytes.ends_with(b"\r\n")) {
            text = text.replace('\n', "\r\n");
        }
        let is_new = matches!(comparison.state, State::Absent | State::Foreign);
        if !is_new {
            held.allow_link();
        }
        held.write(text.as_bytes())?;
        let verb = stored.map_or("created", |_| "updated");
        written += &format!("{verb} {}\n", file.path());
        if is_new && file == ContextFile::Codebase {
            add_merge_rule(session, MERGE_RULES, "One fact a line", UNION_MERGE)?;
        }
    }
    Ok(written)
}

pub fn diff(session: &Session, args: &DiffArgs) -> Result<Outcome> {
    let checkout = args.source.read(session)?;
    let comparisons = checkout.comparisons()?;
    for comparison in &comparisons {
        comparison.notice().inspect(|notice| log::notice(notice));
        let stored = checkout.stored(comparison.file)?;
        let adopt = comparison.state == State::Foreign;
        if comparison.state == State::Absent {
            log::notice(&format!(
                "{} is absent; `truedoc sync` creates it",
                comparison.file.path()
            ));
        } else if let Some(update) = comparison.update.as_ref().filter(|_| !args.patch) {
            let changes = report::context::changes(comparison.file, update);
            print(&format!("{}\n{changes}", comparison.file.path()))?;
        } else if let Some(text) = replacement(&checkout, comparison, stored.as_deref(), adopt)? {
            print(&report::unified_diff(
                comparison.file.path(),
                &stored.unwrap_or_default(),
                &text,
            ))?;
        }
    }
    Ok(Outcome::clean_if(
        comparisons.iter().all(|file| file.state != State::Stale),
    ))
}

/// The text that `sync` puts in a file's place, if any.
fn replacement(
    checkout: &Checkout,
    comparison: &Comparison,
    stored: Option<&str>,
    force: bool,
) -> Result<Option<String>> {
    let file = comparison.file;
    if comparison.is_newer() {
        return Ok(None);
    }
    if !force && comparison.state != State::Absent && comparison.other_revision.is_none() {
        return Ok(comparison.update.clone().map(|update| update.mended));
    }
    let fresh = checkout
        .fresh(file)?
        .map(|text| stored::settled(file, &text, stored));
    Ok(fresh.map(|fresh| match stored {
        Some(stored) if checkout.repo.lacks_history() => {
            stored::mend(file, stored, &fresh, Keep::Approximate)
        }
        _ => fresh,
    }))
}

/// Adds a rule to a file of git's attributes, and says whether it was missing.
pub fn add_merge_rule(session: &Session, path: &str, layout: &str, rule: &str) -> Result<bool> {
    let mut file = session.repo.editable(&session.cache, path)?;
    let mut rules = file.bytes.take().unwrap_or_default();
    if String::from_utf8_lossy(&rules).contains(rule) {
        return Ok(false);
    }
    let end = if rules.contains(&b'\r') { "\r\n" } else { "\n" };
    if rules.last().is_some_and(|byte| *byte != b'\n') {
        rules.extend(end.bytes());
    }
    rules
        .extend(format!("# {layout}, so branches merge without conflict.{end}{rule}{end}").bytes());
    file.write(&rules)?;
    Ok(true)
}

pub fn name_left_out(checkout: &Checkout) -> Result<()> {
    let mut files = checkout.left_out()?;
    files.retain(|file| {
        ![
            crate::docs::PERSONAL_INSTRUCTIONS,
            crate::hook::claude::SETTINGS,
        ]
        .contains(&file.path.as_str())
    });
    if !files.is_empty() {
        let names: Vec<_> = files
            .iter()
            .take(NAMED_UNTRACKED)
            .map(|file| file.path.as_str())
            .collect();
        let more = if files.len() > names.len() {
            ", …"
        } else {
            ""
        };
        log::notice(&format!(
            "the context leaves out {} ({}{more}); `git add` what belongs in it, and sync again",
            counted(files.len(), "untracked file"),
            names.join(", "),
        ));
    }
    Ok(())
}
