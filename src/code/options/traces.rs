//! Names and values that the code spells out outside comments and messages.

use super::model::fingerprint;
use super::value::literal;
use super::{Traces, fold, is_flag, is_shouted, is_word};
use crate::code::syntax::{Source, Tok, TokenKind};
use crate::text::listed;

/// Calls whose strings are shown to a person.
const MESSAGES: &str = "error Error Errorf Fatal Fatalf panic bail anyhow eprintln println print Println Printf warn \
    warning Warn log info debug puts echo";
/// Data files assign more values than any settings do.
const MAX_VALUES: usize = 1000;

pub fn extract(source: &Source) -> Traces {
    let mut traces = Traces::default();
    let mut message_end = 0;
    for tok in source.all().tokens() {
        let name = match tok.kind() {
            Some(TokenKind::Ident) => {
                let open = if tok.next().is("!") {
                    tok.ahead(2)
                } else {
                    tok.next()
                };
                if open.is("(") && listed(MESSAGES, tok.text()) {
                    message_end = message_end.max(open.partner().index);
                }
                if is_shouted(tok.text()) {
                    traces.names.push(fingerprint(tok.text()));
                }
                tok.text()
            }
            Some(TokenKind::Str) if tok.index >= message_end => {
                let text = tok.string().unwrap_or("");
                traces.names.extend(names_in(text).map(fingerprint));
                text
            }
            _ => continue,
        };
        if let Some(value) = assigned(tok).filter(|_| traces.values.len() < MAX_VALUES) {
            traces.values.push((fingerprint(&fold(name)), value));
        }
    }
    traces.names.sort_unstable();
    traces.names.dedup();
    traces.values.sort_unstable();
    traces.values.dedup();
    traces
}

/// The name that a string is or sets, and the variables that it expands.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let first = text
        .split('=')
        .next()
        .filter(|first| is_word(first) || is_flag(first));
    let expanded = text.split('$').skip(1).filter_map(|rest| {
        rest.trim_start_matches('{')
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .next()
    });
    first
        .into_iter()
        .chain(expanded.filter(|name| is_shouted(name)))
}

/// The literal in `name = 1`, `name: 1`, `name ?? 1`, `name(1)` or `"name", 1`.
fn assigned(name: Tok<'_>) -> Option<String> {
    let operator = if name.next().is_any(&["]", ")"]) {
        name.ahead(2)
    } else {
        name.next()
    };
    let is_operator = operator.is_any(&["=", ":", ":=", "=>", "||", "??", "or", "||="])
        || operator.is(",") && name.string().is_some();
    is_operator
        .then(|| literal(operator.next()))
        .flatten()
        .filter(|value| !value.is_empty() && value.len() <= 40 && !value.contains(' '))
}
