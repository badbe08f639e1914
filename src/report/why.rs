//! What `why` prints for people: a line for each claim.

use owo_colors::OwoColorize;

use super::machine::{one_line, places};
use crate::base::text::{counted, inert};
use crate::engine::Explained;

pub fn why(claims: &[Explained]) -> String {
    let line = |it: &Explained| {
        let verdict = match (&it.finding, it.reason) {
            (Some(_), _) => it.verdict.yellow().to_string(),
            (_, Some(_)) => it.verdict.dimmed().to_string(),
            _ => it.verdict.green().to_string(),
        };
        let place = format!("{}:{}:{}", it.doc, it.line, it.column);
        format!(
            "{}: {verdict}[{}] `{}`: {}\n",
            inert(&place),
            it.rule,
            inert(&it.claim),
            inert(&because(it))
        )
    };
    let count = |verdict: &str| claims.iter().filter(|it| it.verdict == verdict).count();
    let summary = match claims.len() {
        0 => "No rule finds a claim there.".to_owned(),
        all => format!(
            "{}: {} held, {} refuted, {} unjudged.",
            counted(all, "claim"),
            count("holds"),
            count("refuted"),
            count("unjudged")
        ),
    };
    format!(
        "{}{}\n",
        claims.iter().map(line).collect::<String>(),
        summary.bold()
    )
}

/// What refutes a claim, why it was not judged, or what holds it up.
pub fn because(claim: &Explained) -> String {
    match (&claim.finding, claim.reason) {
        (Some(finding), _) => one_line(finding),
        (_, Some(reason)) => reason.explanation().to_owned(),
        _ => format!("see {}", places(&claim.evidence)),
    }
}
