//! Finds each version number in a doc's prose and badges, with the name that it belongs to.

use crate::base::text::listed;
use crate::code::manifests::Version;
use crate::docs::{Block, Claim, Doc, Framing, Place};
use crate::rules::badges;

/// Words that may stand between a name and its version.
const FILLERS: &str = "version versions v lts is of at least minimum min supported required toolchain \
    compiler runtime currently sdk js";
const UPWARDS: &str = "later newer higher above greater up more onwards beyond";

/// Longer blocks are generated, and hold no statement of requirements.
const MAX_BLOCK_BYTES: usize = 8 << 10;

/// A name followed by a version.
pub struct Mention<'a> {
    /// The word before the version and its fillers, in lower case.
    pub name: String,
    /// The word before that, in lower case.
    pub qualifier: String,
    pub version: Version,
    /// The digits and dots.
    pub place: Place,
    pub form: Form,
    pub block: &'a Block,
    pub is_badge: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Form {
    /// `20`
    Plain,
    /// `>= 20`, `20+`, `20 or later`, `at least 20`
    Minimum,
    /// The first of `18, 20 and 22`, or of `18 to 22`.
    First,
}

impl Mention<'_> {
    /// A badge states its version whatever stands around it.
    pub fn claim<T>(&self, doc: &Doc, what: T) -> Claim<T> {
        let claim = doc.claim(&self.place, what).reframed(Framing::stated);
        claim.reframed(|it| {
            if self.is_badge {
                Framing {
                    standing: it.standing,
                    ..Framing::unconditional()
                }
            } else {
                it
            }
        })
    }

    /// The sentence as a reader sees it, in lower case.
    pub fn sentence(&self, doc: &Doc) -> String {
        let words: Vec<_> = split(doc.slice(&doc.sentence(&self.place))).collect();
        words.join(" ").to_lowercase()
    }
}

pub fn mentions<'a>(doc: &'a Doc) -> Vec<Mention<'a>> {
    let mut mentions = Vec::new();
    for block in doc.blocks.iter().filter(|block| block.language().is_none()) {
        if block.place.len() <= MAX_BLOCK_BYTES
            && block.plain.bytes().any(|byte| byte.is_ascii_digit())
        {
            let tokens: Vec<_> = split(doc.slice(&block.place)).collect();
            let found = (0..tokens.len()).filter_map(|at| read(&tokens, at));
            mentions.extend(
                found.filter_map(|found| {
                    found.mention(doc, block, doc.place_of(found.number), false)
                }),
            );
        }
    }
    for badge in badges::of(doc) {
        let text = format!("{} {}", badge.label, badge.message);
        let tokens: Vec<_> = split(&text).collect();
        let Some(found) = (0..tokens.len()).find_map(|at| read(&tokens, at)) else {
            continue;
        };
        let place = badge.place_of(doc, found.number);
        let block = doc.block_at(badge.written.start).or(doc.blocks.first());
        mentions.extend(
            place
                .zip(block)
                .and_then(|(place, block)| found.mention(doc, block, place, true)),
        );
    }
    mentions
}

struct Found<'t> {
    qualifier: &'t str,
    name: &'t str,
    number: &'t str,
    form: Form,
}

impl Found<'_> {
    fn mention<'a>(
        &self,
        doc: &Doc,
        block: &'a Block,
        place: Place,
        is_badge: bool,
    ) -> Option<Mention<'a>> {
        let version = Version::parse(doc.slice(&place))?;
        let (name, qualifier) = (self.name.to_lowercase(), self.qualifier.to_lowercase());
        Some(Mention {
            name,
            qualifier,
            version,
            place,
            form: self.form,
            block,
            is_badge,
        })
    }
}

/// Reads around the token at `at`, if that is a version.
fn read<'t>(tokens: &[&'t str], at: usize) -> Option<Found<'t>> {
    let number = number(tokens[at])?;
    let lower = |index: usize| {
        tokens
            .get(index)
            .map_or(String::new(), |token| token.to_lowercase())
    };
    let is_filler = |token: &str| {
        listed(FILLERS, &token.to_lowercase()) || listed(": ( ) | - – >= > ≥ = ^ ~", token)
    };
    let fillers = tokens[..at]
        .iter()
        .rev()
        .take(6)
        .take_while(|token| is_filler(token))
        .count();
    // "Version: 1.2" has no other name.
    let is_bare =
        fillers > 0 && (fillers == at || listed("current latest stable", &lower(at - fillers - 1)));
    let name_at = if is_bare {
        at - fillers
    } else {
        at.checked_sub(fillers + 1)?
    };

    let before = (name_at.saturating_sub(3)..at)
        .map(lower)
        .any(|word| listed(">= > ≥ ^ least minimum min msrv", &word));
    let after = at
        + 1
        + tokens[at + 1..]
            .iter()
            .take(3)
            .take_while(|token| listed("( ) LTS", token))
            .count();
    let (next, second) = (lower(after), lower(after + 1));
    let is_linked = listed("or and &", &next);
    if is_linked && listed("older earlier lower below less", &second) {
        return None;
    }
    let form =
        if before || next == "+" || (is_linked && listed(UPWARDS, &second)) || next == "onwards" {
            Form::Minimum
        } else if (is_linked || listed(", / | - – to thru through", &next))
            && self::number(&second).is_some()
        {
            Form::First
        } else {
            Form::Plain
        };
    let qualifier = name_at.checked_sub(1).map_or("", |index| tokens[index]);
    Some(Found {
        qualifier,
        name: tokens[name_at],
        number,
        form,
    })
}

/// The digits of `20`, `v3.11` or `18.x`; nothing for `3rd` or `1.0.0rc1`.
fn number(token: &str) -> Option<&str> {
    let digits = token.trim_start_matches(['v', 'V']).trim_end_matches(".x");
    let is_number = digits.starts_with(|c: char| c.is_ascii_digit())
        && digits
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.');
    is_number.then_some(digits)
}

/// Words, numbers and signs, without emphasis, link targets, tags and addresses.
fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let first = text.chars().next()?;
            let through = |end: char| text.find(end).map_or(text.len(), |at| at + 1);
            let (length, token) = match first {
                ']' if text.starts_with("](") => (through(')'), None),
                '!' if text.starts_with("![") => {
                    (through(']') - usize::from(text.contains(']')), None)
                }
                '<' if text[1..]
                    .starts_with(|c: char| c.is_ascii_alphabetic() || c == '/' || c == '!') =>
                {
                    (through('>'), None)
                }
                '&' if text.starts_with("&gt;") => (4, Some(">")),
                'h' if text.starts_with("http") => {
                    (text.find(char::is_whitespace).unwrap_or(text.len()), None)
                }
                '>' if text.starts_with(">=") => (2, Some(">=")),
                _ if first.is_alphanumeric() => {
                    let end = text
                        .find(|c: char| !c.is_alphanumeric() && c != '.')
                        .unwrap_or(text.len());
                    let word = text[..end].trim_end_matches('.');
                    (word.len(), Some(word))
                }
                _ if first.is_whitespace() || "*_`[]\\#".contains(first) => {
                    (first.len_utf8(), None)
                }
                _ => (first.len_utf8(), Some(&text[..first.len_utf8()])),
            };
            text = &text[length..];
            if token.is_some() {
                return token;
            }
        }
    })
}
