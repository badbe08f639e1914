//! `composer.json`.

use super::{Defined, Item, Manifest, Runtime};
use crate::base::data::Node;
use crate::base::paths;

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    manifest.describe(root);
    manifest.private = root.get("type").and_then(Node::as_str) == Some("project");
    manifest.repository = Item::at(root, &["support", "source"]);
    manifest.require(Runtime::Php, Item::at(root, &["require", "php"]));
    for (table, dev) in [("require", false), ("require-dev", true)] {
        // Names without a vendor are PHP itself and its extensions.
        for entry in root
            .entries_at(&[table])
            .iter()
            .filter(|entry| entry.key.contains('/'))
        {
            manifest.depend(
                &entry.key,
                entry.node.as_str().unwrap_or_default(),
                dev,
                entry.line,
            );
        }
    }
    manifest.define_keys(Defined::Task, root.get("scripts"));
    for script in root.entries_at(&["scripts-aliases"]) {
        for alias in Item::all(Some(&script.node)) {
            manifest.define_alias(Defined::Task, &alias.text, alias.line);
        }
    }
    for bin in Item::all(root.get("bin")) {
        manifest.define(Defined::Bin, paths::name(&bin.text), &bin.text, bin.line);
    }
}
