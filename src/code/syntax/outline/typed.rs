//! Declarations in C, C++, C# and Dart, where a member has no keyword and starts with its type.

use super::{Builder, ItemKind, Lead, Span, Tok, is_constant_name, range};
use crate::base::text::listed;
use crate::code::syntax::Language;

/// Words that stand before a type, and are none.
const MODIFIERS: &str = "public private protected internal static abstract sealed readonly override virtual partial \
    async extern inline explicit constexpr external factory late";
/// Words that start a statement which declares nothing.
const STATEMENTS: &str = "import export part library friend return await throw new delete if else for foreach while do \
    switch try catch finally yield using";
/// Words among a type's bases that name none.
const BASE_WORDS: &str = "extends implements with on public protected private virtual final";

/// What stands before a declaration's parameters, value or body.
struct Header<'a> {
    words: Span<'a>,
    name: Option<Tok<'a>>,
    /// Without a type, a name at the top of a file is called or assigned, and not declared.
    is_typed: bool,
    stop: Tok<'a>,
}

pub(in crate::code::syntax) fn read<'a>(
    builder: &mut Builder<'a>,
    body: Span<'a>,
    parent: Option<usize>,
) {
    let around = builder.kind_of(parent);
    let mut tok = match around {
        Some(ItemKind::Enum) => variants(builder, body, parent),
        _ => body.first(),
    };
    let mut public = match body.source.language {
        Language::CSharp => around == Some(ItemKind::Interface),
        Language::C => around != Some(ItemKind::Class),
        _ => true,
    };
    while tok.index < body.end {
        let next = if is_directive(tok) {
            directive(builder, tok)
        } else if tok.is_any(&["public", "protected", "private"]) && tok.next().is(":") {
            public = !tok.is("private");
            tok.ahead(2)
        } else {
            declaration(builder, body.from(tok), Lead::new(parent, public))
        };
        tok = if next.index > tok.index {
            next
        } else {
            tok.after()
        };
    }
}

fn is_directive(tok: Tok) -> bool {
    tok.is("#") && tok.starts_line()
}

/// Reads a line for the preprocessor, and returns the token after it.
fn directive<'a>(builder: &mut Builder<'a>, hash: Tok<'a>) -> Tok<'a> {
    let mut end = hash.next();
    while end.exists() && (!end.starts_line() || end.prev().is("\\")) {
        end = end.next();
    }
    let name = hash.ahead(2);
    if hash.next().is("define") && name.ident().is_some() && name.index < end.index {
        let lead = Lead::new(None, true);
        if name.next().is("(") && name.next().indent() == 0 {
            builder.add(ItemKind::Function, name, lead);
        } else {
            builder.add(ItemKind::Constant, name, lead).value = range(name.next().until(end));
        }
    }
    end
}

/// Reads the declaration with which `rest` starts, and returns the token after it.
fn declaration<'a>(builder: &mut Builder<'a>, rest: Span<'a>, mut lead: Lead) -> Tok<'a> {
    let language = rest.source.language;
    let start = attributes(rest.first(), &mut lead);
    let rest = rest.from(start);
    if start.matches(&["extern", "<string>", "{"]) {
        builder.pending.push((start.ahead(2).group(), lead.parent));
        return start.ahead(2).after();
    }
    if language == Language::C && start.ident().is_some_and(is_macro) {
        let is_alone = start.next().starts_line() && !start.ahead(2).is_any(&["(", ";", "="]);
        if start.next().is("(") || is_alone {
            builder.leave_open(lead.parent);
            return if is_alone {
                start.next()
            } else {
                start.next().after()
            };
        }
    }
    let is_alias = language == Language::C && start.matches(&["using", "<ident>", "="]);
    if listed(STATEMENTS, start.text()) && !is_alias {
        return end_of_function(rest).1;
    }

    let header = header(rest);
    let has = |word| header.words.has(word);
    lead.public = match language {
        Language::CSharp => lead.public || has("public") || has("protected"),
        Language::C => lead.public && (lead.parent.is_some() || !has("static") || has("inline")),
        _ => !header.name.is_some_and(|name| name.text().starts_with('_')),
    };
    if let Some((keyword, kind)) = type_keyword(&header) {
        return type_declaration(builder, kind, rest.from(keyword), &header, lead);
    }
    let after = rest.from(header.stop);
    let is_in_type =
        builder.by_place(lead.parent, ItemKind::Field, ItemKind::Variable) == ItemKind::Field;
    let follows_macro = start.prev().is(")") && !start.starts_line();
    let name = header
        .name
        .filter(|_| (header.is_typed || is_in_type || follows_macro) && !has("operator"));
    let is_alias = is_alias || has("typedef") || has("delegate");
    match (name, header.stop.text()) {
        (None, "(" | "{") => end_of_function(after).1,
        (None, _) if header.words.is_empty() => start.after(),
        (None, _) => end_of_statement(after),
        (Some(name), _) if is_alias => {
            builder.add(
                ItemKind::TypeAlias,
                pointer_name(header.stop).unwrap_or(name),
                lead,
            );
            end_of_statement(after)
        }
        (Some(name), "(") => function(builder, name, after, lead),
        (Some(name), _) => field(builder, name, &header, after, lead),
    }
}

