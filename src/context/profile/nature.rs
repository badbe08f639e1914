//! What kind of thing the product is, which tells whom it is for where the docs do not.

use crate::base::phrases::{Phrases, phrases};
use crate::code::manifests::{Defined, Kind};
use crate::context::Models;
use crate::context::codebase::technologies;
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
        // That is a library of books or recipes.
        if phrases!("library_for_all_your library_of_your library_of_all_your")
            .occur_in(description)
        {
            return Self::Application;
        }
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
            (None, None) if installs_program && !is_server(project) => Self::Tool,
            (None, None) if is_deployed || is_server(project) => Self::Application,
            (None, None) => Self::Unknown,
        }
    }
}

/// Does it answer requests from data of its own?
fn is_server(project: &Project) -> bool {
    const FEWEST_ROUTES: usize = 10;
    let codebase = project.codebase();
    let routes: usize = codebase.routes.iter().map(|it| it.routes.len()).sum();
    let is_unread = codebase.not_analysed.iter().any(|gap| gap.models);
    routes >= FEWEST_ROUTES && (!codebase.entities.is_empty() || is_unread)
}

/// Anyone may run such a product, whether or not its docs say so.
pub fn is_open_server(project: &Project) -> bool {
    let top = project.manifests().in_folder("");
    let has = |kind| top.iter().any(|file| file.kind == kind);
    // Pages may be declared in a way that is not read, and then few routes are known.
    let is_packaged = || {
        let codebase = project.codebase();
        let has_data = !codebase.entities.is_empty()
            || technologies(project)
                .iter()
                .any(|it| it.label.starts_with("Database"));
        (has(Kind::Compose) || project.tree.file("Dockerfile").is_some())
            && !codebase.routes.is_empty()
            && has_data
    };
    has(Kind::License) && (is_server(project) || is_packaged())
}
