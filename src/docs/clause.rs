//! The part of a sentence that is about one name, and what its words say of that name.

use super::cues::*;
use crate::base::phrases::{Phrases, phrases};
use crate::base::text;

/// How many words away from a name a cue still describes it.
const NEAR: usize = 4;
/// The same for a verb of making, which has an object: "create a new file called `a`".
pub(super) const MAKING_REACH: usize = 7;
/// What stands for a name in a sentence's own words.
const NAME: char = '`';

/// The words around a name. The names of one list, "`a`, `b` or `c`", share them.
pub(super) struct Clause<'t> {
    /// All of the sentence on either side.
    before: &'t str,
    after: &'t str,
    /// The name's own clause on either side.
    lead: &'t str,
    tail: &'t str,
}

impl<'t> Clause<'t> {
    pub fn new(mut before: &'t str, mut after: &'t str) -> Self {
        let is_glue = |c: char| c == NAME || c.is_whitespace() || "*[]/".contains(c);
        loop {
            before = before.trim_end_matches(is_glue);
            let rest = before
                .trim_end_matches(" and")
                .trim_end_matches(" or")
                .trim_end_matches([',', ' ']);
            if rest.len() == before.len() || !rest.ends_with(NAME) {
                break;
            }
            before = rest;
        }
        loop {
            after = after.trim_start_matches(is_glue);
            let rest = after
                .trim_start_matches([',', ' '])
                .trim_start_matches("and ")
                .trim_start_matches("or ");
            if rest.len() == after.len() || !rest.starts_with(NAME) {
                break;
            }
            after = rest;
        }
        let lead = before.rsplit(is_break).next().unwrap_or(before);
        let lead = &lead[CLAUSE_STARTS
            .find(lead)
            .last()
            .map_or(0, |(place, _)| place.end)..];
        // "`a`, which was removed" goes on about `a`.
        let tail = after
            .trim_start_matches([',', '(', ' '])
            .strip_prefix("which ")
            .unwrap_or(after);
        let tail = tail.split(is_break).next().unwrap_or(tail);
        Self {
            before,
            after,
            lead,
            tail,
        }
    }

