//! The names in a doc's sample code and sample configuration.

use rustc_hash::{FxHashMap, FxHashSet};

use super::arguments::Calls;
use super::claims::{Form, Mention, Module, claim, path_in};
use crate::base::data::{self, Format};
use crate::base::names::is_compound;
use crate::base::phrases::phrases;
use crate::base::text::listed;
use crate::code::symbols::is_name;
use crate::code::syntax::{Language, Source, Tok};
use crate::docs::{Claim, Doc, List, is_placeholder};

const ACCESS: &[&str] = &[".", "?.", "&.", "::", "->", "\\"];
const DECLARES: &str = "def class module const let var val mut fn func fun function type struct enum trait interface as for";
/// Keys that show a sample to be for another tool.
const FOREIGN_KEYS: &str = "services jobs compilerOptions dependencies devDependencies dev-dependencies repos mcpServers build-system";

/// Adds the claims of every sample. Returns the names that the samples declare for themselves.
pub(super) fn read<'a>(doc: &'a Doc, claims: &mut Vec<Claim<Mention>>) -> FxHashSet<&'a str> {
    let mut mappings = 0;
    for block in doc.blocks.iter().filter(|block| block.is_written()) {
        let (text, file) = (
            doc.slice(&block.place),
            block.language().map(Language::file_for_fence),
        );
        match file.map(|file| file.map(|name| Format::of(&format!("a.{name}")))) {
            Some(Some(Some(format))) => keys(doc, format, text, &mut mappings, claims),
            Some(None) => query_parameters(doc, text, claims),
            _ => {}
        }
    }
    let sources = sources(doc);
    let declared = declared(doc, &sources);
    let mut imported = FxHashMap::default();
    let mut calls = Calls::default();
    for source in &sources {
        let lines = imports(doc, source, &mut imported, claims);
        calls.read(doc, source, (&imported, &declared), claims);
        let tokens = source
            .all()
            .tokens()
            .filter(|tok| tok.ident().is_some() && !lines.contains(&tok.line()));
        for first in
            tokens.filter(|tok| !tok.prev().is_any(ACCESS) || tok.behind(2).ident().is_none())
        {
            claims.extend(path(doc, first, &declared, &imported));
        }
        // A comment may show another way to write the line.
        let quoted = source
            .comments
            .iter()
            .flat_map(|comment| source.comment_text(comment).split('`').skip(1).step_by(2));
        for (path, called) in quoted
            .flat_map(|code| code.split(' '))
            .filter_map(path_in)
            .filter(|(path, _)| path.contains('.'))
        {
            claims.push(claim(doc, path, Form::Sample { from: None }, called, None));
        }
    }
    declared
}

fn sources<'a>(doc: &'a Doc) -> Vec<Source<'a>> {
    let blocks = doc.blocks.iter().filter(|block| block.is_written());
    let sources = blocks.filter_map(|block| {
        Source::parse(
            Language::file_for_fence(block.language()?)?,
            doc.slice(&block.place),
        )
    });
    sources
        .filter(|source| !source.language.is_config())
        .collect()
}

/// The names that the doc's samples declare for themselves.
pub fn declared_by_samples<'a>(doc: &'a Doc) -> FxHashSet<&'a str> {
    declared(doc, &sources(doc))
}

fn declared<'a>(doc: &'a Doc, sources: &[Source]) -> FxHashSet<&'a str> {
    let tokens = sources.iter().flat_map(|source| source.all().tokens());
    // `--name kiln_database` and `plan := …` declare a name in a block of any language.
    let named = doc.text.split("--name ").skip(1);
    let containers = named.filter_map(|rest| rest.split([' ', '\n', '`']).next());
    let variables = (doc.text.match_indices(" := "))
        .filter_map(|(at, _)| doc.text[..at].rsplit([' ', '\t', '\n']).next());
    let items = sources.iter().flat_map(Source::own_names);
    tokens
        .filter(|tok| is_declared(*tok))
        .chain(items)
        .map(|tok| doc.slice(&doc.place_of(tok.text())))
        .chain(containers)
        .chain(variables)
        .collect()
}

fn is_declared(tok: Tok) -> bool {
    let is_assigned =
        tok.next().is(":=") || tok.starts_line() && tok.next().is("=") && tok.next().indent() > 0;
    let is_own_field = tok.next().is("=") && tok.behind(2).is_any(&["self", "this", "$this"]);
    tok.ident().is_some()
        && (is_assigned
            || is_own_field
            || listed(DECLARES, tok.prev().text())
                && !tok.starts_line()
                && !tok.next().is_any(&[",", "}"]))
}

