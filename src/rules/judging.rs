//! Runs the rules, applies the policy and the user's ignores, and leaves one verdict for each place.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::sweep::{self, Swapped};
use super::{ALL, subject_of};
use crate::base::parallel;
use crate::cache::Key;
use crate::docs::{Claim, Mood};
use crate::project::{DocFile, Project, Recalled};
use crate::repo::File;
use crate::settings::RULES;
use crate::witness::policy::{self, Subject};
use crate::witness::{Finding, Mend, Reason, Refutation, Ruling, Verdict, Witness, mend};

pub struct Judged {
    pub rule: &'static str,
    pub claim: Claim<()>,
    pub verdict: Verdict,
    /// The places, among the settings' ignores, of those that cover its refutation.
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

/// One rule's claims, in the order of the docs.
pub(super) struct Claims<T> {
    /// Those that no witness could refute.
    closed: Vec<(Claim<()>, Reason)>,
    pub open: Vec<Claim<T>>,
}

impl<T: DeserializeOwned> Claims<T> {
    pub fn of(project: &Project, rule: usize) -> Self {
        let (mut closed, mut open) = (Vec::new(), Vec::new());
        for claim in project.docs().iter().flat_map(|doc| doc.claims::<T>(rule)) {
            match policy::is_open_to_proof(claim.framing) {
                Ok(()) => open.push(claim),
                Err(reason) => closed.push((claim.map(drop), reason)),
            }
        }
        Self { closed, open }
    }

    pub fn bare(self) -> Claims<()> {
        Claims {
            closed: self.closed,
            open: self.open.into_iter().map(|it| it.map(drop)).collect(),
        }
    }
}

/// What one rule says of its open claims, before the policy.
#[derive(Serialize, Deserialize)]
struct Hearing {
    rule: usize,
    verdicts: Vec<Verdict>,
    /// Stands for the claims, which are stored with their docs.
    asked: Key,
    #[serde(skip)]
    claims: Option<Claims<()>>,
}

impl Hearing {
    fn new(project: &Project, rule: usize) -> Self {
        let (claims, verdicts) = (ALL[rule].judge)(project, rule);
        verdicts.iter().for_each(note_citations);
        let asked = project.docs().iter().map(|doc| doc.encoded_claims(rule));
        let asked = Key::new("claims", asked.collect::<Vec<_>>());
        Self {
            rule,
            verdicts,
            asked,
            claims: Some(claims),
        }
    }

    fn judged(mut self, project: &Project) -> Vec<Judged> {
        let entry = &ALL[self.rule];
        let Claims { closed, open } = self
            .claims
            .unwrap_or_else(|| Claims::of(project, self.rule));
        self.verdicts.iter_mut().for_each(|it| restore(project, it));
        let closed = closed
            .into_iter()
            .map(|(claim, reason)| (claim, Err(reason)));
        let all = closed.chain(open.into_iter().zip(self.verdicts));
        all.map(|(claim, verdict)| Judged::new(project, entry.name, claim, verdict))
            .collect()
    }
}

fn swapped_values(project: &Project) -> Vec<Swapped> {
    let swapped = sweep::values(project);
    swapped.iter().for_each(|it| note_citations(&it.verdict));
    swapped
}

/// A finding shows the lines that it cites, and any edit of their files may move them.
fn note_citations(verdict: &Verdict) {
    if let Ok(Ruling::Refuted(refutation)) = verdict {
        let cited = refutation.evidence.iter().filter(|it| it.line.is_some());
        cited.for_each(|it| File::content_at(&it.path).note());
    }
}

/// Readies a verdict that an earlier commit may have given.
fn restore(project: &Project, verdict: &mut Verdict) {
    if let Ok(Ruling::Refuted(refutation)) = verdict {
        (refutation.edit.iter_mut()).for_each(|edit| project.history().restore(edit));
    }
}

fn rules_that_are_on(project: &Project) -> Vec<usize> {
    (0..ALL.len())
        .filter(|rule| project.settings.is_on(ALL[*rule].name))
        .collect()
}

/// The verdict on every claim, in the order of the docs, and with the evidence of those that hold.
pub fn judge(project: &Project) -> Vec<Judged> {
    let hear = |rule| Hearing::new(project, rule);
    let (hearings, swapped) = parallel::join(
        || parallel::map(rules_that_are_on(project), hear),
        || swapped_values(project),
    );
    settle(project, hearings, swapped)
}

/// What `sum` makes of the verdicts and of `inputs`. A rule judges again only if the last change
/// touched what it read, and so does all that follows, unless a rule changed its mind.
pub fn sum_up<T: Serialize + DeserializeOwned>(
    project: &Project,
    inputs: impl Hash,
    sum: impl FnOnce(Vec<Judged>) -> T,
) -> T {
    let hear = |rule: usize| {
        let what = format!("verdicts of {}", ALL[rule].name);
        project.recall(&what, (), || Hearing::new(project, rule))
    };
    let (hearings, swapped) = parallel::join(
        || parallel::map(rules_that_are_on(project), hear),
        || project.recall("verdicts of swaps", (), || swapped_values(project)),
    );
    let said: Vec<_> = hearings.iter().map(Recalled::encoded).collect();
    let inputs = Key::new("said", (inputs, said, swapped.encoded()));
    let result = project.recall("sum of verdicts", inputs, || {
        let hearings = hearings.into_iter().map(Recalled::into_value).collect();
        sum(settle(project, hearings, swapped.into_value()))
    });
    project.keep_results();
    result.into_value()
}

fn settle(project: &Project, hearings: Vec<Hearing>, mut swapped: Vec<Swapped>) -> Vec<Judged> {
    if hearings.is_empty() {
        return Vec::new();
    }
    let by_rule = parallel::map(hearings, |hearing| hearing.judged(project));
    let mut judged = Vec::with_capacity(by_rule.iter().map(Vec::len).sum());
    judged.extend(
        by_rule
            .into_iter()
            .flatten()
            .filter(|it| !it.claim.text().is_empty()),
    );
    project.expect_claims();
    swapped
        .iter_mut()
        .for_each(|it| restore(project, &mut it.verdict));
    let names = sweep::names(project, &judged);
    let values = sweep::unjudged_values(project, swapped, &judged);
    judged.extend((names.into_iter().chain(values)).filter(|it| project.settings.is_on(it.rule)));

    // Of several verdicts on one place, a refutation is heard first, and then the most telling.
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
