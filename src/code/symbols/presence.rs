//! How firmly a file has each of its words: a name in an error message is not a use of it.

use super::name::{affix, family, halves};
use super::{Definition, Kind};
use crate::base::names::{fold, is_compound};
use crate::code::syntax::{Language, Source};
use crate::code::{Word, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Presence {
    Absent,
    /// In a string that is prose.
    Mentioned,
    /// In another string, or in a data file.
    Quoted,
    Used,
    /// The whole of a string literal, as the names of tools and events are, or a parameter.
    Literal,
    Defined,
    /// Defined as a key of a configuration or of serialised data.
    Key,
}

/// A presence is stored in the low bits of its word.
pub(super) const MASK: u32 = 7;
/// What marks a string with spaces as code rather than as a message.
const CODE_MARKS: &[&str] = &[
    "=",
    "</",
    "{\n",
    "{{",
    ";\n",
    ":\"",
    ":\n",
    "SELECT ",
    "CREATE ",
    "INSERT ",
    "ALTER ",
    "UPDATE ",
    "create table",
];
/// The hint that a module re-exports another package's names, as `export * from "clay"` does.
pub(super) const FOREIGN_NAMES: Word = Word(0);
/// Shorter names lie one slip apart by chance.
pub(super) const SHORTEST_NEAR_MISS: usize = 6;

/// The words whose presence is not what a file's bare text gives them, sorted.
pub(super) fn pack(source: &Source, definitions: &[Definition]) -> Vec<u8> {
    let usual = usual(source.language);
    let mut found = Vec::new();
    for content in source.all().strings() {
        let is_message = source.language != Language::Template && is_message(content);
        found.extend(words(content).map(|word| {
            word.0 & !MASK
                | if is_message {
                    Presence::Mentioned
                } else {
                    Presence::Quoted
                } as u32
        }));
    }
    for definition in definitions {
        let presence = match definition.kind {
            Kind::Key => Presence::Key,
            Kind::Text | Kind::Parameter => Presence::Literal,
            Kind::Base | Kind::Package => continue,
            _ => Presence::Defined,
        };
        found.push(Word::new(definition.name).0 & !MASK | presence as u32);
    }
    keep_firmest(&mut found);
    for name in source.all().idents() {
        let word = Word::new(name).0 & !MASK;
        if let Ok(at) = found.binary_search_by_key(&word, |entry| entry & !MASK) {
            found[at] = found[at].max(word | usual as u32);
        }
    }
    found.retain(|entry| entry & MASK != usual as u32);
    found.iter().flat_map(|entry| entry.to_le_bytes()).collect()
}

fn keep_firmest(entries: &mut Vec<u32>) {
    entries.sort_unstable_by_key(|entry| entry ^ MASK);
    entries.dedup_by_key(|entry| *entry & !MASK);
}

pub(super) fn usual(language: Language) -> Presence {
    if language.is_config() {
        Presence::Quoted
    } else {
        Presence::Used
    }
}

pub(super) fn find(packed: &[u8], word: Word) -> Option<Presence> {
    use Presence::*;
    let entries = packed.as_chunks().0;
    let at = entries
        .binary_search_by_key(&(word.0 & !MASK), |bytes| {
            u32::from_le_bytes(*bytes) & !MASK
        })
        .ok()?;
    [Absent, Mentioned, Quoted, Used, Literal, Defined, Key]
        .get((u32::from_le_bytes(entries[at]) & MASK) as usize)
        .copied()
}

pub(super) fn is_message(text: &str) -> bool {
    let is_plain_word =
        |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    text.contains(' ')
        && !text.starts_with('-')
        && text.split(' ').any(is_plain_word)
        && !CODE_MARKS.iter().any(|mark| text.contains(mark))
}

/// What is asked only about names that the code lacks: the names in comments, the parts from
/// which names are built, and the halves of defined names.
pub(super) fn hints(source: &Source, definitions: &[Definition]) -> Vec<u8> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let comments = source
        .comments
        .iter()
        .flat_map(|comment| source.comment_text(comment).split(|c| !is_in_name(c)));
    let mut hints: Vec<_> = comments
        .filter(|name| is_compound(name))
        .map(Word::new)
        .collect();
    for content in source.all().strings().filter(|content| {
        content.len() < 80 && !content.contains(' ') && !content.starts_with("--")
    }) {
        let pieces = content
            .split("%s")
            .flat_map(|piece| piece.split(|c| !is_in_name(c)));
        let is_open = |piece: &&str| {
            piece.len() > 2 && (piece.ends_with(['_', '-']) || piece.starts_with(['_', '-']))
        };
        hints.extend(pieces.filter(is_open).map(affix));
    }
    for definition in definitions
        .iter()
        .filter(|definition| definition.is_named_in_docs() && is_compound(definition.name))
    {
        let name = fold(definition.name);
        if name.len() >= SHORTEST_NEAR_MISS {
            hints.extend(halves(&name, name.len()));
        }
        hints.extend(family(definition.name).filter(|_| definition.kind == Kind::Text));
    }
    if definitions.iter().any(|definition| {
        definition.kind == Kind::Base && definition.owner.is_empty() && definition.name.is_empty()
    }) {
        hints.push(FOREIGN_NAMES);
    }
    hints.sort_unstable();
    hints.dedup();
    hints.iter().flat_map(|word| word.0.to_le_bytes()).collect()
}
