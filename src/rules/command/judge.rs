//! Decides whether a name is missing from the list that its command would consult.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::allowances::Allowances;
use super::catalog::{Catalog, Definitions, Entry, Removal};
use super::claim::{Audience, Call};
use super::lists::List;
use super::scope::{Locator, Scope, is_common};
use super::tools::{Lookup, Proof, Target};
use super::{annexes, files, methods, projects};
use crate::base::names::{fold, shared_parts};
use crate::base::paths;
use crate::code::manifests::{Defined, Kind, ManifestFile, Version};
use crate::docs::Claim;
use crate::history::Edit;
use crate::project::Project;
use crate::rules::managers;
use crate::rules::resolve::Absence;
use crate::witness::slip::is_slip;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};

/// A name that its list lacks.
struct Missing<'a, 'c> {
    claim: &'c Claim<Call>,
    /// As its tool compares it, and without the namespaces that led to the scope.
    name: &'c str,
    /// Those namespaces, as far as the claim's own text has them.
    namespace: &'c str,
    scope: Scope<'a>,
    definitions: Rc<Definitions<'a>>,
    /// Its definition in a manifest that the command does not consult.
    elsewhere: Option<Entry<'a>>,
    is_ours: bool,
}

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
        // A guide that runs two of our own scripts, such as `db:seed` and `glaze`, is about this
        // repository. Common names such as `build` do not count.
        let knows = |list| real.get(&list).is_some_and(|names| names.len() > 1);
        // Any line of a transcript looks like a program, and most of them recur.
        let mut programs = FxHashMap::default();
        let judge = |claim: &Claim<Call>| match claim.list {
            List::GoPackage => files::go_package(self.project, &self.locator, claim),
            List::PythonModule => files::python_module(self.project, &self.locator, claim),
            List::CmakeSource => projects::cmake_source(self.project, &self.locator, claim),
            List::DotnetProject => projects::dotnet_project(self.project, &self.locator, claim),
            List::RemoteMethod => methods::verdict(self.project, claim),
            List::PackageManager => self.package_manager(claim),
            List::Program => programs
                .entry(claim.text().to_owned())
                .or_insert_with(|| self.verdict(claim, false))
                .clone(),
            list => self.verdict(claim, knows(list)),
        };
        claims.iter().map(judge).collect()
    }

    fn package_manager(&self, claim: &Claim<Call>) -> Verdict {
        let is_ours = self.locator.is_in_our_clone(claim)
            && (claim.audience == Audience::Contributor || claim.whereabouts.cloned.is_some());
        let folder = self
            .locator
            .folder(claim)
            .filter(|_| is_ours)
            .ok_or(Reason::ReadersProject)?;
        let mut below = self
            .project
            .manifests()
            .iter()
            .filter(|file| file.kind.is_package() && file.folder() != folder);
        Reason::Partial
            .when(below.any(|file| claim.is_introduced_with(paths::name(file.folder()))))?;
        managers::verdict(self.project, &folder, claim.text())
    }

    /// Does a `Cargo.toml` snippet ask for an older release, which may have had other features?
    fn is_for_another_release(&self, claim: &Call, scope: &Scope) -> bool {
        let Lookup::InRelease(asked) = &claim.lookup else {
            return false;
        };
        let mut around = self
            .project
            .manifests()
            .above(&scope.folder)
            .filter(|file| file.kind == Kind::Cargo);
        let own = around.find_map(|file| Version::parse(&file.version.as_ref()?.text));
        let asked = Version::floors(asked).into_iter().next();
        own.zip(asked)
            .is_some_and(|(own, asked)| asked < own && !asked.series().agrees(&own, 3))
    }

    /// CMake takes any option, but one that starts with the project's name can only be for the project.
    fn is_named_after_us(&self, missing: &Missing) -> bool {
        let mut projects = missing
            .scope
            .homes
            .iter()
            .flat_map(|home| home.defined(Defined::Module));
        let prefix = missing
            .name
            .split_once('_')
            .map_or("", |(prefix, _)| prefix);
        missing.claim.list == List::CmakeOption
            && !missing.name.ends_with("_DIR")
            && !missing.name.ends_with("_ROOT")
            && projects.any(|project| fold(&project.name) == fold(prefix))
    }

    fn verdict(&self, claim: &Claim<Call>, knows_list: bool) -> Verdict {
        let list = claim.list;
        let module = match &claim.lookup {
            Lookup::InModule(module) => module,
            _ => "",
        };
        let whole = format!("{module}{}", list.normalise(claim.text()));
        // Most claims end here: the name is real, and nothing ties it to one manifest.
        let is_loose = matches!(claim.target, Target::Here | Target::Any | Target::Registry)
            && !claim.whereabouts.is_stated;
        if let Some(entry) = self.catalog.anywhere(list, &whole).filter(|_| is_loose) {
            return holds(cite(entry));
        }
        let outer = self.locator.scope(claim)?;
        let (scope, name) = self.catalog.descend(list, outer.clone(), &whole)?;
        // In `just deploy prod`, `prod` is only an argument unless `deploy` is a module.
        let namespace =
            (whole.get(module.len()..whole.len() - name.len())).ok_or(Reason::AnothersName)?;
        let definitions = self.catalog.definitions(list, &scope.homes);
        let elsewhere = self.catalog.anywhere(list, name);
        if let Some(entry) = elsewhere
            .filter(|_| !scope.is_exact)
            .or_else(|| definitions.named(name))
        {
            return holds(cite(entry));
        }
        Reason::Past.when(self.is_for_another_release(claim, &scope))?;
        let removal = self.catalog.removal(list, name, &scope);
        let allowances = Allowances {
            project: self.project,
            catalog: &self.catalog,
            call: claim,
            scope: &scope,
        };
        Reason::AnothersName
            .when(removal.is_none() && claim.proof == Proof::History || allowances.cover(name))?;
        Reason::OpenList
            .when(definitions.has_hole || annexes::may_define(self.project, claim, name))?;
        let missing = Missing {
            is_ours: self.locator.is_ours(claim, &outer, knows_list),
            claim,
            name,
            namespace,
            scope,
            definitions,
            elsewhere,
        };
        match (internal(&missing), removal) {
            (Some(refutation), _) => refutation.into(),
            (None, Some(removal)) => self.removed(&missing, removal),
            (None, None) => self.unlisted(&missing),
        }
    }

    fn unlisted(&self, missing: &Missing<'a, '_>) -> Verdict {
        let Missing {
            claim,
            name,
            namespace,
            definitions,
            is_ours,
            ..
        } = missing;
        Reason::OpenList.when(
            definitions
                .patterns
                .iter()
                .any(|(_, pattern)| pattern.covers(name)),
        )?;
        Reason::ReadersProject.when(self.locator.is_own_tool(claim.list))?;
        let nearest = missing.scope.homes.first().ok_or(Reason::NoWitness)?;
        let (noun, written) = (claim.list.holder().noun, &claim.text()[namespace.len()..]);
        let home = self.sole_home(missing);
        let message = match home {
            Some(home) => format!("`{}` has no {noun} `{written}`", home.path),
            None if claim.list.is_pooled() => format!("the project has no {noun} `{written}`"),
            None => format!("the workspace has no {noun} `{written}`"),
        };
        if let Some(meant) = definitions
            .nearest(name)
            .filter(|_| *is_ours || !is_common(claim))
        {
            let nearest = format!("{namespace}{}", meant.1.name);
            return Refutation::slip(message, &nearest, cite(meant))
                .label(format!("the nearest is `{nearest}`"))
                .into();
        }
        let is_named_after_us = self.is_named_after_us(missing);
        Reason::ReadersProject.unless(*is_ours || is_named_after_us)?;
        Reason::OpenList.unless(
            claim.proof == Proof::Absence
                || is_named_after_us
                || self.knows_every_crate(claim.list),
        )?;
        let own =
            home.and_then(|home| Some((home, home.defined(claim.list.holder().what).next()?)));
        let evidence = own.map_or(Evidence::path(&home.unwrap_or(nearest).path), cite);
        let label = missing.elsewhere.map_or("not defined".into(), |(file, _)| {
            format!("defined only elsewhere, as in `{}`", file.path)
        });
        Refutation::unlisted(message, evidence).label(label).into()
    }

    /// The manifest that should have the name, unless several of a workspace are as likely.
    fn sole_home(&self, missing: &Missing<'a, '_>) -> Option<&'a ManifestFile> {
        let (list, homes) = (missing.claim.list, &missing.scope.homes);
        if list.is_pooled() {
            return homes.first().copied().filter(|_| homes.len() == 1);
        }
        // Of a folder's manifests, the one that has such a list.
        let has_list = |home: &&&ManifestFile| {
            home.folder() == homes[0].folder() && home.defined(list.holder().what).next().is_some()
        };
        let kinds = list.holder().kinds;
        let rank = |home: &&&ManifestFile| kinds.iter().position(|kind| *kind == home.kind);
        let nearest = *homes
            .iter()
            .filter(has_list)
            .min_by_key(rank)
            .or(homes.first())?;
        let is_package_list = matches!(list, List::CargoPackage | List::NpmPackage);
        if nearest.members.is_empty() || !list.is_cargo_part() && !is_package_list {
            return Some(nearest);
        }
        let tree = &self.project.tree;
        let has_some = |home: &&ManifestFile| {
            let places: &[&str] = match list {
                List::CargoBin => &["src/bin", "src/main.rs"],
                List::CargoExample => &["examples"],
                _ => &[],
            };
            let mut places = places
                .iter()
                .filter_map(|place| paths::join(home.folder(), place));
            home.defined(list.holder().what).next().is_some()
                || places.any(|path| tree.contains(&path))
        };
        let packages = homes
            .iter()
            .copied()
            .filter(|home| home.name.is_some() && !is_package_list);
        match (
            &packages.clone().collect::<Vec<_>>()[..],
            &packages.filter(has_some).collect::<Vec<_>>()[..],
        ) {
            ([only], _) | (_, [only]) => Some(only),
            _ => None,
        }
    }

    /// Without a lock file, a dependency may bring any crate along.
    fn knows_every_crate(&self, list: List) -> bool {
        let crates = || (self.project.manifests().iter()).filter(|file| file.kind == Kind::Cargo);
        let is_locked = |file: &ManifestFile| {
            paths::join(file.folder(), "Cargo.lock")
                .is_some_and(|lock| self.project.tree.contains(&lock))
        };
        list == List::CargoPackage
            && (crates().any(is_locked) || crates().all(|file| file.dependencies.is_empty()))
    }

    fn removed(&self, missing: &Missing, removal: Removal) -> Verdict {
        let Missing {
            claim,
            name,
            namespace,
            definitions,
            ..
        } = missing;
        // A pattern rule such as `test-%` may now serve the name. One that matches everything
        // counts only if it can pass the name on, as to a `Taskfile.yml` beside it that has the
        // task.
        let is_anothers_task = |folder: &str| {
            let beside = self.project.manifests().in_folder(folder).iter();
            let mut tasks = beside.flat_map(|it| it.defined(Defined::Task));
            tasks.any(|it| it.name == **name)
        };
        let absorbs = |(file, pattern): &Entry| match (pattern.name.as_str(), pattern.what) {
            ("*", Defined::Task) => is_anothers_task(file.folder()),
            _ => pattern.covers(name),
        };
        Reason::OpenList.when(definitions.patterns.iter().any(absorbs))?;
        let may_be_theirs = match claim.list {
            // That we dropped `jest` does not stop the library's users from running it.
            List::Tool => claim.audience != Audience::Contributor,
            _ => is_common(claim) && !missing.is_ours,
        };
        Reason::ReadersProject.when(may_be_theirs && !self.is_application())?;
        let (noun, written, edit) = (claim.list.holder().noun, claim.text(), &removal.edit);
        let message = match (claim.list, missing.elsewhere) {
            (List::Tool, _) => format!("no dependency provides `{written}` any more"),
            (_, Some(_)) => format!("`{}` no longer has the {noun} `{written}`", edit.path),
            (_, None) => format!("the {noun} `{written}` no longer exists"),
        };
        // A package under another scope is someone else's, as a fork's is.
        let scope = |name: &str| Some(name.strip_prefix('@')?.split_once('/')?.0.to_owned());
        let keeps_its_scope = |heir: &str| scope(name).is_none_or(|old| scope(heir) == Some(old));
        let is_sure = (removal.successor.iter())
            .all(|heir| keeps_its_scope(heir) && self.still_does_the_same(missing, edit, heir));
        let heir = removal.successor.and_then(|heir| {
            let listed = definitions.named(&claim.list.normalise(&heir)).map(cite);
            let evidence = listed.or(removal.moved_to.as_deref().map(Evidence::path))?;
            Some((format!("{namespace}{heir}"), evidence))
        });
        let went_along = |(file, _): &Entry| {
            self.project
                .history()
                .change_beside(edit, &file.path)
                .is_some()
        };
        let new_home = (missing
            .elsewhere
            .filter(went_along)
            .map(|entry| (entry.0.path.clone(), cite(entry))))
        .or(removal
            .moved_to
            .map(|path| (path.clone(), Evidence::path(&path))));
        let refutation = match new_home.filter(|_| heir.is_none()) {
            Some((path, evidence)) => {
                Refutation::history(message, &format!("moved to `{path}`"), edit, evidence)
            }
            None => match self
                .project
                .history()
                .deletion(&edit.path)
                .filter(|_| missing.scope.homes.is_empty())
            {
                // That the whole manifest is gone says more than when the name left it.
                Some(deletion) => {
                    let message =
                        format!("there is no `{}` with the {noun} `{written}`", edit.path);
                    Absence::deleted(self.project, &edit.path, &deletion).refutation(message)
                }
                None => Refutation::removed(message, edit, heir).sure_if(is_sure),
            },
        };
        match missing.elsewhere {
            None => refutation.everywhere().into(),
            Some(_) => refutation.into(),
        }
    }

    /// Is the new name surely the old task's? It is if the names are alike (`test` and
    /// `test:unit`), or if the task still runs the same command.
    fn still_does_the_same(&self, missing: &Missing, edit: &Edit, heir: &str) -> bool {
        let name = missing.name;
        let task = missing
            .definitions
            .named(heir)
            .filter(|(_, it)| it.what == Defined::Task);
        let runs_what_it_ran = |(_, task): Entry| {
            let old = self.project.manifest_at(&edit.path, edit.old);
            old.is_some_and(|old| {
                old.defined(Defined::Task)
                    .any(|it| it.name == name && it.body == task.body)
            })
        };
        shared_parts(name, heir) > 0 || is_slip(name, heir) || task.is_none_or(runs_what_it_ran)
    }

    /// Does the repository publish no package? Then a command in its docs cannot be meant for a
    /// user's own project.
    fn is_application(&self) -> bool {
        let is_library = |file: &ManifestFile| {
            file.name.is_some()
                && !file.private
                && (file.version.is_some() || file.kind != Kind::PackageJson)
        };
        !self.project.manifests().product().any(is_library)
    }
}

/// A task that is there, but not for the command line.
fn internal(missing: &Missing) -> Option<Refutation> {
    let mut tasks = missing.definitions.internal.iter().copied();
    let entry = tasks.find(|(_, task)| task.covers(missing.name));
    let message = format!("the task `{}` is internal", missing.claim.text());
    let refutation = Refutation::unlisted(message, cite(entry.filter(|_| missing.is_ours)?));
    Some(refutation.label("only other tasks can run it"))
}

fn cite((file, found): Entry) -> Evidence {
    Evidence::line(&file.path, found.line)
}
