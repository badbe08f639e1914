//! The values that a flag, a variable or a setting accepts, where the code refuses all others. They
//! are worked out only for the files that have a documented key.

use serde::{Deserialize, Serialize};

use super::syntax::{Item, ItemKind, Language, Source, Span, Tok};
use crate::base::text::listed;

/// What libraries call a list of the allowed values.
const MARKS: &str = "choices Choice enum Literal oneOf value_parser possible_values";
/// What the last branch of a switch does if it refuses the value.
const REFUSALS: &str = "throw Err bail panic Errorf Fatal Fatalf exit Exit";
/// A key is looked for so many tokens before its list, and so many brackets further out.
const REACH: usize = 96;
const DEPTH: usize = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Choices {
    /// A flag with its dashes, a variable, a field or a type.
    pub key: String,
    pub values: Values,
    pub line: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Values {
    Listed(Vec<String>),
    /// Those of a type, if it has any.
    Of(String),
}

pub fn of(path: &str, text: &str) -> Result<Vec<Choices>, String> {
    let source = super::parse(path, text)?;
    let listed_at = |tok: Tok| {
        let (key, values) = match tok.text() {
            "switch" | "match" => switch(tok)?,
            mark if listed(MARKS, mark) => {
                let values = list(&source, tok)?;
                (key_of(tok)?, values)
            }
            _ => union(tok)?,
        };
        let is_a_choice = values.len() > 1;
        is_a_choice.then(|| Choices {
            key,
            values: Values::Listed(values),
            line: tok.line(),
        })
    };
    let declared = source.outline().filter_map(|item| {
        Some(Choices {
            key: item.name.to_owned(),
            values: variants(item).or_else(|| type_of(item))?,
            line: item.line,
        })
    });
    Ok(source
        .all()
        .tokens()
        .filter_map(listed_at)
        .chain(declared)
        .collect())
}

fn strings<'a>(parts: impl Iterator<Item = Span<'a>>) -> Option<Vec<String>> {
    parts.map(|it| it.string().map(str::to_owned)).collect()
}

/// `choices=["a", "b"]`, `Choice(["a", "b"], …)`, `Literal["a", "b"]`, or a constant of that kind.
fn list(source: &Source, mark: Tok) -> Option<Vec<String>> {
    let mut start = mark.ahead(1 + usize::from(mark.next().is_any(&["=", ":"])));
    if start.is("(") && start.next().string().is_none() {
        start = start.next();
    }
    if let Some(name) = start.ident().filter(|_| start.next().is_any(&[",", ")"])) {
        let constant = source
            .outline()
            .find(|it| it.name == name && it.kind == ItemKind::Constant);
        start = constant?.value().first();
    }
    let is_whole = start.is_any(&["[", "("]) && !start.after().is_any(&["+", "|"]);
    strings(start.group().split(",")).filter(|_| is_whole)
}

/// The flag that the surrounding call declares, or the name that the expression is given to.
fn key_of(mark: Tok) -> Option<String> {
    let flag_in = |span: Span| {
        let mut words = span
            .top_level()
            .filter_map(Tok::string)
            .take(2)
            .flat_map(|it| it.split([' ', ',']));
        words.find(|it| it.starts_with("--")).map(str::to_owned)
    };
    let (mut tok, mut depth, mut is_own_part) = (mark, 0, true);
    for _ in 0..REACH {
        let is_open = tok.partner().index > tok.index;
        let starts_part =
            tok.starts_line() && !tok.is(".") || tok.prev().is_any(&[",", "{", "(", "type"]);
        let is_key = tok.next().is_any(&[":", "="]) && tok.index != mark.index && !tok.is("type");
        if is_own_part && starts_part && is_key {
            return tok.name().map(str::to_owned);
        }
        if tok.partner().index < tok.index {
            // `new Option("--format <name>").choices(…)`.
            tok = tok.partner();
            if let Some(flag) = flag_in(tok.group()).filter(|_| is_own_part) {
                return Some(flag);
            }
        } else if is_open {
            let named = tok.next().string().filter(|_| tok.prev().is("option"));
            if let Some(flag) = flag_in(tok.group()).or(named.map(|it| format!("--{it}"))) {
                return Some(flag);
            }
            (depth, is_own_part) = (depth + 1, true);
        } else if tok.is_any(&[",", ";"]) || starts_part && tok.starts_line() {
            is_own_part = false;
        }
        tok = Some(tok.prev()).filter(|it| it.exists() && depth <= DEPTH)?;
    }
    None
}

