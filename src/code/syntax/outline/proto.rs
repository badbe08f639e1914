//! The services, messages and enums of Protocol Buffers.

use super::{Builder, ItemKind, Lead, Span};

pub(in crate::code::syntax) fn read<'a>(
    builder: &mut Builder<'a>,
    body: Span<'a>,
    parent: Option<usize>,
) {
    let around = builder.kind_of(parent);
    for tok in body.top_level().filter(|tok| tok.ident().is_some()) {
        let (name, lead) = (tok.next(), Lead::new(parent, true));
        if name.matches(&["<ident>", "{"]) {
            let (inside, index) = (name.next().group(), builder.nodes.len());
            match tok.text() {
                "service" => _ = builder.add_type(ItemKind::Interface, name, lead, inside),
                "enum" | "message" => {
                    let kind = if tok.is("enum") {
                        ItemKind::Enum
                    } else {
                        ItemKind::Struct
                    };
                    builder.add_type(kind, name, lead, inside);
                    // Each language's generator gives it further members.
                    builder.leave_open(Some(index));
                }
                "oneof" => {
                    builder.add(ItemKind::Field, name, lead);
                    builder.pending.push((inside, parent));
                }
                _ => {}
            }
        } else if tok.matches(&["rpc", "<ident>", "("]) {
            builder.add(ItemKind::Method, name, lead);
        } else if name.matches(&["=", "<number>"]) && !tok.prev().is("option") {
            match around {
                Some(ItemKind::Enum) => _ = builder.add(ItemKind::Variant, tok, lead),
                Some(_) => _ = builder.add(ItemKind::Field, tok, lead),
                None => {}
            }
        }
    }
}
