//! What to stress, what to play down and what to call things: the settings first, then the docs.

use super::architecture::matters;
use crate::base::log;
use crate::base::names::fold;
use crate::context::profile::distinct;
use crate::context::profile::model::Instructions;
use crate::context::profile::sources::{self, Rank, Source};
use crate::context::profile::vocabulary::THEMES;

pub fn instructions(given: &Instructions, sources: &[Source]) -> Instructions {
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
