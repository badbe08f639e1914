//! The languages and frameworks of the project that truedoc has no reader for.

use super::technologies::technologies;
use super::{Unread, stack};
use crate::base::paths::{self, Role};
use crate::base::text;
use crate::code::app;
use crate::code::syntax::Language;
use crate::project::Project;

const ORMS: [&str; 9] = [
    "Dapper",
    "Ent",
    "Exposed",
    "Fluent",
    "Mongoid",
    "Peewee",
    "Sequel",
    "Tortoise ORM",
    "Objection",
];
/// Packages that store objects, and have no row among the technologies.
const STORES: &str = "hive hive_ce hive_flutter sembast realm cloud_firestore";
const SERVERS: [&str; 7] = [
    "aiohttp", "Grape", "Ktor", "Quarkus", "Sinatra", "Tornado", "Vapor",
];

/// Beside routes that were read, such a server is most often there as a client or a tool's.
pub fn find(project: &Project, has_entities: bool, has_routes: bool) -> Vec<Unread> {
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
    let frameworks = technologies(project).iter().filter_map(|it| {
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
    let mut gaps: Vec<_> = languages.chain(frameworks).collect();
    let stores = project.manifests().dependencies().filter(|_| !has_entities);
    let mut stores = stores.filter(|(_, it)| text::listed(STORES, &it.name));
    gaps.extend(stores.next().map(|(_, it)| unread(&it.name, true)));
    // Such files show that there is something to find, in a form that no reader knows.
    if !has_entities && gaps.iter().all(|gap| !gap.models) && has_several(project, is_migration) {
        gaps.push(unread("its migrations", true));
    }
    if !has_routes && gaps.iter().all(|gap| !gap.routes) && has_several(project, is_controller) {
        gaps.push(unread("its controllers", false));
    }
    gaps
}

fn unread(name: &str, hold_models: bool) -> Unread {
    Unread {
        name: name.into(),
        models: hold_models,
        routes: !hold_models,
        signals: false,
    }
}

fn has_several(project: &Project, is_such: fn(&str) -> bool) -> bool {
    let files = project.tree.files().iter();
    let mut such = files.filter(|file| file.role == Role::Product && is_such(&file.path));
    such.nth(2).is_some()
}

/// Liquibase calls them change logs.
fn is_migration(path: &str) -> bool {
    let is_numbered = || paths::name(path).contains(|c: char| c.is_ascii_digit());
    (app::is_migration(path) && !crate::docs::is_doc(path)
        || path.ends_with(".xml") && path.contains("changelog"))
        && is_numbered()
}

fn is_controller(path: &str) -> bool {
    let is_of_server = text::listed("php java kt rb cs py go", paths::extension(path));
    is_of_server
        && paths::name(paths::parent(path))
            .to_lowercase()
            .starts_with("controller")
}
