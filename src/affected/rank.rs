//! The odds that each passage needs an edit, and the few that are worth saying.

use serde_json::{Map, Value, json};

use super::index::{MOST_LINES, Posting};
use super::matches::{MatchedDoc, Matches};
use super::signs::{self, weighed};
use super::ties::is_tied;
use super::weights::{FAR_BEHIND, Sign, WORTH_SAYING, passage};
use crate::base::order::Order;

const MOST_PASSAGES: usize = 5;
/// The fitting needs the passages that other weights might bring to the top.
const MOST_FOR_FITTING: usize = 80;

pub struct Ranked {
    /// Places in `Matches::docs`, and in that doc's extents.
    pub doc: usize,
    pub passage: usize,
    pub focus: u32,
    /// Places in `Matches::shared`, heaviest first, each with its weight.
    pub terms: Vec<(usize, f64)>,
}

/// The logarithm of a passage's odds, and its places as in `Ranked`.
type Score = (f64, usize, usize);

struct Scale<'a> {
    matches: &'a Matches<'a>,
    /// For each of `Matches::shared`.
    weights: Vec<f64>,
    /// What all passages' scores start from.
    base: f64,
}

pub fn best(matches: &Matches) -> Vec<Ranked> {
    let scale = Scale::new(matches);
    let scores = scale.highest(MOST_PASSAGES);
    let odds: f64 = scores.iter().map(|(score, ..)| score.exp()).sum();
    let is_likely = |score| odds.ln() >= WORTH_SAYING && score >= scores[0].0 - FAR_BEHIND;
    (scores.iter())
        .filter(|&&(score, doc, at)| is_likely(score) || is_tied(matches, &matches.docs[doc], at))
        .map(|&(_, doc, passage)| scale.explain(doc, passage))
        .collect()
}

/// All that the scores are made of. A posting is its term's place, its own signs, and whether it is
/// on the heaviest line.
pub fn for_fitting(matches: &Matches) -> Value {
    let named = |groups: &[&[(Sign, f64)]]| -> Map<_, _> {
        let shown = groups.iter().copied().flatten().filter(|it| it.1 != 0.0);
        let entries = shown.map(|(sign, value)| (sign.name.to_owned(), json!(*value as f32)));
        entries.collect()
    };
    let (scale, (of_terms, of_passages)) = (Scale::new(matches), signs::of_change(matches));
    let passage = |(_, doc, at): Score| {
        let doc = &matches.docs[doc];
        let focus = scale.heaviest_line(doc.postings_of(at)).0 as usize;
        let postings = doc.postings_of(at).iter().map(|(term, it)| {
            let is_in_focus = it.lines().any(|line| line == focus);
            json!([term, named(&[&signs::of_posting(*it)]), is_in_focus])
        });
        let (of_doc, own) = (signs::of_doc(matches, doc), signs::of_passage(doc, at));
        json!({
            "doc": doc.file.path,
            "line": doc.extents[at].line,
            "end_line": doc.extents[at].end_line,
            "signs": named(&[&of_passages, &of_doc, &own]),
            "postings": Vec::from_iter(postings),
        })
    };
    let terms = (matches.shared.iter()).map(|it| named(&[&of_terms, &signs::of_term(it)]));
    let passages = scale.highest(MOST_FOR_FITTING).into_iter().map(passage);
    json!({"terms": Vec::from_iter(terms), "passages": Vec::from_iter(passages)})
}

impl<'a> Scale<'a> {
    fn new(matches: &'a Matches) -> Self {
        let (of_terms, of_passages) = signs::of_change(matches);
        let weight = |term| (weighed(&of_terms) + weighed(&signs::of_term(term))).exp();
        Self {
            matches,
            weights: matches.shared.iter().map(weight).collect(),
            base: weighed(&of_passages),
        }
    }

    /// Best first.
    fn highest(&self, count: usize) -> Vec<Score> {
        let mut scores = Vec::new();
        for (at, doc) in self.matches.docs.iter().enumerate() {
            let of_doc = self.base + weighed(&signs::of_doc(self.matches, doc));
            let worded = doc.postings.chunk_by(|a, b| a.1.passage == b.1.passage);
            let worded = worded.map(|postings| (postings[0].1.passage, postings));
            let together = doc.written_together.keys();
            let unworded = together.filter(|passage| doc.postings_of(**passage).is_empty());
            for (passage, postings) in worded.chain(unworded.map(|it| (*it, &[][..]))) {
                if !doc.edited.contains(&passage) {
                    let own = self.of_passage(doc, passage, postings);
                    scores.push((of_doc + own, at, passage));
                }
            }
        }
        let order = |a: &Score, b: &Score| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2)));
        if scores.len() > count {
            scores.select_nth_unstable_by(count, order);
            scores.truncate(count);
        }
        scores.sort_unstable_by(order);
        scores
    }

    fn of_passage(&self, doc: &MatchedDoc, at: usize, postings: &[(usize, Posting)]) -> f64 {
        let shared: f64 = postings.iter().map(|it| self.weight(it)).sum();
        let (_, on_one_line) = self.heaviest_line(postings);
        let of_terms = [
            (passage::SHARED, shared.ln_1p()),
            (passage::SHARED_ON_ONE_LINE, on_one_line.ln_1p()),
        ];
        weighed(&of_terms) + weighed(&signs::of_passage(doc, at))
    }

    fn weight(&self, (at, posting): &(usize, Posting)) -> f64 {
        self.weights[*at] * weighed(&signs::of_posting(*posting)).exp()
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
        terms.order_by(|a, b| b.1.total_cmp(&a.1));
        Ranked {
            doc,
            passage,
            focus: matched.extents[passage].line + self.heaviest_line(postings).0,
            terms,
        }
    }
}
