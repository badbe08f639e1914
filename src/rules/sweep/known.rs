//! What the rules have found out about names, in any doc.

use serde::{Deserialize, Serialize};

use crate::base::reads::unique_hash;
use crate::code::Word;
use crate::project::{Project, Table};
use crate::rules::hearing::restore;
use crate::rules::{ALL, Judged};
use crate::witness::{Reason, Refutation, Ruling, Verdict};

/// What one rule's verdicts on one doc say of names.
#[derive(Default, Serialize, Deserialize)]
pub struct Telling {
    /// The hashed keys of the names that an extractor finds, or that the code may make.
    alive: Vec<Hashed>,
    /// The names that the rule knows to be gone, and its first refutation of each.
    gone: Vec<(String, Refutation)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Hashed(#[serde(with = "postcard::fixint::le")] u64);

#[derive(Hash)]
enum Row<'a> {
    Alive(&'a str),
    Gone(&'a str),
    GoneWords,
}

impl Telling {
    pub fn add(&mut self, it: &Judged) {
        let name = it.claim.text();
        match &it.verdict {
            _ if name.is_empty() => {}
            Ok(Ruling::Refuted(refutation))
                if refutation.is_gone && self.gone.last().is_none_or(|(last, _)| last != name) =>
            {
                self.gone.push((name.to_owned(), *refutation.clone()))
            }
            // That rule takes a test's use of a name for life.
            Ok(Ruling::Holds(_)) if it.rule == "symbol" => {}
            Ok(Ruling::Holds(_)) | Err(Reason::MadeAtRunTime | Reason::ReadElsewhere) => {
                self.alive.push(Hashed(unique_hash(Row::Alive(name))))
            }
            _ => {}
        }
    }

    pub fn sorted(mut self) -> Self {
        self.alive.sort_unstable();
        self.alive.dedup();
        self
    }
}

pub struct Known(Table);

impl Known {
    /// The tellings come with their rule's place in `ALL`, and in that order.
    pub fn new(project: &Project, tellings: &dyn Fn() -> Vec<(usize, Telling)>) -> Self {
        Self(project.table("known names", |rows| {
            let mut words = Vec::new();
            for (rule, Telling { alive, gone }) in tellings() {
                alive.into_iter().for_each(|key| rows.mark_hashed(key.0));
                for (name, refutation) in gone {
                    rows.insert(Row::Gone(&name), &(rule, refutation));
                    words.push(Word::new(&name));
                }
            }
            words.sort_unstable();
            words.dedup();
            rows.insert(Row::GoneWords, &words);
        }))
    }

    pub fn is_alive(&self, name: &str) -> bool {
        self.0.has(Row::Alive(name))
    }

    pub fn gone_words(&self) -> Vec<Word> {
        self.0.get(Row::GoneWords).unwrap_or_default()
    }

    /// The rule that first refuted the name as gone, and its verdict for another mention.
    pub fn gone(&self, project: &Project, name: &str) -> Option<(&'static str, Verdict)> {
        let (rule, refutation): (usize, Refutation) = self.0.get(Row::Gone(name))?;
        let mut verdict = refutation.if_mentioned_before().into();
        restore(project, &mut verdict);
        Some((ALL[rule].name, verdict))
    }
}
