//! History as the witness for a name: which edit took its definition away, and what took its place.

use std::ops::Range;

use heck::ToSnakeCase;

use super::{Evidence, Finding, Witness};
use crate::base::text::listed;
use crate::code::SourceFile;
use crate::docs::Span;
use crate::history::Edit;
use crate::project::Project;

/// How many renames in a row are followed.
const MAX_RENAMES: usize = 4;
/// The most lines that a hunk may have and still be a rename.
const LARGEST_RENAME: usize = 8;
/// A name may be spelled a few lines from where its declaration is placed, as in an attribute.
const DECLARATION_LINES: u32 = 4;

/// A name that a file defines, and its line.
pub type Definition = (String, u32);

pub struct Removal {
    pub edit: Edit,
    /// The one name that the same hunk added, where it removed no other.
    pub successor: Option<String>,
    /// How many other names of the kind the edit took from its file.
    pub others: usize,
    /// The names of the kind that the edit added to its file.
    pub added: Vec<String>,
}

/// The newest edit before which a file defined the name and after which it did not. `definitions`
/// lists the names of one kind in a version of a file.
pub fn removal(
    project: &Project,
    name: &str,
    definitions: &impl Fn(&SourceFile) -> Vec<Definition>,
) -> Option<Removal> {
    removal_among(
        project,
        project.history().edits_dropping(name),
        name,
        definitions,
    )
}

/// Like [`removal`], for a name that the code does not spell out as one word.
pub fn removal_among(
    project: &Project,
    edits: impl IntoIterator<Item = Edit>,
    name: &str,
    definitions: &impl Fn(&SourceFile) -> Vec<Definition>,
) -> Option<Removal> {
    edits.into_iter().find_map(|edit| {
        let old = definitions(&project.code_at(&edit.path, edit.old)?);
        let (_, line) = old.iter().find(|(defined, _)| defined == name)?;
        let new = match edit.new {
            // A version that cannot be read may well define it.
            Some(id) => definitions(&project.code_at(&edit.path, id)?),
            None => Vec::new(),
        };
        let (gone, added) = (missing_from(&new, &old), missing_from(&old, &new));
        gone.iter().find(|(defined, _)| defined == name)?;
        let hunks = if added.is_empty() {
            Vec::new()
        } else {
            project.history().hunks(&edit)
        };
        let successor = [0, DECLARATION_LINES].into_iter().find_map(|slack| {
            let holds = |lines: &Range<u32>, line: u32| {
                (lines.start.saturating_sub(slack)..lines.end + slack).contains(&line)
            };
            let only = |list: &[&Definition], lines: &Range<u32>| {
                let mut within = list.iter().filter(|(_, line)| holds(lines, *line));
                let (first, _) = within.next()?;
                within
                    .all(|(other, _)| other == first)
                    .then(|| first.clone())
            };
            // In a rewritten passage, the two may have nothing to do with each other.
            let mut small = hunks
                .iter()
                .filter(|hunk| hunk.old.len().max(hunk.new.len()) <= LARGEST_RENAME);
            let hunk = small.find(|hunk| {
                holds(&hunk.old, *line)
                    && (slack == 0 || hunk.old.len() == 1 && hunk.new.len() == 1)
            })?;
            only(&gone, &hunk.old).and(only(&added, &hunk.new))
        });
        let others = gone.iter().filter(|(defined, _)| defined != name).count();
        let added = added.into_iter().map(|(name, _)| name.clone()).collect();
        Some(Removal {
            edit,
            successor,
            others,
            added,
        })
    })
}

fn missing_from<'a>(list: &[Definition], candidates: &'a [Definition]) -> Vec<&'a Definition> {
    let names: rustc_hash::FxHashSet<_> = list.iter().map(|(name, _)| name).collect();
    candidates
        .iter()
        .filter(|(name, _)| !names.contains(name))
        .collect()
}

impl Removal {
    /// What the name has become through any later renames, with its definition today.
    pub fn heir(
        &self,
        project: &Project,
        definitions: &impl Fn(&SourceFile) -> Vec<Definition>,
        current: impl Fn(&str) -> Option<Evidence>,
    ) -> Option<(String, Evidence)> {
        let (mut name, mut depth) = (self.successor.clone()?, self.edit.depth);
        for _ in 0..MAX_RENAMES {
            if let Some(evidence) = current(&name) {
                return Some((name, evidence));
            }
            let later =
                removal(project, &name, definitions).filter(|later| later.edit.depth < depth)?;
            (name, depth) = (later.successor?, later.edit.depth);
        }
        None
    }

    /// "`what` `claim` no longer exists", with the heir as its suggestion.
    pub fn finding(
        &self,
        doc: &str,
        claim: &Span,
        what: &str,
        heir: Option<(String, Evidence)>,
    ) -> Finding {
        let message = format!("the {what} `{}` no longer exists", claim.text);
        let (name, evidence) = heir.unzip();
        let label = match &name {
            Some(name) => format!("renamed to `{name}` {}", self.edit.when()),
            None => format!("removed {}", self.edit.when()),
        };
        let evidence = evidence
            .unwrap_or_else(|| Evidence::path(&self.edit.path))
            .commit(self.edit.commit);
        let suggestion = name.filter(|name| !are_opposites(&claim.text, name));
        Finding::new(doc, claim, message, Witness::History, evidence)
            .label(label)
            .suggest(suggestion)
    }
}

/// Would putting one name in the other's place turn a sentence around?
pub fn are_opposites(first: &str, second: &str) -> bool {
    const NEGATIVES: &str = "no not non disable disabled exclude skip hide without deny off";
    let is_negative = |name: &str| {
        name.to_snake_case()
            .split('_')
            .any(|word| listed(NEGATIVES, word))
    };
    is_negative(first) != is_negative(second)
}
