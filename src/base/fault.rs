//! Turning a panic into an error, so that it ends one piece of work and not the user's commit.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};

use crate::base::log;

/// From now on, a panic's details are printed only under `--verbose`.
pub fn hush() {
    panic::set_hook(Box::new(|details| log::detail(&details.to_string())));
}

pub fn contained<T>(work: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| anyhow!("truedoc has a bug here; `--verbose --no-cache` shows where"))
}

/// Ends the run with this code, and not with a crash, if another program cuts a mapped file short.
#[cfg(unix)]
pub fn end_on_lost_mapping(code: i32) {
    use signal_hook::low_level;
    const MESSAGE: &[u8] = b"truedoc: the cache was cut short while it was read; run again\n";
    let end = move || {
        // SAFETY: standard error stays open as long as the process.
        let stderr = unsafe { std::os::fd::BorrowedFd::borrow_raw(2) };
        let _ = rustix::io::write(stderr, MESSAGE);
        low_level::exit(code)
    };
    // SAFETY: `write` and `_exit` may be called in a signal handler.
    let _ = unsafe { low_level::register(signal_hook::consts::SIGBUS, end) };
}

/// Windows lets nobody shorten a mapped file.
#[cfg(not(unix))]
pub fn end_on_lost_mapping(_: i32) {}
