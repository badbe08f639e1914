//! An Ansible role's `defaults/` and `meta/`. Its tasks may read variables that neither lists.

use super::{Defined, Item, Manifest, Runtime};
use crate::base::data::Node;

pub(super) fn defaults(root: &Node, manifest: &mut Manifest) {
    for entry in root.entries() {
        let value = entry.node.scalar().unwrap_or_default();
        manifest.define(Defined::Input, &entry.key, value, entry.line);
    }
}

pub(super) fn meta(root: &Node, manifest: &mut Manifest) {
    let oldest = Item::at(root, &["galaxy_info", "min_ansible_version"]);
    manifest.require(Runtime::Ansible, oldest);
    for entry_point in root.entries_at(&["argument_specs"]) {
        for option in entry_point.node.entries_at(&["options"]) {
            manifest.define(Defined::Input, &option.key, "", option.line);
        }
    }
}
