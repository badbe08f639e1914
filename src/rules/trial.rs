//! The steps from all docs' claims to each doc's verdicts. Every step keeps its result for each doc
//! apart, and a commit redoes it only for the docs whose reads it touched. What one doc tells about
//! another goes through a table.

use serde::Serialize;

use super::ALL;
use super::hearing::Hearings;
use super::judging::{Judged, settle};
use super::sweep::{self, Names, Swapped};
use crate::base::parallel;
use crate::project::{DocFile, EachDoc, Project, Recalled};

pub struct Trial<'a> {
    project: &'a Project,
    /// Empty if no rule is on.
    docs: Vec<&'a DocFile>,
    hearings: Vec<Hearings<'a>>,
    names: Names<'a>,
    swapped: Vec<Recalled<Vec<Swapped>>>,
}

impl<'a> Trial<'a> {
    pub fn new(project: &'a Project) -> Self {
        let is_on = |rule: &usize| project.settings.is_on(ALL[*rule].name);
        let rules = || (0..ALL.len()).filter(is_on);
        let docs: Vec<_> = (project.docs().iter().filter(|_| rules().next().is_some())).collect();
        let rules_of = |doc: &&DocFile| Vec::from_iter(rules().filter(|it| doc.has_claims(*it)));
        let rules_of =
            project.recall_each("rules of a doc", &docs, |it| EachDoc::new(it, rules_of));
        let mut asked = vec![Vec::new(); ALL.len()];
        for (doc, rules) in docs.iter().zip(&rules_of) {
            (rules.value().into_iter()).for_each(|rule| asked[rule].push(*doc));
        }
        let asked = asked
            .into_iter()
            .enumerate()
            .filter(|(rule, _)| is_on(rule));
        let hear = |(rule, docs)| Hearings::new(project, rule, docs);
        let (hearings, swapped) = parallel::join(
            || parallel::map(asked.collect(), hear),
            || project.recall_each("verdicts of swaps", &docs, |it| sweep::values(project, it)),
        );
        let tellings = || {
            // A doc may be new, or gain its first claim for a rule.
            project.docs();
            rules_of.iter().for_each(|it| _ = it.value());
            let by_rule = ALL.iter().enumerate().filter(|(rule, _)| is_on(rule));
            let all = by_rule.zip(&hearings).flat_map(|((rule, _), hearings)| {
                hearings.all.iter().map(move |it| (rule, it.first()))
            });
            all.collect()
        };
        Self {
            names: Names::new(project, &docs, &tellings),
            project,
            docs,
            hearings,
            swapped,
        }
    }

    /// What `sum` makes of each doc's verdicts. It must read nothing but through the project.
    pub fn sum_up<T: Serialize>(&self, sum: impl Fn(Vec<Judged>) -> T) -> Vec<Recalled<T>> {
        self.project
            .recall_each("sum of a doc", &self.docs, |docs| {
                let sweep = self.names.sweep();
                EachDoc::new(docs, |doc| sum(self.judged(doc, &sweep, false)))
            })
    }

    /// The verdicts on one doc, with the evidence of those that hold.
    pub fn explained(&self, doc: &DocFile) -> Vec<Judged> {
        match self.docs.is_empty() {
            true => Vec::new(),
            false => self.judged(doc, &self.names.sweep(), true),
        }
    }

    fn judged(&self, doc: &DocFile, sweep: &sweep::Sweep, afresh: bool) -> Vec<Judged> {
        let project = self.project;
        let by_rule = self
            .hearings
            .iter()
            .map(|it| it.judged(project, doc, afresh));
        let mut judged: Vec<_> = by_rule.flatten().collect();
        let swapped = &self.swapped[self.docs.partition_point(|it| it.path < doc.path)];
        let names = sweep.judged(doc, &judged);
        let values = sweep::unjudged_values(project, doc, swapped.value(), &judged);
        judged
            .extend((names.into_iter().chain(values)).filter(|it| project.settings.is_on(it.rule)));
        settle(project, doc, judged)
    }
}
