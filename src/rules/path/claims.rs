//! The paths that a doc mentions, and what it says of each.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::paths;
use crate::base::phrases::Phrases;
use crate::base::text::listed;
use crate::docs::{
    self, Block, Claim, Doc, FILE_ENDINGS, Framing, Mood, Place, ShellCommand, Standing,
};
use crate::world::tools::{INTERPRETERS, MAKERS};

static LOCATING: Phrases = Phrases::new(
    "lives_in live_in is_in are_in defined_in implemented_in located found_in see reading_at entry_point kept_in",
);

#[derive(Serialize, Deserialize)]
pub struct Mention {
    pub path: String,
    pub form: Form,
    /// Where earlier `cd`s lead.
    pub dir: String,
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
    /// A file that an agent's rule refers to in a syntax of its own.
    Attached,
    /// A glob of the files that an agent's rule is for.
    Scope,
    /// The end of a web address. `dir` is its repository.
    Address,
    /// An entry of the drawing that starts at this offset.
    Drawn(u32),
    /// Anywhere else in a sample or a link's text. Only a commit can refute it.
    Passing,
}

pub fn claims(doc: &Doc) -> Vec<Claim<Mention>> {
    let mut mentions = Vec::new();
    let link_labels: FxHashSet<_> = doc
        .links
        .iter()
        .filter(|link| !link.target.contains("://"))
        .map(|link| link.label.as_str())
        .collect();
    let literals = doc.literals.iter().map(|place| doc.slice(place));
    mentions.extend(
        literals
            .filter(|text| !link_labels.contains(text))
            .filter_map(|text| mention(doc, text, Form::Text)),
    );
    let imports = doc.imports().filter(|path| has_extension(path));
    mentions.extend(imports.filter_map(|path| mention(doc, path, Form::Import)));
    let is_path = |word: &&str| word.contains('/') && (has_extension(word) || word.ends_with('/'));
    let words = doc.prose_words().filter(is_path);
    mentions.extend(words.filter_map(|word| mention(doc, word, Form::Text)));
    let attached = doc.attached_files().into_iter();
    mentions.extend(attached.filter_map(|path| mention(doc, path, Form::Attached)));
    let mut made = FxHashSet::default();
    for command in doc.commands() {
        in_command(doc, command, &mut made, &mut mentions);
    }
    for block in &doc.blocks {
        let entries = Some(doc.tree_in(block)).filter(|entries| entries.len() > 2);
        mentions.extend(entries.into_iter().flatten().map(|entry| {
            let drawn = describe(doc, &entry.place, Form::Drawn(block.place.start as u32));
            drawn.map(|drawn| Mention {
                path: entry.path,
                ..drawn
            })
        }));
    }
    passing(doc, &link_labels, &mut mentions);
    // After "Create `config.yml`", the doc's other mentions of that file do not claim that it
    // exists.
    let is_made = |it: &&Claim<Mention>| it.framing.mood == Mood::ToBeMade && it.form == Form::Text;
    made.extend(mentions.iter().filter(is_made).map(|it| it.path.clone()));
    for mention in mentions.iter_mut().filter(|it| made.contains(&it.path)) {
        mention.framing.mood = mention.framing.mood.max(Mood::ToBeMade);
    }
    let scope = doc.scope().into_iter();
    let scope = scope.filter(|_| docs::is_agent_file(doc.path));
    mentions.extend(scope.map(|glob| describe(doc, &doc.place_of(glob), Form::Scope)));
    mentions.extend(super::addresses::claims(doc));
    mentions
}

/// Adds every other word that has a file's ending.
fn passing(doc: &Doc, link_labels: &FxHashSet<&str>, mentions: &mut Vec<Claim<Mention>>) {
    let known: FxHashSet<_> = mentions
        .iter()
        .map(|it| (it.span.line, paths::name(&it.path).to_owned()))
        .collect();
    let targets: FxHashSet<_> = doc.links.iter().map(|link| link.place.start).collect();
    // A block that is no language, or that lists bare files, is most likely output too.
    let is_output = |block: &Block| {
        let mut lines = doc.slice(&block.place).lines();
        doc.is_output(block)
            || doc.standing() != Standing::Instructions
                && block.is_shell()
                && (block.language() == Some("")
                    || lines.any(|line| has_extension(line) && !line.contains(' ')))
    };
    for block in doc
        .blocks
        .iter()
        .filter(|block| block.is_written() && !is_output(block))
    {
        let words = doc
            .slice(&block.place)
            .split(|c: char| !is_path_character(c) && !":~$}".contains(c));
        for word in words
            .map(|word| word.trim_end_matches(['.', ':']))
            .filter(|word| has_extension(word))
        {
            let place = doc.place_of(word);
            let is_new = !known.contains(&(doc.line(place.start), paths::name(word).to_owned()));
            let follows_a_blank =
                word.starts_with('/') && doc.text[..place.start].ends_with(['>', '*']);
            if is_new
                && !follows_a_blank
                && !targets.contains(&place.start)
                && !link_labels.contains(word)
            {
                mentions.extend(mention(
                    doc,
                    word.strip_prefix('/').unwrap_or(word),
                    Form::Passing,
                ));
            }
        }
    }
}

