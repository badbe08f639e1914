//! The commands that build, test and migrate each member: its own tasks, or else its tools'.

mod built_in;
mod idle;
mod practice;

use std::collections::BTreeSet;

use super::{Command, Purpose, stack};
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::listed;
use crate::code::app::names;
use crate::code::manifests::{Defined, Definition, Kind, ManifestFile};
use crate::project::Project;
use practice::Practice;

/// Words of a task that does something else to migrations than apply them, or that never ends.
const SIDELINES: &str = "create generate gen new make add reset down rollback undo revert status check test watch diff fresh";
const MOST_MEMBERS: usize = 200;

/// The root's come first.
pub fn find(project: &Project, has_tests: &dyn Fn(&str) -> bool) -> Vec<Command> {
    let members = super::shape::members(project);
    let folders = members
        .iter()
        .map(|member| member.folder())
        .take(MOST_MEMBERS);
    let mut commands = Vec::new();
    let mut folders: Vec<_> = [""]
        .into_iter()
        .chain(folders)
        .chain(entrances(project))
        .collect();
    folders.sort_unstable();
    folders.dedup();
    let practice = Practice::of(project);
    for folder in folders {
        let has_tests = has_tests(folder);
        let mut own = tasks(project, folder, has_tests);
        for command in built_in::commands(project, &practice, folder, has_tests) {
            // A task that nobody runs may have rotted, and the command that they do run has not.
            if command.purpose == Purpose::Test && practice.runs(&command.name) {
                let is_passed_over = |task: &&mut Command| {
                    task.purpose == Purpose::Test
                        && !task.is_built_in
                        && !task.path.ends_with("package.json")
                        && !practice.runs(&task.name)
                };
                for task in own.iter_mut().filter(is_passed_over) {
                    task.purpose = Purpose::Other;
                }
            }
            // A `package.json` beside another manifest mostly builds and tests the pages alone.
            let covers = |task: &Command| {
                task.purpose == command.purpose
                    && (task.is_built_in && task.path == command.path
                        || !task.is_built_in
                            && (!task.path.ends_with("package.json")
                                || command.purpose == Purpose::Migrate))
            };
            if !own.iter().any(covers) {
                own.push(command);
            }
        }
        own.retain(|command| folder.is_empty() || command.purpose != Purpose::Other);
        own.order_by_key(|command| (command.purpose, !command.is_built_in));
        commands.extend(own);
    }
    commands
}

/// The top folders that have no manifest, but a solution or Django's script to start from.
fn entrances(project: &Project) -> impl Iterator<Item = &str> {
    let files = project.tree.files().iter().filter(|file| {
        let is_entrance =
            file.path.ends_with("/manage.py") || listed("sln slnx", paths::extension(&file.path));
        // Below the project's own script, another is a copy or a template.
        let is_copy = || {
            let mut above = paths::upwards(paths::parent(paths::parent(&file.path)));
            file.path.ends_with("/manage.py")
                && above.any(|it| {
                    paths::join(it, "manage.py").is_some_and(|it| project.tree.file(&it).is_some())
                })
        };
        is_entrance
            && !is_copy()
            && file.role == paths::Role::Product
            && file.path.matches('/').count() <= 2
            && !file.path.starts_with('.')
    });
    files
        .map(|file| paths::parent(&file.path))
        .take(MOST_MEMBERS)
}

fn tasks(project: &Project, folder: &str, has_tests: bool) -> Vec<Command> {
    let mut commands = Vec::new();
    for file in project.manifests().in_folder(folder) {
        let Some(runner) = runner(project, file) else {
            continue;
        };
        let mut seen = BTreeSet::new();
        let defined = with_includes(project, file)
            .into_iter()
            .flat_map(|file| file.defined(Defined::Task).map(move |task| (file, task)));
        let tasks: Vec<_> = defined
            .filter(|(_, task)| is_typed(task) && seen.insert(&task.name))
            .filter(|(file, task)| !idle::reaches_no_member(project, file, task))
            .collect();
        let best = |purpose| {
            let serving = tasks
                .iter()
                .filter(|(_, task)| purpose_of(&task.name) == purpose)
                .filter(|(file, task)| !idle::lacks_its_tool(project, file, task))
                .filter(|(file, task)| !idle::loses_its_arguments(file, task))
                .filter(|(file, task)| {
                    file.kind != Kind::PackageJson
                        || purpose != Purpose::Test
                        || !idle::runs_no_test(task, has_tests)
                });
            serving
                .min_by_key(|(_, task)| (task.is_alias, task.name.len(), &task.name))
                .map(|(_, task)| &task.name)
        };
        let chosen = [Purpose::Build, Purpose::Test, Purpose::Migrate].map(best);
        // An alias repeats a task, unless only its name tells what the task is for.
        let distinct = tasks
            .iter()
            .filter(|(_, task)| !task.is_alias || chosen.contains(&Some(&task.name)));
        commands.extend(distinct.map(|(file, task)| Command {
            name: format!("{runner} {}", task.name),
            purpose: if chosen.contains(&Some(&task.name)) {
                purpose_of(&task.name)
            } else {
                Purpose::Other
            },
            folder: folder.to_owned(),
            path: file.path.clone(),
            line: task.line,
            is_built_in: false,
        }));
    }
    commands
}

