//! The name of a feature's folder. Other tools work it out from the same prompt, so the rule is
//! fixed.

use anyhow::{Result, ensure};

use super::words::is_letter;
use crate::base::text::listed;

const STOP_WORDS: &str = "a an the to for of in with from and or but is are was";
/// A stop word that some of the other tools keep.
const DISPUTED: &str = "after";
const MAX_WORDS: usize = 6;
const MAX_CHARS: usize = 60;
/// The longest name that file systems take.
const MAX_NAME_BYTES: usize = 255;

/// The prompt's slug. It keeps "after" if only that spelling has a folder already.
pub fn of(prompt: &str, has_folder: impl Fn(&str) -> bool) -> Result<String> {
    let slug = spell(prompt, |word| word != DISPUTED);
    ensure!(
        !slug.is_empty(),
        "the prompt leaves no word to name its folder by; say more, or pass --slug"
    );
    let other = spell(prompt, |_| true);
    let prefers_other = !has_folder(&slug) && has_folder(&other);
    Ok(if prefers_other { other } else { slug })
}

fn spell(prompt: &str, keep: impl Fn(&str) -> bool) -> String {
    let mut text = prompt.to_lowercase();
    text.retain(|c| is_letter(c) || c.is_whitespace());
    let words = text
        .split_whitespace()
        .filter(|word| !listed(STOP_WORDS, word) && keep(word));
    let joined = words.take(MAX_WORDS).collect::<Vec<_>>().join("-");
    let cut: String = joined.chars().take(MAX_CHARS).collect();
    cut.trim_end_matches('-').to_owned()
}

/// A slug that the user chose, which must be the name of one folder.
pub fn checked(slug: &str) -> Result<String> {
    ensure!(
        slug.starts_with(is_letter)
            && slug.len() <= MAX_NAME_BYTES
            && slug.chars().all(|c| is_letter(c) || "-_.".contains(c)),
        "a slug is one folder's name: a letter or digit, then letters, digits, `-`, `_` or `.`"
    );
    Ok(slug.to_owned())
}
