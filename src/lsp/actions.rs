//! Quick fixes: the edits that `fix` would make, and ways to ignore a finding.

use anyhow::{Context, Result};
use lsp_types::{CodeAction, CodeActionKind, Command, Range, TextEdit, Uri, WorkspaceEdit};
use serde_json::Value;

use super::workspace::{Buffer, View, Workspace};
use crate::base::text::{counted, inert};
use crate::rules::Finding;
use crate::settings;

/// The command that adds an `ignore` entry to the settings.
pub const IGNORE: &str = "truedoc.ignore";
/// Each edit is tried with a check of its own, and a selection may cover a whole doc.
const MOST_FINDINGS: usize = 5;

pub fn within(
    workspace: &Workspace,
    view: &View,
    buffer: &Buffer,
    range: Range,
) -> Result<Vec<CodeAction>> {
    let offer = Offer { workspace, view };
    let is_selected = |line: u32| (range.start.line..=range.end.line).contains(&(line - 1));
    let mut findings: Vec<_> = all_findings(view)
        .filter(|it| it.doc == buffer.path && is_selected(it.line))
        .collect();
    let is_touched = |it: &&Finding| {
        let claim = buffer.text.range(it.line, it.column, &it.claim);
        claim.start <= range.end && range.start <= claim.end
    };
    // With the cursor beside all claims, the line's are meant.
    if findings.iter().any(is_touched) {
        findings.retain(is_touched);
    }
    let mut actions = Vec::new();
    for finding in findings.into_iter().take(MOST_FINDINGS) {
        actions.extend(offer.replacement(finding)?);
        actions.extend(offer.comment(finding, buffer));
        actions.extend(offer.setting(finding, &buffer.uri));
    }
    let causes = view.causes.iter();
    let causes = causes.filter(|it| it.path == buffer.path && it.line.is_some_and(is_selected));
    for cause in causes.take(MOST_FINDINGS) {
        actions.extend(offer.update(&cause.findings)?);
    }
    Ok(actions)
}

/// Runs `IGNORE`, whose arguments are the doc's URI, a rule and a claim.
pub fn ignore(
    workspace: &Workspace,
    view: &View,
    buffer: &Buffer,
    arguments: &[Value],
) -> Result<()> {
    let is_meant = |it: &&Finding| {
        it.doc == buffer.path
            && arguments.get(1..) == Some(&[&*it.rule, &it.claim].map(Value::from))
    };
    let finding = all_findings(view).find(is_meant);
    (workspace.session).ignore(finding.context("that finding is no longer there")?)
}

fn all_findings(view: &View) -> impl Iterator<Item = &Finding> {
    view.report.findings.iter().chain(&view.report.accepted)
}

struct Offer<'a> {
    workspace: &'a Workspace,
    view: &'a View,
}

impl Offer<'_> {
    fn replacement(&self, finding: &Finding) -> Result<Option<CodeAction>> {
        let (text, doubt) = match (&finding.suggestion, &finding.guess) {
            (Some(text), _) => (text, ""),
            (_, Some(text)) => (text, " (a guess)"),
            _ => return Ok(None),
        };
        let edits = (self.view.checkout).edits(std::slice::from_ref(finding), true)?;
        let title = format!("Replace `{}` with `{text}`{doubt}", finding.claim);
        Ok(self.editing(&title, &edits.safe).map(|action| CodeAction {
            is_preferred: Some(finding.suggestion.is_some()),
            ..action
        }))
    }

    /// From the code's side: all the sure edits that one changed line calls for.
    fn update(&self, findings: &[Finding]) -> Result<Option<CodeAction>> {
        let edits = self.view.checkout.edits(findings, false)?;
        let title = format!("Update {} in the docs", counted(edits.mending, "mention"));
        Ok(self.editing(&title, &edits.safe))
    }

    fn editing(&self, title: &str, edits: &[Finding]) -> Option<CodeAction> {
        let changes = edits.chunk_by(|a, b| a.doc == b.doc).map(|in_doc| {
            let text = self.workspace.text(self.view, &in_doc[0].doc);
            let edits = in_doc.iter().map(|it| {
                let range = text.range(it.line, it.column, &it.claim);
                TextEdit::new(range, it.suggestion.clone().unwrap_or_default())
            });
            Some((self.workspace.uri(&in_doc[0].doc)?, edits.collect()))
        });
        let edit = WorkspaceEdit::new(changes.collect::<Option<_>>()?);
        (!edits.is_empty()).then(|| CodeAction {
            edit: Some(edit),
            ..quick_fix(title)
        })
    }

    fn comment(&self, finding: &Finding, buffer: &Buffer) -> Option<CodeAction> {
        let comment = self.view.checkout.ignore_comment(finding)?;
        let at = buffer.text.position(comment.line, comment.column);
        let text = match buffer.text.as_str().contains("\r\n") {
            true => comment.text.replace('\n', "\r\n"),
            false => comment.text,
        };
        let edits = vec![TextEdit::new(Range::new(at, at), text)];
        let scope = if comment.covers_block {
            "in this block"
        } else {
            "on this line"
        };
        Some(CodeAction {
            edit: Some(WorkspaceEdit::new([(buffer.uri.clone(), edits)].into())),
            ..quick_fix(&format!(
                "Ignore `{}` findings {scope}, with a comment",
                finding.rule
            ))
        })
    }

    fn setting(&self, finding: &Finding, uri: &Uri) -> Option<CodeAction> {
        // The entry would have to spell out a claim that is masked because it is a secret.
        let text = self.workspace.text(self.view, &finding.doc);
        if !text.as_str().contains(&finding.claim) {
            return None;
        }
        let action = quick_fix(&format!(
            "Ignore `{}` in this doc, in {}",
            finding.claim,
            settings::FILE
        ));
        let arguments = [uri.as_str(), &finding.rule, &finding.claim].map(Value::from);
        let command = Command::new(action.title.clone(), IGNORE.into(), Some(arguments.into()));
        Some(CodeAction {
            command: Some(command),
            ..action
        })
    }
}

fn quick_fix(title: &str) -> CodeAction {
    CodeAction {
        title: inert(title).into_owned(),
        kind: Some(CodeActionKind::QUICKFIX),
        ..CodeAction::default()
    }
}