/// A Makefile that is split into several has the same targets.
fn with_includes<'a>(project: &'a Project, file: &'a ManifestFile) -> Vec<&'a ManifestFile> {
    let (mut files, mut next) = (vec![file], 0);
    while let Some(including) = files.get(next).copied().filter(|_| next < 32) {
        for include in including.includes.iter().take(32) {
            // An unknown variable or a wildcard leaves `*`, which stands for the files of one folder.
            let pattern = paths::join(file.folder(), &include.text).unwrap_or_default();
            let matches = |path: &str| match pattern.split_once('*') {
                Some((start, end)) => {
                    !start.is_empty()
                        && paths::parent(path) == paths::parent(&pattern)
                        && path.starts_with(start)
                        && path.ends_with(end)
                }
                None => path == pattern,
            };
            for other in project
                .manifests()
                .iter()
                .filter(|it| it.kind == file.kind && matches(&it.path))
            {
                if files.iter().all(|known| known.path != other.path) {
                    files.push(other);
                }
            }
        }
        next += 1;
    }
    files
}

/// What is typed before the name of one of the file's tasks.
fn runner(project: &Project, file: &ManifestFile) -> Option<String> {
    let name = match (file.kind, paths::name(&file.path)) {
        (Kind::PackageJson, _) => {
            let manager = stack::manager_above(project, file);
            // The manifest may name any program there, and only these are known to run its scripts.
            let manager = manager.filter(|name| listed("pnpm yarn bun", name));
            return Some(format!("{} run", manager.as_deref().unwrap_or("npm")));
        }
        (Kind::Make, "Makefile" | "makefile" | "GNUmakefile") => "make",
        (Kind::Just, name) if !name.ends_with(".just") => "just",
        (Kind::Taskfile, _) => "task",
        (Kind::Mise, _) => "mise run",
        (Kind::Rake, _) => "rake",
        (Kind::Composer, _) => "composer run",
        (Kind::Pipfile, _) => "pipenv run",
        (Kind::Pyproject, _) if file.dependency("poethepoet").is_some() => "poe",
        _ => return None,
    };
    Some(name.to_owned())
}

fn purpose_of(task: &str) -> Purpose {
    let snake = names::snake(task);
    match snake.as_str() {
        "build" | "build_all" | "build_prod" | "build_production" => Purpose::Build,
        "test" | "tests" | "test_all" | "test_unit" | "unit_test" | "unit_tests" => Purpose::Test,
        _ if names::has_word(task, SIDELINES) => Purpose::Other,
        // `migrate-storage` moves something else.
        _ if names::has_word(task, "migrate migration migrations")
            && snake.split('_').all(|word| listed("migrate migration migrations db database prisma run up dev deploy latest apply", word)) => Purpose::Migrate,
        _ => Purpose::Other,
    }
}

/// Is this a task that people run, rather than a file, a private step or a life-cycle hook?
/// An agent types these, so a name that a shell would read as more than a word is left out.
fn is_typed(task: &Definition) -> bool {
    const HOOKS: &str = "prepare prepack prepublishOnly preinstall postinstall";
    let name = &task.name;
    let is_word = name.starts_with(char::is_alphanumeric)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_:".contains(c));
    let is_hook = name.starts_with("post-")
        || name.starts_with("pre-") && name.ends_with("-cmd")
        || listed(HOOKS, name);
    is_word && !is_hook && !task.body.contains("no test specified")
}
