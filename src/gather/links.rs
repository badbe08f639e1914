//! Which files use which. Imports, type names and template names are matched to file names,
//! which works alike in every language and needs no build settings. The report states these
//! links, so a name that could be several files' gives none.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::corpus::Entry;
use super::kind::Kind;
use crate::base::paths;
use crate::code::Word;
use crate::code::syntax::{Import, Language, Source};

/// A file with one of these names goes by its folder's.
const FOLDER_FILES: [&str; 7] = [
    "index", "mod", "__init__", "page", "+page", "+server", "route",
];
const MAX_PATH_BYTES: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
enum Target {
    /// The number stands for the language.
    Module(u8),
    /// A file that defines what it is named after.
    Type(u8),
    /// Code in any language may render it.
    Template,
}

/// What other files call a file: its name, with or without its folder's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Reference {
    target: Target,
    name: Word,
    folder: Option<Word>,
}

impl Reference {
    fn new(target: Target, (name, folder): (&str, Option<&str>)) -> Self {
        Self {
            target,
            name: Word::new(name),
            folder: folder.map(Word::new),
        }
    }
}

/// A file's name as other files write it, and that of the folder that holds it.
pub fn known_as(path: &str) -> (&str, Option<&str>) {
    let stem = paths::stem(path);
    let stem = [".html", ".blade"]
        .iter()
        .find_map(|ending| stem.strip_suffix(ending))
        .unwrap_or(stem);
    let mut folders = paths::parent(path)
        .rsplit('/')
        .filter(|folder| folder.contains(char::is_alphanumeric));
    let name = FOLDER_FILES.contains(&stem).then(|| folders.next());
    (name.flatten().unwrap_or(stem), folders.next())
}

/// The last two parts of `app.models.user`, `App\Models\User` or `crate::db`.
fn qualified(written: &str) -> (&str, Option<&str>) {
    let mut parts = written
        .rsplit(['.', ':', '\\'])
        .filter(|part| !["", "crate", "super", "self", "html", "twig"].contains(part));
    (parts.next().unwrap_or_default(), parts.next())
}

pub fn references(source: &Source, imports: &[Import]) -> Vec<Reference> {
    let mut found: Vec<_> = imports.iter().flat_map(|it| imported(source, it)).collect();
    let language = match paths::extension(source.path) {
        "erb" | "haml" | "slim" => Language::Ruby,
        "php" => Language::Php,
        _ => source.language,
    };
    // Scripts and Python import all that they use, apart from the components of a Vue template.
    let names_types = match language {
        Language::JavaScript => source.path.ends_with(".vue"),
        Language::Python | Language::Css | Language::Template => false,
        _ => !language.is_config(),
    };
    let has_prose = matches!(source.language, Language::JavaScript | Language::Template);
    let names_templates = language != Language::JavaScript && !language.is_config();
    for tok in source.all().tokens() {
        if let Some(name) = tok.ident().filter(|_| names_types)
            && name.starts_with(char::is_uppercase)
            && name.contains(char::is_lowercase)
            && (!has_prose
                || tok.prev().is("<")
                || tok.next().is("::")
                || name.matches(char::is_uppercase).count() > 1)
        {
            let module = tok
                .prev()
                .is_any(&["::", "."])
                .then(|| tok.behind(2).text());
            found.push(Reference::new(Target::Type(language as u8), (name, module)));
        } else if let Some(string) = tok.string().filter(|_| names_templates)
            && string.len() < MAX_PATH_BYTES
            && !string.contains(' ')
            && !string.starts_with('/')
        {
            let name = if string.contains('/') {
                known_as(string)
            } else {
                qualified(string)
            };
            if name.1.is_some() || string.ends_with(".html") {
                found.push(Reference::new(Target::Template, name));
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

fn imported(source: &Source, import: &Import) -> Vec<Reference> {
    let (written, target) = (
        import.module.as_str(),
        Target::Module(source.language as u8),
    );
    let own_folder = paths::parent(source.path);
    let path = match source.language {
        Language::JavaScript if written.starts_with('.') => paths::join(own_folder, written),
        Language::JavaScript if !written.contains('/') => return Vec::new(),
        Language::JavaScript | Language::Ruby => Some(written.to_owned()),
        // A Go package's main file is named after its folder.
        Language::Go if written.contains('.') => {
            Some(format!("{written}/{}", paths::name(written)))
        }
        Language::Go => return Vec::new(),
        Language::Python if written.starts_with('.') => {
            let rest = written.trim_start_matches('.');
            let up = "../".repeat(written.len() - rest.len() - 1);
            paths::join(own_folder, &(up + &rest.replace('.', "/")))
        }
        _ => None,
    };
    // Without an ending, the last part of `user.service` would be taken for one.
    let has_ending = |path: &String| Language::of(path).is_some_and(|it| it != Language::Ini);
    let path = path.map(|path| if has_ending(&path) { path } else { path + ".x" });
    let module = path.as_deref().map_or_else(|| qualified(written), known_as);
    let is_library = source.language == Language::Python && module.1.is_none();
    let names = import
        .names
        .iter()
        .map(|name| (name.text(), Some(module.0)));
    let all = names.chain((!is_library).then_some(module));
    all.map(|name| Reference::new(target, name)).collect()
}

/// For each file, the positions of the files that it uses.
pub fn resolve(files: &[Entry]) -> Vec<Vec<usize>> {
    let mut named: FxHashMap<Reference, Vec<usize>> = FxHashMap::default();
    for (position, file) in files.iter().enumerate() {
        let Some(language) = file.language.filter(|_| file.kind == Kind::Code) else {
            continue;
        };
        let targets = [
            Some(match language {
                Language::Template => Target::Template,
                _ => Target::Module(language as u8),
            }),
            file.defines_its_name
                .then_some(Target::Type(language as u8)),
        ];
        let (name, folder) = known_as(file.path);
        for target in targets.into_iter().flatten() {
            for folder in [None].into_iter().chain(folder.map(Some)) {
                let reference = Reference::new(target, (name, folder));
                named.entry(reference).or_default().push(position);
            }
        }
    }
    let used_by = |(position, file): (usize, &Entry)| {
        let target = |reference| nearest(files, position, named.get(&reference)?);
        let references = file.index.references().into_iter();
        let mut used: Vec<_> = references.filter_map(target).collect();
        used.retain(|other| *other != position);
        used.sort_unstable();
        used.dedup();
        used
    };
    files.iter().enumerate().map(used_by).collect()
}

/// Of several files with one name, the one whose folder is nearest. Nothing if two are as near.
fn nearest(files: &[Entry], from: usize, namesakes: &[usize]) -> Option<usize> {
    if let [only] = namesakes {
        return Some(*only);
    }
    let shared = |other: usize| {
        let pairs = files[from]
            .path
            .split('/')
            .zip(files[other].path.split('/'));
        pairs.take_while(|(a, b)| a == b).count()
    };
    // Files are sorted by path, so the nearest two lie around this one.
    let after = namesakes.partition_point(|other| *other < from);
    let around = namesakes.iter().skip(after.saturating_sub(2)).take(4);
    let most = around.clone().map(|other| shared(*other)).max()?;
    let mut nearest = around.filter(|other| shared(**other) == most);
    nearest.next().copied().filter(|_| nearest.next().is_none())
}
