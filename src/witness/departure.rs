//! Code that moved out of the repository into a dependency. If a commit deletes `config.js` and
//! adds `clay-kiln-core`, the variables that the file read may well still work.

use crate::base::memo::Lazy;

use crate::base::names::{is_compound, parts, shared_parts};
use crate::base::paths;
use crate::code::{Word, manifests};
use crate::history::Edit;
use crate::project::Project;
use crate::repo::{Change, Id};

/// A larger commit adds libraries for many reasons.
const SMALL_COMMIT: usize = 20;

/// Is a library named after the project: `kiln-glazes` for `kiln`, `clay-kiln-core` for `clay-kiln-server`?
pub fn is_a_sister(ours: &[String], library: &str) -> bool {
    ours.iter().any(|name| {
        let pairs = parts(name).zip(parts(paths::name(library)));
        library.contains(name.as_str()) || pairs.take_while(|(a, b)| a == b).count() > 1
    })
}

/// Did a deleted file belong to a package that the project now depends on?
pub(super) fn is_now_a_dependency(project: &Project, deletion: &Edit) -> bool {
    let (tree, all) = (&project.tree, project.manifests());
    let is_needed = |name: &str| {
        let is_it = |other: &str| Word::new(paths::name(other)) == Word::new(paths::name(name));
        all.dependencies().any(|(_, it)| is_it(&it.name))
            && !all
                .iter()
                .any(|file| file.package_name().is_some_and(is_it))
    };
    let mut gone = paths::ancestors(&deletion.path)
        .take_while(|folder| !folder.is_empty() && !tree.is_folder(folder));
    gone.any(|folder| {
        let beside = project.history().changes_beside(deletion).iter();
        let own = beside
            .filter(|it| paths::parent(&it.path) == folder && manifests::is_manifest(&it.path));
        let mut names = own.filter_map(|it| project.manifest_at(&it.path, it.old?)?.name.clone());
        is_compound(paths::name(folder)) && is_needed(folder) || names.any(|it| is_needed(&it.text))
    })
}

/// Did the commit of an edit add a library that may stand in for the edited code?
pub(super) fn is_a_trade(project: &Project, edit: &Edit, is_a_string: bool) -> bool {
    let all = project.manifests();
    let ours = Lazy::default();
    let changes = project.history().changes_beside(edit);
    let is_member = |name: &str| all.iter().any(|file| file.package_name() == Some(name));
    let may_replace_it = |library: &str| {
        !is_a_string && (changes.len() <= SMALL_COMMIT || shared_parts(library, &edit.path) > 0)
    };
    let is_trade = |change: &Change| {
        let read = |id: Option<Id>| project.manifest_at(&change.path, id?);
        let Some((old, new)) = read(change.old).zip(read(change.new)) else {
            return false;
        };
        let mut needed = (new.dependencies.iter()).filter(|it| !it.dev && !is_member(&it.name));
        needed.any(|it| match old.dependency(&it.name) {
            Some(before) => {
                is_a_sister(ours.get(|| all.repository_names()), &it.name)
                    && before.version != it.version
            }
            None => {
                is_a_sister(ours.get(|| all.repository_names()), &it.name)
                    || may_replace_it(&it.name)
            }
        })
    };
    let is_governing = |change: &&Change| {
        paths::is_within(&edit.path, paths::parent(&change.path))
            && manifests::is_manifest(&change.path)
    };
    changes.iter().filter(is_governing).any(is_trade)
}
