//! Picks the names out of a doc's commands, with what the text says about where they are run.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::lists::List;
use super::tools::{self, Proof, Target, Use};
use crate::docs::{Block, BlockKind, Doc, ShellCommand, Span, Stance, is_placeholder};
use crate::rules::readers;
use crate::text::{self, listed};

/// Commands that start a project of the reader's, or generate its Makefile, as `program:verb`.
const SCAFFOLDERS: &str = "npm:create npm:init pnpm:create pnpm:init yarn:create yarn:init bun:create bun:init \
    cargo:new cargo:init cargo:generate rails:new uv:init poetry:new poetry:init composer:create-project \
    laravel:new npx:degit npx:giget";
const GENERATORS: &str = "cmake ./configure ../configure qmake phpize cookiecutter";

/// Programs that every machine has, which are not worth a claim.
const EVERYDAY: &str =
    "cd git ls cat echo cp mv rm mkdir curl wget brew apt apt-get source node grep chmod tar";

/// Words that stand for a name in a description of a command.
const STAND_INS: &str = "name script scripts command cmd target task recipe package pkg service feature features \
    example extra module container container_name container-name service_name service-name script-name \
    package-name package_name task-name crate crate-name crate_name x";

#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub name: Span,
    pub list: List,
    pub target: Target,
    pub proof: Proof,
    pub whereabouts: Whereabouts,
    pub reader: Reader,
}

/// What the doc says about the folder in which a command is run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Whereabouts {
    /// Where the section's `cd`s have led.
    pub dir: String,
    /// A `cd` on the same line, or "from the root", leaves no doubt about it.
    pub is_stated: bool,
    /// The name of the repository that the section cloned.
    pub cloned: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reader {
    Contributor,
    /// Whoever reads a README, in a passage that is not plainly for contributors.
    Visitor,
    /// The reader of a guide, who most likely works in a project of their own.
    User,
    /// The reader of a tutorial, who certainly does.
    Builder,
}

pub fn claims(doc: &Doc) -> Vec<Claim> {
    let mut claims = Vec::new();
    let mut trail = Trail::default();
    let mut own_names = None;
    let mut programs = FxHashSet::default();
    for command in doc.commands() {
        let Some(block) = doc.block_at(command.offset) else {
            continue;
        };
        trail.follow(doc, block, command);
        for Use {
            list,
            word,
            target,
            proof,
        } in tools::uses(&command.command.words)
        {
            let place = command.place(&word);
            let is_everyday = list == List::Program && listed(EVERYDAY, &word.text);
            if is_everyday || !is_name(&word.text, list) || doc.slice(&place) != word.text {
                continue;
            }
            // Any line of output looks like a program, so only a doc's first use of one counts.
            if list == List::Program && !programs.insert(word.text.clone()) {
                continue;
            }
            let stance = doc.stance(&place);
            if stance == Stance::NotNow
                || own_names
                    .get_or_insert_with(|| defined_by(doc))
                    .contains(word.text.as_str())
            {
                continue;
            }
            let reader = if trail.is_scaffolded || stance == Stance::Elsewhere {
                Reader::Builder
            } else {
                reader(doc, block)
            };
            let whereabouts = trail.whereabouts.clone();
            claims.push(Claim {
                name: doc.span(&place),
                list,
                target,
                proof,
                whereabouts,
                reader,
            });
        }
    }
    claims
}

fn is_name(word: &str, list: List) -> bool {
    let in_name = |c: char| c.is_ascii_alphanumeric() || "-_:./@".contains(c);
    let is_shouted = !word.contains(|c: char| c.is_ascii_lowercase());
    let checked = word.trim_end_matches("/...");
    checked.chars().all(in_name)
        && !checked.ends_with([':', '.', '-'])
        && !(is_shouted || is_placeholder(checked) || listed(STAND_INS, word))
        && (list != List::Program || !word.contains('/'))
}

fn reader(doc: &Doc, block: &Block) -> Reader {
    if readers::addresses_contributors(doc, block) {
        Reader::Contributor
    } else if readers::is_readme(doc.path) && !readers::is_portable(doc.path) {
        Reader::Visitor
    } else {
        Reader::User
    }
}

