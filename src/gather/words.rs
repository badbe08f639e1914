//! Text to terms. Prompts, code, paths, interface strings and commit subjects all pass through
//! here, so that "two-factor settings" meets `TwoFactorSetting`.

use std::cell::RefCell;
use std::rc::Rc;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Longer runs of letters are keys and hashes.
const MAX_WORD_BYTES: usize = 64;
const MIN_COMPOUND_BYTES: usize = 5;
const MAX_REMEMBERED: usize = 200_000;

/// Each row's words share a stem, which is the first word as it stands. These are abbreviations,
/// irregular forms, and words that the stemmer would confuse with others (`settings` is not `set`).
const FAMILIES: &str = "\
    admin admins administrator administrators administration
    analytics
    app apps application applications
    arg args argument arguments
    attribute attributes attr attrs
    auth authenticate authenticated authenticates authentication authn
    booking bookings
    button buttons btn
    child children
    color colors colored colour colours coloured
    command commands cmd
    config configs configure configured configures configuring configurable configuration configurations cfg conf
    database databases db
    directory directories dir dirs
    env envs environment environments
    heading headings
    image images img
    index indexes indices indexed indexing
    info information
    license licenses licensed licensing licence licences
    max maximum
    message messages messaging msg
    min minimum
    nav navigate navigates navigating navigation
    notify notifies notified notifying notification notifications
    org orgs organization organizations organisation organisations
    param params parameter parameters
    password passwords passwd
    person persons people
    preference preferences pref prefs
    production prod
    repo repos repository repositories
    setting settings
    stats stat statistic statistics
    status statuses
    sync syncs synced syncing synchronize synchronise synchronization
    variable variables vars";

/// The hash of a word's stem, or of two neighbouring words' stems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Term(#[serde(with = "postcard::fixint::le")] pub u32);

impl Term {
    const EMPTY: Self = Self(0x811c_9dc5);

    /// FNV-1a, which can go on from where it stopped.
    fn extended(self, text: &str) -> Self {
        let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self(text.bytes().fold(self.0, step))
    }
}

#[derive(Clone)]
pub struct Stem {
    pub term: Term,
    text: Rc<str>,
}

impl Stem {
    pub fn of(word: &str) -> Self {
        thread_local! {
            static KNOWN: RefCell<FxHashMap<Box<str>, Stem>> = RefCell::default();
        }
        KNOWN.with_borrow_mut(|known| {
            if let Some(stem) = known.get(word) {
                return stem.clone();
            }
            if known.len() >= MAX_REMEMBERED {
                known.clear();
            }
            let text = stem(word);
            let stem = Self {
                term: Term::EMPTY.extended(&text),
                text: text.into(),
            };
            known.insert(word.into(), stem.clone());
            stem
        })
    }

    /// The term of this word followed by another. It is also the term of the two written as one,
    /// which loses its last `e` to the stemmer: `time_zone` is `timezone`.
    pub fn then(&self, next: &Self) -> Term {
        self.term
            .extended(next.text.strip_suffix('e').unwrap_or(&next.text))
    }
}

fn stem(word: &str) -> String {
    static HEADS: std::sync::LazyLock<FxHashMap<&str, &str>> = std::sync::LazyLock::new(|| {
        let family = |row: &'static str| {
            let head = row.split_whitespace().next().unwrap_or_default();
            row.split_whitespace().map(move |word| (word, head))
        };
        FAMILIES.lines().flat_map(family).collect()
    });
    let lower: String = word.to_lowercase().nfc().collect();
    if let Some(head) = HEADS.get(lower.as_str()) {
        return (*head).to_owned();
    }
    let algorithm = match lower.chars().next() {
        Some('\u{370}'..='\u{3ff}') => Algorithm::Greek,
        Some('\u{400}'..='\u{4ff}') => Algorithm::Russian,
        Some('\u{600}'..='\u{6ff}') => Algorithm::Arabic,
        _ => Algorithm::English,
    };
    let stem = Stemmer::create(algorithm).stem(&lower);
    // The stemmer keeps some last `e`s that `Stem::then` drops. In short words they matter.
    let shorter = stem
        .strip_suffix('e')
        .filter(|rest| rest.len() >= MIN_COMPOUND_BYTES);
    shorter.unwrap_or(&stem).to_owned()
}

/// One word of a text, or one part of an identifier.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub start: usize,
    /// Does it continue a name or a phrase, with at most one joining mark before it?
    pub follows: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Lower,
    Upper,
    Digit,
    /// Of a script without spaces, where each character stands as a word.
    Unspaced,
    Other,
}

