//! The scripts, targets, packages and so on that the manifests define now, and those that they have
//! lost. Each list is worked out once for all claims.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lists::List;
use super::scope::{Scope, bases};
use crate::base::memo::{Lazy, Memo};
use crate::base::paths;
use crate::code::manifests::{Defined, Definition, Kind, ManifestFile};
use crate::code::words;
use crate::history::Edit;
use crate::project::{Loss, Project, Statement};
use crate::witness::Reason;
use crate::witness::slip::Lexicon;
use crate::world::tools::FOLDER_MANIFESTS;

/// How many included files, and how many renames in a row, are followed.
const MAX_INCLUDES: usize = 64;
const MAX_RENAMES: usize = 8;

pub type Entry<'a> = (&'a ManifestFile, &'a Definition);
/// A list, and the paths of the manifests that are consulted for it.
type Homes<'a> = (List, Vec<&'a str>);
/// Every name of one list, in any manifest.
type Index<'a> = FxHashMap<String, Entry<'a>>;

pub struct Catalog<'a> {
    project: &'a Project,
    indexes: Memo<List, Rc<Index<'a>>>,
    definitions: Memo<Homes<'a>, Rc<Definitions<'a>>>,
    losses: Memo<String, Rc<[Loss]>>,
    pasts: Memo<(List, String), Rc<Past>>,
}

/// The names that one manifest's list has lost, each with the newest edit that took it away.
type Past = FxHashMap<String, Removal>;

#[derive(Clone)]
pub struct Removal {
    pub edit: Edit,
    pub successor: Option<String>,
    /// Where the file that defined it is now.
    pub moved_to: Option<String>,
}

/// What some manifests define, with the files that they include.
#[derive(Default)]
pub struct Definitions<'a> {
    pub plain: Vec<Entry<'a>>,
    pub patterns: Vec<Entry<'a>>,
    pub internal: Vec<Entry<'a>>,
    /// An included file is not in the repository.
    pub has_hole: bool,
    by_name: Index<'a>,
    lexicon: Lazy<Lexicon>,
}

impl<'a> Definitions<'a> {
    /// By the name as its tool compares it.
    pub fn named(&self, name: &str) -> Option<Entry<'a>> {
        self.by_name.get(name).copied()
    }

    pub fn nearest(&self, name: &str) -> Option<Entry<'a>> {
        self.named(
            self.lexicon
                .get(|| Lexicon::new(self.by_name.keys()))
                .nearest(name)?,
        )
    }
}

impl<'a> Catalog<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            indexes: Memo::default(),
            definitions: Memo::default(),
            losses: Memo::default(),
            pasts: Memo::default(),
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
            Rc::new(index)
        };
        self.indexes.get(&list, build).get(name).copied()
    }

    pub fn definitions(&self, list: List, homes: &[&'a ManifestFile]) -> Rc<Definitions<'a>> {
        let key = (list, homes.iter().map(|home| home.path.as_str()).collect());
        (self.definitions).get(&key, || self.collect(list, homes).into())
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
            let internal = (file.definitions.iter()).filter(|it| it.what == Defined::InternalTask);
            found.internal.extend(internal.map(|task| (file, task)));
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

    /// Follows a name's namespaces to the file that must define the rest: for `just docs::build`,
    /// to the file of the module `docs`, with `build` left to find.
    pub fn descend<'n>(
        &self,
        list: List,
        mut scope: Scope<'a>,
        mut name: &'n str,
    ) -> Result<(Scope<'a>, &'n str), Reason> {
        let has_namespaces = matches!(list, List::JustRecipe | List::TaskfileTask);
        while has_namespaces && name.contains(':') {
            let definitions = self.definitions(list, &scope.homes);
            let mut covering =
                (definitions.patterns.iter()).filter(|(_, pattern)| pattern.covers(name));
            let (Some((file, pattern)), None, None) =
                (covering.next(), covering.next(), definitions.named(name))
            else {
                break;
            };
            let Some(rest) = (pattern.name.strip_suffix('*'))
                .filter(|start| start.ends_with(':') && !pattern.body.is_empty())
                .and_then(|start| name.strip_prefix(start))
            else {
                break;
            };
            let inner = self.included(file, &pattern.body).ok_or(Reason::OpenList)?;
            scope = Scope {
                folder: inner.folder().to_owned(),
                homes: vec![inner],
                is_exact: true,
            };
            name = rest;
        }
        Ok((scope, name))
    }

    /// The manifest that another names by its path, its folder or, for a just module, its stem.
    fn included(&self, file: &ManifestFile, relative: &str) -> Option<&'a ManifestFile> {
        let path = paths::join(file.folder(), relative)?;
        let in_folder =
            (FOLDER_MANIFESTS.split_whitespace()).filter_map(|name| paths::join(&path, name));
        [path.clone(), format!("{path}.just")]
            .into_iter()
            .chain(in_folder)
            .filter_map(|path| self.project.manifests().get(&path))
            .find(|inner| inner.kind == file.kind)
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
        // Gradle or CMake may have hundreds of files. Only those that lost the word are searched.
        let homes: Vec<_> = if list.is_pooled() {
            let is_holder = |path: &String| {
                Kind::of(path).is_some_and(|kind| list.holder().kinds.contains(&kind))
            };
            let edits = self.project.history().edits_dropping(words(name).last()?);
            edits.map(|edit| edit.path).filter(is_holder).collect()
        } else {
            scope.homes.iter().map(|home| home.path.clone()).collect()
        };
        let mut places = homes
            .into_iter()
            .chain(deleted.filter(|path| !self.project.tree.contains(path)));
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
                moved_to: None,
            })
        });
        listed.or_else(|| (scope.homes.iter()).find_map(|home| self.file_removal(list, name, home)))
    }

    /// The edit that deleted or renamed a file such as `examples/demo.rs`, which defined `demo`
    /// just by being there.
    fn file_removal(&self, list: List, name: &str, home: &ManifestFile) -> Option<Removal> {
        if !matches!(
            list,
            List::CargoBin | List::CargoExample | List::MiseTask | List::MixTask
        ) {
            return None;
        }
        let (tree, history) = (&self.project.tree, self.project.history());
        let files = list.implying_paths(name, home);
        let edit = files.iter().find_map(|path| history.deletion(path))?;
        let moved = history.destination(&edit, |path| tree.contains(path));
        Some(Removal {
            successor: moved
                .as_ref()
                .and_then(|moved| list.implied_by(&moved.path, home)),
            moved_to: moved.map(|moved| moved.path),
            edit,
        })
    }

    fn past(&self, list: List, path: String) -> Rc<Past> {
        let build = || {
            let mut past = Past::default();
            let losses = (self.losses).get(&path, || self.project.manifest_losses(&path).into());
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
                    moved_to: None,
                });
            }
            Rc::new(past)
        };
        self.pasts.get(&(list, path.clone()), build)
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
