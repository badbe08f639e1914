//! Versions in docs that the manifests contradict.

mod library;
mod minimum;
mod own;
mod providers;
mod runtime;
mod tokens;

use serde::{Deserialize, Serialize};

use super::{Docket, Rule, Verdicts, rule};
use crate::code::manifests;
use crate::docs::{Claim, Doc};
use crate::history::Edit;
use crate::project::Project;
use crate::witness::{Evidence, Refutation};

rule! {
    /// Finds a version in a doc that a manifest contradicts.
    ///
    /// | Claim | Compared with |
    /// |---|---|
    /// | "Requires Node 18+", or such a badge | The minimum of Node.js, Python, Rust, Go, Ruby, PHP, Java, Swift, .NET, Dart, Flutter, Elixir, CMake, Terraform or Ansible |
    /// | A row such as "aws, >= 5.0" | What the Terraform module beside the doc requires |
    /// | "Uses Ruby 3.1.2" | The pin in `.ruby-version`, `.nvmrc`, `.tool-versions` and their like |
    /// | "Built with React 18" | The version of a well-known framework among the dependencies |
    /// | "Latest release: 1.4.0", a version badge, a Cargo, Maven, Gradle, NuGet, pub or Mix snippet | The project's own version |
    ///
    /// The witness is the manifest's value, with the commit that changed it where there is one.
    /// With `"engines": {"node": ">=20"}` in `package.json`, this is reported:
    ///
    /// ```text
    /// Requires Node.js 18 or later.
    /// ```
    ///
    /// If one commit changed a value both in the code and on a line of a doc, that line must follow
    /// the value from then on. A download address that went from `kiln-1.4.0.zip` to
    /// `kiln-1.5.0.zip` with the release is reported when the code moves to 1.6.0.
    ///
    /// Left alone: a version that one feature needs, that is recommended, or that belongs to an
    /// older release; a stricter requirement for contributors; any version that another of the
    /// project's packages asks for; a sentence that gives the right version too.
    ///
    /// A pin is never taken for a minimum, so "Node 18+" stands beside an `.nvmrc` of 22. A `go`
    /// directive below 1.21 is only advice, so it counts only if a commit changed it from the doc's
    /// version.
    Version = "version"
}

#[derive(Serialize, Deserialize)]
pub enum Of {
    Runtime(runtime::Need),
    Library(library::Used),
    Own(own::Release),
    Provider(providers::Required),
}

impl Rule for Version {
    type What = Of;
    const SUBJECT: super::Subject = super::Subject::Value;

    fn claims(doc: &Doc) -> Vec<Claim<Of>> {
        let mentions = tokens::mentions(doc);
        let runtimes = runtime::claims(doc, &mentions)
            .into_iter()
            .map(|claim| claim.map(Of::Runtime));
        let libraries = library::claims(doc, &mentions)
            .into_iter()
            .map(|claim| claim.map(Of::Library));
        let own = own::claims(doc, &mentions)
            .into_iter()
            .map(|claim| claim.map(Of::Own));
        let providers = providers::claims(doc)
            .into_iter()
            .map(|claim| claim.map(Of::Provider));
        providers
            .chain(runtimes)
            .chain(libraries)
            .chain(own)
            .collect()
    }

    fn judge(project: &Project, docket: &Docket<Of>) -> Verdicts {
        let judge = |claim: &Claim<Of>| match &claim.what {
            Of::Runtime(need) => minimum::judge(project, &claim.doc, claim.text(), need),
            Of::Library(used) => library::judge(project, &claim.doc, claim.text(), used),
            Of::Own(release) => own::judge(project, &claim.doc, claim.text(), release),
            Of::Provider(required) => providers::judge(project, &claim.doc, claim.text(), required),
        };
        docket.each(judge)
    }
}

/// Does the sentence have the right version too, as in "Go 1.22, though 1.20 may build it"? A
/// number without a dot is not looked at, since it may be a count.
fn gives_too(sentence: &str, actual: &manifests::Version) -> bool {
    let dotted = sentence
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .filter_map(manifests::Version::parse);
    dotted
        .filter(|version| version.0.len() > 1)
        .any(|version| version.0.starts_with(&actual.0))
}

/// The manifest's path, line and words, and the edit after which they were no longer the doc's.
fn refutation(
    message: String,
    (path, line, words): (&str, u32, &str),
    change: Option<Edit>,
) -> Refutation {
    let refutation = Refutation::unlisted(
        message,
        Evidence::line(path, line).commit(change.as_ref().and_then(|edit| edit.commit)),
    );
    refutation.label(change.map_or(format!("`{path}` says `{words}`"), |edit| {
        format!("true until `{path}` was changed {}", edit.when())
    }))
}
