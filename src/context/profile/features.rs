//! Which of the entries that a doc lists are features, and what each is called.

use serde::{Deserialize, Serialize};

use super::benefits;
use super::entries::{Entry, FILLERS, MAX_FEATURES, listed_in};
use super::feature_names::LONGEST_NAME;
use super::feature_sections::{headed, is_general, sections};
use super::model::Feature;
use crate::base::{paths, text};
use crate::context::prose::{Page, Passage, capitalized, clipped, tidy, word_count};
use crate::docs::{self, Doc};

const KEY_FILLERS: &str = "a an the";

#[derive(Default, Serialize, Deserialize)]
pub struct Listed {
    pub features: Vec<Feature>,
    /// Did a heading call them features? Otherwise they are a list in the introduction.
    pub is_headed: bool,
}

pub fn listed(doc: &Doc, page: &Page) -> Listed {
    let mut bodies = sections(page);
    // Notes for agents say "features" of any module.
    if docs::is_agent_file(doc.path) {
        let is_of_product = |heading: &Passage| {
            matches!(heading.level(), Some(1..=3)) && heading.label().is_some_and(is_general)
        };
        bodies.retain(|body| is_of_product(&page.passages[body.start - 1]));
    }
    // On a page about something else, "Schema highlights" and the features of one section are details.
    let stem = paths::stem(doc.path).to_lowercase();
    if !docs::is_agent_file(doc.path) && !stem.contains("readme") && !stem.contains("feature") {
        bodies.retain(|body| {
            let (above, heading) = (
                &page.passages[..body.start - 1],
                &page.passages[body.start - 1],
            );
            let is_nested = heading.level().is_none_or(|level| level > 2)
                && above.iter().any(|it| it.level() == Some(2));
            heading.label().is_some_and(is_general) && !is_nested
        });
    }
    let mut entries = listed_in(page, &bodies);
    if entries.is_empty() && !docs::is_agent_file(doc.path) {
        entries = super::run_in::entries(page);
    }
    // Among entries in the doc's own words, a long title that links to another site is further reading.
    let is_reading = |entry: &Entry| {
        let it = entry.passage;
        let links = doc.slice(&it.place).matches("](http").count();
        it.is_navigation() && word_count(&it.text) > 6 && links == 1
    };
    if entries.iter().filter(|it| is_reading(it)).count() * 2 < entries.len() {
        entries.retain(|it| !is_reading(it));
    }
    let entries = entries.into_iter().filter(is_feature);
    let features = entries
        .take(MAX_FEATURES)
        .map(|entry| feature(doc, &entry))
        .collect();
    Listed {
        features,
        is_headed: !bodies.is_empty() && !headed(page).is_empty(),
    }
}

fn is_feature(entry: &Entry) -> bool {
    let lower = &entry.passage.lower;
    let is_filler = FILLERS.occur_in(&entry.name.to_lowercase())
        && word_count(lower) <= 12
        && !entry.is_named
        && !lower.contains(',');
    let is_promise = entry.passage.is_pending
        || ["(coming soon", "(planned", "(soon", "(wip"]
            .iter()
            .any(|mark| lower.contains(mark));
    !matches!(key(&entry.name).as_str(), "" | "more") && !is_filler && !is_promise
}

pub fn feature(doc: &Doc, entry: &Entry) -> Feature {
    let said = format!("{}. {}", entry.name, entry.description);
    let own_name = doc
        .literals_in(&entry.passage.place)
        .first()
        .map(|literal| doc.slice(literal))
        .filter(|name| entry.passage.text.contains(&format!("({name})")));
    Feature {
        user_facing_name: clipped(&entry.name, LONGEST_NAME),
        technical_name: own_name
            .map(tidy)
            .or_else(|| benefits::technical_term(&said))
            .unwrap_or_else(|| key(&entry.name)),
        description: clipped(
            if entry.description.is_empty() {
                &entry.name
            } else {
                &entry.description
            },
            240,
        ),
        user_benefits: benefits::of(&said)
            .iter()
            .map(|benefit| capitalized(benefit))
            .collect(),
    }
}

/// A feature's key in the catalogue.
pub fn key(name: &str) -> String {
    let lower = name.to_lowercase().replace('\'', "");
    let words = text::words(&lower)
        .filter(|word| !text::listed(KEY_FILLERS, word) && !word.contains(char::is_uppercase));
    words.take(8).collect::<Vec<_>>().join("_")
}
