//! The roles of all files, and those that are a column of the user.

use rustc_hash::FxHashSet;

use super::{Actor, Cited, Entity, tenancy};
use crate::base::{paths, text};
use crate::code::app::{self, names};

/// A boolean such as `is_admin` makes a role of these.
const FLAGGED: &str =
    "admin superadmin super_admin superuser staff moderator owner site_admin instance_admin";

pub fn join(mut roles: Vec<Actor>, entities: &[Entity]) -> Vec<Actor> {
    // A migration tells of the past, and a front end repeats what the server declares.
    let top = |path: &str| path.split('/').next().map(str::to_owned);
    let homes: FxHashSet<_> = entities.iter().map(|entity| top(&entity.path)).collect();
    let rank = |path: &str| {
        let is_front_end = path
            .split('/')
            .any(|folder| text::listed("frontend client ui mobile components", folder));
        (
            app::is_migration(path),
            paths::extension(path) != "prisma",
            is_front_end || !homes.contains(&top(path)),
        )
    };
    roles.sort_by_cached_key(|role| (rank(&role.path), role.set.len(), role.path.len()));
    for field in entities
        .iter()
        .filter(|entity| tenancy::is_user(entity))
        .flat_map(|user| &user.fields)
    {
        let snake = names::snake(&field.name);
        let name = snake.strip_prefix("is_").unwrap_or(&snake);
        if text::listed(FLAGGED, name) && snake != "owner" {
            roles.push(Actor {
                name: name.to_owned(),
                path: field.path.clone(),
                line: field.line,
                set: format!("the column {}", field.name),
            });
        }
    }
    // A library asks for Django's roles on behalf of its users, and an own user model declares them.
    let is_application = entities.len() >= 3;
    roles.retain(|role| is_application || role.set != app::DJANGO_USER);
    roles.sort_by_key(|role| role.set == app::DJANGO_USER);
    let mut seen = FxHashSet::default();
    roles.retain(|role| seen.insert(names::fold(&role.name)));
    roles.sort_by(|a, b| (&a.set, &a.name).cmp(&(&b.set, &b.name)));
    roles
}

/// The entities that store roles or permissions.
pub fn tables(entities: &[Entity]) -> Vec<Cited> {
    let tables = entities
        .iter()
        .filter(|entity| names::has_word(&entity.name, "role roles permission permissions"));
    tables
        .map(|entity| Cited::new(&entity.name, &entity.path, entity.line))
        .collect()
}
