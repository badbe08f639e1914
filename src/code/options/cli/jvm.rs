//! Java and Kotlin: picocli, JCommander, args4j and Clikt.

use heck::ToKebabCase;

use super::specs;
use crate::code::options::reader::{Reader, keyword, strings};
use crate::code::syntax::{Call, Item};

pub(super) fn read<'a>(reader: &mut Reader<'a>) {
    if reader.contains_any(&["picocli", "jcommander", "args4j"]) {
        for call in reader.calls(|name| matches!(name, "Option" | "Parameter" | "Command")) {
            annotation(reader, call);
        }
    }
    if reader.contains("clikt") {
        for item in reader.source.outline() {
            clikt_command(reader, item);
        }
        for call in reader.calls(|name| matches!(name, "option" | "eagerOption")) {
            clikt_option(reader, call);
        }
    }
}

fn annotation<'a>(reader: &mut Reader<'a>, call: Call<'a>) {
    let (name, aliases) = (
        call.arguments.keyword("name"),
        strings(call.arguments.keyword("aliases")),
    );
    let line = call.name.line();
    if call.name.is("Command") {
        let Some(name) = name.and_then(|name| reader.command_name(name)) else {
            return;
        };
        if keyword(call.arguments, &["version", "versionProvider"]).is_some() {
            reader.found.programs.push(name.clone());
        }
        reader.command(&name, aliases, false, line);
        return;
    }
    let mut draft = specs::draft(reader, call);
    draft.add_all(
        strings(name)
            .iter()
            .chain(&aliases)
            .map(String::as_str)
            .filter(|name| name.starts_with('-')),
    );
    // Without `defaultValue`, the field's initial value is the default.
    let field = call.after.statement();
    let initial = field
        .top_level()
        .find(|tok| tok.is("="))
        .map(|equals| field.from(equals.next()));
    draft.default = draft.default.or(initial.map(|value| reader.value(value)));
    reader.flag(draft, line);
}

fn clikt_command(reader: &mut Reader, class: Item<'_>) {
    let Some(base) = class
        .bases()
        .find(|base| base.text().ends_with("CliktCommand"))
    else {
        return;
    };
    let arguments = base.last().next().group();
    let given = arguments
        .keyword("name")
        .unwrap_or(arguments)
        .first()
        .string();
    let derived = class
        .name
        .strip_suffix("Command")
        .unwrap_or(class.name)
        .to_kebab_case();
    reader.command(given.unwrap_or(&derived), Vec::new(), false, class.line);
}

fn clikt_option<'a>(reader: &mut Reader<'a>, call: Call<'a>) {
    const LONGEST_TYPE: usize = 16;
    let mut draft = specs::draft(reader, call);
    if draft.names.is_empty() && call.name.prev().is("by") {
        let mut before = (2..LONGEST_TYPE).map(|distance| call.name.behind(distance));
        draft.derive(
            before
                .find(|tok| tok.is_any(&["val", "var"]))
                .map_or("", |tok| tok.next().text()),
        );
    }
    for link in call.chain() {
        match link.name.text() {
            "default" => draft.default = Some(reader.value(link.argument(0))),
            "flag" | "switch" => draft.add_all(
                link.arguments
                    .strings()
                    .filter(|name| name.starts_with('-')),
            ),
            _ => {}
        }
    }
    reader.flag(draft, call.name.line());
}
