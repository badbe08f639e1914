//! Which files are docs, and each one's *standing*: what kind of doc it is. `CLAUDE.md` is
//! instructions, `README.md` a front page, `docs/usage.md` a guide and `UPGRADE.md` a record.

use serde::{Deserialize, Serialize};

use super::Doc;
use super::agents::{self, is_agent_file};
use super::records::{is_archived, is_named_as_a_record};
use crate::base::names::parts;
use crate::base::paths::{self, Role};
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::listed;
use crate::repo::File;

const OWN_OUTPUT: [&str; 2] = [".claude/_extracted-", ".claude/rules/project-context.md"];

/// Words of the path of a doc for contributors.
static CONTRIBUTORS: Phrases = Phrases::new(
    "contribut* development developing hacking maintainer maintainers maintaining releasing architecture internals",
);
/// Words of the path of a doc that compares versions.
static COMPARISONS: Phrases =
    Phrases::new("upgrade upgrades upgrading migrating previous old announcement");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Standing {
    /// For those who work on this repository: an agent file, or a contributors' guide or section.
    Instructions,
    /// A README, or a doc at the root.
    FrontPage,
    /// Its reader most likely works in a project of their own.
    Guide,
    /// An agent's skill or command, which may be written for any project.
    Portable,
    /// It tells of one piece of work, with the code as it was then or is to be.
    Record,
    /// It came with another project's code.
    Vendored,
}

impl Standing {
    /// As far as the path tells.
    pub fn of(path: &str) -> Self {
        if agents::is_portable(path) {
            Self::Portable
        } else if paths::sample_format(path).is_some() {
            Self::FrontPage
        } else if agents::is_loaded(path) {
            Self::Instructions
        } else if is_agent_file(path) {
            // Another file under `.claude/` was most often copied in with a set of generic rules.
            Self::Portable
        } else if compares_versions(path) {
            Self::Record
        } else if is_for_contributors(path) {
            Self::Instructions
        } else if is_readme(path) || is_at_root(path) {
            Self::FrontPage
        } else if agents::is_among_skills(path) {
            Self::Portable
        } else {
            Self::Guide
        }
    }
}

impl Doc<'_> {
    pub fn standing(&self) -> Standing {
        *self.standing.get_or_init(|| match Standing::of(self.path) {
            standing
                if agents::is_loaded(self.path)
                    || is_at_root(self.path) && standing == Standing::Instructions =>
            {
                standing
            }
            standing if is_readme(self.path) && !is_named_as_a_record(self.path) => standing,
            _ if self.reads_as_a_record() => Standing::Record,
            standing => standing,
        })
    }
}

/// `migrations.md` may be about a database, but `4-to-5-migration.md` is not.
fn compares_versions(path: &str) -> bool {
    let words = parts(path).collect::<Vec<_>>().join(" ");
    COMPARISONS.occur_in(&words)
        || phrases!("migrat*").occur_in(&words) && phrases!("to from guide").occur_in(&words)
}

/// `docs/development.md` is, but `docs/plugin-app-development.md` is for those who build on the project.
fn is_for_contributors(path: &str) -> bool {
    let mut names = paths::parent(path).split('/').chain([paths::stem(path)]);
    names.any(|name| {
        let is_topic = |cue: &str| cue.starts_with("develop") && parts(name).count() > 2;
        CONTRIBUTORS.find(name).any(|(_, cue)| !is_topic(cue))
    })
}

pub fn is_readme(path: &str) -> bool {
    let start = paths::name(path).get(..6);
    start.is_some_and(|start| start.eq_ignore_ascii_case("readme"))
}

pub fn is_at_root(path: &str) -> bool {
    !path.contains('/')
}

pub fn is_markdown(path: &str) -> bool {
    let extension = paths::extension(path);
    ["md", "mdx", "mdc", "markdown", "mkd", "mdown"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
        || agents::has_no_ending(path)
}

/// Can this file be read as a doc?
pub fn is_doc(path: &str) -> bool {
    is_markdown(path)
        || paths::extension(path).eq_ignore_ascii_case("rst")
        || super::is_asciidoc(path)
        || is_plain(path) && paths::stem(path).eq_ignore_ascii_case("readme")
        || path.ends_with(".txt") && path.starts_with(".clinerules/")
}

/// reStructuredText, AsciiDoc or plain text.
pub(super) fn is_plain(path: &str) -> bool {
    let extension = paths::extension(path);
    let mut known = ["rst", "adoc", "asciidoc", "txt", ""].iter();
    known.any(|known| extension.eq_ignore_ascii_case(known)) && !is_markdown(path)
}

/// As far as the path tells.
pub fn is_checked_by_default(file: &File) -> bool {
    is_in_a_usual_place(file) && !is_named_as_a_record(&file.path)
}

pub fn is_in_a_usual_place(file: &File) -> bool {
    if !is_doc(&file.path) || file.role == Role::Vendored {
        return false;
    }
    let path = file.path.to_lowercase();
    let folders = || paths::parent(&path).split('/');
    let is_in_scope = is_at_root(&path)
        || is_readme(&path)
        || is_agent_file(&file.path)
        || folders().any(|folder| listed(".github docs doc documentation", folder));
    // A README directly in `tests/` is about the tests; deeper ones belong to fixtures.
    let is_fixture = file.role == Role::Test
        && !folders().any(|folder| folder.starts_with("bench"))
        && (Role::of(&format!("{}/a", paths::parent(paths::parent(&file.path)))) == Role::Test
            || path.contains("fixture")
            || path.contains("testdata"))
        || folders().any(|folder| listed("golden goldens", folder));
    is_in_scope
        && !is_fixture
        && (agents::is_loaded(&file.path) || !is_archived(&path))
        && !paths::is_template(&path)
        && !OWN_OUTPUT.iter().any(|prefix| path.starts_with(prefix))
}

/// A sample of this project's own settings.
pub fn is_checked_sample(file: &File) -> bool {
    paths::sample_format(&file.path).is_some()
        && matches!(file.role, Role::Product | Role::Docs)
        && !paths::is_template(&file.path)
        && !is_archived(&file.path)
}
