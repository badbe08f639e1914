//! A doc as its reader sees it: headings, paragraphs, items and rows, whether they are written in
//! Markdown or in HTML. The project context and the business context both read docs through this.

mod html;
mod noise;
mod wording;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use wording::{
    capitalized, clipped, enumerated, first_sentence, is_emoji, list_of, sentences, split_lead,
    tidy, word_count,
};

use crate::base::names::fold;
use crate::base::phrases::Phrases;
use crate::docs::{Block, BlockKind, Doc, Place};

/// Words of a doc, and the line on which their passage starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    pub text: String,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading(u8),
    Paragraph,
    Item,
    /// An item within an item, or a further paragraph of one.
    Detail,
    Header,
    Row(Vec<String>),
    Code,
}

#[derive(Clone, Debug)]
pub struct Passage {
    pub kind: Kind,
    /// Without markup, on one line.
    pub text: String,
    /// `text` in lower case and without emoji, for matching.
    pub lower: String,
    /// The bold words that it opens with.
    pub lead: Option<String>,
    pub place: Place,
    pub line: u32,
    /// How many of its letters are the text of links.
    linked: usize,
    pub quoted: bool,
    /// It follows a mark such as `[!IMPORTANT]`.
    is_alert: bool,
    /// An item whose box is not ticked.
    pub is_pending: bool,
}

pub struct Page {
    pub passages: Vec<Passage>,
}

impl Passage {
    fn new(kind: Kind, text: &str, doc: &Doc, place: Place) -> Self {
        let text = text
            .replace('’', "'")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let (lower, line) = (tidy(&text).to_lowercase(), doc.line(place.start));
        Self {
            kind,
            text,
            lower,
            lead: None,
            place,
            line,
            linked: 0,
            quoted: false,
            is_alert: false,
            is_pending: false,
        }
    }

    pub fn level(&self) -> Option<u8> {
        match self.kind {
            Kind::Heading(level) => Some(level),
            _ => None,
        }
    }

    /// Is it a row of links, or a link and little else?
    pub fn is_navigation(&self) -> bool {
        self.linked * 10 > letters(&self.text) * 7
    }

    /// A heading, or a short paragraph that does the work of one: `**Features**`, `Features:`.
    pub fn label(&self) -> Option<&str> {
        let is_bold = self
            .lead
            .as_ref()
            .is_some_and(|lead| fold(lead) == fold(&self.text));
        let is_label = self.kind == Kind::Paragraph
            && (is_bold || self.lower.ends_with(':'))
            && word_count(&self.lower) <= 5;
        (is_label || self.level().is_some())
            .then(|| self.lower.trim_matches(|c: char| !c.is_alphanumeric()))
    }

    pub fn saying(&self, text: &str) -> Statement {
        Statement {
            text: clipped(&tidy(text), 300),
            line: self.line,
        }
    }
}

impl Page {
    pub fn of(doc: &Doc) -> Self {
        let mut passages = Vec::new();
        for block in &doc.blocks {
            match block.kind {
                BlockKind::Html => passages.extend(html::passages(doc, &block.place)),
                BlockKind::Paragraph if is_unmarked_list(doc.slice(&block.place)) => {
                    passages.extend(lines_as_items(doc, block))
                }
                _ => passages.push(passage(doc, block)),
            }
        }
        passages.retain(|passage| passage.kind == Kind::Code || letters(&passage.lower) > 0);
        // MDX imports its components in what Markdown takes for paragraphs.
        if doc.path.ends_with(".mdx") {
            passages
                .retain(|it| !it.text.starts_with("import ") && !it.text.starts_with("export "));
        }
        Self { passages }
    }

    /// What stands under a heading, subsections included. Under a label it is the list that follows.
    pub fn body(&self, label: usize) -> Range<usize> {
        let level = self.passages[label].level();
        let ends = |passage: &Passage| match level {
            Some(level) => passage.level().is_some_and(|other| other <= level),
            None => matches!(
                passage.kind,
                Kind::Heading(_) | Kind::Paragraph | Kind::Code
            ),
        };
        let rest = &self.passages[label + 1..];
        label + 1..label + 1 + rest.iter().position(ends).unwrap_or(rest.len())
    }

    /// The bodies of the sections whose label is wanted. One within another is not given twice.
    pub fn sections(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        for (index, passage) in self.passages.iter().enumerate() {
            if found.last().is_none_or(|last| last.end <= index)
                && passage.label().is_some_and(&is_wanted)
            {
                found.push(self.body(index));
            }
        }
        found
    }

