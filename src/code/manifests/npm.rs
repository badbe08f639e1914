//! `package.json` and `pnpm-workspace.yaml`.

use super::{Defined, Item, Manifest, Runtime};
use crate::base::data::Node;
use crate::base::paths;

const DEPENDENCY_TABLES: [(&str, bool); 4] = [
    ("dependencies", false),
    ("peerDependencies", false),
    ("optionalDependencies", false),
    ("devDependencies", true),
];

pub(super) fn package(root: &Node, manifest: &mut Manifest) {
    manifest.repository = Item::at(root, &["repository", "url"]);
    manifest.describe(root);
    manifest
        .licenses
        .extend(Item::at(root, &["license", "type"]));
    manifest.private = root.get("private").and_then(Node::as_bool) == Some(true);
    manifest.members = Item::all(
        root.at(&["workspaces", "packages"])
            .or(root.get("workspaces")),
    );
    manifest.package_manager = Item::at(root, &["packageManager"])
        .and_then(|item| Item::new(item.text.split('@').next()?, item.line));
    manifest.require(Runtime::Node, Item::at(root, &["engines", "node"]));
    manifest.pin(Runtime::Node, Item::at(root, &["volta", "node"]));
    manifest.pin(
        Runtime::Node,
        Item::at(root, &["devEngines", "runtime", "version"]),
    );

    for (table, dev) in DEPENDENCY_TABLES {
        for entry in root.entries_at(&[table]) {
            manifest.depend(
                &entry.key,
                entry.node.as_str().unwrap_or_default(),
                dev,
                entry.line,
            );
        }
    }
    manifest.define_keys(Defined::Task, root.get("scripts"));
    manifest.define_keys(Defined::Bin, root.get("bin"));
    if let (Some(source), Some(name)) = (Item::at(root, &["bin"]), manifest.name.clone()) {
        manifest.define(
            Defined::Bin,
            paths::name(&name.text),
            &source.text,
            source.line,
        );
    }
}

pub(super) fn pnpm_workspace(root: &Node, manifest: &mut Manifest) {
    manifest.members = Item::all(root.get("packages"));
    manifest.package_manager = Item::new("pnpm", 1);
}
