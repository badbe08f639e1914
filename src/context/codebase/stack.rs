//! The Stack section. It names no dependency's version, so that an update does not change it.

use std::collections::{BTreeMap, BTreeSet};

use super::technologies::technologies;
use super::{Command, Purpose};
use crate::base::order::Order;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::manifests::{Kind, ManifestFile, Requirement, Runtime};
use crate::context::Models;
use crate::context::markdown::{capped, code, folder, found, inferred, place, plain};
use crate::project::Project;
use crate::world::tools::LOCK_FILES;

/// How many commands to build, test and migrate are listed, and how many others.
const MAX_MAIN_COMMANDS: usize = 30;
const MAX_OTHER_COMMANDS: usize = 15;
/// A language with a smaller share of the source files, in per cent, is incidental.
const LANGUAGE_SHARE: usize = 5;

/// The bullet lines of the section.
pub fn stack(project: &Project) -> Vec<String> {
    let (main, others): (Vec<_>, Vec<_>) =
        (project.codebase().commands.iter()).partition(|it| it.purpose != Purpose::Other);
    let languages = languages(project).into_iter();
    let has_entities = !project.codebase().entities.is_empty();
    let technologies = technologies(project).iter();
    let technologies = technologies
        .filter(|it| !it.is_included() || has_entities)
        .map(|it| {
            // A change of driver leaves the database as it was.
            let from = match it.label {
                "Database" => String::new(),
                _ => format!(", from {}", code(&it.dependency.name)),
            };
            // A manifest states that a package is installed, and not what the product does with it.
            let basis = inferred("the dependency", &it.dependency.path, it.dependency.line);
            format!("- {}: {}{from} {basis}", it.label, it.name)
        });
    let parts = [
        capped(
            main.into_iter().map(command),
            MAX_MAIN_COMMANDS,
            "commands of members",
        ),
        languages
            .map(|(name, _)| format!("- Language: {name} [inferred: file extensions]"))
            .collect(),
        runtimes(project),
        technologies.collect(),
        package_managers(project),
        licences(project),
        capped(
            plainest(others).into_iter().map(command),
            MAX_OTHER_COMMANDS,
            "commands",
        ),
    ];
    parts.concat()
}

/// `lint` before `lint:styles`, whichever file or line has them.
fn plainest(mut commands: Vec<&Command>) -> Vec<&Command> {
    commands.order_by_key(|it| (it.name.matches([':', '-', '_']).count(), &it.name));
    commands
}

fn command(command: &Command) -> String {
    let source = match command.is_built_in {
        true => format!(
            "[inferred: the tool's own command for {}]",
            place(&command.path, 1)
        ),
        false => found(&command.path, command.line),
    };
    format!("- {} {source}", command.label())
}

impl Command {
    /// "Command to test, in `web/`: `npm run test`".
    pub fn label(&self) -> String {
        let purpose = match self.purpose {
            Purpose::Build => " to build",
            Purpose::Test => " to test",
            Purpose::Migrate => " to migrate",
            Purpose::Generate => " to generate code",
            Purpose::Other => "",
        };
        let place = match self.folder.as_str() {
            "" => String::new(),
            member => format!(", in {}", folder(member)),
        };
        format!("Command{purpose}{place}: {}", code(&self.name))
    }
}

/// The main licence, and the others that its file names.
fn licences(project: &Project) -> Vec<String> {
    let Some((file, _)) = project.manifests().license() else {
        return Vec::new();
    };
    let stated = file.licenses.iter().enumerate().map(|(at, license)| {
        let label = if at == 0 {
            "Licence"
        } else {
            "Also named in the licence terms"
        };
        let name = plain(license.text.lines().next().unwrap_or_default());
        format!("- {label}: {name} {}", found(&file.path, license.line))
    });
    stated.collect()
}

