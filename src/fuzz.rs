//! What must hold for any input to the parsers that we wrote. `.ci/fuzz/` calls these, and
//! so do the seeded tests below. Where there are several formats, the first byte picks one.

use crate::base::{secrets, text};
use crate::cache::{self, Sections};
use crate::code;
use crate::docs::{self, Doc};
use crate::engine::Checked;
use crate::rules;

const DOCS: [&str; 6] = [
    "README.md",
    "CLAUDE.md",
    "docs/a.mdx",
    "README.rst",
    "README.adoc",
    "README",
];
const MANIFESTS: [&str; 35] = [
    "package.json",
    "pnpm-workspace.yaml",
    "Cargo.toml",
    "pyproject.toml",
    "setup.cfg",
    "setup.py",
    "requirements.txt",
    "go.mod",
    "Gemfile",
    "a.gemspec",
    "Rakefile",
    "composer.json",
    "pom.xml",
    "build.gradle",
    "Package.swift",
    "Makefile",
    "justfile",
    "Taskfile.yml",
    "compose.yml",
    "mise.toml",
    ".tool-versions",
    "LICENSE",
    "a.csproj",
    "global.json",
    "pubspec.yaml",
    "melos.yaml",
    "mix.exs",
    "deno.json",
    "hatch.toml",
    "CMakeLists.txt",
    "main.tf",
    "action.yml",
    "defaults/main.yml",
    "meta/main.yml",
    "build.gradle.kts",
];
const SOURCES: [&str; 22] = [
    "a.tsx",
    "a.py",
    "a.rs",
    "a.go",
    "app/models/a.rb",
    "a.php",
    "A.java",
    "a.kt",
    "a.swift",
    "schema.prisma",
    "a.vue",
    "a.yml",
    "a.sh",
    "Dockerfile",
    "a.cpp",
    "A.cs",
    "a.dart",
    "a.ex",
    "a.proto",
    "a.tf",
    "CMakeLists.txt",
    "defaults/main.yml",
];

/// Every place in a doc is a real piece of its text, and every rule can read it.
pub fn claims(input: &[u8]) {
    let Some((path, text)) = named(&DOCS, input) else {
        return;
    };
    if let Ok(doc) = Doc::parse(path, &text) {
        read_by_rules(&doc);
    }
}

pub fn rst(input: &[u8]) {
    rewritten("docs/a.rst", input);
}

pub fn asciidoc(input: &[u8]) {
    rewritten("docs/a.adoc", input);
}

fn read_by_rules(doc: &Doc) {
    let links = doc.links.iter().map(|link| &link.place);
    for place in doc.literals.iter().chain(&doc.prose).chain(links) {
        assert!(doc.text.get(place.clone()).is_some(), "{place:?}");
        assert!(doc.text.get(doc.sentence(place)).is_some(), "{place:?}");
    }
    drop((doc.anchors(), doc.ignores()));
    rules::claims(doc);
}

/// In a doc whose text is written anew, the blocks are in order and each name leads back to its
/// place in the file. Redrawing around a longer name changes only space and rules.
fn rewritten(path: &str, input: &[u8]) {
    let text = text::decode(input).unwrap_or_default();
    let Ok(doc) = Doc::parse(path, &text) else {
        return;
    };
    read_by_rules(&doc);
    let is_ordered = |pair: &[docs::Block]| pair[0].place.end <= pair[1].place.start;
    assert!(doc.blocks.windows(2).all(is_ordered), "{text:?}");
    let lines: Vec<_> = text.lines().collect();
    let literals = doc.literals.iter().map(|place| doc.slice(place));
    for name in literals.flat_map(docs::name_tokens) {
        let span = doc.span(&doc.place_of(name));
        let line = lines[span.line as usize - 1];
        let (at, _) = line
            .char_indices()
            .nth(span.column as usize - 1)
            .expect("a column");
        assert!(
            span.text == name && line[at..].starts_with(name),
            "{text:?}"
        );

        let longer = format!("{name}Longer");
        let edited = [&line[..at], &longer, &line[at + name.len()..]].concat();
        let words = |line: &str| line.replace(|c: char| !c.is_alphanumeric(), "");
        for (number, redrawn) in doc.realigned(&[(span.clone(), &longer)]) {
            let wanted = if number == span.line {
                &edited
            } else {
                lines[number as usize - 1]
            };
            assert_eq!(words(&redrawn), words(wanted), "{text:?}");
        }
    }
}

pub fn shell(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    for command in docs::shell::commands(&text) {
        for word in command
            .words
            .iter()
            .chain(&command.env)
            .chain(&command.outputs)
        {
            assert!(
                text.get(word.start as usize..word.end as usize).is_some(),
                "{word:?}"
            );
        }
    }
}

pub fn manifests(input: &[u8]) {
    if let Some((path, text)) = named(&MANIFESTS, input)
        && let Ok(manifest) = code::manifests::parse(path, &text)
    {
        let encoded = cache::encode(&manifest);
        assert!(cache::decode::<code::manifests::Manifest>(&encoded).is_some());
    }
}

pub fn sql(input: &[u8]) {
    drop(code::extract(
        "migrations/001.sql",
        &String::from_utf8_lossy(input),
    ));
}

