//! `release_notes` in `.changelog.yaml`. The file is another tool's, so unknown keys pass in
//! silence, and a fault is a warning after which the defaults apply.

use std::time::{Duration, SystemTime};

use super::model::{Instructions, Tone};
use crate::base::data::{self, Format, Node, Value};
use crate::context::prose::tidy;

pub const FILE: &str = ".changelog.yaml";

/// What stands in for the docs when there are none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Fallback {
    #[default]
    Generic,
    Defaults,
    Skip,
}

pub struct Config {
    /// None stands for the usual ones.
    pub sources: Option<Vec<String>>,
    pub max_length: usize,
    pub uses_cache: bool,
    cache_life: Duration,
    pub fallback: Fallback,
    pub audience: Option<Vec<String>>,
    pub tone: Option<Tone>,
    pub use_emoji: Option<bool>,
    pub instructions: Instructions,
    pub warnings: Vec<String>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            sources: None,
            max_length: 5000,
            uses_cache: true,
            cache_life: Duration::from_secs(24 * 3600),
            fallback: Fallback::default(),
            audience: None,
            tone: None,
            use_emoji: None,
            instructions: Instructions::default(),
            warnings: Vec::new(),
        }
    }
}

impl Config {
    pub fn parse(text: &str) -> Self {
        let mut config = Self::default();
        match data::parse(Format::Yaml, text) {
            Ok(root) => root
                .get("release_notes")
                .into_iter()
                .for_each(|notes| config.read(notes)),
            Err(error) => config.warnings.push(format!(
                "{FILE}:{}: {}; using the defaults",
                error.line, error.message
            )),
        }
        config
    }

    pub fn unread(why: &str) -> Self {
        Self {
            warnings: vec![format!("{FILE} is skipped: {why}; using the defaults")],
            ..Self::default()
        }
    }

    /// Numbers the stretch of time within which a cached context may be reused, if any may.
    pub fn cache_period(&self, now: SystemTime) -> Option<u128> {
        let elapsed = now
            .duration_since(SystemTime::UNIX_EPOCH)
            .ok()
            .filter(|_| self.uses_cache)?;
        elapsed.as_millis().checked_div(self.cache_life.as_millis())
    }

    fn read(&mut self, notes: &Node) {
        let nested = notes
            .get("custom_instructions")
            .and_then(|node| self.mapping(node));
        // The nested form is read last, so it wins.
        for entry in notes
            .entries()
            .iter()
            .chain(nested.iter().flat_map(Node::entries))
        {
            if entry.node.value != Value::Null
                && let Err(expected) = self.set(&entry.key, &entry.node)
            {
                // A mapping inside a string counts its lines from the string's start.
                let line = notes
                    .entry(&entry.key)
                    .filter(|flat| *flat == entry)
                    .or(notes.entry("custom_instructions"));
                let line = line.map_or(entry.line, |outer| outer.line.max(entry.line));
                self.warnings.push(format!(
                    "{FILE}:{line}: `{}` is ignored: it must be {expected}",
                    entry.key
                ));
            }
        }
    }

    fn mapping(&mut self, node: &Node) -> Option<Node> {
        let parsed = match &node.value {
            Value::Null => return None,
            Value::String(text) if text.trim().is_empty() => return None,
            Value::String(text) => data::parse(Format::Yaml, text).ok(),
            _ => Some(node.clone()),
        };
        let mapping = parsed.filter(|node| matches!(node.value, Value::Map(_)));
        if mapping.is_none() {
            self.warnings.push(format!("{FILE}:{}: `custom_instructions` is ignored: it must be a mapping, or a string that holds one", node.line));
        }
        mapping
    }

    /// The error says what the value should have been.
    fn set(&mut self, key: &str, node: &Node) -> Result<(), &'static str> {
        let word = || node.scalar().unwrap_or_default().trim().to_lowercase();
        let switch = || match word().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err("true or false"),
        };
        let instructions = &mut self.instructions;
        match key {
            "project_context_sources" => self.sources = Some(texts(node)?),
            "project_context_max_length" => {
                self.max_length = word()
                    .parse()
                    .ok()
                    .filter(|length| *length > 0)
                    .ok_or("a whole number above 0")?
            }
            "project_context_enabled" => self.uses_cache = switch()?,
            "project_context_cache_ttl_hours" => {
                let life = word()
                    .parse()
                    .ok()
                    .and_then(|hours: f64| Duration::try_from_secs_f64(hours * 3600.0).ok());
                self.cache_life = life.ok_or("a number of hours")?;
            }
            "project_context_fallback" => {
                self.fallback = match word().as_str() {
                    "generate_generic_context" => Fallback::Generic,
                    "use_defaults" => Fallback::Defaults,
                    "skip" => Fallback::Skip,
                    _ => return Err("generate_generic_context, use_defaults or skip"),
                }
            }
            "audience" => {
                self.audience = Some(texts(node)?).filter(|audience| !audience.is_empty())
            }
            "tone" => {
                let named = [Tone::Professional, Tone::Casual, Tone::Technical]
                    .into_iter()
                    .find(|tone| <&str>::from(*tone) == word());
                self.tone = Some(named.ok_or("professional, casual or technical")?);
            }
            "use_emoji" => self.use_emoji = Some(switch()?),
            "emphasis_areas" => instructions.emphasis_areas = texts(node)?,
            "de_emphasize" => instructions.de_emphasize = texts(node)?,
            "special_notes" => instructions.special_notes = texts(node)?,
            "user_impact_keywords" => instructions.user_impact_keywords = texts(node)?,
            "include_internal_changes" => instructions.include_internal_changes = switch()?,
            "terminology" => {
                let maps = std::iter::once(node).chain(node.items());
                let pairs = maps
                    .flat_map(Node::entries)
                    .map(|entry| Some((tidy(&entry.key), tidy(entry.node.scalar()?))));
                let terms = pairs
                    .collect::<Option<_>>()
                    .filter(|_| node.scalar().is_none());
                instructions.terminology = terms.ok_or("a mapping of terms to the words to use")?;
            }
            _ => {}
        }
        Ok(())
    }
}

/// A list of texts, or the one text that stands in its place.
fn texts(node: &Node) -> Result<Vec<String>, &'static str> {
    let nodes = if matches!(node.value, Value::List(_)) {
        node.items()
    } else {
        std::slice::from_ref(node)
    };
    let texts: Option<Vec<_>> = nodes
        .iter()
        .map(|node| Some(node.scalar()?.trim().to_owned()))
        .collect();
    Ok(texts
        .ok_or("a text or a list of texts")?
        .into_iter()
        .filter(|text| !text.is_empty())
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn periods(yaml: &str, hours: [u64; 2]) -> [Option<u128>; 2] {
        hours.map(|hours| {
            Config::parse(yaml)
                .cache_period(SystemTime::UNIX_EPOCH + Duration::from_secs(hours * 3600))
        })
    }

    #[test]
    fn a_cached_context_lasts_no_longer_than_its_time_to_live() {
        assert_eq!(periods("", [0, 23]), [Some(0), Some(0)]);
        assert_eq!(periods("", [5, 29]), [Some(0), Some(1)]);
        assert_eq!(
            periods(
                "release_notes: {project_context_cache_ttl_hours: 2}",
                [1, 3]
            ),
            [Some(0), Some(1)]
        );
        assert_eq!(
            periods(
                "release_notes: {project_context_cache_ttl_hours: 0}",
                [1, 1]
            ),
            [None, None]
        );
    }
}
