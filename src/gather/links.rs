//! Which files use which. Imports, type names and template names are matched to file names,
//! which works alike in every language and needs no build settings.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::corpus::Entry;
use crate::code::Word;
use crate::code::syntax::{Import, Language, Source};
use crate::{paths, text};

/// A file with one of these names goes by its folder's.
const FOLDER_FILES: &str = "index mod __init__ page +page +server route";
const MAX_PATH_BYTES: usize = 120;
/// A name that more files share points at none of them.
const MAX_NAMESAKES: usize = 4;

/// A name that may be a file's, and the folder that was written before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Reference {
    name: Word,
    folder: Option<Word>,
}

impl Reference {
    fn new(name: &str, folder: Option<&str>) -> Self {
        Self {
            name: Word::new(name),
            folder: folder.map(Word::new),
        }
    }

    /// Reads `../forms/date-picker.vue`, `app.models.user` or `App\Models\User`.
    fn to(written: &str) -> Option<Self> {
        if written.contains('/') {
            let (name, folder) = known_as(written);
            return Some(Self::new(name, folder));
        }
        let mut parts = written
            .rsplit(['.', ':', '\\'])
            .filter(|part| !part.is_empty() && !text::listed("html twig", part));
        Some(Self::new(parts.next()?, parts.next()))
    }
}

/// What other files call this one, and the folder that holds it.
pub fn known_as(path: &str) -> (&str, Option<&str>) {
    let stem = paths::stem(path);
    let stem = [".html", ".blade"]
        .iter()
        .find_map(|ending| stem.strip_suffix(ending))
        .unwrap_or(stem);
    let mut folders = paths::parent(path)
        .rsplit('/')
        .filter(|folder| folder.contains(char::is_alphanumeric));
    let is_folder_file = FOLDER_FILES.split(' ').any(|name| name == stem);
    let name = is_folder_file.then(|| folders.next()).flatten();
    (name.unwrap_or(stem), folders.next())
}

pub fn references(source: &Source, imports: &[Import]) -> Vec<Reference> {
    let mut found = Vec::new();
    for import in imports {
        let module = Reference::to(&import.module);
        found.extend(module);
        found.extend(import.names.iter().map(|name| Reference {
            name: Word::new(name.text()),
            folder: module.map(|module| module.name),
        }));
    }
    if !source.language.is_config() && source.language != Language::Css {
        // In markup and scripts, a lone capitalised word is more often a label than a type.
        let has_prose = matches!(source.language, Language::JavaScript | Language::Template);
        let is_type = |name: &&str| {
            name.starts_with(char::is_uppercase)
                && name.contains(char::is_lowercase)
                && (!has_prose || name.matches(char::is_uppercase).count() > 1)
        };
        let is_path = |string: &&str| {
            source.language != Language::JavaScript
                && string.len() < MAX_PATH_BYTES
                && string.contains(['/', '.', '_'])
                && !string.contains(' ')
        };
        for tok in source.all().tokens() {
            let name = tok.ident().filter(is_type);
            found.extend(name.map(|name| Reference::new(name, None)));
            found.extend(tok.string().filter(is_path).and_then(Reference::to));
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// For each file, the positions of the files that it uses.
pub fn resolve(files: &[Entry]) -> Vec<Vec<usize>> {
    let mut named: FxHashMap<Reference, Vec<usize>> = FxHashMap::default();
    for (position, file) in files.iter().enumerate() {
        if file.kind.is_linkable() {
            let (name, folder) = known_as(file.path);
            for folder in [None].into_iter().chain(folder.map(Some)) {
                let namesakes = named.entry(Reference::new(name, folder)).or_default();
                namesakes.push(position);
            }
        }
    }
    let used_by = |(position, file): (usize, &Entry)| {
        let target = |reference: Reference| {
            let anywhere = named.get(&Reference {
                folder: None,
                ..reference
            })?;
            let namesakes = named.get(&reference).unwrap_or(anywhere);
            let (nearest, shared) = nearest(files, position, namesakes)?;
            let is_beside = shared > paths::parent(file.path).len();
            (is_beside || namesakes.len() <= MAX_NAMESAKES).then_some(nearest)
        };
        let references = file.index.references().into_iter();
        let mut used: Vec<_> = references.filter_map(target).collect();
        used.retain(|other| *other != position);
        used.sort_unstable();
        used.dedup();
        used
    };
    files.iter().enumerate().map(used_by).collect()
}

/// The namesake whose path shares most with the file's, and how many bytes. Files are sorted by
/// path, so it is one of two.
fn nearest(files: &[Entry], from: usize, namesakes: &[usize]) -> Option<(usize, usize)> {
    let after = namesakes.partition_point(|other| *other < from);
    let shared = |other: usize| {
        let pairs = files[from].path.bytes().zip(files[other].path.bytes());
        pairs.take_while(|(a, b)| a == b).count()
    };
    let around = namesakes.iter().skip(after.saturating_sub(1)).take(2);
    around
        .map(|&other| (other, shared(other)))
        .max_by_key(|(_, shared)| *shared)
}
