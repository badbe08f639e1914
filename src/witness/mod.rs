//! What proves a claim wrong.

mod finding;

pub use finding::{Evidence, Finding, Witness};
