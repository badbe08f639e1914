//! A value was swapped. This needs no knowledge of a library: a line of code changed from one
//! number, version, boolean or string to another, and a doc holds the old one beside the same key.

use rustc_hash::FxHashSet;

use crate::base::names::{is_compound, parts};
use crate::base::phrases::phrases;
use crate::base::text::{self, listed};
use crate::code::manifests::Runtime;
use crate::code::words::vocabulary;
use crate::code::{SourceFile, Word};
use crate::docs::{Block, BlockKind, Doc, Place, name_tokens};
use crate::history::{Swap, is_value};

/// Words of code, and of names, that tell nothing of what a value is for.
const FILLERS: &str = "default defaults value val t arg long short const let var pub static final public private export self this \
    return new get set env environ getenv os process int str string bool boolean number float u8 u16 u32 u64 i32 i64 usize f32 f64 \
    uint int32 int64 time duration some or unwrap from parse field option optional type name is of the to a an at in v ver version \
    max min num ms secs seconds millis required least than";
/// How many words may stand between a key of one word and its value.
const NEAR: usize = 3;
/// A line with more words than this before its value is a sentence.
const LONGEST_STATEMENT: usize = 8;

/// The words by which a doc may name what a swapped value is for.
pub struct Keys {
    /// Names of several words, which no text has by chance.
    names: Vec<Word>,
    /// For each name, its telling words.
    phrases: Vec<Vec<Word>>,
    /// The words next to the value, nearest first.
    before: Vec<Word>,
    after: Vec<Word>,
}

fn is_telling(word: &str) -> bool {
    word.len() > 1
        && word.starts_with(char::is_alphabetic)
        && !listed(FILLERS, &word.to_lowercase())
}

fn telling<'t>(words: impl Iterator<Item = &'t str>) -> impl Iterator<Item = Word> {
    words.filter(|word| is_telling(word)).map(Word::new)
}

pub fn is_version(value: &str) -> bool {
    let mut numbers = value.split('.');
    value.contains('.') && numbers.all(|number| number.parse::<u32>().is_ok())
}

fn is_number(value: &str) -> bool {
    value.starts_with(|c: char| c.is_ascii_digit()) && is_value(value)
}

impl Keys {
    pub fn of(swap: &Swap) -> Self {
        let (before, after) = (&swap.line[..swap.value.start], &swap.line[swap.value.end..]);
        let is_key = |name: &&str| parts(name).any(is_telling);
        let mut names: Vec<_> = name_tokens(before).filter(is_key).collect();
        // In a sentence, only a name is a key. In code, so is the last word before the value.
        let (count, is_prose) = (names.len(), before.split(' ').count() > LONGEST_STATEMENT);
        names = names
            .into_iter()
            .zip(1..)
            .filter(|(name, number)| is_compound(name) || *number == count && !is_prose)
            .map(|(name, _)| name)
            .collect();
        // `default = 5` belongs to what its block or its attribute is for.
        let is_anonymous = count == 0
            || phrases!("default").occur_in(before)
                && !is_prose
                && !names.iter().any(|name| is_compound(name));
        if is_anonymous {
            names.extend(name_tokens(&swap.owner).filter(is_key).take(2));
        }
        let without_default = |name: &&str| {
            Word::new(
                &parts(name)
                    .filter(|part| !part.eq_ignore_ascii_case("default"))
                    .collect::<String>(),
            )
        };
        let compound = names.iter().filter(|name| {
            parts(name)
                .filter(|part| !part.eq_ignore_ascii_case("default"))
                .count()
                > 1
        });
        let mut leading: Vec<_> = telling(parts(before)).collect();
        leading.reverse();
        leading.truncate(2);
        Self {
            names: compound
                .flat_map(|name| [Word::new(name), without_default(name)])
                .collect(),
            phrases: names
                .iter()
                .map(|name| telling(parts(name)).collect())
                .collect(),
            before: leading,
            after: telling(parts(after)).take(2).collect(),
        }
    }

    /// Does the file have one of the keys?
    pub fn are_in(&self, file: &SourceFile) -> bool {
        self.names.iter().any(|name| file.mentions(*name))
    }

