//! Small operations on text that every layer needs.

use std::borrow::Cow;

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
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '\'' | '’'))
        .filter(|word| !word.is_empty())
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
    text.match_indices(phrase).any(|(at, _)| {
        is_edge(text[..at].chars().next_back()) && is_edge(text[at + phrase.len()..].chars().next())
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

/// The one candidate so close to the name that it is plainly the one meant.
pub fn near_miss<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = name.to_lowercase();
    let allowed = match name.chars().count() {
        0..5 => 0,
        5..12 => 1,
        _ => 2,
    };
    let mut close = candidates.into_iter().filter(|candidate| {
        candidate.len().abs_diff(name.len()) <= allowed
            && strsim::osa_distance(&candidate.to_lowercase(), &lower) <= allowed
    });
    let first = close.next()?;
    close.all(|other| other == first).then_some(first)
}

/// Do two names have the same digits? Otherwise one is the next of a series, and no slip.
pub fn same_digits(one: &str, other: &str) -> bool {
    let digits = other.bytes().filter(u8::is_ascii_digit);
    one.bytes().filter(u8::is_ascii_digit).eq(digits)
}

/// Makes a repository's text harmless on a terminal: one line, with no escapes or reordering marks.
pub fn inert(text: &str) -> Cow<'_, str> {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    // CI runners read `##[command]` anywhere in a line.
    if !text.contains(is_active) && !text.contains("##[") {
        return text.into();
    }
    let replace = |c: char| match c {
        '\t' | '\n' => ' ',
        c if is_active(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars()
        .map(replace)
        .collect::<String>()
        .replace("##[", "#＃[")
        .into()
}

/// A count with its noun: "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// JSON that is safe on a terminal: serde escapes the ASCII controls, but not the later ones.
pub fn json_text(value: &serde_json::Value) -> String {
    let mut text = String::new();
    for c in format!("{value:#}\n").chars() {
        match c {
            '\u{7f}'..='\u{9f}' => text += &format!("\\u{:04x}", u32::from(c)),
            // The start of a CI runner's legacy `##[command]`.
            '[' if text.ends_with("##") => text += "\\u005b",
            _ => text.push(c),
        }
    }
    text
}
