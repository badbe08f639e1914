//! Picks the refutable statements from a doc that speaks for the whole product.

use super::{Says, languages};
use crate::base::text::{self, listed};
use crate::context::business::doc_answers::stage_in;
use crate::context::business::documents::speaks_for_product;
use crate::context::prose::{
    Kind, Page, Passage, first_mention, list_of, mentions, sentences, word_count,
};
use crate::docs::{Doc, Span};

/// Phrases, what each says, and the words of the same sentence that narrow it to something else.
type Denial = (&'static str, fn() -> Says, &'static str);
const DENIALS: [Denial; 7] = [
    (
        "no subscriptions|no subscription|no monthly fees|no recurring fees|no recurring charges|no recurring billing|without subscriptions|one-time purchase|one-time payment|pay once",
        || Says::NoSubscription,
        "api|key|donat*|webhook*|event*|graphql|topic*|feed*|either|or a|or monthly|or subscri*|and subscri*|and recurring|support*",
    ),
    (
        "completely free|entirely free|totally free|100% free|free forever|forever free|always free|free of charge|always be free|no paid plans|no paid plan|no paid tiers|no paid tier|no paid features|no premium tier",
        || Says::Free,
        "free tier|free plan|trial|up to|personal|individual*|students|open source projects|core|community|free of bugs|free from|free software",
    ),
    (
        "no billing|no payments|does not take payments|doesn't take payments|does not process payments|does not accept payments|does not charge",
        || Says::NoPayments,
        "required|needed|address|info*|details|trial|until",
    ),
    (
        "english only|english-only|only in english|only available in english|only supports english|only english is supported",
        || Says::EnglishOnly,
        NOT_THE_INTERFACE,
    ),
    (
        "no roles|no user roles|no role-based access|single-user app*|single-user tool|is single-user|single user app*",
        || Says::NoRoles,
        "mode|assigned|with no roles|iam|aria",
    ),
    (
        "single-tenant|single tenant|no multi-tenancy|not multi-tenant|does not support multi-tenancy|multi-tenancy is not supported",
        || Says::SingleTenant,
        "mode|or multi*|and multi*|both|azure|entra|deployment*|option*|dedicated",
    ),
    (
        "pre-revenue|not monetized|not monetised",
        || Says::PreRevenue,
        "your",
    ),
];
/// A sentence with one of these is a condition, a memory, or about one way to run the product.
const HEDGES: &str = "if|when|unless|unlike|was|were|used to|previously|originally|self-host*|self host*|locally|by default|in development|in tests|e.g|example";
/// A doc that names a paid offer, or lets its users sell, does not deny that money moves.
const PAID_OFFERS: &str = "per month|/month|/mo|hosted version|cloud version|paid version|managed hosting|our cloud|pro plan|enterprise edition|enterprise plan|\
    upgrade to pro|your customers|your members|sell|memberships|self-host*|self host*";
const NOT_THE_INTERFACE: &str = "readme|docs|documentation|document|guide|issue*|comment*|commit*|code|pull request*|ocr|speech|voice*|transcri*|\
    search|stemm*|spell*|model*|prompt*|subtitle*|dictionar*|support requests|chat|forum|write|written|read this|logs|detect*|pars*|emails";
const LANGUAGE_CUES: &str = "available in|translated|translations|localized|localised|localization|localisation|languages|locales|i18n|multilingual|interface in|ui in|supports";
const FUTURE: &str = "planned|soon|wanted|help|welcome|roadmap|todo|upcoming|in progress|not|removed|dropped|no longer|add|adding|such as";
const NUMBERS: [&str; 9] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];
const EARLY_STAGES: &str = "prototype|proof of concept|proof-of-concept|pre-alpha|alpha";

pub fn read(doc: &Doc) -> Vec<(Span, Says)> {
    if !speaks_for_product(doc.path) {
        return Vec::new();
    }
    let page = Page::of(doc).without_noise();
    let has_paid_offer = page
        .passages
        .iter()
        .any(|passage| mentions(&passage.lower, PAID_OFFERS));
    let mut claims = Vec::new();
    let mut heading = "";
    for (index, passage) in page.passages.iter().enumerate() {
        if passage.level().is_some() {
            heading = &passage.lower;
        }
        if matches!(passage.kind, Kind::Code | Kind::Row(_) | Kind::Header)
            || mentions(
                heading,
                "roadmap|planned|todo|comparison|alternatives|vs|history|changelog",
            )
        {
            continue;
        }
        let mut claim = |passage: &Passage, words: &str, says| {
            claims.extend(span(doc, passage, words).map(|span| (span, says)))
        };
        for sentence in sentences(&passage.text).take(50) {
            let lower = sentence.to_lowercase();
            if mentions(&lower, HEDGES) || sentence.ends_with('?') {
                continue;
            }
            for (phrases, says, narrowing) in DENIALS {
                let is_about_price =
                    matches!(says(), Says::NoSubscription | Says::Free | Says::NoPayments);
                let is_negated = |phrase: &&str| {
                    lower
                        .split(phrase.trim_end_matches('*'))
                        .next()
                        .is_some_and(|before| mentions(before, "not|isn't|longer"))
                };
                let phrase = first_mention(&lower, phrases).filter(|phrase| {
                    !(is_negated(phrase)
                        || mentions(&lower, narrowing)
                        || is_about_price && has_paid_offer)
                });
                phrase
                    .into_iter()
                    .for_each(|phrase| claim(passage, phrase.trim_end_matches('*'), says()));
            }
            if (index < 12 || mentions(heading, "status")) && stage_in(&lower).is_some() {
                first_mention(&lower, EARLY_STAGES)
                    .into_iter()
                    .for_each(|stage| claim(passage, stage, Says::Unreleased));
            }
            // A list may stand in the sentence, or follow it.
            let follows = passage.level().is_some() || passage.text.ends_with(':');
            let items = page.passages[index + 1..]
                .iter()
                .take_while(|next| follows && matches!(next.kind, Kind::Item | Kind::Detail))
                .filter(|item| item.kind == Kind::Item && !item.is_pending);
            let items: Vec<_> = items
                .take(100)
                .filter(|item| !mentions(&item.lower, "planned|soon|in progress|wanted"))
                .collect();
            if !mentions(&lower, FUTURE) {
                let is_about_interface = mentions(&lower, LANGUAGE_CUES)
                    && !mentions(&lower, NOT_THE_INTERFACE)
                    && !mentions(heading, NOT_THE_INTERFACE)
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
        !mentions(
            before,
            "iam|aws|database|postgres*|ansible|aria|message*|agent*|discord",
        )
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
    Some(doc.span(&(start..start + words.len())))
}
