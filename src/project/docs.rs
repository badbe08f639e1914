//! The docs that are checked, as the cache holds them: parsed once, for all rules.

use std::hash::{BuildHasher, Hash};
use std::mem::replace;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Project, Upkeep, standing, upkeep};
use crate::base::order::Order;
use crate::base::paths;
use crate::base::reads::{self, Fact};
use crate::cache::{self, Bytes, Key, Sections};
use crate::code::{Word, words};
use crate::docs::{self, Anchors, Claim, Doc, InlineIgnores, Standing};
use crate::history;
use crate::repo::{File, FileKind};

/// Gives each rule's claims of a doc, encoded, and the words that they will look for in the code.
pub type ClaimReader = fn(&Doc) -> (Vec<EncodedClaims>, Vec<Word>);

/// Stands for what one claim tells a rule about the claims of other docs: see `Rule::share`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Share(u64);

impl Share {
    pub fn of(telling: impl Hash) -> Self {
        Self(FxBuildHasher.hash_one(telling))
    }
}

/// One rule's claims of a doc, and their shares, as the cache holds them.
pub struct EncodedClaims([Vec<u8>; 2]);

impl EncodedClaims {
    pub fn new<T: Serialize>(claims: Vec<Claim<T>>, share: fn(&Claim<T>) -> Option<Share>) -> Self {
        // A claim that is reworded to be of the past, say, is no longer heard.
        let framed = |claim: &Claim<T>| Some(Share::of((share(claim)?, claim.framing)).0);
        let mut shares: Vec<_> = claims.iter().filter_map(framed).collect();
        shares.sort_unstable();
        shares.dedup();
        let mut whats = Vec::new();
        let bare = claims
            .into_iter()
            .map(|claim| claim.map(|what| whats.push(what)));
        Self([
            cache::encode(&(bare.collect::<Vec<_>>(), whats)),
            shares.into_iter().flat_map(u64::to_le_bytes).collect(),
        ])
    }
}

const ANCHORS: usize = 0;
const IGNORES: usize = 1;
const WORDS: usize = 2;
const NAMES: usize = 3;
const VOCABULARY: usize = 4;
const GENERATED: usize = 5;
const PROFILE: usize = 6;
const IMPORTS: usize = 7;
/// Each rule has two: its claims, and their shares.
const FIRST_RULE: usize = 8;

/// Claude Code follows the imports of imported files this far.
const IMPORT_HOPS: usize = 4;

pub struct DocFile {
    pub path: String,
    /// What the rest of the repository shows the doc to be, whatever its own text suggests.
    pub standing: Option<Standing>,
    /// An agent file imports it, so an agent follows its own imports too.
    pub is_imported: bool,
    pub upkeep: Upkeep,
    sections: Sections,
}

impl DocFile {
    fn section(&self, index: usize) -> &[u8] {
        section_fact(&self.path, index).note();
        self.sections.raw(index)
    }

    fn decoded<T: DeserializeOwned + Default>(&self, index: usize) -> T {
        cache::section(self.section(index))
    }

    pub fn anchors(&self) -> Anchors {
        self.decoded(ANCHORS)
    }

    pub fn ignores(&self) -> InlineIgnores {
        self.decoded(IGNORES)
    }

    pub fn generated_lines(&self) -> Vec<RangeInclusive<u32>> {
        self.decoded(GENERATED)
    }

    pub(super) fn profile(&self) -> standing::Profile {
        self.decoded(PROFILE)
    }

    fn imports(&self) -> impl Iterator<Item = String> {
        let written = self.decoded::<Vec<String>>(IMPORTS).into_iter();
        written.filter_map(|path| paths::join(paths::parent(&self.path), &path))
    }

    /// The words that the rules will look for in the code.
    pub fn words(&self) -> Vec<Word> {
        [self.decoded::<Vec<_>>(WORDS), self.names()].concat()
    }

