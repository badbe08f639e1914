//! Where a page introduces its product: the title, the introduction and sections such as "About".

use std::ops::Range;

use super::identity::is_pitch;
use super::titles::DOCUMENT_WORDS;
use crate::base::names::fold;
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::{self, listed};
use crate::context::prose::{Page, Passage, word_count};

static ABOUT_SECTIONS: Phrases = Phrases::new(
    "about overview introduction intro description what_is what's_this summary synopsis project_definition \
    elevator_pitch project_context purpose 简介 介绍 概要 概述 소개 über einführung à_propos présentation acerca descripción \
    introducción sobre описание",
);

/// The heading that opens the page. A first-level one may follow a notice or a few lines of links.
pub(super) fn title(page: &Page) -> Option<usize> {
    let mut headings = page.passages.iter().enumerate().filter(|(_, passage)| {
        passage.level().is_some() && !passage.quoted && !passage.is_notice()
    });
    let (first, heading) = headings.next().or_else(|| {
        page.passages
            .first()
            .filter(|first| first.level().is_some())
            .map(|first| (0, first))
    })?;
    let prose_above = page.passages[..first]
        .iter()
        .filter(|passage| is_pitch(passage))
        .count();
    let is_section = heading
        .label()
        .is_some_and(|label| ABOUT_SECTIONS.occur_in(label) && heading.level() > Some(1));
    (!is_section && prose_above <= if heading.level() == Some(1) { 2 } else { 0 }).then_some(first)
}

/// The introduction, and then what stands directly under each heading such as "About".
pub fn opening(page: &Page) -> Vec<Range<usize>> {
    // A row of links may be set as a heading, to make it bold.
    let is_section = |passage: &Passage| {
        let is_menu = passage.is_navigation() && passage.text.contains(['|', '•', '·']);
        passage.level().is_some() && !passage.quoted && !is_menu
    };
    let up_to_heading = |start: usize| {
        start
            ..page.passages[start..]
                .iter()
                .position(is_section)
                .map_or(page.passages.len(), |length| start + length)
    };
    let mut start = title(page).map_or(0, |title| title + 1);
    // A slogan may be set as a heading directly under the title.
    let is_slogan = |passage: &Passage| is_section(passage) && is_slogan(passage);
    let slogan = page.passages.get(start).is_some_and(is_slogan);
    start += usize::from(slogan);
    let mut parts = Vec::new();
    parts.push(0..up_to_heading(start).end);
    let is_about = |passage: &Passage| {
        passage.label().is_some_and(|label| {
            word_count(label) <= 6
                && ABOUT_SECTIONS.occur_in(label)
                && !phrases!("architecture structure api").occur_in(label)
        })
    };
    let headings = page
        .passages
        .iter()
        .enumerate()
        .skip(start)
        .filter(|(_, passage)| is_section(passage));
    parts.extend(
        headings
            .take(4)
            .filter(|(_, heading)| is_about(heading))
            .map(|(index, _)| up_to_heading(index + 1)),
    );
    parts
}

/// The words of the page's title, in lower case.
pub(super) fn title_words(page: &Page) -> impl Iterator<Item = &str> {
    let title = title(page).into_iter();
    title.flat_map(|at| text::words(&page.passages[at].lower))
}

/// "What is glazing?" under the title "Kiln" is about the craft, and not about the product.
pub(super) fn explains_a_term(page: &Page, heading: usize) -> bool {
    let label = page.passages[heading].label();
    label
        .and_then(|it| it.strip_prefix("what is "))
        .is_some_and(|term| {
            title_words(page).next().is_some()
                && !text::words(term).any(|word| listed("it this that", word))
                && !title_words(page).any(|word| fold(term).contains(word))
        })
}

pub(super) fn is_slogan(heading: &Passage) -> bool {
    let label = heading.label().unwrap_or_default();
    heading.level() > Some(1)
        && word_count(label) >= 4
        && !heading.text.ends_with('?')
        && !ABOUT_SECTIONS.occur_in(label)
        && !text::words(label).any(|word| listed(DOCUMENT_WORDS, word))
}
