//! The command lines of a doc, and the flags that it lists or speaks of.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::base::phrases::Phrases;
use crate::base::text::listed;
use crate::code::options::{is_flag, is_word};
use crate::docs::{
    Block, BlockKind, Claim, Doc, Framing, Place, ShellCommand, Span, is_placeholder,
};
use crate::rules::invocation::{self, Program};
use crate::world::tools::OTHER_TOOLS;

/// Words that stand for any flag or subcommand.
const STAND_INS: &str = "flag flags option options opt arg args argument arguments command commands cmd subcommand \
    flag-name option-name key param";
static PLUGINS: Phrases = Phrases::new("plugin plugins extension extensions");
const MAX_ARGUMENTS: usize = 64;

#[derive(Serialize, Deserialize)]
pub enum Usage {
    /// A flag, or a word that may be a subcommand, in a command line.
    Argument(Run),
    Mention(Mention),
}

#[derive(Hash, Serialize, Deserialize)]
pub struct Run {
    pub program: Program,
    /// The plain words with which the line's arguments start, and how many come before this one.
    pub leading: Vec<String>,
    pub before: usize,
    /// Those after its first flag.
    pub others: Vec<String>,
    /// Is it surely a command line of the program itself? A block without a language may hold
    /// output, and a sentence in a doc about plugins may show a plugin's subcommand.
    pub is_certain: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Mention {
    /// Identifies the list, table or help text of which it heads an entry.
    pub listing: Option<usize>,
    /// The short flag that the entry gives as its other spelling.
    pub short: Option<Span>,
    /// The programs that the doc passes it to.
    pub users: Vec<Program>,
}

pub fn claims(doc: &Doc) -> Vec<Claim<Usage>> {
    let mut claims = Vec::new();
    let mut users: FxHashMap<&str, Vec<Program>> = FxHashMap::default();
    let has_plugins = doc.text.contains("plugin");
    for shell in doc.commands() {
        let words = &shell.command.words;
        let launched = invocation::launched(words).filter(|_| !words[0].text.starts_with('-'));
        let Some(((program, arguments), block)) = launched.zip(doc.block_at(shell.offset)) else {
            continue;
        };
        let is_unmarked = block.language() == Some("");
        let runner = Program::Named(words[0].text.clone());
        // In an unmarked block, any line of help text would pass for a command.
        let is_command = !is_unmarked || is_other_tool(&runner);
        let flags = words
            .iter()
            .enumerate()
            .filter(|(_, word)| is_command && is_flag(name_of(&word.text)));
        for (index, word) in flags {
            let user = if index < words.len() - arguments.len() {
                &runner
            } else {
                &program
            };
            let known = users.entry(name_of(&word.text)).or_default();
            if known.len() < MAX_ARGUMENTS && !known.contains(user) {
                known.push(user.clone());
            }
        }
        if !(shell.is_inline && block.plain.len() < 400 && PLUGINS.occur_in(&block.plain)) {
            let is_certain = if shell.is_inline {
                !has_plugins
            } else {
                !is_unmarked
            };
            let skipped = words.len() - arguments.len();
            claims.extend(arguments_of(doc, shell, skipped, &program, is_certain));
        }
    }
    for (index, block) in doc.blocks.iter().enumerate() {
        claims.extend(mentions(doc, block, index).into_iter().map(|claim| {
            let users = users.get(claim.text()).cloned().unwrap_or_default();
            claim.map(|mention| {
                Usage::Mention(Mention {
                    users: [mention.users, users].concat(),
                    ..mention
                })
            })
        }));
    }
    claims
}

/// The program to which the doc gives the flag at this place, if it says.
pub fn user_at(doc: &Doc, place: &Place) -> Option<Program> {
    let commands = doc.commands();
    let earlier = &commands[..commands.partition_point(|shell| shell.offset <= place.start)];
    let in_command = earlier
        .iter()
        .rev()
        .take_while(|shell| Some(shell.offset) == earlier.last().map(|last| last.offset))
        .find_map(|shell| {
            let words = &shell.command.words;
            let index = words
                .iter()
                .position(|word| shell.place(word).contains(&place.start))?;
            let (program, arguments) =
                invocation::launched(words).filter(|_| !words[0].text.starts_with('-'))?;
            let first = words.len() - arguments.len();
            let is_quoted = doc
                .slice(&(0..shell.place(&words[index]).start))
                .ends_with(['"', '\'']);
            let is_handed_on = index < first
                || is_quoted
                || words[first..index].iter().any(|word| word.text == "--");
            Some(if is_handed_on {
                Program::Other
            } else {
                program
            })
        });
    let in_sentence = || {
        OTHER_TOOLS
            .occur_in(doc.slice(&doc.sentence(place)))
            .then_some(Program::Other)
    };
    in_command
        .map(|program| {
            if is_other_tool(&program) {
                Program::Other
            } else {
                program
            }
        })
        .or_else(in_sentence)
}

/// Is the word at this place a well-known tool's subcommand, as in `git rev-parse`?
pub fn follows_a_tool(doc: &Doc, place: &Place) -> bool {
    let before = doc.slice(&(doc.sentence(place).start..place.start));
    before.ends_with(' ')
        && OTHER_TOOLS.end(before)
        && !before.trim_end().ends_with(|c: char| !c.is_lowercase())
}

fn is_other_tool(program: &Program) -> bool {
    matches!(program, Program::Named(name) if OTHER_TOOLS.start(name) && !name.contains(['/', '.']) && OTHER_TOOLS.end(name))
}

fn arguments_of(
    doc: &Doc,
    shell: &ShellCommand,
    skipped: usize,
    program: &Program,
    is_certain: bool,
) -> Vec<Claim<Usage>> {
    let own = shell.command.words[skipped..]
        .iter()
        .take(MAX_ARGUMENTS)
        .take_while(|word| word.text != "--");
    // A flag comes without its `=value`, and what cannot be a name has no text.
    let names: Vec<_> = own
        .map(|word| {
            let (name, start) = (name_of(&word.text), shell.place(word).start);
            let is_quoted = doc.slice(&(0..start)).ends_with(['"', '\'']);
            let is_plain =
                !is_quoted && doc.slice(&(start..start + name.len())) == name && is_name(name);
            start..start + if is_plain { name.len() } else { 0 }
        })
        .collect();
    let texts = || names.iter().map(|place| doc.slice(place));
    let leading: Vec<_> = texts()
        .take_while(|word| !word.starts_with('-'))
        .map(str::to_owned)
        .collect();
    let others: Vec<_> = texts()
        .skip(leading.len())
        .filter(|word| is_word(word))
        .map(str::to_owned)
        .collect();
    let subcommands = leading
        .iter()
        .take_while(|word| super::commands::is_subcommand(word) && !is_other_tool(program))
        .count();
    let claimed = names
        .iter()
        .enumerate()
        .filter(|(index, place)| *index < subcommands || doc.slice(place).starts_with('-'));
    let claims = claimed.map(|(index, place)| {
        let run = Run {
            program: program.clone(),
            leading: leading.clone(),
            before: index.min(leading.len()),
            others: others.clone(),
            is_certain,
        };
        doc.claim(place, Usage::Argument(run))
            .reframed(Framing::anchored)
    });
    claims.collect()
}

fn name_of(word: &str) -> &str {
    word.split_once('=')
        .filter(|_| word.starts_with('-'))
        .map_or(word, |(name, _)| name)
}

fn is_name(word: &str) -> bool {
    let bare = word.trim_start_matches('-');
    let is_shouted = bare.len() > 1 && !bare.contains(|c: char| c.is_ascii_lowercase());
    (is_flag(word) || is_word(word))
        && !word.ends_with(['-', '.', ':'])
        && !is_shouted
        && !is_placeholder(word)
        && !listed(STAND_INS, bare)
}

fn mentions(doc: &Doc, block: &Block, index: usize) -> Vec<Claim<Mention>> {
    let text = doc.slice(&block.place);
    let mut found = Vec::new();
    if !text.contains('-') {
        return found;
    }
    if block.language().is_some() {
        let is_help = block.is_shell()
            || block
                .language()
                .is_some_and(|language| listed("text txt plain plaintext help man", language));
        let mut is_continued = false;
        for line in text.lines().filter(|_| is_help) {
            if !std::mem::replace(
                &mut is_continued,
                line.trim_end().ends_with(['\\', '`', '^']),
            ) {
                found.extend(entry(doc, &leading_flags(line), index));
            }
            // MkDocs indents the text of a note, which makes it code to any other reader.
            if block.language() == Some("") {
                found.extend(
                    line.split('`')
                        .skip(1)
                        .step_by(2)
                        .filter_map(|literal| loose(doc, literal)),
                );
            }
        }
        return found;
    }
    let heads = match &block.kind {
        BlockKind::Row { cells, .. } => cells
            .iter()
            .take(2)
            .flat_map(|cell| leading_flags(doc.slice(&cell.place)))
            .collect(),
        _ => leading_flags(text),
    };
    let listing = match block.kind {
        BlockKind::Row { header, .. } => header,
        _ => block.heading.unwrap_or(0),
    };
    found.extend(entry(doc, &heads, listing));
    let heads_end = heads
        .last()
        .map_or(block.place.start, |last| doc.place_of(last).end);
    let literals = doc.literals_in(&(heads_end..block.place.end));
    found.extend(
        literals
            .iter()
            .filter_map(|literal| loose(doc, doc.slice(literal))),
    );
    found
}

/// The flag with which a code span in running text starts.
fn loose(doc: &Doc, literal: &str) -> Option<Claim<Mention>> {
    let place = doc.place_of(
        leading_flags(literal)
            .first()
            .filter(|name| is_name(name))?,
    );
    let users = user_at(doc, &place).into_iter().collect();
    Some(doc.claim(
        &place,
        Mention {
            users,
            ..Mention::default()
        },
    ))
}

fn entry(doc: &Doc, names: &[&str], listing: usize) -> Vec<Claim<Mention>> {
    let short = match names {
        [short, long] | [long, short] if short.len() == 2 && long.starts_with("--") => Some(*short),
        _ => None,
    };
    let claim = |name: &&str| {
        let mention = Mention {
            listing: Some(listing),
            short: short.map(|short| doc.span(&doc.place_of(short))),
            users: Vec::new(),
        };
        doc.claim(&doc.place_of(name), mention)
            .reframed(Framing::stated)
    };
    names
        .iter()
        .filter(|name| Some(**name) != short && is_name(name))
        .map(claim)
        .collect()
}

/// The flags with which an entry starts: `-o` and `--output` in "`-o FILE`, `--output=FILE`: where…".
pub fn leading_flags(text: &str) -> Vec<&str> {
    const MOST_WORDS: usize = 8;
    let head = text
        .trim_start()
        .split(['\n', '\t'])
        .next()
        .unwrap_or("")
        .split("  ")
        .next()
        .unwrap_or("");
    let words = head
        .split([' ', ',', '`', '*', '(', ')', '#'])
        .filter(|word| !matches!(*word, "" | "/" | "|" | "\\|" | "or"));
    let mut flags = Vec::new();
    for word in words.take(MOST_WORDS) {
        let name = word
            .split(['=', '[', '<'])
            .next()
            .unwrap_or(word)
            .trim_end_matches([':', '.']);
        let is_value = name.is_empty() || !word.contains(|c: char| c.is_ascii_lowercase());
        if is_flag(name) {
            flags.push(name);
        } else if flags.is_empty() || !is_value || word.ends_with(':') || word == "-" {
            break;
        }
    }
    flags
}
