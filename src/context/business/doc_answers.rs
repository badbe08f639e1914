//! What one document says of each facet. This is the cached step.

use serde::{Deserialize, Serialize};

use super::domains;
use super::sentences::{self, Subject, rivals};
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::listed;
use crate::context::profile::{Identity, readable};
use crate::context::prose::{
    Kind, Page, Passage, clipped, first_sentence, split_lead, tidy, word_count,
};
use crate::settings::Facet;

/// The headings and labels under which a document answers a facet.
static SECTIONS: [(Facet, Phrases); 8] = [
    (
        Facet::AntiGoals,
        Phrases::new(
            "anti-goal* anti_goal* anti_goals non-goal* non_goal* out_of_scope what_it_is_not what_this_is_not what_it's_not",
        ),
    ),
    (Facet::Mission, Phrases::new("mission")),
    (
        Facet::TargetUsers,
        Phrases::new("target_user* target_users personas target_audience"),
    ),
    (
        Facet::BusinessModel,
        Phrases::new("business_model monetization monetisation revenue_model"),
    ),
    (
        Facet::MaturityStage,
        Phrases::new("maturity maturity_stage project_status current_stage"),
    ),
    (
        Facet::SuccessKpis,
        Phrases::new("kpi kpis success_metrics success_criteria north_star"),
    ),
    (Facet::Constraints, Phrases::new("constraints")),
    (
        Facet::CompetitiveContext,
        Phrases::new(
            "competit* alternatives similar_projects similar_tools similar_software similar/related similar_and_related",
        ),
    ),
];
/// In the notes under `ai/`, which are about nothing but the business, plainer labels tell too.
const NOTE_LABELS: [(&str, Facet); 4] = [
    ("status stage phase", Facet::MaturityStage),
    ("users audience customers actors", Facet::TargetUsers),
    ("pricing revenue model", Facet::BusinessModel),
    ("overview purpose summary product", Facet::Mission),
];
pub static MODELS: [(&str, Phrases); 7] = [
    (
        "subscription",
        Phrases::new("subscription subscriptions per_month per_seat"),
    ),
    (
        "per-transaction",
        Phrases::new("per-transaction per_transaction transaction_fee* pay-per-use pay_as_you_go"),
    ),
    ("marketplace", Phrases::new("marketplace")),
    ("advertising", Phrases::new("advertising ad-supported ads")),
    ("freemium", Phrases::new("freemium free_tier free_plan")),
    ("open-source", Phrases::new("open-source open_source")),
    (
        "internal-tooling",
        Phrases::new("internal-tooling internal_tool* internal_use_only"),
    ),
];
/// What says so of the product even outside a section on its business model.
static MODEL_PHRASES: [(&str, Phrases); 7] = [
    (
        "subscription",
        Phrases::new(
            "subscription-based monthly_subscription annual_subscription paid_subscription plans_start_at plans_start_from",
        ),
    ),
    (
        "per-transaction",
        Phrases::new("fee_per_transaction pay-per-use is_pay_as_you_go is_pay-as-you-go"),
    ),
    (
        "marketplace",
        Phrases::new(
            "two-sided_marketplace a_marketplace_for a_marketplace_where marketplace_that_connects marketplace_connecting",
        ),
    ),
    (
        "advertising",
        Phrases::new("is_ad-supported an_ad-supported funded_by_ads supported_by_advertising"),
    ),
    (
        "freemium",
        Phrases::new("freemium our_free_tier our_free_plan"),
    ),
    (
        "open-source",
        Phrases::new(
            "is_an_open-source is_an_open_source is_the_open-source is_the_open_source is_open_source is_open-source \
    and_open_source and_open-source",
        ),
    ),
    (
        "internal-tooling",
        Phrases::new("an_internal_tool our_internal_tool for_internal_use_only"),
    ),
];
pub static STAGES: [(&str, Phrases); 7] = [
    (
        "sunsetting",
        Phrases::new(
            "sunsetting deprecated archived no_longer_maintained no_longer_actively_maintained unmaintained maintenance_mode \
    feature_complete security_patches_only",
        ),
    ),
    ("idea", Phrases::new("idea")),
    (
        "prototype",
        Phrases::new("prototype proof_of_concept proof-of-concept pre-alpha"),
    ),
    ("mvp", Phrases::new("mvp alpha beta")),
    (
        "paying-customers",
        Phrases::new("paying-customers paying_customers"),
    ),
    ("scale", Phrases::new("scale scaling")),
    ("mature", Phrases::new("mature stable")),
];
static NEGATIONS: Phrases = Phrases::new("no not never without isn't don't doesn't unlike");
static UNANSWERED: Phrases = Phrases::new("unknown needs_update tbd todo fill_in not-detected");
static REFUSALS: Phrases = Phrases::new(
    "will_never is_not_meant_to is_not_intended_to does_not_aim_to doesn't_aim_to not_trying_to_be \
    is_not_a_replacement not_a_goal no_plans_to",
);
const MAX_EACH: usize = 5;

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

