//! The names under which a function takes its arguments. They are worked out only for the files
//! that a sample calls into.

use serde::{Deserialize, Serialize};

use super::syntax::{Item, ItemKind, Language, Span, Tok};
use crate::base::text::listed;

/// Decorators that leave a signature as it is.
const INERT_DECORATORS: &str = "staticmethod classmethod abstractmethod overload override final cache lru_cache \
    contextmanager asynccontextmanager dataclass";
const CONSTRUCTORS: &str = "__init__ initialize constructor";

#[derive(Clone, Serialize, Deserialize)]
pub struct Signature {
    /// A constructor has its type's name, and that type for its owner too.
    pub name: String,
    pub owner: String,
    pub line: u32,
    /// In JavaScript, one for each parameter. Where arguments have names, one for them all.
    pub takes: Vec<Takes>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Takes {
    Names(Vec<String>),
    /// The keys of a type, which has a signature of its own.
    KeysOf(String),
    Anything,
}

pub fn are_read(language: Language) -> bool {
    matches!(
        language,
        Language::Python | Language::Ruby | Language::JavaScript
    )
}

pub fn of(path: &str, text: &str) -> Result<Vec<Signature>, String> {
    let source = super::parse(path, text)?;
    let signature = |item: Item| {
        let owner = item.owner().unwrap_or_default();
        let (name, owner, takes) = match item.kind {
            ItemKind::Method if listed(CONSTRUCTORS, item.name) => (owner, owner, parameters(item)),
            ItemKind::Function | ItemKind::Method => (item.name, owner, parameters(item)),
            ItemKind::Class if item.members().any(|it| listed(CONSTRUCTORS, it.name)) => {
                return None;
            }
            ItemKind::Class => (item.name, item.name, vec![fields(item)]),
            ItemKind::Interface if item.bases().next().is_none() => {
                (item.name, "", vec![keys(item.body())])
            }
            ItemKind::TypeAlias => (
                item.name,
                "",
                vec![of_type(item.declared_type()).or(of_type(item.value()))],
            ),
            // A sample may be calling this variable or field, which could hold any function.
            _ => (item.name, owner, vec![Takes::Anything]),
        };
        Some(Signature {
            name: name.to_owned(),
            owner: owner.to_owned(),
            line: item.line,
            takes,
        })
    };
    Ok(source.outline().filter_map(signature).collect())
}

impl Takes {
    fn or(self, other: Self) -> Self {
        match self {
            Self::Anything => other,
            known => known,
        }
    }
}

fn is_wrapped(item: Item) -> bool {
    item.decorators().any(|decorator| {
        let path = decorator.top_level().take_while(|tok| !tok.is("("));
        path.last()
            .is_none_or(|it| !listed(INERT_DECORATORS, it.text()))
    })
}

fn parameters(function: Item) -> Vec<Takes> {
    let all = function.parameters();
    let is_intercepted = |class: Item| {
        listed(CONSTRUCTORS, function.name)
            && (is_wrapped(class)
                || class.tok.next().group().has("metaclass")
                || class
                    .members()
                    .any(|it| matches!(it.name, "__new__" | "new")))
    };
    let takes_the_rest = all
        .top_level()
        .any(|tok| tok.is_any(&["**", "..."]) || tok.matches(&["*", "*"]));
    if takes_the_rest || is_wrapped(function) || function.parent().is_some_and(is_intercepted) {
        return vec![Takes::Anything];
    }
    let names = |parts: &mut dyn Iterator<Item = Span>| -> Vec<_> {
        let first = parts.filter_map(|part| part.first().ident());
        first.map(str::to_owned).collect()
    };
    match all.source.language {
        Language::JavaScript if function.body().has("arguments") => vec![Takes::Anything],
        Language::JavaScript => js_parameters(all).into_iter().map(object).collect(),
        // A method without keywords takes them all as one hash.
        Language::Ruby => match names(&mut all.split(",").filter(|it| it.get(1).is(":"))) {
            keywords if keywords.is_empty() => vec![Takes::Anything],
            keywords => vec![Takes::Names(keywords)],
        },
        _ => vec![Takes::Names(names(&mut all.split(",")))],
    }
}

/// The commas of `Map<A, B>` would shift the parameters after it.
fn js_parameters(all: Span<'_>) -> Vec<Span<'_>> {
    let count = |part: &Span, mark| part.top_level().filter(|tok| tok.is(mark)).count();
    let parts = all.split(",").filter(|part| !part.first().is("this"));
    parts
        .take_while(|part| count(part, "<") == count(part, ">"))
        .collect()
}

/// A dataclass takes its fields. Any other class without a constructor inherits one.
fn fields(class: Item) -> Takes {
    let is_plain = class.decorated("dataclass").next().is_some()
        && !is_wrapped(class)
        && class.tok.next().group().is_empty();
    match is_plain {
        true => Takes::Names(class.members().map(|it| it.name.to_owned()).collect()),
        false => Takes::Anything,
    }
}

/// `options: Options = {}`, `{ a, b }: { a: number, b?: string }` or `{ a, b = 1 }`.
fn object(parameter: Span) -> Takes {
    let default = parameter.top_level().find(|tok| tok.is("="));
    let declared = default.map_or(parameter, |equals| parameter.first().until(equals));
    let pattern = declared.first();
    match declared.top_level().find(|tok| tok.is_any(&[":", "?:"])) {
        Some(colon) => of_type(declared.from(colon.next())),
        None if pattern.is("{") && !pattern.group().has("...") => {
            let names = pattern.group().split(",").map(|it| it.first().name());
            let names: Option<_> = names.map(|it| it.map(str::to_owned)).collect();
            names.map_or(Takes::Anything, Takes::Names)
        }
        None => Takes::Anything,
    }
}

fn of_type(written: Span) -> Takes {
    let first = written.first();
    let is_wrapper = written.len() == 4 && first.is_any(&["Partial", "Readonly"]);
    match first.ident() {
        Some(name) if written.len() == 1 => Takes::KeysOf(name.to_owned()),
        Some(_) if is_wrapper => Takes::KeysOf(written.get(2).text().to_owned()),
        _ if first.is("{") && written.unwrapped().len() < written.len() => keys(first.group()),
        _ => Takes::Anything,
    }
}

fn keys(body: Span) -> Takes {
    let is_index =
        |tok: Tok| tok.is("[") && tok.after().is_any(&[":", "?", "?:"]) && !tok.group().is_empty();
    let is_key = |tok: &Tok| tok.next().is_any(&[":", "?", "?:", "(", "<"]);
    if body.is_empty() || body.top_level().any(is_index) {
        return Takes::Anything;
    }
    let names = body.top_level().filter(is_key).filter_map(Tok::name);
    Takes::Names(names.map(str::to_owned).collect())
}
