//! Picks the names out of a doc's commands, with what the text says about where they are run.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::lists::List;
use super::shell_state::{ShellState, Whereabouts};
use super::tools::{self, Lookup, Proof, Target, Use};
use crate::base::phrases::phrases;
use crate::base::text::{self, listed};
use crate::docs::{Block, BlockKind, Claim, Doc, Framing, Mood, Owner, Standing, is_placeholder};
use crate::rules::managers;
use crate::world::tools::{EVERYDAY, LOCK_FILES};

/// Words that stand for a name in a description of a command.
const STAND_INS: &str = "name script scripts command cmd target task recipe package pkg service feature features \
    example extra module container container_name container-name service_name service-name script-name \
    package-name package_name task-name crate crate-name crate_name x";

#[derive(Serialize, Deserialize)]
pub struct Call {
    pub list: List,
    pub target: Target,
    pub proof: Proof,
    pub lookup: Lookup,
    pub whereabouts: Whereabouts,
    pub audience: Audience,
    /// Does it stand in a sentence, and not in a block to be run?
    pub is_inline: bool,
    /// The text that leads up to it, where that may tell which folder is meant.
    pub introduction: String,
}

impl Call {
    pub fn is_introduced_with(&self, folder: &str) -> bool {
        !folder.is_empty() && text::has_phrase(&self.introduction, &folder.to_lowercase())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    Contributor,
    /// Whoever reads a README or a doc at the root, where it is not plainly for contributors.
    Visitor,
    /// A visitor who has been told to install a package.
    Adopter,
    /// The reader of a guide, who most likely works in a project of their own.
    User,
    /// A reader who has been told to start one.
    Builder,
}

pub fn claims(doc: &Doc) -> Vec<Claim<Call>> {
    let mut claims = Vec::new();
    let mut shell = ShellState::default();
    let mut own_names = None;
    let mut sets_compose_file = None;
    let mut offers = None;

    for command in doc.commands() {
        let Some(block) = doc.block_at(command.offset) else {
            continue;
        };
        shell.follow(doc, block, command);
        for Use {
            list,
            word,
            target,
            proof,
            lookup,
        } in tools::uses(&command.command.words)
        {
            let place = command.place(&word);
            let is_everyday = list == List::Program && listed(EVERYDAY, &word.text);
            if is_everyday || !is_name(&word.text, list) || doc.slice(&place) != word.text {
                continue;
            }
            if own_names
                .get_or_insert_with(|| defined_by(doc))
                .contains(word.text.as_str())
            {
                continue;
            }
            // The variable may name other files than the usual ones.
            if list == List::Service
                && *sets_compose_file.get_or_insert_with(|| doc.text.contains("COMPOSE_FILE"))
            {
                continue;
            }
            let introduction = match list {
                List::CmakeSource | List::PackageManager => introduction(doc, block),
                _ => String::new(),
            };
            if list == List::PackageManager
                && is_one_of_several(
                    &word.text,
                    block,
                    &introduction,
                    offers.get_or_insert_with(|| managers_by_section(doc)),
                )
            {
                continue;
            }
            let mut framing = doc.framing(&place).stated();
            // A command in a later column of a table is often an example from another project. One
            // in the first column, or in a doc for contributors, is ours.
            if let BlockKind::Row { cells, .. } = &block.kind
                && cells
                    .first()
                    .is_some_and(|first| first.place.end < place.start)
                && !framing.is_for_contributors()
                && framing.mood == Mood::Stated
            {
                framing.mood = Mood::Example;
            }
            let (audience, whereabouts) = (
                audience(doc, block, framing, &shell, list),
                shell.whereabouts.clone(),
            );
            let call = Call {
                list,
                target,
                proof,
                lookup,
                whereabouts,
                audience,
                is_inline: command.is_inline,
                introduction,
            };
            claims.push(Claim::at(doc.span(&place), framing, call));
        }
    }
    claims
}

fn is_name(word: &str, list: List) -> bool {
    let in_name = |c: char| c.is_ascii_alphanumeric() || "-_:./@".contains(c);
    let is_shouted = !word.contains(|c: char| c.is_ascii_lowercase());
    let checked = word.trim_end_matches("/...");
    match list {
        List::CmakeSource => return word.chars().all(in_name) && !is_placeholder(word),
        List::CmakeOption => return is_name(&word.to_lowercase(), List::CmakeTarget),
        _ => {}
    }
    checked.chars().all(in_name)
        && !checked.ends_with([':', '.', '-'])
        && !(is_shouted
            || is_placeholder(checked)
            || listed(STAND_INS, word)
            || word.ends_with("-name")
            || word.ends_with("_name"))
        && (list != List::Program || !word.contains('/'))
}

/// The heading, the lead-in and the sentence, in lower case.
fn introduction(doc: &Doc, block: &Block) -> String {
    const LONGEST: usize = 400;
    let around = doc
        .headings_over(block)
        .take(1)
        .chain(doc.lead_in(block))
        .chain([block]);
    let texts: Vec<String> = around
        .map(|it| it.plain.chars().take(LONGEST).collect())
        .collect();
    texts.join(" ").to_lowercase()
}

/// A section's heading, and a package manager that the section names.
type Offers = FxHashSet<(Option<usize>, String)>;

fn managers_by_section(doc: &Doc) -> Offers {
    let blocks = doc.blocks.iter().filter(|block| block.language().is_some());
    let named = blocks.flat_map(|block| {
        managers::named_in(doc.slice(&block.place)).map(|name| (block.heading, name.to_lowercase()))
    });
    named.collect()
}

/// Does the section name another manager too, as in "`npm install` or `yarn`", or in
/// `npm install -g pnpm`?
fn is_one_of_several(manager: &str, block: &Block, introduction: &str, offers: &Offers) -> bool {
    let mut others = LOCK_FILES
        .iter()
        .map(|(_, name, _)| *name)
        .filter(|name| *name != manager);
    others.any(|other| {
        text::has_phrase(introduction, other) || offers.contains(&(block.heading, other.to_owned()))
    })
}

fn audience(
    doc: &Doc,
    block: &Block,
    framing: Framing,
    shell: &ShellState,
    list: List,
) -> Audience {
    let is_about_tasks =
        |heading: &Block| phrases!("test tests testing scripts building").occur_in(&heading.plain);
    match framing.standing {
        _ if shell.is_scaffolded => Audience::Builder,
        _ if shell.is_configured && list == List::MakeTarget => Audience::Builder,
        _ if framing.owner == Owner::Reader => Audience::User,
        Standing::Instructions => Audience::Contributor,
        Standing::FrontPage
            if shell.has_installed && !doc.headings_over(block).take(1).any(is_about_tasks) =>
        {
            Audience::Adopter
        }
        Standing::FrontPage => Audience::Visitor,
        _ => Audience::User,
    }
}

/// The names that the doc's own snippets define, for the reader to copy.
fn defined_by<'a>(doc: &'a Doc) -> FxHashSet<&'a str> {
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
