//! `pubspec.yaml`, of Dart and Flutter, and the scripts of Melos.

use super::{Defined, Item, Manifest, Runtime};
use crate::base::data::Node;

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    manifest.describe(root);
    manifest.private = root.get("publish_to").and_then(Node::as_str) == Some("none");
    manifest.members = Item::all(root.get("workspace"));
    manifest.require(Runtime::Dart, Item::at(root, &["environment", "sdk"]));
    manifest.require(
        Runtime::Flutter,
        Item::at(root, &["environment", "flutter"]),
    );
    manifest.define_keys(Defined::Bin, root.get("executables"));
    if let Some(settings) = root.get("melos") {
        melos(settings, manifest);
    }
    for (table, dev) in [("dependencies", false), ("dev_dependencies", true)] {
        for entry in root.entries_at(&[table]) {
            let version = entry.node.scalar().unwrap_or_default();
            manifest.depend(&entry.key, version, dev, entry.line);
        }
    }
}

pub(super) fn melos(root: &Node, manifest: &mut Manifest) {
    manifest.define_keys(Defined::Script, root.get("scripts"));
}
