//! Default values that belong to no flag or variable: those of settings, parameters and constants.

use rustc_hash::FxHashMap;

use super::reader::{Reader, keyword, positional};
use super::{Origin, Value};
use crate::base::names::fold;
use crate::code::syntax::{Item, ItemKind, Language, Span, Tok};

/// Words of a type's name which show that its fields are settings.
const SETTINGS: &[&str] = &["config", "setting", "option", "default", "preference"];
/// A table of defaults is read this deep.
const MAX_NESTING: usize = 4;

pub(super) fn read<'a>(reader: &mut Reader<'a>) {
    let is_about_settings = speaks_of(reader.source.path, SETTINGS);
    if !is_about_settings
        && !reader.contains_any(&[
            "efault", "DEFAULT", "Config", "Options", "Settings", "options", "opts", "config",
            "settings",
        ])
    {
        return;
    }
    let functions = reader
        .source
        .outline()
        .filter(|item| item.kind == ItemKind::Function);
    let bodies = functions
        .map(|function| (function.name, function.body()))
        .collect();
    for item in reader.source.outline() {
        declared(reader, item, &bodies);
    }
    for tok in reader.source.all().tokens() {
        match tok.text() {
            "default" if tok.prev().is(".") => schema(reader, tok),
            "{" if tok.prev().is(":") => described(reader, tok),
            "??" | "||" | "||=" | "??=" => fallback(reader, tok),
            "mattr_accessor" | "cattr_accessor" | "class_attribute" | "config_accessor"
            | "setting" => accessor(reader, tok),
            _ => {}
        }
    }
}

fn speaks_of(name: &str, words: &[&str]) -> bool {
    let lower = name.to_ascii_lowercase();
    words.iter().any(|word| lower.contains(word))
}

fn declared<'a>(reader: &mut Reader<'a>, item: Item<'a>, bodies: &FxHashMap<&str, Span<'a>>) {
    let is_default = speaks_of(item.name, &["default"]);
    let in_settings = item.owner().is_some_and(|owner| speaks_of(owner, SETTINGS));
    if matches!(item.kind, ItemKind::Function | ItemKind::Method) {
        let is_constructor = matches!(
            item.name,
            "__init__" | "initialize" | "constructor" | "__construct" | "new"
        ) || item.owner() == Some(item.name);
        if (is_default || is_constructor && in_settings) && item.decorated("test").next().is_none()
        {
            table(reader, item.body(), 0);
        }
        if is_constructor {
            item.parameters()
                .split(",")
                .for_each(|parameter| self::parameter(reader, parameter));
        }
    } else if is_default
        && item
            .value()
            .last()
            .is_any(&["}", ")", "]", "freeze", "const"])
        && reader.value(item.value()) == Value::Computed
    {
        table(reader, item.value(), 0);
    } else if !item.value().is_empty() && (is_default || in_settings) {
        let field = item
            .value()
            .calls("Field")
            .chain(item.value().calls("field"))
            .next();
        let given = field.and_then(|call| {
            call.arguments
                .keyword("default")
                .or(positional(call.arguments).next())
        });
        set(reader, item.tok, given.unwrap_or(item.value()));
    } else if let Some(function) = item
        .decorated("serde")
        .find_map(|arguments| arguments.keyword("default")?.string())
    {
        let value = bodies
            .get(function)
            .map_or(Value::Computed, |body| reader.value(*body));
        reader.default(item.name, Origin::Name, value, item.line);
    }
}

fn set<'a>(reader: &mut Reader<'a>, key: Tok<'a>, value: Span<'a>) {
    if let Some(name) = key.name().filter(|name| !fold(name).is_empty()) {
        let value = reader.default_or_fallback(value);
        reader.default(
            name.trim_start_matches(['@', '$']),
            Origin::Name,
            value,
            key.line(),
        );
    }
}

/// Reads each `key: value` and `key = value` in a table of defaults, or in a function that makes one.
fn table<'a>(reader: &mut Reader<'a>, span: Span<'a>, depth: usize) {
    for tok in span.top_level() {
        let is_key = tok.name().is_some()
            && tok.next().is_any(&[":", "=", "=>"])
            && !tok
                .prev()
                .is_any(&["let", "const", "var", "case", "?", "mut"]);
        if is_key && !tok.ahead(2).is("{") {
            set(reader, tok, tok.ahead(2).expression());
        } else if depth < MAX_NESTING && !tok.group().is_empty() {
            table(reader, tok.group(), depth + 1);
        }
    }
}

fn parameter<'a>(reader: &mut Reader<'a>, parameter: Span<'a>) {
    let is_ruby_keyword = |tok: &Tok| reader.source.language == Language::Ruby && tok.is(":");
    let Some(equals) = parameter
        .top_level()
        .find(|tok| tok.is("=") || is_ruby_keyword(tok))
    else {
        return;
    };
    let colon = parameter
        .top_level()
        .find(|tok| tok.is(":") && tok.index < equals.index);
    set(
        reader,
        colon.unwrap_or(equals).prev(),
        parameter.from(equals.next()),
    );
}

/// `key: z.number().default(5)`.
fn schema<'a>(reader: &mut Reader<'a>, method: Tok<'a>) {
    let Some(call) = method.call() else { return };
    let start = call.receiver().first();
    if start.prev().is(":") && !super::is_shouted(start.behind(2).text()) {
        set(reader, start.behind(2), call.arguments);
    }
}

/// `key: { type: "number", default: 5 }`.
fn described<'a>(reader: &mut Reader<'a>, open: Tok<'a>) {
    if let Some(value) = keyword(open.group(), &["default", "defaultValue"])
        .filter(|_| keyword(open.group(), &["type", "description"]).is_some())
    {
        set(reader, open.behind(2), value);
    }
}

/// `options.retries ?? 3`.
fn fallback<'a>(reader: &mut Reader<'a>, operator: Tok<'a>) {
    let is_indexed = operator.prev().is("]");
    let key = operator.behind(1 + usize::from(is_indexed));
    let holder = key.behind(2).text();
    let is_setting = speaks_of(holder, SETTINGS) || matches!(holder, "opts" | "argv" | "cfg");
    if is_setting && key.prev().is_any(&[".", "?.", "["]) {
        let known = reader.found.defaults.len();
        set(reader, key, operator.next().expression());
        (reader.found.defaults[known..].iter_mut()).for_each(|it| it.is_fallback = true);
    }
}

/// `mattr_accessor :retries, default: 3`.
fn accessor<'a>(reader: &mut Reader<'a>, name: Tok<'a>) {
    if let Some((call, value)) = name
        .call()
        .and_then(|call| Some((call, call.arguments.keyword("default")?)))
    {
        set(reader, call.arguments.first(), value);
    }
}
