//! Pairs each default that a doc gives with its key.

use serde::{Deserialize, Serialize};

use super::phrase::{self, Phrase};
use crate::base::phrases::phrases;
use crate::code::options::{is_flag, is_word};
use crate::docs::{Block, BlockKind, Cell, Claim, Doc, Framing};
use crate::rules::flag::leading_flags;

/// A block that gives more defaults than this is not understood.
const MAX_PHRASES: usize = 8;
/// A key stands at most this many bytes before a default that is not its entry's.
const REACH: usize = 24;

#[derive(Serialize, Deserialize)]
pub struct Keyed {
    /// The names of one setting: its flag, its variable, its key in a file.
    pub keys: Vec<String>,
    /// Where the heading above it starts, which sets its neighbours apart from other defaults.
    pub section: usize,
}

pub fn claims(doc: &Doc) -> Vec<Claim<Keyed>> {
    let mut pairs = Vec::new();
    // The header of the latest table, and its column of defaults.
    let mut table = None;
    for (index, block) in doc.blocks.iter().enumerate() {
        match &block.kind {
            BlockKind::Row { cells, header } if *header == index => table = default_column(cells),
            BlockKind::Row { cells, .. } => pairs.extend(row(doc, cells, table)),
            _ if !phrase::has_cue(doc.slice(&block.place)) => {}
            BlockKind::Code { .. } => pairs.extend(help_text(doc.slice(&block.place))),
            BlockKind::Paragraph | BlockKind::Item => pairs.extend(prose(doc, block)),
            BlockKind::Html => pairs.extend(
                doc.field(block)
                    .and_then(|it| Some((vec![it.name], it.default?))),
            ),
            _ => {}
        }
    }
    let claims = pairs.into_iter().filter_map(|(keys, value): Pair| {
        let place = doc.place_of(value);
        let keys: Vec<_> = keys
            .into_iter()
            .filter(|key| key.trim_start_matches('-').len() > 1 || is_flag(key))
            .map(|key| key.replace('\\', ""))
            .collect();
        let section = doc.block_at(place.start)?.heading.unwrap_or(0);
        (!keys.is_empty()).then(|| {
            doc.claim(&place, Keyed { keys, section })
                .reframed(Framing::anchored_outside_skills)
        })
    });
    claims.collect()
}

type Pair<'a> = (Vec<&'a str>, &'a str);

fn default_column(header: &[Cell]) -> Option<usize> {
    let mut columns = (0..header.len()).filter(|index| {
        phrase::has_cue(&header[*index].plain)
            && !phrases!("example").occur_in(&header[*index].plain)
    });
    columns.next().filter(|_| columns.next().is_none())
}

fn row<'a>(doc: &'a Doc, cells: &[Cell], column: Option<usize>) -> Option<Pair<'a>> {
    let text = |cell: &Cell| doc.slice(&cell.place).trim();
    let mut keys = whole_keys(text(cells.first()?));
    // In a generated table, as from terraform-docs, the key is inside an anchor and a link.
    if keys.is_empty() && is_word(cells[0].plain.trim()) {
        let entry = doc
            .block_at(cells[0].place.start)
            .and_then(|row| doc.entry(row));
        keys.extend(entry.map(|place| doc.slice(&place)));
    }
    // The second cell may hold another name for the setting (`MAX_SIZE`), or its type (`string`).
    let second = cells
        .get(1)
        .filter(|_| column != Some(1))
        .map(|cell| whole_keys(text(cell)))
        .unwrap_or_default();
    keys.extend(
        second
            .into_iter()
            .filter(|key| key.contains('_') || is_flag(key)),
    );
    let value = match column {
        Some(column) => phrase::value_at(text(cells.get(column)?))
            .filter(|(value, after)| {
                (after.is_empty() || after.starts_with(" (")) && !is_type(value)
            })
            .map(|(value, _)| value)?,
        None => match cells
            .iter()
            .skip(1)
            .flat_map(|cell| phrase::phrases(text(cell)))
            .collect::<Vec<_>>()[..]
        {
            [ref only] if nearby_key(only).is_none() => only.value,
            _ => return None,
        },
    };
    Some((keys, value))
}

