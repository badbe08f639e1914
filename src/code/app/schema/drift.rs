//! Drift's tables: Dart classes whose getters are columns.

use super::{File, Model, Orm, RelationKind, Schema, Standing};
use crate::code::syntax::Tok;

pub(super) fn read(file: &File, schema: &mut Schema) {
    // Generated code extends each table once more, and keeps those of earlier versions.
    if !file.imports("drift") || file.is_generated() {
        return;
    }
    for class in file.source.outline().filter(|item| item.kind.is_type()) {
        let mut model = Model::of_class(Orm::Drift, class);
        let is_getter = |tok: &Tok| tok.matches(&["get", "<ident>", "=>"]);
        let is_field = |tok: &Tok| tok.matches(&["final", "<ident>", "="]) && tok.prev().is("late");
        for keyword in class
            .body()
            .top_level()
            .filter(|tok| is_getter(tok) || is_field(tok))
        {
            let (name, value) = (keyword.next(), keyword.ahead(3).statement());
            if name.is("tableName") {
                model.table = value.first().string().map(str::to_owned);
            } else if value.first().call().is_some() {
                model.field(name.text(), name.line());
                let target = value.calls("references").next();
                model.relate(
                    RelationKind::BelongsTo,
                    target.and_then(|it| it.arguments.first().ident()),
                );
            }
        }
        let is_class = class.tok.prev().is("class") && !class.tok.behind(2).is("abstract");
        model.standing = match (model.extends(&["Table"]), is_class) {
            (true, true) => Standing::Stored,
            (true, false) => Standing::Abstract,
            (false, _) if model.fields.is_empty() => continue,
            (false, true) => Standing::Heir,
            (false, false) => Standing::Mixin,
        };
        schema.models.push(model);
    }
}
