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
