//! Decides whether a name is missing from the list that its command would consult.

use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog::{Catalog, Definitions, Removal, program_of};
use super::claim::{Claim, Reader};
use super::files;
use super::lists::List;
use super::scope::{Locator, Scope, is_common};
use super::tools::{Proof, Target};
use crate::base::paths;
use crate::base::text::{self, listed};
use crate::code::manifests::Defined;
use crate::code::manifests::{Ecosystem, Kind, ManifestFile};
use crate::project::Project;
use crate::rules::{Evidence, Finding, Witness};

/// Programs whose package has another name.
const FOREIGN_PROGRAMS: &str = "tsc ng sb run-s run-p changeset svelte-kit";

pub struct Judge<'a> {
    project: &'a Project,
    locator: Locator<'a>,
    catalog: Catalog<'a>,
}

/// A claim whose name the list lacks.
struct Case<'a, 'c> {
    doc: &'c str,
    claim: &'c Claim,
    /// As the tool compares it.
    name: String,
    scope: Scope<'a>,
    definitions: Definitions<'a>,
    is_ours: bool,
    /// The repository is an application, so its docs have no other project to speak of.
    is_application: bool,
}

impl<'a> Judge<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            locator: Locator::new(project),
            catalog: Catalog::new(project),
        }
    }

    /// Judges the claims of one doc.
    pub fn findings<'c>(&self, doc: &str, claims: &[&'c Claim]) -> Vec<Finding> {
        let mut real = FxHashMap::<List, FxHashSet<&str>>::default();
        for claim in claims
            .iter()
            .filter(|claim| claim.proof != Proof::History && !is_common(claim))
        {
            if self
                .catalog
                .anywhere(claim.list, &claim.name.text)
                .is_some()
            {
                real.entry(claim.list).or_default().insert(&claim.name.text);
            }
        }
        // A doc that gets several of a list's unusual names right is about that list.
        let knows = |list| real.get(&list).is_some_and(|names| names.len() > 1);
        // Any line of a transcript looks like a program, and most of them recur.
        let mut foreign = FxHashSet::default();
        let judge = |claim: &&'c Claim| {
            let key = (claim.list, claim.name.text.as_str());
            if claim.list == List::Program && foreign.contains(&key) {
                return None;
            }
            let finding = self.finding(doc, claim, knows(claim.list));
            if finding.is_none() && claim.list == List::Program {
                foreign.insert(key);
            }
            finding
        };
        claims.iter().filter_map(judge).collect()
    }

    fn finding(&self, doc: &str, claim: &Claim, knows_list: bool) -> Option<Finding> {
        let list = claim.list;
        match list {
            List::GoPackage => return files::go_package(self.project, &self.locator, doc, claim),
            List::PythonModule => {
                return files::python_module(self.project, &self.locator, doc, claim);
            }
            _ => {}
        }
        let name = list.normalise(&claim.name.text);
        // Most claims end here: the name is real, and nothing ties it to one manifest.
        let is_known = self.catalog.anywhere(list, &name).is_some();
        let is_loose = matches!(claim.target, Target::Here | Target::Any | Target::Registry)
            && !claim.whereabouts.is_stated;
        if is_known && is_loose {
            return None;
        }
        let scope = self
            .locator
            .scope(doc, claim)
            .filter(|scope| scope.is_exact || !is_known)?;
        let definitions = self.catalog.definitions(list, &scope.homes);
        if definitions
            .plain
            .iter()
            .any(|(_, found)| list.normalise(&found.name) == name)
        {
            return None;
        }
        let removal = self.catalog.removal(list, &name, &scope);
        if (removal.is_none() && claim.proof == Proof::History)
            || self.is_otherwise_valid(claim, &name, &scope)
        {
            return None;
        }
        let is_ours = self.locator.is_ours(doc, claim, &scope, knows_list);
        let case = Case {
            doc,
            claim,
            name,
            scope,
            definitions,
            is_ours,
            is_application: self.is_application(),
        };
        match removal {
            Some(removal) => case.removed(removal),
            None => self.never_defined(&case),
        }
    }

    fn is_application(&self) -> bool {
        let is_library = |file: &ManifestFile| {
            file.name.is_some()
                && !file.private
                && (file.version.is_some() || file.kind != Kind::PackageJson)
        };
        !self.project.manifests().product().any(is_library)
    }

    fn never_defined(&self, case: &Case<'a, '_>) -> Option<Finding> {
        let Case {
            doc,
            claim,
            name,
            definitions,
            ..
        } = case;
        if definitions.has_hole
            || definitions
                .patterns
                .iter()
                .any(|&pattern| self.catalog.may_cover(claim.list, pattern, name))
        {
            return None;
        }
        let home = case.scope.homes.first()?;
        let message = format!(
            "`{}` has no {} `{}`",
            home.path,
            claim.list.holder().noun,
            claim.name.text
        );
        let near = text::near_miss(
            name,
            definitions
                .plain
                .iter()
                .map(|(_, found)| found.name.as_str()),
        );
        if let Some(near) = near.filter(|_| case.is_ours || !is_common(claim)) {
            let finding = Finding::new(
                doc,
                &claim.name,
                message,
                Witness::NearMiss,
                case.cite(near)?,
            );
            return Some(
                finding
                    .label(format!("the nearest is `{near}`"))
                    .suggest(Some(near.to_owned())),
            );
        }
        if !case.is_ours || claim.proof != Proof::Absence {
            return None;
        }
        let finding =
            |evidence| Finding::new(doc, &claim.name, message, Witness::ClosedList, evidence);
        let first = definitions
            .plain
            .first()
            .map(|(file, first)| Evidence::line(&file.path, first.line));
        let finding = finding(first.unwrap_or_else(|| Evidence::path(&home.path)));
        Some(match self.catalog.anywhere(claim.list, name) {
            Some((file, _)) => {
                finding.label(format!("defined only elsewhere, as in `{}`", file.path))
            }
            None => finding.label("not defined"),
        })
    }

    /// Could the word be right for a reason other than an entry in the list?
    fn is_otherwise_valid(&self, claim: &Claim, name: &str, scope: &Scope) -> bool {
        let (manifests, list) = (self.project.manifests(), claim.list);
        let holders = || {
            manifests
                .iter()
                .filter(|file| list.holder().kinds.contains(&file.kind))
        };
        let is_implied = |file: &ManifestFile| list.is_implied(name, file, &self.project.tree);
        if scope.homes.iter().copied().any(is_implied)
            || (!scope.is_exact && holders().any(is_implied))
        {
            return true;
        }
        let is_in = |list| self.catalog.anywhere(list, name).is_some();
        let is_program = || {
            let brings = |file: &ManifestFile, package: &str| {
                // Outside npm, a plugin such as `pytest-cov` brings its host's program along.
                let is_plugin =
                    file.kind.ecosystem() != Some(Ecosystem::Npm) && package.contains(name);
                package == name
                    || program_of(package) == name
                    || paths::name(package) == name
                    || is_plugin
            };
            let has_dependency = manifests.iter().any(|file| {
                file.dependencies
                    .iter()
                    .any(|found| brings(file, &found.name))
            });
            has_dependency || is_in(List::Program) || listed(FOREIGN_PROGRAMS, name)
        };
        match list {
            // A filter may leave out the scope, and `-w` may be a folder.
            List::NpmPackage => {
                let is_alias = |file: &ManifestFile| {
                    file.short_name() == Some(name)
                        || file.folder() == name
                        || paths::name(file.folder()) == name
                };
                is_program() || holders().any(is_alias)
            }
            List::CargoPackage | List::PythonPackage | List::PythonTask => is_program(),
            List::Program | List::Tool => {
                is_program() || is_in(List::NpmPackage) || is_in(List::PythonTask)
            }
            List::NpmScript => claim.proof != Proof::Absence && is_program(),
            List::Container => is_in(List::Service),
            _ => false,
        }
    }
}

