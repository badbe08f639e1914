//! Picks the refutable statements from a doc that speaks for the whole product.

use super::{Says, languages};
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::{self, listed};
use crate::context::business::documents::speaks_for_product;
use crate::context::business::values::stage_in;
use crate::context::prose::{Kind, Page, Passage, list_of, sentences, word_count};
use crate::docs::{Doc, Span, Time};

/// Phrases, what each says, and the words of the same sentence that narrow it to something else.
type Denial = (Phrases, fn() -> Says, Phrases);
static DENIALS: [Denial; 7] = [
    (
        Phrases::new(
            "no_subscriptions no_subscription no_monthly_fees no_recurring_fees no_recurring_charges no_recurring_billing without_subscriptions one-time_purchase one-time_payment pay_once",
        ),
        || Says::NoSubscription,
        Phrases::new(
            "api key donat* webhook* event* graphql topic* feed* either or_a or_monthly or_subscri* and_subscri* and_recurring support*",
        ),
    ),
    (
        Phrases::new(
            "completely_free entirely_free totally_free 100%_free free_forever forever_free always_free free_of_charge always_be_free no_paid_plans no_paid_plan no_paid_tiers no_paid_tier no_paid_features no_premium_tier",
        ),
        || Says::Free,
        Phrases::new(
            "free_tier free_plan trial up_to personal individual* students open_source_projects core community free_of_bugs free_to_use free_from free_software",
        ),
    ),
    (
        Phrases::new(
            "no_billing no_payments does_not_take_payments doesn't_take_payments does_not_process_payments does_not_accept_payments does_not_charge",
        ),
        || Says::NoPayments,
        Phrases::new("required needed address info* details trial until"),
    ),
    (
        Phrases::new(
            "english_only english-only only_in_english only_available_in_english only_supports_english only_english_is_supported",
        ),
        || Says::EnglishOnly,
        Phrases::new(""),
    ),
    (
        Phrases::new(
            "no_roles no_user_roles no_role-based_access single-user_app* single-user_tool is_single-user single_user_app*",
        ),
        || Says::NoRoles,
        Phrases::new("mode assigned with_no_roles iam aria"),
    ),
    (
        Phrases::new(
            "single-tenant single_tenant no_multi-tenancy not_multi-tenant does_not_support_multi-tenancy multi-tenancy_is_not_supported",
        ),
        || Says::SingleTenant,
        Phrases::new("mode or_multi* and_multi* both azure entra deployment* option* dedicated"),
    ),
    (
        Phrases::new("pre-revenue not_monetized not_monetised"),
        || Says::PreRevenue,
        Phrases::new("your"),
    ),
];
/// A sentence with one of these is a condition, a memory, or about one way to run the product.
static HEDGES: Phrases = Phrases::new(
    "if when unless unlike was were used_to previously originally self-host* self_host* locally by_default \
    in_development in_tests e.g example",
);
/// A doc that names a paid offer, or lets its users sell, does not deny that money moves.
static PAID_OFFERS: Phrases = Phrases::new(
    "per_month hosted_version cloud_version paid_version managed_hosting our_cloud pro_plan \
    enterprise_edition enterprise_plan upgrade_to_pro your_customers your_members sell memberships self-host* \
    self_host*",
);
static NOT_THE_INTERFACE: Phrases = Phrases::new(
    "readme docs documentation document guide issue* comment* commit* code pull_request* ocr speech voice* transcri* \
    search stemm* spell* model* prompt* subtitle* dictionar* support_requests chat forum write written read_this \
    logs detect* pars* emails",
);
static LANGUAGE_CUES: Phrases = Phrases::new(
    "available_in translated translations localized localised localization localisation languages locales i18n \
    multilingual interface_in ui_in supports",
);
static FUTURE: Phrases = Phrases::new(
    "planned soon wanted help welcome roadmap todo upcoming in_progress not removed dropped no_longer add adding \
    such_as",
);
const NUMBERS: [&str; 9] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];
static EARLY_STAGES: Phrases =
    Phrases::new("prototype proof_of_concept proof-of-concept pre-alpha alpha");

