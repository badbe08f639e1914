//! What a build is pointed at: CMake's source folder, and the project or solution of `dotnet`.

use super::claim::{Audience, Call};
use super::scope::{Locator, bases};
use crate::base::paths;
use crate::base::text::listed;
use crate::code::manifests::{Kind, ManifestFile};
use crate::docs::Claim;
use crate::project::Project;
use crate::rules::resolve::Absence;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds, slip};

const CMAKE_FILE: &str = "CMakeLists.txt";

pub fn cmake_source(project: &Project, locator: &Locator, claim: &Claim<Call>) -> Verdict {
    let (tree, dir) = (&project.tree, &claim.whereabouts.dir);
    Reason::ReadersProject.unless(locator.is_in_our_clone(claim))?;
    Reason::NotComparable
        .when(dir.starts_with(['/', '~', '$']) || claim.text().starts_with('/'))?;
    // The folder that the command runs in is often one that the reader has just made.
    let way = format!("{dir}/{}", claim.text());
    let folders: Vec<_> = bases(paths::parent(&claim.doc))
        .filter_map(|base| paths::join(base, &way))
        .filter(|folder| folder.is_empty() || tree.is_folder(folder))
        .collect();
    let file_in = |folder: &str| paths::join(folder, CMAKE_FILE).unwrap_or_default();
    if let Some(file) = folders
        .iter()
        .map(|it| file_in(it))
        .find(|it| tree.contains(it))
    {
        return holds(Evidence::path(&file));
    }
    let folder = folders.first().ok_or(Reason::NoWitness)?;
    let is_top = |file: &&ManifestFile| {
        let mut outer = paths::ancestors(file.folder());
        paths::name(&file.path) == CMAKE_FILE
            && paths::is_within(file.folder(), folder)
            && !outer.any(|it| tree.contains(&file_in(it)))
    };
    let top = slip::only(
        project
            .manifests()
            .product()
            .filter(is_top)
            .map(|it| &it.path),
    );
    let top = top.ok_or(Reason::Partial)?;
    Reason::Partial.when(claim.is_introduced_with(paths::name(paths::parent(top))))?;
    let message = format!("there is no `{}`", file_in(folder));
    let meant = format!(
        "{}/{}",
        claim.text().trim_end_matches('/'),
        paths::relative(folder, paths::parent(top))
    );
    let refutation = match project.history().deletion(&file_in(folder)) {
        Some(edit) => Refutation::history(message, "removed", &edit, Evidence::path(top)),
        None => Refutation::unlisted(message, Evidence::path(top))
            .label(format!("the project starts at `{top}`")),
    };
    refutation
        .guess(Some(meant.trim_start_matches("./").to_owned()))
        .into()
}

pub fn dotnet_project(project: &Project, locator: &Locator, claim: &Claim<Call>) -> Verdict {
    let (tree, written) = (&project.tree, claim.text().trim_end_matches('/'));
    let from = locator.folder(claim).ok_or(Reason::ReadersProject)?;
    let places: Vec<_> = bases(&from)
        .filter_map(|base| paths::join(base, written))
        .collect();
    if let Some(place) = places
        .iter()
        .find(|place| place.is_empty() || tree.contains(place))
    {
        return holds(Evidence::path(place));
    }
    // A deleted path with folders in it is left to the `path` rule, which says where it went.
    let name = paths::name(written);
    let deleted = places
        .iter()
        .find_map(|it| Some((it, project.history().deletion(it)?)));
    Reason::NoWitness.when(deleted.is_some() && name != written)?;
    // The text may have led the reader to another folder.
    let mut all = tree
        .files()
        .iter()
        .flat_map(|file| paths::upwards(&file.path));
    let ending = format!("/{}", written.trim_start_matches(['.', '/']).to_lowercase());
    Reason::Partial.when(all.any(|path| format!("/{}", path.to_lowercase()).ends_with(&ending)))?;
    let message = format!("there is no project `{written}`");
    if let Some((place, edit)) = deleted {
        return Absence::deleted(project, place, &edit)
            .refutation(message)
            .if_mentioned_before()
            .into();
    }
    Reason::ReadersProject.unless(claim.audience == Audience::Contributor)?;
    Reason::MayExist.when(places.iter().any(|place| project.is_ignored(place)))?;
    Reason::NoWitness
        .unless(name != written || listed("sln slnx slnf csproj fsproj", paths::extension(name)))?;
    // `Kiln.Web` is meant to be ours if we have a `Kiln.Core.csproj`. `MyApp` is the reader's.
    let family = |name: &str| name.split('.').next().unwrap_or_default().to_owned();
    let is_kin = |file: &&ManifestFile| {
        file.kind == Kind::Dotnet && family(paths::name(&file.path)) == family(name)
    };
    let kin = project
        .manifests()
        .iter()
        .find(is_kin)
        .ok_or(Reason::ReadersProject)?;
    Refutation::unlisted(message, Evidence::path(&kin.path))
        .label("no such file or folder")
        .into()
}
