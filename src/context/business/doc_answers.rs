//! What one document says of each facet. This is the cached step.

use serde::{Deserialize, Serialize};

use crate::base::text::listed;
use crate::context::profile::readable;
use crate::context::prose::{
    Kind, Page, Passage, clipped, first_sentence, list_of, mentions, split_lead, tidy, word_count,
};
use crate::settings::Facet;

/// The headings and labels under which a document answers a facet.
const SECTIONS: [(Facet, &str); 8] = [
    (
        Facet::AntiGoals,
        "anti-goal*|anti goal*|anti_goals|non-goal*|non goal*|out of scope|what it is not|what this is not|what it's not",
    ),
    (Facet::Mission, "mission"),
    (
        Facet::TargetUsers,
        "target user*|target_users|personas|target audience",
    ),
    (
        Facet::BusinessModel,
        "business model|business_model|monetization|monetisation|revenue model",
    ),
    (
        Facet::MaturityStage,
        "maturity|maturity_stage|project status|current stage",
    ),
    (
        Facet::SuccessKpis,
        "kpi|kpis|success metrics|success criteria|north star",
    ),
    (Facet::Constraints, "constraints"),
    (
        Facet::CompetitiveContext,
        "competit*|alternatives|similar projects|similar tools",
    ),
];
pub const MODELS: [(&str, &str); 7] = [
    (
        "subscription",
        "subscription|subscriptions|per month|per seat",
    ),
    (
        "per-transaction",
        "per-transaction|per transaction|transaction fee*|pay-per-use|pay as you go",
    ),
    ("marketplace", "marketplace"),
    ("advertising", "advertising|ad-supported|ads"),
    ("freemium", "freemium|free tier|free plan"),
    ("open-source", "open-source|open source"),
    (
        "internal-tooling",
        "internal-tooling|internal tool*|internal use only",
    ),
];
/// What says so of the product even outside a section on its business model.
const MODEL_PHRASES: [(&str, &str); 7] = [
    (
        "subscription",
        "subscription-based|monthly subscription|annual subscription|paid subscription|plans start at",
    ),
    ("per-transaction", "fee per transaction|pay-per-use"),
    (
        "marketplace",
        "two-sided marketplace|a marketplace for|a marketplace where|marketplace that connects|marketplace connecting",
    ),
    (
        "advertising",
        "ad-supported|funded by ads|supported by advertising",
    ),
    ("freemium", "freemium|our free tier|our free plan"),
    (
        "open-source",
        "an open-source|an open source|is open source|is open-source|the open-source|the open source|and open source|and open-source",
    ),
    (
        "internal-tooling",
        "an internal tool|our internal tool|for internal use only",
    ),
];
pub const STAGES: [(&str, &str); 7] = [
    (
        "sunsetting",
        "sunsetting|deprecated|archived|no longer maintained|no longer actively maintained|unmaintained|maintenance mode|feature complete|security patches only",
    ),
    ("idea", "idea"),
    (
        "prototype",
        "prototype|proof of concept|proof-of-concept|pre-alpha",
    ),
    ("mvp", "mvp|alpha|beta"),
    ("paying-customers", "paying-customers|paying customers"),
    ("scale", "scale|scaling"),
    ("mature", "mature|stable"),
];
const NEGATIONS: &str = "no|not|never|without|isn't|don't|doesn't|unlike";
const UNANSWERED: &str = "unknown|needs update|tbd|todo|fill in|not-detected";
const REFUSALS: &str = "will never|is not meant to|is not intended to|does not aim to|doesn't aim to|not trying to be|is not a replacement|not a goal|no plans to";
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
}

/// The facet that a heading or a label is about.
pub fn facet_named(label: &str) -> Option<Facet> {
    SECTIONS
        .iter()
        .find(|(_, names)| word_count(label) <= 5 && mentions(label, names))
        .map(|(facet, _)| *facet)
}

/// The facet's own words that a text uses.
pub fn values_in(facet: Facet, words: &str) -> Vec<String> {
    let lower = words.to_lowercase();
    let affirmed: Vec<_> = lower
        .split([',', ';', '.'])
        .filter(|clause| !mentions(clause, NEGATIONS) || clause.contains("no longer"))
        .collect();
    let (table, limit) = match facet {
        Facet::BusinessModel => (&MODELS, MODELS.len()),
        Facet::MaturityStage => (&STAGES, 1),
        _ => return Vec::new(),
    };
    let used = table
        .iter()
        .filter(|(_, phrases)| affirmed.iter().any(|clause| mentions(clause, phrases)));
    used.take(limit)
        .map(|(value, _)| (*value).to_owned())
        .collect()
}

