//! What `link`, `anchor` and `path` share: is a path there, and if not, what became of it?

pub mod headings;
pub mod labels;
pub mod links;
pub mod references;
mod routes;

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::base::names::{are_one_noun, fold};
use crate::base::paths;
use crate::base::text::listed;
use crate::docs::is_archived;
use crate::history::Edit;
use crate::project::Project;
use crate::witness::slip::{self, Lexicon};
use crate::witness::{Evidence, Refutation, Witness};

/// Names that say nothing about what a file is.
const USUAL_STEMS: &str = "__init__ index lib main mod package page readme route skill types utils";

/// A file may change from one of these endings to another, and still be the same thing.
const EXTENSION_FAMILIES: [&str; 7] = [
    "js jsx mjs cjs ts tsx mts cts",
    "json jsonc json5 toml yaml yml",
    "md mdx markdown rst adoc txt",
    "png jpg jpeg gif svg webp avif",
    "css scss sass less",
    "sh bash zsh",
    "c cc cpp cxx",
];

/// The names in each folder that was searched for a slip.
#[derive(Default)]
struct Listings(Mutex<FxHashMap<String, Lexicon>>);

/// Is the path there, or may it be: ignored by git, inside a submodule or behind an outside link?
pub fn may_exist(project: &Project, path: &str) -> bool {
    let tree = &project.tree;
    path.is_empty()
        || tree.contains(path)
        || tree
            .real_path(path)
            .is_none_or(|real| tree.contains(&real) || project.is_ignored(&real))
        // `out/*` leaves a folder of which git keeps nothing.
        || paths::extension(path).is_empty() && project.is_ignored(&format!("{path}/any"))
}

/// Why a path is not there.
pub struct Absence {
    pub witness: Witness,
    evidence: Evidence,
    label: String,
    deletion: Option<Edit>,
    /// The path that is plainly meant.
    pub meant: Option<String>,
    /// Is it certainly the same file?
    pub is_sure: bool,
}

