//! The frameworks, databases and tools of the product. A dependency alone may be a pin, another
//! package's need or a script's, so each is held against the code where that can be done.

use super::Cited;
use crate::base::data::{self, Format};
use crate::base::order::Order;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::manifests::technologies::{GROUPS, LIBRARY_GROUPS};
use crate::code::manifests::{Dependency, Ecosystem, Kind, ManifestFile};
use crate::code::syntax::Language;
use crate::code::{self, app::names::is_in_module};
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

/// A framework, database or tool.
pub struct Technology {
    pub label: &'static str,
    pub name: &'static str,
    /// The dependency that brings it.
    pub dependency: Cited,
}

/// One that a manifest lists, whether or not the product uses it.
struct Declared<'a> {
    label: &'static str,
    name: &'static str,
    file: &'a ManifestFile,
    dependency: &'a Dependency,
}

pub fn technologies(project: &Project) -> &[Technology] {
    project.part::<Vec<Technology>>(find)
}

fn find(project: &Project) -> Vec<Technology> {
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
    declared.order_by_key(|(_, dependency)| &dependency.name);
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
                .map(|&(file, dependency)| Declared {
                    label: exact_label(label, name),
                    name,
                    file,
                    dependency,
                })
                .collect();
            // A container's image yields to a driver, and an exported list to the manifest.
            found.order_by_key(|it| {
                let kind = it.file.kind;
                (
                    kind == Kind::Compose,
                    it.file.folder(),
                    kind == Kind::Requirements,
                    it.dependency.name.len(),
                )
            });
            let used = found.into_iter().find(|it| it.is_used(project, counts_dev));
            technologies.extend(used.map(|it| Technology {
                label: it.label,
                name,
                dependency: Cited::new(&it.dependency.name, &it.file.path, it.dependency.line),
            }));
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

impl Technology {
    /// Is it an ORM that comes with a framework, whether or not there is a database?
    pub fn is_included(&self) -> bool {
        self.label == "ORM" && listed("rails django laravel/framework", &self.dependency.name)
    }
}

impl Declared<'_> {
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
        // These do nothing until code imports them, unlike a driver that an ORM loads.
        let needs_import = matches!(
            self.label,
            "Database extension" | "Protocol" | "Query library"
        );
        if needs_import && self.file.kind == Kind::PackageJson {
            let word = telling_word(&self.dependency.name);
            let mut naming = project.code().mentioning(word).into_iter();
            return !is_dev
                && naming.any(|it| Language::of(&it.path).is_some_and(|it| it.is_program()));
        }
        if listed("ORM Database", self.label)
            && self.file.kind == Kind::PackageJson
            && self.is_left_over(project)
        {
            return false;
        }
        // Beside Rails, another framework is often there for a gem's dashboard.
        let is_beside_rails = self.label == "Framework"
            && self.name != "Rails"
            && self.file.kind == Kind::Gemfile
            && self.file.dependencies.iter().any(|it| it.name == "rails");
        if is_beside_rails {
            let naming = project.code().mentioning(self.name);
            let mut naming = naming.iter().filter(|it| it.path.ends_with(".rb"));
            return !is_dev && naming.any(|it| it.role == Role::Product);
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

    /// Does a package's code name neither this, nor a library that would load it as its driver?
    fn is_left_over(&self, project: &Project) -> bool {
        const LOADERS: &str =
            "sequelize typeorm knex @mikro-orm/core @adonisjs/lucid @strapi/strapi";
        let is_script = |path: &str| Language::of(path) == Some(Language::JavaScript);
        let is_named = |package: &str| {
            let word = telling_word(package);
            // A word as short as `pg` proves nothing by its absence.
            word.len() < 4
                || project
                    .code()
                    .mentioning(word)
                    .iter()
                    .any(|it| is_script(&it.path))
        };
        let mut loaders = self
            .file
            .dependencies
            .iter()
            .filter(|it| listed(LOADERS, &it.name));
        let mut own = project.tree.under(self.file.folder()).iter();
        let is_loaded = self.label == "Database" && loaders.any(|it| is_named(&it.name));
        // Prisma is used through its schema.
        self.name != "Prisma"
            && !is_loaded
            && !is_named(&self.dependency.name)
            && own.any(|it| it.role == Role::Product && is_script(&it.path))
    }

    /// Python's lists often hold all that is installed, and not only what the project chose.
    fn is_imported(&self, project: &Project) -> bool {
        const MOST_FILES: usize = 32;
        let module = match self.dependency.name.as_str() {
            "djangorestframework" => "rest_framework",
            "flask-sqlalchemy" => "flask_sqlalchemy",
            "grpcio" => "grpc",
            // Without this part it is a client.
            "aiohttp" => "aiohttp.web",
            package => package.split('-').next().unwrap_or(package),
        };
        let root = module.split('.').next().unwrap_or(module);
        let naming = project.code().mentioning(root).into_iter();
        let naming = naming.filter(|it| it.role == Role::Product && it.path.ends_with(".py"));
        let mut files = naming
            .filter_map(|it| project.tree.file(&it.path))
            .take(MOST_FILES);
        files.any(|file| {
            let imported = project.per_file("python imports", &[file], python_imports);
            imported
                .iter()
                .flatten()
                .flatten()
                .any(|it| is_in_module(it, module))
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

/// Each module, and each name that is taken from one as `module.name`.
fn python_imports(path: &str, text: &str) -> Result<Vec<String>, String> {
    let source = code::parse(path, text)?;
    let mut all = Vec::new();
    for import in source.imports() {
        all.extend(
            import
                .names
                .iter()
                .map(|name| format!("{}.{}", import.module, name.text())),
        );
        all.push(import.module);
    }
    Ok(all)
}

/// The word that code which imports a package is sure to have: `sqlite3` for `node-sqlite3`.
fn telling_word(package: &str) -> &str {
    let words = package.split(|c: char| !c.is_alphanumeric());
    words.rev().max_by_key(|it| it.len()).unwrap_or_default()
}
