//! Interface strings: they lead from the words that a user sees to the keys that the code uses.

use serde::{Deserialize, Serialize};

use super::words::{self, Term};
use crate::base::paths;
use crate::cache;

const MAX_CATALOGUE_BYTES: usize = 4 << 20;
/// Longer strings are paragraphs of help, which match any prompt a little.
const MAX_TEXT_BYTES: usize = 240;

#[derive(Serialize, Deserialize)]
pub struct Message<'a> {
    /// The last two parts of its key, which are enough to find it in the code.
    pub key: &'a str,
    section: &'a str,
    pub text: &'a str,
    pub line: u32,
    pub words: u16,
    /// The text's, four bytes each.
    terms: &'a [u8],
}

impl Message<'_> {
    pub fn has(&self, term: Term) -> bool {
        self.terms.as_chunks().0.contains(&term.0.to_le_bytes())
    }

    /// The terms that a file must have, all of them, to be using this message.
    pub fn key_terms(&self) -> Vec<Term> {
        let is_one_word = words::pieces(self.key).nth(1).is_none();
        if is_one_word && !self.section.is_empty() {
            return words::phrase(&format!("{}.{}", self.section, self.key));
        }
        words::phrase(self.key)
    }
}

/// Catalogues of every format put a key and its text on one line, or on two in gettext's.
pub fn extract(path: &str, text: &str) -> Result<Vec<u8>, String> {
    if text.len() > MAX_CATALOGUE_BYTES {
        return Err("it is too large".into());
    }
    let is_gettext = paths::extension(path) == "po";
    let mut found = Vec::new();
    let mut sections: Vec<(usize, &str)> = Vec::new();
    let mut id = "";
    for (line, whole) in (1..).zip(text.lines()) {
        let row = whole.trim_start();
        let indent = whole.len() - row.len();
        let pair = if !is_gettext {
            key_and_text(row)
        } else if let Some(rest) = row.strip_prefix("msgid ") {
            id = unquoted(rest);
            None
        } else {
            row.strip_prefix("msgstr ").map(|rest| (id, unquoted(rest)))
        };
        let Some((key, text)) = pair.filter(|(key, _)| !key.is_empty()) else {
            continue;
        };
        while sections.pop_if(|(depth, _)| *depth >= indent).is_some() {}
        if !text.contains(char::is_alphabetic) {
            sections.push((indent, key));
        } else if text.len().max(key.len()) <= MAX_TEXT_BYTES {
            let section = sections.last().map_or("", |(_, name)| *name);
            let terms = words::terms(text).into_iter();
            let terms: Vec<u8> = terms.flat_map(|term| term.0.to_le_bytes()).collect();
            found.push((key, section, text, line, terms));
        }
    }
    let messages = found
        .iter()
        .map(|(key, section, text, line, terms)| Message {
            key,
            section,
            text,
            line: *line,
            words: words::pieces(text).count() as u16,
            terms,
        });
    Ok(cache::encode(&messages.collect::<Vec<_>>()))
}

fn key_and_text(row: &str) -> Option<(&str, &str)> {
    if let Some(rest) = row.strip_prefix("<string name=\"") {
        let (key, rest) = rest.split_once('"')?;
        return Some((key, rest.split_once('>')?.1.split('<').next()?));
    }
    let (key, rest) = match row.chars().next()? {
        quote @ ('"' | '\'') => row[1..].split_once(quote)?,
        first if first.is_alphanumeric() => row.split_at(row.find([':', '=', ' '])?),
        _ => return None,
    };
    let rest = rest.trim_start().strip_prefix([':', '='])?;
    Some((key, unquoted(rest.trim_start_matches('>'))))
}

fn unquoted(text: &str) -> &str {
    let text = text.trim().trim_end_matches([',', ';']);
    text.trim_matches(['"', '\'', '`'])
}
