//! `pubspec.yaml`, of Dart and Flutter.

use super::{Item, Manifest};
use crate::base::data::Node;

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    manifest.describe(root);
    manifest.private = root.get("publish_to").and_then(Node::as_str) == Some("none");
    manifest.members = Item::all(root.get("workspace"));
    for (table, dev) in [("dependencies", false), ("dev_dependencies", true)] {
        for entry in root.entries_at(&[table]) {
            let version = entry.node.scalar().unwrap_or_default();
            manifest.depend(&entry.key, version, dev, entry.line);
        }
    }
}
