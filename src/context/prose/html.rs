//! An HTML block as passages. Centred headers and feature grids are written this way.

use super::{Kind, Passage, letters, tidy};
use crate::base::text::listed;
use crate::docs::{self, Doc, Place};

const BREAKS: &str =
    "p div br hr td th tr li ul ol table summary details blockquote center h1 h2 h3 h4 h5 h6";
const UNSEEN: &str = "script style svg pre";

#[derive(Default)]
struct Reader {
    passages: Vec<Passage>,
    text: String,
    start: usize,
    lead: Option<String>,
    linked: usize,
    in_link: bool,
    heading: Option<u8>,
    in_item: bool,
}

pub(super) fn passages(doc: &Doc, place: &Place) -> Vec<Passage> {
    let mut reader = Reader::default();
    let mut rest = doc.slice(place);
    while !rest.is_empty() {
        let (words, after) = rest.split_at(rest.find('<').unwrap_or(rest.len()));
        reader.say(words, doc);
        let closer = if after.starts_with("<!--") {
            "-->"
        } else {
            ">"
        };
        let (tag, after) = after.split_once(closer).unwrap_or_default();
        rest = after;
        let is_end = tag.starts_with("</");
        let name = tag
            .trim_start_matches(['<', '/'])
            .split([' ', '\n', '\t', '/'])
            .next()
            .unwrap_or_default()
            .to_lowercase();
        match name.as_str() {
            "a" => reader.in_link = !is_end,
            "b" | "strong" if is_end => reader.end_bold(),
            name if listed(UNSEEN, name) && !is_end => {
                rest = rest
                    .find(&format!("</{name}"))
                    .map_or("", |end| &rest[end..])
            }
            // A sentence goes on across a line break that is there for looks.
            "br" if rest.trim_start().starts_with(char::is_lowercase) => reader.text.push(' '),
            name if listed(BREAKS, name) => {
                reader.close(doc, doc.place_of(tag).start);
                match (
                    name,
                    name.strip_prefix('h').and_then(|digit| digit.parse().ok()),
                ) {
                    (_, Some(level)) => reader.heading = (!is_end).then_some(level),
                    ("li", _) => reader.in_item = !is_end,
                    _ => {}
                }
            }
            _ => {}
        }
    }
    reader.close(doc, place.end);
    reader.passages
}

impl Reader {
    fn say(&mut self, words: &str, doc: &Doc) {
        if self.text.is_empty() {
            if words.trim().is_empty() {
                return;
            }
            self.start = doc.place_of(words.trim_start()).start;
        }
        let words = docs::unescape(words);
        self.linked += if self.in_link { letters(&words) } else { 0 };
        self.text.push_str(&words);
    }

    /// Bold words far into a passage are stress, and no lead.
    fn end_bold(&mut self) {
        if self.lead.is_none() && self.text.len() <= 60 {
            self.lead = Some(tidy(&self.text));
        }
    }

    fn close(&mut self, doc: &Doc, end: usize) {
        let (text, lead, linked) = (
            std::mem::take(&mut self.text),
            self.lead.take(),
            std::mem::take(&mut self.linked),
        );
        if letters(&text) == 0 {
            return;
        }
        // Only the first line of a heading is the heading. A tagline often follows within it.
        let kind = self.heading.take().map_or(
            if self.in_item {
                Kind::Item
            } else {
                Kind::Paragraph
            },
            Kind::Heading,
        );
        self.passages.push(Passage {
            lead,
            linked,
            ..Passage::new(kind, &text, doc, self.start..end.max(self.start))
        });
    }
}
