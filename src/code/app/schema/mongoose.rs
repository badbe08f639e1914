//! Mongoose's `new Schema({ … })` and `model("User", schema)`.

use super::{File, Model, Orm, RelationKind, Schema, Standing, assigned_name};
use crate::code::syntax::{Span, Tok};

pub(super) fn read(file: &File, schema: &mut Schema) {
    let source = file.source;
    if !source.contains("mongoose") {
        return;
    }
    // A schema may be in another file than its model, which inherits from it by name.
    for call in source.calls("Schema") {
        let Some(name) = assigned_name(call) else {
            continue;
        };
        let mut shape = Model::new(Orm::Mongoose, name, call.name.line());
        shape.standing = Standing::Mixin;
        read_fields(call.argument(0), &mut shape);
        schema.models.push(shape);
    }
    for call in source
        .calls("model")
        .filter(|call| !call.argument(1).is_empty())
    {
        let Some(name) = call.argument(0).string() else {
            continue;
        };
        let mut model = Model::new(Orm::Mongoose, name, call.name.line());
        model.table = call.argument(2).string().map(str::to_owned);
        match call.argument(1).calls("Schema").next() {
            Some(inline) => read_fields(inline.argument(0), &mut model),
            None => model.bases.push(call.argument(1).first().text().to_owned()),
        }
        schema.models.push(model);
    }
}

fn read_fields(definition: Span, model: &mut Model) {
    for (key, value) in definition.unwrapped().pairs() {
        model.field(key.name().unwrap_or_default(), key.line());
        let Some(reference) = value.find(&["ref", ":"]) else {
            continue;
        };
        // An option such as `validate: […]` makes no list of the field.
        let holds_reference = |open: Tok| {
            open.is("[") && (open.index..open.partner().index).contains(&reference.index)
        };
        let is_list =
            value.tokens().any(holds_reference) || value.find(&["type", ":", "["]).is_some();
        // Only a list on the other side too makes it many-to-many.
        let kind = if is_list {
            RelationKind::HasMany
        } else {
            RelationKind::BelongsTo
        };
        model.relate(kind, reference.ahead(2).name());
    }
}
