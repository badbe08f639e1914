//! The names that a doc's prose, lists and tables speak of.

use serde::{Deserialize, Serialize};

use super::arguments::Callee;
use super::{samples, tools};
use crate::base::names::is_compound;
use crate::base::text::{self, listed};
use crate::code::symbols::is_name;
use crate::code::syntax::Language;
use crate::docs::{Block, Claim, Doc, Framing, LABELS, List, Mood, Place, is_placeholder};

/// Endings that make a dotted name a file or a host, beside the extensions of source files.
const NOT_MEMBERS: &str = "md mdx txt csv log lock png jpg svg gif pdf zip gz exe jar so db sqlite pem crt sock jsonl bak mod sum \
    com org net io dev ai app local internal";
const KEYWORDS: [&str; 10] = [
    "async ",
    "await ",
    "def ",
    "class ",
    "new ",
    "fn ",
    "func ",
    "function ",
    "include ",
    "type ",
];
const LONGEST_TITLE: usize = 400;
const METHODS: &str = "GET POST PUT PATCH DELETE";

/// One name, or a path of them such as `Client.fetch` or `server.tls.cert`.
#[derive(Serialize, Deserialize)]
pub struct Mention {
    pub form: Form,
    pub is_called: bool,
    pub list: Option<List>,
    pub language: Option<Language>,
}

#[derive(Serialize, Deserialize)]
pub enum Form {
    /// In running text, a list or a table.
    Named {
        /// The file in which the text says that it is.
        file: Option<String>,
        /// The text calls it a tool, an event, a key or the like.
        is_labelled: bool,
        /// The text calls it a package or a module.
        is_package: bool,
        /// The entry of an outer list that it is nested under.
        under: Option<String>,
    },
    /// In sample code. `from` is where the sample imports its first name from.
    Sample { from: Option<Module> },
    /// A name that a sample imports.
    Imported(Module),
    /// The path in a sample's import.
    Module(Language),
    /// A key in a YAML, TOML or JSON sample.
    Key { parent: String },
    /// A keyword argument or an option's key in a sample's call.
    Argument(Callee),
    /// One of the parameters that are listed for what may be an MCP tool.
    Parameter { tool: String, listed: Vec<String> },
    /// A path that Sphinx or mkdocstrings looks up.
    Object(super::objects::Object),
    /// Elixir's `name/2`, with the last part of its module if that is written.
    Arity { module: String, arity: usize },
    /// The path in `GET /path`.
    Route { verb: String },
}

#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Module {
    pub language: Language,
    pub path: String,
}

impl Mention {
    /// Is it what a list item, a row or a heading is about?
    pub fn is_entry(&self) -> bool {
        matches!(self.list, Some(List::From(_) | List::Under(_)))
    }
}

/// The claim of a piece of the doc's text.
pub fn claim(
    doc: &Doc,
    text: &str,
    form: Form,
    is_called: bool,
    list: Option<List>,
) -> Claim<Mention> {
    // What a sample imports from our package, or gives to a type of ours, is ours in any example.
    let is_anchored = matches!(
        form,
        Form::Imported(_)
            | Form::Sample { from: Some(_) }
            | Form::Key { .. }
            | Form::Argument(_)
            | Form::Parameter { .. }
    ) || text.starts_with(char::is_uppercase) && text.contains(['.', ':', '#']);
    let is_module = matches!(form, Form::Module(_));
    let claim = doc.claim(
        &doc.place_of(text),
        Mention {
            form,
            is_called,
            list,
            language: doc.language_at(&doc.place_of(text)),
        },
    );
    match claim.framing.mood {
        Mood::Example if is_module => claim.reframed(Framing::stated),
        // The entries under "Creates a repository:" are its parameters, and are not to be made.
        Mood::ToBeMade if claim.is_entry() => claim.reframed(Framing::stated),
        _ if is_anchored => claim.reframed(Framing::anchored_outside_skills),
        _ => claim,
    }
}

