//! Python's manifests, and the requirement lines that they share.

mod hatch;
mod project;
mod setup;

pub(super) use hatch::hatch;
pub(super) use project::{pipfile, pyproject};
pub(super) use setup::{setup_cfg, setup_py};

use super::{Item, Manifest, numbered};

/// Words in the name of an extra, group or requirements file that is only for development.
const DEVELOPMENT: &[&str] = &[
    "bench",
    "build",
    "ci",
    "dev",
    "develop",
    "development",
    "doc",
    "docs",
    "lint",
    "linting",
    "style",
    "test",
    "testing",
    "tests",
    "types",
    "typing",
];

/// Trove classifiers that name one licence.
const CLASSIFIERS: [(&str, &str); 4] = [
    ("MIT License", "MIT"),
    ("Apache Software License", "Apache-2.0"),
    ("(MPL 2.0)", "MPL-2.0"),
    ("(ISCL)", "ISC"),
];

/// A package's, extra's or group's name as the packaging tools compare it.
pub fn python_name(name: &str) -> String {
    name.to_lowercase().replace(['_', '.'], "-")
}

pub(super) fn requirements(file_name: &str, text: &str, manifest: &mut Manifest) {
    let dev = is_development(file_name);
    for (line, number) in numbered(text) {
        requirement(line, dev, number, manifest);
    }
}

fn is_development(name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_alphabetic());
    words.any(|word| {
        DEVELOPMENT
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
    })
}

/// Reads `name[extra] >= 1.0 ; marker # comment`. Options, paths and addresses give nothing.
fn requirement(text: &str, dev: bool, line: u32, manifest: &mut Manifest) {
    let text = text
        .split([';', '#', '\\'])
        .next()
        .unwrap_or_default()
        .trim();
    let in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
    let (name, rest) = text.split_at(text.find(|c| !in_name(c)).unwrap_or(text.len()));
    let version = rest
        .split_once(']')
        .map_or(rest, |(_, version)| version)
        .trim();
    let is_version = version.is_empty() || version.starts_with(['<', '>', '=', '!', '~', '(', '@']);
    if name.starts_with(|c: char| c.is_ascii_alphanumeric()) && is_version {
        manifest.depend(&python_name(name), version, dev, line);
    }
}

fn classifier(item: &Item, manifest: &mut Manifest) {
    manifest.private |= item.text.starts_with("Private ::");
    let known = CLASSIFIERS
        .iter()
        .find(|(ending, _)| item.text.ends_with(ending));
    if let Some((_, id)) = known.filter(|_| manifest.licenses.is_empty()) {
        manifest.licenses.extend(Item::new(id, item.line));
    }
}
