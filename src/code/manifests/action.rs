//! A GitHub Action's `action.yml`, which lists all its inputs.

use super::{Defined, Manifest};
use crate::base::data::Node;

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    let Some(runs) = root.entry("runs") else {
        return;
    };
    let name = root.get("name").and_then(Node::as_str).unwrap_or_default();
    manifest.define(Defined::Module, name, "", runs.line);
    for (table, what) in [("inputs", Defined::Input), ("outputs", Defined::Output)] {
        for entry in root.entries_at(&[table]) {
            let description = entry.node.get("description").and_then(Node::as_str);
            manifest.define(
                what,
                &entry.key,
                description.unwrap_or_default(),
                entry.line,
            );
        }
    }
}
