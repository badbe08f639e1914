//! The markup within a paragraph: monospace, emphasis, macros, cross references and attributes.

use super::Reader;
use super::attributes::Attributes;
use crate::base::paths;
use crate::base::text::listed;
use crate::docs::LinkKind;
use crate::docs::writer::Closers;

const MACROS: &str = "xref link image http https ftp mailto anchor footnote pass kbd btn menu icon stem latexmath \
    asciimath indexterm indexterm2 javadoc";
const LONGEST_NAME: usize = 160;
const LONGEST_TARGET: usize = 512;

enum Markup<'t> {
    Text(&'t str),
    Literal(&'t str),
    /// With the notation's mark.
    Styled(&'static str, &'t str),
    Anchor(&'t str),
    Attribute(&'t str),
    /// Its name, its target and what it has in brackets.
    Macro(&'t str, &'t str, &'t str),
}

impl Reader<'_, '_> {
    pub(super) fn inline(&mut self, text: &str) {
        if !self.out.descend() {
            return;
        }
        let mut closers = Closers::default();
        let (mut written, mut at) = (0, 0);
        while let Some(c) = text[at..].chars().next() {
            let Some((end, markup)) = markup(text, at, &mut closers) else {
                at += c.len_utf8();
                continue;
            };
            self.out.prose(&text[written..at]);
            self.show(&text[at..end], markup);
            (written, at) = (end, end);
        }
        self.out.prose(&text[written..]);
        self.out.ascend();
    }

    fn show(&mut self, whole: &str, markup: Markup) {
        match markup {
            Markup::Text(text) => self.out.prose(text),
            Markup::Literal(code) => self.monospace(whole, code),
            Markup::Styled(mark, text) => {
                self.out.mark(mark, &whole[..0]);
                self.inline(text);
                self.out.mark(mark, &whole[whole.len()..]);
            }
            Markup::Anchor(id) => self.out.label(id),
            Markup::Attribute(name) => {
                self.out.copy(whole);
                let value = self.values.get(name).cloned().flatten();
                self.out.say(value.as_deref().unwrap_or(whole));
            }
            Markup::Macro(name, target, list) => self.inline_macro(whole, name, target, list),
        }
    }

    fn monospace(&mut self, whole: &str, code: &str) {
        let within = |mark| code.strip_prefix(mark)?.strip_suffix(mark);
        let verbatim = ["+++", "++", "+"].into_iter().find_map(within);
        match markup(code, 0, &mut Closers::default()).filter(|(end, _)| *end == code.len()) {
            _ if verbatim.is_some() => drop(self.out.literal(whole, verbatim.unwrap_or(code), "")),
            Some((_, Markup::Macro("pass", _, text) | Markup::Styled("**", text))) => {
                self.out.literal(whole, text, "");
            }
            Some((_, link @ Markup::Macro(..))) => self.show(code, link),
            _ => drop(self.out.literal(whole, code.trim_start_matches('\\'), "")),
        }
    }

    fn inline_macro(&mut self, whole: &str, name: &str, target: &str, list: &str) {
        match name {
            "image" => self.image(target, list),
            "anchor" => self.out.label(target),
            "javadoc" => drop(self.out.literal(whole, target, "")),
            "footnote" => {
                self.out.glue(" (");
                self.inline(list);
                self.out.glue(")");
            }
            "pass" | "kbd" | "btn" | "menu" => self.out.prose(list),
            "xref" | "link" if self.out.is_in_link() => self.inline(list),
            "xref" | "link" => {
                let text = match list.contains('=') {
                    true => Attributes::parse(list).first,
                    false => list.trim(),
                };
                self.out.open_link(whole);
                match text.trim_end_matches('^') {
                    "" => self.out.say(target),
                    text => self.inline(text),
                }
                let target = target.trim_start_matches('+').trim_end_matches('+');
                let known = self.expanded(target).map(|it| it.replace('\n', " "));
                let (known, kind) = match known {
                    Some(id) if name == "xref" => cross_reference(id, whole.starts_with('<')),
                    address => (address, LinkKind::Address),
                };
                // Under `ifdef::site-gen-antora[]`, the pages are those of one build.
                let known = known.filter(|_| self.conditions == 0 || kind != LinkKind::Page);
                self.out.close_link(target, known, kind);
            }
            _ => {}
        }
    }
}

/// `id`, `#id`, `page.adoc` or `page#id`. Between angle brackets, only a `#` shows a page.
fn cross_reference(target: String, is_short: bool) -> (Option<String>, LinkKind) {
    let (page, id) = target.split_once('#').unwrap_or((&target, ""));
    if page.is_empty() {
        return (Some(id.to_owned()), LinkKind::Title);
    }
    let is_page = target.contains('#')
        || !is_short
            && (page.contains(['$', '/']) || listed("adoc asciidoc", paths::extension(page)));
    let kind = if is_page {
        LinkKind::Page
    } else {
        LinkKind::Title
    };
    (Some(target), kind)
}

/// The markup that starts at an offset, and where it ends.
fn markup<'t>(text: &'t str, at: usize, closers: &mut Closers) -> Option<(usize, Markup<'t>)> {
    let rest = &text[at..];
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let starts_a_word = !text[..at].ends_with(|c| is_word(c) || matches!(c, ';' | ':' | '}'));
    // A single mark counts only at the edges of words.
    let mut enclosed = |opener: usize, mark: &'static str| {
        let (from, is_single) = (at + opener, mark.len() == 1);
        let next = text[from..].chars().next()?;
        (!is_single || starts_a_word && !next.is_whitespace()).then_some(())?;
        let end = closers.find(text, from + next.len_utf8(), mark, |end| {
            !is_single
                || !text[..end].ends_with(char::is_whitespace)
                    && !text[end + 1..].starts_with(is_word)
        })?;
        Some((end + mark.len(), &text[from..end]))
    };
    let styled = |mark| move |(end, text)| (end, Markup::Styled(mark, text));
    let literal = |(end, code)| (end, Markup::Literal(code));
    let hidden = |(end, _)| (end, Markup::Text(&rest[..0]));
    match rest.as_bytes() {
        [b'\\', next, ..] if b"`*_#+<[{".contains(next) || macro_name(&rest[1..]).is_some() => {
            Some((at + 2, Markup::Text(&rest[1..2])))
        }
        [b'"', b'`', ..] => enclosed(2, "`\"").map(styled("\"")),
        [b'\'', b'`', ..] => enclosed(2, "`'").map(styled("'")),
        [b'`', b'`', ..] => enclosed(2, "``").map(literal),
        [b'`', b'+', next, ..] if *next != b'`' => {
            let verbatim = enclosed(2, "+`").map(|(end, _)| (end, &text[at + 1..end - 1]));
            verbatim.or_else(|| enclosed(1, "`")).map(literal)
        }
        [b'`', ..] => enclosed(1, "`").map(literal),
        [b'+', b'+', b'+', ..] => enclosed(3, "+++").map(hidden),
        [b'+', b'+', ..] => Some((at + 2, Markup::Text(&rest[..2]))),
        [b'+', ..] => enclosed(1, "+").map(literal),
        [b'*', b'*', ..] => enclosed(2, "**").map(styled("**")),
        [b'*', ..] => enclosed(1, "*").map(styled("**")),
        [b'_', b'_', ..] => enclosed(2, "__").map(styled("*")),
        [b'_', ..] => enclosed(1, "_").map(styled("*")),
        [b'#', b'#', ..] => enclosed(2, "##").map(styled("")),
        [b'#', ..] => enclosed(1, "#").map(styled("")),
        [b'(', b'(', b'(', ..] => enclosed(3, ")))").map(hidden),
        [b'<', b'<', next, ..]
            if next.is_ascii_alphanumeric() || b"_#/.:{".contains(next) || !next.is_ascii() =>
        {
            let (end, inner) = enclosed(2, ">>")?;
            let (target, label) = inner
                .split_once(',')
                .unwrap_or((inner, &inner[inner.len()..]));
            Some((end, Markup::Macro("xref", target.trim(), label)))
        }
        [b'[', b'[', ..] => {
            let marks = if rest.starts_with("[[[") { 3 } else { 2 };
            let id = name_at(&rest[marks..], "_-:.")?;
            rest[marks + id.len()..]
                .starts_with([',', ']'])
                .then_some(())?;
            let (end, _) = enclosed(marks, if marks == 3 { "]]]" } else { "]]" })?;
            Some((end, Markup::Anchor(id)))
        }
        // `[.role]` and `[#id]` before styled text.
        [b'[', ..] => {
            let list = name_at(&rest[1..], "_-.#")?;
            let after = rest[1 + list.len()..].strip_prefix(']')?;
            let id = list.strip_prefix('#').and_then(|it| it.split('.').next());
            let markup = id.map_or(Markup::Text(&rest[..0]), Markup::Anchor);
            (after.starts_with(['#', '_', '*', '`'])).then_some((at + list.len() + 2, markup))
        }
        [b'{', ..] => {
            let name = name_at(&rest[1..], "_-")?;
            rest[1 + name.len()..].strip_prefix('}')?;
            // An attribute may hold the start of an address.
            let link = bracketed(text, at, closers)
                .map(|(end, target, list)| (end, Markup::Macro("link", target, list)));
            link.or(Some((at + name.len() + 2, Markup::Attribute(name))))
        }
        [b'a'..=b'z', ..] if starts_a_word || rest.starts_with("footnote:") => {
            let name = macro_name(rest)?;
            let is_address = listed("http https ftp mailto", name);
            let from = if is_address { at } else { at + name.len() + 1 };
            match bracketed(text, from, closers) {
                Some((end, target, list)) => Some((
                    end,
                    Markup::Macro(if is_address { "link" } else { name }, target, list),
                )),
                // Its underscores are no emphasis.
                None if is_address => {
                    let length = rest
                        .find(|c: char| c.is_whitespace() || "`*".contains(c))
                        .unwrap_or(rest.len());
                    Some((at + length, Markup::Text(&rest[..length])))
                }
                None => None,
            }
        }
        _ => None,
    }
}

/// The letters, digits and other given characters with which a text starts.
fn name_at<'t>(text: &'t str, others: &str) -> Option<&'t str> {
    let mut characters = text.char_indices().take(LONGEST_NAME);
    let (end, _) = characters.find(|(_, c)| !c.is_alphanumeric() && !others.contains(*c))?;
    (end > 0).then(|| &text[..end])
}

fn macro_name(text: &str) -> Option<&str> {
    let name = name_at(text, "").filter(|name| text[name.len()..].starts_with(':'))?;
    listed(MACROS, name).then_some(name)
}

/// Where `target[list]` ends, and its parts.
fn bracketed<'t>(
    text: &'t str,
    from: usize,
    closers: &mut Closers,
) -> Option<(usize, &'t str, &'t str)> {
    let mut bytes = text[from..].bytes().take(LONGEST_TARGET);
    let open = from + bytes.position(|c| c == b'[' || c == b'`' || c.is_ascii_whitespace())?;
    text[open..].strip_prefix('[')?;
    let close = closers.find(text, open, "]", |end| !text[..end].ends_with('\\'))?;
    Some((close + 1, &text[from..open], &text[open + 1..close]))
}
