//! A commit changed a value on one line of code, and a doc still gives the old one:
//! `MAX_LABEL_LENGTH` went from 63 to 48, and the README says "the label length is at most 63".
//! This works for any number, version, boolean or string, and needs no knowledge of a library.
//!
//! "There are 63 glazes" is not about that line. So the doc must be linked to it in one of the ways
//! that [`Tie`] lists.

use memchr::memmem;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::stated::{
    is_a_record_of_releases, is_dated, is_in_an_address, is_minimum, key_of, says_default,
    subject_of,
};
use crate::base::names::{fold, is_compound, parts};
use crate::base::phrases::phrases;
use crate::base::text::{self, listed};
use crate::code::Word;
use crate::code::manifests::Runtime;
use crate::code::options::is_shouted;
use crate::code::words::vocabulary;
use crate::docs::{Block, BlockKind, Doc, Place, name_tokens};
use crate::history::{self, Swap, is_value, values};

/// Words of code, and of names, that tell nothing of what a value is for.
const FILLERS: &str = "default defaults value val t arg long short const let var pub static final public private export self this \
    return new get set env environ getenv os process int str string bool boolean number float u8 u16 u32 u64 i32 i64 usize f32 f64 \
    uint int32 int64 time duration some or unwrap from parse field option optional type name is of the to a an at in v ver version \
    max min num ms secs seconds millis required least than variable define add argument";
/// A text that shares so many telling words in a row with a line was copied from it.
const COPIED_WORDS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tie {
    /// The doc has the line's own wording: pasted help, a message, a comment.
    Copy,
    /// It gives the value as the default of that very key.
    Default,
    /// It gives the version of the same package or image.
    Version,
    /// It has the value in a command or a sample, where any other may do as well.
    Pin,
    /// A sentence gives the number, and has every word of a constant's name.
    Limit,
    /// When the code last changed the value, the same commit changed it on this line.
    InStep,
}

/// The words by which a doc may name what a swapped value is for.
pub struct Keys<'s> {
    swap: &'s Swap,
    /// The names that the value is assigned to, such as `MAX_LABEL_LENGTH`. A value in a comment, a
    /// sentence or a sum has none.
    pub names: Vec<&'s str>,
    /// The words on either side of the value, without [`FILLERS`], nearest first.
    before: Vec<Word>,
    after: Vec<Word>,
    words_of_names: Vec<Vec<Word>>,
    is_own_version: bool,
}

fn is_telling(word: &str) -> bool {
    word.len() > 1
        && word.starts_with(char::is_alphabetic)
        && !listed(FILLERS, &word.to_lowercase())
}

fn telling(text: &str) -> Vec<Word> {
    let words = parts(text).filter(|word| is_telling(word));
    words.map(Word::new).collect()
}

/// `1.2` or `1.2.3`. Four numbers are an IP address.
pub fn is_version(value: &str) -> bool {
    let mut numbers = value.split('.');
    (1..=2).contains(&value.matches('.').count()) && numbers.all(|it| it.parse::<u32>().is_ok())
}

fn is_number(value: &str) -> bool {
    value.starts_with(|c: char| c.is_ascii_digit()) && is_value(value)
}

/// Is the value the whole of what a statement assigns or passes?
fn is_assigned(before: &str, after: &str) -> bool {
    let is_comment = ["//", "# ", "* ", "/*", "-- ", "<"]
        .iter()
        .any(|it| before.starts_with(it));
    let open_quote = before
        .rfind(['"', '\''])
        .filter(|_| before.matches(['"', '\'']).count() % 2 == 1);
    let is_in_a_sentence = open_quote
        .is_some_and(|at| text::words(&before[at..]).count() > 1 && before[at..].contains(' '));
    let lead = before
        .trim_end_matches('v')
        .trim_end_matches([' ', '\t', '"', '\'']);
    let follows_a_word =
        before.ends_with([' ', '\t', '"', '\'']) && lead.ends_with(char::is_alphanumeric);
    let is_operand = (lead.ends_with("==") || lead.ends_with(" >") || lead.ends_with(" >="))
        && before.ends_with(' ')
        || after.trim_start().starts_with(['+', '*', '/']) && !after.contains("//");
    !is_comment
        && !is_in_a_sentence
        && !is_operand
        && !lead.starts_with("assert")
        && (follows_a_word || lead.ends_with(['=', ':', ',', '(', '>', '~', '^', '@', '|', '?']))
}

