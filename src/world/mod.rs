//! Tables of what is so in every project. No rule holds such knowledge in a branch.

pub mod packages;
pub mod ports;
pub mod sites;
pub mod tools;
pub mod variables;
pub mod words;