    /// Its names that cannot be words of the prose.
    pub fn names(&self) -> Vec<Word> {
        self.decoded(NAMES)
    }

    /// For each of the words, the positions of the docs that have it.
    pub fn holders(docs: &[Self], wanted: &[Word]) -> FxHashMap<Word, Vec<usize>> {
        wanted.iter().for_each(|word| word_fact(*word).note());
        words::index(docs.iter().map(|doc| doc.sections.raw(VOCABULARY)), wanted)
    }

    /// Is it among its words, parts of names and values?
    pub fn has(&self, word: impl Into<Word>) -> bool {
        let word = word.into();
        word_fact(word).note();
        words::holds(self.sections.raw(VOCABULARY), word)
    }

    /// `T` may also be `()`, and then what the rule knows besides is not decoded.
    pub fn claims<T: DeserializeOwned>(&self, rule: usize) -> Vec<Claim<T>> {
        let (claims, whats): (Vec<Claim<()>>, Vec<T>) = cache::section(self.encoded_claims(rule));
        let whole = claims
            .into_iter()
            .zip(whats)
            .map(|(claim, what)| claim.map(|()| what));
        self.adopt(whole.collect())
    }

    pub fn encoded_claims(&self, rule: usize) -> &[u8] {
        self.section(FIRST_RULE + 2 * rule)
    }

    /// Does the rule learn anything about other docs from this one? Whoever asks depends on all
    /// that it learns, but not on where the doc says it.
    pub fn has_shares(&self, rule: usize) -> bool {
        !self.section(FIRST_RULE + 2 * rule + 1).is_empty()
    }

    /// Gives claims from the cache what their blob does not know: the doc's path and standing.
    pub fn adopt<T>(&self, mut claims: Vec<Claim<T>>) -> Vec<Claim<T>> {
        let path = Arc::<str>::from(self.path.as_str());
        for claim in &mut claims {
            claim.doc = path.clone();
            claim.framing.standing = self.standing.unwrap_or(claim.framing.standing);
        }
        claims
    }
}

pub(super) fn load(project: &Project) -> Vec<DocFile> {
    let Project { tree, settings, .. } = project;
    let is_wanted = |file: &&File| {
        let is_readable = docs::is_doc(&file.path) || paths::sample_format(&file.path).is_some();
        is_readable
            && (standing::is_checked(project, file)
                || docs::is_checked_sample(file)
                || settings.docs.matches(&file.path))
            || (is_readable || file.path.ends_with(".txt")) && project.sites().is_checked_page(file)
    };
    let mut docs = read(project, tree.files().iter().filter(is_wanted));
    add_imported(project, &mut docs);
    standing::assign(project, &mut docs);
    upkeep::assign(project, &mut docs);
    docs
}

fn add_imported(project: &Project, docs: &mut Vec<DocFile>) {
    let find = |docs: &[DocFile], path: &str| docs.binary_search_by(|it| (*it.path).cmp(path));
    // `CLAUDE.md` is often a link to the file that is read.
    let named = (project.tree.files().iter()).filter(|file| docs::follows_imports(&file.path));
    let mut importers: Vec<_> = named
        .filter_map(|file| project.tree.real_file(&file.path))
        .collect();
    for _ in 0..IMPORT_HOPS {
        let read_ones = importers.iter().filter_map(|it| find(docs, &it.path).ok());
        let imports = read_ones.flat_map(|at| docs[at].imports());
        importers = imports
            .filter_map(|path| project.tree.real_file(&path))
            .filter(|file| docs::is_doc(&file.path) || file.path.ends_with(".txt"))
            .collect();
        let is_new = |file: &&File| find(docs, &file.path).is_err();
        docs.extend(read(project, importers.iter().copied().filter(is_new)));
        docs.order_by(|a, b| a.path.cmp(&b.path));
        importers.retain(|file| {
            find(docs, &file.path).is_ok_and(|at| !replace(&mut docs[at].is_imported, true))
        });
    }
}

