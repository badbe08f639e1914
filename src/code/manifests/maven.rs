//! `pom.xml`.

use super::{Item, Manifest, Runtime};
use crate::base::data::Node;

/// Properties that set the oldest Java on which the classes run, strongest first.
const JAVA_PROPERTIES: [&str; 4] = [
    "maven.compiler.release",
    "maven.compiler.target",
    "maven.compiler.source",
    "java.version",
];

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    let Some(project) = root.get("project") else {
        return;
    };
    // A value that is one `${property}` is looked up; any other use of properties is unknown.
    let value = |node: &Node, keys: &[&str]| {
        let item = Item::at(node, keys)?;
        let property = item
            .text
            .strip_prefix("${")
            .and_then(|rest| rest.strip_suffix('}'));
        let resolved = property.and_then(|name| Item::at(project, &["properties", name]));
        Some(resolved.unwrap_or(item)).filter(|item| !item.text.contains("${"))
    };
    let children = |keys: &[&str]| project.entries_at(keys).iter().map(|entry| &entry.node);

    manifest.name = value(project, &["artifactId"]);
    manifest.version = value(project, &["version"]);
    manifest.description = value(project, &["description"]);
    manifest.repository = value(project, &["scm", "url"]);
    manifest.licenses = children(&["licenses"])
        .filter_map(|node| value(node, &["name"]))
        .collect();
    manifest.members = children(&["modules"]).filter_map(Item::of).collect();

    for node in children(&["dependencies"]).chain(project.get("parent")) {
        let text = |key| {
            value(node, &[key])
                .map(|item| item.text)
                .unwrap_or_default()
        };
        if let Some(artifact) = value(node, &["artifactId"]) {
            let name = format!("{}:{}", text("groupId"), artifact.text);
            manifest.depend(
                &name,
                &text("version"),
                text("scope") == "test",
                artifact.line,
            );
        }
    }

    let plugins =
        children(&["build", "plugins"]).chain(children(&["build", "pluginManagement", "plugins"]));
    let configured = plugins
        .filter(|plugin| {
            plugin.get("artifactId").and_then(Node::as_str) == Some("maven-compiler-plugin")
        })
        .flat_map(|plugin| {
            ["release", "target", "source"].map(|key| value(plugin, &["configuration", key]))
        });
    let properties = JAVA_PROPERTIES.map(|name| value(project, &["properties", name]));
    manifest.require(Runtime::Java, configured.chain(properties).flatten().next());

    let enforced = children(&["build", "plugins"])
        .flat_map(|plugin| plugin.entries_at(&["executions"]))
        .find_map(|run| {
            value(
                &run.node,
                &["configuration", "rules", "requireJavaVersion", "version"],
            )
        });
    manifest.pin(Runtime::Java, enforced);
}
