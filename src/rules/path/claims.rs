//! The paths that a doc mentions, and what it says of each.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::paths;
use crate::base::text::{self, listed};
use crate::docs::{self, Block, Doc, Place, ShellCommand, Span, Stance};
use crate::rules::readers;

const EXTENSIONS: &str = "adoc astro bash bat c cc cfg cjs conf cpp crt cs css csv cts dart erb ex exs gemspec gif go \
    gradle graphql h hpp html ini ipynb java jpeg jpg js json json5 jsonc jsonl jsx key kt kts lock lua md mdc mdx mjs mk \
    mod mts nix pem php plist png prisma properties proto ps1 py pyi rake rb rs rst scala scss sh sql svelte svg swift tf \
    tmpl toml ts tsx txt vue xml yaml yml zig zsh";
const INTERPRETERS: &str =
    "bash sh zsh source . python python3 node ruby php tsx ts-node deno bun perl pwsh";
/// Their arguments are made, fetched or removed, and need not be there before.
const MAKERS: &str = "mkdir touch tee rm rmdir echo printf curl wget git ln tar unzip zip scp ssh export npx docker kubectl";
/// Titles under which a doc speaks to those who work on the repository itself.
const INSIDE_TITLES: &str = "contributing contribute contribution contributors contributor development developing \
    developer developers hacking architecture arch internals codebase structure layout maintainers maintaining releasing";
const LOCATING_PHRASES: [&str; 12] = [
    "lives in",
    "live in",
    "is in",
    "are in",
    "defined in",
    "implemented in",
    "located",
    "found in",
    "see",
    "reading at",
    "entry point",
    "kept in",
];

#[derive(Serialize, Deserialize)]
pub enum Claim {
    Mention(Mention),
    Drawing(Vec<Mention>),
}

