//! Decides whether a name is missing from the list that its command would consult.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::claim::{Claim, Reader};
use super::files;
use super::lists::List;
use super::tools::{Proof, Target};
use crate::code::manifests::{Definition, ManifestFile};
use crate::history::Edit;
use crate::paths::{self, Role};
use crate::project::{Loss, Project, Statement};
use crate::rules::{Evidence, Finding, Witness};
use crate::text::{self, listed};

/// Names that most projects have, so that a guide may as well mean the reader's.
const COMMON_NAMES: &str = "all app build check clean db deploy dev format generate install lint postgres \
    preview redis release run serve server setup start test typecheck watch web";

/// Programs whose package has another name.
const FOREIGN_PROGRAMS: &str = "tsc ng sb run-s run-p changeset svelte-kit commitlint";

/// How many included files, and how many renames in a row, are followed.
const MAX_INCLUDES: usize = 64;
const MAX_RENAMES: usize = 8;

pub struct Judge<'a> {
    pub project: &'a Project,
    repository_names: OnceCell<Vec<String>>,
    losses: RefCell<FxHashMap<String, Rc<[Loss]>>>,
    indexes: RefCell<FxHashMap<List, Rc<Index<'a>>>>,
}

/// Every name of one list, in any manifest.
type Index<'a> = FxHashMap<String, (&'a ManifestFile, &'a Definition)>;

/// The manifests that a command would consult.
struct Scope<'a> {
    /// The folder in which it runs.
    folder: String,
    /// Likeliest first.
    homes: Vec<&'a ManifestFile>,
    /// No other manifest can be meant.
    is_exact: bool,
}

