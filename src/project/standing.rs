//! What a doc's history and its neighbours say of its standing.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{DocFile, Project, upkeep};
use crate::base::paths::{self, Role};
use crate::base::text;
use crate::code::Word;
use crate::code::manifests::Kind;
use crate::docs::{self, BlockKind, Doc, Standing};
use crate::repo::File;

/// A doc that so many commits have edited is kept up.
const FEWEST_EDITS: usize = 3;
/// In a shorter history, few docs have had the time to be edited.
const FEWEST_COMMITS: usize = 30;

/// What a doc's own text brings to the question.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Profile {
    is_record: bool,
    has_sign_of_a_record: bool,
    /// The first word of its title, which in a front page is the project's name.
    title: String,
    pub upkeep: upkeep::Signs,
}

impl Profile {
    pub fn of(doc: &Doc) -> Self {
        let first = doc
            .blocks
            .iter()
            .find(|it| it.kind == BlockKind::Heading(1));
        let title = doc.html_headings.first().or(first.map(|it| &it.plain));
        let word = title.and_then(|title| text::words(title).find(|word| word.len() > 3));
        Self {
            // The links of an upgrade guide are followed, and those of a report are not.
            is_record: doc.standing() == Standing::Record
                && Standing::of(doc.path) != Standing::Record,
            has_sign_of_a_record: doc.signs_of_a_record() > 0,
            title: word.unwrap_or_default().to_owned(),
            upkeep: upkeep::Signs::of(doc),
        }
    }
}

pub(super) fn is_checked(project: &Project, file: &File) -> bool {
    let is_kept_up =
        || (project.history()).has_edits(&file.path, |it| it.nth(FEWEST_EDITS - 1).is_some());
    docs::is_in_a_usual_place(file) && (!docs::is_named_as_a_record(&file.path) || is_kept_up())
        || docs::is_doc(&file.path)
            && matches!(file.role, Role::Product | Role::Docs)
            && !paths::is_template(&file.path)
            && !docs::is_archived(&file.path)
            && is_of_a_skill(project, &file.path)
}

/// A skill at the root has the whole repository for its folder, which says nothing of a doc.
fn is_of_a_skill(project: &Project, path: &str) -> bool {
    let mut folders = paths::ancestors(path).filter(|folder| !folder.is_empty());
    folders.any(|folder| project.tree.file(&format!("{folder}/SKILL.md")).is_some())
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
        } else if doc.profile().is_record
            || is_left_behind(project, doc)
            || is_superseded(project, &doc.path)
        {
            doc.standing = Some(Standing::Record);
        } else if Standing::of(&doc.path) == Standing::Guide && is_of_a_skill(project, &doc.path) {
            doc.standing = Some(Standing::Portable);
        } else if doc.is_imported && is_written_for_agents(&doc.path) {
            doc.standing = Some(Standing::Instructions);
        }
    }
}

/// An agent is also given the front page, which is still written for users.
fn is_written_for_agents(imported: &str) -> bool {
    !docs::is_readme(imported) && Standing::of(imported) != Standing::Record
}

/// That nobody has edited it since it was added is a second sign of a record.
fn is_left_behind(project: &Project, doc: &DocFile) -> bool {
    doc.profile().has_sign_of_a_record
        && !docs::is_readme(&doc.path)
        && !paths::stem(&doc.path).eq_ignore_ascii_case("contributing")
        && !docs::is_loaded(&doc.path)
        && project.history().reaches(FEWEST_COMMITS)
        && !(project.history()).has_edits(&doc.path, |it| it.next().is_some())
}

/// `glazes-v1.md` or `glazes-4x.md` beside `glazes.md`, and all in `demo-v6/` beside `demo/`, are kept for an old release.
fn is_superseded(project: &Project, path: &str) -> bool {
    paths::upwards(path).any(|place| {
        let end = place.len() - paths::name(place).len() + paths::stem(place).len();
        place[..end]
            .rsplit_once('-')
            .is_some_and(|(start, release)| {
                let number = release.strip_prefix('v').or(release.strip_suffix('x'));
                number.is_some_and(|it| it.trim_end_matches('.').parse::<u8>().is_ok())
                    && project.tree.contains(&format!("{start}{}", &place[end..]))
            })
    })
}

/// The folders with a licence that is not ours, and no doc that knows the project's name.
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
    let mut names = manifests.repository_names();
    let front = docs
        .iter()
        .filter(|doc| docs::is_readme(&doc.path) && docs::is_at_root(&doc.path));
    let has_name = !names.is_empty();
    names.extend(
        front
            .map(|doc| doc.profile().title)
            .filter(|it| !it.is_empty() && !has_name),
    );
    let members: FxHashSet<_> = manifests
        .workspaces()
        .flat_map(|it| manifests.members_of(it))
        .map(|it| it.folder())
        .collect();
    let knowing = docs
        .iter()
        .filter(|doc| names.iter().any(|name| doc.has(name.as_str())));
    let knowing: FxHashSet<_> = knowing
        .flat_map(|doc| paths::ancestors(&doc.path))
        .collect();
    let foreign = others.into_iter().filter(|file| {
        let folder = paths::parent(&file.path);
        (!ours.is_empty() || has_name)
            && folder.split('/').all(|name| !name.starts_with("doc"))
            && !members.contains(folder)
            && !knowing.contains(folder)
            && !ours.contains(&wording(&file.path))
    });
    foreign.map(|file| paths::parent(&file.path)).collect()
}
