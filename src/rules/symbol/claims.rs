//! The names that a doc's prose, lists and tables speak of.

use serde::{Deserialize, Serialize};

use super::samples;
use crate::base::names::is_compound;
use crate::base::text::{self, listed};
use crate::code::symbols::is_name;
use crate::code::syntax::Language;
use crate::docs::{Block, BlockKind, Doc, Place, Span, Stance, is_placeholder};
use crate::rules::readers::{is_written, mentions};

/// Endings that make a dotted name a file or a host, beside the extensions of source files.
const NOT_MEMBERS: &str = "md mdx txt csv log lock png jpg svg gif pdf zip gz exe jar so db sqlite pem crt sock jsonl bak mod sum \
    com org net io dev ai app local internal";
const KEYWORDS: [&str; 10] = [
    "async ",
    "await ",
    "def ",
    "class ",
    "new ",
    "fn ",
    "func ",
    "function ",
    "include ",
    "type ",
];
/// Words of the paths of docs that tell of one piece of work, with the code as it was then.
const ACCOUNTS: &str = "announcement investigation investigations spec fix fixes verification keps audit analysis findings summary fixtures";
const LONGEST_TITLE: usize = 400;
const NEGATIONS: &str = "no not never without instead unlike avoid don't than";
const LABELS: &str = "tool tools event events key keys option options setting settings parameter parameters field fields table tables \
    metric metrics hook hooks rule rules column columns config configuration";
/// Sets the numbers of lists within a sentence apart from those of blocks.
const IN_SENTENCE: u32 = 1 << 31;
const METHODS: &str = "GET POST PUT PATCH DELETE";

#[derive(Serialize, Deserialize)]
pub struct Claim {
    /// One name, or a path of them such as `Client.fetch` or `server.tls.cert`.
    pub span: Span,
    pub stance: Stance,
    pub form: Form,
}

#[derive(Serialize, Deserialize)]
pub enum Form {
    /// In running text, a list or a table.
    Named {
        called: bool,
        /// The list, table or run of headings in which it is an entry.
        list: Option<u32>,
        /// The file in which the text says that it is.
        file: Option<String>,
        /// The text calls it a tool, an event, a key or the like.
        is_labelled: bool,
        /// The text calls it a package or a module.
        is_package: bool,
        /// The entry of an outer list that it is nested under.
        under: Option<String>,
    },
    /// In sample code. `from` is where the sample imports its first name from.
    Sample { called: bool, from: Option<Module> },
    /// A name that a sample imports.
    Imported(Module),
    /// The path in a sample's import.
    Module(Language),
    /// A key in a YAML, TOML or JSON sample.
    Key { mapping: u32, parent: String },
    /// The path in `GET /path`.
    Route { verb: String },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Module {
    pub language: Language,
    pub path: String,
}

impl Claim {
    pub fn new(doc: &Doc, text: &str, form: Form) -> Option<Self> {
        let place = doc.place_of(text);
        let stance = doc.stance(&place);
        (stance != Stance::NotNow && !text.contains('\n')).then(|| Self {
            span: doc.span(&place),
            stance,
            form,
        })
    }

    /// The names in the path.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let text = self.span.text.as_str();
        let is_parameter = move |name: &&str| {
            matches!(self.form, Form::Route { .. }) && !text[..self.offset(name)].ends_with('/')
        };
        let names = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
        names
            .map(|name| name.trim_end_matches('-'))
            .filter(move |name| is_name(name) && !is_parameter(name))
    }

    fn offset(&self, name: &str) -> usize {
        name.as_ptr().addr() - self.span.text.as_ptr().addr()
    }

    /// The place of one of [`Self::names`].
    pub fn span_of(&self, name: &str) -> Span {
        let before = self.span.text[..self.offset(name)].chars().count() as u32;
        Span {
            text: name.to_owned(),
            line: self.span.line,
            column: self.span.column + before,
        }
    }

    pub fn list(&self) -> Option<u32> {
        match self.form {
            Form::Named { list, .. } => list,
            _ => None,
        }
    }

    /// Is it what a list item, a row or a heading is about?
    pub fn is_entry(&self) -> bool {
        self.list().is_some_and(|list| list < IN_SENTENCE)
    }

