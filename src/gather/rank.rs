//! Ranks files by a weighted sum of signals. The weights come from a logistic fit to feature
//! commits, which `docs/gather.md` describes; a point of score is a factor of e in the odds that
//! the feature changes the file.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::corpus::Entry;
use super::index::Standing;
use super::kind::Kind;
use super::matches::{self, Matches};
use super::search::Search;
use crate::base::order::Order;
use crate::base::paths;
use crate::context::Models;

/// What a file says: the prompt's words, often, and more so the rare ones.
const FREQUENT_WORDS: f64 = 1.4;
const FREQUENT_RARE_WORDS: f64 = 0.45;
const PRESENT_TERMS: f64 = 0.3;
const DEFINED_TERMS: f64 = 0.05;
const WORDS_IN_PATH: f64 = 0.4;
const STRANGE_NAME: f64 = -1.0;
const NAMED_ENTITY: f64 = 0.3;
/// How central it is.
const SIZE: f64 = 0.15;
const USERS: f64 = 0.07;
/// What happened to it. A file that every commit touches has many recent and similar ones too.
const RECENT_COMMITS: f64 = 0.4;
const SIMILAR_COMMITS: f64 = 0.55;
const WORDS_IN_SUBJECTS: f64 = 0.2;
const ALL_COMMITS: f64 = -0.45;
/// How near it is to the files that the signals above put first.
const CHANGES_WITH_LEADERS: f64 = 0.25;
const LINKED_TO_LEADERS: f64 = 0.3;
const BESIDE_LEADERS: f64 = 0.2;

const LEADERS: usize = 10;
const MIN_FILES: usize = 5;
const MAX_FILES: usize = 10;
const MAX_TESTS: usize = 5;
/// Past the fifth, a file this far behind the best is as good as never changed.
const FILE_MARGIN: f64 = 6.0;
const TEST_MARGIN: f64 = 2.5;

fn prior(file: &Entry) -> f64 {
    let is_marked = |mark| paths::name(file.path).contains(mark);
    match file.kind {
        Kind::Migration => -2.0,
        Kind::Config => -1.7,
        Kind::Aside => -1.0,
        // A helper of the tests, rather than one of them.
        Kind::Test if !["test", "Test", "spec", ".cy."].into_iter().any(is_marked) => -2.0,
        _ => 0.0,
    }
}

/// The related files and the related tests, each best first.
pub fn rank(search: &Search) -> (Vec<usize>, Vec<usize>) {
    let mut scores = vec![0.0; search.corpus.files.len()];
    add_text(search, &mut scores);
    add_entities(search, &mut scores);
    add_history(search, &mut scores);
    let terms = 0..search.query.terms.len();
    let matching =
        (0..scores.len()).filter(|file| terms.clone().any(|term| search.matches.has(*file, term)));
    let (tests, files): (Vec<_>, Vec<_>) =
        matching.partition(|file| search.corpus.files[*file].kind == Kind::Test);
    let leaders = best(&files, &scores, LEADERS);
    add_nearness(search, &leaders, &mut scores);

    let keep = |files: &[usize], least: usize, most: usize, margin: f64| {
        let mut kept = best(files, &scores, most);
        let is_close = |file: &&usize| scores[**file] >= scores[kept[0]] - margin;
        kept.truncate(kept.iter().filter(is_close).count().max(least));
        kept
    };
    (
        keep(&files, MIN_FILES, MAX_FILES, FILE_MARGIN),
        keep(&tests, 0, MAX_TESTS, TEST_MARGIN),
    )
}

/// Ties stay in the order of their paths.
fn best(files: &[usize], scores: &[f64], count: usize) -> Vec<usize> {
    let mut files = files.to_vec();
    files.order_by(|a, b| scores[*b].total_cmp(&scores[*a]));
    files.truncate(count);
    files
}

fn add_text(search: &Search, scores: &mut [f64]) {
    let Search {
        corpus,
        query,
        matches,
        ..
    } = search;
    let Matches { weights, files, .. } = matches;
    let total = corpus.ranked().count();
    let in_paths = matches::count(corpus, query, |file, term| {
        files[file].in_path.contains(&term)
    });
    let path_weights = matches::weights(query, total, &in_paths);
    let lengths = corpus.ranked().map(|at| f64::from(corpus.files[at].length));
    let usual_length = (lengths.sum::<f64>() / total.max(1) as f64).max(1.0);
    // A long prompt must not drown the signals that do not grow with it.
    let scale = search.weight().max(1.0).cbrt();

    for (file, score) in scores.iter_mut().enumerate() {
        let length = f64::from(corpus.files[file].length);
        let mut said = 0.0;
        for term in (0..weights.len()).filter(|term| matches.has(file, *term)) {
            said += PRESENT_TERMS * weights[term];
            if files[file].hits[term].standing == Standing::Definition {
                said += DEFINED_TERMS * weights[term];
            }
            if query.is_word(term) {
                let count = matches.count(file, term) as f64;
                let often = count / (count + 1.0 + length / usual_length);
                said += often * (FREQUENT_WORDS + FREQUENT_RARE_WORDS * weights[term]);
            }
        }
        let in_path = files[file].in_path.iter().filter(|at| query.is_word(**at));
        said += WORDS_IN_PATH * in_path.map(|term| path_weights[*term]).sum::<f64>();
        *score += said / scale
            + STRANGE_NAME * (files[file].strange_words as f64).ln_1p()
            + SIZE * (length + 20.0).ln()
            + USERS * (search.users[file].len() as f64).ln_1p()
            + prior(&corpus.files[file]);
    }
}

