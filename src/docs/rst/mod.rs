//! Reads reStructuredText, with Sphinx's directives and roles. Each construct's body is its lines
//! without their indentation, and is read like a doc of its own.

mod directives;
mod inline;
mod tables;

use std::sync::LazyLock;

use regex::Regex;

use super::columns::{dedented, indent, is_blank, offsets, width};
use super::layout::Layout;
use super::writer::Writer;
use super::{Doc, LinkKind};

/// The `info` of a block that a paragraph's `::` announces.
pub(super) const LITERAL_BLOCK: &str = "::";

static ENUMERATOR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:(?:[0-9]+|#|[a-zA-Z]|[ivx]+)[.)]|\((?:[0-9]+|#|[a-zA-Z]|[ivx]+)\))(?:[ \t]+|$)")
});
static OPTIONS: LazyLock<Regex> = LazyLock::new(|| {
    let option = r"(?:-[a-zA-Z0-9]|--[a-zA-Z0-9][a-zA-Z0-9_-]*)(?:[ =]?(?:[a-zA-Z][a-zA-Z0-9_-]*|<[^<>]+>))?";
    pattern(&format!("^{option}(?:, {option})*(?:  +| ?$)"))
});
/// A line that only Python has.
static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^\s*(?:>>> |import [\w.]+(?:$|,| as )|from [\w.]+ import |(?:async )?def \w+\(|class \w+[(:]|@[\w.]+(?:\(|$)|(?:async )?with .*:$|[\w.]+ = (?:await )?[\w.]+\(|(?:await )?\w+\.[\w.]+\()",
    )
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is a valid pattern")
}

struct Reader<'d, 'a> {
    out: Writer<'d, 'a>,
    /// The styles of underline, in the order in which they first appear: that is their level.
    styles: Vec<(char, bool)>,
    /// The language that `highlight` gave to the blocks which name none.
    language: &'a str,
    /// The Python module and class from which names count.
    module: String,
    class: String,
}

pub(super) fn read(doc: &mut Doc) -> Result<(), String> {
    let lines: Vec<_> = doc.source.lines().map(str::trim_end).collect();
    let mut reader = Reader {
        out: Writer::new(doc),
        styles: Vec::new(),
        language: "",
        module: String::new(),
        class: String::new(),
    };
    reader.body(&lines);
    reader.out.finish()
}

/// Has a text file markup that only this format has?
pub(super) fn is_marked_up(text: &str) -> bool {
    let is_explicit = |line: &str| {
        let rest = line.strip_prefix(".. ").unwrap_or_default();
        rest.contains("::") || rest.starts_with('_') && rest.contains(':')
    };
    (text.lines())
        .any(|line| is_explicit(line) || line.contains(":ref:`") || line.contains(":doc:`"))
}

impl<'a> Reader<'_, 'a> {
    fn body(&mut self, mut lines: &[&'a str]) {
        if !self.out.descend() {
            return;
        }
        while !lines.is_empty() {
            lines = &lines[self.block(lines).clamp(1, lines.len())..];
        }
        self.out.ascend();
    }

    /// Reads the block that these lines start with, and says how many lines it has.
    fn block(&mut self, lines: &[&'a str]) -> usize {
        let first = lines[0];
        if is_blank(first) {
            return 1;
        }
        if indent(first) > 0 {
            let quote = indented(lines);
            self.out.quotes += 1;
            self.body(&dedented(quote));
            self.out.quotes -= 1;
            return quote.len();
        }
        (self.explicit(lines))
            .or_else(|| self.item(lines))
            .or_else(|| self.field(lines))
            .or_else(|| self.option(lines))
            .or_else(|| self.table(lines))
            .or_else(|| self.title(lines))
            .or_else(|| self.doctest(lines))
            .or_else(|| self.line_block(lines))
            .or_else(|| self.definition(lines))
            .unwrap_or_else(|| self.paragraph(lines))
    }

    /// What starts with `..`: a directive, a target, a substitution, a footnote or a comment.
    fn explicit(&mut self, lines: &[&'a str]) -> Option<usize> {
        let is_anonymous = lines[0].starts_with("__ ");
        let rest = lines[0].get(2..).filter(|rest| {
            (is_anonymous || lines[0].starts_with(".."))
                && (rest.is_empty() || rest.starts_with([' ', '\t']))
        })?;
        let rest = rest.trim_start();
        // An empty comment only ends what stands above it.
        if rest.is_empty() && lines.get(1).is_none_or(|next| is_blank(next)) {
            return Some(1);
        }
        let below = indented(&lines[1..]);
        let target = rest
            .strip_prefix('_')
            .and_then(|rest| match rest.strip_prefix('`') {
                Some(quoted) => quoted.split_once("`:"),
                None => (rest.split_once(": "))
                    .or_else(|| Some((rest.strip_suffix(':')?, &rest[rest.len()..]))),
            });
        let substituted = rest
            .strip_prefix('|')
            .and_then(|rest| rest.split_once("| "));
        let footnote = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        if is_anonymous {
            self.target("_", rest, below);
        } else if let Some((name, address)) = target {
            self.target(name, address.trim_start(), below);
        } else if let Some((name, definition)) = substituted {
            self.substitution(name, definition.trim_start(), below);
        } else if let Some((_, text)) = footnote.filter(|(name, _)| !name.contains(' ')) {
            self.body(&hanging(text, below));
        } else if let Some((name, argument)) = directives::split(rest) {
            self.directive(name, &hanging(argument, below));
        } else {
            let mut text = hanging(rest, below);
            text.retain(|line| !is_blank(line));
            self.out.comment(&text);
        }
        Some(1 + below.len())
    }

    fn target(&mut self, name: &'a str, address: &'a str, below: &[&'a str]) {
        let mut parts = hanging(address, below);
        parts.retain(|line| !is_blank(line));
        if parts.is_empty() {
            return self.out.label(name);
        }
        self.out.doc.ids.push(name.to_owned());
        // One that ends in `_` stands for another target.
        if let [address] = parts[..]
            && !address.ends_with('_')
        {
            self.out.aside();
            (self.out).reference(address, Some(address.to_owned()), LinkKind::Address);
        }
    }

    fn item(&mut self, lines: &[&'a str]) -> Option<usize> {
        let first = lines[0];
        let bullet = first.strip_prefix(['-', '*', '+', '•', '‣', '⁃']);
        let text = bullet.filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t']));
        // "A. Turing wrote" starts no list, if its paragraph goes on.
        let stands_apart =
            |next: &&str| is_blank(next) || indent(next) > 0 || ENUMERATOR.is_match(next);
        let text = text.or_else(|| {
            let number = ENUMERATOR.find(first)?;
            (lines.get(1).is_none_or(stands_apart)).then(|| &first[number.end()..])
        })?;
        let below = indented(&lines[1..]);
        self.out.open_item();
        self.body(&item_body(first, text, below));
        self.out.close_item();
        Some(1 + below.len())
    }

    /// `:param int size: text`, or any other `:name: text`.
    fn field(&mut self, lines: &[&'a str]) -> Option<usize> {
        let (name, text) = split_field(lines[0])?;
        let below = indented(&lines[1..]);
        let body = hanging(text, below);
        let (kind, subject) = name.split_once(' ').unwrap_or((name, ""));
        let is_parameter = crate::base::text::listed(directives::PARAMETERS, kind);
        // At the top, fields are the page's settings, and no reader sees them.
        if self.out.is_at_top() || matches!(kind, "type" | "vartype" | "meta") {
            return Some(1 + below.len());
        }
        self.out.open_entry();
        self.out.paragraph();
        match subject.rsplit(' ').next() {
            Some(parameter) if is_parameter && !parameter.is_empty() => {
                (self.out).literal(name, parameter.trim_start_matches(['\\', '*']), "");
            }
            _ => self.inline(name),
        }
        self.description(&body);
        Some(1 + below.len())
    }

    /// `-o FILE, --output=FILE  text`.
    fn option(&mut self, lines: &[&'a str]) -> Option<usize> {
        let (options, text) = lines[0].split_at(OPTIONS.find(lines[0])?.end());
        let below = indented(&lines[1..]);
        if text.is_empty() && below.is_empty() {
            return None;
        }
        self.out.open_item();
        self.out.paragraph();
        self.options(options);
        self.description(&hanging(text, below));
        Some(1 + below.len())
    }

    /// Each spelling of an option as a code span.
    fn options(&mut self, spellings: &str) {
        for (index, spelling) in spellings.split(", ").enumerate() {
            if index > 0 {
                self.out.glue(", ");
                self.out.say(", ");
            }
            self.out.literal(spelling, spelling, "");
        }
    }

    /// Ends the item whose term was just written.
    fn description(&mut self, body: &[&'a str]) {
        self.out.await_description();
        self.body(body);
        self.out.close_item();
    }

    fn title(&mut self, lines: &[&'a str]) -> Option<usize> {
        let overline = adornment(lines[0]);
        let at = usize::from(overline.is_some());
        let title = lines.get(at).filter(|title| !is_blank(title));
        let underline = title.zip(lines.get(at + 1)).and_then(|(title, rule)| {
            adornment(rule).filter(|_| rule.len() >= width(title).min(SHORTEST_RULE))
        });
        let Some(mark) = underline.filter(|mark| overline.is_none_or(|it| it == *mark)) else {
            // A rule between sections.
            return overline
                .filter(|_| lines[0].len() >= SHORTEST_RULE)
                .map(|_| 1);
        };
        let style = (mark, overline.is_some());
        if !self.styles.contains(&style) {
            self.styles.push(style);
        }
        let level = self.styles.iter().position(|known| *known == style)? + 1;
        if self.out.is_outermost() {
            let line = self.out.line_of(lines[at]);
            self.out.doc.layouts.push(Layout::Title {
                line,
                has_overline: style.1,
            });
        }
        self.out.heading(level);
        self.inline(lines[at].trim());
        Some(at + 2)
    }

    fn doctest(&mut self, lines: &[&'a str]) -> Option<usize> {
        (lines[0].starts_with(">>> ")).then(|| {
            let length = lines.iter().take_while(|line| !is_blank(line)).count();
            self.out.code(&lines[..length], "pycon", "");
            length
        })
    }

    fn line_block(&mut self, lines: &[&'a str]) -> Option<usize> {
        let text = |line: &'a str| {
            line.strip_prefix("| ")
                .or(line.strip_prefix('|').filter(|it| it.is_empty()))
        };
        let first = text(lines[0])?;
        let below = lines[1..].iter().take_while(|it| indent(it) > 0).count();
        self.out.paragraph();
        self.text(&hanging(first, &lines[1..=below]));
        Some(1 + below)
    }

    fn definition(&mut self, lines: &[&'a str]) -> Option<usize> {
        lines.get(1).filter(|next| indent(next) > 0)?;
        let below = indented(&lines[1..]);
        // The blank line before a literal block is often forgotten.
        if lines[0].ends_with("::") {
            return None;
        }
        self.out.open_item();
        self.out.paragraph();
        self.inline(lines[0].trim_end_matches(':'));
        self.description(&dedented(below));
        Some(1 + below.len())
    }

    fn paragraph(&mut self, lines: &[&'a str]) -> usize {
        let goes_on = |line: &&&str| !is_blank(line) && indent(line) == 0;
        let length = 1 + lines[1..].iter().take_while(goes_on).count();
        let mut text = lines[..length].to_vec();
        let last = lines[length - 1];
        let lead = last.strip_suffix("::");
        if let Some(lead) = lead {
            let is_apart = lead.is_empty() || lead.ends_with(' ');
            text[length - 1] = if is_apart { lead } else { &last[..=lead.len()] };
            text.retain(|line| !is_blank(line));
        }
        if !text.is_empty() {
            self.out.paragraph();
            self.text(&text);
        }
        if lead.is_none() {
            return length;
        }
        let rest = &lines[length..];
        let mut code = indented(rest);
        // Lines that are not indented may each start with the same mark instead.
        let gap = rest.iter().take_while(|line| is_blank(line)).count();
        let mark = rest.get(gap).and_then(|line| line.chars().next());
        if let Some(mark) = mark.filter(|mark| code.is_empty() && matches!(mark, '$' | '>' | '%')) {
            let quoted = rest[gap..].iter().take_while(|it| it.starts_with(mark));
            code = &rest[..gap + quoted.count()];
        }
        self.sample(&dedented(code), "", LITERAL_BLOCK);
        length + code.len()
    }

    fn text(&mut self, lines: &[&'a str]) {
        let text = self.out.join(lines);
        self.inline(&text);
    }

    /// Sphinx shows a block that names no language as Python, if it can be read so.
    fn sample(&mut self, lines: &[&'a str], language: &str, info: &str) {
        let has_prompt = || lines.iter().any(|line| line.starts_with("$ "));
        let language = match (language, self.language) {
            ("", _) if has_prompt() => "",
            ("" | "default", "" | "default") if lines.iter().any(|it| PYTHON.is_match(it)) => {
                "python"
            }
            ("", "default" | "none") | ("default" | "none", _) => "",
            ("", language) | (language, _) => language,
        };
        self.out.code(lines, language, info);
    }
}

/// A shorter run of marks under a longer title is text.
const SHORTEST_RULE: usize = 4;

/// The character of a line such as `=====`.
fn adornment(line: &str) -> Option<char> {
    let mark = line.chars().next().filter(char::is_ascii_punctuation)?;
    (line.chars().all(|c| c == mark) && line != "::").then_some(mark)
}

/// The name and the text of `:name: text`.
fn split_field(line: &str) -> Option<(&str, &str)> {
    let rest = line.strip_prefix(':')?;
    let ends = |at: &usize| rest[at + 1..].is_empty() || rest[at + 1..].starts_with([' ', '\t']);
    let end = rest.match_indices(':').map(|(at, _)| at).find(ends)?;
    let name = &rest[..end];
    let starts_a_role = name.split(' ').next().is_some_and(|it| it.contains(":`"));
    (!name.is_empty() && !name.starts_with([' ', ':']) && !starts_a_role)
        .then(|| (name, rest[end + 1..].trim_start()))
}

/// The indented lines with which these start, and the blank ones among them.
fn indented<'l, 'a>(lines: &'l [&'a str]) -> &'l [&'a str] {
    let within = lines
        .iter()
        .take_while(|it| is_blank(it) || it.starts_with([' ', '\t']));
    let lines = &lines[..within.count()];
    &lines[..lines
        .iter()
        .rposition(|it| !is_blank(it))
        .map_or(0, |at| at + 1)]
}

/// The text that follows a marker on its line, and then the lines below it.
fn hanging<'a>(first: &'a str, below: &[&'a str]) -> Vec<&'a str> {
    [vec![first.trim_start()], dedented(below)].concat()
}

/// The body of the item whose first line has this text after its marker. What is indented further
/// than that text stays so.
fn item_body<'a>(line: &str, text: &'a str, below: &[&'a str]) -> Vec<&'a str> {
    let text = text.trim_start();
    let column = width(&line[..line.len() - text.len()]);
    let mut filled = below.iter().filter(|line| !is_blank(line));
    if text.is_empty() || filled.any(|line| indent(line) <= column) {
        return hanging(text, below);
    }
    let rest = |line: &&'a str| &line[offsets(line, &[column])[0]..];
    [text].into_iter().chain(below.iter().map(rest)).collect()
}
