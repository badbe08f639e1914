//! One context from many docs. Priority, highest first: `.changelog.yaml`, CLAUDE.md, the README,
//! `docs/`, defaults. Lists are merged, and of two single values the higher one wins.

use rustc_hash::FxHashSet;

use super::config::{self, Config};
use super::model::{
    Architecture, Catalog, Instructions, Level, Metadata, Persona, ProjectContext, Tone,
    ToneGuidance,
};
use super::nature::Nature;
use super::sources::{self, Rank, Source};
use super::structure::{self, MATTERS};
use super::tone::Counts;
use super::vocabulary::THEMES;
use super::{audience, distinct, features};
use crate::base::names::fold;
use crate::base::{log, paths};
use crate::context::ContextFile;
use crate::context::prose::{clipped, tidy};
use crate::project::Project;

const NAMELESS: &str = "this project";
const GENERIC_DESCRIPTION: &str = "A software project";
const FALLBACK_CONFIDENCE: f64 = 0.2;
const MAX_LISTED: usize = 24;

pub fn context(project: &Project, config: &Config, all: &[Source]) -> ProjectContext {
    // `all` is in order of rank.
    let sources = &all[..all.partition_point(|source| source.rank < Rank::Topic)];
    let sources = if sources.is_empty() { all } else { sources };
    let mut tone_guidance = tone(sources);
    let (mut project_metadata, nature) = metadata(project, sources);
    // A short README of a tool has few technical words, and its readers are technical all the same.
    if nature == Nature::Tool && tone_guidance.audience_technical_level == Level::NonTechnical {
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

fn metadata(project: &Project, sources: &[Source]) -> (Metadata, Nature) {
    let root = project.manifests().root();
    let package = root
        .and_then(|root| root.name.as_ref())
        .map(|name| package_name(&name.text));
    // A page of the docs is titled by its topic, so it names the product only for want of a manifest.
    let is_front = |source: &&Source| source.rank < Rank::Docs;
    let fronts = || sources.iter().filter(is_front);
    let pages = || {
        sources.iter().filter(|source| {
            !is_front(source) && (sources::is_overview(&source.path) || fronts().count() == 0)
        })
    };
    let named = |source: &Source| {
        Some((
            source.path.clone(),
            source.digest.identity.name(package.as_deref())?.to_owned(),
        ))
    };
    let titled = |source: &Source| {
        Some((
            source.path.clone(),
            source.digest.identity.defined_title()?.to_owned(),
        ))
    };
    let names = fronts().filter_map(|source| {
        if source.rank == Rank::Agent {
            titled(source)
        } else {
            named(source)
        }
    });
    let name = (first("name", names))
        .or_else(|| {
            fronts()
                .chain(pages().filter(|_| package.is_none()))
                .find_map(named)
                .map(|(_, name)| name)
        })
        .or(package.clone())
        .or_else(|| remembered_name(project))
        .unwrap_or_else(|| NAMELESS.into());

    // CLAUDE.md mostly opens with orders to an agent, which do not describe the product.
    let described = |source: &Source, strictly| {
        Some((
            source.path.clone(),
            source
                .digest
                .identity
                .description(&name, strictly)?
                .text
                .clone(),
        ))
    };
    let stated = root
        .and_then(|root| root.description.as_ref())
        .filter(|_| !sources.is_empty());
    let description = first(
        "description",
        fronts().filter_map(|source| {
            described(
                source,
                source.rank == Rank::Agent && source.digest.identity.defined_title().is_none(),
            )
        }),
    )
    .or_else(|| {
        pages()
            .find_map(|source| described(source, true))
            .map(|(_, text)| text)
    })
    .or_else(|| {
        stated
            .map(|stated| clipped(&tidy(&stated.text), 300))
            .filter(|text| !text.is_empty())
    })
    .or_else(|| {
        pages()
            .find_map(|source| described(source, false))
            .map(|(_, text)| text)
    })
    .unwrap_or_else(|| GENERIC_DESCRIPTION.into());

    let visions = fronts().chain(pages()).filter_map(|source| {
        Some((
            source.path.clone(),
            source.digest.identity.vision.as_ref()?.text.clone(),
        ))
    });
    let nature = if sources.is_empty() {
        Nature::Unknown
    } else {
        Nature::of(project, &description)
    };
    // A page on one topic addresses that topic's readers.
    let general = fronts().chain(pages());
    let metadata = Metadata {
        target_audience: audience::merged(general.map(|source| &source.digest.readers), nature),
        product_vision: first("vision", visions).unwrap_or_default(),
        name,
        description,
    };
    (metadata, nature)
}

/// The value of the highest source. Each that it displaces is logged.
fn first(what: &str, mut values: impl Iterator<Item = (String, String)>) -> Option<String> {
    let (winner, value) = values.next()?;
    for (loser, other) in values.filter(|(_, other)| fold(other) != fold(&value)) {
        log::detail(&format!(
            "{winner} overrides the {what} in {loser}: {value:?}, not {other:?}"
        ));
    }
    Some(value)
}

/// `kiln` for `@acme/kiln` and `example.org/acme/kiln/v2`, and `acme` for `@acme/root`.
fn package_name(name: &str) -> String {
    let is_version = |part: &str| {
        part.strip_prefix('v')
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let mut parts = name
        .rsplit(['/', ':'])
        .filter(|part| !is_version(part) && !["root", "monorepo", "workspace"].contains(part));
    tidy(
        parts
            .next()
            .unwrap_or(name)
            .trim_start_matches('@')
            .trim_end_matches("-monorepo"),
    )
}

/// The origin names the project only until a stored file does, since remotes differ between clones.
fn remembered_name(project: &Project) -> Option<String> {
    let name = match project.text(ContextFile::Project.path()) {
        Some(stored) => {
            // Read from the text, because a file with conflict markers does not parse.
            let stored = stored.ok()?;
            let value = stored
                .split_once("\"project_metadata\"")?
                .1
                .split_once("\"name\"")?
                .1
                .split_once(':')?
                .1;
            serde_json::Deserializer::from_str(value)
                .into_iter::<String>()
                .next()?
                .ok()?
        }
        None => {
            let origin = project.tree.repo.config("remote.origin.url")?;
            let last = origin
                .split(['?', '#'])
                .next()?
                .trim_end_matches('/')
                .trim_end_matches("/.git")
                .rsplit(['/', ':', '\\'])
                .next()?;
            Some(last.trim_end_matches(".git"))
                .filter(|name| !name.contains('@'))?
                .to_owned()
        }
    };
    Some(tidy(&name)).filter(|name| !name.is_empty())
}

fn personas(sources: &[Source]) -> Vec<Persona> {
    let mut personas: Vec<Persona> = Vec::new();
    let about_users = sources.iter().filter(|source| {
        source.rank < Rank::Topic
            || source.path.contains("persona")
            || source.path.contains("audience")
    });
    for persona in about_users
        .flat_map(|source| &source.digest.readers.portraits)
        .map(|portrait| &portrait.persona)
    {
        match personas
            .iter_mut()
            .find(|known| fold(&known.name) == fold(&persona.name))
        {
            Some(known) => {
                known.needs = distinct(
                    known.needs.iter().chain(&persona.needs).cloned(),
                    MAX_LISTED,
                );
                known.concerns = distinct(
                    known.concerns.iter().chain(&persona.concerns).cloned(),
                    MAX_LISTED,
                );
            }
            None => personas.push(persona.clone()),
        }
    }
    personas
}

fn catalog(sources: &[Source]) -> Catalog {
    let lists = |source: &&Source| source.rank == Rank::Readme || source.digest.features.is_headed;
    let mut listing: Vec<_> = sources
        .iter()
        .filter(lists)
        .filter(|source| !source.digest.features.features.is_empty())
        .collect();
    // A page on one topic lists that topic's features.
    let is_general =
        |source: &&Source| source.rank < Rank::Docs || sources::is_overview(&source.path);
    let is_manual = sources
        .iter()
        .filter(|source| source.rank >= Rank::Docs)
        .count()
        > 2;
    if listing.iter().any(is_general) || is_manual {
        listing.retain(|source| {
            is_general(source) || paths::stem(&source.path).eq_ignore_ascii_case("features")
        });
    }
    listing.retain(|source| {
        source.rank < Rank::Topic || paths::stem(&source.path).eq_ignore_ascii_case("features")
    });
    let listed = listing
        .iter()
        .flat_map(|source| &source.digest.features.features);
    // How it is built, as told to an agent, adds nothing to a list of what it does.
    let has_list = !listing.is_empty();
    let implied = sources
        .iter()
        .filter(is_general)
        .filter(|source| {
            source.rank != Rank::Agent || !has_list || source.digest.features.is_headed
        })
        .flat_map(|source| &source.digest.structure.features);
    let mut keys = FxHashSet::default();
    let keyed = listed
        .chain(implied)
        .map(|feature| (features::key(&feature.user_facing_name), feature.clone()));
    keyed
        .filter(|(key, _)| !key.is_empty() && keys.insert(key.clone()))
        .collect()
}

fn architecture(project: &Project, config: &Config, sources: &[Source]) -> Architecture {
    let general = || {
        sources
            .iter()
            .filter(|source| source.rank < Rank::Docs || sources::is_overview(&source.path))
            .map(|source| &source.digest.structure)
    };
    // The user's list of sources is the whole of what may be read.
    let members = if config.sources.is_none() {
        members(project, config)
    } else {
        Vec::new()
    };
    let touchpoints = sources
        .iter()
        .filter(|source| {
            source.rank != Rank::Agent
                && (source.rank == Rank::Readme || sources::is_overview(&source.path))
                || sources.len() == 1
        })
        .flat_map(|source| &source.digest.structure.touchpoints);
    Architecture {
        components: distinct(
            members
                .into_iter()
                .chain(general().flat_map(|structure| structure.components.clone())),
            MAX_LISTED,
        ),
        user_touchpoints: distinct(touchpoints.cloned(), MAX_LISTED),
        internal_only: distinct(
            general()
                .flat_map(|structure| structure.internals.clone())
                .chain(matters(sources)),
            MAX_LISTED,
        ),
    }
}

/// The workspace's members that describe themselves.
fn members(project: &Project, config: &Config) -> Vec<String> {
    let tree = &project.tree;
    let folders = project
        .manifests()
        .members()
        .into_iter()
        .map(|member| paths::parent(&member.path));
    let folders = folders.filter(|folder| {
        !folder.is_empty() && paths::Role::of(&format!("{folder}/x")) == paths::Role::Product
    });
    let described = folders.filter_map(|folder| {
        let pages = [
            tree.real_file(&format!("{folder}/CLAUDE.md")),
            sources::readme_in(tree, folder),
        ];
        let pages: Vec<_> = pages
            .into_iter()
            .flatten()
            .filter(|file| !project.settings.exclude.matches(&file.path))
            .collect();
        let digests = pages.iter().zip(sources::digests(project, config, &pages));
        digests.into_iter().find_map(|(file, digest)| {
            let identity = digest.ok()??.identity;
            let name = identity.title().unwrap_or(paths::name(folder));
            let is_orders = file.path.ends_with("CLAUDE.md") && !identity.has_title();
            Some(structure::component(
                folder,
                &identity.description(name, is_orders)?.text,
            ))
        })
    });
    described.take(MAX_LISTED).collect()
}

fn matters(sources: &[Source]) -> impl Iterator<Item = String> {
    let is_present = |index: usize| {
        sources
            .iter()
            .any(|source| source.rank < Rank::Docs && source.digest.structure.matters[index])
    };
    MATTERS
        .iter()
        .enumerate()
        .filter(move |(index, _)| is_present(*index))
        .map(|(_, (_, matter))| (*matter).to_owned())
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

fn instructions(given: &Instructions, sources: &[Source]) -> Instructions {
    let general = || {
        sources
            .iter()
            .filter(|source| source.rank < Rank::Docs || sources::is_overview(&source.path))
    };
    let stress = |index: usize| {
        general()
            .map(|source| source.digest.vocabulary.stress[index])
            .sum::<usize>()
    };
    let stressed = THEMES
        .iter()
        .enumerate()
        .filter(|(index, _)| stress(*index) >= 2)
        .map(|(_, (theme, _))| (*theme).to_owned());
    let unless_in =
        |list: &[String], text: &String| !list.iter().any(|other| fold(other) == fold(text));

    let mut terminology = given.terminology.clone();
    for (source, (term, name)) in general().flat_map(|source| {
        source
            .digest
            .vocabulary
            .terms
            .iter()
            .map(move |pair| (source, pair))
    }) {
        match terminology
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(term))
        {
            Some((_, kept)) if kept != name => log::detail(&format!(
                "a higher source overrides the term {term:?} in {}: {kept:?}, not {name:?}",
                source.path
            )),
            Some(_) => {}
            None => drop(terminology.insert(term.clone(), name.clone())),
        }
    }
    let internal = matters(sources).filter(|matter| {
        !given.include_internal_changes && unless_in(&given.emphasis_areas, matter)
    });
    Instructions {
        emphasis_areas: distinct(
            given
                .emphasis_areas
                .iter()
                .cloned()
                .chain(stressed.filter(|theme| unless_in(&given.de_emphasize, theme))),
            usize::MAX,
        ),
        de_emphasize: distinct(
            given.de_emphasize.iter().cloned().chain(internal),
            usize::MAX,
        ),
        terminology,
        special_notes: given.special_notes.clone(),
        user_impact_keywords: given.user_impact_keywords.clone(),
        include_internal_changes: given.include_internal_changes,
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
