//! Picks the names out of a doc's commands, with what the text says about where they are run.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::lists::List;
use super::tools::{self, Proof, Target, Use};
use super::trail::{Trail, Whereabouts};
use crate::base::text::listed;
use crate::docs::{Block, Doc, Place, Span, Stance, is_placeholder};
use crate::rules::readers;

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
    /// Does it stand in a sentence, and not in a block to be run?
    pub is_inline: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reader {
    Contributor,
    /// Whoever reads a README or a doc at the root, where it is not plainly for contributors.
    Visitor,
    /// A visitor who has been told to install a package.
    Adopter,
    /// The reader of a guide, who most likely works in a project of their own.
    User,
    /// The reader of a tutorial, who certainly does.
    Builder,
}

pub fn claims(doc: &Doc) -> Vec<Claim> {
    let mut claims = Vec::new();
    let mut trail = Trail::default();
    let mut own_names = None;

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
            let stance = doc.stance(&place);
            if (stance == Stance::NotNow && is_past(doc, &place))
                || own_names
                    .get_or_insert_with(|| defined_by(doc))
                    .contains(word.text.as_str())
            {
                continue;
            }
            let reader = if trail.is_scaffolded || stance == Stance::Elsewhere {
                Reader::Builder
            } else {
                reader(doc, block, &trail)
            };
            let whereabouts = trail.whereabouts.clone();
            claims.push(Claim {
                name: doc.span(&place),
                list,
                target,
                proof,
                whereabouts,
                reader,
                is_inline: command.is_inline,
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

/// Whether a command that is not of the present is really gone or to come. What a command does
/// is often told in the same words: "removes old builds", "run it when files were moved".
fn is_past(doc: &Doc, place: &Place) -> bool {
    const CUES: &str = "removed dropped renamed replaced replaces superseded deprecated obsolete legacy old \
        former formerly previously longer no not instead was planned proposed future todo would";
    let sentence = doc.slice(&doc.sentence(place));
    doc.sentence_stance(place) != Stance::NotNow
        || sentence.contains("~~")
        || readers::mentions(sentence, CUES)
}

fn reader(doc: &Doc, block: &Block, trail: &Trail) -> Reader {
    let is_front_page = readers::is_readme(doc.path) || !doc.path.contains('/');
    let is_about_tasks =
        |heading: &Block| readers::mentions(&heading.plain, "test tests testing scripts building");
    if readers::addresses_contributors(doc, block) {
        Reader::Contributor
    } else if !is_front_page || readers::is_portable(doc.path) {
        Reader::User
    } else if trail.has_installed && !doc.headings_over(block).take(1).any(is_about_tasks) {
        Reader::Adopter
    } else {
        Reader::Visitor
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
