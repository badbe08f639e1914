//! What is worth saying and is no contradiction. A note changes no exit code.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::outcome::Outcome;
use crate::base::secrets;
use crate::base::text::Lines;
use crate::project::Project;
use crate::settings;
use crate::witness::Evidence;

#[derive(Clone, Serialize, Deserialize)]
pub struct Note {
    pub rule: String,
    pub doc: String,
    pub line: u32,
    pub claim: String,
    pub message: String,
    pub evidence: Vec<Evidence>,
}

/// The `ignore` entries that cover no finding. A clone without its history cannot tell.
pub fn unused_ignores(project: &Project, outcomes: &[Outcome]) -> Vec<Note> {
    let settings = &project.settings;
    if project.tree.repo.lacks_history() {
        return Vec::new();
    }
    let used: FxHashSet<_> = outcomes.iter().flat_map(|it| &it.used_ignores).collect();
    let lines = Lines::new(&settings.source);
    let unused = settings.ignore.iter().enumerate().filter(|(at, entry)| {
        !used.contains(at)
            && entry
                .get_ref()
                .rule()
                .is_none_or(|rule| settings.is_on(rule) && rule != settings::UNDOCUMENTED)
    });
    let note = |entry: &toml::Spanned<settings::Ignore>| {
        let claim = secrets::mask(entry.get_ref().subject().unwrap_or_default()).into_owned();
        let subject = match claim.as_str() {
            "" => "this `ignore` entry".to_owned(),
            claim => format!("the `ignore` entry for `{claim}`"),
        };
        Note {
            rule: "unused-ignore".into(),
            doc: settings::FILE.into(),
            line: lines.line(entry.span().start),
            claim,
            message: format!("{subject} covers no finding, and can be deleted"),
            evidence: Vec::new(),
        }
    };
    unused.map(|(_, entry)| note(entry)).collect()
}
