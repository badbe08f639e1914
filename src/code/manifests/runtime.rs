//! Language runtimes, and version numbers as manifests and docs write them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::order::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Runtime {
    Node,
    Python,
    Rust,
    Go,
    Ruby,
    Php,
    Java,
    Swift,
    Dotnet,
    Dart,
    Flutter,
    Elixir,
    CMake,
    Terraform,
    Ansible,
}

/// Each runtime's proper name, and the names that docs and version managers give it.
const NAMES: [(Runtime, &str, &[&str]); 15] = [
    (Runtime::Node, "Node.js", &["node", "nodejs", "node.js"]),
    (Runtime::Python, "Python", &["python", "python3", "cpython"]),
    (Runtime::Rust, "Rust", &["rust", "rustc", "msrv"]),
    (Runtime::Go, "Go", &["go", "golang"]),
    (Runtime::Ruby, "Ruby", &["ruby"]),
    (Runtime::Php, "PHP", &["php"]),
    (Runtime::Java, "Java", &["java", "jdk", "openjdk", "jre"]),
    (Runtime::Swift, "Swift", &["swift"]),
    (Runtime::Dotnet, ".NET", &[".net", "dotnet"]),
    (Runtime::Dart, "Dart", &["dart"]),
    (Runtime::Flutter, "Flutter", &["flutter"]),
    (Runtime::Elixir, "Elixir", &["elixir"]),
    (Runtime::CMake, "CMake", &["cmake"]),
    (Runtime::Terraform, "Terraform", &["terraform"]),
    (Runtime::Ansible, "Ansible", &["ansible"]),
];

impl Runtime {
    pub fn named(name: &str) -> Option<Runtime> {
        let is_name = |known: &&str| known.eq_ignore_ascii_case(name);
        NAMES
            .iter()
            .find(|(_, _, names)| names.iter().any(is_name))
            .map(|row| row.0)
    }

    pub fn title(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// How many leading numbers name a release: Node.js 20, but Python 3.12.
    pub fn release_length(self) -> usize {
        if matches!(self, Runtime::Node | Runtime::Java | Runtime::Dotnet) {
            1
        } else {
            2
        }
    }

    /// The oldest version of each line of releases that a requirement admits, lowest first.
    pub fn floors(self, range: &str) -> Vec<Version> {
        let mut floors = Vec::new();
        for alternative in alternatives(range) {
            let Some((operator, floor)) = lower_bound(alternative) else {
                return Vec::new();
            };
            // To npm, `>18` starts at 19. Elsewhere `>3.8` admits 3.8.1, though 3.9 may be meant.
            if operator.trim_end().ends_with('>') {
                floors.push(floor.next());
                if self == Runtime::Node {
                    continue;
                }
            }
            floors.push(floor);
        }
        let excluded = excluded_series(range);
        let resumed = excluded.iter().map(Version::next);
        let lowest = floors.iter().min().cloned();
        floors.extend(resumed.filter(|version| lowest.as_ref().is_some_and(|it| it < version)));
        floors.retain(|floor| !excluded.iter().any(|series| floor.0.starts_with(&series.0)));
        floors.order();
        floors.into_iter().map(|it| self.normalise(it)).collect()
    }

    /// Does the toolchain build a project whatever version that asks for? Go did so until 1.21.
    pub fn is_advisory(self, minimum: &Version) -> bool {
        self == Runtime::Go && minimum.0 < vec![1, 21]
    }

    /// Java 1.8 is Java 8.
    pub fn normalise(self, mut version: Version) -> Version {
        if self == Runtime::Java && version.0.len() > 1 && version.0[0] == 1 {
            version.0 = vec![version.0[1]];
        }
        version
    }
}

/// One to three numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version(pub Vec<u32>);

impl Version {
    /// The numbers at the start of the text, after an optional `v`.
    pub fn parse(text: &str) -> Option<Version> {
        let text = text.strip_prefix(['v', 'V']).unwrap_or(text);
        let digits = text
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .next()?;
        let parts: Vec<_> = digits
            .split('.')
            .take(3)
            .map_while(|part| part.parse().ok())
            .collect();
        (!parts.is_empty()).then_some(Version(parts))
    }

    /// The lower bound of each alternative in a range, lowest first. None if any is unbounded.
    pub fn floors(range: &str) -> Vec<Version> {
        let mut floors: Vec<_> = alternatives(range)
            .map(|alternative| Some(lower_bound(alternative)?.1))
            .collect::<Option<_>>()
            .unwrap_or_default();
        floors.order();
        floors
    }

    /// Are the two the same as far as both go, and no further than `length` numbers?
    pub fn agrees(&self, other: &Version, length: usize) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .take(length)
            .all(|(ours, theirs)| ours == theirs)
    }

    fn next(&self) -> Version {
        let mut next = self.clone();
        if let Some(last) = next.0.last_mut() {
            *last = last.saturating_add(1);
        }
        next
    }

    /// The numbers that compatible releases share: up to the first that is not zero.
    pub fn series(&self) -> Version {
        let first = self.0.iter().position(|&part| part != 0);
        self.truncated(first.map_or(3, |at| at + 1))
    }

    pub fn truncated(&self, length: usize) -> Version {
        Version(self.0.iter().copied().take(length).collect())
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.0.iter().map(u32::to_string).collect();
        f.write_str(&parts.join("."))
    }
}

fn alternatives(range: &str) -> impl Iterator<Item = &str> {
    range.split('|').filter(|part| !part.trim().is_empty())
}

/// Each version of `<4, >= 3.9, != 3.9.1` as written, with all that stands before it.
fn clauses(mut range: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (operator, rest) = range.split_at(range.find(|c: char| c.is_ascii_digit())?);
        range = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '.' || c == '*');
        Some((operator, &rest[..rest.len() - range.len()]))
    })
}

/// The first version that is not an upper bound or an exception, unless a later `>` raises it.
fn lower_bound(range: &str) -> Option<(&str, Version)> {
    clauses(range)
        .filter(|(operator, _)| !operator.contains(['<', '!']))
        .filter_map(|(operator, number)| Some((operator, Version::parse(number)?)))
        .reduce(|bound, later| {
            let raises = later.0.contains('>') && later.1 > bound.1;
            if raises { later } else { bound }
        })
}

/// 3.8, for `!=3.8.*`.
fn excluded_series(range: &str) -> Vec<Version> {
    clauses(range)
        .filter(|(operator, number)| operator.contains('!') && number.ends_with(".*"))
        .filter_map(|(_, number)| Version::parse(number))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_give_their_lower_bounds() {
        for (range, expected) in [
            (">=20", "20"),
            (">=22.12 || ^20.19.0", "20.19.0 22.12"),
            ("<4, != 3.9.1, >= 3.9", "3.9"),
            ("~> 3.2", "3.2"),
            ("^7.4|^8.0", "7.4 8.0"),
            ("18.x", "18"),
            ("temurin-21.0.2", "21.0.2"),
            ("^18 >=18.12", "18.12"),
            ("<20", ""),
            ("lts/*", ""),
        ] {
            let floors: Vec<_> = Version::floors(range)
                .iter()
                .map(Version::to_string)
                .collect();
            assert_eq!(floors.join(" "), expected);
        }
    }
}
