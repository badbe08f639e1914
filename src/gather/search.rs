//! One prompt's search of one snapshot: all that the ranking and the report's sections draw on.

use super::commits::{self, Past};
use super::corpus::Corpus;
use super::index::Standing;
use super::kind::Kind;
use super::matches::{self, Matches};
use super::prompt::Query;
use super::{links, rank, words};
use crate::project::Project;

/// How many terms a subject of usual length has, pairs included.
const USUAL_SUBJECT_TERMS: f64 = 14.0;

const BEST_FILES: usize = 4;

/// What a commit's subject has of the prompt.
pub struct Echo {
    pub terms: Vec<usize>,
    /// About 1 for the same words, and 0 for none of them.
    pub likeness: f64,
}

pub struct Search<'a> {
    pub project: &'a Project,
    pub query: Query,
    pub corpus: Corpus<'a>,
    pub matches: Matches<'a>,
    /// For each file: those that it uses, those that use it, and the tests that do.
    pub uses: Vec<Vec<usize>>,
    pub users: Vec<Vec<usize>>,
    pub testers: Vec<Vec<usize>>,
    pub commits: Vec<Past>,
    pub commits_read: usize,
    /// One for each commit.
    pub echoes: Vec<Echo>,
    /// For each term, how much it tells commits apart.
    pub subject_weights: Vec<f64>,
    /// The result, best first.
    pub related: Vec<usize>,
    pub tests: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn run(project: &'a Project, prompt: &str) -> Self {
        let query = Query::new(prompt);
        let corpus = Corpus::load(project);
        let matches = Matches::find(project, &corpus, &query);
        let (commits, commits_read) = commits::load(project, &corpus);
        let (echoes, subject_weights) = echoes(&query, &commits);
        let uses = links::resolve(&corpus.files);
        let mut users = vec![Vec::new(); uses.len()];
        let mut testers = users.clone();
        for (user, used) in uses.iter().enumerate() {
            let is_test = corpus.files[user].kind == Kind::Test;
            let lists = if is_test { &mut testers } else { &mut users };
            used.iter().for_each(|file| lists[*file].push(user));
        }
        let mut search = Self {
            project,
            query,
            corpus,
            matches,
            uses,
            users,
            testers,
            commits,
            commits_read,
            echoes,
            subject_weights,
            related: Vec::new(),
            tests: Vec::new(),
        };
        (search.related, search.tests) = rank::rank(&search);
        search
    }

    pub fn path(&self, file: usize) -> &'a str {
        self.corpus.files[file].path
    }

    /// The weight of all the prompt's words.
    pub fn weight(&self) -> f64 {
        let words = self.matches.weights.iter().take(self.query.words.len());
        words.sum()
    }

    pub fn neighbours(&self, file: usize) -> impl Iterator<Item = usize> {
        self.uses[file].iter().chain(&self.users[file]).copied()
    }

    pub fn is_related(&self, path: &str) -> bool {
        self.related.iter().any(|file| self.path(*file) == path)
    }

    /// The few files that the feature will most likely change.
    pub fn best_files(&self) -> &[usize] {
        &self.related[..self.related.len().min(BEST_FILES)]
    }

    /// A line on which a file's code has these words, perhaps within a longer name.
    pub fn line_with(&self, file: usize, words: &str) -> Option<u32> {
        let terms = words::phrase(words);
        let hits: Vec<_> = self.corpus.files[file].index.hits(&terms).collect();
        let is_whole = hits.iter().all(|hit| hit.standing > Standing::Comment);
        hits.iter().map(|hit| hit.line).max().filter(|_| is_whole)
    }

    /// The same, if the file also has exactly this name.
    pub fn line_naming(&self, file: usize, name: &str) -> Option<u32> {
        let source = self.project.code().file(self.path(file))?;
        self.line_with(file, name).filter(|_| source.mentions(name))
    }

    /// The first of the best files whose code has the name, and the line.
    pub fn best_naming(&self, name: &str) -> Option<(&'a str, u32)> {
        let place = |file: &usize| Some((self.path(*file), self.line_naming(*file, name)?));
        self.best_files().iter().find_map(place)
    }

    /// Like `fit`, for a name in a file. In the best files, one telling word is enough.
    pub fn fit_in(&self, path: &str, name: &str) -> Option<f64> {
        self.fit(name).or_else(|| {
            self.best_files()
                .iter()
                .find(|it| self.path(**it) == path)?;
            let weight = self.weigh(name);
            self.is_telling(weight)
                .then(|| weight / words::pieces(name).count() as f64)
        })
    }

    /// The weight of the prompt's terms that a text has.
    pub fn weigh(&self, text: &str) -> f64 {
        self.matches.weigh(&self.query.within(text))
    }

    /// The mean weight of the prompt's words.
    pub fn usual_weight(&self) -> f64 {
        self.weight() / self.query.words.len().max(1) as f64
    }

    /// Is this more than the prompt's commonplace words weigh?
    pub fn is_telling(&self, weight: f64) -> bool {
        weight > 0.0 && weight >= 0.8 * self.usual_weight()
    }

    /// How well a name answers the prompt, if it has two of its words or the only one.
    pub fn fit(&self, name: &str) -> Option<f64> {
        let terms = self.query.within(name);
        let words = terms
            .iter()
            .filter(|term| self.query.is_word(**term))
            .count();
        // A phrase may be written as one word.
        let words = if words == 0 && !terms.is_empty() {
            2
        } else {
            words
        };
        let strange = words::pieces(name).count().saturating_sub(words);
        (words >= self.query.words.len().clamp(1, 2))
            .then(|| self.matches.weigh(&terms) / (1.0 + strange as f64 / 2.0))
    }

    /// Is every word of this name the prompt's?
    pub fn is_named(&self, name: &str) -> bool {
        let is_asked = |term| self.query.terms.contains(&term);
        let mut words = words::pieces(name).peekable();
        words.peek().is_some() && words.all(|word| is_asked(words::Stem::of(word.text).term))
            || matches!(words::phrase(name)[..], [pair] if is_asked(pair))
    }
}

fn echoes(query: &Query, commits: &[Past]) -> (Vec<Echo>, Vec<f64>) {
    let held: Vec<_> = commits.iter().map(|it| query.among(&it.terms)).collect();
    let mut counts = vec![0; query.terms.len()];
    held.iter().flatten().for_each(|term| counts[*term] += 1);
    let weights = matches::weights(query, commits.len(), &counts);
    let whole = weights.iter().take(query.words.len()).sum::<f64>().max(1.0);
    let echo = |(terms, commit): (Vec<usize>, &Past)| {
        let weight: f64 = terms.iter().map(|term| weights[*term]).sum();
        let length = 0.5 + 0.5 * commit.terms.len() as f64 / USUAL_SUBJECT_TERMS;
        Echo {
            likeness: weight / whole / length.sqrt(),
            terms,
        }
    };
    (held.into_iter().zip(commits).map(echo).collect(), weights)
}
