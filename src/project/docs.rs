//! The docs that are checked, as the cache holds them: parsed once, for all rules.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{Project, standing};
use crate::cache::{self, Sections};
use crate::code::{Word, words};
use crate::docs::{self, Anchors, Claim, Doc, InlineIgnores, Standing};
use crate::history;
use crate::repo::{File, FileKind};

/// Gives each rule's claims of a doc, encoded, and the words that they will look for in the code.
pub type ClaimReader = fn(&Doc) -> (Vec<Vec<u8>>, Vec<Word>);

const ANCHORS: usize = 0;
const IGNORES: usize = 1;
const WORDS: usize = 2;
const NAMES: usize = 3;
const VOCABULARY: usize = 4;
const GENERATED: usize = 5;
const PROFILE: usize = 6;
const FIRST_RULE: usize = 7;

pub struct DocFile {
    pub path: String,
    /// What the rest of the repository shows the doc to be, whatever its own text suggests.
    pub standing: Option<Standing>,
    sections: Sections,
}

impl DocFile {
    pub fn anchors(&self) -> Anchors {
        self.sections.get(ANCHORS)
    }

    pub fn ignores(&self) -> InlineIgnores {
        self.sections.get(IGNORES)
    }

    pub fn generated_lines(&self) -> Vec<RangeInclusive<u32>> {
        self.sections.get(GENERATED)
    }

    pub(super) fn profile(&self) -> standing::Profile {
        self.sections.get(PROFILE)
    }

    /// The words that the rules will look for in the code.
    pub fn words(&self) -> Vec<Word> {
        [self.sections.get::<Vec<_>>(WORDS), self.names()].concat()
    }

    /// Its names that cannot be words of the prose.
    pub fn names(&self) -> Vec<Word> {
        self.sections.get(NAMES)
    }

    /// All its words, parts of names and values, as [`words::index`] reads them.
    pub fn vocabulary(&self) -> &[u8] {
        self.sections.raw(VOCABULARY)
    }

    pub fn has(&self, word: impl Into<Word>) -> bool {
        words::holds(self.vocabulary(), word.into())
    }

    pub fn claims<T: DeserializeOwned>(&self, rule: usize) -> Vec<Claim<T>> {
        self.adopt(self.sections.get(FIRST_RULE + rule))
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
        (standing::is_checked(project, file)
            || project.sites().is_checked_page(file)
            || docs::is_doc(&file.path) && settings.docs.matches(&file.path))
            && file.kind != FileKind::Submodule
            && !settings.exclude.matches(&file.path)
    };
    let mut files = Vec::new();
    for file in tree.files().iter().filter(is_wanted) {
        match tree.real_file(&file.path) {
            Some(real) if settings.exclude.matches(&real.path) => {}
            Some(real) => files.push(real),
            None => project.skip(&file.path, crate::repo::Unreadable::BadLink.to_string()),
        }
    }
    files.sort_by_key(|file| &file.path);
    files.dedup_by_key(|file| &file.path);

    let extract = |path: &str, text: &str| extract(path, text, project.read_claims);
    let scanned = project.scan("doc", &files, extract).into_iter().zip(files);
    let docs = scanned.filter_map(|(result, file)| {
        let sections = Sections(
            result
                .map_err(|reason| project.skip(&file.path, reason))
                .ok()?,
        );
        Some(DocFile {
            path: file.path.clone(),
            standing: None,
            sections,
        })
    });
    let mut docs: Vec<_> = docs.collect();
    standing::assign(project, &mut docs);
    docs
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
    ];
    Ok(Sections::pack(shared.into_iter().chain(claims)))
}
