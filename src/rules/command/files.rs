//! Go packages and Python modules, which the tree lists rather than a manifest.

use serde::{Deserialize, Serialize};

use super::claim::{Audience, Call};
use super::scope::{Locator, bases};
use super::tools::Proof;
use crate::base::paths::{self, Role};
use crate::code::manifests::{Kind, ManifestFile, without_major};
use crate::docs::Claim;
use crate::project::Project;
use crate::repo::File;
use crate::rules::resolve::Absence;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};

pub fn go_package(project: &Project, locator: &Locator, claim: &Claim<Call>) -> Verdict {
    let (path, version) = claim
        .text()
        .split_once('@')
        .unwrap_or((claim.text(), "latest"));
    let path = path.trim_end_matches("/...").trim_end_matches('/');
    let refuted = |refutation: Refutation| refutation.at(claim.span.part(path)).into();
    if let Some(relative) = path.strip_prefix("./") {
        return local_package(project, locator, claim, relative, refuted);
    }
    // `go install …@v1.2.0` is about that release, whose folders may have been others.
    Reason::Past.unless(matches!(version, "latest" | "main" | "master"))?;
    let modules = project
        .manifests()
        .iter()
        .filter(|file| file.kind == Kind::GoMod && file.role != Role::Test);
    let owners = modules.filter_map(|file| Some((file, file.name.as_ref()?)));
    let owners = owners.filter(|(_, module)| {
        module.text.contains('.') && paths::is_within(path, without_major(&module.text))
    });
    let (file, module) = owners
        // Several major versions may live side by side.
        .max_by_key(|(_, module)| {
            let is_named = paths::is_within(path, &module.text);
            (without_major(&module.text).len(), is_named, &module.text)
        })
        .ok_or(Reason::AnothersName)?;
    let base = without_major(&module.text);
    let rest = path[base.len()..].trim_start_matches('/');
    let (first, after) = rest.split_once('/').unwrap_or((rest, ""));
    let names_major = without_major(&format!("/{first}")).is_empty();
    Reason::Past.when(names_major && !paths::is_within(path, &module.text))?;
    let folder = paths::join(file.folder(), if names_major { after } else { rest })
        .ok_or(Reason::AnothersName)?;
    let cited = Evidence::line(&file.path, module.line);

    if !project.tree.is_folder(&folder) {
        // Under a vanity domain, `example.org/kiln/tools` may be another repository. So the folder
        // is missed only if a commit deleted it, or if its parent is a folder below the root.
        let holder = Some(paths::parent(&folder))
            .filter(|holder| !holder.is_empty() && project.tree.is_folder(holder));
        let message = format!("the module has no package `{folder}`");
        return refuted(absent(
            project,
            message,
            [folder.clone()],
            holder,
            "no such folder",
        )?);
    }
    if base != module.text && !names_major {
        let meant = paths::join(&module.text, rest);
        // A doc that also gives the command for today's major version offers the old one on purpose.
        let fetches_it = |line: &str| {
            let mut words = line.split([' ', '@', '`']);
            words.any(|word| word == "go") && words.any(|word| Some(word) == meant.as_deref())
        };
        let text = project.text(&claim.doc).and_then(Result::ok);
        Reason::Past.when(text.is_some_and(|text| text.lines().any(fetches_it)))?;
        let refutation =
            Refutation::unlisted(format!("the module's path is `{}`", module.text), cited);
        return refuted(
            refutation
                .label("this fetches an old major version")
                .suggest(meant),
        );
    }
    if claim.proof == Proof::Absence
        && !claim.text().contains("/...")
        && !is_program(project, &folder)
    {
        let refutation = Refutation::unlisted(format!("`{path}` is not a program"), cited);
        return refuted(
            refutation
                .label("it has no `package main`")
                .guess(sole_program(project, file)),
        );
    }
    holds(cited)
}

fn local_package(
    project: &Project,
    locator: &Locator,
    claim: &Claim<Call>,
    relative: &str,
    refuted: impl Fn(Refutation) -> Verdict,
) -> Verdict {
    let from = locator
        .folder(claim)
        .filter(|_| claim.audience != Audience::User && !relative.ends_with(".go"))
        .ok_or(Reason::ReadersProject)?;
    let modules = project
        .manifests()
        .iter()
        .filter(|file| file.kind == Kind::GoMod)
        .map(ManifestFile::folder);
    let places: Vec<_> = bases(&from)
        .chain(modules)
        .filter_map(|base| paths::join(base, relative))
        .collect();
    if let Some(place) = places.iter().find(|place| {
        project
            .tree
            .real_path(place)
            .is_none_or(|real| project.tree.contains(&real))
    }) {
        return holds(Evidence::path(place));
    }
    let is_listed = claim.audience == Audience::Contributor && relative.contains('/');
    let mut holders = places
        .iter()
        .filter(|place| is_listed && !project.is_ignored(place))
        .map(|place| paths::parent(place));
    let holder = holders.find(|holder| project.tree.is_folder(holder));
    refuted(absent(
        project,
        format!("there is no package `./{relative}`"),
        places.clone(),
        holder,
        "no such folder",
    )?)
}

