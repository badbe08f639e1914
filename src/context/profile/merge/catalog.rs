//! The features and the personas of all sources, each once.

use rustc_hash::FxHashSet;

use super::MAX_LISTED;
use crate::base::names::fold;
use crate::base::{paths, text};
use crate::context::profile::model::{Catalog, Feature, Persona};
use crate::context::profile::sources::{self, Rank, Source};
use crate::context::profile::{distinct, features};

pub fn personas(sources: &[Source]) -> Vec<Persona> {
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

/// The words of a feature's name, each between spaces.
fn wording(feature: &Feature) -> String {
    let name = feature.user_facing_name.to_lowercase();
    let words: Vec<_> = text::words(&name).filter(|it| *it != "and").collect();
    format!(" {} ", words.join(" "))
}

pub fn catalog(sources: &[Source]) -> Catalog {
    const MOST_COMPARED: usize = 200;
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
    let (mut listed, mut said) = (Vec::new(), Vec::<String>::new());
    for source in &listing {
        // A later page's "Import & export" is the README's "Import and export to many formats".
        let is_new = |feature: &&Feature| {
            let name = wording(feature);
            name.split_whitespace().count() < 2 || !said.iter().any(|it| it.contains(&name))
        };
        let new: Vec<_> = source
            .digest
            .features
            .features
            .iter()
            .filter(is_new)
            .collect();
        said.extend(new.iter().copied().map(wording));
        said.truncate(MOST_COMPARED);
        listed.extend(new);
    }
    // How it is built, as told to an agent or a contributor, adds nothing to a list of what it does.
    let has_list = !listing.is_empty();
    let implied = sources
        .iter()
        .filter(is_general)
        .filter(|source| {
            source.rank == Rank::Readme || !has_list || source.digest.features.is_headed
        })
        .flat_map(|source| &source.digest.structure.features);
    let mut keys = FxHashSet::default();
    let keyed = listed
        .into_iter()
        .chain(implied)
        .map(|feature| (features::key(&feature.user_facing_name), feature.clone()));
    keyed
        .filter(|(key, _)| !key.is_empty() && keys.insert(key.clone()))
        .collect()
}
