//! A contradiction, with both of its sides.

use serde::{Deserialize, Serialize};

use crate::base::reads;
use crate::code::Placed;
use crate::docs::Span;
use crate::repo::Id;

/// What proves a claim wrong. Not finding a thing proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Witness {
    /// The repository states the whole list or the value, and the claim is not it.
    ClosedList,
    /// The code does what the doc says it does not.
    CounterExample,
    /// The thing was defined here, and a commit removed or renamed it.
    History,
    /// The project defines a name of the same kind that is plainly the one meant.
    NearMiss,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub rule: String,
    pub doc: String,
    pub line: u32,
    pub column: u32,
    /// The doc's own text at that place.
    pub claim: String,
    pub message: String,
    /// A few words that stand under the claim, such as "renamed to `start` in 4f2a9c1".
    pub label: String,
    pub witness: Witness,
    pub evidence: Vec<Evidence>,
    /// The text that `fix` puts in the claim's place. It is certainly what was meant.
    pub suggestion: Option<String>,
    /// A likely text, which only `fix --guesses` writes. A finding has at most one of the two.
    pub guess: Option<String>,
    /// A tool wrote the line, so it is mended by running that tool.
    pub generated: bool,
    /// The evidence is only another name of the same kind, such as a variable that the code does
    /// read.
    pub cites_a_sibling: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    pub path: String,
    /// A line of the file as it is now. A folder and a deleted file have none.
    pub line: Option<u32>,
    /// The commit that made the change. A change that is not committed yet has none.
    pub commit: Option<Id>,
}

impl Finding {
    /// A finding cannot be made without a witness and its evidence.
    pub fn new(
        doc: &str,
        claim: &Span,
        message: String,
        witness: Witness,
        evidence: Evidence,
    ) -> Self {
        Self {
            rule: String::new(),
            doc: doc.to_owned(),
            line: claim.line,
            column: claim.column,
            claim: claim.text.clone(),
            message,
            label: String::new(),
            witness,
            evidence: vec![evidence],
            suggestion: None,
            guess: None,
            generated: false,
            cites_a_sibling: false,
        }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..self
        }
    }
}

impl Evidence {
    pub fn line(path: &str, line: u32) -> Self {
        Self {
            line: Some(line),
            ..Self::path(path)
        }
    }

    /// Cites an option or a definition. Its line counts as read only once it is in a refutation.
    pub fn of(path: &str, fact: &impl Placed) -> Self {
        Self::line(path, reads::unrecorded(|| fact.line()))
    }

    pub fn path(path: &str) -> Self {
        let path = if path.is_empty() { "." } else { path };
        Self {
            path: path.to_owned(),
            line: None,
            commit: None,
        }
    }

    pub fn commit(self, commit: Option<Id>) -> Self {
        Self { commit, ..self }
    }
}