impl<'s> Keys<'s> {
    pub fn of(swap: &'s Swap) -> Self {
        let (before, after) = swap.sides();
        let is_key = |name: &&str| parts(name).any(is_telling);
        let keys: Vec<_> = name_tokens(before).filter(is_key).collect();
        // The name next to the value, and any before it that is no plain word.
        let named = keys.iter().rev().enumerate();
        let named = named.filter(|(at, name)| *at == 0 || is_compound(name) && !name.contains(':'));
        let mut names: Vec<_> = named.map(|(_, name)| *name).collect();
        // `default = 5` belongs to what its block or its attribute is for.
        let is_anonymous =
            parts(before).any(|word| listed("default value version", &word.to_lowercase()));
        if is_anonymous
            && !keys.iter().any(|it| is_compound(it))
            && (keys.is_empty() || !is_version(swap.old()))
        {
            names.extend(name_tokens(&swap.owner).filter(is_key).take(2));
        }
        names.retain(|_| is_assigned(before, after));
        let mut leading = telling(before);
        leading.reverse();
        Self {
            swap,
            words_of_names: names.iter().map(|name| telling(name)).collect(),
            is_own_version: is_version(swap.old())
                && parts(before).any(|word| word.eq_ignore_ascii_case("version")),
            names,
            before: leading,
            after: telling(after),
        }
    }

    /// Could a text that has these words name the key?
    pub fn may_be_in(&self, has: impl Fn(Word) -> bool) -> bool {
        let mut beside = self.before.first().into_iter().chain(self.after.first());
        beside.any(|word| has(*word))
            || self.is_own_version
            || (self.words_of_names.iter()).any(|words| words.iter().copied().all(&has))
    }

    /// `version = "1.2"`, which names no package but the one that it is in.
    pub fn is_own_version(&self) -> bool {
        self.is_own_version
    }

    /// The places at which a doc gives the swap's old value to the same key.
    /// `lower` is its text in ASCII lower case.
    pub fn stale_places(&self, doc: &Doc, lower: &str) -> Vec<(Place, Tie)> {
        let old = self.swap.old();
        let wanted = old.to_ascii_lowercase();
        let places = memmem::find_iter(lower.as_bytes(), &wanted).map(|at| at..at + old.len());
        let tied = |place: Place| {
            let block = doc.block_at(place.start).filter(|it| it.is_written())?;
            let tie = self.tie(doc, block, &place)?;
            Some((place, tie))
        };
        // `True` is the value `true`, but in a sentence "Kiln" is a name and not the string `kiln`.
        let is_the_value = |place: &Place| {
            doc.slice(place) == old || is_value(old) || doc.literal_at(place.start).is_some()
        };
        places
            .filter(|place| is_whole(doc, place) && is_the_value(place))
            .filter_map(tied)
            .collect()
    }

    /// The places of the old value on lines that have one of these [`history::shape`]s.
    pub fn places_in_step(&self, doc: &Doc, shapes: &[String]) -> Vec<Place> {
        if shapes.is_empty() {
            return Vec::new();
        }
        let old = self.swap.old();
        // A single digit or a boolean may change in a doc and in the code by chance, so the line
        // must also name the key.
        let is_meant = |line: &str| {
            let words: FxHashSet<_> = vocabulary(line).collect();
            old.len() > 1 && is_number(old) || self.may_be_in(|word| words.contains(&word))
        };
        let lines = doc.text.lines().filter(|line| line.contains(old));
        let lines =
            lines.filter(|line| shapes.contains(&history::shape(line, old)) && is_meant(line));
        let places = lines
            .flat_map(|line| line.matches(old))
            .map(|it| doc.place_of(it));
        let is_of_today =
            |place: &Place| !is_dated(doc.slice(&(doc.sentence(place).start..place.start)));
        places
            .filter(|place| is_whole(doc, place) && is_of_today(place))
            .collect()
    }

