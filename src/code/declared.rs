//! The names that a file calls its own, told from its tokens alone: those that it declares, uses as
//! a key, registers as a string or reads as a variable. A name that it only uses is not among them,
//! nor is a local variable. This is asked only of the few versions that history points at.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Word;
use super::manifests::{self, Defined};
use super::options::{self, Usage, is_flag, is_shouted, is_word};
use super::symbols::{Kind, definitions, is_name};
use super::syntax::{Class, Language, Source, Tok};
use crate::base::text::listed;
use crate::base::{paths, secrets};
use crate::cache::{self, Sections};

const DECLARES_FUNCTION: &str =
    "def defp defmacro defguard defdelegate fn func function sub proc macro rpc";
const DECLARES_TYPE: &str = "class struct enum interface trait type record union mixin object module defmodule message \
    service typedef namespace TABLE table EXISTS";
const DECLARES_VALUE: &str = "define const val var let final static COLUMN column";
/// Words after which a name is used, although it looks like `Type name`.
const NOT_TYPES: &str = "return new else throw await case in of is as yield import using extends implements with do and or not";

/// Words after which a string is a module's name, or in Terraform a provider's type.
const NAMES_ANOTHERS: [&str; 5] = ["from", "import", "data", "resource", "provider"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Declared {
    pub kind: Kind,
    pub name: String,
    /// The type, function or key that it belongs to, or `""`.
    pub owner: String,
    pub line: u32,
    pub public: bool,
}

impl Declared {
    /// Its kind, visibility and owner. A name can be renamed only within its class: a public method
    /// of `Oven` to another public method of `Oven`.
    pub fn class(&self) -> String {
        let reach = if self.public { '+' } else { '-' };
        let kind = char::from(b'a' + self.kind as u8);
        let mut class = String::with_capacity(self.owner.len() + 2);
        class.extend([kind, reach]);
        class + &self.owner
    }

    fn new(kind: Kind, name: &str, line: u32) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            owner: String::new(),
            line,
            public: true,
        }
    }
}

/// A file's declarations as the cache holds them. A file may have thousands, of which few are asked
/// for, so each is decoded apart, after a table of the hashes of their names and classes.
#[derive(Clone)]
pub struct Declarations(pub Sections);

const NAMES: usize = 0;
const CLASSES: usize = 1;
const FIRST: usize = 2;

impl Declarations {
    pub fn pack(path: &str, text: &str) -> Result<Vec<u8>, String> {
        let all = of(path, text)?;
        let table = |hash: fn(&Declared) -> Word| {
            let hashes = all.iter().flat_map(|it| hash(it).0.to_le_bytes());
            hashes.collect()
        };
        let tables = [
            table(|it| Word::new(&it.name)),
            table(|it| Word::exact(&it.class())),
        ];
        let each = all.iter().map(cache::encode);
        Ok(Sections::pack(tables.into_iter().chain(each)))
    }

    /// In any spelling, and the surest first.
    pub fn named(&self, name: Word) -> impl Iterator<Item = Declared> {
        self.find(NAMES, name)
    }

    pub fn of_class(&self, class: &str) -> impl Iterator<Item = Declared> {
        (self.find(CLASSES, Word::exact(class))).filter(move |it| it.class() == class)
    }

    fn find(&self, table: usize, hash: Word) -> impl Iterator<Item = Declared> {
        let hashes = self.0.raw(table).as_chunks().0.iter().enumerate();
        hashes
            .filter(move |(_, other)| u32::from_le_bytes(**other) == hash.0)
            .filter_map(|(at, _)| cache::decode(self.0.raw(FIRST + at)))
    }
}

