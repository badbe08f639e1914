//! The rules: claims and facts in, verdicts out. Each is one file and one row of `ALL`.

mod anchor;
mod badges;
mod command;
mod count;
mod default;
mod dependency;
mod docket;
mod env;
mod flag;
mod hearing;
mod input;
mod invocation;
mod judging;
mod license;
mod link;
mod managers;
mod path;
mod port;
mod product;
mod resolve;
mod sweep;
mod symbol;
mod trial;
mod value;
mod version;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use crate::witness::Finding;
pub use anchor::following;
pub use judging::Judged;
pub use trial::Trial;

use docket::{Docket, Verdicts};

use crate::docs::{Claim, Doc};
use crate::project::{DocFile, EncodedClaims, Project, Rows, Share, Table};
use crate::witness::policy::Subject;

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
    entry::<value::Value>(),
    entry::<symbol::Symbol>(),
    entry::<input::Input>(),
    entry::<dependency::Dependency>(),
    entry::<default::DefaultValue>(),
    entry::<port::Port>(),
    entry::<product::Product>(),
    entry::<count::Counted>(),
];

pub trait Rule: Manual {
    /// What the rule needs to know of a claim, besides its text and its framing.
    type What: Serialize + DeserializeOwned;

    const SUBJECT: Subject = Subject::Name;
    /// Does it judge the keys of a sample of settings, such as `.env.example`?
    const READS_SAMPLES: bool = false;

    /// Picks this rule's claims from a doc. The result is cached per blob, so all work on the
    /// doc's text belongs here.
    fn claims(doc: &Doc) -> Vec<Claim<Self::What>>;

    /// All that `learn` may use of a claim, without its place. A doc's edit that changes no share
    /// teaches nothing new.
    fn share(_claim: &Claim<Self::What>) -> Option<Share> {
        None
    }

    /// Writes down what the claims of one doc show about those of others. For `flag`, `kiln --cone`
    /// in one doc is a sign that `kiln --coen` in another is wrong. It gets all claims that have a
    /// share, if there are any.
    fn learn(_project: &Project, _claims: &[Claim<Self::What>], _lessons: &mut Rows) {}

    /// A verdict for each claim. The policy decides afterwards whether a witness is enough for a
    /// claim's framing.
    fn judge(project: &Project, docket: &Docket<Self::What>) -> Verdicts;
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
    subject: Subject,
    manual: &'static str,
    claims: fn(&Doc) -> EncodedClaims,
    /// These two take the place of the rule in `ALL`.
    learn: fn(&Project, usize, &mut Rows),
    ask: fn(&Project, usize, &[&DocFile], &Table) -> Verdicts,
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
        subject: R::SUBJECT,
        manual: R::MANUAL,
        claims: |doc| {
            let is_read = R::READS_SAMPLES || !doc.is_sample();
            let claims = if is_read { R::claims(doc) } else { Vec::new() };
            EncodedClaims::new(claims, R::share)
        },
        learn: hearing::learn::<R>,
        ask: hearing::ask::<R>,
    }
}

pub fn subject_of(rule: &str) -> Subject {
    let entry = ALL.iter().find(|entry| entry.name == rule);
    entry.map_or(Subject::Name, |entry| entry.subject)
}

/// Where a rule stands in `ALL`, and so among a doc's cached claims.
pub fn index_of(rule: &str) -> usize {
    ALL.iter().take_while(|entry| entry.name != rule).count()
}

/// Each rule's claims of a doc.
pub fn claims(doc: &Doc) -> Vec<EncodedClaims> {
    ALL.iter().map(|rule| (rule.claims)(doc)).collect()
}

#[test]
fn the_settings_know_every_rule() {
    let names: Vec<_> = ALL.iter().map(|rule| rule.name).collect();
    assert_eq!(names, crate::settings::RULES);
}
