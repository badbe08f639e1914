//! Taking secrets out of findings. Every finding passes through here, so no rule has to think of it.

use rustc_hash::FxHashMap;

use crate::base::{secrets, text};
use crate::project::Project;
use crate::rules::Finding;

/// Stands for a value in a message, and does not tell its length.
const HIDDEN: &str = "***";
/// What docs write where the reader's own secret goes.
const PLACEHOLDERS: [&str; 6] = ["change", "your", "example", "xxx", "todo", "replace"];

pub fn conceal(project: &Project, findings: &mut [Finding]) {
    let mut files = FxHashMap::default();
    let mut lines = FxHashMap::<_, Vec<String>>::default();
    for finding in findings {
        let mut known = owned(secrets::values(&finding.message));
        known.extend(owned(secrets::values(&finding.label)));
        for evidence in &finding.evidence {
            let Some(line) = evidence.line else { continue };
            let values = lines.entry((evidence.path.clone(), line));
            known.extend_from_slice(values.or_insert_with(|| {
                let file = files.entry(evidence.path.clone()).or_insert_with(|| {
                    let file = project.tree.file(&evidence.path);
                    let text = file.and_then(|file| project.tree.text(file).ok());
                    secrets::Excerpts::of(text.unwrap_or_default())
                });
                owned(file.values_at(line))
            }));
        }
        conceal_in(finding, &known);
    }
}

/// Does the finding speak of a secret's value?
pub fn is_concealed(finding: &Finding) -> bool {
    quoted(&finding.message)
        .chain(quoted(&finding.label))
        .any(|value| value == HIDDEN)
}

fn conceal_in(finding: &mut Finding, known: &[String]) {
    let is_secret = |value: &str| known.iter().any(|secret| secret == value);
    let said = quoted(&finding.message).chain(quoted(&finding.label));
    // The other values of a key that has one secret value are its older or newer secrets.
    let is_about_secret = said
        .chain(finding.suggestion.as_deref())
        .chain(finding.guess.as_deref())
        .any(is_secret);
    let claim = match is_about_secret && !is_harmless(&finding.claim, known) {
        true => "*".repeat(finding.claim.chars().count()),
        false => secrets::mask(&finding.claim).into_owned(),
    };
    for text in [&mut finding.suggestion, &mut finding.guess] {
        text.take_if(|text| {
            is_about_secret
                || claim != finding.claim
                || secrets::mask(text) != *text
                || text::visible(text) != *text
        });
    }
    for words in [&mut finding.message, &mut finding.label] {
        let parts = words.split('`').enumerate().map(|(index, part)| {
            match is_about_secret && index % 2 == 1 && !is_harmless(part, known) {
                true => HIDDEN.into(),
                false => secrets::mask(part),
            }
        });
        *words = parts.collect::<Vec<_>>().join("`");
        // A value with a backtick in it, or one that is not quoted, is no part of its own.
        for secret in known.iter().filter(|_| is_about_secret) {
            *words = words.replace(secret, HIDDEN);
        }
    }
    finding.claim = claim;
}

/// The key itself, or a doc's placeholder.
fn is_harmless(value: &str, known: &[String]) -> bool {
    let lower = value.to_lowercase();
    let is_key = secrets::names_credential(value)
        && (value.starts_with("--") || !value.contains(|c: char| c == '-' || c.is_ascii_digit()));
    !known.iter().any(|secret| secret == value)
        && (is_key || PLACEHOLDERS.iter().any(|word| lower.starts_with(word)))
}

fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

fn owned(values: Vec<&str>) -> Vec<String> {
    values.into_iter().map(str::to_owned).collect()
}