/// The surest readings come first.
pub fn of(path: &str, text: &str) -> Result<Vec<Declared>, String> {
    let source = super::parse(path, text)?;
    let mut found = Vec::new();
    if let Some(manifest) = manifests::is_manifest(path).then(|| manifests::parse(path, text)) {
        for entry in manifest?.definitions {
            let (kind, owner) = match entry.what {
                Defined::Input => (Kind::Key, "inputs"),
                Defined::Output => (Kind::Key, "outputs"),
                Defined::Setting => (Kind::Value, ""),
                // These names are other people's, or mean nothing on their own.
                Defined::Framework | Defined::Provider | Defined::Resource | Defined::Module => {
                    continue;
                }
                _ => (Kind::Entry, ""),
            };
            found.push(Declared {
                owner: owner.to_owned(),
                ..Declared::new(kind, paths::name(&entry.name), entry.line)
            });
        }
    }
    let options = options::extract(&source).unwrap_or_default();
    for flag in &options.flags {
        found.extend(
            flag.names
                .iter()
                .map(|name| Declared::new(Kind::Flag, name, flag.line)),
        );
    }
    let read = options
        .variables
        .iter()
        .filter(|variable| variable.usage == Usage::Read);
    found.extend(read.map(|variable| Declared::new(Kind::Variable, &variable.name, variable.line)));
    let defined = definitions::of(&source)
        .into_iter()
        .filter(|it| it.is_named_in_docs());
    found.extend(defined.map(|it| Declared {
        owner: it.owner.to_owned(),
        public: it.public,
        ..Declared::new(it.kind, it.name, it.line)
    }));

    let language = source.language;
    // In a sample, the reader chooses which variable to name.
    if !language.is_program() && paths::sample_format(path).is_none() {
        expanded_variables(text, &mut found);
    }
    match language.class() {
        Class::Config if is_for_another_tool(path) => {}
        _ if paths::stem(path).ends_with(".config") => {}
        Class::Config => settings_keys(text, &mut found),
        Class::Template => {}
        _ if language == Language::CMake => in_code(&source, &mut found),
        // The strings of `setup.py` are other people's packages.
        _ if manifests::is_manifest(path) => {}
        _ => {
            in_strings(&source, &mut found);
            in_code(&source, &mut found);
        }
    }
    let strings = source
        .all()
        .tokens()
        .filter(|tok| tok.prev().is_any(&NAMES_ANOTHERS));
    let anothers: FxHashSet<_> = strings.filter_map(|tok| tok.string()).collect();
    found.retain(|it| it.kind != Kind::Text || !anothers.contains(it.name.as_str()));
    // A password is no name, and a finding about one would repeat it.
    let hidden: FxHashSet<_> = secrets::values(text).into_iter().collect();
    found.retain(|it| it.kind != Kind::Text || !hidden.contains(it.name.as_str()));
    // What a class overrides is named by its parent.
    let overriding = source
        .all()
        .tokens()
        .filter(|tok| tok.is("override") || tok.is_any(&["Override", "@Override"]));
    let lines: FxHashSet<_> = overriding
        .flat_map(|tok| [tok.line(), past_annotations(tok.next()).next().line()])
        .collect();
    found.retain(|it| it.kind != Kind::Member || !lines.contains(&it.line));
    let mut seen = FxHashSet::default();
    found.retain(|it| seen.insert((it.name.clone(), it.owner.clone(), it.kind)));
    Ok(found)
}

/// The first token from this one on that is no part of an annotation, such as `@Deprecated`.
fn past_annotations(mut tok: Tok) -> Tok {
    while tok.text().starts_with('@') {
        tok = tok.ahead(1 + usize::from(tok.is("@")));
        if tok.is("(") {
            tok = tok.partner().next();
        }
    }
    tok
}

/// `tsconfig.json` and the files in hidden folders fill in the keys of other tools.
fn is_for_another_tool(path: &str) -> bool {
    path.starts_with('.')
        || path.contains("/.")
        || manifests::is_manifest(path)
        || paths::name(path).contains("sconfig.")
}

/// `$NAME`, `${NAME}`, and a workflow's `secrets.NAME`.
fn expanded_variables(text: &str, found: &mut Vec<Declared>) {
    for (line, number) in text
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.trim_start().starts_with('#'))
    {
        for rest in line.split('$').skip(1) {
            let rest = rest
                .trim_start_matches(['{', '(', ' '])
                .trim_start_matches("secrets.")
                .trim_start_matches("vars.");
            let name = rest
                .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                .next();
            found.extend(
                name.filter(|name| is_shouted(name))
                    .map(|name| Declared::new(Kind::Variable, name, number)),
            );
        }
    }
}

fn settings_keys(text: &str, found: &mut Vec<Declared>) {
    for (line, number) in text.lines().zip(1..) {
        let entry = line.trim_start_matches([' ', '\t', '-', '"']);
        let key = entry
            .split_once([':', '='])
            .map(|(key, _)| key.trim_end_matches([' ', '"']));
        found.extend(
            key.filter(|key| is_name(key))
                .map(|key| Declared::new(Kind::Property, key, number)),
        );
    }
}

/// The flags in `"-o, --out <file>"`, the segments of `"/a/b"`, and the names in `"a.b"` or `"a:b"`.
fn in_strings(source: &Source, found: &mut Vec<Declared>) {
    for tok in source.all().tokens() {
        let Some(text) = tok.string().filter(|text| text.len() < 120) else {
            continue;
        };
        let mut add = |kind, name: &str| found.push(Declared::new(kind, name, tok.line()));
        if text.starts_with('-') {
            text.split([' ', ',', '/', '|', '='])
                .filter(|word| is_flag(word))
                .for_each(|flag| add(Kind::Flag, flag));
        } else if text.starts_with('/') && !text.contains(' ') {
            text.split(['/', '?'])
                .filter(|part| is_name(part))
                .for_each(|part| add(Kind::Route, part));
        } else if is_word(text.trim_start_matches(':')) {
            let name = text
                .trim_start_matches(':')
                .rsplit('.')
                .next()
                .unwrap_or(text);
            add(Kind::Text, name);
        }
    }
}

