//! The claims that a rule is asked about.

use crate::docs::Claim;
use crate::project::{EachDoc, Table};
use crate::witness::Verdict;

/// A verdict for each claim, doc by doc, with what was read for each doc.
pub type Verdicts = EachDoc<Vec<Verdict>>;

/// After a commit, these are the claims of the few docs whose verdicts it may have changed. What a
/// rule reads within `each` or `each_doc` counts for that doc, and anything else for all of them.
pub struct Docket<'a, T> {
    /// In the order of their paths. Each has at least one claim.
    pub(super) docs: &'a [Vec<Claim<T>>],
    /// What [`Rule::learn`](super::Rule::learn) made of all docs.
    pub lessons: &'a Table,
}

impl<'a, T> Docket<'a, T> {
    pub fn each(&self, judge: impl Fn(&'a Claim<T>) -> Verdict) -> Verdicts {
        self.each_doc(|claims| claims.iter().map(&judge).collect())
    }

    pub fn each_doc(&self, judge: impl Fn(&'a [Claim<T>]) -> Vec<Verdict>) -> Verdicts {
        EachDoc::new(self.docs.iter().map(Vec::as_slice), judge)
    }
}
