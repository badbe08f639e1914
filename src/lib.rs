//! truedoc keeps what a repository says about itself true. `docs/architecture.md` is the map.
//!
//! This is a library only so that the fuzzer can reach the parsers. It has no public interface.

mod affected;
mod base;
mod cache;
mod cli;
mod code;
mod context;
mod docs;
mod engine;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod gather;
mod history;
mod hook;
mod lsp;
mod project;
mod repo;
mod report;
mod rules;
mod settings;
mod watcher;
mod witness;
mod world;

pub use cli::main;