pub fn read(doc: &Doc) -> Vec<(Span, Says)> {
    if !speaks_for_product(doc.path) {
        return Vec::new();
    }
    let page = Page::of(doc).without_noise();
    let has_paid_offer = page
        .passages
        .iter()
        .any(|passage| PAID_OFFERS.occur_in(&passage.lower) || passage.lower.contains("/mo"));
    let mut claims = Vec::new();
    let mut heading = "";
    for (index, passage) in page.passages.iter().enumerate() {
        if passage.level().is_some() {
            heading = &passage.lower;
        }
        if matches!(passage.kind, Kind::Code | Kind::Row(_) | Kind::Header)
            || phrases!("comparison alternatives vs history changelog").occur_in(heading)
        {
            continue;
        }
        let mut claim = |passage: &Passage, words: &str, says| {
            claims.extend(span(doc, passage, words).map(|span| (span, says)))
        };
        for sentence in sentences(&passage.text).take(50) {
            let lower = sentence.to_lowercase();
            if HEDGES.occur_in(&lower) || sentence.ends_with('?') {
                continue;
            }
            for (phrases, says, narrowing) in &DENIALS {
                let is_about_price =
                    matches!(says(), Says::NoSubscription | Says::Free | Says::NoPayments);
                let is_about_interface =
                    !matches!(says(), Says::EnglishOnly) || !NOT_THE_INTERFACE.occur_in(&lower);
                let found = phrases.find(&lower).next().filter(|(at, _)| {
                    let is_taken_back = phrases!("not isn't longer").occur_in(&lower[..at.start])
                        || narrowing.occur_in(&lower)
                        || is_about_price && has_paid_offer;
                    is_about_interface && !is_taken_back
                });
                if let Some((at, entry)) = found {
                    // Of a word's start, only that start is quoted.
                    let end = if entry.ends_with('*') {
                        at.start + entry.len() - 1
                    } else {
                        at.end
                    };
                    claim(
                        passage,
                        lower.get(at.start..end).unwrap_or(&lower[at]),
                        says(),
                    );
                }
            }
            if (index < 12 || phrases!("status").occur_in(heading))
                && stage_in(&lower).is_some()
                && let Some((at, _)) = EARLY_STAGES.find(&lower).next()
            {
                claim(passage, &lower[at], Says::Unreleased);
            }
            // A list may stand in the sentence, or follow it.
            let follows = passage.level().is_some() || passage.text.ends_with(':');
            let items = page.passages[index + 1..]
                .iter()
                .take_while(|next| follows && matches!(next.kind, Kind::Item | Kind::Detail))
                .filter(|item| item.kind == Kind::Item && !item.is_pending);
            let items: Vec<_> = items
                .take(100)
                .filter(|item| !phrases!("planned soon in_progress wanted").occur_in(&item.lower))
                .collect();
            if !FUTURE.occur_in(&lower) {
                let is_about_interface = LANGUAGE_CUES.occur_in(&lower)
                    && !NOT_THE_INTERFACE.occur_in(&lower)
                    && !NOT_THE_INTERFACE.occur_in(heading)
                    && !passage.is_navigation();
                let languages = if is_about_interface {
                    language_claims(passage, sentence, &items)
                } else {
                    Vec::new()
                };
                for (passage, words, says) in languages
                    .into_iter()
                    .chain(role_claims(passage, &lower, &items))
                {
                    claim(passage, &words, says);
                }
            }
        }
    }
    claims
}

type Found<'p> = Vec<(&'p Passage, String, Says)>;