/// The names in a claim's path. A route's parameters are none.
pub fn names(claim: &Claim<Mention>) -> impl Iterator<Item = &str> {
    let text = claim.text();
    let is_parameter = move |name: &str| {
        matches!(claim.form, Form::Route { .. }) && !text[..text::offset(text, name)].ends_with('/')
    };
    let names = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
    names
        .map(|name| name.trim_end_matches('-'))
        .filter(move |name| is_name(name) && !is_parameter(name))
}

pub(super) fn of(doc: &Doc) -> Vec<Claim<Mention>> {
    let mut claims = Vec::new();
    let declared = samples::read(doc, &mut claims);
    if doc.is_sample() {
        claims.retain(|claim| matches!(claim.form, Form::Key { .. }));
        return claims;
    }
    tools::listed(doc, &mut claims);
    requests(doc, &mut claims);
    for (block, list) in doc
        .blocks
        .iter()
        .zip(doc.lists())
        .filter(|(block, _)| block.is_written())
    {
        routes(doc, block, &mut claims);
        let entry = entry_of(doc, block);
        let others = doc
            .literals_in(&block.place)
            .iter()
            .filter(|literal| entry.as_ref() != Some(literal));
        for (place, list) in entry
            .iter()
            .map(|entry| (entry, list))
            .chain(others.map(|literal| (literal, None)))
        {
            if let Some((path, is_called)) =
                path_in(doc.slice(place)).filter(|(path, _)| !declared.contains(path))
            {
                claims.push(claim(
                    doc,
                    path,
                    named(doc, block, place),
                    is_called,
                    list.or_else(|| doc.list_in_sentence(place)),
                ));
            }
        }
    }
    claims.extend(super::objects::claims(doc));
    claims.extend(super::arities::claims(doc));
    claims
}

fn named(doc: &Doc, block: &Block, place: &Place) -> Form {
    let sentence = doc.sentence(place);
    let (before, after) = (
        doc.slice(&(sentence.start..place.start)),
        doc.slice(&(place.end..sentence.end)),
    );
    let titles = doc.headings_over(block).take(2).chain(doc.lead_in(block));
    let titles = titles
        .map(|title| title.plain.as_str())
        .filter(|title| title.len() < LONGEST_TITLE);
    Form::Named {
        file: file_beside(doc, place),
        is_labelled: [before, after]
            .into_iter()
            .chain(titles)
            .any(|text| LABELS.occur_in(text)),
        is_package: text::words(after)
            .next()
            .is_some_and(|word| listed("package module", word)),
        under: block
            .item
            .and_then(|item| entry_of(doc, &doc.blocks[item]))
            .map(|entry| doc.slice(&entry).to_owned()),
    }
}

/// Outside a code span, an entry is a name only if it cannot be a word.
fn entry_of(doc: &Doc, block: &Block) -> Option<Place> {
    let is_no_word = |name: &str| is_compound(name) && is_name(name) && !name.contains('-');
    doc.entry(block)
        .filter(|place| doc.literal_at(place.start).is_some() || is_no_word(doc.slice(place)))
}

