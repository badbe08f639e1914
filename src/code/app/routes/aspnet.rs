//! ASP.NET's controllers and minimal APIs.

use rustc_hash::FxHashSet;

use super::wraps::Layout;
use super::{ALL_ROUTES, File, Routes, VERBS, join};
use crate::code::app::dotnet::{self, Declaration};
use crate::code::syntax::Tok;

const GUARD: &str = "Authorize";

pub(super) fn read(file: &File) -> Vec<Routes> {
    if !file.source.contains("Controller") && !file.source.contains(".Map") {
        return Vec::new();
    }
    let types = dotnet::types(file.source);
    let controllers = types
        .iter()
        .filter(|it| it.name.text().ends_with("Controller"));
    controllers.map(controller).chain([minimal(file)]).collect()
}

fn verb<'a>(name: Tok<'a>, prefix: &str) -> Option<&'a str> {
    let verb = name.text().strip_prefix(prefix)?;
    VERBS
        .iter()
        .any(|it| verb.eq_ignore_ascii_case(it))
        .then_some(verb)
}

fn controller(class: &Declaration) -> Routes {
    let name = class.name.text();
    let mut group = Routes::new(name, class.name.line());
    group.base = class
        .bases()
        .first()
        .map_or("", |base| base.text())
        .to_owned();
    if class.attribute("AllowAnonymous").is_some() {
        group.skipped.push(GUARD.into());
    }
    let path_of = |it: &Declaration| Some(it.attribute("Route")?.first().string()?.to_owned());
    let prefix = path_of(class).unwrap_or_default();
    let prefix = prefix.replace("[controller]", name.trim_end_matches("Controller"));
    let members = class.members();
    for action in &members {
        for attribute in &action.attributes {
            if let Some(verb) = verb(attribute.first(), "Http") {
                let own = attribute.get(2).string().map(str::to_owned);
                let path = own.or_else(|| path_of(action)).unwrap_or_default();
                group.route(verb, &join(&prefix, &path), attribute.first().line());
                if action.attribute(GUARD).is_some() {
                    group.sure_guard(GUARD);
                }
                if action.attribute("AllowAnonymous").is_some() {
                    group.open_last();
                }
            }
        }
    }
    if class.attribute(GUARD).is_some() {
        group.at = class.name.line();
        group.before(ALL_ROUTES, |group| group.sure_guard(GUARD));
    }
    group
}

fn minimal(file: &File) -> Routes {
    const MOST_DEMANDS: usize = 200;
    let (mut group, mut layout, mut demands) = (Routes::default(), Layout::default(), Vec::new());
    let tokens = file.source.all().tokens();
    for call in tokens
        .filter(|tok| tok.prev().is("."))
        .filter_map(Tok::call)
    {
        if let Some((verb, path)) = verb(call.name, "Map").zip(call.argument(0).string()) {
            group.route(verb, &join("", path), call.name.line());
            if !call.chain().take(16).any(|it| it.name.is("AllowAnonymous")) {
                layout.route(call);
            }
        } else if call.name.is("RequireAuthorization") {
            demands.push(call);
        } else if call.name.is("MapGroup") {
            layout.other(call);
        }
    }
    let mut covered = FxHashSet::default();
    for call in demands.into_iter().take(MOST_DEMANDS) {
        let behind = layout.routes_behind(call).into_iter();
        let routes = behind.filter(|route| covered.insert(*route)).count();
        group.at = call.name.line();
        group.before(routes as u32, |group| group.sure_guard(call.name.text()));
    }
    group
}
