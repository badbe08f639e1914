//! Work on several docs, with what was read for each kept apart.

use crate::base::reads::{self, Reads};

/// The results for some docs, in their order, each with what was read for it alone.
#[derive(Default)]
pub struct EachDoc<T>(pub(super) Vec<(T, Reads)>);

impl<T> EachDoc<T> {
    /// `work` can keep nothing from one doc for the next but in a `Memo`, which notes reads again.
    pub fn new<D>(docs: impl IntoIterator<Item = D>, work: impl Fn(D) -> T) -> Self {
        let results = docs.into_iter().map(|doc| reads::record(|| work(doc)));
        Self(results.collect())
    }

    /// Goes on with each doc.
    pub fn then<U>(self, work: impl Fn(T) -> U) -> EachDoc<U> {
        let results = self.0.into_iter().map(|(value, mut reads)| {
            let (value, more) = reads::record(|| work(value));
            reads.add(&more);
            (value, reads)
        });
        EachDoc(results.collect())
    }

    pub fn beside<D: Copy>(self, docs: &[D]) -> EachDoc<(T, D)> {
        let pairs = self.0.into_iter().zip(docs);
        EachDoc((pairs.map(|((value, reads), doc)| ((value, *doc), reads))).collect())
    }

    /// Fills in an empty result for each doc that was left out.
    pub fn spread(self, were_asked: &[bool]) -> Self
    where
        T: Default,
    {
        let mut results = self.0.into_iter();
        let next = |was_asked: &bool| {
            was_asked
                .then(|| results.next())
                .flatten()
                .unwrap_or_default()
        };
        Self(were_asked.iter().map(next).collect())
    }

    pub fn into_values(self) -> impl Iterator<Item = T> {
        self.0.into_iter().map(|(value, reads)| {
            reads.note();
            value
        })
    }
}