fn language_claims<'p>(
    passage: &'p Passage,
    sentence: &'p str,
    items: &[&'p Passage],
) -> Found<'p> {
    let texts = [(passage, sentence)].into_iter().chain(
        items
            .iter()
            .filter(|item| !item.is_navigation())
            .map(|item| (*item, item.text.as_str())),
    );
    let named: Vec<_> = texts
        .flat_map(|(passage, text)| {
            text::words(text)
                .filter(|word| languages::codes(word).is_some())
                .map(move |word| (passage, word))
        })
        .take(100)
        .collect();
    let among: Vec<_> = named.iter().map(|(_, name)| (*name).to_owned()).collect();
    let mut found: Found = named
        .into_iter()
        .map(|(passage, name)| {
            (
                passage,
                name.to_owned(),
                Says::Language {
                    among: among.clone(),
                },
            )
        })
        .collect();
    let words: Vec<_> = sentence.split(' ').collect();
    let counted = words
        .windows(3)
        .filter(|words| listed("in into to", words[0]) && words[2].starts_with("languages"));
    found.extend(counted.filter_map(|words| {
        Some((
            passage,
            format!("{} languages", words[1]),
            Says::LanguageCount(number(words[1].trim_end_matches('+'))?),
        ))
    }));
    found
}

/// "Roles: admin, editor and viewer", "three roles (a, b, c)", or a list under "Roles".
fn role_claims<'p>(passage: &'p Passage, lower: &str, items: &[&'p Passage]) -> Found<'p> {
    let Some((before, after)) = lower.split_once("roles").filter(|(before, _)| {
        !phrases!("iam aws database postgres* ansible aria message* agent* discord")
            .occur_in(before)
    }) else {
        return Vec::new();
    };
    let inline = [":", " (", " are ", " - ", " — "]
        .iter()
        .find_map(|mark| after.strip_prefix(mark))
        .unwrap_or_default();
    let name = |text: &str| {
        text.split([':', '(', ')', '—', '–'])
            .next()
            .unwrap_or(text)
            .split(" - ")
            .next()
            .unwrap_or(text)
            .trim()
            .to_lowercase()
    };
    let mut named: Vec<_> = list_of(inline.split(')').next().unwrap_or(inline))
        .map(|member| (passage, name(member.trim_start_matches("and "))))
        .collect();
    if after.trim_matches(':').is_empty() || after == " are:" {
        named.extend(
            items
                .iter()
                .map(|item| (*item, name(item.lead.as_deref().unwrap_or(&item.lower)))),
        );
    }
    if !(2..=20).contains(&named.len())
        || named
            .iter()
            .any(|(_, name)| !(1..=2).contains(&word_count(name)))
    {
        return Vec::new();
    }
    let among: Vec<_> = named.iter().map(|(_, name)| name.clone()).collect();
    let mut found: Found = named
        .into_iter()
        .map(|(passage, name)| {
            (
                passage,
                name,
                Says::Role {
                    among: among.clone(),
                },
            )
        })
        .collect();
    let count = before
        .split_whitespace()
        .rev()
        .find(|word| *word != "user")
        .filter(|word| number(word) == Some(among.len()));
    let phrase = count.and_then(|count| Some(format!("{}roles", &before[before.rfind(count)?..])));
    found.extend(phrase.map(|phrase| (passage, phrase, Says::AllRoles(among))));
    found
}

fn number(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| {
        Some(
            NUMBERS
                .iter()
                .position(|name| name.eq_ignore_ascii_case(word))?
                + 2,
        )
    })
}

/// Where the passage has these words, in any letter case. Of words that wrap, the first line's.
fn span(doc: &Doc, passage: &Passage, words: &str) -> Option<Span> {
    let source = doc
        .slice(&passage.place)
        .to_ascii_lowercase()
        .replace('\n', " ");
    let words = words.to_ascii_lowercase();
    let is_whole = |at: &usize| {
        !source[..*at].ends_with(char::is_alphanumeric) && !source[..*at].ends_with("~~")
    };
    let start = passage.place.start
        + source
            .match_indices(&words)
            .map(|(at, _)| at)
            .find(is_whole)?;
    let place = start..start + words.len();
    let is_about_now = !matches!(doc.framing(&place).time, Time::Past | Time::Planned);
    is_about_now.then(|| doc.span(&place))
}
