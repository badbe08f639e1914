//! Sentences, names and lists in plain text.

use crate::base::text;
use crate::docs::sentence_ends;

pub fn word_count(text: &str) -> usize {
    let words = text
        .split_whitespace()
        .filter(|word| word.contains(char::is_alphanumeric))
        .count();
    words.max(text.chars().filter(|c| text::is_unspaced(*c)).count() / 2)
}

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        let sentence = first_sentence(rest);
        rest = rest[sentence.len()..].trim_start();
        (!sentence.is_empty()).then_some(sentence)
    })
}

pub fn first_sentence(text: &str) -> &str {
    sentence_ends(text).next().map_or(text, |end| &text[..end])
}

pub fn is_emoji(c: char) -> bool {
    matches!(c, '\u{1f000}'..='\u{1faff}' | '\u{2600}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{231a}'..='\u{23ff}' | '\u{2139}')
}

/// The text on one line, without emoji, their `:short_codes:` or control characters.
pub fn tidy(text: &str) -> String {
    let is_short_code = |word: &str| {
        let name = word
            .strip_prefix(':')
            .and_then(|word| word.strip_suffix(':'));
        name.is_some_and(|name| {
            !name.is_empty()
                && name
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "_+-".contains(c))
        })
    };
    let bare = text.replace(
        |c| is_emoji(c) || text::is_invisible(c) || c == '\u{20e3}',
        "",
    );
    let words: Vec<_> = bare
        .split_whitespace()
        .filter(|word| !is_short_code(word))
        .collect();
    text::inert(&words.join(" ")).into_owned()
}

/// At most so many characters, cut between words.
pub fn clipped(text: &str, limit: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(limit) else {
        return text.to_owned();
    };
    let kept = text[..end]
        .rsplit_once(' ')
        .map_or(&text[..end], |(kept, _)| kept);
    format!("{}…", kept.trim_end_matches([',', ';', ':']))
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(chars)
        .collect()
}

/// `Name: the rest` or `Name - the rest`, where the name is a few words.
pub fn split_lead(text: &str) -> Option<(&str, &str)> {
    let marks = [": ", " - ", " – ", "—", " -- ", " -> ", " → ", " | ", "："];
    let (at, mark) = marks
        .iter()
        .filter_map(|mark| Some((text.find(mark)?, mark)))
        .min()?;
    let (name, rest) = (text[..at].trim(), text[at + mark.len()..].trim());
    let is_whole = name.matches('(').count() == name.matches(')').count();
    (is_whole && (1..=7).contains(&word_count(name))).then_some((name, rest))
}

/// The members of "a, b and c".
pub fn list_of(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split([',', ';']).flat_map(|part| {
        [" and ", " or ", " & ", " / "]
            .iter()
            .fold(vec![part], |parts, joint| {
                parts.iter().flat_map(|part| part.split(joint)).collect()
            })
    });
    parts
        .map(|part| part.trim().trim_end_matches(['.', '!']))
        .filter(|part| !part.is_empty() && *part != "etc")
}

/// "a, b and c".
pub fn enumerated(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_end_at_stops_but_not_inside_names_or_after_abbreviations() {
        let found: Vec<_> = sentences("Runs on Node.js, e.g. v20. Fast! 很快。好").collect();
        assert_eq!(
            found,
            ["Runs on Node.js, e.g. v20.", "Fast!", "很快。", "好"]
        );
    }
}
