//! The Stack section. It names no dependency's version, so that an update does not change it.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::paths::{self, Role};
use crate::code::manifests::technologies::GROUPS;
use crate::code::manifests::{Defined, Ecosystem, Kind, ManifestFile, Requirement};
use crate::context::markdown::{code, found, plain};
use crate::project::Project;

/// How many commands of one manifest are listed.
const MAX_COMMANDS: usize = 20;
/// A language with a smaller share of the source files, in per cent, is incidental.
const LANGUAGE_SHARE: usize = 5;

/// Lock files, and the package manager that writes each.
const LOCK_FILES: [(&str, Ecosystem, &str); 9] = [
    ("pnpm-lock.yaml", Ecosystem::Npm, "pnpm"),
    ("yarn.lock", Ecosystem::Npm, "yarn"),
    ("bun.lock", Ecosystem::Npm, "bun"),
    ("bun.lockb", Ecosystem::Npm, "bun"),
    ("package-lock.json", Ecosystem::Npm, "npm"),
    ("uv.lock", Ecosystem::Python, "uv"),
    ("poetry.lock", Ecosystem::Python, "poetry"),
    ("pdm.lock", Ecosystem::Python, "pdm"),
    ("Pipfile.lock", Ecosystem::Python, "pipenv"),
];

/// The bullet lines of the section.
pub fn stack(project: &Project) -> Vec<String> {
    let license = project.manifests().license().map(|(file, license)| {
        format!(
            "- Licence: {} {}",
            plain(license.text.lines().next().unwrap_or_default()),
            found(&file.path, license.line)
        )
    });
    let parts = [
        languages(project),
        runtimes(project),
        technologies(project),
        package_managers(project),
    ];
    parts
        .into_iter()
        .flatten()
        .chain(license)
        .chain(commands(project))
        .collect()
}

fn languages(project: &Project) -> Vec<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    for file in project
        .tree
        .files()
        .iter()
        .filter(|file| file.role == Role::Product)
    {
        if let Some(language) = language(paths::extension(&file.path)) {
            *counts.entry(language).or_default() += 1;
        }
    }
    let total: usize = counts.values().sum();
    counts.retain(|_, count| *count * 100 >= total * LANGUAGE_SHARE);
    counts
        .keys()
        .map(|name| format!("- Language: {name} [inferred: file extensions]"))
        .collect()
}

fn language(extension: &str) -> Option<&'static str> {
    Some(match extension {
        "ts" | "tsx" | "mts" | "cts" => "TypeScript",
        "js" | "jsx" | "mjs" | "cjs" => "JavaScript",
        "py" => "Python",
        "rs" => "Rust",
        "go" => "Go",
        "rb" => "Ruby",
        "php" => "PHP",
        "java" => "Java",
        "kt" => "Kotlin",
        "swift" => "Swift",
        "c" => "C",
        "cc" | "cpp" | "cxx" => "C++",
        "cs" => "C#",
        "dart" => "Dart",
        "ex" => "Elixir",
        "lua" => "Lua",
        "scala" => "Scala",
        "sh" | "bash" => "Shell",
        "zig" => "Zig",
        _ => return None,
    })
}

/// For each runtime, where its outermost minimum or pin is stated. The number is left to that
/// place, since routine upgrades would make the file stale.
fn runtimes(project: &Project) -> Vec<String> {
    let files = project.manifests().product();
    let mut stated: Vec<_> = files
        .flat_map(|file| file.requirements.iter().map(move |stated| (file, stated)))
        .collect();
    let main = project.manifests().root().map(ManifestFile::folder);
    stated.sort_by_key(|(file, stated)| {
        (
            stated.runtime,
            !file.folder().is_empty(),
            Some(file.folder()) != main,
            stated.pinned,
        )
    });
    let mut seen = BTreeSet::new();
    let line = |(file, stated): (&ManifestFile, &Requirement)| {
        let runtime = stated.runtime;
        seen.insert(runtime).then(|| {
            format!(
                "- Runtime: {} {}",
                runtime.title(),
                found(&file.path, stated.line)
            )
        })
    };
    stated.into_iter().filter_map(line).collect()
}

