//! The project's lists as they are and as they were, each worked out once for all claims.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lists::List;
use super::scope::{Scope, bases};
use crate::base::paths;
use crate::code::manifests::{Definition, ManifestFile};
use crate::history::Edit;
use crate::project::{Loss, Project, Statement};
use crate::witness::slip::Lexicon;

/// How many included files, and how many renames in a row, are followed.
const MAX_INCLUDES: usize = 64;
const MAX_RENAMES: usize = 8;

pub type Entry<'a> = (&'a ManifestFile, &'a Definition);
/// Every name of one list, in any manifest.
type Index<'a> = FxHashMap<String, Entry<'a>>;

pub struct Catalog<'a> {
    project: &'a Project,
    indexes: RefCell<FxHashMap<List, Index<'a>>>,
    definitions: RefCell<FxHashMap<(List, Vec<&'a str>), Rc<Definitions<'a>>>>,
    losses: RefCell<FxHashMap<String, Vec<Loss>>>,
    pasts: RefCell<FxHashMap<(List, String), Rc<Past>>>,
}

/// The names that one manifest's list has lost, each with the newest edit that took it away.
type Past = FxHashMap<String, Removal>;

#[derive(Clone)]
pub struct Removal {
    pub edit: Edit,
    pub successor: Option<String>,
}

/// What some manifests define, with the files that they include.
#[derive(Default)]
pub struct Definitions<'a> {
    pub plain: Vec<Entry<'a>>,
    pub patterns: Vec<Entry<'a>>,
    /// An included file is not in the repository.
    pub has_hole: bool,
    by_name: Index<'a>,
    lexicon: OnceCell<Lexicon>,
}

impl<'a> Definitions<'a> {
    /// By the name as its tool compares it.
    pub fn named(&self, name: &str) -> Option<Entry<'a>> {
        self.by_name.get(name).copied()
    }

    pub fn nearest(&self, name: &str) -> Option<Entry<'a>> {
        self.named(
            self.lexicon
                .get_or_init(|| Lexicon::new(self.by_name.keys()))
                .nearest(name)?,
        )
    }
}

