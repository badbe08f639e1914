//! A progress bar on a terminal, once a run has lasted long enough to be felt.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

static START: Mutex<Option<Instant>> = Mutex::new(None);

/// Marks the start of a run. Without it, or without a terminal, no bar is ever drawn.
pub fn restart() {
    if let Ok(mut start) = START.lock() {
        *start = std::io::stderr().is_terminal().then(Instant::now);
    }
}

/// One stretch of work. Its bar goes when it is dropped.
pub struct Progress {
    kind: String,
    total: usize,
    start: Option<Instant>,
    done: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new(kind: &str, total: usize) -> Self {
        let start = START.lock().ok().and_then(|start| *start);
        Self {
            kind: kind.to_owned(),
            total,
            start,
            done: AtomicU64::new(0),
            bar: OnceLock::new(),
        }
    }

    pub fn advance(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if self.start.is_some_and(|start| start.elapsed() > PATIENCE) {
            self.bar.get_or_init(|| self.draw()).set_position(done);
        }
    }

    fn draw(&self) -> ProgressBar {
        let style = ProgressStyle::with_template("truedoc: {msg} [{bar:30}] {pos}/{len}")
            .expect("the template is valid");
        let bar = ProgressBar::new(self.total as u64).with_style(style.progress_chars("=> "));
        bar.with_message(self.kind.clone())
            .with_finish(ProgressFinish::AndClear)
    }
}
