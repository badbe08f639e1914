//! Routes that are calls on a router: Express and its kin, Go's routers, Laravel, Django, Axum, Actix.

use super::wraps::Layout;
use super::{File, Routes, VERBS, is_guard, join, names};
use crate::base::paths;
use crate::code::syntax::{Call, Language, Span, Tok};

/// Words in the name of a router. An HTTP client has the same methods, so the name must tell.
const ROUTERS: &str = "app router routes route server fastify hono";
const SERVERS: [&str; 7] = [
    "express",
    "koa-router",
    "@koa/router",
    "fastify",
    "hono",
    "elysia",
    "restify",
];
pub(super) fn read(file: &File) -> Vec<Routes> {
    let source = file.source;
    let may_route = match file.language {
        Language::JavaScript => {
            SERVERS.iter().any(|module| file.imports(module))
                || file.is_under(&["routes"]) && source.contains("router.")
        }
        Language::Python => {
            file.imports("django.urls")
                || file.imports("django.conf.urls")
                || file.imports("rest_framework") && source.contains("router")
        }
        Language::Php => {
            source.contains("Route::") || source.contains("$app->") || source.contains("$router->")
        }
        Language::Rust => source.contains(".route("),
        _ => source.contains("\"/") || source.contains("Handle"),
    };
    if !may_route {
        return Vec::new();
    }
    let (mut group, mut layout) = (Routes::default(), Layout::default());
    for call in source
        .all()
        .tokens()
        .filter(|tok| tok.next().is("("))
        .filter_map(Tok::call)
    {
        if let Some((verb, path)) = route(file, call) {
            group.route(verb, &join("", path), call.name.line());
            layout.route(call);
            // The last argument is the handler, unless a guard is called on it.
            let arguments: Vec<_> = call
                .arguments
                .split(",")
                .skip(1)
                .filter(|argument| !argument.get(1).is("="))
                .collect();
            let Some((handler, middleware)) = arguments.split_last() else {
                continue;
            };
            middleware
                .iter()
                .for_each(|argument| group.guard(*argument));
            let wrapper = handler
                .top_level()
                .find_map(Tok::call)
                .filter(|wrapper| !wrapper.arguments.is_empty());
            if let Some(wrapper) = wrapper {
                group.wrapper(wrapper.name.text());
            }
        } else if let Some(path) = call.arguments.string().filter(|_| call.name.is("route")) {
            // Express's `router.route("/users").get(…).post(…)`.
            for link in call.chain().filter(|link| link.name.is_any(&VERBS)) {
                group.route(link.name.text(), &join("", path), link.name.line());
                layout.route(call);
                link.arguments
                    .split(",")
                    .filter(|argument| argument.end < link.arguments.end)
                    .for_each(|argument| group.guard(argument));
            }
        } else if file.language == Language::Go
            && names::holds(call.name.behind(2).text(), "middleware")
            && is_guard(call.name.text())
        {
            group.sure_guard(call.name.text());
        } else {
            layout.other(call);
        }
    }
    layout.note_guards(&mut group);
    vec![group]
}

fn route<'a>(file: &File, call: Call<'a>) -> Option<(&'a str, &'a str)> {
    let method = call.name.text();
    if let Some(route) = with_verb_as_argument(call).filter(|_| file.language == Language::Go) {
        return Some(route);
    }
    let path = call
        .argument(0)
        .string()
        .filter(|_| !call.argument(1).is_empty())?;
    let verb = VERBS
        .iter()
        .copied()
        .find(|verb| method.eq_ignore_ascii_case(verb));
    let owner = call.name.behind(2);
    match file.language {
        Language::Python => {
            let is_url = matches!(method, "path" | "re_path" | "url")
                && paths::stem(file.source.path).contains("urls")
                && !call.argument(1).first().is("include");
            (is_url || method == "register" && owner.text().contains("router"))
                .then_some(("", path.trim_matches(['^', '$'])))
        }
        Language::Php => {
            let verb = verb
                .or(matches!(method, "resource" | "apiResource" | "any" | "view").then_some(""))?;
            let receiver = call.receiver();
            // Laravel's `$app` is a container, and its `get` takes a key.
            let is_router = receiver.first().is_any(&["Route", "$router", "$group"])
                || receiver.text() == "$app" && path.starts_with('/');
            is_router.then_some((verb, path))
        }
        Language::Rust => (method == "route").then(|| (first_verb(call.argument(1)), path)),
        Language::Go if matches!(method, "HandleFunc" | "Handle") => {
            Some(path.split_once(' ').unwrap_or(("", path)))
                .filter(|(_, path)| path.starts_with('/'))
        }
        Language::Go => Some((verb?, path)).filter(|_| {
            // A plain `post(…)` is a client's helper.
            path.starts_with('/')
                && call.name.prev().is(".")
                && is_handler(call.arguments.last())
                && (!names::has_word(owner.text(), "client c http api")
                    || names::has_word(owner.text(), "group router routes"))
        }),
        _ => {
            let receiver = call.receiver();
            let first = receiver.get(if receiver.first().is("this") { 2 } else { 0 });
            (names::has_word(first.text(), ROUTERS) || first.is_any(&["Hono", "Elysia", "Router"]))
                .then_some((verb?, path))
        }
    }
}

/// Go's `router.Handle(http.MethodGet, "/pots", list)`, and helpers that are called alike.
fn with_verb_as_argument<'a>(call: Call<'a>) -> Option<(&'a str, &'a str)> {
    let is_verb = |tok: &Tok| tok.text().starts_with("Method") && tok.next().is(",");
    let verb = call.arguments.top_level().take(8).find(is_verb)?;
    let path = verb.ahead(2).string().filter(|it| it.starts_with('/'))?;
    let adds = names::has_word(call.name.text(), "register handle handler route add method");
    (adds && is_handler(call.arguments.last())).then(|| (&verb.text()["Method".len()..], path))
}

fn is_handler(last: Tok) -> bool {
    last.string().is_none() && !last.is("nil") && !last.prev().is("&")
}

fn first_verb<'a>(handlers: Span<'a>) -> &'a str {
    handlers
        .idents()
        .find(|name| VERBS.contains(name))
        .unwrap_or_default()
}
