//! Tables that a schema dump still has, though a migration that it does not record drops them.
//! One that is then made anew goes too, since the dump describes its predecessor.

use std::collections::BTreeSet;

use super::Entity;
use crate::base::paths;
use crate::base::text::listed;
use crate::code::app;
use crate::project::Project;

pub fn forget(project: &Project, entities: &mut Vec<Entity>) {
    let dump = entities
        .iter()
        .find(|it| paths::name(&it.path) == "structure.sql");
    let Some(dump) = dump.map(|it| it.path.clone()) else {
        return;
    };
    let gone = dropped_since(project, &dump).unwrap_or_default();
    entities.retain(|it| it.path != dump || !gone.contains(&it.name));
    for entity in entities {
        entity.relations.retain(|it| !gone.contains(&it.target));
    }
}

/// The dump lists the versions that it has applied, and each migration's name starts with its own.
fn dropped_since(project: &Project, dump: &str) -> Option<BTreeSet<String>> {
    let applied = project.text(dump)?.ok()?;
    let beside = project.tree.under(paths::parent(dump)).iter();
    let migrations: Vec<_> = beside
        .filter(|it| app::is_migration(&it.path))
        .filter_map(|it| Some((version(&it.path)?, &it.path)))
        .collect();
    let last = migrations
        .iter()
        .rposition(|(version, _)| applied.contains(version))?;
    let mut gone = BTreeSet::new();
    for (_, path) in &migrations[last + 1..] {
        let text = project.text(path)?.ok()?;
        for line in text.split("def down").next()?.lines() {
            let words = line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '#');
            let words: Vec<_> = words.filter(|it| !it.is_empty()).collect();
            let (verb, table) = match words[..] {
                [verb, "table", table, ..] => (verb, table),
                [verb, table, ..] if verb.ends_with("_table") => (verb, table),
                _ => continue,
            };
            if listed("drop drop_if_exists drop_table", verb) {
                gone.insert(table.to_owned());
            }
        }
    }
    Some(gone)
}

fn version(path: &str) -> Option<&str> {
    let (start, _) = paths::name(path).split_once('_')?;
    (start.len() >= 8 && start.bytes().all(|it| it.is_ascii_digit())).then_some(start)
}
