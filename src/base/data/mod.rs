//! One small tree for JSON, TOML, YAML and XML, in which every node knows where it was written.

mod json;
mod toml;
mod xml;
mod yaml;

use std::fmt;
use std::ops::Range;

/// How deep lists, maps and elements may nest. Real files stay under 30.
pub const MAX_DEPTH: usize = 128;

/// Roughly how many bytes YAML anchors and aliases may copy in one file.
pub const MAX_ALIAS_EXPANSION: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Comments, trailing commas and JSON5's spellings are accepted.
    Json,
    Toml,
    /// Only the first document is read.
    Yaml,
    /// The root is a map of one entry. An element with neither attributes nor children is a
    /// string; any other is a map of `@attribute`s, children (keys may repeat) and `#text`.
    Xml,
}

impl Format {
    /// The format that a path's extension stands for.
    pub fn of(path: &str) -> Option<Format> {
        match path.rsplit_once('.')?.1 {
            "json" | "jsonc" | "json5" => Some(Format::Json),
            "toml" => Some(Format::Toml),
            "yaml" | "yml" => Some(Format::Yaml),
            "xml" => Some(Format::Xml),
            _ => None,
        }
    }
}

/// Parses a whole file. An empty JSON or YAML file is a null node.
pub fn parse(format: Format, text: &str) -> Result<Node, ParseError> {
    let source = Source::new(text);
    match format {
        Format::Json => json::parse(&source),
        Format::Toml => toml::parse(&source),
        Format::Yaml => yaml::parse(&source),
        Format::Xml => xml::parse(&source),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub value: Value,
    /// The line on which the value starts, from 1.
    pub line: u32,
    /// Bytes of the text, quotes included.
    pub range: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    /// As written, so that `3.10` stays apart from `3.1`.
    Number(String),
    String(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

/// A key of a map. `line` and `range` are the key's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: String,
    pub line: u32,
    pub range: Range<usize>,
    pub node: Node,
}

impl Node {
    /// The first entry with this key.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.node)
    }

    /// Follows keys through nested maps.
    pub fn at(&self, keys: &[&str]) -> Option<&Node> {
        keys.iter().try_fold(self, |node, key| node.get(key))
    }

    /// A map's entries in written order; nothing for any other value.
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    /// A list's items; nothing for any other value.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    /// The entries of the map at `keys`, or nothing.
    pub fn entries_at(&self, keys: &[&str]) -> &[Entry] {
        self.at(keys).map_or(&[], Node::entries)
    }

    /// The items of the list at `keys`, or nothing.
    pub fn items_at(&self, keys: &[&str]) -> &[Node] {
        self.at(keys).map_or(&[], Node::items)
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.value {
            Value::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// A string, number or boolean as text.
    pub fn scalar(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) | Value::Number(text) => Some(text),
            Value::Bool(true) => Some("true"),
            Value::Bool(false) => Some("false"),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub line: u32,
    pub message: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ParseError {}

impl From<ParseError> for String {
    fn from(error: ParseError) -> String {
        error.to_string()
    }
}

/// The text being parsed, which turns byte ranges into nodes with lines.
struct Source<'a> {
    text: &'a str,
    newlines: Vec<usize>,
}

impl<'a> Source<'a> {
    fn new(text: &'a str) -> Self {
        let newlines = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        Source { text, newlines }
    }

    fn line(&self, offset: usize) -> u32 {
        self.newlines.partition_point(|&newline| newline < offset) as u32 + 1
    }

    fn node(&self, value: Value, range: Range<usize>) -> Node {
        Node {
            value,
            line: self.line(range.start),
            range,
        }
    }

    fn entry(&self, key: impl Into<String>, range: Range<usize>, node: Node) -> Entry {
        Entry {
            key: key.into(),
            line: self.line(range.start),
            range,
            node,
        }
    }

    fn error(&self, offset: usize, message: impl ToString) -> ParseError {
        ParseError {
            line: self.line(offset),
            message: message.to_string(),
        }
    }

    fn check_depth(&self, depth: usize, offset: usize) -> Result<(), ParseError> {
        if depth > MAX_DEPTH {
            return Err(self.error(offset, format!("nested more than {MAX_DEPTH} levels deep")));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_gives_values_with_lines_and_ranges() {
        for (format, text, written) in [
            (Format::Json, "{ // é\n\"a\": {\n\"b\": \"é\",}}", "\"é\""),
            (Format::Toml, "# é\n[a]\nb = 'é'\n", "'é'"),
            (Format::Yaml, "# é\na:\n  b: é\n---\nc: [", "é"),
            (Format::Xml, "<!-- é -->\n<a>\n<b> é </b></a>", "<b> é </b>"),
        ] {
            let root = parse(format, text).unwrap();
            let node = root.at(&["a", "b"]).unwrap();
            assert_eq!((node.as_str(), node.line), (Some("é"), 3), "{format:?}");
            assert_eq!(&text[node.range.clone()], written);
            assert_eq!(root.entry("a").unwrap().line, 2);
        }
    }

    #[test]
    fn errors_name_their_line() {
        for (format, text) in [
            (Format::Json, "{\n\"a\": }"),
            (Format::Toml, "a = 1\nb = = 2"),
            (Format::Yaml, "a: 1\nb: c: d"),
            (Format::Xml, "<a>\n</b>"),
        ] {
            assert_eq!(parse(format, text).unwrap_err().line, 2, "{format:?}");
        }
    }

    #[test]
    fn yaml_merges_yield_to_own_keys_and_numbers_stay_as_written() {
        let text = "base: &b {x: 1, y: 3.10, on: yes}\nuse:\n  <<: *b\n  x: '2'\n";
        let root = parse(Format::Yaml, text).unwrap();
        let merged: Vec<_> = (root.entries_at(&["use"]).iter())
            .map(|entry| (entry.key.as_str(), entry.node.scalar().unwrap()))
            .collect();
        assert_eq!(merged, [("x", "2"), ("y", "3.10"), ("on", "yes")]);
    }

    #[test]
    fn deep_nesting_is_an_error() {
        let n = 50_000;
        let chain = (1..500).map(|i| format!("a{i}: &a{i} [*a{}]\n", i - 1));
        for (format, text) in [
            (Format::Json, "[".repeat(n) + &"]".repeat(n)),
            (Format::Json, "[".repeat(200) + &"]".repeat(200)),
            (
                Format::Toml,
                format!("a = {}{}", "[".repeat(n), "]".repeat(n)),
            ),
            (Format::Yaml, "- ".repeat(n) + "x"),
            (
                Format::Yaml,
                "a0: &a0 x\n".to_owned() + &chain.collect::<String>(),
            ),
            (Format::Xml, "<a b='/>'>".repeat(n) + &"</a>".repeat(n)),
        ] {
            assert!(parse(format, &text).is_err(), "{format:?}");
        }
    }

    #[test]
    fn an_alias_bomb_is_an_error() {
        let mut text = "a0: &a0 [x]\n".to_owned();
        for i in 1..30 {
            text += &format!("a{i}: &a{i} [{}]\n", format!("*a{},", i - 1).repeat(9));
        }
        assert!(
            parse(Format::Yaml, &text)
                .unwrap_err()
                .message
                .contains("aliases")
        );
    }
}
