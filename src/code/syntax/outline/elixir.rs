//! Elixir's modules, and what they define.

use super::{Builder, ItemKind, Lead, Span, Tok, range};

pub(in crate::code::syntax) fn read<'a>(
    builder: &mut Builder<'a>,
    body: Span<'a>,
    parent: Option<usize>,
) {
    // A line that is indented further goes on with the one above.
    let depth = body.first().indent();
    let starts = |tok: &Tok| tok.starts_line() && tok.indent() <= depth || tok.index == body.start;
    let mut starts = body.top_level().filter(starts).peekable();
    while let Some(keyword) = starts.next() {
        let end = starts.peek().copied().unwrap_or(body.last().next());
        let rest = keyword.next().until(end);
        let block = rest
            .top_level()
            .find(|tok| tok.is("do") && !tok.next().is(":"));
        let block = block.map_or(end.until(end), Tok::group);
        match keyword.text() {
            "defmodule" | "defprotocol" => module(builder, keyword, block, parent),
            "def" | "defmacro" | "defguard" | "defdelegate" => {
                function(builder, rest.first(), block, Lead::new(parent, true))
            }
            "defp" | "defmacrop" | "defguardp" => {
                function(builder, rest.first(), block, Lead::new(parent, false))
            }
            "defstruct" | "defexception" => {
                let names = rest.unwrapped().split(",").map(Span::first);
                for name in names.filter(|name| name.name().is_some()) {
                    builder.add(ItemKind::Field, name, Lead::new(parent, true));
                }
            }
            "@" => attribute(builder, rest, parent),
            "alias" | "import" | "require" | "defimpl" => {}
            "if" | "unless" => builder.pending.push((block, parent)),
            // `use`, and any other macro, may define what it likes.
            _ => builder.leave_open(parent),
        }
    }
}

/// `A.B.C` is named by its last part, as an alias names it.
fn module<'a>(builder: &mut Builder<'a>, keyword: Tok<'a>, body: Span<'a>, parent: Option<usize>) {
    let mut name = keyword.next();
    while name.next().matches(&[".", "<ident>"]) {
        name = name.ahead(2);
    }
    if name.ident().is_some() {
        let index = builder.nodes.len();
        builder.add_type(ItemKind::Module, name, Lead::new(parent, true), body);
        builder.leave_open(Some(index).filter(|_| keyword.is("defprotocol")));
    }
}

fn function<'a>(builder: &mut Builder<'a>, name: Tok<'a>, body: Span<'a>, lead: Lead) {
    if name.is("unquote") || name.ident().is_none() {
        return builder.leave_open(lead.parent);
    }
    let node = builder.add(ItemKind::Function, name, lead);
    node.body = range(body);
    if name.next().is("(") {
        node.parameters = range(name.next().group());
    }
}

/// `rest` follows the `@`.
fn attribute<'a>(builder: &mut Builder<'a>, rest: Span<'a>, parent: Option<usize>) {
    let (attribute, name) = (rest.first(), rest.get(1));
    match attribute.text() {
        "type" | "opaque" | "callback" | "macrocallback" if name.ident().is_some() => {
            builder.add(ItemKind::Method, name, Lead::new(parent, true));
        }
        "before_compile" => builder.leave_open(parent),
        "doc" | "moduledoc" | "typedoc" | "shortdoc" | "spec" | "typep" | "impl" | "behaviour" => {}
        _ if attribute.ident().is_some() => {
            let lead = Lead::new(parent, false);
            builder.add(ItemKind::Constant, attribute, lead).value = range(rest.skip(1));
        }
        _ => {}
    }
}
