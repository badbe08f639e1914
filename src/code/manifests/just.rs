//! justfiles.

use super::{Defined, Item, Manifest, numbered};

pub(super) fn read(text: &str, manifest: &mut Manifest) {
    let mut lines = numbered(text).peekable();
    while let Some((line, number)) = lines.next() {
        let code = line.strip_prefix('@').unwrap_or(line);
        let in_name = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        let (first, rest) = code.split_at(code.find(|c| !in_name(c)).unwrap_or(code.len()));
        let second = rest
            .trim_start_matches('?')
            .split_whitespace()
            .next()
            .unwrap_or_default();
        let is_recipe = rest
            .split_once(':')
            .is_some_and(|(_, after)| !after.starts_with('='));
        match first {
            "" => {}
            _ if is_recipe || (rest.ends_with('\\') && !rest.contains(":=")) => {
                let body = lines
                    .peek()
                    .map(|&(next, _)| next)
                    .filter(|next| next.starts_with([' ', '\t']));
                manifest.define(Defined::Task, first, body.unwrap_or_default(), number);
            }
            "alias" => manifest.define(Defined::Task, second, "", number),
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
