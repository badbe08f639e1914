//! SeaORM's entities, each a module with a `Model` and a `Relation`.

use heck::ToUpperCamelCase;

use super::{File, Model, Orm, Schema, relation_kind};
use crate::base::paths;
use crate::code::syntax::Span;

pub(super) fn read(file: &File, schema: &mut Schema) {
    if !file.source.contains("DeriveEntityModel") && !file.source.contains("DeriveModel") {
        return;
    }
    let mut models: Vec<Model> = Vec::new();
    for item in file.source.outline() {
        if item
            .decorated("derive")
            .any(|derived| derived.has("DeriveEntityModel") || derived.has("DeriveModel"))
        {
            let module = item
                .parent()
                .map_or(paths::stem(file.source.path), |module| module.name);
            let table = item
                .decorated("sea_orm")
                .find_map(|options| options.keyword("table_name")?.string());
            let name = if matches!(module, "mod" | "model" | "entity") {
                table.unwrap_or(module)
            } else {
                module
            };
            let mut model = Model::new(Orm::SeaOrm, &name.to_upper_camel_case(), item.line);
            model.table = table.map(str::to_owned);
            item.members()
                .for_each(|field| model.field(field.name, field.line));
            models.push(model);
        }
        let Some(model) = models.last_mut() else {
            continue;
        };
        for (key, value) in item.decorated("sea_orm").flat_map(Span::pairs) {
            if let Some(kind) = relation_kind(key.text()) {
                model.relate(
                    kind,
                    value.string().and_then(|path| path.rsplit("::").nth(1)),
                );
            }
        }
    }
    schema.models.append(&mut models);
}
