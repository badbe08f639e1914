//! Which program a documented command starts, behind `npx`, `cargo run`, `docker run` and the like,
//! and whether that program is the project's own.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::manifests::{Defined, Kind};
use crate::code::syntax::Language;
use crate::code::{Code, SourceFile};
use crate::docs::shell::Word;
use crate::project::Project;
use crate::witness::Refutation;
use crate::world::tools::{DOCKER_SWITCHES, RUNNER_OPTIONS, RUNNERS};

/// A name this common is some other program's, even if a package of the project has it too.
const COMMON_NAMES: &str = "cli app main server client core api web test tests index run build docs node python go \
    docker git npm make cargo";

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Program {
    /// A program's, a package's or a script's name, without a version.
    Named(String),
    /// The last part of a container image's name.
    Image(String),
    /// Whatever the repository builds: `cargo run`, `go run .`.
    Built,
    /// A well-known tool, or whatever a command hands its arguments on to.
    Other,
}

impl Program {
    /// The file, if it is a script that the tree has.
    pub fn script<'c>(&self, code: &'c Code) -> Option<&'c SourceFile> {
        let Self::Named(script) = self else {
            return None;
        };
        code.named(paths::name(script))
    }

    /// Is the refutation about this script? The parser in `publish.py` says nothing of
    /// `python compare.py --dist-tags`, unless `compare.py` mentions `publish`.
    pub fn may_use(&self, code: &Code, refutation: &Refutation) -> bool {
        let edit = refutation.edit.as_ref();
        let cited = edit.map_or(&refutation.evidence[0].path, |edit| &edit.path);
        self.script(code).is_none_or(|script| {
            let name = paths::name(&script.path);
            !name.contains('.') || paths::name(cited) == name || script.mentions(paths::stem(cited))
        })
    }
}

/// The program, and the arguments that it gets.
pub fn launched(words: &[Word]) -> Option<(Program, &[Word])> {
    let word = |index: usize| words.get(index).map_or("", |word| word.text.as_str());
    match (word(0), word(1)) {
        ("cargo", "run") => {
            let dashes = words.iter().position(|word| word.text == "--")?;
            let is_example = words[..dashes].iter().any(|word| word.text == "--example");
            let package = words[..dashes]
                .windows(2)
                .find(|pair| listed("-p --package --bin", &pair[0].text));
            let program =
                package.map_or(Program::Built, |pair| Program::Named(pair[1].text.clone()));
            (!is_example).then(|| (program, &words[dashes + 1..]))
        }
        ("go", "run") if matches!(word(2), "." | "main.go") => Some((Program::Built, &words[3..])),
        ("docker" | "podman", "run") => {
            let is_switch = |option: &str| {
                listed(DOCKER_SWITCHES, option) || option.chars().all(|c| "-ditP".contains(c))
            };
            let (image, arguments) =
                past_options(&words[2..], |option| !is_switch(option)).split_first()?;
            let name = paths::name(&image.text).split([':', '@']).next()?;
            let has_own_entry = words
                .iter()
                .any(|word| word.text.starts_with("--entrypoint"));
            (!has_own_entry).then(|| (Program::Image(name.to_owned()), arguments))
        }
        _ => {
            let mut rest = words;
            while let Some(length) = runner_length(rest) {
                rest = past_options(&rest[length..], |option| listed(RUNNER_OPTIONS, option));
            }
            let (program, arguments) = rest.split_first()?;
            let name = program
                .text
                .rsplit_once('@')
                .filter(|(name, _)| !name.is_empty())
                .map_or(program.text.as_str(), |(name, _)| name);
            Some((
                Program::Named(
                    name.trim_start_matches("./")
                        .trim_end_matches(".exe")
                        .to_owned(),
                ),
                arguments,
            ))
        }
    }
}

fn runner_length(words: &[Word]) -> Option<usize> {
    let (first, second) = (&words.first()?.text, &words.get(1)?.text);
    if listed(RUNNERS, &format!("{first}_{second}")) {
        return Some(2);
    }
    listed(RUNNERS, first).then_some(1)
}

fn past_options(mut words: &[Word], takes_value: impl Fn(&str) -> bool) -> &[Word] {
    while let Some(option) = words.first().filter(|word| word.text.starts_with('-')) {
        let length = 1 + usize::from(!option.text.contains('=') && takes_value(&option.text));
        words = words.get(length..).unwrap_or_default();
    }
    words
}

/// What the project's own programs and images are called.
pub struct OwnPrograms<'a> {
    code: &'a Code,
    names: FxHashSet<String>,
    /// The ends of the paths of files that parse arguments.
    scripts: FxHashSet<String>,
}

impl<'a> OwnPrograms<'a> {
    pub fn new(project: &'a Project) -> Self {
        let mut names: FxHashSet<_> = project.manifests().repository_names().into_iter().collect();
        let mut scripts = FxHashSet::default();
        for manifest in project.manifests().product() {
            let programs: Vec<_> = manifest
                .defined(Defined::Bin)
                .map(|program| program.name.clone())
                .collect();
            let has_main = || {
                paths::join(manifest.folder(), "src/main.rs")
                    .is_some_and(|main| project.tree.contains(&main))
            };
            if !programs.is_empty() || manifest.kind == Kind::Cargo && has_main() {
                names.extend(manifest.package_name().map(str::to_owned));
            }
            names.extend(programs);
        }
        names.extend(
            ["cmd", "exe"]
                .iter()
                .flat_map(|folder| project.tree.children(folder))
                .map(|path| paths::name(path).to_owned()),
        );
        for file in project.interface().programs() {
            names.extend(file.names.iter().cloned());
            scripts.extend([file.path, paths::name(file.path)].map(str::to_owned));
            if !file.path.contains('/') {
                names.insert(paths::stem(file.path).to_owned());
            } else if paths::stem(file.path) == "__main__" {
                names.insert(paths::name(paths::parent(file.path)).to_owned());
            }
        }
        names.retain(|name| !listed(COMMON_NAMES, name));
        Self {
            code: project.code(),
            names,
            scripts,
        }
    }

    pub fn contains(&self, program: &Program) -> bool {
        match program {
            Program::Built => true,
            Program::Other => false,
            Program::Image(name) => self.names.contains(name),
            Program::Named(name) => {
                let bare = if name.starts_with('@') {
                    name
                } else {
                    paths::name(name)
                };
                let is_program = Language::of(name).is_some_and(Language::is_program);
                is_program
                    && self
                        .code
                        .file(name)
                        .is_some_and(|file| file.role == Role::Product)
                    || self.scripts.contains(name)
                    || self.names.contains(bare)
                    || self.names.contains(&bare.replace('_', "-"))
            }
        }
    }
}
