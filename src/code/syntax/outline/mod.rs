//! The items that a file declares. Bodies of functions are not entered.

pub(super) mod braces;
pub(super) mod elixir;
pub(super) mod go;
pub(super) mod javascript;
pub(super) mod proto;
pub(super) mod python;
pub(super) mod ruby;
pub(super) mod rust;
pub(super) mod typed;

use serde::{Deserialize, Serialize};

use super::{Language, Source, Span, Tok};
use crate::base::order::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ItemKind {
    Class,
    Struct,
    Enum,
    /// Also a Swift protocol.
    Interface,
    Trait,
    Module,
    TypeAlias,
    /// A Rust `impl` or a Swift `extension`, named after the type that it adds to.
    Extension,
    Function,
    Method,
    Field,
    Constant,
    Variable,
    Variant,
}

impl ItemKind {
    /// Whether items of this kind have members.
    pub fn is_type(self) -> bool {
        self <= Self::Extension
    }
}

/// Adds the items of one body, whose parent is given by its index.
pub(super) type Reader = for<'a> fn(&mut Builder<'a>, Span<'a>, Option<usize>);

/// Token indexes, from and up to.
type Range = (usize, usize);

fn range(span: Span<'_>) -> Range {
    (span.start, span.end)
}

/// An item as it is stored, without a borrow of its source.
pub(super) struct Node {
    kind: ItemKind,
    name: usize,
    parent: Option<usize>,
    /// The token that names the type of a method which is written outside it, as Go's are.
    receiver: Option<usize>,
    children: Vec<usize>,
    public: bool,
    bases: Vec<Range>,
    decorators: Vec<Range>,
    parameters: Range,
    declared_type: Range,
    value: Range,
    body: Range,
}

/// One declaration. Spans that it lacks are empty.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub kind: ItemKind,
    pub name: &'a str,
    pub line: u32,
    pub public: bool,
    /// The token that holds the name.
    pub tok: Tok<'a>,
    node: &'a Node,
}

impl Source<'_> {
    /// Every declared item, members included, in the order of their names.
    pub fn outline(&self) -> impl Iterator<Item = Item<'_>> {
        self.nodes().iter().map(|node| Item::new(self, node))
    }

    /// The names that it declares with no keyword before them to tell so.
    pub fn own_names(&self) -> impl Iterator<Item = Tok<'_>> {
        use Language::{C, CSharp, Dart, Elixir, Proto};
        let lacks_keywords = matches!(self.language, C | CSharp | Dart | Elixir | Proto);
        let items = lacks_keywords.then(|| self.outline()).into_iter().flatten();
        items
            .filter(|item| item.kind != ItemKind::Extension)
            .map(|item| item.tok)
    }

    fn nodes(&self) -> &[Node] {
        self.outline.get_or_init(|| {
            let Some(read) = self.language.row().outline else {
                return Vec::new();
            };
            let mut builder = Builder {
                nodes: Vec::new(),
                pending: vec![(self.all(), None)],
            };
            while let Some((body, parent)) = builder.pending.pop() {
                read(&mut builder, body, parent);
            }
            builder.finish()
        })
    }
}

impl<'a> Item<'a> {
    fn new(source: &'a Source<'a>, node: &'a Node) -> Self {
        let tok = Tok {
            source,
            index: node.name,
        };
        let name = tok.name().unwrap_or("").trim_start_matches(['$', '@']);
        Self {
            kind: node.kind,
            name,
            line: tok.line(),
            public: node.public,
            tok,
            node,
        }
    }