fn technologies(project: &Project) -> Vec<String> {
    // Sorted by name, so that a prefix is a range. A container's image yields to a driver.
    let mut declared: Vec<_> = project.manifests().dependencies().collect();
    declared.sort_by_key(|(_, dependency)| &dependency.name);
    let mut lines = Vec::new();
    for (label, counts_dev, table) in GROUPS {
        for (name, packages) in table {
            let matching = packages.split(' ').flat_map(|package| {
                let prefix = package.strip_suffix('*');
                let start = declared
                    .partition_point(|(_, found)| found.name.as_str() < prefix.unwrap_or(package));
                let matches = move |name: &str| {
                    prefix.map_or(name == package, |prefix| name.starts_with(prefix))
                };
                declared[start..]
                    .iter()
                    .take_while(move |(_, found)| matches(&found.name))
            });
            let best = matching
                .filter(|(_, found)| counts_dev || !found.dev)
                .min_by_key(|(file, _)| (file.kind == Kind::Compose, file.folder()));
            lines.extend(best.map(|(file, dependency)| {
                format!(
                    "- {label}: {name}, from {} {}",
                    code(&dependency.name),
                    found(&file.path, dependency.line)
                )
            }));
        }
    }
    lines
}

fn package_managers(project: &Project) -> Vec<String> {
    let manifests = project.manifests();
    let mut managers = BTreeMap::new();
    for file in manifests.in_folder("").iter().chain(manifests.members()) {
        if let Some((name, citation)) = package_manager(project, file) {
            managers.entry(name).or_insert(citation);
        }
    }
    managers
        .iter()
        .map(|(name, citation)| format!("- Package manager: {} {citation}", plain(name)))
        .collect()
}

/// The tool that manages a manifest, and the citation for it.
fn package_manager(project: &Project, file: &ManifestFile) -> Option<(String, String)> {
    let only = match file.kind {
        Kind::Cargo => "cargo",
        Kind::GoMod => "go modules",
        Kind::Gemfile => "bundler",
        Kind::Composer => "composer",
        Kind::Maven => "maven",
        Kind::Gradle => "gradle",
        Kind::Swift => "swift package manager",
        _ => "",
    };
    if !only.is_empty() {
        return Some((only.to_owned(), found(&file.path, 1)));
    }
    if let Some(named) = &file.package_manager {
        return Some((named.text.clone(), found(&file.path, named.line)));
    }
    let mut locks = LOCK_FILES
        .iter()
        .filter(|(_, ecosystem, _)| Some(*ecosystem) == file.kind.ecosystem());
    locks.find_map(|(lock, _, name)| {
        let path = paths::join(file.folder(), lock)?;
        project
            .tree
            .file(&path)
            .map(|_| ((*name).to_owned(), found(&path, 1)))
    })
}

/// What can be run at the root.
fn commands(project: &Project) -> Vec<String> {
    let mut lines = Vec::new();
    for file in project.manifests().in_folder("") {
        let runner = match (file.kind, paths::name(&file.path)) {
            (Kind::PackageJson, _) => {
                let mut managers = project
                    .manifests()
                    .in_folder("")
                    .iter()
                    .filter(|other| other.kind.ecosystem() == file.kind.ecosystem());
                let manager = managers.find_map(|other| package_manager(project, other));
                format!("{} run", manager.map_or("npm".to_owned(), |(name, _)| name))
            }
            (Kind::Make, "Makefile" | "makefile" | "GNUmakefile") => "make".to_owned(),
            (Kind::Just, name) if !name.ends_with(".just") => "just".to_owned(),
            (Kind::Taskfile, _) => "task".to_owned(),
            (Kind::Mise, _) => "mise run".to_owned(),
            (Kind::Rake, _) => "rake".to_owned(),
            (Kind::Composer, _) => "composer run".to_owned(),
            (Kind::Pipfile, _) => "pipenv run".to_owned(),
            (Kind::Pyproject, _)
                if project
                    .manifests()
                    .dependencies()
                    .any(|(_, found)| found.name == "poethepoet") =>
            {
                "poe".to_owned()
            }
            _ => continue,
        };
        let mut seen = BTreeSet::new();
        let mut tasks = file
            .defined(Defined::Task)
            .filter(|task| is_typed(&task.name) && seen.insert(&task.name));
        for task in tasks.by_ref().take(MAX_COMMANDS) {
            lines.push(format!(
                "- Command: {} {}",
                code(&format!("{runner} {}", task.name)),
                found(&file.path, task.line)
            ));
        }
        lines.extend(tasks.next().map(|task| {
            format!(
                "- There are more {} commands {}",
                code(&runner),
                found(&file.path, task.line)
            )
        }));
    }
    lines
}

/// Is this a task that people run, rather than a file, a private step or a life-cycle hook?
fn is_typed(name: &str) -> bool {
    const HOOKS: [&str; 5] = [
        "prepare",
        "prepack",
        "prepublishOnly",
        "preinstall",
        "postinstall",
    ];
    !(name.contains(['/', '.'])
        || name.starts_with('_')
        || name.starts_with("post-")
        || HOOKS.contains(&name))
}
