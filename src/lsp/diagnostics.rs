//! A check's results as diagnostics: on each false claim, and on each changed line that caused one.

use std::collections::BTreeMap;

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString,
    Position, Range,
};

use super::positions::Text;
use super::workspace::{View, Workspace};
use crate::base::text::inert;
use crate::engine::Gap;
use crate::report;
use crate::rules::Finding;

/// By the files' paths.
pub fn of(workspace: &Workspace, view: &View) -> BTreeMap<String, Vec<Diagnostic>> {
    let mut files = Files {
        workspace,
        view,
        texts: BTreeMap::new(),
        diagnostics: BTreeMap::new(),
    };
    for finding in &view.report.findings {
        files.add_finding(finding, DiagnosticSeverity::WARNING, "");
    }
    // An old finding is worth a hint to someone who is in that doc anyway, and no place in a list.
    for finding in &view.report.accepted {
        if workspace.buffers_of(&finding.doc).next().is_some() {
            files.add_finding(finding, DiagnosticSeverity::HINT, "in the baseline: ");
        }
    }
    for cause in &view.causes {
        let Some(line) = cause.line else { continue };
        let docs = cause.findings.iter().filter_map(|it| {
            let range = files.claim(it);
            related(workspace, &it.doc, range, &it.message)
        });
        let related_information = Some(docs.collect());
        let range = files.text(&cause.path).content(line);
        let message = report::consequence(cause);
        let diagnostic = diagnostic(
            range,
            DiagnosticSeverity::WARNING,
            &cause.findings[0].rule,
            &message,
        );
        files.add(
            &cause.path,
            Diagnostic {
                related_information,
                ..diagnostic
            },
        );
    }
    for note in &view.report.notes {
        let range = files.text(&note.doc).content(note.line);
        let severity = DiagnosticSeverity::INFORMATION;
        files.add(
            &note.doc,
            diagnostic(range, severity, &note.rule, &note.message),
        );
    }
    for idle in view.report.unread.iter().filter(|it| it.kind == Gap::Glob) {
        let text = files.text(&idle.path);
        let line = text
            .as_str()
            .lines()
            .position(|it| it.contains(&idle.subject));
        let range = text.content(line.unwrap_or(0) as u32 + 1);
        let severity = DiagnosticSeverity::WARNING;
        files.add(
            &idle.path,
            diagnostic(range, severity, "unread", &idle.reason),
        );
    }
    files.diagnostics
}

struct Files<'a> {
    workspace: &'a Workspace,
    view: &'a View,
    texts: BTreeMap<&'a str, Text>,
    diagnostics: BTreeMap<String, Vec<Diagnostic>>,
}

impl<'a> Files<'a> {
    fn add_finding(&mut self, finding: &'a Finding, severity: DiagnosticSeverity, opening: &str) {
        let places = finding.evidence.iter().filter(|it| {
            let tree = self.view.checkout.tree();
            tree.is_ok_and(|tree| tree.file(&it.path).is_some())
        });
        let evidence = places.filter_map(|it| {
            let start = Position::new(it.line.unwrap_or(1).saturating_sub(1), 0);
            let range = Range::new(start, start);
            related(self.workspace, &it.path, range, "what contradicts it")
        });
        let related_information = Some(evidence.collect());
        let message = format!("{opening}{}", report::one_line(finding));
        let diagnostic = diagnostic(self.claim(finding), severity, &finding.rule, &message);
        self.add(
            &finding.doc,
            Diagnostic {
                related_information,
                ..diagnostic
            },
        );
    }

    fn add(&mut self, path: &str, diagnostic: Diagnostic) {
        let of_file = self.diagnostics.entry(path.to_owned()).or_default();
        of_file.push(diagnostic);
    }

    fn claim(&mut self, finding: &'a Finding) -> Range {
        (self.text(&finding.doc)).range(finding.line, finding.column, &finding.claim)
    }

    fn text(&mut self, path: &'a str) -> &Text {
        let read = || self.workspace.text(self.view, path);
        self.texts.entry(path).or_insert_with(read)
    }
}

fn diagnostic(range: Range, severity: DiagnosticSeverity, rule: &str, message: &str) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(severity),
        code: Some(NumberOrString::String(rule.to_owned())),
        source: Some("truedoc".into()),
        message: inert(message).into_owned(),
        ..Diagnostic::default()
    }
}

fn related(
    workspace: &Workspace,
    path: &str,
    range: Range,
    message: &str,
) -> Option<DiagnosticRelatedInformation> {
    Some(DiagnosticRelatedInformation {
        location: Location::new(workspace.uri(path)?, range),
        message: inert(message).into_owned(),
    })
}
