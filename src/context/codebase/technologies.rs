//! The frameworks, databases and tools of the product. A dependency alone may be a pin, another
//! package's need or a script's, so each is held against the code where that can be done.

use crate::base::data::{self, Format};
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::manifests::technologies::{GROUPS, LIBRARY_GROUPS};
use crate::code::manifests::{Dependency, Ecosystem, Kind, ManifestFile};
use crate::project::Project;

const MOST_OWN_DATABASES: usize = 3;
/// A bundler takes these in, so they may be development dependencies. Their files show their use.
const BUNDLED: [(&str, &str); 6] = [
    ("Astro", "astro"),
    ("Nuxt", "vue"),
    ("React", "jsx tsx"),
    ("Svelte", "svelte"),
    ("SvelteKit", "svelte"),
    ("Vue", "vue"),
];

/// A framework, database or tool, and the dependency that brings it.
pub struct Technology<'a> {
    pub label: &'static str,
    pub name: &'static str,
    pub file: &'a ManifestFile,
    pub dependency: &'a Dependency,
}

pub fn technologies(project: &Project) -> Vec<Technology<'_>> {
    let members = super::shape::members(project);
    let is_of_product = |file: &ManifestFile| {
        let is_member = |folder| {
            members
                .binary_search_by_key(&folder, |it| it.folder())
                .is_ok()
        };
        file.kind == Kind::Compose
            || file.folder().is_empty()
            || paths::upwards(file.folder()).any(is_member)
    };
    // Sorted by name, so that a prefix is a range.
    let mut declared: Vec<_> = project.manifests().dependencies().collect();
    declared.sort_by_key(|(_, dependency)| &dependency.name);
    let mut technologies = Vec::new();
    for (label, counts_dev, table) in GROUPS.into_iter().chain(LIBRARY_GROUPS) {
        for (name, packages) in table {
            let matching = packages.split(' ').flat_map(|package| {
                let prefix = package.strip_suffix('*');
                let start = declared
                    .partition_point(|(_, found)| found.name.as_str() < prefix.unwrap_or(package));
                let matches = move |name: &str| {
                    prefix.map_or(name == package, |prefix| name.starts_with(prefix))
                };
                declared[start..]
                    .iter()
                    .take_while(move |(_, found)| matches(&found.name))
            });
            let mut found: Vec<_> = matching
                .filter(|(file, _)| is_of_product(file))
                .map(|&(file, dependency)| Technology {
                    label: exact_label(label, name),
                    name,
                    file,
                    dependency,
                })
                .collect();
            // A container's image yields to a driver, and an exported list to the manifest.
            found.sort_by_key(|it| {
                let kind = it.file.kind;
                (
                    kind == Kind::Compose,
                    it.file.folder(),
                    kind == Kind::Requirements,
                    it.dependency.name.len(),
                )
            });
            technologies.extend(found.into_iter().find(|it| it.is_used(project, counts_dev)));
        }
    }
    // A product that can talk to so many is likely to reach its users' databases with some of them.
    let mut databases: Vec<_> = technologies
        .iter_mut()
        .filter(|it| it.label == "Database")
        .collect();
    if databases.len() > MOST_OWN_DATABASES {
        databases
            .iter_mut()
            .for_each(|it| it.label = "Database client");
    }
    technologies
}

/// The table groups things by where a manifest lists them, which is not always what they are.
fn exact_label(group: &'static str, name: &str) -> &'static str {
    match name {
        "Svelte" | "SvelteKit" => "Framework",
        "Tailwind CSS" => "CSS framework",
        "Tokio" => "Async runtime",
        "Knex" | "Kysely" | "SQLx" => "Query library",
        _ => group,
    }
}

impl Technology<'_> {
    /// Is it an ORM that comes with a framework, whether or not there is a database?
    pub fn is_included(&self) -> bool {
        self.label == "ORM" && listed("rails django laravel/framework", &self.dependency.name)
    }

    fn is_used(&self, project: &Project, counts_dev: bool) -> bool {
        let is_dev = self.dependency.dev;
        if self.file.kind.ecosystem() == Some(Ecosystem::Python) {
            // Groups of any name count as development, and some projects keep everything in them.
            let may_ship = !is_dev || self.file.dependencies.iter().all(|it| it.dev);
            return match self.label {
                "Build tool" => self.builds_package(project),
                "Framework" | "ORM" | "Protocol" | "Template engine" => {
                    may_ship && self.is_imported(project)
                }
                _ => counts_dev || !is_dev,
            };
        }
        let bundled = BUNDLED.iter().find(|(name, _)| *name == self.name);
        match bundled.filter(|_| is_dev) {
            Some((_, extensions)) => {
                let mut files = project.tree.under(self.file.folder()).iter();
                files.any(|it| {
                    it.role == Role::Product && listed(extensions, paths::extension(&it.path))
                })
            }
            None => counts_dev || !is_dev,
        }
    }

    /// Python's lists often hold all that is installed, and not only what the project chose.
    fn is_imported(&self, project: &Project) -> bool {
        let words = match self.dependency.name.as_str() {
            "djangorestframework" => vec!["rest_framework"],
            "flask-sqlalchemy" => vec!["flask_sqlalchemy"],
            "grpcio" => vec!["grpc"],
            // Without its `web` it is a client.
            "aiohttp" => vec!["aiohttp", "web", "Application"],
            package => package.split('-').take(1).collect(),
        };
        project.code().mentioning(words[0]).into_iter().any(|file| {
            file.role == Role::Product
                && file.path.ends_with(".py")
                && words.iter().all(|word| file.mentions(*word))
        })
    }

    /// Anywhere but under `[build-system]`, setuptools is a library that something needs to run.
    fn builds_package(&self, project: &Project) -> bool {
        let is_required = || {
            let text = project.text(&self.file.path)?.ok()?;
            let root = data::parse(Format::Toml, &text).ok()?;
            let mut required = root.at(&["build-system", "requires"])?.items().iter();
            Some(required.any(|it| it.line == self.dependency.line))
        };
        self.file.kind == Kind::Pyproject && self.dependency.dev && is_required() == Some(true)
    }
}
