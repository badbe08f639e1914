//! Decides whether a name is missing from the list that its command would consult.

use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog::{Catalog, Definitions, Entry, Removal, program_of};
use super::claim::{Audience, Call};
use super::files;
use super::lists::List;
use super::scope::{Locator, Scope, is_common};
use super::tools::{Proof, Target};
use crate::base::paths;
use crate::base::text::listed;
use crate::code::manifests::Defined;
use crate::code::manifests::{Ecosystem, Kind, ManifestFile};
use crate::docs::Claim;
use crate::project::Project;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};
use crate::world::tools::FOREIGN_PROGRAMS;

pub struct Judge<'a> {
    project: &'a Project,
    locator: Locator<'a>,
    catalog: Catalog<'a>,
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
    pub fn verdicts(&self, claims: &[Claim<Call>]) -> Vec<Verdict> {
        let mut real = FxHashMap::<List, FxHashSet<&str>>::default();
        let is_telling = |claim: &&Claim<Call>| {
            claim.proof != Proof::History
                && !is_common(claim)
                && self.catalog.anywhere(claim.list, claim.text()).is_some()
        };
        claims
            .iter()
            .filter(is_telling)
            .for_each(|claim| _ = real.entry(claim.list).or_default().insert(claim.text()));
        // A doc that gets several of a list's unusual names right is about that list.
        let knows = |list| real.get(&list).is_some_and(|names| names.len() > 1);
        // Any line of a transcript looks like a program, and most of them recur.
        let mut programs = FxHashMap::default();
        let judge = |claim: &Claim<Call>| match claim.list {
            List::GoPackage => files::go_package(self.project, &self.locator, claim),
            List::PythonModule => files::python_module(self.project, &self.locator, claim),
            List::Program => programs
                .entry(claim.text().to_owned())
                .or_insert_with(|| self.verdict(claim, false))
                .clone(),
            list => self.verdict(claim, knows(list)),
        };
        claims.iter().map(judge).collect()
    }

    fn verdict(&self, claim: &Claim<Call>, knows_list: bool) -> Verdict {
        let (list, name) = (claim.list, claim.list.normalise(claim.text()));
        // Most claims end here: the name is real, and nothing ties it to one manifest.
        let known = self.catalog.anywhere(list, &name);
        let is_loose = matches!(claim.target, Target::Here | Target::Any | Target::Registry)
            && !claim.whereabouts.is_stated;
        if let Some(entry) = known.filter(|_| is_loose) {
            return holds(cite(entry));
        }
        let scope = self.locator.scope(claim)?;
        let definitions = self.catalog.definitions(list, &scope.homes);
        if let Some(entry) = known
            .filter(|_| !scope.is_exact)
            .or_else(|| definitions.named(&name))
        {
            return holds(cite(entry));
        }
        let removal = self.catalog.removal(list, &name, &scope);
        Reason::AnothersName.when(
            removal.is_none() && claim.proof == Proof::History
                || self.is_otherwise_valid(claim, &name, &scope),
        )?;
        Reason::OpenList.when(definitions.has_hole)?;
        let is_ours = self.locator.is_ours(claim, &scope, knows_list);
        if let Some(removal) = removal {
            let refutation = self.removed(claim, &name, removal, &definitions, is_ours)?;
            return if known.is_none() {
                refutation.everywhere()
            } else {
                refutation
            }
            .into();
        }
        Reason::OpenList.when(
            definitions
                .patterns
                .iter()
                .any(|&pattern| self.catalog.may_cover(list, pattern, &name)),
        )?;
        let home = scope.homes.first().ok_or(Reason::NoWitness)?;
        let message = format!(
            "`{}` has no {} `{}`",
            home.path,
            list.holder().noun,
            claim.text()
        );
        if let Some(meant) = definitions
            .nearest(&name)
            .filter(|_| is_ours || !is_common(claim))
        {
            let nearest = &meant.1.name;
            return Refutation::slip(message, nearest, cite(meant))
                .label(format!("the nearest is `{nearest}`"))
                .into();
        }
        Reason::ReadersProject.unless(is_ours)?;
        Reason::OpenList.unless(claim.proof == Proof::Absence)?;
        let evidence = definitions
            .plain
            .first()
            .map_or(Evidence::path(&home.path), |first| cite(*first));
        let label = known.map_or("not defined".into(), |(file, _)| {
            format!("defined only elsewhere, as in `{}`", file.path)
        });
        Refutation::unlisted(message, evidence).label(label).into()
    }

    fn removed(
        &self,
        claim: &Claim<Call>,
        name: &str,
        removal: Removal,
        definitions: &Definitions,
        is_ours: bool,
    ) -> Result<Refutation, Reason> {
        // A pattern may have taken the name over, unless it is a task that merely catches everything.
        let absorbs = |(_, pattern): &Entry| {
            (pattern.name != "*" || pattern.what != Defined::Task) && pattern.covers(name)
        };
        Reason::OpenList.when(definitions.patterns.iter().any(absorbs))?;
        let (may_be_theirs, message) = match claim.list {
            // Users of a library run whatever tools they like.
            List::Tool => (
                claim.audience != Audience::Contributor,
                format!("no dependency provides `{}` any more", claim.text()),
            ),
            list => (
                is_common(claim) && !is_ours,
                format!(
                    "the {} `{}` no longer exists",
                    list.holder().noun,
                    claim.text()
                ),
            ),
        };
        Reason::ReadersProject.when(may_be_theirs && !self.is_application())?;
        let heir = removal
            .successor
            .and_then(|name| Some((cite(definitions.named(&claim.list.normalise(&name))?), name)));
        Ok(Refutation::removed(
            message,
            &removal.edit,
            heir.map(|(evidence, name)| (name, evidence)),
        ))
    }

    /// An application's docs have no other project to speak of.
    fn is_application(&self) -> bool {
        let is_library = |file: &ManifestFile| {
            file.name.is_some()
                && !file.private
                && (file.version.is_some() || file.kind != Kind::PackageJson)
        };
        !self.project.manifests().product().any(is_library)
    }

    /// Could the word be right for a reason other than an entry in the list?
    fn is_otherwise_valid(&self, claim: &Call, name: &str, scope: &Scope) -> bool {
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

fn cite((file, found): Entry) -> Evidence {
    Evidence::line(&file.path, found.line)
}
