//! Reads reStructuredText, AsciiDoc and plain text into a `Doc`: their headings, paragraphs, items,
//! code and inline literals. Their links follow other rules than Markdown's, and are left out.

use super::{Block, BlockKind, Doc, Place};
use crate::base::paths;
use crate::base::text::listed;

const ADORNMENTS: &str = "=-~^\"'`#*+_.";
const CODE_DIRECTIVES: [&str; 3] = [".. code-block::", ".. code::", ".. sourcecode::"];
/// The roles whose text is not a name in the code.
const PROSE_ROLES: &str =
    "ref doc term guilabel menuselection abbr dfn kbd pep rfc issue pr download math";
/// The directives whose argument is a name in the code, and whose body describes it.
const OBJECT_DIRECTIVES: &str = "class function method attribute data exception module currentmodule option envvar setting \
    autoclass autofunction automethod autoattribute autodata autoexception automodule";
const ADMONITIONS: &str =
    "note warning tip important caution hint attention danger seealso admonition";

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    AsciiDoc,
    Rst,
    Text,
}

struct Reader<'d, 'a> {
    doc: &'d mut Doc<'a>,
    syntax: Syntax,
    /// The styles of underline, in the order in which they first appear: that is their level.
    styles: Vec<(char, bool)>,
    heading: Option<usize>,
    /// The indentation and index of the list's current outer item.
    item: Option<(usize, usize)>,
    lead_in: Option<usize>,
    /// What an AsciiDoc `[source,shell]` line said of the next listing.
    language: &'a str,
}

