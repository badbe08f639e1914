//! Entities Related to Prompt: the models that it names or that the related files define, and
//! failing those the plain types that it names.

use super::best;
use crate::base::names::fold;
use crate::base::paths;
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
    // What the prompt names comes first, even where it is stored through another model.
    if !entities.iter().any(|it| is_subject(search, it)) {
        let mut types = plain_types(search);
        types.retain(|it| entities.iter().all(|model| model.name != it.name));
        entities.splice(0..0, types);
        entities.truncate(MAX_ENTITIES);
    }
    for entity in &mut entities {
        for names in [&mut entity.fields, &mut entity.methods] {
            let weigh = |name: String| (search.weigh(&name), name);
            *names = best(names.drain(..).map(weigh), usize::MAX);
        }
    }
    entities
}

/// Is the prompt about it? In "let users pause a video", the users only do the pausing.
pub fn is_subject(search: &Search, entity: &Entity) -> bool {
    search.is_named(&entity.name) && !fold(&entity.name).trim_end_matches('s').eq("user")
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
            let is_data = it.kind < ItemKind::Module && !it.bases.iter().any(|it| is_view(it));
            if is_data && search.is_named(it.name) && is_new() {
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

/// Is it a base of the things that an interface is drawn with?
fn is_view(base: &str) -> bool {
    let ends = ["Widget", "Component", "View", "ViewController", "Fragment"];
    ends.iter().any(|end| base.ends_with(end))
}

/// A type's members, and then those of the traits, mixins and classes that it takes in.
fn members(search: &Search, file: usize, owner: &str, kinds: &[ItemKind]) -> Vec<String> {
    const MAX_ANCESTORS: usize = 12;
    let (mut lineage, mut next) = (vec![(file, owner)], 0);
    let (mut seen, mut members) = (rustc_hash::FxHashSet::default(), Vec::new());
    while let Some(&(file, owner)) = lineage.get(next) {
        for it in search.corpus.files[file].index.definitions() {
            if it.owner == Some(owner)
                && kinds.contains(&it.kind)
                && !it.name.starts_with('_')
                && seen.insert(it.name)
            {
                members.push(it.name.to_owned());
            }
            for base in it.bases.iter().filter(|_| it.name == owner) {
                let home = home_of(search, base, file).map(|home| (home, *base));
                let is_new = |found: &_| lineage.len() < MAX_ANCESTORS && !lineage.contains(found);
                let home = home.filter(is_new);
                lineage.extend(home);
            }
        }
        next += 1;
    }
    members
}

/// The file that defines a type: this one, one that it uses, or the nearest that is named after it.
fn home_of(search: &Search, name: &str, from: usize) -> Option<usize> {
    let files = &search.corpus.files;
    let defines = |file: &usize| {
        let mut all = files[*file].index.definitions().into_iter();
        files[*file].language == files[from].language
            && all.any(|it| it.name == name && it.kind.is_type())
    };
    let wanted = fold(name);
    let namesakes = || {
        let named = search
            .corpus
            .ranked()
            .filter(|it| fold(paths::stem(files[*it].path)) == wanted);
        let nearness = |it: &usize| {
            files[*it]
                .path
                .bytes()
                .zip(files[from].path.bytes())
                .take_while(|(a, b)| a == b)
                .count()
        };
        named.filter(defines).max_by_key(nearness)
    };
    [from]
        .iter()
        .chain(&search.uses[from])
        .copied()
        .find(defines)
        .or_else(namesakes)
}
