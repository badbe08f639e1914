//! Everything that is known about one snapshot, each part worked out when it is first wanted.
//! Rules and the context read the repository only through this.

mod doc_list;
mod docs;
mod each_doc;
mod ledger;
mod manifests;
mod parts;
mod reuse;
mod scan;
mod sets;
pub mod sites;
mod standing;
mod table;
mod touched;
mod upkeep;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use docs::{ClaimReader, DocFile, EncodedClaims, Share};
pub use each_doc::EachDoc;
pub use manifests::{Loss, Statement};
pub use reuse::Recalled;
pub use sets::FileSet;
pub use table::{Rows, Table};
pub use upkeep::Upkeep;

use doc_list::DocList;

use crate::base::memo::Answer;
use crate::base::reads;
use crate::cache::{Cache, Sections};
use crate::code::manifests::Manifests;
use crate::code::offers::Offer;
use crate::code::options::{Interface, Options};
use crate::code::{self, Code, SourceFile};
use crate::history::History;
use crate::repo::{File, Id, Ignores, Snapshot};
use crate::settings::Settings;

/// A file that could not be read or parsed, and so causes no finding.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
}

impl Skipped {
    fn new(file: &File, reason: String) -> Self {
        let path = file.path.clone();
        Self { path, reason }
    }
}

pub struct Project {
    pub tree: Snapshot,
    pub settings: Settings,
    pub cache: Cache,
    code: OnceLock<Code>,
    read_claims: ClaimReader,
    parts: parts::Parts,
    ledger: OnceLock<ledger::Ledger>,
    history: OnceLock<History>,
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
            ledger: OnceLock::new(),
            history: OnceLock::new(),
        }
    }

    /// The docs that are checked, sorted by path.
    pub fn docs(&self) -> &[DocFile] {
        self.doc_list().whole().0
    }

    pub fn doc(&self, path: &str) -> Option<&DocFile> {
        self.doc_list().get(path)
    }

    fn doc_list(&self) -> &DocList {
        (self.parts).get_or_init(|| reads::unrecorded(|| DocList::of(self)))
    }

    pub fn manifests(&self) -> &Manifests {
        &self.part(manifests::load).0
    }

    /// The facts of every source and config file.
    pub fn code(&self) -> &Code {
        let load = || {
            let sources = self.tree.files().iter().filter(|it| code::is_source(it));
            let (tree, cache) = (self.tree.clone(), self.cache.clone());
            let load = move |paths: &[&str]| {
                let files = Vec::from_iter(paths.iter().filter_map(|path| tree.file(path)));
                let records = scan::scan(&tree, &cache, "source", &files, &code::extract);
                (records.into_iter().map(|it| it.ok().map(Sections))).collect()
            };
            Code::new(&Vec::from_iter(sources), &self.cache, Box::new(load))
        };
        self.code.get_or_init(|| reads::unrecorded(load))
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
        (self.parts.get_or_init(|| Answer::new(|| build(self)))).read()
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
            let files: Vec<_> = self.tree.files_named(".gitignore").collect();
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

    /// The docs and manifests that could not be read.
    pub fn skipped(&self) -> Vec<Skipped> {
        let broken = || self.part(manifests::load).1.clone();
        let broken = self.recall("broken manifests", (), broken);
        let all = self.doc_list().whole().1.iter().cloned().chain(broken);
        BTreeSet::from_iter(all).into_iter().collect()
    }
}
