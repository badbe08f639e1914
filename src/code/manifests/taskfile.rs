//! `Taskfile.yml`.

use super::{Defined, Item, Manifest};
use crate::base::data::{Entry, Node};

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    manifest.define_keys(Defined::Task, root.get("tasks"));
    let tasks = root.entries_at(&["tasks"]);
    for (definition, task) in manifest.definitions.iter_mut().zip(tasks) {
        definition.what = visibility(task);
    }
    for task in tasks {
        for alias in aliases(task) {
            manifest.define_alias(visibility(task), &alias.text, alias.line);
        }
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
            manifest.define(visibility(include), &namespace.text, "", namespace.line);
            manifest.define(
                visibility(include),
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

fn visibility(entry: &Entry) -> Defined {
    match entry.node.get("internal").and_then(Node::as_bool) {
        Some(true) => Defined::InternalTask,
        _ => Defined::Task,
    }
}
