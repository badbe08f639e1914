//! Which package manager installs a folder's dependencies, for the rules that find a doc naming one.

use crate::base::paths;
use crate::code::manifests::{Kind, ManifestFile};
use crate::project::Project;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};
use crate::world::tools::LOCK_FILES;

/// The managers that a text names.
pub fn named_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.filter(|word| {
        LOCK_FILES
            .iter()
            .any(|(_, name, _)| name.eq_ignore_ascii_case(word))
    })
}

/// Is the doc's package manager wrong? `npm install` works beside a `pnpm-lock.yaml`, so that file
/// alone proves nothing. `package.json` must ask for pnpm, or a commit must have deleted npm's lock
/// file.
pub fn verdict(project: &Project, folder: &str, written: &str) -> Verdict {
    let (tree, manifests) = (&project.tree, project.manifests());
    let own = || {
        LOCK_FILES
            .iter()
            .filter(|(_, name, _)| name.eq_ignore_ascii_case(written))
    };
    let (_, manager, manifest) = *own().next().ok_or(Reason::NoWitness)?;
    let locks = own().flat_map(|(lock, ..)| tree.files_named(lock));
    if let Some(lock) = locks.min_by_key(|file| &file.path) {
        return holds(Evidence::path(&lock.path));
    }
    let ecosystem = Kind::of(manifest).and_then(Kind::ecosystem);
    let is_akin = |file: &&ManifestFile| file.kind.ecosystem() == ecosystem;
    let asks_for_it = |file: &&ManifestFile| {
        file.package_manager
            .as_ref()
            .is_some_and(|it| it.text == manager)
    };
    if let Some(file) = manifests.iter().find(asks_for_it) {
        return holds(Evidence::path(&file.path));
    }

    let nearest = manifests
        .above(folder)
        .find(is_akin)
        .ok_or(Reason::NoWitness)?;
    let holds_it = |workspace: &&ManifestFile| {
        manifests
            .members_of(workspace)
            .iter()
            .any(|it| it.path == nearest.path)
    };
    let home = manifests
        .above(nearest.folder())
        .filter(is_akin)
        .find(holds_it)
        .unwrap_or(nearest)
        .folder();
    let at_home = |name: &str| paths::join(home, name).unwrap_or_default();
    let mut others = LOCK_FILES.iter().filter(|(.., of)| *of == manifest);
    let (lock, other, _) = others
        .find(|(lock, ..)| tree.contains(&at_home(lock)))
        .ok_or(Reason::NoWitness)?;
    let message = format!("the project's package manager is {other}, not {written}");
    let deletion = own().find_map(|(lock, ..)| project.history().deletion(&at_home(lock)));
    let mut akin = manifests
        .in_folder(home)
        .iter()
        .filter(|file| manifest == "package.json" && is_akin(file));
    let stated = akin.find_map(|file| {
        Some((
            file,
            file.package_manager
                .as_ref()
                .filter(|it| it.text == *other)?,
        ))
    });
    let refutation = match (stated, deletion) {
        (stated, Some(edit)) => {
            let did = format!("`{}` was deleted", edit.path);
            let refutation =
                Refutation::history(message, &did, &edit, Evidence::path(&at_home(lock)));
            Refutation {
                needs_prior_mention: stated.is_none(),
                ..refutation
            }
        }
        (Some((file, name)), None) => {
            Refutation::unlisted(message, Evidence::line(&file.path, name.line))
                .label(format!("this ignores `{}`", at_home(lock)))
        }
        (None, None) => return Err(Reason::NoWitness),
    };
    refutation.guess(Some((*other).to_owned())).into()
}
