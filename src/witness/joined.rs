//! A name that no code spells whole may still be put together when the program runs.

use crate::base::paths::Role;
use crate::code::SourceFile;
use crate::project::Project;

/// How many of a name's first words may be a prefix.
const PREFIX_WORDS: usize = 3;

/// The name, and what is left of it without each prefix that it may have.
pub fn tails(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |rest| Some(rest.split_once('_')?.1)).take(PREFIX_WORDS + 1)
}

/// The product's files that have the text as a string or a key.
pub fn spellers<'a>(project: &'a Project, text: &str) -> impl Iterator<Item = &'a SourceFile> {
    let files = project.code().mentioning(text).into_iter();
    files.filter(move |file| file.role == Role::Product && file.literals().has(text))
}

/// `KILN_MAX_HEAT` may be made from `MAX_HEAT`, which the code spells.
pub fn may_get_a_prefix(project: &Project, name: &str) -> bool {
    let mut ends = tails(name).skip(1).filter(|end| end.contains('_'));
    ends.any(|end| spellers(project, end).next().is_some())
}
