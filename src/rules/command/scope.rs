//! Where a documented command runs, and which manifests it would consult there.

use std::cell::OnceCell;

use super::claim::{Claim, Reader};
use super::lists::List;
use super::tools::Target;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::manifests::{Defined, ManifestFile};
use crate::project::Project;

/// Names that most projects have, so that a guide may as well mean the reader's.
const COMMON_NAMES: &str = "all app build check clean db deploy dev format generate install lint postgres \
    preview redis release run serve server setup start test typecheck watch web";

pub struct Scope<'a> {
    pub folder: String,
    /// Likeliest first.
    pub homes: Vec<&'a ManifestFile>,
    /// No other manifest can be meant.
    pub is_exact: bool,
}

pub struct Locator<'a> {
    project: &'a Project,
    repository_names: OnceCell<Vec<String>>,
    main_package: OnceCell<Option<&'a ManifestFile>>,
}

impl<'a> Locator<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            repository_names: OnceCell::new(),
            main_package: OnceCell::new(),
        }
    }

    /// Nothing, if the command runs outside the repository or a manifest there is unreadable.
    pub fn scope(&self, doc: &str, claim: &Claim) -> Option<Scope<'a>> {
        let (manifests, list) = (self.project.manifests(), claim.list);
        let kinds = list.holder().kinds;
        let holds = |file: &&ManifestFile| kinds.contains(&file.kind);
        if let Target::Published(name) = &claim.target {
            return self
                .package(list, name)
                .filter(|scope| scope.homes.iter().all(|home| home.role == Role::Product));
        }
        // A name on a registry is the same wherever it is typed.
        let is_installed = matches!(list, List::Program) || claim.target == Target::Registry;
        let folder = if is_installed {
            paths::parent(doc).to_owned()
        } else {
            self.folder(doc, claim)?
        };
        if manifests.any_broken(|path, kind| kinds.contains(&kind) && !path.contains("template")) {
            return None;
        }
        let mut homes: Vec<_> = manifests.above(&folder).filter(holds).collect();
        let is_exact = match &claim.target {
            Target::Member(name) => return self.package(list, name),
            Target::File(relative) => {
                homes = vec![
                    bases(&folder).find_map(|base| manifests.get(&paths::join(base, relative)?))?,
                ];
                // Several compose files are merged.
                list != List::Service
            }
            Target::Folder(_) => true,
            Target::Here => claim.whereabouts.is_stated && !is_installed,
            _ => false,
        };
        // Of the tools that search upwards, only mise merges what it finds.
        if let Some(nearest) = homes
            .first()
            .map(|home| home.folder())
            .filter(|_| is_exact && list != List::MiseTask)
        {
            homes.retain(|home| home.folder() == nearest);
        }
        if list == List::RakeTask {
            homes = manifests.product().filter(holds).collect();
        } else if is_installed {
            homes.extend(
                self.main_package
                    .get_or_init(|| manifests.root())
                    .filter(holds),
            );
        }
        Some(Scope {
            folder,
            homes,
            is_exact,
        })
    }

    fn package(&self, list: List, name: &str) -> Option<Scope<'a>> {
        let name = list.normalise(name);
        let is_named = |file: &&ManifestFile| {
            list.holder().kinds.contains(&file.kind)
                && file
                    .package_name()
                    .is_some_and(|known| list.normalise(known) == name)
        };
        let homes: Vec<_> = self.project.manifests().iter().filter(is_named).collect();
        Some(Scope {
            folder: homes.first()?.folder().to_owned(),
            homes,
            is_exact: true,
        })
    }

    /// The folder that a command runs in, unless that is outside the repository.
    pub fn folder(&self, doc: &str, claim: &Claim) -> Option<String> {
        let whereabouts = &claim.whereabouts;
        // Outside a guide, a clone whose name cannot be compared is taken for a fork of ours.
        let is_foreign = |name: &String| {
            let is_unknown = name.is_empty() || self.names().is_empty();
            !self.is_repository(name) && (!is_unknown || claim.reader == Reader::User)
        };
        if whereabouts.cloned.as_ref().is_some_and(is_foreign) || claim.reader == Reader::Builder {
            return None;
        }
        let dir = whereabouts.dir.as_str();
        let (first, inside) = dir.split_once('/').unwrap_or((dir, ""));
        let from_root = whereabouts.cloned.is_some() || (whereabouts.is_stated && dir.is_empty());
        let folder = (self.find_folder(if from_root { "" } else { paths::parent(doc) }, dir))
            .or_else(|| {
                self.find_folder("", inside)
                    .filter(|_| self.is_repository(first))
            });
        // Lines such as `cd web && …` are often each meant to start afresh.
        let afresh = || {
            self.find_folder(paths::parent(doc), &whereabouts.last_cd)
                .filter(|_| !dir.starts_with(['/', '~', '$']) && whereabouts.is_stated)
        };
        let folder = folder.or_else(afresh);
        let may_have_left = whereabouts.is_carried && claim.reader == Reader::Contributor;
        let folder = folder.or_else(|| may_have_left.then(|| paths::parent(doc).to_owned()))?;
        match &claim.target {
            Target::Folder(relative) => self.find_folder(&folder, relative),
            _ => Some(folder),
        }
    }

    /// Follows a relative path from a folder, or else from the nearest one above where it exists.
    fn find_folder(&self, from: &str, relative: &str) -> Option<String> {
        let mut found = bases(from).filter_map(|base| paths::join(base, relative));
        found.find(|path| !relative.starts_with('/') && self.project.tree.is_folder(path))
    }

    /// Is the command surely meant to be run on this repository?
    pub fn is_ours(&self, doc: &str, claim: &Claim, scope: &Scope, knows_list: bool) -> bool {
        // A task runner's own docs are full of other people's tasks.
        let is_own_tool = match claim.list {
            List::JustRecipe => self.is_repository("just"),
            List::TaskfileTask => self.is_repository("task"),
            List::MiseTask => self.is_repository("mise"),
            _ => false,
        };
        let is_named = matches!(
            claim.target,
            Target::Published(_) | Target::Member(_) | Target::File(_)
        );
        let is_located = |home: &&ManifestFile| {
            home.folder() == scope.folder && !paths::is_within(doc, home.folder())
        };
        let is_application = |home: &&ManifestFile| {
            home.folder() == paths::parent(doc)
                && (home.private || home.name.is_none() || home.role != Role::Product)
        };
        let is_tool =
            |home: &&ManifestFile| !home.private && home.defined(Defined::Bin).next().is_some();
        let home = scope.homes.first();
        let is_addressed = match claim.reader {
            Reader::Contributor => true,
            // A published tool's README tells in passing of the scripts that its users have.
            _ if claim.is_inline && claim.list == List::NpmScript && home.is_some_and(is_tool) => {
                false
            }
            Reader::Visitor if home.is_some_and(|home| home.folder() == paths::parent(doc)) => true,
            Reader::Visitor | Reader::Adopter => {
                !is_common(claim) || home.is_some_and(is_application)
            }
            Reader::User | Reader::Builder => knows_list && !is_common(claim),
        };
        !is_own_tool
            && (is_addressed
                || is_named
                || claim.whereabouts.cloned.is_some()
                || home.is_some_and(is_located))
    }

    fn is_repository(&self, name: &str) -> bool {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', '.'], "");
        self.names().iter().any(|known| plain(known) == plain(name))
    }

    fn names(&self) -> &[String] {
        self.repository_names
            .get_or_init(|| self.project.manifests().repository_names())
    }
}

pub fn is_common(claim: &Claim) -> bool {
    listed(COMMON_NAMES, &claim.name.text)
}

/// A folder and those above it.
pub fn bases(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::once(folder).chain(paths::ancestors(folder).filter(move |_| !folder.is_empty()))
}
