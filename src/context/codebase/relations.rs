//! Relations between entities, in one form whichever side declares them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::keys::{USER, noun_of};
use super::{Entity, Relation, RelationKind};
use crate::code::app::{Orm, names};
use crate::code::syntax::Language;

pub fn resolve(entities: &mut [Entity]) {
    name_targets(entities);
    add_inverses(entities);
}

/// A model names others of its own language, and a table names any.
fn language(entity: &Entity) -> Option<Language> {
    Language::of(&entity.path).filter(|_| entity.orm != "SQL")
}

/// Makes each relation name an entity, and drops those that point at none.
fn name_targets(entities: &mut [Entity]) {
    let mut by_noun = FxHashMap::default();
    let spellings: [fn(&Entity) -> Option<&str>; 3] = [
        |entity| Some(&entity.name),
        |entity| entity.table.as_deref(),
        |entity| Some(names::last_segment(&entity.name)),
    ];
    for spelling in spellings {
        for entity in entities.iter() {
            let noun = names::noun(spelling(entity).unwrap_or(&entity.name));
            for key in [(None, noun.clone()), (language(entity), noun)] {
                by_noun.entry(key).or_insert_with(|| entity.name.clone());
            }
        }
    }
    // Django's `get_user_model()` is the project's own user, or else the one that it brings.
    let is_user = |it: &&Entity| it.orm == Orm::Django.name() && noun_of(&it.name) == USER;
    let user = entities.iter().find(is_user);
    let user = user.map_or("User", |it| &it.name).to_owned();
    for entity in entities {
        let has_user = entity.orm == Orm::Django.name();
        let language = language(entity);
        entity.relations.retain_mut(|relation| {
            match by_noun.get(&(language, names::noun(&relation.target))) {
                Some(name) => {
                    relation.target.clone_from(name);
                    true
                }
                None if has_user && relation.target == "User" => {
                    relation.target.clone_from(&user);
                    true
                }
                None => false,
            }
        });
    }
}

/// What one entity has belongs to it, and two that have many of each other are many-to-many.
fn add_inverses(entities: &mut [Entity]) {
    let mut owners = FxHashMap::<String, Vec<(String, RelationKind)>>::default();
    for entity in entities.iter() {
        let owned = entity.relations.iter().filter(|relation| {
            matches!(relation.kind, RelationKind::HasOne | RelationKind::HasMany)
        });
        for relation in owned.filter(|relation| relation.target != entity.name) {
            let owns_key = |other: &Relation| {
                other.kind == RelationKind::BelongsTo && other.target == relation.target
            };
            if !entity.relations.iter().any(owns_key) {
                owners
                    .entry(relation.target.clone())
                    .or_default()
                    .push((entity.name.clone(), relation.kind));
            }
        }
    }
    for entity in entities {
        let mut all: BTreeSet<_> = entity.relations.drain(..).collect();
        for (owner, kind) in owners.remove(&entity.name).unwrap_or_default() {
            let relation = |kind| Relation {
                target: owner.clone(),
                kind,
            };
            let has = |kind| all.contains(&relation(kind));
            if has(RelationKind::BelongsTo)
                || has(RelationKind::HasOne)
                || has(RelationKind::ManyToMany)
            {
                continue;
            }
            if !has(RelationKind::HasMany) {
                if holds_key(entity, &owner) {
                    all.insert(relation(RelationKind::BelongsTo));
                }
            } else if kind == RelationKind::HasMany && implies_join_table(entity) {
                all.insert(relation(RelationKind::ManyToMany));
            }
        }
        entity.relations.extend(all);
    }
}

/// An owner may reach its rows by any pair of columns, and its heirs have them too. Only a key that
/// is named after it makes them belong to it. Sequelize adds that key by itself.
fn holds_key(entity: &Entity, owner: &str) -> bool {
    let owner = noun_of(owner);
    let is_key = |name: &str| {
        let snake = names::snake(name);
        let target = ["_id", "_uuid"]
            .iter()
            .find_map(|end| snake.strip_suffix(end));
        target.is_some_and(|target| noun_of(target) == owner)
    };
    entity.fields.is_empty() && entity.table.is_none()
        || entity.orm == Orm::Sequelize.name()
        || entity.fields.iter().any(|field| is_key(&field.name))
}

/// The other ORMs have a word for many-to-many, so there two lists are two separate relations.
fn implies_join_table(entity: &Entity) -> bool {
    let orms = [
        Orm::Prisma,
        Orm::EfCore,
        Orm::SqlAlchemy,
        Orm::SqlModel,
        Orm::Mongoose,
    ];
    orms.iter().any(|orm| orm.name() == entity.orm)
}
