//! All reading of git: objects, refs, the index and the work tree. The only user of gix.

mod commits;
mod editable;
mod id;
mod ignores;
mod index;
mod listing;
mod mailmap;
mod reflog;
mod refs;
mod snapshot;
mod spelling;
mod trees;
mod untracked;
mod work_tree;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow};
use gix::objs::{Find, FindHeader};

pub use commits::{Ancestry, Commit};
pub use editable::Editable;
pub use id::Id;
pub use ignores::Ignores;
pub use mailmap::Mailmap;
pub use reflog::Move;
pub use snapshot::{File, FileKind, Snapshot};
pub use trees::Change;

use crate::base::order::Order;
use crate::base::text;
use crate::cache::Key;

/// Larger files are skipped by name.
pub const MAX_FILE_BYTES: u64 = 4 << 20;
/// With this, gix refuses a huge object before it takes the memory for it. Its cache of delta bases
/// stays off: it takes 10 to 25 MB, and saves at most a fifteenth of a first run.
const TUNING: [&str; 1] = ["gitoxide.objects.allocLimit=32m"];
const HANDLES: usize = 64;

/// Why a file gives no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Missing,
    Denied,
    TooLarge,
    Binary,
    BadLink,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing => write!(out, "its content is not available in this clone"),
            Self::Denied => write!(out, "there is no permission to read it"),
            Self::TooLarge => write!(out, "it is larger than {} MiB", MAX_FILE_BYTES >> 20),
            Self::Binary => write!(
                out,
                "it is binary, encrypted, or UTF-16 without a byte order mark"
            ),
            Self::BadLink => write!(
                out,
                "it is a symlink that leads to no file in the repository"
            ),
        }
    }
}

#[derive(Clone)]
pub struct Repo(Arc<Shared>);

struct Shared {
    git: gix::ThreadSafeRepository,
    /// A handle serves one thread at a time, so each of rayon's threads keeps to its own.
    handles: Vec<Mutex<Option<Box<gix::Repository>>>>,
    git_dir: PathBuf,
    common_dir: PathBuf,
    root: Option<PathBuf>,
    shallow: Vec<Id>,
    promised_packs: Vec<PathBuf>,
    /// The tree that was last listed. Several parts of one run compare the work tree with HEAD.
    last_listing: Mutex<Option<(Id, Arc<listing::Listing>)>>,
}

impl Repo {
    /// Finds the repository that holds a folder, whose path is absolute.
    pub fn discover(here: &Path) -> Result<Self> {
        let mut trust = gix::sec::trust::Mapping::<gix::open::Options>::default();
        trust.full = trust.full.config_overrides(TUNING);
        let git = gix::ThreadSafeRepository::discover_with_environment_overrides_opts(
            here,
            Default::default(),
            trust,
        )
        .map_err(|error| {
            anyhow!(
                "{} is not in a git repository that can be read: {error}",
                here.display()
            )
        })?;
        let mut local = git.to_thread_local();
        // Where only GIT_DIR is given, git takes the current folder for the work tree.
        let is_bare = local.config_snapshot().boolean("core.bare") != Some(false);
        if local.workdir().is_none() && !is_bare && std::env::var_os("GIT_DIR").is_some() {
            local.set_workdir(here.to_owned()).map_err(failure)?;
        }
        // gix may name a place from the current folder.
        let here = std::env::current_dir().unwrap_or_else(|_| here.to_owned());
        let common_dir = here.join(local.common_dir());
        let shallow = local.shallow_commits().map_err(failure)?;
        Ok(Self(Arc::new(Shared {
            handles: (0..HANDLES).map(|_| Mutex::default()).collect(),
            git_dir: here.join(local.git_dir()),
            root: local.workdir().map(|root| here.join(root)),
            shallow: shallow
                .iter()
                .flat_map(|ids| ids.iter())
                .map(|id| Id(*id))
                .collect(),
            promised_packs: promised_packs(&common_dir),
            common_dir,
            last_listing: Mutex::default(),
            git: local.into_sync(),
        })))
    }

    /// This work tree's own git directory.
    pub fn git_dir(&self) -> &Path {
        &self.0.git_dir
    }

    /// The git directory that all linked work trees share.
    pub fn common_dir(&self) -> &Path {
        &self.0.common_dir
    }

    pub fn root(&self) -> Result<&Path> {
        let root = self.0.root.as_deref();
        root.context("this repository has no work tree; `--rev HEAD` reads a commit without one")
    }

    /// Does it belong to this user, or does `safe.directory` cover it? If not, git refuses to work in it.
    pub fn is_trusted(&self) -> bool {
        self.with(|git| git.git_dir_trust() == gix::sec::Trust::Full)
    }

    pub fn is_shallow(&self) -> bool {
        !self.0.shallow.is_empty()
    }

    /// Is this a shallow or a partial clone?
    pub fn lacks_history(&self) -> bool {
        self.is_shallow() || !self.0.promised_packs.is_empty()
    }

    /// Changes when a shallow or partial clone gains objects, and results may change with it.
    pub fn extent(&self) -> Key {
        Key::new("extent", (&self.0.shallow, &self.0.promised_packs))
    }

    pub fn is_rebasing(&self) -> bool {
        ["rebase-merge", "rebase-apply"]
            .iter()
            .any(|name| self.git_dir().join(name).is_dir())
    }

    pub fn has(&self, id: Id) -> bool {
        self.with(|git| git.has_object(id.0))
    }

    pub fn blob(&self, id: Id) -> Result<Vec<u8>, Unreadable> {
        let bytes = self.object(id);
        let size = match &bytes {
            Some(bytes) => bytes.len() as u64,
            None => {
                self.with(|git| git.objects.try_header(&id.0).ok().flatten())
                    .ok_or(Unreadable::Missing)?
                    .size
            }
        };
        if size > MAX_FILE_BYTES {
            return Err(Unreadable::TooLarge);
        }
        bytes.ok_or(Unreadable::Missing)
    }

    pub fn text(&self, id: Id) -> Result<String, Unreadable> {
        text::decode(&self.blob(id)?).ok_or(Unreadable::Binary)
    }

    fn object(&self, id: Id) -> Option<Vec<u8>> {
        if id.0.is_empty_tree() {
            return Some(Vec::new());
        }
        let mut bytes = Vec::new();
        let length =
            self.with(|git| Some(git.objects.try_find(&id.0, &mut bytes).ok()??.data.len()))?;
        bytes.truncate(length);
        Some(bytes)
    }

    /// Lends this thread's handle. The work must not call back into `Repo`.
    fn with<T>(&self, work: impl FnOnce(&gix::Repository) -> T) -> T {
        let slot = rayon::current_thread_index().map_or(0, |index| (index + 1) % HANDLES);
        let mut handle = self.0.handles[slot]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        work(handle.get_or_insert_with(|| Box::new(self.0.git.to_thread_local())))
    }
}

fn promised_packs(common_dir: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(common_dir.join("objects/pack"))
        .into_iter()
        .flatten()
        .flatten();
    let mut packs: Vec<_> = entries
        .map(|entry| PathBuf::from(entry.file_name()))
        .filter(|name| name.extension().is_some_and(|ending| ending == "promisor"))
        .collect();
    packs.order();
    packs
}

fn failure(error: impl fmt::Display) -> anyhow::Error {
    anyhow!("cannot read the repository: {error}")
}
