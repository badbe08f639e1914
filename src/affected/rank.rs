//! The odds that each passage needs an edit, and the few that are worth saying.

use super::clues::Origin;
use super::index::{MOST_LINES, Posting, Setting};
use super::matches::{MatchedDoc, Matches, Shared};
use super::terms::{self, Form};
use super::weights::{FAR_BEHIND, WORTH_SAYING, passage, term};
use crate::base::paths;
use crate::docs::{self, Standing};

const MOST_PASSAGES: usize = 5;
/// Added to a count, so that the smallest docs and changes are not taken for extremes.
const CUSHION: usize = 10;

pub struct Ranked {
    /// Places in `Matches::docs`, and in that doc's extents.
    pub doc: usize,
    pub passage: usize,
    pub focus: u32,
    /// Places in `Matches::shared`, heaviest first, each with its weight.
    pub terms: Vec<(usize, f64)>,
}

struct Scale<'a> {
    matches: &'a Matches<'a>,
    /// For each of `Matches::shared`.
    weights: Vec<f64>,
    /// What all passages' scores start from.
    base: f64,
}

pub fn best(matches: &Matches) -> Vec<Ranked> {
    let scale = Scale::new(matches);
    let mut scores = Vec::new();
    for (at, doc) in matches.docs.iter().enumerate() {
        let of_doc = scale.of_doc(doc);
        let worded = doc.postings.chunk_by(|a, b| a.1.passage == b.1.passage);
        let worded = worded.map(|postings| (postings[0].1.passage, postings));
        let unworded = doc
            .written_together
            .keys()
            .map(|passage| (*passage, &[][..]));
        let unworded = unworded.filter(|(passage, _)| doc.postings_of(*passage).is_empty());
        for (passage, postings) in worded.chain(unworded) {
            if !doc.edited.contains(&passage) {
                scores.push((
                    of_doc + scale.of_passage(doc, passage, postings),
                    at,
                    passage,
                ));
            }
        }
    }
    scores.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    scores.truncate(MOST_PASSAGES);
    let odds: f64 = scores.iter().map(|(score, ..)| score.exp()).sum();
    let near = scores.iter().filter(|it| it.0 >= scores[0].0 - FAR_BEHIND);
    near.filter(|_| odds.ln() >= WORTH_SAYING)
        .map(|&(_, doc, passage)| scale.explain(doc, passage))
        .collect()
}

impl<'a> Scale<'a> {
    fn new(matches: &'a Matches) -> Self {
        let clues = log(matches.clues.terms.len() + CUSHION);
        let passages = matches.docs.iter().map(|doc| doc.extents.len());
        let passages = log(passages.sum::<usize>() + CUSHION);
        let of_all = term::BASE + term::ALL_CLUES * clues + term::ALL_PASSAGES * passages;
        let weights = matches.shared.iter().map(|it| (of_all + of_term(it)).exp());
        Self {
            matches,
            weights: weights.collect(),
            base: passage::BASE + passage::ALL_CLUES * clues + passage::ALL_PASSAGES * passages,
        }
    }

    fn of_doc(&self, doc: &MatchedDoc) -> f64 {
        let path = &doc.file.path;
        let folder = Some(paths::parent(path)).filter(|folder| !folder.is_empty());
        let mut files = self.matches.clues.files.iter();
        let is_beside = folder.is_some_and(|it| files.any(|file| paths::is_within(&file.path, it)));
        let is_of_its_folder =
            folder.is_some() && (docs::is_readme(path) || docs::is_agent_file(paths::name(path)));
        let signs = [
            (
                doc.index.standing() == Some(Standing::FrontPage),
                passage::FRONT_PAGE,
            ),
            (is_beside, passage::BESIDE_THE_CODE),
            (is_of_its_folder && !is_beside, passage::OF_ANOTHER_FOLDER),
        ];
        self.base + sum(signs) + passage::DOC_CHANGED_WITH_IT * doc.companion.share.sqrt()
    }

    fn of_passage(&self, doc: &MatchedDoc, at: usize, postings: &[(usize, Posting)]) -> f64 {
        let extent = doc.extents[at];
        let shared: f64 = postings.iter().map(|it| self.weight(it)).sum();
        let (_, on_one_line) = self.heaviest_line(postings);
        let together = doc.written_together.get(&at).map_or(0.0, |it| it.0);
        passage::SHARED * shared.ln_1p()
            + passage::SHARED_ON_ONE_LINE * on_one_line.ln_1p()
            + passage::TERMS * log(extent.terms as usize + CUSHION)
            + passage::LINES * log(extent.lines().count())
            + passage::LINES_CHANGED_WITH_IT * together.sqrt()
    }

    fn weight(&self, (at, posting): &(usize, Posting)) -> f64 {
        let settings = [
            (posting.is_in(Setting::Literal), term::IN_A_LITERAL),
            (posting.is_in(Setting::Heading), term::IN_ITS_HEADING),
            (posting.is_in(Setting::Above), term::ABOVE),
        ];
        self.weights[*at] * sum(settings).exp()
    }

    /// Counted from the passage's first as 0, and with its weight.
    fn heaviest_line(&self, postings: &[(usize, Posting)]) -> (u32, f64) {
        let mut lines = [0.0; MOST_LINES as usize];
        for posting in postings {
            let weight = self.weight(posting);
            posting.1.lines().for_each(|line| lines[line] += weight);
        }
        let heavier = |best: (_, f64), next: (_, f64)| if next.1 > best.1 { next } else { best };
        (0..).zip(lines).fold((0, 0.0), heavier)
    }

    fn explain(&self, doc: usize, passage: usize) -> Ranked {
        let matched = &self.matches.docs[doc];
        let postings = matched.postings_of(passage);
        let mut terms: Vec<_> = postings.iter().map(|it| (it.0, self.weight(it))).collect();
        terms.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ranked {
            doc,
            passage,
            focus: matched.extents[passage].line + self.heaviest_line(postings).0,
            terms,
        }
    }
}

fn of_term(shared: &Shared) -> f64 {
    let clue = shared.clue;
    let signs = [
        (clue.has(Origin::Changed), term::CHANGED),
        (clue.has(Origin::Key), term::KEY),
        (clue.has(Origin::String), term::STRING),
        (clue.has(Origin::Definition), term::DEFINITION),
        (clue.has(Origin::FileName), term::FILE_NAME),
        (clue.has(Origin::Vanished), term::VANISHED),
        (clue.form == Form::Name, term::WHOLE_NAME),
        (terms::is_very_common(shared.term), term::VERY_COMMON),
        (terms::is_common(shared.term), term::COMMON),
    ];
    sum(signs)
        + term::HUNKS * log(clue.hunks)
        + term::PASSAGES_WITH_IT * log(shared.passages + 1)
        + term::DOCS_WITH_IT * log(shared.docs)
}

fn sum<const N: usize>(signs: [(bool, f64); N]) -> f64 {
    signs.iter().filter(|it| it.0).map(|it| it.1).sum()
}

fn log(count: usize) -> f64 {
    (count as f64).ln()
}
