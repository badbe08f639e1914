//! mise's configuration: its tasks, and the tools that it pins.

use super::{Defined, Item, Manifest, Runtime};
use crate::base::data::Node;

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    manifest.define_keys(Defined::Task, root.get("tasks"));
    for task in root.entries_at(&["tasks"]) {
        for alias in Item::all(task.node.get("alias")) {
            manifest.define_alias(Defined::Task, &alias.text, alias.line);
        }
    }
    if let Some(includes) = root.at(&["task_config", "includes"]) {
        manifest.leave_open(Defined::Task, includes.line);
    }
    for tool in root.entries_at(&["tools"]) {
        let Some(runtime) = Runtime::named(&tool.key) else {
            continue;
        };
        for version in Item::all(tool.node.get("version").or(Some(&tool.node))) {
            manifest.pin(runtime, Some(version));
        }
    }
}
