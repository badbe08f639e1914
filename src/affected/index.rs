//! A doc cut into passages, with the terms of each. This is worked out once per blob, and read in
//! place from the cache.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::lines::fingerprint;
use super::terms::{self, Term};
use crate::base::paths;
use crate::base::text::offset;
use crate::cache::{self, Sections};
use crate::docs::{Block, BlockKind, Doc, Standing, Time};
use crate::settings::RULES;

/// A passage is read at a glance.
pub const MOST_LINES: u32 = 20;
/// Longer lines are data, such as an embedded image.
const LONGEST_LINE: usize = 4096;

const STANDING: usize = 0;
const EXTENTS: usize = 1;
const POSTINGS: usize = 2;
const LINES: usize = 3;

/// Where a passage is.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Extent {
    pub line: u32,
    pub end_line: u32,
    /// How many different terms it has.
    pub terms: u32,
}

impl Extent {
    pub fn lines(self) -> RangeInclusive<u32> {
        self.line..=self.end_line
    }
}

/// Where a term says more than in running text.
#[derive(Clone, Copy)]
pub enum Setting {
    Literal,
    Heading,
    /// In a heading further up, or in the doc's name.
    Above,
}

impl Setting {
    fn bit(self) -> u32 {
        1 << (MOST_LINES + self as u32)
    }
}

/// An entry of the index: a term, and a passage that has it.
#[derive(Clone, Copy)]
pub struct Posting {
    pub term: Term,
    pub passage: usize,
    /// A bit for each of the passage's lines, and above those one for each `Setting`.
    bits: u32,
}

impl Posting {
    pub fn is_in(self, setting: Setting) -> bool {
        self.bits & setting.bit() != 0
    }

    /// The lines that have the term, counted from the passage's first as 0.
    pub fn lines(self) -> impl Iterator<Item = usize> {
        let mut rest = self.bits;
        std::iter::from_fn(move || {
            let line = rest.trailing_zeros();
            rest &= rest.wrapping_sub(1);
            (line < MOST_LINES).then_some(line as usize)
        })
    }
}

pub struct Index(pub Sections);

impl Index {
    pub fn standing(&self) -> Option<Standing> {
        self.0.get(STANDING)
    }

    pub fn extents(&self) -> Vec<Extent> {
        self.0.get(EXTENTS)
    }

    /// The fingerprint of each of the doc's lines.
    pub fn lines(&self) -> impl Iterator<Item = u64> {
        let (lines, _) = self.0.raw(LINES).as_chunks();
        lines.iter().map(|line| u64::from_le_bytes(*line))
    }

    /// In the order of the passages.
    pub fn postings(&self) -> impl Iterator<Item = Posting> {
        let (numbers, _) = self.0.raw(POSTINGS).as_chunks::<4>();
        numbers.as_chunks().0.iter().map(|posting: &[_; 3]| {
            let [term, passage, bits] = posting.map(u32::from_le_bytes);
            Posting {
                term: Term(term),
                passage: passage as usize,
                bits,
            }
        })
    }
}

pub fn extract(path: &str, text: &str) -> Result<Vec<u8>, String> {
    let doc = Doc::parse(path, text)?;
    let lines: Vec<_> = text.split('\n').collect();
    let (mut extents, mut postings) = (Vec::new(), Vec::new());
    for (number, (first, span)) in (0u32..).zip(cut(&doc)) {
        let mut found = FxHashMap::<Term, u32>::default();
        for (at, line) in (0..).zip(&lines[span.start as usize - 1..span.end as usize - 1]) {
            let start = offset(text, line);
            let line = if line.len() > LONGEST_LINE { "" } else { line };
            terms::each_in_doc(line, |term, _, place| {
                *found.entry(term).or_default() |=
                    1 << at | setting(&doc, start + place.start).map_or(0, Setting::bit);
            });
        }
        let headings = doc.headings_over(first).filter(|it| it.is_written());
        for title in headings.map(|it| &*it.plain).chain([paths::stem(path)]) {
            terms::each(title, |term, _, _| {
                *found.entry(term).or_default() |= Setting::Above.bit();
            });
        }
        extents.push(Extent {
            line: span.start,
            end_line: span.end - 1,
            terms: found.len() as u32,
        });
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_unstable();
        let numbers = found
            .iter()
            .flat_map(|(term, bits)| [term.0, number, *bits]);
        postings.extend(numbers.flat_map(u32::to_le_bytes));
    }
    Ok(Sections::pack([
        cache::encode(&Some(doc.standing())),
        cache::encode(&extents),
        postings,
        lines
            .iter()
            .flat_map(|line| fingerprint(line).to_le_bytes())
            .collect(),
    ]))
}

/// Runs of neighbouring blocks under one heading, each with its first block. Only a block that is
/// longer than a passage is split.
fn cut<'a>(doc: &'a Doc) -> Vec<(&'a Block, Range<u32>)> {
    let ignores = doc.ignores();
    let mut passages: Vec<(&Block, Range<u32>)> = Vec::new();
    let mut is_open = false;
    for block in &doc.blocks {
        let end = block.place.start + doc.slice(&block.place).trim_end().len();
        let taken = passages.last().map_or(0, |(_, lines)| lines.end);
        let (start, end) = (doc.line(block.place.start).max(taken), doc.line(end) + 1);
        let is_told_of_the_past = doc.framing_around(block).time == Time::Past;
        if is_told_of_the_past || ignores.covers(start, "affected", &RULES) {
            is_open = false;
            continue;
        }
        let is_heading = matches!(block.kind, BlockKind::Heading(_));
        match passages.last_mut() {
            Some((_, lines)) if is_open && !is_heading && end <= lines.start + MOST_LINES => {
                lines.end = end.max(lines.end);
            }
            _ => {
                let starts = (start..end).step_by(MOST_LINES as usize);
                passages.extend(starts.map(|start| (block, start..end.min(start + MOST_LINES))));
            }
        }
        is_open = true;
    }
    // A heading alone says nothing that could go stale.
    passages.retain(|(first, lines)| {
        !matches!(first.kind, BlockKind::Heading(_)) || lines.end > doc.line(first.place.end) + 1
    });
    passages
}

fn setting(doc: &Doc, offset: usize) -> Option<Setting> {
    match doc.block_at(offset).map(|block| &block.kind) {
        Some(BlockKind::Heading(_)) => Some(Setting::Heading),
        _ => doc.literal_at(offset).map(|_| Setting::Literal),
    }
}
