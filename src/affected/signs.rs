//! The features, or signs, by which a passage is ranked, such as its length or how rare a shared
//! term is. `weights` has the weight of each.

use super::clues::Origin;
use super::index::{Posting, Setting};
use super::matches::{MatchedDoc, Matches, Shared};
use super::terms::{self, Form};
use super::weights::{Sign, passage, term};
use crate::base::paths;
use crate::docs::{self, Standing};

/// Added to a count, so that the smallest docs and changes are not taken for extremes.
const CUSHION: usize = 10;

pub type Signs<const N: usize> = [(Sign, f64); N];

/// Those that all terms have in common, and those that all passages have.
pub fn of_change(matches: &Matches) -> (Signs<3>, Signs<7>) {
    let clues = &matches.clues.terms;
    let from = |origin| log(clues.values().filter(|it| it.has(origin)).count() + CUSHION);
    let all_clues = log(clues.len() + CUSHION);
    let passages = matches.docs.iter().map(|doc| doc.extents.len());
    let all_passages = log(passages.sum::<usize>() + CUSHION);
    let of_terms = [
        (term::BASE, 1.0),
        (term::ALL_CLUES, all_clues),
        (term::ALL_PASSAGES, all_passages),
    ];
    let of_passages = [
        (passage::BASE, 1.0),
        (passage::ALL_CLUES, all_clues),
        (passage::REMOVED_CLUES, from(Origin::Removed)),
        (passage::VANISHED_CLUES, from(Origin::Vanished)),
        (passage::CHANGED_FILES, log(matches.clues.files.len())),
        (passage::OTHER_FILES, log(matches.clues.other_files + 1)),
        (passage::ALL_PASSAGES, all_passages),
    ];
    (of_terms, of_passages)
}

pub fn of_term(shared: &Shared) -> Signs<15> {
    let clue = shared.clue;
    [
        (term::CHANGED, clue.has(Origin::Changed).into()),
        (term::REMOVED, clue.has(Origin::Removed).into()),
        (term::STRING, clue.has(Origin::String).into()),
        (term::INTERFACE, clue.has(Origin::Interface).into()),
        (term::DEFINITION, clue.has(Origin::Definition).into()),
        (term::FILE_NAME, clue.has(Origin::FileName).into()),
        (term::VANISHED, clue.has(Origin::Vanished).into()),
        (term::PAIR, (clue.form == Form::Pair).into()),
        (term::CITED_FILE, (clue.form == Form::File).into()),
        (term::WHOLE_NAME, (clue.form == Form::Name).into()),
        (term::VERY_COMMON, terms::is_very_common(shared.term).into()),
        (term::COMMON, terms::is_common(shared.term).into()),
        (term::HUNKS, log(clue.hunks)),
        (term::PASSAGES_WITH_IT, log(shared.passages + 1)),
        (term::DOCS_WITH_IT, log(shared.docs)),
    ]
}

/// Where in the passage a term stands.
pub fn of_posting(posting: Posting) -> Signs<3> {
    [
        (term::IN_A_LITERAL, posting.is_in(Setting::Literal).into()),
        (term::IN_ITS_HEADING, posting.is_in(Setting::Heading).into()),
        (term::ABOVE, posting.is_in(Setting::Above).into()),
    ]
}

pub fn of_doc(matches: &Matches, doc: &MatchedDoc) -> Signs<7> {
    let path = &doc.file.path;
    let folder = Some(paths::parent(path)).filter(|folder| !folder.is_empty());
    let mut files = matches.clues.files.iter();
    let is_beside = folder.is_some_and(|it| files.any(|file| paths::is_within(&file.path, it)));
    let is_of_its_folder =
        folder.is_some() && (docs::is_readme(path) || docs::is_agent_file(paths::name(path)));
    let is_of_another = is_of_its_folder && !is_beside;
    let is_front_page = doc.index.standing() == Some(Standing::FrontPage);
    [
        (passage::FRONT_PAGE, is_front_page.into()),
        (passage::RECENT_EDITS, log(doc.recent_edits + 1)),
        (passage::POSTINGS_OF_ITS_DOC, log(doc.postings.len() + 1)),
        (passage::PASSAGES_OF_ITS_DOC, log(doc.extents.len())),
        (passage::BESIDE_THE_CODE, is_beside.into()),
        (passage::OF_ANOTHER_FOLDER, is_of_another.into()),
        (passage::DOC_CHANGED_WITH_IT, doc.companion.share.sqrt()),
    ]
}

/// Those that do not depend on the weights of its terms.
pub fn of_passage(doc: &MatchedDoc, at: usize) -> Signs<3> {
    let extent = doc.extents[at];
    let together = doc.written_together.get(&at).map_or(0.0, |it| it.0);
    [
        (passage::TERMS, log(extent.terms as usize + CUSHION)),
        (passage::LINES, log(extent.lines().count())),
        (passage::LINES_CHANGED_WITH_IT, together.sqrt()),
    ]
}

pub fn weighed(signs: &[(Sign, f64)]) -> f64 {
    signs.iter().map(|(sign, value)| sign.weight * value).sum()
}

fn log(count: usize) -> f64 {
    (count.max(1) as f64).ln()
}
