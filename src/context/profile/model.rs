//! The content of `project-context.json`. Other tools read these field names.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Keys keep the order in which the docs give them.
pub type Catalog = Vec<(String, Feature)>;

#[derive(Serialize)]
pub struct ProjectContext {
    pub project_metadata: Metadata,
    pub user_personas: Vec<Persona>,
    #[serde(serialize_with = "as_map")]
    pub feature_catalog: Catalog,
    pub architectural_context: Architecture,
    pub tone_guidance: ToneGuidance,
    pub custom_instructions: Instructions,
    pub confidence: f64,
    pub sources_analyzed: Vec<String>,
    pub fallback: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallback_reason: Option<String>,
}

#[derive(Serialize)]
pub struct Metadata {
    pub name: String,
    pub description: String,
    pub target_audience: Vec<String>,
    /// Empty where the docs state none.
    pub product_vision: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Persona {
    pub name: String,
    pub needs: Vec<String>,
    pub concerns: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Feature {
    pub user_facing_name: String,
    pub technical_name: String,
    pub description: String,
    pub user_benefits: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct Architecture {
    pub components: Vec<String>,
    pub user_touchpoints: Vec<String>,
    pub internal_only: Vec<String>,
}

#[derive(Serialize)]
pub struct ToneGuidance {
    pub recommended_tone: Tone,
    pub audience_technical_level: Level,
    pub existing_documentation_style: &'static str,
    pub use_emoji: bool,
    pub formality_level: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Tone {
    Professional,
    Casual,
    Technical,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Level {
    Technical,
    Mixed,
    NonTechnical,
}

#[derive(Default, Serialize)]
pub struct Instructions {
    pub emphasis_areas: Vec<String>,
    pub de_emphasize: Vec<String>,
    pub terminology: BTreeMap<String, String>,
    pub special_notes: Vec<String>,
    pub user_impact_keywords: Vec<String>,
    pub include_internal_changes: bool,
}

impl From<Tone> for &str {
    fn from(tone: Tone) -> Self {
        match tone {
            Tone::Professional => "professional",
            Tone::Casual => "casual",
            Tone::Technical => "technical",
        }
    }
}

impl From<Level> for &str {
    fn from(level: Level) -> Self {
        match level {
            Level::Technical => "technical",
            Level::Mixed => "mixed",
            Level::NonTechnical => "non-technical",
        }
    }
}

impl ProjectContext {
    /// Checks what the types cannot: they see to it that every field is there.
    pub fn validate(&self) -> Result<(), &'static str> {
        let Metadata {
            name,
            description,
            target_audience,
            ..
        } = &self.project_metadata;
        let is_key = |key: &str| {
            !key.is_empty()
                && key
                    .chars()
                    .all(|c| c == '_' || c.is_alphanumeric() && !c.is_uppercase())
        };
        let checks = [
            (
                !name.is_empty() && !description.is_empty(),
                "it has no name or no description",
            ),
            (!target_audience.is_empty(), "it has no audience"),
            (
                (0.0..=1.0).contains(&self.confidence),
                "its confidence is not between 0 and 1",
            ),
            (
                self.fallback == self.fallback_reason.is_some(),
                "its fallback has no reason",
            ),
            (
                self.feature_catalog
                    .iter()
                    .all(|(key, feature)| is_key(key) && !feature.user_facing_name.is_empty()),
                "a feature has no name",
            ),
        ];
        checks
            .into_iter()
            .find(|(holds, _)| !holds)
            .map_or(Ok(()), |(_, fault)| Err(fault))
    }
}

fn as_map<S: serde::Serializer>(catalog: &Catalog, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(catalog.iter().map(|(key, feature)| (key, feature)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn validation_rejects_what_readers_cannot_use() {
        let mut context = ProjectContext {
            project_metadata: Metadata {
                name: "Kiln".into(),
                description: "Builds.".into(),
                target_audience: vec!["users".into()],
                product_vision: String::new(),
            },
            user_personas: Vec::new(),
            feature_catalog: Vec::new(),
            architectural_context: Architecture::default(),
            tone_guidance: super::super::tone::Counts::default().guidance(false),
            custom_instructions: Instructions::default(),
            confidence: 0.6,
            sources_analyzed: Vec::new(),
            fallback: false,
            fallback_reason: None,
        };
        assert_eq!(context.validate(), Ok(()));
        context.fallback = true;
        assert_eq!(context.validate(), Err("its fallback has no reason"));
        context.project_metadata.name.clear();
        assert_eq!(context.validate(), Err("it has no name or no description"));
    }
}
