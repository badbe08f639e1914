//! The routes that a file declares, and the guards that it names on them.

mod annotated;
mod calls;
mod controllers;
mod files;
mod procedures;
mod views;

use serde::{Deserialize, Serialize};

use super::{File, names};
use crate::base::text::listed;
use crate::code::syntax::{Language, Span};

/// A controller, or a file's routes.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Routes {
    /// The controller or the prefix. Empty where only the file holds the routes together.
    pub name: String,
    pub line: u32,
    pub routes: Vec<Route>,
    pub guards: Vec<String>,
    /// The controller whose guards it inherits, and those of them that it skips.
    pub base: String,
    pub skipped: Vec<String>,
    /// It has no routes, and its guards belong to those that its package declares.
    pub is_views: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// `GET /users/:id`, or the name of an action or a procedure.
    pub name: String,
    pub line: u32,
}

const MOST_GUARDS: usize = 32;
const VERBS: [&str; 5] = ["get", "post", "put", "patch", "delete"];

pub(super) fn read(file: &File) -> Vec<Routes> {
    let readers: &[fn(&File) -> Vec<Routes>] = match file.language {
        Language::JavaScript => &[
            files::read,
            annotated::read,
            calls::read,
            procedures::read_trpc,
        ],
        Language::Python => &[annotated::read, calls::read, views::read],
        Language::Rust | Language::Php => &[annotated::read, calls::read],
        Language::Java | Language::Kotlin => &[annotated::read],
        Language::Go => &[calls::read],
        Language::Ruby => &[controllers::read],
        Language::GraphQl => &[procedures::read_graphql],
        _ => &[],
    };
    let mut groups: Vec<_> = readers.iter().flat_map(|read| read(file)).collect();
    for group in &mut groups {
        group.routes.retain(|route| route.line < file.tests_from);
        group.guards.sort();
        group.guards.dedup();
        group.guards.truncate(MOST_GUARDS);
        group.skipped.truncate(MOST_GUARDS);
    }
    groups.retain(|group| !group.routes.is_empty() || !group.base.is_empty() || group.is_views);
    groups
}

impl Routes {
    fn new(name: &str, line: u32) -> Self {
        Self {
            name: name.to_owned(),
            line,
            ..Self::default()
        }
    }

    fn route(&mut self, verb: &str, path: &str, line: u32) {
        let name = format!("{} {path}", verb.to_uppercase()).trim().to_owned();
        if self.line == 0 {
            self.line = line;
        }
        self.routes.push(Route { name, line });
    }

    /// Notes the guards among the names in a span. A function's body is not searched.
    fn guard(&mut self, span: Span) {
        const SEARCHED_TOKENS: usize = 96;
        let head = span
            .tokens()
            .take(SEARCHED_TOKENS)
            .take_while(|tok| !(tok.is("{") && tok.prev().is_any(&["=>", ")", "error"])));
        let names = head
            .filter(|tok| !tok.next().is_any(&[".", "::", ":", "=", "\\"]))
            .filter_map(|tok| tok.ident());
        self.guards
            .extend(names.filter(|name| is_guard(name)).map(str::to_owned));
    }
}

/// Does the name tell of a check of who is asking?
fn is_guard(name: &str) -> bool {
    const CHECKS: &str = "auth authenticate authenticated authentication authenticator authorize authorized authorization guard jwt secured protected protect";
    const DEMANDS: &str =
        "require requires required ensure verify check is has only must with current need needs";
    const SUBJECTS: &str = "login user admin superuser staff session role roles permission permissions token workspace signin";
    /// A handler for signing in has such words too.
    const NOT_CHECKS: &str = "controller handler service schema callback view views request response dto error type form body data provider providers \
        router routes route url config settings validation validate use skip no not optional create update delete list get post handle id code limiter \
        save clear remove generate sign";
    if name.len() > 48 || !name.contains(char::is_lowercase) {
        return false;
    }
    let snake = names::snake(name);
    let has = |table| snake.split('_').any(|word| listed(table, word));
    snake.starts_with("get_current_") && has(SUBJECTS)
        || (has(CHECKS) || has(DEMANDS) && has(SUBJECTS)) && !has(NOT_CHECKS)
}

/// Joins a prefix and a path with one slash.
fn join(prefix: &str, path: &str) -> String {
    let parts = [prefix, path].map(|part| part.trim_matches('/'));
    format!("/{}", parts.join("/").trim_matches('/'))
}
