//! The kinds of thing that a program offers by name, and that docs list or count.

use super::app::{Part, Routes, Signal, SignalKind};
use super::options::Usage;
use super::symbols::Kind;
use super::{Code, EVIDENCE, OPTIONS, SYMBOLS, SourceFile, extract_sections};
use crate::base::paths::{self, Role};
use crate::base::reads::{self, Fact};
use crate::cache::{self, Sections};
use crate::repo::File;

#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Offer {
    Flag,
    Variable,
    Subcommand,
    /// Of an MCP server.
    Tool,
    /// Of an action.
    Input,
    Route,
}

/// The kinds of name in which two versions of a file differ.
pub(super) fn changes<'a>(old: &'a SourceFile, new: &'a SourceFile) -> impl Iterator<Item = Fact> {
    let names = |offer: Offer, file| offer.read(file).into_iter().map(|(name, _)| name);
    let changed = (Offer::ALL.into_iter()).filter(move |it| names(*it, old).ne(names(*it, new)));
    changed.flat_map(|it| [it.fact(), it.fact().within(&new.path)])
}

impl Offer {
    const ALL: [Self; 6] = [
        Self::Flag,
        Self::Variable,
        Self::Subcommand,
        Self::Tool,
        Self::Input,
        Self::Route,
    ];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Flag => "flag",
            Self::Variable => "variable",
            Self::Subcommand => "subcommand",
            Self::Tool => "tool",
            Self::Input => "input",
            Self::Route => "route",
        }
    }

    /// The files that may offer any.
    pub fn homes(self, code: &Code) -> impl Iterator<Item = &SourceFile> {
        self.fact().note();
        let section = match self {
            Self::Flag | Self::Variable | Self::Subcommand => OPTIONS,
            Self::Tool => EVIDENCE + Part::Signals as usize,
            Self::Route => EVIDENCE + Part::Routes as usize,
            Self::Input => SYMBOLS,
        };
        code.having(section)
    }

    /// The names that a file of the product offers, each with its line. That counts as read only
    /// once a refutation cites it.
    pub fn in_file(self, file: &SourceFile) -> Vec<(String, u32)> {
        (file.content).inspect(|_| self.fact().within(&file.path).note());
        self.read(file)
    }

    fn fact(self) -> Fact {
        Fact::new("offered names", self)
    }

    fn read(self, file: &SourceFile) -> Vec<(String, u32)> {
        let options = || file.options().unwrap_or_default();
        reads::unrecorded(|| match self {
            _ if file.role != Role::Product => Vec::new(),
            Self::Flag => (options().flags.into_iter())
                .filter(|flag| flag.is_declared && flag.name().len() > 2)
                .map(|flag| (flag.name().to_owned(), flag.line))
                .collect(),
            Self::Variable => (options().variables.into_iter())
                .filter(|it| {
                    it.usage == Usage::Read || it.usage == Usage::Derived && !it.name.ends_with('_')
                })
                .map(|it| (it.name, it.line))
                .collect(),
            Self::Subcommand => (options().commands.into_iter())
                .map(|it| (it.name, it.line))
                .collect(),
            Self::Tool => (cache::section::<Vec<Signal>>(file.evidence(Part::Signals)).into_iter())
                .filter(|it| it.kind == SignalKind::McpTool)
                .map(|it| (it.name, it.line))
                .collect(),
            Self::Input if paths::stem(&file.path) != "action" => Vec::new(),
            Self::Input => (file.definitions().into_iter())
                .filter(|it| it.kind == Kind::Key && it.owner == "inputs")
                .map(|it| (it.name.to_owned(), it.line))
                .collect(),
            Self::Route => (cache::section::<Vec<Routes>>(file.evidence(Part::Routes)).into_iter())
                .flat_map(|group| group.routes)
                .map(|route| (route.name, route.line))
                .collect(),
        })
    }

    /// The same for a file whose other facts nobody needs.
    pub fn in_text(self, file: &File, text: &str) -> Result<Vec<(String, u32)>, String> {
        let section = match self {
            Self::Flag | Self::Variable | Self::Subcommand => OPTIONS,
            Self::Tool | Self::Route => EVIDENCE,
            Self::Input => SYMBOLS,
        };
        let facts = extract_sections(&file.path, text, |it| it == section)?;
        Ok(self.in_file(&SourceFile::new(file, Sections(facts.into()))))
    }
}
