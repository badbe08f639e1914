//! Rails' controllers, with their actions and filters.

use super::{File, Routes};
use crate::code::app::classes::qualified;
use crate::code::syntax::{Item, ItemKind, Span, Tok};

pub(super) fn read(file: &File) -> Vec<Routes> {
    if !file.source.path.ends_with("_controller.rb") {
        return Vec::new();
    }
    let controllers = file
        .source
        .outline()
        .filter(|item| item.kind == ItemKind::Class && item.name.ends_with("Controller"));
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
                "before_action" | "prepend_before_action" => {
                    filters.for_each(|name| group.wrapper(name))
                }
                // A filter that is skipped for some actions still guards the others.
                "skip_before_action" if !statement.has(":") => {
                    group.skipped.extend(filters.map(str::to_owned))
                }
                "allow_unauthenticated_access" | "skip_authentication" if !statement.has(":") => {
                    group.skipped.push("Authentication".into())
                }
                "include" => group.guards.extend(
                    statement
                        .idents()
                        .filter(|name| *name == "Authentication")
                        .map(str::to_owned),
                ),
                "load_and_authorize_resource"
                | "authorize_resource"
                | "http_basic_authenticate_with" => group.guards.push(tok.text().to_owned()),
                _ => {}
            }
        }
        group
    };
    controllers.map(read).collect()
}
