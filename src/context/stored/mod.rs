//! A stored context file beside a fresh one: is it stale, and what is the least that mends it?

mod json;
mod lines;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::markdown::MARK;
use super::{ContextFile, REVISION};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Fresh,
    Stale,
    Absent,
    /// It lacks the mark that truedoc wrote it.
    Foreign,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Comparison {
    pub file: ContextFile,
    pub state: State,
    /// The revision that wrote the stored file, if it is not this one. Such a file is never stale.
    pub other_revision: Option<u64>,
    /// Of a stale file, the stored text and what `sync` makes of it.
    pub update: Option<Update>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Update {
    pub stored: String,
    pub mended: String,
}

/// A fact that one text has and the other lacks.
pub struct Change {
    pub is_added: bool,
    /// Its section, or its keys joined by dots.
    pub place: String,
    pub value: String,
}

impl Update {
    /// Nothing, for a file that does not parse or has conflict markers.
    pub fn changes(&self, file: ContextFile) -> Option<Vec<Change>> {
        match file {
            ContextFile::Project => json::changes(&self.stored, &self.mended),
            _ if has_conflict(&self.stored) => None,
            _ => Some(lines::changes(&self.stored, &self.mended)),
        }
    }
}

/// How much of a stored file to keep where the facts are the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// Every line whose fact has not changed.
    Unchanged,
    /// Only the approximate lines, which a clone without history cannot work out.
    Approximate,
}

impl Comparison {
    /// `fresh` is called only when the answer depends on it.
    pub fn new(
        file: ContextFile,
        stored: Option<String>,
        fresh: impl FnOnce() -> Result<Option<String>>,
    ) -> Result<Self> {
        let plain = |state| Self {
            file,
            state,
            other_revision: None,
            update: None,
        };
        let Some(stored) = stored else {
            return Ok(plain(State::Absent));
        };
        match revision(file, &stored) {
            None => return Ok(plain(State::Foreign)),
            Some(REVISION) => {}
            other_revision => {
                return Ok(Self {
                    other_revision,
                    ..plain(State::Fresh)
                });
            }
        }
        let Some(fresh) = fresh()? else {
            return Ok(plain(State::Fresh));
        };
        let fresh = match file {
            ContextFile::Project => json::with_added_keys(&fresh, &stored),
            _ => lines::settled(&fresh, &stored),
        };
        if !has_conflict(&stored) && same_facts(file, &stored, &fresh) {
            return Ok(plain(State::Fresh));
        }
        let mended = mend(file, &stored, &fresh, Keep::Unchanged);
        Ok(Self {
            update: Some(Update { stored, mended }),
            ..plain(State::Stale)
        })
    }

    pub fn is_newer(&self) -> bool {
        self.other_revision.is_some_and(|other| other > REVISION)
    }

    /// What the user should know about a file that is neither ours nor stale.
    pub fn notice(&self) -> Option<String> {
        let path = self.file.path();
        if self.state == State::Foreign {
            return Some(format!(
                "{path} was not written by truedoc and is left alone; `truedoc sync --force` adopts it"
            ));
        }
        self.other_revision?;
        Some(if self.is_newer() {
            format!("{path} was written by a newer truedoc and is left alone")
        } else {
            format!("{path} was written by an older truedoc; `truedoc sync` updates it")
        })
    }
}

/// Rendered facts as a file that is written afresh has them: each capped list without the lines
/// beyond its cap, and JSON with the keys that are not ours.
pub fn settled(file: ContextFile, rendered: &str, stored: Option<&str>) -> String {
    match file {
        ContextFile::Project => json::with_added_keys(rendered, stored.unwrap_or_default()),
        _ => lines::settled(rendered, ""),
    }
}

pub fn same_facts(file: ContextFile, one: &str, other: &str) -> bool {
    match file {
        ContextFile::Project => json::same_facts(one, other),
        _ => lines::facts(one) == lines::facts(other),
    }
}

/// The fresh facts, in as much of the stored text as is to be kept.
pub fn mend(file: ContextFile, stored: &str, fresh: &str, keep: Keep) -> String {
    match file {
        ContextFile::Project if keep == Keep::Unchanged => {
            json::mend(stored, fresh).unwrap_or_else(|| fresh.to_owned())
        }
        ContextFile::Project => fresh.to_owned(),
        _ if has_conflict(stored) => lines::mend(stored, fresh, Keep::Approximate),
        ContextFile::Business => lines::mend(&lines::without_lapsed(stored, fresh), fresh, keep),
        _ => lines::mend(stored, fresh, keep),
    }
}

/// Read from the text, because a file with conflict markers does not parse.
fn revision(file: ContextFile, text: &str) -> Option<u64> {
    let after_mark = match file {
        ContextFile::Project => text.split("\"truedoc\"").skip(1).find_map(|rest| {
            let rest = rest
                .trim_start()
                .strip_prefix(':')?
                .trim_start()
                .strip_prefix('{')?;
            Some(
                rest.trim_start()
                    .strip_prefix("\"revision\"")?
                    .trim_start()
                    .strip_prefix(':')?
                    .trim_start(),
            )
        }),
        _ => text.lines().find_map(|line| line.strip_prefix(MARK)),
    };
    after_mark?
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

fn has_conflict(text: &str) -> bool {
    text.lines().any(is_conflict_marker)
}

fn is_conflict_marker(line: &str) -> bool {
    ["<<<<<<<", "=======", ">>>>>>>", "|||||||"]
        .iter()
        .any(|marker| line.starts_with(marker))
}
