//! Claude Code's SessionStart hook: it tells the agent which lines of the docs not to believe.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use serde::Deserialize;

use crate::base::text;
use crate::context::prose::clipped;
use crate::docs;
use crate::rules::Finding;

/// Claude Code cuts a hook's output at 10,000 characters. This leaves room for the last line.
const MAX_BYTES: usize = 9800;

#[derive(Deserialize)]
struct Input {
    cwd: PathBuf,
}

/// The session's folder, from the JSON on standard input.
pub fn folder() -> Option<PathBuf> {
    let input = Some(io::stdin()).filter(|input| !input.is_terminal())?;
    // One value is read, so an input that stays open does not hold the session up.
    let first = serde_json::Deserializer::from_reader(input.lock())
        .into_iter::<Input>()
        .next();
    Some(first?.ok()?.cwd)
}

/// Statements and not orders, which an agent would take for an injection. Its own files come first.
pub fn statements(mut findings: Vec<Finding>) -> String {
    if findings.is_empty() {
        return String::new();
    }
    findings.sort_by_key(|finding| {
        (
            !docs::is_agent_file(&finding.doc),
            finding.doc.matches('/').count(),
        )
    });
    let mut said = "truedoc compared this repository's docs with its code. These lines of the docs are false:\n".to_owned();
    for (shown, finding) in findings.iter().enumerate() {
        let line = statement(finding);
        if said.len() + line.len() > MAX_BYTES {
            return format!(
                "{said}`truedoc check` lists {} more.\n",
                findings.len() - shown
            );
        }
        said += &line;
    }
    said
}

fn statement(finding: &Finding) -> String {
    let Finding {
        doc,
        line,
        message,
        label,
        ..
    } = finding;
    let mut said = format!(
        "- {doc}:{line} says \"{}\", but {message}",
        clipped(&finding.claim, 120)
    );
    if !label.is_empty() {
        said += &format!(" ({label})");
    }
    said.extend(
        finding
            .suggestion
            .as_ref()
            .map(|right| format!(". The right text is \"{right}\"")),
    );
    if finding.generated {
        said += ". That text is generated, so it needs regenerating and not editing";
    }
    said.extend(finding.evidence.iter().find_map(|evidence| {
        Some(format!(
            ". The code is at {}:{}",
            evidence.path, evidence.line?
        ))
    }));
    format!("{}.\n", clipped(&text::inert(&said), 600))
}
