//! The product's name, in a title or in a logo's alternative text.

use super::identity::is_definition;
use crate::base::text::listed;
use crate::context::prose::{split_lead, tidy, word_count};
use crate::docs::{self, Doc};

/// A heading made with one of these names a kind of document or section, not a product.
pub(super) const DOCUMENT_WORDS: &str = "readme readme.md claude.md agents.md gemini.md guide guides guidelines guidance instructions rules conventions \
    documentation docs contributing installation install usage overview introduction about features contents started setup \
    architecture commands development testing license notes requirements reference configuration index quickstart important warning deprecated notice \
    stop attention critical mandatory";
const PLACEHOLDERS: &str = "claude agents agent project home context memory repository title logo banner image icon screenshot header hero demo";
const PICTURE_WORDS: &str =
    "logo logotype banner icon wordmark header hero image the project light dark";

/// A title's name, and the slogan that follows it.
pub(super) fn split_title(title: &str) -> (&str, Option<&str>) {
    let is_whole =
        |(name, _): &(&str, &str)| name.matches('(').count() == name.matches(')').count();
    let split = split_lead(title)
        .or_else(|| title.split_once(", ").filter(is_whole))
        .or_else(|| title.split_once(" · "));
    split.map_or((title, None), |(name, slogan)| (name, Some(slogan)))
}

pub(super) fn name_in(title: &str) -> Option<String> {
    let name = split_title(title).0.split(" (").next()?;
    let name = name
        .strip_prefix("Welcome to ")
        .unwrap_or(name)
        .trim_end_matches(['!', '.', ':', '™', '®', ' ']);
    let is_version = |word: &str| {
        word.trim_start_matches('v')
            .split('.')
            .all(|part| part.parse::<u32>().is_ok())
    };
    let name = name
        .rsplit_once(' ')
        .filter(|(_, last)| is_version(last) && last.contains(['v', '.']))
        .map_or(name, |(name, _)| name)
        .trim();
    let lower = name.to_lowercase();
    let is_generic = lower.split(' ').any(|word| listed(DOCUMENT_WORDS, word))
        || lower
            .split(' ')
            .all(|word| listed(PLACEHOLDERS, word) || listed("code ai coding name", word));
    ((1..=5).contains(&word_count(name))
        && !is_generic
        && !name.ends_with('?')
        && !is_definition(name)
        || lower.starts_with("the ") && word_count(name) <= 3 && !is_generic)
        .then(|| name.to_owned())
}

/// The name in the alternative text of the first picture that is no badge.
pub(super) fn logo_name(doc: &Doc) -> Option<String> {
    // Other sites serve badges and buttons, unless the address says that it is the logo.
    let is_badge = |link: &docs::Link| {
        let has = |marks: &[&str]| {
            marks
                .iter()
                .any(|mark| link.target.to_lowercase().contains(mark))
        };
        has(&["badge", "shield", "/workflows/", "travis-ci", "sponsor"])
            || has(&["://"]) && !has(&["logo", "banner", "icon", "github"])
    };
    let logo = doc
        .links
        .iter()
        .find(|link| link.is_image && !link.label.is_empty() && !is_badge(link))?;
    let label = tidy(&logo.label).replace("-logo", "").replace("_logo", "");
    let words: Vec<_> = split_title(&label)
        .0
        .split(' ')
        .filter(|word| !listed(PICTURE_WORDS, &word.to_lowercase()))
        .collect();
    name_in(&words.join(" "))
        .filter(|name| word_count(name) <= 3 && doc.line(logo.place.start) <= 30)
}
