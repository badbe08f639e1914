//! A coding agent's Stop hook: what its own work did to the docs, each thing said once.

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde_json::json;

use super::journal::{Journal, Place};
use super::session::{Input, fitted, statement};
use crate::affected::{self, Passage, Work};
use crate::base::parallel;
use crate::base::text::{inert, json_text};
use crate::context::prose::clipped;
use crate::engine::{Checkout, Note, Report};
use crate::rules::Finding;

const MOST_PASSAGES: usize = 3;
/// With the passages and the headings, these stay under Claude Code's 10,000 characters.
const FINDINGS_BYTES: usize = 5500;
const OMISSIONS_BYTES: usize = 2000;
const LINE_CHARS: usize = 500;

#[derive(Default)]
struct News {
    findings: Vec<Finding>,
    omissions: Vec<Note>,
    passages: Vec<Passage>,
}

/// Records where a session begins. What is uncommitted by then is not its work.
pub fn begin(tip: &Checkout, input: &Input) -> Result<()> {
    let place = Place::of(&tip.repo, input.session_id())?;
    let known = place.read();
    // A compaction is the middle of a session. Before a resumption, others may have worked here.
    if known.is_some() && input.source.as_deref() == Some("compact") {
        return Ok(());
    }
    let mut journal = known.unwrap_or_default();
    journal.begin(&tip.repo);
    News::of(tip, &mut journal)?;
    place.write(&journal)
}

/// The JSON that continues the agent's turn, or nothing.
pub fn answer(tip: &Checkout, input: &Input) -> Result<String> {
    let repo = &tip.repo;
    let place = Place::of(repo, input.session_id())?;
    let reconstructed = || Journal::reconstructed(repo, input.transcript_path.as_deref());
    let mut journal = place.read().unwrap_or_else(reconstructed);
    let text = News::of(tip, &mut journal)?.text();
    // What cannot be recorded is not said, or it would be said after every turn.
    place.write(&journal)?;
    if text.is_empty() {
        return Ok(text);
    }
    let context = format!("truedoc compared the docs with this session's changes.\n{text}");
    Ok(json_text(&json!({
        "hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": context}
    })))
}

impl News {
    /// What the journal does not have yet, which is added to it.
    fn of(tip: &Checkout, journal: &mut Journal) -> Result<Self> {
        let (project, bases) = (tip.project()?, journal.bases(&tip.repo)?);
        let work = Work::since(project, &bases)?;
        let Some(touched) = journal.judge(&work.changes) else {
            return Ok(Self::default());
        };
        let is_asked = |path: &str| tip.settings.affected.stop_hook && touched.contains(path);
        let (report, mut passages) = parallel::join(
            || Report::since(tip, &bases),
            || affected::passages(project, &work, is_asked),
        );
        let Report {
            mut findings,
            mut notes,
            ..
        } = report?.for_agents();

        passages.retain(|it| {
            // An edit above a passage may move its ends, so it is known by its lines.
            let lines = it.fingerprints.iter();
            let unsaid = lines.filter(|line| journal.say((&it.doc, line))).count();
            unsaid * 2 > it.fingerprints.len() && !it.has_one_of(&findings)
        });
        passages.truncate(MOST_PASSAGES);
        let mut copies = FxHashMap::<_, usize>::default();
        findings.retain(|it| {
            let copy = copies
                .entry((it.doc.clone(), it.claim.clone()))
                .or_default();
            *copy += 1;
            journal.say((&it.doc, &it.claim, *copy))
        });
        notes.retain(|it| journal.say((&it.rule, &it.doc, &it.claim)));
        Ok(Self {
            findings,
            omissions: notes,
            passages,
        })
    }

    /// Worded as statements of fact, since an agent may take orders for a prompt injection.
    fn text(&self) -> String {
        let item = |text: String| format!("- {}.\n", clipped(&inert(&text), LINE_CHARS));
        let omission = |it: &Note| {
            let mut places = it.evidence.iter();
            let code =
                places.find_map(|it| Some(format!(". The code is at {}:{}", it.path, it.line?)));
            let code = code.unwrap_or_default();
            item(format!("{}:{}: {}{code}", it.doc, it.line, it.message))
        };
        let passage = |it: &Passage| {
            item(format!(
                "{}: {}. The code is at {}",
                it.place(),
                it.why,
                it.code_places()
            ))
        };
        let sections = [
            (
                "These lines of the docs are now false",
                fitted(
                    self.findings.iter().map(statement),
                    FINDINGS_BYTES,
                    "`truedoc check` lists",
                ),
            ),
            (
                "The docs leave these out",
                fitted(
                    self.omissions.iter().map(omission),
                    OMISSIONS_BYTES,
                    "There are",
                ),
            ),
            (
                "These passages describe code that changed, and truedoc cannot tell whether they are still true",
                self.passages.iter().map(passage).collect(),
            ),
        ];
        let filled = sections.iter().filter(|(_, items)| !items.is_empty());
        filled
            .map(|(title, items)| format!("{title}:\n{items}"))
            .collect()
    }
}
