//! Plumbing that every layer uses. It knows nothing of git, docs or code.

pub mod data;
pub mod diff;
pub mod disk;
pub mod edit;
pub mod fault;
pub mod log;
pub mod memo;
pub mod names;
pub mod order;
pub mod parallel;
pub mod paths;
pub mod phrases;
pub mod progress;
pub mod reads;
pub mod rewrite;
pub mod secrets;
pub mod text;
