//! Ruby's declarations.

use super::{Builder, ItemKind, Lead, Span, Tok, range};

const DECLARES_FIELDS: &[&str] = &[
    "attr_reader",
    "attr_writer",
    "attr_accessor",
    "mattr_accessor",
    "cattr_accessor",
    "class_attribute",
    "config_accessor",
];

pub(in crate::code::syntax) fn read<'a>(
    builder: &mut Builder<'a>,
    body: Span<'a>,
    parent: Option<usize>,
) {
    let mut public = true;
    for tok in body.top_level() {
        let lead = Lead::new(
            parent,
            public && (tok.starts_line() || !tok.prev().is("private")),
        );
        match tok
            .ident()
            .filter(|_| !tok.prev().is_any(&[".", "::"]))
            .unwrap_or("")
        {
            "private" | "protected" | "public" if tok.next().starts_line() => {
                public = tok.is("public")
            }
            "class" if tok.next().is("<") => builder.pending.push((tok.group().skip(3), parent)),
            "class" | "module" if tok.next().ident().is_some() => namespace(builder, tok, lead),
            "def" => {
                let name = tok.ahead(if tok.ahead(2).is(".") { 3 } else { 1 });
                if name.ident().is_some() {
                    let parameters = if name.next().is("(") {
                        name.next().group()
                    } else {
                        name.until(name)
                    };
                    let kind = if parent.is_some() {
                        ItemKind::Method
                    } else {
                        ItemKind::Function
                    };
                    let node = builder.add(kind, name, lead);
                    node.parameters = range(parameters);
                    node.body = range(tok.group().from(if parameters.is_empty() {
                        name.next()
                    } else {
                        name.next().after()
                    }));
                }
            }
            "include" | "extend" | "prepend" => builder.add_bases(
                parent,
                tok.call()
                    .into_iter()
                    .flat_map(|call| call.arguments.split(",")),
            ),
            "do" | "begin" | "if" | "unless" => builder.pending.push((tok.group(), parent)),
            word if DECLARES_FIELDS.contains(&word) => {
                for name in tok
                    .call()
                    .into_iter()
                    .flat_map(|call| call.arguments.split(","))
                    .filter(|part| part.string().is_some())
                {
                    builder.add(ItemKind::Field, name.first(), Lead::new(parent, public));
                }
            }
            word if word.starts_with(char::is_uppercase) && tok.next().is("=") => {
                builder.add_typed(ItemKind::Constant, tok, lead, tok.next().statement());
            }
            _ => {}
        }
    }
}

fn namespace<'a>(builder: &mut Builder<'a>, keyword: Tok<'a>, mut lead: Lead) {
    let mut name = keyword.next();
    while name.next().is("::") {
        name = name.ahead(2);
    }
    let base = if name.next().is("<") {
        name.ahead(2).statement()
    } else {
        name.next().until(name.next())
    };
    let kind = if keyword.is("class") {
        ItemKind::Class
    } else {
        ItemKind::Module
    };
    lead.public = true;
    let node = builder.add_type(
        kind,
        name,
        lead,
        keyword.group().from(Tok {
            index: base.end,
            ..name
        }),
    );
    node.bases.extend((!base.is_empty()).then(|| range(base)));
}