fn is_macro(name: &str) -> bool {
    is_constant_name(name) && name.contains('_')
}

/// Takes `[Attribute]`, `@annotation` and `template <…>`, and returns the token after them.
fn attributes<'a>(mut tok: Tok<'a>, lead: &mut Lead) -> Tok<'a> {
    loop {
        tok = if tok.is("[") {
            lead.decorators.extend(tok.group().split(",").map(range));
            tok.after()
        } else if tok.matches(&["@", "<ident>"]) {
            lead.decorator(tok)
        } else if tok.matches(&["template", "<"]) {
            tok.next().after_generics()
        } else {
            return tok;
        };
    }
}

fn header(rest: Span<'_>) -> Header<'_> {
    let (mut tok, mut name, mut names) = (rest.first(), None::<Tok>, 0);
    while tok.index < rest.end {
        // A tuple or a function may be a type, and an attribute may have arguments.
        let is_part_of_type = || {
            let before = tok.prev().text();
            name.is_none() && tok.source.language != Language::C
                || listed("Function decltype alignas __attribute__ __declspec", before)
        };
        match tok.text() {
            word if tok.ident().is_some()
                && listed(MODIFIERS, word)
                && !tok.next().is_any(&["(", "=", ";"]) => {}
            _ if tok.ident().is_some() => {
                names += usize::from(!tok.prev().is_any(&[".", "::"]));
                name = Some(tok);
            }
            "<" if tok.after_generics().index > tok.index => {
                tok = tok.after_generics();
                continue;
            }
            "(" if is_part_of_type() => names += usize::from(name.is_none()),
            "::" | "." | "*" | "**" | "&" | "&&" | "?" | "~" | "[" => {}
            _ => break,
        }
        tok = tok.after();
    }
    Header {
        words: rest.first().until(tok),
        name,
        is_typed: names > 1,
        stop: tok,
    }
}

/// In C, `struct point` may also be the type of a function or a variable.
fn type_keyword<'a>(header: &Header<'a>) -> Option<(Tok<'a>, ItemKind)> {
    let language = header.stop.source.language;
    let kind_of = |tok: Tok| {
        Some(match (tok.text(), language) {
            ("class", _) | ("record", Language::CSharp) => ItemKind::Class,
            ("enum", _) => ItemKind::Enum,
            ("struct", Language::C | Language::CSharp) | ("union", Language::C) => ItemKind::Struct,
            ("namespace", Language::C | Language::CSharp) => ItemKind::Module,
            ("interface", Language::CSharp) => ItemKind::Interface,
            ("mixin", Language::Dart) => ItemKind::Trait,
            ("extension", Language::Dart) => ItemKind::Extension,
            _ => return None,
        })
    };
    let mut words = header.words.top_level().take_while(|tok| !tok.is("<"));
    let found = words.find_map(|tok| Some((tok, kind_of(tok)?)))?;
    let is_declared = match language {
        Language::C => header.stop.is_any(&["{", ":"]),
        _ => found.0.next().ident().is_some(),
    };
    is_declared.then_some(found)
}