fn is_program(project: &Project, folder: &str) -> bool {
    let is_source = |file: &&File| file.path.ends_with(".go") && !file.path.ends_with("_test.go");
    let files: Vec<_> = project
        .tree
        .children(folder)
        .filter_map(|path| project.tree.file(path))
        .filter(is_source)
        .collect();
    let packages = project.per_file("go package", &files, |_, text| Ok(GoFile::read(text)));
    let has = |kind| packages.contains(&Ok(kind));
    // A folder has one package, so a `main` beside a library is a generator that is run by hand.
    packages.iter().any(Result::is_err) || has(GoFile::Main) && !has(GoFile::Library)
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum GoFile {
    Main,
    Library,
    /// It is left out of some builds, or of all.
    Aside,
}

impl GoFile {
    fn read(text: &str) -> Self {
        let is_constraint =
            |line: &&str| line.starts_with("//go:build") || line.starts_with("// +build");
        let constraint = text.lines().find(is_constraint);
        let is_main =
            (text.lines()).any(|line| line.split_whitespace().take(2).eq(["package", "main"]));
        match constraint {
            Some(line) if line.ends_with(" ignore") || !is_main => Self::Aside,
            _ if is_main => Self::Main,
            _ => Self::Library,
        }
    }
}

/// The import path of a module's only program under `cmd/`.
fn sole_program(project: &Project, module: &ManifestFile) -> Option<String> {
    let commands = paths::join(module.folder(), "cmd")?;
    let programs: Vec<_> = project
        .tree
        .children(&commands)
        .filter(|folder| is_program(project, folder))
        .collect();
    let [only] = programs[..] else { return None };
    Some(format!(
        "{}/cmd/{}",
        module.package_name()?,
        paths::name(only)
    ))
}

pub fn python_module(project: &Project, locator: &Locator, claim: &Claim<Call>) -> Verdict {
    let relative = claim.text().replace('.', "/");
    let top = relative.split('/').next().unwrap_or_default();
    let from = locator.folder(claim).unwrap_or_default();
    let packages = project
        .manifests()
        .product()
        .filter(|file| claim.list.holder().kinds.contains(&file.kind));
    let folders: Vec<_> = bases(&from)
        .chain(packages.map(ManifestFile::folder))
        .collect();
    let roots: Vec<_> = folders
        .iter()
        .flat_map(|folder| ["", "src"].map(|below| paths::join(folder, below)))
        .flatten()
        .collect();

    let places: Vec<_> = roots
        .iter()
        .filter_map(|root| paths::join(root, &relative))
        .collect();
    let mut siblings = places
        .iter()
        .flat_map(|place| project.tree.children(paths::parent(place)));
    if let Some(module) = siblings.find(|path| paths::stem(path) == paths::name(&relative)) {
        return holds(Evidence::path(module));
    }
    Reason::AnothersName.when(
        project
            .manifests()
            .dependencies()
            .any(|(_, dependency)| dependency.name == top.replace('_', "-")),
    )?;
    // A folder such as `app` or `tests` is ours only in a doc about this repository.
    let is_published = project.manifests().product().any(|file| {
        file.package_name()
            .is_some_and(|name| name.replace('-', "_") == top)
    });
    let is_about_us = claim.audience == Audience::Contributor
        || matches!(claim.audience, Audience::Visitor | Audience::Adopter) && relative != top;
    Reason::ReadersProject.unless(is_published || is_about_us)?;
    let mut holders = places
        .iter()
        .filter(|place| relative != top && !project.is_ignored(&format!("{place}.py")))
        .map(|place| paths::parent(place));
    let holder = holders.find(|holder| project.tree.contains(&format!("{holder}/__init__.py")));
    let files = places
        .iter()
        .flat_map(|place| [format!("{place}.py"), format!("{place}/__main__.py")]);
    absent(
        project,
        format!("there is no module `{}`", claim.text()),
        files,
        holder,
        "not in this package",
    )?
    .into()
}

/// The commit that deleted one of the places, or else the listing of the folder that would hold it.
fn absent(
    project: &Project,
    message: String,
    places: impl IntoIterator<Item = String>,
    holder: Option<&str>,
    label: &str,
) -> Result<Refutation, Reason> {
    match places
        .into_iter()
        .find_map(|path| Some((project.history().deletion(&path)?, path)))
    {
        Some((edit, path)) => Ok(Absence::deleted(project, &path, &edit).refutation(message)),
        None => Ok(
            Refutation::unlisted(message, Evidence::path(holder.ok_or(Reason::OpenList)?))
                .label(label),
        ),
    }
}
