//! One version of a source file: its statements by line, and what each line belongs to.

use std::ops::Range;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::base::text::listed;
use crate::code::syntax::{Item, ItemKind, Source, Span, Tok, TokenKind};

/// What formatters add and take away.
const LAYOUT: &str = ", ; ( ) { } \\";
/// Marks that only bind, reach or annotate, as any rearrangement of code needs them to.
const PLUMBING: &str = "= := . :: : -> => [ ] & @";
/// Words that decide what a program does, though they look like variables.
const CONTROL: &str = "if else elif elsif unless while until for not and or in is true false null nil \
    raise throw try catch except rescue finally break continue await yield switch case match when";

/// A line that has tokens. Imports and tests are left out.
pub struct Row {
    pub line: u32,
    tokens: Range<usize>,
    /// The innermost declaration that it lies in, as a place in `Version::items`.
    item: Option<usize>,
}

pub struct Version<'a> {
    pub source: &'a Source<'a>,
    pub rows: Vec<Row>,
    items: Vec<Item<'a>>,
    /// The tokens that name a public declaration, or one of its parameters.
    offered: FxHashSet<usize>,
}

impl<'a> Version<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        let items: Vec<_> = source.outline().collect();
        let mut rows = Vec::new();
        let mut start = 0;
        for line in source.tokens.chunk_by(|a, b| a.line == b.line) {
            rows.push(Row {
                line: line[0].line,
                tokens: start..start + line.len(),
                item: None,
            });
            start += line.len();
        }
        let within = |rows: &[Row], tokens: Range<usize>| {
            rows.partition_point(|row| row.tokens.end <= tokens.start)
                ..rows.partition_point(|row| row.tokens.start < tokens.end)
        };
        let mut is_aside = vec![false; rows.len()];
        let mut offered = FxHashSet::default();
        for (at, item) in items.iter().enumerate() {
            let own = within(&rows, extent(*item));
            rows[own.clone()]
                .iter_mut()
                .for_each(|row| row.item = Some(at));
            if is_test(*item) {
                is_aside[own].fill(true);
            } else if item.public {
                let parameters = item.parameters().split(",").map(|it| it.first().index);
                let is_named = source.language.names_arguments();
                offered.extend(parameters.filter(|_| is_named).chain([item.tok.index]));
            }
        }
        for import in source.imports() {
            let first = rows.partition_point(|row| row.line < import.line);
            let Some(row) = rows.get(first) else { continue };
            let start = Tok {
                source,
                index: row.tokens.start,
            };
            if !start.is("export") {
                let end = start.statement().last().index.max(start.index);
                is_aside[within(&rows, start.index..end + 1)].fill(true);
            }
        }
        let mut is_aside = is_aside.into_iter();
        rows.retain(|_| is_aside.next() == Some(false));
        Self {
            source,
            rows,
            items,
            offered,
        }
    }

    fn whole(&self, row: &Row) -> Span<'a> {
        let at = |index| Tok {
            source: self.source,
            index,
        };
        at(row.tokens.start).until(at(row.tokens.end))
    }

    /// A row's tokens, without those that only lay it out.
    pub fn tokens(&self, row: &Row) -> impl Iterator<Item = Tok<'a>> + use<'a> {
        let tokens = self.whole(row).tokens();
        tokens.filter(|tok| tok.kind() != Some(TokenKind::Punct) || !listed(LAYOUT, tok.text()))
    }

    /// A row's code, its strings and the comments that lead up to it, each with whether it is a string.
    pub fn texts(&self, row: &Row) -> impl Iterator<Item = (&'a str, bool)> + use<'a> {
        let whole = self.whole(row);
        let comments = whole.tokens().flat_map(Tok::comments_before);
        let strings = whole.tokens().filter_map(Tok::string);
        let mut rest = whole;
        // Code is taken in runs, so that `retry.max` and `max-age` stay pairs.
        let code = std::iter::from_fn(move || {
            let start = rest.tokens().find(|tok| tok.string().is_none())?;
            let end = rest.from(start).tokens().find(|tok| tok.string().is_some());
            let end = end.unwrap_or(rest.last().next());
            rest = rest.from(end);
            Some(start.until(end).text())
        });
        let others = code.chain(comments).map(|text| (text, false));
        others.chain(strings.map(|text| (text, true)))
    }

    /// For each row, a hash that no formatter changes.
    pub fn fingerprints(&self) -> Vec<u64> {
        let add = |hash, tok| xxh3_64_with_seed(content(tok).as_bytes(), hash);
        let of_row = |row| self.tokens(row).fold(0, add);
        self.rows.iter().map(of_row).collect()
    }

    pub fn item(&self, row: &Row) -> Option<Item<'a>> {
        Some(self.items[row.item?])
    }

    pub fn functions(&self) -> impl Iterator<Item = Item<'a>> {
        let items = self.items.iter().copied();
        items.filter(|item| matches!(item.kind, ItemKind::Function | ItemKind::Method))
    }

    /// Could adding or removing this token change what the program does? A number, `>` or `if`
    /// could. A variable's name, `let` or `=` could not.
    pub fn is_telling(&self, tok: Tok) -> bool {
        match tok.kind() {
            _ if !self.source.language.is_program() => true,
            Some(TokenKind::Punct) => !listed(PLUMBING, tok.text()),
            Some(TokenKind::Ident) => {
                let is_key = tok.next().is(":") && tok.prev().is_any(&["{", ","])
                    || tok.next().is("=") && tok.prev().is_any(&["(", ","]);
                is_key
                    || self.offered.contains(&tok.index)
                    || tok.next().is("(") && !tok.is_any(&["return", "function", "func"])
                    || tok.prev().is_any(&[".", "?.", "->", "::"])
                    || tok.text().starts_with(char::is_uppercase)
                    || listed(CONTROL, tok.text())
            }
            _ => true,
        }
    }
}

/// A token's text, whatever its quotes.
pub fn content(tok: Tok<'_>) -> &str {
    tok.string().unwrap_or(tok.text())
}

/// The comments above a declaration, and its docstring.
pub fn description(item: Item<'_>) -> impl Iterator<Item = &str> {
    const MOST_MODIFIERS: usize = 32;
    let start = item.decorators().next().map_or(item.tok, |it| it.first());
    let mut leading = (0..MOST_MODIFIERS).map(|count| start.behind(count));
    let first = leading.find(|tok| tok.starts_line());
    let body = Some(item.body()).filter(|body| !body.is_empty());
    let holders = first.into_iter().chain(body.map(|body| body.first()));
    holders.flat_map(Tok::comments_before)
}

/// The tokens of a declaration, from its first decorator to the end of its body or value.
fn extent(item: Item) -> Range<usize> {
    let decorators = item.decorators().map(|it| it.first().index);
    let parts = [item.parameters(), item.value(), item.body()];
    let ends = parts.iter().filter(|it| !it.is_empty());
    let last = ends
        .map(|it| it.last().index)
        .fold(item.tok.index, usize::max);
    decorators.fold(item.tok.index, usize::min)..last + 1
}

/// Rust keeps its tests beside the code.
fn is_test(item: Item) -> bool {
    item.decorated("test").next().is_some() || item.decorated("cfg").any(|it| it.text() == "test")
}
