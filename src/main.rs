//! truedoc keeps what a repository says about itself true. `docs/architecture.md` is the map.

mod cache;
mod cli;
mod code;
mod context;
mod data;
mod disk;
mod docs;
mod gather;
mod history;
mod hook;
mod log;
mod news;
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

fn main() -> std::process::ExitCode {
    cli::main()
}
