//! What the list of paths shows by itself.

mod architecture;
mod modules;
mod tests;

pub use modules::is_entry;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Cited, Convention, Coverage, Pattern, Tests, conventions, locales};
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::cache::Key;
use crate::code::syntax::Language;
use crate::code::{self, app};
use crate::project::Project;
use crate::repo::File;

const DECISION_FOLDERS: &str = "adr adrs decisions decision-records architecture-decisions rfcs";

#[derive(Serialize, Deserialize)]
pub struct Layout {
    pub locales: Vec<Cited>,
    pub architecture: Vec<Pattern>,
    pub modules: Vec<Cited>,
    pub conventions: Vec<Convention>,
    pub tests: Tests,
    pub decisions: Vec<Cited>,
    /// Its `files` are those that there are to read.
    pub coverage: Coverage,
}

pub fn of(project: &Project) -> Layout {
    // The context is no input to itself.
    let files: Vec<_> = project
        .tree
        .files()
        .iter()
        .filter(|file| !file.path.starts_with(".claude/"))
        .collect();
    let paths: Vec<_> = files
        .iter()
        .map(|file| (&file.path, file.kind as u8))
        .collect();
    let mut members: Vec<_> = project
        .manifests()
        .members()
        .iter()
        .filter(|member| super::shape::is_package(project, member))
        .map(|member| member.folder())
        .collect();
    members.retain(|folder| !folder.is_empty());
    members.sort_unstable();
    let shells = super::shape::shells(project);
    project.cache.memo(
        Key::new("codebase layout", (&paths, &members, &shells)),
        || read(&files, &members, &shells),
    )
}

fn read(files: &[&File], members: &[&str], shells: &[String]) -> Layout {
    let with_role = |role| {
        files
            .iter()
            .filter(move |file| file.role == role)
            .map(|file| file.path.as_str())
    };
    let is_visible = |path: &&str| !path.starts_with('.') && !path.contains("/.");
    let programs = |role| {
        with_role(role).filter(is_visible).filter_map(|path| {
            Some((
                path,
                Language::of(path).filter(|language| language.is_program())?,
            ))
        })
    };
    let product: Vec<_> = programs(Role::Product)
        .filter(|(path, _)| !app::is_migration(path))
        .collect();
    let tests: Vec<_> = programs(Role::Test).collect();

    let mut by_member = BTreeMap::<&str, Vec<&str>>::new();
    for (path, _) in &product {
        let member = paths::ancestors(path)
            .filter(|folder| members.binary_search(folder).is_ok())
            .last();
        by_member
            .entry(member.unwrap_or_default())
            .or_default()
            .push(path);
    }
    let is_ours =
        |path: &&str| !paths::ancestors(path).any(|it| shells.iter().any(|shell| shell == it));
    let named = product.iter().map(|(path, _)| *path).filter(is_ours);
    Layout {
        locales: locales::of_paths(with_role(Role::Product).filter(is_ours)),
        architecture: by_member
            .iter()
            .flat_map(|(member, paths)| architecture::of(member, paths))
            .collect(),
        modules: modules::of(&by_member),
        conventions: file_naming(named).chain(tests::naming(&tests)).collect(),
        tests: tests::of(&tests, files),
        decisions: decisions(files),
        coverage: Coverage {
            files: files
                .iter()
                .filter(|file| file.role == Role::Product && code::is_source(file))
                .count(),
            tests: with_role(Role::Test).count(),
            examples: with_role(Role::Example).count() + with_role(Role::Docs).count(),
            vendored: with_role(Role::Vendored).count(),
            unread: 0,
        },
    }
}

fn file_naming<'a>(files: impl Iterator<Item = &'a str>) -> impl Iterator<Item = Convention> {
    let mut by_extension = BTreeMap::<_, Vec<_>>::new();
    // Declarations are named after what they declare.
    for path in files.filter(|path| !path.ends_with(".d.ts")) {
        by_extension
            .entry(paths::extension(path))
            .or_default()
            .extend(paths::name(path).split('.').next());
    }
    by_extension.into_iter().filter_map(|(extension, names)| {
        let style = conventions::usual_style(names.into_iter())?;
        Some(Convention {
            subject: format!("Names of .{extension} files"),
            style: style.into(),
        })
    })
}

fn decisions(files: &[&File]) -> Vec<Cited> {
    let records = files.iter().filter(|file| {
        matches!(file.role, Role::Product | Role::Docs) && paths::extension(&file.path) == "md"
    });
    let records = records.filter(|file| {
        listed(
            DECISION_FOLDERS,
            &paths::name(paths::parent(&file.path)).to_lowercase(),
        )
    });
    super::distinct(
        records
            .map(|file| Cited::new(paths::parent(&file.path), &file.path, 1))
            .collect(),
    )
}

/// The folders below a member's root that hold these files, at any depth.
fn folders<'a>(member: &str, files: &[&'a str]) -> BTreeSet<&'a str> {
    let mut folders = BTreeSet::new();
    for neighbours in files.chunk_by(|a, b| paths::parent(a) == paths::parent(b)) {
        for folder in paths::ancestors(neighbours[0]) {
            if folder.len() <= member.len() || !folders.insert(folder) {
                break;
            }
        }
    }
    folders
}
