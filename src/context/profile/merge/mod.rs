//! One context from many docs. Priority, highest first: `.changelog.yaml`, CLAUDE.md, the README,
//! `docs/`, defaults. Lists are merged, and of two single values the higher one wins.

mod architecture;
mod catalog;
mod instructions;
mod metadata;

use super::config::{self, Config};
use super::distinct;
use super::model::{Architecture, Level, ProjectContext, Tone, ToneGuidance};
use super::nature::Nature;
use super::sources::{Rank, Source};
use super::tone::Counts;
use crate::base::log;
use crate::project::Project;
use architecture::architecture;
use catalog::{catalog, personas};
use instructions::instructions;
use metadata::metadata;

const FALLBACK_CONFIDENCE: f64 = 0.2;
const MAX_LISTED: usize = 24;

pub fn context(project: &Project, config: &Config, all: &[Source]) -> ProjectContext {
    // `all` is in order of rank.
    let sources = &all[..all.partition_point(|source| source.rank < Rank::Topic)];
    let sources = if sources.is_empty() { all } else { sources };
    let mut tone_guidance = tone(sources);
    let (mut project_metadata, nature) = metadata(project, sources);
    // A short README of a tool or a server has few technical words, and its readers are technical all the same.
    let is_hosted = project_metadata
        .target_audience
        .iter()
        .any(|it| it == "self-hosters");
    if (nature == Nature::Tool || is_hosted)
        && tone_guidance.audience_technical_level == Level::NonTechnical
    {
        tone_guidance.audience_technical_level = Level::Mixed;
        tone_guidance.existing_documentation_style = match tone_guidance.recommended_tone {
            Tone::Casual => tone_guidance.existing_documentation_style,
            _ => "practical guide",
        };
    }
    let given = |what, old: &dyn std::fmt::Debug, new: &dyn std::fmt::Debug| {
        let (old, new) = (format!("{old:?}"), format!("{new:?}"));
        if old != new {
            log::detail(&format!(
                "{} overrides the {what}: {new}, not {old}",
                config::FILE
            ));
        }
    };
    if let Some(audience) = &config.audience {
        given("audience", &project_metadata.target_audience, audience);
        project_metadata.target_audience.clone_from(audience);
    }
    if let Some(tone) = config.tone {
        given(
            "tone",
            &<&str>::from(tone_guidance.recommended_tone),
            &<&str>::from(tone),
        );
        tone_guidance.recommended_tone = tone;
        tone_guidance.formality_level = if tone == Tone::Casual {
            "casual"
        } else {
            "professional"
        };
    }
    if let Some(use_emoji) = config.use_emoji {
        given("use of emoji", &tone_guidance.use_emoji, &use_emoji);
        tone_guidance.use_emoji = use_emoji;
    }
    ProjectContext {
        project_metadata,
        user_personas: personas(all),
        feature_catalog: catalog(all),
        architectural_context: if all.is_empty() {
            Architecture::default()
        } else {
            architecture(project, config, sources)
        },
        tone_guidance,
        custom_instructions: instructions(&config.instructions, sources),
        confidence: confidence(all),
        sources_analyzed: distinct(all.iter().map(|source| source.label.clone()), usize::MAX),
        fallback: all.is_empty(),
        fallback_reason: all
            .is_empty()
            .then(|| "No readable documentation describes the project".into()),
    }
}

fn tone(sources: &[Source]) -> ToneGuidance {
    let counts = sources.iter().fold(Counts::default(), |sum, source| {
        sum.plus(source.digest.counts)
    });
    let readers = || sources.iter().map(|source| &source.digest.readers);
    let guidance = counts.guidance(
        readers().any(|readers| readers.speaks_business)
            && !readers().any(|readers| readers.has_code),
    );
    match sources {
        [] => ToneGuidance {
            audience_technical_level: Level::Mixed,
            existing_documentation_style: "none",
            use_emoji: true,
            ..guidance
        },
        _ => guidance,
    }
}

fn confidence(sources: &[Source]) -> f64 {
    let has = |rank| {
        sources
            .iter()
            .any(|source| source.rank.min(Rank::Docs) == rank)
    };
    let percent = match (has(Rank::Agent), has(Rank::Readme), has(Rank::Docs)) {
        (true, true, true) => 95,
        (true, true, false) => 80,
        (false, true, true) => 75,
        (true, false, true) => 70,
        (false, true, false) | (true, false, false) => 60,
        (false, false, true) => 45,
        (false, false, false) => return FALLBACK_CONFIDENCE,
    };
    let is_damaged = sources
        .iter()
        .any(|source| source.rank < Rank::Topic && source.digest.is_damaged);
    f64::from(percent - if is_damaged { 10 } else { 0 }) / 100.0
}
