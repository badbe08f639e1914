//! Go: the standard `flag`, pflag, cobra, urfave/cli, kingpin, kong and go-flags.

use heck::ToKebabCase;
use rustc_hash::FxHashMap;

use crate::base::text::listed;
use crate::code::options::Value;
use crate::code::options::reader::{Draft, Reader, assigned_to, keyword, strings};
use crate::code::syntax::{Call, Span, Tok};

/// The start of a flag set's method. `Var` and `P` may follow.
const TYPES: &str = "Bool String Int Int8 Int16 Int32 Int64 Uint Uint8 Uint16 Uint32 Uint64 Float32 Float64 Duration \
    IP IPNet Text BoolSlice StringSlice StringArray IntSlice UintSlice Int64Slice DurationSlice StringToString \
    StringToInt BytesHex Count Func BoolFunc";

pub(super) fn read(reader: &mut Reader) {
    if reader.contains_any(&["flag\"", "Flags()", "cobra.Command"]) {
        flag_sets(reader);
    }
    if reader.contains("urfave/cli") {
        urfave(reader);
    }
    if reader.contains("kingpin") {
        kingpin(reader);
    }
    if reader.contains_any(&["help:\"", "long:\"", "cmd:\""]) {
        tagged(reader);
    }
}

fn flag_sets<'a>(reader: &mut Reader<'a>) {
    // The command that each variable holds at this point of the file.
    let mut commands = FxHashMap::default();
    for tok in reader
        .source
        .all()
        .tokens()
        .filter(|tok| tok.ident().is_some())
    {
        if tok.is("func") && tok.starts_line() {
            commands.retain(|_, (_, is_global)| *is_global);
        } else if tok.matches(&["cobra", ".", "Command", "{"]) && !tok.prev().is("*") {
            let variable = assigned_to(tok);
            if let Some((variable, name)) =
                variable.zip(cobra(reader, tok.ahead(3).group(), variable))
            {
                commands.insert(variable, (name, tok.behind(4).is("var")));
            }
        } else if let Some(call) = tok.prev().is(".").then(|| tok.call()).flatten() {
            let is_local = tok.behind(6).matches(&["<ident>", ".", "Flags", "(", ")"]);
            let owner = commands.get(tok.behind(6).text()).filter(|_| is_local);
            definition(reader, call, owner.map(|(name, _)| name));
        }
    }
}

fn cobra<'a>(reader: &mut Reader<'a>, fields: Span<'a>, variable: Option<&str>) -> Option<String> {
    let usage = fields.keyword("Use")?;
    let start = usage
        .first()
        .string()
        .filter(|start| usage.len() == 1 || start.contains(' '));
    let text = start
        .map(str::to_owned)
        .or_else(|| reader.command_name(usage))?;
    if variable.is_some_and(|name| name.to_lowercase().starts_with("root")) {
        reader
            .found
            .programs
            .extend(text.split(' ').next().map(str::to_owned));
        return None;
    }
    let is_group = keyword(fields, &["Run", "RunE", "Args"]).is_none();
    reader.command(
        &text,
        strings(fields.keyword("Aliases")),
        is_group,
        usage.first().line(),
    )
}

fn definition<'a>(reader: &mut Reader<'a>, call: Call<'a>, owner: Option<&String>) {
    let method = call.name.text();
    // A library adds flags of its own.
    reader.found.computes_flags |= listed("AddFlags AddGoFlagSet InitFlags", method);
    if method == "NewFlagSet" {
        let name = call.argument(0).string().unwrap_or("");
        reader.command(
            name.rsplit(' ').next().unwrap_or(name),
            Vec::new(),
            false,
            call.name.line(),
        );
        return;
    }
    let without_short = method.strip_suffix('P').filter(|_| method != "IP");
    let has_short = without_short.is_some();
    let rest = without_short.unwrap_or(method);
    let (kind, has_target) = rest
        .strip_suffix("Var")
        .map_or((rest, false), |kind| (kind, true));
    // A library's own kinds are named after these: `StringSliceUniqVar`.
    let is_extended = || kind.is_empty() || TYPES.split_whitespace().any(|it| kind.starts_with(it));
    if !(has_target && is_extended() || listed(TYPES, kind)) {
        return;
    }
    let has_default = !matches!(kind, "" | "Count") && !kind.ends_with("Func");
    let name_at = usize::from(has_target);
    let default_at = name_at + 1 + usize::from(has_short);
    // Loggers have methods of the same names, with fewer arguments.
    if call.arguments.split(",").count() < default_at + 1 + usize::from(has_default) {
        return;
    }
    let Some(name) = reader.flag_name(call.argument(name_at)) else {
        return;
    };
    let mut draft = Draft {
        owner: owner.cloned(),
        ..Draft::named(&name)
    };
    if has_short {
        draft.add_all(reader.text(call.argument(name_at + 1)).as_deref());
    }
    draft.default = has_default.then(|| reader.default_or_fallback(call.argument(default_at)));
    reader.flag(draft, call.name.line());
}

