//! A file's names letter for letter. Few claims need them, so they are cached apart from its facts.

use xxhash_rust::xxh3::xxh3_64;

use crate::code::syntax::{Source, Tok};

/// The hashes of the identifiers, and of the words in strings that are not prose, sorted.
pub fn spellings(path: &str, text: &str) -> Vec<u8> {
    let Some(source) = Source::parse(path, text) else {
        return Vec::new();
    };
    let code = source
        .all()
        .tokens()
        .filter_map(Tok::name)
        .filter(|name| !super::presence::is_message(name));
    let names = code.flat_map(|name| name.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let mut hashes: Vec<_> = names.map(hash).collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes.concat()
}

pub fn is_spelled(spellings: &[u8], name: &str) -> bool {
    spellings.as_chunks().0.binary_search(&hash(name)).is_ok()
}

fn hash(name: &str) -> [u8; 4] {
    (xxh3_64(name.as_bytes()) as u32).to_le_bytes()
}
