//! Answers that are kept for one run, because many claims ask the same question.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn get<Q>(&self, question: &Q, work: impl FnOnce() -> V) -> V
    where
        K: Borrow<Q>,
        Q: ToOwned<Owned = K> + Hash + Eq + ?Sized,
    {
        let known = self.0.borrow().get(question).cloned();
        known.unwrap_or_else(|| {
            let answer = work();
            (self.0.borrow_mut()).insert(question.to_owned(), answer.clone());
            answer
        })
    }
}
