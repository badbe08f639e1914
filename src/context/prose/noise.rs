//! What a doc says that is not about its product: sponsors, notices, navigation and boilerplate.

use super::{Kind, Page, Passage, mentions, word_count};

const SPONSORS: &str = "sponsor*|special thanks|thanks to our|supported by|backers|brought to you by|backed by|donate|donations";
const NOISE_SECTIONS: &str = "table of contents|contents|toc|star history|stargazers|contributors|acknowledg*|credits|\
    translations|news|what's new|changelog|announcement*|supporters";
const NOTICES: &str = "deprecated|no longer maintained|no longer actively|not maintained|unmaintained|is archived|been archived|\
    has moved|have moved|been renamed|looking for maintainers|we're hiring|we are hiring|stand with|breaking change*|\
    is now available|is out|just released|work in progress|under active development|under heavy development|\
    this branch|you are viewing|this readme|this file|this document|this guide|other languages|table of contents|\
    on discord|our discord|a star|star us|star this|star the|please consider|buy me a coffee|product hunt|all rights reserved|licensed under";
const NOTICE_OPENINGS: &str = "note|notice|warning|important|caution|tip|attention|update|new|news|disclaimer|status|\
    see|read|visit|check out|join|follow|click|please|learn more|try|looking for|if you|if|for more|full documentation|\
    documentation|docs|website|official website|homepage|english|copyright|thank|thanks|want to|need|download|get started|welcome";
/// Sentences that a project generator writes into the README it creates.
const SCAFFOLDS: &str = "bootstrapped with create react app|bootstrapped with create-next-app|project bootstrapped with|\
    this template provides a minimal setup|this template should help get you started|this readme would normally document|\
    this project was generated with angular cli|this project was generated using angular cli|laravel is a web application framework|\
    nest framework typescript starter repository|a new flutter project|everything you need to build a svelte project|\
    todo: delete this and the text below|to start your phoenix server|look at the nuxt|this is an expo project created with|\
    this is a new react native project|to make it easy for you to get started with gitlab|this project was created using bun init";

impl Passage {
    /// Does it speak of the repository, its readers or its funding, rather than of the product?
    pub fn is_notice(&self) -> bool {
        let text = self
            .lower
            .trim_start_matches(|c: char| !c.is_alphanumeric());
        let opens_with = |word: &str| {
            text.strip_prefix(word)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', ':', ']', '!', ',']))
        };
        let first = super::first_sentence(text);
        NOTICE_OPENINGS.split('|').any(opens_with)
            || mentions(first, NOTICES)
            || self.thanks_sponsors()
            || first.contains("://")
    }

    fn thanks_sponsors(&self) -> bool {
        mentions(super::first_sentence(&self.lower), SPONSORS)
            && !mentions(&self.lower, "is a|is an")
    }
}

impl Page {
    /// Is it still the README that a project generator wrote?
    pub fn is_scaffold(&self) -> bool {
        let mut opening = self
            .passages
            .iter()
            .filter(|passage| passage.kind == Kind::Paragraph && !passage.is_navigation());
        let first = opening
            .next()
            .filter(|first| mentions(&first.lower, SCAFFOLDS));
        first.is_some()
            || self.passages.iter().take(12).any(|passage| {
                passage.lower.starts_with("this readme would normally")
                    || passage.lower.contains("created using bun init")
            })
    }

    /// The page without its sponsors, its table of contents and other such sections.
    pub fn without_noise(mut self) -> Self {
        let mut is_noise = vec![false; self.passages.len()];
        let is_noise_label = |label: &str| {
            word_count(label) <= 4 && (mentions(label, SPONSORS) || mentions(label, NOISE_SECTIONS))
        };
        for body in self.sections(is_noise_label) {
            // A title such as "News Reader" heads the whole page.
            if self.passages[body.start - 1].level() != Some(1) {
                is_noise[body.start - 1..body.end].fill(true);
            }
        }
        // Above the first heading, the sponsors' own slogans follow the thanks, each within a link.
        let mut among_sponsors = false;
        for (passage, is_noise) in self
            .passages
            .iter()
            .zip(&mut is_noise)
            .take_while(|(passage, _)| passage.level().is_none())
        {
            among_sponsors |= passage.thanks_sponsors();
            *is_noise |= among_sponsors && (passage.thanks_sponsors() || passage.linked > 0);
        }
        let mut is_noise = is_noise.into_iter();
        self.passages.retain(|_| is_noise.next() != Some(true));
        self
    }
}
