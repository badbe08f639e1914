//! The answers that a document gives under a facet's own heading or label.

use super::doc_answers::{DocAnswers, MAX_EACH};
use super::values::values_in;
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::listed;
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
static UNANSWERED: Phrases = Phrases::new("unknown needs_update tbd todo fill_in not-detected");

/// The facet that a heading or a label is about.
pub fn facet_named(label: &str) -> Option<Facet> {
    SECTIONS
        .iter()
        .find(|(_, names)| word_count(label) <= 5 && names.occur_in(label))
        .map(|(facet, _)| *facet)
}

impl DocAnswers {
    /// With `verbatim`, whole passages are kept: they are somebody's answers.
    pub(super) fn read_sections(&mut self, page: &Page, verbatim: bool) {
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
}

fn is_unanswered(lower: &str) -> bool {
    phrases!("needs_update not-detected").occur_in(lower)
        || UNANSWERED.occur_in(&lower.split(' ').take(4).collect::<Vec<_>>().join(" "))
}
