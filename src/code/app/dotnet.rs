//! What the extractors need of C#: its `using`s, and its types with their attributes and members.

use crate::code::syntax::{Import, Source, Span, Tok};

/// A type or a member of one.
#[derive(Clone)]
pub(super) struct Declaration<'a> {
    pub name: Tok<'a>,
    /// Each without its brackets: `HttpGet("{id}")`.
    pub attributes: Vec<Span<'a>>,
    /// The modifiers, and the keyword or the type, before the name.
    pub head: Span<'a>,
    /// What follows the name.
    pub rest: Span<'a>,
}

pub(super) fn usings<'a>(source: &'a Source<'a>) -> Vec<Import<'a>> {
    let keywords = source.find(&["using", "<ident>"]);
    let paths = keywords.map(|keyword| keyword.next().statement());
    paths
        .filter(|path| !path.has("="))
        .map(|path| Import {
            module: path.text().to_owned(),
            names: Vec::new(),
            line: path.first().line(),
        })
        .collect()
}

/// The classes, records and enums at the top of the file or of its namespaces.
pub(super) fn types<'a>(source: &'a Source<'a>) -> Vec<Declaration<'a>> {
    let (mut types, mut pending) = (Vec::new(), vec![source.all()]);
    while let Some(body) = pending.pop() {
        for whole in parts(body) {
            let is_keyword = |tok: &Tok| {
                tok.is_any(&["class", "record", "enum"])
                    && tok.next().ident().is_some_and(|name| name != "class")
            };
            if whole.first().is("namespace") {
                pending.push(whole.last().group());
            } else if let Some(keyword) = whole.top_level().find(is_keyword) {
                types.push(Declaration::new(whole, keyword.next()));
            }
        }
    }
    types
}

/// Each declaration ends in `;` or in a body. A property's first value follows its body.
fn parts(body: Span) -> Vec<Span> {
    let (mut parts, mut start) = (Vec::new(), body.first());
    for tok in body.top_level() {
        if tok.is("#") && tok.index == start.index {
            let mut line = body.from(tok).tokens().skip(1);
            start = line.find(|tok| tok.starts_line()).unwrap_or(tok.next());
        } else if tok.is(";") || tok.is("{") && !tok.after().is_any(&["=", ";"]) {
            parts.push(start.until(tok.after()));
            start = tok.after();
        }
    }
    parts
}

impl<'a> Declaration<'a> {
    fn new(whole: Span<'a>, name: Tok<'a>) -> Self {
        let lists = || whole.top_level().take_while(|tok| tok.is("["));
        let start = lists().last().map_or(whole.first(), Tok::after);
        Self {
            name,
            attributes: lists().flat_map(|list| list.group().split(",")).collect(),
            head: start.until(name),
            rest: whole.from(name.next()),
        }
    }

    pub fn body(&self) -> Span<'a> {
        let open = self.rest.top_level().find(|tok| tok.is("{"));
        open.unwrap_or(self.name).group()
    }

    /// The class and the interfaces that it extends, each as the last part of its name.
    pub fn bases(&self) -> Vec<Tok<'a>> {
        let header = self.rest.top_level();
        let header = header.take_while(|tok| !tok.is_any(&["{", "where"]));
        let mut depth = 0;
        let mut bases = Vec::new();
        for tok in header.skip_while(|tok| !tok.is(":")) {
            depth += i32::from(tok.is("<")) - i32::from(tok.is(">"));
            if depth == 0 && tok.ident().is_some() && !tok.next().is(".") {
                bases.push(tok);
            }
        }
        bases
    }

    pub fn members(&self) -> Vec<Self> {
        let member = |whole: Span<'a>| {
            let follows_name =
                |tok: &Tok| tok.is_any(&["(", "{", "=", "=>", ";"]) && tok.prev().ident().is_some();
            let name = whole.top_level().find(follows_name)?.prev();
            Some(Self::new(whole, name)).filter(|it| !it.head.has("class") && !it.head.has("enum"))
        };
        parts(self.body()).into_iter().filter_map(member).collect()
    }

    /// The arguments of an attribute; empty where it has none.
    pub fn attribute(&self, name: &str) -> Option<Span<'a>> {
        let found = self.attributes.iter().find(|it| it.first().is(name))?;
        Some(found.get(1).group())
    }
}
