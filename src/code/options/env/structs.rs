//! Go structs that are filled from the environment by envconfig, caarlos0/env, cleanenv, viper or
//! koanf. A nested struct's variables start with the name of the field that holds it.

use heck::ToShoutySnakeCase;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::options::reader::Reader;
use crate::code::options::{Usage, Value};
use crate::code::syntax::{Item, ItemKind, Language};

const NAME_TAGS: [&str; 4] = ["env", "envconfig", "mapstructure", "koanf"];
/// Structs that hold each other many times over would give names without end.
const MAX_FIELDS: usize = 4000;
const MAX_PREFIX: usize = 100;

pub(super) fn read(reader: &mut Reader) {
    let signs = [
        "env:\"",
        "envconfig",
        "split_words:",
        "mapstructure:",
        "koanf:",
    ];
    if reader.source.language != Language::Go || !reader.contains_any(&signs) {
        return;
    }
    let structs: Vec<_> = reader
        .source
        .outline()
        .filter(|item| item.kind == ItemKind::Struct)
        .collect();
    let by_name: FxHashMap<_, _> = structs.iter().map(|item| (item.name, *item)).collect();
    let nested: FxHashSet<_> = structs
        .iter()
        .flat_map(|item| item.members())
        .map(type_name)
        .collect();
    // Envconfig names every field, and the other libraries only those with an `env` tag.
    let names_all = reader.contains_any(&signs[2..]) || !reader.contains(signs[0]);
    let roots = structs
        .iter()
        .rev()
        .filter(|item| !nested.contains(item.name));
    let mut pending: Vec<_> = roots.map(|item| (*item, String::new())).collect();
    let mut room = MAX_FIELDS;
    while let Some((holder, prefix)) = pending.pop().filter(|_| room > 0) {
        room -= 1;
        let embedded = holder
            .bases()
            .filter_map(|base| by_name.get(base.text()))
            .take(room);
        pending.extend(embedded.map(|base| (*base, prefix.clone())));
        for field in holder
            .members()
            .filter(|field| field.public && prefix.len() < MAX_PREFIX)
            .take(room)
        {
            room -= 1;
            let tag = NAME_TAGS.iter().find_map(|key| field.tag(key));
            let given = tag
                .and_then(|tag| tag.split(',').next())
                .filter(|name| !name.is_empty());
            let name = format!(
                "{prefix}{}",
                given.unwrap_or(field.name).to_shouty_snake_case()
            );
            let inner = by_name
                .get(type_name(field))
                .copied()
                .or(field.members().next().map(|_| field));
            if let Some(inner) = inner {
                let stated = field
                    .tag("envPrefix")
                    .or(field.tag("env-prefix"))
                    .or(tag.and_then(|tag| option(tag, "prefix=")));
                let is_flat = !names_all || tag.is_some_and(|tag| tag.contains("squash"));
                let own = if is_flat {
                    prefix.clone()
                } else {
                    format!("{name}_")
                };
                pending.push((
                    inner,
                    stated.map_or(own, |stated| format!("{prefix}{stated}")),
                ));
            } else if given.is_some() || names_all {
                leaf(reader, field, &name, given, tag);
            }
        }
    }
}

fn leaf(reader: &mut Reader, field: Item<'_>, name: &str, given: Option<&str>, tag: Option<&str>) {
    let tagged = ["default", "envDefault", "env-default"]
        .iter()
        .find_map(|key| field.tag(key));
    let default = tagged
        .or(tag.and_then(|tag| option(tag, "default=")))
        .map(|text| Value::Literal(text.to_owned()));
    reader.variable(name, Usage::Derived, default, field.line);
    // Envconfig also tries the tag alone.
    if let Some(given) = given.filter(|given| *given != name && field.tag("envconfig").is_some()) {
        reader.variable(&given.to_uppercase(), Usage::Derived, None, field.line);
    }
    let declared = field.declared_type();
    if type_name(field).starts_with(char::is_uppercase)
        && !declared.has("time")
        && !declared.has("url")
    {
        reader.variable(&format!("{name}_"), Usage::Derived, None, field.line);
    }
}

fn type_name(field: Item<'_>) -> &str {
    field.declared_type().last().text()
}

fn option<'a>(tag: &'a str, key: &str) -> Option<&'a str> {
    tag.split(',')
        .find_map(|part| part.trim().strip_prefix(key))
}
