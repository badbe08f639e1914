//! Claude Code's SessionStart hook: it tells the agent which lines of the docs not to believe.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::base::order::Order;
use crate::base::text;
use crate::context::prose::clipped;
use crate::docs;
use crate::rules::Finding;

/// Claude Code cuts a hook's output at 10,000 characters. This leaves room for the first and last lines.
const MAX_BYTES: usize = 9700;

/// What an agent gives its hooks, as far as it matters here.
#[derive(Deserialize)]
pub struct Input {
    pub cwd: Option<PathBuf>,
    session_id: Option<String>,
    pub transcript_path: Option<PathBuf>,
    /// Why a session starts.
    pub source: Option<String>,
    /// Is the turn going on because of a Stop hook?
    pub stop_hook_active: Option<bool>,
}

impl Input {
    /// From the JSON on standard input.
    pub fn read() -> Result<Self> {
        const EXPECTED: &str = "this hook takes an agent's JSON on standard input";
        let input = Some(io::stdin()).filter(|input| !input.is_terminal());
        // One value is read, so an input that stays open does not hold the session up.
        let first = input.and_then(|input| {
            let values = serde_json::Deserializer::from_reader(input.lock());
            values.into_iter().next()
        });
        first.context(EXPECTED)?.context(EXPECTED)
    }

    pub fn session_id(&self) -> &str {
        self.session_id.as_deref().unwrap_or_default()
    }
}

/// The findings as statements of fact, since an agent may take orders for a prompt injection. Those
/// in its own files, such as `CLAUDE.md`, come first.
pub fn statements(mut findings: Vec<Finding>) -> String {
    if findings.is_empty() {
        return String::new();
    }
    findings.order_by_key(|finding| {
        (
            !docs::is_agent_file(&finding.doc),
            finding.doc.matches('/').count(),
        )
    });
    format!(
        "truedoc compared this repository's docs with its code. These lines of the docs are false:\n{}",
        fitted(
            findings.iter().map(statement),
            MAX_BYTES,
            "`truedoc check` lists"
        )
    )
}

/// As many lines as fit, and a count of the rest after the words that lead up to it.
pub(super) fn fitted(
    lines: impl ExactSizeIterator<Item = String>,
    bytes: usize,
    lead: &str,
) -> String {
    let (all, mut said) = (lines.len(), String::new());
    for (shown, line) in lines.enumerate() {
        if said.len() + line.len() > bytes {
            return format!("{said}{lead} {} more.\n", all - shown);
        }
        said += &line;
    }
    said
}

pub(super) fn statement(finding: &Finding) -> String {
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