    /// Could a text that has these words name the key?
    pub fn may_be_in(&self, has: impl Fn(Word) -> bool) -> bool {
        let mut beside = self.before.first().into_iter().chain(&self.names);
        beside.any(|word| has(*word))
            || self
                .phrases
                .iter()
                .any(|words| words.iter().all(|word| has(*word)))
            || self.after.first().is_some_and(|word| has(*word))
    }

    /// The places at which a doc gives the swap's old value to the same key.
    pub fn stale_places(&self, doc: &Doc, swap: &Swap) -> Vec<Place> {
        let old = swap.old();
        let is_whole = |place: &Place| {
            let (before, after) = (&doc.text[..place.start], &doc.text[place.end..]);
            let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
            // `.ralph/PROMPT.md` is not `PROMPT.md`, and neither "1-based" nor "1,000" has the number 1.
            let joins = |c: char| {
                c.is_alphanumeric() || "_.".contains(c) || !is_number(old) && "/-".contains(c)
            };
            let continues = if is_number(old) && old.len() > 1 {
                ".,"
            } else {
                ".,-/"
            };
            !before.trim_end_matches('v').ends_with(joins)
                && !goes_on(after)
                && !after
                    .strip_prefix(|c| continues.contains(c))
                    .is_some_and(goes_on)
        };
        let lower = doc.text.to_ascii_lowercase();
        let places = lower
            .match_indices(&old.to_ascii_lowercase())
            .map(|(at, _)| at..at + old.len())
            .collect::<Vec<_>>();
        let is_stale = |place: &Place| {
            let block = doc.block_at(place.start).filter(|block| block.is_written());
            is_whole(place) && block.is_some_and(|block| self.is_beside(doc, block, place, swap))
        };
        places.into_iter().filter(is_stale).collect()
    }

