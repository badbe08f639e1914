//! What one document says of each facet. This is the cached step.

use serde::{Deserialize, Serialize};

use super::domains;
use super::sentences::{self, Subject, rivals};
use super::values::{MODEL_PHRASES, NEGATIONS, stage_in, values_in};
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::listed;
use crate::context::profile::{Identity, readable};
use crate::context::prose::{
    Kind, Page, Passage, clipped, first_sentence, split_lead, tidy, word_count,
};
use crate::settings::Facet;

static REFUSALS: Phrases = Phrases::new(
    "will_never is_not_meant_to is_not_intended_to does_not_aim_to doesn't_aim_to not_trying_to_be \
    is_not_a_replacement not_a_goal no_plans_to",
);
pub(super) const MAX_EACH: usize = 5;

#[derive(Clone, Serialize, Deserialize)]
pub struct Saying {
    pub facet: Facet,
    pub words: String,
    /// Empty where the words are the value.
    pub values: Vec<String>,
    pub line: u32,
    /// It stands under the facet's own heading.
    pub is_headed: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct DocAnswers {
    pub sayings: Vec<Saying>,
    /// Where it offers the product as a hosted service.
    pub hosting: Option<(String, u32)>,
    /// The plans and prices that it names.
    pub prices: Vec<(String, u32)>,
    /// The kind of business that a note under `ai/` names.
    pub domain: Option<(String, u32)>,
}

impl DocAnswers {
    pub fn of(path: &str, text: &str) -> Result<Self, String> {
        let doc = readable(path, text)?;
        let page = Page::of(&doc);
        let mut doc_answers = Self::default();
        if !page.is_scaffold() {
            let page = page.without_noise();
            let identity = Identity::of(&doc, &page);
            let subject = Subject(identity.name(None));
            doc_answers.read_sections(&page, path.starts_with("ai/"));
            doc_answers.read_sentences(&page, &subject);
            doc_answers.read_prices(
                &page,
                &subject,
                crate::base::paths::stem(path).eq_ignore_ascii_case("pricing"),
            );
            for heading in page.passages.iter().filter(|it| it.level().is_some()) {
                if let Some(rival) = subject.compared(&tidy(&heading.text)) {
                    doc_answers.add(
                        Facet::CompetitiveContext,
                        &tidy(&heading.text),
                        vec![rival],
                        heading,
                        false,
                    );
                }
            }
            // A notice is often the first heading.
            for heading in page
                .passages
                .iter()
                .take(4)
                .filter(|it| it.level().is_some())
            {
                if let Some(stage) = stage_in(&heading.lower) {
                    doc_answers.add(
                        Facet::MaturityStage,
                        &tidy(&heading.text),
                        vec![stage.into()],
                        heading,
                        false,
                    );
                }
            }
            match path {
                "ai/status.md" => doc_answers.read_status(&page),
                "ai/business-domain.md" => doc_answers.read_domain(&page),
                _ => {}
            }
        }
        Ok(doc_answers)
    }

    /// Every sentence of this note is about the product, so a stage needs no subject.
    fn read_status(&mut self, page: &Page) {
        for (passage, sentence) in page.sentences() {
            let mut values = values_in(Facet::MaturityStage, sentence);
            // "Stable", "scale" and "idea" are everyday words in a status report.
            values.retain(|stage| listed("prototype mvp paying-customers", stage));
            if !values.is_empty()
                && !passage.is_pending
                && !phrases!("will next plan* goal* before after").occur_in(sentence)
            {
                self.add(
                    Facet::MaturityStage,
                    &clipped(&tidy(sentence), 240),
                    values,
                    passage,
                    false,
                );
            }
        }
    }

    fn read_domain(&mut self, page: &Page) {
        let mut opening = page.passages.iter().take(12);
        self.domain =
            opening.find_map(|it| Some((domains::named_in(&it.lower)?.to_owned(), it.line)));
        let is_prose = |it: &&Passage| {
            it.kind == Kind::Paragraph
                && word_count(&it.text) >= 5
                && split_lead(&it.text).is_none()
        };
        if let Some(first) = page.passages.iter().take(4).find(is_prose) {
            self.add(
                Facet::Mission,
                &clipped(first_sentence(&tidy(&first.text)), 240),
                Vec::new(),
                first,
                false,
            );
        }
    }

