//! Rust: clap's derive macros and builder, structopt, argh and bpaf.

use heck::{ToKebabCase, ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

use super::specs;
use crate::base::names::fold;
use crate::base::text::listed;
use crate::code::options::reader::{Draft, Reader, links};
use crate::code::syntax::{Call, Item, ItemKind, Span, Tok};

const ATTRIBUTES: &str = "arg clap command structopt argh bpaf";
const PARSERS: &str = "Parser Subcommand StructOpt Clap Bpaf";
/// The derives that make a type a group of flags or subcommands.
const GROUPS: &str = "Args Parser Subcommand StructOpt Clap";
/// Other crates' groups whose few flags are accepted anyway.
const KNOWN_GROUPS: &str = "Verbosity";
const ALIASES: &str = "alias aliases visible_alias visible_aliases short_alias short_aliases visible_short_alias \
    visible_short_aliases";
/// Methods that clap's `Command` has and the standard library's lacks.
const COMMAND_METHODS: &str =
    "about long_about subcommand subcommands version alias visible_alias hide";

/// One `key`, `key = value` or `key(value)`, of an attribute or a builder.
type Property<'a> = (&'a str, Span<'a>);

pub(super) fn read(reader: &mut Reader) {
    if reader.contains_any(&["#[arg(", "clap", "structopt", "argh", "bpaf", "Subcommand"]) {
        derived(reader);
    }
    if reader.contains_any(&["clap", "Arg::"]) {
        built(reader);
    }
}

fn derived<'a>(reader: &mut Reader<'a>) {
    for item in reader.source.outline() {
        if derives(item, GROUPS) {
            reader.found.groups.push(item.name.to_owned());
        }
        match (item.kind, item.parent()) {
            (ItemKind::Field, Some(parent)) => field(reader, item, parent),
            (ItemKind::Variant, Some(parent)) if derives(parent, PARSERS) => variant(reader, item),
            (ItemKind::Struct, _) => {
                let Some(name) = property(item, "name").and_then(|name| reader.text(name)) else {
                    continue;
                };
                if property(item, "subcommand").is_some() {
                    reader.command(&name, Vec::new(), false, item.line);
                } else if derives(item, PARSERS) {
                    reader.found.programs.push(name);
                }
            }
            _ => {}
        }
    }
    // A macro that writes fields hides them from the outline.
    reader.found.computes_flags |= reader.source.calls("arg").any(|call| {
        call.name.prev().is("[") && (call.after.next().is("$") || call.after.ahead(2).is("$"))
    });
}

fn derives(item: Item<'_>, traits: &str) -> bool {
    let derives = item
        .decorators()
        .filter(|attribute| attribute.has("derive"));
    derives
        .flat_map(Span::idents)
        .any(|name| listed(traits, name))
}

fn properties(item: Item<'_>) -> impl Iterator<Item = Property<'_>> {
    // `cfg_attr` holds attributes of its own.
    let attributes = item.decorators().flat_map(|attribute| {
        let is_conditional = attribute.first().is("cfg_attr");
        if is_conditional {
            attribute.get(1).group()
        } else {
            attribute
        }
        .top_level()
    });
    let ours = attributes.filter(|tok| listed(ATTRIBUTES, tok.text()));
    ours.flat_map(|tok| tok.next().group().split(","))
        .map(|part| {
            let value = if part.get(1).is("=") {
                part.skip(2)
            } else {
                part.get(1).group()
            };
            (part.first().text(), value)
        })
}

fn property<'a>(item: Item<'a>, wanted: &str) -> Option<Span<'a>> {
    properties(item)
        .find(|(key, _)| *key == wanted)
        .map(|(_, value)| value)
}

/// The name that clap gives to a field or a variant.
fn spelling(item: Item<'_>) -> String {
    let given = property(item, "name").or(property(item, "id"));
    if let Some(name) = given.and_then(Span::string) {
        return name.to_owned();
    }
    let mut outwards = std::iter::successors(Some(item), |item| item.parent());
    let style = outwards.find_map(|item| property(item, "rename_all")?.string());
    let name = item.name;
    match fold(style.unwrap_or_default()).trim_end_matches("case") {
        "snake" => name.to_snake_case(),
        "screamingsnake" => name.to_shouty_snake_case(),
        "camel" => name.to_lower_camel_case(),
        "pascal" => name.to_upper_camel_case(),
        "lower" => fold(name),
        "upper" => fold(name).to_uppercase(),
        "verbatim" => name.to_owned(),
        _ => name.to_kebab_case(),
    }
}

/// Notes the type from which a field or a variant takes flags or subcommands.
fn borrow_group(reader: &mut Reader, item: Item) {
    let names: Vec<_> = item.declared_type().idents().map(str::to_owned).collect();
    if !names.is_empty() && !names.iter().any(|name| listed(KNOWN_GROUPS, name)) {
        reader.found.borrowed_groups.push(names);
    }
}

