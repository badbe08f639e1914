//! What one doc says about its product. This is the cached step, so all text work happens here.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::audience::{self, Readers};
use super::feature_sections::sections;
use super::features::{self, Listed};
use super::identity::Identity;
use super::opening::opening;
use super::structure::Structure;
use super::tone::Counts;
use super::vision::VISION_SECTIONS;
use super::vocabulary::{GLOSSARIES, Vocabulary};
use crate::context::prose::{Kind, Page, clipped};
use crate::docs::Doc;

const CIPHERS: [&str; 5] = [
    "-----BEGIN PGP MESSAGE",
    "-----BEGIN AGE ENCRYPTED",
    "age-encryption.org/",
    "$ANSIBLE_VAULT;",
    "U2FsdGVkX1",
];

#[derive(Serialize, Deserialize)]
pub struct Digest {
    pub identity: Identity,
    pub readers: Readers,
    pub features: Listed,
    pub structure: Structure,
    pub vocabulary: Vocabulary,
    pub counts: Counts,
    pub is_cut: bool,
    pub is_damaged: bool,
}

impl Digest {
    /// Nothing, for a doc that holds only boilerplate.
    pub fn of(path: &str, text: &str, budget: usize) -> Result<Option<Self>, String> {
        let doc = readable(path, text)?;
        let page = Page::of(&doc);
        if page.is_scaffold() {
            return Ok(None);
        }
        let mut page = page.without_noise();
        let is_cut = cut(&mut page, budget);
        let identity = Identity::of(&doc, &page);
        let is_boilerplate = |passage: &crate::context::prose::Passage| {
            passage.is_notice() || passage.level().is_some() || passage.text.starts_with('@')
        };
        if !identity.has_title() && page.passages.iter().all(is_boilerplate) {
            return Ok(None);
        }
        let features = features::listed(&doc, &page);
        Ok(Some(Self {
            readers: Readers::of(&page),
            structure: Structure::of(&doc, &page, &identity),
            vocabulary: Vocabulary::of(&page, &features),
            counts: Counts::of(&doc, &page),
            is_damaged: is_damaged(&doc),
            identity,
            features,
            is_cut,
        }))
    }
}

/// The doc, unless it is cipher text or other data that only looks like text.
pub fn readable<'a>(path: &'a str, text: &'a str) -> Result<Doc<'a>, String> {
    if CIPHERS
        .iter()
        .any(|mark| text.trim_start().starts_with(mark))
        || text.starts_with('{') && text.contains("\"ENC[AES256_GCM,")
    {
        return Err("it is encrypted".into());
    }
    let is_garbage =
        |c: &char| *c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
    if text.chars().take(1000).filter(is_garbage).count() * 4 > text.chars().take(1000).count() {
        return Err("it is binary".into());
    }
    Doc::parse(path, text)
}

/// Keeps as many characters of text as the budget allows, and says whether any had to go.
fn cut(page: &mut Page, budget: usize) -> bool {
    let all = 0..page.passages.len();
    let opening = opening(page);
    let lead: Vec<Range<usize>> = opening
        .iter()
        .map(|part| part.start..part.end.min(part.start + 4))
        .take(2)
        .collect();
    let about_people = page.sections(|label| {
        [
            &audience::SECTIONS,
            &audience::MIXED_SECTIONS,
            &VISION_SECTIONS,
            &GLOSSARIES,
        ]
        .iter()
        .any(|table| table.occur_in(label))
    });
    let labelled = |bodies: Vec<Range<usize>>| {
        bodies
            .into_iter()
            .map(|body| body.start.saturating_sub(1)..body.end)
    };
    let by_priority = labelled(lead)
        .chain(labelled(sections(page)))
        .chain(labelled(opening))
        .chain(labelled(about_people))
        .chain([all]);

    // Code blocks hold no text here, and are counted wherever they stand.
    let mut is_kept: Vec<_> = page
        .passages
        .iter()
        .map(|passage| passage.kind == Kind::Code)
        .collect();
    let mut left = budget;
    let mut is_cut = false;
    for index in by_priority.flatten() {
        let passage = &mut page.passages[index];
        let length = if is_kept[index] {
            0
        } else {
            passage.text.chars().count()
        };
        if length > left {
            // Half a sentence is of use only where there would be no introduction at all.
            if passage.kind == Kind::Paragraph && left * 2 > budget {
                (passage.text, passage.lower, is_kept[index]) = (
                    clipped(&passage.text, left),
                    clipped(&passage.lower, left),
                    true,
                );
            }
            is_cut = true;
            break;
        }
        (left, is_kept[index]) = (left - length, true);
    }
    // Headings stay, so that what is kept of two sections does not run together.
    let mut is_kept = is_kept.into_iter();
    page.passages.retain_mut(|passage| {
        let is_kept = is_kept.next() == Some(true);
        if !is_kept {
            passage.text.clear();
            passage.lower.clear();
        }
        is_kept || passage.level().is_some()
    });
    is_cut
}

/// A fence or a comment that is never closed, a merge conflict, or bytes that are not text.
fn is_damaged(doc: &Doc) -> bool {
    let has_open_fence = doc.blocks.last().is_some_and(|last| {
        let opening = doc.text[..last.place.start]
            .trim_end()
            .lines()
            .next_back()
            .unwrap_or_default();
        last.language().is_some()
            && opening.starts_with(['`', '~'])
            && !last.place.is_empty()
            && doc.text[last.place.end..].trim().is_empty()
    });
    has_open_fence
        || doc
            .comments
            .last()
            .is_some_and(|comment| !doc.slice(comment).ends_with("-->"))
        || doc
            .blocks
            .iter()
            .any(|block| block.language().is_none() && block.plain.contains("<<<<<<< "))
        || doc.text.contains(char::REPLACEMENT_CHARACTER)
}