fn in_command(
    doc: &Doc,
    shell: &ShellCommand,
    made: &mut FxHashSet<String>,
    mentions: &mut Vec<Claim<Mention>>,
) {
    let command = &shell.command;
    made.extend(command.outputs.iter().map(|word| word.text.clone()));
    let Some(program) = command.words.first().map(|word| word.text.as_str()) else {
        return;
    };
    let is_drawing = program.ends_with('/')
        || !program.starts_with(|c: char| c.is_ascii_alphabetic() || c == '.')
            && below_an_agents_folder(program).is_none();
    let is_a_report =
        has_extension(program) && command.words.iter().any(|it| listed("→ ← => ->", &it.text));
    if is_drawing || is_a_report || command.dir.starts_with(['/', '~', '$']) {
        return;
    }
    for (index, word) in command.words.iter().enumerate() {
        let before = index
            .checked_sub(1)
            .map_or("", |before| command.words[before].text.as_str());
        let is_copy = listed("cp mv", program) && index + 1 == command.words.len();
        // `docker -f FILE` and `npx tsx FILE` only read it.
        let is_read =
            before == "-f" && !listed("rm curl ln", program) || listed(INTERPRETERS, before);
        let is_output = is_copy || before == "-o" || before.starts_with("--out");
        if index > 0 && (listed(MAKERS, program) && !is_read || is_output) {
            made.insert(word.text.trim_start_matches("./").to_owned());
            continue;
        }
        // To a package manager, `test/unit` is a script's name.
        if before == "run" && listed("npm pnpm yarn", program) {
            continue;
        }
        let is_run = index == 0 || listed(INTERPRETERS, before) || before == "run";
        let written = doc.slice(&shell.place(word));
        // A line of output may start with a path too.
        let is_program = written.starts_with("./")
            || written.ends_with(".sh")
            || below_an_agents_folder(written).is_some()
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
            mentions.extend(found.map(|found| {
                found.map(|it| Mention {
                    dir: command.dir.clone(),
                    ..it
                })
            }));
        }
    }
}

fn mention(doc: &Doc, written: &str, form: Form) -> Option<Claim<Mention>> {
    let (written, form) = match below_an_agents_folder(written) {
        Some(("CLAUDE_PROJECT_DIR", rest)) => (rest, form),
        Some((_, rest)) => (rest, Form::Attached),
        None => (written, form),
    };
    // A line number or a member may follow the path.
    let path = written
        .split([':', '#'])
        .next()
        .filter(|path| *path == written || has_extension(path))?;
    let is_spelt_so = path.len() < 200
        && path.chars().all(is_path_character)
        && !path.starts_with(['-', '@', '/'])
        && !path.contains("//")
        && !starts_with_a_host(path);
    let is_dotfile = path.starts_with('.') && path.len() > 4 && !listed(FILE_ENDINGS, &path[1..]);
    let is_named = path.contains(char::is_alphabetic)
        && (path.contains('/') || has_extension(path) || is_dotfile);
    (is_spelt_so && is_named && !written[path.len()..].starts_with(": "))
        .then(|| describe(doc, &doc.place_of(path), form))
}

/// `github.com/potters/kiln` is an address, or a module of Go.
fn starts_with_a_host(path: &str) -> bool {
    let first = path.split_once('/').map_or("", |(first, _)| first);
    listed("com org net io dev", paths::extension(first))
}

/// Claude Code puts the folder of the project, the skill or the plugin for these variables.
fn below_an_agents_folder(written: &str) -> Option<(&str, &str)> {
    let (start, rest) = written.trim_matches('"').split_once('/')?;
    let name = start.strip_prefix('$')?.trim_matches(['{', '}', '"']);
    listed(
        "CLAUDE_PROJECT_DIR CLAUDE_SKILL_DIR CLAUDE_PLUGIN_ROOT",
        name,
    )
    .then_some((name, rest))
}

fn describe(doc: &Doc, place: &Place, form: Form) -> Claim<Mention> {
    let mention = Mention {
        path: doc.slice(place).trim_start_matches("./").to_owned(),
        form,
        dir: String::new(),
        locates: LOCATING.occur_in(doc.slice(&(doc.sentence(place).start..place.start))),
    };
    let claim = doc.claim(place, mention);
    match form {
        Form::Import | Form::Attached => claim.reframed(|it| Framing {
            mood: it.mood,
            ..it.anchored()
        }),
        Form::Scope => claim.reframed(|_| Framing::unconditional()),
        _ => claim,
    }
}

pub fn is_path_character(c: char) -> bool {
    c.is_alphanumeric() || "/._-+@".contains(c)
}

pub fn has_extension(path: &str) -> bool {
    listed(FILE_ENDINGS, paths::extension(path)) || paths::name(path).starts_with("Dockerfile.")
}
