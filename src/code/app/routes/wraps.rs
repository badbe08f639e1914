//! Middleware that is put on a router, and how many of a file's routes then stand behind it.

use rustc_hash::FxHashSet;

use super::{Routes, is_guard, names};
use crate::code::app::brackets_around;
use crate::code::syntax::{Call, Language, Span, Tok};

/// Methods whose middleware stays on the router that they are called on.
const ADDS: [&str; 3] = ["use", "Use", "addHook"];
/// Methods that give a router with middleware, or wrap the routes of their own statement.
const WRAPS: [&str; 8] = [
    "MapGroup",
    "With",
    "Group",
    "group",
    "middleware",
    "layer",
    "route_layer",
    "wrap",
];
/// Each is compared with all later calls, so the cost grows with the square of this.
const MOST_WRAPS: usize = 200;

/// A file's calls on routers, in order.
#[derive(Default)]
pub(super) struct Layout<'a> {
    routes: Vec<Call<'a>>,
    wraps: Vec<Call<'a>>,
}

impl<'a> Layout<'a> {
    pub fn route(&mut self, call: Call<'a>) {
        self.routes.push(call);
    }

    pub fn other(&mut self, call: Call<'a>) {
        if (call.name.is_any(&ADDS) || call.name.is_any(&WRAPS)) && self.wraps.len() < MOST_WRAPS {
            self.wraps.push(call);
        }
    }

    pub fn note_guards(&self, group: &mut Routes) {
        let mut covered = FxHashSet::default();
        for &call in &self.wraps {
            let Some(middleware) = middleware(call) else {
                continue;
            };
            // A router may be given the same guard twice, with other arguments.
            let name = middleware.text().split('(').next();
            let behind = self.routes_behind(call).into_iter();
            let routes = behind
                .filter(|route| covered.insert((name, *route)))
                .count();
            group.at = call.name.line();
            group.before(routes as u32, |group| {
                group.guard(middleware);
                // Laravel names middleware by strings: `auth:sanctum`, `can:update`.
                let named = middleware
                    .tokens()
                    .filter(|tok| {
                        call.name.source.language == Language::Php
                            && tok.string().is_some()
                            && is_listed(*tok, middleware)
                    })
                    .filter_map(Tok::string)
                    .filter(|name| {
                        names::is_key(name) && (is_guard(name) || name.starts_with("can:"))
                    });
                named.for_each(|name| group.sure_guard(name));
            });
        }
    }

    /// The routes of the call's own statement, and those that its block adds later to the same
    /// router or to one that is made from it.
    pub fn routes_behind(&self, call: Call<'a>) -> Vec<usize> {
        let statement = start(call).index..call.chain().last().unwrap_or(call).after.index;
        let rest = std::iter::successors(Some(call.after), |tok| Some(tok.after()));
        let mut rest = rest.skip_while(|tok| tok.exists() && tok.partner().index >= tok.index);
        let end = rest.next().filter(|tok| tok.exists());
        let later = statement.end..end.map_or(usize::MAX, |tok| tok.index);

        // ASP.NET's conventions stay on the group that they are called on.
        let is_convention = call.name.source.language == Language::CSharp
            && call.receiver().idents().all(|it| !it.starts_with("Map"));
        let own = (call.name.is_any(&ADDS) || is_convention).then(|| router(call));
        let mut routers: Vec<_> = assigned(call).into_iter().chain(own).collect();
        for other in self
            .wraps
            .iter()
            .filter(|it| later.contains(&it.name.index))
        {
            if routers.contains(&router(*other)) {
                routers.extend(assigned(*other));
            }
        }
        let is_behind = |route: &Call| {
            statement.contains(&route.name.index)
                || later.contains(&route.name.index) && routers.contains(&router(*route))
        };
        (0..self.routes.len())
            .filter(|at| is_behind(&self.routes[*at]))
            .collect()
    }
}

fn middleware(call: Call) -> Option<Span> {
    let first = call.arguments.first();
    match call.name.source.language {
        Language::Php if call.name.is("group") => {
            call.argument(0).unwrapped().keyword("middleware")
        }
        _ if call.name.is("group") => None,
        // `app.use(new Strategy(…))` configures a library, and `app.use("/api", router)` mounts
        // another file's routes.
        Language::JavaScript if first.is("new") || first.string().is_some() => None,
        _ => Some(call.arguments),
    }
}

/// Is the string itself one of the middleware? One that is looked up, as in `config('auth.guard')`
/// or `$options['auth']`, only leads to it.
fn is_listed(string: Tok, middleware: Span) -> bool {
    let keeps_list = |open: Tok| match open.prev().ident() {
        Some(name) => open.is("(") && (name == "array" || name.starts_with("array_")),
        None => !open.prev().is_any(&["]", ")"]),
    };
    !string.prev().is(".") && brackets_around(string, middleware).all(keeps_list)
}

fn start(call: Call) -> Tok {
    Some(call.receiver().first())
        .filter(|tok| tok.exists())
        .unwrap_or(call.name)
}

/// `api` in `api.get(…)`, `this.api.get(…)` and `api.With(…).Get(…)`.
fn router<'a>(call: Call<'a>) -> &'a str {
    let tokens = call.receiver().top_level();
    let path = tokens.take_while(|tok| !tok.next().is("("));
    path.filter_map(Tok::ident).last().unwrap_or_default()
}

fn assigned<'a>(call: Call<'a>) -> Option<&'a str> {
    let sign = start(call).prev();
    sign.prev().ident().filter(|_| sign.is_any(&["=", ":="]))
}
