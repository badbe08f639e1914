//! `deno.json`.

use super::{Defined, Manifest};
use crate::base::data::Node;

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    for task in root.entries_at(&["tasks"]) {
        let command = task.node.get("command").unwrap_or(&task.node).as_str();
        manifest.define(
            Defined::Task,
            &task.key,
            command.unwrap_or_default(),
            task.line,
        );
    }
}
