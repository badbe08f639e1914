//! Asks each rule for its verdicts, or recalls those that it gave before the last change.

use std::hash::Hash;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::ALL;
use super::judging::{Judged, note_citations, settle};
use super::sweep::{self, Swapped};
use crate::base::parallel;
use crate::cache::Key;
use crate::docs::Claim;
use crate::project::{Project, Recalled};
use crate::witness::{Reason, Ruling, Verdict, policy};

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
    judged(project, hearings, swapped)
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
        sum(judged(project, hearings, swapped.into_value()))
    });
    project.keep_results();
    result.into_value()
}

fn judged(project: &Project, hearings: Vec<Hearing>, mut swapped: Vec<Swapped>) -> Vec<Judged> {
    if hearings.is_empty() {
        return Vec::new();
    }
    swapped
        .iter_mut()
        .for_each(|it| restore(project, &mut it.verdict));
    let by_rule = parallel::map(hearings, |hearing| hearing.judged(project));
    settle(project, by_rule, swapped)
}
