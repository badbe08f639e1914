//! Variables that are read by name: `process.env.X`, `os.Getenv("X")`, `ENV.fetch("X", 1)`.

use crate::base::text::listed;
use crate::code::options::reader::{Reader, keyword, positional};
use crate::code::options::{Affix, Usage, Value, is_shouted};
use crate::code::syntax::{Call, Language, Span, Tok};

/// Methods of the environment, or of its module, that take a variable's name.
const GETTERS: &str = "get fetch var var_os key? has_key? include? pop str string int integer bool boolean float list \
    json url path db";
/// Parts of a function's name which show that it changes the environment.
const WRITES: &[&str] = &["set", "put", "remove", "stub", "clear", "delete", "with"];
const FALLBACKS: &[&str] = &["||", "??", "or", "?:"];

pub(super) fn read<'a>(reader: &mut Reader<'a>) {
    for tok in reader.source.all().tokens() {
        let Some(name) = tok.ident().filter(|name| speaks_of_environment(name)) else {
            continue;
        };
        let member = tok.ahead(2);
        if tok.next().is("[") {
            named(reader, tok.next().group(), None, tok.next().after());
        } else if let Some(call) = tok.call().filter(|call| is_getter(reader, *call, name)) {
            called(reader, call);
        } else if tok.next().is_any(&[".", "?.", "::", "->"]) {
            if let Some(call) = member
                .call()
                .filter(|_| listed(GETTERS, &member.text().to_lowercase()))
            {
                called(reader, call);
            } else if is_shouted(member.text()) && reader.source.language == Language::JavaScript {
                record(reader, member.text(), member, None, member.next());
            }
        }
        if tok.behind(4).matches(&["}", "=", "process", "."]) {
            destructured(reader, tok.behind(4).group());
        }
    }
}

fn speaks_of_environment(name: &str) -> bool {
    let is_env = |window: &[u8]| window.eq_ignore_ascii_case(b"env");
    name.as_bytes().windows(3).any(is_env) && !name.contains("nvelope") || name == "$_SERVER"
}

fn is_getter(reader: &Reader<'_>, call: Call<'_>, name: &str) -> bool {
    let lower = name.to_lowercase();
    // Rust's `command.env("X", value)` sets, and its `env!` reads at build time.
    let is_rust_setter =
        reader.source.language == Language::Rust && name == "env" && call.name.prev().is(".");
    !is_rust_setter && !WRITES.iter().any(|verb| lower.starts_with(verb))
}

fn called<'a>(reader: &mut Reader<'a>, call: Call<'a>) {
    let second = positional(call.arguments).nth(1).filter(|second| {
        !second
            .string()
            .is_some_and(|text| is_shouted(text) && text.contains('_'))
    });
    let block = Some(call.block()).filter(|block| !block.is_empty());
    let chained = call
        .chain()
        .find(|link| link.name.text().starts_with("unwrap_or"))
        .map(|link| {
            let closure = link
                .arguments
                .top_level()
                .filter(|tok| tok.is_any(&["|", "||"]))
                .last();
            closure.map_or(link.arguments, |bar| link.arguments.from(bar.next()))
        });
    let default = keyword(call.arguments, &["default"])
        .or(second)
        .or(block)
        .or(chained);
    named(reader, call.argument(0), default, call.after);
}

fn named<'a>(reader: &mut Reader<'a>, name: Span<'a>, default: Option<Span<'a>>, after: Tok<'a>) {
    if let Some(text) = reader.text(name).filter(|text| is_shouted(text)) {
        record(reader, &text, reader.origin(name), default, after);
    } else if let Some(prefix) = name
        .first()
        .string()
        .filter(|text| is_shouted(text) && name.len() > 1)
    {
        reader.found.affixes.push(Affix::Prefix(prefix.to_owned()));
    }
}

fn record<'a>(
    reader: &mut Reader<'a>,
    name: &str,
    at: Tok<'a>,
    default: Option<Span<'a>>,
    after: Tok<'a>,
) {
    if after.is("=") {
        return;
    }
    let default = default
        .map(|value| reader.value(value))
        .or_else(|| fallback(reader, after));
    reader.variable(name, Usage::Read, default, at.line());
}

/// The value after `||` or `??`, which may follow a conversion: `Number(env.PORT) || 80`.
fn fallback<'a>(reader: &Reader<'a>, after: Tok<'a>) -> Option<Value> {
    let is_converted = after.is(")")
        && after
            .partner()
            .prev()
            .is_any(&["Number", "parseInt", "parseFloat"]);
    let operator = if is_converted { after.next() } else { after };
    operator
        .is_any(FALLBACKS)
        .then(|| reader.value(operator.next().expression()))
}

fn destructured<'a>(reader: &mut Reader<'a>, pattern: Span<'a>) {
    for entry in pattern
        .split(",")
        .filter(|entry| is_shouted(entry.first().text()))
    {
        let default = entry.get(1).is("=").then(|| reader.value(entry.skip(2)));
        reader.variable(
            entry.first().text(),
            Usage::Read,
            default,
            entry.first().line(),
        );
    }
}

impl<'a> Reader<'a> {
    /// A flag's default, which may be what a variable falls back to: `getEnv("PORT", "80")`.
    pub fn default_or_fallback(&self, value: Span<'a>) -> Value {
        let getter = value
            .top_level()
            .filter(|tok| speaks_of_environment(tok.text()))
            .find_map(Tok::call);
        let operator = value.top_level().filter(|tok| tok.is_any(FALLBACKS)).last();
        let fallback = operator
            .map(|tok| value.from(tok.next()))
            .or(getter.map(|call| call.argument(1)));
        self.value(fallback.unwrap_or(value))
    }
}
