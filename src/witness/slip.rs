//! A slip, or typo, as a witness: no code has `reponse-time`, and ours has `response-time`.

use std::num::Wrapping;

use rustc_hash::FxHashMap;

use crate::base::memo::{Lazy, Memo};
use crate::base::names::{fold, parts, singular};
use crate::base::text::listed;

/// Shorter names lie one letter apart by chance.
const SHORTEST: usize = 5;
/// From this length on, two letters may be wrong.
const LONG: usize = 12;
/// No one types a longer name.
const LONGEST: usize = 100;

/// Do the names differ only in separators and letter case, or by a letter or two?
pub fn is_slip(written: &str, meant: &str) -> bool {
    let allowed = match written.chars().count() {
        0..SHORTEST => 0,
        SHORTEST..LONG => 1,
        _ => 2,
    };
    let digits = |name: &str| name.replace(|c: char| !c.is_ascii_digit(), "");
    let is_close =
        || strsim::osa_distance(&written.to_lowercase(), &meant.to_lowercase()) <= allowed;
    // One wrong letter changes the count of at most two.
    let may_be_close = || {
        !(written.is_ascii() && meant.is_ascii())
            || (odd_letters(written) ^ odd_letters(meant)).count_ones() as usize <= 2 * allowed
    };
    written.len().abs_diff(meant.len()) <= 4
        && may_be_close()
        && (is_close() || written.len() >= SHORTEST && fold(written) == fold(meant))
        // `--ipv4` is no slip for `--ipv6`.
        && digits(written) == digits(meant)
        && !are_opposites(written, meant)
}

/// A bit for each letter or digit that the name has an odd number of times.
fn odd_letters(name: &str) -> u64 {
    let letters = name.bytes().filter(u8::is_ascii_alphanumeric);
    letters.fold(0, |odd, letter| odd ^ 1 << ((letter | 0x20) % 64))
}

/// `issues_url` and `issue_url` are as likely two things as one that was mistyped.
pub fn differ_in_number(first: &str, second: &str) -> bool {
    let nouns = |name| parts(name).map(|word| singular(&word.to_lowercase()));
    fold(first) != fold(second) && nouns(first).eq(nouns(second))
}

/// Is the written name the other without one of its words, such as its prefix?
pub fn lacks_a_word(written: &str, meant: &str) -> bool {
    let (short, long): (Vec<_>, Vec<_>) = (parts(written).collect(), parts(meant).collect());
    short.len() > 1
        && (0..long.len()).any(|at| short == [&long[..at], &long[at + 1..]].concat())
        && !are_opposites(written, meant)
}

/// A name's words, sorted, so that `size_max` and `max_size` give the same text.
pub fn words_in_order(name: &str) -> String {
    let mut words: Vec<_> = parts(name).map(str::to_lowercase).collect();
    words.sort_unstable();
    words.join(" ")
}

/// Does only one of the names negate, as with `no-cache` and `do-cache`? Then it is no typo.
pub fn are_opposites(first: &str, second: &str) -> bool {
    const NEGATIVES: &str = "no not non disable disabled exclude skip hide without deny off";
    let is_negative = |name| parts(name).any(|word| listed(NEGATIVES, &word.to_lowercase()));
    is_negative(first) != is_negative(second)
}

/// The one value among the candidates, which may repeat. Nothing if they differ.
pub fn only<T: PartialEq>(candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let mut candidates = candidates.into_iter();
    let first = candidates.next()?;
    candidates.all(|other| other == first).then_some(first)
}

/// The one candidate that the name is a slip for. To ask often, use a [`Lexicon`].
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    only(candidates.into_iter().filter(|meant| is_slip(name, meant)))
}

/// Names, indexed so that a search for slips does not grow with their number.
pub struct Lexicon {
    names: Vec<String>,
    /// By what is left of a name without any one of its letters, or none.
    index: Lazy<Index>,
    /// Docs repeat their names.
    close: Memo<String, Vec<usize>>,
}

#[derive(Default)]
struct Index {
    /// For each hash, the last of its links.
    last: FxHashMap<u64, usize>,
    /// A name's position, and the link before this one.
    links: Vec<(usize, Option<usize>)>,
}

impl Lexicon {
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            names: names.into_iter().map(Into::into).collect(),
            index: Lazy::default(),
            close: Memo::default(),
        }
    }

    pub fn nearest(&self, name: &str) -> Option<&str> {
        only(self.close_to(name))
    }

    /// The names that this one is a slip for.
    pub fn close_to(&self, name: &str) -> Vec<&str> {
        let found = self.close.get(name, || self.search(name));
        found
            .into_iter()
            .map(|at| self.names[at].as_str())
            .collect()
    }

    fn search(&self, name: &str) -> Vec<usize> {
        let index = self.index.get(|| {
            let mut index = Index::default();
            for (position, name) in self.names.iter().enumerate() {
                shortened(&letters(name), |rest| {
                    let before = index.last.insert(rest, index.links.len());
                    index.links.push((position, before));
                });
            }
            index
        });
        let mut found = Vec::new();
        let mut look_up = |rest| {
            let mut next = index.last.get(&rest).copied();
            while let Some((position, before)) = next.map(|at| index.links[at]) {
                found.push(position);
                next = before;
            }
        };
        let mut letters = letters(name);
        shortened(&letters, &mut look_up);
        if name.len() >= LONG && can_slip(&letters) {
            for at in 0..letters.len() {
                let letter = letters.remove(at);
                if !letter.is_ascii_digit() {
                    shortened(&letters, &mut look_up);
                }
                letters.insert(at, letter);
            }
        }
        found.sort_unstable();
        found.dedup();
        found.retain(|at| is_slip(name, &self.names[*at]));
        found
    }
}

fn letters(name: &str) -> Vec<char> {
    fold(name).chars().collect()
}

fn can_slip(name: &[char]) -> bool {
    name.iter().map(|letter| letter.len_utf8()).sum::<usize>() <= LONGEST
}

/// Gives the hash of the name, and of the name without each of its letters. Digits are never a slip.
/// The hash is a polynomial, so that each follows from the one before in a single step.
fn shortened(name: &[char], mut give: impl FnMut(u64)) {
    const BASE: Wrapping<u64> = Wrapping(0x9e37_79b9_7f4a_7c15);
    let value = |letter: &char| Wrapping(u64::from(*letter));
    let hash =
        |name: &[char]| (name.iter().rev()).fold(Wrapping(0), |sum, it| sum * BASE + value(it));
    give(hash(name).0);
    if name.is_empty() || !can_slip(name) {
        return;
    }
    let (mut rest, mut weight) = (hash(&name[1..]), Wrapping(1));
    for (at, letter) in name.iter().enumerate() {
        if !letter.is_ascii_digit() {
            give(rest.0);
        }
        rest += (value(letter) - value(name.get(at + 1).unwrap_or(letter))) * weight;
        weight *= BASE;
    }
}

#[test]
fn a_lexicon_finds_each_kind_of_slip() {
    let lexicon = Lexicon::new([
        "response-time",
        "build",
        "ipv6-only",
        "no-cache",
        "max_size",
    ]);
    for (written, meant) in [
        ("reponse-time", Some("response-time")),
        ("respoonse-timee", Some("response-time")),
        ("biuld", Some("build")),
        ("builds", Some("build")),
        ("MaxSize", Some("max_size")),
        ("ipv4-only", None),
        ("do-cache", None),
        ("bild", None),
    ] {
        assert_eq!(lexicon.nearest(written), meant, "{written}");
    }
}
