//! What manifests decide: three rules, and two sections of the codebase file.

mod command;
mod license;
mod stack;
mod version;

use crate::support::Repo;

const NONE: [&str; 0] = [];

/// The findings of the three rules, without the rule's name.
fn found(repo: &Repo) -> Vec<String> {
    let own = |finding: &String| {
        let (rule, rest) = finding.split_once(' ')?;
        ["command", "version", "license"]
            .contains(&rule)
            .then(|| rest.to_owned())
    };
    repo.findings().iter().filter_map(own).collect()
}
