//! How each renderer turns headings into ids.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::base::names::fold;

/// Rust's own classes take `²` and `½` for digits, which GitHub does not.
static DROPPED_BY_GITHUB: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[^\w\- ]|\p{Cf}").expect("it is a valid pattern"));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slugs {
    GitHub,
    /// GitHub's rule, on a heading that may declare its id.
    Docusaurus,
    MdBook,
    MkDocs,
    VitePress,
    /// An unknown or configurable rule: only letters and digits are compared.
    Loose,
}

impl Slugs {
    /// The rule by which to write an id: a loose one can only compare them.
    pub fn spelling(self) -> Self {
        if self == Self::Loose {
            Self::Docusaurus
        } else {
            self
        }
    }

    pub fn slug(self, heading: &str) -> String {
        let lower = heading.to_lowercase();
        let is_kept = |c: &char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_');
        match self {
            Self::GitHub | Self::Docusaurus if !lower.is_ascii() => {
                DROPPED_BY_GITHUB.replace_all(&lower, "").replace(' ', "-")
            }
            Self::GitHub | Self::Docusaurus | Self::MdBook => {
                let is_gap = |c: char| c == ' ' || self == Self::MdBook && c.is_whitespace();
                lower.replace(is_gap, "-").chars().filter(is_kept).collect()
            }
            Self::MkDocs => {
                let ascii = heading
                    .nfkd()
                    .filter(char::is_ascii)
                    .map(|c| if c.is_whitespace() { ' ' } else { c });
                let kept: String = ascii.filter(is_kept).collect();
                let mut slug: Vec<_> = kept
                    .trim()
                    .to_lowercase()
                    .replace(' ', "-")
                    .chars()
                    .collect();
                slug.dedup_by(|one, other| *one == '-' && *other == '-');
                slug.into_iter().collect()
            }
            Self::VitePress => {
                let is_dropped = |c: &char| matches!(c, '\u{300}'..='\u{36f}' | '\0'..='\u{1f}');
                let is_gap =
                    |c: char| c.is_whitespace() || c.is_ascii_punctuation() || "“”‘’".contains(c);
                let text: String = heading.nfkd().filter(|c| !is_dropped(c)).collect();
                let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
                let slug = words.join("-").to_lowercase();
                let guard = if slug.starts_with(|c: char| c.is_ascii_digit()) {
                    "_"
                } else {
                    ""
                };
                format!("{guard}{slug}")
            }
            Self::Loose if lower.is_ascii() => fold(&lower),
            Self::Loose => lower
                .nfkd()
                .filter(|c| c.is_alphanumeric() && !is_combining_mark(*c))
                .collect(),
        }
    }
}

/// Numbers the ids that a page has more than once.
pub(super) struct Numbering {
    rule: Slugs,
    /// Each id that is taken, and the last number that it was given.
    taken: FxHashMap<String, u32>,
}

impl Numbering {
    pub fn new(rule: Slugs) -> Self {
        Self {
            rule,
            taken: FxHashMap::default(),
        }
    }

    pub fn unique(&mut self, slug: String) -> String {
        let is_mkdocs = self.rule == Slugs::MkDocs;
        let mut id = slug.clone();
        // MkDocs numbers an empty id too, and counts on from a number that an id ends in.
        if self.taken.contains_key(&id) || is_mkdocs && id.is_empty() {
            let ending = slug.rsplit_once('_').filter(|_| is_mkdocs);
            let ending = ending.and_then(|(base, number)| Some((base, number.parse().ok()?)));
            let (base, start) = ending.unwrap_or((&slug, 0u32));
            let separator = match self.rule {
                Slugs::MkDocs => "_",
                Slugs::Loose => "",
                _ => "-",
            };
            let mut number = self.taken.get(&slug).map_or(start, |last| start.max(*last));
            while number < u32::MAX && (id == slug || self.taken.contains_key(&id)) {
                number += 1;
                id = format!("{base}{separator}{number}");
            }
            self.taken.insert(slug.clone(), number);
        }
        self.taken.entry(id.clone()).or_default();
        id
    }
}

/// The text without codes such as `:rocket:`, which a site shows as pictures.
pub(super) fn without_emoji_codes(mut text: &str) -> String {
    let is_name = |name: &str| {
        (name.starts_with(|c: char| c.is_ascii_lowercase()) || matches!(name, "+1" | "-1" | "100"))
            && name
                .chars()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "_+-".contains(c))
    };
    let mut kept = String::new();
    while let Some((before, rest)) = text.split_once(':') {
        kept.push_str(before);
        let code = rest.split_once(':').filter(|(name, _)| {
            is_name(name) && !kept.ends_with(|c: char| c.is_alphanumeric() || c == ':')
        });
        text = code.map_or(rest, |(_, after)| after);
        kept.extend(code.is_none().then_some(':'));
    }
    kept + text
}
