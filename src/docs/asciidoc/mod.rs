//! Reads AsciiDoc as Asciidoctor does, with Antora's addresses. Nothing is included: each file is
//! read alone, and an include is a link.

mod attributes;
mod inline;
mod tables;

use rustc_hash::FxHashMap;

use super::columns::{dedented, is_blank};
use super::layout::Layout;
use super::writer::Writer;
use super::{Doc, LinkKind};
use attributes::Attributes;

const ADMONITIONS: [&str; 5] = ["NOTE: ", "TIP: ", "IMPORTANT: ", "WARNING: ", "CAUTION: "];
/// The marks under a title of the older kind, by its level.
const UNDERLINES: &str = "=-~^+";

struct Reader<'d, 'a> {
    out: Writer<'d, 'a>,
    /// The doc's own attributes. One that is set under a condition has no sure value.
    values: FxHashMap<&'a str, Option<String>>,
    /// How many `ifdef`s and the like are open.
    conditions: usize,
    /// What the lines in brackets said of the next block.
    pending: Attributes<'a>,
}

/// The lists that are open, by their markers, outermost first.
#[derive(Default)]
struct Lists<'a> {
    markers: Vec<&'a str>,
    /// The next block belongs to the innermost item.
    is_attached: bool,
}

pub(super) fn read(doc: &mut Doc) -> Result<(), String> {
    let lines: Vec<_> = doc.source.lines().map(str::trim_end).collect();
    // Static site generators put their own settings first.
    let settings = super::markdown::front_matter_end(doc.source).unwrap_or(0);
    doc.front_matter = doc.source[..settings].trim_matches(['-', '\n']);
    let skipped = doc.source[..settings].lines().count();
    let mut reader = Reader {
        out: Writer::new(doc),
        values: FxHashMap::default(),
        conditions: 0,
        pending: Attributes::default(),
    };
    reader.body(&lines[skipped..]);
    reader.out.finish()
}

