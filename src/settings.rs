//! `.truedoc.toml`.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use globset::{GlobBuilder, GlobSet};
use regex::Regex;
use serde::{Deserialize, Deserializer, Serialize, de};
use toml::Spanned;

use crate::base::paths;
use crate::base::text::Lines;

pub const FILE: &str = ".truedoc.toml";

/// The rules' names, as settings and inline ignores spell them.
pub const RULES: [&str; 16] = [
    "link",
    "anchor",
    "command",
    "path",
    "version",
    "license",
    "flag",
    "env",
    "value",
    "symbol",
    "input",
    "dependency",
    "default",
    "port",
    "product",
    "count",
];

/// The name of the notes on omissions, which are switched off and ignored as a rule is.
pub const UNDOCUMENTED: &str = "undocumented";

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Docs to check besides the usual ones.
    pub docs: Globs,
    pub exclude: Globs,
    pub strict: bool,
    pub undocumented: Omissions,
    rules: BTreeMap<RuleName, Switch>,
    pub ignore: Vec<Spanned<Ignore>>,
    pub context: Kept,
    pub affected: Shown,
    pub answers: BTreeMap<Facet, String>,
    /// The text that these were read from, which stands for them in cache keys.
    #[serde(skip)]
    pub source: String,
}

/// Which context files the project keeps.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kept {
    pub project: bool,
    pub codebase: bool,
    pub business: bool,
    pub brief: bool,
    pub stale: Staleness,
    /// What `sync --prompt` was told of a product that has no docs yet.
    pub prompt: Option<String>,
}

impl Default for Kept {
    fn default() -> Self {
        Self {
            project: true,
            codebase: true,
            business: true,
            brief: false,
            stale: Staleness::Fail,
            prompt: None,
        }
    }
}

impl Kept {
    pub fn keep_none(&mut self) {
        (self.project, self.codebase, self.business, self.brief) = (false, false, false, false);
    }
}

/// What becomes of a new flag, variable, tool or input that a doc's full list lacks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Omissions {
    #[default]
    Note,
    Fail,
}

/// Which hooks show the passages that a change affects.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shown {
    pub git_hooks: bool,
    pub stop_hook: bool,
}

impl Default for Shown {
    fn default() -> Self {
        Self {
            git_hooks: false,
            stop_hook: true,
        }
    }
}

/// What a stale context file does to `check` and to a strict hook.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Staleness {
    Fail,
    Warn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facet {
    Mission,
    TargetUsers,
    BusinessModel,
    MaturityStage,
    SuccessKpis,
    Constraints,
    AntiGoals,
    CompetitiveContext,
}

impl Settings {
    pub fn parse(text: &str) -> Result<Self> {
        let settings: Self = toml::from_str(text).map_err(|error| {
            let line = Lines::new(text).line(error.span().map_or(0, |span| span.start));
            anyhow!(
                "{FILE}:{line}: {}",
                with_nearest_key(error.message().trim())
            )
        })?;
        Ok(Self {
            source: text.to_owned(),
            ..settings
        })
    }

    pub fn is_on(&self, rule: &'static str) -> bool {
        self.rules
            .get(&RuleName(rule))
            .is_none_or(|switch| switch.0)
    }

    /// The places in `ignore` of the entries that cover a finding.
    pub fn ignores_covering(&self, rule: &str, doc: &str, claim: &str) -> Vec<usize> {
        let covers = |entry: &Ignore| {
            entry.rule.is_none_or(|name| name.0 == rule)
                && entry.doc.as_ref().is_none_or(|globs| globs.matches(doc))
                && entry.claim.as_ref().is_none_or(|text| text == claim)
                && entry.pattern.as_ref().is_none_or(|it| it.0.is_match(claim))
        };
        let places = 0..self.ignore.len();
        places
            .filter(|at| covers(self.ignore[*at].get_ref()))
            .collect()
    }
}

