//! What each tool's command line says about the project.

mod cargo;
mod docker;
mod native;
mod node;
mod python;
mod runners;
mod tasks;

use serde::{Deserialize, Serialize};

use super::arguments::{Arguments, Syntax};
use super::lists::List;
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::world::packages::TEST_RUNNERS;
use crate::world::tools::LOCK_FILES;

/// A word that must be in one of the project's lists for its command to work.
pub struct Use {
    pub list: List,
    pub word: Word,
    pub target: Target,
    pub proof: Proof,
    pub lookup: Lookup,
}

/// How a tool finds a word, where that is more than comparing it with the list's names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lookup {
    Exact,
    /// A name may be shortened, as Gradle and Composer allow.
    Abbreviated,
    /// A source file of that name is run instead.
    OrFile,
    /// An extra counts as a group.
    OrExtra,
    /// A task of turbo's own config needs no script.
    OrTurboTask,
    /// In `just docs build`, `build` is a recipe only if `docs` is a module. This holds `docs::`.
    InModule(String),
    /// A `Cargo.toml` snippet asks for the feature of this version, which may be an old one.
    InRelease(String),
}

/// Which manifest a command's own options select.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Target {
    /// The one where it is run.
    #[default]
    Here,
    /// Any of the workspace's.
    Any,
    /// The one at the root of pnpm's workspace.
    WorkspaceRoot,
    Folder(String),
    /// The packages in a folder, which need not be one itself.
    Packages(String),
    Files(Vec<String>),
    /// A workspace member, by name.
    Member(String),
    /// A package from a registry, which is ours only if a manifest has that name.
    Published(String),
    /// The word is itself a name on a registry.
    Registry,
}

/// The least that shows a word to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Proof {
    /// The list lacks it.
    Absence,
    /// A plugin or a dependency could supply it, as with a Gradle task. So it must be a typo of one
    /// of our names, or one that a commit removed.
    Likeness,
    /// A commit must have removed it. Any other name, as in `pip install requests`, is not ours.
    History,
}

impl Use {
    fn new(list: List, word: &Word, target: &Target, proof: Proof) -> Self {
        Self {
            list,
            word: word.clone(),
            target: target.clone(),
            proof,
            lookup: Lookup::Exact,
        }
    }

    fn by(self, lookup: Lookup) -> Self {
        Self { lookup, ..self }
    }
}

/// The words of a command that can be checked: `dev` in `npm run dev`. If the program is no tool
/// that we know, its own name is checked.
pub fn uses(words: &[Word]) -> Vec<Use> {
    let inner = unwrapped(words);
    let mut uses = of_program(inner, inner.len() < words.len());
    let installs = |manager| Use::new(List::PackageManager, manager, &Target::Here, Proof::Absence);
    uses.extend(words.first().filter(|_| installs_all(words)).map(installs));
    uses
}

/// Does the command install a project's own dependencies, and no package by name?
fn installs_all(words: &[Word]) -> bool {
    let texts: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
    let is_plain = |option: &&str| {
        option.starts_with("--")
            && !listed("--global --prefix --cwd --dir", option)
            && !option.contains('=')
    };
    match texts[..] {
        ["yarn"] => true,
        [manager, "install" | "i" | "ci" | "sync", ref options @ ..] => {
            LOCK_FILES.iter().any(|(_, name, _)| *name == manager) && options.iter().all(is_plain)
        }
        _ => false,
    }
}

/// `is_wrapped` says that it runs in the project's environment.
fn of_program(words: &[Word], is_wrapped: bool) -> Vec<Use> {
    let Some((program, rest)) = words.split_first() else {
        return Vec::new();
    };
    match program
        .text
        .trim_start_matches("./")
        .trim_start_matches("bin/")
    {
        tool @ ("npm" | "pnpm" | "yarn" | "bun" | "turbo") => node::manager(tool, rest),
        "npx" | "pnpx" | "bunx" => node::execute(rest),
        "make" | "gmake" => runners::make(rest),
        "just" => runners::just(rest),
        "task" => runners::task(rest),
        "mise" => runners::mise(rest),
        tool @ ("rake" | "rails") => runners::rake(tool, rest),
        "composer" => runners::composer(rest),
        "cargo" => cargo::uses(rest),
        "go" => go(rest),
        "docker" | "podman" => docker::docker(rest),
        "docker-compose" | "podman-compose" => docker::compose(rest),
        "python" | "python3" | "py" => python::interpreter(rest),
        "poe" => python::poe(rest),
        tool @ ("pip" | "pip3" | "pipx" | "uv" | "uvx" | "poetry" | "pdm") => {
            python::installer(tool, rest)
        }
        "cmake" => native::cmake(rest),
        "dotnet" => native::dotnet(rest),
        "deno" => tasks::deno(rest),
        "hatch" => tasks::hatch(rest),
        "gradle" | "gradlew" | "gradlew.bat" => tasks::gradle(rest),
        "mix" => tasks::mix(rest),
        "dart" | "flutter" => tasks::dart(rest),
        "melos" => tasks::melos(rest),
        "grpcurl" => grpcurl(rest),
        name if is_wrapped || listed(TEST_RUNNERS, name) => installed_program(program),
        _ => vec![Use::new(
            List::Program,
            program,
            &Target::Here,
            Proof::History,
        )],
    }
}

/// A program run from the project's environment is its own, or a dependency's.
fn installed_program(name: &Word) -> Vec<Use> {
    [List::Program, List::Tool]
        .map(|list| Use::new(list, name, &Target::Any, Proof::History))
        .into()
}

/// The command that `bundle exec`, `uv run` or `python -m pip` hands over to.
fn unwrapped(mut words: &[Word]) -> &[Word] {
    const WRAPPERS: [(&str, &str); 3] = [
        ("bundle", "exec"),
        ("uv poetry pipenv", "run"),
        ("pnpm", "exec"),
    ];
    while let [first, second, third, ..] = words {
        let wraps = WRAPPERS
            .iter()
            .any(|(tools, verb)| listed(tools, &first.text) && second.text == *verb);
        let runs_pip =
            first.text.starts_with("python") && second.text == "-m" && third.text == "pip";
        if !(runs_pip || (wraps && !third.text.starts_with('-'))) {
            break;
        }
        words = &words[2..];
    }
    words
}

fn go(words: &[Word]) -> Vec<Use> {
    const SYNTAX: Syntax = Syntax {
        valued: "-o -tags -ldflags -gcflags -mod -C",
        switches: "-u -v -x -a -d -race -trimpath -tool",
    };
    let arguments = Arguments::parse(words, SYNTAX);
    let target = arguments.value("-C").map_or(Target::Here, Target::Folder);
    // Only a package that is run or installed has to be a program.
    let proof = match arguments.text(0) {
        "run" | "install" => Proof::Absence,
        "get" | "build" => Proof::Likeness,
        _ => return Vec::new(),
    };
    arguments
        .operands()
        .get(1)
        .map(|package| Use::new(List::GoPackage, package, &target, proof))
        .into_iter()
        .collect()
}

/// The last word is the method, unless the server is only asked what it has.
fn grpcurl(words: &[Word]) -> Vec<Use> {
    let is_question = words.iter().any(|word| listed("list describe", &word.text));
    let method = words
        .last()
        .filter(|word| !is_question && !word.text.contains(':'));
    Vec::from_iter(
        method.map(|name| Use::new(List::RemoteMethod, name, &Target::Any, Proof::Absence)),
    )
}
