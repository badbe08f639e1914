//! Counts, as bands that seldom change.

use crate::context::circumstances::Bands;
use crate::context::codebase::Codebase;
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

pub fn activity(codebase: &Codebase, bands: Option<Bands>) -> Vec<String> {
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
    if let Some(bands) = bands {
        let facts = [
            ("Age", bands.age, "commit dates"),
            (
                "Cadence in the last 12 months",
                bands.cadence,
                "commits, bots left out",
            ),
            (
                "Authors in the last 12 months",
                bands.authors,
                "commits, mailmap applied and bots left out",
            ),
        ];
        lines.extend(facts.map(|(label, value, basis)| {
            approximate(&format!("- {label}: {value} [inferred: {basis}]"))
        }));
    }
    lines
}