impl<'a> Reader<'_, 'a> {
    fn body(&mut self, mut lines: &[&'a str]) {
        if !self.out.descend() {
            return;
        }
        let mut lists = Lists::default();
        while !lines.is_empty() {
            let length = self.preamble(lines, &mut lists);
            let length = length.unwrap_or_else(|| self.block(lines, &mut lists));
            lines = &lines[length.clamp(1, lines.len())..];
        }
        self.close_lists(&mut lists, 0);
        self.out.ascend();
    }

    /// Reads the lines that show nothing themselves, and says how many they are.
    fn preamble(&mut self, lines: &[&'a str], lists: &mut Lists) -> Option<usize> {
        let line = lines[0];
        if is_blank(line) {
            lists.is_attached &= self.out.awaits_description();
        } else if line == "+" {
            lists.is_attached = true;
        } else if line.starts_with("////") && delimiter(line).is_some() {
            let text = enclosed(lines);
            self.out.comment(text);
            return Some(text.len() + 2);
        } else if let Some(text) = comment(line) {
            self.out.comment(&[text]);
        } else if let Some((name, value)) = attributes::entry(line) {
            self.set(name, value);
            return Some(1 + lines.iter().take_while(|it| it.ends_with(" \\")).count());
        } else if let Some(list) = attributes::line(line) {
            let attributes = Attributes::parse(list);
            attributes.id.into_iter().for_each(|id| self.out.label(id));
            self.pending.merge(attributes);
        } else {
            self.condition(line)?;
        }
        Some(1)
    }

    /// `ifdef::name[]` and its like. Both branches are read.
    fn condition(&mut self, line: &str) -> Option<()> {
        match block_macro(line)? {
            ("endif", ..) => self.conditions = self.conditions.saturating_sub(1),
            ("ifeval", ..) | ("ifdef" | "ifndef", _, "") => self.conditions += 1,
            ("ifdef" | "ifndef", _, text) => {
                let set = attributes::entry(text).map(|(name, _)| name);
                let known = set.and_then(|name| self.values.get_mut(name));
                known.into_iter().for_each(|value| *value = None);
            }
            _ => return None,
        }
        Some(())
    }

    fn set(&mut self, name: &'a str, value: &'a str) {
        let sure = self.expanded(value).filter(|_| self.conditions == 0);
        self.values.insert(name.trim_matches('!'), sure);
        if name == "page-aliases" {
            let aliases = value.split(',').map(|it| it.trim().to_owned());
            self.out.doc.aliases.extend(aliases);
        } else if !value.is_empty() && !self.out.is_in_cell() && !self.out.awaits_description() {
            // A version or a default is often kept here, for the text to refer to.
            self.out.aside();
            self.out.copy(name);
            self.out.glue(": ");
            self.out.copy(value);
        }
    }

    /// A text with the values of its attributes, if all are known.
    fn expanded(&self, text: &str) -> Option<String> {
        const LONGEST: usize = 1024;
        let mut parts = text.split('{');
        let mut whole = parts.next()?.to_owned();
        for part in parts {
            let (name, rest) = part.split_once('}').filter(|_| whole.len() < LONGEST)?;
            whole.extend([self.values.get(name)?.as_deref()?, rest]);
        }
        (whole.len() < LONGEST).then_some(whole)
    }

    fn block(&mut self, lines: &[&'a str], lists: &mut Lists<'a>) -> usize {
        let line = lines[0];
        let is_verbatim = self.pending.is_verbatim();
        if let Some(item) = item(line).filter(|_| !is_verbatim) {
            self.pending = Attributes::default();
            return self.item(lines, item, lists);
        }
        // Indented text belongs to the item above it.
        if !lists.is_attached && !line.starts_with([' ', '\t']) {
            self.close_lists(lists, 0);
        }
        let title = line.strip_prefix('.');
        if let Some(title) = title.filter(|it| it.starts_with(|c: char| !". \t/".contains(c))) {
            self.out.aside();
            self.inline(title);
            return 1;
        }
        let attributes = std::mem::take(&mut self.pending);
        let length = (self.delimited(lines, &attributes))
            .or_else(|| self.title(lines))
            .or_else(|| self.block_macro(line))
            .unwrap_or_else(|| self.paragraph(lines, &attributes, lists));
        lists.is_attached = false;
        length
    }

    fn close_lists(&mut self, lists: &mut Lists, depth: usize) {
        for _ in lists.markers.drain(depth..) {
            self.out.close_item();
        }
    }

    fn item(&mut self, lines: &[&'a str], item: Item<'a>, lists: &mut Lists<'a>) -> usize {
        let depth = lists.markers.iter().position(|it| *it == item.marker);
        self.close_lists(lists, depth.unwrap_or(lists.markers.len()));
        lists.markers.push(item.marker);
        self.out.open_item();
        if let Some(term) = item.term {
            self.out.paragraph();
            self.inline(term);
            self.out.await_description();
        }
        lists.is_attached = item.text.is_empty();
        if item.text.is_empty() {
            return 1;
        }
        let more = continuation(&lines[1..], true);
        self.out.paragraph();
        self.text(&[&[item.text], more].concat());
        1 + more.len()
    }

    fn delimited(&mut self, lines: &[&'a str], attributes: &Attributes<'a>) -> Option<usize> {
        let mark = delimiter(lines[0])?;
        let content = enclosed(lines);
        match mark {
            '`' => self.sample(content, lines[0].trim_start_matches('`').trim()),
            '|' | '!' | ',' | ':' => self.table(lines[0], content, attributes),
            _ if attributes.is_opaque() || mark == '+' => {}
            '-' | '.' if lines[0] != "--" || attributes.is_verbatim() => {
                let language = self.language(attributes, mark == '-');
                self.sample(content, &language);
            }
            _ => {
                self.out.quotes += usize::from(mark == '_');
                self.body(content);
                self.out.quotes -= usize::from(mark == '_');
            }
        }
        Some(content.len() + 2)
    }

    fn language(&self, attributes: &Attributes, is_listing: bool) -> String {
        let is_source = attributes.style == "source" || is_listing && attributes.style.is_empty();
        let usual = || self.values.get("source-language")?.clone();
        let named = attributes.second.map(str::to_owned).or_else(usual);
        named.filter(|_| is_source).unwrap_or_default()
    }

    fn sample(&mut self, lines: &[&'a str], language: &str) {
        let mut code = Vec::new();
        let mut includes = Vec::new();
        for line in lines {
            match block_macro(line) {
                Some(("include", path, list)) => includes.push((path, list, self.conditions)),
                _ if self.condition(line).is_some() => {}
                _ => code.push(without_callouts(line)),
            }
        }
        self.out.code(&dedented(&code), language, language);
        for (path, list, conditions) in includes {
            self.include(path, list, conditions > 0);
        }
    }

    fn title(&mut self, lines: &[&'a str]) -> Option<usize> {
        let line = lines[0];
        let (level, title, mut length) = match line.split_once([' ', '\t']) {
            Some((marks, title)) if is_run(marks, "=#") && marks.len() <= 6 => {
                let title = title
                    .strip_suffix(marks)
                    .filter(|it| it.ends_with(' '))
                    .unwrap_or(title);
                (marks.len(), title.trim(), 1)
            }
            _ => {
                let rule = lines.get(1).filter(|rule| {
                    is_run(rule, UNDERLINES)
                        && rule.len() > 1
                        && rule.len().abs_diff(line.chars().count()) < 2
                })?;
                line.starts_with(|c: char| c.is_alphanumeric() || c == '`')
                    .then_some(())?;
                let line_number = self.out.line_of(line);
                self.out.doc.layouts.push(Layout::Title {
                    line: line_number,
                    has_overline: false,
                });
                (UNDERLINES.find(&rule[..1])? + 1, line, 2)
            }
        };
        // The authors and the revision stand right under the doc's title.
        if level == 1 {
            let is_byline = |line: &&&str| {
                line.starts_with(|c: char| c.is_alphanumeric() || c == '{')
                    && block_macro(line).is_none()
            };
            length += lines[length..].iter().take(2).take_while(is_byline).count();
        }
        self.out.heading(level);
        self.inline(title);
        Some(length)
    }

    fn block_macro(&mut self, line: &'a str) -> Option<usize> {
        if matches!(line, "'''" | "<<<" | "---" | "***" | "- - -" | "* * *") {
            return Some(1);
        }
        match block_macro(line)? {
            ("include", path, list) => self.include(path, list, self.conditions > 0),
            ("image", path, list) => {
                self.out.aside();
                self.image(path, list);
            }
            _ => {}
        }
        Some(1)
    }

    fn include(&mut self, path: &'a str, list: &'a str, is_conditional: bool) {
        let attributes = Attributes::parse(list);
        let is_optional = is_conditional || attributes.has_option("optional");
        let target = self.expanded(path).filter(|_| !is_optional);
        self.out.aside();
        let included = target.as_deref().unwrap_or(path);
        self.out.doc.includes.push(included.to_owned());
        self.out.reference(path, target.clone(), LinkKind::Include);
        let tags = attributes.named("tag").or(attributes.named("tags"));
        for tag in tags.unwrap_or_default().split([';', ',']).map(str::trim) {
            if !tag.is_empty() && !tag.contains(['*', '!', '{']) {
                let excerpt = target.as_ref().map(|path| format!("{path}#tag::{tag}[]"));
                self.out.reference(tag, excerpt, LinkKind::Excerpt);
            }
        }
    }

    fn image(&mut self, path: &str, list: &str) {
        let folder = match self.values.get("imagesdir") {
            _ if path.contains([':', '$']) || path.starts_with('/') => Some(""),
            Some(folder) => folder.as_deref(),
            None => Some(""),
        };
        let target = self
            .expanded(path)
            .zip(folder)
            .map(|(path, folder)| match folder {
                "" => path,
                folder => format!("{}/{path}", folder.trim_end_matches('/')),
            });
        let attributes = Attributes::parse(list);
        let alternative = attributes.named("alt").unwrap_or(attributes.first);
        self.out.image(path, target, alternative);
    }

    fn paragraph(
        &mut self,
        lines: &[&'a str],
        attributes: &Attributes<'a>,
        lists: &Lists,
    ) -> usize {
        let is_in_list = !lists.markers.is_empty();
        let is_indented = lines[0].starts_with([' ', '\t']) && !self.out.awaits_description();
        if attributes.is_verbatim() || is_indented && attributes.style != "normal" {
            let goes_on = |line: &&&str| !is_blank(line) && **line != "+";
            let length = lines.iter().take_while(goes_on).count();
            let language = self.language(attributes, false);
            self.sample(&lines[..length], &language);
            return length;
        }
        let more = continuation(&lines[1..], is_in_list);
        if !attributes.is_opaque() {
            let mut labels = ADMONITIONS.iter();
            let note = labels.find_map(|label| lines[0].strip_prefix(label));
            self.out.paragraph();
            self.text(&[&[note.unwrap_or(lines[0])], more].concat());
        }
        1 + more.len()
    }

    fn text(&mut self, lines: &[&'a str]) {
        let unbroken = |line: &&'a str| line.strip_suffix(" +").unwrap_or(line);
        let lines: Vec<_> = lines.iter().map(unbroken).collect();
        let text = self.out.join(&lines);
        self.inline(&text);
    }
}

struct Item<'a> {
    /// The same for all items of one list.
    marker: &'a str,
    term: Option<&'a str>,
    text: &'a str,
}

fn item(line: &str) -> Option<Item<'_>> {
    let line = line.trim_start();
    let (first, text) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    let is_number =
        |text: &str| text == "." || !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let marker = match first {
        "-" | "•" => Some(first),
        _ if is_run(first, "*.") && first.len() <= 5 => Some(first),
        _ if first.strip_suffix('.').is_some_and(is_number) => Some("1."),
        _ => (first.strip_prefix('<').and_then(|it| it.strip_suffix('>')))
            .filter(|it| is_number(it))
            .map(|_| "<1>"),
    };
    if let Some(marker) = marker.filter(|_| !is_blank(text) && !matches!(line, "* * *" | "- - -")) {
        let text = text.trim_start();
        return Some(Item {
            marker,
            term: None,
            text,
        });
    }
    let mut ends = line.match_indices([':', ';']).map(|(at, _)| at);
    let (start, end) = ends.find_map(|at| {
        let marker = ["::::", ":::", "::", ";;"]
            .into_iter()
            .find(|it| line[at..].starts_with(it))?;
        let rest = &line[at + marker.len()..];
        (at > 0 && (rest.is_empty() || rest.starts_with([' ', '\t'])))
            .then_some((at, at + marker.len()))
    })?;
    let is_title = is_run(first, "=#") || line.starts_with("//");
    (!is_title).then(|| Item {
        marker: &line[start..end],
        term: Some(line[..start].trim_end()),
        text: line[end..].trim_start(),
    })
}

/// The lines with which a paragraph goes on.
fn continuation<'l, 'a>(lines: &'l [&'a str], is_in_list: bool) -> &'l [&'a str] {
    let ends = |line: &str| {
        is_blank(line)
            || line == "+"
            || delimiter(line).is_some()
            || comment(line).is_some()
            || attributes::line(line).is_some()
            || block_macro(line).is_some()
            || is_in_list && item(line).is_some()
    };
    &lines[..lines.iter().take_while(|line| !ends(line)).count()]
}

/// Is the text one of these characters, once or repeated?
fn is_run(text: &str, marks: &str) -> bool {
    let first = text.chars().next().filter(|c| marks.contains(*c));
    first.is_some_and(|first| text.chars().all(|c| c == first))
}

/// The first character of a line that opens a block.
fn delimiter(line: &str) -> Option<char> {
    let is_table = line
        .strip_prefix(['|', '!', ',', ':'])
        .is_some_and(|it| it.len() >= 3 && is_run(it, "="));
    let is_fence = line
        .strip_prefix("```")
        .is_some_and(|rest| !rest.contains('`'));
    let opens = line == "--" || line.len() >= 4 && is_run(line, "-.=*_+/") || is_table || is_fence;
    line.chars().next().filter(|_| opens)
}

/// The lines after the first, up to the one that closes it.
fn enclosed<'l, 'a>(lines: &'l [&'a str]) -> &'l [&'a str] {
    let closer = if lines[0].starts_with('`') {
        "```"
    } else {
        lines[0]
    };
    &lines[1..=lines[1..].iter().take_while(|it| **it != closer).count()]
}

fn comment(line: &str) -> Option<&str> {
    line.strip_prefix("//")
        .filter(|rest| !rest.starts_with('/'))
}

/// The name, the target and the attributes of `name::target[attributes]`.
fn block_macro(line: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = line.strip_suffix(']')?.split_once("::")?;
    let (target, list) = rest.split_once('[')?;
    let is_name = !name.is_empty()
        && name
            .bytes()
            .all(|c| c.is_ascii_lowercase() || b"-_".contains(&c));
    (is_name && !target.starts_with([' ', ':'])).then_some((name, target, list))
}

/// A line of code without the numbers, such as `<1>`, that tie it to the notes below.
fn without_callouts(line: &str) -> &str {
    let mut rest = line;
    while let Some((code, number)) = rest.strip_suffix('>').and_then(|it| it.rsplit_once('<'))
        && (number == "." || number.parse::<u8>().is_ok())
    {
        rest = code.trim_end();
    }
    let mut openers = ["//", "#", ";;", "--"]
        .iter()
        .filter(|_| rest.len() < line.len());
    openers
        .find_map(|it| rest.strip_suffix(it))
        .map_or(rest, str::trim_end)
}
