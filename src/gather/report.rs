//! The report, as `--format json` prints it. Sentences are one line of Markdown, in which the
//! repository's own text is escaped already.

use serde::Serialize;

use crate::repo::Id;

#[derive(Serialize)]
pub struct Report {
    pub schema: u32,
    pub slug: String,
    pub prompt: String,
    pub terms: Vec<String>,
    pub files: Vec<Related>,
    pub tests: Vec<Related>,
    pub patterns: Vec<Statement>,
    pub similar: Vec<Statement>,
    pub entities: Vec<Entity>,
    pub constraints: Vec<Statement>,
    pub missing: Vec<Gap>,
    pub searched: Searched,
}

#[derive(Serialize)]
pub struct Related {
    pub path: String,
    pub line: u32,
    pub why: String,
}

/// Something that is so, and the file that shows it.
#[derive(Serialize)]
pub struct Statement {
    pub name: String,
    pub detail: String,
    pub path: String,
    pub line: u32,
    /// For JSON alone: context files hold no commit ids.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<Id>,
    /// It is a conclusion, which the cited line supports and does not state.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub inferred: bool,
}

impl Statement {
    pub fn inferred(name: &str, detail: String, place: (&str, u32)) -> Self {
        Self {
            inferred: true,
            ..Self::new(name, detail, place)
        }
    }

    pub fn new(name: impl Into<String>, detail: String, (path, line): (&str, u32)) -> Self {
        Self {
            name: name.into(),
            detail,
            path: path.to_owned(),
            line,
            commit: None,
            inferred: false,
        }
    }
}

#[derive(Serialize)]
pub struct Entity {
    pub name: String,
    pub table: Option<String>,
    /// None for a plain type.
    pub orm: Option<String>,
    pub path: String,
    pub line: u32,
    /// In these lists, the names that have a term of the prompt come first.
    pub fields: Vec<String>,
    pub methods: Vec<String>,
    pub relations: Vec<Relation>,
}

#[derive(Serialize)]
pub struct Relation {
    pub kind: &'static str,
    pub target: String,
}

/// Something that the prompt speaks of and that the search did not find.
#[derive(Serialize)]
pub struct Gap {
    pub name: String,
    /// What was searched, and the nearest thing that turned up.
    pub detail: String,
}

#[derive(Serialize)]
pub struct Searched {
    pub files: usize,
    pub tests: usize,
    pub catalogues: usize,
    pub commits: usize,
    /// Source files that were too large, bundled or missing from the clone.
    pub unread: usize,
    /// The guides and manifests that were read.
    pub documents: Vec<String>,
    /// The prompt's words that the product lacks. It may have the thing by another name.
    pub absent: Vec<String>,
    /// The extensions of best files that were searched as words alone.
    pub not_analysed: Vec<String>,
}
