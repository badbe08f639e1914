//! Asks each rule for its verdicts, or recalls those that it gave before the last change.

use std::hash::Hash;

use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::ALL;
use super::judging::{Judged, note_citations, settle};
use super::sweep::{self, Swapped};
use crate::base::{log, parallel, reads};
use crate::cache::Key;
use crate::docs::Claim;
use crate::project::{Project, Recalled, Share};
use crate::witness::{Reason, Ruling, Verdict, policy};

/// One rule's claims, in the order of the docs.
pub(super) struct Claims<T> {
    /// Those that no witness could refute.
    closed: Vec<(Claim<()>, Reason)>,
    pub open: Vec<Claim<T>>,
}

impl<T: DeserializeOwned> Claims<T> {
    /// Those of the docs that are asked about, and of the others one for each share.
    pub fn of(
        project: &Project,
        rule: usize,
        are_asked: &[bool],
        share: fn(&Claim<T>) -> Option<Share>,
    ) -> Self {
        let (mut closed, mut open) = (Vec::new(), Vec::new());
        let mut told = FxHashSet::default();
        for (doc, &is_asked) in project.docs().iter().zip(are_asked) {
            if !doc.has_shares(rule) && !is_asked {
                continue;
            }
            // The claims are a hearing's inputs, so that an edit of them does not void it.
            for claim in reads::unrecorded(|| doc.claims::<T>(rule)) {
                match policy::is_open_to_proof(claim.framing) {
                    Ok(()) if is_asked || share(&claim).is_some_and(|it| told.insert(it)) => {
                        open.push(claim)
                    }
                    Err(reason) if is_asked => closed.push((claim.map(drop), reason)),
                    _ => {}
                }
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
    /// For each doc, what stands for its claims, which are stored with it.
    asked: Vec<u64>,
    /// For each doc.
    verdicts: Vec<Vec<Verdict>>,
    /// All of them, if they were decoded anyway.
    #[serde(skip)]
    claims: Option<Claims<()>>,
}

/// For each doc, what stands for the rule's claims in it.
fn asked_of(project: &Project, rule: usize) -> Vec<u64> {
    let claims = project.docs().iter().map(|doc| doc.encoded_claims(rule));
    claims.map(xxh3_64).collect()
}

impl Hearing {
    /// Keeps the verdicts of the last hearing for the docs whose claims are the same.
    fn new(project: &Project, rule: usize, last: Option<Self>) -> Self {
        let docs = project.docs();
        let asked = reads::unrecorded(|| asked_of(project, rule));
        let (are_asked, mut verdicts): (Vec<_>, Vec<_>) = match last {
            Some(last) => {
                let pairs = asked.iter().zip(last.asked);
                (
                    pairs.map(|(now, then)| *now != then).collect(),
                    last.verdicts,
                )
            }
            None => docs.iter().map(|_| (true, Vec::new())).unzip(),
        };
        let count = are_asked.iter().filter(|it| **it).count();
        log::tally("verdicts of a rule on a doc", docs.len() - count, count);

        let (claims, said) = (ALL[rule].judge)(project, rule, &are_asked);
        let mut said = claims.open.iter().zip(said).peekable();
        for ((doc, &is_asked), kept) in docs.iter().zip(&are_asked).zip(&mut verdicts) {
            let in_doc = std::iter::from_fn(|| said.next_if(|(claim, _)| *claim.doc == *doc.path));
            let in_doc: Vec<_> = in_doc.map(|(_, verdict)| verdict).collect();
            if is_asked {
                in_doc.iter().for_each(note_citations);
                *kept = in_doc;
            }
        }
        drop(said);
        Self {
            rule,
            asked,
            verdicts,
            claims: (count == docs.len()).then_some(claims),
        }
    }

    fn judged(self, project: &Project) -> Vec<Judged> {
        let entry = &ALL[self.rule];
        let all = || Claims::of(project, self.rule, &vec![true; self.asked.len()], |_| None);
        let Claims { closed, open } = self.claims.unwrap_or_else(all);
        let verdicts = self.verdicts.into_iter().flatten().map(|mut verdict| {
            restore(project, &mut verdict);
            verdict
        });
        let closed = closed
            .into_iter()
            .map(|(claim, reason)| (claim, Err(reason)));
        let all = closed.chain(open.into_iter().zip(verdicts));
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
    let hear = |rule| Hearing::new(project, rule, None);
    let (hearings, swapped) = parallel::join(
        || parallel::map(rules_that_are_on(project), hear),
        || swapped_values(project),
    );
    judged(project, hearings, swapped)
}

/// What `sum` makes of the verdicts and of `inputs`. A rule judges again only if the last change
/// touched what it read, or else only the docs whose claims it changed. All that follows is worked
/// out again on the same terms, or if a claim or a verdict changed.
pub fn sum_up<T: Serialize + DeserializeOwned>(
    project: &Project,
    inputs: impl Hash,
    sum: impl FnOnce(Vec<Judged>) -> T,
) -> T {
    let asked = project.recall("claims", (), || {
        let by_rule = (0..ALL.len()).map(|rule| Key::new("claims", asked_of(project, rule)));
        by_rule.collect::<Vec<_>>()
    });
    let asked = asked.into_value();
    let hear = |rule: usize| {
        let what = format!("verdicts of {}", ALL[rule].name);
        project.revise(&what, asked[rule], |last| Hearing::new(project, rule, last))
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
