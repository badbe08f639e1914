//! A doc as the cache holds it: parsed once, for all rules.

use std::hash::{BuildHasher, Hash};
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::scan::scan;
use super::{Project, Upkeep, standing};
use crate::base::paths;
use crate::base::reads::{self, Fact, unique_hash};
use crate::cache::{self, Bytes, Cache, Sections};
use crate::code::{Word, words};
use crate::docs::{self, Anchors, Claim, Doc, InlineIgnores, Standing};
use crate::history;
use crate::repo::{File, Snapshot};

/// Gives each rule's claims of a doc.
pub type ClaimReader = fn(&Doc) -> Vec<EncodedClaims>;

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
        if claims.is_empty() {
            return Self(Default::default());
        }
        // A claim that is reworded to be of the past, say, is no longer heard.
        let framed = |claim: &Claim<T>| Some((share(claim)?, claim.framing));
        let shares: Vec<_> = claims.iter().filter_map(framed).collect();
        let digest = shares.first().map(|_| unique_hash(&shares).to_le_bytes());
        let mut whats = Vec::new();
        let bare = claims
            .into_iter()
            .map(|claim| claim.map(|what| whats.push(what)));
        Self([
            cache::encode(&(bare.collect::<Vec<_>>(), whats)),
            digest.map(Vec::from).unwrap_or_default(),
        ])
    }
}

const ANCHORS: usize = 0;
const IGNORES: usize = 1;
const NAMES: usize = 2;
const VOCABULARY: usize = 3;
const GENERATED: usize = 4;
const PROFILE: usize = 5;
const IMPORTS: usize = 6;
const INCLUDES: usize = 7;
/// Each rule has two: its claims, and a digest of their shares.
const FIRST_RULE: usize = 8;

/// What the list of docs knows of one: its path, its standing, whether it is imported, and its upkeep.
pub(super) type Entry = (String, Option<Standing>, bool, Upkeep);

pub struct DocFile {
    pub path: String,
    /// What the rest of the repository shows the doc to be, whatever its own text suggests.
    pub standing: Option<Standing>,
    /// An agent file imports it, so an agent follows its own imports too.
    pub is_imported: bool,
    pub upkeep: Upkeep,
    /// Most commits need the records of few docs.
    record: OnceLock<Sections>,
    reader: Arc<DocReader>,
}

impl DocFile {
    pub(super) fn listed(
        (path, standing, is_imported, upkeep): Entry,
        reader: &Arc<DocReader>,
    ) -> Self {
        Self {
            path,
            standing,
            is_imported,
            upkeep,
            record: OnceLock::new(),
            reader: reader.clone(),
        }
    }

    pub(super) fn read(file: &File, record: Sections, reader: &Arc<DocReader>) -> Self {
        Self {
            record: record.into(),
            ..Self::listed((file.path.clone(), None, false, Upkeep::Kept), reader)
        }
    }

    pub(super) fn entry(&self) -> Entry {
        (
            self.path.clone(),
            self.standing,
            self.is_imported,
            self.upkeep,
        )
    }

    fn record(&self) -> &Sections {
        let load = || {
            self.reader
                .scan(&[self.reader.tree.file(&self.path)?])
                .pop()?
                .ok()
        };
        (self.record).get_or_init(|| reads::unrecorded(load).map(Sections).unwrap_or_default())
    }

    fn section(&self, index: usize) -> &[u8] {
        section_fact(&self.path, index).note();
        self.record().raw(index)
    }

    fn decoded<T: DeserializeOwned + Default>(&self, index: usize) -> T {
        cache::section(self.section(index))
    }

    pub fn anchors(&self) -> Anchors {
        self.decoded(ANCHORS)
    }

