//! What proves a claim wrong, and which proof is enough. Rules say which names to compare; how a
//! removal, a slip or a closed list is established is written once, here.

mod departure;
mod finding;
mod gone;
pub mod joined;
pub mod mend;
pub mod neighbours;
pub mod policy;
mod removal;
pub mod slip;
mod stated;
pub mod swapped;
mod vanished;
mod verdict;

pub use departure::is_a_sister;
pub use finding::{Evidence, Finding, Witness};
pub use mend::Mend;
pub use removal::{Removal, Tracer};
pub use vanished::OwnNames;
pub use verdict::{Reason, Refutation, Ruling, Verdict, holds};
