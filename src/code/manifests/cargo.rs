//! `Cargo.toml`. A field inherited from the workspace is left empty, and the root states it.

use super::{Defined, Item, Manifest, Runtime};
use crate::base::data::Node;

const DEPENDENCY_TABLES: [(&str, bool); 3] = [
    ("dependencies", false),
    ("dev-dependencies", true),
    ("build-dependencies", true),
];

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    let packages = [root.get("package"), root.at(&["workspace", "package"])];
    for package in packages.into_iter().flatten() {
        manifest.describe(package);
        manifest.require(Runtime::Rust, Item::at(package, &["rust-version"]));
    }
    manifest.private = root.at(&["package", "publish"]).and_then(Node::as_bool) == Some(false);
    manifest.members = Item::all(root.at(&["workspace", "members"]));
    for excluded in Item::all(root.at(&["workspace", "exclude"])) {
        manifest
            .members
            .extend(Item::new(&format!("!{}", excluded.text), excluded.line));
    }

    manifest.define_keys(Defined::Feature, root.get("features"));
    for (table, what) in [("bin", Defined::Bin), ("example", Defined::Example)] {
        for target in root.items_at(&[table]) {
            if let Some(name) = Item::at(target, &["name"]) {
                let source = target
                    .get("path")
                    .and_then(Node::as_str)
                    .unwrap_or_default();
                manifest.define(what, &name.text, source, name.line);
            }
        }
    }

    let features = root.entries_at(&["features"]).iter();
    let enabled: Vec<_> = features
        .flat_map(|feature| Item::all(Some(&feature.node)))
        .collect();
    let platforms = root.entries_at(&["target"]).iter().map(|entry| &entry.node);
    for holder in std::iter::once(root)
        .chain(platforms)
        .chain(root.get("workspace"))
    {
        dependencies(holder, &enabled, manifest);
    }
}

/// `enabled` is all that the features turn on.
fn dependencies(holder: &Node, enabled: &[Item], manifest: &mut Manifest) {
    for (table, dev) in DEPENDENCY_TABLES {
        for entry in holder.entries_at(&[table]) {
            let field = |key| entry.node.get(key).and_then(Node::scalar);
            let version = entry.node.as_str().or(field("version")).unwrap_or_default();
            manifest.depend(
                field("package").unwrap_or(&entry.key),
                version,
                dev,
                entry.line,
            );
            // An optional dependency is a feature too, unless one names it with `dep:`.
            let hides_it = |item: &Item| item.text.strip_prefix("dep:") == Some(&entry.key);
            if field("optional") == Some("true") && !enabled.iter().any(hides_it) {
                manifest.define(Defined::Feature, &entry.key, "", entry.line);
            }
        }
    }
}