/// The names that the doc's own snippets define, for the reader to copy.
fn defined_by<'a>(doc: &Doc<'a>) -> FxHashSet<&'a str> {
    let snippets = doc
        .blocks
        .iter()
        .filter(|block| block.language().is_some())
        .map(|block| &block.place);
    let mut names = FxHashSet::default();
    for line in snippets
        .chain(&doc.literals)
        .flat_map(|place| doc.slice(place).lines())
    {
        let words: Vec<_> = line
            .split([' ', '\t', '{', ','])
            .filter(|word| !word.is_empty())
            .collect();
        let bare = |word: &'a str| {
            word.trim_end_matches(':')
                .trim_matches(['"', '\'', ':', '@', ']'])
        };
        for pair in words.windows(2) {
            if listed("--name container_name: task", pair[0])
                && (pair[0] != "task" || pair[1].contains(':') && pair[1].starts_with(':'))
            {
                names.insert(bare(pair[1]));
            } else if pair[0].ends_with("\":") || pair[1] == "=" {
                names.insert(bare(pair[0]));
            }
        }
        match words[..] {
            ["name", "=", name] => names.extend([bare(name)]),
            [first, ..] if first.ends_with(':') => names.extend([bare(first)]),
            [first] => names.extend(first.strip_prefix("[tasks.").map(bare)),
            _ => {}
        }
    }
    names
}

/// Where a reader who has typed every command so far would be.
#[derive(Default)]
struct Trail {
    whereabouts: Whereabouts,
    is_scaffolded: bool,
    /// The index of the heading of the current top-level section.
    section: Option<usize>,
    /// The line of the latest `cd`.
    cd_line: u32,
}

impl Trail {
    fn follow(&mut self, doc: &Doc, block: &Block, shell: &ShellCommand) {
        let is_major = |heading: &&Block| matches!(heading.kind, BlockKind::Heading(..=2));
        let section = doc
            .headings_over(block)
            .find(is_major)
            .map(|heading| heading.place.start);
        if section != self.section {
            // A guide goes on in the project that it started; a README turns to other things.
            let is_guide = !readers::is_readme(doc.path) && !readers::is_for_contributors(doc.path);
            *self = Self {
                section,
                is_scaffolded: self.is_scaffolded && is_guide,
                ..Self::default()
            };
        }

        let command = &shell.command;
        let word = |index: usize| {
            command
                .words
                .get(index)
                .map_or("", |word| word.text.as_str())
        };
        let line = command
            .words
            .first()
            .map_or(0, |first| doc.line(shell.place(first).start));
        let whereabouts = &mut self.whereabouts;
        if !command.dir.is_empty() || command.cloned.is_some() {
            whereabouts.dir = command.dir.clone();
            whereabouts.is_stated = line == self.cd_line;
        } else {
            whereabouts.is_stated = whereabouts.dir.is_empty() && says_root(doc, block);
        }
        match (word(0), word(1)) {
            ("cd", dir) => {
                self.cd_line = line;
                whereabouts.dir = dir.to_owned();
            }
            ("git", "clone") => {
                let address = command
                    .words
                    .iter()
                    .find(|word| word.text.contains('/') && word.text.contains(':'));
                let name = address
                    .and_then(|address| address.text.trim_end_matches('/').rsplit('/').next());
                whereabouts.cloned = name
                    .filter(|name| !is_placeholder(name))
                    .map(|name| name.trim_end_matches(".git").to_lowercase());
            }
            (program, verb) => {
                let creates = listed("npx bunx pnpx", program) && verb.contains("create");
                self.is_scaffolded |= creates
                    || listed(GENERATORS, program)
                    || listed(SCAFFOLDERS, &format!("{program}:{verb}"));
            }
        }
        // The splitter knows better, once a later command of the block tells what the `cd` did.
        if command.cloned.is_some() && word(0) != "cd" {
            whereabouts.dir = command.dir.clone();
        }
    }
}

/// Does the block's introduction say that its commands are run at the repository's root?
fn says_root(doc: &Doc, block: &Block) -> bool {
    const PHRASES: [&str; 6] = [
        "repository root",
        "repo root",
        "monorepo root",
        "workspace root",
        "root of the repo",
        "root of the monorepo",
    ];
    let Some(lead_in) = doc
        .lead_in(block)
        .filter(|lead_in| lead_in.plain.len() < 120)
    else {
        return false;
    };
    let words = lead_in.plain.to_lowercase();
    let has_exception = text::words(&words).any(|word| listed("or not unless except", word));
    !has_exception && PHRASES.iter().any(|phrase| words.contains(phrase))
}
