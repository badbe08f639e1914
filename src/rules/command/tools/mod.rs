//! What each tool's command line says about the project.

mod cargo;
mod docker;
mod node;
mod python;
mod runners;

use serde::{Deserialize, Serialize};

use super::arguments::{Arguments, Syntax};
use super::lists::List;
use crate::base::text::listed;
use crate::docs::shell::Word;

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
    /// The start of a name stands for it.
    Abbreviated,
    /// A source file of that name is run instead.
    OrFile,
    /// An extra counts as a group.
    OrExtra,
    /// A task of turbo's own config needs no script.
    OrTurboTask,
    /// It is a name only if the words before it, joined here, name a module.
    InModule(String),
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
    /// A plugin or a dependency could supply it: it must be nearly a name of ours, or once was.
    Likeness,
    /// It is most likely not ours, unless it once was.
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

/// The uses of a command. Its program is one, unless it is a tool that we know.
pub fn uses(words: &[Word]) -> Vec<Use> {
    let inner = unwrapped(words);
    let Some((program, rest)) = inner.split_first() else {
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
        _ if inner.len() < words.len() => installed_program(program),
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
        ("uv poetry pipenv hatch", "run"),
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
