//! The languages and frameworks of the project that truedoc has no reader for.

use super::{Unread, stack};
use crate::code::app;
use crate::code::syntax::Language;
use crate::project::Project;

const ORMS: [&str; 10] = [
    "Dapper",
    "Drift",
    "Ent",
    "Exposed",
    "Fluent",
    "Mongoid",
    "Peewee",
    "Sequel",
    "Tortoise ORM",
    "Objection",
];
const SERVERS: [&str; 7] = [
    "aiohttp", "Grape", "Ktor", "Quarkus", "Sinatra", "Tornado", "Vapor",
];

/// Beside routes that were read, such a server is most often there as a client or a tool's.
pub fn find(project: &Project, has_routes: bool) -> Vec<Unread> {
    let languages = stack::languages(project)
        .into_iter()
        .filter_map(|(name, extension)| {
            let language =
                Language::of(&format!("file.{extension}")).filter(|it| *it != Language::Shell)?;
            let gap = Unread {
                name: name.to_owned(),
                models: !app::reads_models(language),
                routes: !app::reads_routes(language),
                signals: !app::is_read(language),
            };
            (gap.models || gap.routes).then_some(gap)
        });
    let frameworks = stack::technologies(project).into_iter().filter_map(|it| {
        let (models, routes) = (
            ORMS.contains(&it.name),
            SERVERS.contains(&it.name) && !has_routes,
        );
        (models || routes).then(|| Unread {
            name: it.name.to_owned(),
            models,
            routes,
            signals: false,
        })
    });
    languages.chain(frameworks).collect()
}
