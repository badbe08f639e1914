//! Which cross-cutting concerns the code has, and whether two files show each.

use super::signals::Signals;
use super::{Cited, Codebase, Concern, TenantKey, Topic};
use crate::base::paths::Role;
use crate::code::Code;
use crate::code::app::{is_migration, names};

pub const TOPICS: [(Topic, &str); 9] = [
    (Topic::MultiTenant, "multi-tenant"),
    (Topic::Payment, "payment"),
    (Topic::Ai, "AI"),
    (Topic::Search, "search"),
    (Topic::BackgroundJobs, "background-jobs"),
    (Topic::MultiCurrency, "multi-currency"),
    (Topic::RealTime, "real-time"),
    (Topic::I18n, "i18n"),
    (Topic::FeatureFlags, "feature-flags"),
];

pub fn find(codebase: &Codebase, signals: &Signals, code: &Code) -> Vec<Concern> {
    let concern = |&(topic, _): &(Topic, &str)| {
        let mut entry_points: Vec<_> = signals.libraries(topic).cloned().collect();
        let shown = shown_by(topic, codebase);
        let mut paths = entry_points.iter().chain(&shown).map(|cited| &cited.path);
        let first = paths.next()?;
        let confirmed = paths.any(|path| path != first)
            || signals.corroborated.contains(&topic)
            || topic == Topic::MultiTenant
                && codebase
                    .tenancy
                    .iter()
                    .any(|key| is_corroborated(key, code));
        if entry_points.is_empty() {
            entry_points.extend(shown.into_iter().take(1));
        }
        Some(Concern {
            topic,
            confirmed,
            entry_points,
        })
    };
    TOPICS.iter().filter_map(concern).collect()
}

/// What shows a concern, other than a library.
fn shown_by(topic: Topic, codebase: &Codebase) -> Vec<Cited> {
    match topic {
        Topic::MultiTenant => codebase
            .tenancy
            .iter()
            .map(|key| Cited::new(&key.name, &key.path, key.line))
            .collect(),
        Topic::BackgroundJobs => codebase.jobs.clone(),
        Topic::FeatureFlags => codebase.flags.clone(),
        Topic::I18n if codebase.locales.len() > 1 => codebase.locales.clone(),
        Topic::MultiCurrency => {
            let holds_currency = |field: &&Cited| {
                field.name.contains("urrency")
                    && matches!(
                        names::fold(&field.name).as_str(),
                        "currency" | "currencycode" | "currencyid"
                    )
            };
            let columns = codebase
                .entities
                .iter()
                .filter_map(|entity| entity.fields.iter().find(holds_currency));
            columns.cloned().collect()
        }
        _ => Vec::new(),
    }
}

/// Where one file holds the whole schema, the second witness is code that uses the key.
fn is_corroborated(key: &TenantKey, code: &Code) -> bool {
    let mut others = code
        .files()
        .iter()
        .filter(|file| file.role == Role::Product && file.path != key.path);
    key.is_spread || others.any(|file| file.mentions(&key.name) && !is_migration(&file.path))
}
