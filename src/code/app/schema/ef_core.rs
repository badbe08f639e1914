//! Entity Framework's classes. They are plain, and it is another file that stores one.

use super::{File, Model, Orm, RelationKind, Schema, Standing};
use crate::code::app::dotnet::{self, Declaration};
use crate::code::syntax::Tok;

const COLLECTIONS: [&str; 5] = ["ICollection", "IList", "List", "HashSet", "IEnumerable"];

pub(super) fn read(file: &File, schema: &mut Schema) {
    if !file.source.contains("get;")
        && !file.source.contains("DbContext")
        && !file.source.contains("DbSet<")
    {
        return;
    }
    for class in dotnet::types(file.source) {
        let (members, bases) = (class.members(), class.bases());
        let sets = members.iter().filter_map(|member| {
            let set = member.head.find(&["DbSet", "<"]);
            set.map(|_| member.head.last()).map(|end| {
                let is_nullable = end.is("?");
                end.behind(1 + usize::from(is_nullable))
            })
        });
        // ASP.NET's Identity stores the user and the role that it is given.
        let identity = bases.iter().filter(|base| base.is("IdentityDbContext"));
        let accounts = identity.flat_map(|base| [base.ahead(2), base.ahead(4)]);
        let stored = sets.chain(accounts.filter(|tok| tok.prev().is_any(&["<", ","])));
        let stored = stored.filter_map(Tok::ident).map(str::to_owned);
        schema.stored_elsewhere.extend(stored);

        let mut model = Model::new(Orm::EfCore, class.name.text(), class.name.line());
        model.standing = Standing::Mixin;
        model.bases = bases.iter().map(|base| base.text().to_owned()).collect();
        let table = class.attribute("Table").and_then(|it| it.first().string());
        model.table = table.map(str::to_owned);
        let is_column = |it: &&Declaration| {
            it.rest.first().is("{")
                && it.head.has("public")
                && !it.head.has("DbSet")
                && it.attribute("NotMapped").is_none()
        };
        for property in members.iter().filter(is_column) {
            model.field(property.name.text(), property.name.line());
            let key = format!("{}Id", property.name.text());
            let target = property.head.idents().last();
            if COLLECTIONS.iter().any(|name| property.head.has(name)) {
                model.relate(RelationKind::HasMany, target);
            } else if members.iter().take(400).any(|other| other.name.is(&key)) {
                model.relate(RelationKind::BelongsTo, target);
            }
        }
        if !model.fields.is_empty() || !model.bases.is_empty() {
            schema.models.push(model);
        }
    }
}

/// The classes that the model's snapshot, a builder or a configuration class gives a table.
pub(super) fn read_mapped(file: &File, schema: &mut Schema) {
    let source = file.source;
    if source.path.ends_with("ModelSnapshot.cs") {
        let named = source
            .calls("Entity")
            .filter_map(|call| call.argument(0).string());
        schema.stored_elsewhere.extend(named.map(str::to_owned));
    } else if source.contains("EntityFrameworkCore")
        && !file.is_migration()
        && !source.contains("HasNoKey")
    {
        let built = source.find(&["Entity", "<", "<ident>", ">", "("]);
        let configured = source.find(&["IEntityTypeConfiguration", "<", "<ident>", ">"]);
        let named = built
            .chain(configured)
            .map(|tok| tok.ahead(2).text().to_owned());
        schema.stored_elsewhere.extend(named);
    }
}
