//! The business models and stages that a text names.

use crate::base::phrases::Phrases;
use crate::base::text::listed;
use crate::settings::Facet;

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
pub(super) static MODEL_PHRASES: [(&str, Phrases); 7] = [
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
pub(super) static NEGATIONS: Phrases =
    Phrases::new("no not never without isn't don't doesn't unlike");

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