    pub fn is_called(&self) -> bool {
        matches!(
            self.form,
            Form::Named { called: true, .. } | Form::Sample { called: true, .. }
        )
    }
}

pub(super) fn of(doc: &Doc) -> Vec<Claim> {
    let mut claims = Vec::new();
    if mentions(doc.path, ACCOUNTS) {
        return claims;
    }
    let declared = samples::read(doc, &mut claims);
    let mut lists = Lists::default();
    for (index, block) in doc
        .blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| is_written(block))
    {
        routes(doc, block, &mut claims);
        let entry = entry_of(doc, block, index);
        let list = lists.of(block, index);
        let literals = doc
            .literals_in(&block.place)
            .iter()
            .filter(|literal| entry.as_ref() != Some(literal));
        for (place, list) in entry
            .iter()
            .map(|entry| (entry, list))
            .chain(literals.map(|literal| (literal, None)))
        {
            let Some((path, called)) =
                path_in(doc.slice(place)).filter(|(path, _)| !declared.contains(path))
            else {
                continue;
            };
            let sentence = doc.sentence(place);
            let (before, after) = (
                doc.slice(&(sentence.start..place.start)),
                doc.slice(&(place.end..sentence.end)),
            );
            let list = list.or_else(|| lists.in_sentence(doc, place));
            if before
                .split_whitespace()
                .rev()
                .take(3)
                .any(|word| mentions(word, NEGATIONS))
            {
                continue;
            }
            let titles = doc
                .headings_over(block)
                .take(2)
                .chain(doc.lead_in(block))
                .map(|title| title.plain.as_str())
                .filter(|title| title.len() < LONGEST_TITLE);
            let is_labelled = [before, after]
                .into_iter()
                .chain(titles)
                .any(|text| mentions(text, LABELS));
            let is_package = text::words(after)
                .next()
                .is_some_and(|word| listed("package module", word));
            let under = block
                .item
                .and_then(|item| entry_of(doc, &doc.blocks[item], item))
                .map(|entry| doc.slice(&entry).to_owned());
            let form = Form::Named {
                called,
                list,
                file: file_beside(doc, place),
                is_labelled,
                is_package,
                under,
            };
            // An entry's own description says what it does, not whether it exists.
            let with_stance = |claim| {
                if entry.as_ref() == Some(place) {
                    Claim {
                        stance: doc.stance_around(block),
                        ..claim
                    }
                } else {
                    claim
                }
            };
            claims.extend(Claim::new(doc, path, form).map(with_stance));
        }
    }
    claims
}

/// The name that a list item, a row or a heading starts with, and so is about.
fn entry_of(doc: &Doc, block: &Block, index: usize) -> Option<Place> {
    let place = match &block.kind {
        BlockKind::Row { cells, header } if *header != index => &cells.first()?.place,
        BlockKind::Item | BlockKind::Heading(_) => &block.place,
        _ => return None,
    };
    let text = doc.slice(place).trim_start_matches([' ', '#', '*', '[']);
    if text.starts_with('`') {
        return doc.literals_in(place).first().cloned();
    }
    let name = text.split([' ', '*', ']', ':', '(', '\n']).next()?;
    let rest = &text[name.len()..];
    let stands_alone =
        rest.trim().is_empty() || rest.starts_with(['*', '(']) || rest.starts_with(" - ");
    (stands_alone && is_compound(name) && is_name(name) && !name.contains('-'))
        .then(|| doc.place_of(name))
}

/// Numbers the lists of a doc by their first blocks.
#[derive(Default)]
struct Lists {
    /// Where the present run of list items began.
    run: Option<usize>,
    /// Where the last name of a list within a sentence ended, and that list.
    in_sentence: (usize, u32),
}

impl Lists {
    /// The list "`a`, `b` or `c`" that a code span is in.
    fn in_sentence(&mut self, doc: &Doc, place: &Place) -> Option<u32> {
        let joins = |gap: Place| {
            gap.len() < 10
                && matches!(
                    doc.slice(&gap).trim_matches(['`', ' ', '\n']),
                    "," | "or" | "and" | ", or" | ", and"
                )
        };
        let (end, list) = self.in_sentence;
        let goes_on = joins(end..place.start);
        let next = doc.literals_in(&(place.end..place.end + 10)).first();
        self.in_sentence = (
            place.end,
            if goes_on {
                list
            } else {
                IN_SENTENCE | place.start as u32
            },
        );
        (goes_on || next.is_some_and(|next| joins(place.end..next.start)))
            .then_some(self.in_sentence.1)
    }