impl<'a> Judge<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            repository_names: OnceCell::new(),
            losses: RefCell::default(),
            indexes: RefCell::default(),
        }
    }

    pub fn finding(&self, doc: &str, claim: &Claim) -> Option<Finding> {
        match claim.list {
            List::GoPackage => return files::go_package(self, doc, claim),
            List::PythonModule => return files::python_module(self, doc, claim),
            _ => {}
        }
        let (list, name) = (claim.list, claim.list.normalise(&claim.name.text));
        let elsewhere = self.index(list).get(&name).copied();
        let scope = self.scope(doc, claim)?;
        if elsewhere.is_some() && !scope.is_exact {
            return None;
        }
        let definitions = self.definitions(list, &scope.homes);
        if definitions
            .plain
            .iter()
            .any(|(_, found)| list.normalise(&found.name) == name)
        {
            return None;
        }
        let is_open = definitions.has_hole
            || definitions
                .patterns
                .iter()
                .any(|pattern| pattern.covers(&name));
        let removal = self.removal(list, &name, &scope);
        if (removal.is_none() && claim.proof == Proof::History)
            || self.is_otherwise_valid(claim, &name, &scope)
        {
            return None;
        }

        let noun = list.holder().noun;
        let written = &claim.name.text;
        let is_ours = self.is_ours(doc, claim, &scope);
        let cite = |name: &str| {
            definitions
                .plain
                .iter()
                .find(|(_, found)| found.name == name)
                .map(|(file, found)| Evidence::line(&file.path, found.line))
        };
        if let Some((edit, successor)) = removal {
            // A pattern may have taken the name over, unless it merely catches everything.
            let is_absorbed = definitions.has_hole
                || definitions
                    .patterns
                    .iter()
                    .any(|pattern| pattern.name != "*" && pattern.covers(&name));
            if is_absorbed || (!is_ours && listed(COMMON_NAMES, &name)) {
                return None;
            }
            let renamed = successor.and_then(|name| Some((cite(&name)?, name)));
            let message = format!("the {noun} `{written}` no longer exists");
            let finding = |evidence: Evidence| {
                Finding::new(
                    doc,
                    &claim.name,
                    message,
                    Witness::History,
                    evidence.commit(edit.commit),
                )
            };
            return Some(match renamed {
                Some((evidence, name)) => finding(evidence)
                    .label(format!("renamed to `{name}` {}", edit.when()))
                    .suggest(Some(name)),
                None => {
                    finding(Evidence::path(&edit.path)).label(format!("removed {}", edit.when()))
                }
            });
        }

        let home = scope.homes.first()?;
        let message = format!("`{}` has no {noun} `{written}`", home.path);
        let near = text::near_miss(
            &name,
            definitions
                .plain
                .iter()
                .map(|(_, found)| found.name.as_str()),
        );
        if let Some(near) = near.filter(|_| !is_open && (is_ours || !listed(COMMON_NAMES, &name))) {
            let finding = Finding::new(doc, &claim.name, message, Witness::NearMiss, cite(near)?);
            return Some(
                finding
                    .label(format!("the nearest is `{near}`"))
                    .suggest(Some(near.to_owned())),
            );
        }
        if is_open || !is_ours || claim.proof != Proof::Absence {
            return None;
        }
        let (evidence, label) = match (elsewhere, definitions.plain.first()) {
            (Some((file, found)), _) => (
                Evidence::line(&file.path, found.line),
                format!("only `{}` defines it", file.path),
            ),
            (None, Some((file, first))) => (
                Evidence::line(&file.path, first.line),
                "not defined".to_owned(),
            ),
            (None, None) => (Evidence::path(&home.path), "not defined".to_owned()),
        };
        Some(Finding::new(doc, &claim.name, message, Witness::ClosedList, evidence).label(label))
    }

    /// The folder that a command runs in, unless that is outside the repository.
    pub fn folder(&self, doc: &str, claim: &Claim) -> Option<String> {
        let whereabouts = &claim.whereabouts;
        let is_foreign = whereabouts
            .cloned
            .as_ref()
            .is_some_and(|name| !self.is_repository(name));
        if is_foreign || claim.reader == Reader::Builder {
            return None;
        }
        let dir = whereabouts.dir.trim_end_matches('/');
        let (first, inside) = dir.split_once('/').unwrap_or((dir, ""));
        let enters_clone = whereabouts
            .cloned
            .as_ref()
            .is_some_and(|name| name.eq_ignore_ascii_case(first));
        let folder = match dir {
            "" if whereabouts.is_stated || whereabouts.cloned.is_some() => Some(String::new()),
            "" => Some(paths::parent(doc).to_owned()),
            _ if enters_clone => self.find_folder("", inside),
            _ => (self.find_folder(paths::parent(doc), dir)).or_else(|| {
                self.find_folder("", inside)
                    .filter(|_| self.is_repository(first))
            }),
        };
        match &claim.target {
            Target::Folder(relative) => self.find_folder(&folder?, relative),
            _ => folder,
        }
    }

    /// Follows a relative path from a folder, or else from the nearest one above where it exists.
    fn find_folder(&self, from: &str, relative: &str) -> Option<String> {
        let mut found = bases(from).filter_map(|base| paths::join(base, relative));
        found.find(|path| !relative.starts_with('/') && self.project.tree.is_folder(path))
    }

    fn is_repository(&self, name: &str) -> bool {
        let names = self
            .repository_names
            .get_or_init(|| self.project.manifests().repository_names());
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', '.'], "");
        names.iter().any(|known| plain(known) == plain(name))
    }

    fn scope(&self, doc: &str, claim: &Claim) -> Option<Scope<'a>> {
        let manifests = self.project.manifests();
        let kinds = claim.list.holder().kinds;
        let holds = |file: &&ManifestFile| kinds.contains(&file.kind);
        let named = |name: &str| {
            let name = claim.list.normalise(name);
            let is_named = |known: &str| claim.list.normalise(known) == name;
            let homes: Vec<_> = manifests
                .iter()
                .filter(holds)
                .filter(|file| file.package_name().is_some_and(is_named))
                .collect();
            Some(Scope {
                folder: homes.first()?.folder().to_owned(),
                homes,
                is_exact: true,
            })
        };
        if let Target::Published(name) = &claim.target {
            return named(name)
                .filter(|scope| scope.homes.iter().all(|home| home.role == Role::Product));
        }
        let folder = self.folder(doc, claim)?;
        let is_relevant = |path: &str, kind| {
            kinds.contains(&kind)
                && (!path.contains('/')
                    || Role::of(path) == Role::Product
                    || paths::is_within(&folder, paths::parent(path)))
        };
        if manifests.any_broken(|path, kind| is_relevant(path, kind) && !path.contains("template"))
        {
            return None;
        }
        let mut homes: Vec<_> = manifests.above(&folder).filter(holds).collect();
        let is_exact = match &claim.target {
            Target::Member(name) => return named(name),
            Target::File(relative) => {
                homes = vec![
                    bases(&folder).find_map(|base| manifests.get(&paths::join(base, relative)?))?,
                ];
                // Several compose files are merged.
                claim.list != List::Service
            }
            Target::Folder(_) => true,
            Target::Here => claim.whereabouts.is_stated,
            _ => false,
        };
        // The tools that search upwards merge what they find only in mise's case.
        if let Some(nearest) = homes
            .first()
            .map(|home| home.folder())
            .filter(|_| is_exact && claim.list != List::MiseTask)
        {
            homes.retain(|home| home.folder() == nearest);
        }
        if claim.list == List::RakeTask {
            homes = manifests.product().filter(holds).collect();
        }
        Some(Scope {
            folder,
            homes,
            is_exact,
        })
    }

    /// Is the command surely meant to be run on this repository?
    fn is_ours(&self, doc: &str, claim: &Claim, scope: &Scope) -> bool {
        // A task runner's own docs are full of other people's tasks.
        let runner = match claim.list {
            List::JustRecipe => "just",
            List::TaskfileTask => "task",
            List::MiseTask => "mise",
            _ => "",
        };
        let Some(home) = scope.homes.first() else {
            return claim.reader == Reader::Contributor;
        };
        let is_beside = home.folder() == paths::parent(doc);
        let is_named = matches!(
            claim.target,
            Target::Published(_) | Target::Member(_) | Target::File(_)
        );
        let is_located = claim.whereabouts.cloned.is_some()
            || (home.folder() == scope.folder && !is_beside && !scope.folder.is_empty());
        let is_application = home.private || home.name.is_none() || home.role != Role::Product;
        !self.is_repository(runner)
            && match claim.reader {
                Reader::Contributor => true,
                Reader::Visitor
                    if is_beside && (is_application || !listed(COMMON_NAMES, &claim.name.text)) =>
                {
                    true
                }
                _ => {
                    is_named
                        || (is_located && !paths::is_within(doc, home.folder()))
                        || claim.whereabouts.cloned.is_some()
                }
            }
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
        let is_dependency = || {
            manifests
                .iter()
                .flat_map(|file| &file.dependencies)
                .any(|dependency| {
                    dependency
                        .name
                        .split('/')
                        .any(|part| part.trim_start_matches('@') == name)
                        || dependency.name == name
                })
        };
        let is_program =
            || self.index(List::Program).contains_key(name) || listed(FOREIGN_PROGRAMS, name);
        match list {
            // A filter may leave out the scope, and `-w` may be a folder.
            List::NpmPackage => {
                is_dependency()
                    || is_program()
                    || holders().any(|file| {
                        file.short_name() == Some(name)
                            || file.folder() == name
                            || paths::name(file.folder()) == name
                    })
            }
            List::CargoPackage | List::PythonPackage | List::PythonTask => {
                is_dependency() || is_program()
            }
            List::Program => is_dependency() || self.index(List::NpmScript).contains_key(name),
            List::NpmScript => claim.proof != Proof::Absence && (is_dependency() || is_program()),
            List::Container => self.index(List::Service).contains_key(name),
            _ => false,
        }
    }

    /// The edit that took the name away, and what it is called now.
    fn removal(&self, list: List, name: &str, scope: &Scope) -> Option<(Edit, Option<String>)> {
        let holder = list.holder();
        let former = bases(&scope.folder).take(if scope.is_exact { 1 } else { usize::MAX });
        let former = former.flat_map(|base| {
            holder
                .file_names
                .iter()
                .filter_map(move |name| paths::join(base, name))
        });
        let mut places = scope
            .homes
            .iter()
            .map(|home| home.path.clone())
            .chain(former);
        let listed = places.find_map(|path| {
            let losses = self.losses(&path);
            let find = |name: &str| losses.iter().find(|loss| matches!(&loss.statement, Statement::Defines(what, lost) if *what == holder.what && list.normalise(lost) == name));
            let loss = find(name)?;
            let later = |name: &String| find(name).filter(|_| !self.index(list).contains_key(name))?.successor.clone();
            let successor = std::iter::successors(loss.successor.clone(), later).take(MAX_RENAMES).last();
            Some((loss.edit.clone(), successor))
        });
        listed.or_else(|| {
            let folder = scope
                .homes
                .first()
                .filter(|_| matches!(list, List::CargoBin | List::CargoExample | List::MiseTask))?
                .folder();
            let mut files = list
                .implying_paths(name)
                .into_iter()
                .filter_map(|path| paths::join(folder, &path));
            Some((
                files.find_map(|path| self.project.history().deletion(&path))?,
                None,
            ))
        })
    }

    fn losses(&self, path: &str) -> Rc<[Loss]> {
        let mut known = self.losses.borrow_mut();
        known
            .entry(path.to_owned())
            .or_insert_with(|| self.project.manifest_losses(path).into())
            .clone()
    }

    fn index(&self, list: List) -> Rc<Index<'a>> {
        let build = || {
            let holder = list.holder();
            let mut index = Index::default();
            for file in self
                .project
                .manifests()
                .iter()
                .filter(|file| holder.kinds.contains(&file.kind))
            {
                for found in file.defined(holder.what) {
                    index
                        .entry(list.normalise(&found.name))
                        .or_insert((file, found));
                }
            }
            Rc::new(index)
        };
        self.indexes
            .borrow_mut()
            .entry(list)
            .or_insert_with(build)
            .clone()
    }

    /// What some manifests define, with the files that they include.
    fn definitions(&self, list: List, homes: &[&'a ManifestFile]) -> Definitions<'a> {
        let what = list.holder().what;
        let mut found = Definitions::default();
        let mut files = homes.to_vec();
        let mut next = 0;
        while let Some(&file) = files.get(next) {
            next += 1;
            found
                .plain
                .extend(file.defined(what).map(|definition| (file, definition)));
            found.patterns.extend(
                file.definitions
                    .iter()
                    .filter(|item| item.what == what && item.is_pattern()),
            );
            for include in &file.includes {
                let path = paths::join(file.folder(), &include.text)
                    .filter(|_| files.len() < MAX_INCLUDES);
                match path.and_then(|path| self.project.manifests().get(&path)) {
                    Some(included) if files.iter().any(|known| known.path == included.path) => {}
                    Some(included) => files.push(included),
                    None => found.has_hole = true,
                }
            }
        }
        found
    }
}

#[derive(Default)]
struct Definitions<'a> {
    plain: Vec<(&'a ManifestFile, &'a Definition)>,
    patterns: Vec<&'a Definition>,
    /// An included file could not be read.
    has_hole: bool,
}

/// A folder and those above it.
pub fn bases(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::once(folder).chain(paths::ancestors(folder).filter(move |_| !folder.is_empty()))
}
