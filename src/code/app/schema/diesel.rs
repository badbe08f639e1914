//! Diesel's structs, and the `table!`s that they map.

use super::{File, Model, Orm, RelationKind, Schema, Step};
use crate::code::syntax::ItemKind;

pub(super) fn read(file: &File, schema: &mut Schema) {
    if !file.source.contains("Queryable") {
        return;
    }
    for item in file
        .source
        .outline()
        .filter(|item| item.kind == ItemKind::Struct)
    {
        let derives = |name| item.decorators().any(|attribute| attribute.has(name));
        let table = item
            .decorators()
            .find_map(|attribute| attribute.find(&["table_name", "="]));
        // A struct that is only queried, and names no table, is a view of a join.
        if !derives("Queryable") || table.is_none() && !derives("Identifiable") {
            continue;
        }
        let mut model = Model::new(Orm::Diesel, item.name, item.line);
        model.table = table
            .and_then(|key| key.ahead(2).expression().last().name())
            .map(str::to_owned);
        item.members()
            .for_each(|field| model.field(field.name, field.line));
        for parent in item
            .decorators()
            .flat_map(|attribute| attribute.calls("belongs_to"))
        {
            model.relate(RelationKind::BelongsTo, parent.argument(0).last().ident());
        }
        schema.models.push(model);
    }
}

pub(super) fn read_tables(file: &File, schema: &mut Schema) {
    if !file.source.contains("table!") {
        return;
    }
    for call in file
        .source
        .calls("table")
        .filter(|call| call.name.next().is("!"))
    {
        let columns = call.arguments.last();
        let key = columns.partner().prev();
        let name = if key.is(")") {
            key.partner().prev()
        } else {
            key
        };
        let Some(table) = name.ident().filter(|_| columns.group().has("->")) else {
            continue;
        };
        schema.change(table, name.line(), Step::Create);
        for arrow in columns.group().top_level().filter(|tok| tok.is("->")) {
            schema.change(
                table,
                arrow.line(),
                Step::AddColumn(arrow.prev().text().to_owned()),
            );
        }
    }
    for call in file.source.calls("joinable") {
        let link = call.arguments;
        let step = Step::Refer(
            link.last().group().text().to_owned(),
            link.get(2).text().to_owned(),
        );
        schema.change(link.first().text(), call.name.line(), step);
    }
}
