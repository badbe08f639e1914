//! The counts that a doc gives, and what it says that the repository has none of yet.

use serde::{Deserialize, Serialize};

use crate::base::phrases::{Phrases, phrases};
use crate::base::text::{self, listed};
use crate::docs::{Block, Claim, Doc, Framing, Place};

/// Smaller counts are equal by chance.
const SMALLEST: usize = 3;
const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
/// Words that leave a count one of the whole: "12 MCP tools" is all of them, "3 admin tools" is
/// not.
const OF_ALL: &str = "mcp built-in builtin available cli api rest http total bundled included";
/// What makes a number a bound, an estimate or a part.
static LOOSE: Phrases = Phrases::new(
    "over than about around approximately nearly almost up_to least most first last top next these those \
     other another new of to added adds following every each per",
);
/// After "no tests", these say where there are none.
static NARROWING: Phrases = Phrases::new("for in on that which of under");

#[derive(Serialize, Deserialize)]
pub enum Count {
    /// A number, and a plural in lower case.
    Of(usize, String),
    NoCode,
    NoTests,
    NoWorkflows,
}

pub fn claims(doc: &Doc) -> Vec<Claim<Count>> {
    let mut claims = Vec::new();
    for run in &doc.prose {
        let words = doc.slice(run).split_whitespace();
        claims.extend(words.filter_map(|word| number(doc, word.trim_start_matches('('))));
    }
    for block in doc
        .blocks
        .iter()
        .filter(|it| phrases!("yet").occur_in(&it.plain))
    {
        absences(doc, block, &mut claims);
    }
    claims
}

fn number(doc: &Doc, word: &str) -> Option<Claim<Count>> {
    let spelled = || {
        NUMBER_WORDS
            .split(' ')
            .position(|it| it.eq_ignore_ascii_case(word))
    };
    let is_digits = word.bytes().all(|it| it.is_ascii_digit());
    let count = if is_digits {
        word.parse().ok()
    } else {
        spelled()
    };
    let (count, place) = (
        count.filter(|it| (SMALLEST..1000).contains(it))?,
        doc.place_of(word),
    );
    let sentence = doc.sentence(&place);
    let before = doc.slice(&(sentence.start..place.start));
    let after = doc.slice(&(place.end..sentence.end)).split_whitespace();
    let mut after = after.map(|it| {
        it.trim_matches(|c: char| !c.is_alphanumeric())
            .to_lowercase()
    });
    let noun = after
        .find(|it| !listed(OF_ALL, it))
        .filter(|it| it.len() > 3 && it.ends_with('s'))?;
    // A count of what the doc goes on to list is true of that list.
    let is_of_a_list = phrases!("following below").occur_in(doc.slice(&sentence));
    let is_exact = !LOOSE.end(before) && !before.ends_with(['~', '>', '<', '-']) && !is_of_a_list;
    is_exact.then(|| doc.claim(&place, Count::Of(count, noun)))
}

fn absences(doc: &Doc, block: &Block, claims: &mut Vec<Claim<Count>>) {
    let kinds = phrases!(
        "no_code no_source_code no_application_code no_source_files no_implementation no_tests no_test_suite \
         no_automated_tests no_ci no_ci_pipeline no_workflows"
    );
    for (found, cue) in kinds.find(doc.slice(&block.place)) {
        let place: Place = block.place.start + found.start..block.place.start + found.end;
        let sentence = doc.sentence(&place);
        let after = doc.slice(&(place.end..sentence.end));
        let is_of_the_whole = phrases!("yet").occur_in(after)
            && !NARROWING.start(after.trim_start().trim_start_matches("yet"))
            && doc.literals_in(&sentence).is_empty();
        let what = match text::words(cue).last() {
            Some("tests" | "suite") => Count::NoTests,
            Some("ci" | "pipeline" | "workflows") => Count::NoWorkflows,
            _ => Count::NoCode,
        };
        // The "no" of "no tests yet" would mark the claim as denied and so exempt it. Only the text
        // around the block is read for that.
        let framing: Framing = doc.framing_around(block);
        claims.extend(is_of_the_whole.then(|| Claim::at(doc.span(&place), framing, what)));
    }
}
