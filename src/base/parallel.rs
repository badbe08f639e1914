//! Running a few large tasks side by side.
//!
//! These are plain threads. A task may wait for a part of the `Project` that another is working
//! out with rayon, and on rayon's own threads that wait could block the very work it waits for.

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};

use super::order::Order;
use super::reads;

/// Each task's result, in the order of the tasks.
pub fn map<T: Send, R: Send>(tasks: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let helpers = 1..cores.min(tasks.len());
    let waiting = Mutex::new(tasks.into_iter().enumerate());
    let next = || (waiting.lock().unwrap_or_else(PoisonError::into_inner)).next();
    let take_turns = || {
        let turns = std::iter::from_fn(next).map(|(index, task)| (index, work(task)));
        turns.collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let helpers: Vec<_> = helpers.map(|_| start(scope, take_turns)).collect();
        let mut results = take_turns();
        results.extend(helpers.into_iter().flat_map(|finish| finish()));
        results
    });
    results.order_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

pub fn join<A, B: Send>(here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let finish = start(scope, beside);
        (here(), finish())
    })
}

/// Gives a way to wait for the result. What the task read then counts as read by this thread.
fn start<'s, R: Send + 's>(
    scope: &'s Scope<'s, '_>,
    task: impl FnOnce() -> R + Send + 's,
) -> impl FnOnce() -> R {
    let thread = scope.spawn(|| reads::record(task));
    || {
        let (result, reads) = thread.join().unwrap_or_else(|panic| resume_unwind(panic));
        reads.note();
        result
    }
}
