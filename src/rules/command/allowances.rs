//! Names that work although no manifest lists them: `bun run seed` runs `seed.ts`, and
//! `cargo run --example demo` needs only `examples/demo.rs`.

use super::catalog::{Catalog, program_of};
use super::claim::Call;
use super::lists::List;
use super::scope::{Scope, bases};
use super::tools::{Lookup, Proof};
use crate::base::names::abbreviates;
use crate::base::paths;
use crate::base::text::listed;
use crate::code::Word;
use crate::code::manifests::{Defined, Ecosystem, ManifestFile, python_name};
use crate::code::syntax::Language;
use crate::project::Project;
use crate::world::tools::{FOREIGN_PROGRAMS, MAKEFILE_SOURCES, RAKE_BUILT_IN};

/// The endings that bun tries after a name.
const RUNNABLE: &str = "ts tsx js jsx mjs cjs mts cts";

/// With these, a Gradle script finds its subprojects on the disk.
const WALKS: [&str; 5] = [
    "eachDir",
    "eachDirMatch",
    "listFiles",
    "fileTree",
    "walkTopDown",
];

pub struct Allowances<'a, 'p> {
    pub project: &'a Project,
    pub catalog: &'a Catalog<'p>,
    pub call: &'a Call,
    pub scope: &'a Scope<'p>,
}

impl Allowances<'_, '_> {
    pub fn cover(&self, name: &str) -> bool {
        let is_implied =
            |file: &ManifestFile| self.call.list.is_implied(name, file, &self.project.tree);
        self.scope.homes.iter().copied().any(is_implied)
            || !self.scope.is_exact && self.holders().any(is_implied)
            || self.is_found_by_its_tool(name)
            || self.is_of_another_list(name)
    }

    fn is_found_by_its_tool(&self, name: &str) -> bool {
        let definitions = |what| {
            let all = self.holders().flat_map(|file| &file.definitions);
            all.filter(move |found| found.what == what)
        };
        match self.call.lookup {
            Lookup::Abbreviated => {
                definitions(self.call.list.holder().what).any(|task| abbreviates(name, &task.name))
            }
            Lookup::OrExtra => {
                definitions(Defined::Feature).any(|extra| extra.covers(&python_name(name)))
            }
            Lookup::OrFile => RUNNABLE.split(' ').any(|ending| {
                self.is_at_hand(&format!("{name}.{ending}"))
                    || self.is_at_hand(&format!("{name}/index.{ending}"))
            }),
            Lookup::Exact | Lookup::OrTurboTask | Lookup::InModule(_) | Lookup::InRelease(_) => {
                false
            }
        }
    }

    fn is_of_another_list(&self, name: &str) -> bool {
        match self.call.list {
            // A filter may leave out the scope, and `-w` may be a folder with packages in it.
            List::NpmPackage => {
                let folder = format!("/{}/", name.trim_end_matches('/'));
                let is_alias = |file: &ManifestFile| {
                    file.short_name() == Some(name)
                        || format!("/{}/", file.folder()).contains(&folder)
                };
                self.is_program(name) || self.holders().any(is_alias)
            }
            // A dependency's own parts are named after it: `regex-syntax`.
            List::CargoPackage => {
                let mut dependencies = self.holders().flat_map(|file| &file.dependencies);
                let is_part_of = |whole: &str| {
                    name.strip_prefix(whole)
                        .is_some_and(|rest| rest.starts_with(['-', '_']))
                };
                let is_foreign = |whole: &str| !self.is_in(List::CargoPackage, whole);
                self.is_program(name)
                    || dependencies.any(|found| is_part_of(&found.name) && is_foreign(&found.name))
            }
            List::PythonPackage | List::PythonTask | List::HatchScript => self.is_program(name),
            // CMake code can read an option without declaring it, as in `if(KILN_FAST)`, so any
            // mention counts.
            List::CmakeOption => {
                self.is_spelled_in(name, &[Language::CMake, Language::C, Language::Other])
            }
            List::CmakeTarget => self.is_spelled_in(name, &[Language::CMake]),
            List::GradleTask => {
                self.is_spelled_in(name, &[Language::Groovy, Language::Kotlin, Language::Java])
            }
            List::GradleProject => {
                let folder = name.rsplit(':').next();
                self.holders()
                    .any(|file| file.folder().split('/').any(|it| Some(it) == folder))
                    || self.holders().any(|file| {
                        self.project.code().file(&file.path).is_some_and(|it| {
                            it.mentions(name) || WALKS.iter().any(|walk| it.mentions(*walk))
                        })
                    })
            }
            List::MixTask => self.has_task_module(name),
            // A Rakefile may load its tasks from Rails, or from any Ruby file.
            List::RakeTask => {
                let files = self
                    .project
                    .code()
                    .mentioning(paths::name(&name.replace(':', "/")));
                let rakefile = self.project.code().file("Rakefile");
                listed(RAKE_BUILT_IN, name) && rakefile.is_some_and(|it| it.mentions("load_tasks"))
                    || files.iter().any(|it| {
                        it.path.ends_with(".rb") && it.mentions("task") && it.mentions("desc")
                    })
            }
            List::Program | List::Tool => {
                self.is_program(name)
                    || self.is_in(List::NpmPackage, name)
                    || self.is_in(List::PythonTask, name)
            }
            List::NpmScript => self.call.proof != Proof::Absence && self.is_program(name),
            List::Container => self.is_in(List::Service, name),
            List::MakeTarget => {
                self.is_makefile_generated()
                    || self.has_suffix_rule(name)
                    || self.has_its_own_make()
            }
            _ => false,
        }
    }

