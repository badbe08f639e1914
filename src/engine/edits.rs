//! The edits that `fix` makes. They are tried in memory first, so that it leaves no doc worse.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::Checkout;
use crate::base::order::Order;
use crate::base::{rewrite, text};
use crate::docs::{Doc, Replacement, Span};
use crate::project::Project;
use crate::rules::{self, Finding};

pub struct Edits {
    /// Each has its text as its `suggestion`. They are in the order of their places.
    pub safe: Vec<Finding>,
    /// How many of those mend a finding, and do not only keep a link working.
    pub mending: usize,
    /// Those that would leave their line false or break another, each with what would be wrong.
    pub refused: Vec<(Finding, String)>,
}

impl Checkout {
    pub fn edits(&self, findings: &[Finding], takes_guesses: bool) -> Result<Edits> {
        let project = self.project()?;
        let chosen = findings.iter().filter_map(|finding| {
            let guess = finding.guess.clone().filter(|_| takes_guesses);
            Some(Finding {
                suggestion: Some(finding.suggestion.clone().or(guess)?),
                ..finding.clone()
            })
        });
        let mut chosen: Vec<_> = chosen.collect();
        let mut refused = Vec::new();
        if !chosen.is_empty() {
            let identity = |it: &Finding| (it.doc.clone(), it.line, it.claim.clone());
            let old: FxHashSet<_> = findings_of(project).iter().map(identity).collect();
            let mut new = findings_of(&edited(project, &with_links(project, &chosen)));
            new.retain(|finding| !old.contains(&identity(finding)));
            chosen.retain(|edit| {
                let caused = new.iter().find(|finding| causes(edit, finding));
                refused.extend(caused.map(|it| (edit.clone(), it.message.clone())));
                caused.is_none()
            });
        }
        Ok(Edits {
            safe: with_links(project, &chosen),
            mending: chosen.len(),
            refused,
        })
    }
}

/// A doc that the edits took from `old` to `new`, with its underlines and tables redrawn to fit.
/// There is none if its encoding does not allow that.
pub fn realigned(old: &[u8], new: Vec<u8>, edits: &[Finding]) -> Option<Vec<u8>> {
    let (before, after) = (text::decode(old)?, text::decode(&new)?);
    let Ok(doc) = Doc::parse(&edits.first()?.doc, &before) else {
        return Some(new);
    };
    let replacements = edits.iter().filter_map(|edit| {
        let (text, line, column) = (edit.claim.clone(), edit.line, edit.column);
        Some((Span { text, line, column }, edit.suggestion.as_deref()?))
    });
    let lines: Vec<_> = after.lines().collect();
    let redrawn = doc.realigned(&replacements.collect::<Vec<Replacement>>());
    redrawn.iter().try_fold(new, |bytes, (number, wanted)| {
        match lines.get(*number as usize - 1)?.trim_end() {
            line if line == wanted => Some(bytes),
            line => rewrite::replace(&bytes, *number, 1, line, wanted),
        }
    })
}

fn findings_of(project: &Project) -> Vec<Finding> {
    let outcomes = super::outcome::outcomes(project).into_iter();
    outcomes.flat_map(|it| it.findings).collect()
}

/// Is the new finding about the edit's own text, or a link to a heading that it rewrote?
fn causes(edit: &Finding, finding: &Finding) -> bool {
    let text = edit.suggestion.as_deref().unwrap_or_default();
    let is_on_it = (&finding.doc, finding.line) == (&edit.doc, edit.line)
        && (finding.claim.contains(text) || text.contains(&finding.claim));
    let leads_to_it = finding.rule == "anchor"
        && (finding.evidence.iter()).any(|it| it.path == edit.doc && it.line == Some(edit.line));
    is_on_it || leads_to_it
}

fn with_links(project: &Project, edits: &[Finding]) -> Vec<Finding> {
    let mut all = [edits, &rules::following(project, edits)].concat();
    all.order_by(|a, b| (&a.doc, a.line, a.column).cmp(&(&b.doc, b.line, b.column)));
    all.dedup_by(|a, b| (&a.doc, a.line, a.column) == (&b.doc, b.line, b.column));
    all
}

fn edited(project: &Project, edits: &[Finding]) -> Project {
    let texts = edits.chunk_by(|a, b| a.doc == b.doc).filter_map(|in_doc| {
        let path = in_doc[0].doc.as_str();
        let old = project.text(path)?.ok()?.into_bytes();
        // From the end, so that the places of the others stay right.
        let new = in_doc.iter().rev().fold(old.clone(), |bytes, edit| {
            let text = edit.suggestion.as_deref().unwrap_or_default();
            rewrite::replace(&bytes, edit.line, edit.column, &edit.claim, text).unwrap_or(bytes)
        });
        Some((path, realigned(&old, new, in_doc)?))
    });
    Project::new(
        project.tree.with_contents(texts),
        project.settings.clone(),
        project.cache.clone(),
        rules::claims,
    )
}
