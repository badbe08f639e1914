//! justfiles.

use super::{Defined, Item, Manifest, numbered};

pub(super) fn read(text: &str, manifest: &mut Manifest) {
    let mut lines = numbered(text).peekable();
    while let Some((line, number)) = lines.next() {
        let code = line.strip_prefix('@').unwrap_or(line);
        let in_name = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        let (first, rest) = code.split_at(code.find(|c| !in_name(c)).unwrap_or(code.len()));
        let (rest, is_recipe) = header(rest);
        let second = rest
            .trim_start_matches('?')
            .split_whitespace()
            .next()
            .unwrap_or_default();
        match first {
            "" => {}
            _ if is_recipe || (rest.ends_with('\\') && !rest.contains(":=")) => {
                let body = lines
                    .peek()
                    .map(|&(next, _)| next)
                    .filter(|next| next.starts_with([' ', '\t']));
                manifest.define(Defined::Task, first, body.unwrap_or_default(), number);
            }
            "alias" => manifest.define_alias(Defined::Task, second, number),
            "mod" => {
                manifest.define(Defined::Task, second, "", number);
                let file = rest.split(['"', '\'']).nth(1).unwrap_or(second);
                manifest.define(Defined::Task, &format!("{second}::*"), file, number);
            }
            "import" => manifest
                .includes
                .extend(Item::new(second.trim_matches(['"', '\'']), number)),
            // Unknown recipes are then looked for in the folders above.
            "set" if second == "fallback" => manifest.define(Defined::Task, "*", "", number),
            _ => {}
        }
    }
}

/// A line without its comment, and whether its first colon outside a string is a recipe's.
fn header(line: &str) -> (&str, bool) {
    let (mut quote, mut is_escaped, mut is_recipe) = (None, false, None);
    for (at, c) in line.char_indices() {
        match (quote, c) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some('"'), '\\') => is_escaped = true,
            (Some(open), _) => quote = quote.filter(|_| c != open),
            (None, '"' | '\'' | '`') => quote = Some(c),
            (None, '#') => return (&line[..at], is_recipe == Some(true)),
            (None, ':') => is_recipe = is_recipe.or(Some(!line[at..].starts_with(":="))),
            _ => {}
        }
    }
    (line, is_recipe == Some(true))
}