impl Absence {
    pub fn refutation(&self, message: String) -> Refutation {
        let refutation = Refutation::new(self.witness, message, self.evidence.clone());
        Refutation {
            edit: self.deletion.clone(),
            ..refutation.label(&self.label)
        }
    }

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
        let is_sure = moved.as_ref().is_some_and(|moved| moved.is_sure);
        let strayed = moved.as_ref().map(|moved| moved.path.clone());
        let meant = moved.and_then(|moved| {
            let folder = moved.path.strip_suffix(&deletion.path[path.len()..])?;
            // One file that left a folder does not say where the folder went.
            let is_whole = path == deletion.path || {
                let beside = project.history().changes_beside(deletion).iter();
                let gone: Vec<_> = beside
                    .filter_map(|change| {
                        change
                            .path
                            .strip_prefix(path)
                            .filter(|rest| rest.starts_with('/'))
                    })
                    .collect();
                gone.iter()
                    .filter(|rest| tree.contains(&format!("{folder}{rest}")))
                    .count()
                    * 2
                    > gone.len()
            };
            is_whole.then(|| folder.to_owned())
        });
        let namesake =
            (strayed.is_none() && path == deletion.path).then(|| namesake(project, deletion));
        if let Some(namesake) = namesake.flatten() {
            return Self {
                witness: Witness::History,
                evidence: Evidence::path(&namesake).commit(deletion.commit),
                label: format!("removed {}, which added `{namesake}`", deletion.when()),
                deletion: Some(deletion.clone()),
                meant: Some(namesake),
                is_sure: false,
            };
        }
        let label = match &meant {
            Some(meant) if !is_sure => {
                format!(
                    "deleted {}, and much of it is in `{meant}`",
                    deletion.when()
                )
            }
            Some(meant) if paths::parent(meant) == paths::parent(path) => {
                format!("renamed to `{}` {}", paths::name(meant), deletion.when())
            }
            Some(meant) => format!("moved to `{meant}` {}", deletion.when()),
            None => match strayed {
                Some(moved) => format!(
                    "broken up {}, when `{}` became `{moved}`",
                    deletion.when(),
                    deletion.path
                ),
                None => format!("deleted {}", deletion.when()),
            },
        };
        let evidence = Evidence::path(meant.as_deref().unwrap_or(path)).commit(deletion.commit);
        Self {
            witness: Witness::History,
            evidence,
            label,
            deletion: Some(deletion.clone()),
            // After a move into `archive/`, the doc should most often point at whatever replaced
            // the file.
            is_sure: is_sure && (is_archived(path) || !meant.as_deref().is_some_and(is_archived)),
            meant,
        }
    }

    /// A path that differs in letter case, or by a slip in one of its names.
    pub fn misspelt(project: &Project, path: &str) -> Option<Self> {
        let tree = &project.tree;
        let listings = &project.part(|_| Listings::default()).0;
        let mut listings = listings.lock().unwrap_or_else(PoisonError::into_inner);
        let mut meant = String::new();
        for name in path.split('/') {
            let forms = [name.to_owned(), name.nfc().collect(), name.nfd().collect()];
            let mut exact = forms.iter().filter_map(|name| paths::join(&meant, name));
            meant = exact.find(|path| tree.contains(path)).or_else(|| {
                // Each one who asks has read the folder.
                let children = tree.children(&meant).map(paths::name);
                let listing =
                    (listings.entry(meant.clone())).or_insert_with(|| Lexicon::new(children));
                // `a.config` is no typo for `b.config`: only the length of the stem counts.
                let is_alike = |other: &&str| {
                    let (stem, other_stem) = (paths::stem(name), paths::stem(other));
                    other.eq_ignore_ascii_case(name)
                        || stem.len() > 3
                            && (stem == other_stem
                                || slip::is_slip(stem, other_stem)
                                || strsim::osa_distance(other, name) == 1)
                };
                paths::join(
                    &meant,
                    slip::only(listing.close_to(name).into_iter().filter(is_alike))?,
                )
            })?;
        }
        let label = match () {
            () if meant.eq_ignore_ascii_case(path) => {
                format!("the letter case differs: it is `{meant}`")
            }
            () if meant.nfc().eq(path.nfc()) => {
                "the file's name looks the same, but encodes its accents in another Unicode form"
                    .into()
            }
            () => {
                let is_sure = (path.split('/').zip(meant.split('/')))
                    .all(|(name, other)| is_same_name(name, other));
                return Some(Self {
                    is_sure,
                    ..Self::near(meant)
                });
            }
        };
        Some(Self {
            label,
            ..Self::near(meant)
        })
    }

    /// The one file beside it that differs only in its extension, and is of the same kind.
    pub fn retyped(project: &Project, path: &str) -> Option<Self> {
        let stem = path
            .strip_suffix(paths::extension(path))
            .filter(|stem| stem.ends_with('.'))?;
        let is_twin = |other: &&str| {
            !other[stem.len()..].contains(['.', '/']) && are_of_one_family(path, other)
        };
        let twin = slip::only(project.tree.starting_with(stem).filter(is_twin))?;
        Some(Self::near(twin.to_owned()))
    }

    pub fn near(meant: String) -> Self {
        Self {
            witness: Witness::NearMiss,
            evidence: Evidence::path(&meant),
            label: format!("there is `{meant}`"),
            deletion: None,
            meant: Some(meant),
            is_sure: true,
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
            deletion: None,
            meant: None,
            is_sure: false,
        }
    }
}

/// Is one name surely a typo of the other? `cart.js` and `card.js` may be two files, so in a short
/// name only swapped letters or a plural count.
fn is_same_name(written: &str, meant: &str) -> bool {
    const LONG_STEM: usize = 7;
    let (stem, other) = (fold(paths::stem(written)), fold(paths::stem(meant)));
    let is_plural = are_one_noun(&stem, &other);
    let is_reordered = stem.len() == other.len()
        && strsim::osa_distance(&stem, &other) < strsim::levenshtein(&stem, &other);
    let is_slip = strsim::osa_distance(&stem, &other) == 1
        && (is_reordered || stem.len().max(other.len()) >= LONG_STEM);
    written.nfc().eq(meant.nfc()) || are_of_one_family(written, meant) && (is_plural || is_slip)
}

fn are_of_one_family(one: &str, other: &str) -> bool {
    let (one, other) = (
        paths::extension(one).to_lowercase(),
        paths::extension(other).to_lowercase(),
    );
    one == other
        || (EXTENSION_FAMILIES.iter()).any(|family| listed(family, &one) && listed(family, &other))
}

/// The one file of the same name that the commit added. It was rewritten too much to count as moved.
fn namesake(project: &Project, deletion: &Edit) -> Option<String> {
    let name = paths::name(&deletion.path);
    let is_usual = listed(USUAL_STEMS, &paths::stem(name).to_lowercase());
    let changes = project.history().changes_beside(deletion).iter();
    let added = changes.filter(|change| change.old.is_none() && paths::name(&change.path) == name);
    slip::only(added.map(|change| change.path.clone()))
        .filter(|path| !is_usual && project.tree.contains(path))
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