impl<'a> Catalog<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            indexes: RefCell::default(),
            definitions: RefCell::default(),
            losses: RefCell::default(),
            pasts: RefCell::default(),
        }
    }

    /// The first definition of a name in any manifest.
    pub fn anywhere(&self, list: List, name: &str) -> Option<Entry<'a>> {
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
            index
        };
        self.indexes
            .borrow_mut()
            .entry(list)
            .or_insert_with(build)
            .get(name)
            .copied()
    }

    pub fn definitions(&self, list: List, homes: &[&'a ManifestFile]) -> Rc<Definitions<'a>> {
        let key = (list, homes.iter().map(|home| home.path.as_str()).collect());
        let mut known = self.definitions.borrow_mut();
        known
            .entry(key)
            .or_insert_with(|| self.collect(list, homes).into())
            .clone()
    }

    fn collect(&self, list: List, homes: &[&'a ManifestFile]) -> Definitions<'a> {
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
                    .filter(|item| item.what == what && item.is_pattern())
                    .map(|pattern| (file, pattern)),
            );
            for include in &file.includes {
                match self
                    .included(file, &include.text)
                    .filter(|_| files.len() < MAX_INCLUDES)
                {
                    Some(included) if files.iter().any(|known| known.path == included.path) => {}
                    Some(included) => files.push(included),
                    None => found.has_hole = true,
                }
            }
        }
        found.by_name = found
            .plain
            .iter()
            .rev()
            .map(|entry| (list.normalise(&entry.1.name), *entry))
            .collect();
        found
    }

    /// Could the pattern stand for this name? One that stands for a namespace, such as a just
    /// module, does so only if the file that it points at has the rest of the name, or is unknown.
    pub fn may_cover(&self, list: List, (file, pattern): Entry<'a>, name: &str) -> bool {
        let inner = self
            .namespace(list, (file, pattern))
            .zip(name.strip_prefix(pattern.name.trim_end_matches('*')));
        let Some((inner, rest)) = inner else {
            return pattern.covers(name);
        };
        let found = self.definitions(list, &[inner]);
        found.has_hole
            || found
                .plain
                .iter()
                .chain(&found.patterns)
                .any(|(_, item)| item.covers(rest))
    }

    fn namespace(&self, list: List, (file, pattern): Entry<'a>) -> Option<&'a ManifestFile> {
        let is_namespace = matches!(list, List::JustRecipe | List::TaskfileTask)
            && pattern.name.ends_with(":*")
            && !pattern.body.is_empty();
        self.included(file, &pattern.body).filter(|_| is_namespace)
    }

    /// The manifest that another names by its path, its folder or, for a just module, its stem.
    fn included(&self, file: &ManifestFile, relative: &str) -> Option<&'a ManifestFile> {
        let manifests = self.project.manifests();
        let path = paths::join(file.folder(), relative)?;
        let in_folder = || {
            manifests
                .in_folder(&path)
                .iter()
                .find(|inner| inner.kind == file.kind)
        };
        manifests
            .get(&path)
            .or_else(|| manifests.get(&format!("{path}.just")))
            .or_else(in_folder)
    }

    /// The edit that took a name out of the scope's manifests, or deleted one that had it.
    pub fn removal(&self, list: List, name: &str, scope: &Scope) -> Option<Removal> {
        let file_names = list.holder().file_names;
        let folders = bases(&scope.folder).take(if scope.is_exact { 1 } else { usize::MAX });
        let deleted = folders.flat_map(|base| {
            file_names
                .iter()
                .filter_map(move |name| paths::join(base, name))
        });
        let mut places = scope
            .homes
            .iter()
            .map(|home| home.path.clone())
            .chain(deleted);
        let listed = places.find_map(|path| {
            let past = self.past(list, path);
            let removal = past.get(name)?;
            let later = |name: &String| {
                past.get(name)
                    .filter(|_| self.anywhere(list, name).is_none())?
                    .successor
                    .clone()
            };
            let successor = std::iter::successors(removal.successor.clone(), later)
                .take(MAX_RENAMES)
                .last();
            Some(Removal {
                edit: removal.edit.clone(),
                successor,
            })
        });
        listed.or_else(|| {
            let home = scope
                .homes
                .first()
                .filter(|_| matches!(list, List::CargoBin | List::CargoExample | List::MiseTask))?;
            let mut files = list
                .implying_paths(name)
                .into_iter()
                .filter_map(|path| paths::join(home.folder(), &path));
            let edit = files.find_map(|path| self.project.history().deletion(&path))?;
            Some(Removal {
                edit,
                successor: None,
            })
        })
    }

    fn past(&self, list: List, path: String) -> Rc<Past> {
        let build = |(_, path): &(List, String)| {
            let mut past = Past::default();
            let mut losses = self.losses.borrow_mut();
            let losses = losses
                .entry(path.clone())
                .or_insert_with(|| self.project.manifest_losses(path));
            for Loss {
                statement,
                successor,
                edit,
            } in losses.iter()
            {
                let name = match statement {
                    Statement::DependsOn { name, .. } if list == List::Tool => program_of(name),
                    Statement::Defines(what, name)
                        if list != List::Tool && *what == list.holder().what =>
                    {
                        name
                    }
                    _ => continue,
                };
                past.entry(list.normalise(name)).or_insert_with(|| Removal {
                    edit: edit.clone(),
                    successor: successor.clone(),
                });
            }
            Rc::new(past)
        };
        self.pasts
            .borrow_mut()
            .entry((list, path))
            .or_insert_with_key(build)
            .clone()
    }
}

/// The program that a package brings, going by its name: `jest`, `@angular/cli`, `@biomejs/biome`.
pub fn program_of(package: &str) -> &str {
    match package.trim_start_matches('@').split_once('/') {
        Some((scope, "cli" | "dev" | "test")) => scope.split('-').next().unwrap_or(scope),
        Some((scope, name)) if scope.starts_with(name) => name,
        _ => package.trim_end_matches("-cli"),
    }
}
