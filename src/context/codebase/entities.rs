//! Entities: each ORM's models with what they inherit, joined with the database's tables.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tables::{self, Table};
use super::{Cited, Entity, Relation, RelationKind, nearness, relations};
use crate::base::order::Order;
use crate::code::app::{Model, Orm, Schema, Standing, names};

use crate::base::paths;
use crate::base::text::listed;

/// Bounds the search of a model's ancestors, and of the models that share a name.
const MOST_RELATIVES: usize = 32;

/// Inheritance multiplies heirs by fields, so both are bounded, far above what real schemas have.
const MOST_MODELS: usize = 5000;
const MOST_MEMBERS: usize = 400;

type Declared<'a> = (&'a str, &'a Model);

pub fn join(files: &[(&str, Schema)]) -> Vec<Entity> {
    let models: Vec<Declared> = files
        .iter()
        // A task declares a model to reach a table once, often one that is about to go.
        .filter(|(path, _)| paths::extension(path) != "rake")
        .flat_map(|(path, schema)| schema.models.iter().map(|model| (*path, model)))
        .collect();
    let mut family = Family::new(&models);
    for (path, schema) in files {
        schema
            .stored_elsewhere
            .iter()
            .for_each(|name| family.store(name, path));
    }
    let mut entities: Vec<_> = models
        .iter()
        .filter_map(|model| family.entity(*model))
        .take(MOST_MODELS)
        .collect();
    drop_second_views(&mut entities);

    let tables = tables::replay(files);
    let unclaimed = claim_tables(&mut entities, &tables);
    drop_unmigrated(&mut entities, files);
    // Beside an ORM, the other tables are join tables, a framework's own, or left over.
    // In Rails and Laravel every table of the product's own has a model.
    let by_convention = entities
        .iter()
        .filter(|it| [Orm::Rails.name(), Orm::Eloquent.name()].contains(&it.orm.as_str()));
    if entities.len() * 2 < unclaimed.len() && by_convention.count() < 2 || entities.is_empty() {
        entities.extend(unclaimed.into_iter().map(of_table));
    }
    entities.order_by(|a, b| (&a.name, &a.path).cmp(&(&b.name, &b.path)));
    relations::resolve(&mut entities);
    entities
}

