//! Where a prompt's terms occur: in the files' text, in their paths, and in the interface strings
//! that they show.

use rustc_hash::FxHashMap;

use super::corpus::Corpus;
use super::index::Hit;
use super::prompt::Query;
use super::strings::{self, Message};
use super::{links, words};
use crate::base::names::fold;
use crate::base::order::Order;
use crate::base::paths;
use crate::cache;
use crate::project::Project;
use crate::repo::File;

/// A phrase counts for less than a word, since its words count as well.
const PHRASE_SHARE: f64 = 0.4;
/// How many of the best interface strings are followed into the code.
const MAX_MESSAGES: usize = 24;
/// A string that more files use, such as "Save", leads nowhere.
const MAX_USERS: usize = 10;

#[derive(Default)]
pub struct Match {
    /// One for each of the query's terms.
    pub hits: Vec<Hit>,
    pub in_path: Vec<usize>,
    /// The positions in `Matches::shown` of the strings that it uses, best first.
    pub shows: Vec<usize>,
    /// How many words of its name the prompt lacks.
    pub strange_words: usize,
}

/// An interface string that has some of the prompt's terms.
pub struct Shown<'a> {
    pub path: &'a str,
    pub line: u32,
    pub text: String,
    pub terms: Vec<usize>,
}

pub struct Matches<'a> {
    pub files: Vec<Match>,
    pub shown: Vec<Shown<'a>>,
    /// For each term, the first interface string that has it, whether or not code uses that.
    pub in_catalogue: Vec<Option<(&'a str, u32)>>,
    /// How many catalogues were searched.
    pub catalogues: usize,
    /// For each term, how much it tells files apart. Zero if no file has it.
    pub weights: Vec<f64>,
}

impl<'a> Matches<'a> {
    pub fn find(project: &Project, corpus: &Corpus<'a>, query: &Query) -> Self {
        let mut folders = FxHashMap::default();
        let files = corpus.files.iter().map(|file| {
            let folder = paths::parent(file.path);
            let in_folder = folders
                .entry(folder)
                .or_insert_with(|| query.within(folder));
            let mut in_path = query.within(paths::name(file.path));
            in_path.extend(in_folder.iter());
            in_path.sort_unstable();
            in_path.dedup();
            let name = words::pieces(links::known_as(file.path).0);
            let is_strange =
                |word: &words::Piece| !query.terms.contains(&words::Stem::of(word.text).term);
            Match {
                hits: file.index.hits(&query.terms).collect(),
                in_path,
                shows: Vec::new(),
                strange_words: name.filter(is_strange).count(),
            }
        });
        let mut matches = Self {
            files: files.collect(),
            shown: Vec::new(),
            in_catalogue: vec![None; query.terms.len()],
            catalogues: 0,
            weights: Vec::new(),
        };
        matches.follow_strings(project, corpus, query);
        let counts = count(corpus, query, |file, term| matches.has(file, term));
        matches.weights = weights(query, corpus.ranked().count(), &counts);
        matches
    }

    /// How often a file has a term, in its text and in the strings that it shows.
    pub fn count(&self, file: usize, term: usize) -> usize {
        let file = &self.files[file];
        let shown = file.shows.iter().map(|at| &self.shown[*at]);
        usize::from(file.hits[term].count) + shown.filter(|it| it.terms.contains(&term)).count()
    }

    pub fn has(&self, file: usize, term: usize) -> bool {
        self.count(file, term) > 0 || self.files[file].in_path.contains(&term)
    }

    /// The sum of these terms' weights.
    pub fn weigh(&self, terms: &[usize]) -> f64 {
        terms.iter().map(|term| self.weights[*term]).sum()
    }

    fn follow_strings(&mut self, project: &Project, corpus: &Corpus<'a>, query: &Query) {
        let counts = count(corpus, query, |file, term| self.has(file, term));
        let total = corpus.ranked().count();
        let unknown = counts[..query.words.len()].iter().filter(|n| **n == 0);
        let is_foreign = 2 * unknown.count() >= query.words.len()
            || query.words.iter().any(|key| !key.text.is_ascii());
        let translations = corpus.translations.iter().filter(|_| is_foreign);
        let files: Vec<&'a File> = corpus
            .catalogues
            .iter()
            .chain(translations)
            .copied()
            .collect();
        let scanned = project.scan("search strings", &files, strings::extract);

        // Here a word that the code lacks is the rarest of all.
        let counts: Vec<_> = counts.iter().map(|count| (*count).max(1)).collect();
        let weights = weights(query, total, &counts);
        let mut found = Vec::new();
        for (file, bytes) in files.iter().zip(&scanned) {
            let Ok(bytes) = bytes else { continue };
            self.catalogues += 1;
            for message in cache::section::<Vec<Message>>(bytes) {
                let terms = (0..query.terms.len()).filter(|at| message.has(query.terms[*at]));
                let terms: Vec<_> = terms.collect();
                for term in &terms {
                    self.in_catalogue[*term].get_or_insert((&file.path, message.line));
                }
                let weight: f64 = terms.iter().map(|term| weights[*term]).sum();
                if weight > 0.0 {
                    let score = weight / (f64::from(message.words) + 3.0).sqrt();
                    found.push((score, file.path.as_str(), message, terms));
                }
            }
        }
        found.order_by(|a, b| b.0.total_cmp(&a.0));
        let mut followed = Vec::new();
        for (_, path, message, terms) in found {
            let key = message.key_terms();
            if followed.len() == MAX_MESSAGES {
                break;
            } else if key.is_empty() || followed.contains(&key) {
                continue;
            }
            let uses = |file: &usize| {
                corpus.files[*file]
                    .index
                    .hits(&key)
                    .all(|hit| hit.count > 0)
            };
            let users: Vec<_> = corpus.ranked().filter(uses).take(MAX_USERS + 1).collect();
            followed.push(key);
            if users.len() <= MAX_USERS {
                // A file with `pot.fire` and `fire.soon` has the terms of `pot.fire_soon` too.
                let whole = fold(message.key);
                let spells_key = |file: &usize| {
                    let text = project.text(corpus.files[*file].path).and_then(Result::ok);
                    text.is_some_and(|it| fold(&it).contains(&whole))
                };
                for user in users.into_iter().filter(spells_key) {
                    self.files[user].shows.push(self.shown.len());
                }
                self.shown.push(Shown {
                    path,
                    line: message.line,
                    text: message.text.to_owned(),
                    terms,
                });
            }
        }
    }
}

/// For each term, how many files other than tests have it.
pub fn count(corpus: &Corpus, query: &Query, has: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let holders = |term| corpus.ranked().filter(|file| has(*file, term)).count();
    (0..query.terms.len()).map(holders).collect()
}

/// BM25's inverse document frequency of each term, given how many of `total` documents have it.
pub fn weights(query: &Query, total: usize, counts: &[usize]) -> Vec<f64> {
    let weight = |(term, &count): (usize, &usize)| {
        let rarity = ((total.max(count) as f64 + 1.0) / (count as f64 + 0.5)).ln();
        match count {
            0 => 0.0,
            _ if query.is_word(term) => rarity,
            _ => rarity * PHRASE_SHARE,
        }
    };
    counts.iter().enumerate().map(weight).collect()
}