    /// The tail, as far as it is about the name.
    fn predicate(&self) -> &'t str {
        let end = CLAUSE_STARTS.find(self.tail).next();
        &self.tail[..end.map_or(self.tail.len(), |(place, _)| place.start)]
    }

    /// Does one of the cues stand at most so many words before the name?
    pub fn is_led_by(cues: &Phrases, lead: &str, reach: usize) -> bool {
        let mut found = cues.find(lead);
        found.any(|(place, _)| text::words(&lead[place.end..]).count() < reach)
    }

    /// Is one of the cues said of the name: "`a` was removed", "the `a` flag is gone"?
    fn is_called(&self, cues: &Phrases) -> bool {
        cues.find(self.tail).any(|(place, _)| {
            let between = &self.tail[..place.start];
            let is_linked = LINKING.end(between)
                || place.len()
                    > text::words(&self.tail[place.clone()])
                        .next()
                        .map_or(0, str::len);
            place.start <= self.predicate().len()
                && text::words(between).count() <= NEAR
                && (is_linked || between.trim().is_empty())
        })
    }

    pub fn is_past(&self) -> bool {
        let is_described = self.after.starts_with(is_break) && PAST_DESCRIPTION.start(self.after);
        // "It was built with `a`."
        let is_narrated = !self.before.contains(is_break)
            && text::words(self.before)
                .take(2)
                .any(|word| matches!(word, "was" | "were"));
        let is_replaced = self.after.starts_with("→ `")
            || self.after.starts_with("-> `") && !self.before.is_empty();
        Self::is_led_by(&PAST_BEFORE, self.lead, NEAR)
            || self.is_called(&PAST_AFTER)
            || self.tail.starts_with("used to ")
            || is_described
            || self.before.ends_with(')') && PAST_AFTER.end(self.before)
            || is_replaced
            || is_narrated
            || PAST_OPENING.start(self.before)
            || PAST_ANYWHERE.occur_in(self.before)
            || PAST_ANYWHERE.occur_in(self.after)
            || names_an_older_release(self.before)
            || names_an_older_release(self.after)
    }

    /// Does the sentence hint that the thing is gone or deprecated? A purpose does not count: "use
    /// `a` to list what was removed" says nothing against `a`.
    pub fn is_unsure(&self) -> bool {
        let is_past_tense = |word: &str| matches!(word, "was" | "were");
        let is_told_in_the_past = text::words(self.tail).take(2).any(is_past_tense)
            || text::words(self.main_clause()).any(is_past_tense);
        let rest = self
            .after
            .split(" to ")
            .next()
            .filter(|_| !self.after.starts_with("to "));
        is_told_in_the_past
            || self.after.starts_with("-> ")
            || UNSURE.occur_in(self.before)
            || rest.is_some_and(|rest| UNSURE.occur_in(rest))
    }

    pub fn is_planned(&self) -> bool {
        let is_described = self.after.starts_with(is_break) && PLANNED.start(self.after);
        PLANNED_OPENING.start(self.before)
            || PLANNED.occur_in(self.lead)
            || PLANNED.occur_in(self.predicate())
            || is_described
    }

    pub fn is_denied(&self) -> bool {
        let lead = self.lead.trim_end_matches(" the").trim_end_matches(" a");
        // "Not Acme Kit's `a`" denies as "not `a`" does.
        let is_anothers = lead.ends_with("'s") && Self::is_led_by(&DENIAL, lead, NEAR);
        DENIAL.end(lead)
            || is_anothers
            || Self::is_led_by(&ABSENCE, lead, NEAR)
            || MISTAKES.occur_in(self.before)
            || (self.before.split_once(':'))
                .is_some_and(|(label, _)| FORBIDDING.start(label) && FORBIDDING.end(label))
            || DENIED_AFTER.start(self.tail)
    }

    /// The verb may lie beyond a "to": "the report is written to `a`".
    pub fn is_to_be_made(&self) -> bool {
        let stretch = self.main_clause();
        let stretch = &stretch[SOURCE
            .find(stretch)
            .last()
            .map_or(0, |(place, _)| place.end)..];
        Self::is_led_by(&MAKING, stretch, MAKING_REACH)
            || self.is_called(&MAKING)
            || self.after.starts_with('(') && MAKING.start(self.after)
            || phrases!("copied_to").end(self.before)
    }

    pub fn is_supposed(&self) -> bool {
        SUPPOSING.occur_in(self.main_clause()) || SUPPOSING.occur_in(self.predicate())
    }

    /// All before the name, less a condition that has ended: "If it flickers, edit `a`".
    fn main_clause(&self) -> &'t str {
        let cell = self.before.rsplit(['|', ';']).next().unwrap_or(self.before);
        let is_condition =
            |start: &str| text::words(start).any(|word| word.eq_ignore_ascii_case("if"));
        cell.split_once(", ")
            .filter(|(start, _)| is_condition(start))
            .map_or(cell, |(_, main)| main)
    }
}

fn is_break(c: char) -> bool {
    matches!(c, ',' | ';' | ':' | '(' | ')' | '|' | '—' | '–')
}

/// "Before v7", "in Kiln 6.x".
fn names_an_older_release(words: &str) -> bool {
    let is_numbered = |word: &str| {
        let number = word.trim_start_matches('v');
        number.starts_with(|c: char| c.is_ascii_digit()) && (number != word || word.contains('.'))
    };
    phrases!("before until in").find(words).any(|(place, cue)| {
        let mut next = words[place.end..].split_whitespace().take(2);
        next.any(|word| is_numbered(word) && (cue != "in" || word.contains(".x")))
    })
}