fn add_entities(search: &Search, scores: &mut [f64]) {
    let entities = search.project.codebase().entities.iter();
    let named = entities.filter(|it| search.is_named(&it.name));
    let files: BTreeSet<_> = named
        .filter_map(|it| search.corpus.position(&it.path))
        .collect();
    files.iter().for_each(|file| scores[*file] += NAMED_ENTITY);
}

fn add_history(search: &Search, scores: &mut [f64]) {
    /// What a file without history has, so that its logarithm is finite.
    const FLOOR: f64 = 0.02;
    /// A commit this many back is half as recent as the newest.
    const HALF_AGE: f64 = 10.0;
    let mut recent = vec![FLOOR; scores.len()];
    let mut similar = vec![FLOOR; scores.len()];
    let mut all = vec![0.0; scores.len()];
    let terms = search.query.terms.len();
    let mut with_term = vec![0.0; scores.len() * terms];
    for (age, (commit, echo)) in search.commits.iter().zip(&search.echoes).enumerate() {
        let share = commit.share();
        for &file in &commit.files {
            all[file] += share;
            recent[file] += share / (1.0 + age as f64 / HALF_AGE);
            similar[file] += share * echo.likeness * echo.likeness;
            for term in &echo.terms {
                with_term[file * terms + term] += share;
            }
        }
    }
    let weights = &search.subject_weights;
    let words = weights.iter().take(search.query.words.len());
    let scale = words.sum::<f64>().max(1.0).sqrt();
    for (file, score) in scores.iter_mut().enumerate() {
        let saturated =
            |(count, weight): (&f64, &f64)| weight * count / (count + 0.5 + 0.1 * all[file]);
        let said: f64 = with_term[file * terms..]
            .iter()
            .zip(weights)
            .map(saturated)
            .sum();
        *score += RECENT_COMMITS * recent[file].ln()
            + SIMILAR_COMMITS * similar[file].ln()
            + WORDS_IN_SUBJECTS * said / scale
            + ALL_COMMITS * all[file].ln_1p();
    }
}

/// Raises the files that are near the ten best, the leaders: linked to one, changed with one, or
/// beside one. The better a leader scores, the more it gives.
fn add_nearness(search: &Search, leaders: &[usize], scores: &mut [f64]) {
    /// Pulls below these count for next to nothing.
    const SLIGHT_CHANGE: f64 = 0.02;
    const SLIGHT_TIE: f64 = 0.005;
    let files = &search.corpus.files;
    let odds = |leader: &usize| ((scores[*leader] - scores[leaders[0]]) / 2.0).exp();
    let total: f64 = leaders.iter().map(odds).sum();
    let degree = |file: usize| (search.neighbours(file).count().max(1) as f64).sqrt();
    let mut folder_sizes: FxHashMap<&str, f64> = FxHashMap::default();
    for file in files {
        *folder_sizes.entry(paths::parent(file.path)).or_default() += 1.0;
    }

    let mut near = vec![[0.0; 3]; scores.len()];
    for &leader in leaders {
        let pull = odds(&leader) / total;
        let commits = || {
            search
                .commits
                .iter()
                .filter(|it| it.files.contains(&leader))
        };
        let changes = 1.0 + commits().map(|commit| commit.share()).sum::<f64>();
        for commit in commits() {
            for &other in commit.files.iter().filter(|other| **other != leader) {
                near[other][0] += pull * commit.share() / changes;
            }
        }
        let reach = pull / degree(leader);
        for other in search
            .neighbours(leader)
            .chain(search.testers[leader].iter().copied())
        {
            near[other][1] += reach / degree(other);
        }
        let folder = paths::parent(files[leader].path);
        for other in search
            .corpus
            .in_folder(folder)
            .filter(|other| *other != leader)
        {
            near[other][2] += pull / folder_sizes[folder];
        }
    }
    for (score, [changed, linked, beside]) in scores.iter_mut().zip(near) {
        *score += CHANGES_WITH_LEADERS * (changed / SLIGHT_CHANGE).ln_1p()
            + LINKED_TO_LEADERS * (linked / SLIGHT_TIE).ln_1p()
            + BESIDE_LEADERS * (beside / SLIGHT_TIE).ln_1p();
    }
}
