//! JavaScript: commander, cac, sade and yargs, and the libraries that take a table of options, such
//! as Node's `parseArgs`, meow, citty, gunshi and oclif.

use heck::ToKebabCase;

use super::{specs, yargs};
use crate::code::options::Leniency;
use crate::code::options::reader::{Draft, Reader, assigned_to, keyword, strings};
use crate::code::syntax::{Call, Span, Tok};

const TABLE_LIBRARIES: &[&str] = &[
    "yargs",
    "parseArgs",
    "meow",
    "citty",
    "gunshi",
    "cleye",
    "@oclif",
    "clerc",
    "command-line-args",
];
const UNDECLARED_LIBRARIES: &[&str] = &["minimist", "optimist", "'mri'", "\"mri\""];
/// Libraries that take a flag only as it is declared, and those that take it in camel case too.
const EXACT_LIBRARIES: &[&str] = &[
    "commander",
    "@oclif",
    "command-line-args",
    "node:util",
    "'util'",
    "\"util\"",
];
const LENIENT_LIBRARIES: &[&str] = &[
    "yargs", "meow", "citty", "gunshi", "cleye", "clerc", "'cac'", "\"cac\"", "'sade'", "\"sade\"",
];
const TYPES: &[&str] = &[
    "boolean", "string", "number", "array", "count", "enum", "custom", "Boolean", "String",
    "Number",
];

pub(super) fn read(reader: &mut Reader) {
    if reader.contains_any(&["ption(", ".command(", "commander"]) {
        chained(reader);
    }
    if reader.contains_any(TABLE_LIBRARIES) {
        tables(reader);
    }
    if reader.contains_any(UNDECLARED_LIBRARIES) {
        settings(reader);
        properties(reader, &["argv"]);
    } else if reader.contains("argv")
        && reader.contains_any(&["startsWith(\"--\")", "startsWith('--')"])
    {
        // A hand-written loop puts any flag into a table, so the flags are the keys that are read.
        properties(reader, &["argv", "args", "flags"]);
    }
    if reader.contains("yargs") {
        yargs::read(reader);
    }
    if !reader.found.flags.is_empty() && !is_exact(reader) {
        reader.found.leniency = Leniency::CamelCase;
    }
}

fn is_exact(reader: &Reader) -> bool {
    let mut named = EXACT_LIBRARIES
        .iter()
        .filter(|library| reader.contains(library));
    // Node's `util` is imported for much else.
    named.any(|library| !library.contains("util") || reader.contains("parseArgs"))
        && !reader.contains_any(LENIENT_LIBRARIES)
}

fn chained<'a>(reader: &mut Reader<'a>) {
    let is_cli = reader.contains_any(&[
        "commander",
        "yargs",
        "cac(",
        "CAC",
        "sade",
        ".option(",
        ".action(",
    ]);
    // A subclass of commander's `Command` passes its name up.
    for call in reader
        .source
        .calls("super")
        .filter(|_| is_cli && reader.contains("extends Command"))
        .collect::<Vec<_>>()
    {
        reader.command(
            call.arguments.last().string().unwrap_or(""),
            Vec::new(),
            false,
            call.name.line(),
        );
    }
    let is_wanted = |name: &str| {
        name.ends_with("ption") || matches!(name, "command" | "Command" | "name" | "scriptName")
    };
    // The subcommand whose chain is being read, and the token that ends the chain.
    let mut owner: Option<(String, usize)> = None;
    for call in reader.calls(is_wanted) {
        match call.name.text() {
            "option" | "requiredOption" | "Option" | "createOption" | "helpOption" => {
                let owner = owner.as_ref().filter(|(_, end)| call.name.index < *end);
                option(reader, call, owner.map(|(name, _)| name.clone()));
            }
            "command" if is_cli && call.name.prev().is(".") => {
                let end = call.chain().last().unwrap_or(call).after.index;
                // Given a description, `command` returns the parent.
                owner = command(reader, call)
                    .filter(|_| call.argument(1).first().string().is_none())
                    .map(|name| (name, end));
            }
            "Command" | "name" | "scriptName" if is_cli && call.arguments.string().is_some() => {
                let start = if call.name.is("Command") {
                    call.name
                } else {
                    call.receiver().first()
                };
                if call.name.is("scriptName")
                    || start.is("program")
                    || assigned_to(start) == Some("program")
                {
                    reader.found.programs.extend(strings(Some(call.arguments)));
                } else if start.is("Command") {
                    command(reader, call);
                }
            }
            _ => {}
        }
    }
}

