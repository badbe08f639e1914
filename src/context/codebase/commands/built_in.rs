//! The commands that a tool brings, each with the files that show it to work in a folder.

use super::super::{Command, Purpose, stack};
use super::idle::mentions;
use super::practice::Practice;
use crate::base::paths;
use crate::base::text::listed;
use crate::code::manifests::{Ecosystem, Kind, ManifestFile};
use crate::project::Project;
use crate::repo::File;
use Purpose::{Build, Generate, Migrate, Test};

/// What a command is for, the command, the file that is cited for it, and what else it needs:
/// a path, `+name` for a dependency, `$command` for one that the project runs, or `?pytest` where
/// pytest can load the tests. `!` forbids. The first row that fits a file and a purpose wins.
#[rustfmt::skip]
const ROWS: &[(Purpose, &str, &str, &[&str])] = &[
    (Build, "cargo build", "Cargo.toml", &[]),
    (Test, "cargo test", "Cargo.toml", &[]),
    (Migrate, "diesel migration run", "diesel.toml", &["migrations", "!migrations/sqlite"]),
    (Build, "go build ./...", "go.mod", &[]),
    (Test, "go test ./...", "go.mod", &[]),
    (Test, "bundle exec rspec", "Gemfile", &["spec", ".rspec"]),
    (Test, "bundle exec rspec", "Gemfile", &["spec", "+rspec-rails"]),
    (Test, "bin/rails test", "Gemfile", &["bin/rails", "test"]),
    (Migrate, "bin/rails db:migrate", "bin/rails", &["db/migrate"]),
    // Started so, it also finds the modules of the current folder.
    (Test, "python -m pytest", "pyproject.toml", &["+pytest", "$-m pytest"]),
    (Test, "pytest", "pyproject.toml", &["+pytest", "?pytest"]),
    (Test, "pytest", "pyproject.toml", &["+pytest-django", "?pytest"]),
    (Test, "pytest", "pytest.ini", &["!pyproject.toml"]),
    (Test, "python manage.py test", "manage.py", &["!+pytest", "!+pytest-django", "!pytest.ini"]),
    (Test, "python manage.py test", "manage.py", &["$manage.py test", "!$pytest"]),
    (Migrate, "python manage.py migrate", "manage.py", &["+django"]),
    (Migrate, "alembic upgrade head", "alembic.ini", &[]),
    (Test, "vendor/bin/pest", "composer.json", &["+pestphp/pest"]),
    (Test, "vendor/bin/phpunit", "composer.json", &["+phpunit/phpunit"]),
    (Migrate, "php artisan migrate", "artisan", &["database/migrations"]),
    (Migrate, "bin/console doctrine:migrations:migrate", "bin/console", &["+doctrine/doctrine-migrations-bundle"]),
    (Migrate, "npx prisma migrate dev", "prisma/schema.prisma", &["prisma/migrations"]),
    (Migrate, "npx prisma migrate dev", "schema.prisma", &["migrations"]),
    (Build, "./mvnw package", "pom.xml", &["mvnw"]),
    (Build, "mvn package", "pom.xml", &[]),
    (Test, "./mvnw test", "pom.xml", &["mvnw"]),
    (Test, "mvn test", "pom.xml", &[]),
    (Build, "./gradlew build", "gradlew", &[]),
    (Test, "./gradlew test", "gradlew", &[]),
    (Build, "swift build", "Package.swift", &[]),
    (Test, "swift test", "Package.swift", &[]),
    (Test, "flutter test", "pubspec.yaml", &["+flutter_test", "test"]),
    (Test, "flutter test", "pubspec.yaml", &["+flutter", "test"]),
    (Test, "dart test", "pubspec.yaml", &["+test", "test"]),
    (Generate, "dart run build_runner build", "pubspec.yaml", &["+build_runner"]),
    (Build, "mix compile", "mix.exs", &[]),
    (Test, "mix test", "mix.exs", &["test"]),
    (Migrate, "mix ecto.migrate", "mix.exs", &["priv/repo/migrations"]),
];

