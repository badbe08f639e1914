//! All the manifests of a snapshot, and how they relate.

use std::ops::Deref;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::{Defined, Dependency, Item, Kind, Manifest};
use crate::base::order::Order;
use crate::base::paths::{self, Role};
use crate::base::text;

/// Packages in these folders help to make the product, and are no part of it.
const AID_FOLDERS: &str = "scripts tools hack ci fuzz bench benchmark";

/// A manifest, and where it lies.
pub struct ManifestFile {
    pub path: String,
    pub role: Role,
    manifest: Manifest,
}

impl ManifestFile {
    pub fn new(path: &str, manifest: Manifest) -> Self {
        Self {
            path: path.to_owned(),
            role: Role::of(path),
            manifest,
        }
    }

    /// The folder that it governs, which is not always the one that it is tucked away in.
    pub fn folder(&self) -> &str {
        governed(&self.path, Some(self.kind))
    }

    pub fn package_name(&self) -> Option<&str> {
        self.name.as_ref().map(|name| name.text.as_str())
    }

    /// What people call the package: its name without a scope, a host or Go's `/v2`.
    pub fn short_name(&self) -> Option<&str> {
        self.package_name()
            .map(|name| paths::name(super::without_major(name)))
    }
}

/// The folder that a file governs, whether or not it is a manifest that exists.
pub fn folder_of(path: &str) -> &str {
    governed(path, Kind::of(path))
}

fn governed(path: &str, kind: Option<Kind>) -> &str {
    let holders: &[&str] = match kind {
        Some(Kind::Mise) => &["mise", ".mise", ".config"],
        Some(Kind::Requirements) => &["requirements"],
        Some(Kind::GradleCatalog) => &["gradle"],
        Some(Kind::RoleDefaults) => &["main", "defaults"],
        Some(Kind::RoleMeta) => &["meta"],
        _ => &[],
    };
    paths::ancestors(path)
        .find(|folder| !holders.contains(&paths::name(folder)))
        .unwrap_or_default()
}

impl Deref for ManifestFile {
    type Target = Manifest;

    fn deref(&self) -> &Manifest {
        &self.manifest
    }
}

pub struct Manifests {
    /// Sorted by folder, then kind.
    files: Vec<ManifestFile>,
    /// The paths of those that could not be parsed.
    broken: Vec<String>,
}

impl Manifests {
    pub fn new(mut files: Vec<ManifestFile>, broken: Vec<String>) -> Self {
        files.order_by(|a, b| (a.folder(), a.kind, &a.path).cmp(&(b.folder(), b.kind, &b.path)));
        Self { files, broken }
    }

    /// Every manifest outside vendored code, the root's first.
    pub fn iter(&self) -> impl Iterator<Item = &ManifestFile> {
        self.files.iter()
    }

    /// Those that are not part of a test, an example or a docs site.
    pub fn product(&self) -> impl Iterator<Item = &ManifestFile> {
        self.iter().filter(|file| file.role == Role::Product)
    }

    pub fn in_folder(&self, folder: &str) -> &[ManifestFile] {
        let rest = &self.files[self.files.partition_point(|file| file.folder() < folder)..];
        &rest[..rest.partition_point(|file| file.folder() == folder)]
    }

    pub fn get(&self, path: &str) -> Option<&ManifestFile> {
        self.above(paths::parent(path))
            .find(|file| file.path == path)
    }

