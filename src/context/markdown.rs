//! What the Markdown context files have in common.
//!
//! A file is one fact a line. Its lines are compared without their order within a section, their
//! cited line numbers or a formatter's changes, and lines marked by `approximate` not at all.

use super::REVISION;
use crate::base::text;
use crate::project::Project;

pub(super) const MARK: &str = "<!-- truedoc revision ";
pub(super) const APPROXIMATE: &str = "<!-- approximate -->";
/// Ends a line beyond a list's cap. It is never written, but a stored file that has it keeps it.
pub(super) const SPARE: &str = "<!-- spare -->";
/// Ends a line that a new file gets, but that a stored one may do without. It is never written.
pub(super) const MINOR: &str = "<!-- minor -->";
/// Starts the line that ends a capped list.
pub(super) const MORE: &str = "- There are more ";
pub(super) const GENERATED: &str = "Generated:";

/// The line that says truedoc wrote the file.
pub fn mark() -> String {
    format!("{MARK}{REVISION}: written by `truedoc sync`; edits will be lost -->")
}

/// The same, for a report that nothing rewrites unasked.
pub fn report_mark() -> String {
    format!("{MARK}{REVISION}: written by `truedoc gather`; `--force` scans again -->")
}

/// The `Generated:` line, with HEAD's commit date.
pub fn generated(project: &Project) -> String {
    let head = project
        .tree
        .head()
        .and_then(|id| project.tree.repo.commit(id));
    let date = head.map_or("before the first commit".into(), |commit| commit.date());
    format!("{GENERATED} {date} by truedoc")
}

/// Marks a line that rests on history or on a band. It never makes the file stale, only `--force`
/// refreshes it, and it is carried over in a clone that lacks history. The text before its first
/// colon names it, so write it as "- Authors: 6–15".
pub fn approximate(line: &str) -> String {
    format!("{line} {APPROXIMATE}")
}

/// Marks an entry that a count lets into its list. A stored list that lacks it is not stale.
pub fn minor(line: &str) -> String {
    format!("{line}{MINOR}")
}

/// Marks a line that is true by a narrow count. It is not written, but a stored file keeps it.
pub fn spare(line: &str) -> String {
    format!("{line}{SPARE}")
}

/// A list, most important first, that is cut after so many lines and says so.
pub fn capped(lines: impl IntoIterator<Item = String>, most: usize, things: &str) -> Vec<String> {
    let mut lines: Vec<_> = lines.into_iter().collect();
    if lines.len() > most {
        for (at, line) in lines.iter_mut().enumerate() {
            line.truncate(line.trim_end_matches(MINOR).len());
            line.push_str(if at < most { MINOR } else { SPARE });
        }
        lines.push(format!(
            "{MORE}{things} [inferred: `truedoc context --format json` lists all]"
        ));
    }
    lines
}

/// A folder as a code span, or the words for the root.
pub fn folder(path: &str) -> String {
    match path {
        "" => "the repository".into(),
        _ => code(&format!("{path}/")),
    }
}

/// A repository's text as one line of plain text: it opens no markup, comment or `@import`.
pub fn plain(words: &str) -> String {
    let line = text::inert(words.trim());
    let mut escaped = String::with_capacity(line.len());
    let mut before = None;
    for c in line.chars() {
        let starts_word = !before.is_some_and(char::is_alphanumeric);
        match c {
            '<' => escaped.push_str("&lt;"),
            '@' if starts_word => escaped.push_str("&#64;"),
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' => escaped.extend(['\\', c]),
            '_' if starts_word => escaped.extend(['\\', c]),
            '#' | '>' | '-' | '+' | '=' if before.is_none() => escaped.extend(['\\', c]),
            c => escaped.push(c),
        }
        before = Some(c);
    }
    escaped
}

/// A name or a path from the repository, as a code span.
pub fn code(name: &str) -> String {
    format!(
        "`{}`",
        text::inert(name.trim())
            .replace('`', "'")
            .replace("<!--", "<!")
            .replace('|', "¦")
    )
}

/// `path:line`, for a citation.
pub fn place(path: &str, line: u32) -> String {
    let is_harmless = |c: char| c.is_alphanumeric() || "/.-_+()$@".contains(c);
    // A formatter would turn `__init__` into bold text, and a citation must still resolve.
    let is_bare = path.chars().all(is_harmless)
        && !path.starts_with(['_', '@'])
        && !["/_", "_/", "_.", "._"]
            .iter()
            .any(|mark| path.contains(mark));
    let cited = format!("{path}:{line}");
    if is_bare { cited } else { code(&cited) }
}

/// What ends a conclusion that the cited line supports and does not state.
pub fn inferred(basis: &str, path: &str, line: u32) -> String {
    format!("[inferred: {basis} at {}]", place(path, line))
}

/// The citation that ends a claim.
pub fn found(path: &str, line: u32) -> String {
    format!("[found: {}]", place(path, line))
}
