//! The names whose kind a doc's markup gives: Sphinx's roles and directives, and mkdocstrings' references.

use serde::{Deserialize, Serialize};

use super::{Doc, Place};
use crate::base::order::Order;

pub struct Name {
    pub place: Place,
    pub kind: NameKind,
}

#[derive(PartialEq, Eq)]
pub enum NameKind {
    /// Of the environment.
    Variable,
    /// A dotted path to a module, or to something in one. It counts from `scope`, if that is given.
    Object { scope: String, binding: Binding },
}

/// What the doc's build does with an object's name.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Binding {
    /// It takes the description from the code, and fails without it.
    Imported,
    /// It links to the description.
    Linked,
    /// The doc describes the object itself, which may be an interface that no code declares.
    Described,
}

impl Doc<'_> {
    /// Does the markup say that a variable's name starts here?
    pub fn marks_a_variable(&self, offset: usize) -> bool {
        let found = self
            .marked
            .binary_search_by_key(&offset, |it| it.place.start);
        found.is_ok_and(|index| self.marked[index].kind == NameKind::Variable)
    }

    /// `::: a.b`, `[text][a.b]` and `[a.b][]`. A reference that the doc defines is a link, and no prose.
    pub(super) fn objects_in_markdown(&self) -> Vec<Name> {
        let mut found = Vec::new();
        let mut add = |path: &str, binding| {
            let is_name = |part: &str| {
                part.starts_with(|c: char| c.is_alphabetic() || c == '_')
                    && part.chars().all(|c| c.is_alphanumeric() || c == '_')
            };
            if path.contains('.') && path.split('.').all(is_name) {
                let (place, scope) = (self.place_of(path), String::new());
                let kind = NameKind::Object { scope, binding };
                found.push(Name { place, kind });
            }
        };
        let is_prose = |offset: usize| {
            let after = self.prose.partition_point(|run| run.start <= offset);
            self.prose[..after]
                .last()
                .is_some_and(|run| offset < run.end)
        };
        for (at, _) in self
            .text
            .match_indices("::: ")
            .filter(|(at, _)| is_prose(*at))
        {
            let opening = self.text[..at].trim_end_matches(['#', ' ']);
            if opening.is_empty() || opening.ends_with('\n') {
                let line = self.text[at + 4..].lines().next().unwrap_or_default();
                add(line.trim(), Binding::Imported);
            }
        }
        for (at, _) in self
            .text
            .match_indices("][")
            .filter(|(at, _)| is_prose(*at))
        {
            let is_in_path = |c: char| c.is_alphanumeric() || "_.`".contains(c);
            let (before, after) = (&self.text[..at], &self.text[at + 2..]);
            let (lead, rest) = (
                before.trim_end_matches(is_in_path),
                after.trim_start_matches(is_in_path),
            );
            let path = match &after[..after.len() - rest.len()] {
                "" if lead.ends_with('[') => &before[lead.len()..],
                path => path,
            };
            if rest.starts_with(']') {
                add(path.trim_matches('`'), Binding::Linked);
            }
        }
        found.order_by_key(|name| name.place.start);
        found
    }
}
