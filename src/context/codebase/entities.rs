//! Entities: each ORM's models with what they inherit, joined with the database's tables.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tables::{self, Table};
use super::{Cited, Entity, Relation, RelationKind, nearness};
use crate::code::evidence::{Model, Orm, Schema, Standing, names};

/// Bounds the search of a model's ancestors, and of the models that share a name.
const MOST_RELATIVES: usize = 32;

type Declared<'a> = (&'a str, &'a Model);

pub fn join(files: &[(&str, Schema)]) -> Vec<Entity> {
    let models: Vec<Declared> = files
        .iter()
        .flat_map(|(path, schema)| schema.models.iter().map(|model| (*path, model)))
        .collect();
    let family = Family::new(&models);
    let mut entities: Vec<_> = models
        .iter()
        .filter_map(|model| family.entity(*model))
        .collect();
    drop_second_views(&mut entities);

    let tables = tables::replay(files);
    let unclaimed = claim_tables(&mut entities, &tables);
    // Beside an ORM, the other tables are join tables, a framework's own, or left over.
    if entities.len() * 2 < unclaimed.len() || entities.is_empty() {
        entities.extend(unclaimed.into_iter().map(of_table));
    }
    entities.sort_by(|a, b| (&a.name, &a.path).cmp(&(&b.name, &b.path)));
    resolve_relations(&mut entities);
    entities
}

/// Finds the models that a name stands for.
struct Family<'a> {
    by_name: FxHashMap<&'a str, Vec<Declared<'a>>>,
    bases: FxHashSet<&'a str>,
}

impl<'a> Family<'a> {
    fn new(models: &[Declared<'a>]) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for &(path, model) in models {
            let namesakes = by_name.entry(names::last_segment(&model.name)).or_default();
            if namesakes.len() < MOST_RELATIVES {
                namesakes.push((path, model));
            }
        }
        let bases = models
            .iter()
            .flat_map(|(_, model)| &model.bases)
            .map(String::as_str)
            .collect();
        Self { by_name, bases }
    }

    fn named(&self, name: &str, orm: Orm) -> impl Iterator<Item = Declared<'a>> {
        self.by_name
            .get(name)
            .into_iter()
            .flatten()
            .copied()
            .filter(move |(_, model)| model.orm == orm)
    }

    /// The model, then its ancestors and mixins, nearest first.
    fn lineage(&self, start: Declared<'a>) -> Vec<Declared<'a>> {
        let mut lineage = vec![start];
        let mut next = 0;
        while let Some(&(path, model)) = lineage.get(next) {
            for base in model.bases.iter().take(MOST_RELATIVES) {
                let others = self
                    .named(base, model.orm)
                    .filter(|(_, other)| !std::ptr::eq(*other, model));
                let nearest = others.max_by_key(|(other, _)| nearness(path, other));
                let is_new = |(_, found): &Declared| {
                    lineage
                        .iter()
                        .all(|(_, known)| !std::ptr::eq(*known, *found))
                };
                lineage.extend(
                    nearest
                        .filter(is_new)
                        .filter(|_| lineage.len() < MOST_RELATIVES),
                );
            }
            next += 1;
        }
        lineage
    }

    fn entity(&self, (path, model): Declared<'a>) -> Option<Entity> {
        let is_base = model.table.is_none()
            && self.bases.contains(model.name.as_str())
            && names::has_word(&model.name, "base model abstract common");
        if is_base || !matches!(model.standing, Standing::Stored | Standing::Heir) {
            return None;
        }
        let mut lineage = self.lineage((path, model));
        if !lineage
            .iter()
            .any(|(_, relative)| matches!(relative.standing, Standing::Stored | Standing::Abstract))
        {
            return None;
        }
        if model.orm == Orm::Sequelize {
            lineage.extend(
                self.named(&model.name, model.orm)
                    .filter(|(_, part)| part.standing == Standing::Mixin),
            );
        }
        let mut seen = FxHashSet::default();
        let fields = lineage
            .iter()
            .flat_map(|(path, model)| model.fields.iter().map(move |field| (path, field)));
        let fields = fields
            .filter(|(_, field)| seen.insert(&field.name))
            .map(|(path, field)| Cited::new(&field.name, path, field.line));
        let mixins = lineage.iter().flat_map(|(path, model)| {
            model
                .bases
                .iter()
                .map(|base| Cited::new(base, path, model.line))
        });
        Some(Entity {
            name: model.name.clone(),
            table: model.table.clone(),
            path: path.to_owned(),
            line: model.line,
            orm: model.orm.name().to_owned(),
            fields: fields.collect(),
            bases: mixins.collect(),
            relations: lineage
                .iter()
                .flat_map(|(_, model)| model.relations.iter().cloned())
                .collect(),
        })
    }
}

