//! The rules: claims and facts in, findings out. Each is one file and one row of `ALL`.

mod anchor;
mod badges;
mod command;
mod default;
mod dependency;
mod env;
mod flag;
mod launch;
mod license;
mod link;
mod path;
mod places;
mod port;
mod product;
mod readers;
mod symbol;
mod tally;
mod trace;
mod version;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use crate::witness::{Evidence, Finding, Witness};

use crate::base::parallel;
use crate::cache;
use crate::code::Word;
use crate::docs::Doc;
use crate::project::{DocFile, Project};
use crate::settings;

/// Where two rules speak of the same text, the earlier one is heard.
pub const ALL: &[Entry] = &[
    entry::<link::Link>(),
    entry::<anchor::Anchor>(),
    entry::<command::Command>(),
    entry::<path::Path>(),
    entry::<version::Version>(),
    entry::<license::License>(),
    entry::<flag::Flag>(),
    entry::<env::Env>(),
    entry::<symbol::Symbol>(),
    entry::<dependency::Dependency>(),
    entry::<default::DefaultValue>(),
    entry::<port::Port>(),
    entry::<product::Product>(),
];

pub trait Rule: Manual {
    type Claim: Serialize + DeserializeOwned;

    /// Picks this rule's claims from a doc. The result is cached per blob, so all work on the
    /// doc's text belongs here.
    fn claims(doc: &Doc) -> Vec<Self::Claim>;

    /// The names that `check` will pass to `Code::mentioning` for a claim. Those of all claims are
    /// looked up in one pass over the code.
    fn words(_claim: &Self::Claim) -> Vec<&str> {
        Vec::new()
    }

    /// Judges the claims of all docs, which come in the order of their paths.
    fn check(project: &Project, claims: &[(&DocFile, Self::Claim)]) -> Vec<Finding>;
}

pub trait Manual {
    const NAME: &str;
    /// Markdown: what the rule finds, its witnesses, an example, and what it leaves alone.
    const MANUAL: &str;
}

/// Declares a rule's type and name. The doc comment is its manual, which `explain` prints.
macro_rules! rule {
    ($(#[doc = $line:literal])+ $type:ident = $name:literal) => {
        $(#[doc = $line])+
        pub struct $type;

        impl $crate::rules::Manual for $type {
            const NAME: &str = $name;
            const MANUAL: &str = concat!($($line, "\n"),+);
        }
    };
}
use rule;

pub struct Entry {
    pub name: &'static str,
    manual: &'static str,
    /// Encodes a doc's claims, and adds their words to the list.
    claims: fn(&Doc, &mut Vec<Word>) -> Vec<u8>,
    check: fn(&Project, usize) -> Vec<Finding>,
}

impl Entry {
    pub fn manual(&self) -> String {
        let lines = self
            .manual
            .lines()
            .map(|line| line.strip_prefix(' ').unwrap_or(line));
        lines.flat_map(|line| [line, "\n"]).collect()
    }

    /// The manual's first paragraph, on one line.
    pub fn summary(&self) -> String {
        self.manual()
            .split("\n\n")
            .next()
            .unwrap_or_default()
            .trim()
            .replace('\n', " ")
    }
}

const fn entry<R: Rule>() -> Entry {
    Entry {
        name: R::NAME,
        manual: R::MANUAL,
        claims: |doc, words| {
            let claims = R::claims(doc);
            words.extend(claims.iter().flat_map(R::words).map(Word::new));
            cache::encode(&claims)
        },
        check: |project, index| {
            let claims = project.docs().iter().flat_map(|doc| {
                doc.claims::<R::Claim>(index)
                    .into_iter()
                    .map(move |claim| (doc, claim))
            });
            R::check(project, &claims.collect::<Vec<_>>())
        },
    }
}

/// Each rule's claims of a doc, encoded, and the words that they will look for in the code.
pub fn claims(doc: &Doc) -> (Vec<Vec<u8>>, Vec<Word>) {
    let mut words = Vec::new();
    let claims = ALL.iter().map(|rule| (rule.claims)(doc, &mut words));
    (claims.collect(), words)
}

/// Every finding that is not ignored, in the order of the docs.
pub fn check(project: &Project) -> Vec<Finding> {
    let settings = &project.settings;
    let rules: Vec<_> = ALL
        .iter()
        .enumerate()
        .filter(|(_, rule)| settings.is_on(rule.name))
        .collect();
    let found = parallel::map(&rules, |(index, rule)| {
        let found = (rule.check)(project, *index).into_iter();
        found
            .map(|finding| Finding {
                rule: rule.name.to_owned(),
                ..finding
            })
            .collect::<Vec<_>>()
    });
    let mut findings = found.concat();
    findings.sort_by(|a, b| (&a.doc, a.line, a.column).cmp(&(&b.doc, b.line, b.column)));
    findings.dedup_by(|a, b| (&a.doc, a.line, a.column) == (&b.doc, b.line, b.column));
    findings.retain(
        |Finding {
             rule,
             doc,
             line,
             claim,
             ..
         }| {
            let inline = project
                .doc(doc)
                .is_some_and(|doc| doc.ignores().covers(*line, rule, &settings::RULES));
            !claim.is_empty() && !inline && !settings.ignores(rule, doc, claim)
        },
    );
    findings
}
