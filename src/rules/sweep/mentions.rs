//! Every mention of some names in a doc: in prose, headings, tables, samples and pasted help.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::phrases::phrases;
use crate::code::Word;
use crate::docs::{self, Claim, Doc, List, Place, Setting};
use crate::rules::invocation::Program;
use crate::rules::{flag, symbol};

#[derive(Serialize, Deserialize)]
pub struct Mention {
    pub setting: Setting,
    /// It is a part of a web address, or another tool's subcommand.
    pub is_anothers: bool,
    /// It is in what a program printed, and is no entry of its help.
    pub is_printed: bool,
    pub is_a_quoted_key: bool,
    /// In a sample, it stands where an argument's label does.
    pub is_a_label: bool,
    /// The doc's own samples declare it.
    pub is_declared: bool,
    /// The words next to it call it a command, a script or the like.
    pub is_called_a_command: bool,
    /// Other folders stand before it, and not just the slash of a command, or it is a file's stem.
    pub is_deep_in_a_path: bool,
    /// The program that a flag is given to.
    pub user: Option<Program>,
    /// Some of the names that are listed with it.
    pub neighbours: Vec<Word>,
}

pub fn mentions_of(doc: &Doc, wanted: &[Word]) -> Vec<Claim<Mention>> {
    let wanted: FxHashSet<_> = wanted.iter().collect();
    let (declared, lists) = (symbol::declared_by_samples(doc), doc.lists());
    let mention = |place: &Place| {
        let sentence = doc.sentence(place);
        let (before, after) = (
            doc.slice(&(sentence.start..place.start)),
            doc.slice(&(place.end..sentence.end)),
        );
        let address = before
            .rsplit([' ', '\n', '(', '"', '`'])
            .next()
            .and_then(|word| word.split_once("://"));
        let is_remote = address.is_some_and(|(_, rest)| {
            rest.split('/')
                .next()
                .is_some_and(|host| host.contains('.') && !host.starts_with("127."))
        });
        let labels = phrases!(
            "command commands subcommand subcommands script scripts target targets task tasks recipe recipes"
        );
        let setting = doc.setting(place);
        let is_printed = !setting.is_entry
            && !doc.slice(place).starts_with('-')
            && !before.starts_with(['$', '%', '>', '❯'])
            && doc
                .block_at(place.start)
                .is_some_and(|block| doc.is_output(block));
        Mention {
            is_anothers: is_remote || flag::follows_a_tool(doc, place),
            is_printed,
            is_a_quoted_key: setting.is_in_block && after.starts_with("\":"),
            is_a_label: after
                .trim_start_matches(['"', '\'', ' ', '?'])
                .starts_with([':', '=']),
            neighbours: neighbours(doc, &lists, place),
            is_declared: declared.contains(doc.slice(place))
                || setting.is_in_block && before.trim() == "function",
            user: Some(place)
                .filter(|place| doc.slice(place).starts_with('-'))
                .and_then(|place| flag::user_at(doc, place)),
            is_deep_in_a_path: before.ends_with('/')
                && !before.ends_with("`/")
                && !before.ends_with(" /")
                || setting.is_in_path && after.starts_with('.'),
            is_called_a_command: labels.start(after) || labels.end(before),
            setting,
        }
    };
    let mut places =
        doc.names(|name| wanted.contains(&Word::new(name)) && !docs::is_placeholder(name));
    // `<packageName>` is a blank to fill in, and `<Package>` a component.
    places.retain(|place| {
        let (before, after) = (&doc.text[..place.start], &doc.text[place.end..]);
        let is_blank = before.ends_with('<')
            && after.starts_with('>')
            && doc.slice(place).starts_with(char::is_lowercase);
        let is_slot = before.ends_with('{')
            && after
                .strip_prefix('}')
                .is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let is_key = after.trim_start_matches(['"', ' ']).starts_with([':', '=']);
        !is_blank && !is_slot && (is_key || !doc.is_sample())
    });
    places
        .iter()
        .map(|place| doc.claim(place, mention(place)))
        .collect()
}

/// The nearest of the other names in its list, if a place is an entry or in a run of code spans.
fn neighbours(doc: &Doc, lists: &[Option<List>], place: &Place) -> Vec<Word> {
    const REACH: usize = 6;
    const MOST_BLOCKS: usize = 200;
    let at = doc
        .blocks
        .partition_point(|it| it.place.start <= place.start)
        .saturating_sub(1);
    let entry = |at: usize| doc.entry(&doc.blocks[at]);
    let places: Vec<_> = match doc
        .literal_at(place.start)
        .and_then(|it| doc.list_in_sentence(it))
    {
        Some(list) => {
            let spans = doc.literals_in(&doc.blocks[at].place).iter();
            spans
                .filter(|it| doc.list_in_sentence(it) == Some(list))
                .take(2 * REACH)
                .cloned()
                .collect()
        }
        None if lists[at].is_some() && entry(at).is_some_and(|it| it.contains(&place.start)) => {
            let is_beside = |other: &usize| lists[*other] == lists[at];
            let before = (0..at)
                .rev()
                .take(MOST_BLOCKS)
                .filter(is_beside)
                .take(REACH);
            let after = (at + 1..lists.len())
                .take(MOST_BLOCKS)
                .filter(is_beside)
                .take(REACH);
            before.chain(after).filter_map(entry).collect()
        }
        None => Vec::new(),
    };
    let names = places
        .iter()
        .filter(|it| !it.contains(&place.start))
        .filter_map(|it| docs::name_tokens(doc.slice(it)).find(|it| docs::is_distinct(it)));
    names.map(Word::new).collect()
}