    /// A price counts under a heading on pricing, or beside the word "plan": a server has one too.
    fn read_prices(&mut self, page: &Page, subject: &Subject, is_pricing_page: bool) {
        let sections = page.sections(|label| {
            word_count(label) <= 3 && phrases!("pricing prices plans").occur_in(label)
        });
        for (index, passage) in page.passages.iter().enumerate() {
            let is_headed = is_pricing_page || sections.iter().any(|body| body.contains(&index));
            let is_plan = matches!(passage.kind, Kind::Paragraph | Kind::Item)
                && phrases!("plan plans tier").occur_in(&passage.lower)
                && !subject.names_another_seller(&passage.text);
            if (is_headed || is_plan)
                && sentences::has_recurring_price(&passage.text)
                && self.prices.len() < MAX_EACH
            {
                let words = match &passage.kind {
                    Kind::Row(cells) => clipped(&cells.join(", "), 160),
                    _ => clipped(&tidy(&passage.text), 160),
                };
                self.add(
                    Facet::BusinessModel,
                    &words,
                    vec!["subscription".into()],
                    passage,
                    false,
                );
                self.prices.push((words, passage.line));
            }
        }
    }

    pub(super) fn add(
        &mut self,
        facet: Facet,
        words: &str,
        values: Vec<String>,
        passage: &Passage,
        is_headed: bool,
    ) {
        let same = self.sayings.iter().filter(|saying| saying.facet == facet);
        let is_known = same
            .clone()
            .any(|saying| saying.words == words || !values.is_empty() && saying.values == values);
        if !is_known && same.count() < if is_headed { MAX_EACH * 4 } else { MAX_EACH } {
            self.sayings.push(Saying {
                facet,
                words: words.to_owned(),
                values,
                line: passage.line,
                is_headed,
            });
        }
    }

    fn read_sentences(&mut self, page: &Page, subject: &Subject) {
        // Further down, a README speaks of its parts and of other people's tools.
        for (index, (passage, sentence)) in page.sentences().enumerate().take(400) {
            let words = clipped(&tidy(sentence), 240);
            let (lower, is_opening) = (words.to_lowercase(), index < 12);
            let models = MODEL_PHRASES.iter().filter(|(value, phrases)| {
                (is_opening || *value != "open-source")
                    && phrases.occur_in(&lower)
                    && !NEGATIONS.occur_in(&lower)
                    && !(listed("subscription per-transaction freemium", value)
                        && subject.names_another_seller(&words))
            });
            for (value, _) in models {
                self.add(
                    Facet::BusinessModel,
                    &words,
                    vec![(*value).to_owned()],
                    passage,
                    false,
                );
            }
            let stage = stage_in(&lower).filter(|_| is_opening);
            if let Some(stage) = stage.or_else(|| subject.is_early(&words).then_some("mvp")) {
                self.add(
                    Facet::MaturityStage,
                    &words,
                    vec![stage.to_owned()],
                    passage,
                    false,
                );
            }
            if sentences::is_limit(&words) {
                self.add(Facet::Constraints, &words, Vec::new(), passage, false);
            }
            if index < 60
                && (REFUSALS.occur_in(&lower) && !phrases!("you your they them").occur_in(&lower)
                    || subject.refuses(&words))
                || is_opening && sentences::forswears(&words)
            {
                self.add(Facet::AntiGoals, &words, Vec::new(), passage, false);
            }
            let rivals = if is_opening {
                rivals(&words)
            } else {
                Vec::new()
            };
            if !rivals.is_empty() {
                self.add(Facet::CompetitiveContext, &words, rivals, passage, false);
            }
            if self.hosting.is_none() && subject.is_hosted(&words) {
                self.hosting = Some((words, passage.line));
            }
        }
    }
}