fn class(c: char) -> Class {
    match c {
        'a'..='z' => Class::Lower,
        'A'..='Z' => Class::Upper,
        '0'..='9' => Class::Digit,
        _ if c.is_ascii() => Class::Other,
        _ if !is_letter(c) => Class::Other,
        _ if is_unspaced(c) => Class::Unspaced,
        _ if c.is_uppercase() => Class::Upper,
        _ => Class::Lower,
    }
}

/// A letter or a digit of any script, or a mark that belongs to one.
pub fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) && !('\u{fe00}'..='\u{fe0f}').contains(&c)
}

/// Thai, Lao, Myanmar, Khmer, kana, Han, and Hangul, which joins its particles to its nouns.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}'
        | '\u{20000}'..='\u{323af}')
}

/// Splits at punctuation and at changes of case: `parseHTTPHeaders` is parse, HTTP, Headers.
pub fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|c| class(c) != Class::Other)?;
        let gap = &text[at..start];
        let follows = at > 0 && matches!(gap, "" | "_" | "-" | " " | "." | "/" | ":" | "::" | "->");
        at = start + piece_length(&text[start..]);
        Some(Piece {
            text: &text[start..at],
            start,
            follows,
        })
    })
    .filter(|piece| piece.text.len() <= MAX_WORD_BYTES)
}

fn piece_length(text: &str) -> usize {
    use Class::*;
    let mut chars = text.char_indices();
    let first = chars.next().map_or(Other, |(_, c)| class(c));
    let mut before = first;
    for (at, c) in chars {
        let here = class(c);
        let is_end = match (before, here) {
            (Unspaced, _) | (_, Unspaced | Other) | (Lower, Upper) => true,
            // `2FA` is one word and `S3Client` is two. `URLs` is a plural, not `UR` and `Ls`.
            (Upper | Digit, Upper) => {
                let mut rest = text[at..].chars().skip(1);
                let (next, after) = (rest.next(), rest.next());
                let is_lower = |c: Option<char>| c.is_some_and(|c| class(c) == Lower);
                let is_suffix = next == Some('s') && !is_lower(after)
                    || after.is_some_and(|c| class(c) == Digit);
                is_lower(next) && !is_suffix
            }
            _ => false,
        };
        if is_end {
            return at;
        }
        before = here;
    }
    text.len()
}

/// Calls back with the term of every word, and of every two neighbours, and where it starts.
pub fn each_term(text: &str, mut found: impl FnMut(Term, usize)) {
    let mut before: Option<Stem> = None;
    for piece in pieces(text) {
        let stem = Stem::of(piece.text);
        found(stem.term, piece.start);
        if let Some(before) = before.filter(|_| piece.follows) {
            found(before.then(&stem), piece.start);
        }
        before = Some(stem);
    }
}

/// The terms of a short text's words and neighbours, sorted.
pub fn terms(text: &str) -> Vec<Term> {
    let mut terms = Vec::new();
    each_term(text, |term, _| terms.push(term));
    terms.sort_unstable();
    terms.dedup();
    terms
}

/// The terms that a text has, all of them, if it has this name: its pairs, or its only word.
pub fn phrase(name: &str) -> Vec<Term> {
    let stems: Vec<_> = pieces(name)
        .map(|piece| (Stem::of(piece.text), piece.follows))
        .collect();
    let joined = stems.windows(2).filter(|pair| pair[1].1);
    let pairs: Vec<_> = joined.map(|pair| pair[0].0.then(&pair[1].0)).collect();
    match pairs[..] {
        [] => stems.iter().map(|(stem, _)| stem.term).collect(),
        _ => pairs,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> String {
        let words: Vec<_> = pieces(text).map(|piece| piece.text).collect();
        words.join(" ")
    }

    #[test]
    fn identifiers_are_split() {
        assert_eq!(split("parseHTTPHeaders"), "parse HTTP Headers");
        assert_eq!(split("S3Client.manifestURLs"), "S3 Client manifest URLs");
        assert_eq!(split("require_2FA, IPv6"), "require 2FA IPv6");
        assert_eq!(split("СчётКлиента 请求"), "Счёт Клиента 请 求");
    }

    #[test]
    fn spellings_meet() {
        for (word, code) in [
            ("timezones", "time_zone"),
            ("signup", "SignUp"),
            ("qrcode", "QRCode"),
            ("categories", "category"),
            ("organisation", "orgId"),
            ("заказы", "заказов"),
        ] {
            assert!(terms(code).contains(&Stem::of(word).term), "{word}");
        }
        assert!(!terms("setName").contains(&Stem::of("settings").term));
    }
}
