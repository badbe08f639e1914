//! The ways in which a text gives a default: "defaults to 5", "(default: `x`)", "`true` by default".

use super::amount::is_unit;
use crate::base::text::listed;

/// The word for "default", in lower case.
const CUES: &[&str] = &[
    "default",
    "по умолчанию",
    "默认",
    "預設",
    "デフォルト",
    "기본값",
    "par défaut",
    "por defecto",
    "padrão",
    "standardwert",
];
/// Words that may stand between the cue and the value.
const LINKS: &str = "to is value of it it's this set will be port";
/// Words after a value which show that it is only part of the answer.
const QUALIFIERS: &str = "if when unless or on for in x times per * + / × -";

const LONGEST_PHRASE: usize = 200;

pub struct Phrase<'a> {
    /// The text before the phrase.
    pub before: &'a str,
    pub value: &'a str,
}

pub fn has_cue(text: &str) -> bool {
    let lower = text.to_lowercase();
    CUES.iter().any(|cue| lower.contains(cue))
}

/// The defaults that a text gives, in order.
pub fn phrases(text: &str) -> Vec<Phrase<'_>> {
    let lower = text.to_ascii_lowercase();
    let mut found: Vec<_> = CUES
        .iter()
        .flat_map(|cue| lower.match_indices(cue))
        .collect();
    found.sort_unstable();
    let phrases = found.into_iter().filter_map(|(at, cue)| {
        let (before, after) = (&text[..at], &text[at + cue.len()..]);
        let after = ["s", "值", "为", "は"].iter().fold(after, |rest, ending| {
            rest.strip_prefix(ending).unwrap_or(rest)
        });
        let after = after
            .char_indices()
            .nth(LONGEST_PHRASE)
            .map_or(after, |(end, _)| &after[..end]);
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '`';
        if before.ends_with(is_in_name) || after.starts_with(is_in_name) || after.starts_with('_') {
            return None;
        }
        let value = match before.strip_suffix(" by ") {
            Some(stated) => value_before(stated),
            None => value_after(after),
        };
        Some(Phrase {
            before,
            value: value?,
        })
    });
    phrases.collect()
}

fn value_before(text: &str) -> Option<&str> {
    let (before, value) = text.strip_suffix('`')?.rsplit_once('`')?;
    (before.ends_with(" is ") || before.ends_with(" set to ")).then_some(value)
}

fn value_after(text: &str) -> Option<&str> {
    let mut rest = text;
    let mut is_announced = false;
    loop {
        let trimmed = rest.trim_start_matches([' ', '\n', ':', '：', '=', '*', '_']);
        is_announced |= rest[..rest.len() - trimmed.len()].contains([':', '：', '=']);
        match trimmed
            .split_once([' ', ':', '\n'])
            .filter(|(word, _)| listed(LINKS, word))
        {
            Some((word, _)) => rest = &trimmed[word.len()..],
            None => {
                let (value, after) = value_at(trimmed)?;
                let is_marked = trimmed.starts_with(['`', '"', '\'']) || is_plain(value);
                let is_last = after
                    .trim_start_matches(['*', '_', '.'])
                    .chars()
                    .next()
                    .is_none_or(|c| ")]\n".contains(c));
                let is_linked = is_announced || rest.len() < text.len();
                let next = after
                    .split_whitespace()
                    .next()
                    .filter(|_| after.starts_with(' '))
                    .unwrap_or("");
                let is_qualified = listed(QUALIFIERS, next)
                    && !(next == "for" && is_plain(value.trim_start_matches('`')));
                return (!is_qualified
                    && (is_marked && (is_linked || is_last) || is_announced && is_last))
                    .then_some(value);
            }
        }
    }
}

fn is_plain(value: &str) -> bool {
    value.starts_with(|c: char| c.is_ascii_digit()) || listed("true false True False", value)
}

/// The value with which a text starts, and what follows it.
pub fn value_at(text: &str) -> Option<(&str, &str)> {
    let (start, end, after) = match text.chars().next()? {
        quote @ ('`' | '"' | '\'') => {
            let end = text[1..].find(quote)? + 1;
            (1, end, end + 1)
        }
        _ => {
            let word = text
                .split([' ', '\n', ')', ']', ';', '）', '。', '，'])
                .next()?;
            let end = word.trim_end_matches(['.', ',', '*', '_']).len();
            (0, end, end)
        }
    };
    let value = &text[start..end];
    let next = text[after..]
        .strip_prefix(' ')
        .and_then(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next());
    if let Some(unit) = next.filter(|word| is_unit(word) && value.parse::<f64>().is_ok()) {
        let end = after + 1 + unit.len();
        return Some((&text[..end], &text[end..]));
    }
    // A claim cannot cross a line end, and the number is nothing without its unit.
    let wrapped = text[after..].strip_prefix(['\r', '\n']);
    if wrapped
        .and_then(|rest| crate::base::text::words(rest).next())
        .is_some_and(is_unit)
        && value.parse::<f64>().is_ok()
    {
        return None;
    }
    let bare = value.trim_matches(['"', '\'']);
    (!bare.is_empty() && !bare.contains('\n')).then_some((bare, &text[after..]))
}
