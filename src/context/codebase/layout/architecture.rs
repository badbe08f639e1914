//! The architectures that a member's folders and file names show.

use std::collections::{BTreeMap, BTreeSet};

use crate::code::evidence::names;
use crate::context::codebase::Pattern;
use crate::paths;
use crate::text::listed;

/// Each architecture, and its layers. A layer is a folder with one of these names.
const LAYERED: [(&str, &[&str]); 7] = [
    (
        "layered MVC",
        &["controllers controller", "models model entities entity"],
    ),
    (
        "layered MVC",
        &[
            "routes routers handlers",
            "services service",
            "models model entities",
        ],
    ),
    (
        "MVVM",
        &["viewmodels viewmodel view_models", "views view ui screens"],
    ),
    ("hexagonal or clean", &["ports port", "adapters adapter"]),
    (
        "hexagonal or clean",
        &[
            "domain",
            "infrastructure infra",
            "application usecases usecase use_cases use-cases",
        ],
    ),
    ("repository", &["repositories repository repos dao"]),
    ("module per feature", &["features"]),
];
/// Files that each feature has when a project is divided by feature.
const FEATURE_FILES: &str = "models views urls controller service module router routes handler";
const FEWEST_FEATURES: usize = 3;

pub fn of(member: &str, files: &[&str]) -> Vec<Pattern> {
    let mut folders: Vec<_> = files
        .iter()
        .flat_map(|path| paths::ancestors(path))
        .filter(|folder| folder.len() > member.len())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    folders.sort_by_key(|folder| folder.matches('/').count());
    let layer = |names: &&str| {
        folders
            .iter()
            .find(|folder| listed(names, &paths::name(folder).to_lowercase()))
    };
    let mut found = BTreeMap::new();
    for (name, layers) in LAYERED {
        let basis: Option<Vec<_>> = layers.iter().map(layer).collect();
        // `repos/` may as well hold code about git.
        let is_borne_out = |basis: &Vec<&&str>| match name {
            "repository" => {
                files
                    .iter()
                    .filter(|path| {
                        paths::is_within(path, basis[0])
                            && names::has_word(paths::name(path), "repository repo dao")
                    })
                    .count()
                    >= 2
            }
            "module per feature" => {
                folders
                    .iter()
                    .filter(|folder| paths::parent(folder) == *basis[0])
                    .count()
                    >= FEWEST_FEATURES
            }
            _ => true,
        };
        if let Some(basis) = basis.filter(is_borne_out) {
            found
                .entry(name)
                .or_insert(basis.iter().map(|folder| format!("{folder}/")).collect());
        }
    }
    if let Some(folder) = home_of_features(files) {
        found.entry("module per feature").or_insert(vec![
            format!("{folder}/*/").trim_start_matches('/').to_owned(),
        ]);
    }
    found
        .into_iter()
        .map(|(name, basis)| Pattern {
            name: name.into(),
            member: member.into(),
            basis,
        })
        .collect()
}

/// The folder whose subfolders each have several layers of their own.
fn home_of_features<'a>(files: &[&'a str]) -> Option<&'a str> {
    let mut layers = BTreeMap::<&str, BTreeSet<String>>::new();
    for path in files {
        let snake = names::snake(paths::stem(path));
        let kind = snake
            .rsplit('_')
            .next()
            .filter(|kind| listed(FEATURE_FILES, kind) || *kind == "repository" || *kind == "apps");
        layers
            .entry(paths::parent(path))
            .or_default()
            .extend(kind.map(str::to_owned));
    }
    let mut features = BTreeMap::<_, usize>::new();
    for (folder, _) in layers.iter().filter(|(_, kinds)| kinds.len() >= 2) {
        *features.entry(paths::parent(folder)).or_default() += 1;
    }
    features
        .into_iter()
        .find(|(_, count)| *count >= FEWEST_FEATURES)
        .map(|(folder, _)| folder)
}
