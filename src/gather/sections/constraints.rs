//! Constraints Detected: what the feature will have to work with.

use std::collections::BTreeSet;

use super::entities::BELONGS_TO;
use super::{best, guides, names};
use crate::base::names::fold;
use crate::base::paths;
use crate::context::Models;
use crate::context::codebase::{MarkerKind, is_frameworks};
use crate::context::markdown::code;
use crate::gather::kind::Kind;
use crate::gather::report::{Entity, Relation, Statement};
use crate::gather::search::Search;
use crate::gather::words;

const MAX_EACH: usize = 3;
const MIN_MENTIONS: u8 = 4;
const MIN_COMMITS_TOGETHER: usize = 3;
const MONEY_WORDS: &str =
    "billing, charge, checkout, invoice, pay, payment, payout, price, refund, subscription";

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
        file.kind == Kind::Code
            && is_webhook(file.path)
            && file.language.is_some_and(|it| it.is_program())
    });
    let knowing = files.filter_map(|file| {
        let entity = entities.first()?;
        let line = search.line_with(file, &entity.name)?;
        // A mention or two may be plain English, as in "error reading the body".
        let name = words::phrase(&entity.name);
        let mut hits = search.corpus.files[file].index.hits(&name);
        let mut used = search.uses[file].iter().map(|it| search.path(*it));
        if !hits.all(|hit| hit.count >= MIN_MENTIONS) && !used.any(|path| path == entity.path) {
            return None;
        }
        let terms = (0..search.query.terms.len()).filter(|term| search.matches.has(file, *term));
        let detail = format!("webhook code deals with {}", code(&entity.name));
        let statement = Statement::new("Webhooks", detail, (search.path(file), line));
        Some((search.matches.weigh(&terms.collect::<Vec<_>>()), statement))
    });
    let own = search.best_files().iter().find_map(|&file| {
        let place = (search.path(file), search.line_with(file, "webhook")?);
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
        let is_distinctive = words::pieces(&flag.name).nth(1).is_some();
        let named = search.best_naming(&flag.name).filter(|_| is_distinctive);
        let (why, place) = match named {
            Some(place) => ("is named in a related file", place),
            None if search.is_named(&flag.name) || search.fit(&flag.name).is_some() => {
                ("has the prompt's words", (flag.path.as_str(), flag.line))
            }
            None => return None,
        };
        let weight = search.weigh(&flag.name);
        Some((
            weight,
            Statement::new("Feature flag", format!("{} {why}", code(&flag.name)), place),
        ))
    });
    best(near, MAX_EACH)
}

fn tenancy(search: &Search, entities: &[Entity]) -> Vec<Statement> {
    let codebase = search.project.codebase();
    let keys = codebase.tenancy.iter().chain(&codebase.owner_key);
    let name_of_kind = if codebase.tenancy.is_empty() {
        "Ownership"
    } else {
        "Tenancy"
    };
    let mut seen = BTreeSet::new();
    let near = keys
        .filter(|key| seen.insert(&key.tenant))
        .filter_map(|key| {
            let carries = |entity: &&Entity| {
                // A relation to a tenant shows the key. One to a user may be by another, such as
                // `author_id`.
                let is_owned = |it: &Relation| {
                    it.kind == BELONGS_TO && it.target == key.tenant && !codebase.tenancy.is_empty()
                };
                // The field `team` implies `team_id`. A relation alone may go by another column.
                let implies = |field: &String| fold(field) + "id" == fold(&key.name);
                entity.fields.iter().any(|it| fold(it) == fold(&key.name))
                    || entity.relations.iter().any(is_owned)
                        && (entity.fields.is_empty() || entity.fields.iter().any(implies))
            };
            let carriers: Vec<_> = entities.iter().filter(carries).collect();
            let (name, tenant) = (code(&key.name), code(&key.tenant));
            let mut detail = format!("{name} ties rows to their {tenant}");
            if !carriers.is_empty() {
                let carriers = carriers.iter().map(|it| &it.name);
                detail += &format!(", as in {}", names(carriers, MAX_EACH));
            }
            let place = carriers.first().map(|it| (it.path.as_str(), it.line));
            let place = place.or_else(|| search.best_naming(&key.name))?;
            Some(Statement::inferred(name_of_kind, detail, place))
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

fn payments(search: &Search) -> Vec<Statement> {
    let is_about_money = !search.query.within(MONEY_WORDS).is_empty();
    let providers = search.project.codebase().payments.iter();
    let near = providers
        .filter(|it| is_about_money || search.is_named(&it.name))
        .map(|it| {
            let detail = format!("money goes through {}", code(&it.name));
            Statement::new("Payments", detail, (&it.path, it.line))
        });
    near.take(MAX_EACH).collect()
}

/// The catalogue that the related files take their text from.
fn translations(search: &Search) -> Option<Statement> {
    let shown = search
        .related
        .iter()
        .flat_map(|file| &search.matches.files[*file].shows);
    let mut shown = shown.map(|at| &search.matches.shown[*at]);
    let shown = shown.find(|it| !is_frameworks(it.path))?;
    let mut detail = "a related file takes text from a catalogue".to_owned();
    let locales = search.project.codebase().locales.len();
    if locales > 1 {
        detail += ", which has translations";
    }
    Some(Statement::inferred(
        "Interface strings",
        detail,
        (shown.path, shown.line),
    ))
}

/// Generated files that are related, or that mostly change when one of the best files does.
fn generated(search: &Search) -> Vec<Statement> {
    let follows = |file: usize, source: &usize| {
        let commits = search.commits.iter().filter(|it| it.files.contains(source));
        let together = commits
            .clone()
            .filter(|it| it.files.contains(&file))
            .count();
        together >= MIN_COMMITS_TOGETHER && 2 * together >= commits.count()
    };
    let files = search
        .corpus
        .ranked()
        .filter(|it| search.corpus.files[*it].is_generated);
    let changed: BTreeSet<_> = search.commits.iter().flat_map(|it| &it.files).collect();
    let found = files.filter_map(|file| {
        let path = search.path(file);
        let mut detail = format!("{} is written by a tool", code(paths::name(path)));
        if !search.related.contains(&file) {
            let mut sources = search
                .best_files()
                .iter()
                .filter(|_| changed.contains(&file));
            let source = sources.find(|source| follows(file, source))?;
            detail += &format!(
                ", and mostly changes when {} does",
                code(search.path(*source))
            );
        }
        Some(Statement::new("Generated code", detail, (path, 1)))
    });
    found.take(MAX_EACH).collect()
}
