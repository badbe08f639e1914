//! The markup within a paragraph: literals, roles, references and emphasis.

use super::Reader;
use super::directives::path_in;
use crate::base::text::listed;
use crate::docs::writer::Closers;
use crate::docs::{Binding, LinkKind, NameKind};

/// The roles whose text is not a name in the code.
const PROSE_ROLES: &str = "term guilabel menuselection abbr dfn kbd pep rfc cve cwe issue pr pull user ghuser commit \
    math eq emphasis strong sub sup subscript superscript title-reference title t index manpage mailheader \
    mimetype newsgroup pypi wikipedia doi cite footcite octicon raw-html";
const OBJECT_ROLES: &str = "mod func meth class exc attr data const obj deco type";
const LONGEST_ROLE: usize = 48;

/// The title and the target of `title <target>`. Most often there is only a target.
pub(super) fn titled(text: &str) -> (Option<&str>, &str) {
    let split = text.strip_suffix('>').and_then(|it| it.rsplit_once('<'));
    match split.filter(|(title, _)| !title.ends_with('\\')) {
        Some((title, target)) => (Some(title.trim_end()), target),
        None => (None, text),
    }
}

impl Reader<'_, '_> {
    pub(super) fn inline(&mut self, text: &str) {
        let mut closers = Closers::default();
        let (mut written, mut at) = (0, 0);
        while let Some(found) = text[at..].find(['\\', '`', ':', '*', '|', '_', '[']) {
            at += found;
            let Some((end, markup)) = markup(text, at, &mut closers) else {
                at += 1;
                continue;
            };
            self.out.prose(&text[written..at]);
            self.show(&text[at..end], markup);
            (written, at) = (end, end);
        }
        self.out.prose(&text[written..]);
    }

    fn show(&mut self, whole: &str, markup: Markup) {
        match markup {
            Markup::Text(text) => self.out.prose(text),
            Markup::Literal(code) => drop(self.out.literal(whole, code, "")),
            Markup::Emphasis(mark, text) => {
                self.out.mark(mark, &whole[..mark.len()]);
                self.out.prose(text);
                self.out.mark(mark, &whole[whole.len() - mark.len()..]);
            }
            Markup::Substitution(name) => {
                self.out.mark("{", &whole[..1]);
                self.out.copy(name);
                self.out.glue("}");
            }
            Markup::Target(name) => {
                self.out.doc.ids.push(name.to_owned());
                self.out.prose(name);
            }
            Markup::Reference(text) => self.reference(whole, text),
            Markup::Role(role, text) => self.role(whole, role, text),
        }
    }

    /// `` `text <address>`_ ``, `` `text <name_>`_ `` or `` `name`_ ``.
    fn reference(&mut self, whole: &str, text: &str) {
        let is_anonymous = whole.ends_with("__");
        let (title, target) = titled(text);
        let (target, kind) = match (title, target.strip_suffix('_')) {
            (None, _) if is_anonymous => (&target[..0], LinkKind::Unknown),
            (None, _) => (target, LinkKind::Title),
            (_, Some(name)) if !name.contains('/') => (name.trim_matches('`'), LinkKind::Title),
            _ => (target, LinkKind::Address),
        };
        let label = title.filter(|it| !it.is_empty());
        if let Some(name) = label.filter(|_| !is_anonymous) {
            self.out.doc.ids.push(name.to_owned());
        }
        let gap = if kind == LinkKind::Address { "" } else { " " };
        self.out.open_link(whole);
        self.out.prose(label.unwrap_or(titled(text).1));
        (self.out).close_link(target, Some(target.replace('\n', gap)), kind);
    }

    fn role(&mut self, whole: &str, role: &str, text: &str) {
        let role = role.trim_start_matches("std:").trim_start_matches("py:");
        let (title, target) = titled(text);
        let kind = match role {
            "doc" => Some(LinkKind::Page),
            "ref" | "numref" => Some(LinkKind::Label),
            "download" => Some(LinkKind::File),
            _ => None,
        };
        if let Some(kind) = kind {
            self.out.open_link(whole);
            match title {
                Some(title) => self.out.prose(title),
                None => self.out.say(target),
            }
            let known = (!target.starts_with('!')).then(|| target.replace('\n', " "));
            return self.out.close_link(target, known, kind);
        }
        let family = role.split([':', '+']).next().unwrap_or(role);
        let is_anothers =
            family == "external" || listed(OBJECT_ROLES, role) && target.contains(':');
        if listed(PROSE_ROLES, family) || is_anothers || target.contains("://") && title.is_some() {
            return match title {
                // Another project's name is no claim about this one.
                None if is_anothers || family == "pypi" => {
                    self.out.mark("…", whole);
                    self.out.say(target);
                }
                _ => self.out.prose(title.unwrap_or(target)),
            };
        }
        if matches!(role, "code" | "literal" | "samp" | "file" | "command" | "") {
            self.out.literal(whole, text, "");
            return;
        }
        let name = target.trim_start_matches(['~', '!', '.']);
        let is_called = matches!(role.rsplit(':').next(), Some("func" | "meth"));
        let ending = if is_called && !name.contains('(') {
            "()"
        } else {
            ""
        };
        let place = self.out.literal(whole, name, ending);
        if role == "envvar" {
            self.out.name(place, name.len(), NameKind::Variable);
        } else if listed(OBJECT_ROLES, role)
            && !target.trim_start_matches('~').starts_with(['!', '.'])
        {
            let kind = NameKind::Object {
                scope: String::new(),
                binding: Binding::Linked,
            };
            self.out.name(place, path_in(name).len(), kind);
        }
    }
}

