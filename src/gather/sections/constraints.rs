//! Constraints Detected: what the feature will have to work with.

use super::{best, guides, names};
use crate::context::codebase::MarkerKind;
use crate::context::markdown::code;
use crate::gather::kind::Kind;
use crate::gather::report::{Entity, Statement};
use crate::gather::search::Search;
use crate::paths;
use crate::text::counted;

const MAX_EACH: usize = 3;

pub fn constraints(search: &Search, entities: &[Entity]) -> Vec<Statement> {
    if search.related.is_empty() {
        return Vec::new();
    }
    let mut found = Vec::from_iter(webhooks(search, entities));
    found.extend(flags(search));
    found.extend(tenancy(search, entities));
    found.extend(markers(search, entities));
    found.extend(payments(search));
    found.extend(translations(search));
    found.extend(generated(search));
    found.extend(guides::rules(search));
    found
}

/// Webhook code that knows the feature's main entity, or else a related file that has some.
fn webhooks(search: &Search, entities: &[Entity]) -> Option<Statement> {
    let is_webhook = |path: &str| path.contains("ebhook") || path.contains("WebHook");
    let files = search.corpus.ranked().filter(|file| {
        let file = &search.corpus.files[*file];
        file.kind == Kind::Code && is_webhook(file.path)
    });
    let knowing = files.filter_map(|file| {
        let entity = entities.first()?;
        let line = search.line_naming(file, &entity.name)?;
        let terms = (0..search.query.terms.len()).filter(|term| search.matches.has(file, *term));
        let detail = format!("webhook code deals with {}", code(&entity.name));
        let statement = Statement::new("Webhooks", detail, (search.path(file), line));
        Some((search.matches.weigh(&terms.collect::<Vec<_>>()), statement))
    });
    let own = search.related.iter().take(MAX_EACH).find_map(|&file| {
        let place = (search.path(file), search.line_naming(file, "webhook")?);
        Some(Statement::new(
            "Webhooks",
            "a related file deals with them".into(),
            place,
        ))
    });
    best(knowing, 1).pop().or(own)
}

fn flags(search: &Search) -> Vec<Statement> {
    let flags = search.project.codebase().flags.iter();
    let near = flags.filter_map(|flag| {
        let is_distinctive = crate::gather::words::pieces(&flag.name).nth(1).is_some();
        let named = search.related_naming(&flag.name).filter(|_| is_distinctive);
        let (why, place) = match named {
            Some(place) => ("is named in a related file", place),
            None if search.is_named(&flag.name) || search.fit(&flag.name).is_some() => {
                ("has the prompt's words", (flag.path.as_str(), flag.line))
            }
            None => return None,
        };
        let weight = search.matches.weigh(&search.query.within(&flag.name));
        Some((
            weight,
            Statement::new("Feature flag", format!("{} {why}", code(&flag.name)), place),
        ))
    });
    best(near, MAX_EACH)
}

fn tenancy(search: &Search, entities: &[Entity]) -> Vec<Statement> {
    let keys = search.project.codebase().tenancy.iter();
    let near = keys.filter_map(|key| {
        let carries = |entity: &&Entity| {
            let is_owned = |it: &crate::gather::report::Relation| {
                it.kind == "belongs to" && it.target == key.tenant
            };
            entity.fields.contains(&key.name) || entity.relations.iter().any(is_owned)
        };
        let carriers: Vec<_> = entities.iter().filter(carries).collect();
        let (name, tenant) = (code(&key.name), code(&key.tenant));
        let mut detail = format!(
            "{name} ties the rows of {} entities to a {tenant}",
            key.entities
        );
        let Some(first) = carriers.first() else {
            return Some(Statement::new(
                "Tenancy",
                detail,
                search.related_naming(&key.name)?,
            ));
        };
        detail += &format!(
            ", among them {}",
            names(carriers.iter().map(|it| &it.name), MAX_EACH)
        );
        Some(Statement::new("Tenancy", detail, (&first.path, first.line)))
    });
    near.take(MAX_EACH).collect()
}

fn markers(search: &Search, entities: &[Entity]) -> Vec<Statement> {
    let kinds = [
        (MarkerKind::SoftDelete, "Soft deletion"),
        (MarkerKind::Audit, "Audit trail"),
        (MarkerKind::Translation, "Translated fields"),
    ];
    let found = kinds.into_iter().filter_map(|(kind, name)| {
        let markers = search.project.codebase().markers.iter();
        markers.filter(|it| it.kind == kind).find_map(|marker| {
            let entity = entities
                .iter()
                .find(|it| it.fields.contains(&marker.name))?;
            let detail = format!("{} has {}", code(&entity.name), code(&marker.name));
            Some(Statement::new(name, detail, (&entity.path, entity.line)))
        })
    });
    found.collect()
}

fn payments(search: &Search) -> Option<Statement> {
    search.project.codebase().payments.iter().find_map(|it| {
        let detail = format!("a related file deals with {}", code(&it.name));
        Some(Statement::new(
            "Payments",
            detail,
            search.related_naming(&it.name)?,
        ))
    })
}

/// The catalogue that the related files take their text from.
fn translations(search: &Search) -> Option<Statement> {
    let mut shown = search
        .related
        .iter()
        .flat_map(|file| &search.matches.files[*file].shows);
    let shown = &search.matches.shown[*shown.next()?];
    let mut detail = "the related files take their text from a catalogue".to_owned();
    let locales = search.project.codebase().locales.len();
    if locales > 1 {
        detail += &format!(", in {}", counted(locales, "language"));
    }
    Some(Statement::new(
        "Interface strings",
        detail,
        (shown.path, shown.line),
    ))
}

/// Generated files that mostly change when the best files do.
fn generated(search: &Search) -> Vec<Statement> {
    let files = search.corpus.files.iter().enumerate();
    let found = files
        .filter(|(_, it)| it.is_generated)
        .filter_map(|(file, it)| {
            let commits: Vec<_> = search
                .commits
                .iter()
                .filter(|it| it.files.contains(&file))
                .collect();
            let source = search.related.iter().take(MAX_EACH).find(|source| {
                let together = commits
                    .iter()
                    .filter(|it| it.files.contains(source))
                    .count();
                together >= MAX_EACH
                    && 2 * together
                        >= search
                            .commits
                            .iter()
                            .filter(|it| it.files.contains(source))
                            .count()
            })?;
            let name = code(paths::name(it.path));
            let detail = match *source == file {
                true => format!("{name} is written by a tool"),
                false => format!(
                    "{name} is written by a tool, and mostly changes when {} does",
                    code(search.path(*source))
                ),
            };
            Some(Statement::new("Generated code", detail, (it.path, 1)))
        });
    found.take(MAX_EACH).collect()
}