/// Shortens serde's "unknown field `a`, expected one of `b`, `c`" to the one that was meant.
fn with_nearest_key(message: &str) -> String {
    // Facets are keys, though serde takes them for values.
    if let Some(rest) = message
        .strip_prefix("unknown variant ")
        .filter(|it| !it.contains("`mission`"))
    {
        return format!("unknown value {rest}");
    }
    let mut quoted = message.split('`').skip(1).step_by(2);
    let unknown = quoted.next().filter(|_| message.starts_with("unknown "));
    let nearest = unknown.and_then(|unknown| {
        let likeness = |known: &str| strsim::jaro_winkler(unknown, known);
        let known = quoted.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
        Some(format!(
            "unknown key `{unknown}`; the nearest known key is `{known}`"
        ))
    });
    nearest.unwrap_or_else(|| message.to_owned())
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ignore {
    rule: Option<RuleName>,
    doc: Option<Globs>,
    claim: Option<String>,
    pattern: Option<Pattern>,
    #[serde(rename = "reason")]
    _reason: Option<String>,
}

impl Ignore {
    pub fn rule(&self) -> Option<&'static str> {
        self.rule.map(|name| name.0)
    }

    /// The claim or the pattern that it gives.
    pub fn subject(&self) -> Option<&str> {
        let pattern = self.pattern.as_ref().map(|it| it.0.as_str());
        self.claim.as_deref().or(pattern)
    }
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
struct Pattern(Regex);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Regex::new(&text).map(Self).map_err(|error| {
            // The lines before the last draw the pattern.
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default();
            let cause = cause.trim_start_matches("error: ");
            format!("`pattern` is a regular expression, and `{text}` is none: {cause}")
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RuleName(&'static str);

impl<'de> Deserialize<'de> for RuleName {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = String::deserialize(input)?;
        let known = RULES
            .iter()
            .chain([&UNDOCUMENTED])
            .find(|known| **known == name);
        known
            .map(|known| Self(known))
            .ok_or_else(|| de::Error::unknown_field(&name, &RULES))
    }
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "toml::Value")]
struct Switch(bool);

impl TryFrom<toml::Value> for Switch {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match (value.as_bool(), value.as_str()) {
            (Some(on), _) => Ok(Self(on)),
            (_, Some(word @ ("on" | "off"))) => Ok(Self(word == "on")),
            _ => Err(r#"a rule is true, false, "on" or "off""#),
        }
    }
}

/// One glob or a list, relative to the root. A glob that matches a folder covers all that it holds.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Globs(GlobSet, Vec<String>);

impl Globs {
    pub fn matches(&self, path: &str) -> bool {
        let mut places = paths::upwards(path);
        !self.0.is_empty() && places.any(|place| !place.is_empty() && self.0.is_match(place))
    }

    /// The globs, as they were written, that cover none of these paths.
    pub fn matching_none_of<'a>(&self, files: impl Iterator<Item = &'a str>) -> Vec<&str> {
        let mut idle: Vec<_> = self.1.iter().map(|glob| Some(glob.as_str())).collect();
        if idle.is_empty() {
            return Vec::new();
        }
        for place in files.flat_map(paths::upwards).filter(|it| !it.is_empty()) {
            (self.0.matches(place).into_iter()).for_each(|at| idle[at] = None);
        }
        idle.into_iter().flatten().collect()
    }
}

impl TryFrom<toml::Value> for Globs {
    type Error = anyhow::Error;

    fn try_from(value: toml::Value) -> Result<Self> {
        let (mut set, mut written) = (GlobSet::builder(), Vec::new());
        for item in value
            .as_array()
            .map_or(std::slice::from_ref(&value), Vec::as_slice)
        {
            let glob = item.as_str().ok_or_else(|| anyhow!("a glob is a string"))?;
            written.push(glob.to_owned());
            let glob = glob.trim_start_matches("./").trim_matches('/');
            set.add(GlobBuilder::new(glob).literal_separator(true).build()?);
        }
        Ok(Self(set.build()?, written))
    }
}
