//! The first check of a repository, in a few lines however much it finds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use owo_colors::OwoColorize;

use super::{coverage, human, invocation};
use crate::base::order::Order;
use crate::base::text::{counted, inert};
use crate::context::prose::clipped;
use crate::docs;
use crate::engine::Report;
use crate::rules::Finding;

const NAMED_RULES: usize = 7;
const NAMED_DOCS: usize = 3;
const SHOWN_FINDINGS: usize = 3;
const WIDTH: usize = 100;

pub fn overview(report: &Report) -> String {
    let findings = &report.findings;
    let mut text: String = coverage::warnings(report)
        .map(|it| human::warning(&it.path, &it.reason))
        .collect();
    text += &format!("{}\n", inert(&coverage::line(report)));
    text += &format!("{}\n", human::summary(report));
    if findings.is_empty() {
        return text;
    }
    if findings.len() > SHOWN_FINDINGS {
        let rules = tally(findings.iter().map(|it| &it.rule), NAMED_RULES, "rule");
        let docs = tally(findings.iter().map(|it| &it.doc), NAMED_DOCS, "doc");
        text += &format!("  By rule: {rules}\n  By doc:  {}\n", inert(&docs));
    }
    for it in foremost(findings) {
        let line = format!("{}:{}: {}", it.doc, it.line, it.message);
        text += &format!("  {}\n", clipped(&inert(&line), WIDTH));
    }
    text + &next_steps(findings)
}

/// "link 40, path 12, and 3 in 2 more rules".
fn tally<'a>(names: impl Iterator<Item = &'a String>, most: usize, noun: &str) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.order_by_key(|(_, count)| Reverse(*count));
    let rest = counts.split_off(most.min(counts.len()));
    let mut parts: Vec<_> = (counts.iter())
        .map(|(name, count)| format!("{name} {count}"))
        .collect();
    if !rest.is_empty() {
        let count: usize = rest.iter().map(|(_, count)| count).sum();
        let more = counted(rest.len(), &format!("more {noun}"));
        parts.push(format!("and {count} in {more}"));
    }
    parts.join(", ")
}

/// One finding for each of a few causes, from the docs that are read most.
fn foremost(findings: &[Finding]) -> Vec<&Finding> {
    let mut ranked: Vec<_> = findings.iter().collect();
    ranked.order_by_key(|it| {
        let is_front = docs::is_readme(&it.doc) || docs::is_agent_file(&it.doc);
        (it.doc.matches('/').count(), !is_front)
    });
    let mut shown = Vec::<&Finding>::new();
    for finding in ranked {
        if shown.len() < SHOWN_FINDINGS && shown.iter().all(|it| it.message != finding.message) {
            shown.push(finding);
        }
    }
    shown
}

fn next_steps(findings: &[Finding]) -> String {
    let sure = findings.iter().filter(|it| it.suggestion.is_some()).count();
    let steps = [
        Some((
            invocation("check"),
            "shows each beside the code that contradicts it".to_owned(),
        )),
        (sure > 0).then(|| (invocation("fix"), format!("has a sure edit for {sure}"))),
        Some((
            "truedoc baseline".to_owned(),
            "accepts them for now, so that `check` fails only on new ones".to_owned(),
        )),
    ];
    let lines = (steps.iter().flatten()).map(|(command, does)| format!("  {command:<17} {does}\n"));
    format!("\n{}\n{}", "Next:".bold(), lines.collect::<String>())
}
