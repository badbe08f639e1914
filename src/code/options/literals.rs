//! Names and values that the code spells out outside comments and messages.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::value::literal;
use super::{is_flag, is_shouted, is_word};
use crate::base::names::fold;
use crate::base::text::listed;
use crate::cache;
use crate::code::syntax::{Source, Tok, TokenKind};

/// Calls whose strings are shown to a person.
const MESSAGES: &str = "error Error Errorf Fatal Fatalf panic bail anyhow eprintln println print Println Printf warn \
    warning Warn log info debug puts echo";
/// Data files assign more values than any settings do.
const MAX_VALUES: usize = 1000;

/// What a file spells out, short of defining it. It can only keep a rule quiet, and is read in place.
#[derive(Default, Serialize, Deserialize)]
pub struct Literals<'a> {
    /// Sorted fingerprints of upper-case names, and of strings that are one word or one flag.
    names: &'a [u8],
    /// The encoded [`Assignments`].
    values: &'a [u8],
}

type Fingerprint = [u8; 4];
/// The literals that are assigned to a name, by the fingerprint of its [`fold`].
type Assignments = Vec<(Fingerprint, String)>;

impl<'a> Literals<'a> {
    pub fn pack(source: &Source) -> Vec<u8> {
        let (names, values) = extract(source);
        cache::encode(&Literals {
            names: names.as_flattened(),
            values: &cache::encode(&values),
        })
    }

    pub fn unpack(bytes: &'a [u8]) -> Self {
        cache::section(bytes)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names
            .as_chunks()
            .0
            .binary_search(&fingerprint(name))
            .is_ok()
    }

    pub fn values_of(&self, key: &str) -> impl Iterator<Item = String> + use<> {
        let wanted = fingerprint(&fold(key));
        let values: Assignments = cache::section(self.values);
        values
            .into_iter()
            .filter(move |(key, _)| *key == wanted)
            .map(|(_, value)| value)
    }
}

fn fingerprint(name: &str) -> Fingerprint {
    (xxh3_64(name.as_bytes()) as u32).to_le_bytes()
}

fn extract(source: &Source) -> (Vec<Fingerprint>, Assignments) {
    let (mut names, mut values) = (Vec::new(), Vec::new());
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
                    names.push(fingerprint(tok.text()));
                }
                tok.text()
            }
            Some(TokenKind::Str) if tok.index >= message_end => {
                let text = tok.string().unwrap_or("");
                names.extend(names_in(text).map(fingerprint));
                text
            }
            _ => continue,
        };
        if let Some(value) = assigned(tok).filter(|_| values.len() < MAX_VALUES) {
            values.push((fingerprint(&fold(name)), value));
        }
    }
    names.sort_unstable();
    names.dedup();
    values.sort_unstable();
    values.dedup();
    (names, values)
}

/// The name that a string is or sets, and the variables that it expands.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let first = text
        .split('=')
        .next()
        .filter(|first| is_word(first) || is_flag(first));
    // The first word may be a scope: `${env:NAME}`, `${{ secrets.NAME }}`.
    let expanded = text.split('$').skip(1).filter_map(|rest| {
        let rest = rest.trim_start_matches(['{', ' ']);
        let words = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        words.take(2).find(|name| is_shouted(name))
    });
    first.into_iter().chain(expanded)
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
