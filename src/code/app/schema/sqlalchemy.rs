//! SQLAlchemy's declarative classes and `Table`s, and SQLModel's `table=True`.

use super::{
    File, Model, Orm, RelationKind, Schema, Standing, assigned_name, member_string, named_model,
};
use crate::code::syntax::{Item, ItemKind, Span, Tok};

const COLUMNS: [&str; 3] = ["Column", "mapped_column", "Field"];
const RELATIONSHIPS: [&str; 2] = ["relationship", "Relationship"];

pub(super) fn read(file: &File, schema: &mut Schema) {
    let source = file.source;
    let orm = if file.imports("sqlmodel") {
        Orm::SqlModel
    } else if file.imports("sqlalchemy")
        || ["__tablename__", "db.Model", "db.Column"]
            .iter()
            .any(|mark| source.contains(mark))
    {
        Orm::SqlAlchemy
    } else {
        return;
    };
    for class in source.outline().filter(|item| item.kind == ItemKind::Class) {
        let mut model = Model::of_class(orm, class);
        model.table = member_string(class, "__tablename__");
        class
            .members()
            .for_each(|member| read_member(member, &mut model));
        let is_abstract = class.members().any(|member| member.name == "__abstract__");
        let is_table = model.table.is_some()
            || class
                .tok
                .next()
                .group()
                .keyword("table")
                .is_some_and(|value| value.has("True"));
        let names_tables = class.members().any(|member| member.name == "__tablename__");
        model.standing = match orm {
            _ if is_abstract => Standing::Abstract,
            _ if is_table || class.bases().any(|base| base.text() == "db.Model") => {
                Standing::Stored
            }
            // A base that derives each table's name makes entities of its subclasses.
            Orm::SqlAlchemy if names_tables => Standing::Abstract,
            Orm::SqlAlchemy if !model.bases.is_empty() => Standing::Heir,
            _ if model.fields.is_empty() => continue,
            _ => Standing::Mixin,
        };
        schema.models.push(model);
    }
    for call in source.calls("Table") {
        let (Some(table), Some(name)) = (call.argument(0).string(), assigned_name(call)) else {
            continue;
        };
        let mut model = Model::new(orm, name, call.name.line());
        model.table = Some(table.to_owned());
        for column in call.arguments.calls("Column") {
            model.field(
                column.arguments.first().string().unwrap_or_default(),
                column.name.line(),
            );
            model.relate(RelationKind::BelongsTo, foreign_table(column.arguments));
        }
        // A table of nothing but foreign keys is a relation between entities.
        if model.fields.len() > model.relations.len() {
            schema.models.push(model);
        }
    }
}

fn read_member(member: Item, model: &mut Model) {
    let (value, declared) = (member.value(), member.declared_type());
    let declaration =
        if member.kind == ItemKind::Method && member.decorated("declared_attr").next().is_some() {
            member.body()
        } else {
            value
        };
    let called = |names: &[&str]| {
        declaration
            .top_level()
            .filter(|tok| tok.is_any(names))
            .find_map(Tok::call)
    };
    if let Some(call) = called(&RELATIONSHIPS) {
        let target = named_model(declared).or(named_model(call.argument(0)));
        if call
            .arguments
            .keyword("secondary")
            .or(call.arguments.keyword("link_model"))
            .is_some()
        {
            model.relate(RelationKind::ManyToMany, target);
        } else if declared.has("list") || declared.has("List") {
            model.relate(RelationKind::HasMany, target);
        }
    } else if !member.name.starts_with('_')
        && (called(&COLUMNS).is_some()
            || declared.has("Mapped")
            || model.orm == Orm::SqlModel && !declared.is_empty())
    {
        model.field(member.name, member.line);
        model.relate(RelationKind::BelongsTo, foreign_table(declaration));
    }
}

/// `users` in `ForeignKey("users.id")`, `ForeignKey(User.id)` and `foreign_key="users.id"`.
fn foreign_table<'a>(column: Span<'a>) -> Option<&'a str> {
    let key = column
        .tokens()
        .find(|tok| tok.is_any(&["ForeignKey", "foreign_key"]))?
        .ahead(2);
    key.ident().or_else(|| key.string()?.rsplit('.').nth(1))
}