/// Claims what a sample imports, and notes where each name is from. Returns the imports' lines.
fn imports<'s>(
    doc: &Doc,
    source: &'s Source,
    imported: &mut FxHashMap<&'s str, Module>,
    claims: &mut Vec<Claim<Mention>>,
) -> FxHashSet<u32> {
    let mut lines = FxHashSet::default();
    let mut rest = source.text;
    for import in source.imports() {
        let module = Module {
            language: source.language,
            path: import.module,
        };
        // Imports come in order, so the search goes on from the last one.
        if let Some(at) = rest
            .find(&module.path)
            .filter(|_| lines.insert(import.line))
        {
            let written = &rest[at..at + module.path.len()];
            rest = &rest[at + written.len()..];
            if !is_placeholder(written) && !is_readers_module(written) {
                claims.push(claim(
                    doc,
                    written,
                    Form::Module(source.language),
                    false,
                    None,
                ));
            }
            if import.names.is_empty() && matches!(source.language, Language::Go | Language::Python)
            {
                imported.insert(
                    written.rsplit('/').next().unwrap_or(written),
                    module.clone(),
                );
            }
        }
        if is_readers_module(&module.path) {
            lines.extend(import.names.iter().map(|name| name.line()));
            imported.extend(import.names.iter().map(|name| {
                (
                    name.text(),
                    Module {
                        path: String::new(),
                        ..module
                    },
                )
            }));
            continue;
        }
        for name in import
            .names
            .iter()
            .filter(|name| is_name(name.text()) && !is_placeholder(name.text()))
        {
            lines.insert(name.line());
            imported.insert(name.text(), module.clone());
            claims.push(claim(
                doc,
                name.text(),
                Form::Imported(module.clone()),
                false,
                None,
            ));
        }
    }
    lines
}

/// Is this a module that the reader is to write?
fn is_readers_module(path: &str) -> bool {
    let name = path.rsplit(['.', '/']).next().unwrap_or(path);
    name.starts_with("my") && !name.starts_with("mysql")
        || phrases!("example new old custom sample").occur_in(name)
}

/// Claims the path of names that starts at a token, if any of them could be told to be ours.
fn path(
    doc: &Doc,
    first: Tok,
    declared: &FxHashSet<&str>,
    imported: &FxHashMap<&str, Module>,
) -> Option<Claim<Mention>> {
    let mut last = first;
    while last.next().is_any(ACCESS)
        && last.ahead(2).ident().is_some()
        && last.ahead(2).line() == first.line()
    {
        last = last.ahead(2);
    }
    let from = imported.get(first.text()).cloned();
    // What a sample's own variable holds is unknown, but its members may be ours.
    let is_local = declared.contains(first.text()) || first.text().starts_with(['$', '@']);
    let start = if is_local && from.is_none() {
        first.ahead(2)
    } else {
        first
    };
    let names = start.until(last.next());
    let is_member = start.prev().is_any(ACCESS);
    let called = last.next().is("(");
    let is_telling = from.is_some()
        || names.idents().any(is_compound)
        || names.len() > 1 && start.text().starts_with(char::is_uppercase);
    let is_variable = names.len() == 1
        && !is_member
        && !last.next().is_any(&["(", ":", "=", "{"])
        && !start.text().starts_with(char::is_uppercase);
    let is_made_up = names
        .idents()
        .any(|name| declared.contains(name) || is_placeholder(name))
        || is_local && first.text().starts_with(char::is_uppercase);
    if names.is_empty() || !is_telling || is_variable && from.is_none() || is_made_up {
        return None;
    }
    Some(claim(
        doc,
        names.text(),
        Form::Sample { from },
        called,
        None,
    ))
}

fn keys(
    doc: &Doc,
    format: Format,
    text: &str,
    mappings: &mut u32,
    claims: &mut Vec<Claim<Mention>>,
) {
    let Ok(root) = data::parse(format, text) else {
        return;
    };
    let is_foreign = root
        .entries()
        .iter()
        .any(|entry| listed(FOREIGN_KEYS, &entry.key));
    let mut pending = vec![("", &root)];
    while let Some((parent, node)) = pending.pop() {
        pending.extend(node.items().iter().map(|item| (parent, item)));
        *mappings += 1;
        super::tools::called(doc, text, node, claims);
        for entry in node.entries() {
            pending.push((&entry.key, &entry.node));
            let written = text
                .get(entry.range.clone())
                .unwrap_or("")
                .trim_matches(['"', '\'']);
            // A workflow is GitHub's, but what it passes to an action may be ours.
            if is_name(written) && (!is_foreign || parent == "with") {
                let form = Form::Key {
                    parent: parent.to_owned(),
                };
                claims.push(claim(
                    doc,
                    written,
                    form,
                    false,
                    Some(List::Mapping(*mappings)),
                ));
            }
        }
    }
}

/// The names in `?a=1&b[]=2`.
fn query_parameters(doc: &Doc, text: &str, claims: &mut Vec<Claim<Mention>>) {
    let queries = text
        .split_whitespace()
        .filter(|word| !word.contains("://") || word.contains("://localhost"));
    let parameters = queries
        .filter_map(|word| word.split_once('?'))
        .flat_map(|(_, query)| query.split('&'));
    let names = parameters
        .filter_map(|parameter| parameter.split_once('='))
        .map(|(name, _)| name.trim_end_matches("[]"));
    for name in names.filter(|name| is_name(name) && is_compound(name)) {
        let form = Form::Named {
            file: None,
            is_labelled: false,
            is_package: false,
            under: None,
        };
        claims.push(claim(doc, name, form, false, None));
    }
}
