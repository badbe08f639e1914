//! Clusters of entities, and the kind of business that each stands for.

use rustc_hash::FxHashMap;

use super::model::Source;
use crate::base::names::singular;
use crate::code::app::names::snake;
use crate::context::codebase::Entity;
use crate::project::Project;

/// Three signals make a domain.
const SIGNALS: usize = 3;
const DOMAINS: [(&str, &str); 15] = [
    (
        "affiliate",
        "affiliate referral commission partner payout program click",
    ),
    (
        "booking",
        "booking reservation appointment availability slot guest attendee",
    ),
    (
        "content",
        "article post page document revision chapter author category comment media",
    ),
    (
        "ecommerce",
        "product order cart checkout sku variant coupon voucher stock shipment fulfillment",
    ),
    (
        "fintech",
        "ledger transaction balance transfer wallet holding trade loan kyc budget",
    ),
    (
        "healthcare",
        "patient doctor practitioner prescription diagnosis encounter clinic",
    ),
    (
        "insurance",
        "claim premium coverage insured underwriter beneficiary policyholder",
    ),
    (
        "lms",
        "course lesson enrollment student quiz instructor grade",
    ),
    (
        "logistics",
        "shipment carrier warehouse vehicle fleet parcel waybill",
    ),
    (
        "marketplace",
        "listing bid payout seller buyer auction escrow",
    ),
    ("on-demand", "ride driver courier trip dispatch fare"),
    (
        "real-estate",
        "property lease landlord apartment viewing rent",
    ),
    (
        "restaurant-pos",
        "menu dish waiter kitchen restaurant modifier",
    ),
    (
        "saas-b2b",
        "organization organisation workspace tenant subscription plan seat invoice team",
    ),
    (
        "social",
        "follow follower like feed friendship community post vote",
    ),
];

pub struct Domain {
    pub name: &'static str,
    pub signals: Vec<(String, Source)>,
}

/// The entities by their names in the singular, and by the last word of a longer name.
pub struct Nouns<'c> {
    whole: FxHashMap<String, &'c Entity>,
    last: FxHashMap<String, &'c Entity>,
}

impl<'c> Nouns<'c> {
    pub fn new(entities: &'c [Entity]) -> Self {
        let mut nouns = Self {
            whole: FxHashMap::default(),
            last: FxHashMap::default(),
        };
        for entity in entities {
            let name = singular(
                snake(&entity.name)
                    .trim_end_matches("_model")
                    .trim_end_matches("_entity"),
            );
            nouns
                .last
                .entry(name.rsplit('_').next().unwrap_or_default().to_owned())
                .or_insert(entity);
            nouns.whole.entry(name).or_insert(entity);
        }
        nouns
    }

    /// The entities that bear these names, in the table's order.
    pub fn named(&self, table: &str) -> Vec<&'c Entity> {
        table
            .split(' ')
            .filter_map(|noun| self.whole.get(&singular(noun)).copied())
            .collect()
    }

    /// Like `named`, but `BillingPlan` is a plan too.
    pub fn ending(&self, table: &str) -> Vec<&'c Entity> {
        table
            .split(' ')
            .map(singular)
            .filter_map(|noun| self.whole.get(&noun).or(self.last.get(&noun)).copied())
            .collect()
    }
}

/// The domain that lower-case text names.
pub fn named_in(lower: &str) -> Option<&'static str> {
    let words: Vec<_> = crate::base::text::words(lower).collect();
    let pairs = words
        .windows(2)
        .flat_map(|pair| [pair.concat(), [pair[1], pair[0]].concat()]);
    let said: Vec<_> = pairs
        .chain(words.iter().map(|word| (*word).to_owned()))
        .collect();
    let names = DOMAINS.iter().map(|(name, _)| *name);
    // These two are everyday words, and name a domain only beside that word.
    let mut names =
        names.filter(|name| !["content", "social"].contains(name) || words.contains(&"domain"));
    names.find(|name| said.contains(&name.replace('-', "")))
}

/// The domain that a note names, as it is cited there.
pub fn stated(name: &str, source: Source) -> Option<Domain> {
    let (name, _) = DOMAINS.iter().find(|(known, _)| *known == name)?;
    Some(Domain {
        name,
        signals: vec![((*name).to_owned(), source)],
    })
}

/// The domain with the most signals, among entities and the manifest's keywords.
pub fn of(project: &Project, nouns: &Nouns) -> Option<Domain> {
    let root = project.manifests().root();
    let domain = |(name, words): &(&'static str, &str)| {
        let entities = nouns
            .named(words)
            .into_iter()
            .map(|entity| (entity.name.clone(), Source::at(&entity.path, entity.line)));
        let keywords = root
            .iter()
            .flat_map(|root| root.keywords.iter().map(move |keyword| (root, keyword)));
        let keywords = keywords.filter(|(_, keyword)| {
            let word = singular(&keyword.text.to_lowercase());
            word.replace('-', "") == singular(name).replace('-', "")
                || words.split(' ').any(|known| singular(known) == word)
                    && !nouns.whole.contains_key(&word)
        });
        let signals: Vec<_> = entities
            .chain(keywords.map(|(root, keyword)| {
                (keyword.text.clone(), Source::at(&root.path, keyword.line))
            }))
            .collect();
        (signals.len() >= SIGNALS).then_some(Domain { name, signals })
    };
    let mut best = DOMAINS
        .iter()
        .rev()
        .filter_map(domain)
        .max_by_key(|domain| domain.signals.len())?;
    best.signals.truncate(SIGNALS);
    Some(best)
}
