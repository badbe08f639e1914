//! Rails' controllers, with their actions and filters.

use super::{ALL_ROUTES, File, Routes};
use crate::code::app::classes::qualified;
use crate::code::syntax::{Item, ItemKind, Span, Tok};

pub(super) fn read(file: &File) -> Vec<Routes> {
    if !file.source.path.ends_with("_controller.rb") {
        return Vec::new();
    }
    let controllers = file
        .source
        .outline()
        .filter(|item| item.kind == ItemKind::Class && item.name.ends_with("Controller"))
        .filter(|item| {
            file.is_under(&["controllers"])
                || item
                    .bases()
                    .next()
                    .is_none_or(|base| base.text().contains("Controller"))
        });
    let read = |class: Item| {
        let mut group = Routes::new(qualified(class.tok), class.line);
        group.base = class.bases().next().map_or("", Span::text).to_owned();
        for action in class
            .members()
            .filter(|member| member.kind == ItemKind::Method && member.public)
        {
            group.route("", action.name, action.line);
        }
        for tok in class.body().top_level().filter(|tok| tok.starts_line()) {
            let statement = tok.statement();
            group.at = tok.line();
            let named = statement.top_level().take_while(|tok| !tok.is(":"));
            let named: Vec<_> = named.filter_map(Tok::string).collect();
            match tok.text() {
                "before_action" | "prepend_before_action" => {
                    group.before(filtered(statement), |group| {
                        named.iter().for_each(|name| group.wrapper(name))
                    });
                    exempt(&mut group, &named, actions(statement, "except"));
                }
                "include" if statement.has("Authentication") => {
                    group.before(ALL_ROUTES, |group| group.sure_guard("Authentication"))
                }
                name @ ("load_and_authorize_resource"
                | "authorize_resource"
                | "http_basic_authenticate_with") => {
                    group.before(filtered(statement), |group| group.sure_guard(name));
                    exempt(&mut group, &[name], actions(statement, "except"));
                }
                "skip_before_action" => skip(&mut group, &named, statement),
                "allow_unauthenticated_access" | "skip_authentication" => {
                    skip(&mut group, &["Authentication"], statement)
                }
                "skip_load_and_authorize_resource" | "skip_authorize_resource" => skip(
                    &mut group,
                    &["load_and_authorize_resource", "authorize_resource"],
                    statement,
                ),
                _ => {}
            }
        }
        group
    };
    controllers.map(read).collect()
}

/// How many actions a filter runs before. One with a condition may run before none.
fn filtered(statement: Span) -> u32 {
    let option = |key| statement.find(&[key, ":"]);
    match option("only") {
        Some(key) => key.ahead(2).expression().strings().count() as u32,
        None if option("if").or(option("unless")).is_some() => 0,
        None => ALL_ROUTES,
    }
}

/// The actions that `only:` or `except:` names.
fn actions<'a>(statement: Span<'a>, option: &str) -> Option<Vec<&'a str>> {
    let key = statement.find(&[option, ":"])?;
    let strings = key.ahead(2).expression().strings();
    Some(strings.flat_map(str::split_whitespace).take(64).collect())
}

fn exempt(group: &mut Routes, filters: &[&str], actions: Option<Vec<&str>>) {
    for action in actions.into_iter().flatten() {
        let pairs = filters
            .iter()
            .take(8)
            .map(|it| ((*it).to_owned(), action.to_owned()));
        group.exempt.extend(pairs);
    }
}

/// A filter that is skipped for some named actions still guards the others.
fn skip(group: &mut Routes, filters: &[&str], statement: Span) {
    match actions(statement, "only").filter(|only| !only.is_empty()) {
        None => group
            .skipped
            .extend(filters.iter().map(|it| (*it).to_owned())),
        only => exempt(group, filters, only),
    }
}
