//! What a file shows about the product: its data model, roles, routes and integrations.

mod facts;

pub use facts::*;
