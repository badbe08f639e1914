//! The lists that a command's word can be looked up in.

use serde::{Deserialize, Serialize};

use crate::base::paths;
use crate::code::manifests::{Defined, Kind, ManifestFile, python_name};
use crate::repo::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum List {
    NpmScript,
    NpmPackage,
    MakeTarget,
    JustRecipe,
    TaskfileTask,
    MiseTask,
    RakeTask,
    ComposerScript,
    PythonTask,
    PythonExtra,
    PythonGroup,
    PythonPackage,
    CargoPackage,
    CargoBin,
    CargoExample,
    CargoFeature,
    Service,
    Container,
    /// The programs that any of the project's packages installs.
    Program,
    /// The programs that dependencies bring.
    Tool,
    /// These two are folders and files, not entries of a manifest.
    GoPackage,
    PythonModule,
}

const PYTHON: &[Kind] = &[
    Kind::Pyproject,
    Kind::SetupCfg,
    Kind::SetupPy,
    Kind::Pipfile,
];
const INSTALLERS: &[Kind] = &[
    Kind::PackageJson,
    Kind::Cargo,
    Kind::Pyproject,
    Kind::SetupCfg,
    Kind::SetupPy,
    Kind::Gemspec,
];

/// Where mise finds tasks that are scripts.
const MISE_FOLDERS: [&str; 5] = [
    "mise-tasks",
    ".mise-tasks",
    "mise/tasks",
    ".mise/tasks",
    ".config/mise/tasks",
];

/// The manifests that hold a list, what they call its entries, and what we do.
pub struct Holder {
    pub kinds: &'static [Kind],
    pub what: Defined,
    pub noun: &'static str,
    /// The names under which a deleted manifest is looked for.
    pub file_names: &'static [&'static str],
}

impl List {
    pub fn holder(self) -> Holder {
        use Defined::{Bin, Container, Example, Feature, Group, Package, Service, Task};
        const COMPOSE: &[&str] = &["docker-compose.yml", "docker-compose.yaml", "compose.yaml"];
        let (kinds, what, noun, file_names): (&[Kind], _, _, &[&str]) = match self {
            List::NpmScript => (&[Kind::PackageJson], Task, "script", &["package.json"]),
            List::NpmPackage => (&[Kind::PackageJson], Package, "package", &[]),
            List::MakeTarget => (
                &[Kind::Make],
                Task,
                "make target",
                &["Makefile", "makefile"],
            ),
            List::JustRecipe => (&[Kind::Just], Task, "recipe", &["justfile", "Justfile"]),
            List::TaskfileTask => (
                &[Kind::Taskfile],
                Task,
                "task",
                &["Taskfile.yml", "Taskfile.yaml"],
            ),
            List::MiseTask => (&[Kind::Mise], Task, "task", &["mise.toml", ".mise.toml"]),
            List::RakeTask => (&[Kind::Rake], Task, "rake task", &["Rakefile"]),
            List::ComposerScript => (&[Kind::Composer], Task, "script", &[]),
            List::PythonTask => (PYTHON, Task, "task", &[]),
            List::PythonExtra => (PYTHON, Feature, "extra", &["setup.py", "setup.cfg"]),
            List::PythonGroup => (PYTHON, Group, "dependency group", &[]),
            List::PythonPackage => (PYTHON, Package, "package", &[]),
            List::PythonModule => (PYTHON, Package, "module", &[]),
            List::CargoPackage => (&[Kind::Cargo], Package, "package", &[]),
            List::CargoBin => (&[Kind::Cargo], Bin, "binary", &[]),
            List::CargoExample => (&[Kind::Cargo], Example, "example", &[]),
            List::CargoFeature => (&[Kind::Cargo], Feature, "feature", &[]),
            List::Service => (&[Kind::Compose], Service, "service", COMPOSE),
            List::Container => (&[Kind::Compose], Container, "container", &[]),
            List::Program => (INSTALLERS, Bin, "program", &[]),
            List::Tool => (
                &[Kind::PackageJson, Kind::Pyproject, Kind::Gemfile],
                Bin,
                "tool",
                &[],
            ),
            List::GoPackage => (&[Kind::GoMod], Package, "package", &[]),
        };
        Holder {
            kinds,
            what,
            noun,
            file_names,
        }
    }

    /// A name as the tool compares it.
    pub fn normalise(self, name: &str) -> String {
        match self {
            List::PythonExtra | List::PythonGroup | List::PythonPackage => python_name(name),
            _ => name.to_owned(),
        }
    }

    /// The paths, from a manifest's folder, at which a file would define the name by itself.
    pub fn implying_paths(self, name: &str) -> Vec<String> {
        let targets = |folder| {
            vec![
                format!("{folder}/{name}.rs"),
                format!("{folder}/{name}/main.rs"),
            ]
        };
        match self {
            List::CargoBin => targets("src/bin"),
            List::CargoExample => targets("examples"),
            List::Program => [
                targets("src/bin"),
                vec![format!("bin/{name}"), format!("exe/{name}")],
            ]
            .concat(),
            List::MiseTask => (MISE_FOLDERS.iter())
                .flat_map(|folder| {
                    ["", ".sh", ".py", ".ts", ".js"]
                        .map(|end| format!("{folder}/{}{end}", name.replace(':', "/")))
                })
                .collect(),
            // make is content with a file that exists, and builds a program from its source.
            List::MakeTarget => ["", ".c", ".cc", ".cpp"]
                .map(|end| format!("{name}{end}"))
                .into(),
            List::NpmScript if name == "start" => vec!["server.js".to_owned()],
            _ => Vec::new(),
        }
    }

    /// Does the name work in this manifest's folder although the manifest does not list it?
    pub fn is_implied(self, name: &str, file: &ManifestFile, tree: &Snapshot) -> bool {
        let is_default_bin =
            matches!(self, List::CargoBin | List::Program) && file.short_name() == Some(name);
        let exists = |path: &String| {
            paths::join(file.folder(), path).is_some_and(|path| tree.contains(&path))
        };
        is_default_bin || self.implying_paths(name).iter().any(exists)
    }
}