pub(super) fn read(doc: &mut Doc) {
    let syntax = match paths::extension(doc.path).to_lowercase().as_str() {
        "adoc" | "asciidoc" => Syntax::AsciiDoc,
        "rst" => Syntax::Rst,
        _ => Syntax::Text,
    };
    let lines: Vec<_> = doc.text.lines().collect();
    let mut reader = Reader {
        doc,
        syntax,
        styles: Vec::new(),
        heading: None,
        item: None,
        lead_in: None,
        language: "",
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
        if first.is_empty() {
            return 1;
        }
        let markup = match self.syntax {
            Syntax::AsciiDoc => self.asciidoc(lines),
            Syntax::Rst | Syntax::Text => self.directive(lines).or_else(|| self.underlined(lines)),
        };
        markup
            .or_else(|| self.fenced(lines))
            .or_else(|| self.prefixed(first))
            .unwrap_or_else(|| self.text(lines))
    }

    fn asciidoc(&mut self, lines: &[&'a str]) -> Option<usize> {
        let first = lines[0].trim_end();
        if let Some(attributes) = first.strip_prefix("[source") {
            self.language = attributes
                .split([',', ']'])
                .nth(1)
                .unwrap_or_default()
                .trim();
        }
        if matches!(first, "////" | "++++") {
            return Some(enclosed(lines, first).len() + 2);
        }
        let is_macro = first
            .split(' ')
            .next()
            .is_some_and(|word| word.contains("::") && !word.ends_with("::"));
        let is_markup = first.starts_with([':', '[', '|'])
            || first.starts_with("//")
            || first.starts_with("image:")
            || first.contains("[image:");
        (is_markup || is_macro || matches!(first, "====" | "****" | "____" | "+" | "--"))
            .then_some(1)
    }

    /// `.. name::` with all that is indented under it. Code, notes and objects are kept.
    fn directive(&mut self, lines: &[&'a str]) -> Option<usize> {
        let first = lines[0].trim();
        if !first.starts_with(".. ") && first != ".." {
            return None;
        }
        let body = indented(lines);
        let (name, argument) = first[2..].split_once("::").unwrap_or_default();
        let (name, argument) = (name.trim().trim_start_matches("py:"), argument.trim());
        if listed(OBJECT_DIRECTIVES, name) && !argument.is_empty() {
            let place = self.doc.place_of(argument);
            self.doc.literals.push(place.clone());
            self.doc.blocks.push(Block {
                kind: BlockKind::Item,
                place,
                plain: argument.to_owned(),
                heading: self.heading,
                item: None,
                lead_in: None,
                quoted: false,
            });
            return Some(1);
        }
        if listed(ADMONITIONS, name) && argument.is_empty() {
            return Some(1);
        }
        if let Some(language) = CODE_DIRECTIVES
            .iter()
            .find_map(|name| first.strip_prefix(name))
        {
            let options = body
                .iter()
                .take_while(|line| line.trim_start().starts_with(':'))
                .count();
            self.code(&body[options..], language.trim());
        } else if first.contains("truedoc-ignore") {
            self.doc
                .comments
                .push(self.doc.place_of(first.trim_start_matches(['.', ' '])));
        }
        Some(1 + body.len())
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
        let (fence, language) = match first.strip_prefix("```") {
            Some(language) => ("```", language.trim()),
            None if self.syntax == Syntax::AsciiDoc && matches!(first, "----" | "....") => {
                (first, std::mem::take(&mut self.language))
            }
            None => return None,
        };
        let body = enclosed(lines, fence);
        self.code(body, language);
        Some(body.len() + 2)
    }

    /// `== Title`, or `## Title`.
    fn prefixed(&mut self, line: &'a str) -> Option<usize> {
        let (marks, title) = line
            .split_once(' ')
            .filter(|_| self.syntax != Syntax::Rst)?;
        let is_heading = marks.len() <= 6
            && (marks.bytes().all(|c| c == b'=') || marks.bytes().all(|c| c == b'#'));
        is_heading.then(|| self.heading(title.trim_end_matches(['=', ' ']), marks.len()))?;
        Some(1)
    }

    fn text(&mut self, lines: &[&'a str]) -> usize {
        // Plain text has no markup for its title: it is a short first line that stands alone.
        let stands_alone = lines.get(1).is_none_or(|next| next.trim().is_empty());
        if self.syntax == Syntax::Text
            && self.doc.blocks.is_empty()
            && stands_alone
            && lines[0].split_whitespace().count() <= 3
            && !lines[0].contains('`')
        {
            self.heading(lines[0].trim(), 1);
            return 1;
        }
        let item = bullet(lines[0]);
        if item.is_none()
            && self.syntax != Syntax::Rst
            && indent(lines[0]) >= 4
            && !self.doc.blocks.is_empty()
        {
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
        });
        if item.is_none() {
            self.lead_in = Some(index);
        }
        // In reStructuredText, `::` ends the paragraph that introduces code.
        let is_introduction =
            self.syntax != Syntax::AsciiDoc && lines[length - 1].trim_end().ends_with("::");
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
        let is_peer =
            |block: &&Block| matches!(block.kind, BlockKind::Heading(other) if other >= level);
        while let Some(peer) = self.heading.map(|at| &self.doc.blocks[at]).filter(is_peer) {
            self.heading = peer.heading;
        }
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
        });
    }

    /// Records the literals and prose of a block, and returns its text without markup.
    fn inline(&mut self, place: &Place) -> String {
        let mut rest = self.doc.slice(place);
        let mut plain = String::new();
        while !rest.is_empty() {
            let quoted = rest.find('`').and_then(|open| {
                let ticks = if rest[open..].starts_with("``") {
                    "``"
                } else {
                    "`"
                };
                let (inner, after) = rest[open + ticks.len()..].split_once(ticks)?;
                Some((&rest[..open], ticks, inner, after))
            });
            let (before, ticks, inner, after) = quoted.unwrap_or((rest, "", "", ""));
            // In reStructuredText single marks enclose a link or a role: `text <target>`_, :ref:`text`.
            let is_reference =
                ticks == "`" && (self.syntax == Syntax::Rst || after.starts_with('_'));
            let role = before
                .strip_suffix(':')
                .filter(|_| is_reference)
                .and_then(|before| before.rsplit_once(':'));
            let before = role.map_or(before, |(before, _)| before);
            if !before.is_empty() {
                self.doc.prose.push(self.doc.place_of(before));
                plain.extend(before.split_inclusive(' ').map(without_markup));
            }
            let names_code = role.is_some_and(|(_, role)| !listed(PROSE_ROLES, role));
            if is_reference && !names_code {
                plain.push_str(inner.split(" <").next().unwrap_or(inner));
            } else if !inner.trim().is_empty() {
                let literal = inner
                    .strip_prefix('+')
                    .and_then(|inner| inner.strip_suffix('+'))
                    .unwrap_or(inner)
                    .trim();
                // :meth:`~a.b` and :meth:`b <a.b>` name `a.b`.
                let target = literal
                    .strip_suffix('>')
                    .and_then(|rest| rest.rsplit_once('<'));
                let literal = if names_code {
                    target
                        .map_or(literal, |(_, name)| name)
                        .trim_start_matches(['~', '!'])
                } else {
                    literal
                };
                self.doc.literals.push(self.doc.place_of(literal));
                plain.push_str(literal);
            }
            rest = if is_reference {
                after.trim_start_matches('_')
            } else {
                after
            };
        }
        let plain = plain
            .replace(']', "")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        plain
            .strip_suffix("::")
            .map_or(plain.clone(), |text| format!("{}:", text.trim_end()))
    }
}

/// A word without emphasis marks, a `|badge|`, or the target of an AsciiDoc `target[text]`.
fn without_markup(word: &str) -> String {
    if word.starts_with('|') && word.trim_end().len() > 1 {
        return String::new();
    }
    let link = word
        .split_once('[')
        .filter(|(target, _)| target.contains(':'));
    link.map_or(word, |(_, text)| text)
        .replace('*', "")
        .replace("_ ", " ")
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