    fn of(&mut self, block: &Block, index: usize) -> Option<u32> {
        if block.kind != BlockKind::Item && block.item.is_none() {
            self.run = None;
        }
        // The low bit keeps what is under a block apart from what starts with it.
        let (first, is_under) = match (&block.kind, block.item) {
            (BlockKind::Row { header, .. }, _) => (*header, false),
            (BlockKind::Item, Some(parent)) => (parent, true),
            (BlockKind::Item, None) => (*self.run.get_or_insert(index), false),
            (BlockKind::Heading(_), _) => (block.heading?, true),
            _ => return None,
        };
        Some(first as u32 * 2 + u32::from(is_under))
    }
}

/// The path of names that a code span consists of, and whether it is called.
pub(super) fn path_in(literal: &str) -> Option<(&str, bool)> {
    let text = KEYWORDS.iter().fold(literal, |text, keyword| {
        text.strip_prefix(keyword).unwrap_or(text)
    });
    // A quoted word is a value, unless it is a key.
    let text = text
        .strip_prefix('"')
        .filter(|rest| rest.contains("\":"))
        .unwrap_or(text);
    let text = text.trim_start_matches(['<', '[', '\\', ':', '#', '@']);
    let is_member = text.starts_with('.');
    let text = text.trim_start_matches('.');
    let mut rest = text;
    let mut last;
    loop {
        let length = rest
            .bytes()
            .take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
            .count();
        last = rest[..length].trim_end_matches('-');
        rest = &rest[last.len()..];
        match ["[].", ".", "::", "#", "->", "\\"]
            .iter()
            .find_map(|separator| rest.strip_prefix(separator))
        {
            Some(after) if is_name(last) => rest = after,
            _ => break,
        }
    }
    let path = &text[..text.len() - rest.len()];
    let rest = rest.trim_start_matches(['?', '!']);
    let called = rest.starts_with('(');
    let ends_well = called
        || matches!(
            rest,
            "" | ":" | "]" | "]]" | "[]" | "\":" | ">" | "/>" | " />"
        )
        || ["=", " =", ": ", "\": ", "<"]
            .iter()
            .any(|mark| rest.starts_with(mark));
    let is_file = !called
        && (is_member
            || path.contains('.') && (listed(NOT_MEMBERS, last) || Language::of(path).is_some()));
    let is_blank_to_fill = literal.starts_with('<') && !path.starts_with(char::is_uppercase)
        || rest.starts_with('<') && last.ends_with('_');
    (is_name(last)
        && !last.ends_with('_')
        && ends_well
        && !is_file
        && !is_blank_to_fill
        && !is_placeholder(path))
    .then_some((path, called))
}

/// The file in "`name` in `src/file.rs`".
fn file_beside(doc: &Doc, place: &Place) -> Option<String> {
    let next = doc.literals_in(&(place.end..place.end + 40)).first()?;
    let between = doc
        .slice(&(place.end..next.start))
        .trim_matches(['`', ' ', '(', '[', '*', '\n']);
    let words: Vec<_> = between.split_whitespace().collect();
    let says_where = matches!(
        words[..],
        ["in" | "from"]
            | [
                "function" | "method" | "class" | "struct" | "constant" | "helper" | "defined",
                "in"
            ]
    );
    let file = doc.slice(next).split(':').next()?;
    (says_where && Language::of(file).is_some_and(|language| !language.is_config()))
        .then(|| file.to_owned())
}

fn routes(doc: &Doc, block: &Block, claims: &mut Vec<Claim>) {
    let text = doc.slice(&block.place);
    if !text.contains('/') {
        return;
    }
    let mut before = "";
    for word in text
        .split([' ', '`', '|', '*', '\n'])
        .filter(|word| !word.is_empty())
    {
        if word.starts_with('/') && listed(METHODS, before) {
            claims.extend(Claim::new(
                doc,
                word.split('?').next().unwrap_or(word),
                Form::Route {
                    verb: before.to_owned(),
                },
            ));
        }
        before = word;
    }
}
