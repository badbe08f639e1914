//! Swift: swift-argument-parser.

use heck::ToKebabCase;

use crate::code::options::reader::{Draft, Reader, strings};
use crate::code::syntax::{Item, Span};

pub(super) fn read<'a>(reader: &mut Reader<'a>) {
    if !reader.contains_any(&["ArgumentParser", "ParsableCommand"]) {
        return;
    }
    // A keyword is a name only between backticks, and the outline passes over it.
    for property in reader.source.find(&["var", "`", "<ident>", "`"]) {
        reader.flag(Draft::named(property.ahead(2).text()), property.line());
    }
    for item in reader.source.outline() {
        if item.bases().any(|base| base.text().ends_with("Command")) {
            command(reader, item);
        } else if let Some(arguments) = item
            .decorated("Option")
            .chain(item.decorated("Flag"))
            .next()
        {
            flag(reader, item, arguments);
        } else if item.bases().any(|base| base.text() == "EnumerableFlag") {
            for case in item.members() {
                reader.flag(Draft::named(&case.name.to_kebab_case()), case.line);
            }
        }
    }
}

fn command<'a>(reader: &mut Reader<'a>, item: Item<'a>) {
    let configuration = item.members().find(|member| member.name == "configuration");
    let arguments =
        configuration.and_then(|member| member.value().calls("CommandConfiguration").next());
    let setting = |key| arguments.and_then(|call| call.arguments.keyword(key));
    let given = setting("commandName").and_then(|name| reader.command_name(name));
    let name = given.unwrap_or_else(|| item.name.to_kebab_case());
    if item.decorated("main").next().is_some() || setting("version").is_some() {
        reader.found.programs.push(name);
    } else {
        let is_group = setting("subcommands").is_some() && setting("defaultSubcommand").is_none();
        reader.command(&name, strings(setting("aliases")), is_group, item.line);
    }
}

fn flag<'a>(reader: &mut Reader<'a>, item: Item<'a>, arguments: Span<'a>) {
    let mut draft = Draft::default();
    let names = arguments.keyword("name");
    let has = |word| names.is_some_and(|names| names.has(word));
    draft.add_all(names.into_iter().flat_map(Span::strings));
    if names.is_none() || has("long") || has("shortAndLong") {
        draft.derive(item.name);
    }
    if has("short") || has("shortAndLong") {
        draft.add_all(item.name.get(..1));
    }
    draft.is_negatable = arguments.has("prefixedNo");
    if arguments.has("prefixedEnableDisable") {
        draft.derive(&format!("enable-{}", item.name));
        draft.derive(&format!("disable-{}", item.name));
    }
    draft.default = (!item.value().is_empty()).then(|| reader.value(item.value()));
    reader.flag(draft, item.line);
}
