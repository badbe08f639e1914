//! Blobs to facts. Each source file is tokenised once, and every extractor reads those tokens.
//! Nothing here knows about docs.

pub mod app;
pub mod choices;
mod concordance;
pub mod declared;
pub mod file_names;
pub mod manifests;
pub mod offers;
pub mod options;
mod placed;
pub mod signatures;
pub mod symbols;
pub mod syntax;
mod whole;
pub mod words;

use std::sync::{Arc, OnceLock};

pub use placed::Placed;
pub use whole::Code;
pub use words::{Word, words};

use crate::base::paths::{self, Role};
use crate::base::reads::{self, Fact};
use crate::base::text::listed;
use crate::cache::{self, Sections};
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
    extract_sections(path, text, |_| true)
}

/// Leaves the sections empty that are not wanted.
fn extract_sections(
    path: &str,
    text: &str,
    is_wanted: impl Fn(usize) -> bool,
) -> Result<Vec<u8>, String> {
    let source = parse(path, text)?;
    let extractors: [fn(&Source) -> Vec<u8>; EVIDENCE] = [
        words::pack,
        |source| options::extract(source).map_or(Vec::new(), |it| cache::encode(&Some(it))),
        options::Literals::pack,
        symbols::extract,
        |source| cache::encode(&file_names::extract(source)),
    ];
    let sections = extractors
        .iter()
        .zip(0..)
        .map(|(extract, index)| match is_wanted(index) {
            true => extract(&source),
            false => Vec::new(),
        });
    let evidence = is_wanted(EVIDENCE).then(|| app::extract(&source));
    Ok(Sections::pack(
        sections.chain(evidence.into_iter().flatten()),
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
    pub role: Role,
    id: Id,
    content: Option<Fact>,
    record: OnceLock<Sections>,
    /// Where to get what it has not loaded, and its number in the concordance there.
    shelved: Option<(Arc<whole::Shelf>, usize)>,
}

impl SourceFile {
    pub fn new(file: &File, record: Sections) -> Self {
        Self {
            record: record.into(),
            ..Self::unloaded(file)
        }
    }

    fn unloaded(file: &File) -> Self {
        Self {
            path: file.path.clone(),
            role: file.role,
            id: file.id(),
            content: file.content(),
            record: OnceLock::new(),
            shelved: None,
        }
    }

    fn record(&self) -> &Sections {
        let load = || (self.shelved.as_ref()?.0.load)(&[&self.path]).pop()?;
        (self.record).get_or_init(|| reads::unrecorded(load).unwrap_or_default())
    }

    /// It notes no read.
    fn raw(&self, section: usize) -> &[u8] {
        let shelved = self.shelved.as_ref();
        let cell = shelved.and_then(|(shelf, number)| shelf.concordance.cell(section, *number));
        cell.unwrap_or_else(|| self.record().raw(section))
    }

    pub fn id(&self) -> Id {
        self.content.into_iter().for_each(Fact::note);
        self.id
    }

    /// What differs between the old and the new record of a file. Most edits keep nearly all words,
    /// so these count one by one.
    pub fn changes(file: &File, records: [Result<Sections, String>; 2]) -> Vec<Fact> {
        let came_or_went = records[0].is_ok() != records[1].is_ok();
        let [old, new] = records.map(|record| Self {
            content: Some(File::content_at(&file.path)),
            ..Self::new(file, record.unwrap_or_default())
        });
        let [before, after] =
            [&old, &new].map(|it| it.options().unwrap_or_default().without_lines());
        let has_new_options = before != after;
        let interface =
            (file.role == Role::Product).then(|| options::Interface::changes(before, after));
        let count = old.record().count().max(new.record().count());
        let differing = (0..count).filter(|&index| match index {
            OPTIONS => has_new_options,
            SYMBOLS => !new.has_definitions_of(&old),
            _ => new.raw(index) != old.raw(index),
        });
        let words = words::differing(old.raw(WORDS), new.raw(WORDS));
        let words = (words.map(symbols::word_fact)).chain(new.symbol_changes_from(&old));
        let presence = came_or_went.then(|| whole::presence_facts(&file.path));
        (differing.flat_map(|index| new.fact(index).into_iter().chain([whole::any_files(index)])))
            .chain(words.flat_map(|fact| [fact, fact.within(&file.path)]))
            .chain(offers::changes(&old, &new))
            .chain(interface.into_iter().flatten())
            .chain(presence.into_iter().flatten())
            .chain([placed::any_line()])
            .collect()
    }

    fn fact(&self, section: usize) -> Option<Fact> {
        Some(Fact::new("source section", (self.content?, section)))
    }

    fn section(&self, index: usize) -> &[u8] {
        self.fact(index).into_iter().for_each(Fact::note);
        self.raw(index)
    }

    pub fn options(&self) -> Option<options::Options> {
        cache::section(self.section(OPTIONS))
    }

    /// The encoded bytes, which serve as a cache key too.
    pub fn evidence(&self, part: app::Part) -> &[u8] {
        self.section(EVIDENCE + part as usize)
    }

    pub fn file_names(&self) -> Vec<(String, u32)> {
        cache::section(self.section(FILE_NAMES))
    }

    pub fn literals(&self) -> options::Literals<'_> {
        options::Literals::unpack(self.section(LITERALS))
    }

    /// Does the name occur outside comments, in any spelling? That alone makes it no definition.
    pub fn mentions(&self, name: impl Into<Word>) -> bool {
        let name = name.into();
        (self.content).inspect(|_| symbols::word_fact(name).note());
        words::holds(self.raw(WORDS), name)
    }
}
