//! The one phrase matcher: finds a table's words and phrases in prose, in any letter case.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::text;

/// Entries are separated by white space, and `_` joins the words of one. An entry that ends in `*`
/// matches any word that starts so. Chinese and Japanese entries match within a run of letters.
pub struct Phrases {
    table: &'static str,
    index: OnceLock<Index>,
}

#[derive(Default)]
struct Index {
    /// By their first word, the longest first.
    whole: FxHashMap<&'static str, Vec<&'static str>>,
    /// Those that are a single word's start.
    stems: Vec<&'static str>,
    unspaced: Vec<&'static str>,
    /// By first letter, a bit for each length that an entry's first word may have.
    shapes: [u32; 32],
}

/// A table that is used in one place: `phrases!("no_longer gone").occur_in(text)`.
macro_rules! phrases {
    ($table:literal) => {{
        static TABLE: $crate::base::phrases::Phrases = $crate::base::phrases::Phrases::new($table);
        &TABLE
    }};
}
pub(crate) use phrases;

impl Phrases {
    pub const fn new(table: &'static str) -> Self {
        Self {
            table,
            index: OnceLock::new(),
        }
    }

    pub fn occur_in(&self, text: &str) -> bool {
        self.find(text).next().is_some()
    }

    /// Does an entry take up the last words of the text?
    pub fn end(&self, text: &str) -> bool {
        self.find(text)
            .any(|(place, _)| text::words(&text[place.end..]).next().is_none())
    }

    /// Does an entry take up the first words of the text?
    pub fn start(&self, text: &str) -> bool {
        let first = self.find_at(text, text::words(text).take(1)).next();
        first.is_some_and(|(place, _)| text::words(&text[..place.start]).next().is_none())
    }

    /// Where each entry occurs, in the order of the text, with the entry as the table has it.
    pub fn find<'t>(
        &'t self,
        text: &'t str,
    ) -> impl Iterator<Item = (Range<usize>, &'static str)> + 't {
        self.find_at(text, text::words(text))
    }

    fn find_at<'t>(
        &'t self,
        text: &'t str,
        words: impl Iterator<Item = &'t str> + 't,
    ) -> impl Iterator<Item = (Range<usize>, &'static str)> + 't {
        let index = self.index.get_or_init(|| Index::new(self.table));
        let mut lower = String::new();
        words
            .filter(|word| index.may_start_with(word))
            .filter_map(move |word| {
                let start = text::offset(text, word);
                lower.clear();
                if word.is_ascii() {
                    lower.push_str(word);
                    lower.make_ascii_lowercase();
                } else {
                    lower.extend(lowered(word));
                }
                let phrases = index.whole.get(lower.as_str()).into_iter().flatten();
                let mut candidates = phrases.chain(
                    index
                        .stems
                        .iter()
                        .filter(|stem| lower.starts_with(&stem[..stem.len() - 1])),
                );
                let whole = candidates.find_map(|entry| {
                    Some((start..start + length(entry, &text[start..])?, *entry))
                });
                whole.or_else(|| {
                    let mut inner = index.unspaced.iter().filter(|_| !word.is_ascii());
                    inner.find_map(|entry| {
                        word.find(entry)
                            .map(|at| (start + at..start + at + entry.len(), *entry))
                    })
                })
            })
    }
}

impl Index {
    fn new(table: &'static str) -> Self {
        let mut index = Self::default();
        for entry in table.split_ascii_whitespace() {
            let first = text::words(entry).next().unwrap_or(entry);
            let (letter, length) = shape(first);
            index.shapes[letter] |= length;
            if entry.starts_with(text::is_unspaced) {
                index.unspaced.push(entry);
            } else if entry.strip_suffix('*') == Some(first) {
                index.stems.push(entry);
                index.shapes[letter] |= !(length - 1);
            } else {
                let entries = index.whole.entry(first).or_default();
                let place = entries.partition_point(|other| other.len() >= entry.len());
                entries.insert(place, entry);
            }
        }
        index
    }

    /// Rules out most words before they are lowered and hashed.
    fn may_start_with(&self, word: &str) -> bool {
        let (letter, length) = shape(word);
        self.shapes[letter] & length != 0 || !word.is_ascii()
    }
}

/// The same in either letter case.
fn shape(word: &str) -> (usize, u32) {
    let letter = word.bytes().next().unwrap_or_default() % 32;
    (letter.into(), 1 << word.len().min(31))
}

fn lowered(word: &str) -> impl Iterator<Item = char> {
    word.chars()
        .flat_map(char::to_lowercase)
        .map(|c| if c == '’' { '\'' } else { c })
}

/// How much of the text's start an entry takes up, if it is there.
fn length(entry: &str, text: &str) -> Option<usize> {
    let (mut words, mut end) = (text::words(text), 0);
    for wanted in text::words(entry) {
        let word = words.next()?;
        let is_stem = entry[text::offset(entry, wanted) + wanted.len()..].starts_with('*');
        let most = if is_stem {
            wanted.chars().count()
        } else {
            usize::MAX
        };
        lowered(word).take(most).eq(wanted.chars()).then_some(())?;
        end = text::offset(text, word) + word.len();
    }
    Some(end)
}

#[test]
fn entries_match_whole_words_in_any_case() {
    let table = phrases!("no_longer e.g migrat* doesn't 已删除");
    let found = |text| {
        table
            .find(text)
            .map(|(place, _)| &text[place])
            .collect::<Vec<&str>>()
    };
    assert_eq!(
        found("No **longer**, e.g. Migrations"),
        ["No **longer", "e.g", "Migrations"]
    );
    assert_eq!(found("It doesn’t; 该选项已删除"), ["doesn’t", "已删除"]);
    assert!(!table.occur_in("no, it is longer for an immigrant"));
    assert!(table.end("it is no longer `") && !table.start("it is no longer"));
}
