//! What kind of thing the product is, which tells whom it is for where the docs do not.

use crate::base::phrases::Phrases;
use crate::code::manifests::{Defined, Kind};
use crate::project::Project;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    /// A library or a command-line tool.
    Tool,
    Application,
    Unknown,
}

static TOOLS: Phrases = Phrases::new(
    "library libraries framework sdk cli command_line toolkit crate gem linter formatter compiler parser generator bundler \
     bindings middleware orm boilerplate starter headless api_only mcp_server github_action",
);
static APPLICATIONS: Phrases = Phrases::new(
    "app application webapp self_host* platform dashboard server service system manager tracker reader website wiki",
);

impl Nature {
    pub fn of(project: &Project, description: &str) -> Self {
        // In "a library for web apps" and "an app with a CLI", the first noun says what it is.
        let first = |table: &Phrases| table.find(description).next().map(|(at, _)| at.start);
        let manifests = project.manifests();
        let is_deployed = manifests
            .in_folder("")
            .iter()
            .any(|it| it.kind == Kind::Compose)
            || ["Dockerfile", "Procfile"]
                .iter()
                .any(|path| project.tree.file(path).is_some());
        let installs_program = manifests
            .root()
            .is_some_and(|it| it.defined(Defined::Bin).next().is_some());
        match (first(&TOOLS), first(&APPLICATIONS)) {
            (Some(tool), Some(application)) if tool < application => Self::Tool,
            (_, Some(_)) => Self::Application,
            (Some(_), None) => Self::Tool,
            (None, None) if installs_program => Self::Tool,
            (None, None) if is_deployed => Self::Application,
            (None, None) => Self::Unknown,
        }
    }
}
