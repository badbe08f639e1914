//! Imports of the project's own packages.

use super::claims::{Form, Mention, Module};
use super::{Judge, NameRef};
use crate::base::names::shared_parts;
use crate::base::paths;
use crate::code::Word;
use crate::code::manifests::{Ecosystem, ManifestFile};
use crate::code::symbols::{Kind, Presence};
use crate::code::syntax::Language;
use crate::docs::Claim;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds, is_a_sister, slip};

impl<'a> Judge<'a> {
    /// The other library's module from which the claim imports a name.
    pub(super) fn foreign_module<'c>(&self, claim: &'c Claim<Mention>) -> Option<&'c Module> {
        let Form::Imported(module) = &claim.form else {
            return None;
        };
        (!module.path.starts_with('.') && self.home_of(module).is_none()).then_some(module)
    }

    /// Is the doc about a sister package that lives elsewhere, as is `glazes.md`, which imports `kiln-glazes`?
    pub(super) fn is_about_a_sister(&self, claims: &[Claim<Mention>]) -> bool {
        let topic = paths::stem(&claims[0].doc);
        let foreign = claims.iter().filter_map(|claim| self.foreign_module(claim));
        let mut on_topic = foreign.filter(|module| shared_parts(topic, &module.path) > 0);
        on_topic.any(|module| {
            let ours = self.project.manifests().repository_names();
            is_a_sister(&ours, &module.path)
                && ours.iter().all(|name| shared_parts(topic, name) == 0)
        })
    }

    /// The file or folder of ours that a module belongs to.
    pub(super) fn home_of(&self, module: &Module) -> Option<String> {
        let path = module.path.as_str();
        let package = |ecosystem: Ecosystem, is_it: &dyn Fn(&str) -> bool| {
            let is_ours = |file: &&ManifestFile| {
                file.kind.ecosystem() == Some(ecosystem) && file.package_name().is_some_and(is_it)
            };
            self.project
                .manifests()
                .product()
                .find(is_ours)
                .map(|file| file.folder().to_owned())
        };
        match module.language {
            Language::JavaScript => package(Ecosystem::Npm, &|name| paths::is_within(path, name)),
            Language::Go => package(Ecosystem::Go, &|name| paths::is_within(path, name)),
            Language::Rust => package(Ecosystem::Cargo, &|name| {
                Word::new(name) == Word::new(path.split("::").next().unwrap_or(path))
            }),
            Language::Python => self.python_root(path.split('.').next()?),
            Language::Java | Language::Kotlin | Language::Php => {
                let mut files = self
                    .symbols
                    .files_with(path.rsplit(['.', '\\']).next()?, Presence::Used);
                let declares = |file: &'a crate::code::SourceFile| {
                    self.symbols.in_file(file).any(|found| {
                        found.definition.kind == Kind::Package && found.definition.name == path
                    })
                };
                files
                    .find(|file| declares(file))
                    .map(|file| paths::parent(&file.path).to_owned())
            }
            _ => None,
        }
    }

    fn python_root(&self, package: &str) -> Option<String> {
        let manifests = self
            .project
            .manifests()
            .product()
            .filter(|file| file.kind.ecosystem() == Some(Ecosystem::Python));
        let folders = manifests.map(ManifestFile::folder).chain([""]);
        let mut roots = folders
            .flat_map(|folder| {
                [
                    paths::join(folder, package),
                    paths::join(folder, &format!("src/{package}")),
                ]
            })
            .flatten();
        roots.find(|root| {
            !package.is_empty()
                && self
                    .project
                    .tree
                    .file(&format!("{root}/__init__.py"))
                    .is_some()
                && paths::Role::of(&format!("{root}/a")) == paths::Role::Product
        })
    }

    /// The file of a Python module, or else the last package on its path and the name that this lacks.
    pub(super) fn python_module<'p>(
        &self,
        path: &'p str,
    ) -> Option<Result<String, (String, &'p str)>> {
        let mut names = path.split('.');
        let mut place = self.python_root(names.next()?)?;
        for name in names {
            let is_it = |child: &&str| paths::name(child).split('.').next() == Some(name);
            let children: Vec<_> = self.project.tree.children(&place).filter(is_it).collect();
            match children
                .iter()
                .find(|child| self.project.tree.is_folder(child))
                .or(children.first())
            {
                Some(child) => place = (*child).to_owned(),
                None => return Some(Err((place, name))),
            }
        }
        Some(Ok(if self.project.tree.is_folder(&place) {
            format!("{place}/__init__.py")
        } else {
            place
        }))
    }

    /// Was the package's folder deleted, and does no Python file import it any more?
    pub(super) fn is_no_module(&self, name: &str) -> bool {
        let mut users = self.symbols.files_with(name, Presence::Used);
        !users.any(|file| {
            Language::of(&file.path) == Some(Language::Python)
                && file.presence(name) == Presence::Used
        }) && self.own.deleted_folder(name).is_some()
    }

    /// The folder of one of our Go modules that an import path names.
    fn go_package(&self, path: &str) -> Option<String> {
        let modules = self
            .project
            .manifests()
            .product()
            .filter(|file| file.kind.ecosystem() == Some(Ecosystem::Go));
        let within = modules.filter_map(|file| {
            Some((
                file,
                path.strip_prefix(file.package_name()?)?.strip_prefix('/')?,
            ))
        });
        let (module, inner) = within.min_by_key(|(_, inner)| inner.len())?;
        let is_major_version = inner
            .strip_prefix('v')
            .is_some_and(|rest| rest.starts_with(char::is_numeric));
        paths::join(module.folder(), inner).filter(|_| !is_major_version)
    }

    /// A Python module or a Go package, which its folder must hold.
    pub(super) fn module(&self, claim: &Claim<Mention>, language: Language) -> Verdict {
        let (project, path) = (self.project, claim.text());
        let found = match language {
            Language::Python => self.python_module(path),
            Language::Go => self.go_package(path).map(|place| {
                if project.tree.contains(&place) {
                    Ok(place)
                } else {
                    Err((paths::parent(&place).to_owned(), paths::name(path)))
                }
            }),
            _ => None,
        };
        let (folder, name) = match found.ok_or(Reason::AnothersName)? {
            Ok(place) => return holds(Evidence::path(&place)),
            Err(missing) => missing,
        };
        let place = paths::join(&folder, name).ok_or(Reason::AnothersName)?;
        let initialiser = project.code().file(&format!("{folder}/__init__.py"));
        let is_arranged =
            initialiser.is_none_or(|file| file.mentions(name) || file.mentions("extend_path"));
        Reason::MadeAtRunTime.when(language == Language::Python && is_arranged)?;
        let module_file = format!("{place}.py");
        Reason::MayExist
            .when(project.is_ignored(&module_file) || project.is_ignored(&format!("{place}/a")))?;
        let history = project.history();
        let refutation = match history
            .deletion(&module_file)
            .or_else(|| history.deletion(&place))
        {
            Some(edit) => {
                let moved = history.destination(&edit, |path| project.tree.contains(path));
                let renamed = moved
                    .filter(|it| it.is_sure)
                    .map(|it| it.path)
                    .filter(|path| edit.path == module_file && paths::parent(path) == folder);
                let heir =
                    renamed.map(|path| (paths::stem(&path).to_owned(), Evidence::path(&edit.path)));
                Refutation::removed(format!("the module `{path}` no longer exists"), &edit, heir)
            }
            None => {
                let meant = slip::nearest(name, project.tree.children(&folder).map(paths::stem));
                let refutation = Refutation::unlisted(
                    format!("there is no module `{path}`"),
                    Evidence::path(&folder),
                );
                refutation
                    .label("not in its package")
                    .suggest(meant.map(str::to_owned))
            }
        };
        refutation.at(claim.span.part(name)).into()
    }

    /// An imported name that no code has.
    pub(super) fn unknown_import(&self, it: NameRef, module: &Module) -> Option<Refutation> {
        if module.language == Language::Python {
            self.python_module(&module.path)?.ok()?;
        }
        let home = self
            .home_of(module)
            // `ComponentName` stands for any.
            .filter(|home| {
                !self.hints.passes_on_foreign_names(home) && !it.name.ends_with("Name")
            })?;
        let message = format!("`{}` has no `{}`", module.path, it.name);
        Some(Refutation::unlisted(message, Evidence::path(&home)).label("defined nowhere"))
    }

    /// An imported name that the code has, but that this module does not give.
    pub(super) fn unexported(&self, it: NameRef, module: &Module) -> Option<Refutation> {
        let name = it.name;
        match module.language {
            Language::Python => {
                let file = self
                    .project
                    .code()
                    .file(&self.python_module(&module.path)?.ok()?)?;
                let is_submodule = || {
                    paths::stem(&file.path) == "__init__"
                        && self
                            .python_module(&format!("{}.{name}", module.path))
                            .is_some_and(|found| found.is_ok())
                };
                let is_open = || {
                    self.symbols.in_file(file).any(|found| {
                        found.definition.kind == Kind::Base
                            && found.definition.owner.is_empty()
                            && found.definition.name != "?"
                    })
                };
                (!file.mentions(name) && !is_open() && !is_submodule()).then(|| {
                    let message = format!("`{}` has no `{name}`", module.path);
                    Refutation::unlisted(message, Evidence::path(&file.path))
                        .label("this module neither defines nor imports it")
                })
            }
            Language::JavaScript => {
                let mut found = self.symbols.named(name, Presence::Defined).peekable();
                found.peek()?;
                if found.any(|found| found.definition.public && found.definition.owner.is_empty()) {
                    return None;
                }
                let refutation = self.removed(it, |old| {
                    old.name == name
                        && old.public
                        && old.owner.is_empty()
                        && matches!(
                            old.kind,
                            Kind::Type | Kind::Function | Kind::Value | Kind::Export
                        )
                })?;
                Some(Refutation {
                    message: format!("`{}` no longer exports `{name}`", module.path),
                    ..refutation
                })
            }
            _ => None,
        }
    }
}
