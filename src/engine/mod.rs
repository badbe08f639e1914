//! Opens what is to be checked, runs the rules and the context on it, and tells what is new.

mod baseline;
mod causes;
mod checkout;
mod conceal;
mod delta;
mod edits;
mod ignoring;
mod notes;
mod novelty;
mod omissions;
mod outcome;
mod report;
mod selection;
mod session;
mod unread;
mod why;

pub use baseline::Baseline;
pub use causes::Cause;
pub use checkout::{Checkout, Target};
pub use conceal::is_concealed;
pub use edits::realigned;
pub use notes::Note;
pub use novelty::Identity;
pub use report::Report;
pub use selection::Selection;
pub use session::Session;
pub use unread::{Gap, Unread};
pub use why::Explained;

#[cfg(any(test, fuzzing))]
pub use checkout::Checked;
