//! The words that occur in a file: the cheap filter that points a claim at the files worth asking.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::file_names;
use super::syntax::Source;
use crate::base::names::parts;

const FILTER_BITS: usize = 1 << 18;

/// The hash of a name's letters and digits in lower case, so that `--dry-run`, `dry_run`, `DryRun`
/// and `DRY_RUN` are one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Word(#[serde(with = "postcard::fixint::le")] pub u32);

impl Word {
    const EMPTY: Self = Self(0x811c_9dc5);

    pub fn new(name: &str) -> Self {
        name.bytes()
            .filter(u8::is_ascii_alphanumeric)
            .fold(Self::EMPTY, Self::then)
    }

    /// For a number, a version or another value, in which every character counts.
    pub fn exact(value: &str) -> Self {
        value.bytes().fold(Self(1), Self::then)
    }

    /// One step of FNV-1a.
    fn then(self, byte: u8) -> Self {
        Self((self.0 ^ u32::from(byte | 0x20)).wrapping_mul(0x0100_0193))
    }
}

impl From<&str> for Word {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<&String> for Word {
    fn from(name: &String) -> Self {
        Self::new(name)
    }
}

/// Each run of letters, digits and underscores, each chain of them joined by hyphens or by colons,
/// and each file name.
pub fn words(text: &str) -> impl Iterator<Item = Word> {
    static EXTENSIONS: LazyLock<[Word; 12]> =
        LazyLock::new(|| file_names::EXTENSIONS.map(Word::new));
    let extensions = &*EXTENSIONS;
    let mut bytes = text.bytes().chain([b' ']);
    let [mut chain, mut dotted, mut scoped] = [Word::EMPTY; 3];
    let (mut longer, mut longest) = (None, None);
    std::iter::from_fn(move || {
        if let Some(word) = longer.take().or_else(|| longest.take()) {
            return Some(word);
        }
        let mut run = Word::EMPTY;
        for byte in bytes.by_ref() {
            if byte.is_ascii_alphanumeric() {
                (run, chain, dotted) = (run.then(byte), chain.then(byte), dotted.then(byte));
                scoped = scoped.then(byte);
            } else if byte != b'_' {
                let is_file = dotted != chain && extensions.contains(&run);
                let whole = if is_file { dotted } else { chain };
                if run == Word::EMPTY || !matches!(byte, b'-' | b':') {
                    longest = (run != Word::EMPTY && scoped != chain).then_some(scoped);
                    scoped = Word::EMPTY;
                }
                if byte != b'-' {
                    chain = Word::EMPTY;
                    dotted = if byte == b'.' { dotted } else { Word::EMPTY };
                }
                if run != Word::EMPTY {
                    longer = (whole != run && byte != b'-').then_some(whole);
                    return Some(run);
                }
            }
        }
        None
    })
}

/// The words of a text, and the parts of its names.
pub fn vocabulary(text: &str) -> impl Iterator<Item = Word> {
    words(text).chain(parts(text).map(Word::new))
}

/// The words outside comments, sorted, four bytes each.
pub(super) fn pack(source: &Source) -> Vec<u8> {
    let starts = [0]
        .into_iter()
        .chain(source.comments.iter().map(|comment| comment.end as usize));
    let ends = source
        .comments
        .iter()
        .map(|comment| comment.start as usize)
        .chain([source.text.len()]);
    let code = starts
        .zip(ends)
        .filter_map(|(start, end)| source.text.get(start..end));
    // Most words repeat, and dropping the repeats that this catches makes the sort short.
    let mut recent = [Word::EMPTY; 1024];
    let is_new =
        |word: &Word| std::mem::replace(&mut recent[(word.0 >> 22) as usize], *word) != *word;
    sorted(code.flat_map(words).filter(is_new).collect())
}

/// Words in the form that [`holds`] and [`Finder`] search.
pub fn sorted(mut found: Vec<Word>) -> Vec<u8> {
    found.sort_unstable();
    found.dedup();
    found.iter().flat_map(|word| word.0.to_le_bytes()).collect()
}

pub fn holds(packed: &[u8], word: Word) -> bool {
    packed
        .as_chunks()
        .0
        .binary_search_by_key(&word.0, |bytes| u32::from_le_bytes(*bytes))
        .is_ok()
}

/// The words that only one of two such lists has.
pub fn differing<'a>(one: &'a [u8], other: &'a [u8]) -> impl Iterator<Item = Word> + 'a {
    let only_in = |one: &'a [u8], other: &'a [u8]| {
        let all = one.as_chunks().0.iter();
        (all.map(|bytes| Word(u32::from_le_bytes(*bytes)))).filter(|word| !holds(other, *word))
    };
    only_in(one, other).chain(only_in(other, one))
}

/// Looks for many words at once, in lists that [`sorted`] made.
pub struct Finder {
    /// Most words are ruled out by their bit in this.
    filter: Vec<u64>,
    /// Each word above its position among the wanted, sorted.
    wanted: Vec<u64>,
}

impl Finder {
    pub fn new(wanted: &[Word]) -> Self {
        let numbered = wanted.iter().zip(0..);
        let mut numbered = Vec::from_iter(numbered.map(|(it, at)| u64::from(it.0) << 32 | at));
        numbered.sort_unstable();
        let mut filter = vec![0; FILTER_BITS / 64];
        (wanted.iter().map(|word| bit(*word))).for_each(|(slot, bit)| filter[slot] |= bit);
        Self {
            filter,
            wanted: numbered,
        }
    }

    /// The positions of the wanted words that the list has, in order.
    pub fn found_in(&self, packed: &[u8]) -> Vec<usize> {
        let mut found = Vec::new();
        let words = (packed.as_chunks().0.iter()).map(|it| Word(u32::from_le_bytes(*it)));
        let likely = words.filter(|word| self.filter[bit(*word).0] & bit(*word).1 != 0);
        for word in likely.map(|it| u64::from(it.0)) {
            let rest = &self.wanted[self.wanted.partition_point(|it| it >> 32 < word)..];
            let same = rest.iter().take_while(|it| *it >> 32 == word);
            found.extend(same.map(|it| *it as u32 as usize));
        }
        found.sort_unstable();
        found
    }
}

fn bit(word: Word) -> (usize, u64) {
    (word.0 as usize % FILTER_BITS / 64, 1 << (word.0 % 64))
}
