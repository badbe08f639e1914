//! The command lines of a doc, and the flags that it lists or speaks of.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::base::text::listed;
use crate::code::options::{is_flag, is_word};
use crate::docs::{Block, BlockKind, Doc, Place, Span, Stance, is_placeholder};
use crate::rules::launch::{self, Program};
use crate::rules::readers;

/// Programs that docs use in passing. A flag in a sentence that names one is probably that one's.
const OTHER_TOOLS: &str = "apt apt-get brew bun bundle cargo cd chmod cmake cp curl docker echo gcc gh git go gradle \
    grep helm jest kubectl ls mkdir mv mvn node npm npx pip pip3 pipx pnpm podman pytest rm rustc rustup ssh \
    systemctl tar tsc uv uvx vitest wget yarn";
/// Words that stand for any flag or subcommand.
const STAND_INS: &str = "flag flags option options opt arg args argument arguments command commands cmd subcommand \
    flag-name option-name key param";
const PLUGINS: &str = "plugin plugins extension extensions";
const MAX_ARGUMENTS: usize = 64;

#[derive(Serialize, Deserialize)]
pub enum Claim {
    Run(Run),
    Mention(Mention),
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub program: Program,
    /// Never empty. A flag comes without its `=value`, and what cannot be a name has no text.
    pub arguments: Vec<Span>,
    /// Not so in an unmarked block, which may hold output, nor in a sentence of a doc about plugins.
    pub is_certain: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Mention {
    pub name: Span,
    /// Identifies the list, table or help text of which it heads an entry.
    pub listing: Option<usize>,
    /// The short flag that the entry gives as its other spelling.
    pub short: Option<Span>,
    /// The programs that the doc passes it to.
    pub users: Vec<Program>,
}

pub fn claims(doc: &Doc) -> Vec<Claim> {
    let mut claims = Vec::new();
    let mut users: FxHashMap<&str, Vec<Program>> = FxHashMap::default();
    let has_plugins = doc.text.contains("plugin");
    for shell in doc.commands() {
        let words = &shell.command.words;
        let Some((program, arguments)) = launch::launched(words) else {
            continue;
        };
        let Some(block) = doc
            .block_at(shell.offset)
            .filter(|_| !words[0].text.starts_with('-'))
        else {
            continue;
        };
        let runner = Program::Named(words[0].text.clone());
        for (index, word) in words
            .iter()
            .enumerate()
            .filter(|(_, word)| is_flag(name_of(&word.text)))
        {
            let user = if index < words.len() - arguments.len() {
                &runner
            } else {
                &program
            };
            let known = users.entry(name_of(&word.text)).or_default();
            // In an unmarked block, any line of help text would pass for a command.
            let is_command = block.language() != Some("") || listed(OTHER_TOOLS, &words[0].text);
            if is_command && known.len() < MAX_ARGUMENTS && !known.contains(user) {
                known.push(user.clone());
            }
        }
        let is_other_tool = matches!(&program, Program::Named(name) if listed(OTHER_TOOLS, name));
        let Some(first) = arguments
            .first()
            .filter(|first| !is_other_tool && first.text != "--")
        else {
            continue;
        };
        let is_plugins = || {
            readers::mentions(doc.slice(&doc.sentence(&shell.place(first))), PLUGINS)
                || block.plain.len() < 400 && readers::mentions(&block.plain, PLUGINS)
        };
        if doc.stance(&shell.place(first)) == Stance::NotNow || shell.is_inline && is_plugins() {
            continue;
        }
        let own = arguments
            .iter()
            .take(MAX_ARGUMENTS)
            .take_while(|word| word.text != "--");
        let arguments = own.map(|word| {
            let (name, start) = (name_of(&word.text), shell.place(word).start);
            let is_quoted = doc
                .text
                .get(..start)
                .is_some_and(|before| before.ends_with(['"', '\'']));
            let is_plain =
                !is_quoted && doc.slice(&(start..start + name.len())) == name && is_name(name);
            let length = if is_plain { name.len() } else { 0 };

            doc.span(&(start..start + length))
        });
        let is_certain = if shell.is_inline {
            !has_plugins
        } else {
            block.language() != Some("")
        };
        claims.push(Claim::Run(Run {
            program,
            arguments: arguments.collect(),
            is_certain,
        }));
    }
    for (index, block) in doc.blocks.iter().enumerate() {
        for mut mention in mentions(doc, block, index) {
            mention.users = users
                .get(mention.name.text.as_str())
                .cloned()
                .unwrap_or_default();
            claims.push(Claim::Mention(mention));
        }
    }
    claims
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

fn mentions(doc: &Doc, block: &Block, index: usize) -> Vec<Mention> {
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
fn loose(doc: &Doc, literal: &str) -> Option<Mention> {
    let place = doc.place_of(leading_flags(literal).first()?);
    let is_ours = is_claimed(doc, &place)
        && !readers::mentions(doc.slice(&doc.sentence(&place)), OTHER_TOOLS);
    is_ours.then(|| Mention {
        name: doc.span(&place),
        listing: None,
        short: None,
        users: Vec::new(),
    })
}

fn is_claimed(doc: &Doc, place: &Place) -> bool {
    is_name(doc.slice(place)) && doc.stance(place) != Stance::NotNow
}

fn entry(doc: &Doc, names: &[&str], listing: usize) -> Vec<Mention> {
    let short = match names {
        [short, long] | [long, short] if short.len() == 2 && long.starts_with("--") => Some(*short),
        _ => None,
    };
    let claimed = names
        .iter()
        .filter(|name| Some(**name) != short)
        .map(|name| doc.place_of(name));
    let mention = |place| Mention {
        name: doc.span(&place),
        listing: Some(listing),
        short: short.map(|short| doc.span(&doc.place_of(short))),
        users: Vec::new(),
    };
    claimed
        .filter(|place| is_claimed(doc, place))
        .map(mention)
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
