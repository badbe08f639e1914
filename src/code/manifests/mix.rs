//! `mix.exs`. Dependencies add tasks of their own, so its aliases are never the whole list.

use super::{Defined, Item, Manifest, Runtime, literal};
use crate::code::syntax::{ItemKind, Source, Span};

pub(super) fn read(source: &Source, manifest: &mut Manifest) {
    let Some(project) = returned_by(source, "project") else {
        return;
    };
    let text = |key| text(source, project.keyword(key)?);
    manifest.name = text("app");
    manifest.version = text("version");
    manifest.description = text("description");
    manifest.repository = text("source_url");
    manifest.require(Runtime::Elixir, text("elixir"));
    if let Some(folder) = text("apps_path") {
        manifest
            .members
            .extend(Item::new(&format!("{}/*", folder.text), folder.line));
    }

    let list = |key| {
        let value = project.keyword(key)?;
        match value.first().ident() {
            Some(function) => returned_by(source, function),
            None => Some(value.first().group()),
        }
    };
    for entry in list("deps").into_iter().flat_map(|deps| deps.split(",")) {
        let entry = entry.unwrapped();
        if let Some(name) = literal(entry.first()) {
            let is_aid = entry
                .keyword("only")
                .is_some_and(|it| !it.strings().any(|env| env == "prod"));
            manifest.depend(
                &name.text,
                entry.get(2).string().unwrap_or_default(),
                is_aid,
                name.line,
            );
        }
    }
    for (key, steps) in list("aliases").into_iter().flat_map(Span::pairs) {
        let name = key.name().unwrap_or_default();
        // `test: ["ecto.create", "test"]` only wraps a task that is there without it too.
        if !steps
            .strings()
            .any(|step| step.split(' ').next() == Some(name))
        {
            manifest.define(Defined::Task, name, steps.text(), key.line());
        }
    }
}

/// What is inside the list with which a function ends.
fn returned_by<'a>(source: &'a Source<'a>, function: &str) -> Option<Span<'a>> {
    let item =
        (source.outline()).find(|item| item.kind == ItemKind::Function && item.name == function)?;
    let body = if item.body().is_empty() {
        item.tok.statement()
    } else {
        item.body()
    };
    Some(body.top_level().filter(|tok| tok.is("[")).last()?.group())
}

/// A string or an atom, which may be given by a module's attribute.
fn text(source: &Source, value: Span) -> Option<Item> {
    if !value.first().is("@") {
        return literal(value.first());
    }
    let mut constants = source
        .outline()
        .filter(|item| item.kind == ItemKind::Constant);
    literal(
        constants
            .find(|item| value.get(1).is(item.name))?
            .value()
            .first(),
    )
}
