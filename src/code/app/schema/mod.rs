//! Models and tables: one file for each way of declaring them.

mod annotated;
mod builders;
mod diesel;
mod django;
mod drift;
mod drizzle;
mod ef_core;
mod eloquent;
mod go;
mod mongoose;
mod prisma;
mod rails;
mod sea_orm;
mod sequelize;
mod sql;
mod sqlalchemy;

use serde::{Deserialize, Serialize};

use super::{Field, File, Relation, RelationKind, names};
use crate::code::syntax::{Call, Item, Language, Span, Tok};

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Schema {
    pub models: Vec<Model>,
    /// What the file does to the database's tables, in order.
    pub changes: Vec<Change>,
    /// Classes of other files that this one gives a table, with their namespace where it is spelled.
    pub stored_elsewhere: Vec<String>,
    /// The models that the file has the ORM make tables for.
    pub migrated: Vec<String>,
    /// The types that are named where a field such as `role` is declared, with that field's line.
    pub kinds: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(clippy::enum_variant_names, reason = "these are the products' names")]
pub enum Orm {
    Bun,
    Diesel,
    Django,
    Doctrine,
    Drift,
    Drizzle,
    EfCore,
    Eloquent,
    Floor,
    Gorm,
    Isar,
    Jpa,
    MikroOrm,
    Mongoose,
    ObjectBox,
    Prisma,
    Rails,
    SeaOrm,
    Sequelize,
    SqlAlchemy,
    SqlModel,
    TypeOrm,
    Xorm,
}

impl Orm {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bun => "Bun",
            Self::Diesel => "Diesel",
            Self::Django => "Django",
            Self::Doctrine => "Doctrine",
            Self::Drift => "Drift",
            Self::Drizzle => "Drizzle",
            Self::EfCore => "Entity Framework Core",
            Self::Eloquent => "Eloquent",
            Self::Floor => "Floor",
            Self::Gorm => "GORM",
            Self::Isar => "Isar",
            Self::Jpa => "JPA",
            Self::MikroOrm => "MikroORM",
            Self::Mongoose => "Mongoose",
            Self::ObjectBox => "ObjectBox",
            Self::Prisma => "Prisma",
            Self::Rails => "Active Record",
            Self::SeaOrm => "SeaORM",
            Self::Sequelize => "Sequelize",
            Self::SqlAlchemy => "SQLAlchemy",
            Self::SqlModel => "SQLModel",
            Self::TypeOrm => "TypeORM",
            Self::Xorm => "xorm",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    /// It has rows of its own.
    Stored,
    /// A model without rows, whose subclasses are entities.
    Abstract,
    /// It only passes its fields on.
    Mixin,
    /// An entity if it descends from a model, which only the other files can tell.
    Heir,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub name: String,
    pub line: u32,
    pub orm: Orm,
    pub standing: Standing,
    /// Where the code names it.
    pub table: Option<String>,
    /// Superclasses, mixins and embedded types.
    pub bases: Vec<String>,
    /// The bases and targets that are imported by an absolute path, each with the package that it starts in.
    pub imported: Vec<(String, String)>,
    pub fields: Vec<Field>,
    /// The fields that hold another entity and name their column, each with that name.
    pub join_columns: Vec<(String, String)>,
    /// A target may be a model's name or a table's, or turn out to be neither.
    pub relations: Vec<Relation>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub table: String,
    pub line: u32,
    pub step: Step,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Step {
    Create,
    Drop,
    RenameTo(String),
    AddColumn(String),
    DropColumn(String),
    RenameColumn(String, String),
    /// A foreign key: its column, if that is known, and the table that it points at.
    Refer(String, String),
}

type Reader = fn(&File, &mut Schema);

pub fn reads_models(language: Language) -> bool {
    !readers(language).0.is_empty()
}

/// The readers of a language's models, and of its changes to tables.
fn readers(language: Language) -> (&'static [Reader], &'static [Reader]) {
    match language {
        Language::CSharp => (&[ef_core::read], &[ef_core::read_mapped, sql::read_strings]),
        Language::Dart => (&[drift::read, annotated::read], &[sql::read_strings]),
        Language::Prisma => (&[prisma::read], &[]),
        Language::Sql => (&[], &[sql::read]),
        Language::JavaScript => (
            &[
                drizzle::read,
                annotated::read,
                sequelize::read,
                mongoose::read,
            ],
            &[builders::read, sql::read_strings],
        ),
        Language::Python => (&[django::read, sqlalchemy::read], &[sql::read_strings]),
        Language::Ruby => (&[rails::read], &[rails::read_tables]),
        Language::Php => (
            &[eloquent::read, annotated::read],
            &[builders::read, sql::read_strings],
        ),
        Language::Go => (&[go::read], &[go::read_migrated, sql::read_strings]),
        Language::Rust => (
            &[diesel::read, sea_orm::read],
            &[diesel::read_tables, sql::read_strings],
        ),
        Language::Java | Language::Kotlin => (&[annotated::read], &[sql::read_strings]),
        _ => (&[], &[]),
    }
}

pub(super) fn read(file: &File) -> Schema {
    let (models, tables) = readers(file.language);
    // A model inside a migration is a copy of what once was.
    let models = if file.is_migration() { &[] } else { models };
    let mut schema = Schema::default();
    models
        .iter()
        .chain(tables)
        .for_each(|read| read(file, &mut schema));
    schema
        .models
        .retain(|model| model.line < file.tests_from && !model.name.is_empty());
    schema
        .changes
        .retain(|change| change.line < file.tests_from);
    if file.language == Language::Python {
        let models = schema.models.iter_mut();
        for model in models {
            let targets = model.relations.iter().map(|it| &it.target);
            let imported = packages_of(file, model.bases.iter().chain(targets));
            model.imported.extend(imported);
        }
    }
    schema.kinds = kinds(file, &schema);
    schema
}

/// Pydantic's `BaseModel` is not the project's, though it has one of that name.
fn packages_of<'n>(file: &File, names: impl Iterator<Item = &'n String>) -> Vec<(String, String)> {
    let package = |base: &String| {
        let mut imports = file.imports.iter().take(256);
        let import = imports.find(|import| import.names.iter().any(|name| name.is(base)))?;
        let root = import
            .module
            .split('.')
            .next()
            .filter(|it| !it.is_empty())?;
        Some((base.clone(), root.to_owned()))
    };
    names.take(64).filter_map(package).collect()
}