/// The languages that are not incidental, each with one of its extensions.
pub fn languages(project: &Project) -> Vec<(&'static str, &str)> {
    let mut counts = BTreeMap::<_, (usize, &str)>::new();
    let files = project.tree.files().iter();
    for file in files.filter(|file| file.role == Role::Product) {
        let extension = paths::extension(&file.path);
        let is_in_shell = || super::shape::is_in_shell(project, &file.path);
        // The runners that Flutter generates for desktops are all the C++ that most apps have.
        if let Some(language) = language(extension).filter(|it| *it != "C++" || !is_in_shell()) {
            counts.entry(language).or_insert((0, extension)).0 += 1;
        }
    }
    let total: usize = counts.values().map(|(count, _)| count).sum();
    counts.retain(|_, (count, _)| *count * 100 >= total * LANGUAGE_SHARE);
    counts
        .into_iter()
        .map(|(name, (_, extension))| (name, extension))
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
        "clj" => "Clojure",
        "erl" => "Erlang",
        "fs" => "F#",
        "hs" => "Haskell",
        "pm" => "Perl",
        _ => return None,
    })
}

/// For each runtime, where its outermost minimum or pin is stated. The number is left to that
/// place, since routine upgrades would make the file stale.
fn runtimes(project: &Project) -> Vec<String> {
    let members = super::shape::members(project);
    // A helper script or a platform's shell may need a runtime that the product does not.
    let is_of_product = |file: &&ManifestFile| {
        let folder = file.folder();
        folder.is_empty()
            || members
                .binary_search_by_key(&folder, |it| it.folder())
                .is_ok()
    };
    let files = project.manifests().product().filter(is_of_product);
    let mut stated: Vec<_> = files
        .flat_map(|file| file.requirements.iter().map(move |stated| (file, stated)))
        .collect();
    let main = project.manifests().root().map(ManifestFile::folder);
    stated.order_by_key(|(file, stated)| {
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
        (seen.insert(runtime) && has_source(project, runtime)).then(|| {
            format!(
                "- Runtime: {} {}",
                runtime.title(),
                found(&file.path, stated.line)
            )
        })
    };
    stated.into_iter().filter_map(line).collect()
}

/// Is there anything for it to run? A version may be pinned for a tool alone.
fn has_source(project: &Project, runtime: Runtime) -> bool {
    let extensions = match runtime {
        Runtime::Node => "js jsx mjs cjs ts tsx mts cts vue svelte astro coffee",
        Runtime::Python => "py",
        Runtime::Rust => "rs",
        Runtime::Go => "go",
        Runtime::Ruby => "rb",
        Runtime::Php => "php",
        Runtime::Java => "java kt scala groovy clj",
        Runtime::Swift => "swift",
        Runtime::Dotnet => "cs fs vb",
        Runtime::Dart | Runtime::Flutter => "dart",
        Runtime::Elixir => "ex",
        Runtime::CMake | Runtime::Terraform | Runtime::Ansible => return true,
    };
    project.tree.files().iter().any(|file| {
        file.role == Role::Product
            && listed(extensions, paths::extension(&file.path))
            && !super::shape::is_in_shell(project, &file.path)
    })
}

/// The package manager of a manifest, or else of the workspace around it.
pub fn manager_above(project: &Project, file: &ManifestFile) -> Option<String> {
    let above = project.manifests().above(file.folder());
    let mut kin = above.filter(|other| other.kind.ecosystem() == file.kind.ecosystem());
    kin.find_map(|other| package_manager(project, other))
        .map(|(name, _)| name)
}

fn package_managers(project: &Project) -> Vec<String> {
    let manifests = project.manifests();
    let mut managers = BTreeMap::new();
    for file in manifests
        .in_folder("")
        .iter()
        .chain(super::shape::members(project))
    {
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
        Kind::Dotnet => "nuget",
        Kind::Pubspec => "pub",
        Kind::Mix => "mix",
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
        .filter(|(.., of)| Kind::of(of).and_then(Kind::ecosystem) == file.kind.ecosystem());
    locks.find_map(|(lock, name, _)| {
        let path = paths::join(file.folder(), lock)?;
        project
            .tree
            .file(&path)
            .map(|_| ((*name).to_owned(), found(&path, 1)))
    })
}
