//! Applies the policy and the user's ignores, and leaves one verdict for each place.

use super::subject_of;
use crate::base::memo::Lazy;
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
        Self::as_given(rule, claim, verdict)
    }

    /// For a verdict that has been through the policy.
    pub(super) fn as_given(rule: &'static str, claim: Claim<()>, verdict: Verdict) -> Self {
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

    /// Its line and column.
    pub(super) fn place(&self) -> (u32, u32) {
        (self.claim.span.line, self.claim.span.column)
    }
}

/// A finding shows the lines that it cites, and any edit of their files may move them.
pub(super) fn note_citations(verdict: &Verdict) {
    if let Ok(Ruling::Refuted(refutation)) = verdict {
        let cited = refutation.evidence.iter().filter(|it| it.line.is_some());
        cited.for_each(|it| File::content_at(&it.path).note());
    }
}

/// Puts one doc's verdicts in order.
pub(super) fn settle(project: &Project, doc: &DocFile, mut judged: Vec<Judged>) -> Vec<Judged> {
    // Of several verdicts on one place, only the one with the lowest rank is kept.
    let rank = |it: &Judged| match it.verdict {
        Ok(Ruling::Refuted(_)) => 0u8,
        Ok(Ruling::Holds(_)) => 1,
        Err(Reason::NoWitness) => 3,
        Err(_) => 2,
    };
    judged.sort_by_cached_key(|it| (it.place(), rank(it)));
    judged.dedup_by(|later, first| later.place() == first.place());
    drop_overlaps(&mut judged);
    if judged.iter().any(|it| it.refutation().is_some()) {
        apply_ignores(project, doc, &mut judged);
        settle_mends(project, doc, &mut judged);
    }
    judged
}

fn apply_ignores(project: &Project, doc: &DocFile, in_doc: &mut [Judged]) {
    let comments = doc.ignores();
    for it in in_doc.iter_mut().filter(|it| it.refutation().is_some()) {
        let Claim { doc, span, .. } = &it.claim;
        it.ignored_by = project.settings.ignores_covering(it.rule, doc, &span.text);
        if comments.covers(span.line, it.rule, &RULES) || !it.ignored_by.is_empty() {
            it.verdict = Err(Reason::Ignored);
        }
    }
}

fn settle_mends(project: &Project, doc: &DocFile, in_doc: &mut [Judged]) {
    let generated = doc.generated_lines();
    let lines = Lazy::default();
    let line = |number: u32| {
        let text = || {
            project
                .text(&doc.path)
                .and_then(Result::ok)
                .unwrap_or_default()
        };
        let lines: &Vec<_> = lines.get(|| text().lines().map(str::to_owned).collect());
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
        if generated.iter().any(|it| it.contains(&span.line)) {
            refutation.mend = Mend::Regenerate;
        }
    }
}

/// A name inside a path that is already refuted is no second finding, and two edits must not meet.
fn drop_overlaps(judged: &mut Vec<Judged>) {
    let mut covered = None;
    judged.retain(|it| {
        let span = &it.claim.span;
        let is_covered = covered.is_some_and(|(line, end)| line == span.line && span.column < end);
        if it.refutation().is_some() && !is_covered {
            covered = Some((span.line, span.column + span.text.chars().count() as u32));
        }
        !is_covered || it.refutation().is_none()
    });
}
