//! The project's context: plain models, and the files under `.claude/` that are rendered from them.

mod brief;
pub mod business;
mod circumstances;
pub mod codebase;
pub mod markdown;
pub mod profile;
pub mod prose;
pub mod stored;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::project::Project;
use crate::settings::Settings;
use circumstances::Circumstances;

/// Goes up when a release renders different facts from the same repository.
pub const REVISION: u64 = 4;

/// Makes git merge the Markdown files line by line, so that two branches' new facts never conflict.
pub const MERGE_RULES: &str = ".claude/.gitattributes";

/// All that the context takes from git's own settings.
const ORIGIN: &str = "remote.origin.url";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ContextFile {
    Project,
    Codebase,
    Business,
    Brief,
}

impl ContextFile {
    pub const ALL: [Self; 4] = [Self::Project, Self::Codebase, Self::Business, Self::Brief];

    pub fn path(self) -> &'static str {
        match self {
            Self::Project => ".claude/project-context.json",
            Self::Codebase => ".claude/_extracted-codebase.md",
            Self::Business => ".claude/_extracted-business.md",
            Self::Brief => ".claude/rules/project-context.md",
        }
    }

    pub fn kept(settings: &Settings) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|file| match file {
            Self::Project => settings.context.project,
            Self::Codebase => settings.context.codebase,
            Self::Business => settings.context.business,
            Self::Brief => settings.context.brief,
        })
    }

    /// The file's facts, for `stored::settled`; nothing where the project asks for none. JSON
    /// carries `"truedoc": {"revision": REVISION}`, and Markdown carries `markdown::mark()`.
    /// An earlier commit's text may be reused within one `period` of the cache, if there is one.
    pub fn render(self, project: &Project, period: Option<u128>) -> Option<String> {
        let text = match period {
            Some(period) => {
                Circumstances::of(project);
                let inputs = (self, period, project.tree.repo.config(ORIGIN));
                project.recall("context text", inputs, || self.undated(project))
            }
            None => self.undated(project),
        }?;
        Some(match self {
            Self::Codebase | Self::Business => {
                text.replacen(markdown::GENERATED, &markdown::generated(project), 1)
            }
            Self::Project | Self::Brief => text,
        })
    }

    fn undated(self, project: &Project) -> Option<String> {
        match self {
            Self::Project => project.profile().render(),
            Self::Codebase => Some(codebase::render(project)),
            Self::Business => Some(business::render(project)),
            Self::Brief => Some(brief::render(project)),
        }
    }
}

/// The context's models of a project, each worked out when it is first wanted.
pub trait Models {
    /// What the code shows about the product.
    fn codebase(&self) -> &codebase::Codebase;
    /// What the docs say about the product.
    fn profile(&self) -> &profile::Profile;
    /// Why the product exists, by its code first.
    fn business(&self) -> &business::Business;
}

impl Models for Project {
    fn codebase(&self) -> &codebase::Codebase {
        self.part(codebase::build)
    }

    fn profile(&self) -> &profile::Profile {
        self.part(profile::Profile::of)
    }

    fn business(&self) -> &business::Business {
        self.part(business::build)
    }
}

/// What `context --format json` prints.
pub fn to_json(project: &Project) -> Value {
    json!({
        "schema": 1,
        "project": project.profile().to_json(),
        "codebase": codebase::to_json(project),
        "business": project.business().to_json(),
    })
}
