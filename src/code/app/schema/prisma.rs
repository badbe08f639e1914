//! Prisma's `model` blocks.

use super::{File, Model, Orm, RelationKind, Schema};

const SCALARS: [&str; 9] = [
    "String", "Int", "BigInt", "Float", "Decimal", "Boolean", "DateTime", "Json", "Bytes",
];

pub(super) fn read(file: &File, schema: &mut Schema) {
    for keyword in file
        .source
        .all()
        .top_level()
        .filter(|tok| tok.matches(&["model", "<ident>", "{"]))
    {
        let (name, body) = (keyword.next().text(), keyword.ahead(2).group());
        let mut model = Model::new(Orm::Prisma, name, keyword.line());
        let mapped = body
            .find(&["@", "@", "map", "("])
            .and_then(|at| at.ahead(3).group().strings().next());
        model.table = Some(mapped.unwrap_or(name).to_owned());
        for field in body
            .top_level()
            .filter(|tok| tok.starts_line() && tok.matches(&["<ident>", "<ident>"]))
        {
            model.field(field.text(), field.line());
            if field.next().is_any(&SCALARS) {
                continue;
            }
            let mut rest = body
                .from(field)
                .tokens()
                .take_while(|tok| tok.line() == field.line());
            let kind = if field.ahead(2).is("[") {
                RelationKind::HasMany
            } else if rest.any(|tok| tok.is("fields")) {
                RelationKind::BelongsTo
            } else {
                RelationKind::HasOne
            };
            model.relate(kind, field.next().ident());
        }
        schema.models.push(model);
    }
}
