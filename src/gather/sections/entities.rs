//! Entities Related to Prompt: the models that it names or that the related files define, and
//! failing those the plain types that it names.

use super::best;
use crate::code::syntax::ItemKind;
use crate::context::Models;
use crate::context::codebase::{self, RelationKind};
use crate::gather::report::{Entity, Relation};
use crate::gather::search::Search;
use crate::gather::{links, words};

const MAX_ENTITIES: usize = 4;
pub const BELONGS_TO: &str = "belongs to";

pub fn entities(search: &Search) -> Vec<Entity> {
    if search.related.is_empty() {
        return Vec::new();
    }
    let models = search.project.codebase().entities.iter();
    let scored = models.filter_map(|model| Some((relevance(search, model)?, model)));
    let models = best(scored, MAX_ENTITIES);
    let mut entities: Vec<_> = models.iter().map(|it| from_model(search, it)).collect();
    if entities.is_empty() {
        entities = plain_types(search);
    }
    for entity in &mut entities {
        for names in [&mut entity.fields, &mut entity.methods] {
            let weigh = |name: String| (search.weigh(&name), name);
            *names = best(names.drain(..).map(weigh), usize::MAX);
        }
    }
    entities
}

/// Named by the prompt, or else used by the best files and tied to them by a name or a field.
fn relevance(search: &Search, model: &codebase::Entity) -> Option<f64> {
    let weight = search.weigh(&model.name);
    let is_related = search.is_related(&model.path);
    if search.is_named(&model.name) || model.table.as_ref().is_some_and(|it| search.is_named(it)) {
        return Some(2.0 * search.weight() + weight + f64::from(is_related));
    }
    let name = words::phrase(&model.name);
    let is_in_name = |file: &&usize| {
        let terms = words::terms(links::known_as(search.path(**file)).0);
        name.iter().all(|term| terms.contains(term))
    };
    let is_used = |file: &usize| search.line_with(*file, &model.name).is_some();
    let users: Vec<_> = search
        .best_files()
        .iter()
        .filter(|it| is_used(it))
        .collect();
    if users.is_empty() {
        return None;
    }
    let namesakes = users.iter().filter(|it| is_in_name(it)).count();
    let fields = model.fields.iter().map(|field| search.weigh(&field.name));
    let best_field = fields.fold(0.0, f64::max);
    let has_field = users.len() > 1 && search.is_telling(best_field);
    (namesakes > 0 || has_field || search.fit(&model.name).is_some())
        .then(|| weight + best_field + (namesakes + users.len()) as f64)
}

fn from_model(search: &Search, model: &codebase::Entity) -> Entity {
    let relations = model.relations.iter().map(|relation| {
        let kind = match relation.kind {
            RelationKind::BelongsTo => BELONGS_TO,
            RelationKind::HasOne => "has one",
            RelationKind::HasMany => "has many",
            RelationKind::ManyToMany => "many to many with",
        };
        (kind, &relation.target)
    });
    let knows = |name: &str| model.relations.iter().any(|it| it.target == name);
    let referring = search.project.codebase().entities.iter().filter(|other| {
        other.relations.iter().any(|it| it.target == model.name) && !knows(&other.name)
    });
    let relations = relations.chain(referring.map(|other| ("referred to by", &other.name)));
    let relations = relations.map(|(kind, target)| {
        let weight = search.weigh(target) + f64::from(kind == BELONGS_TO);
        let target = target.clone();
        (weight, Relation { kind, target })
    });
    let file = search.corpus.position(&model.path);
    let methods = file.map(|file| members(search, file, &model.name, &[ItemKind::Method]));
    Entity {
        name: model.name.clone(),
        table: model.table.clone(),
        orm: Some(model.orm.clone()),
        path: model.path.clone(),
        line: model.line,
        fields: model.fields.iter().map(|it| it.name.clone()).collect(),
        methods: methods.unwrap_or_default(),
        relations: best(relations, usize::MAX),
    }
}

/// Types with fields or methods, in the related files and in those that they use.
fn plain_types(search: &Search) -> Vec<Entity> {
    let used = search.related.iter().flat_map(|file| &search.uses[*file]);
    let mut found: Vec<Entity> = Vec::new();
    for &file in search.related.iter().chain(used) {
        for it in search.corpus.files[file].index.definitions() {
            if found.len() == MAX_ENTITIES {
                return found;
            }
            let is_new = || !found.iter().any(|entity| entity.name == it.name);
            if it.kind < ItemKind::Module && search.is_named(it.name) && is_new() {
                found.push(Entity {
                    name: it.name.to_owned(),
                    table: None,
                    orm: None,
                    path: search.path(file).to_owned(),
                    line: it.line,
                    fields: members(search, file, it.name, &[ItemKind::Field, ItemKind::Variant]),
                    methods: members(search, file, it.name, &[ItemKind::Method]),
                    relations: Vec::new(),
                });
            }
        }
    }
    found
}

fn members(search: &Search, file: usize, owner: &str, kinds: &[ItemKind]) -> Vec<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    let all = search.corpus.files[file].index.definitions().into_iter();
    all.filter(|it| it.owner == Some(owner) && kinds.contains(&it.kind))
        .filter(|it| !it.name.starts_with('_') && seen.insert(it.name))
        .map(|it| it.name.to_owned())
        .collect()
}
