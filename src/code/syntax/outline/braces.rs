//! Declarations in Java, Kotlin, Swift and PHP, which share a shape: annotations, modifiers,
//! a keyword and a name.

use super::{Builder, ItemKind, Lead, Span, Tok, base_list, body_open, is_constant_name, range};
use crate::code::syntax::Language;

#[rustfmt::skip]
const MODIFIERS: &[&str] = &[
    "public", "private", "protected", "internal", "fileprivate", "open", "static", "final", "abstract", "sealed", "readonly",
    "override", "data", "inner", "value", "annotation", "companion", "inline", "suspend", "operator", "infix", "lateinit",
    "expect", "actual", "external", "tailrec", "default", "synchronized", "native", "transient", "volatile", "mutating",
    "nonisolated", "lazy", "weak", "indirect", "convenience", "required", "dynamic", "package",
];

const TYPE_KEYWORDS: &[(&str, ItemKind)] = &[
    ("class", ItemKind::Class),
    ("object", ItemKind::Class),
    ("record", ItemKind::Class),
    ("actor", ItemKind::Class),
    ("struct", ItemKind::Struct),
    ("enum", ItemKind::Enum),
    ("interface", ItemKind::Interface),
    ("protocol", ItemKind::Interface),
    ("trait", ItemKind::Trait),
    ("extension", ItemKind::Extension),
];

pub(in crate::code::syntax) fn read<'a>(
    builder: &mut Builder<'a>,
    body: Span<'a>,
    parent: Option<usize>,
) {
    let language = body.source.language;
    let around = builder.kind_of(parent);
    let mut tok = body.first();
    if around == Some(ItemKind::Enum)
        && !tok.behind(2).is("object")
        && matches!(language, Language::Java | Language::Kotlin)
    {
        tok = enum_constants(builder, body, parent);
    }
    let public =
        matches!(language, Language::Kotlin | Language::Php) || around == Some(ItemKind::Interface);
    while tok.index < body.end {
        let mut lead = Lead::new(parent, public);
        tok = modifiers(tok, &mut lead);
        if tok.index < body.end {
            tok = declaration(builder, tok, lead);
        }
    }
}

/// Takes annotations and modifiers, and returns the token after them.
fn modifiers<'a>(mut tok: Tok<'a>, lead: &mut Lead) -> Tok<'a> {
    loop {
        if tok.matches(&["@", "interface"]) {
            return tok.next();
        } else if tok.matches(&["@", "<ident>"]) {
            tok = lead.decorator(tok);
        } else if tok.matches(&["#", "["]) {
            lead.decorators
                .extend(tok.next().group().split(",").map(range));
            tok = tok.next().after();
        } else if tok.is_any(MODIFIERS) && tok.next().matches(&["(", "set", ")"]) {
            tok = tok.ahead(4);
        } else if tok.is_any(MODIFIERS) && !tok.next().is_any(&[":", "=", "(", ",", "."])
            || tok.is_any(&["class", "fun", "const"])
                && tok.next().is_any(&["func", "var", "val", "interface"])
        {
            lead.public = tok.is_any(&["public", "open"])
                || lead.public && !tok.is_any(&["private", "protected", "internal", "fileprivate"]);
            tok = tok.next();
        } else {
            return tok;
        }
    }
}

/// Reads what follows the modifiers, and returns the token after it.
fn declaration<'a>(builder: &mut Builder<'a>, keyword: Tok<'a>, mut lead: Lead) -> Tok<'a> {
    let language = keyword.source.language;
    let parent = lead.parent;
    let name = keyword.next();
    if keyword.prev().is("companion") {
        let open = keyword
            .statement()
            .top_level()
            .find(|tok| tok.is("{"))
            .unwrap_or(keyword);
        builder.pending.push((open.group(), parent));
        return open.after();
    }
    let type_kind = TYPE_KEYWORDS.iter().find(|(word, _)| keyword.is(word));
    if let Some(&(_, kind)) = type_kind
        .filter(|_| name.ident().is_some() && !keyword.prev().is_any(&[".", "::", "new", "import"]))
    {
        return type_declaration(
            builder,
            kind,
            name.ahead(usize::from(name.is("class"))),
            lead,
        );
    }
    let rest = keyword.statement();
    let end = keyword.ahead(rest.len().max(1));
    let field = builder.by_place(parent, ItemKind::Field, ItemKind::Variable);
    match keyword.text() {
        "function" | "fun" | "func" => {
            let open = rest.top_level().find(|tok| tok.is("("));
            let name = if language == Language::Kotlin {
                open.map_or(name, Tok::prev)
            } else {
                name
            };
            return open
                .filter(|_| name.ident().is_some())
                .map_or(end, |open| function(builder, name, lead, open));
        }
        "use" if language == Language::Php => builder.add_bases(parent, rest.skip(1).split(",")),
        "namespace" if rest.last().is("}") => builder.pending.push((rest.last().group(), parent)),
        "case" if builder.kind_of(parent) == Some(ItemKind::Enum) => {
            for case in rest
                .skip(1)
                .split(",")
                .filter(|case| case.first().ident().is_some())
            {
                let lead = Lead {
                    decorators: std::mem::take(&mut lead.decorators),
                    public: true,
                    ..lead
                };
                builder.add_typed(ItemKind::Variant, case.first(), lead, case.skip(1));
            }
        }
        "typealias" | "val" | "var" | "let"
            if name.ident().is_some() && language != Language::Java =>
        {
            let name = if name.next().after_generics().is(".") {
                name.next().after_generics().next()
            } else {
                name
            };
            builder.add_typed(
                if keyword.is("typealias") {
                    ItemKind::TypeAlias
                } else {
                    field
                },
                name,
                lead,
                rest.from(name.next()),
            );
        }
        _ if parent.is_some() && matches!(language, Language::Java | Language::Php) => {
            return typed_member(builder, rest, lead).unwrap_or(end);
        }
        _ if language == Language::Php => return keyword.after(),
        _ => {}
    }
    end
}

