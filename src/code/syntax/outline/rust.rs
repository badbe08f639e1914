//! Rust's declarations.

use super::{Builder, ItemKind, Lead, Span, Tok, base_list, body_open, range};

pub(in crate::code::syntax) fn read<'a>(
    builder: &mut Builder<'a>,
    body: Span<'a>,
    parent: Option<usize>,
) {
    let around = builder.kind_of(parent);
    let inherits_visibility = matches!(
        around,
        Some(ItemKind::Enum | ItemKind::Variant | ItemKind::Trait)
    );
    let mut tok = body.first();
    while tok.index < body.end {
        let mut lead = Lead::new(parent, inherits_visibility);
        while tok.matches(&["#", "["]) {
            lead.decorators.push(range(tok.next().group()));
            tok = tok.next().after();
        }
        if tok.is("pub") {
            lead.public = !tok.next().is("(");
            tok = if lead.public {
                tok.next()
            } else {
                tok.next().after()
            };
        }
        tok = match around {
            _ if tok.index >= body.end => break,
            Some(ItemKind::Struct | ItemKind::Variant | ItemKind::Enum) => member(
                builder,
                body.from(tok),
                lead,
                around == Some(ItemKind::Enum),
            ),
            _ => item(builder, tok, lead),
        };
    }
}

/// Reads a field or a variant, and returns the token after it.
fn member<'a>(builder: &mut Builder<'a>, rest: Span<'a>, lead: Lead, is_variant: bool) -> Tok<'a> {
    let name = rest.get(if rest.first().matches(&["r", "#"]) {
        2
    } else {
        0
    });
    let mut end = rest.first().next();
    while end.index < rest.end && !end.is(",") {
        end = if end.after_generics().index > end.index {
            end.after_generics()
        } else {
            end.after()
        };
    }
    if name.ident().is_some() && is_variant {
        let fields = if name.next().is("{") {
            name.next().group()
        } else {
            name.until(name)
        };
        let node = builder.add_type(ItemKind::Variant, name, lead, fields);
        if name.next().is("(") {
            node.declared_type = range(name.next().group());
        }
    } else if name.matches(&["<ident>", ":"]) {
        builder.add_typed(ItemKind::Field, name, lead, name.next().until(end));
    }
    end.next()
}

/// Reads an item, and returns the token after it.
fn item<'a>(builder: &mut Builder<'a>, mut keyword: Tok<'a>, lead: Lead) -> Tok<'a> {
    while keyword.is_any(&["async", "unsafe", "extern", "default"])
        || keyword.string().is_some()
        || keyword.is("const") && keyword.next().is_any(&["fn", "unsafe", "async"])
    {
        keyword = keyword.next();
    }
    let name = keyword.ahead(if keyword.next().is_any(&["mut", "ref", "!"]) {
        2
    } else {
        1
    });
    let kind = match keyword.text() {
        "impl" => return implementation(builder, keyword, lead),
        // Macros such as `cfg_if!` wrap ordinary items.
        "{" => {
            builder.pending.push((keyword.group(), lead.parent));
            return keyword.after();
        }
        _ if name.ident().is_none() => return keyword.after(),
        "struct" | "union" => ItemKind::Struct,
        "enum" => ItemKind::Enum,
        "trait" => ItemKind::Trait,
        "mod" => ItemKind::Module,
        "fn" | "macro_rules" => builder.by_place(lead.parent, ItemKind::Method, ItemKind::Function),
        "const" | "static" | "type" => {
            let rest = name.next().statement();
            builder.add_typed(
                if keyword.is("type") {
                    ItemKind::TypeAlias
                } else {
                    ItemKind::Constant
                },
                name,
                lead,
                rest,
            );
            return name.ahead(rest.len() + 1);
        }
        _ => return keyword.after(),
    };
    let open = body_open(name);
    if kind.is_type() {
        let body = if open.is("{") {
            open.group()
        } else {
            name.until(name)
        };
        builder.add_type(kind, name, lead, body).bases = base_list(name.next().until(open));
    } else {
        let node = builder.add(kind, name, lead);
        node.public |= keyword.is("macro_rules");
        node.parameters = range(name.next().after_generics().group());
        node.body = range(open.group());
    }
    open.after()
}

fn implementation<'a>(builder: &mut Builder<'a>, keyword: Tok<'a>, lead: Lead) -> Tok<'a> {
    let start = keyword.next().after_generics();
    let open = body_open(start);
    let divider = start.until(open).top_level().find(|tok| tok.is("for"));
    let target = divider.map_or(start, Tok::next).until(open);
    let name = target
        .top_level()
        .take_while(|tok| !tok.is_any(&["<", "where"]))
        .filter(|tok| tok.ident().is_some())
        .last();
    if let Some(name) = name.filter(|_| open.is("{")) {
        builder
            .add_type(ItemKind::Extension, name, lead, open.group())
            .bases
            .extend(divider.map(|divider| range(start.until(divider))));
    }
    open.after()
}