impl Claim {
    pub fn mentions(&self) -> &[Mention] {
        match self {
            Self::Mention(mention) => std::slice::from_ref(mention),
            Self::Drawing(entries) => entries,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Mention {
    pub span: Span,
    pub path: String,
    pub form: Form,
    pub stance: Stance,
    /// Where earlier `cd`s lead.
    pub dir: String,
    /// Is the text addressed to those who work on this repository?
    pub is_inside: bool,
    /// Does the sentence say that something is to be found there?
    pub locates: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Text,
    /// A script that a command runs.
    Run,
    Argument,
    /// An agent file's `@path`.
    Import,
    /// The comment that names the file which a code block shows.
    Caption,
}

pub fn claims(doc: &Doc) -> Vec<Claim> {
    let mut mentions = Vec::new();
    let is_link_text = |place: &Place| {
        doc.text[..place.start].ends_with("[`") && doc.text[place.end..].starts_with("`]")
    };
    let literals = doc.literals.iter().filter(|place| !is_link_text(place));
    mentions.extend(literals.filter_map(|place| mention(doc, doc.slice(place), Form::Text)));
    for word in doc
        .prose
        .iter()
        .flat_map(|run| doc.slice(run).split_whitespace())
    {
        let word = word
            .trim_start_matches(['(', '"', '\''])
            .trim_end_matches(['.', ',', ';', ':', ')', '!', '?', '"', '\'']);
        match word
            .strip_prefix('@')
            .filter(|_| docs::is_agent_file(doc.path))
        {
            Some(path)
                if has_extension(path) && (path.contains('/') || docs::is_markdown(path)) =>
            {
                mentions.extend(mention(doc, path, Form::Import))
            }
            None if word.contains('/') && (has_extension(word) || word.ends_with('/')) => {
                mentions.extend(mention(doc, word, Form::Text))
            }
            _ => {}
        }
    }
    for block in doc.blocks.iter().filter(|block| block.language().is_some()) {
        let first = doc.slice(&block.place).lines().next().unwrap_or_default();
        let caption = first
            .strip_prefix("// ")
            .or_else(|| first.strip_prefix("# "));
        mentions.extend(caption.and_then(|name| mention(doc, name.trim(), Form::Caption)));
    }
    let mut made = FxHashSet::default();
    for command in doc.commands() {
        in_command(doc, command, &mut made, &mut mentions);
    }
    // What the doc has the reader make is not claimed to be there where it comes up again.
    made.extend(
        mentions
            .iter()
            .filter(|it| it.stance == Stance::ToBeMade && it.form == Form::Text)
            .map(|it| it.path.clone()),
    );
    for mention in mentions.iter_mut().filter(|it| made.contains(&it.path)) {
        mention.stance = mention.stance.max(Stance::ToBeMade);
    }

    let drawings = doc
        .blocks
        .iter()
        .map(|block| drawing(doc, block))
        .filter(|entries| entries.len() > 2);
    mentions
        .into_iter()
        .map(Claim::Mention)
        .chain(drawings.map(Claim::Drawing))
        .collect()
}

fn in_command(
    doc: &Doc,
    shell: &ShellCommand,
    made: &mut FxHashSet<String>,
    mentions: &mut Vec<Mention>,
) {
    let command = &shell.command;
    made.extend(command.outputs.iter().map(|word| word.text.clone()));
    let Some(program) = command.words.first().map(|word| word.text.as_str()) else {
        return;
    };
    let is_drawing = program.ends_with('/')
        || !program.starts_with(|c: char| c.is_ascii_alphabetic() || c == '.');
    if is_drawing || command.dir.starts_with(['/', '~', '$']) {
        return;
    }
    for (index, word) in command.words.iter().enumerate() {
        let before = index
            .checked_sub(1)
            .map_or("", |before| command.words[before].text.as_str());
        let is_copy = listed("cp mv", program) && index + 1 == command.words.len();
        if index > 0
            && (listed(MAKERS, program) || is_copy || before == "-o" || before.starts_with("--out"))
        {
            made.insert(word.text.trim_start_matches("./").to_owned());
            continue;
        }
        let is_run = index == 0 || listed(INTERPRETERS, before) || before == "run";
        let written = doc.slice(&shell.place(word));
        // A line of output may start with a path too.
        let is_program = written.starts_with("./")
            || written.ends_with(".sh")
            || written.starts_with("script")
            || written.starts_with("bin/");
        if (index > 0 || is_program)
            && (written.contains('/') || index > 0 && has_extension(written))
        {
            let found = mention(
                doc,
                written,
                if is_run { Form::Run } else { Form::Argument },
            );
            mentions.extend(found.map(|found| Mention {
                dir: command.dir.clone(),
                ..found
            }));
        }
    }
}

fn drawing(doc: &Doc, block: &Block) -> Vec<Mention> {
    let entries = doc.tree_in(block).into_iter();
    entries
        .map(|entry| Mention {
            path: entry.path,
            ..describe(doc, &entry.place, Form::Text)
        })
        .collect()
}

fn mention(doc: &Doc, written: &str, form: Form) -> Option<Mention> {
    // A line number or a member may follow the path.
    let path = written
        .split([':', '#'])
        .next()
        .filter(|path| *path == written || has_extension(path))?;
    let is_spelt_so = path.len() < 200
        && path.chars().all(is_path_character)
        && !path.starts_with(['-', '@', '/'])
        && !path.contains("//");
    let is_dotfile = path.starts_with('.') && path.len() > 4 && !listed(EXTENSIONS, &path[1..]);
    let is_named = path.contains(char::is_alphabetic)
        && (path.contains('/') || has_extension(path) || is_dotfile);
    (is_spelt_so && is_named && !written[path.len()..].starts_with(": "))
        .then(|| describe(doc, &doc.place_of(path), form))
}

fn describe(doc: &Doc, place: &Place, form: Form) -> Mention {
    let titles = doc
        .block_at(place.start)
        .into_iter()
        .flat_map(|block| doc.headings_over(block));
    let is_inside = |title: &str| readers::mentions(title, INSIDE_TITLES);
    let is_brief = docs::is_agent_file(doc.path) && !readers::is_portable(doc.path);
    let before = doc
        .slice(&(doc.sentence(place).start..place.start))
        .to_lowercase()
        .replace('\n', " ");
    Mention {
        span: doc.span(place),
        path: doc.slice(place).trim_start_matches("./").to_owned(),
        form,
        stance: doc.stance_of_name(place),
        dir: String::new(),
        is_inside: is_brief
            || is_inside(doc.path)
            || titles.into_iter().any(|title| is_inside(&title.plain)),
        locates: LOCATING_PHRASES
            .iter()
            .any(|phrase| text::has_phrase(&before, phrase)),
    }
}

pub fn is_path_character(c: char) -> bool {
    c.is_alphanumeric() || "/._-+@".contains(c)
}

pub fn has_extension(path: &str) -> bool {
    listed(EXTENSIONS, paths::extension(path))
}