    fn is_beside(&self, doc: &Doc, block: &Block, place: &Place, swap: &Swap) -> bool {
        let sentence = doc.sentence(place);
        let (before, after) = (
            doc.slice(&(sentence.start..place.start)),
            doc.slice(&(place.end..sentence.end)),
        );
        let (code_before, old, code_after) = (
            &swap.line[..swap.value.start],
            swap.old(),
            &swap.line[swap.value.end..],
        );
        // "1.2 or later" stays true, unless the code's is a minimum too.
        let is_bound = is_minimum(before, after);
        if is_dated(before)
            || is_bound && !is_minimum(code_before, code_after)
            || is_in_an_address(before) && !is_in_an_address(code_before)
        {
            return false;
        }
        let leading: Vec<_> = telling(parts(before)).collect();
        let shared_before = self
            .before
            .iter()
            .zip(leading.iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        let shared_after = self
            .after
            .iter()
            .zip(telling(parts(after)))
            .take_while(|(a, b)| *a == b)
            .count();
        // `node:12-slim` is the same image only with the same ending.
        let ending = |after: &str| {
            after
                .split(|c: char| !c.is_alphanumeric() && c != '-')
                .next()
                .map(str::to_owned)
        };
        if shared_before > 0
            && before.ends_with([':', '@'])
            && code_before.ends_with([':', '@'])
            && old.len() > 1
        {
            return ending(after) == ending(code_after);
        }

        let subject = subject_of(doc, block, place);
        let nearby: FxHashSet<_> = [doc.slice(&sentence), subject]
            .into_iter()
            .flat_map(vocabulary)
            .collect();
        let is_entry = |word: &Word| {
            Word::new(subject) == *word || parts(subject).last().map(Word::new) == Some(*word)
        };
        let is_near = |word: &Word| {
            leading.iter().rev().take(NEAR).any(|other| other == word)
                || telling(parts(after)).next() == Some(*word)
        };
        let is_named = self.names.iter().any(|name| nearby.contains(name));
        let is_described = self.phrases.iter().any(|words| match &words[..] {
            [word] => is_entry(word) || is_near(word),
            words => words.iter().all(|word| nearby.contains(word)),
        });
        let (is_default, is_in_sample) =
            (says_default(doc, block, place), block.language().is_some());
        if is_version(old) {
            // Docs name the versions of a runtime, and of the project, for many reasons: "Kiln 1.2
            // adds glazes" stays true. Only a pin, a table or a requirement must follow the code.
            let is_of_runtime =
                parts(code_before).any(|word| Runtime::named(&word.to_lowercase()).is_some());
            let is_own = self.before.is_empty()
                || phrases!("version").occur_in(&parts(code_before).collect::<Vec<_>>().join(" "));
            let is_pin = before.trim_end_matches('v').ends_with([':', '@', '=']) && !is_bound;
            let is_need = !is_in_sample && (is_bound || phrases!("requir* needs").occur_in(before));
            let is_tabled = matches!(block.kind, BlockKind::Row { .. });
            let is_loose = before.ends_with(['^', '~']) && !code_before.ends_with(['^', '~']);
            let must_follow = if is_of_runtime {
                is_need
            } else {
                !is_own || is_pin || is_need || is_tabled
            };
            return (shared_before > 0 || is_named || is_described) && must_follow && !is_loose;
        }
        if !is_number(old) {
            return is_default && (is_named || self.phrases.iter().flatten().any(is_entry));
        }
        // A sample may choose any number, but pasted help says which is the default.
        let is_said_of_it = is_default
            || old.len() > 1
                && self
                    .phrases
                    .iter()
                    .any(|words| words.len() > 1 || words.iter().any(is_entry));
        let is_keyed = shared_before + shared_after >= 2
            || is_named && (is_default || old.len() > 1)
            || is_described && is_said_of_it;
        is_keyed && (is_default || !is_in_sample)
    }
}

fn is_minimum(before: &str, after: &str) -> bool {
    after.starts_with('+')
        || before.contains(">=")
        || phrases!("or_later or_newer or_higher or_greater or_above and_newer and_later and_above")
            .start(after)
        || phrases!("minimum at_least msrv rust_version").occur_in(before)
}

/// "Since 1.2" and "before Python 3.8" stay true.
fn is_dated(before: &str) -> bool {
    let mut cues =
        phrases!("since until added_in new_in introduced_in before after as_of from starting_with")
            .find(before);
    cues.any(|(place, _)| text::words(&before[place.end..]).count() <= 2)
}

fn is_in_an_address(before: &str) -> bool {
    let word = before.rsplit([' ', '\n', '(']).next().unwrap_or(before);
    word.split_once("://")
        .is_some_and(|(_, rest)| rest.contains('/'))
}

/// The name that the value's entry is about: of its item, its row, its help text or its heading.
fn subject_of<'t>(doc: &Doc<'t>, block: &Block, place: &Place) -> &'t str {
    const HELP_LINES: usize = 8;
    if block.language().is_some() {
        let lines = doc
            .slice(&(block.place.start..place.start))
            .lines()
            .rev()
            .take(HELP_LINES);
        let mut entries = lines.filter(|line| line.trim_start().starts_with('-'));
        return entries
            .next()
            .and_then(|line| name_tokens(line).find(|name| name.starts_with("--")))
            .unwrap_or_default();
    }
    let outer = [block.item, block.heading]
        .into_iter()
        .flatten()
        .map(|index| &doc.blocks[index]);
    let entry = std::iter::once(block)
        .chain(outer)
        .find_map(|block| doc.entry(block));
    entry
        .and_then(|entry| name_tokens(doc.slice(&entry)).next())
        .unwrap_or_default()
}

/// Does the text call the value a default, or its column?
fn says_default(doc: &Doc, block: &Block, place: &Place) -> bool {
    let sentence = doc.sentence(place);
    let (before, after) = (
        doc.slice(&(sentence.start..place.start)),
        doc.slice(&(place.end..sentence.end)),
    );
    let is_led = phrases!("default*")
        .find(before)
        .any(|(cue, _)| text::words(&before[cue.end..]).count() <= NEAR + 1);
    let is_said = is_led || phrases!("default by_default is_the_default").start(after);
    let BlockKind::Row { cells, header } = &block.kind else {
        return is_said;
    };
    let column = cells
        .iter()
        .position(|cell| place.start < cell.place.end)
        .unwrap_or_default();
    let title = match &doc.blocks[*header].kind {
        BlockKind::Row { cells, .. } => cells.get(column),
        _ => None,
    };
    is_said || title.is_some_and(|title| phrases!("default*").occur_in(&title.plain))
}
