//! Tasks that exist, and do not do what their names promise.

use crate::base::paths;
use crate::base::text::listed;
use crate::code::manifests::{Defined, Definition, Kind, ManifestFile};
use crate::project::Project;

const MAKE_FUNCTIONS: &str = "shell call eval if or and foreach let intcmp subst patsubst strip findstring filter filter-out sort \
    word wordlist words firstword lastword dir notdir suffix basename addsuffix addprefix join wildcard realpath abspath file \
    value origin flavor error warning info guile";

fn steps(task: &Definition) -> impl Iterator<Item = &str> {
    let steps = task.body.split(['&', ';', '|', '\n']);
    steps.filter(|it| !it.trim().is_empty())
}

fn only(task: &Definition, is_idle: impl Fn(&str) -> bool) -> bool {
    steps(task).next().is_some() && steps(task).all(is_idle)
}

/// A script called `test` may only lint or build, for a CI service that runs it by that name.
/// A scaffold leaves one that starts a test runner, whether or not anyone writes a test.
pub fn runs_no_test(task: &Definition, has_tests: bool) -> bool {
    const CHECKERS: &str = "echo eslint prettier stylelint tsc lint build production prod";
    const RUNNERS: &str = "jest vitest mocha ng react-scripts";
    only(task, |step| {
        let mut words = step.split_whitespace();
        let program = words.find(|word| !listed("npm npx pnpm yarn bun run", word));
        program.is_some_and(|it| listed(CHECKERS, it) || !has_tests && listed(RUNNERS, it))
    })
}

/// Does it only ask the workspace's members for a task that none of them has?
pub fn reaches_no_member(project: &Project, file: &ManifestFile, task: &Definition) -> bool {
    let below = || project.tree.under(file.folder()).iter();
    // Nx also takes tasks from its own files and its plugins.
    let has_other_tasks = || {
        below().any(|it| match paths::name(&it.path) {
            "project.json" | "workspace.json" => true,
            "nx.json" => mentions(project, &it.path, "\"plugins\""),
            _ => false,
        })
    };
    let is_defined = |words: &[&str]| {
        let packages = project.manifests().iter().filter(|it| {
            it.kind == Kind::PackageJson
                && paths::upwards(it.folder()).any(|above| above == file.folder())
        });
        let mut tasks = packages.flat_map(|it| it.defined(Defined::Task));
        tasks.any(|it| !std::ptr::eq(it, task) && words.contains(&it.name.as_str()))
    };
    file.kind == Kind::PackageJson
        && only(task, |step| {
            let words: Vec<_> = step.split([' ', '=', ',', '#', '"', '\'']).collect();
            let has = |any| words.iter().any(|word| listed(any, word));
            let fans_out = has("turbo")
                || has("lerna") && has("run")
                || has("nx") && has("run-many affected") && !has_other_tasks()
                || has("pnpm npm yarn")
                    && has("-r --recursive -ws --workspaces workspaces")
                    && has("run test build")
                    && !has("exec");
            fans_out && !is_defined(&words)
        })
}

/// Make takes `$(go list)` for a variable, and puts nothing in its place.
pub fn loses_its_arguments(file: &ManifestFile, task: &Definition) -> bool {
    let body = task.body.replace("$$", "");
    let mut references = body.split("$(").skip(1);
    file.kind == Kind::Make
        && references.any(|rest| {
            let inside = rest.split([')', ':']).next().unwrap_or(rest);
            let call = inside.split_once(' ');
            call.is_some_and(|(name, _)| !listed(MAKE_FUNCTIONS, name))
        })
}

pub fn mentions(project: &Project, path: &str, word: &str) -> bool {
    let text = project.text(path).and_then(Result::ok);
    text.is_some_and(|it| it.contains(word))
}

/// Does a script start one of npm's tools that no manifest installs?
pub fn lacks_its_tool(project: &Project, file: &ManifestFile, task: &Definition) -> bool {
    const TOOLS: &str = "node-pg-migrate db-migrate migrate-mongo knex sequelize sequelize-cli typeorm prisma drizzle-kit \
        mikro-orm jest vitest mocha ava karma cypress playwright";
    let is_installed = |tool: &str| {
        let mut all = project.manifests().dependencies();
        all.any(|(_, it)| it.name.contains(tool))
    };
    let mut programs =
        steps(task).filter_map(|it| it.split_whitespace().find(|word| !word.contains('=')));
    file.kind == Kind::PackageJson
        && !file.dependencies.is_empty()
        && programs.any(|it| listed(TOOLS, it) && !is_installed(it))
}
