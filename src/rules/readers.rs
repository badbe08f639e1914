//! Whom a passage addresses: people who work on the project, or people who use it.

use crate::base::paths;
use crate::base::text::{self, listed};
use crate::docs::{self, Block, Doc};

/// Words of a file's or folder's name that mark a doc for contributors.
const CONTRIBUTOR_FILES: &str = "contributing contribute contributor contributors contribution \
    contributions development developing hacking maintainers maintainer maintaining releasing";

/// Words of a heading that mark a section for contributors.
const CONTRIBUTOR_HEADINGS: &str = "contributing contribute contributor contributors development \
    developing develop hacking maintainers releasing source";

/// Agents' skills and commands are often generic, and copied between projects.
const PORTABLE_FOLDERS: &str = "skills commands agents";

pub fn is_readme(path: &str) -> bool {
    paths::name(path)
        .get(..6)
        .is_some_and(|start| start.eq_ignore_ascii_case("readme"))
}

/// Did a person write this block? A longer one is a dump of data.
pub fn is_written(block: &Block) -> bool {
    block.place.len() <= 16 << 10
}

pub fn is_portable(path: &str) -> bool {
    let mut below = path.split('/').skip_while(|part| !part.starts_with('.'));
    below.any(|folder| listed(PORTABLE_FOLDERS, folder))
}

/// Is the whole doc about working on this repository?
pub fn is_for_contributors(path: &str) -> bool {
    !is_portable(path) && (docs::is_agent_file(path) || mentions(path, CONTRIBUTOR_FILES))
}

/// Is this block about working on this repository? In a user's guide, "Development" means the
/// reader's own, so headings count only in READMEs and at the root.
pub fn addresses_contributors(doc: &Doc, block: &Block) -> bool {
    let trusts_headings =
        (is_readme(doc.path) || !doc.path.contains('/')) && !is_portable(doc.path);
    is_for_contributors(doc.path)
        || (trusts_headings
            && doc
                .headings_over(block)
                .any(|heading| mentions(&heading.plain, CONTRIBUTOR_HEADINGS)))
}

/// Does the text hold one of a table's words, in any letter case?
pub fn mentions(text: &str, table: &str) -> bool {
    text::words(text).any(|word| {
        table
            .split_ascii_whitespace()
            .any(|entry| entry.eq_ignore_ascii_case(word))
    })
}
