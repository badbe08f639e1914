//! The libraries and services that a file uses. A dependency that no code uses is no signal.

mod table;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{File, SignalKind, Signals};
use crate::code::app::{Topic, names};
use crate::code::syntax::{Language, Tok};
use table::{LIBRARIES, SQL_SEARCH, TEST_FRAMEWORKS};

const BROKERS: [&str; 3] = ["kafka", "rabbitmq", "sqs"];
/// A browser has these without an import. An imported one may be something else, such as an enum,
/// so it counts only after `new`.
const GLOBALS: [&str; 1] = ["EventSource"];

/// Every mark of the table, with the rows that it points at.
static MARKS: LazyLock<FxHashMap<&str, (Topic, &str)>> = LazyLock::new(|| {
    let rows = LIBRARIES
        .iter()
        .flat_map(|(topic, rows)| rows.iter().map(|(name, marks)| (*topic, *name, *marks)));
    rows.flat_map(|(topic, name, marks)| {
        marks
            .split_ascii_whitespace()
            .map(move |mark| (mark, (topic, name)))
    })
    .collect()
});

pub(super) fn read(file: &File, signals: &mut Signals) {
    // An icon or a class of the project's own may bear a payment provider's name.
    let mut add = |mark: &str, line, is_bare: bool| {
        if let Some((topic, name)) = MARKS
            .get(mark)
            .filter(|(topic, _)| !is_bare || *topic != Topic::Payment)
            // Whoever only publishes to a broker runs no jobs from it.
            .filter(|(_, name)| {
                !BROKERS.contains(name)
                    || file.has_any(&["consum", "subscribe", "listener", "receive"])
            })
        {
            signals.add(SignalKind::Library(*topic), name, line);
        }
    };
    for import in &file.imports {
        let ends = import
            .module
            .match_indices(['/', '.', ':', '\\'])
            .map(|(end, _)| end);
        ends.take(6)
            .chain([import.module.len()])
            .for_each(|end| add(&import.module[..end], import.line, false));
        for name in import
            .names
            .iter()
            .filter(|name| name.text().starts_with(char::is_uppercase))
            .filter(|name| !GLOBALS.contains(&name.text()))
        {
            add(&format!("={}", name.text()), import.line, true);
        }
    }
    let mut mark = String::new();
    for tok in file.source.all().tokens() {
        if let Some((sign, text)) = mark_at(tok) {
            mark.clear();
            mark.extend([sign, text]);
            let is_bare = sign == "=" && !tok.next().is_any(&["::", "\\", ".", "("]);
            add(&mark, tok.line(), is_bare);
        }
    }

    for (name, words) in SQL_SEARCH
        .iter()
        .filter(|(_, words)| file.source.contains(words))
    {
        if let Some(tok) = file
            .source
            .all()
            .tokens()
            .find(|tok| tok.text().contains(words))
        {
            signals.add(SignalKind::Library(Topic::Search), name, tok.line());
        }
    }
}

/// The mark that a token could be, as the table spells it.
fn mark_at<'a>(tok: Tok<'a>) -> Option<(&'static str, &'a str)> {
    if let Some(text) = tok.string() {
        // A client asks for the stream, and only a server says that it sends one.
        if text == "text/event-stream" {
            let asks = tok
                .behind(2)
                .name()
                .is_some_and(|key| names::holds(key, "accept"));
            return (!asks && tok.prev().is_any(&[",", "=", ":", "=>"])).then_some(("", text));
        }
        let adapter = tok.behind(2).is("queue_adapter").then_some(("", text));
        return adapter.or_else(|| Some(("//", text.strip_prefix("https://")?.split('/').next()?)));
    }
    let name = tok.ident()?;
    match tok.source.language {
        Language::Rust => (tok.next().is("::") && !tok.prev().is("::")).then_some(("", name)),
        // Ruby and PHP name a library where they use it, with no import.
        Language::Ruby | Language::Php => {
            let is_inner = tok.prev().is_any(&["::", "\\"])
                && tok.behind(2).ident().is_some()
                && tok.prev().indent() == 0;
            (!is_inner
                && !tok
                    .prev()
                    .is_any(&[".", "->", "module", "class", "def", "function"]))
            .then_some(("=", name))
        }
        _ => tok.prev().is_any(&["new", "@"]).then_some(("=", name)),
    }
}

/// The modules of a library that code can only use by importing one.
pub fn packages_of(library: &str) -> Option<impl Iterator<Item = &'static str> + Clone> {
    let mut rows = LIBRARIES.iter().flat_map(|(_, rows)| *rows);
    let marks = rows
        .find(|(name, _)| *name == library)?
        .1
        .split_ascii_whitespace();
    marks
        .clone()
        .all(|mark| !mark.starts_with(['=', '/']))
        .then_some(marks)
}

/// The first payment provider that the file's path or text names.
pub(super) fn named_provider(file: &File) -> Option<&'static str> {
    let (_, providers) = LIBRARIES
        .iter()
        .find(|(topic, _)| *topic == Topic::Payment)?;
    const MONEY: [&str; 7] = [
        "subscription",
        "payment",
        "charge",
        "transfer",
        "payout",
        "billing",
        "_fee_",
    ];
    let is_named = |name: &&str| names::holds(file.source.path, name) || file.has_any(&[name]);
    file.has_any(&MONEY)
        .then_some(providers)?
        .iter()
        .map(|(name, _)| *name)
        .find(is_named)
}

pub(super) fn read_test_frameworks(file: &File, signals: &mut Signals) {
    for (name, _, marks) in TEST_FRAMEWORKS
        .iter()
        .filter(|(_, language, _)| *language == file.language)
    {
        let uses = |mark: &str| match mark.strip_prefix('=') {
            Some(word) => file.source.contains(word),
            None => file
                .imports
                .iter()
                .any(|import| names::is_in_module(&import.module, mark)),
        };
        if marks.split_ascii_whitespace().any(uses) {
            signals.add(SignalKind::TestFramework, name, 1);
        }
    }
}