    fn span(self, (start, end): Range) -> Span<'a> {
        Span::new(self.tok.source, start, end)
    }

    fn relative(self, index: usize) -> Self {
        Self::new(self.tok.source, &self.tok.source.nodes()[index])
    }

    /// The item that this one is written inside.
    pub fn parent(self) -> Option<Self> {
        self.node.parent.map(|index| self.relative(index))
    }

    /// The name of the type that this is a member of, which may be declared in another file.
    pub fn owner(self) -> Option<&'a str> {
        let receiver = self
            .node
            .receiver
            .map(|index| Tok { index, ..self.tok }.text());
        receiver.or_else(|| self.parent().map(|parent| parent.name))
    }

    /// The items written directly inside this one.
    pub fn members(self) -> impl Iterator<Item = Item<'a>> {
        self.node
            .children
            .iter()
            .map(move |&index| self.relative(index))
    }

    /// What it extends, implements, includes or embeds, each as written: `models.Model`.
    pub fn bases(self) -> impl Iterator<Item = Span<'a>> {
        self.node.bases.iter().map(move |&base| self.span(base))
    }

    /// Its decorators, attributes or annotations, without `@` or `#[]`: `serde(default)`.
    /// A Go field's tag is one too.
    pub fn decorators(self) -> impl Iterator<Item = Span<'a>> {
        self.node
            .decorators
            .iter()
            .map(move |&decorator| self.span(decorator))
    }

    /// The arguments of each decorator whose path ends in `name`; empty where it has none.
    pub fn decorated(self, name: &str) -> impl Iterator<Item = Span<'a>> {
        self.decorators().filter_map(move |decorator| {
            let last = decorator
                .top_level()
                .take_while(|tok| !tok.is_any(&["(", "="]))
                .last()?;
            last.is(name)
                .then(|| decorator.from(last.next()).unwrapped())
        })
    }

    /// The value under `key` in a Go field's tag: `a,omitempty` for `json:"a,omitempty"`.
    pub fn tag(self, key: &str) -> Option<&'a str> {
        let mut parts = self.decorators().next()?.string()?.split('"');
        std::iter::from_fn(|| parts.next().zip(parts.next()))
            .find_map(|(name, value)| (name.trim().strip_suffix(':') == Some(key)).then_some(value))
    }

    /// What is between a function's parentheses.
    pub fn parameters(self) -> Span<'a> {
        self.span(self.node.parameters)
    }

    /// The names by which a caller may pass arguments.
    pub fn argument_names(self) -> Vec<Tok<'a>> {
        let parameters = self.parameters();
        match self.tok.source.language {
            language if !language.names_arguments() => Vec::new(),
            Language::CSharp => parameters
                .split(",")
                .filter_map(typed::parameter_name)
                .collect(),
            // Those between braces.
            Language::Dart => (parameters.top_level().filter(|tok| tok.is("{")))
                .flat_map(|named| named.group().split(","))
                .filter_map(typed::parameter_name)
                .collect(),
            _ => parameters.split(",").map(Span::first).collect(),
        }
    }

    /// The type written for a field, variable or alias.
    pub fn declared_type(self) -> Span<'a> {
        self.span(self.node.declared_type)
    }

    /// What follows the `=`.
    pub fn value(self) -> Span<'a> {
        self.span(self.node.value)
    }

    /// What is inside its braces, or its indented block.
    pub fn body(self) -> Span<'a> {
        self.span(self.node.body)
    }
}

/// Collects nodes. Bodies wait in a list, so nesting needs no recursion.
pub(super) struct Builder<'a> {
    nodes: Vec<Node>,
    pending: Vec<(Span<'a>, Option<usize>)>,
}

/// What stands before a declaration's keyword or name.
struct Lead {
    parent: Option<usize>,
    public: bool,
    decorators: Vec<Range>,
}

impl Lead {
    fn new(parent: Option<usize>, public: bool) -> Self {
        Self {
            parent,
            public,
            decorators: Vec::new(),
        }
    }

    /// Takes the `@a.b(c)` at `at`, and returns the token after it.
    fn decorator<'a>(&mut self, at: Tok<'a>) -> Tok<'a> {
        let mut end = at.ahead(2);
        while end.is_any(&[".", ":"]) && end.next().ident().is_some() {
            end = end.ahead(2);
        }
        end = end.after_generics();
        if end.is("(") && !end.starts_line() {
            end = end.after();
        }
        self.decorators.push(range(at.next().until(end)));
        end
    }
}

impl<'a> Builder<'a> {
    fn add(&mut self, kind: ItemKind, name: Tok<'a>, lead: Lead) -> &mut Node {
        let index = self.nodes.len();
        self.nodes.push(Node {
            kind,
            name: name.index,
            parent: lead.parent,
            receiver: None,
            children: Vec::new(),
            public: lead.public,
            bases: Vec::new(),
            decorators: lead.decorators,
            parameters: (0, 0),
            declared_type: (0, 0),
            value: (0, 0),
            body: (0, 0),
        });
        &mut self.nodes[index]
    }

