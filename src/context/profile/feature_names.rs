//! The name of a feature that its list gives only as a sentence.

use crate::base::text;
use crate::context::prose::{first_sentence, word_count};

/// In characters. A whole sentence of this length names a feature better than half of one.
pub(super) const LONGEST_NAME: usize = 100;

/// The first clause of a bullet that has no name of its own.
pub(super) fn short_name(text: &str) -> &str {
    /// What follows these is an aside. The weaker joints may cut a list or a phrase in two.
    const ASIDES: [&str; 9] = [
        " (", "; ", ": ", " - ", " so ", " that ", " which ", " i.e. ", " e.g. ",
    ];
    const JOINTS: [&str; 5] = [" to ", " with ", " for ", " via ", " using "];
    const DANGLING: &str =
        "a an the and or of to from for with in on at by as is are be can will able all each";
    const LONGEST: usize = 11;
    let sentence = first_sentence(text).trim_end_matches(['.', ':', '!', '。']);
    // "(#12)" points at an issue.
    let sentence = sentence.split(" (#").next().unwrap_or(sentence);
    if word_count(sentence) <= 8 {
        return sentence;
    }
    let is_whole = |clause: &&str| {
        let last = clause.rsplit(' ').next().unwrap_or_default();
        // A list that goes on after its bracket is not over.
        let aside = sentence[clause.len()..].strip_prefix(" (");
        (3..=LONGEST).contains(&word_count(clause))
            && clause.len() <= 80
            && !text::listed(DANGLING, last)
            && clause.matches('(').count() == clause.matches(')').count()
            && !aside.is_some_and(|rest| rest.contains("), "))
    };
    let before = |joints: &[&str]| {
        let cuts = joints
            .iter()
            .flat_map(|joint| sentence.match_indices(joint).take(3));
        cuts.map(|(at, _)| &sentence[..at])
            .filter(is_whole)
            .min_by_key(|clause| clause.len())
    };
    before(&ASIDES)
        .or(Some(sentence).filter(|it| it.chars().count() <= LONGEST_NAME))
        .or_else(|| before(&JOINTS))
        .unwrap_or(sentence)
}