    /// The same as in its anchors, which change whenever a heading moves.
    pub fn included(&self) -> Vec<String> {
        self.decoded(INCLUDES)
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

    pub(super) fn imports(&self) -> impl Iterator<Item = String> {
        let written = self.decoded::<Vec<String>>(IMPORTS).into_iter();
        written.filter_map(|path| paths::join(paths::parent(&self.path), &path))
    }

    /// Its names that cannot be words of the prose.
    pub fn names(&self) -> Vec<Word> {
        self.decoded(NAMES)
    }

    /// The positions of those of the words that it has.
    pub fn among(&self, wanted: &words::Finder) -> Vec<usize> {
        wanted.found_in(self.section(VOCABULARY))
    }

    /// Is it among its words, parts of names and values?
    pub fn has(&self, word: impl Into<Word>) -> bool {
        let word = word.into();
        word_fact(&self.path, word).note();
        words::holds(self.record().raw(VOCABULARY), word)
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

    pub fn has_claims(&self, rule: usize) -> bool {
        !self.encoded_claims(rule).is_empty()
    }

    fn encoded_claims(&self, rule: usize) -> &[u8] {
        self.section(FIRST_RULE + 2 * rule)
    }

    /// Does the rule learn anything about other docs from this one? Whoever asks depends on all
    /// that it learns, but not on where the doc says it.
    pub fn has_shares(&self, rule: usize) -> bool {
        !self.section(FIRST_RULE + 2 * rule + 1).is_empty()
    }

    /// Gives claims from the cache what their blob does not know: the doc's path and standing.
    pub fn adopt<T>(&self, mut claims: Vec<Claim<T>>) -> Vec<Claim<T>> {
        if claims.is_empty() {
            return claims;
        }
        let path = Arc::<str>::from(self.path.as_str());
        for claim in &mut claims {
            claim.doc = path.clone();
            claim.framing.standing = self.standing.unwrap_or(claim.framing.standing);
        }
        claims
    }
}

/// Gives the records of a snapshot's docs.
pub(super) struct DocReader {
    tree: Snapshot,
    cache: Cache,
    read_claims: ClaimReader,
}

impl DocReader {
    pub fn scan(&self, files: &[&File]) -> Vec<Result<Bytes, String>> {
        let extract = |path: &str, text: &str| extract(path, text, self.read_claims);
        scan(&self.tree, &self.cache, "doc", files, &extract)
    }
}

impl Project {
    pub(super) fn doc_reader(&self) -> DocReader {
        DocReader {
            tree: self.tree.clone(),
            cache: self.cache.clone(),
            read_claims: self.read_claims,
        }
    }
}

/// The name of the table of the docs that are checked.
pub(super) const LIST: &str = "list of docs";

pub(super) fn list() -> Fact {
    Fact::result(LIST, ())
}

/// That a file can be read as a doc, or why not.
pub(super) fn fact(path: &str) -> Fact {
    Fact::new("doc", path)
}

fn section_fact(path: &str, index: usize) -> Fact {
    Fact::new("doc section", (path, index))
}

fn word_fact(path: &str, word: Word) -> Fact {
    Fact::new("doc word", (path, word))
}

/// What differs between the records of two versions of a doc.
pub(super) fn changes(path: &str, records: [Result<Sections, String>; 2]) -> Vec<Fact> {
    match &records {
        [Ok(old), Ok(new)] => {
            let sections = (0..new.count()).filter(|index| old.raw(*index) != new.raw(*index));
            let words = words::differing(old.raw(VOCABULARY), new.raw(VOCABULARY));
            (sections.map(|index| section_fact(path, index)))
                .chain(words.map(|word| word_fact(path, word)))
                .collect()
        }
        // The list changes, and nobody gets at a doc but through the list.
        _ => vec![fact(path)],
    }
}

fn extract(path: &str, text: &str, read_claims: ClaimReader) -> Result<Vec<u8>, String> {
    let doc = Doc::parse(path, text)?;
    let claims = read_claims(&doc);
    let mut names: Vec<_> = docs::name_tokens(text)
        .filter(|name| docs::is_distinct(name))
        .map(Word::new)
        .collect();
    names.sort_unstable();
    names.dedup();
    let values = history::values(text).map(|place| Word::exact(&text[place]));
    let anchors = doc.anchors();
    let shared = [
        cache::encode(&anchors),
        cache::encode(&doc.ignores()),
        cache::encode(&names),
        words::sorted(words::vocabulary(text).chain(values).collect()),
        cache::encode(&doc.generated_lines()),
        cache::encode(&standing::Profile::of(&doc)),
        cache::encode(&doc.imports().collect::<Vec<_>>()),
        cache::encode(&anchors.included),
    ];
    Ok(Sections::pack(
        shared
            .into_iter()
            .chain(claims.into_iter().flat_map(|it| it.0)),
    ))
}
