//! The formats that programs read: JSON, one line a finding, and GitHub's annotations.

use serde_json::{Value, json};

use super::{REGENERATE, coverage, human};
use crate::base::text::{counted, inert};
use crate::engine::{Baseline, Cause, Report};
use crate::witness::{Evidence, Finding};

const NAMED_PLACES: usize = 3;
pub(super) const STALE: &str = "this context file is stale; `truedoc sync` updates it";

pub fn json(report: &Report) -> Value {
    let context = report
        .context
        .iter()
        .map(|file| json!({"path": file.file.path(), "state": file.state}));
    json!({
        "schema": 1,
        "findings": report.findings,
        "notes": report.notes,
        "context": context.collect::<Vec<_>>(),
        "skipped": report.skipped,
        "unread": report.unread,
        "baseline": {"accepted": report.accepted.len(), "prunable": report.prunable},
        "checked": report.counts,
    })
}

pub fn short(report: &Report) -> String {
    let line = |path: &str, line: u32, column: u32, rule: &str, message: &str| {
        // A path that starts with `::` would be a command to a CI runner.
        let prefix = if path.trim_start().starts_with("::") {
            "./"
        } else {
            ""
        };
        format!(
            "{}\n",
            inert(&format!(
                "{prefix}{path}:{line}:{column}: {rule}: {message}"
            ))
        )
    };
    let findings = report.findings.iter().map(|it| {
        line(
            &it.doc,
            it.line,
            it.column,
            &format!("warning[{}]", it.rule),
            &one_line(it),
        )
    });
    let stale = report
        .stale()
        .map(|stale| line(stale.file.path(), 1, 1, "warning[context]", STALE));
    let skipped = report
        .skipped
        .iter()
        .map(|file| line(&file.path, 1, 1, "note[skipped]", &file.reason));
    let notes = (report.notes.iter()).map(|it| {
        line(
            &it.doc,
            it.line,
            1,
            &format!("note[{}]", it.rule),
            &it.message,
        )
    });
    let globs =
        coverage::warnings(report).map(|it| line(&it.path, 1, 1, "warning[unread]", &it.reason));
    let warnings = findings.chain(stale).chain(globs);
    let prunable =
        human::prunable(report).map(|it| line(Baseline::FILE, 1, 1, "note[baseline]", &it));
    (warnings.chain(notes).chain(prunable).chain(skipped)).collect()
}

/// GitHub shows ten warnings of a step, so those in the diff come first.
pub fn github(report: &Report, causes: &[Cause]) -> String {
    let data = |text: &str| inert(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let causes = causes.iter().map(|cause| {
        let line = cause.line.map(|line| format!(",line={line}"));
        format!(
            "::warning file={}{},title=truedoc {}::{}\n",
            property(&cause.path),
            line.unwrap_or_default(),
            cause.findings[0].rule,
            data(&consequence(cause))
        )
    });
    let findings = report.findings.iter().map(|it| {
        let end = it.column as usize + it.claim.chars().count();
        let place = format!(
            "file={},line={},col={},endColumn={end}",
            property(&it.doc),
            it.line,
            it.column
        );
        format!(
            "::warning {place},title=truedoc {}::{}\n",
            it.rule,
            data(&one_line(it))
        )
    });
    let stale = report.stale().map(|stale| {
        format!(
            "::warning file={},title=truedoc context::{STALE}\n",
            stale.file.path()
        )
    });
    let skipped = report.skipped.iter().map(|file| {
        format!(
            "::notice file={},title=truedoc skipped::{}\n",
            property(&file.path),
            data(&file.reason)
        )
    });
    let notes = report.notes.iter().map(|it| {
        let place = format!("file={},line={}", property(&it.doc), it.line);
        format!(
            "::notice {place},title=truedoc {}::{}\n",
            it.rule,
            data(&it.message)
        )
    });
    let globs = coverage::warnings(report).map(|it| {
        format!(
            "::warning file={},title=truedoc unread::{}\n",
            property(&it.path),
            data(&it.reason)
        )
    });
    let warnings = causes.chain(findings).chain(stale).chain(globs);
    let prunable = human::prunable(report).map(|it| {
        format!(
            "::notice file={},title=truedoc baseline::{it}\n",
            Baseline::FILE
        )
    });
    (warnings.chain(notes).chain(prunable).chain(skipped)).collect()
}

/// What is said on a changed line, of the docs that it made false.
pub fn consequence(cause: &Cause) -> String {
    let mut places: Vec<_> = (cause.findings.iter())
        .map(|it| format!("{}:{}", it.doc, it.line))
        .collect();
    places.dedup();
    let more = match places.split_off(places.len().min(NAMED_PLACES)).len() {
        0 => String::new(),
        more => format!(" and {}", counted(more, "more line")),
    };
    format!(
        "this change makes {}{more} false: {}",
        places.join(", "),
        cause.findings[0].message
    )
}

/// The message, the label and the other side's place.
pub fn one_line(finding: &Finding) -> String {
    let separator = if finding.label.is_empty() { "" } else { ": " };
    let advice = match &finding.guess {
        Some(guess) if !finding.label.contains(guess) => format!("; it may be `{guess}`"),
        _ if finding.generated => format!("; {REGENERATE}"),
        _ => String::new(),
    };
    format!(
        "{}{separator}{}{advice} (see {})",
        finding.message,
        finding.label,
        places(&finding.evidence)
    )
}

pub(super) fn places(evidence: &[Evidence]) -> String {
    let places = evidence.iter().map(|evidence| match evidence.line {
        Some(line) => format!("{}:{line}", evidence.path),
        None => evidence.path.clone(),
    });
    places.collect::<Vec<_>>().join(", ")
}
