//! The names that a file gives to things.

use rustc_hash::FxHashSet;

use super::name::is_name;
use super::{Definition, Kind, keys};
use crate::base::names::is_compound;
use crate::base::paths::Role;
use crate::base::text::listed;
use crate::code::manifests::is_manifest;
use crate::code::syntax::{Item, ItemKind, Language, Source, Span, Tok};

/// Decorators and derives that add no member which a doc would name.
const INERT_DECORATORS: &str = "dataclass dataclasses final frozen slots True derive Debug Clone Copy Default PartialEq Eq PartialOrd Ord Hash \
    Serialize Deserialize serde allow non_exhaustive must_use Injectable Component Service Deprecated SuppressWarnings \
    Flags Serializable immutable";
/// Methods through which a type answers to any name.
const CATCH_ALLS: &str = "method_missing const_missing __getattr__ __getattribute__ __call __callStatic __get deref noSuchMethod";

pub(in crate::code) fn of<'a>(source: &'a Source<'a>) -> Vec<Definition<'a>> {
    let mut found = Vec::new();
    for item in source.outline().filter(|item| !item.name.is_empty()) {
        declared(item, &mut found);
    }
    if Role::of(source.path) != Role::Test {
        keys::add(source, &mut found);
        module(source, &mut found);
        if source.language == Language::JavaScript {
            exports(source, &mut found);
        }
        if !source.language.is_config() && !is_manifest(source.path) {
            quoted(source, &mut found);
        }
    }
    found
}

fn declared<'a>(item: Item<'a>, found: &mut Vec<Definition<'a>>) {
    let owner = item.owner().unwrap_or("");
    let kind = match item.kind {
        ItemKind::Extension => Kind::Base,
        kind if kind.is_type() => Kind::Type,
        ItemKind::Function => Kind::Function,
        ItemKind::Constant | ItemKind::Variable => Kind::Value,
        _ => Kind::Member,
    };
    let base = |name| Definition {
        owner: item.name,
        ..Definition::new(Kind::Base, name, item.line)
    };
    if kind != Kind::Base {
        found.push(Definition {
            owner,
            public: item.public,
            ..Definition::new(kind, item.name, item.line)
        });
    }
    if listed(CATCH_ALLS, item.name) {
        found.push(Definition { owner, ..base("") });
    }
    if item.kind.is_type() {
        let is_generated = item
            .decorators()
            .flat_map(Span::idents)
            .any(|word| !listed(INERT_DECORATORS, word));
        if is_generated || item.kind == ItemKind::TypeAlias {
            found.push(base(""));
        }
        let path_end = |base: Span<'a>| {
            base.top_level()
                .take_while(|tok| !tok.is("<"))
                .filter_map(Tok::ident)
                .last()
        };
        found.extend(
            item.bases()
                .filter(|written| written.text() != "self")
                .map(|written| base(path_end(written).unwrap_or(""))),
        );
    }
    // Where arguments are passed by name, a parameter is part of the interface.
    if item.public || item.name == "__init__" {
        let names = item.argument_names().into_iter();
        let names = names.filter(|name| is_compound(name.text()) && name.ident().is_some());
        found.extend(names.map(|name| Definition {
            owner: item.name,
            ..Definition::new(Kind::Parameter, name.text(), name.line())
        }));
    }
}

/// The file's package, and the modules whose every name it passes on.
fn module<'a>(source: &'a Source<'a>, found: &mut Vec<Definition<'a>>) {
    let (keyword, star): (&str, &[&str]) = match source.language {
        Language::Java | Language::Kotlin | Language::Proto => ("package", &[]),
        Language::Elixir => return found.extend(source.outline().filter_map(whole_name)),
        Language::Php => ("namespace", &[]),
        Language::JavaScript => ("", &["export", "*", "from"]),
        Language::Python => ("", &["import", "*"]),
        Language::Rust => ("", &["::", "*"]),
        _ => return,
    };
    if star.is_empty() {
        let declaration = source.find(&[keyword, "<ident>"]).next();
        return found.extend(
            declaration.map(|tok| {
                Definition::new(Kind::Package, tok.next().statement().text(), tok.line())
            }),
        );
    }
    for tok in source.find(star) {
        let line_start = (0..16)
            .map(|count| tok.behind(count))
            .find(|tok| tok.starts_line())
            .unwrap_or(tok);
        let is_own = match source.language {
            Language::JavaScript => tok
                .ahead(3)
                .string()
                .is_some_and(|path| path.starts_with('.')),
            Language::Python => line_start.next().is_any(&[".", ".."]),
            _ if !line_start.is("pub") => continue,
            _ => line_start.ahead(2).is_any(&["crate", "self", "super"]),
        };
        found.push(Definition::new(
            Kind::Base,
            if is_own { "*" } else { "" },
            tok.line(),
        ));
    }
}

/// An Elixir module's name with all its parts, unless it is written inside another.
fn whole_name(module: Item<'_>) -> Option<Definition<'_>> {
    let mut first = module.tok;
    while first.prev().is(".") {
        first = first.behind(2);
    }
    let name = first.until(module.tok.next()).text();
    (module.kind == ItemKind::Module && module.parent().is_none())
        .then(|| Definition::new(Kind::Package, name, module.line))
}

/// What a JavaScript module exports without declaring it in the same statement.
fn exports<'a>(source: &'a Source<'a>, found: &mut Vec<Definition<'a>>) {
    let mut export = |name: Tok<'a>| {
        found.extend(
            name.ident()
                .map(|text| Definition::new(Kind::Export, text, name.line())),
        )
    };
    for tok in source
        .all()
        .tokens()
        .filter(|tok| tok.is("export") || tok.is("exports"))
    {
        let next = tok.ahead(if tok.next().is_any(&["type", "=", "default", "const"]) {
            2
        } else {
            1
        });
        match next.text() {
            "{" => next.group().split(",").for_each(|part| {
                export(if part.has("as") || tok.next().is("const") {
                    part.last()
                } else {
                    part.get(usize::from(part.first().is("type")))
                })
            }),
            "*" if next.next().is("as") => export(next.ahead(2)),
            "." => export(next.next()),
            _ => {}
        }
    }
}

/// The names in string literals: tools, events, tables and the like.
fn quoted<'a>(source: &'a Source<'a>, found: &mut Vec<Definition<'a>>) {
    let mut seen = FxHashSet::default();
    for tok in source.all().tokens().filter(|tok| !tok.is_fragment()) {
        let Some(text) = tok.string().filter(|text| is_name(text)) else {
            continue;
        };
        let names_a_module = tok.prev().is_any(&["from", "import", "require"])
            || tok.behind(2).is_any(&["require", "import"]);
        if !names_a_module && seen.insert(text) {
            found.push(Definition::new(Kind::Text, text, tok.line()));
        }
    }
}
