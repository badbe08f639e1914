//! The product's name, description, vision and audience, each from the highest source that has one.

use crate::base::names::fold;
use crate::base::{log, paths, text};
use crate::context::ContextFile;
use crate::context::profile::audience;
use crate::context::profile::model::Metadata;
use crate::context::profile::nature::{self, Nature};
use crate::context::profile::sources::{self, Rank, Source};
use crate::context::prose::{clipped, tidy};
use crate::project::Project;

const NAMELESS: &str = "this project";
const GENERIC_DESCRIPTION: &str = "A software project";

pub fn metadata(project: &Project, sources: &[Source]) -> (Metadata, Nature) {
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
        .or_else(|| solution_name(project))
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
        target_audience: audience::merged(
            general.map(|source| &source.digest.readers),
            nature,
            !sources.is_empty() && nature::is_open_server(project),
            &description,
        ),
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

/// A .NET solution has no name but its file's.
fn solution_name(project: &Project) -> Option<String> {
    let files = project.tree.children("");
    let solutions: Vec<_> = files
        .filter(|it| text::listed("sln slnx", paths::extension(it)))
        .collect();
    let shortest = solutions.into_iter().min_by_key(|it| it.len())?;
    Some(tidy(paths::stem(shortest))).filter(|name| !name.is_empty())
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
            let origin = project.tree.repo.config(crate::context::ORIGIN)?;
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