    fn tie(&self, doc: &Doc, block: &Block, place: &Place) -> Option<Tie> {
        let sentence = doc.sentence(place);
        let (before, after) = (
            doc.slice(&(sentence.start..place.start)),
            doc.slice(&(place.end..sentence.end)),
        );
        let (old, is_in_sample) = (self.swap.old(), block.language().is_some());
        // "From 1.2 to 1.3" tells of the change itself.
        let tells_of_it = values(doc.slice(&sentence))
            .any(|it| doc.slice(&sentence)[it] == self.swap.new)
            && is_version(old);
        if is_dated(before)
            || tells_of_it
            || is_in_an_address(before) && !is_in_an_address(self.swap.sides().0)
        {
            return None;
        }
        let is_default = says_default(doc, block, place);
        // A code span of several words is a command.
        let is_in_sample = is_in_sample
            || doc
                .literal_at(place.start)
                .is_some_and(|span| doc.slice(span).matches(' ').count() > 2);
        if self.is_copied(before, after, is_in_sample && !is_default) {
            return Some(match (is_default, is_in_sample) {
                (true, true) => Tie::Default,
                (false, true) => Tie::Pin,
                (_, false) => Tie::Copy,
            });
        }
        if is_default && self.is_named_by(key_of(doc, block, place)) {
            return Some(Tie::Default);
        }
        if is_version(old) || is_number(old) && is_tagged(before) {
            return self.version_tie(doc, block, place, before, after);
        }
        let nearby: FxHashSet<_> = vocabulary(doc.slice(&sentence)).collect();
        let is_described = |name: &&str| {
            let words = telling(name);
            words.len() > 1 && words.iter().all(|word| nearby.contains(word))
        };
        let is_limit = is_number(old)
            && (old.len() > 1 || is_default)
            && !is_in_sample
            && !before.trim_end().ends_with(['=', '-'])
            && self.names.iter().any(is_described);
        is_limit.then_some(Tie::Limit)
    }

    /// Does the text around the value repeat the code's line, as a quoted error message does? A
    /// sample needs one more word in common, since any two pieces of code share a few.
    fn is_copied(&self, before: &str, after: &str, is_in_sample: bool) -> bool {
        let (leading, trailing) = (telling(before), telling(after));
        // The words of `acme-glaze-4` are one name, which many texts have.
        let chain = before
            .rsplit([' ', '\n', '`'])
            .next()
            .filter(|_| before.ends_with('-'));
        let in_name = chain.map_or(0, |chain| telling(chain).len());
        let same = |a: &mut dyn Iterator<Item = &Word>, b: &[Word]| {
            a.zip(b).take_while(|(a, b)| a == b).count()
        };
        let shared =
            same(&mut leading.iter().rev(), &self.before) + same(&mut trailing.iter(), &self.after);
        let is_whole_line = shared == leading.len() + trailing.len() && self.names.is_empty();
        // For a boolean or a string, shared words prove too little. The two words before the value
        // must be the code's too.
        let is_value =
            is_number(self.swap.old()) || before.ends_with(last_words(self.swap.sides().0));
        is_value
            && (shared.saturating_sub(in_name) >= COPIED_WORDS + usize::from(is_in_sample)
                || is_whole_line && shared > 1)
    }

    /// Is this the swapped line's key? `KILN_RETRY_COUNT` and `retryCount` both name
    /// `DEFAULT_RETRY_COUNT`.
    fn is_named_by(&self, key: &str) -> bool {
        let (written, last) = (telling(key), telling(key.rsplit('.').next().unwrap_or(key)));
        let is_it = |name: &&str| {
            let words = telling(name);
            let has_prefix = is_shouted(key) && written.len() == words.len() + 1;
            written == words
                || last == words && last.len() > 1
                || has_prefix && written.ends_with(&words)
        };
        !written.is_empty() && self.names.iter().any(is_it)
    }

