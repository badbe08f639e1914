//! What a doc's history and its neighbours say of its standing.

use rustc_hash::FxHashSet;

use super::{DocFile, Project};
use crate::base::paths;
use crate::code::Word;
use crate::code::manifests::Kind;
use crate::docs::{self, Standing};
use crate::repo::File;

/// A doc that so many commits have edited is kept up.
const FEWEST_EDITS: usize = 3;
/// In a shorter history, few docs have had the time to be edited.
const FEWEST_COMMITS: usize = 30;

pub(super) fn is_checked(project: &Project, file: &File) -> bool {
    let is_kept_up = || {
        let mut edits = project.history().edits_of(&file.path);
        edits.nth(FEWEST_EDITS - 1).is_some()
    };
    docs::is_in_a_usual_place(file) && (!docs::is_named_as_a_record(&file.path) || is_kept_up())
}

/// A doc that the settings name is taken at its own word.
pub(super) fn assign(project: &Project, docs: &mut [DocFile]) {
    let foreign = foreign_folders(project, docs);
    for doc in docs {
        if project.settings.docs.matches(&doc.path) {
            continue;
        }
        if paths::ancestors(&doc.path).any(|folder| foreign.contains(folder)) {
            doc.standing = Some(Standing::Vendored);
        } else if is_left_behind(project, doc) {
            doc.standing = Some(Standing::Record);
        }
    }
}

/// That nobody has edited it since it was added is a second sign of a record.
fn is_left_behind(project: &Project, doc: &DocFile) -> bool {
    doc.signs_of_a_record() > 0
        && !docs::is_readme(&doc.path)
        && !docs::is_agent_file(&doc.path)
        && project.history().length() >= FEWEST_COMMITS
        && project.history().edits_of(&doc.path).next().is_none()
}

/// The folders with a licence that is not ours, and a README that does not know the project's name.
fn foreign_folders<'a>(project: &'a Project, docs: &[DocFile]) -> FxHashSet<&'a str> {
    let manifests = project.manifests();
    let licences = manifests.iter().filter(|file| file.kind == Kind::License);
    let (ours, others): (Vec<_>, Vec<_>) = licences.partition(|file| docs::is_at_root(&file.path));
    if others.is_empty() {
        return FxHashSet::default();
    }
    // Copies of one licence differ in their years and line ends.
    let wording = |path: &str| {
        let letters =
            |_: &str, text: &str| Ok(Word::exact(&text.replace(|c: char| !c.is_alphabetic(), "")));
        let file = project.tree.real_file(path)?;
        project
            .per_file("licence wording", &[file], letters)
            .pop()?
            .ok()
    };
    let ours: Vec<_> = ours.iter().map(|file| wording(&file.path)).collect();
    let names = manifests.repository_names();
    let members: FxHashSet<_> = manifests
        .workspaces()
        .flat_map(|it| manifests.members_of(it))
        .map(|it| it.folder())
        .collect();
    let readmes = docs.iter().filter(|doc| docs::is_readme(&doc.path));
    let knowing = readmes.filter(|doc| names.iter().any(|name| doc.has(name.as_str())));
    let knowing: FxHashSet<_> = knowing.map(|doc| paths::parent(&doc.path)).collect();
    let foreign = others.into_iter().filter(|file| {
        let folder = paths::parent(&file.path);
        (!ours.is_empty() || !names.is_empty())
            && folder.split('/').all(|name| !name.starts_with("doc"))
            && !members.contains(folder)
            && !knowing.contains(folder)
            && !ours.contains(&wording(&file.path))
    });
    foreign.map(|file| paths::parent(&file.path)).collect()
}
