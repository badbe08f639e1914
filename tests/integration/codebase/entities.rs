//! Entities, and the tenancy and markers that their columns show.

use super::{codebase, names};

/// Each entity as `Name[table](fields)`, then each relation's kind and target.
fn entities(files: &[(&str, &str)]) -> Vec<String> {
    let describe = |entity: &serde_json::Value| {
        let table = entity["table"].as_str().map(|table| format!("[{table}]"));
        let mut text = format!(
            "{}{}({})",
            entity["name"].as_str().unwrap(),
            table.unwrap_or_default(),
            names(&entity["fields"]).join(" ")
        );
        for relation in entity["relations"].as_array().unwrap() {
            text += &format!(
                " {} {}",
                relation["kind"].as_str().unwrap(),
                relation["target"].as_str().unwrap()
            );
        }
        text
    };
    codebase(files)["entities"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

#[test]
fn prisma() {
    let schema = "enum Tone {\n  Dry\n}\n// model Old {}\nmodel Shelf {\n  id Int @id\n  books Book[]\n  @@map(\"shelves\")\n}\n\
        model Book {\n  tone Tone\n  shelf Shelf @relation(fields: [shelfId], references: [id])\n  shelfId Int\n}\n";
    let join_table = "CREATE TABLE \"_BookToTag\" (\"A\" INT);";
    assert_eq!(
        entities(&[
            ("prisma/schema.prisma", schema),
            ("prisma/migrations/1/migration.sql", join_table)
        ]),
        [
            "Book[Book](tone shelf shelfId) belongs-to Shelf",
            "Shelf[shelves](id books) has-many Book"
        ]
    );
}

#[test]
fn drizzle_with_shared_columns() {
    let schema = "import { pgTable, text } from 'drizzle-orm/pg-core';\nconst stamps = { createdAt: text() };\n\
        export const shelves = pgTable('shelf', { id: text() });\n\
        export const books = pgTable('book', (t) => ({ ...stamps, shelfId: t.text().references(() => shelves.id) }));\n";
    assert_eq!(
        entities(&[("db.ts", schema)]),
        [
            "books[book](shelfId createdAt) belongs-to shelves",
            "shelves[shelf](id)"
        ]
    );
}

#[test]
fn typeorm_with_a_base_in_another_file() {
    let base = "import { Column } from 'typeorm';\nexport abstract class Stamped {\n  @Column() createdAt: Date;\n}\n";
    let models = "import { Entity } from 'typeorm';\n@Entity('books')\nexport class Book extends Stamped {\n  @ManyToOne(() => Shelf)\n  shelf: Shelf;\n  cache: string;\n}\n\
        @Entity()\nexport class Shelf {}\n";
    assert_eq!(
        entities(&[("base.ts", base), ("models.ts", models)]),
        ["Book[books](shelf createdAt) belongs-to Shelf", "Shelf()"]
    );
}

#[test]
fn sequelize_with_associations_elsewhere() {
    let models = "const Shelf = sequelize.define('Shelf', { label: DataTypes.STRING });\nclass Book extends Model {}\n\
        Book.init({ title: DataTypes.STRING }, { sequelize, tableName: 'books', paranoid: true });\n";
    let links = "require('./sequelize');\nShelf.hasMany(models.Book);\n";
    assert_eq!(
        entities(&[("models.js", models), ("links.js", links)]),
        [
            "Book[books](title deletedAt) belongs-to Shelf",
            "Shelf(label) has-many Book"
        ]
    );
}

#[test]
fn mongoose() {
    let models = "const mongoose = require('mongoose');\nconst bookSchema = new mongoose.Schema({ shelf: { type: Id, ref: 'Shelf' } });\n\
        mongoose.model('Book', bookSchema);\nmongoose.model('Shelf', new Schema({ label: String }));\nmongoose.model('Other');\n";
    assert_eq!(
        entities(&[("models.js", models)]),
        ["Book(shelf) belongs-to Shelf", "Shelf(label)"]
    );
}

#[test]
fn django_inherits_through_abstract_models_and_leaves_out_tests() {
    let core = "from django.db import models\nclass Owned(models.Model):\n    owner = models.ForeignKey(settings.AUTH_USER_MODEL)\n    class Meta:\n        abstract = True\n";
    let shop = "from core.models import Owned\nclass Book(Owned):\n    pass\nclass NewBook(Book):\n    class Meta:\n        proxy = True\nclass BookManager(Manager):\n    pass\n";
    let test = "from django.db import models\nclass Fake(models.Model):\n    pass\n";
    assert_eq!(
        entities(&[
            ("core/models.py", core),
            ("shop/models.py", shop),
            ("tests/models.py", test),
            ("examples/models.py", test)
        ]),
        ["Book(owner) belongs-to User"]
    );
}

#[test]
fn sqlalchemy_and_sqlmodel() {
    let alchemy = "import sqlalchemy as sa\nclass Stamps:\n    created = sa.Column(sa.Date)\nclass Base(DeclarativeBase):\n    pass\n\
        class Book(Base, Stamps):\n    __tablename__ = 'books'\n    shelf_id: Mapped[int] = mapped_column(sa.ForeignKey('shelf.id'))\n";
    let model = "from sqlmodel import SQLModel\nclass ShelfIn(SQLModel):\n    label: str\nclass Shelf(ShelfIn, table=True):\n    id: int\nclass ShelfOut(ShelfIn):\n    size: int\n";
    assert_eq!(
        entities(&[("a.py", alchemy), ("b.py", model)]),
        [
            "Book[books](shelf_id created) belongs-to Shelf",
            "Shelf(id label)"
        ]
    );
}

#[test]
fn rails_takes_columns_from_the_schema_and_associations_from_concerns() {
    let schema = "ActiveRecord::Schema.define do\n  create_table \"books\" do |t|\n    t.string \"title\"\n    t.references :shelf\n    t.index [\"title\"]\n  end\n  create_table \"active_storage_blobs\" do |t|\n  end\nend\n";
    let files = [
        ("db/schema.rb", schema),
        (
            "app/models/application_record.rb",
            "class ApplicationRecord < ActiveRecord::Base\n  primary_abstract_class\nend\n",
        ),
        (
            "app/models/concerns/shelved.rb",
            "module Shelved\n  included do\n    belongs_to :shelf\n  end\nend\n",
        ),
        (
            "app/models/book.rb",
            "class Book < ApplicationRecord\n  include Shelved\nend\n",
        ),
        ("app/models/atlas.rb", "class Atlas < Book\nend\n"),
        (
            "app/models/shelf.rb",
            "class Shelf < ApplicationRecord\nend\n",
        ),
        ("app/models/export.rb", "class Export < Remote::Book\nend\n"),
    ];
    assert_eq!(
        entities(&files),
        [
            "Atlas() belongs-to Shelf",
            "Book[books](title shelf_id) belongs-to Shelf",
            "Shelf()"
        ]
    );
}

#[test]
fn laravel_applies_migrations_and_not_their_undoing() {
    let migration = |up: &str| {
        format!(
            "<?php\nreturn new class extends Migration {{\n  function up() {{ {up} }}\n  function down() {{ Schema::dropIfExists('books'); }}\n}};\n"
        )
    };
    let create = migration(
        "Schema::create('books', function ($table) { $table->string('title'); $table->string('isbn'); });",
    );
    let alter = migration(
        "Schema::table('books', function ($table) { $table->dropColumn('isbn'); $table->softDeletes(); });",
    );
    let files = [
        ("database/migrations/1_create.php", create.as_str()),
        ("database/migrations/2_alter.php", &alter),
        (
            "app/Models/BaseModel.php",
            "<?php\nuse Illuminate\\Database\\Eloquent\\Model;\nabstract class BaseModel extends Model {}\n",
        ),
        (
            "app/Models/Book.php",
            "<?php\nclass Book extends BaseModel {\n  function sequel() { return $this->belongsTo(Book::class); }\n}\n",
        ),
    ];
    assert_eq!(
        entities(&files),
        ["Book[books](title deleted_at) belongs-to Book"]
    );
}

#[test]
fn gorm_and_xorm() {
    let gorm = "package a\ntype Book struct {\n\tgorm.Model\n\tShelfID uint\n}\ntype BookView struct {\n\tBook\n\tCount int `gorm:\"column:n\"`\n}\ntype Reply struct {\n\tID int `json:\"id\"`\n}\n";
    let xorm = "package b\ntype Shelf struct {\n\tID int64 `xorm:\"pk\"`\n\tCache string `xorm:\"-\"`\n}\nfunc (*Shelf) TableName() string { return \"shelves\" }\n";
    assert_eq!(
        entities(&[("a/a.go", gorm), ("b/b.go", xorm)]),
        [
            "Book(deleted_at shelf_id) belongs-to Shelf",
            "Shelf[shelves](id)"
        ]
    );
}

#[test]
fn diesel_and_sea_orm() {
    let schema = "table! {\n  books (id) {\n    id -> Int4,\n  }\n}\ntable! {\n  shelves (id) {\n    id -> Int4,\n  }\n}\njoinable!(books -> shelves (shelf_id));\n";
    let models = "#[derive(Queryable)]\n#[diesel(table_name = books)]\nstruct Volume { id: i32 }\n#[derive(Insertable)]\n#[diesel(table_name = books)]\nstruct NewVolume { id: i32 }\n";
    let sea = "#[derive(DeriveEntityModel)]\n#[sea_orm(table_name = \"shelves\")]\npub struct Model { pub id: i32 }\n\
        enum Relation {\n  #[sea_orm(has_many = \"super::volume::Entity\")]\n  Volume,\n}\n";
    assert_eq!(
        entities(&[
            ("src/schema.rs", schema),
            ("src/models.rs", models),
            ("src/shelf.rs", sea)
        ]),
        [
            "Shelf[shelves](id) has-many Volume",
            "Volume[books](id) belongs-to Shelf"
        ]
    );
}

#[test]
fn sql_migrations_run_in_numeric_order() {
    let files = [
        (
            "migrations/V1__start.sql",
            "CREATE TABLE public.\"shelf\" (id INT, key TEXT);\nCREATE TABLE scratch (id INT);\n-- CREATE TABLE idea (id INT);\n",
        ),
        (
            "migrations/V2__books.sql",
            "create table if not exists items (id int, old int, shelf_id int references shelf (id), primary key (id));\n-- +goose Down\ndrop table items;\n",
        ),
        (
            "migrations/V10__tidy.sql",
            "ALTER TABLE items RENAME TO books;\nALTER TABLE books DROP COLUMN old, ADD COLUMN title TEXT;\nDROP TABLE scratch;\n",
        ),
        ("migrations/V11__tidy.down.sql", "DROP TABLE books;\n"),
        (
            "store.go",
            "package a\nconst notes = `CREATE TABLE notes (body TEXT)`\n",
        ),
    ];
    assert_eq!(
        entities(&files),
        [
            "books[books](id shelf_id title) belongs-to shelf",
            "notes[notes](body)",
            "shelf[shelf](id key)"
        ]
    );
}

#[test]
fn a_jpa_superclass_implies_a_tenant_key() {
    let class = |text: &str| format!("import jakarta.persistence.*;\n{text}\n");
    let owned = class(
        "@MappedSuperclass\nclass Owned {\n  @ManyToOne\n  private Company company;\n  private Date deletedAt;\n}",
    );
    let rest = class(
        "@Entity class Company {}\n@Entity class User extends Owned {}\n@Entity @Table(name = \"vans\") class Van extends Owned {}",
    );
    let found = codebase(&[("Owned.java", &owned), ("Rest.java", &rest)]);
    assert_eq!(names(&found["entities"]), ["Company", "User", "Van"]);
    assert_eq!(names(&found["tenancy"]), ["company_id"]);
    assert_eq!(
        (&found["tenancy"][0]["path"], &found["tenancy"][0]["line"]),
        (&"Owned.java".into(), &5.into())
    );
    assert_eq!(names(&found["markers"]), ["deletedAt"]);
}

#[test]
fn a_bank_account_and_a_sales_lead_are_no_tenants() {
    let schema = "CREATE TABLE users (id INT);\nCREATE TABLE accounts (user_id INT);\nCREATE TABLE companies (id INT);\n\
        CREATE TABLE entries (account_id INT, company_id INT);\nCREATE TABLE balances (account_id INT, company_id INT);\n";
    assert!(names(&codebase(&[("schema.sql", schema)])["tenancy"]).is_empty());
    let shared = format!("{schema}CREATE TABLE account_members (account_id INT, user_id INT);\n");
    assert_eq!(
        names(&codebase(&[("schema.sql", &shared)])["tenancy"]),
        ["account_id"]
    );
}

#[test]
fn circular_inheritance_ends() {
    let models = "class A(B):\n    pass\nclass B(A):\n    pass\n";
    assert!(entities(&[("app/models.py", models)]).is_empty());
}
