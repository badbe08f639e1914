//! Which files are manifests, told by their names.

use serde::{Deserialize, Serialize};

use crate::base::paths;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    PackageJson,
    PnpmWorkspace,
    Cargo,
    Pyproject,
    SetupCfg,
    SetupPy,
    Pipfile,
    Requirements,
    GoMod,
    GoWork,
    Gemspec,
    Gemfile,
    Rake,
    Composer,
    Maven,
    Gradle,
    GradleCatalog,
    Swift,
    Dotnet,
    Pubspec,
    Mix,
    Make,
    Just,
    Taskfile,
    Mise,
    Compose,
    /// `Directory.Build.props`, which the projects below it inherit.
    DotnetProps,
    GlobalJson,
    Melos,
    Deno,
    Hatch,
    CMake,
    Terraform,
    Action,
    /// An Ansible role's `defaults/main.yml`.
    RoleDefaults,
    RoleMeta,
    /// `.nvmrc`, `.tool-versions`, `rust-toolchain.toml` and their like.
    Pins,
    License,
}

/// The family of packages that a manifest's dependencies are named in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ecosystem {
    Npm,
    Cargo,
    Python,
    Go,
    Ruby,
    Composer,
    Java,
    Swift,
    Dotnet,
    Dart,
    Hex,
}

impl Kind {
    pub fn of(path: &str) -> Option<Kind> {
        let name = paths::name(path);
        Some(match name {
            "package.json" => Kind::PackageJson,
            "pnpm-workspace.yaml" => Kind::PnpmWorkspace,
            "Cargo.toml" => Kind::Cargo,
            "pyproject.toml" => Kind::Pyproject,
            "setup.cfg" => Kind::SetupCfg,
            "setup.py" => Kind::SetupPy,
            "Pipfile" => Kind::Pipfile,
            "go.mod" => Kind::GoMod,
            "go.work" => Kind::GoWork,
            "Gemfile" | "gems.rb" => Kind::Gemfile,
            "Rakefile" | "rakefile" | "Rakefile.rb" | "tasks.rb" => Kind::Rake,
            "composer.json" => Kind::Composer,
            "pom.xml" => Kind::Maven,
            "build.gradle" | "build.gradle.kts" | "settings.gradle" | "settings.gradle.kts" => {
                Kind::Gradle
            }
            "libs.versions.toml" => Kind::GradleCatalog,
            "Package.swift" => Kind::Swift,
            "pubspec.yaml" => Kind::Pubspec,
            "melos.yaml" => Kind::Melos,
            "mix.exs" => Kind::Mix,
            "Directory.Build.props" => Kind::DotnetProps,
            "global.json" => Kind::GlobalJson,
            "deno.json" | "deno.jsonc" => Kind::Deno,
            "hatch.toml" => Kind::Hatch,
            "CMakeLists.txt" => Kind::CMake,
            "action.yml" | "action.yaml" => Kind::Action,
            "Makefile" | "makefile" | "GNUmakefile" => Kind::Make,
            "justfile" | "Justfile" | "JUSTFILE" | ".justfile" => Kind::Just,
            ".nvmrc"
            | ".node-version"
            | ".python-version"
            | ".ruby-version"
            | ".go-version"
            | ".java-version"
            | ".php-version"
            | ".swift-version"
            | ".tool-versions"
            | "rust-toolchain"
            | "rust-toolchain.toml" => Kind::Pins,
            _ => return Kind::of_family(path, name),
        })
    }

    /// Formats whose files go by many names.
    fn of_family(path: &str, name: &str) -> Option<Kind> {
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        let folder = || paths::name(paths::parent(path));
        match paths::extension(name) {
            "gemspec" => Some(Kind::Gemspec),
            "csproj" | "fsproj" => Some(Kind::Dotnet),
            "cmake" => Some(Kind::CMake),
            "tf" => Some(Kind::Terraform),
            "yml" | "yaml"
                if folder() == "defaults" && starts(&["main."])
                    || paths::parent(path).ends_with("defaults/main") =>
            {
                Some(Kind::RoleDefaults)
            }
            "yml" | "yaml" if folder() == "meta" && starts(&["main.", "argument_specs."]) => {
                Some(Kind::RoleMeta)
            }
            "rake" => Some(Kind::Rake),
            "mk" | "make" => Some(Kind::Make),
            "just" => Some(Kind::Just),
            "yml" | "yaml" if starts(&["Taskfile.", "taskfile."]) => Some(Kind::Taskfile),
            "yml" | "yaml" if starts(&["docker-compose", "compose.", "compose-"]) => {
                Some(Kind::Compose)
            }
            "toml" if starts(&["mise.", ".mise."]) => Some(Kind::Mise),
            "toml" if name == "config.toml" && matches!(folder(), "mise" | ".mise") => {
                Some(Kind::Mise)
            }
            "txt" | "in" if name.contains("requirements") || folder() == "requirements" => {
                Some(Kind::Requirements)
            }
            "am" | "in" | "md" if starts(&["Makefile."]) => None,
            _ if starts(&["Makefile."]) => Some(Kind::Make),
            _ => is_license_text(name).then_some(Kind::License),
        }
    }

    /// Does it make its folder a package or an application?
    pub fn is_package(self) -> bool {
        let is_aid = matches!(
            self,
            Kind::PnpmWorkspace | Kind::SetupCfg | Kind::GoWork | Kind::GradleCatalog
        );
        self.ecosystem().is_some() && !is_aid
    }

    pub fn ecosystem(self) -> Option<Ecosystem> {
        Some(match self {
            Kind::PackageJson | Kind::PnpmWorkspace => Ecosystem::Npm,
            Kind::Cargo => Ecosystem::Cargo,
            Kind::Pyproject
            | Kind::SetupCfg
            | Kind::SetupPy
            | Kind::Pipfile
            | Kind::Requirements => Ecosystem::Python,
            Kind::GoMod | Kind::GoWork => Ecosystem::Go,
            Kind::Gemspec | Kind::Gemfile => Ecosystem::Ruby,
            Kind::Composer => Ecosystem::Composer,
            Kind::Maven | Kind::Gradle | Kind::GradleCatalog => Ecosystem::Java,
            Kind::Swift => Ecosystem::Swift,
            Kind::Dotnet => Ecosystem::Dotnet,
            Kind::Pubspec => Ecosystem::Dart,
            Kind::Mix => Ecosystem::Hex,
            _ => return None,
        })
    }
}

/// `LICENSE`, `license.md`, `LICENSE-MIT`, `MIT-LICENSE.txt`, `COPYING.LESSER`; not `license.go`.
fn is_license_text(name: &str) -> bool {
    const STEMS: [&str; 6] = [
        "LICENSE",
        "LICENCE",
        "COPYING",
        "UNLICENSE",
        "MIT-LICENSE",
        "MIT-LICENCE",
    ];
    let after = |stem: &&str| {
        let (start, rest) = name.split_at_checked(stem.len())?;
        start
            .eq_ignore_ascii_case(stem)
            .then_some((start == *stem, rest))
    };
    STEMS.iter().filter_map(after).any(|(shouts, rest)| {
        let is_text = |extension: &str| {
            matches!(extension, "md" | "txt" | "rst" | "markdown")
                || !extension.contains(|c: char| c.is_ascii_lowercase())
        };
        let is_variant = shouts && rest.starts_with(['-', '_', '.']);
        matches!(rest, "" | ".md" | ".txt") || (is_variant && is_text(paths::extension(name)))
    })
}