fn in_code(source: &Source, found: &mut Vec<Declared>) {
    let imports = source.imports();
    let foreign = imports.iter().filter(|import| {
        !import.module.starts_with(['.', '~', '#']) && !import.module.starts_with("@/")
    });
    let imported: FxHashSet<_> = foreign
        .flat_map(|import| import.names.iter().map(|name| name.text()))
        .collect();
    let (mut body_end, mut foreign_call_end) = (0, 0);
    let mut open: Vec<Tok> = Vec::new();
    for tok in source.all().tokens() {
        open.pop_if(|bracket| bracket.partner().index == tok.index);
        open.extend((tok.partner().index > tok.index).then_some(tok));
        if tok.is("{") && opens_a_function(tok) {
            body_end = body_end.max(tok.partner().index);
        }
        let Some(name) = tok.ident() else { continue };
        if imported.contains(name) {
            let open = if tok.next().is(".") {
                tok.ahead(3)
            } else {
                tok.next()
            };
            foreign_call_end = foreign_call_end.max(open.partner().index);
        }
        let kind = if is_own_field(tok) {
            Some(Kind::Member)
        } else if is_key(tok) {
            // Between parentheses it is a parameter, or an argument's label.
            let is_in_mapping = open.last().is_none_or(|bracket| !bracket.is("("));
            (is_in_mapping && tok.index > foreign_call_end).then_some(Kind::Property)
        } else if !source.language.has_outline() {
            by_its_neighbours(tok, tok.index < body_end)
        } else {
            None
        };
        found.extend(
            kind.map(|kind| Declared::new(kind, name.trim_start_matches(['@', '$']), tok.line())),
        );
    }
}

fn opens_a_function(brace: Tok) -> bool {
    (1..=3).any(|count| brace.behind(count).is(")")) && !brace.prev().is_any(&["(", ","])
}

/// `self.name = …`
fn is_own_field(tok: Tok) -> bool {
    tok.next().is("=")
        && tok.prev().is_any(&[".", "->"])
        && tok.behind(2).is_any(&["self", "this", "$this"])
}

/// `name: …` at the start of an entry. In Python that is a type's annotation or a block's head.
fn is_key(tok: Tok) -> bool {
    let starts_entry = tok.prev().is_any(&["{", ","]) || tok.starts_line() && !tok.prev().is("?");
    let colon = if tok.next().is("?") {
        tok.ahead(2)
    } else {
        tok.next()
    };
    colon.is_any(&[":", "?:"]) && starts_entry && tok.source.language != Language::Python
}

/// In a language without an outline: after a keyword that declares, or after its type.
fn by_its_neighbours(tok: Tok, is_local: bool) -> Option<Kind> {
    let before = tok.prev().text();
    let is_shell_function = tok.starts_line() && tok.next().matches(&["(", ")", "{"]);
    let is_build_option = tok.behind(2).is("option") && before == "(";
    let is_build_function = tok.behind(2).is_any(&["function", "macro"])
        && before == "("
        && tok.source.language == Language::CMake;
    let follows_type = tok.prev().ident().is_some() && !listed(NOT_TYPES, before)
        || matches!(before, "*" | "&" | ">" | "]" | "?");
    let has_types = tok.source.language.is_program();
    // An indented function is a member of some type, whose name is not known.
    let first = (0..16)
        .map(|count| tok.behind(count))
        .find(|tok| tok.starts_line());
    let function = if first.is_some_and(|first| first.indent() == 0) {
        Kind::Function
    } else {
        Kind::Member
    };
    match () {
        () if tok.starts_line() && !is_shell_function => None,
        () if before == "EXISTS" && !tok.behind(2).is("NOT")
            || tok.behind(2).is_any(&["DROP", "drop"]) =>
        {
            None
        }
        () if listed(DECLARES_FUNCTION, before) || is_shell_function || is_build_function => {
            Some(function)
        }
        () if listed(DECLARES_TYPE, before) => Some(Kind::Type),
        () if is_local => None,
        () if listed(DECLARES_VALUE, before) && tok.next().ident().is_none()
            || before == "define"
            || is_build_option =>
        {
            Some(Kind::Value)
        }
        () if !has_types || !follows_type => None,
        () if tok.next().is("(") => Some(function),
        () => tok
            .next()
            .is_any(&["=", ";", ",", ")", "{", "}", "=>"])
            .then_some(Kind::Member),
    }
}