impl DocAnswers {
    pub fn of(path: &str, text: &str) -> Result<Self, String> {
        let page = Page::of(&readable(path, text)?);
        let mut doc_answers = Self::default();
        if !page.is_scaffold() {
            let page = page.without_noise();
            doc_answers.read_sections(&page, path.starts_with("ai/"));
            doc_answers.read_sentences(&page);
        }
        Ok(doc_answers)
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
        for body in page.sections(|label| facet_named(label).is_some()) {
            let heading = &page.passages[body.start - 1];
            let (Some(facet), false) = (
                heading.label().and_then(facet_named),
                mentions(&heading.lower, UNANSWERED),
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
                let values = values_in(facet, &whole);
                if verbatim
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
                .filter(|(_, words)| !words.is_empty())
            {
                self.add(facet, words, values_in(facet, words), passage, true);
            }
        }
    }

    fn read_sentences(&mut self, page: &Page) {
        // Further down, a README speaks of its parts and of other people's tools.
        for (index, (passage, sentence)) in page.sentences().enumerate().take(400) {
            let words = clipped(&tidy(sentence), 240);
            let (lower, is_opening) = (words.to_lowercase(), index < 12);
            let models = MODEL_PHRASES.iter().filter(|(value, phrases)| {
                (is_opening || *value != "open-source")
                    && mentions(&lower, phrases)
                    && !mentions(&lower, NEGATIONS)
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
            if let Some(stage) = stage_in(&lower).filter(|_| is_opening) {
                self.add(
                    Facet::MaturityStage,
                    &words,
                    vec![stage.to_owned()],
                    passage,
                    false,
                );
            }
            if index < 60 && mentions(&lower, REFUSALS) && !mentions(&lower, "you|your") {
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
            if self.hosting.is_none()
                && mentions(
                    &lower,
                    "hosted version|hosted service|cloud version|managed version|paid version",
                )
            {
                self.hosting = Some((words, passage.line));
            }
        }
    }
}

fn is_unanswered(lower: &str) -> bool {
    mentions(lower, "needs update|not-detected")
        || mentions(
            &lower.split(' ').take(4).collect::<Vec<_>>().join(" "),
            UNANSWERED,
        )
}

/// The stage in "This project is an early prototype" or "Status: beta".
pub fn stage_in(lower: &str) -> Option<&'static str> {
    const FILLERS: &str =
        "a an in at the still currently now just only very early an experimental public private";
    let (subject, rest) = lower
        .split_once("status: ")
        .filter(|(before, _)| before.len() <= 8)
        .or_else(|| {
            lower
                .split_once(" is ")
                .or_else(|| lower.split_once(" has been "))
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
    let opens = |phrase: &str| {
        said.strip_prefix(phrase)
            .is_some_and(|after| !after.starts_with(|c: char| c.is_alphanumeric() || c == '-'))
    };
    stages
        .filter(|_| is_product)
        .find(|(_, phrases)| phrases.split('|').any(opens))
        .map(|(stage, _)| *stage)
}

/// The names in "an alternative to Heroku and Netlify" or "the open-source DocuSign alternative".
fn rivals(sentence: &str) -> Vec<String> {
    const QUALITIES: &str = "a an the open source open-source free self-hosted self-hostable modern fast simple lightweight";
    let lower = sentence.to_ascii_lowercase();
    let is_name = |word: &&str| {
        *word == "/"
            || word.starts_with(char::is_uppercase) && !listed(QUALITIES, &word.to_lowercase())
    };
    let after = [
        "alternative to ",
        "replacement for ",
        "competes with ",
        "competitor to ",
    ]
    .iter()
    .find_map(|cue| Some(&sentence[lower.find(cue)? + cue.len()..]));
    let names: Vec<String> = match after {
        Some(after) => {
            let name = |member: &str| {
                let proper: Vec<_> = member.split(' ').take_while(is_name).collect();
                if proper.is_empty() && !member.contains(' ') {
                    member.to_owned()
                } else {
                    proper.join(" ")
                }
            };
            list_of(after.split(['(', ')', ':']).next().unwrap_or(after))
                .flat_map(|member| member.split('/'))
                .map(name)
                .take_while(|name| !name.is_empty())
                .collect()
        }
        None => {
            let before = lower.find(" alternative").map_or("", |at| &sentence[..at]);
            let mut words: Vec<_> = before.rsplit(' ').take_while(is_name).collect();
            words.reverse();
            words
                .join(" ")
                .split('/')
                .map(|name| name.trim().to_owned())
                .filter(|name| !name.is_empty())
                .collect()
        }
    };
    names.into_iter().take(3).collect()
}