impl Case<'_, '_> {
    fn removed(&self, Removal { edit, successor }: Removal) -> Option<Finding> {
        let Case {
            doc,
            claim,
            name,
            definitions,
            ..
        } = self;
        // A pattern may have taken the name over, unless it is a task that merely catches everything.
        let is_absorbed = definitions.has_hole
            || definitions.patterns.iter().any(|(_, pattern)| {
                (pattern.name != "*" || pattern.what != Defined::Task) && pattern.covers(name)
            });
        let may_be_theirs = match claim.list {
            // Users of a library run whatever tools they like.
            List::Tool => claim.reader != Reader::Contributor && !self.is_application,
            _ => is_common(claim) && !self.is_ours && !self.is_application,
        };
        if is_absorbed || may_be_theirs {
            return None;
        }
        let message = match claim.list {
            List::Tool => format!("no dependency provides `{}` any more", claim.name.text),
            list => format!(
                "the {} `{}` no longer exists",
                list.holder().noun,
                claim.name.text
            ),
        };
        let finding = |evidence: Evidence| {
            Finding::new(
                doc,
                &claim.name,
                message,
                Witness::History,
                evidence.commit(edit.commit),
            )
        };
        Some(
            match successor.and_then(|name| Some((self.cite(&name)?, name))) {
                Some((evidence, name)) => finding(evidence)
                    .label(format!("renamed to `{name}` {}", edit.when()))
                    .suggest(Some(name)),
                None => {
                    finding(Evidence::path(&edit.path)).label(format!("removed {}", edit.when()))
                }
            },
        )
    }

    fn cite(&self, name: &str) -> Option<Evidence> {
        let (file, found) = self
            .definitions
            .plain
            .iter()
            .find(|(_, found)| found.name == name)?;
        Some(Evidence::line(&file.path, found.line))
    }
}
