//! The lists that a command's word can be looked up in.

use serde::{Deserialize, Serialize};

use crate::base::paths;
use crate::base::text::listed;
use crate::code::manifests::{Defined, Kind, ManifestFile, python_name};
use crate::repo::Snapshot;
use crate::world::tools::{IMPLICIT_SCRIPTS, MAKE_SOURCES, MISE_FOLDERS};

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
    DenoTask,
    HatchEnvironment,
    HatchScript,
    GradleProject,
    GradleTask,
    MixTask,
    MelosScript,
    DartPackage,
    NugetPackage,
    DotnetFramework,
    CmakeOption,
    CmakeTarget,
    /// The programs that any of the project's packages installs.
    Program,
    /// The programs that dependencies bring.
    Tool,
    /// The rest are told from folders and files, and not from the entries of a manifest.
    GoPackage,
    PythonModule,
    CmakeSource,
    DotnetProject,
    RemoteMethod,
    PackageManager,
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
    Kind::Pubspec,
];
const HATCH: &[Kind] = &[Kind::Pyproject, Kind::Hatch];

/// Which manifests hold a list, which kind of definition its entries are, and the word for one in a
/// message.
pub struct Holder {
    pub kinds: &'static [Kind],
    pub what: Defined,
    pub noun: &'static str,
    /// The names under which a deleted manifest is looked for.
    pub file_names: &'static [&'static str],
}

impl List {
    pub fn holder(self) -> Holder {
        use Defined::{
            Bin, Container, Environment, Example, Feature, Framework, Group, Module, Package,
            Script, Service, Setting, Task,
        };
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
            List::DenoTask => (
                &[Kind::Deno, Kind::PackageJson],
                Task,
                "task",
                &["deno.json"],
            ),
            List::HatchEnvironment => (HATCH, Environment, "environment", &["hatch.toml"]),
            List::HatchScript => (HATCH, Script, "script", &["hatch.toml"]),
            List::GradleProject => (&[Kind::Gradle], Module, "subproject", &[]),
            List::GradleTask => (&[Kind::Gradle], Task, "task", &[]),
            List::MixTask => (&[Kind::Mix], Task, "task", &[]),
            List::MelosScript => (
                &[Kind::Melos, Kind::Pubspec],
                Script,
                "script",
                &["melos.yaml"],
            ),
            List::DartPackage => (&[Kind::Pubspec], Package, "package", &[]),
            List::NugetPackage | List::DotnetProject => (&[Kind::Dotnet], Package, "package", &[]),
            List::DotnetFramework => (
                &[Kind::Dotnet, Kind::DotnetProps],
                Framework,
                "target framework",
                &[],
            ),
            List::CmakeOption => (&[Kind::CMake], Setting, "option", &[]),
            List::CmakeTarget | List::CmakeSource => (&[Kind::CMake], Task, "target", &[]),
            List::RemoteMethod | List::PackageManager => (&[], Package, "name", &[]),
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

    /// Do all the project's manifests add to one list, wherever they lie?
    pub fn is_pooled(self) -> bool {
        matches!(
            self,
            List::GradleTask
                | List::NugetPackage
                | List::DartPackage
                | List::DotnetFramework
                | List::CmakeOption
                | List::CmakeTarget
        )
    }

    /// Does each package of a Cargo workspace have its own?
    pub fn is_cargo_part(self) -> bool {
        matches!(
            self,
            List::CargoBin | List::CargoExample | List::CargoFeature
        )
    }

    /// The folders, from a manifest's own, whose files each define a name by themselves.
    fn implying_folders(self) -> &'static str {
        match self {
            List::CargoBin | List::Program => "src/bin",
            List::CargoExample => "examples",
            List::MiseTask => MISE_FOLDERS,
            List::MixTask => "lib/mix/tasks",
            _ => "",
        }
    }

    /// The name that a file defines by its path: `demo` for `examples/demo.rs`.
    pub fn implied_by(self, path: &str, home: &ManifestFile) -> Option<String> {
        let relative = paths::relative(home.folder(), path);
        let mut folders = self.implying_folders().split_whitespace();
        let inside = folders.find_map(|folder| relative.strip_prefix(folder)?.strip_prefix('/'))?;
        let (folder, stem) = (paths::parent(inside), paths::stem(inside));
        match self {
            List::MixTask => Some(paths::join(folder, stem)?.replace('/', ".")),
            List::MiseTask if stem == "_default" => Some(folder.replace('/', ":")),
            List::MiseTask => Some(paths::join(folder, stem)?.replace('/', ":")),
            _ => (inside
                .strip_suffix("/main.rs")
                .or(inside.strip_suffix(".rs")))
            .filter(|name| !name.contains('/'))
            .map(str::to_owned),
        }
    }

    /// The likely paths at which a file would define the name by itself.
    pub fn implying_paths(self, name: &str, home: &ManifestFile) -> Vec<String> {
        let endings: &[&str] = match self {
            List::MiseTask => &["", ".sh", ".bash", ".py", ".ts", ".js"],
            List::MixTask => &[".ex"],
            _ => &[".rs", "/main.rs"],
        };
        let stem = &name.replace(':', "/");
        let mut found: Vec<_> = (self.implying_folders().split_whitespace())
            .flat_map(|folder| {
                endings
                    .iter()
                    .map(move |end| format!("{folder}/{stem}{end}"))
            })
            .collect();
        match self {
            List::CargoBin if home.short_name() == Some(name) => found.push("src/main.rs".into()),
            List::Program => found.extend([format!("bin/{name}"), format!("exe/{name}")]),
            // make is content with a file that exists, and has rules that make one from its source.
            List::MakeTarget => {
                found.extend(MAKE_SOURCES.split(' ').map(|end| format!("{name}.{end}")));
                found.push(name.to_owned());
            }
            List::MixTask => found.push(format!("lib/mix/tasks/{}.ex", name.replace('.', "/"))),
            List::NpmScript if name == "start" => found.push("server.js".into()),
            _ => {}
        }
        (found
            .iter()
            .filter_map(|path| paths::join(home.folder(), path)))
        .collect()
    }

    /// Does the name work in this manifest's folder although the manifest does not list it?
    pub fn is_implied(self, name: &str, home: &ManifestFile, tree: &Snapshot) -> bool {
        // With `[[bin]] name = "kiln", path = "src/bin/cli.rs"`, there is no binary `cli`.
        let is_taken = |path: &str| {
            let mut targets = home
                .defined(self.holder().what)
                .filter(|_| self.is_cargo_part());
            targets.any(|target| paths::join(home.folder(), &target.body).as_deref() == Some(path))
        };
        let is_given = match self {
            List::Program => home.short_name() == Some(name),
            List::NpmScript => listed(IMPLICIT_SCRIPTS, name),
            List::MiseTask => (MISE_FOLDERS.split(' '))
                .filter_map(|folder| paths::join(home.folder(), folder))
                .flat_map(|folder| tree.under(&folder))
                .any(|file| self.implied_by(&file.path, home).as_deref() == Some(name)),
            _ => false,
        };
        let paths = self.implying_paths(name, home);
        is_given
            || paths
                .iter()
                .any(|path| tree.contains(path) && !is_taken(path))
    }
}
