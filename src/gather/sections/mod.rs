//! The report's sections: one file each, from a finished search to cited statements.

mod constraints;
mod entities;
mod guides;
mod missing;
mod patterns;
mod related;
mod similar;

pub use constraints::constraints;
pub use entities::entities;
pub use missing::{missing, searched};
pub use patterns::patterns;
pub use related::related;
pub use similar::similar;

use crate::base::order::Order;
use crate::context::markdown::{code, plain};

/// Joins the first few items, and says how many more there are.
pub fn capped(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Names from the repository, as a capped list of code spans.
pub fn names(names: impl IntoIterator<Item = impl AsRef<str>>, most: usize) -> String {
    capped(names.into_iter().map(|name| code(name.as_ref())), most)
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", plain(text))
}

/// The items with the highest scores, best first. Ties keep their order.
fn best<T>(scored: impl IntoIterator<Item = (f64, T)>, most: usize) -> Vec<T> {
    let mut scored: Vec<_> = scored.into_iter().collect();
    scored.order_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(most).map(|(_, it)| it).collect()
}
