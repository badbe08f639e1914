//! The project's own names for things, and the qualities that its docs stress.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::entries::listed_in;
use super::features::{self, Listed};
use super::opening::opening;
use crate::base::names::fold;
use crate::base::phrases::{Phrases, phrases};
use crate::context::prose::{Page, clipped, first_sentence, word_count};

/// A quality, and the words that stress it.
pub static THEMES: [(&str, Phrases); 8] = [
    (
        "security",
        Phrases::new("secure* security encrypt* hardened"),
    ),
    (
        "performance",
        Phrases::new(
            "fast faster fastest ultrafast speed performan* blazing* efficient* lightweight low_latency",
        ),
    ),
    (
        "ease of use",
        Phrases::new(
            "easy easily ease_of_use simple simplicity intuitive user-friendly zero-config* effortless*",
        ),
    ),
    (
        "privacy",
        Phrases::new("privacy no_tracking gdpr your_own_data no_telemetry"),
    ),
    (
        "reliability",
        Phrases::new("reliab* robust resilient fault-tolerant battle-tested"),
    ),
    (
        "extensibility",
        Phrases::new("extensib* customiz* customis* pluggable flexible"),
    ),
    ("collaboration", Phrases::new("collaborat*")),
    (
        "accessibility",
        Phrases::new("accessibility a11y screen_reader*"),
    ),
];
pub static GLOSSARIES: Phrases =
    Phrases::new("glossary terminology vocabulary key_terms definitions concepts domain_language");
const MAX_TERMS: usize = 20;

#[derive(Default, Serialize, Deserialize)]
pub struct Vocabulary {
    /// A term, and what the project calls it or means by it.
    pub terms: Vec<(String, String)>,
    /// How many passages of the introduction and the features stress each of `THEMES`.
    pub stress: [usize; THEMES.len()],
}

impl Vocabulary {
    pub fn of(page: &Page, listed: &Listed) -> Self {
        let glossary = listed_in(
            page,
            &page.sections(|label| word_count(label) <= 3 && GLOSSARIES.occur_in(label)),
        );
        let defined = glossary.iter().filter(|entry| entry.is_named).map(|entry| {
            (
                entry.name.clone(),
                clipped(first_sentence(&entry.description), 160),
            )
        });
        let opening = || {
            opening(page)
                .into_iter()
                .flat_map(|part| &page.passages[part])
        };
        let coined = page
            .sentences()
            .filter_map(|(_, sentence)| coined(sentence));
        // A feature that is named apart from its technique says what to call that technique.
        let renamed = listed.features.iter().filter(|feature| {
            let (term, name) = (&feature.technical_name, &feature.user_facing_name);
            let is_proper = term.chars().skip(1).any(|c| c.is_uppercase() || c == '_')
                && !fold(name).contains(&fold(term));
            is_proper
                && word_count(name) <= 3
                && *term != features::key(name)
 // In a list it is one technique of several.
 && feature.description.matches(',').count() < 2
                && feature
                    .description
                    .split(' ')
                    .take(4)
                    .any(|word| word.contains(term))
        });
        let renamed = renamed.map(|feature| {
            (
                feature.technical_name.clone(),
                feature.user_facing_name.clone(),
            )
        });

        let pitches = opening().map(|passage| passage.lower.clone());
        let features = listed.features.iter().map(|feature| {
            format!("{} {}", feature.user_facing_name, feature.description).to_lowercase()
        });
        let said: Vec<_> = pitches.chain(features).collect();
        Self {
            terms: defined
                .chain(coined)
                .chain(renamed)
                .take(MAX_TERMS)
                .collect(),
            stress: THEMES.each_ref().map(|(_, words)| {
                said.iter()
                    .map(|text| {
                        words
                            .find(text)
                            .map(|(_, word)| word)
                            .collect::<BTreeSet<_>>()
                            .len()
                    })
                    .sum()
            }),
        }
    }
}

/// `scheduled tasks ("checks")`, `projects, called "boards"` and `We call projects "boards"`.
fn coined(sentence: &str) -> Option<(String, String)> {
    let mut parts = sentence.split(['"', '“', '”']);
    let (before, name, after) = (parts.next()?, parts.next()?, parts.next()?);
    let term = match before.to_lowercase().split_once("we call ") {
        Some((_, term)) => term.trim().to_owned(),
        None => {
            let marks = [
                " are called ",
                ", called ",
                " (called ",
                ", known as ",
                " (known as ",
            ];
            let called = marks.iter().find_map(|mark| before.strip_suffix(mark));
            let words: Vec<_> = called
                .or(before.strip_suffix(" (").filter(|_| after.starts_with(')')))?
                .rsplit(' ')
                .take(2)
                .collect();
            let is_filler = |word: &str| {
                crate::base::text::listed(
                    "a an the and or of your our these its their in to into",
                    word,
                )
            };
            words
                .into_iter()
                .rev()
                .map(str::to_lowercase)
                .filter(|word| !is_filler(word))
                .collect::<Vec<_>>()
                .join(" ")
        }
    };
    let is_words = |text: &str| {
        (1..=3).contains(&word_count(text))
            && text.chars().all(|c| c.is_alphabetic() || " -".contains(c))
    };
    let name = name.trim_end_matches(['.', ',']);
    (is_words(&term) && is_words(name) && !phrases!("it them this these").occur_in(&term))
        .then(|| (term, name.to_owned()))
}
