//! Reads plain text into a `Doc`: its headings, paragraphs, items, code and what it puts in backticks.

use super::{Block, BlockKind, Doc, Place, Time};

const ADORNMENTS: &str = "=-~^\"'`#*+_.";

struct Reader<'d, 'a> {
    doc: &'d mut Doc<'a>,
    /// The styles of underline, in the order in which they first appear: that is their level.
    styles: Vec<(char, bool)>,
    heading: Option<usize>,
    /// The indentation and index of the list's current outer item.
    item: Option<(usize, usize)>,
    lead_in: Option<usize>,
}

pub(super) fn read(doc: &mut Doc) {
    let lines: Vec<_> = doc.source.lines().collect();
    let mut reader = Reader {
        doc,
        styles: Vec::new(),
        heading: None,
        item: None,
        lead_in: None,
    };
    let mut rest = lines.as_slice();
    while !rest.is_empty() {
        rest = &rest[reader.take(rest).clamp(1, rest.len())..];
    }
}

impl<'a> Reader<'_, 'a> {
    /// Reads the block that these lines start with, and says how many lines it has.
    fn take(&mut self, lines: &[&'a str]) -> usize {
        let first = lines[0].trim();
        if first.starts_with(".. truedoc-ignore") {
            self.doc.comments.push(self.doc.place_of(&first[3..]));
        }
        if first.is_empty() || first.starts_with(".. ") {
            return 1;
        }
        self.underlined(lines)
            .or_else(|| self.fenced(lines))
            .or_else(|| self.prefixed(first))
            .unwrap_or_else(|| self.text(lines))
    }

    fn underlined(&mut self, lines: &[&'a str]) -> Option<usize> {
        let has_overline = adornment(lines[0]).is_some();
        let start = usize::from(has_overline);
        let title = lines.get(start).map_or("", |title| title.trim());
        let Some(mark) = lines
            .get(start + 1)
            .and_then(|line| adornment(line))
            .filter(|_| !title.is_empty())
        else {
            // A rule between sections.
            return (has_overline && !lines[0].starts_with("```")).then_some(1);
        };
        if lines[start + 1].trim_end() == "```" {
            return None;
        }
        let style = (mark, has_overline);
        if !self.styles.contains(&style) {
            self.styles.push(style);
        }
        let level = self.styles.iter().position(|known| *known == style)? + 1;
        self.heading(title, level);
        Some(start + 2)
    }

    fn fenced(&mut self, lines: &[&'a str]) -> Option<usize> {
        let first = lines[0].trim_end();
        let language = first.strip_prefix("```")?.trim();
        let body = enclosed(lines, "```");
        self.code(body, language);
        Some(body.len() + 2)
    }

    /// `== Title`, or `## Title`.
    fn prefixed(&mut self, line: &'a str) -> Option<usize> {
        let (marks, title) = line.split_once(' ')?;
        let is_heading = marks.len() <= 6
            && (marks.bytes().all(|c| c == b'=') || marks.bytes().all(|c| c == b'#'));
        is_heading.then(|| self.heading(title.trim_end_matches(['=', ' ']), marks.len()))?;
        Some(1)
    }

    fn text(&mut self, lines: &[&'a str]) -> usize {
        // Plain text has no markup for its title: it is a short first line that stands alone.
        let stands_alone = lines.get(1).is_none_or(|next| next.trim().is_empty());
        if self.doc.blocks.is_empty()
            && stands_alone
            && lines[0].split_whitespace().count() <= 3
            && !lines[0].contains('`')
        {
            self.heading(lines[0].trim(), 1);
            return 1;
        }
        let item = bullet(lines[0]);
        if item.is_none() && indent(lines[0]) >= 4 && !self.doc.blocks.is_empty() {
            let length = lines
                .iter()
                .take_while(|line| indent(line) >= 4 && !line.trim().is_empty())
                .count();
            self.code(&lines[..length], "");
            return length;
        }
        let goes_on = |line: &&&str| {
            !line.trim().is_empty()
                && bullet(line).is_none()
                && adornment(line).is_none()
                && !line.starts_with([':', '['])
        };
        let length = 1 + lines[1..].iter().take_while(goes_on).count();
        let first = item.map_or(lines[0].trim_start(), |(_, text)| text);
        let place = self.doc.place_of(first).start..self.doc.place_of(lines[length - 1]).end;
        let index = self.doc.blocks.len();
        let depth = item.map_or(indent(lines[0]), |(depth, _)| depth);
        let outer = self.item.filter(|(outer, _)| depth > *outer);
        self.item = outer.or(item.map(|_| (depth, index)));
        let plain = self.inline(&place);
        let (kind, lead_in) = if item.is_some() {
            (BlockKind::Item, self.lead_in)
        } else {
            (BlockKind::Paragraph, None)
        };
        self.doc.blocks.push(Block {
            kind,
            place,
            plain,
            heading: self.heading,
            item: outer.map(|(_, index)| index),
            lead_in,
            quoted: false,
            time: Time::Present,
        });
        if item.is_none() {
            self.lead_in = Some(index);
        }
        // As in reStructuredText, `::` ends the paragraph that introduces code.
        let is_introduction = lines[length - 1].trim_end().ends_with("::");
        let code = if is_introduction {
            indented(&lines[length - 1..])
        } else {
            &[]
        };
        self.code(code, "");
        length + code.len()
    }

    fn heading(&mut self, title: &'a str, level: usize) {
        let level = level.min(6) as u8;
        self.heading = self.doc.parent_of_heading(self.heading, level);
        let place = self.doc.place_of(title);
        let plain = self.inline(&place);
        let heading = self.heading.replace(self.doc.blocks.len());
        self.doc.blocks.push(Block {
            kind: BlockKind::Heading(level),
            place,
            plain,
            heading,
            item: None,
            lead_in: None,
            quoted: false,
            time: Time::Present,
        });
        (self.item, self.lead_in) = (None, None);
    }

    fn code(&mut self, lines: &[&'a str], language: &str) {
        let mut filled = lines.iter().filter(|line| !line.trim().is_empty());
        let Some(first) = filled.next() else { return };
        let place = self.doc.place_of(first).start
            ..self.doc.place_of(filled.next_back().unwrap_or(first)).end;
        let kind = BlockKind::Code {
            language: language.to_lowercase(),
            info: language.to_owned(),
        };
        self.doc.blocks.push(Block {
            kind,
            place,
            plain: String::new(),
            heading: self.heading,
            item: None,
            lead_in: self.lead_in,
            quoted: false,
            time: Time::Present,
        });
    }

    /// Records the literals and prose of a block, and returns its text without markup.
    fn inline(&mut self, place: &Place) -> String {
        let mut rest = self.doc.source.get(place.clone()).unwrap_or_default();
        let mut plain = String::new();
        while !rest.is_empty() {
            let quoted = rest.find('`').and_then(|open| {
                let ticks = if rest[open..].starts_with("``") {
                    "``"
                } else {
                    "`"
                };
                let (inner, after) = rest[open + ticks.len()..].split_once(ticks)?;
                Some((&rest[..open], inner, after))
            });
            let (before, inner, after) = quoted.unwrap_or((rest, "", ""));
            if !before.is_empty() {
                self.doc.prose.push(self.doc.place_of(before));
                plain.push_str(&before.replace('*', ""));
            }
            if !inner.trim().is_empty() {
                self.doc.literals.push(self.doc.place_of(inner.trim()));
                plain.push_str(inner.trim());
            }
            rest = after;
        }
        let plain = plain.split_whitespace().collect::<Vec<_>>().join(" ");
        plain
            .strip_suffix("::")
            .map_or(plain.clone(), |text| format!("{}:", text.trim_end()))
    }
}

fn indent(line: &str) -> usize {
    line.chars()
        .map_while(|c| {
            [(' ', 1), ('\t', 4)]
                .iter()
                .find(|(space, _)| *space == c)
                .map(|(_, width)| width)
        })
        .sum()
}

/// The depth and text of a list item.
fn bullet(line: &str) -> Option<(usize, &str)> {
    let (mark, text) = line.trim_start().split_once(' ')?;
    let is_number = mark
        .strip_suffix('.')
        .is_some_and(|number| number == "#" || number.parse::<u8>().is_ok());
    let nesting = if mark == "**" || mark == "***" {
        mark.len()
    } else {
        0
    };
    (is_number || nesting > 0 || matches!(mark, "-" | "*" | "+" | "•"))
        .then(|| (indent(line) + nesting, text.trim_start()))
}

/// The character of a line such as `=====`.
fn adornment(line: &str) -> Option<char> {
    let line = line.trim_end();
    let mark = line
        .chars()
        .next()
        .filter(|mark| ADORNMENTS.contains(*mark))?;
    (line.len() >= 3 && line.chars().all(|c| c == mark)).then_some(mark)
}

/// The lines after the first that are indented further than it.
fn indented<'l, 'a>(lines: &'l [&'a str]) -> &'l [&'a str] {
    let depth = indent(lines[0]);
    let length = lines[1..]
        .iter()
        .take_while(|line| line.trim().is_empty() || indent(line) > depth)
        .count();
    &lines[1..=length]
}

/// The lines after the first, up to a closing fence.
fn enclosed<'l, 'a>(lines: &'l [&'a str], fence: &str) -> &'l [&'a str] {
    let length = lines[1..]
        .iter()
        .take_while(|line| line.trim_end() != fence)
        .count();
    &lines[1..=length]
}
