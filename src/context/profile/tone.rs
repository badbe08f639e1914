//! The voice of the docs, from counts of whole words in their prose.

use serde::{Deserialize, Serialize};

use super::model::{Level, Tone, ToneGuidance};
use crate::base::text::{self, listed};
use crate::context::prose::{Page, is_emoji};
use crate::docs::Doc;

const TECHNICAL: &str = "api endpoint function class method configuration deployment architecture";
const CASUAL: &str = "you'll we're let's hey awesome cool";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Counts {
    emoji: usize,
    technical: usize,
    casual: usize,
}

impl Counts {
    pub fn of(doc: &Doc, page: &Page) -> Self {
        let mut counts = Self::default();
        for passage in page
            .passages
            .iter()
            .filter(|passage| !passage.text.is_empty())
        {
            let code = doc
                .literals_in(&passage.place)
                .iter()
                .fold(Self::default(), |sum, literal| {
                    sum.plus(Self::in_text(doc.slice(literal)))
                });
            let all = Self::in_text(&passage.text);
            counts = counts.plus(Self {
                emoji: all.emoji.saturating_sub(code.emoji),
                technical: all.technical.saturating_sub(code.technical),
                casual: all.casual.saturating_sub(code.casual),
            });
        }
        counts
    }

    fn in_text(words: &str) -> Self {
        let lower = words.to_lowercase().replace('’', "'");
        let count = |table| {
            text::words(&lower)
                .filter(|word| listed(table, word.trim_matches('\'')))
                .count()
        };
        // The parts of a joined emoji, and a skin tone, are not emoji of their own.
        let joined = words
            .chars()
            .filter(|c| matches!(c, '\u{200d}' | '\u{1f3fb}'..='\u{1f3ff}'))
            .count();
        let emoji = words
            .chars()
            .filter(|c| is_emoji(*c))
            .count()
            .saturating_sub(joined);
        Self {
            emoji,
            technical: count(TECHNICAL),
            casual: count(CASUAL),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            emoji: self.emoji + other.emoji,
            technical: self.technical + other.technical,
            casual: self.casual + other.casual,
        }
    }

    pub fn guidance(self, speaks_business: bool) -> ToneGuidance {
        let level = match self.technical {
            21.. => Level::Technical,
            5.. if !speaks_business => Level::Mixed,
            _ => Level::NonTechnical,
        };
        let is_casual = self.casual > 5;
        ToneGuidance {
            recommended_tone: if is_casual {
                Tone::Casual
            } else {
                Tone::Professional
            },
            audience_technical_level: level,
            existing_documentation_style: match level {
                _ if is_casual => "conversational",
                Level::Technical => "technical reference",
                Level::Mixed => "practical guide",
                Level::NonTechnical => "plain language",
            },
            use_emoji: self.emoji > 3,
            formality_level: if is_casual { "casual" } else { "professional" },
        }
    }
}
