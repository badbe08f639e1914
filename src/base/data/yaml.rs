//! YAML's first document, with aliases and merge keys expanded.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Parser, ScalarStyle, Span, StrInput};

use super::{Entry, MAX_ALIAS_EXPANSION, Node, ParseError, Source, Value};

/// What a node counts for against the expansion limit, apart from its text.
const NODE_WEIGHT: usize = 8;

pub(super) fn parse(source: &Source) -> Result<Node, ParseError> {
    let text = source.text;
    let mut reader = Reader {
        source,
        events: Parser::new_from_str(text),
        char_offsets: (!text.is_ascii()).then(|| text.char_indices().map(|(at, _)| at).collect()),
        anchors: FxHashMap::default(),
        copied: 0,
    };
    Ok(reader
        .next_node(0)?
        .unwrap_or_else(|| source.node(Value::Null, 0..0)))
}

struct Reader<'a> {
    source: &'a Source<'a>,
    events: Parser<'a, StrInput<'a>>,
    /// The parser counts characters, which are bytes only in ASCII text.
    char_offsets: Option<Vec<usize>>,
    anchors: FxHashMap<usize, Node>,
    copied: usize,
}

impl Reader<'_> {
    /// The next value, or `None` at the end of the enclosing list, map or document.
    fn next_node(&mut self, depth: usize) -> Result<Option<Node>, ParseError> {
        let Some((event, span)) =
            self.events
                .next_event()
                .transpose()
                .map_err(|error| ParseError {
                    line: error.marker().line() as u32,
                    message: error.info().to_owned(),
                })?
        else {
            return Ok(None);
        };
        let mut range = self.bytes(span);
        self.source.check_depth(depth, range.start)?;
        let is_alias = matches!(event, Event::Alias(_));
        let (value, anchor) = match event {
            Event::StreamStart | Event::DocumentStart(_) => return self.next_node(depth),
            Event::Scalar(text, ScalarStyle::Plain, anchor, _) => (plain(&text), anchor),
            Event::Scalar(text, _, anchor, _) => (Value::String(text.into_owned()), anchor),
            Event::SequenceStart(anchor, _) => {
                (Value::List(self.children(depth, &mut range)?), anchor)
            }
            Event::MappingStart(anchor, _) => (map(self.children(depth, &mut range)?), anchor),
            Event::Alias(anchor) => {
                // An alias inside its own anchor has nothing to copy yet.
                let target = self.anchors.get(&anchor);
                (target.map_or(Value::Null, |node| node.value.clone()), 0)
            }
            _ => return Ok(None),
        };
        let node = self.source.node(value, range);
        if is_alias || anchor != 0 {
            self.charge(&node, depth, node.range.start)?;
        }
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }

    fn children(
        &mut self,
        depth: usize,
        range: &mut Range<usize>,
    ) -> Result<Vec<Node>, ParseError> {
        let mut children = Vec::new();
        while let Some(child) = self.next_node(depth + 1)? {
            range.end = range.end.max(child.range.end);
            children.push(child);
        }
        Ok(children)
    }

    /// Counts a copy of `node`, placed at `depth`, against both limits.
    fn charge(&mut self, node: &Node, depth: usize, offset: usize) -> Result<(), ParseError> {
        self.source.check_depth(depth, offset)?;
        self.copied += NODE_WEIGHT + node.scalar().map_or(0, str::len);
        if self.copied > MAX_ALIAS_EXPANSION {
            return Err(self.source.error(offset, "aliases expand to too much data"));
        }
        for entry in node.entries() {
            self.copied += entry.key.len();
            self.charge(&entry.node, depth + 1, offset)?;
        }
        node.items()
            .iter()
            .try_for_each(|item| self.charge(item, depth + 1, offset))
    }

    fn bytes(&self, span: Span) -> Range<usize> {
        let end = self.source.text.len();
        let offset = |index: usize| match &self.char_offsets {
            Some(offsets) => offsets.get(index).copied().unwrap_or(end),
            None => index.min(end),
        };
        offset(span.start.index())..offset(span.end.index().max(span.start.index()))
    }
}

fn plain(text: &str) -> Value {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => Value::Bool(true),
        "false" | "False" | "FALSE" => Value::Bool(false),
        _ if text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok() => {
            Value::Number(text.to_owned())
        }
        _ => Value::String(text.to_owned()),
    }
}

/// Pairs keys with values. Merged entries come last, and yield to the map's own.
fn map(children: Vec<Node>) -> Value {
    let mut entries = Vec::new();
    let mut merged = Vec::new();
    let mut children = children.into_iter();
    while let (Some(key), Some(node)) = (children.next(), children.next()) {
        match (key.scalar().unwrap_or_default(), node.value) {
            ("<<", Value::Map(inherited)) => merged.extend(inherited),
            ("<<", Value::List(maps)) => {
                merged.extend(maps.iter().flat_map(Node::entries).cloned())
            }
            (name, value) => entries.push(Entry {
                key: name.to_owned(),
                line: key.line,
                range: key.range.clone(),
                node: Node { value, ..node },
            }),
        }
    }
    if !merged.is_empty() {
        let mut seen: FxHashSet<_> = entries.iter().map(|entry| entry.key.clone()).collect();
        entries.extend(
            merged
                .into_iter()
                .filter(|entry| seen.insert(entry.key.clone())),
        );
    }
    Value::Map(entries)
}
