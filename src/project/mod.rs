//! Everything that is known about one snapshot, each part worked out when it is first wanted.
//! Rules and the context read the repository only through this.

mod docs;
mod manifests;
mod parts;
mod scan;
pub mod sites;
mod standing;
mod upkeep;

use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

pub use docs::{ClaimReader, DocFile};
pub use manifests::{Loss, Statement};
pub use upkeep::Upkeep;

use crate::base::paths;
use crate::cache::{Cache, Sections};
use crate::code::manifests::Manifests;
use crate::code::options::{Interface, Options};
use crate::code::{self, Code, SourceFile};
use crate::history::History;
use crate::repo::{Id, Ignores, Snapshot};
use crate::settings::Settings;

/// A file that could not be read or parsed, and so causes no finding.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
}

pub struct Project {
    pub tree: Snapshot,
    pub settings: Settings,
    pub cache: Cache,
    docs: OnceLock<Vec<DocFile>>,
    manifests: OnceLock<Manifests>,
    code: OnceLock<Code>,
    interface: OnceLock<Interface>,
    read_claims: ClaimReader,
    parts: parts::Parts,
    history: OnceLock<History>,
    ignores: OnceLock<Ignores>,
    skipped: Mutex<BTreeSet<Skipped>>,
}

impl Project {
    pub fn new(tree: Snapshot, settings: Settings, cache: Cache, read_claims: ClaimReader) -> Self {
        Self {
            tree,
            settings,
            cache,
            docs: OnceLock::new(),
            manifests: OnceLock::new(),
            code: OnceLock::new(),
            interface: OnceLock::new(),
            read_claims,
            parts: parts::Parts::default(),
            history: OnceLock::new(),
            ignores: OnceLock::new(),
            skipped: Mutex::default(),
        }
    }

    /// The docs that are checked, sorted by path.
    pub fn docs(&self) -> &[DocFile] {
        self.docs.get_or_init(|| docs::load(self))
    }

    pub fn manifests(&self) -> &Manifests {
        self.manifests.get_or_init(|| manifests::load(self))
    }

    pub fn doc(&self, path: &str) -> Option<&DocFile> {
        let docs = self.docs();
        docs.get(
            docs.binary_search_by(|doc| doc.path.as_str().cmp(path))
                .ok()?,
        )
    }

    /// The facts of every source and config file.
    pub fn code(&self) -> &Code {
        self.code.get_or_init(|| {
            let files: Vec<_> = self
                .tree
                .files()
                .iter()
                .filter(|file| code::is_source(file))
                .collect();
            let scanned = self
                .scan("source", &files, code::extract)
                .into_iter()
                .zip(files);
            let sources = scanned
                .filter_map(|(facts, file)| Some(SourceFile::new(file, Sections(facts.ok()?))));
            Code::new(
                sources.collect(),
                self.docs().iter().flat_map(DocFile::words),
            )
        })
    }

    /// The flags, subcommands, variables, defaults and ports of the product's code.
    pub fn interface(&self) -> &Interface {
        self.interface.get_or_init(|| Interface::new(self.code()))
    }

    /// The facts of another version of a source file, such as one that history points at.
    pub fn code_at(&self, path: &str, id: Id) -> Option<SourceFile> {
        let file = self.tree.version(path, id);
        let facts = self.scan("source", &[&file], code::extract).pop()?.ok()?;
        Some(SourceFile::new(&file, Sections(facts)))
    }

    /// The options of any version of a source file, unless it cannot be read.
    pub fn options_at(&self, path: &str, id: Id) -> Option<Options> {
        if let Some(file) = self.code().file(path).filter(|file| file.id == id) {
            return Some(file.options().unwrap_or_default());
        }
        let file = self.tree.version(path, id);
        let mut read = self.per_file("options", &[&file], |path, text| {
            Ok(code::options::extract(&code::parse(path, text)?))
        });
        Some(read.pop()?.ok()?.unwrap_or_default())
    }

    /// Something that a higher layer works out from the project, once. Its type is its name.
    pub fn part<T: Send + Sync + 'static>(&self, build: impl FnOnce(&Self) -> T) -> &T {
        self.parts.get_or_init(|| build(self))
    }

    /// The text of a small file, through the cache, if the file exists.
    pub fn text(&self, path: &str) -> Option<Result<String, String>> {
        self.per_file("text", &[self.tree.file(path)?], |_, text| {
            Ok(text.to_owned())
        })
        .pop()
    }

    pub fn history(&self) -> &History {
        self.history
            .get_or_init(|| History::new(&self.tree, &self.cache))
    }

    /// Do the repository's ignore files cover this path?
    pub fn is_ignored(&self, path: &str) -> bool {
        let load = || {
            let files = self.tree.files().iter();
            let files: Vec<_> = files
                .filter(|file| paths::name(&file.path) == ".gitignore")
                .collect();
            let texts = self.per_file("ignore file", &files, |_, text| Ok(text.to_owned()));
            let named = files.iter().zip(texts);
            Ignores::new(
                named
                    .filter_map(|(file, text)| Some((file.path.as_str(), text.ok()?)))
                    .collect(),
            )
        };
        self.ignores.get_or_init(load).covers(path)
    }

    /// Lists a file under `skipped`.
    pub fn skip(&self, path: &str, reason: impl Into<String>) {
        let mut skipped = self.skipped.lock().unwrap_or_else(PoisonError::into_inner);
        skipped.insert(Skipped {
            path: path.to_owned(),
            reason: reason.into(),
        });
    }

    pub fn skipped(&self) -> Vec<Skipped> {
        // The list must not depend on which rules happened to read these.
        self.docs();
        self.manifests();
        let skipped = self.skipped.lock().unwrap_or_else(PoisonError::into_inner);
        skipped.iter().cloned().collect()
    }
}
