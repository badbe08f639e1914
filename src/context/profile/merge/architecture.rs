//! The product's components, touchpoints and internals, from its docs and its members' own.

use super::MAX_LISTED;
use crate::base::paths;
use crate::context::profile::config::Config;
use crate::context::profile::distinct;
use crate::context::profile::model::Architecture;
use crate::context::profile::sources::{self, Rank, Source};
use crate::context::profile::structure::{self, MATTERS};
use crate::project::Project;

pub fn architecture(project: &Project, config: &Config, sources: &[Source]) -> Architecture {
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
    let folders = crate::context::codebase::members(project)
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

pub fn matters(sources: &[Source]) -> impl Iterator<Item = String> {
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
