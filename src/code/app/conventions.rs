//! Counts of how a file is written.

use serde::{Deserialize, Serialize};

use super::File;
use crate::base::text;
use crate::code::syntax::{ItemKind, Language, Tok};

/// Comments that switch a type checker off.
const TYPE_ESCAPES: [&str; 7] = [
    "@ts-ignore",
    "@ts-nocheck",
    "@ts-expect-error",
    "type: ignore",
    "pyright: ignore",
    "@phpstan-ignore",
    "@psalm-suppress",
];

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    pub todos: usize,
    pub type_escapes: usize,
    pub empty_catches: usize,
    pub pascal_case_types: usize,
    pub other_types: usize,
    pub has_own_tests: bool,
}

pub(super) fn read(file: &File) -> Habits {
    let mut habits = Habits {
        has_own_tests: file.tests_from != u32::MAX,
        ..Habits::default()
    };
    if !file.language.is_program() {
        return habits;
    }
    let source = file.source;
    let has_todos = ["TODO", "FIXME"].iter().any(|mark| source.contains(mark));
    let has_escapes = ["@ts-", ": ignore", "@phpstan-", "@psalm-"]
        .iter()
        .any(|mark| source.contains(mark));
    for comment in source.comments.iter().filter(|_| has_todos || has_escapes) {
        let comment = source.comment_text(comment);
        habits.todos += usize::from(
            ["TODO", "FIXME"]
                .iter()
                .any(|mark| text::has_phrase(comment, mark)),
        );
        habits.type_escapes += usize::from(TYPE_ESCAPES.iter().any(|mark| comment.contains(mark)));
    }
    for tok in source.all().tokens() {
        match tok.text() {
            "any" if file.language == Language::JavaScript => {
                habits.type_escapes +=
                    usize::from(tok.prev().is_any(&["as", ":"]) && !tok.next().is("("));
            }
            "catch" | "except" | "rescue" => {
                habits.empty_catches += usize::from(is_empty_catch(tok))
            }
            _ => {}
        }
    }
    for item in source
        .outline()
        .filter(|item| item.kind <= ItemKind::Trait && item.public)
    {
        if item.name.starts_with(char::is_uppercase) && !item.name.contains('_') {
            habits.pascal_case_types += 1;
        } else {
            habits.other_types += 1;
        }
    }
    habits
}

/// A comment inside the block explains it, so that one does not count.
fn is_empty_catch(keyword: Tok) -> bool {
    let closer = match (keyword.source.language, keyword.text()) {
        (Language::Python, "except") => {
            Some(keyword.statement().last().next()).filter(|tok| tok.is("pass"))
        }
        (Language::Ruby, "rescue") if keyword.starts_line() => {
            Some(keyword.statement().last().next()).filter(|tok| tok.is("end"))
        }
        (_, "catch") if !keyword.prev().is(".") => {
            let open = if keyword.next().is("(") {
                keyword.next().after()
            } else {
                keyword.next()
            };
            open.matches(&["{", "}"]).then(|| open.next())
        }
        _ => None,
    };
    closer.is_some_and(|closer| closer.comments_before().next().is_none())
}