/// TypeScript's `mode?: "a" | "b"` and `type Mode = "a" | "b"`.
fn union(name: Tok) -> Option<(String, Vec<String>)> {
    let mark = name.ahead(1 + usize::from(name.next().is("?")));
    let is_declared = mark.is_any(&[":", "?:"]) || mark.is("=") && name.prev().is("type");
    let first = mark.ahead(1 + usize::from(mark.next().is("|")));
    let is_union = is_declared && first.string().is_some() && first.next().is("|");
    let key = name
        .ident()
        .filter(|_| is_union && name.source.language == Language::JavaScript)?;
    let all = first.expression();
    let default = all.top_level().find(|tok| tok.is("="));
    let values = strings(default.map_or(all, |equals| first.until(equals)).split("|"))?;
    Some((key.to_owned(), values))
}

/// A switch on strings whose last branch fails.
fn switch(keyword: Tok) -> Option<(String, Vec<String>)> {
    let ahead = std::iter::successors(Some(keyword.next()), |tok| Some(tok.after()));
    let open = ahead.take(REACH).find(|tok| tok.is("{"))?;
    let subject = keyword.next().until(open).tokens();
    let key = subject
        .rev()
        .filter(|tok| !tok.next().is("("))
        .find_map(Tok::name)?;
    let body = open.group();
    let is_last = |tok: &Tok| {
        tok.matches(&["default", ":"]) || tok.matches(&["<ident>", "=>"]) && tok.starts_line()
    };
    let last = body.top_level().find(is_last)?;
    let is_label = |tok: &Tok| {
        tok.prev().is("case") || tok.next().is_any(&["=>", "|"]) && tok.index < last.index
    };
    let refuses = body.from(last).idents().any(|name| listed(REFUSALS, name));
    let is_closed = refuses
        && body
            .top_level()
            .filter(is_label)
            .all(|tok| tok.string().is_some());
    let labels = body
        .top_level()
        .filter(|tok| is_label(tok) || tok.prev().is(",") && tok.next().is_any(&[",", ":"]));
    is_closed.then(|| {
        (
            key.to_owned(),
            labels.filter_map(Tok::string).map(str::to_owned).collect(),
        )
    })
}

/// An enum that a library fills from text. Its strings are the values, or rename them.
fn variants(item: Item) -> Option<Values> {
    let (body, language) = (item.body(), item.tok.source.language);
    let is_derived = |name| item.decorators().any(|it| it.has(name));
    let is_closed = match language {
        Language::Rust => {
            let has_data = item.members().any(|it| it.tok.next().is_any(&["(", "{"]));
            item.kind == ItemKind::Enum
                && (is_derived("ValueEnum") || is_derived("Deserialize"))
                && !has_data
                && !body.has("other")
        }
        Language::Python => {
            item.bases().any(|it| it.last().text().ends_with("Enum")) && !body.has("_missing_")
        }
        _ => {
            item.kind == ItemKind::Enum
                && body.strings().next().is_some()
                && language == Language::JavaScript
        }
    };
    let names = item.members().map(|it| it.name).chain(body.strings());
    is_closed.then(|| Values::Listed(names.map(str::to_owned).collect()))
}

/// A field of one named type, which may be optional.
fn type_of(item: Item) -> Option<Values> {
    let mut names =
        (item.declared_type().idents()).filter(|it| !listed("Option Optional None", it));
    let name = names
        .next()
        .filter(|_| item.kind == ItemKind::Field && names.next().is_none())?;
    Some(Values::Of(name.to_owned()))
}
