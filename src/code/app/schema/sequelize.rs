//! Sequelize's `define("User", { … })` and `User.init({ … })`.

use super::{File, Model, Orm, RelationKind, Schema, Standing, relation_kind};
use crate::code::syntax::{Call, Span, Tok};

pub(super) fn read(file: &File, schema: &mut Schema) {
    let source = file.source;
    if !source.contains("equelize") {
        return;
    }
    let first = schema.models.len();
    let classes = source.outline().filter(|item| item.kind.is_type());
    let classes: Vec<_> = classes.map(|it| (it.tok.index, it.name)).collect();
    let class_around = |call: Call| {
        let before = classes.partition_point(|(at, _)| *at < call.name.index);
        classes[..before].last().map(|(_, name)| *name)
    };
    for call in source
        .calls("define")
        .filter(|call| call.argument(1).first().is("{"))
    {
        let name = call.argument(0).string();
        schema
            .models
            .extend(name.map(|name| model(name, call, call.argument(1), call.argument(2))));
    }
    for call in source
        .calls("init")
        .filter(|call| call.argument(1).has("sequelize"))
    {
        let name = match call.receiver().text() {
            "super" | "this" => class_around(call),
            name => Some(name),
        };
        schema
            .models
            .extend(name.map(|name| model(name, call, call.argument(0), call.argument(1))));
    }
    let sole = (schema.models.len() == first + 1).then(|| schema.models[first].name.clone());
    for call in source
        .all()
        .tokens()
        .filter(|tok| tok.prev().is("."))
        .filter_map(Tok::call)
    {
        let Some(kind) = relation_kind(call.name.text()) else {
            continue;
        };
        // `User.hasMany(Post)` is often in another file than `User`, so it is stored as a mixin of
        // that name.
        let owner = match (call.name.behind(2).text(), &sole) {
            ("this", Some(sole)) => sole,
            (owner, _) => owner,
        };
        let mut part = Model::new(Orm::Sequelize, owner, call.name.line());
        part.standing = Standing::Mixin;
        part.relate(kind, call.argument(0).last().ident());
        schema.models.push(part);
    }
}

fn model(name: &str, call: Call, attributes: Span, options: Span) -> Model {
    let mut model = Model::new(Orm::Sequelize, name, call.name.line());
    let options = options.unwrapped();
    model.table = options
        .keyword("tableName")
        .and_then(Span::string)
        .map(str::to_owned);
    for (key, value) in attributes.unwrapped().pairs() {
        model.field(key.name().unwrap_or_default(), key.line());
        model.relate(
            RelationKind::BelongsTo,
            value
                .find(&["model", ":"])
                .and_then(|key| key.ahead(2).name()),
        );
    }
    if let Some(paranoid) = options
        .keyword("paranoid")
        .filter(|value| value.text() == "true")
    {
        model.field("deletedAt", paranoid.first().line());
    }
    model
}
