//! Python: argparse, optparse, click, typer and cleo.

use heck::ToKebabCase;

use super::{php, specs};
use crate::base::text::listed;
use crate::code::options::Value;
use crate::code::options::reader::{Draft, Reader, keyword, positional, strings};
use crate::code::syntax::{Call, Item, Span, Tok};

/// Click leaves these endings of a function's name out of the command's.
const DROPPED_ENDINGS: [&str; 4] = ["-command", "-cmd", "-group", "-grp"];

/// Click's ready-made options, and the flag that each has unless it is given another.
const READY_MADE: [(&str, &str); 2] = [
    ("confirmation_option", "--yes"),
    ("password_option", "--password"),
];

pub(super) fn read(reader: &mut Reader) {
    if reader.contains_any(&[
        "add_argument",
        "add_parser",
        "add_option",
        "addoption",
        "argparse",
    ]) {
        argparse(reader);
    }
    // A chat bot's commands are declared alike.
    let is_bot = || reader.contains_any(&["discord", "slack_bolt", "twitchio"]);
    if reader.contains_any(&["click", "typer", "cloup"])
        || reader.contains(".command(") && !is_bot()
    {
        decorated(reader);
    }
    if reader.contains("Command") {
        cleo(reader);
    }
}

fn argparse<'a>(reader: &mut Reader<'a>) {
    let is_wanted = |name: &str| name.starts_with("add") || name == "ArgumentParser";
    for call in reader.calls(is_wanted) {
        let line = call.name.line();
        match call.name.text() {
            "add_argument" | "add_option" | "addoption" => {
                let draft = specs::draft(reader, call);
                reader.found.computes_flags |=
                    positional(call.arguments).any(|name| reader.text(name).is_none());
                reader.flag(draft, line);
            }
            "add_parser" => {
                if let Some(name) =
                    reader.command_name(call.arguments.keyword("name").unwrap_or(call.argument(0)))
                {
                    reader.command(
                        &name,
                        strings(call.arguments.keyword("aliases")),
                        false,
                        line,
                    );
                }
            }
            "ArgumentParser" => reader
                .found
                .programs
                .extend(strings(call.arguments.keyword("prog")).into_iter().take(1)),
            _ => {}
        }
    }
}

/// Click's and typer's decorators, and the options that stand outside them.
fn decorated<'a>(reader: &mut Reader<'a>) {
    let is_typer = reader.contains("typer");
    let mut owner = None;
    // Up to this token, options belong to `owner`.
    let mut owned_until = 0;
    for tok in reader.source.all().tokens() {
        let Some(call) = tok.call() else { continue };
        let is_decorator = || call.receiver().first().prev().is("@") || tok.prev().is("@");
        match tok.text() {
            "command" | "group" | "callback" if is_decorator() => {
                let function = function_after(call.after);
                owner = (!tok.is("callback"))
                    .then(|| command(reader, call, function))
                    .flatten();
                owned_until = function.next().after().index;
                if is_typer && !reader.contains("click.") || function.next().group().has("typer") {
                    parameters(reader, function.next().group(), &owner);
                }
            }
            // `app.command("x")` gives a decorator, so one that is not applied is a database's `db.command("ping")`.
            "command" if call.after.is("(") => registered(reader, call),
            "add_command" | "add_typer" => registered(reader, call),
            // Packages such as `click_log` bring options of their own.
            _ if tok.behind(2).text().starts_with("click_")
                && !tok.is("option")
                && is_decorator() =>
            {
                reader
                    .found
                    .borrowed_groups
                    .push(vec![tok.text().to_owned()]);
            }
            name @ ("option"
            | "Option"
            | "version_option"
            | "help_option"
            | "confirmation_option"
            | "password_option") => {
                let mut draft = specs::draft(reader, call);
                let ready_made = READY_MADE
                    .iter()
                    .find(|(known, _)| *known == name && draft.names.is_empty());
                draft.add_all(ready_made.map(|(_, flag)| *flag));
                let is_parameter = is_typer && tok.is("Option");
                if is_parameter && tok.index < owned_until {
                    continue;
                }
                if is_parameter {
                    name_after_parameter(&mut draft, tok);
                }
                reader.found.computes_flags |=
                    draft.names.is_empty() && tok.is("option") && is_decorator();
                draft.owner = owner.clone().filter(|_| tok.index < owned_until);
                reader.flag(draft, tok.line());
            }
            "run" if tok.behind(2).is("typer") && owned_until != usize::MAX => {
                let function = reader.source.find(&["def", call.arguments.text()]).next();
                if let Some(def) = function {
                    parameters(reader, def.ahead(2).group(), &None);
                }
                (owner, owned_until) = (None, usize::MAX);
            }
            _ => {}
        }
    }
}

/// The name of the function under a stack of decorators.
fn function_after(from: Tok<'_>) -> Tok<'_> {
    const TALLEST_STACK: usize = 600;
    let mut following =
        std::iter::successors(Some(from), |tok| Some(tok.after())).take(TALLEST_STACK);
    following.find(|tok| tok.is("def")).map_or(from, Tok::next)
}

fn command<'a>(reader: &mut Reader<'a>, call: Call<'a>, function: Tok<'a>) -> Option<String> {
    let mut aliases = strings(call.arguments.keyword("aliases"));
    let name = match call
        .arguments
        .keyword("name")
        .or(positional(call.arguments).next())
    {
        Some(given) => reader.command_name(given)?,
        None => {
            aliases.extend(other_command_names(reader, function.text()));
            command_name(function.text())
        }
    };
    let is_group = call.name.is("group")
        && keyword(call.arguments, &["cls", "invoke_without_command"]).is_none();
    let name = reader.command(&name, aliases, is_group, function.line());
    // A bare `@click.command()` may be the program itself, or be added under another name.
    name.filter(|_| {
        call.name.is("command") && call.name.prev().is(".") && !call.name.behind(2).is("click")
    })
}

