//! ORMs that mark a class and its fields with annotations: one row each.

use super::{File, Model, Orm, RelationKind, Schema, Standing, named_model, names, relation_kind};
use crate::code::syntax::{Item, ItemKind, Language, Span};

/// The ORM, the module that it is imported from, and the annotation of a stored class.
const ROWS: [(Orm, &str, &str); 12] = [
    (Orm::Floor, "floor", "Entity"),
    (Orm::Isar, "isar", "collection"),
    (Orm::Isar, "isar_community", "collection"),
    (Orm::ObjectBox, "objectbox", "Entity"),
    (Orm::Jpa, "jakarta.persistence", "Entity"),
    (Orm::Jpa, "javax.persistence", "Entity"),
    (Orm::TypeOrm, "typeorm", "Entity"),
    (Orm::TypeOrm, "@n8n/typeorm", "Entity"),
    (Orm::MikroOrm, "@mikro-orm", "Entity"),
    (Orm::Sequelize, "sequelize-typescript", "Table"),
    (Orm::Mongoose, "@nestjs/mongoose", "Schema"),
    (Orm::Doctrine, "Doctrine\\ORM", "Entity"),
];

pub(super) fn read(file: &File, schema: &mut Schema) {
    let Some(&(orm, _, mark)) = ROWS.iter().find(|(_, module, _)| file.imports(module)) else {
        return;
    };
    for class in file
        .source
        .outline()
        .filter(|item| matches!(item.kind, ItemKind::Class | ItemKind::Trait))
    {
        let mut model = Model::of_class(orm, class);
        // Dart has each mark as a constant and as a class: `@entity` and `@Entity()`.
        let is_mark = |it: Span| names::last_segment(it.text()).eq_ignore_ascii_case(mark);
        if !class.decorators().any(is_mark) {
            model.standing = Standing::Mixin;
        }
        // JPA's `@Entity(name)` names the entity for queries, and not its table.
        let mut named = class
            .decorated("Table")
            .chain(class.decorated(mark).filter(|_| orm != Orm::Jpa));
        model.table = named.find_map(given_name).map(str::to_owned);
        model.bases.extend(
            class
                .decorators()
                .map(|decorator| decorator.first().text().to_owned())
                .filter(|name| name.starts_with("Soft") || name == "Audited"),
        );
        class
            .members()
            .for_each(|member| read_member(file, member, &mut model));
        if model.standing == Standing::Stored || !model.fields.is_empty() {
            schema.models.push(model);
        }
    }
}

fn given_name<'a>(arguments: Span<'a>) -> Option<&'a str> {
    let options = arguments.unwrapped();
    let keyed = ["name", "tableName", "collection"]
        .iter()
        .find_map(|key| options.keyword(key)?.string());
    let name = keyed.or(arguments.first().string())?;
    Some(name.trim_matches(['\\', '"', '`']))
}

fn read_member(file: &File, member: Item, model: &mut Model) {
    // JPA and Dart's libraries store every field; the others store those that are annotated.
    let is_stored = match file.language {
        Language::Java | Language::Kotlin | Language::Dart => !member
            .decorators()
            .any(|it| it.has("Transient") || it.first().is_any(&["ignore", "Ignore"])),
        _ => member.decorators().next().is_some(),
    };
    if member.kind != ItemKind::Field || !is_stored {
        return;
    }
    model.field(member.name, member.line);
    if let Some(column) = member.decorated("JoinColumn").find_map(given_name) {
        model
            .join_columns
            .push((member.name.to_owned(), column.to_owned()));
    }
    for decorator in member.decorators() {
        let name = names::last_segment(decorator.text());
        if let Some(kind) = relation_kind(name) {
            let arguments = decorator.last().group();
            let holds_key = name == "OneToOne" && member.decorated("JoinColumn").next().is_some();
            let kind = if holds_key {
                RelationKind::BelongsTo
            } else {
                kind
            };
            let explicit = arguments
                .keyword("targetEntity")
                .or(arguments.split(",").next().filter(|first| first.has("=>")));
            model.relate(
                kind,
                explicit
                    .and_then(named_model)
                    .or(named_model(member.declared_type())),
            );
        }
    }
}
