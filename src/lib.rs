//! truedoc keeps what a repository says about itself true. `docs/architecture.md` is the map.
//!
//! This is a library only so that the fuzzer can reach the parsers. It has no public interface.

mod cache;
mod cli;
mod code;
mod context;
mod data;
mod disk;
mod docs;
mod fault;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod gather;
mod history;
mod hook;
mod log;
mod news;
mod parallel;
mod paths;
mod progress;
mod project;
mod repo;
mod report;
mod rewrite;
mod rules;
mod settings;
mod subject;
mod text;
mod watcher;

pub use cli::main;