/// The path of names that a code span consists of, and whether it is called.
pub(super) fn path_in(literal: &str) -> Option<(&str, bool)> {
    let text = KEYWORDS.iter().fold(literal, |text, keyword| {
        text.strip_prefix(keyword).unwrap_or(text)
    });
    // A quoted word is a value, unless it is a key.
    let text = text
        .strip_prefix('"')
        .filter(|rest| rest.contains("\":"))
        .unwrap_or(text);
    let text = text.trim_start_matches(['<', '[', '\\', ':', '#', '@']);
    let is_member = text.starts_with('.');
    let text = text.trim_start_matches('.');
    let mut rest = text;
    let mut last;
    loop {
        let length = rest
            .bytes()
            .take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
            .count();
        last = rest[..length].trim_end_matches('-');
        rest = &rest[last.len()..];
        match ["[].", ".", "::", "#", "->", "\\"]
            .iter()
            .find_map(|separator| rest.strip_prefix(separator))
        {
            Some(after) if is_name(last) => rest = after,
            _ => break,
        }
    }
    let path = &text[..text.len() - rest.len()];
    let rest = rest.trim_start_matches(['?', '!']);
    let called = rest.starts_with('(');
    let ends_well = called
        || matches!(
            rest,
            "" | ":" | "]" | "]]" | "[]" | "\":" | ">" | "/>" | " />"
        )
        || ["=", " =", ": ", "\": ", "<"]
            .iter()
            .any(|mark| rest.starts_with(mark));
    let is_file = !called
        && (is_member
            || path.contains('.') && (listed(NOT_MEMBERS, last) || Language::of(path).is_some()));
    let is_blank_to_fill = literal.starts_with('<') && !path.starts_with(char::is_uppercase)
        || rest.starts_with('<') && last.ends_with('_');
    (is_name(last)
        && !last.ends_with('_')
        && ends_well
        && !is_file
        && !is_blank_to_fill
        && !is_placeholder(path))
    .then_some((path, called))
}

/// The file in "`name` in `src/file.rs`".
fn file_beside(doc: &Doc, place: &Place) -> Option<String> {
    let next = doc.literals_in(&(place.end..place.end + 40)).first()?;
    let between = doc
        .slice(&(place.end..next.start))
        .trim_matches(['`', ' ', '(', '[', '*', '\n']);
    let words: Vec<_> = between.split_whitespace().collect();
    let says_where = matches!(
        words[..],
        ["in" | "from"]
            | [
                "function" | "method" | "class" | "struct" | "constant" | "helper" | "defined",
                "in"
            ]
    );
    let file = doc.slice(next).split(':').next()?;
    (says_where && Language::of(file).is_some_and(|language| !language.is_config()))
        .then(|| file.to_owned())
}

fn routes(doc: &Doc, block: &Block, claims: &mut Vec<Claim<Mention>>) {
    let text = doc.slice(&block.place);
    if !text.contains('/') {
        return;
    }
    let mut before = "";
    for word in text
        .split([' ', '`', '|', '*', '\n'])
        .filter(|word| !word.is_empty())
    {
        if word.starts_with('/') && listed(METHODS, before) {
            let path = word.split('?').next().unwrap_or(word);
            let path = path.trim_end_matches([',', '.', ';', ':', ')']);
            claims.push(claim(
                doc,
                path,
                Form::Route {
                    verb: before.to_owned(),
                },
                false,
                None,
            ));
        }
        before = word;
    }
}

/// `curl -X POST localhost:3000/path`. Another host is as likely another service.
fn requests(doc: &Doc, claims: &mut Vec<Claim<Mention>>) {
    for shell in doc.commands() {
        let words = &shell.command.words;
        if words.first().is_none_or(|program| program.text != "curl") {
            continue;
        }
        let has = |flags: &str| words.iter().any(|word| listed(flags, &word.text));
        let mut named = words.iter().map(|word| word.text.trim_start_matches("-X"));
        let sends = has("-d --data --data-raw --data-binary --json -F --form") && !has("-G --get");
        let verb = (named.find(|word| listed(METHODS, word))).unwrap_or(if sends {
            "POST"
        } else {
            "GET"
        });
        let path = words.iter().find_map(|word| {
            let address = doc.slice(&shell.place(word)).trim_matches(['"', '\'']);
            let address = address.strip_prefix("http://").unwrap_or(address);
            let (host, path) = address.split_at(address.find('/')?);
            let is_local = listed("localhost 127.0.0.1 0.0.0.0", host.split(':').next()?);
            // A shell may escape the `?`.
            path.split(['?', '\\']).next().filter(|_| is_local)
        });
        let verb = verb.to_owned();
        claims.extend(path.map(|path| claim(doc, path, Form::Route { verb }, false, None)));
    }
}
