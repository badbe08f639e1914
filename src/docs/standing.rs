//! Which files are docs, and what each is to its project: instructions, a guide, or a record.

use serde::{Deserialize, Serialize};

use super::{BlockKind, Doc};
use crate::base::paths::{self, Role};
use crate::base::phrases::Phrases;
use crate::base::text::listed;
use crate::repo::File;

/// Folders and files that record the past or plan the future.
const RECORD_FOLDERS: &str = "changelog changelogs changes .changeset release-notes release_notes releasenotes \
    releases blog blogs _posts posts news adr adrs decisions decision-records rfc rfcs proposals plans plan \
    planning specs archive archived archives _archive legacy history versioned_docs versions old deprecated \
    postmortems retrospectives brainstorms research reports worktrees issue_template pull_request_template \
    discussion_template feature-state";
const RECORD_WORDS: &str = "changelog changelogs changes history news releases releasenotes adr rfc proposal \
    plan prd postmortem retrospective incident incidents spike phase";
const RECORD_NAMES: [&str; 6] = [
    "release-notes",
    "release_notes",
    "release notes",
    "whats-new",
    "_template",
    "third-party",
];
/// Their files become part of someone else's project.
const TEMPLATE_FOLDERS: &str =
    "template templates _templates stubs scaffold scaffolds skeleton boilerplate";
const OWN_OUTPUT: [&str; 2] = [".claude/_extracted-", ".claude/rules/project-context.md"];

/// Words of the path of a doc for contributors.
static CONTRIBUTORS: Phrases = Phrases::new(
    "contribut* development developing hacking maintainer maintainers maintaining releasing architecture internals",
);
/// Agents' skills and commands are often generic, and copied between projects.
const PORTABLE_FOLDERS: &str = "skills commands agents";
/// Words of the path of a doc that compares versions.
static COMPARISONS: Phrases =
    Phrases::new("upgrade upgrades upgrading migrating previous old announcement");
/// Words of a path that may be a record's: `audit.md` is one audit, or the manual of a feature.
static PERHAPS_RECORDS: Phrases = Phrases::new(
    "investigation investigations spec fix fixes verification keps audit analysis findings summary \
     updates migration journal implementation review report progress status notes",
);
/// How a record labels its circumstances: "Date: …".
static RECORD_FIELDS: Phrases =
    Phrases::new("date status created completed author authors issue problem root_cause summary");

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
}

impl Standing {
    /// As far as the path tells.
    pub fn of(path: &str) -> Self {
        let mut hidden = path.split('/').skip_while(|part| !part.starts_with('.'));
        if hidden.any(|folder| listed(PORTABLE_FOLDERS, folder)) {
            Self::Portable
        } else if is_agent_file(path) {
            Self::Instructions
        } else if COMPARISONS.occur_in(path) {
            Self::Record
        } else if CONTRIBUTORS.occur_in(path) {
            Self::Instructions
        } else if is_readme(path) || is_at_root(path) {
            Self::FrontPage
        } else {
            Self::Guide
        }
    }
}

impl Doc<'_> {
    pub fn standing(&self) -> Standing {
        *self.standing.get_or_init(|| match Standing::of(self.path) {
            standing if is_agent_file(self.path) || is_readme(self.path) => standing,
            _ if self.reads_as_a_record() => Standing::Record,
            standing => standing,
        })
    }

    /// A record opens with a date or a status, or ticks off its steps. A manual may do one of
    /// these too, so a second sign is needed, such as its name.
    fn reads_as_a_record(&self) -> bool {
        const OPENING_BLOCKS: usize = 8;
        const FEWEST_STEPS: usize = 5;
        let opening = || self.blocks.iter().take(OPENING_BLOCKS);
        let is_dated = opening()
            .any(|block| has_date(&block.plain) && !block.plain.to_lowercase().contains("updated"));
        let has_fields = opening().any(|block| {
            let label = block
                .plain
                .split(':')
                .next()
                .filter(|label| label.len() < 20);
            let is_labelled =
                label != Some(&block.plain) || matches!(block.kind, BlockKind::Heading(2..));
            is_labelled && label.is_some_and(|label| RECORD_FIELDS.start(label))
        });
        let steps = self.blocks.iter().filter(|block| {
            let text = self.slice(&block.place);
            ["[x]", "[ ]", "✅"]
                .iter()
                .any(|mark| text.starts_with(mark))
                || block.plain.starts_with("Phase ")
        });
        let signs = [
            PERHAPS_RECORDS.occur_in(self.path),
            is_dated
                || names_a_release(paths::stem(self.path))
                || opening().take(1).any(|title| names_a_release(&title.plain)),
            has_fields,
            steps.count() >= FEWEST_STEPS,
        ];
        signs.iter().filter(|sign| **sign).count() >= 2
    }
}

