//! The routes that a file declares, and the guards that it names on them.

mod annotated;
mod aspnet;
mod calls;
mod controllers;
mod files;
mod guards;
mod procedures;
mod views;
mod wraps;

use serde::{Deserialize, Serialize};

use super::{File, names};
use crate::base::order::Order;
use crate::code::syntax::{Language, Span, Tok};
use guards::is_guard;

/// A controller, or a file's routes.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Routes {
    /// The controller or the prefix. Empty where only the file holds the routes together.
    pub name: String,
    pub line: u32,
    pub routes: Vec<Route>,
    pub guards: Vec<String>,
    /// What else wraps its routes, once for each use. A guard, if it is shared and refuses callers.
    pub wrappers: Vec<String>,
    /// How many routes each guard or wrapper stands before; `ALL_ROUTES` for the group's own.
    pub reach: Vec<(String, u32)>,
    /// The line on which each of them is put before the most routes, and before how many.
    pub places: Vec<(String, u32, u32)>,
    /// A guard of the whole group, and a route that it lets by. An empty guard stands for all.
    pub exempt: Vec<(String, String)>,
    /// The line that is being read.
    #[serde(skip)]
    at: u32,
    /// Functions that refuse callers. An entry may hold only these.
    pub refusing: Vec<String>,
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

pub const ALL_ROUTES: u32 = u32::MAX;
const MOST_GUARDS: usize = 32;
const VERBS: [&str; 5] = ["get", "post", "put", "patch", "delete"];

pub fn reads_routes(language: Language) -> bool {
    !readers(language).is_empty()
}

fn readers(language: Language) -> &'static [fn(&File) -> Vec<Routes>] {
    match language {
        Language::CSharp => &[aspnet::read],
        Language::Proto => &[procedures::read_grpc],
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
    }
}

pub(super) fn read(file: &File) -> Vec<Routes> {
    let readers = readers(file.language);
    let mut groups: Vec<_> = readers.iter().flat_map(|read| read(file)).collect();
    for group in &mut groups {
        group.routes.retain(|route| route.line < file.tests_from);
        group.guards.order();
        group.guards.dedup();
        group.guards.truncate(MOST_GUARDS);
        group.skipped.truncate(MOST_GUARDS);
        group.wrappers.truncate(MOST_GUARDS * 32);
        group.exempt.truncate(MOST_GUARDS * 8);
        group.sum_reach();
    }
    groups.retain(|group| !group.routes.is_empty() || !group.base.is_empty() || group.is_views);
    if !readers.is_empty() {
        groups.extend(Some(guards::read_refusals(file)).filter(|it| !it.refusing.is_empty()));
    }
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
        self.at = line;
        self.routes.push(Route { name, line });
    }

    /// The last route is open to anyone, whatever guards its group has.
    fn open_last(&mut self) {
        let last = self.routes.last().map(|route| route.name.clone());
        self.exempt.extend(last.map(|route| (String::new(), route)));
    }

    /// Notes the guards among the names in a span. A function's body is not searched.
    fn guard(&mut self, span: Span) {
        const SEARCHED_TOKENS: usize = 96;
        let head = span
            .tokens()
            .take(SEARCHED_TOKENS)
            .take_while(|tok| !(tok.is("{") && tok.prev().is_any(&["=>", ")", "error"])));
        let is_option = |tok: &Tok| tok.prev().is("=") && !tok.next().is("(");
        let names = head.filter(|tok| {
            let is_qualifier = tok.next().is_any(&[".", "::", ":", "=", "\\"]);
            // In `jwt.MiddlewareFunc()` it is the object that says what the middleware does.
            let gives_middleware = tok.next().is(".") && guards::is_plumbing(tok.ahead(2).text());
            (!is_qualifier || gives_middleware)
                && !guards::is_plumbing(tok.text())
                && !is_option(tok)
        });
        // What a guard is given, such as a client of the identity provider, is no guard.
        let mut given_until = 0;
        for tok in names.filter(|tok| tok.ident().is_some()) {
            if tok.index < given_until || guards::is_setting(tok, span) {
                continue;
            } else if tok.next().is("(") && is_guard(tok.text()) {
                given_until = tok.next().partner().index;
            }
            match guards::is_of_auth_module(tok) {
                true => self.sure_guard(tok.text()),
                false => self.wrapper(tok.text()),
            }
        }
    }

    fn wrapper(&mut self, name: &str) {
        if is_guard(name) {
            return self.sure_guard(name);
        }
        self.wrappers.push(name.to_owned());
        self.note(name);
    }

    fn sure_guard(&mut self, name: &str) {
        self.guards.push(name.to_owned());
        self.note(name);
    }

    fn note(&mut self, name: &str) {
        self.reach.push((name.to_owned(), 1));
        if self.at > 0 {
            self.places.push((name.to_owned(), self.at, 1));
        }
    }

    /// Runs `note`, and counts each guard that it adds as covering `routes` routes instead of one.
    fn before<T>(&mut self, routes: u32, note: impl FnOnce(&mut Self) -> T) -> T {
        let (known, placed) = (self.reach.len(), self.places.len());
        let result = note(self);
        if routes == 0 {
            self.places.truncate(placed);
        }
        self.reach[known..].iter_mut().for_each(|it| it.1 = routes);
        self.places[placed..]
            .iter_mut()
            .for_each(|it| it.2 = routes);
        result
    }

    fn sum_reach(&mut self) {
        let mut sums = std::collections::BTreeMap::<_, u32>::new();
        for (name, routes) in self.reach.drain(..) {
            let sum = sums.entry(name).or_default();
            *sum = sum.saturating_add(routes);
        }
        self.reach.extend(sums);
        self.reach
            .order_by_key(|(_, routes)| std::cmp::Reverse(*routes));
        self.reach.truncate(MOST_GUARDS * 2);
        self.places
            .order_by(|a, b| (&a.0, b.2, a.1).cmp(&(&b.0, a.2, b.1)));
        self.places.dedup_by(|later, first| later.0 == first.0);
        self.places
            .retain(|(name, ..)| self.reach.iter().any(|(it, _)| it == name));
    }

    pub fn line_of(&self, guard: &str) -> u32 {
        let found = self.places.iter().find(|(name, ..)| name == guard);
        found.map_or(self.line, |(_, line, _)| *line)
    }

    /// How many routes a guard stands before.
    pub fn reach_of(&self, guard: &str) -> u32 {
        let found = self.reach.iter().find(|(name, _)| name == guard);
        found.map_or(0, |(_, routes)| *routes)
    }
}

/// Joins a prefix and a path with one slash.
fn join(prefix: &str, path: &str) -> String {
    let parts = [prefix, path].map(|part| part.trim_matches('/'));
    format!("/{}", parts.join("/").trim_matches('/'))
}
