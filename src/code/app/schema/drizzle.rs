//! Drizzle's `pgTable("users", { … })` and its kin.

use super::{File, Model, Orm, RelationKind, Schema, Standing, assigned_name};
use crate::code::syntax::{Span, Tok};

pub(super) fn read(file: &File, schema: &mut Schema) {
    if !file.imports("drizzle-orm") {
        return;
    }
    let declares_table = |tok: &Tok| tok.text().ends_with("Table") || tok.is("table");
    for call in file
        .source
        .all()
        .tokens()
        .filter(declares_table)
        .filter_map(Tok::call)
    {
        let columns = call
            .argument(1)
            .top_level()
            .find(|tok| tok.is("{") || tok.prev().is("=>"));
        let (Some(table), Some(columns)) = (call.argument(0).string(), columns) else {
            continue;
        };
        let mut model = Model::new(
            Orm::Drizzle,
            assigned_name(call).unwrap_or(table),
            call.name.line(),
        );
        model.table = Some(table.to_owned());
        read_columns(columns.group().unwrapped(), &mut model);
        schema.models.push(model);
    }
    // Shared columns are plain objects, which tables spread.
    for item in file
        .source
        .outline()
        .filter(|item| item.value().first().is("{"))
    {
        let mut model = Model::new(Orm::Drizzle, item.name, item.line);
        model.standing = Standing::Mixin;
        read_columns(item.value().first().group(), &mut model);
        schema.models.push(model);
    }
}

fn read_columns(columns: Span, model: &mut Model) {
    for column in columns.split(",") {
        match column.first().name() {
            Some(name) => model.field(name, column.first().line()),
            None => model.bases.extend(column.get(1).ident().map(str::to_owned)),
        }
        let reference = column
            .calls("references")
            .find_map(|call| call.arguments.find(&["=>", "<ident>"]));
        model.relate(
            RelationKind::BelongsTo,
            reference.map(|arrow| arrow.next().text()),
        );
    }
}