fn urfave<'a>(reader: &mut Reader<'a>) {
    for open in reader.source.find(&["{"]) {
        let fields = open.group();
        let Some(name) = open
            .next()
            .next()
            .is(":")
            .then(|| fields.keyword("Name"))
            .flatten()
        else {
            continue;
        };
        let (kind, line) = (open.prev().text(), name.first().line());
        let aliases = strings(fields.keyword("Aliases"));
        if kind.ends_with("Flag") {
            let mut draft = Draft::default();
            draft.add_all(
                reader
                    .flag_name(name)
                    .iter()
                    .flat_map(|names| names.split(','))
                    .map(str::trim),
            );
            draft.add_all(aliases.iter().map(String::as_str));
            draft.is_negatable = kind.contains("Inverse");
            draft.default = fields.keyword("Value").map(|value| reader.value(value));
            draft.variables = strings(keyword(fields, &["EnvVars", "EnvVar", "Sources"]));
            reader.flag(draft, line);
        } else if kind == "App" || fields.keyword("Version").is_some() {
            reader.found.programs.extend(reader.text(name));
        } else if keyword(fields, &["Action", "Subcommands", "Commands", "Usage"]).is_some()
            && let Some(name) = reader.command_name(name)
        {
            reader.command(&name, aliases, fields.keyword("Action").is_none(), line);
        }
    }
}

fn kingpin<'a>(reader: &mut Reader<'a>) {
    for call in reader.calls(|name| matches!(name, "Flag" | "Command")) {
        let link = |method: &str| {
            call.chain()
                .find(|link| link.name.is(method))
                .map(|link| link.arguments)
        };
        if call.argument(1).is_empty() || call.name.behind(2).is("exec") {
            continue;
        }
        if call.name.is("Command") {
            if let Some(name) = reader.command_name(call.argument(0)) {
                reader.command(&name, strings(link("Alias")), false, call.name.line());
            }
        } else if let Some(name) = reader.flag_name(call.argument(0)) {
            let mut draft = Draft {
                is_negatable: link("Bool").or(link("BoolVar")).is_some(),
                ..Draft::named(&name)
            };
            draft.add_all(link("Short").map(Span::first).and_then(Tok::string));
            draft.default = link("Default").map(|value| reader.value(value));
            draft.variables = strings(link("Envar"));
            reader.flag(draft, call.name.line());
        }
    }
}

/// Kong and go-flags describe a struct's fields in their tags.
fn tagged(reader: &mut Reader) {
    for field in reader.source.outline() {
        let list = |key| {
            field
                .tag(key)
                .into_iter()
                .flat_map(|names| names.split(','))
        };
        let given = field
            .tag("long")
            .or(field.tag("name"))
            .or(field.tag("command"));
        let name = given.map_or_else(|| field.name.to_kebab_case(), str::to_owned);
        if field.tag("cmd").or(field.tag("command")).is_some() {
            reader.command(
                &name,
                list("aliases").map(str::to_owned).collect(),
                false,
                field.line,
            );
        } else if field.tag("long").or(field.tag("help")).is_some() && field.tag("arg").is_none() {
            let mut draft = Draft {
                is_negatable: field.tag("negatable").is_some(),
                ..Draft::named(&name)
            };
            draft.add_all(list("short").chain(list("aliases")));
            draft.default = field
                .tag("default")
                .map(|value| Value::Literal(value.to_owned()));
            draft.variables = list("env").map(str::to_owned).collect();
            reader.flag(draft, field.line);
        }
        // A group of flags puts its prefix before each of their names.
        reader.found.computes_flags |= field.tag("prefix").or(field.tag("namespace")).is_some();
    }
}
