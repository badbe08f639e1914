//! Django's model classes.

use super::{File, Model, Orm, Schema, Standing, member_string, relation_kind};
use crate::base::paths;
use crate::code::syntax::{Call, Item, ItemKind, Tok};

/// Models of Django and its usual add-ons, with the fields of theirs that tell of roles.
const ROOTS: [(&str, &[&str]); 9] = [
    ("Model", &[]),
    ("AbstractBaseUser", &[]),
    ("AbstractUser", &["is_staff", "is_superuser"]),
    ("PermissionsMixin", &["is_superuser"]),
    ("MPTTModel", &[]),
    ("MP_Node", &[]),
    ("PolymorphicModel", &[]),
    ("TimeStampedModel", &[]),
    ("SafeDeleteModel", &[]),
];

pub(super) fn read(file: &File, schema: &mut Schema) {
    let uses_django = file.imports("django");
    let is_models_module = paths::stem(file.source.path) == "models" || file.is_under(&["models"]);
    let uses_another = ["pydantic", "sqlalchemy", "sqlmodel"]
        .iter()
        .any(|module| file.imports(module));
    if !(uses_django && file.source.contains("models") || is_models_module && !uses_another) {
        return;
    }
    let classes = file
        .source
        .outline()
        .filter(|item| item.kind == ItemKind::Class && item.parent().is_none());
    for class in classes.filter(|class| class.bases().next().is_some()) {
        let mut model = Model::of_class(Orm::Django, class);
        let mut has_model_field = false;
        for member in class
            .members()
            .filter(|member| member.kind == ItemKind::Field)
        {
            let Some(call) = member
                .value()
                .top_level()
                .find_map(Tok::call)
                .filter(is_field)
            else {
                continue;
            };
            has_model_field |= call.receiver().last().is("models");
            model.field(member.name, member.line);
            if let Some(kind) = relation_kind(call.name.text()) {
                model.relate(kind, target(class, call));
                model.imported.extend(foreign_target(file, call));
            }
        }
        let mut is_model = has_model_field;
        for (root, fields) in ROOTS.iter().filter(|_| uses_django) {
            if model.extends(&[root]) {
                is_model = true;
                fields
                    .iter()
                    .for_each(|field| model.field(field, class.line));
            }
        }
        let meta = class.members().find(|member| member.name == "Meta");
        let is_set = |option| {
            meta.is_some_and(|meta| {
                meta.members()
                    .any(|item| item.name == option && item.value().has("True"))
            })
        };
        model.table = meta.and_then(|meta| member_string(meta, "db_table"));
        model.standing = match is_model {
            _ if is_set("abstract") || is_set("proxy") => Standing::Abstract,
            true => Standing::Stored,
            false if is_models_module => Standing::Heir,
            false => continue,
        };
        schema.models.push(model);
    }
}

fn is_field(call: &Call) -> bool {
    let name = call.name.text();
    (name.ends_with("Field") || name.ends_with("ForeignKey"))
        && !call.receiver().first().is_any(&["forms", "serializers"])
}

fn target<'a>(class: Item<'a>, call: Call<'a>) -> Option<&'a str> {
    let argument = call.arguments.keyword("to").unwrap_or(call.argument(0));
    if argument.has("AUTH_USER_MODEL") || argument.has("get_user_model") {
        return Some("User");
    }
    argument
        .last()
        .name()
        .map(|name| if name == "self" { class.name } else { name })
}

/// A target that is named through one of Django's own apps: `"auth.Group"`, `auth_models.Group`.
fn foreign_target(file: &File, call: Call) -> Option<(String, String)> {
    let argument = call.arguments.keyword("to").unwrap_or(call.argument(0));
    let (module, name) = argument
        .string()
        .unwrap_or(argument.text())
        .rsplit_once('.')?;
    let alias = file.source.all().find(&["as", module]).map(Tok::line);
    let is_djangos = file.imports.iter().any(|it| {
        it.module.starts_with("django.contrib")
            && (Some(it.line) == alias || it.names.iter().any(|it| it.is(module)))
    });
    (is_djangos || matches!(module, "auth" | "sites" | "contenttypes"))
        .then(|| (name.to_owned(), "django".to_owned()))
}
