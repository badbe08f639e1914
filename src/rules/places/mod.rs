//! What `link`, `anchor` and `path` share: is a path there, and if not, what became of it?

pub mod links;
pub mod sites;

use super::{Evidence, Witness};
use crate::base::{paths, text};
use crate::history::Edit;
use crate::project::Project;
use crate::repo::Change;

/// Is the path there, or may it be: ignored by git, inside a submodule or behind an outside link?
pub fn may_exist(project: &Project, path: &str) -> bool {
    let tree = &project.tree;
    path.is_empty()
        || tree.contains(path)
        || tree
            .real_path(path)
            .is_none_or(|real| tree.contains(&real) || project.is_ignored(&real))
}

/// Why a path is not there.
pub struct Absence {
    pub witness: Witness,
    pub evidence: Evidence,
    pub label: String,
    /// The path that is plainly meant.
    pub meant: Option<String>,
}

impl Absence {
    /// The strongest witness there is. The listing of the nearest folder is the last resort.
    pub fn of(project: &Project, path: &str) -> Self {
        let deleted = || {
            Some(Self::deleted(
                project,
                path,
                &project.history().deletion(path)?,
            ))
        };
        deleted()
            .or_else(|| Self::misspelt(project, path))
            .unwrap_or_else(|| Self::unlisted(project, path))
    }

    /// `deletion` took away the file at `path`, or a file in that folder.
    pub fn deleted(project: &Project, path: &str, deletion: &Edit) -> Self {
        let tree = &project.tree;
        let moved = project
            .history()
            .destination(deletion, |path| tree.contains(path));
        let meant = moved.and_then(|moved| {
            let folder = moved.strip_suffix(&deletion.path[path.len()..])?;
            // One file that left a folder does not say where the folder went.
            let went_along =
                |change: &Change| tree.contains(&format!("{folder}{}", &change.path[path.len()..]));
            let beside = project.history().changes_beside(deletion).iter();
            let gone: Vec<_> = beside
                .filter(|change| paths::is_within(&change.path, path))
                .collect();
            let is_whole = path == deletion.path
                || gone.iter().filter(|change| went_along(change)).count() * 2 > gone.len();
            is_whole.then(|| folder.to_owned())
        });
        let label = match &meant {
            Some(meant) if paths::parent(meant) == paths::parent(path) => {
                format!("renamed to `{}` {}", paths::name(meant), deletion.when())
            }
            Some(meant) => format!("moved to `{meant}` {}", deletion.when()),
            None => format!("deleted {}", deletion.when()),
        };
        let evidence = Evidence::path(meant.as_deref().unwrap_or(path)).commit(deletion.commit);
        Self {
            witness: Witness::History,
            evidence,
            label,
            meant,
        }
    }

    /// A path that differs in letter case, or by a slip in one of its names.
    pub fn misspelt(project: &Project, path: &str) -> Option<Self> {
        let tree = &project.tree;
        let mut meant = String::new();
        for name in path.split('/') {
            let exact = paths::join(&meant, name)?;
            meant = if tree.contains(&exact) {
                exact
            } else {
                let is_alike = |other: &&str| {
                    // The next of a numbered series is another file, and a short stem has no near misses.
                    other.eq_ignore_ascii_case(name)
                        || text::same_digits(other, name)
                            && paths::stem(name).len() > 3
                            && (paths::stem(other) == paths::stem(name)
                                || text::near_miss(paths::stem(name), [paths::stem(other)])
                                    .is_some()
                                || strsim::osa_distance(other, name) == 1)
                };
                let names = tree
                    .children(&meant)
                    .map(paths::name)
                    .filter(|other| other.len().abs_diff(name.len()) <= 2);
                paths::join(&meant, text::near_miss(name, names.filter(is_alike))?)?
            };
        }
        let near = Self::near(meant.clone());
        let label = format!("the letter case differs: it is `{meant}`");
        Some(if meant.eq_ignore_ascii_case(path) {
            Self { label, ..near }
        } else {
            near
        })
    }

    /// The one file beside it that differs only in its extension.
    pub fn retyped(project: &Project, path: &str) -> Option<Self> {
        let is_twin = |other: &&str| {
            paths::stem(other) == paths::stem(path) && !paths::extension(other).is_empty()
        };
        let mut twins = project.tree.children(paths::parent(path)).filter(is_twin);
        let twin = twins
            .next()
            .filter(|_| twins.next().is_none() && !paths::extension(path).is_empty())?;
        Some(Self::near(twin.to_owned()))
    }

    pub fn near(meant: String) -> Self {
        Self {
            witness: Witness::NearMiss,
            evidence: Evidence::path(&meant),
            label: format!("there is `{meant}`"),
            meant: Some(meant),
        }
    }

    pub fn unlisted(project: &Project, path: &str) -> Self {
        let folder = paths::ancestors(path)
            .find(|folder| project.tree.is_folder(folder))
            .unwrap_or_default();
        let name = paths::relative(folder, path);
        let place = if folder.is_empty() {
            "the repository's root".into()
        } else {
            format!("`{folder}/`")
        };
        let label = format!(
            "{place} has no `{}`",
            name.split('/').next().unwrap_or_default()
        );
        Self {
            witness: Witness::ClosedList,
            evidence: Evidence::path(folder),
            label,
            meant: None,
        }
    }
}

/// A new path, written in the manner of the old one and relative to the same folder.
pub fn respelt(written: &str, base: &str, meant: &str) -> String {
    let path = paths::relative(base, meant);
    let start = ["./", "/"]
        .into_iter()
        .find(|start| written.starts_with(start) && !path.starts_with("../"));
    let end = if written.ends_with('/') { "/" } else { "" };
    format!("{}{path}{end}", start.unwrap_or_default())
}
