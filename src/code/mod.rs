//! Blobs to facts. Each source file is tokenised once, and every extractor reads those tokens.
//! Nothing here knows about docs.

pub mod app;
pub mod choices;
pub mod declared;
pub mod file_names;
pub mod manifests;
pub mod offers;
pub mod options;
pub mod signatures;
pub mod symbols;
pub mod syntax;
pub mod words;

use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

pub use words::{Word, words};

use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::cache::Sections;
use crate::repo::{File, FileKind, Id};
use syntax::{Language, Source};

/// Larger files are generated or data.
const MAX_SOURCE_BYTES: usize = 1 << 20;
/// Code whose lines are longer than this on average is minified.
const MINIFIED_LINE_BYTES: usize = 500;

/// The endings of docs, data and media. Any other file may hold code, in whatever language.
const NOT_CODE: &str = "md mdx markdown mdc rst adoc asciidoc txt tex man po pot mo xlf xliff arb strings stringsdict resx ftl \
    csv tsv jsonl ndjson log snap golden out lock sum resolved map patch diff ipynb pbxproj xcstrings storyboard xib pem crt key \
    png jpg jpeg gif webp avif svg ico icns bmp psd pdf mp3 mp4 mov wav ogg webm ttf otf woff woff2 eot \
    zip gz tgz xz bz2 zst tar jar whl bin exe dll so dylib a o wasm db sqlite mmdb dat parquet onnx cast";

/// The sections of a file's cached facts, in the order in which `extract` lists them.
const WORDS: usize = 0;
const OPTIONS: usize = 1;
const LITERALS: usize = 2;
const SYMBOLS: usize = 3;
const FILE_NAMES: usize = 4;
/// The first of several, one for each `app::Part`.
const EVIDENCE: usize = 5;

/// Gives the reason not to read a text that is generated or minified.
pub fn refuse_machine_made(text: &str) -> Result<(), String> {
    let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1;
    if text.len() > MAX_SOURCE_BYTES || text.len() > 4096 + lines * MINIFIED_LINE_BYTES {
        return Err("it is generated or minified".into());
    }
    Ok(())
}

/// A text in an unknown language still has words and strings.
pub fn parse<'a>(path: &'a str, text: &'a str) -> Result<Source<'a>, String> {
    refuse_machine_made(text)?;
    let parsed = Source::parse(path, text)
        .or_else(|| Source::parse(script_name(text).unwrap_or("text.awk"), text));
    Ok(parsed.ok_or("it is too long")?)
}

pub fn extract(path: &str, text: &str) -> Result<Vec<u8>, String> {
    let source = parse(path, text)?;
    let sections = [
        words::pack(&source),
        crate::cache::encode(&options::extract(&source)),
        options::Literals::pack(&source),
        symbols::extract(&source),
        crate::cache::encode(&file_names::extract(&source)),
    ];
    Ok(Sections::pack(
        sections.into_iter().chain(app::extract(&source)),
    ))
}

/// A file name that tells the language of a script, going by its `#!` line.
fn script_name(text: &str) -> Option<&'static str> {
    const INTERPRETERS: [(&str, &str); 5] = [
        ("node", "script.js"),
        ("python", "script.py"),
        ("ruby", "script.rb"),
        ("php", "script.php"),
        ("sh", "script.sh"),
    ];
    let line = text.strip_prefix("#!")?.lines().next()?;
    INTERPRETERS
        .iter()
        .find(|(program, _)| line.contains(program))
        .map(|(_, name)| *name)
}

/// Is this code or configuration that the project wrote?
pub fn is_source(file: &File) -> bool {
    let name = paths::name(&file.path);
    let is_machine_made = || {
        ["-lock.", ".lock.", ".min.", "shrinkwrap."]
            .iter()
            .any(|mark| name.contains(mark))
    };
    let is_other_text = || {
        let is_build_file = matches!(name, "CMakeLists.txt" | "meson_options.txt");
        let is_prose =
            name.starts_with('.') || !name.contains('.') && !name.contains(char::is_lowercase);
        is_build_file
            || file.role == Role::Product
                && !is_prose
                && !listed(NOT_CODE, &paths::extension(name).to_lowercase())
    };
    file.kind == FileKind::Regular
        && file.role != Role::Vendored
        && !file.path.starts_with(".claude/")
        && name != crate::settings::FILE
        && Language::of(name).map_or_else(is_other_text, |language| {
            file.role != Role::Test || !language.is_config()
        })
        && !is_machine_made()
}

/// One file's facts. Each kind is decoded only when it is asked for.
pub struct SourceFile {
    pub path: String,
    pub id: Id,
    pub role: Role,
    sections: Sections,
}

impl SourceFile {
    pub fn new(file: &File, sections: Sections) -> Self {
        Self {
            path: file.path.clone(),
            id: file.id,
            role: file.role,
            sections,
        }
    }

    pub fn options(&self) -> Option<options::Options> {
        self.sections.get(OPTIONS)
    }

    /// The encoded bytes, which serve as a cache key too.
    pub fn evidence(&self, part: app::Part) -> &[u8] {
        self.sections.raw(EVIDENCE + part as usize)
    }

    pub fn file_names(&self) -> Vec<(String, u32)> {
        self.sections.get(FILE_NAMES)
    }

    pub fn literals(&self) -> options::Literals<'_> {
        options::Literals::unpack(self.sections.raw(LITERALS))
    }

    /// Does the name occur outside comments, in any spelling? That alone makes it no definition.
    pub fn mentions(&self, name: impl Into<Word>) -> bool {
        words::holds(self.sections.raw(WORDS), name.into())
    }
}

/// The facts of a whole snapshot.
pub struct Code {
    files: Vec<SourceFile>,
    wanted: Vec<Word>,
    mentions: OnceLock<FxHashMap<Word, Vec<usize>>>,
    /// The same for the words that were asked for although no rule listed them.
    unlisted: Mutex<FxHashMap<Word, Vec<usize>>>,
}

impl Code {
    /// `wanted` lists the words that `mentioning` will be asked for.
    pub fn new(files: Vec<SourceFile>, wanted: impl Iterator<Item = Word>) -> Self {
        Self {
            files,
            wanted: wanted.collect(),
            mentions: OnceLock::new(),
            unlisted: Mutex::default(),
        }
    }

    /// Sorted by path.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    pub fn file(&self, path: &str) -> Option<&SourceFile> {
        self.files.get(
            self.files
                .binary_search_by(|file| file.path.as_str().cmp(path))
                .ok()?,
        )
    }

    /// The files in which the name occurs outside comments, in any spelling. This is instant for
    /// a name that a rule listed in `Rule::words`, and searches every file, once, for any other.
    pub fn mentioning(&self, name: impl Into<Word>) -> Vec<&SourceFile> {
        let name = name.into();
        let packed = self.files.iter().map(|file| file.sections.raw(WORDS));
        let at = |found: &Vec<usize>| found.iter().map(|index| &self.files[*index]).collect();
        let listed = (self.mentions).get_or_init(|| words::index(packed, &self.wanted));
        if let Some(found) = listed.get(&name) {
            return at(found);
        }
        let unlisted = || self.unlisted.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = unlisted().get(&name) {
            return at(found);
        }
        let found = (0..self.files.len()).filter(|index| self.files[*index].mentions(name));
        let found = found.collect();
        at(unlisted().entry(name).or_insert(found))
    }
}