/// Finds the models that a name stands for.
struct Family<'a> {
    by_name: FxHashMap<&'a str, Vec<Declared<'a>>>,
    bases: FxHashSet<&'a str>,
    /// The plain classes that another file gives a table, by their files and names.
    stored: FxHashSet<(&'a str, &'a str)>,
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
        Self {
            by_name,
            bases,
            stored: FxHashSet::default(),
        }
    }

    /// Of several classes with the name, the one whose folders spell its namespace is meant, or else
    /// the one nearest to the file that stores it.
    fn store(&mut self, name: &str, by: &str) {
        let namesakes = self
            .by_name
            .get(names::last_segment(name))
            .into_iter()
            .flatten();
        let classes = namesakes.filter(|(_, model)| model.orm == Orm::EfCore);
        let nearest = classes.max_by_key(|(path, _)| {
            let is_folder =
                |part: &&str| paths::parent(path).split(['/', '.']).any(|it| it == *part);
            let spelled = name.split('.').rev().skip(1).filter(is_folder).count();
            let is_model = names::has_word(path, "entity entities model models domain");
            (spelled, is_model, nearness(by, path))
        });
        self.stored
            .extend(nearest.map(|(path, model)| (*path, model.name.as_str())));
    }

    /// The models that a name can mean inside this one. In Ruby a name may leave out their common namespace.
    fn named(&self, name: &str, inside: &Model) -> impl Iterator<Item = Declared<'a>> {
        let namesakes = self
            .by_name
            .get(names::last_segment(name))
            .into_iter()
            .flatten()
            .copied();
        namesakes.filter(move |(_, model)| {
            let namespace = model.name.strip_suffix(name);
            model.orm == inside.orm
                && namespace.is_some_and(|namespace| inside.name.starts_with(namespace))
        })
    }

    /// Is it a base that says so only by its name, as Go and PHP leave it to?
    fn is_base(&self, model: &Model) -> bool {
        model.table.is_none()
            && self.bases.contains(model.name.as_str())
            && names::has_word(&model.name, "base model abstract common")
    }

    /// `BaseEntity` stands for any of its heirs where code is written for them all.
    fn is_root(&self, model: &Model) -> bool {
        self.is_base(model)
            && names::snake(&model.name)
                .split('_')
                .all(|word| listed("base abstract entity model", word))
    }

    /// The model, then its ancestors and mixins, nearest first.
    fn lineage(&self, start: Declared<'a>) -> Vec<Declared<'a>> {
        let mut lineage = vec![start];
        let mut next = 0;
        while let Some(&(path, model)) = lineage.get(next) {
            for base in model.bases.iter().take(MOST_RELATIVES) {
                let others = self
                    .named(base, model)
                    .filter(|(_, other)| !std::ptr::eq(*other, model))
                    .filter(|(other, _)| may_come_from(model, base, other));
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

    /// Is the target a library's model, though the project has one of that name?
    fn is_foreign(&self, model: &Model, target: &str) -> bool {
        let mut namesakes = self.by_name.get(target).into_iter().flatten().peekable();
        namesakes.peek().is_some() && !namesakes.any(|(path, _)| may_come_from(model, target, path))
    }

    fn entity(&self, (path, model): Declared<'a>) -> Option<Entity> {
        let is_listed = self.stored.contains(&(path, model.name.as_str())) && !self.is_root(model);
        if !is_listed
            && (self.is_base(model) || !matches!(model.standing, Standing::Stored | Standing::Heir))
        {
            return None;
        }
        let mut lineage = self.lineage((path, model));
        let makes_entity = |relative: &Model| match relative.standing {
            // A Go struct that embeds an entity is a view of it.
            Standing::Stored if path.ends_with(".go") => {
                std::ptr::eq(relative, model) || self.is_base(relative)
            }
            standing => matches!(standing, Standing::Stored | Standing::Abstract),
        };
        if !is_listed && !lineage.iter().any(|(_, relative)| makes_entity(relative)) {
            return None;
        }
        if model.orm == Orm::Sequelize {
            lineage.extend(
                self.named(&model.name, model)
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
            fields: fields.take(MOST_MEMBERS).collect(),
            join_columns: lineage
                .iter()
                .flat_map(|(_, model)| model.join_columns.iter().cloned())
                .take(MOST_MEMBERS)
                .collect(),
            bases: mixins.take(MOST_MEMBERS).collect(),
            relations: lineage
                .iter()
                .flat_map(|(_, model)| {
                    model
                        .relations
                        .iter()
                        .filter(|it| !self.is_foreign(model, &it.target))
                })
                .take(MOST_MEMBERS)
                .cloned()
                .collect(),
        })
    }
}

/// Can a model's base be the class of that name in this file? Not if it is imported from elsewhere.
fn may_come_from(model: &Model, base: &str, path: &str) -> bool {
    let import = model.imported.iter().find(|(name, _)| name == base);
    import.is_none_or(|(_, package)| path.split('/').any(|part| paths::stem(part) == package))
}

/// GORM also scans a query's rows into tagged structs. Where the code lists most of them to be
/// migrated, one that is neither listed nor has a table is such a struct.
fn drop_unmigrated(entities: &mut Vec<Entity>, files: &[(&str, Schema)]) {
    let migrated: FxHashSet<_> = files.iter().flat_map(|(_, it)| &it.migrated).collect();
    let is_gorms = |it: &&Entity| it.orm == Orm::Gorm.name();
    let listed = entities
        .iter()
        .filter(is_gorms)
        .filter(|it| migrated.contains(&it.name));
    if listed.count() * 2 > entities.iter().filter(is_gorms).count() {
        entities.retain(|it| !is_gorms(&it) || it.table.is_some() || migrated.contains(&it.name));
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
    entities.order_by_key(|entity| (!is_namesake(entity), std::cmp::Reverse(entity.fields.len())));
    let mut seen = FxHashSet::default();
    entities.retain(|entity| {
        // Classes that share a table are kinds of thing; structs that do are views of one.
        let is_struct = matches!(paths::extension(&entity.path), "rs" | "go");
        let name = if is_struct {
            String::new()
        } else {
            entity.name.clone()
        };
        match &entity.table {
            // Ruby reopens a class by declaring it again.
            _ if entity.orm == Orm::Rails.name() => seen.insert((name, String::new())),
            Some(table) => seen.insert((name, table.clone())),
            None => true,
        }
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
        join_columns: Vec::new(),
        bases: Vec::new(),
        relations: references(table).collect(),
    }
}