/// The facet that a heading or a label is about.
pub fn facet_named(label: &str) -> Option<Facet> {
    SECTIONS
        .iter()
        .find(|(_, names)| word_count(label) <= 5 && names.occur_in(label))
        .map(|(facet, _)| *facet)
}

/// The facet's own words that a text uses.
pub fn values_in(facet: Facet, words: &str) -> Vec<String> {
    let lower = words.to_lowercase();
    let affirmed: Vec<_> = lower
        .split([',', ';', '.'])
        .filter(|clause| !NEGATIONS.occur_in(clause) || clause.contains("no longer"))
        .collect();
    let (table, limit) = match facet {
        Facet::BusinessModel => (&MODELS, MODELS.len()),
        Facet::MaturityStage => (&STAGES, 1),
        _ => return Vec::new(),
    };
    let used = table
        .iter()
        .filter(|(_, phrases)| affirmed.iter().any(|clause| phrases.occur_in(clause)));
    used.take(limit)
        .map(|(value, _)| (*value).to_owned())
        .collect()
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
    fn read_prices(&mut self, page: &Page, is_pricing_page: bool) {
        let sections = page.sections(|label| {
            word_count(label) <= 3 && phrases!("pricing prices plans").occur_in(label)
        });
        for (index, passage) in page.passages.iter().enumerate() {
            let is_headed = is_pricing_page || sections.iter().any(|body| body.contains(&index));
            let is_plan = matches!(passage.kind, Kind::Paragraph | Kind::Item)
                && phrases!("plan plans tier").occur_in(&passage.lower);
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

    fn add(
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

    /// With `verbatim`, whole passages are kept: they are somebody's answers.
    fn read_sections(&mut self, page: &Page, verbatim: bool) {
        let facet_named = |label: &str| {
            let last = label
                .rsplit(' ')
                .next()
                .filter(|_| verbatim && word_count(label) <= 2);
            let plain = NOTE_LABELS
                .iter()
                .find(|(words, _)| last.is_some_and(|last| listed(words, last)));
            facet_named(label).or(plain.map(|(_, facet)| *facet))
        };
        // The title of a note heads all its sections.
        let is_title = |label: &str| {
            verbatim
                && page.passages.first().is_some_and(|it| {
                    it.level() == Some(1)
                        && it.label() == Some(label)
                        && page.passages[1..].iter().any(|it| it.level().is_some())
                })
        };
        for body in page.sections(|label| facet_named(label).is_some() && !is_title(label)) {
            let heading = &page.passages[body.start - 1];
            let (Some(facet), false) = (
                heading.label().and_then(facet_named),
                UNANSWERED.occur_in(&heading.lower),
            ) else {
                continue;
            };
            let passages = &page.passages[body];
            if passages
                .iter()
                .any(|passage| passage.lower.contains("needs update"))
            {
                continue;
            }
            let has_items = passages
                .iter()
                .any(|passage| matches!(passage.kind, Kind::Item | Kind::Row(_)));
            let is_answer = |passage: &&Passage| {
                let is_note = split_lead(&passage.lower)
                    .is_some_and(|(label, _)| listed("source confidence evidence", label));
                let is_listed = matches!(passage.kind, Kind::Item | Kind::Row(_))
                    || passage.kind == Kind::Paragraph
                        && (verbatim || !has_items && !passage.is_notice());
                is_listed
                    && !is_note
                    && !passage.text.ends_with(':')
                    && !is_unanswered(&passage.lower)
            };
            for passage in passages.iter().filter(is_answer).take(if verbatim {
                usize::MAX
            } else if has_items {
                MAX_EACH
            } else {
                1
            }) {
                let whole = if verbatim {
                    passage.text.clone()
                } else {
                    clipped(first_sentence(&tidy(&passage.text)), 240)
                };
                let mut values = values_in(facet, &whole);
                // "clayworks - A planner for studios" names one rival.
                if facet == Facet::CompetitiveContext && passage.kind == Kind::Item && !verbatim {
                    let name = passage
                        .lead
                        .as_deref()
                        .or(split_lead(&whole).map(|(name, _)| name));
                    values.extend(name.map(str::to_owned));
                }
                if verbatim && heading.label().and_then(self::facet_named).is_some()
                    || !values.is_empty()
                    || !matches!(facet, Facet::BusinessModel | Facet::MaturityStage)
                {
                    self.add(facet, &whole, values, passage, true);
                }
            }
        }
        // `Mission: ...` on a line of its own.
        for passage in page
            .passages
            .iter()
            .filter(|passage| passage.level().is_none() && !is_unanswered(&passage.lower))
        {
            let labelled = split_lead(&passage.text).filter(|(label, _)| {
                word_count(label) <= 3 && (verbatim || passage.kind == Kind::Paragraph)
            });
            if let Some((facet, words)) = labelled
                .and_then(|(label, words)| Some((facet_named(&label.to_lowercase())?, words)))
                .filter(|(facet, words)| {
                    !words.is_empty()
                        && (*facet != Facet::MaturityStage || !values_in(*facet, words).is_empty())
                })
            {
                self.add(facet, words, values_in(facet, words), passage, true);
            }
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

fn is_unanswered(lower: &str) -> bool {
    phrases!("needs_update not-detected").occur_in(lower)
        || UNANSWERED.occur_in(&lower.split(' ').take(4).collect::<Vec<_>>().join(" "))
}

/// The stage in "This project is an early prototype" or "Status: beta".
pub fn stage_in(lower: &str) -> Option<&'static str> {
    const FILLERS: &str = "a an being in at the still currently now just only very early an experimental public private";
    let (subject, rest) = lower
        .split_once("status: ")
        .filter(|(before, _)| before.len() <= 8)
        .or_else(|| {
            lower
                .split_once(" is ")
                .or_else(|| lower.split_once(" has been "))
                .or_else(|| {
                    lower
                        .split_once(" will be ")
                        .filter(|(_, rest)| rest.starts_with("archived"))
                })
        })?;
    let subject = subject.rsplit([':', ']']).next().unwrap_or(subject).trim();
    let is_product = match subject.split_once(' ') {
        Some((first, noun)) => {
            listed("this the", first)
                && listed(
                    "project repository repo software library package app application tool product crate",
                    noun,
                )
        }
        None => !listed("it that api support what feature", subject),
    };
    let words: Vec<_> = rest
        .split(' ')
        .skip_while(|word| listed(FILLERS, word))
        .take(4)
        .collect();
    let said = words.join(" ");
    let stages = STAGES
        .iter()
        .filter(|(stage, _)| listed("sunsetting prototype mvp", stage));
    // "Alpha-numeric" is no stage.
    let opens =
        |(at, _): (std::ops::Range<usize>, &str)| at.start == 0 && !said[at.end..].starts_with('-');
    stages
        .filter(|_| is_product)
        .find(|(_, phrases)| phrases.find(&said).next().is_some_and(opens))
        .map(|(stage, _)| *stage)
}
