//! Go packages and Python modules, which the tree lists rather than a manifest.

use super::claim::{Claim, Reader};
use super::scope::{Locator, bases};
use super::tools::Proof;
use crate::base::paths::{self, Role};
use crate::code::manifests::{Kind, ManifestFile, without_major};
use crate::docs::Span;
use crate::project::Project;
use crate::repo::File;
use crate::rules::{Evidence, Finding, Witness};

pub fn go_package(
    project: &Project,
    locator: &Locator,
    doc: &str,
    claim: &Claim,
) -> Option<Finding> {
    let (path, version) = claim
        .name
        .text
        .split_once('@')
        .unwrap_or((&claim.name.text, "latest"));
    let path = path.trim_end_matches("/...").trim_end_matches('/');
    let span = Span {
        text: path.to_owned(),
        ..claim.name.clone()
    };
    if let Some(relative) = path.strip_prefix("./") {
        return local_package(project, locator, doc, claim, &span, relative);
    }
    // A fixed version has the layout of its day.
    if !matches!(version, "latest" | "main" | "master") {
        return None;
    }

    let modules = project
        .manifests()
        .iter()
        .filter(|file| file.kind == Kind::GoMod && file.role != Role::Test);
    let owners = modules
        .filter_map(|file| Some((file, file.name.as_ref()?)))
        .filter(|(_, module)| {
            module.text.contains('.') && paths::is_within(path, without_major(&module.text))
        });
    let (file, module) = owners.max_by_key(|(_, module)| without_major(&module.text).len())?;
    let base = without_major(&module.text);
    let rest = path[base.len()..].trim_start_matches('/');
    let (first, after) = rest.split_once('/').unwrap_or((rest, ""));
    let names_major = without_major(&format!("/{first}")).is_empty();
    if names_major && !paths::is_within(path, &module.text) {
        return None;
    }
    let folder = paths::join(file.folder(), if names_major { after } else { rest })?;
    let cited = Evidence::line(&file.path, module.line);
    let finding =
        |message, evidence| Finding::new(doc, &span, message, Witness::ClosedList, evidence);

    if !project.tree.is_folder(&folder) {
        // The part after the module may be another repository's, as under a vanity domain.
        let message = format!("the module has no package `{folder}`");
        return gone(project, doc, &span, &message, &folder).or_else(|| {
            let has_siblings = !paths::parent(&folder).is_empty()
                && project.tree.is_folder(paths::parent(&folder));
            has_siblings.then(|| {
                finding(message, Evidence::path(paths::parent(&folder))).label("no such folder")
            })
        });
    }
    if base != module.text && !names_major {
        let right = paths::join(&module.text, rest);
        let message = format!("the module's path is `{}`", module.text);
        return Some(
            finding(message, cited)
                .label("this fetches an old major version")
                .suggest(right),
        );
    }
    if claim.proof == Proof::Absence
        && !claim.name.text.contains("/...")
        && !is_program(project, &folder)
    {
        let message = format!("`{path}` is not a program");
        return Some(
            finding(message, cited)
                .label("it has no `package main`")
                .suggest(sole_program(project, file)),
        );
    }
    None
}

fn local_package(
    project: &Project,
    locator: &Locator,
    doc: &str,
    claim: &Claim,
    span: &Span,
    relative: &str,
) -> Option<Finding> {
    let from = locator
        .folder(doc, claim)
        .filter(|_| claim.reader != Reader::User && !relative.ends_with(".go"))?;
    let modules = project
        .manifests()
        .iter()
        .filter(|file| file.kind == Kind::GoMod)
        .map(ManifestFile::folder);
    let places: Vec<_> = bases(&from)
        .chain(modules)
        .filter_map(|base| paths::join(base, relative))
        .collect();
    if places.iter().any(|place| {
        project
            .tree
            .real_path(place)
            .is_none_or(|real| project.tree.contains(&real))
    }) {
        return None;
    }
    let message = format!("there is no package `{}`", span.text);
    places
        .iter()
        .find_map(|place| gone(project, doc, span, &message, place))
        .or_else(|| {
            let mut holders = places
                .iter()
                .filter(|place| !project.is_ignored(place))
                .map(|place| paths::parent(place));
            let holder =
                holders.find(|holder| relative.contains('/') && project.tree.is_folder(holder))?;
            let finding = Finding::new(
                doc,
                span,
                message,
                Witness::ClosedList,
                Evidence::path(holder),
            );
            (claim.reader == Reader::Contributor).then(|| finding.label("no such folder"))
        })
}

fn is_program(project: &Project, folder: &str) -> bool {
    let is_source = |file: &&File| file.path.ends_with(".go") && !file.path.ends_with("_test.go");
    let files: Vec<_> = project
        .tree
        .children(folder)
        .filter_map(|path| project.tree.file(path))
        .filter(is_source)
        .collect();
    let declares_main = |_: &str, text: &str| {
        Ok(text
            .lines()
            .any(|line| line.split_whitespace().take(2).eq(["package", "main"])))
    };
    project
        .per_file("go program", &files, declares_main)
        .into_iter()
        .any(|found| found != Ok(false))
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

pub fn python_module(
    project: &Project,
    locator: &Locator,
    doc: &str,
    claim: &Claim,
) -> Option<Finding> {
    let relative = claim.name.text.replace('.', "/");
    let top = relative.split('/').next()?;
    let from = locator.folder(doc, claim).unwrap_or_default();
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
    let is_module = |place: &String| {
        let mut siblings = project.tree.children(paths::parent(place));
        siblings.any(|path| paths::stem(path) == paths::name(place))
    };
    let is_installed = || {
        project
            .manifests()
            .dependencies()
            .any(|(_, dependency)| dependency.name == top.replace('_', "-"))
    };
    if places.iter().any(is_module) || is_installed() {
        return None;
    }
    // A folder such as `app` or `tests` is ours only in a doc about this repository.
    let is_published = project.manifests().product().any(|file| {
        file.package_name()
            .is_some_and(|name| name.replace('-', "_") == top)
    });
    let is_about_us = claim.reader == Reader::Contributor
        || (matches!(claim.reader, Reader::Visitor | Reader::Adopter) && relative != top);
    if !is_published && !is_about_us {
        return None;
    }
    let message = format!("there is no module `{}`", claim.name.text);
    let mut files = places
        .iter()
        .flat_map(|place| [format!("{place}.py"), format!("{place}/__main__.py")]);
    files
        .find_map(|file| gone(project, doc, &claim.name, &message, &file))
        .or_else(|| {
            let mut holders = places
                .iter()
                .filter(|place| !project.is_ignored(&format!("{place}.py")))
                .map(|place| paths::parent(place));
            let holder = holders.find(|holder| {
                relative != top
                    && project
                        .tree
                        .file(&format!("{holder}/__init__.py"))
                        .is_some()
            })?;
            Some(
                Finding::new(
                    doc,
                    &claim.name,
                    message,
                    Witness::ClosedList,
                    Evidence::path(holder),
                )
                .label("not in this package"),
            )
        })
}

/// The finding for a file or folder that a commit deleted.
fn gone(project: &Project, doc: &str, claim: &Span, message: &str, path: &str) -> Option<Finding> {
    let edit = project.history().deletion(path)?;
    let evidence = Evidence::path(path).commit(edit.commit);
    Some(
        Finding::new(doc, claim, message.to_owned(), Witness::History, evidence)
            .label(format!("removed {}", edit.when())),
    )
}