pub fn source(input: &[u8]) {
    if let Some((path, text)) = named(&SOURCES, input) {
        drop(code::extract(path, &text));
        drop(code::declared::of(path, &text));
        drop(code::choices::of(path, &text));
        drop(code::signatures::of(path, &text));
        // An excerpt's columns depend on it.
        assert_eq!(secrets::mask(&text).chars().count(), text.chars().count());
    }
}

/// Whatever a segment lists can be looked up, and no value makes its readers fail.
pub fn cache(input: &[u8]) {
    let segment = cache::Segment::new(Default::default(), input.to_vec().into());
    for (key, _) in segment.entries() {
        segment.get(key);
    }
    let sections = Sections(input.to_vec().into());
    assert!((0..4).all(|index| sections.raw(index).len() <= input.len()));
    drop((
        cache::decode::<docs::Anchors>(sections.raw(0)),
        cache::decode::<Checked>(input),
    ));
}

fn named(paths: &[&'static str], input: &[u8]) -> Option<(&'static str, String)> {
    let (choice, rest) = input.split_first()?;
    Some((
        paths[usize::from(*choice) % paths.len()],
        text::decode(rest)?,
    ))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    const MARKDOWN: &str = "# |\n|\n\n|```sh\n|```|`|[|](|)|<a href=\"|>|<!-- truedoc-ignore|-->|- |├── |src/a.rs|é|.|npm run |$ |❯ |cd |--flag|\
        Node 18+|default: |A_B=1|:8080|MIT licence|\t|    |@|{#|e.g. |if |, |~~|\\";
    const CODE: &str = "class |def |fn |A|é|(|)|{|}|[|]|\"|'|`|${|#|//|/*|\n|  |:|=|,|;|.|@|<<|end|--x|1|CREATE TABLE |ALTER TABLE |\
        REFERENCES |import |os.environ|add_argument|token|--api-key|://|\\|\t|scripts|- |<a>|$ |&&";

    /// These have bars of their own, so a `¦` parts them.
    const RST: &str = "\n¦\n¦\n\n¦\n   ¦\n\n   ¦ ¦ ¦\t¦a_b¦é¦用¦ ``a_b`` ¦``¦`¦`_¦ :func:`¦:ref:`¦ <¦>¦*¦**¦|¦\\¦::¦\n.. ¦_a:¦note:: ¦class:: ¦\
        toctree::¦include:: ¦image:: ¦code-block:: py¦list-table::¦csv-table::¦versionchanged:: 1 ¦option:: --a¦\n* - ¦\n- ¦\n1. ¦:param a: ¦\
        \n--a-b  ¦\n=====¦\n===  ===\n¦\n+--------+--+\n¦| ``a_b``|é |¦\n+========+==+¦\"¦,¦\n>>> ¦[1]_¦truedoc-ignore";
    const ASCIIDOC: &str = "\n¦\n¦\n\n¦ ¦ ¦\t¦a_b¦é¦用¦ `a_b` ¦`¦``¦+¦*¦_¦#¦\\¦<<¦>>¦[[¦]]¦[¦]¦{a}¦\n:a: ¦xref:¦link:¦image:¦footnote:¦\
        \ninclude::¦[tag=a]¦\nifdef::a[]\n¦\n== ¦\n----\n¦\n====\n¦\n--\n¦\n////\n¦\n|===\n¦\n,===\n¦|¦ a|¦ 2+|¦ .2+|¦\n[cols=2]\n¦\n[source,sh]\n¦\
        \n* ¦\n** ¦\n. ¦:: ¦\n+\n¦ <1>¦\n// ¦\"¦,¦https://a.test¦truedoc-ignore";

    const DECLARATIONS: &str = "enum |struct |typedef |namespace |class |extension |on |#define |int |A_B|a|é|(|)|{|}|[|]|<|>|;|,|:|::|=|=>|*|\
        \n| |\\|\"|'|R\"|r'|@\"|@|~r/|?|${|defmodule |def |project|do|end|deps: |variable |default|<<A|option|case|--x|service |rpc |<TargetFramework>";

    fn throw_at(check: fn(&[u8]), pieces: &str) {
        let separator = if pieces.contains('¦') { '¦' } else { '|' };
        let pieces: Vec<_> = pieces.split(separator).collect();
        for seed in 0..1500 {
            let mut random = Rng::with_seed(seed);
            let mut input = vec![random.u8(..)];
            for _ in 0..random.usize(..40) {
                input.extend(pieces[random.usize(..pieces.len())].bytes());
            }
            check(&input);
        }
    }

    #[test]
    fn any_doc_gives_places_within_its_text() {
        throw_at(super::claims, MARKDOWN);
        throw_at(super::shell, MARKDOWN);
    }

    #[test]
    fn every_name_in_rst_or_asciidoc_leads_back_to_its_place() {
        throw_at(super::rst, RST);
        throw_at(super::asciidoc, ASCIIDOC);
    }

    #[test]
    fn no_code_or_cache_file_makes_a_parser_fail() {
        for check in [super::manifests, super::sql, super::source, super::cache] {
            throw_at(check, CODE);
        }
        throw_at(super::manifests, DECLARATIONS);
        throw_at(super::source, DECLARATIONS);
    }
}
