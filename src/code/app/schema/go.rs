//! Go structs whose tags belong to GORM, xorm or Bun.

use rustc_hash::FxHashMap;

use super::{File, Model, Orm, RelationKind, Schema, Standing, names};
use crate::code::syntax::{Item, ItemKind};

/// The ORM, the key of its tags, and how a tag marks the primary key.
const ROWS: [(Orm, &str, &[&str]); 3] = [
    (
        Orm::Gorm,
        "gorm",
        &["primaryKey", "primarykey", "primary_key", "PRIMARY_KEY"],
    ),
    (Orm::Xorm, "xorm", &["pk"]),
    (Orm::Bun, "bun", &["pk"]),
];

pub(super) fn read(file: &File, schema: &mut Schema) {
    let source = file.source;
    let is_used = |key: &str| {
        source.contains(&format!("{key}:\"")) || source.contains(&format!("{key}.Model"))
    };
    let Some(&(orm, key, primary)) = ROWS.iter().find(|(_, key, _)| is_used(key)) else {
        return;
    };
    let tables: FxHashMap<_, _> = source
        .outline()
        .filter(|item| item.name == "TableName")
        .filter_map(|method| Some((method.owner()?, method.body().strings().next())))
        .collect();
    for item in source
        .outline()
        .filter(|item| item.kind == ItemKind::Struct)
    {
        let mut model = Model::of_class(orm, item);
        let mut has_key = false;
        if item.bases().any(|base| base.text() == "gorm.Model") {
            has_key = true;
            model.bases.retain(|base| base != "Model");
            model.field("deleted_at", item.line);
        }
        let is_tagged = item.members().any(|field| {
            field
                .tag(key)
                .is_some_and(|tag| tag != "-" && tag != "extends")
        });
        for field in item.members().filter(|field| field.public) {
            let tag = field.tag(key).unwrap_or_default();
            has_key |= tag
                .split([' ', ';', ','])
                .any(|word| primary.contains(&word))
                || orm == Orm::Gorm && is_tagged && field.name == "ID";
            if tag != "-" {
                read_field(field, tag, &mut model);
            }
        }
        let bun_table = item
            .body()
            .strings()
            .find_map(|tag| tag.split_once("bun:\"table:")?.1.split([',', '"']).next());
        model.table = tables
            .get(item.name)
            .copied()
            .flatten()
            .or(bun_table)
            .map(str::to_owned);
        model.standing = match has_key {
            _ if tables.contains_key(item.name) || bun_table.is_some() => Standing::Stored,
            _ if !item.public => continue,
            true => Standing::Stored,
            false if is_tagged && !model.bases.is_empty() => Standing::Heir,
            false if is_tagged => Standing::Mixin,
            false => continue,
        };
        schema.models.push(model);
    }
}

fn read_field(field: Item, tag: &str, model: &mut Model) {
    model.field(&names::snake(field.name), field.line);
    let declared = field.declared_type();
    let kind = match declared.first().is("[") {
        _ if tag.contains("many2many") || tag.contains("m2m") => RelationKind::ManyToMany,
        true => RelationKind::HasMany,
        false => RelationKind::BelongsTo,
    };
    // Go's ORMs take `OwnerID` for a key to `Owner`.
    let by_key = field
        .name
        .strip_suffix("ID")
        .filter(|name| !name.is_empty());
    let by_type = declared
        .last()
        .ident()
        .filter(|name| name.starts_with(char::is_uppercase) && kind != RelationKind::BelongsTo);
    model.relate(kind, by_key.or(by_type));
}

/// The structs that GORM is asked to make tables for.
pub(super) fn read_migrated(file: &File, schema: &mut Schema) {
    if file.source.contains("AutoMigrate") {
        let given = file
            .source
            .calls("AutoMigrate")
            .flat_map(|call| call.arguments.top_level());
        let structs = given.filter(|tok| tok.next().is("{"));
        schema
            .migrated
            .extend(structs.filter_map(|tok| tok.ident()).map(str::to_owned));
    }
}