    /// The passages of the sections whose label has one of a table's phrases.
    pub fn under(&self, table: &Phrases) -> impl Iterator<Item = &Passage> {
        self.sections(|label| table.occur_in(label))
            .into_iter()
            .flat_map(|body| &self.passages[body])
    }

    /// The sentences of the paragraphs and items, in order.
    pub fn sentences(&self) -> impl Iterator<Item = (&Passage, &str)> {
        let prose = self
            .passages
            .iter()
            .filter(|passage| matches!(passage.kind, Kind::Paragraph | Kind::Item | Kind::Detail));
        prose.flat_map(|passage| sentences(&passage.text).map(move |sentence| (passage, sentence)))
    }
}

fn passage(doc: &Doc, block: &Block) -> Passage {
    let kind = match &block.kind {
        BlockKind::Heading(level) => Kind::Heading(*level),
        BlockKind::Code { .. } => Kind::Code,
        BlockKind::Row { header, .. } if doc.blocks[*header].place == block.place => Kind::Header,
        BlockKind::Row { cells, .. } => {
            Kind::Row(cells.iter().map(|cell| tidy(&cell.plain)).collect())
        }
        _ if block.item.is_some() => Kind::Detail,
        BlockKind::Item => Kind::Item,
        BlockKind::Paragraph | BlockKind::Html => Kind::Paragraph,
    };
    let source = doc.slice(&block.place);
    let mut passage = Passage::new(kind, &block.plain, doc, block.place.clone());
    let from = |offset: usize| doc.prose.partition_point(|run| run.start < offset);
    let runs = doc
        .prose
        .get(from(block.place.start)..from(block.place.end))
        .unwrap_or_default();
    let own: usize = runs
        .iter()
        .chain(doc.literals_in(&block.place))
        .map(|run| letters(doc.slice(run)))
        .sum();
    passage.linked = letters(&passage.text).saturating_sub(own);
    if source.contains("<a ") {
        passage.linked += html::passages(doc, &block.place)
            .iter()
            .map(|piece| piece.linked)
            .sum::<usize>();
    }
    passage.lead = bold_lead(source, &passage.text);
    passage.quoted = block.quoted;
    passage.is_alert = block.quoted && {
        let above = doc.text[..block.place.start].trim_end_matches([' ', '>', '\r', '\n']);
        above
            .strip_suffix(']')
            .is_some_and(|it| it.trim_end_matches(char::is_alphabetic).ends_with("[!"))
    };
    passage.is_pending = source.starts_with("[ ]");
    passage
}

/// The part of the plain text that the source opens with in bold.
fn bold_lead(source: &str, plain: &str) -> Option<String> {
    const MARKS: [(&str, &str); 4] = [
        ("**", "**"),
        ("__", "__"),
        ("<b>", "</b>"),
        ("<strong>", "</strong>"),
    ];
    let plain = tidy(plain);
    MARKS.iter().find_map(|(open, close)| {
        let bold = source.split_once(open)?.1.split_once(close)?.0;
        // What follows a link's text is its target.
        let wanted = fold(&tidy(bold.split(']').next()?));
        let (last, c) = plain
            .char_indices()
            .filter(|(_, c)| c.is_alphanumeric())
            .nth(wanted.chars().count().checked_sub(1)?)?;
        let end = last + c.len_utf8();
        let closers = plain[end..].len() - plain[end..].trim_start_matches([')', '+', '#']).len();
        (fold(&plain[..end]) == wanted).then(|| plain[..end + closers].to_owned())
    })
}

/// Lines that each open with an emoji or a bullet character are a list to the eye, though not to Markdown.
fn is_unmarked_list(source: &str) -> bool {
    source.contains('\n')
        && source
            .lines()
            .all(|line| line.trim_start().starts_with(|c| is_emoji(c) || c == '•'))
}

fn lines_as_items(doc: &Doc, block: &Block) -> Vec<Passage> {
    let item = |line: &str| {
        let alone = Doc::parse("line.md", line.trim_start_matches([' ', '•'])).ok()?;
        let place = doc.place_of(line);
        Some(Passage {
            kind: Kind::Item,
            line: doc.line(place.start),
            place,
            ..passage(&alone, alone.blocks.first()?)
        })
    };
    doc.slice(&block.place).lines().filter_map(item).collect()
}

fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphanumeric()).count()
}