/// `rest` starts at the keyword.
fn type_declaration<'a>(
    builder: &mut Builder<'a>,
    kind: ItemKind,
    rest: Span<'a>,
    header: &Header<'a>,
    mut lead: Lead,
) -> Tok<'a> {
    let (keyword, language) = (rest.first(), rest.source.language);
    let open = rest.top_level().find(|tok| tok.is_any(&["{", ";"]));
    let Some(open) = open else {
        return rest.last().next();
    };
    let is_name =
        |tok: &Tok| tok.ident().is_some() && !tok.is_any(&["class", "struct", "final", "type"]);
    let mut names = header
        .words
        .from(keyword.next())
        .top_level()
        .take_while(|tok| !tok.is("<"));
    // In C, macros for exporting come between the keyword and the name.
    let written = match language {
        Language::C => names.filter(is_name).last(),
        _ => names.find(is_name),
    };
    let alias =
        Some(open.after()).filter(|tok| header.words.has("typedef") && tok.ident().is_some());
    let end = alias.map_or(open.after(), Tok::next);
    let name = match alias.or(written) {
        Some(name) if kind != ItemKind::Module || language == Language::C => name,
        _ if kind == ItemKind::Enum => {
            variants(builder, open.group(), lead.parent);
            return end;
        }
        _ => {
            builder.pending.push((open.group(), lead.parent));
            return end;
        }
    };
    if language == Language::Dart {
        lead.public = !name.text().starts_with('_');
    }
    let after_name = written.unwrap_or(keyword).next().after_generics();
    let bases = bases(after_name.until(open));
    // An extension's members are those of the type that it is on.
    let extended = open
        .prev()
        .ident()
        .and(Some(open.prev()))
        .filter(|it| it.prev().is("on"));
    if let Some(tag) =
        written.filter(|tag| alias.is_some() || kind == ItemKind::Extension && !tag.is("on"))
    {
        builder.add(
            ItemKind::TypeAlias,
            tag,
            Lead::new(lead.parent, lead.public),
        );
    }
    let index = Some(builder.nodes.len());
    match extended.filter(|_| kind == ItemKind::Extension) {
        Some(extended) => _ = builder.add_type(kind, extended, lead, open.group()),
        None => {
            builder.add_type(kind, name, lead, open.group());
            builder.add_bases(
                index,
                bases
                    .into_iter()
                    .filter(|_| kind != ItemKind::Enum || language == Language::Dart),
            );
        }
    }
    // Any library may add to a namespace, and a generator to a partial class.
    if kind == ItemKind::Module || header.words.has("partial") {
        builder.leave_open(index);
    }
    if after_name.is("(") {
        for name in after_name.group().split(",").filter_map(parameter_name) {
            builder.add(ItemKind::Field, name, Lead::new(index, true));
        }
    }
    end
}

/// The last name of each path in `: public a::B<T>, C` or `extends A with B`.
fn bases(list: Span<'_>) -> Vec<Span<'_>> {
    let (mut tok, mut found) = (list.first(), Vec::new());
    while tok.index < list.end && !tok.is("where") {
        if tok.ident().is_some_and(|word| !listed(BASE_WORDS, word))
            && !tok.next().is_any(&[".", "::"])
        {
            found.push(tok.until(tok.next()));
        }
        tok = tok.after().after_generics();
    }
    found
}

/// `rest` starts at the parenthesis.
fn function<'a>(
    builder: &mut Builder<'a>,
    name: Tok<'a>,
    rest: Span<'a>,
    mut lead: Lead,
) -> Tok<'a> {
    let (body, end) = end_of_function(rest);
    if let Some(pointer) = pointer_name(rest.first()) {
        let kind = builder.by_place(lead.parent, ItemKind::Field, ItemKind::Variable);
        builder.add(kind, pointer, lead);
        return end;
    }
    // The declaration in its class tells whether `Class::name` is public.
    let receiver =
        Some(name.behind(2)).filter(|owner| name.prev().is("::") && owner.ident().is_some());
    lead.public &= receiver.is_none();
    let kind = match receiver {
        Some(_) => ItemKind::Method,
        None => builder.by_place(lead.parent, ItemKind::Method, ItemKind::Function),
    };
    let node = builder.add(kind, name, lead);
    node.receiver = receiver.map(|owner| owner.index);
    node.parameters = range(rest.first().group());
    node.body = body.map_or((0, 0), |open| range(open.group()));
    end
}

