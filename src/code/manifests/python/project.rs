//! `pyproject.toml`, with the tables of the usual tools, and `Pipfile`.

use super::{classifier, is_development, python_name, requirement};
use crate::base::data::Node;
use crate::code::manifests::{Defined, Item, Manifest, Runtime};

const SCRIPT_TABLES: [&[&str]; 4] = [
    &["project", "scripts"],
    &["project", "gui-scripts"],
    &["tool", "poetry", "scripts"],
    &["tool", "flit", "scripts"],
];

const TASK_TABLES: [&[&str]; 3] = [
    &["tool", "poe", "tasks"],
    &["tool", "pdm", "scripts"],
    &["tool", "taskipy", "tasks"],
];

const REPOSITORY_KEYS: [&str; 5] = ["repository", "source", "source code", "code", "github"];

pub fn pyproject(root: &Node, manifest: &mut Manifest) {
    if let Some(project) = root.get("project") {
        standard(project, manifest);
    }
    if let Some(table) = root.at(&["tool", "poetry"]) {
        poetry(table, manifest);
    }
    if let Some(table) = root.at(&["tool", "hatch"]) {
        super::hatch(table, manifest);
    }
    let groups = root.entries_at(&["dependency-groups"]).iter();
    for group in groups.chain(root.entries_at(&["tool", "pdm", "dev-dependencies"])) {
        manifest.define(Defined::Group, &python_name(&group.key), "", group.line);
        requirement_list(Some(&group.node), true, manifest);
    }
    if let Some(dev) = root.at(&["tool", "uv", "dev-dependencies"]) {
        manifest.define(Defined::Group, "dev", "", dev.line);
        requirement_list(Some(dev), true, manifest);
    }
    requirement_list(root.at(&["build-system", "requires"]), true, manifest);
    for table in SCRIPT_TABLES {
        manifest.define_keys(Defined::Bin, root.at(table));
    }
    for table in TASK_TABLES {
        manifest.define_keys(Defined::Task, root.at(table));
    }
    for entry in root.entries_at(&["tool", "poe"]) {
        if entry.key.starts_with("include") {
            manifest.leave_open(Defined::Task, entry.line);
        }
    }
    for group in root.entries_at(&["tool", "poe", "groups"]) {
        manifest.define_keys(Defined::Task, group.node.get("tasks"));
    }
    manifest.members = Item::all(root.at(&["tool", "uv", "workspace", "members"]));
    manifest.package_manager = (root.entries_at(&["tool"]).iter())
        .find(|tool| matches!(tool.key.as_str(), "uv" | "poetry" | "pdm"))
        .and_then(|tool| Item::new(&tool.key, tool.line));
}

pub fn pipfile(root: &Node, manifest: &mut Manifest) {
    requirement_table(root.get("packages"), false, manifest);
    requirement_table(root.get("dev-packages"), true, manifest);
    manifest.pin(
        Runtime::Python,
        Item::at(root, &["requires", "python_version"]),
    );
    manifest.define_keys(Defined::Task, root.get("scripts"));
    manifest.package_manager = Item::new("pipenv", 1);
}

fn standard(project: &Node, manifest: &mut Manifest) {
    manifest.describe(project);
    manifest
        .licenses
        .extend(Item::at(project, &["license", "text"]));
    for item in Item::all(project.get("classifiers")) {
        classifier(&item, manifest);
    }
    manifest.repository = (project.entries_at(&["urls"]).iter())
        .find(|url| REPOSITORY_KEYS.contains(&url.key.to_lowercase().as_str()))
        .and_then(|url| Item::of(&url.node));
    manifest.require(Runtime::Python, Item::at(project, &["requires-python"]));
    requirement_list(project.get("dependencies"), false, manifest);
    for extra in project.entries_at(&["optional-dependencies"]) {
        manifest.define(Defined::Feature, &python_name(&extra.key), "", extra.line);
        requirement_list(Some(&extra.node), is_development(&extra.key), manifest);
    }
    for field in Item::all(project.get("dynamic")) {
        match field.text.as_str() {
            "optional-dependencies" => manifest.define(Defined::Feature, "*", "", field.line),
            "scripts" | "entry-points" => manifest.define(Defined::Bin, "*", "", field.line),
            _ => {}
        }
    }
}

fn poetry(poetry: &Node, manifest: &mut Manifest) {
    manifest.describe(poetry);
    manifest.require(
        Runtime::Python,
        Item::at(poetry, &["dependencies", "python"]),
    );
    requirement_table(poetry.get("dependencies"), false, manifest);
    if let Some(dev) = poetry.get("dev-dependencies") {
        manifest.define(Defined::Group, "dev", "", dev.line);
        requirement_table(Some(dev), true, manifest);
    }
    for group in poetry.entries_at(&["group"]) {
        manifest.define(Defined::Group, &python_name(&group.key), "", group.line);
        requirement_table(group.node.get("dependencies"), true, manifest);
    }
    for extra in poetry.entries_at(&["extras"]) {
        manifest.define(Defined::Feature, &python_name(&extra.key), "", extra.line);
    }
}

fn requirement_list(list: Option<&Node>, dev: bool, manifest: &mut Manifest) {
    for item in Item::all(list) {
        requirement(&item.text, dev, item.line, manifest);
    }
}

fn requirement_table(table: Option<&Node>, dev: bool, manifest: &mut Manifest) {
    let entries = table.into_iter().flat_map(Node::entries);
    for entry in entries.filter(|entry| entry.key != "python") {
        let version = entry.node.get("version").unwrap_or(&entry.node).as_str();
        manifest.depend(
            &python_name(&entry.key),
            version.unwrap_or_default(),
            dev,
            entry.line,
        );
    }
}
