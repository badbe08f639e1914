//! Taking secrets out of findings. Every finding passes through here, so no rule has to think of it.

use std::rc::Rc;

use crate::base::memo::Memo;
use crate::base::{secrets, text};
use crate::project::Project;
use crate::witness::{Evidence, Finding};

/// Stands for a value in a message, and does not tell its length.
const HIDDEN: &str = "***";
/// What docs write where the reader's own secret goes.
const PLACEHOLDERS: [&str; 6] = ["change", "your", "example", "xxx", "todo", "replace"];

pub struct Concealer<'a> {
    project: &'a Project,
    files: Memo<String, Rc<secrets::Excerpts>>,
    lines: Memo<(String, u32), Vec<String>>,
}

impl<'a> Concealer<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            files: Memo::default(),
            lines: Memo::default(),
        }
    }

    pub fn conceal(&self, finding: &mut Finding) {
        let mut known = owned(secrets::values(&finding.message));
        known.extend(owned(secrets::values(&finding.label)));
        for Evidence { path, line, .. } in &finding.evidence {
            let Some(line) = *line else { continue };
            known.extend((self.lines).get(&(path.clone(), line), || self.secrets_at(path, line)));
        }
        conceal_in(finding, &known);
    }

    fn secrets_at(&self, path: &str, line: u32) -> Vec<String> {
        let tree = &self.project.tree;
        let file = self.files.get(path, || {
            let text = tree.file(path).and_then(|file| tree.text(file).ok());
            secrets::Excerpts::of(text.unwrap_or_default()).into()
        });
        owned(file.values_at(line))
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
