//! What is kept of the verdicts on each doc: the findings, and how many claims came to what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Selection;
use super::conceal::Concealer;
use crate::project::{Project, Recalled};
use crate::rules::{ALL, Finding, Judged, Trial, index_of};
use crate::witness::{Reason, Ruling};

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    /// With their secrets masked.
    pub findings: Vec<Finding>,
    /// The indices of the `ignore` entries in the settings that cover a refutation.
    pub used_ignores: Vec<usize>,
    /// By the rule's place in `ALL`.
    tallies: Vec<(usize, End, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum End {
    Held,
    Refuted,
    Unjudged(Reason),
}

/// How much was checked.
#[derive(Default, Serialize, Deserialize)]
pub struct Counts {
    pub docs: usize,
    pub claims: usize,
    held: usize,
    pub unjudged: BTreeMap<Reason, usize>,
}

/// For each of the project's docs, or for none if no rule is on.
pub fn outcomes(project: &Project) -> Vec<Outcome> {
    let concealer = Concealer::new(project);
    let recalled = Trial::new(project).sum_up(|judged| Outcome::new(&judged, &concealer));
    recalled.iter().map(Recalled::value).collect()
}

impl Outcome {
    fn new(judged: &[Judged], concealer: &Concealer) -> Self {
        let mut findings: Vec<_> = judged.iter().filter_map(Judged::finding).collect();
        findings.iter_mut().for_each(|it| concealer.conceal(it));
        let mut tallies = Vec::<(&str, End, usize)>::new();
        for it in judged {
            let end = match it.verdict {
                Ok(Ruling::Holds(_)) => End::Held,
                Ok(Ruling::Refuted(_)) => End::Refuted,
                Err(reason) => End::Unjudged(reason),
            };
            match (tallies.iter_mut()).find(|row| row.1 == end && row.0 == it.rule) {
                Some((.., count)) => *count += 1,
                None => tallies.push((it.rule, end, 1)),
            }
        }
        let tallies = tallies.into_iter();
        Self {
            findings,
            used_ignores: (judged.iter().flat_map(|it| &it.ignored_by).copied()).collect(),
            tallies: (tallies.map(|(rule, end, count)| (index_of(rule), end, count))).collect(),
        }
    }
}

impl Counts {
    pub(super) fn add(&mut self, outcome: &Outcome, selection: &Selection) {
        let tallies = outcome.tallies.iter();
        for &(_, end, count) in tallies.filter(|(rule, ..)| selection.has_rule(ALL[*rule].name)) {
            self.claims += count;
            match end {
                End::Held => self.held += count,
                End::Refuted => {}
                End::Unjudged(reason) => *self.unjudged.entry(reason).or_default() += count,
            }
        }
    }
}
