//! `_extracted-codebase.md`: the evidence of all files, joined into one model.

mod model;
mod shape;
mod stack;

pub use model::*;

use crate::project::Project;

pub fn build(_project: &Project) -> Codebase {
    Codebase::default()
}
