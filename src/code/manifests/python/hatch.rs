//! Hatch's environments and their scripts, in `hatch.toml` or under `[tool.hatch]`.

use crate::base::data::Node;
use crate::code::manifests::{Defined, Manifest};

pub fn hatch(root: &Node, manifest: &mut Manifest) {
    for environment in root.entries_at(&["envs"]) {
        manifest.define(Defined::Environment, &environment.key, "", environment.line);
        for table in ["scripts", "extra-scripts"] {
            manifest.define_keys(Defined::Script, environment.node.get(table));
        }
        if let Some(overrides) = environment.node.get("overrides") {
            manifest.leave_open(Defined::Script, overrides.line);
        }
    }
    manifest.define_keys(Defined::Script, root.get("scripts"));
    // A plugin makes environments of its own.
    if let Some(collectors) = root.at(&["env", "collectors"]) {
        manifest.leave_open(Defined::Environment, collectors.line);
        manifest.leave_open(Defined::Script, collectors.line);
    }
}
