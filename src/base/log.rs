//! Messages on standard error.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::text;

static VERBOSE: AtomicBool = AtomicBool::new(false);
static TALLIES: Mutex<BTreeMap<String, (usize, usize)>> = Mutex::new(BTreeMap::new());

pub fn set_verbose(verbose: bool) {
    VERBOSE.store(verbose, Ordering::Relaxed);
}

/// Says something that the user should know, in one line.
pub fn notice(message: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "truedoc: {}", text::inert(message));
}

/// The same, for what a command may come across several times.
pub fn notice_once(message: &str) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID
        .lock()
        .is_ok_and(|mut said| said.insert(message.to_owned()))
    {
        notice(message);
    }
}

/// Says something under `--verbose`.
pub fn detail(message: &str) {
    if VERBOSE.load(Ordering::Relaxed) {
        notice(message);
    }
}

/// Counts how many results of a kind came from the cache, and how many were worked out.
pub fn tally(kind: &str, reused: usize, extracted: usize) {
    if VERBOSE.load(Ordering::Relaxed)
        && let Ok(mut tallies) = TALLIES.lock()
    {
        let counts = tallies.entry(kind.to_owned()).or_default();
        *counts = (counts.0 + reused, counts.1 + extracted);
    }
}

pub fn print_tallies() {
    let tallies = TALLIES
        .lock()
        .map(|mut tallies| std::mem::take(&mut *tallies));
    for (kind, (reused, extracted)) in tallies.unwrap_or_default() {
        if reused + extracted > 0 {
            notice(&format!("{kind}: {reused} reused, {extracted} extracted"));
        }
    }
}