    /// Docs name versions for many reasons: "Kiln 1.2 adds glazes" stays true. Only a pin, a table,
    /// a requirement or what the project is built on must follow the code.
    fn version_tie(
        &self,
        doc: &Doc,
        block: &Block,
        place: &Place,
        before: &str,
        after: &str,
    ) -> Option<Tie> {
        let (code_before, code_after) = self.swap.sides();
        let is_tabled = matches!(block.kind, BlockKind::Row { .. });
        if is_tabled && is_a_record_of_releases(doc, block, place) {
            return None;
        }
        let is_pin = is_tagged(before) || before.ends_with("==");
        let is_bound = is_minimum(before, after);
        let last = parts(before)
            .filter(|word| is_telling(word))
            .last()
            .map(Word::new);
        let is_it = |name: &&str| {
            let words = telling(name);
            let package = name_tokens(before)
                .filter(|it| parts(it).any(is_telling))
                .last();
            package.is_some_and(|it| {
                telling(it).ends_with(&words) || words.ends_with(&telling(it)) && is_pin
            }) || is_tabled && telling(subject_of(doc, block, place)) == words
                || is_tabled && words.len() == 1 && last == words.first().copied()
        };
        let is_of_it = self.names.iter().any(is_it)
            || self.is_own_version()
                && is_tabled
                && self
                    .names
                    .iter()
                    .any(|name| fold(before).contains(&fold(name)));
        // `node:12-slim` is the same image only with the same ending.
        let ending = |after: &'_ str| {
            after
                .split(|c: char| !c.is_alphanumeric() && c != '-')
                .next()
                .map(str::to_owned)
        };
        let is_range = |before: &str| before.trim_end().ends_with(['^', '~']);
        if !is_of_it
            || is_pin && ending(after) != ending(code_after)
            || is_bound && !is_minimum(code_before, code_after)
            || is_range(before) && !is_range(code_before)
            || is_one_of_several(doc, block, place)
        {
            return None;
        }
        let is_of_runtime =
            parts(code_before).any(|word| Runtime::named(&word.to_lowercase()).is_some());
        let is_need =
            is_bound || phrases!("requir* needs based_on built_on uses pinned").occur_in(before);
        match (block.language(), is_pin) {
            (Some(_), _) => (is_pin && self.is_own_version()).then_some(Tie::Pin),
            (None, true) if self.is_own_version() => Some(Tie::Pin),
            (None, true) => Some(Tie::Version),
            (None, false) => (is_need || is_tabled && !is_of_runtime).then_some(Tie::Version),
        }
    }
}

/// Does a tag come next, as after `node:` or `setup@v`? After `[:` an index does.
fn is_tagged(before: &str) -> bool {
    let name = before.trim_end_matches('v').strip_suffix([':', '@']);
    name.is_some_and(|name| name.ends_with(char::is_alphanumeric))
}

/// The end of a text, from the start of its last word but one.
fn last_words(text: &str) -> &str {
    let words: Vec<_> = text::words(text).collect();
    let start = words
        .iter()
        .rev()
        .nth(1)
        .map_or(0, |word| text::offset(text, word));
    &text[start..]
}

/// `.ralph/PROMPT.md` is not `PROMPT.md`, and neither "1-based" nor "1,000" has the number 1.
fn is_whole(doc: &Doc, place: &Place) -> bool {
    let (before, value, after) = (
        &doc.text[..place.start],
        doc.slice(place),
        &doc.text[place.end..],
    );
    let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    let joins =
        |c: char| c.is_alphanumeric() || "_.".contains(c) || !is_number(value) && "/-".contains(c);
    let continues = if is_number(value) && value.len() > 1 {
        ".,"
    } else {
        ".,-/"
    };
    // `kiln-1.5.0.zip` has a whole version, and `1.5.x` has not.
    let ends_a_name = value.matches('.').count() == 2
        && after
            .strip_prefix('.')
            .is_some_and(|it| it.starts_with(char::is_alphabetic));
    let after = if ends_a_name { "" } else { after };
    !before.trim_end_matches('v').ends_with(joins)
        && !goes_on(after)
        && !after
            .strip_prefix(|c| continues.contains(c))
            .is_some_and(goes_on)
}

/// Does the row or item beside it say the same of another version? "Kiln 2 needs clay 7.2" above
/// "Kiln 1 needs clay 5.3" is a record of releases, and stays true.
fn is_one_of_several(doc: &Doc, block: &Block, place: &Place) -> bool {
    let at = doc
        .blocks
        .partition_point(|other| other.place.start < block.place.start);
    let mut beside = [at.wrapping_sub(1), at + 1]
        .into_iter()
        .filter_map(|at| doc.blocks.get(at));
    beside.any(|other| {
        let text = doc.slice(&other.place);
        let has_it = values(text).any(|it| text[it] == *doc.slice(place));
        !has_it && !other.plain.is_empty() && telling(&other.plain) == telling(&block.plain)
    })
}