    /// The manifests in a folder and in those above it, nearest first.
    pub fn above(&self, folder: &str) -> impl Iterator<Item = &ManifestFile> + use<'_> {
        let up = paths::ancestors(folder).filter(|_| !folder.is_empty());
        let found: Vec<_> = std::iter::once(folder)
            .chain(up)
            .map(|folder| self.in_folder(folder))
            .collect();
        found.into_iter().flatten()
    }

    /// Could a manifest that did not parse be one of these? Then the list has a hole.
    pub fn any_broken(&self, is_relevant: impl Fn(&str, Kind) -> bool) -> bool {
        self.broken
            .iter()
            .any(|path| Kind::of(path).is_some_and(|kind| is_relevant(path, kind)))
    }

    /// The package that the repository is about: the root's, or the member that bears its name.
    pub fn root(&self) -> Option<&ManifestFile> {
        let named = self.in_folder("").iter().filter(|file| file.name.is_some());
        // Projects in any language keep a `package.json` for their tools.
        let top = named.min_by_key(|file| (file.private, file.kind == Kind::PackageJson));
        if top.is_some_and(|top| !top.private) {
            return top;
        }
        let names = self.repository_names();
        let is_namesake = |file: &&ManifestFile| {
            !file.private
                && file
                    .short_name()
                    .is_some_and(|name| names.contains(&name.to_lowercase()))
        };
        self.product().find(is_namesake).or(top)
    }

    /// What the repository may be called, in lower case, going by the manifests.
    pub fn repository_names(&self) -> Vec<String> {
        let addresses = self.product().filter_map(|file| {
            let address = file.repository.as_ref()?.text.split("/tree/").next()?;
            Some(paths::name(address.trim_end_matches('/')).trim_end_matches(".git"))
        });
        let packages = self
            .in_folder("")
            .iter()
            .filter_map(ManifestFile::short_name)
            .map(|name| {
                let suffixes = ["-monorepo", "-workspace", "-root"];
                suffixes
                    .iter()
                    .find_map(|suffix| name.strip_suffix(suffix))
                    .unwrap_or(name)
            });
        let builds = self.product().filter(|file| file.kind == Kind::CMake);
        let outermost = builds.min_by_key(|file| file.path.matches('/').count());
        let project = outermost.and_then(|file| file.defined(Defined::Module).next());
        let names = packages
            .chain(addresses)
            .chain(project.map(|it| it.name.as_str()));
        let mut names: Vec<_> = names.map(str::to_lowercase).collect();
        names.order();
        names.dedup();
        names
    }

    /// The product's manifests that list a workspace's members.
    pub fn workspaces(&self) -> impl Iterator<Item = &ManifestFile> {
        self.product().filter(|file| !file.members.is_empty())
    }

    /// One manifest for each folder that a workspace lists, apart from the workspace's own.
    pub fn members_of(&self, workspace: &ManifestFile) -> Vec<&ManifestFile> {
        let (listed, excluded) = (
            member_globs(workspace, false),
            member_globs(workspace, true),
        );
        let mut members: Vec<_> = (self.iter())
            .filter(|file| {
                file.kind.is_package() && file.kind.ecosystem() == workspace.kind.ecosystem()
            })
            .filter(|file| file.folder() != workspace.folder())
            .filter(|file| listed.is_match(file.folder()) && !excluded.is_match(file.folder()))
            .collect();
        members.dedup_by_key(|file| file.folder());
        members
    }

    /// The product's packages below the root, one to a folder: the members of its workspaces or,
    /// where there is none, the outermost folders that have a manifest of their own.
    pub fn members(&self) -> Vec<&ManifestFile> {
        let mut members: Vec<_> = self
            .workspaces()
            .flat_map(|workspace| self.members_of(workspace))
            .collect();
        let is_package = |file: &&ManifestFile| file.kind.is_package() && !file.folder().is_empty();
        let is_aid = |folder: &str| text::listed(AID_FOLDERS, &folder.to_lowercase());
        let is_outermost = |file: &&ManifestFile| {
            let mut outer = self.above(paths::parent(file.folder()));
            let claims_it = |other: &ManifestFile| {
                is_package(&other)
                    || (!other.members.is_empty()
                        && other.kind.ecosystem() == file.kind.ecosystem())
            };
            !outer.any(claims_it)
                && !file.path.starts_with('.')
                && !file.folder().split('/').any(is_aid)
        };
        members.extend(self.product().filter(is_package).filter(is_outermost));
        members.retain(|file| file.role == Role::Product);
        members.order_by_key(|file| (file.folder(), file.kind));
        members.dedup_by_key(|file| file.folder());
        members
    }

    /// The project's licence: what its licence text grants, or else what a manifest declares.
    /// Where there are several texts, only a manifest can say how they combine.
    pub fn license(&self) -> Option<(&ManifestFile, &Item)> {
        let files = self.in_folder("").iter().chain(self.root());
        let stating = files.filter_map(|file| Some((file, file.licenses.first()?)));
        let (texts, declared): (Vec<_>, Vec<_>) =
            stating.partition(|(file, _)| file.kind == Kind::License);
        match texts[..] {
            [only] => Some(only),
            _ => declared.first().or(texts.first()).copied(),
        }
    }

    /// The dependencies of all the product's manifests.
    pub fn dependencies(&self) -> impl Iterator<Item = (&ManifestFile, &Dependency)> {
        self.product().flat_map(|file| {
            file.dependencies
                .iter()
                .map(move |dependency| (file, dependency))
        })
    }
}

/// A workspace's globs as paths from the root. One that is not valid matches nothing.
fn member_globs(workspace: &ManifestFile, excluding: bool) -> GlobSet {
    let mut set = GlobSetBuilder::new();
    for member in workspace
        .members
        .iter()
        .filter(|member| member.text.starts_with('!') == excluding)
    {
        let pattern = paths::join(workspace.folder(), member.text.trim_start_matches('!'));
        if let Some(Ok(glob)) =
            pattern.map(|pattern| GlobBuilder::new(&pattern).literal_separator(true).build())
        {
            set.add(glob);
        }
    }
    set.build().unwrap_or_default()
}
