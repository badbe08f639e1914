//! `baseline`.

use anyhow::{Context, Result, ensure};

use super::{Outcome, Session, print, sync, whole};
use crate::base::log;
use crate::base::text::{counted, decode};
use crate::engine::{Baseline, Target};

const ATTRIBUTES: &str = ".gitattributes";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc baseline               accept all of today's findings
  truedoc baseline --prune       forget those that have been mended
  truedoc check --no-baseline    see the accepted ones again")]
pub struct Args {
    /// Only drop the entries whose findings are gone, and add none
    #[arg(long)]
    prune: bool,
}

pub fn run(session: &Session, args: &Args) -> Result<Outcome> {
    const FILE: &str = Baseline::FILE;
    let checkout = session.checkout(Target::WorkTree)?;
    let file = session.repo.editable(&session.cache, FILE)?;
    let stored = (file.bytes.as_deref())
        .map(|bytes| decode(bytes).with_context(|| format!("{FILE} is not text")))
        .transpose()?;
    let old = Baseline::parse(stored.as_deref().unwrap_or_default())?;
    whole::ensure_for(&checkout, "the baseline was not written")?;
    if session.repo.lacks_history() {
        const LACK: &str = "this clone lacks history, and so finds less than a full one";
        ensure!(!args.prune, "nothing was pruned: {LACK}");
        log::notice(&format!("{LACK}, where `check` may still fail"));
    }

    let (new, pruned) = old.renewed(&checkout, !args.prune)?;
    if stored.is_none() && new.is_empty() {
        print(match args.prune {
            true => "There is no baseline to prune.\n",
            false => "No contradictions, so no baseline is needed.\n",
        })?;
        return Ok(Outcome::Clean);
    }
    let added = new.len() + pruned - old.len();
    let mut text = new.text();
    if stored.as_ref() != Some(&text) {
        if file.bytes.as_ref().is_some_and(|it| it.ends_with(b"\r\n")) {
            text = text.replace('\n', "\r\n");
        }
        file.write(text.as_bytes())?;
    }
    let held = counted(new.len(), "finding");
    print(&match stored {
        Some(_) => format!("{FILE} holds {held}: {added} added, {pruned} pruned.\n"),
        None => format!(
            "{FILE} holds {held}, and `truedoc check` now fails only on others.\n{}",
            introduce(session)?
        ),
    })?;
    Ok(Outcome::Clean)
}

/// Gives a new baseline its merge rule, and says what to commit.
fn introduce(session: &Session) -> Result<String> {
    let mut said = String::new();
    let mut files = vec![Baseline::FILE];
    let rule = format!("/{} merge=union", Baseline::FILE);
    match sync::add_merge_rule(session, ATTRIBUTES, "One finding a line", &rule) {
        Ok(true) => {
            said += &format!("A line in {ATTRIBUTES} lets branches merge it without conflict.\n");
            files.push(ATTRIBUTES);
        }
        Ok(false) => {}
        Err(error) => log::notice(&format!("the baseline has no merge rule: {error:#}")),
    }
    Ok(format!(
        "{said}\nCommit it, so that CI and your teammates have it too:\n  {}\n",
        super::init::git_add(&session.repo, &files)?
    ))
}
