//! One rule's verdicts on one doc, after the policy.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::judging::Judged;
use super::sweep::Telling;
use super::{ALL, Docket, Rule};
use crate::base::reads;
use crate::docs::{Claim, Span};
use crate::project::{DocFile, EachDoc, Project, Recalled, Rows, Table};
use crate::witness::{Ruling, Verdict, policy};

/// A verdict on each open claim, with the part of it that is meant, if that is not all. The claims
/// are stored with their doc.
#[derive(Serialize, Deserialize)]
pub struct Said(Vec<(Option<Box<Span>>, Verdict)>);

pub type Hearing = (Telling, Said);

/// The claims that some witness could refute.
fn open_claims<T: DeserializeOwned>(doc: &DocFile, rule: usize) -> Vec<Claim<T>> {
    let mut claims = doc.claims(rule);
    claims.retain(|it| policy::is_open_to_proof(it.framing).is_ok());
    claims
}

pub fn learn<R: Rule>(project: &Project, rule: usize, lessons: &mut Rows) {
    let docs: Vec<_> = (project.docs().iter().filter(|it| it.has_shares(rule))).collect();
    // Where a claim stands is no part of its share.
    let all = |doc: &&DocFile| reads::unrecorded(|| open_claims(doc, rule));
    let shared = docs
        .iter()
        .flat_map(all)
        .filter(|it| R::share(it).is_some());
    let claims: Vec<_> = shared.collect();
    if !claims.is_empty() {
        R::learn(project, &claims, lessons);
    }
}

pub fn ask<R: Rule>(
    project: &Project,
    rule: usize,
    docs: &[&DocFile],
    lessons: &Table,
) -> EachDoc<Vec<Verdict>> {
    // `hear` notes each doc's claims.
    let claims = reads::unrecorded(|| Vec::from_iter(docs.iter().map(|it| open_claims(it, rule))));
    let have_any = Vec::from_iter(claims.iter().map(|it| !it.is_empty()));
    let docs = &Vec::from_iter(claims.into_iter().filter(|it| !it.is_empty()));
    let said = match docs.is_empty() {
        true => EachDoc::default(),
        false => R::judge(project, &Docket { docs, lessons }),
    };
    said.spread(&have_any)
}

/// The verdicts of one rule, which has claims in all of these docs.
pub struct Hearings<'a> {
    rule: usize,
    lessons: Table,
    docs: Vec<&'a DocFile>,
    pub all: Vec<Recalled<Hearing>>,
}

impl<'a> Hearings<'a> {
    pub fn new(project: &Project, rule: usize, docs: Vec<&'a DocFile>) -> Self {
        let entry = &ALL[rule];
        let learn = |rows: &mut Rows| (entry.learn)(project, rule, rows);
        let lessons = project.table(&format!("lessons of {}", entry.name), learn);
        let hear = |docs: &[&DocFile]| hear(project, rule, docs, &lessons);
        let all = project.recall_each(&format!("verdicts of {}", entry.name), &docs, hear);
        Self {
            rule,
            lessons,
            docs,
            all,
        }
    }

    /// A stored verdict that holds has no evidence. One that is given `afresh` has.
    pub fn judged(&self, project: &Project, doc: &DocFile, afresh: bool) -> Vec<Judged> {
        let (rule, name) = (self.rule, ALL[self.rule].name);
        let claims = doc.claims::<()>(rule).into_iter();
        let Ok(at) = self.docs.binary_search_by(|it| it.path.cmp(&doc.path)) else {
            return Vec::new();
        };
        let again = || {
            hear(project, rule, &[doc], &self.lessons)
                .into_values()
                .next()
        };
        let (_, Said(said)) =
            (afresh.then(again).flatten()).unwrap_or_else(|| self.all[at].value());
        let mut said = said.into_iter();
        let judged = claims.map(|mut claim| {
            let (part, mut verdict) = match policy::is_open_to_proof(claim.framing) {
                Ok(()) => said.next().expect("a verdict for each open claim"),
                Err(reason) => (None, Err(reason)),
            };
            claim.span = part.map_or(claim.span, |part| *part);
            restore(project, &mut verdict);
            Judged::as_given(name, claim, verdict)
        });
        judged.filter(|it| !it.claim.text().is_empty()).collect()
    }
}

fn hear(project: &Project, rule: usize, docs: &[&DocFile], lessons: &Table) -> EachDoc<Hearing> {
    let verdicts = (ALL[rule].ask)(project, rule, docs, lessons);
    verdicts.beside(docs).then(|(verdicts, doc)| {
        let claims = open_claims::<()>(doc, rule);
        assert_eq!(verdicts.len(), claims.len(), "a verdict for each claim");
        let mut telling = Telling::default();
        let said = claims.into_iter().zip(verdicts).map(|(claim, verdict)| {
            let is_part = matches!(&verdict, Ok(Ruling::Refuted(it)) if it.part.is_some());
            let judged = Judged::new(project, ALL[rule].name, claim, verdict);
            telling.add(&judged);
            (is_part.then(|| judged.claim.span.into()), judged.verdict)
        });
        let said = Said(said.collect());
        (telling.sorted(), said)
    })
}

/// Readies a verdict that was stored, perhaps by an earlier commit.
pub fn restore(project: &Project, verdict: &mut Verdict) {
    if let Ok(Ruling::Refuted(refutation)) = verdict {
        (refutation.edit.iter_mut()).for_each(|edit| project.history().restore(edit));
    }
}
