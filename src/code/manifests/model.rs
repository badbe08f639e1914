//! What one manifest says, in the same shape for every format.

use serde::{Deserialize, Serialize};

use super::Kind;
use super::runtime::Runtime;
use crate::base::data::Node;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub kind: Kind,
    /// For Go, the module path.
    pub name: Option<Item>,
    pub version: Option<Item>,
    pub description: Option<Item>,
    pub repository: Option<Item>,
    pub keywords: Vec<Item>,
    /// SPDX expressions where they can be told, in written order.
    pub licenses: Vec<Item>,
    /// The package is marked as not to be published.
    pub private: bool,
    pub dependencies: Vec<Dependency>,
    pub requirements: Vec<Requirement>,
    /// Globs of a workspace's members, from the manifest's folder. `!` excludes.
    pub members: Vec<Item>,
    /// The package manager that the manifest asks for by name.
    pub package_manager: Option<Item>,
    /// All that a command can name: tasks, programs, features, services.
    pub definitions: Vec<Definition>,
    /// Files whose definitions count as this one's, from the manifest's folder.
    pub includes: Vec<Item>,
}

/// A value and the line that states it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub text: String,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dependency {
    /// As the ecosystem spells it: Python's normalised, Java's `group:artifact`, a Go module's
    /// path, a Swift package's repository name, a container image without its tag.
    pub name: String,
    /// As written; empty when none is given.
    pub version: String,
    /// Needed only to build, test or develop the package.
    pub dev: bool,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Requirement {
    pub runtime: Runtime,
    /// As written: `>=20`, `1.85`, `^18.18 || >=20`.
    pub version: String,
    /// A pin selects what developers use. It is not the oldest version that works.
    pub pinned: bool,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definition {
    pub what: Defined,
    /// A `*` stands for any text: the manifest makes such names in a way that cannot be listed.
    pub name: String,
    /// What a task runs, a program's source, a service's image, or the file of a namespace's tasks.
    pub body: String,
    pub line: u32,
    /// Another name for a task that is defined too.
    pub is_alias: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Defined {
    /// The package itself.
    Package,
    /// A script, make target, recipe or task.
    Task,
    /// One that only other tasks can run.
    InternalTask,
    /// A program that the package installs.
    Bin,
    Example,
    /// A Cargo feature or a Python extra.
    Feature,
    /// A Python dependency group.
    Group,
    Service,
    Container,
    /// One of Hatch's or Melos's, in a manifest that may have other tools' tasks too.
    Script,
    /// One of Hatch's.
    Environment,
    /// A Gradle subproject, a CMake project or an action, none of which is published by that name.
    Module,
    /// A CMake option or cache variable.
    Setting,
    /// A target framework of .NET.
    Framework,
    /// What a Terraform module, an action or a role takes. The body is its description, or in a role its default.
    Input,
    Output,
    /// A Terraform resource or data source, as `type.name`.
    Resource,
    /// A Terraform provider. The body is the version that it must have.
    Provider,
}

impl Manifest {
    pub(super) fn new(kind: Kind) -> Self {
        Manifest {
            kind,
            name: None,
            version: None,
            description: None,
            repository: None,
            keywords: Vec::new(),
            licenses: Vec::new(),
            private: false,
            dependencies: Vec::new(),
            requirements: Vec::new(),
            members: Vec::new(),
            package_manager: None,
            definitions: Vec::new(),
            includes: Vec::new(),
        }
    }

    /// The definitions of one kind that have a plain name, in written order.
    pub fn defined(&self, what: Defined) -> impl Iterator<Item = &Definition> {
        let is_plain = move |found: &&Definition| found.what == what && !found.is_pattern();
        self.definitions.iter().filter(is_plain)
    }

    pub fn dependency(&self, name: &str) -> Option<&Dependency> {
        self.dependencies
            .iter()
            .find(|dependency| dependency.name == name)
    }

    /// Reads the fields that most formats spell alike.
    pub(super) fn describe(&mut self, package: &Node) {
        let field = |key| package.get(key).and_then(Item::of);
        self.name = self.name.take().or(field("name"));
        self.version = self.version.take().or(field("version"));
        self.description = self.description.take().or(field("description"));
        self.repository = self.repository.take().or(field("repository"));
        self.keywords.extend(Item::all(package.get("keywords")));
        self.licenses.extend(Item::all(package.get("license")));
    }

    pub(super) fn define(&mut self, what: Defined, name: &str, body: &str, line: u32) {
        let (name, body) = (name.to_owned(), body.trim().to_owned());
        self.definitions.push(Definition {
            what,
            name,
            body,
            line,
            is_alias: false,
        });
    }

    pub(super) fn define_alias(&mut self, what: Defined, name: &str, line: u32) {
        self.definitions.push(Definition {
            what,
            name: name.to_owned(),
            body: String::new(),
            line,
            is_alias: true,
        });
    }

    /// Marks the list as incomplete: more names come from a place that is not read, and a removed
    /// one may have moved there.
    pub(super) fn leave_open(&mut self, what: Defined, line: u32) {
        self.define(what, "**", "", line);
    }

    /// Defines each key of a map, with its value as the body.
    pub(super) fn define_keys(&mut self, what: Defined, map: Option<&Node>) {
        for entry in map.map_or(&[][..], Node::entries) {
            self.define(what, &entry.key, first_scalar(&entry.node), entry.line);
        }
    }

    pub(super) fn depend(&mut self, name: &str, version: &str, dev: bool, line: u32) {
        let (name, version) = (name.to_owned(), version.trim().to_owned());
        self.dependencies.push(Dependency {
            name,
            version,
            dev,
            line,
        });
    }

    pub(super) fn require(&mut self, runtime: Runtime, version: Option<Item>) {
        self.add_requirement(runtime, version, false);
    }

    pub(super) fn pin(&mut self, runtime: Runtime, version: Option<Item>) {
        self.add_requirement(runtime, version, true);
    }

    fn add_requirement(&mut self, runtime: Runtime, version: Option<Item>, pinned: bool) {
        if let Some(Item {
            text: version,
            line,
        }) = version
        {
            self.requirements.push(Requirement {
                runtime,
                version,
                pinned,
                line,
            });
        }
    }
}

impl Definition {
    pub fn is_pattern(&self) -> bool {
        self.name.contains('*')
    }

    /// Is this the name, or a pattern that covers it?
    pub fn covers(&self, name: &str) -> bool {
        let mut pieces = self.name.split('*');
        let Some(mut rest) = name.strip_prefix(pieces.next().unwrap_or_default()) else {
            return false;
        };
        let Some(last) = pieces.next_back() else {
            return rest.is_empty();
        };
        for piece in pieces {
            let Some((_, after)) = rest.split_once(piece) else {
                return false;
            };
            rest = after;
        }
        rest.ends_with(last)
    }
}

impl Item {
    /// The text without the white space around it, unless that leaves nothing.
    pub(super) fn new(text: &str, line: u32) -> Option<Item> {
        let text = text.trim();
        (!text.is_empty()).then(|| Item {
            text: text.to_owned(),
            line,
        })
    }

    pub(super) fn of(node: &Node) -> Option<Item> {
        Item::new(node.scalar()?, node.line)
    }

    pub(super) fn at(node: &Node, keys: &[&str]) -> Option<Item> {
        Item::of(node.at(keys)?)
    }

    /// The scalars of a list, or the one that stands in its place.
    pub(super) fn all(node: Option<&Node>) -> Vec<Item> {
        let nodes = node
            .into_iter()
            .flat_map(|node| std::iter::once(node).chain(node.items()));
        nodes.filter_map(Item::of).collect()
    }
}

fn first_scalar(node: &Node) -> &str {
    let first = node
        .items()
        .first()
        .or(node.entries().first().map(|entry| &entry.node));
    node.scalar()
        .or(first.map(first_scalar))
        .unwrap_or_default()
}