/// A column may give the type, with the default in brackets.
fn is_type(value: &str) -> bool {
    let types = "str string int integer float number bool boolean list dict array object";
    crate::base::text::listed(types, value.split('[').next().unwrap_or(value))
}

/// The keys of a cell or a heading that holds nothing else.
fn whole_keys(text: &str) -> Vec<&str> {
    let flags = leading_flags(text);
    let name = text.trim_matches(['`', '*', ' ', '#', '\n']);
    if flags.is_empty() && is_word(name) {
        vec![name]
    } else {
        flags
    }
}

/// The keys with which an entry starts.
fn leading_keys(text: &str) -> Vec<&str> {
    let flags = leading_flags(text);
    let marked = text
        .strip_prefix(['`', '*'])
        .map(|rest| rest.trim_start_matches(['`', '*']));
    let name = marked
        .and_then(|rest| rest.split(['`', '*', '=', ' ']).next())
        .map(|name| name.trim_matches(':'));
    if flags.is_empty() {
        name.filter(|name| is_word(name) && !phrase::has_cue(name) || name.contains('_'))
            .into_iter()
            .collect()
    } else {
        flags
    }
}

/// The key that stands just before a phrase: "`timeout` defaults to 5".
fn nearby_key<'a>(phrase: &Phrase<'a>) -> Option<&'a str> {
    let (rest, between) = phrase
        .before
        .trim_end_matches(" by ")
        .trim_end_matches(&format!("`{}`", phrase.value))
        .rsplit_once('`')?;
    let key = rest.rsplit_once('`')?.1.split([' ', '=']).next()?;
    let fillers = "option flag setting parameter variable environment env argument property which that is set to";
    let is_adjacent = between.len() <= REACH
        && !between.contains(['.', ')', ':'])
        && crate::base::text::words(between).all(|word| crate::base::text::listed(fillers, word));
    (is_adjacent && (is_word(key) || is_flag(key))).then_some(key)
}

fn prose<'a>(doc: &'a Doc, block: &Block) -> Vec<Pair<'a>> {
    let text = doc.slice(&block.place);
    let phrases = phrase::phrases(text);
    if phrases.len() > MAX_PHRASES {
        return Vec::new();
    }
    let entry = |phrase: &Phrase| {
        let own = leading_keys(text);
        // "`host` / `port`: …" is about two settings.
        if own.len() == 1
            && text
                .split('`')
                .nth(2)
                .is_some_and(|between| matches!(between.trim(), "/" | "," | "and"))
        {
            return Vec::new();
        }
        // "Default: 5" on its own belongs to the entry or the heading above it.
        let is_alone = phrase.before.lines().last().is_none_or(|line| {
            line.trim_matches(['*', '_', ' ', '(', '>', '-', '+'])
                .is_empty()
                || line == "The "
        });
        let above = match (block.item, block.heading) {
            _ if !own.is_empty() || !is_alone => return own,
            (Some(item), _) => return leading_keys(doc.slice(&doc.blocks[item].place)),
            (None, heading) => heading,
        };
        above
            .map(|heading| whole_keys(doc.slice(&doc.blocks[heading].place)))
            .unwrap_or_default()
    };
    let pair = |phrase: &Phrase<'a>| {
        let leading = if phrases.len() == 1 {
            entry(phrase)
        } else {
            Vec::new()
        };
        match nearby_key(phrase) {
            Some(key) if leading.is_empty() || leading.contains(&key) => (vec![key], phrase.value),
            Some(key) if key.contains(['_', '-']) => (vec![key], phrase.value),
            _ => (leading, phrase.value),
        }
    };
    phrases.iter().map(pair).collect()
}

/// In a program's help, a flag's entry runs up to the next flag or to the next title.
fn help_text(text: &str) -> Vec<Pair<'_>> {
    let mut keys = Vec::new();
    let mut pairs = Vec::new();
    for line in text.lines() {
        let flags = leading_flags(line);
        if !flags.is_empty() || !line.is_empty() && !line.starts_with("    ") {
            keys = flags;
        }
        if let [only] = &phrase::phrases(line)[..] {
            pairs.push((std::mem::take(&mut keys), only.value));
        }
    }
    pairs
}
