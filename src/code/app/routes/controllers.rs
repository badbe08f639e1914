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
            let filters = statement
                .top_level()
                .take_while(|tok| !tok.is(":"))
                .filter_map(Tok::string);

            match tok.text() {
                "before_action" | "prepend_before_action" => group
                    .before(filtered(statement), |group| {
                        filters.for_each(|name| group.wrapper(name))
                    }),
                // A filter that is skipped for some actions still guards the others.
                "skip_before_action" if !statement.has(":") || names_all(statement, &group) => {
                    group.skipped.extend(filters.map(str::to_owned))
                }
                "allow_unauthenticated_access" | "skip_authentication" if !statement.has(":") => {
                    group.skipped.push("Authentication".into())
                }
                "include" if statement.has("Authentication") => {
                    group.before(ALL_ROUTES, |group| group.sure_guard("Authentication"))
                }
                "load_and_authorize_resource"
                | "authorize_resource"
                | "http_basic_authenticate_with" => {
                    group.before(filtered(statement), |group| group.sure_guard(tok.text()))
                }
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

/// Does the filter's `only:` list every action?
fn names_all(statement: Span, group: &Routes) -> bool {
    statement.find(&["only", ":"]).is_some_and(|key| {
        let listed: Vec<_> = key.ahead(2).expression().strings().collect();
        group
            .routes
            .iter()
            .all(|action| listed.contains(&action.name.as_str()))
    })
}