    /// Adds an item whose body is then read for members.
    fn add_type(&mut self, kind: ItemKind, name: Tok<'a>, lead: Lead, body: Span<'a>) -> &mut Node {
        self.pending.push((body, Some(self.nodes.len())));
        let node = self.add(kind, name, lead);
        node.body = range(body);
        node
    }

    /// Adds `name: type = value`, where `rest` is what follows the name.
    fn add_typed(
        &mut self,
        kind: ItemKind,
        name: Tok<'a>,
        lead: Lead,
        rest: Span<'a>,
    ) -> &mut Node {
        let equals = rest
            .top_level()
            .find(|tok| tok.is("="))
            .map_or(rest.end, |tok| tok.index);
        let node = self.add(kind, name, lead);
        node.declared_type = (rest.start + usize::from(rest.first().is(":")), equals);
        node.value = (equals + 1, rest.end);
        node
    }

    fn kind_of(&self, parent: Option<usize>) -> Option<ItemKind> {
        parent.map(|index| self.nodes[index].kind)
    }

    /// `member` inside a type, and `free` at the top of a file or module.
    fn by_place(&self, parent: Option<usize>, member: ItemKind, free: ItemKind) -> ItemKind {
        if matches!(self.kind_of(parent), None | Some(ItemKind::Module)) {
            free
        } else {
            member
        }
    }

    fn add_bases(&mut self, parent: Option<usize>, bases: impl Iterator<Item = Span<'a>>) {
        if let Some(parent) = parent {
            self.nodes[parent].bases.extend(bases.map(range));
        }
    }

    /// The type has members that are not written in it. That is a base without a name.
    fn leave_open(&mut self, index: Option<usize>) {
        if let Some(node) = index.map(|index| &mut self.nodes[index])
            && node.bases.last() != Some(&(0, 0))
        {
            node.bases.push((0, 0));
        }
    }

    /// Puts the nodes in the order of the text, and tells each its members.
    fn finish(self) -> Vec<Node> {
        let mut numbered: Vec<_> = self.nodes.into_iter().enumerate().collect();
        numbered.order_by_key(|(_, node)| node.name);
        let mut places = vec![0; numbered.len()];
        for (place, (index, _)) in numbered.iter().enumerate() {
            places[*index] = place;
        }
        let mut nodes: Vec<_> = numbered.into_iter().map(|(_, node)| node).collect();
        for index in 0..nodes.len() {
            nodes[index].parent = nodes[index].parent.map(|parent| places[parent]);
            if let Some(parent) = nodes[index].parent {
                nodes[parent].children.push(index);
            }
        }
        nodes
    }
}

/// The paths in `extends A<T>, b.C implements D(e)`, without their arguments.
fn base_list(header: Span<'_>) -> Vec<Range> {
    let mut bases = Vec::new();
    let mut tok = header.first();
    while tok.index < header.end && !tok.is_any(&["where", "permits"]) {
        if tok.ident().is_none()
            || !tok
                .prev()
                .is_any(&["extends", "implements", ":", ",", "+", "&", "\\"])
        {
            tok = if tok.is("<") && tok.after_generics().index > tok.index {
                tok.after_generics()
            } else {
                tok.after()
            };
            continue;
        }
        let start = tok;
        while tok.next().is_any(&[".", "::", "\\"]) {
            tok = tok.ahead(2);
        }
        tok = tok.next();
        bases.push(range(start.until(tok)));
    }
    bases
}

/// The `{` that opens a declaration's body, or the token that shows it to have none.
fn body_open(from: Tok<'_>) -> Tok<'_> {
    const LONGEST_HEADER: usize = 256;
    let mut tok = from;
    for _ in 0..LONGEST_HEADER {
        if !tok.exists() || tok.is_any(&["{", ";", "}"]) {
            break;
        }
        tok = if tok.after_generics().index > tok.index {
            tok.after_generics()
        } else {
            tok.after()
        };
    }
    tok
}

fn is_constant_name(name: &str) -> bool {
    name.len() > 1 && !name.bytes().any(|byte| byte.is_ascii_lowercase())
}
