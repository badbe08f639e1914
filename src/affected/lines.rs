//! Knowing a line by its hash.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Stands for a line, however it is padded. A blank line has 0.
pub fn fingerprint(line: &str) -> u64 {
    let words = line.split_whitespace();
    words.fold(0, |hash, word| xxh3_64_with_seed(word.as_bytes(), hash))
}

pub fn fingerprints(text: &str) -> Vec<u64> {
    text.lines().map(fingerprint).collect()
}