    fn is_spelled_in(&self, name: &str, languages: &[Language]) -> bool {
        let files = self.project.code().mentioning(name);
        files
            .iter()
            .any(|file| Language::of(&file.path).is_none_or(|it| languages.contains(&it)))
    }

    /// The module `Mix.Tasks.Kiln.Fire` is the task `kiln.fire`, in whatever file it is.
    fn has_task_module(&self, name: &str) -> bool {
        let module = Word::new(&format!("Mix.Tasks.{name}"));
        let files = self
            .project
            .code()
            .mentioning(name.rsplit('.').next().unwrap_or(name));
        let mut scripts = files.iter().filter(|file| file.path.ends_with(".ex"));
        scripts.any(|file| {
            file.definitions()
                .iter()
                .any(|it| Word::new(it.name) == module)
        })
    }

    /// A Makefile beside CMake's own file is a wrapper. Without one, CMake writes it.
    fn is_makefile_generated(&self) -> bool {
        MAKEFILE_SOURCES
            .split(' ')
            .any(|file| self.is_at_hand(file))
            || self.scope.homes.is_empty() && self.is_at_hand("CMakeLists.txt")
    }

    /// A `scripts/make` or `bin/make` on the `PATH` would run in place of the real `make`.
    fn has_its_own_make(&self) -> bool {
        self.is_at_hand("scripts/make") || self.is_at_hand("bin/make")
    }

    /// With a rule `.txt:`, make builds `notes` from `notes.txt`.
    fn has_suffix_rule(&self, name: &str) -> bool {
        let rules = self
            .catalog
            .definitions(List::MakeTarget, &self.scope.homes);
        let stem = (self.scope.homes.first()).and_then(|home| paths::join(home.folder(), name));
        stem.is_some_and(|stem| {
            self.project
                .tree
                .starting_with(&format!("{stem}."))
                .any(|source| rules.named(&source[stem.len()..]).is_some())
        })
    }

    fn is_program(&self, name: &str) -> bool {
        let brings = |file: &ManifestFile, package: &str| {
            // Outside npm, a plugin such as `pytest-cov` brings its host's program along.
            let is_plugin = file.kind.ecosystem() != Some(Ecosystem::Npm) && package.contains(name);
            package == name
                || program_of(package) == name
                || paths::name(package) == name
                || is_plugin
        };
        let has_dependency = (self.project.manifests().iter()).any(|file| {
            file.dependencies
                .iter()
                .any(|found| brings(file, &found.name))
        });
        has_dependency || self.is_in(List::Program, name) || listed(FOREIGN_PROGRAMS, name)
    }

    fn is_in(&self, list: List, name: &str) -> bool {
        self.catalog.anywhere(list, name).is_some()
    }

    /// Is there such a file where the command runs, or above?
    fn is_at_hand(&self, relative: &str) -> bool {
        let mut places = bases(&self.scope.folder).filter_map(|base| paths::join(base, relative));
        places.any(|path| self.project.tree.file(&path).is_some())
    }

    fn holders(&self) -> impl Iterator<Item = &ManifestFile> {
        let kinds = self.call.list.holder().kinds;
        (self.project.manifests().iter()).filter(move |file| kinds.contains(&file.kind))
    }
}
