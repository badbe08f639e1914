//! The architectures that a member's folders and file names show.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::order::Order;
use crate::base::paths;
use crate::code::app::names;
use crate::context::codebase::Pattern;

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
const FEATURE_FILES: [&str; 11] = [
    "models",
    "views",
    "urls",
    "apps",
    "controller",
    "service",
    "module",
    "router",
    "routes",
    "handler",
    "repository",
];
const FEWEST_FEATURES: usize = 3;

pub fn of(member: &str, files: &[&str]) -> Vec<Pattern> {
    let mut folders = Vec::from_iter(super::folders(member, files));
    folders.order_by_key(|folder| folder.matches('/').count());
    let lower: Vec<_> = folders
        .iter()
        .map(|folder| paths::name(folder).to_lowercase())
        .collect();
    // Deep under `controller/` may lie only the things that controllers use.
    let is_hollow = |at: usize| {
        let folder = folders[at];
        let is_controller = |path: &&str| {
            paths::parent(path) == folder
                || paths::ancestors(path).any(|it| it == folder)
                    && names::holds(paths::name(path), "controller")
        };
        lower[at] == "controller" && !files.iter().any(is_controller)
    };
    let layer = |names: &&str| {
        let names: Vec<_> = names.split(' ').collect();
        let is_layer = |at: &usize| names.contains(&lower[*at].as_str()) && !is_hollow(*at);
        folders.get((0..lower.len()).find(is_layer)?)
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
                            // `repository.ex` is about a thing called a repository.
                            && names::snake(paths::stem(path)).contains(['_', '.'])
                    })
                    .count()
                    >= 2
            }
            "module per feature" => {
                let around = paths::parent(basis[0]);
                (around == member || matches!(paths::name(around), "src" | "app" | "lib"))
                    && folders
                        .iter()
                        .filter(|folder| paths::parent(folder) == *basis[0])
                        .count()
                        >= FEWEST_FEATURES
            }
            // A Flutter app's routes are its screens.
            "layered MVC" if files.iter().any(|it| it.ends_with(".dart")) && layers.len() == 3 => {
                false
            }
            // Layers lie side by side, or one folder further down as `Http/Controllers` does.
            _ => {
                let top = basis
                    .iter()
                    .map(|it| paths::parent(it))
                    .min_by_key(|it| it.len());
                let is_near = |folder: &&&str| {
                    // ASP.NET keeps an area's controllers in `Areas/Shop/`.
                    let steps = if folder.contains("Areas/") { 3 } else { 2 };
                    paths::ancestors(folder)
                        .take(steps)
                        .any(|it| Some(it) == top)
                };
                basis.iter().all(is_near)
            }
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
    let mut layers = BTreeMap::<&str, BTreeSet<&str>>::new();
    for path in files {
        let stem = paths::stem(path).as_bytes();
        let ends_in = |kind: &&str| {
            stem.len() >= kind.len()
                && stem[stem.len() - kind.len()..].eq_ignore_ascii_case(kind.as_bytes())
        };
        if let Some(kind) = FEATURE_FILES.into_iter().find(ends_in) {
            layers.entry(paths::parent(path)).or_default().insert(kind);
        }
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
