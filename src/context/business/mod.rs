//! `_extracted-business.md`: why the product exists, in eight facets.
//!
//! The user's answers come first, then the code, then documents. A document never overrules the code.

mod checks;
pub mod claims;
mod code;
mod doc_answers;
mod documents;
mod domains;
mod foreign;
mod headings;
mod maturity;
mod model;
mod render;
mod sentences;
mod values;

use std::collections::BTreeMap;

pub use checks::{check_answer, says_nothing};
pub use model::{Answer, Business, Origin, confidence};
pub use render::{evidence_base, render};

use crate::base::names::fold;
use crate::base::text;
use crate::context::Models;
use crate::project::Project;
use crate::settings::Facet;
use domains::Nouns;
use model::Source;

pub fn build(project: &Project) -> Business {
    let codebase = project.codebase();
    let nouns = Nouns::new(&codebase.entities);
    let contradicted = claims::contradictions(project);
    let adopted = documents::adopted(project);
    let given = documents::given(project, &adopted);
    let foreign = foreign::answers(project);
    let documents::Said {
        answers: mut said,
        offers,
        domain,
    } = documents::read(project);
    said.retain(|(facet, answer)| {
        let is_refuted = |row: &claims::Contradiction| row.facet == *facet && matches!(answer.source(), Source::Line(path, line) if *path == row.finding.doc && row.finding.line.abs_diff(*line) <= 2);
        !contradicted.iter().any(is_refuted)
    });

    let mut facets = BTreeMap::new();
    for facet in Facet::ALL {
        let about = |answers: &[(Facet, Answer)]| {
            answers
                .iter()
                .filter(|(other, _)| *other == facet)
                .map(|(_, answer)| answer.clone())
                .collect::<Vec<_>>()
        };
        let mut mined = match facet {
            Facet::TargetUsers => code::target_users(codebase),
            Facet::BusinessModel => code::business_model(project, &nouns),
            Facet::MaturityStage => maturity::stage(project).into_iter().collect(),
            Facet::SuccessKpis => code::kpis(codebase),
            Facet::Constraints => code::constraints(project),
            Facet::Mission | Facet::AntiGoals | Facet::CompetitiveContext => Vec::new(),
        };
        if mined.iter().all(|answer| answer.is_approximate) {
            mined.splice(0..0, about(&foreign).into_iter().take(limit(facet)));
        }
        let (earlier, mut quoted): (Vec<_>, Vec<_>) = about(&said)
            .into_iter()
            .partition(|answer| answer.origin == Origin::User);
        if facet == Facet::TargetUsers {
            code::confirm_by_roles(&mut quoted, codebase);
        }
        let given = Some(about(&given))
            .filter(|given| !given.is_empty())
            .unwrap_or(earlier);
        facets.insert(facet, settle(facet, given, mined, quoted));
    }
    let adopted = adopted.into_iter().map(|line| line.text).collect();
    Business {
        facets,
        domain: domain.or_else(|| domains::of(project, &nouns)),
        offers,
        contradicted,
        adopted,
    }
}

/// How many answers a facet takes from documents.
fn limit(facet: Facet) -> usize {
    match facet {
        Facet::Mission | Facet::MaturityStage => 1,
        Facet::TargetUsers | Facet::SuccessKpis | Facet::CompetitiveContext => 3,
        Facet::BusinessModel | Facet::Constraints | Facet::AntiGoals => 5,
    }
}

fn settle(
    facet: Facet,
    mut given: Vec<Answer>,
    mut mined: Vec<Answer>,
    quoted: Vec<Answer>,
) -> Vec<Answer> {
    if facet == Facet::Constraints && !given.is_empty() {
        // Each constraint stands alone, so an answer replaces only those that it speaks of.
        let mut others = settle(facet, Vec::new(), mined, quoted);
        others.retain(|other| {
            other.is_confident || !given.iter().any(|answer| corrects(answer, other))
        });
        return [given, others].concat();
    }
    if !given.is_empty() {
        // The user corrects conclusions. What the code states outright stays beside the answer.
        given.extend(mined.into_iter().filter(|answer| answer.is_confident));
        return given;
    }
    let mut said: Vec<Answer> = Vec::new();
    for answer in quoted {
        // One matching sentence is cited, but does not promote a conclusion.
        if let Some(known) = mined
            .iter_mut()
            .find(|known| !known.is_approximate && agree(facet, known, &answer))
        {
            known.cite(answer.source().clone());
        } else if let Some(known) = said.iter_mut().find(|known| agree(facet, known, &answer)) {
            let path = |source: &Source| {
                if let Source::Line(path, _) = source {
                    Some(path.clone())
                } else {
                    None
                }
            };
            if path(known.source()) != path(answer.source()) {
                known.confirm(answer.source().clone(), "two documents agree");
            }
        } else {
            said.push(answer);
        }
    }
    said.truncate(limit(facet));
    match facet {
        // History cannot show that a project is winding down, nor refute what its authors call it.
        Facet::MaturityStage if !said.is_empty() => said,
        // A measure that the project chose comes before one that it could choose.
        Facet::SuccessKpis => said.into_iter().chain(mined).take(limit(facet)).collect(),
        Facet::CompetitiveContext => {
            let mut names = 0;
            let has_room = |answer: &Answer| {
                names += answer.values.len();
                names <= limit(facet)
            };
            said.into_iter().take_while(has_room).collect()
        }
        _ => {
            let (approximate, exact): (Vec<_>, Vec<_>) =
                mined.into_iter().partition(|answer| answer.is_approximate);
            exact.into_iter().chain(said).chain(approximate).collect()
        }
    }
}

/// Does the user's answer speak of this constraint: "Not multi-tenant" of "tenant isolation"?
fn corrects(answer: &Answer, constraint: &Answer) -> bool {
    const STEM_LETTERS: usize = 5;
    let stems = |answer: &Answer| -> Vec<String> {
        let said = answer.values.join(" ");
        let words = text::words(&said)
            .map(fold)
            .filter(|word| word.len() >= STEM_LETTERS);
        words
            .map(|word| word.chars().take(STEM_LETTERS).collect())
            .collect()
    };
    let (said, named) = (stems(answer), stems(constraint));
    let shared = named.iter().filter(|stem| said.contains(stem)).count();
    shared > 0 && shared * 2 >= named.len()
}

/// Do two answers say the same? Two missions do when they share most of their words.
fn agree(facet: Facet, one: &Answer, other: &Answer) -> bool {
    if facet != Facet::Mission {
        return other
            .values
            .iter()
            .all(|value| one.values.iter().any(|known| fold(known) == fold(value)));
    }
    let words = |answer: &Answer| {
        text::words(&answer.values.join(" "))
            .filter(|word| word.len() > 3)
            .map(fold)
            .collect::<Vec<_>>()
    };
    let (one, other) = (words(one), words(other));
    let shared = other.iter().filter(|word| one.contains(word)).count();
    shared >= 2 && shared * 3 >= one.len().min(other.len()) * 2
}