/// Click and typer do not split camel case.
fn command_name(function: &str) -> String {
    function.trim_matches('_').to_lowercase().replace('_', "-")
}

/// What the command is called if the library is not typer, or is neither of the two.
fn other_command_names(reader: &Reader, function: &str) -> Vec<String> {
    let (name, is_click) = (command_name(function), reader.contains("click"));
    if reader.contains("typer") && !is_click {
        return Vec::new();
    }
    let shortened = DROPPED_ENDINGS
        .iter()
        .filter_map(|ending| name.strip_suffix(ending));
    let split = Some(function.to_kebab_case()).filter(|split| !is_click && *split != name);
    shortened.map(str::to_owned).chain(split).collect()
}

fn registered<'a>(reader: &mut Reader<'a>, call: Call<'a>) {
    let position = usize::from(!call.name.is("command"));
    let given = call
        .arguments
        .keyword("name")
        .or(positional(call.arguments).nth(position));
    // `app.command()(function)` names the command after the function.
    let derived = || {
        call.after
            .group()
            .last()
            .ident()
            .filter(|_| position == 0)
            .map(command_name)
    };
    if let Some(name) = given.map_or_else(derived, |name| reader.command_name(name)) {
        reader.command(
            &name,
            Vec::new(),
            call.name.is("add_typer"),
            call.name.line(),
        );
    }
}

/// Typer makes an option of each parameter that has a default or says that it is one.
fn parameters<'a>(reader: &mut Reader<'a>, list: Span<'a>, owner: &Option<String>) {
    for parameter in list
        .split(",")
        .filter(|parameter| !parameter.has("Argument"))
    {
        let assigned = parameter
            .top_level()
            .find(|tok| tok.is("="))
            .map(|equals| parameter.from(equals.next()));
        let option = parameter.calls("Option").next();
        if option.is_none() && assigned.is_none() {
            continue;
        }
        let mut draft = option
            .map(|call| specs::draft(reader, call))
            .unwrap_or_default();
        let is_in_default = assigned.is_some_and(|value| value.has("Option"));
        let default = if is_in_default {
            option.and_then(|call| positional(call.arguments).next())
        } else {
            assigned
        };
        draft.default = draft.default.or(default
            .filter(|value| !value.text().starts_with("\"-"))
            .map(|value| reader.value(value)));
        let is_switch = matches!(&draft.default, Some(Value::Literal(text)) if listed("true false", &text.to_lowercase()));
        if !draft.has_long_name() {
            add_parameter(&mut draft, parameter.first().text());
            // A type is inferred from the default, or may be an alias.
            draft.is_negatable = parameter.has("bool") || is_switch;
        }
        draft.owner = owner.clone();
        reader.flag(draft, parameter.first().line());
    }
}

/// Versions of typer differ on whether they keep a parameter's capitals.
fn add_parameter(draft: &mut Draft, name: &str) {
    let flag = format!("--{}", name.trim_matches('_').replace('_', "-"));
    draft.add_all([flag.as_str(), &flag.to_lowercase()]);
}

/// Names a typer option outside a decorated function after the parameter that it annotates.
fn name_after_parameter(draft: &mut Draft, option: Tok<'_>) {
    const REACH: usize = 24;
    let mut before = (1..REACH).map(|distance| option.behind(distance));
    if let Some(name) = before
        .find(|tok| tok.matches(&["<ident>", ":"]))
        .filter(|_| !draft.has_long_name())
    {
        add_parameter(draft, name.text());
        draft.is_negatable = name.until(option).has("bool");
    }
}

fn cleo<'a>(reader: &mut Reader<'a>) {
    let is_command = |class: &Item| class.bases().any(|base| base.text().ends_with("Command"));
    for class in reader.source.outline().filter(is_command) {
        let member = |name: &str| {
            class
                .members()
                .find(|member| member.name == name)
                .map(Item::value)
        };
        if let Some(name) = member("name")
            .and_then(Span::string)
            .filter(|_| member("description").is_some())
        {
            for word in name.split(' ') {
                reader.command(word, strings(member("aliases")), false, class.line);
            }
        }
        for call in class
            .body()
            .calls("option")
            .filter(|call| !call.name.prev().is("."))
        {
            let Some(name) = reader.flag_name(call.argument(0)) else {
                continue;
            };
            let mut draft = Draft::named(&name);
            draft.add_all(call.argument(1).string());
            draft.default = call
                .arguments
                .keyword("default")
                .map(|value| reader.value(value));
            reader.flag(draft, call.name.line());
        }
        // Older versions read a signature from the class's docstring.
        for docstring in class
            .body()
            .first()
            .comments_before()
            .filter(|text| text.starts_with("\"\"\""))
        {
            php::signature_options(reader, docstring, class.line + 1);
        }
    }
}