/// Sorted by path.
fn read<'a>(project: &'a Project, wanted: impl Iterator<Item = &'a File>) -> Vec<DocFile> {
    let is_excluded = |file: &File| project.settings.exclude.matches(&file.path);
    let mut files = Vec::new();
    for file in wanted.filter(|file| file.kind != FileKind::Submodule && !is_excluded(file)) {
        match project.tree.real_file(&file.path) {
            Some(real) if is_excluded(real) => {}
            Some(real) => files.push(real),
            None => project.skip(&file.path, crate::repo::Unreadable::BadLink.to_string()),
        }
    }
    files.order_by_key(|file| &file.path);
    files.dedup_by_key(|file| &file.path);

    files.iter().for_each(|file| fact(&file.path).note());
    let scanned = reads::unrecorded(|| scan(project, &files))
        .into_iter()
        .zip(files);
    let docs = scanned.filter_map(|(result, file)| {
        let sections = Sections(
            result
                .map_err(|reason| project.skip(&file.path, reason))
                .ok()?,
        );
        Some(DocFile {
            path: file.path.clone(),
            standing: None,
            is_imported: false,
            upkeep: Upkeep::Kept,
            sections,
        })
    });
    docs.collect()
}

pub(super) fn scan(project: &Project, files: &[&File]) -> Vec<Result<Bytes, String>> {
    project.scan("doc", files, |path, text| {
        extract(path, text, project.read_claims)
    })
}

/// Which docs are checked, and how they stand.
pub(super) fn list() -> Fact {
    Fact::new("docs", ())
}

/// Stands for all of the docs but their content, of which each read is noted by itself.
pub(super) fn digest(docs: &[DocFile]) -> Vec<u8> {
    let bare = docs
        .iter()
        .map(|it| (&it.path, it.standing, it.is_imported, it.upkeep));
    cache::encode(&Key::new("docs", bare.collect::<Vec<_>>()))
}

/// That a file is read as a doc.
pub(super) fn fact(path: &str) -> Fact {
    Fact::new("doc", path)
}

fn section_fact(path: &str, index: usize) -> Fact {
    Fact::new("doc section", (path, index))
}

fn word_fact(word: Word) -> Fact {
    Fact::new("doc word", word)
}

/// What differs between the records of two versions of a doc.
pub(super) fn changes(path: &str, old: &Sections, new: &Sections) -> Vec<Fact> {
    let sections = (0..new.count()).filter(|index| old.raw(*index) != new.raw(*index));
    let words = words::differing(old.raw(VOCABULARY), new.raw(VOCABULARY));
    (sections.map(|index| section_fact(path, index)))
        .chain(words.map(word_fact))
        .collect()
}

fn extract(path: &str, text: &str, read_claims: ClaimReader) -> Result<Vec<u8>, String> {
    let doc = Doc::parse(path, text)?;
    let (claims, mut wanted) = read_claims(&doc);
    wanted.sort_unstable();
    wanted.dedup();
    let mut names: Vec<_> = docs::name_tokens(text)
        .filter(|name| docs::is_distinct(name))
        .map(Word::new)
        .collect();
    names.sort_unstable();
    names.dedup();
    let values = history::values(text).map(|place| Word::exact(&text[place]));
    let shared = [
        cache::encode(&doc.anchors()),
        cache::encode(&doc.ignores()),
        cache::encode(&wanted),
        cache::encode(&names),
        words::sorted(words::vocabulary(text).chain(values).collect()),
        cache::encode(&doc.generated_lines()),
        cache::encode(&standing::Profile::of(&doc)),
        cache::encode(&doc.imports().collect::<Vec<_>>()),
    ];
    Ok(Sections::pack(
        shared
            .into_iter()
            .chain(claims.into_iter().flat_map(|it| it.0)),
    ))
}
