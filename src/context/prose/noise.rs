//! What a doc says that is not about its product: sponsors, notices, navigation and boilerplate.

use super::{Kind, Page, Passage, word_count};
use crate::base::phrases::{Phrases, phrases};

static SPONSORS: Phrases = Phrases::new(
    "sponsor* special_thanks thanks_to_our supported_by backers brought_to_you_by backed_by donate donations",
);
static NOISE_SECTIONS: Phrases = Phrases::new(
    "table_of_contents contents toc star_history stargazers contributors acknowledg* credits translations news \
    what's_new changelog announcement* supporters",
);
static NOTICES: Phrases = Phrases::new(
    "deprecated no_longer_maintained no_longer_actively not_maintained unmaintained is_archived been_archived \
    has_moved have_moved been_renamed looking_for_maintainers we're_hiring we_are_hiring stand_with breaking_change* \
    is_now_available is_out just_released work_in_progress under_active_development under_heavy_development \
    this_branch you_are_viewing this_readme this_file this_document this_guide other_languages table_of_contents \
    on_discord our_discord a_star star_us star_this star_the please_consider buy_me_a_coffee product_hunt \
    all_rights_reserved licensed_under for_more_information for_more_detail* take_a_look",
);
static NOTICE_OPENINGS: Phrases = Phrases::new(
    "note notice warning important caution tip attention update new news disclaimer status see read visit check_out \
    join follow click please learn_more try looking_for if_you if for_more full_documentation documentation docs \
    website official_website homepage english copyright thank thanks want_to need download get_started welcome",
);
/// Sentences that a project generator writes into the README it creates.
static SCAFFOLDS: Phrases = Phrases::new(
    "bootstrapped_with_create_react_app bootstrapped_with_create-next-app project_bootstrapped_with \
    this_template_provides_a_minimal_setup this_template_should_help_get_you_started \
    this_readme_would_normally_document this_project_was_generated_with_angular_cli \
    this_project_was_generated_using_angular_cli laravel_is_a_web_application_framework \
    nest_framework_typescript_starter_repository a_progressive_node.js_framework_for a_new_flutter_project everything_you_need_to_build_a_svelte_project \
    todo:_delete_this_and_the_text_below to_start_your_phoenix_server look_at_the_nuxt \
    this_is_an_expo_project_created_with this_is_a_new_react_native_project \
    to_make_it_easy_for_you_to_get_started_with_gitlab this_project_was_created_using_bun_init",
);

impl Passage {
    /// Does it speak of the repository, its readers or its funding, rather than of the product?
    pub fn is_notice(&self) -> bool {
        let text = self
            .lower
            .trim_start_matches(|c: char| !c.is_alphanumeric());
        // "Note-taking" is no note.
        let opens = |(at, _): (std::ops::Range<usize>, &str)| {
            at.start == 0
                && (at.end == text.len() || text[at.end..].starts_with([' ', ':', ']', '!', ',']))
        };
        let first = super::first_sentence(text);
        self.is_alert
            || NOTICE_OPENINGS.find(text).next().is_some_and(opens)
            || NOTICES.occur_in(first)
            || self.thanks_sponsors()
            || first.contains("://")
    }

    /// "About this project" is about it under any heading, and "About Acme" may be a sponsor's.
    fn heads_product(&self) -> bool {
        self.level().is_some()
            && self.label().is_some_and(|label| {
                phrases!("about_this about_the what_is_this").start(label)
                    && phrases!("project product app application system software tool").end(label)
            })
    }

    fn thanks_sponsors(&self) -> bool {
        SPONSORS.occur_in(super::first_sentence(&self.lower))
            && !phrases!("is_a is_an").occur_in(&self.lower)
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
            .filter(|first| SCAFFOLDS.occur_in(&first.lower));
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
            word_count(label) <= 4 && (SPONSORS.occur_in(label) || NOISE_SECTIONS.occur_in(label))
        };
        for body in self.sections(is_noise_label) {
            // A title such as "News Reader" heads the whole page.
            if self.passages[body.start - 1].level() != Some(1) {
                is_noise[body.start - 1..body.end].fill(true);
                let mut next = body.start;
                while let Some(about) =
                    (next..body.end).find(|at| self.passages[*at].heads_product())
                {
                    next = self.body(about).end;
                    is_noise[about..next].fill(false);
                }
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
