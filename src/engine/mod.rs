//! Opens what is to be checked, runs the rules and the context on it, and tells what is new.

mod baseline;
mod checkout;
mod conceal;
mod delta;
mod novelty;
mod session;

pub use baseline::Report;
pub use checkout::{Checkout, Target};
pub use conceal::is_concealed;
pub use novelty::Identity;
pub use session::Session;

#[cfg(any(test, fuzzing))]
pub use checkout::Checked;
