//! Versions in docs that the manifests contradict.

mod library;
mod minimum;
mod own;
mod runtime;
mod tokens;

use serde::{Deserialize, Serialize};

use super::{Finding, Rule, readers, rule};
use crate::docs::Doc;
use crate::project::{DocFile, Project};

rule! {
    /// Finds a version in a doc that a manifest contradicts.
    ///
    /// | Claim | Compared with |
    /// |---|---|
    /// | "Requires Node 18+", or such a badge | The minimum of Node.js, Python, Rust, Go, Ruby, PHP, Java or Swift |
    /// | "Uses Ruby 3.1.2" | The pin in `.ruby-version`, `.nvmrc`, `.tool-versions` and their like |
    /// | "Built with React 18" | The version of a well-known framework among the dependencies |
    /// | "Latest release: 1.4.0", a version badge, a Cargo, Maven or Gradle snippet | The project's own version |
    ///
    /// The witness is the manifest's value, with the commit that changed it where there is one.
    /// With `"engines": {"node": ">=20"}` in `package.json`, this is reported:
    ///
    /// ```text
    /// Requires Node.js 18 or later.
    /// ```
    ///
    /// A version that one feature needs, that is recommended, or that belongs to an older release
    /// is left alone. So is a stricter requirement for contributors, and any version that another
    /// of the project's packages asks for. A pin is never taken for a minimum.
    Version = "version"
}

#[derive(Serialize, Deserialize)]
pub enum Claim {
    Runtime(runtime::Claim),
    Library(library::Claim),
    Own(own::Claim),
}

impl Rule for Version {
    type Claim = Claim;

    fn claims(doc: &Doc) -> Vec<Claim> {
        if readers::is_portable(doc.path) {
            return Vec::new();
        }
        let mentions = tokens::mentions(doc);
        let runtimes = runtime::claims(doc, &mentions)
            .into_iter()
            .map(Claim::Runtime);
        let libraries = library::claims(doc, &mentions)
            .into_iter()
            .map(Claim::Library);
        runtimes
            .chain(libraries)
            .chain(own::claims(doc, &mentions).into_iter().map(Claim::Own))
            .collect()
    }

    fn check(project: &Project, claims: &[(&DocFile, Claim)]) -> Vec<Finding> {
        let judge = |(doc, claim): &(&DocFile, Claim)| match claim {
            Claim::Runtime(claim) => minimum::judge(project, &doc.path, claim),
            Claim::Library(claim) => library::judge(project, &doc.path, claim),
            Claim::Own(claim) => own::judge(project, &doc.path, claim),
        };
        claims.iter().filter_map(judge).collect()
    }
}
