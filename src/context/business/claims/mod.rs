//! Statements about the business that code can refute: pricing, languages, roles, tenancy and
//! maturity. The `product` rule and `## Contradicted by code` both judge them here.

mod judge;
mod languages;
mod read;

use serde::{Deserialize, Serialize};

pub use judge::judge;
pub use read::read;

use super::documents;
use crate::base::order::Order;
use crate::context::profile::readable;
use crate::docs::Span;
use crate::project::Project;
use crate::settings::{self, Facet};
use crate::witness::Finding;

const RULE: &str = "product";

#[derive(Serialize, Deserialize)]
pub enum Says {
    NoSubscription,
    Free,
    NoPayments,
    /// With all the languages that the same list names.
    Language {
        among: Vec<String>,
    },
    LanguageCount(usize),
    EnglishOnly,
    /// With all the roles that the same list names.
    Role {
        among: Vec<String>,
    },
    /// These roles and no others.
    AllRoles(Vec<String>),
    NoRoles,
    SingleTenant,
    Unreleased,
    PreRevenue,
}

pub struct Contradiction {
    pub facet: Facet,
    pub finding: Finding,
    /// The subject of the commit that made the claim false.
    pub reason: Option<String>,
}

/// The first contradiction of each facet that the user has not ignored.
pub fn contradictions(project: &Project) -> Vec<Contradiction> {
    let extract = |path: &str, text: &str| {
        let doc = readable(path, text)?;
        let ignores = doc.ignores();
        let claims = read(&doc)
            .into_iter()
            .filter(|(span, _)| !ignores.covers(span.line, RULE, &settings::RULES));
        Ok(claims.collect::<Vec<(Span, Says)>>())
    };
    let files = documents::files(project);
    let mut found = Vec::new();
    for (file, claims) in files
        .iter()
        .zip(project.per_file("business claims", &files, extract))
    {
        let heard = claims.into_iter().flatten().filter(|(span, _)| {
            project
                .settings
                .ignores_covering(RULE, &file.path, &span.text)
                .is_empty()
        });
        found.extend(heard.filter_map(|(span, says)| judge(project, &file.path, &span, &says)));
    }
    found.order_by_key(|row| row.facet);
    found.dedup_by_key(|row| row.facet);
    found
}
