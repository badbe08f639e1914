//! What proves a claim wrong (its *witness*), and which proof is enough. Rules say which names to
//! compare, and the proofs are written once, here: a commit removed the name; it is a *slip*, or
//! typo, for a real one; or a *closed list*, one that is known to be complete, lacks it.
//!
//! A removed name's *heir* is what it was renamed to. A *namesake* is an unrelated thing with the
//! same name. `docs/glossary.md` has the other terms.

mod departure;
mod finding;
mod gone;
pub mod joined;
pub mod mend;
pub mod neighbours;
pub mod policy;
mod removal;
pub mod slip;
pub mod stated;
pub mod swapped;
mod vanished;
mod verdict;

pub use departure::is_a_sister;
pub use finding::{Evidence, Finding, Witness};
pub use mend::Mend;
pub use removal::{Removal, Tracer};
pub use vanished::OwnNames;
pub use verdict::{Reason, Refutation, Ruling, Verdict, holds};
