//! The attributes of a block or a macro, `[source#id,shell,subs=…]`, and those of the doc.

use crate::base::text::listed;

/// The styles whose content is not text.
const OPAQUE: &str =
    "comment pass stem latexmath asciimath plantuml ditaa mermaid graphviz d2 svgbob a2s blockdiag";

#[derive(Default)]
pub(super) struct Attributes<'a> {
    /// The first one, whole.
    pub first: &'a str,
    pub style: &'a str,
    pub second: Option<&'a str>,
    pub id: Option<&'a str>,
    named: Vec<(&'a str, &'a str)>,
}

impl<'a> Attributes<'a> {
    pub fn parse(list: &'a str) -> Self {
        let mut all = Self::default();
        if let Some(anchor) = list.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            all.id = anchor.split(',').next().map(str::trim);
            return all;
        }
        let mut is_quoted = false;
        let parts = list.split(|c| {
            is_quoted ^= c == '"';
            c == ',' && !is_quoted
        });
        let unquoted = |text: &'a str| text.trim().trim_matches(['"', '\'']);
        for (index, part) in parts.enumerate() {
            match (part.split_once('='), index) {
                (Some((key, value)), _) => all.named.push((key.trim(), unquoted(value))),
                (None, 0) => all.first = unquoted(part),
                (None, 1) => all.second = Some(unquoted(part)).filter(|it| !it.is_empty()),
                _ => {}
            }
        }
        // `source#id.role%option`
        let part = |text: &'a str| text.split(['#', '.', '%']).next().unwrap_or(text);
        all.style = part(all.first);
        all.id = (all.first.split_once('#').map(|(_, rest)| part(rest))).or(all.named("id"));
        let options = all.first.split('%').skip(1).map(|it| ("opts", part(it)));
        all.named.extend(options);
        all
    }

    /// A block may have several lines of them.
    pub fn merge(&mut self, later: Self) {
        if !later.style.is_empty() {
            self.style = later.style;
        }
        self.second = later.second.or(self.second);
        self.named.extend(later.named);
    }

    pub fn named(&self, name: &str) -> Option<&'a str> {
        let found = self.named.iter().find(|(key, _)| *key == name);
        found.map(|(_, value)| *value)
    }

    pub fn has_option(&self, option: &str) -> bool {
        let lists = self
            .named
            .iter()
            .filter(|(key, _)| matches!(*key, "opts" | "options"));
        lists
            .flat_map(|(_, list)| list.split(','))
            .any(|it| it.trim() == option)
    }

    pub fn is_verbatim(&self) -> bool {
        matches!(self.style, "source" | "listing" | "literal")
    }

    pub fn is_opaque(&self) -> bool {
        listed(OPAQUE, self.style)
    }
}

/// What stands between the brackets of a line of attributes, or of an anchor.
pub(super) fn line(line: &str) -> Option<&str> {
    let list = line.strip_prefix('[')?.strip_suffix(']')?;
    let is_anchor = list.starts_with('[') && list.find(']') == Some(list.len() - 1);
    let starts_well = |c: char| c.is_alphanumeric() || "_.#%{,\"'".contains(c);
    (is_anchor || list.is_empty() || list.starts_with(starts_well)).then_some(list)
}

/// The name and the value of `:name: value`.
pub(super) fn entry(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix(':')?.split_once(':')?;
    let is_name = !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-!".contains(c));
    (is_name && (value.is_empty() || value.starts_with([' ', '\t']))).then(|| (name, value.trim()))
}
