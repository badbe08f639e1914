//! Declarations in JavaScript and TypeScript.

use super::{Builder, ItemKind, Lead, Span, Tok, base_list, body_open, range};

const MEMBER_MODIFIERS: &[&str] = &[
    "public",
    "private",
    "protected",
    "static",
    "readonly",
    "async",
    "abstract",
    "override",
    "declare",
    "get",
    "set",
    "accessor",
];

pub(in crate::code::syntax) fn read<'a>(
    builder: &mut Builder<'a>,
    body: Span<'a>,
    parent: Option<usize>,
) {
    let around = builder.kind_of(parent);
    let mut tok = body.first();
    while tok.index < body.end {
        let mut lead = Lead::new(parent, false);
        while tok.matches(&["@", "<ident>"]) {
            tok = lead.decorator(tok);
        }
        tok = match around {
            None | Some(ItemKind::Module) => item(builder, tok, lead),
            Some(around) => member(builder, tok, lead, around),
        };
    }
}

/// Reads a top-level declaration, and returns the token after it.
fn item<'a>(builder: &mut Builder<'a>, mut keyword: Tok<'a>, mut lead: Lead) -> Tok<'a> {
    while keyword.is_any(&["export", "default", "declare", "abstract", "async"])
        || keyword.matches(&["const", "enum"])
    {
        lead.public |= keyword.is("export");
        keyword = keyword.next();
    }
    let name = keyword.ahead(if keyword.next().is("*") { 2 } else { 1 });
    if name.ident().is_none() || name.is("extends") || keyword.prev().is_any(&[".", "import"]) {
        return keyword.after();
    }
    let kind = match keyword.text() {
        "class" => ItemKind::Class,
        "interface" => ItemKind::Interface,
        "enum" => ItemKind::Enum,
        "namespace" | "module" if name.next().is("{") => ItemKind::Module,
        "function" => {
            return function(
                builder,
                ItemKind::Function,
                name,
                lead,
                name.next().after_generics(),
            );
        }
        "type" if name.next().after_generics().is("=") => {
            let value = name.next().after_generics().next().statement();
            let object = value
                .top_level()
                .find(|tok| tok.is("{"))
                .map_or(name.until(name), Tok::group);
            builder
                .add_type(ItemKind::TypeAlias, name, lead, object)
                .value = range(value);
            return Tok {
                index: value.end.max(name.index),
                ..name
            };
        }
        "const" | "let" | "var" => {
            // A type's arguments may run over several lines, as in `const a: Record<…> = …`.
            let typed = name.matches(&["<ident>", ":", "<ident>", "<"]);
            let last_line = if typed {
                name.ahead(3).after_generics().prev()
            } else {
                name
            };
            let from = if last_line.line() > name.line() {
                last_line
            } else {
                name.next()
            };
            let rest = name.next().until(from.ahead(from.statement().len()));
            let kind = if keyword.is("const") {
                ItemKind::Constant
            } else {
                ItemKind::Variable
            };
            builder.add_typed(kind, name, lead, rest);
            return name.ahead(rest.len() + 1);
        }
        _ => return keyword.after(),
    };
    let open = body_open(name);
    if open.is("{") {
        builder.add_type(kind, name, lead, open.group()).bases = base_list(name.next().until(open));
    }
    open.after()
}

fn function<'a>(
    builder: &mut Builder<'a>,
    kind: ItemKind,
    name: Tok<'a>,
    lead: Lead,
    parameters: Tok<'a>,
) -> Tok<'a> {
    let parent = lead.parent;
    let rest = parameters.after().statement();
    // A brace after one of these starts an object type, not the body.
    let is_body =
        |tok: &Tok<'_>| tok.is("{") && !tok.prev().is_any(&[":", "<", "|", "&", ",", "=>"]);
    let open = rest
        .top_level()
        .take_while(|tok| tok.index == rest.start && tok.is("{") || parameters.after().is(":"))
        .find(is_body);
    let node = builder.add(kind, name, lead);
    node.parameters = range(parameters.group());
    node.body = open.map_or((0, 0), |open| range(open.group()));
    if name.is("constructor") {
        for parameter in parameters.group().split(",") {
            let field = parameter
                .top_level()
                .find(|tok| tok.prev().is_any(MEMBER_MODIFIERS) && !tok.is_any(MEMBER_MODIFIERS));
            if let Some(field) = field.filter(|field| field.ident().is_some()) {
                let lead = Lead::new(parent, !parameter.has("private"));
                builder.add_typed(ItemKind::Field, field, lead, parameter.from(field.next()));
            }
        }
    }
    match open {
        Some(open) => open.after(),
        None if parameters.after().is(":") => parameters.after().ahead(rest.len()),
        None => parameters.after(),
    }
}

/// Reads a member of a class, interface, object type or enum, and returns the token after it.
fn member<'a>(
    builder: &mut Builder<'a>,
    mut name: Tok<'a>,
    mut lead: Lead,
    around: ItemKind,
) -> Tok<'a> {
    lead.public = true;
    while name.is_any(&["#", "*"])
        || name.is_any(MEMBER_MODIFIERS)
            && (name.next().name().is_some() || name.next().is_any(&["#", "*"]))
    {
        lead.public &= !name.is_any(&["private", "protected", "#"]);
        name = name.next();
    }
    if name.name().is_none() {
        let skipped = if name.is_any(&[";", ","]) {
            1
        } else {
            name.statement().len().max(1)
        };
        return name.ahead(skipped);
    }
    let after = name.ahead(if name.next().is_any(&["?", "!"]) {
        2
    } else {
        1
    });
    if after.after_generics().is("(") {
        return function(
            builder,
            ItemKind::Method,
            name,
            lead,
            after.after_generics(),
        );
    }
    let statement = name.statement();
    let mut end = after;
    while end.index < statement.end && !end.is(",") {
        end = if end.after_generics().index > end.index {
            end.after_generics()
        } else {
            end.after()
        };
    }
    let kind = if around == ItemKind::Enum {
        ItemKind::Variant
    } else {
        ItemKind::Field
    };
    builder.add_typed(kind, name, lead, after.until(end));
    end
}
