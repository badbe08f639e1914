//! Counts, as bands that seldom change.

use crate::context::codebase::{Activity, Codebase};
use crate::context::markdown::{approximate, code, found};

/// Sections whose emptiness is itself a matter of counts.
pub const SECTIONS: [&str; 2] = ["Conventions", "Anti-patterns observed"];

/// The band that holds a count, given the upper end of each.
pub fn band(count: usize, ends: &[usize]) -> String {
    let mut from = 1;
    for &end in ends {
        match count {
            0 => return "none".into(),
            _ if count <= end && from == end => return end.to_string(),
            _ if count <= end => return format!("{from}–{end}"),
            _ => from = end + 1,
        }
    }
    format!("over {}", from - 1)
}

pub fn anti_patterns(codebase: &Codebase) -> Vec<String> {
    let line = |name: &str, count| {
        let basis = match name {
            "TODO comments" => "comments with TODO or FIXME",
            "Type escapes" => "`any`, and comments that switch a type checker off",
            _ => "handlers with neither code nor a comment",
        };
        approximate(&format!(
            "- {name}: {} [inferred: {basis}]",
            band(count, &[10, 50, 200])
        ))
    };
    codebase
        .anti_patterns
        .iter()
        .map(|pattern| line(&pattern.name, pattern.count))
        .collect()
}

pub fn activity(codebase: &Codebase) -> Vec<String> {
    let mut lines = Vec::new();
    for folder in &codebase.decisions {
        lines.push(format!(
            "- Decision records: {} {}",
            code(&format!("{}/", folder.name)),
            found(&folder.path, 1)
        ));
    }
    if lines.is_empty() {
        lines.push(
            "- Decision records: none found [inferred: no folder such as `adr/` or `decisions/`]"
                .into(),
        );
    }
    if let Some(activity) = &codebase.activity {
        let facts = [
            ("Age", age(activity).into(), "commit dates"),
            (
                "Cadence in the last 12 months",
                cadence(activity).into(),
                "commits, bots left out",
            ),
            (
                "Authors in the last 12 months",
                band(activity.authors, &[1, 5, 15, 50]),
                "commits, mailmap applied and bots left out",
            ),
        ];
        lines.extend(facts.map(|(label, value, basis)| {
            approximate(&format!("- {label}: {value} [inferred: {basis}]"))
        }));
    }
    lines
}

pub fn age(activity: &Activity) -> &'static str {
    match activity.age_days {
        0..90 => "under 3 months",
        90..365 => "3–12 months",
        365..1095 => "1–3 years",
        1095..1826 => "3–5 years",
        _ => "over 5 years",
    }
}

/// A young project's commits are spread over its own life, and not over a year.
fn cadence(activity: &Activity) -> &'static str {
    match activity.commits * 365 / activity.age_days.clamp(30, 365) as usize {
        0 => "no commits",
        1..12 => "less than a commit a month",
        12..52 => "a few commits a month",
        52..365 => "a few commits a week",
        _ => "a commit a day or more",
    }
}
