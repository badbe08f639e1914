//! Where sentences end.

use super::{BlockKind, Doc, Place};
use crate::base::text::listed;

const ABBREVIATIONS: &str = "e.g i.e ex vs etc inc ltd approx incl a.k.a aka mr mrs dr st";
const STOPS: [char; 6] = ['.', '!', '?', '。', '！', '？'];

/// The offset just after each sentence of a text but the last.
pub fn sentence_ends(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let ends = text.match_indices(STOPS).filter(|(at, stop)| {
        let word = || {
            text[..*at]
                .rsplit([' ', '\n', '('])
                .next()
                .unwrap_or_default()
        };
        !stop.is_ascii()
            || text[at + 1..].starts_with(char::is_whitespace)
                && !listed(ABBREVIATIONS, &word().to_lowercase())
    });
    ends.map(|(at, stop)| at + stop.len())
}

impl Doc<'_> {
    /// The sentence around a place. In a table it is the row, and in code the line.
    pub fn sentence(&self, place: &Place) -> Place {
        const REACH: usize = 400;
        let Some(block) = self.block_at(place.start) else {
            return place.clone();
        };
        let mut first = block.place.start.max(place.start.saturating_sub(REACH));
        let mut last = block.place.end.min(place.end + REACH).max(place.end);
        while !self.text.is_char_boundary(first) {
            first += 1;
        }
        while !self.text.is_char_boundary(last) {
            last -= 1;
        }
        let (before, after) = (
            self.slice(&(first..place.start)),
            self.slice(&(place.end..last)),
        );
        let (start, end) = match block.kind {
            BlockKind::Code { .. } => (before.rfind('\n').map(|at| at + 1), after.find('\n')),
            BlockKind::Row { .. } => (None, None),
            _ => {
                let start = sentence_ends(before).next_back();
                (
                    start.map(|at| before.len() - before[at..].trim_start().len()),
                    sentence_ends(after).next(),
                )
            }
        };
        first + start.unwrap_or(0)..end.map_or(last, |end| place.end + end)
    }
}