/// The name in C's `(*name)`.
fn pointer_name(open: Tok<'_>) -> Option<Tok<'_>> {
    let name = open.group().last();
    (open.is("(") && name.prev().is("*") && name.ident().is_some() && open.after().is("("))
        .then_some(name)
}

/// A variable, a field or a property. `rest` is what follows the header.
fn field<'a>(
    builder: &mut Builder<'a>,
    name: Tok<'a>,
    header: &Header<'a>,
    rest: Span<'a>,
    lead: Lead,
) -> Tok<'a> {
    let has_accessors = rest.first().is("{");
    let sign = if has_accessors {
        rest.first().after()
    } else {
        rest.first()
    };
    let end = if has_accessors && !sign.is("=") {
        sign
    } else {
        end_of_statement(rest)
    };
    let is_constant = header.words.has("const") || header.words.has("constexpr");
    let kind = match builder.by_place(lead.parent, ItemKind::Field, ItemKind::Variable) {
        ItemKind::Variable if is_constant => ItemKind::Constant,
        kind => kind,
    };
    let (parent, public) = (lead.parent, lead.public);
    let node = builder.add(kind, name, lead);
    node.declared_type = (header.words.start, name.index);
    if sign.is("=") {
        node.value = range(sign.next().until(end.prev()));
    } else if sign.is(",") {
        for other in sign.until(end.prev()).split(",").filter_map(parameter_name) {
            builder.add(kind, other, Lead::new(parent, public));
        }
    }
    end
}

/// The name in `Type name = value`.
pub(super) fn parameter_name(parameter: Span<'_>) -> Option<Tok<'_>> {
    let before_value = parameter
        .top_level()
        .take_while(|tok| !tok.is_any(&["=", ":"]));
    // The comma of `Map<Key, Value> name` leaves a part that ends within its type.
    let (last, depth) = before_value.fold((None, 0), |(last, depth), tok| match tok.text() {
        "<" => (last, depth + 1),
        ">" => (last, depth - 1),
        _ => (tok.ident().map(|_| tok).or(last), depth),
    });
    last.filter(|_| depth <= 0)
}

/// The token after the next semicolon.
fn end_of_statement(rest: Span<'_>) -> Tok<'_> {
    let semicolon = rest.top_level().find(|tok| tok.is(";"));
    semicolon.unwrap_or(rest.last()).next()
}

/// The brace that opens the body, if there is one, and the token after the declaration.
fn end_of_function(rest: Span<'_>) -> (Option<Tok<'_>>, Tok<'_>) {
    // An initialiser may have braces too, and then more follows.
    let is_body = |tok: Tok| tok.is("{") && !tok.after().is_any(&[",", "{"]);
    match rest
        .top_level()
        .find(|tok| tok.is_any(&[";", "=>"]) || is_body(*tok))
    {
        Some(open) if open.is("{") => (Some(open), open.after()),
        Some(stop) => (None, end_of_statement(rest.from(stop))),
        None => (None, rest.last().next()),
    }
}

/// Reads the values with which an enum starts, and returns the token after them.
fn variants<'a>(builder: &mut Builder<'a>, body: Span<'a>, parent: Option<usize>) -> Tok<'a> {
    let (mut tok, mut is_due) = (body.first(), true);
    while tok.index < body.end && !tok.is(";") {
        if is_directive(tok) {
            // `#include` may bring more.
            builder.leave_open(parent.filter(|_| tok.next().is("include")));
            tok = directive(builder, tok);
            continue;
        }
        let mut lead = Lead::new(parent, true);
        tok = attributes(tok, &mut lead);
        if is_due && tok.ident().is_some() && tok.index < body.end {
            if tok.source.language == Language::C && tok.next().is("(") {
                builder.leave_open(parent);
            } else {
                builder.add(ItemKind::Variant, tok, lead);
            }
        }
        is_due = tok.is(",");
        tok = tok.after();
    }
    tok
}
