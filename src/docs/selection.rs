//! Which files are docs, and which of them speak of the project as it is today.

use crate::base::paths::{self, Role};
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

pub fn is_markdown(path: &str) -> bool {
    let extension = paths::extension(path);
    ["md", "mdx", "markdown", "mkd", "mdown"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Can this file be read as a doc?
pub fn is_doc(path: &str) -> bool {
    is_markdown(path) || is_plain(path) && paths::stem(path).eq_ignore_ascii_case("readme")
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
    let is_in_scope = !path.contains('/')
        || paths::name(&path).starts_with("readme")
        || is_agent_file(&path)
        || folders().any(|folder| listed(".github docs doc documentation", folder));
    // A README directly in `tests/` is about the tests; deeper ones belong to fixtures.
    let is_fixture = file.role == Role::Test
        && !folders().any(|folder| folder.starts_with("bench"))
        && (Role::of(paths::parent(&file.path)) == Role::Test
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