enum Markup<'t> {
    Text(&'t str),
    Literal(&'t str),
    Emphasis(&'static str, &'t str),
    Substitution(&'t str),
    Target(&'t str),
    Reference(&'t str),
    Role(&'t str, &'t str),
}

/// The markup that starts at an offset, and where it ends.
fn markup<'t>(text: &'t str, at: usize, closers: &mut Closers) -> Option<(usize, Markup<'t>)> {
    let rest = &text[at..];
    let before = text[..at].chars().next_back();
    let nothing = Markup::Text(&rest[..0]);
    if let Some(escaped) = rest.strip_prefix('\\') {
        let c = escaped.chars().next()?;
        let kept = if c.is_whitespace() { 0 } else { c.len_utf8() };
        return Some((at + 1 + c.len_utf8(), Markup::Text(&escaped[..kept])));
    }
    if rest.starts_with('_') && before.is_some_and(char::is_alphanumeric) {
        // The mark of a reference, `name_`. In `__init__` it is none.
        let end = at + underscores(rest);
        let word = text[..at].bytes().rev().take(LONGEST_ROLE);
        let mut word = word.take_while(|c| c.is_ascii_alphanumeric() || *c == b'_');
        return (may_end(&text[end..]) && !word.any(|c| c == b'_')).then_some((end, nothing));
    }
    if !before.is_none_or(|c| c.is_whitespace() || !c.is_ascii() || "-:/'\"<([{".contains(c)) {
        return None;
    }
    let mut enclosed = |from: usize, mark: &'static str, has_suffix: bool| {
        let next = text[from..].chars().next().filter(|c| !c.is_whitespace())?;
        let is_quoted = ["''", "\"\"", "<>", "()", "[]", "{}"]
            .iter()
            .any(|pair| before.is_some_and(|c| pair.starts_with(c)) && pair.ends_with(next));
        if is_quoted && from == at + mark.len() {
            return None;
        }
        let end = closers.find(text, from + next.len_utf8(), mark, |end| {
            let after = &text[end + mark.len()..];
            let suffix = if has_suffix { underscores(after) } else { 0 };
            let is_escaped = mark != "``" && text[..end].ends_with('\\');
            !text[..end].ends_with(char::is_whitespace) && !is_escaped && may_end(&after[suffix..])
        })?;
        Some((&text[from..end], end + mark.len()))
    };
    match rest.as_bytes() {
        [b'`', b'`', ..] => {
            enclosed(at + 2, "``", false).map(|(it, end)| (end, Markup::Literal(it)))
        }
        [b'*', b'*', ..] => {
            enclosed(at + 2, "**", false).map(|(it, end)| (end, Markup::Emphasis("**", it)))
        }
        [b'*', ..] => {
            enclosed(at + 1, "*", false).map(|(it, end)| (end, Markup::Emphasis("*", it)))
        }
        [b'_', b'`', ..] => enclosed(at + 2, "`", true).map(|(it, end)| (end, Markup::Target(it))),
        [b'|', ..] => {
            let (name, end) = enclosed(at + 1, "|", true)?;
            Some((end + underscores(&text[end..]), Markup::Substitution(name)))
        }
        [b'`', ..] => {
            let (inner, end) = enclosed(at + 1, "`", true)?;
            Some(match (underscores(&text[end..]), role_at(&text[end..])) {
                (0, Some(role)) => (end + role.len() + 2, Markup::Role(role, inner)),
                (0, None) => (end, Markup::Role("", inner)),
                (marks, _) => (end + marks, Markup::Reference(inner)),
            })
        }
        [b':', ..] => {
            let role = role_at(rest)?;
            let from = at + role.len() + 2;
            text[from..]
                .strip_prefix('`')
                .filter(|it| !it.starts_with('`'))?;
            enclosed(from + 1, "`", true).map(|(it, end)| (end, Markup::Role(role, it)))
        }
        // A footnote's mark.
        [b'[', name @ ..] => {
            let is_in_name = |c: &&u8| c.is_ascii_alphanumeric() || b"#*-_.".contains(c);
            let length = name
                .iter()
                .take(LONGEST_ROLE)
                .take_while(is_in_name)
                .count();
            (name[length..].starts_with(b"]_")).then_some((at + length + 3, nothing))
        }
        _ => None,
    }
}

/// The name in the `:role:` with which a text starts.
fn role_at(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(':')?;
    let is_in_name = |c: &u8| c.is_ascii_alphanumeric() || b"-_.:+".contains(c);
    let length = rest
        .bytes()
        .take(LONGEST_ROLE)
        .take_while(is_in_name)
        .count();
    let name = rest[..length]
        .trim_end_matches(['.', '-'])
        .strip_suffix(':')?;
    name.starts_with(char::is_alphanumeric).then_some(name)
}

fn underscores(text: &str) -> usize {
    text.bytes().take(2).take_while(|c| *c == b'_').count()
}

/// May markup end just before this text?
fn may_end(after: &str) -> bool {
    let next = after.chars().next();
    next.is_none_or(|c| c.is_whitespace() || !c.is_ascii() || "-.,:;!?\\/'\")]}>".contains(c))
}
