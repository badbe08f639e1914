//! The eight facets. An answer is made from its source, so one without a source cannot exist.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::claims::Contradiction;
use super::domains::Domain;
use crate::context::codebase::Cited;
use crate::context::markdown;
use crate::settings::Facet;

pub struct Business {
    pub facets: BTreeMap<Facet, Vec<Answer>>,
    pub domain: Option<Domain>,
    /// The hosted version, and the plans and prices, in the documents' words.
    pub offers: Vec<(String, Source)>,
    pub contradicted: Vec<Contradiction>,
    /// What the Asked-and-answered section of an adopted file held.
    pub adopted: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Origin {
    User,
    Code,
    Document,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Source {
    Line(String, u32),
    History,
}

#[derive(Clone)]
pub struct Answer {
    /// As plain text: the facet's own words where it has a fixed set, else names or a sentence.
    pub values: Vec<String>,
    /// One line of Markdown.
    pub text: String,
    pub origin: Origin,
    pub is_confident: bool,
    /// What kind of evidence it rests on.
    pub basis: &'static str,
    /// It rests on history or a band, so a change in it does not make the file stale.
    pub is_approximate: bool,
    source: Source,
    more_sources: Vec<Source>,
}

impl Source {
    pub fn at(path: &str, line: u32) -> Self {
        Self::Line(path.to_owned(), line)
    }

    pub fn markdown(&self) -> String {
        match self {
            Self::Line(path, line) => markdown::place(path, *line),
            Self::History => "git history".into(),
        }
    }

    fn to_json(&self) -> Value {
        match self {
            Self::Line(path, line) => json!({ "path": path, "line": line }),
            Self::History => json!({ "path": ".", "line": null, "history": true }),
        }
    }
}

impl From<&Cited> for Source {
    fn from(cited: &Cited) -> Self {
        Self::at(&cited.path, cited.line)
    }
}

impl Answer {
    /// A conclusion drawn from the code's structure.
    pub fn inferred(source: Source, value: &str, text: String, basis: &'static str) -> Self {
        Self {
            values: vec![value.to_owned()],
            text,
            origin: Origin::Code,
            is_confident: false,
            basis,
            is_approximate: false,
            source,
            more_sources: Vec::new(),
        }
    }

    /// What the code states outright.
    pub fn stated(source: Source, values: Vec<String>, text: String, basis: &'static str) -> Self {
        Self {
            values,
            is_confident: true,
            ..Self::inferred(source, "", text, basis)
        }
    }

    /// A document's or the user's own words.
    pub fn quoted(origin: Origin, source: Source, words: &str, values: Vec<String>) -> Self {
        let is_confident = origin == Origin::User;
        let basis = if is_confident {
            "answered by the user"
        } else {
            "one document says so"
        };
        let values = if values.is_empty() {
            vec![words.to_owned()]
        } else {
            values
        };
        Self {
            values,
            origin,
            is_confident,
            ..Self::inferred(source, "", markdown::plain(words), basis)
        }
    }

    pub fn citing(mut self, source: Source) -> Self {
        self.cite(source);
        self
    }

    pub fn cite(&mut self, source: Source) {
        if !self.sources().any(|known| *known == source) {
            self.more_sources.push(source);
        }
    }

    pub fn confirm(&mut self, source: Source, basis: &'static str) {
        if !self.is_confident {
            (self.is_confident, self.basis) = (true, basis);
            self.cite(source);
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.source).chain(&self.more_sources)
    }
}

impl Facet {
    pub const ALL: [Self; 8] = [
        Self::Mission,
        Self::TargetUsers,
        Self::BusinessModel,
        Self::MaturityStage,
        Self::SuccessKpis,
        Self::Constraints,
        Self::AntiGoals,
        Self::CompetitiveContext,
    ];
    const NAMES: [(&str, &str); 8] = [
        ("mission", "Mission"),
        ("target_users", "Target users + personas"),
        ("business_model", "Business model"),
        ("maturity_stage", "Maturity stage"),
        ("success_kpis", "Success KPIs"),
        ("constraints", "Constraints"),
        ("anti_goals", "Anti-goals"),
        ("competitive_context", "Competitive context"),
    ];

    pub fn key(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn heading(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

/// A facet is as sure as its leading answer. Each further answer carries its own class.
pub fn confidence(answers: &[Answer]) -> &'static str {
    match answers.first() {
        Some(answer) if answer.is_confident => "CONFIDENT",
        Some(_) => "INFERRED",
        None => "UNKNOWN",
    }
}

impl Business {
    pub fn answers(&self, facet: Facet) -> &[Answer] {
        self.facets.get(&facet).map_or(&[], Vec::as_slice)
    }

    pub fn values(&self, facet: Facet) -> Vec<&str> {
        self.answers(facet)
            .iter()
            .flat_map(|answer| &answer.values)
            .map(String::as_str)
            .collect()
    }

    pub fn open(&self) -> Vec<Facet> {
        Facet::ALL
            .into_iter()
            .filter(|facet| self.answers(*facet).is_empty())
            .collect()
    }

    pub fn code_derived(&self) -> usize {
        self.facets
            .values()
            .filter(|answers| answers.iter().any(|answer| answer.origin == Origin::Code))
            .count()
    }

    pub fn to_json(&self) -> Value {
        let facet = |facet: Facet| {
            let answers = self.answers(facet);
            let sources: Vec<_> = answers
                .iter()
                .flat_map(Answer::sources)
                .map(Source::to_json)
                .collect();
            let basis = answers
                .first()
                .map_or("no signal in sources searched", |answer| answer.basis);
            let said: Vec<_> = answers.iter().map(|answer| &answer.text).collect();
            (
                facet.key().to_owned(),
                json!({ "values": self.values(facet), "confidence": confidence(answers), "basis": basis, "sources": sources, "answers": said }),
            )
        };
        let row = |Contradiction {
                       facet,
                       finding,
                       reason,
                   }: &Contradiction| {
            json!({ "facet": facet, "doc": finding.doc, "line": finding.line, "claim": finding.claim, "message": finding.message, "evidence": finding.evidence, "reason": reason })
        };
        json!({
            "facets": Facet::ALL.into_iter().map(facet).collect::<serde_json::Map<_, _>>(),
            "domain": self.domain.as_ref().map(|domain| domain.name),
            "offers": self.offers.iter().map(|(words, source)| json!({ "text": words, "source": source.to_json() })).collect::<Vec<_>>(),
            "code_derived_facets": self.code_derived(),
            "contradicted": self.contradicted.iter().map(row).collect::<Vec<_>>(),
        })
    }
}
