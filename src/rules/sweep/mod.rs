//! Claims that start from history, and not from a doc. Once a name is known to be gone, or a value
//! to be swapped, the docs that have the word are searched for every mention of it. So no rule has
//! to foresee where a name may stand, and a doc that has none of these words costs nothing.

mod known;
mod mentions;
mod names;
mod values;

use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use known::Telling;
pub use names::{Names, Sweep};
pub use values::{Swapped, unjudged_values, values};

use crate::cache::Key;
use crate::docs::{Claim, Doc};
use crate::project::{DocFile, Project};

/// The claims that `search` finds in a doc, cached for what was `wanted`.
fn search<T: Serialize + DeserializeOwned>(
    project: &Project,
    doc: &DocFile,
    wanted: impl Hash,
    search: impl FnOnce(&Doc) -> Vec<Claim<T>>,
) -> Vec<Claim<T>> {
    let path = doc.path.as_str();
    let Some(file) = project.tree.file(path) else {
        return Vec::new();
    };
    let claims = project
        .cache
        .memo(Key::new("mentions", (path, file.id(), wanted)), || {
            let text = project.tree.text(file).unwrap_or_default();
            Doc::parse(path, &text)
                .map(|doc| search(&doc))
                .unwrap_or_default()
        });
    doc.adopt(claims)
}