/// "Cutting down v0.8", "From v1 to v2".
fn names_a_release(title: &str) -> bool {
    crate::base::text::words(title).any(|word| {
        word.strip_prefix('v')
            .is_some_and(|number| number.parse::<u32>().is_ok())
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
    ["md", "mdx", "markdown", "mkd", "mdown"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Can this file be read as a doc?
pub fn is_doc(path: &str) -> bool {
    is_markdown(path)
        || paths::extension(path).eq_ignore_ascii_case("rst")
        || is_plain(path) && paths::stem(path).eq_ignore_ascii_case("readme")
}

/// reStructuredText, AsciiDoc or plain text.
pub(super) fn is_plain(path: &str) -> bool {
    let extension = paths::extension(path);
    let mut known = ["rst", "adoc", "asciidoc", "txt", ""].iter();
    known.any(|known| extension.eq_ignore_ascii_case(known))
}

/// A file of instructions for coding agents.
pub fn is_agent_file(path: &str) -> bool {
    const NAMES: [&str; 5] = [
        "claude",
        "claude.local",
        "agents",
        "gemini",
        "copilot-instructions",
    ];
    let stem = paths::stem(path);
    NAMES.iter().any(|name| stem.eq_ignore_ascii_case(name))
        || path.split('/').any(|part| part == ".claude")
}

pub fn is_checked_by_default(file: &File) -> bool {
    if !is_doc(&file.path) || file.role == Role::Vendored {
        return false;
    }
    let path = file.path.to_lowercase();
    let folders = || paths::parent(&path).split('/');
    let is_in_scope = is_at_root(&path)
        || is_readme(&path)
        || is_agent_file(&path)
        || folders().any(|folder| listed(".github docs doc documentation", folder));
    // A README directly in `tests/` is about the tests; deeper ones belong to fixtures.
    let is_fixture = file.role == Role::Test
        && !folders().any(|folder| folder.starts_with("bench"))
        && (Role::of(&format!("{}/a", paths::parent(paths::parent(&file.path)))) == Role::Test
            || path.contains("fixture")
            || path.contains("testdata"));
    is_in_scope
        && !is_fixture
        && !is_record(&path)
        && !folders().any(|folder| {
            listed(TEMPLATE_FOLDERS, folder)
                || folder.starts_with("template-")
                || folder.contains("{{")
        })
        && !OWN_OUTPUT.iter().any(|prefix| path.starts_with(prefix))
}

fn is_record(path: &str) -> bool {
    let stem = paths::stem(path);
    // A skill or a command that is about changelogs or plans is no record itself.
    let is_instruction = [
        ".claude/skills/",
        ".claude/commands/",
        ".claude/agents/",
        ".claude/rules/",
    ]
    .iter()
    .any(|folder| path.contains(folder));
    let is_named_so = || {
        paths::parent(path)
            .split('/')
            .any(|folder| listed(RECORD_FOLDERS, folder) || is_version(folder))
            || stem
                .split(['-', '_', '.', ' '])
                .any(|word| listed(RECORD_WORDS, word))
            || RECORD_NAMES.iter().any(|name| stem.contains(name))
            || is_version(stem)
            || is_numbered_record(stem)
    };
    has_date(path) || !is_instruction && is_named_so()
}

/// `0007-use-queues`, `rfd-012-storage`.
fn is_numbered_record(stem: &str) -> bool {
    let is_number = |part: &str, digits: usize| {
        part.len() >= digits
            && part.starts_with('0')
            && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    match stem.split('-').collect::<Vec<_>>()[..] {
        [first, second, ..] => is_number(first, 4) || first.len() <= 4 && is_number(second, 3),
        _ => false,
    }
}

/// `v2`, `1.4`, `3.x`, `version-2.1`.
fn is_version(name: &str) -> bool {
    let number = name.trim_start_matches("version-").trim_start_matches('v');
    number.starts_with(|c: char| c.is_ascii_digit())
        && number
            .chars()
            .all(|c| c.is_ascii_digit() || matches!(c, '.' | 'x'))
        && (number.contains('.') || number.len() < name.len())
}

fn has_date(path: &str) -> bool {
    path.as_bytes().windows(7).any(|window| {
        matches!(
            window,
            [
                b'2',
                b'0',
                b'0'..=b'9',
                b'0'..=b'9',
                b'-' | b'_' | b'/',
                b'0' | b'1',
                b'0'..=b'9'
            ]
        )
    })
}