pub fn commands(
    project: &Project,
    practice: &Practice,
    folder: &str,
    has_tests: bool,
) -> Vec<Command> {
    let (tree, manifests) = (&project.tree, project.manifests());
    let inside = |path: &str| paths::join(folder, path).unwrap_or_default();
    let holds = |need: &str| match need.split_at(1) {
        ("$", command) => practice.runs(command),
        ("?", command) => practice.runs(command) || !lacks_django_settings(project, folder),
        ("+", name) => nearest_manifests(project, folder)
            .iter()
            .any(|file| file.dependency(name).is_some()),
        _ => tree.file(&inside(need)).is_some() || !tree.under(&inside(need)).is_empty(),
    };
    let fits = |need: &&str| {
        need.strip_prefix('!')
            .map_or_else(|| holds(need), |need| !holds(need))
    };
    let command = |purpose, name: String, folder: &str, path: String| Command {
        name,
        purpose,
        folder: folder.to_owned(),
        path,
        line: 1,
        is_built_in: true,
    };
    // The workspace's own command covers its members.
    let is_covered = |file: &str| {
        let is_shared = matches!(Kind::of(file), Some(Kind::Cargo | Kind::Maven));
        let mut above = manifests.above(paths::parent(folder));
        is_shared
            && !folder.is_empty()
            && above.any(|it| Some(it.kind) == Kind::of(file) && !it.members.is_empty())
    };
    let mut found = Vec::new();
    for (purpose, name, file, needs) in ROWS {
        if holds(file)
            && needs.iter().all(fits)
            && (has_tests || *purpose != Test)
            && !is_covered(file)
        {
            let is_python = ["pytest", "python", "alembic"]
                .iter()
                .any(|it| name.starts_with(it));
            let prefix = is_python.then(|| python_runner(project, folder)).flatten();
            found.push(command(
                *purpose,
                prefix.unwrap_or_default() + name,
                folder,
                inside(file),
            ));
        }
    }
    let with_extension = |extensions: &'static str| {
        tree.children(folder)
            .filter(move |path| listed(extensions, paths::extension(path)))
    };
    let is_word = |path: &&str| {
        paths::name(path)
            .chars()
            .all(|c| c.is_alphanumeric() || "._-".contains(c))
    };
    // Beside `Kiln.sln`, `Kiln.Tools.sln` is a part.
    if let Some(solution) = with_extension("sln slnx")
        .filter(is_word)
        .min_by_key(|it| it.len())
    {
        // `dotnet` picks the file by itself only where there is one.
        let is_alone = with_extension("sln slnx slnf csproj fsproj proj").count() == 1;
        let target = if is_alone {
            String::new()
        } else {
            format!(" {}", paths::name(solution))
        };
        found.push(command(
            Build,
            format!("dotnet build{target}"),
            folder,
            solution.into(),
        ));
        found.extend(has_tests.then(|| {
            command(
                Test,
                format!("dotnet test{target}"),
                folder,
                solution.into(),
            )
        }));
    }
    // With the migrations in another project than the program, the command needs both their names.
    let is_snapshot = |file: &&File| file.path.ends_with("ModelSnapshot.cs");
    let snapshots: Vec<_> = match with_extension("csproj").count() == 1 && holds("Program.cs") {
        true => tree.under(folder).iter().filter(is_snapshot).collect(),
        false => Vec::new(),
    };
    if let [snapshot] = snapshots[..] {
        found.push(command(
            Migrate,
            "dotnet ef database update".into(),
            folder,
            snapshot.path.clone(),
        ));
    }
    for home in [folder.to_owned(), inside("proto")] {
        let settings = paths::join(&home, "buf.gen.yaml").filter(|path| tree.file(path).is_some());
        found.extend(settings.map(|path| command(Generate, "buf generate".into(), &home, path)));
    }
    found
}

/// pytest cannot load the tests of a Django site unless it is told of the settings.
fn lacks_django_settings(project: &Project, folder: &str) -> bool {
    const SETTINGS: &str = "pyproject.toml pytest.ini setup.cfg tox.ini conftest.py";
    let named = |names: &'static str| {
        let files = project.tree.under(folder).iter();
        files.filter(move |file| listed(names, paths::name(&file.path)))
    };
    let configures = |file: &File| {
        ["DJANGO_SETTINGS_MODULE", "--ds", "settings.configure("]
            .iter()
            .any(|word| mentions(project, &file.path, word))
    };
    let mut manifests = nearest_manifests(project, folder).iter();
    manifests.any(|it| it.dependency("django").is_some())
        && named("manage.py").next().is_some()
        && !named(SETTINGS).any(configures)
}

/// The folder's own, or else those of the first folder above it that has any.
fn nearest_manifests<'p>(project: &'p Project, folder: &str) -> &'p [ManifestFile] {
    let mut all = paths::upwards(folder).map(|it| project.manifests().in_folder(it));
    all.find(|files| files.iter().any(|it| it.kind.ecosystem().is_some()))
        .unwrap_or_default()
}

/// What runs a program in the folder's Python environment.
fn python_runner(project: &Project, folder: &str) -> Option<String> {
    let mut files = nearest_manifests(project, folder).iter();
    let manifest = files.find(|file| file.kind.ecosystem() == Some(Ecosystem::Python))?;
    stack::manager_above(project, manifest).map(|name| format!("{name} run "))
}
