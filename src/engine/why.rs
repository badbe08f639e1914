//! The verdict on each claim of a doc, as `why` shows it.

use anyhow::{Result, bail};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Checkout;
use super::conceal::Concealer;
use crate::code::{Word, words};
use crate::project::Project;
use crate::rules::{Finding, Judged, Trial};
use crate::witness::{Evidence, Reason, Ruling};

#[derive(Serialize)]
pub struct Explained {
    pub rule: &'static str,
    pub doc: String,
    pub line: u32,
    pub column: u32,
    pub claim: String,
    pub verdict: &'static str,
    pub reason: Option<Reason>,
    pub evidence: Vec<Evidence>,
    pub finding: Option<Finding>,
}

impl Checkout {
    /// The claims of a doc, or of one of its lines.
    pub fn why(&self, doc: &str, line: Option<u32>) -> Result<Vec<Explained>> {
        let project = self.project()?;
        let doc = project.tree.real_file(doc).map_or(doc, |file| &file.path);
        if let Some(reason) = self.why_unchecked(doc)? {
            bail!(reason);
        }
        let judged = project.doc(doc).map(|it| Trial::new(project).explained(it));
        let mut judged = judged.unwrap_or_default();
        judged.retain(|it| line.is_none_or(|line| it.claim.span.line == line));
        let concealer = Concealer::new(project);
        let mut first_lines = FxHashMap::default();
        let mut explained = Vec::new();
        for it in &judged {
            let mut one = self.explain(&concealer, it);
            // Rules cite only the file where finding the line would cost every check a search.
            for evidence in one.evidence.iter_mut().filter(|at| {
                one.verdict == "holds" && at.line.is_none() && !matches!(it.rule, "link" | "path")
            }) {
                let lines = first_lines
                    .entry(evidence.path.clone())
                    .or_insert_with(|| first_lines_of(project, &evidence.path));
                evidence.line = words(it.claim.text())
                    .last()
                    .and_then(|word| lines.get(&word).copied());
            }
            explained.push(one);
        }
        Ok(explained)
    }

    /// Nothing, if the path is that of a doc that is checked.
    pub fn why_unchecked(&self, doc: &str) -> Result<Option<String>> {
        let project = self.project()?;
        if project.doc(doc).is_some() {
            return Ok(None);
        }
        let skipped = project.skipped().into_iter().find(|file| file.path == doc);
        Ok(Some(match (skipped, project.tree.file(doc)) {
            (Some(file), _) => format!("{doc} was skipped: {}", file.reason),
            (_, None) => format!("there is no file {doc}, or git ignores it"),
            _ if project.settings.exclude.matches(doc) => {
                format!("{doc} is not checked: `exclude` in the settings covers it")
            }
            _ if !crate::docs::is_doc(doc) => {
                format!("{doc} is not checked: its format is not one that truedoc reads")
            }
            _ => format!(
                "{doc} is not checked: it lies outside the usual places, or its path is that of a record, a template or a fixture; `docs` in the settings adds it"
            ),
        }))
    }

    fn explain(&self, concealer: &Concealer, it: &Judged) -> Explained {
        let (doc, span) = (&it.claim.doc, &it.claim.span);
        let mut finding = it.finding();
        finding.iter_mut().for_each(|it| concealer.conceal(it));
        // The line is masked as a whole, since only its key may tell that a value is a secret.
        let masked = self.line(doc, span.line).unwrap_or_default();
        let claim = masked
            .chars()
            .skip(span.column as usize - 1)
            .take(span.text.chars().count());
        let (verdict, evidence) = match &it.verdict {
            Ok(Ruling::Holds(evidence)) => ("holds", vec![evidence.clone()]),
            Ok(Ruling::Refuted(refutation)) => ("refuted", refutation.evidence.clone()),
            Err(_) => ("unjudged", Vec::new()),
        };
        Explained {
            rule: it.rule,
            doc: doc.to_string(),
            line: span.line,
            column: span.column,
            claim: finding
                .as_ref()
                .map_or(claim.collect(), |finding| finding.claim.clone()),
            verdict,
            reason: it.verdict.as_ref().err().copied(),
            evidence,
            finding,
        }
    }
}

/// The first line on which a file has each word.
fn first_lines_of(project: &Project, path: &str) -> FxHashMap<Word, u32> {
    let text = project
        .tree
        .file(path)
        .and_then(|file| project.tree.text(file).ok())
        .unwrap_or_default();
    let mut first = FxHashMap::default();
    for (line, number) in text.lines().zip(1..) {
        words(line).for_each(|word| _ = first.entry(word).or_insert(number));
    }
    first
}