/// Reads a member that starts with its type: `int count = 1` or `void run()`.
fn typed_member<'a>(builder: &mut Builder<'a>, rest: Span<'a>, lead: Lead) -> Option<Tok<'a>> {
    let stop = rest.top_level().find(|tok| tok.is_any(&["(", "=", "{"]));
    let name = stop.map_or(rest.last(), Tok::prev);
    name.ident().filter(|_| name.index >= rest.start)?;
    if let Some(open) = stop.filter(|stop| stop.is("(")) {
        return Some(function(builder, name, lead, open));
    }
    let kind = if is_constant_name(name.text()) {
        ItemKind::Constant
    } else {
        ItemKind::Field
    };
    builder
        .add_typed(kind, name, lead, rest.from(name.next()))
        .declared_type = (rest.start, name.index);
    None
}

fn function<'a>(
    builder: &mut Builder<'a>,
    name: Tok<'a>,
    lead: Lead,
    parameters: Tok<'a>,
) -> Tok<'a> {
    let parent = lead.parent;
    let (open, end) = body_after(parameters);
    let node = builder.add(
        builder.by_place(parent, ItemKind::Method, ItemKind::Function),
        name,
        lead,
    );
    node.parameters = range(parameters.group());
    node.body = open.map_or((0, 0), |open| range(open.group()));
    if name.is("__construct") {
        parameter_fields(builder, parameters.group(), parent);
    }
    end
}

/// The brace that opens the body, if there is one, and the token after the declaration.
fn body_after(from: Tok<'_>) -> (Option<Tok<'_>>, Tok<'_>) {
    if matches!(from.source.language, Language::Java | Language::Php) {
        let open = body_open(from);
        return (open.is("{").then_some(open), open.after());
    }
    let mut header = from.statement();
    // Bases, and a Kotlin constructor with its modifiers, may start on a new line.
    let next = header.last().next();
    let constructor = next
        .until(next.ahead(8))
        .top_level()
        .take_while(|tok| !tok.is_any(&["class", "fun", "val", "var", "{", "}"]))
        .find(|tok| tok.is("constructor"));
    if let Some(constructor) = constructor.filter(|_| header.len() == 1) {
        header.end = constructor.statement().end;
    }
    if header.last().is(":") {
        header.end = header.last().next().statement().end;
    }
    let end = from.ahead(header.len().max(1));
    let open = header.top_level().chain([end]).find(|tok| tok.is("{"));
    (open, open.map_or(end, Tok::after))
}

fn type_declaration<'a>(
    builder: &mut Builder<'a>,
    kind: ItemKind,
    mut name: Tok<'a>,
    lead: Lead,
) -> Tok<'a> {
    while name.next().matches(&[".", "<ident>"]) {
        name = name.ahead(2);
    }
    let (open, end) = body_after(name);
    let header = name.next().until(open.unwrap_or(end));
    let index = builder.nodes.len();
    builder
        .add_type(kind, name, lead, open.map_or(name.until(name), Tok::group))
        .bases = base_list(header);
    if let Some(parameters) = header
        .top_level()
        .take_while(|tok| !tok.is(":"))
        .filter(|tok| tok.is("("))
        .last()
    {
        parameter_fields(builder, parameters.group(), Some(index));
    }
    end
}

/// Adds the fields that a record, or a Kotlin or PHP constructor, declares as parameters.
fn parameter_fields<'a>(builder: &mut Builder<'a>, parameters: Span<'a>, parent: Option<usize>) {
    for parameter in parameters.split(",") {
        let mut lead = Lead::new(parent, true);
        let rest = parameter.from(modifiers(parameter.first(), &mut lead));
        if rest.first().is_any(&["val", "var"]) && rest.get(1).ident().is_some() {
            builder.add_typed(ItemKind::Field, rest.get(1), lead, rest.skip(2));
        } else if parameter.source.language == Language::Java
            || rest.first().prev().is_any(MODIFIERS)
        {
            typed_member(builder, rest, lead);
        }
    }
}

/// Reads the constants that start a Java or Kotlin enum, and returns the token after them.
fn enum_constants<'a>(builder: &mut Builder<'a>, body: Span<'a>, parent: Option<usize>) -> Tok<'a> {
    let end = body
        .top_level()
        .find(|tok| tok.is(";"))
        .unwrap_or(body.last().next());
    for constant in body.first().until(end).split(",") {
        let mut lead = Lead::new(parent, true);
        let name = modifiers(constant.first(), &mut lead);
        if name.ident().is_some() {
            builder.add(ItemKind::Variant, name, lead).value = range(name.next().group());
        }
    }
    end
}
