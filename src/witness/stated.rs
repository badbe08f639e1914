//! How a doc states a value: whose it is, and whether as a default, a minimum or a thing of the past.

use crate::base::phrases::phrases;
use crate::base::text;
use crate::docs::{Block, BlockKind, Doc, Place, name_tokens};
use crate::history::values;

/// How many words may stand between "default" and its value.
const NEAR: usize = 3;

/// A table that says since when a thing exists, or with which release it was measured.
pub fn is_a_record_of_releases(doc: &Doc, row: &Block, place: &Place) -> bool {
    let measuring = phrases!("benchmark* performance result results comparison");
    let mut titles = doc
        .headings_over(row)
        .map(|it| it.plain.as_str())
        .chain([doc.path]);
    column_title(doc, row, place).is_some_and(|it| phrases!("since added introduced").occur_in(it))
        || titles.any(|title| measuring.occur_in(title))
}

fn column_title<'d>(doc: &'d Doc, block: &Block, place: &Place) -> Option<&'d str> {
    let BlockKind::Row { cells, header } = &block.kind else {
        return None;
    };
    let BlockKind::Row { cells: titles, .. } = &doc.blocks[*header].kind else {
        return None;
    };
    let column = cells.iter().position(|cell| place.start < cell.place.end);
    Some(&titles.get(column.unwrap_or_default())?.plain)
}

pub fn is_minimum(before: &str, after: &str) -> bool {
    after.starts_with('+')
        || before.contains(">=")
        || before.contains("~>")
        || phrases!("or_later or_newer or_higher or_greater or_above and_newer and_later and_above")
            .start(after)
        || phrases!("minimum at_least msrv rust_version").occur_in(before)
}

/// "Since 1.2", "before Python 3.8" and the years of a copyright stay true.
pub fn is_dated(before: &str) -> bool {
    let cues = phrases!(
        "since until added_in new_in introduced_in before after as_of starting_with upgrading"
    );
    let is_near = |(place, _): (Place, _)| name_tokens(&before[place.end..]).count() <= 2;
    cues.find(before).any(is_near)
        // "Starting from v0.10, it needs Terraform 0.12" is true of that release.
        || phrases!("since from starting_from starting_with as_of").start(before) && values(before).next().is_some()
        || phrases!("copyright").occur_in(before)
        || phrases!("from")
            .find(before)
            .any(|it| is_near(it.clone()) && &before[it.0] != "FROM")
}

pub fn is_in_an_address(before: &str) -> bool {
    let word = before.rsplit([' ', '\n', '(']).next().unwrap_or(before);
    word.split_once("://")
        .is_some_and(|(_, rest)| rest.contains('/'))
}

/// The key whose default this is: that of its entry, or else the code span before it.
pub fn key_of<'t>(doc: &'t Doc, block: &Block, place: &Place) -> &'t str {
    let sentence = doc.sentence(place);
    let spans = doc.literals_in(&(sentence.start..place.start)).iter();
    let mut spans = spans.filter(|it| it.end < place.start);
    match subject_of(doc, block, place) {
        subject
            if !subject.is_empty()
                && (block.language().is_some() || doc.entry(block).is_some()) =>
        {
            subject
        }
        subject => spans.next_back().map_or(subject, |it| doc.slice(it)),
    }
}

/// The name that the value's entry is about: of its item, its row, its help text or its heading.
pub fn subject_of<'t>(doc: &'t Doc, block: &Block, place: &Place) -> &'t str {
    const HELP_LINES: usize = 8;
    if block.language().is_some() {
        let lines = doc.slice(&(block.place.start..place.start)).lines();
        let mut lines = lines.rev().take(HELP_LINES);
        let entry = lines.find(|line| line.trim_start().starts_with('-'));
        return entry
            .and_then(|line| name_tokens(line).find(|name| name.starts_with("--")))
            .unwrap_or_default();
    }
    let outer = [block.item, block.heading].into_iter().flatten();
    let mut around = std::iter::once(block).chain(outer.map(|index| &doc.blocks[index]));
    let entry = around.find_map(|block| doc.entry(block));
    let names = entry.map(|entry| doc.slice(&entry).split([' ', '=', ',']));
    names
        .into_iter()
        .flatten()
        .find(|name| name.len() > 2)
        .unwrap_or_default()
}

/// Does the text call the value a default, or its column?
pub fn says_default(doc: &Doc, block: &Block, place: &Place) -> bool {
    let sentence = doc.sentence(place);
    let (before, after) = (
        doc.slice(&(sentence.start..place.start)),
        doc.slice(&(place.end..sentence.end)),
    );
    let is_led = phrases!("default*").find(before).any(|(cue, _)| {
        let between = &before[cue.end..];
        text::words(between).count() <= NEAR
            && !between.contains('|')
            && between.matches('`').count() <= 2
            && !before[..cue.start].ends_with('_')
            && !between.starts_with('_')
    });
    let is_said = is_led
        || phrases!("default by_default is_the_default")
            .start(after.split('|').next().unwrap_or(after));
    let title = column_title(doc, block, place);
    is_said || title.is_some_and(|title| phrases!("default*").occur_in(title))
}
