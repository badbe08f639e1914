//! Reasons to show a passage whatever its score. Scores are low after any small change, since few
//! of those need a doc's edit. But changing `RETRIES` from 3 to 5 makes "retried three times"
//! false.

use super::clues::Origin;
use super::matches::{MatchedDoc, Matches};
use super::terms;

/// The share that a doc has when it came with each of a file's three edits.
const USUAL_COMPANION: f64 = 0.6;
/// What one commit gives that changed this passage alone, and four files in all.
const CLOSELY_TOGETHER: f64 = 0.5;

pub fn is_tied(matches: &Matches, doc: &MatchedDoc, passage: usize) -> bool {
    changes_with_the_code(doc, passage) || gives_an_old_value(matches, doc, passage)
}

fn changes_with_the_code(doc: &MatchedDoc, passage: usize) -> bool {
    let together = doc.written_together.get(&passage);
    doc.companion.share >= USUAL_COMPANION && together.is_some_and(|it| it.0 >= CLOSELY_TOGETHER)
}

/// Does one of its lines have a number that the change replaced, and a word from beside it?
fn gives_an_old_value(matches: &Matches, doc: &MatchedDoc, passage: usize) -> bool {
    let postings = doc.postings_of(passage).iter();
    let (values, others): (Vec<_>, Vec<_>) = postings
        .map(|(at, posting)| (matches.shared[*at].clue, *posting))
        .filter(|(clue, it)| clue.has(Origin::Removed) && !terms::is_very_common(it.term))
        .partition(|(clue, _)| clue.has(Origin::OldValue));
    values.iter().any(|(value, here)| {
        let mut keys = others.iter().filter(|(key, _)| key.place == value.place);
        keys.any(|(_, there)| here.lines().any(|line| there.lines().any(|it| it == line)))
    })
}
