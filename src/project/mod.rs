//! Everything that is known about one snapshot, each part worked out when it is first wanted.
//! Rules and the context read the repository only through this.

mod docs;
mod manifests;
mod parts;
mod reuse;
mod scan;
pub mod sites;
mod standing;
mod upkeep;

use std::any::TypeId;
use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

pub use docs::{ClaimReader, DocFile, EncodedClaims, Share};
pub use manifests::{Loss, Statement};
pub use reuse::Recalled;
pub use upkeep::Upkeep;

use crate::base::paths;
use crate::base::reads::{self, Fact};
use crate::cache::{Cache, Sections};
use crate::code::manifests::Manifests;
use crate::code::offers::Offer;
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
    code: OnceLock<Code>,
    read_claims: ClaimReader,
    parts: parts::Parts,
    ledger: reuse::Ledger,
    history: OnceLock<History>,
    skipped: Mutex<BTreeSet<Skipped>>,
}

impl Project {
    pub fn new(tree: Snapshot, settings: Settings, cache: Cache, read_claims: ClaimReader) -> Self {
        Self {
            tree,
            settings,
            cache,
            code: OnceLock::new(),
            read_claims,
            parts: parts::Parts::default(),
            ledger: reuse::Ledger::default(),
            history: OnceLock::new(),
            skipped: Mutex::default(),
        }
    }

    /// The docs that are checked, sorted by path.
    pub fn docs(&self) -> &[DocFile] {
        docs::list().note();
        let load =
            || (self.ledger).record(docs::list(), || docs::load(self), |it| docs::digest(it));
        self.parts.get_or_init::<Vec<_>>(load)
    }

    pub fn manifests(&self) -> &Manifests {
        self.part(manifests::load)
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
        let load = || {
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
            Code::new(sources.collect())
        };
        self.code.get_or_init(|| reads::unrecorded(load))
    }

    /// Readies the code for the many words that the docs' claims will look for.
    pub fn expect_claims(&self) {
        (self.code()).expect(|| self.docs().iter().flat_map(DocFile::words).collect());
    }

    /// The flags, subcommands, variables, defaults and ports of the product's code.
    pub fn interface(&self) -> &Interface {
        self.part(|project| Interface::new(project.code()))
    }

    /// The facts of another version of a source file, such as one that history points at.
    pub fn code_at(&self, path: &str, id: Id) -> Option<SourceFile> {
        let file = self.tree.version(path, id);
        let facts = self.scan("source", &[&file], code::extract).pop()?.ok()?;
        Some(SourceFile::new(&file, Sections(facts)))
    }

    /// The options of any version of a source file, unless it cannot be read.
    pub fn options_at(&self, path: &str, id: Id) -> Option<Options> {
        let current = || {
            self.code()
                .file(path)
                .filter(|file| file.id() == id)
                .map(SourceFile::options)
        };
        if let Some(options) = reads::unrecorded(current) {
            return Some(options.unwrap_or_default());
        }
        let file = self.tree.version(path, id);
        let mut read = self.per_file("options", &[&file], |path, text| {
            Ok(code::options::extract(&code::parse(path, text)?))
        });
        Some(read.pop()?.ok()?.unwrap_or_default())
    }

    /// The names of one kind that any version of a source file offers, unless it cannot be read.
    pub fn offers_at(&self, offer: Offer, path: &str, id: Id) -> Option<Vec<(String, u32)>> {
        let file = self.tree.version(path, id);
        let table = format!("offered {}", offer.noun());
        let mut read = self.per_file(&table, &[&file], |_, text| offer.in_text(&file, text));
        read.pop()?.ok()
    }

    /// Something that a higher layer works out from the project, once. Its type is its name. It
    /// must not read the project later, since only the first to ask would be known to depend on that.
    pub fn part<T: Send + Sync + 'static>(&self, build: impl FnOnce(&Self) -> T) -> &T {
        let name = Fact::new("part", TypeId::of::<T>());
        name.note();
        self.parts
            .get_or_init(|| self.ledger.record(name, || build(self), |_| Vec::new()))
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
            .get_or_init(|| reads::unrecorded(|| History::new(&self.tree, &self.cache)))
    }

    /// Do the repository's ignore files cover this path?
    pub fn is_ignored(&self, path: &str) -> bool {
        let load = |_: &Self| {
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
        self.part(load).covers(path)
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
