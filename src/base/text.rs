//! Small operations on text that every layer needs.

use std::borrow::Cow;

use serde_json::Value;

use super::secrets;

/// Decodes a file as people save it, to text with `\n` line ends. Binary data gives nothing.
pub fn decode(bytes: &[u8]) -> Option<String> {
    const SIGNATURE_BYTES: usize = 16;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // Sound text may hold a stray NUL, in a string literal for one.
    if memchr::memchr(0, text.as_bytes()).is_some_and(|at| is_malformed || at < SIGNATURE_BYTES) {
        return None;
    }
    Some(match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n"),
        None => text.into_owned(),
    })
}

/// Finds the line and column of a byte offset.
pub struct Lines {
    starts: Vec<usize>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Self {
            starts: std::iter::once(0).chain(breaks).collect(),
        }
    }

    /// The line that holds the offset, counted from 1.
    pub fn line(&self, offset: usize) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// The offset at which the line that holds this offset starts.
    pub fn start(&self, offset: usize) -> usize {
        self.starts[self.line(offset) as usize - 1]
    }
}

/// The runs of letters and digits in prose, apostrophes included.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = end_of_run(text, at, false);
        at = end_of_run(text, start, true);
        (start < at).then(|| &text[start..at])
    })
}

/// Where the characters end that are all in words, or all not. Reading a doc spends much of its
/// time here, so the commonest are told without Unicode's tables.
fn end_of_run(text: &str, mut at: usize, is_word: bool) -> usize {
    while let Some(&byte) = text.as_bytes().get(at) {
        let (is_in_word, length) = match byte.is_ascii() {
            true => (byte.is_ascii_alphanumeric() || byte == b'\'', 1),
            false => text[at..].chars().next().map_or((false, 1), |c| {
                let is_in_word = matches!(c, '\u{4e00}'..='\u{9fa5}' | '’') || c.is_alphanumeric();
                (is_in_word, c.len_utf8())
            }),
        };
        if is_in_word != is_word {
            break;
        }
        at += length;
    }
    at
}

/// Where a piece that was sliced from a text starts in it.
pub fn offset(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}

/// A letter of a script that does not set its words apart.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}')
}

/// Does the text hold this phrase as whole words? Letter case counts.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    let is_edge = |next: Option<char>| !next.is_some_and(char::is_alphanumeric);
    // This is the faster search, and most texts lack the phrase.
    text.contains(phrase)
        && text.match_indices(phrase).any(|(at, _)| {
            is_edge(text[..at].chars().next_back())
                && is_edge(text[at + phrase.len()..].chars().next())
        })
}

/// Is the word one of a table's, which are separated by white space?
pub fn listed(table: &str, word: &str) -> bool {
    let (table, word) = (table.as_bytes(), word.as_bytes());
    let is_edge = |at: usize| table.get(at).is_none_or(u8::is_ascii_whitespace);
    let is_entry = |at: usize| {
        is_edge(at.wrapping_sub(1)) && is_edge(at + word.len()) && table[at..].starts_with(word)
    };
    word.first()
        .is_some_and(|first| memchr::memchr_iter(*first, table).any(is_entry))
        && !word.iter().any(u8::is_ascii_whitespace)
}

/// Makes a repository's text harmless to show: one line, with no escapes, secrets or hidden characters.
/// It keeps the number of characters.
pub fn inert(text: &str) -> Cow<'_, str> {
    let masked = secrets::mask(text);
    // CI runners read `##[command]` anywhere in a line.
    if !masked.contains(|c: char| c.is_control() || is_invisible(c)) && !masked.contains("##[") {
        return masked;
    }
    let replace = |c: char| match c {
        '\t' | '\n' => ' ',
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    let line: String = visible(&masked).chars().map(replace).collect();
    line.replace("##[", "#＃[").into()
}

/// Unicode's default-ignorable characters, which include those that change direction, and its
/// separators and annotation marks.
pub fn is_invisible(c: char) -> bool {
    !c.is_ascii()
        && matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
            | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// The text with U+FFFD for each invisible character, except where one shapes a word or an emoji.
pub fn visible(text: &str) -> Cow<'_, str> {
    const EMOJI_STYLE: char = '\u{fe0f}';
    if !text.contains(is_invisible) {
        return text.into();
    }
    let mut before = ' ';
    let chars = text.chars().map(|c| {
        let has_base =
            !before.is_ascii() && !is_invisible(before) && before != char::REPLACEMENT_CHARACTER;
        let is_shown = match c {
            '\u{200c}' | '\u{200d}' => has_base || before == EMOJI_STYLE,
            EMOJI_STYLE => has_base && !before.is_alphabetic(),
            c => !is_invisible(c),
        };
        before = if is_shown {
            c
        } else {
            char::REPLACEMENT_CHARACTER
        };
        before
    });
    chars.collect::<String>().into()
}

/// A count with its noun: "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// JSON that is safe to show, with no secrets or hidden characters in its texts.
pub fn json_text(value: &Value) -> String {
    let mut value = value.clone();
    clean(&mut value);
    let json = format!("{value:#}\n");
    let mut text = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            // serde escapes the ASCII controls, but not the later ones.
            c if is_invisible(c) || ('\u{7f}'..='\u{9f}').contains(&c) => {
                for unit in c.encode_utf16(&mut [0; 2]) {
                    text += &format!("\\u{unit:04x}");
                }
            }
            // The start of a CI runner's legacy `##[command]`.
            '[' if text.ends_with("##") => text += "\\u005b",
            _ => text.push(c),
        }
    }
    text
}

fn clean(value: &mut Value) {
    match value {
        Value::String(text) => *text = visible(&secrets::mask(text)).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(clean),
        // A program must be able to open a path, so that is only escaped.
        Value::Object(fields) => fields
            .iter_mut()
            .filter(|(name, _)| !listed("doc path uri", name))
            .for_each(|(_, field)| clean(field)),
        _ => {}
    }
}