fn field<'a>(reader: &mut Reader<'a>, item: Item<'a>, parent: Item<'a>) {
    if properties(item).next().is_none() {
        return;
    }
    if property(item, "flatten")
        .or(property(item, "subcommand"))
        .is_some()
    {
        borrow_group(reader, item);
    }
    let name = spelling(item);
    let mut draft = draft(reader, &name, properties(item));
    if property(item, "env").is_some_and(Span::is_empty) {
        let given = property(item, "name")
            .or(property(item, "id"))
            .and_then(Span::string);
        draft
            .variables
            .push(given.unwrap_or(item.name).to_shouty_snake_case());
    }
    let is_implied = ["option", "switch"]
        .iter()
        .any(|key| property(item, key).is_some());
    if is_implied && property(item, "long").is_none() {
        draft.add(&name);
    }
    // Versions of clap differ on whether an `id` renames the flag.
    if property(item, "long").is_some_and(Span::is_empty)
        && property(item, "id").or(property(item, "name")).is_some()
    {
        draft.derive(item.name);
    }
    if parent.kind == ItemKind::Variant {
        draft.owner = Some(spelling(parent));
    }
    reader.flag(draft, item.line);
}

fn variant<'a>(reader: &mut Reader<'a>, item: Item<'a>) {
    let has = |key| property(item, key).is_some();
    if has("external_subcommand") || has("skip") {
        return;
    }
    if !reader.contains("bpaf") {
        borrow_group(reader, item);
    }
    if has("flatten") {
        return;
    }
    let holds_commands = |field: Item| {
        property(field, "subcommand").is_some() && !field.declared_type().has("Option")
    };
    let is_group = property(item, "subcommand").is_some() || item.members().any(holds_commands);
    let name = spelling(item);
    reader.command(&name, aliases(properties(item)), is_group, item.line);
}

fn aliases<'a>(properties: impl Iterator<Item = Property<'a>>) -> Vec<String> {
    let lists = properties.filter(|(key, _)| listed(ALIASES, key));
    lists
        .flat_map(|(_, value)| value.strings())
        .map(str::to_owned)
        .collect()
}

fn draft<'a>(
    reader: &mut Reader<'a>,
    name: &str,
    properties: impl Iterator<Item = Property<'a>>,
) -> Draft {
    let mut draft = Draft::default();
    let mut aliases = Vec::new();
    for (key, value) in properties {
        match key {
            "long" if value.is_empty() => draft.names.push(format!("--{name}")),
            "long" => draft.names.extend(
                reader
                    .flag_name(value)
                    .map(|name| format!("--{}", name.trim_start_matches('-'))),
            ),
            "short" if value.is_empty() => draft.add_all(name.get(..1)),
            "short" => draft.add_all(reader.text(value).as_deref()),
            "env" if !value.is_empty() => draft.variables.extend(reader.text(value)),
            "default_value" | "default_value_t" | "default" => {
                draft.default = Some(reader.value(value))
            }
            _ if listed(ALIASES, key) => aliases.extend(value.strings()),
            _ => {}
        }
    }
    draft.add_all(aliases);
    draft
}

fn built<'a>(reader: &mut Reader<'a>) {
    let property = |call: Call<'a>| (call.name.text(), call.arguments);
    for call in
        reader.calls(|name| matches!(name, "new" | "with_name" | "long" | "arg" | "from_usage"))
    {
        let line = call.name.line();
        match (call.name.behind(2).text(), call.name.text()) {
            ("Arg", "new" | "with_name") => {
                let draft = draft(reader, "", call.chain().map(property));
                reader.flag(draft, line);
            }
            // A helper has made the `Arg`.
            (_, "long") if call.name.prev().is(".") && !call.receiver().has("Arg") => {
                let draft = draft(reader, "", links(call).map(property));
                reader.flag(draft, line);
            }
            (_, "arg") if call.name.next().is("!") => usage(reader, call, call.arguments.text()),
            (_, "from_usage") => usage(reader, call, call.arguments.first().string().unwrap_or("")),
            ("Command" | "App" | "SubCommand", "new" | "with_name") => command(reader, call),
            _ => {}
        }
    }
}

fn usage<'a>(reader: &mut Reader<'a>, call: Call<'a>, text: &str) {
    let mut draft = draft(
        reader,
        "",
        call.chain().map(|link| (link.name.text(), link.arguments)),
    );
    let from_dash = text
        .split_once(": ")
        .filter(|(id, _)| !id.contains(' '))
        .map_or(text, |(_, rest)| rest);
    specs::add_spec(&mut draft, &from_dash.replace('"', ""));
    reader.flag(draft, call.name.line());
}

fn command<'a>(reader: &mut Reader<'a>, call: Call<'a>) {
    let start: Tok = call.receiver().first();
    let is_nested = start.behind(2).is("subcommand");
    let has = |method: &str| call.chain().any(|link| link.name.is(method));
    if !is_nested
        && !call
            .chain()
            .any(|link| listed(COMMAND_METHODS, link.name.text()))
    {
        return;
    }
    if !is_nested && has("version") {
        return reader.found.programs.extend(reader.text(call.arguments));
    }
    if let Some(name) = reader.command_name(call.arguments) {
        let aliases = aliases(call.chain().map(|link| (link.name.text(), link.arguments)));
        reader.command(&name, aliases, has("subcommand_required"), call.name.line());
    }
}
