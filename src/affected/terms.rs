//! What a doc and a change can have in common: words, pairs of words, whole names and file names.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

pub use crate::gather::words::Term;

use crate::base::{names, paths, text};
use crate::code::Word;
use crate::gather::words::{self, Stem};
use crate::world::words::{COMMON, FILLERS, VERY_COMMON};

/// Prose spells out the small numbers that code writes in digits.
const NUMBERS: [(&str, &str); 12] = [
    ("two", "2"),
    ("twice", "2"),
    ("three", "3"),
    ("four", "4"),
    ("five", "5"),
    ("six", "6"),
    ("seven", "7"),
    ("eight", "8"),
    ("nine", "9"),
    ("ten", "10"),
    ("twenty", "20"),
    ("thirty", "30"),
];

/// From the weakest kind of match to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// Also a number.
    Word,
    /// Two neighbouring words, however they are joined.
    Pair,
    /// A name of several words, in any spelling.
    Name,
    File,
}

/// Calls back with each word, number, pair and name of a text, and its place.
pub fn each(text: &str, mut found: impl FnMut(Term, Form, Range<usize>)) {
    let mut before: Option<(Stem, usize)> = None;
    for piece in words::pieces(text) {
        let mut numbers = NUMBERS.iter();
        let spelled = numbers.find(|(word, _)| word.eq_ignore_ascii_case(piece.text));
        let word = spelled.map_or(piece.text, |(_, digits)| digits);
        let (stem, end) = (Stem::of(word), piece.start + piece.text.len());
        if word.len() > 1 || word.starts_with(|c: char| c.is_ascii_digit()) {
            found(stem.term, Form::Word, piece.start..end);
        }
        if let Some((first, start)) = before.filter(|_| piece.follows) {
            found(first.then(&stem), Form::Pair, start..end);
        }
        before = Some((stem, piece.start));
    }
    for name in runs(text, "_-").filter(|name| names::is_compound(name)) {
        found(Term(!Word::new(name).0), Form::Name, place(text, name));
    }
}

/// The same for a doc, which also cites files.
pub fn each_in_doc(text: &str, mut found: impl FnMut(Term, Form, Range<usize>)) {
    each(text, &mut found);
    let cited = runs(text, "_-./").map(|run| run.trim_end_matches('.'));
    for path in cited.filter(|path| !paths::extension(path).is_empty()) {
        let is_bare = !path.contains('/') || path.starts_with("./") && !path[2..].contains('/');
        let ending = if is_bare {
            paths::name(path)
        } else {
            with_folder(path)
        };
        found(of_file(ending), Form::File, place(text, path));
    }
}

/// The term of a file's name, alone or as `with_folder` gives it.
pub fn of_file(ending: &str) -> Term {
    Term(Word::exact(ending).0)
}

/// The last two parts of a path.
pub fn with_folder(path: &str) -> &str {
    let second_slash = path.rmatch_indices('/').nth(1);
    second_slash.map_or(path, |(at, _)| &path[at + 1..])
}

pub fn is_very_common(term: Term) -> bool {
    static TERMS: LazyLock<FxHashSet<Term>> = LazyLock::new(|| of_table(VERY_COMMON));
    TERMS.contains(&term)
}

pub fn is_common(term: Term) -> bool {
    static TERMS: LazyLock<FxHashSet<Term>> = LazyLock::new(|| of_table(COMMON));
    TERMS.contains(&term)
}

/// Does it start or end with a word that is about nothing, as "the lid" does?
pub fn is_filler(phrase: &str) -> bool {
    let ends = [phrase.split(' ').next(), phrase.rsplit(' ').next()];
    let is_one = |word: &str| text::listed(FILLERS, &word.to_lowercase());
    ends.into_iter().flatten().any(is_one)
}

fn of_table(table: &str) -> FxHashSet<Term> {
    let words = table.split_whitespace();
    words.map(|word| Stem::of(word).term).collect()
}

fn runs<'a>(text: &'a str, joiners: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(move |c: char| !c.is_ascii_alphanumeric() && !joiners.contains(c))
}

fn place(text: &str, piece: &str) -> Range<usize> {
    let start = text::offset(text, piece);
    start..start + piece.len()
}