fn option<'a>(reader: &mut Reader<'a>, call: Call<'a>, owner: Option<String>) {
    let (first, line) = (call.argument(0), call.name.line());
    if call.argument(1).first().is("{") && !first.text().contains("--") {
        if let Some(name) = reader.flag_name(first) {
            described(reader, &name, call.argument(1).unwrapped(), line);
        }
        return;
    }
    let mut draft = Draft {
        owner,
        ..Draft::default()
    };
    match reader.text(first) {
        Some(spec) => specs::add_spec(&mut draft, &spec),
        None => {
            reader.found.computes_flags |=
                !call.argument(1).is_empty() && reader.contains("commander")
        }
    }
    let last = call.arguments.split(",").skip(2).last();
    let default = last.and_then(|last| {
        if last.first().is("{") {
            last.unwrapped().keyword("default")
        } else {
            Some(last)
        }
    });
    draft.default = default.map(|value| reader.default_or_fallback(value));
    for link in call
        .chain()
        .take_while(|_| !call.name.is_any(&["option", "requiredOption"]))
    {
        match link.name.text() {
            "default" => draft.default = Some(reader.value(link.argument(0))),
            "env" => draft.variables.extend(reader.text(link.arguments)),
            _ => {}
        }
    }
    // These libraries negate any flag, and take its name in either case.
    if !reader.contains("commander") && reader.contains_any(&["cac", "sade"]) {
        draft.is_negatable = true;
        let kebab: Vec<_> = draft
            .names
            .iter()
            .filter(|name| name.len() > 2)
            .map(|name| name.to_kebab_case())
            .collect();
        draft.add_all(kebab.iter().map(String::as_str));
    }
    reader.flag(draft, line);
}

fn command<'a>(reader: &mut Reader<'a>, call: Call<'a>) -> Option<String> {
    let first = call.argument(0);
    let own = || call.chain().take_while(|link| !link.name.is("command"));
    let named = own().filter(|link| link.name.is_any(&["alias", "aliases"]));
    let mut aliases: Vec<_> = named
        .flat_map(|link| strings(Some(link.arguments)))
        .collect();
    let usage = match first.first().text() {
        "{" => return None,
        "[" => {
            aliases = strings(Some(first));
            aliases.first()?.clone()
        }
        _ if first.len() == 1 && first.string().is_none() && reader.contains("yargs") => {
            return None;
        }
        _ => reader.command_name(first)?,
    };
    reader.found.forwards_commands |= usage.starts_with(['*', '$', '[', '<']);
    let is_leaf = own().any(|link| link.name.is_any(&["action", "argument", "arguments"]));
    let is_group = !is_leaf
        && !usage.contains(' ')
        && call.argument(1).is_empty()
        && own().any(|link| link.name.is("description"));
    let is_held = assigned_to(call.receiver().first()).is_some();
    let words: Vec<_> = usage
        .split(' ')
        .take_while(|word| !word.starts_with(['<', '[']))
        .collect();
    let recorded = words
        .iter()
        .map(|word| reader.command(word, aliases.clone(), is_group && is_held, call.name.line()));
    recorded.last()?.filter(|_| is_leaf)
}

