//! SARIF 2.1.0.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::machine::STALE;
use crate::engine::{Gap, Report};
use crate::rules;
use crate::witness::{Evidence, Finding};

const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

pub fn log(report: &Report) -> Value {
    let rules = rules::ALL
        .iter()
        .map(|it| rule(it.name, &it.summary(), &it.manual()));
    let summary = "A context file no longer matches the repository.";
    let context = rule(
        "context",
        summary,
        &format!("{summary} `truedoc sync` updates it."),
    );

    let mut seen = FxHashMap::<_, usize>::default();
    let findings = report.findings.iter().map(|finding| {
        let earlier = seen
            .entry((&finding.rule, &finding.doc, &finding.claim))
            .or_default();
        *earlier += 1;
        result(finding, *earlier)
    });
    let stale = report.stale().map(|stale| {
        let path = stale.file.path();
        json!({
            "ruleId": "context",
            "level": "warning",
            "message": {"text": STALE},
            "locations": [location(path, Some(json!({"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1})))],
            "partialFingerprints": fingerprint(&["context", path], 1),
        })
    });
    let skipped = report.skipped.iter().map(|file| {
        json!({"level": "note", "message": {"text": literal(&file.reason)}, "locations": [location(&file.path, None)]})
    });
    let unread = report.unread.iter().map(|it| {
        let level = if it.kind == Gap::Glob { "warning" } else { "note" };
        let place = (it.path != ".").then(|| location(&it.path, None));
        json!({"level": level, "message": {"text": literal(&it.reason)}, "locations": place.as_slice()})
    });
    let notes = report.notes.iter().map(|note| {
        let place = location(&note.doc, Some(json!({"startLine": note.line})));
        json!({"level": "note", "message": {"text": literal(&note.message)}, "locations": [place]})
    });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "truedoc", "version": env!("CARGO_PKG_VERSION"), "rules": rules.chain([context]).collect::<Vec<_>>()}},
            "columnKind": "unicodeCodePoints",
            "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": notes.chain(skipped).chain(unread).collect::<Vec<_>>()}],
            "results": findings.chain(stale).collect::<Vec<_>>(),
        }],
    })
}

fn rule(name: &str, summary: &str, manual: &str) -> Value {
    json!({
        "id": name,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": summary},
        "help": {"text": manual, "markdown": manual},
    })
}

fn result(finding: &Finding, occurrence: usize) -> Value {
    let end = finding.column as usize + finding.claim.chars().count();
    let region = json!({"startLine": finding.line, "startColumn": finding.column, "endLine": finding.line, "endColumn": end});
    // The root is no place that a viewer can show.
    let places = finding.evidence.iter().filter(|it| it.path != ".");
    let (links, related): (Vec<_>, Vec<_>) = places.enumerate().map(related).unzip();
    let mut text = literal(&finding.message);
    if !finding.label.is_empty() {
        text += &format!(": {}", literal(&finding.label));
    }
    if !links.is_empty() {
        text += &format!(" (see {})", links.join(", "));
    }
    json!({
        "ruleId": finding.rule,
        "level": "warning",
        "message": {"text": text},
        "locations": [location(&finding.doc, Some(region))],
        "relatedLocations": related,
        "partialFingerprints": fingerprint(&[&finding.rule, &finding.doc, &finding.claim], occurrence),
    })
}

/// A related location, and the link without which GitHub does not show it.
fn related((id, evidence): (usize, &Evidence)) -> (String, Value) {
    let region = evidence
        .line
        .map(|line| json!({"startLine": line, "endLine": line}));
    let mut related = location(&evidence.path, region);
    related["id"] = json!(id);
    related["message"] = json!({"text": "what contradicts it"});
    let line = evidence.line.map(|line| format!(":{line}"));
    let link = format!(
        "[{}{}]({id})",
        literal(&evidence.path),
        line.unwrap_or_default()
    );
    (link, related)
}

fn location(path: &str, region: Option<Value>) -> Value {
    let uri = utf8_percent_encode(path, ESCAPED_IN_URI).to_string();
    let mut physical = json!({"artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"}});
    if let Some(region) = region {
        physical["region"] = region;
    }
    json!({"physicalLocation": physical})
}

/// It leaves out the line, so that it survives edits elsewhere in the doc.
fn fingerprint(identity: &[&str], occurrence: usize) -> Value {
    let hash = format!(
        "{:016x}:{occurrence}",
        xxh3_64(identity.join("\0").as_bytes())
    );
    // GitHub's code scanning reads only the second.
    json!({"truedoc/v1": hash, "primaryLocationLineHash": hash})
}

/// In a message, square brackets make a link and braces a placeholder.
fn literal(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]")
        .replace('{', "{{")
        .replace('}', "}}")
}
