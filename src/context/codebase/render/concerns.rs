//! The Cross-cutting concerns section.

use super::capped;
use crate::base::order::Order;
use crate::code::app::names;
use crate::context::codebase::concerns::TOPICS;
use crate::context::codebase::{Charge, Cited, Codebase, Concern, Topic};
use crate::context::markdown::{code, found, inferred};

const MOST_JOBS: usize = 10;
const MOST_FLAGS: usize = 40;

pub fn lines(codebase: &Codebase) -> Vec<String> {
    let mut lines = Vec::new();
    for (topic, title) in TOPICS {
        let Some(concern) = codebase.concern(topic) else {
            continue;
        };
        lines.push(match concern.confirmed {
            true => format!("- {title}: confirmed [inferred: two or more files show it]"),
            false => format!("- {title}: only one file shows it [unconfirmed]"),
        });
        lines.extend(
            details(codebase, concern)
                .into_iter()
                .map(|line| format!("  {line}")),
        );
    }
    lines
}

fn details(codebase: &Codebase, concern: &Concern) -> Vec<String> {
    let line = |label: &str, cited: &Cited| {
        let (path, line) = (&cited.path, cited.line);
        let basis = match concern.topic {
            Topic::MultiTenant => inferred("the keys between entities, as", path, line),
            Topic::MultiCurrency => inferred("a name", path, line),
            Topic::BackgroundJobs if codebase.likely_jobs.contains(&cited.name) => {
                inferred("its form, beside a queue library,", path, line)
            }
            _ => found(path, line),
        };
        format!("- {label}: {} {basis}", code(&cited.name))
    };
    let (label, plural, list): (_, _, &[Cited]) = match concern.topic {
        Topic::BackgroundJobs => ("Job", "jobs", &codebase.jobs),
        Topic::I18n => ("Locale", "locales", &codebase.locales),
        Topic::FeatureFlags => ("Flag", "flags", &codebase.flags),
        _ => ("", "", &[]),
    };
    let entry_points = concern
        .entry_points
        .iter()
        .filter(|entry| !list.contains(entry));
    let mut lines: Vec<_> = entry_points
        .map(|entry| line("Entry point", entry))
        .collect();
    let listed = |shown: Vec<&Cited>, most| {
        let entry = |cited: &Cited| match label {
            "Job" if codebase.upkeep.contains(&cited.name) => format!(
                "- Command for upkeep: {} {}",
                code(&cited.name),
                inferred("its name,", &cited.path, cited.line)
            ),
            "Job" if names::snake(&cited.name).ends_with("queue") => line("Queue", cited),
            _ => line(label, cited),
        };
        capped(shown.into_iter().map(entry), most, plural)
    };
    lines.extend(match concern.topic {
        Topic::BackgroundJobs => listed(plainest(list), MOST_JOBS),
        Topic::I18n => locales(codebase).into_iter().collect(),
        _ => listed(list.iter().collect(), MOST_FLAGS),
    });
    for (charge, call) in codebase
        .payments
        .iter()
        .flat_map(|payment| &payment.charges)
        .filter(|_| concern.topic == Topic::Payment)
    {
        lines.push(line(
            match charge {
                Charge::OneOff => "One-off charges",
                Charge::Subscription => "Subscriptions",
                Charge::SplitPayout => "Split payouts",
            },
            call,
        ));
    }
    lines
}

fn locales(codebase: &Codebase) -> Option<String> {
    let cited = codebase.main_locale()?;
    let names: Vec<_> = codebase.locales.iter().map(|it| code(&it.name)).collect();
    Some(format!(
        "- Locales: {} {}",
        names.join(", "),
        found(&cited.path, cited.line)
    ))
}

/// Puts the jobs with the shortest names first, in their order. Later jobs tend to be more
/// specific, so they displace these less often than they would the first of the alphabet.
fn plainest(jobs: &[Cited]) -> Vec<&Cited> {
    let mut jobs: Vec<_> = jobs.iter().collect();
    jobs.order_by_key(|job| job.name.len());
    let shown = jobs.len().min(MOST_JOBS);
    jobs[..shown].order();
    jobs
}
