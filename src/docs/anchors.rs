//! The places in a doc that a link's fragment can name.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{BlockKind, Doc};

/// Marks of text that a site generator pulls in from elsewhere, headings included.
const INCLUDES: [&str; 10] = [
    "--8<--",
    "{{#include",
    "{% include",
    "{%include",
    "{!",
    "@include:",
    "```{include}",
    "{{<",
    "{{%",
    "```{eval-rst}",
];

/// How a renderer turns a heading into an id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slugs {
    /// Also Docusaurus and mdBook.
    GitHub,
    MkDocs,
    VitePress,
    /// An unknown or configurable rule: only letters and digits are compared.
    Loose,
}

impl Slugs {
    pub fn slug(self, heading: &str) -> String {
        let lower = heading.to_lowercase();
        let unaccented = lower.nfkd().filter(|c| !is_combining_mark(*c));
        let joined = |text: String, is_gap: fn(char) -> bool| {
            text.split(is_gap)
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join("-")
        };
        let is_kept = |c: &char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_');
        match self {
            Self::GitHub => lower
                .chars()
                .filter(|c| is_kept(c) || is_combining_mark(*c))
                .collect::<String>()
                .replace(' ', "-"),
            Self::MkDocs => joined(
                unaccented.filter(char::is_ascii).filter(is_kept).collect(),
                |c| matches!(c, ' ' | '-'),
            ),
            Self::VitePress => {
                let slug = joined(unaccented.collect(), |c| {
                    c.is_whitespace() || c.is_ascii_punctuation() || "“”‘’".contains(c)
                });
                if slug.starts_with(|c: char| c.is_ascii_digit()) {
                    format!("_{slug}")
                } else {
                    slug
                }
            }
            Self::Loose => unaccented.filter(|c| c.is_alphanumeric()).collect(),
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Anchors {
    /// Each heading's text and line.
    pub headings: Vec<(String, u32)>,
    /// Ids that the doc declares itself.
    pub ids: Vec<String>,
    /// The addresses that its front matter gives the page.
    pub routes: Vec<String>,
    /// May a site generator add headings that are not in the text?
    pub is_open: bool,
}

impl Anchors {
    /// Each heading's id and line. A repeated id is numbered.
    pub fn slugs(&self, rule: Slugs) -> Vec<(String, u32)> {
        let mut seen = FxHashMap::<String, usize>::default();
        let mut slugs = Vec::new();
        for (heading, line) in &self.headings {
            let mut spellings = vec![rule.slug(heading), rule.slug(heading.trim())];
            spellings.dedup();
            for slug in spellings {
                let count = seen.entry(slug.clone()).or_default();
                let numbered = match (*count, rule) {
                    (0, _) => slug,
                    (count, Slugs::MkDocs) => format!("{slug}_{count}"),
                    (count, Slugs::Loose) => format!("{slug}{count}"),
                    (count, _) => format!("{slug}-{count}"),
                };
                *count += 1;
                slugs.push((numbered, *line));
            }
        }
        slugs
    }
}

impl Doc<'_> {
    pub fn anchors(&self) -> Anchors {
        let headings = self
            .blocks
            .iter()
            .filter(|block| matches!(block.kind, BlockKind::Heading(_)));
        let mut headings: Vec<_> = headings
            .map(|block| (block.plain.clone(), self.line(block.place.start)))
            .collect();
        headings.extend(self.html_headings.iter().map(|text| (text.clone(), 1)));
        let mut ids = self.ids.clone();
        for (number, line) in (1..).zip(self.text.lines()) {
            ids.extend(declared_id(line).map(str::to_owned));
            // Inside a tab, an admonition or a component, a site's heading looks like code or HTML.
            let nested = line
                .trim_start()
                .strip_prefix("##")
                .map(|rest| rest.trim_start_matches('#'));
            if let Some(title) = nested.and_then(|rest| rest.strip_prefix(' '))
                && self
                    .block_at(self.place_of(title).start)
                    .is_some_and(|block| match &block.kind {
                        BlockKind::Code { info, .. } => info.is_empty() && line.starts_with("    "),
                        kind => *kind == BlockKind::Html,
                    })
            {
                headings.push((title.to_owned(), number));
            }
        }
        let pulls_in = |line: &str| {
            line.starts_with("::: ") && !self.text.contains("\n:::\n")
                || line.starts_with("import ") && line.contains(".md")
        };
        let has_component = || {
            self.text.split('<').skip(1).any(|tag| {
                tag.starts_with(char::is_uppercase)
                    && tag.lines().next().is_some_and(|line| line.ends_with("/>"))
            })
        };
        let is_open = INCLUDES.iter().any(|mark| self.text.contains(mark))
            || self.text.lines().any(pulls_in)
            || has_component();
        let routes = self.front_matter.lines().filter_map(|line| {
            let (key, value) = line.split_once(':')?;
            matches!(key, "slug" | "id" | "permalink")
                .then(|| value.trim_matches([' ', '"', '\'']).to_owned())
        });
        Anchors {
            headings,
            ids,
            routes: routes.collect(),
            is_open,
        }
    }
}

/// An id in one of the site generators' notations: `{#id}`, `{ #id }`, `{: #id}`, `[#id]`, `(id)=`.
fn declared_id(line: &str) -> Option<&str> {
    if let Some(label) = line
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(")="))
    {
        return Some(label);
    }
    let (_, rest) = ["{#", "{ #", "{: #", "{:#", "{/* #", " [#"]
        .iter()
        .find_map(|opener| line.rsplit_once(opener))?;
    rest.split([' ', '}', ']', '\\']).next()
}
