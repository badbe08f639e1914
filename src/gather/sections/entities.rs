//! Entities Related to Prompt: the models that it names or that the related files define, and
//! failing those the plain types that it names.

use super::best;
use crate::code::syntax::ItemKind;
use crate::context::codebase::{self, RelationKind};
use crate::gather::report::{Entity, Relation};
use crate::gather::search::Search;
use crate::gather::words;

const MAX_ENTITIES: usize = 5;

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
            let weigh = |name: String| (search.matches.weigh(&search.query.within(&name)), name);
            *names = best(names.drain(..).map(weigh), usize::MAX);
        }
    }
    entities
}

fn relevance(search: &Search, model: &codebase::Entity) -> Option<f64> {
    let terms = search.query.within(&model.name);
    let weight = search.matches.weigh(&terms);
    let is_related = search.is_related(&model.path);
    if search.is_named(&model.name) || model.table.as_ref().is_some_and(|it| search.is_named(it)) {
        return Some(search.weight() + weight + f64::from(is_related));
    }
    let fields = model
        .fields
        .iter()
        .filter(|_| is_related || !terms.is_empty());
    let fits = fields
        .map(|field| field.name.as_str())
        .chain([model.name.as_str()]);
    let fit = fits.filter_map(|name| search.fit(name)).reduce(f64::max);
    let is_used = || search.related_naming(&model.name).is_some();
    let is_its_file =
        is_related && words::phrase(&model.name) == words::phrase(crate::paths::stem(&model.path));
    (is_its_file || fit.is_some() && is_used()).then(|| weight + fit.unwrap_or_default())
}

fn from_model(search: &Search, model: &codebase::Entity) -> Entity {
    let relations = model.relations.iter().map(|relation| {
        let kind = match relation.kind {
            RelationKind::BelongsTo => "belongs to",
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
        let weight = search.matches.weigh(&search.query.within(target));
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
