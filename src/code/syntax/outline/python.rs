//! Python's declarations.

use super::{Builder, ItemKind, Lead, Span, Tok, is_constant_name, range};

/// The parser of Python itself allows 100 levels; real classes use a few.
const DEEPEST_INDENT: usize = 64;

pub(in crate::code::syntax) fn read<'a>(
    builder: &mut Builder<'a>,
    body: Span<'a>,
    parent: Option<usize>,
) {
    let mut tok = body.first();
    while tok.index < body.end {
        let mut lead = Lead::new(parent, true);
        while tok.is("@") {
            tok = lead.decorator(tok);
        }
        let keyword = tok.ahead(usize::from(tok.is("async")));
        let mut end = line_end(tok);
        if keyword.is_any(&["class", "def"]) && keyword.next().ident().is_some() {
            let name = keyword.next();
            let colon = name
                .until(end)
                .top_level()
                .find(|tok| tok.is(":"))
                .unwrap_or(name);
            while end.index < body.end && end.indent() > tok.indent() {
                end = line_end(end);
            }
            let open = if name.next().is("[") {
                name.next().after()
            } else {
                name.next()
            };
            lead.public = !name.text().starts_with('_');
            if keyword.is("def") {
                function(builder, name, lead, open.group(), colon.next().until(end));
            } else if tok.indent() < DEEPEST_INDENT && tok.starts_line() {
                let bases = open.group().split(",").filter(|base| !base.get(1).is("="));
                builder
                    .add_type(ItemKind::Class, name, lead, colon.next().until(end))
                    .bases = bases.map(range).collect();
            }
        } else if tok.ident().is_some()
            && tok.next().is_any(&["=", ":"])
            && !tok.is_any(&["else", "try", "finally", "except"])
        {
            let free = if is_constant_name(tok.text()) {
                ItemKind::Constant
            } else {
                ItemKind::Variable
            };
            lead.public = !tok.text().starts_with('_');
            builder.add_typed(
                builder.by_place(parent, ItemKind::Field, free),
                tok,
                lead,
                tok.next().until(end),
            );
        } else if tok.matches(&["type", "<ident>"]) {
            builder.add_typed(
                ItemKind::TypeAlias,
                tok.next(),
                lead,
                tok.ahead(2).until(end),
            );
        }
        tok = end;
    }
}

fn function<'a>(
    builder: &mut Builder<'a>,
    name: Tok<'a>,
    lead: Lead,
    parameters: Span<'a>,
    body: Span<'a>,
) {
    let parent = lead.parent;
    let node = builder.add(
        builder.by_place(parent, ItemKind::Method, ItemKind::Function),
        name,
        lead,
    );
    node.parameters = range(parameters);
    node.body = range(body);
    if name.is("__init__") && parent.is_some() {
        for this in body.tokens().filter(|tok| {
            tok.starts_line()
                && tok.matches(&["self", ".", "<ident>"])
                && tok.ahead(3).is_any(&["=", ":"])
        }) {
            let field = this.ahead(2);
            let lead = Lead::new(parent, !field.text().starts_with('_'));
            builder.add_typed(ItemKind::Field, field, lead, field.next().statement());
        }
    }
}

/// The first token of the next logical line.
fn line_end(start: Tok<'_>) -> Tok<'_> {
    let mut tok = start.after();
    while tok.exists() && (!tok.starts_line() || tok.prev().is("\\")) {
        tok = tok.after();
    }
    tok
}
