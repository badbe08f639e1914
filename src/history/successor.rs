//! What took a removed name's place: the one name that the same hunk put where it stood.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Edit, History};
use crate::base::names::shared_parts;
use crate::base::order::Order;

/// A name may be spelled a few lines from where its declaration is placed, as in an attribute.
const DECLARATION_LINES: u32 = 4;

/// A name that a file defines, and its line.
pub type Definition = (String, u32);

/// The names of one kind that an edit took from a file, and those that it added.
pub struct Exchange {
    pub gone: Vec<Definition>,
    pub added: Vec<Definition>,
}

impl Exchange {
    pub fn new(old: &[Definition], new: &[Definition]) -> Self {
        let only_in = |one: &[Definition], other: &[Definition]| {
            let names: FxHashSet<_> = other.iter().map(|(name, _)| name).collect();
            one.iter()
                .filter(|(name, _)| !names.contains(name))
                .cloned()
                .collect::<Vec<_>>()
        };
        let mut exchange = Self {
            gone: only_in(old, new),
            added: only_in(new, old),
        };
        exchange.gone.order_by_key(|(_, line)| *line);
        exchange.added.order_by_key(|(_, line)| *line);
        exchange
    }
}

impl History {
    /// For each name that is gone, in order, the one that plainly took its place. In a hunk of more
    /// than `largest` lines, two names may have nothing to do with each other.
    pub fn successors<'e>(
        &self,
        edit: &Edit,
        exchange: &'e Exchange,
        largest: usize,
    ) -> Vec<Option<&'e str>> {
        let Exchange { gone, added } = exchange;
        let hunks = if added.is_empty() {
            Vec::new()
        } else {
            self.hunks(edit)
        };
        let only = |list: &'e [Definition], lines: Range<u32>| {
            let within = &list[list.partition_point(|(_, line)| *line < lines.start)..];
            let mut within = within.iter().take_while(|(_, line)| *line < lines.end);
            let (first, _) = within.next()?;
            within
                .all(|(other, _)| other == first)
                .then_some(first.as_str())
        };
        let successor = |(name, line): &Definition| {
            let near =
                &hunks[hunks.partition_point(|hunk| hunk.old.end + DECLARATION_LINES <= *line)..];
            let mut near = near
                .iter()
                .take_while(|hunk| hunk.old.start <= line + DECLARATION_LINES);
            let Some(hunk) = near.clone().find(|hunk| hunk.old.contains(line)) else {
                let hunk = near.find(|hunk| hunk.old.len() == 1 && hunk.new.len() == 1)?;
                let widened = |lines: &Range<u32>| {
                    lines.start.saturating_sub(DECLARATION_LINES)..lines.end + DECLARATION_LINES
                };
                return only(gone, widened(&hunk.old)).and(only(added, widened(&hunk.new)));
            };
            let alone = only(gone, hunk.old.clone()).and(only(added, hunk.new.clone()));
            // Several names may be renamed in a row, each on its own line.
            let in_step = || {
                let at = hunk.new.start + (line - hunk.old.start);
                let new = only(gone, *line..line + 1).and(only(added, at..at + 1))?;
                (hunk.old.len() == hunk.new.len() && shared_parts(name, new) > 0).then_some(new)
            };
            alone
                .filter(|_| hunk.old.len().max(hunk.new.len()) <= largest)
                .or_else(in_step)
        };
        gone.iter().map(successor).collect()
    }
}
