//! Where a documented command runs, and which manifests it would consult there.

use super::claim::{Audience, Call};
use super::lists::List;
use super::tools::Target;
use crate::base::memo::Lazy;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::manifests::{Defined, ManifestFile};
use crate::docs::Claim;
use crate::project::Project;
use crate::witness::Reason;

/// Names that most projects have, so that a guide may as well mean the reader's.
const COMMON_NAMES: &str = "all app build check clean db deploy dev format generate install lint postgres \
    preview redis release run serve server setup start test typecheck watch web";

#[derive(Clone)]
pub struct Scope<'a> {
    pub folder: String,
    /// Likeliest first.
    pub homes: Vec<&'a ManifestFile>,
    /// No other manifest can be meant.
    pub is_exact: bool,
}

pub struct Locator<'a> {
    project: &'a Project,
    repository_names: Lazy<Vec<String>>,
    main_package: Lazy<Option<&'a ManifestFile>>,
}

impl<'a> Locator<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            repository_names: Lazy::default(),
            main_package: Lazy::default(),
        }
    }

    pub fn scope(&self, claim: &Claim<Call>) -> Result<Scope<'a>, Reason> {
        let doc = &*claim.doc;
        let (manifests, list) = (self.project.manifests(), claim.list);
        let kinds = list.holder().kinds;
        let holds = |file: &&ManifestFile| kinds.contains(&file.kind);
        if let Target::Published(name) = &claim.target {
            return self
                .package(list, name)
                .filter(|scope| scope.homes.iter().all(|home| home.role == Role::Product))
                .ok_or(Reason::AnothersName);
        }
        // A name on a registry is the same wherever it is typed.
        let is_installed = matches!(list, List::Program) || claim.target == Target::Registry;
        let folder = if is_installed {
            paths::parent(doc).to_owned()
        } else {
            self.folder(claim).ok_or(Reason::ReadersProject)?
        };
        Reason::Unreadable.when(
            manifests.any_broken(|path, kind| kinds.contains(&kind) && !path.contains("template")),
        )?;
        let mut homes: Vec<_> = manifests.above(&folder).filter(holds).collect();
        let is_exact = match &claim.target {
            Target::Member(name) => return self.package(list, name).ok_or(Reason::AnothersName),
            Target::Files(files) => {
                let find = |relative: &String| {
                    bases(&folder).find_map(|base| manifests.get(&paths::join(base, relative)?))
                };
                homes = files
                    .iter()
                    .map(find)
                    .collect::<Option<_>>()
                    .ok_or(Reason::OpenList)?;
                // Several compose files are merged.
                list != List::Service
            }
            Target::Packages(_) => {
                Reason::OpenList
                    .unless(homes.first().is_some_and(|home| home.folder() == folder))?;
                true
            }
            Target::Folder(_) | Target::WorkspaceRoot => true,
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
        } else if list.is_pooled() {
            homes = manifests.iter().filter(holds).collect();
        } else if list.is_cargo_part() && !is_exact {
            let members = homes.first().map(|nearest| manifests.members_of(nearest));
            homes.extend(members.unwrap_or_default());
        } else if is_installed {
            homes.extend(self.main_package.get(|| manifests.root()).filter(holds));
        }
        Ok(Scope {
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
    pub fn folder(&self, claim: &Claim<Call>) -> Option<String> {
        let (doc, whereabouts) = (&*claim.doc, &claim.whereabouts);
        // After `git clone <your-fork>`, the clone is taken to be ours, except in a guide for
        // users.
        let is_foreign = |name: &String| {
            let is_unknown = name.is_empty() || self.names().is_empty();
            !self.is_repository(name) && (!is_unknown || claim.audience == Audience::User)
        };
        if whereabouts.cloned.as_ref().is_some_and(is_foreign)
            || claim.audience == Audience::Builder
        {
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
        let may_have_left = whereabouts.is_carried && claim.audience == Audience::Contributor;
        let folder = folder.or_else(|| may_have_left.then(|| paths::parent(doc).to_owned()))?;
        match &claim.target {
            Target::Folder(relative) | Target::Packages(relative) => {
                self.find_folder(&folder, relative)
            }
            Target::WorkspaceRoot => {
                let is_root = |base: &&str| {
                    paths::join(base, "pnpm-workspace.yaml")
                        .is_some_and(|path| self.project.tree.contains(&path))
                };
                bases(&folder).find(is_root).map(str::to_owned)
            }
            _ => Some(folder),
        }
    }

    /// Follows a relative path from a folder, or else from the nearest one above where it exists.
    /// Docs often mirror the code's folders, so one with a manifest comes first.
    fn find_folder(&self, from: &str, relative: &str) -> Option<String> {
        let found = bases(from)
            .filter_map(|base| paths::join(base, relative))
            .filter(|path| !relative.starts_with('/') && self.project.tree.is_folder(path));
        let is_named = relative.contains(char::is_alphanumeric);
        found.min_by_key(|path| is_named && self.project.manifests().in_folder(path).is_empty())
    }

    /// Is the command surely meant to be run on this repository?
    pub fn is_ours(&self, claim: &Claim<Call>, scope: &Scope, knows_list: bool) -> bool {
        let doc = &*claim.doc;
        let is_named = matches!(
            claim.target,
            Target::Published(_) | Target::Member(_) | Target::Files(_)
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
        let is_addressed = match claim.audience {
            Audience::Contributor => true,
            // A doc that `CLAUDE.md` imports is for contributors. That was not known yet when
            // `audience` was read from the doc alone.
            Audience::User if claim.framing.is_for_contributors() && claim.framing.is_plain() => {
                true
            }
            // In a published tool's README, `npm run lint` within a sentence is the user's script.
            _ if claim.is_inline && claim.list == List::NpmScript && home.is_some_and(is_tool) => {
                false
            }
            Audience::Visitor if home.is_some_and(|home| home.folder() == paths::parent(doc)) => {
                true
            }
            Audience::Visitor | Audience::Adopter => {
                !is_common(claim) || home.is_some_and(is_application)
            }
            Audience::User | Audience::Builder => knows_list && !is_common(claim),
        };
        !self.is_own_tool(claim.list)
            && (is_addressed
                || is_named
                || claim.whereabouts.cloned.is_some()
                || home.is_some_and(is_located))
    }

    /// Is the reader told to work in a clone of this repository?
    pub fn is_in_our_clone(&self, claim: &Claim<Call>) -> bool {
        match &claim.whereabouts.cloned {
            Some(name) => {
                self.is_repository(name)
                    || self.names().is_empty() && claim.audience != Audience::User
            }
            None => matches!(claim.audience, Audience::Contributor | Audience::Visitor),
        }
    }

    /// Is this the repository of the task runner itself? `just build` in just's own docs is only an
    /// example.
    pub fn is_own_tool(&self, list: List) -> bool {
        match list {
            List::JustRecipe => self.is_repository("just"),
            List::TaskfileTask => self.is_repository("task"),
            List::MiseTask => self.is_repository("mise"),
            List::HatchEnvironment | List::HatchScript => self.is_repository("hatch"),
            List::MelosScript => self.is_repository("melos"),
            _ => false,
        }
    }

    fn is_repository(&self, name: &str) -> bool {
        self.names()
            .iter()
            .any(|known| crate::base::names::fold(known) == crate::base::names::fold(name))
    }

    fn names(&self) -> &[String] {
        self.repository_names
            .get(|| self.project.manifests().repository_names())
    }
}

pub fn is_common(claim: &Claim<Call>) -> bool {
    listed(COMMON_NAMES, claim.text())
}

/// A folder and those above it.
pub fn bases(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::once(folder).chain(paths::ancestors(folder).filter(move |_| !folder.is_empty()))
}
