//! What a page says that the product is meant to become.

use crate::base::phrases::{Phrases, phrases};
use crate::context::prose::{Kind, Page, Statement, first_sentence, split_lead, word_count};

pub static VISION_SECTIONS: Phrases =
    Phrases::new("vision mission project_goal* our_goal* philosophy purpose");
static VISION_PHRASES: Phrases = Phrases::new(
    "our_mission our_vision our_goal mission_is_to vision_is_to goal_is_to aims_to aim_is_to we_believe \
    goal_of_this_project",
);

pub(super) fn vision(page: &Page) -> Option<Statement> {
    let is_about_vision = |label: &str| word_count(label) <= 4 && VISION_SECTIONS.occur_in(label);
    let bodies = page
        .sections(is_about_vision)
        .into_iter()
        .flat_map(|body| page.passages[body].first());
    let mut paragraphs = bodies.filter(|passage| {
        passage.kind == Kind::Paragraph && !passage.text.ends_with(':') && !passage.is_notice()
    });
    let stated = paragraphs
        .next()
        .map(|passage| passage.saying(first_sentence(&passage.text)));
    stated.or_else(|| {
        let is_vision = |sentence: &str| {
            let is_labelled = split_lead(sentence)
                .is_some_and(|(label, _)| phrases!("vision mission").end(label));
            (is_labelled || VISION_PHRASES.occur_in(sentence)) && !sentence.ends_with(':')
        };
        let (passage, sentence) = page
            .sentences()
            .find(|(passage, sentence)| passage.kind == Kind::Paragraph && is_vision(sentence))?;
        let unlabelled = split_lead(sentence)
            .filter(|(label, _)| VISION_SECTIONS.occur_in(&label.to_lowercase()));
        Some(passage.saying(unlabelled.map_or(sentence, |(_, rest)| rest)))
    })
}
