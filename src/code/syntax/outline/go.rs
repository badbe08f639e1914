//! Go's declarations.

use super::{Builder, ItemKind, Lead, Span, Tok, range};

pub(in crate::code::syntax) fn read<'a>(
    builder: &mut Builder<'a>,
    body: Span<'a>,
    parent: Option<usize>,
) {
    for statement in body.statements() {
        let keyword = statement.first();
        if parent.is_some() {
            member(builder, statement, parent);
        } else if keyword.is("func") {
            function(builder, statement);
        } else if keyword.is_any(&["type", "const", "var"]) {
            for declaration in statement
                .skip(1)
                .unwrapped()
                .statements()
                .filter(|part| part.first().ident().is_some())
            {
                declare(builder, keyword, declaration);
            }
        }
    }
}

fn lead(name: Tok<'_>, parent: Option<usize>) -> Lead {
    Lead::new(parent, name.text().starts_with(char::is_uppercase))
}

/// The names in `a, b int`, and what follows them.
fn names(declaration: Span<'_>) -> (Vec<Tok<'_>>, Span<'_>) {
    const MOST: usize = 64;
    let names: Vec<_> = std::iter::successors(Some(declaration.first()), |name| {
        name.next().is(",").then(|| name.ahead(2))
    })
    .take(MOST)
    .collect();
    let rest = declaration.skip(names.len() * 2 - 1);
    (names, rest)
}

fn declare<'a>(builder: &mut Builder<'a>, keyword: Tok<'a>, declaration: Span<'a>) {
    let (names, rest) = names(declaration);
    for name in names {
        let lead = lead(name, None);
        let open = rest.last().partner();
        match (keyword.text(), open.prev().text()) {
            ("const", _) => builder.add_typed(ItemKind::Constant, name, lead, rest),
            ("var", _) => builder.add_typed(ItemKind::Variable, name, lead, rest),
            (_, "struct") => builder.add_type(ItemKind::Struct, name, lead, open.group()),
            (_, "interface") => builder.add_type(ItemKind::Interface, name, lead, open.group()),
            _ => builder.add_typed(
                ItemKind::TypeAlias,
                name,
                lead,
                rest.skip(usize::from(rest.first().is("="))),
            ),
        };
    }
}

fn function<'a>(builder: &mut Builder<'a>, statement: Span<'a>) {
    let second = statement.get(1);
    let receiver = second
        .group()
        .top_level()
        .filter(|tok| tok.ident().is_some())
        .last();
    let name = if receiver.is_some() {
        second.after()
    } else {
        second
    };
    if name.ident().is_none() {
        return;
    }
    let kind = if receiver.is_some() {
        ItemKind::Method
    } else {
        ItemKind::Function
    };
    let node = builder.add(kind, name, lead(name, None));
    node.receiver = receiver.map(|tok| tok.index);
    node.parameters = range(
        if name.next().is("[") {
            name.next().after()
        } else {
            name.next()
        }
        .group(),
    );
    if statement.last().is("}") {
        node.body = range(statement.last().group());
    }
}

fn member<'a>(builder: &mut Builder<'a>, line: Span<'a>, parent: Option<usize>) {
    let tag = line.last().string().map(|_| (line.end - 1, line.end));
    let line = Span {
        end: line.end - usize::from(tag.is_some()),
        ..line
    };
    let first = line.first();
    if line.len() == 1 || first.is("*") || line.get(1).is(".") {
        return builder.add_bases(parent, [line.skip(usize::from(first.is("*")))].into_iter());
    }
    if first.ident().is_none() {
        return;
    }
    if line.get(1).is("(") {
        builder
            .add(ItemKind::Method, first, lead(first, parent))
            .parameters = range(first.next().group());
        return;
    }
    let (names, rest) = names(line);
    let open = rest.last().partner();
    for (position, name) in names.into_iter().enumerate() {
        let lead = Lead {
            decorators: tag.into_iter().collect(),
            ..lead(name, parent)
        };
        let nested = if position == 0 && open.prev().is("struct") {
            open.group()
        } else {
            name.until(name)
        };
        builder
            .add_type(ItemKind::Field, name, lead, nested)
            .declared_type = range(rest);
    }
}