fn kinds(file: &File, schema: &Schema) -> Vec<Field> {
    /// An annotation above a field, or an argument below it, may name the type.
    const NEARBY_LINES: u32 = 3;
    let of_models = schema.models.iter().flat_map(|model| &model.fields);
    let columns = schema.changes.iter().filter_map(|it| match &it.step {
        Step::AddColumn(name) => Some((it.line, name.as_str())),
        _ => None,
    });
    let fields = of_models.map(|field| (field.line, field.name.as_str()));
    let mut fields: Vec<_> = fields.chain(columns).collect();
    fields.sort_unstable();
    fields.dedup();
    let mut kinds = Vec::new();
    for (at, &(line, name)) in fields.iter().enumerate() {
        if !["role", "type", "level"]
            .iter()
            .any(|it| names::holds(name, it))
        {
            continue;
        }
        let before = at.checked_sub(1).map_or(0, |before| fields[before].0);
        let after = fields.get(at + 1).map_or(u32::MAX, |after| after.0);
        let from = (before + 1)
            .max(line.saturating_sub(NEARBY_LINES))
            .min(line);
        let to = (after - 1).min(line + NEARBY_LINES).max(line);
        let start = file.source.tokens.partition_point(|it| it.line < from);
        let near = file.source.all().skip(start).tokens().take(96);
        let idents = near
            .take_while(|tok| tok.line() <= to)
            .filter_map(Tok::ident);
        kinds.extend(idents.filter(|it| *it != name).map(|name| Field {
            name: name.to_owned(),
            line,
        }));
    }
    kinds
}

impl Schema {
    fn change(&mut self, table: &str, line: u32, step: Step) {
        self.changes.push(Change {
            table: table.to_owned(),
            line,
            step,
        });
    }
}

impl Model {
    fn new(orm: Orm, name: &str, line: u32) -> Self {
        Self {
            name: name.to_owned(),
            line,
            orm,
            standing: Standing::Stored,
            table: None,
            bases: Vec::new(),
            imported: Vec::new(),
            fields: Vec::new(),
            join_columns: Vec::new(),
            relations: Vec::new(),
        }
    }

    fn of_class(orm: Orm, class: Item) -> Self {
        let bases = class
            .bases()
            .map(|base| names::last_segment(base.text()).to_owned());
        Self {
            bases: bases.collect(),
            ..Self::new(orm, class.name, class.line)
        }
    }

    fn field(&mut self, name: &str, line: u32) {
        self.fields.push(Field {
            name: name.to_owned(),
            line,
        });
    }

    fn relate(&mut self, kind: RelationKind, target: Option<&str>) {
        let target = target.map(|target| names::last_segment(target).to_owned());
        self.relations
            .extend(target.map(|target| Relation { target, kind }));
    }

    fn extends(&self, names: &[&str]) -> bool {
        self.bases.iter().any(|base| names.contains(&base.as_str()))
    }
}

/// The kind of relation that a method or an annotation declares, in any ORM's spelling.
fn relation_kind(name: &str) -> Option<RelationKind> {
    Some(match name {
        "belongs_to" | "belongsTo" | "BelongsTo" | "ManyToOne" | "ForeignKey"
        | "TreeForeignKey" | "OneToOneField" => RelationKind::BelongsTo,
        "has_one" | "hasOne" | "HasOne" | "OneToOne" => RelationKind::HasOne,
        "has_many" | "hasMany" | "HasMany" | "OneToMany" => RelationKind::HasMany,
        "has_and_belongs_to_many"
        | "belongsToMany"
        | "BelongsToMany"
        | "morphToMany"
        | "ManyToMany"
        | "ManyToManyField" => RelationKind::ManyToMany,
        _ => return None,
    })
}

/// The string that a class assigns to one of its members.
fn member_string(class: Item, member: &str) -> Option<String> {
    let found = class.members().find(|item| item.name == member)?;
    found.value().first().string().map(str::to_owned)
}

/// The model that a type or an argument names: `Post` in `List<Post>`, `() => Post` and `"Post"`.
fn named_model<'a>(span: Span<'a>) -> Option<&'a str> {
    const WRAPPERS: &str = "List Set Collection MutableList MutableSet Array Promise Optional Mapped Relation Ref None WriteOnlyMapped DynamicMapped";
    let names = span
        .tokens()
        .filter_map(Tok::name)
        .map(|name| name.trim_end_matches("| None"));
    names.map(names::last_segment).find(|name| {
        name.starts_with(char::is_uppercase) && !crate::base::text::listed(WRAPPERS, name)
    })
}

/// The variable that a call's result is assigned to.
fn assigned_name<'a>(call: Call<'a>) -> Option<&'a str> {
    let receiver = call.receiver();
    let mut before = if receiver.is_empty() {
        call.name
    } else {
        receiver.first()
    }
    .prev();
    if before.is("new") {
        before = before.prev();
    }
    let name = if before.behind(2).is(":") {
        before.behind(3)
    } else {
        before.prev()
    };
    name.ident().filter(|_| before.is("="))
}