/// Keeps one model for each table: a schema may be repeated per database, and a table mapped in parts.
fn drop_second_views(entities: &mut Vec<Entity>) {
    let is_namesake = |entity: &Entity| {
        entity
            .table
            .as_ref()
            .is_some_and(|table| names::noun(table) == names::noun(&entity.name))
    };
    entities.sort_by_cached_key(|entity| {
        (!is_namesake(entity), std::cmp::Reverse(entity.fields.len()))
    });
    let mut seen = FxHashSet::default();
    entities.retain(|entity| {
        entity
            .table
            .as_ref()
            .is_none_or(|table| seen.insert((entity.orm.clone(), table.clone())))
    });
}

/// Gives each entity what its table knows, and returns the tables that none has.
fn claim_tables<'a>(
    entities: &mut [Entity],
    tables: &'a BTreeMap<String, Table>,
) -> Vec<&'a Table> {
    let by_noun: FxHashMap<_, _> = tables
        .iter()
        .map(|(key, table)| (names::noun(&table.place.name), key))
        .collect();
    let mut claimed = FxHashSet::default();
    for entity in entities {
        let by_name = |name: &str| by_noun.get(&names::noun(name)).map(|key| (*key).clone());
        let key = match &entity.table {
            Some(table) => Some(table.to_lowercase()),
            None => by_name(&entity.name),
        };
        let Some((key, table)) = key.and_then(|key| tables.get_key_value(&key)) else {
            continue;
        };
        claimed.insert(key);
        entity.table.get_or_insert_with(|| table.place.name.clone());
        if [Orm::Rails.name(), Orm::Eloquent.name()].contains(&entity.orm.as_str()) {
            entity.fields.clone_from(&table.columns);
        } else if [Orm::Diesel.name(), Orm::Xorm.name(), Orm::Bun.name()]
            .contains(&entity.orm.as_str())
        {
            entity.relations.extend(references(table));
        }
    }
    tables
        .iter()
        .filter(|(key, _)| !claimed.contains(key))
        .map(|(_, table)| table)
        .collect()
}

fn references(table: &Table) -> impl Iterator<Item = Relation> {
    table.references.iter().map(|(_, target)| Relation {
        target: target.clone(),
        kind: RelationKind::BelongsTo,
    })
}

fn of_table(table: &Table) -> Entity {
    let Cited { name, path, line } = table.place.clone();
    Entity {
        table: Some(name.clone()),
        name,
        path,
        line,
        orm: "SQL".into(),
        fields: table.columns.clone(),
        bases: Vec::new(),
        relations: references(table).collect(),
    }
}

/// Makes each relation name an entity, and drops those that point at none.
fn resolve_relations(entities: &mut [Entity]) {
    let mut by_noun = FxHashMap::default();
    let spellings: [fn(&Entity) -> Option<&str>; 3] = [
        |entity| Some(&entity.name),
        |entity| entity.table.as_deref(),
        |entity| Some(names::last_segment(&entity.name)),
    ];
    for spelling in spellings {
        for entity in entities.iter() {
            by_noun
                .entry(names::noun(spelling(entity).unwrap_or(&entity.name)))
                .or_insert_with(|| entity.name.clone());
        }
    }
    for entity in entities {
        // Django has a user model of its own.
        let has_user = entity.orm == Orm::Django.name();
        entity.relations.retain_mut(
            |relation| match by_noun.get(&names::noun(&relation.target)) {
                Some(name) => {
                    relation.target.clone_from(name);
                    true
                }
                None => has_user && relation.target == "User",
            },
        );
        entity.relations.sort();
        entity.relations.dedup();
    }
}
