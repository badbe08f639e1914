//! Applies the policy and the user's ignores, and leaves one verdict for each place.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::subject_of;
use super::sweep::{self, Swapped};
use crate::docs::{Claim, Mood};
use crate::project::{DocFile, Project};
use crate::repo::File;
use crate::settings::RULES;
use crate::witness::policy::{self, Subject};
use crate::witness::{Finding, Mend, Reason, Refutation, Ruling, Verdict, Witness, mend};

pub struct Judged {
    pub rule: &'static str,
    pub claim: Claim<()>,
    pub verdict: Verdict,
    /// The indices of the `ignore` entries in the settings that cover its refutation.
    pub ignored_by: Vec<usize>,
}

impl Judged {
    /// A refutation stands only if the policy finds its witness enough.
    pub(super) fn new(
        project: &Project,
        rule: &'static str,
        mut claim: Claim<()>,
        mut verdict: Verdict,
    ) -> Self {
        note_citations(&verdict);
        if let Ok(Ruling::Refuted(refutation)) = &mut verdict {
            claim.span = refutation.part.take().unwrap_or(claim.span);
            let how = (claim.framing, subject_of(rule));
            verdict =
                policy::is_enough(project, &claim.doc, &claim.span, how, refutation).and(verdict);
        }
        Self {
            rule,
            claim,
            verdict,
            ignored_by: Vec::new(),
        }
    }

    pub fn refutation(&self) -> Option<&Refutation> {
        match &self.verdict {
            Ok(Ruling::Refuted(refutation)) => Some(refutation),
            _ => None,
        }
    }

    pub fn finding(&self) -> Option<Finding> {
        Some(
            self.refutation()?
                .finding(self.rule, &self.claim.doc, &self.claim.span),
        )
    }

    /// The doc comes last, since it is the slowest to compare.
    pub(super) fn place(&self) -> (u32, u32, &str) {
        (
            self.claim.span.line,
            self.claim.span.column,
            &self.claim.doc,
        )
    }
}

/// How much was checked.
#[derive(Default, Serialize, Deserialize)]
pub struct Counts {
    pub docs: usize,
    pub claims: usize,
    held: usize,
    pub unjudged: BTreeMap<Reason, usize>,
}

impl Counts {
    pub fn of(docs: usize, judged: &[Judged]) -> Self {
        let mut counts = Self {
            docs,
            claims: judged.len(),
            ..Self::default()
        };
        for it in judged {
            match it.verdict {
                Ok(Ruling::Holds(_)) => counts.held += 1,
                Ok(Ruling::Refuted(_)) => {}
                Err(reason) => *counts.unjudged.entry(reason).or_default() += 1,
            }
        }
        counts
    }
}

/// A finding shows the lines that it cites, and any edit of their files may move them.
pub(super) fn note_citations(verdict: &Verdict) {
    if let Ok(Ruling::Refuted(refutation)) = verdict {
        let cited = refutation.evidence.iter().filter(|it| it.line.is_some());
        cited.for_each(|it| File::content_at(&it.path).note());
    }
}

/// Adds what the sweeps find (any mention of a removed name or a changed value) to the rules'
/// verdicts, and gives all in the order of the docs.
pub(super) fn settle(
    project: &Project,
    by_rule: Vec<Vec<Judged>>,
    swapped: Vec<Swapped>,
) -> Vec<Judged> {
    let mut judged = Vec::with_capacity(by_rule.iter().map(Vec::len).sum());
    judged.extend(
        by_rule
            .into_iter()
            .flatten()
            .filter(|it| !it.claim.text().is_empty()),
    );
    project.expect_claims();
    let names = sweep::names(project, &judged);
    let values = sweep::unjudged_values(project, swapped, &judged);
    judged.extend((names.into_iter().chain(values)).filter(|it| project.settings.is_on(it.rule)));

    // Of several verdicts on one place, only the one with the lowest rank is kept.
    let rank = |it: &Judged| match it.verdict {
        Ok(Ruling::Refuted(_)) => 0u8,
        Ok(Ruling::Holds(_)) => 1,
        Err(Reason::NoWitness) => 3,
        Err(_) => 2,
    };
    let mut last = (Arc::default(), 0);
    judged.sort_by_cached_key(|it| {
        if last.0 != it.claim.doc {
            let position = project
                .docs()
                .partition_point(|doc| *doc.path < *it.claim.doc);
            last = (it.claim.doc.clone(), position as u32);
        }
        (last.1, it.claim.span.line, it.claim.span.column, rank(it))
    });
    judged.dedup_by(|later, first| later.place() == first.place());
    drop_overlaps(&mut judged);

    for in_doc in judged.chunk_by_mut(|a, b| a.claim.doc == b.claim.doc) {
        if in_doc.iter().any(|it| it.refutation().is_some()) {
            apply_ignores(project, in_doc);
            settle_mends(project, in_doc);
        }
    }
    judged
}

fn apply_ignores(project: &Project, in_doc: &mut [Judged]) {
    let doc = project.doc(&in_doc[0].claim.doc);
    let comments = doc.map(DocFile::ignores).unwrap_or_default();
    for it in in_doc.iter_mut().filter(|it| it.refutation().is_some()) {
        let Claim { doc, span, .. } = &it.claim;
        it.ignored_by = project.settings.ignores_covering(it.rule, doc, &span.text);
        if comments.covers(span.line, it.rule, &RULES) || !it.ignored_by.is_empty() {
            it.verdict = Err(Reason::Ignored);
        }
    }
}

fn settle_mends(project: &Project, in_doc: &mut [Judged]) {
    let path = in_doc[0].claim.doc.clone();
    let generated = project.doc(&path).map(DocFile::generated_lines);
    let lines = OnceCell::new();
    let line = |number: u32| {
        let text = || project.text(&path).and_then(Result::ok).unwrap_or_default();
        let lines: &Vec<_> = lines.get_or_init(|| text().lines().map(str::to_owned).collect());
        lines.get(number as usize - 1).map_or("", String::as_str)
    };
    for it in in_doc {
        let (span, Ok(Ruling::Refuted(refutation))) = (&it.claim.span, &mut it.verdict) else {
            continue;
        };
        mend::settle(project, &span.text, refutation);
        if subject_of(it.rule) == Subject::Name && refutation.mend.text().is_some() {
            mend::doubt_a_rival(&span.text, line(span.line), refutation);
            mend::doubt_a_linked_name(&span.text, line(span.line), refutation);
        }
        // An example may show another program's name, which only looks like ours.
        if refutation.witness == Witness::NearMiss && it.claim.framing.mood == Mood::Example {
            refutation.mend.doubt();
        }
        if generated.iter().flatten().any(|it| it.contains(&span.line)) {
            refutation.mend = Mend::Regenerate;
        }
    }
}

/// A name inside a path that is already refuted is no second finding, and two edits must not meet.
fn drop_overlaps(judged: &mut Vec<Judged>) {
    let mut covered = None;
    judged.retain(|it| {
        let Claim { doc, span, .. } = &it.claim;
        let is_covered = covered.as_ref().is_some_and(|(other, line, end)| {
            other == doc && *line == span.line && span.column < *end
        });
        if it.refutation().is_some() && !is_covered {
            covered = Some((
                doc.clone(),
                span.line,
                span.column + span.text.chars().count() as u32,
            ));
        }
        !is_covered || it.refutation().is_none()
    });
}
