//! `Taskfile.yml`.

use super::{Defined, Item, Manifest};
use crate::base::data::{Entry, Node};

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    manifest.define_keys(Defined::Task, root.get("tasks"));
    for alias in root.entries_at(&["tasks"]).iter().flat_map(aliases) {
        manifest.define(Defined::Task, &alias.text, "", alias.line);
    }
    for include in root.entries_at(&["includes"]) {
        let file = include
            .node
            .get("taskfile")
            .unwrap_or(&include.node)
            .as_str()
            .unwrap_or_default();
        if include.node.get("flatten").and_then(Node::as_bool) == Some(true) {
            manifest.includes.extend(Item::new(file, include.line));
        }
        for namespace in aliases(include)
            .into_iter()
            .chain(Item::new(&include.key, include.line))
        {
            manifest.define(Defined::Task, &namespace.text, "", namespace.line);
            manifest.define(
                Defined::Task,
                &format!("{}:*", namespace.text),
                file,
                namespace.line,
            );
        }
    }
}

fn aliases(entry: &Entry) -> Vec<Item> {
    Item::all(entry.node.get("aliases"))
}
