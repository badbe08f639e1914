//! Routes that are annotations on functions: Flask, FastAPI, NestJS, Spring, Symfony, Rocket, Actix.

use super::{ALL_ROUTES, File, Routes, VERBS, join, names};
use crate::code::syntax::{Item, ItemKind, Language, Span};

/// What a class is annotated with to give its routes a prefix.
const PREFIXES: [&str; 4] = ["Controller", "RequestMapping", "Route", "Path"];

/// What lifts a class's guards from one of its routes.
const OPENERS: [&str; 6] = [
    "Public",
    "PublicRoute",
    "AllowAnonymous",
    "PermitAll",
    "SkipAuth",
    "NoAuth",
];

pub(super) fn read(file: &File) -> Vec<Routes> {
    let source = file.source;
    if !source.contains(if matches!(file.language, Language::Rust | Language::Php) {
        "#["
    } else {
        "@"
    }) {
        return Vec::new();
    }
    let mut groups: Vec<Routes> = Vec::new();
    let (mut owner, mut prefix) = (None, "");
    for item in source
        .outline()
        .filter(|item| matches!(item.kind, ItemKind::Function | ItemKind::Method))
    {
        let Some((verb, path, line)) = item.decorators().find_map(route) else {
            continue;
        };
        let class = item
            .parent()
            .filter(|parent| parent.kind == ItemKind::Class);
        // An interface with such annotations describes another service.
        if item
            .parent()
            .is_some_and(|parent| parent.kind == ItemKind::Interface)
        {
            continue;
        }
        if groups.is_empty() || owner != class.map(|class| class.line) {
            owner = class.map(|class| class.line);
            let mut group = class.map_or(Routes::default(), |class| {
                Routes::new(class.name, class.line)
            });
            prefix = group.before(ALL_ROUTES, |group| read_shared(file, class, group));
            groups.push(group);
        }
        let Some(group) = groups.last_mut() else {
            continue;
        };
        group.route(verb, &join(prefix, path), line);
        if item
            .decorators()
            .any(|it| OPENERS.contains(&names::last_segment(it.text())))
        {
            group.open_last();
        }
        item.decorators()
            .for_each(|decorator| group.guard(decorator));
        match file.language {
            Language::Python => item
                .parameters()
                .split(",")
                .filter(is_injected)
                .for_each(|parameter| group.guard(parameter.skip(1))),
            Language::Rust => request_guards(file, item)
                .iter()
                .for_each(|name| group.sure_guard(name)),
            _ => {}
        }
    }
    groups
}

/// FastAPI runs only what a parameter depends on, there or through an alias. Other types are the request's.
fn is_injected(parameter: &Span) -> bool {
    let is_alias = |name: &str| name.starts_with("Current") || name.ends_with("Dep");
    parameter
        .idents()
        .any(|name| matches!(name, "Depends" | "Security") || is_alias(name))
}

/// The verb, path and line of a route's annotation.
fn route<'a>(decorator: Span<'a>) -> Option<(&'static str, &'a str, u32)> {
    let mut name = names::last_segment(decorator.text());
    let mut arguments = decorator.last().group();
    // `@protected(router.get, "/a")` applies the router's decorator for it.
    if decorator.source.language == Language::Python
        && arguments.first().matches(&["router", ".", "<ident>", ","])
    {
        (name, arguments) = (arguments.get(2).text(), arguments.skip(4));
    }
    let verb = VERBS.iter().find(|verb| {
        name.strip_suffix("Mapping")
            .unwrap_or(name)
            .eq_ignore_ascii_case(verb)
    });
    let path = path(arguments);
    let is_route = match decorator.source.language {
        // `mock.patch("a.b")` is a decorator too.
        Language::Python | Language::Rust => {
            path.is_some_and(|path| path.is_empty() || path.starts_with('/'))
        }
        // `OA\Get` only documents a route.
        _ => name.starts_with(char::is_uppercase) && !decorator.first().is_any(&["OA", "OAT"]),
    };
    let listed = || {
        VERBS.iter().find(|verb| {
            arguments.tokens().any(|tok| {
                tok.name()
                    .is_some_and(|name| name.eq_ignore_ascii_case(verb))
            })
        })
    };
    let verb = match verb {
        Some(verb) => verb,
        None if matches!(name, "route" | "Route" | "RequestMapping" | "api_route") => {
            listed().unwrap_or(&"")
        }
        None => return None,
    };
    is_route.then(|| (*verb, path.unwrap_or_default(), decorator.first().line()))
}

fn path<'a>(arguments: Span<'a>) -> Option<&'a str> {
    let keyed = ["value", "path", "prefix", "url_prefix"]
        .iter()
        .find_map(|key| arguments.unwrapped().keyword(key));
    keyed
        .unwrap_or(arguments)
        .first()
        .string()
        .or(arguments.first().group().first().string())
}

/// Reads the guards that a class or a router puts on all its routes, and gives their prefix.
fn read_shared<'a>(file: &File<'a>, class: Option<Item<'a>>, group: &mut Routes) -> &'a str {
    let mut prefix = None;
    if let Some(class) = class {
        class
            .decorators()
            .for_each(|decorator| group.guard(decorator));
        prefix = PREFIXES
            .iter()
            .flat_map(|name| class.decorated(name))
            .find_map(path);
    }
    let is_router = |item: &Item| {
        item.value()
            .top_level()
            .any(|tok| tok.text().ends_with("Router") || tok.is("Blueprint"))
    };
    let routers: Vec<_> = file.source.outline().take(64).filter(is_router).collect();
    if let [router] = routers[..] {
        let arguments = router.value().last().group();
        group.guard(
            arguments
                .keyword("dependencies")
                .unwrap_or(router.tok.until(router.tok)),
        );
        prefix = prefix.or(["prefix", "url_prefix"]
            .iter()
            .find_map(|key| arguments.keyword(key)?.string()));
    }
    prefix.unwrap_or_default()
}

/// In Rust a guard is a parameter's type: one from the module that authenticates, or named so.
fn request_guards(file: &File, handler: Item) -> Vec<String> {
    let imports = || {
        file.imports
            .iter()
            .take(256)
            .filter(|import| import.module.ends_with("auth"))
    };
    let is_guard = |name: &&str| {
        let is_imported =
            imports().any(|import| import.names.iter().any(|imported| imported.is(name)));
        (is_imported || names::has_word(name, "auth authenticated claims token"))
            && !names::has_word(name, "ip host version client secure id data request form")
    };
    let types = handler
        .parameters()
        .top_level()
        .take(64)
        .filter(|tok| tok.prev().is(":"))
        .map(|tok| tok.text());
    types.filter(is_guard).map(str::to_owned).collect()
}
