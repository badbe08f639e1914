//! Answers that are kept for one run, because many claims ask the same question. Each one who asks
//! is noted to have read all that the answer rests on, which a plain cell or map would hide.

use std::borrow::Borrow;
use std::cell::{OnceCell, RefCell};
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::reads::{self, Reads};

/// A value with the reads behind it.
pub struct Answer<T>(T, Reads);

impl<T> Answer<T> {
    pub fn new(work: impl FnOnce() -> T) -> Self {
        let (value, reads) = reads::record(work);
        Self(value, reads.compact())
    }

    pub fn read(&self) -> &T {
        self.1.note();
        &self.0
    }
}

pub struct Memo<K, V>(RefCell<FxHashMap<K, Answer<V>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// The answer must depend on nothing of the asker's but the question.
    pub fn get<Q>(&self, question: &Q, work: impl FnOnce() -> V) -> V
    where
        K: Borrow<Q>,
        Q: ToOwned<Owned = K> + Hash + Eq + ?Sized,
    {
        let known = self.0.borrow().get(question).map(|it| it.read().clone());
        known.unwrap_or_else(|| {
            let answer = Answer::new(work);
            let value = answer.read().clone();
            self.0.borrow_mut().insert(question.to_owned(), answer);
            value
        })
    }
}

/// The same for a single question.
pub struct Lazy<T>(OnceCell<Answer<T>>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(OnceCell::new())
    }
}

impl<T> Lazy<T> {
    pub fn get(&self, work: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Answer::new(work)).read()
    }
}
