//! Follows a reader who types a doc's commands one after another.

use serde::{Deserialize, Serialize};

use crate::base::paths;
use crate::base::phrases::phrases;
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::docs::{Block, BlockKind, Doc, ShellCommand, Standing, is_placeholder};
use crate::world::tools::{GENERATORS, SCAFFOLDERS};

/// Every later claim holds a copy of the folder, so a longer one is not followed.
const MAX_NAME_LENGTH: usize = 512;

/// What the doc says about the folder in which a command is run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Whereabouts {
    /// Where the section's `cd`s have led.
    pub dir: String,
    /// What the latest `cd` was given.
    pub last_cd: String,
    /// A `cd` on the same line, or "from the root", leaves no doubt about it.
    pub is_stated: bool,
    /// The name of the cloned repository that a `cd` entered. `dir` starts from its root.
    /// It is empty when the address is a placeholder.
    pub cloned: Option<String>,
    /// The `cd` was in an earlier block, and may no longer hold.
    pub is_carried: bool,
}

#[derive(Default)]
pub struct ShellState {
    pub whereabouts: Whereabouts,
    /// The reader has started a project of their own.
    pub is_scaffolded: bool,
    /// The reader has generated a Makefile, which has other targets than ours.
    pub is_configured: bool,
    /// The reader has installed a package by name, and so is likely to have a project.
    pub has_installed: bool,
    /// Where the heading of the current top-level section starts.
    section: Option<usize>,
    /// The name of what the latest `git clone` fetched, until a `cd` enters it.
    clone: Option<String>,
    /// The folder that the clone was entered by.
    clone_folder: String,
    /// The line of the latest `cd`.
    cd_line: u32,
}

impl ShellState {
    pub fn follow(&mut self, doc: &Doc, block: &Block, shell: &ShellCommand) {
        let is_major = |heading: &&Block| matches!(heading.kind, BlockKind::Heading(..=2));
        let section = doc
            .headings_over(block)
            .find(is_major)
            .map(|heading| heading.place.start);
        if section != self.section {
            // After `npx create-app`, the rest of a guide is about that new project. In a README,
            // the next section is about something else.
            let is_guide =
                !crate::docs::is_readme(doc.path) && doc.standing() != Standing::Instructions;
            *self = Self {
                section,
                is_scaffolded: self.is_scaffolded && is_guide,
                is_configured: self.is_configured && is_guide,
                has_installed: self.has_installed,
                ..Self::default()
            };
        }

        let words = &shell.command.words;
        let word = |index: usize| words.get(index).map_or("", |word| word.text.as_str());
        let line = words
            .first()
            .map_or(0, |first| doc.line(shell.place(first).start));
        let is_after_cd = line == self.cd_line;
        self.whereabouts.is_carried =
            !is_after_cd && shell.command.dir.is_empty() && shell.command.cloned.is_none();
        if !self.whereabouts.is_carried {
            // Within one block, the splitter has followed every `cd` and subshell.
            let dir = self
                .within_clone(&shell.command.dir)
                .unwrap_or(&shell.command.dir);
            self.whereabouts.dir = dir.to_owned();
        }
        self.whereabouts.is_stated =
            is_after_cd || (self.whereabouts.dir.is_empty() && says_root(doc, block));
        match (word(0), word(1)) {
            ("cd", dir) => self.enter(dir, line),
            ("git", "clone") => self.clone = Some(cloned_name(words).unwrap_or_default()),
            (program, verb) => {
                let adds = listed("npm pnpm yarn bun composer", program)
                    && listed("install i add require", verb);
                self.has_installed |=
                    adds && words[2..].iter().any(|word| !word.text.starts_with('-'));
                let creates = listed("npx bunx pnpx", program) && verb.contains("create");
                self.is_configured |= listed(GENERATORS, program);
                self.is_scaffolded |= creates
                    || program == "cookiecutter"
                    || listed(SCAFFOLDERS, &format!("{program}:{verb}"));
            }
        }
    }

    fn enter(&mut self, dir: &str, line: u32) {
        let dir = if dir.len() > MAX_NAME_LENGTH {
            "/"
        } else {
            dir
        };
        self.cd_line = line;
        self.whereabouts.last_cd = dir.to_owned();
        if let Some(name) = self.clone.take() {
            self.whereabouts.cloned = Some(name);
            self.clone_folder = split_first(dir).0.to_owned();
        }
        self.whereabouts.dir = self.within_clone(dir).unwrap_or(dir).to_owned();
    }

    /// What follows the clone's own folder in a path.
    fn within_clone<'a>(&self, dir: &'a str) -> Option<&'a str> {
        let (first, inside) = split_first(dir);
        (first == self.clone_folder).then_some(inside)
    }
}

fn split_first(dir: &str) -> (&str, &str) {
    let dir = dir.trim_start_matches("./");
    dir.split_once('/').unwrap_or((dir, ""))
}

fn cloned_name(words: &[Word]) -> Option<String> {
    let address = words
        .iter()
        .find(|word| word.text.contains('/') && word.text.contains(':'))?;
    let name = paths::name(address.text.trim_end_matches('/')).trim_end_matches(".git");
    (name.len() <= MAX_NAME_LENGTH && !is_placeholder(name)).then(|| name.to_owned())
}

/// Does the block's introduction say that its commands are run at the repository's root?
fn says_root(doc: &Doc, block: &Block) -> bool {
    let roots = phrases!(
        "repository_root repo_root monorepo_root workspace_root root_of_the_repo* root_of_the_monorepo"
    );
    let words = doc
        .lead_in(block)
        .map(|lead_in| &lead_in.plain)
        .filter(|words| words.len() < 120);
    words.is_some_and(|words| {
        roots.occur_in(words) && !phrases!("or not unless except").occur_in(words)
    })
}
