//! The names that the code defines: types, members, exports, config keys and names in strings.

pub(super) mod definitions;
mod index;
mod keys;
mod name;
mod presence;
mod spellings;

use serde::{Deserialize, Serialize};

pub use index::{Found, Hints, Symbols, is_word_list};
pub use name::is_name;
pub use presence::Presence;
pub use spellings::{is_spelled, spellings};

use super::syntax::{Language, Source};
use super::{SYMBOLS, SourceFile, Word, words};
use crate::base::reads::Fact;
use crate::cache::{self, Sections};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    Type,
    Function,
    /// A constant or a variable.
    Value,
    /// A method, field or variant.
    Member,
    Parameter,
    /// A name in a JavaScript module's list of exports.
    Export,
    /// A key of a configuration.
    Key,
    /// A name that is the whole of a string literal.
    Text,
    /// The next ones are found only for [`declared`](super::declared). This is a key of any
    /// mapping, which may be meant for another program.
    Property,
    Flag,
    Variable,
    /// A segment of an address.
    Route,
    /// A script, feature, service or package that a manifest defines.
    Entry,

    /// The Java package or PHP namespace that the file is in.
    Package,
    /// What the owner takes further members from: a type, `""` for something unknown, `*` for
    /// another module of the project, or `?` for keys that other files ask for.
    Base,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition<'a> {
    pub kind: Kind,
    pub name: &'a str,
    /// The type, function or key that it belongs to, or `""`.
    pub owner: &'a str,
    pub(in crate::code) line: u32,
    pub public: bool,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Function => "function",
            Self::Member => "member",
            Self::Parameter => "parameter",
            Self::Export => "export",
            Self::Key | Self::Property => "key",
            Self::Flag => "flag",
            Self::Variable => "variable",
            Self::Route => "route",
            Self::Package => "package",
            Self::Value | Self::Text | Self::Entry | Self::Base => "name",
        }
    }
}

impl<'a> Definition<'a> {
    fn new(kind: Kind, name: &'a str, line: u32) -> Self {
        Self {
            kind,
            name,
            owner: "",
            line,
            public: true,
        }
    }

    /// Is it of a kind that a doc would name on its own?
    pub fn is_named_in_docs(&self) -> bool {
        !matches!(self.kind, Kind::Base | Kind::Package)
    }
}

/// The sections of a file's symbols. Each is read in place.
const PRESENCES: usize = 0;
const HINTS: usize = 1;
const DEFINITIONS: usize = 2;

pub(super) fn extract(source: &Source) -> Vec<u8> {
    let definitions = definitions::of(source);
    Sections::pack([
        presence::pack(source, &definitions),
        presence::hints(source, &definitions),
        cache::encode(&definitions),
    ])
}

/// That a file has a word, and how firmly. A presence is stored in its word's last bits.
pub(super) fn word_fact(word: Word) -> Fact {
    Fact::new("word", word.0 & !presence::MASK)
}

fn hint_fact(hint: Word) -> Fact {
    Fact::new("hint", hint)
}

impl SourceFile {
    pub(super) fn symbol_changes_from<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = Fact> {
        let differing = |part| words::differing(old.symbols(part), self.symbols(part));
        (differing(PRESENCES).map(word_fact)).chain(differing(HINTS).map(hint_fact))
    }

    pub(super) fn has_definitions_of(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|it| it.definitions().into_iter().map(Definition::without_line));
        ours.eq(theirs)
    }

    /// It notes no read, so each user notes the word or the hint that it looks for.
    fn symbols(&self, part: usize) -> &[u8] {
        self.record().nested(SYMBOLS, part)
    }

    pub(super) fn hints(&self) -> &[u8] {
        self.symbols(HINTS)
    }

    pub fn definitions(&self) -> Vec<Definition<'_>> {
        self.fact(SYMBOLS).into_iter().for_each(Fact::note);
        cache::section(self.symbols(DEFINITIONS))
    }

    /// How firmly the file has the name, in any of its spellings.
    pub fn presence(&self, name: impl Into<Word>) -> Presence {
        let name = name.into();
        if !self.mentions(name) {
            return Presence::Absent;
        }
        let stored = presence::find(self.symbols(PRESENCES), name);
        stored.unwrap_or_else(|| Language::of(&self.path).map_or(Presence::Used, presence::usual))
    }
}