fn tables<'a>(reader: &mut Reader<'a>) {
    // A JSON schema describes its properties in the same words.
    let mut schema_end = 0;
    for key in reader
        .source
        .all()
        .tokens()
        .filter(|key| key.next().is(":") && key.prev().is_any(&["{", ","]))
    {
        let (Some(name), value) = (key.name(), key.ahead(2)) else {
            continue;
        };
        if name == "properties" {
            schema_end = schema_end.max(value.after().index);
        } else if key.index < schema_end {
            continue;
        } else if value.matches(&["Flags", ".", "<ident>", "("]) {
            described(reader, name, value.ahead(4).group(), key.line());
        } else if value.is("{") && is_description(value.group()) {
            described(reader, name, value.group(), key.line());
        } else if let Some(flag) = value.string().filter(|_| name == "flag") {
            reader.flag(
                Draft {
                    is_negatable: true,
                    ..Draft::named(flag)
                },
                key.line(),
            );
        } else if name == "subCommands" && value.is("{") {
            for entry in value.group().split(",") {
                reader.command(
                    entry.first().name().unwrap_or(""),
                    Vec::new(),
                    false,
                    entry.first().line(),
                );
            }
        } else if let Some(usage) = value.string().filter(|_| names_command(key)) {
            reader.command(usage, Vec::new(), false, key.line());
        }
    }
    for pair in reader
        .source
        .find(&["[", "<string>", ",", "<ident>", "]"])
        .filter(|pair| pair.ahead(3).text().ends_with("Command"))
    {
        reader.command(
            pair.next().string().unwrap_or(""),
            Vec::new(),
            false,
            pair.line(),
        );
    }
}

fn is_description(fields: Span<'_>) -> bool {
    let kind = fields.keyword("type").filter(|kind| kind.len() <= 3);
    let is_typed = kind.is_some_and(|kind| {
        kind.tokens()
            .filter_map(Tok::name)
            .any(|name| TYPES.contains(&name))
    });
    is_typed
        || kind.is_none()
            && fields.keyword("describe").is_some()
            && fields.keyword("command").is_none()
}

/// Is this the key of `{ command: "serve", describe }` or of `define({ name: "serve" })`?
fn names_command(key: Tok<'_>) -> bool {
    let definer = if key.behind(3).is("meta") {
        key.behind(6)
    } else {
        key.behind(3)
    };
    key.is("command")
        && key
            .ahead(4)
            .is_any(&["describe", "description", "desc", "aliases"])
        || key.is("name") && definer.is_any(&["define", "defineCommand", "command"])
}

pub(super) fn described<'a>(reader: &mut Reader<'a>, name: &str, fields: Span<'a>, line: u32) {
    let mut draft = Draft::default();
    if !is_exact(reader) && name.len() > 1 {
        draft.add(&name.to_kebab_case());
    }
    draft.add(name);
    draft.is_negatable = !is_exact(reader) || reader.contains_any(&["allowNegative", "allowNo"]);
    for key in ["alias", "aliases", "short", "shortFlag", "char"] {
        draft.add_all(fields.keyword(key).into_iter().flat_map(Span::strings));
    }
    draft.default = keyword(fields, &["default", "defaultValue"])
        .map(|value| reader.default_or_fallback(value));
    draft.variables = strings(fields.keyword("env"));
    reader.flag(draft, line);
}

/// The flags and aliases that minimist and its like are told of.
fn settings(reader: &mut Reader) {
    let keys = reader.source.all().tokens().filter(|key| {
        key.is_any(&["alias", "boolean", "string", "default"])
            && key.next().is(":")
            && key.ahead(2).is_any(&["{", "["])
    });
    for key in keys {
        let table = key.ahead(2).group();
        let values = table
            .tokens()
            .filter(|tok| !key.is("default") && tok.string().is_some());
        for name in table.pairs().map(|(name, _)| name).chain(values) {
            let draft = Draft {
                is_negatable: true,
                ..Draft::named(name.name().unwrap_or_default())
            };
            reader.flag(draft, name.line());
        }
    }
}

/// Without declarations, a flag exists by being read: `argv.port`.
fn properties(reader: &mut Reader, tables: &[&str]) {
    let reads = reader.source.all().tokens().filter(|table| {
        table.is_any(tables) && table.next().is_any(&[".", "["]) && !table.prev().is(".")
    });
    for table in reads {
        let is_flag = |name: &&str| *name != "length" && !table.ahead(3).is("(");
        // In `args[index]`, the name is a variable's.
        let key = table.ahead(2);
        let name = if table.next().is("[") {
            key.string()
        } else {
            key.ident()
        };
        if let Some(name) = name.filter(is_flag) {
            reader.flag(
                Draft {
                    is_negatable: true,
                    ..Draft::named(name)
                },
                table.line(),
            );
            reader.found.computes_flags = true;
        }
    }
}
