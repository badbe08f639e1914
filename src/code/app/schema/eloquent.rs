//! Laravel's Eloquent models and their traits.

use super::{File, Model, Orm, Schema, Standing, member_string, relation_kind};
use crate::code::syntax::{ItemKind, Tok};

/// Each framework class that a model can extend, and the module that it comes from.
const ROOTS: [(&str, &str); 4] = [
    ("Model", "Illuminate\\Database\\Eloquent"),
    ("Pivot", "Illuminate\\Database\\Eloquent"),
    ("MorphPivot", "Illuminate\\Database\\Eloquent"),
    ("Authenticatable", "Illuminate\\Foundation\\Auth"),
];

pub(super) fn read(file: &File, schema: &mut Schema) {
    // Outside a models folder, a model need name nothing of Laravel's but its base.
    if !(file.is_under(&["models", "entities"])
        || file.source.contains("Eloquent")
        || file.source.contains("Model"))
    {
        return;
    }
    for class in file
        .source
        .outline()
        .filter(|item| matches!(item.kind, ItemKind::Class | ItemKind::Trait))
    {
        let mut model = Model::of_class(Orm::Eloquent, class);
        model.table = member_string(class, "table");
        for call in class
            .body()
            .tokens()
            .filter(|tok| tok.prev().is("->"))
            .filter_map(Tok::call)
        {
            if let Some(kind) = relation_kind(call.name.text()) {
                let class = call.argument(0).find(&["<ident>", "::", "class"]);
                model.relate(
                    kind,
                    class.and_then(Tok::ident).or(call.argument(0).string()),
                );
            }
        }
        let superclass = class
            .bases()
            .find(|base| base.first().prev().is("extends") || base.first().behind(2).is("extends"));
        let is_model = superclass.is_some_and(|base| {
            ROOTS
                .iter()
                .any(|(root, module)| base.last().is(root) && file.source.contains(module))
        });
        let is_abstract = class.tok.behind(2).is("abstract");
        model.standing = match superclass {
            _ if is_model && is_abstract => Standing::Abstract,
            _ if is_model => Standing::Stored,
            Some(_) if !is_abstract => Standing::Heir,
            None if model.relations.is_empty() => continue,
            _ => Standing::Mixin,
        };
        schema.models.push(model);
    }
}
