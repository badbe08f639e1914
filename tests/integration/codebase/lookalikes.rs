//! What looks like a fact and is none. Each test also has the real thing, which must stay.

use super::{codebase, has_all, names, written};

#[test]
fn a_model_inside_an_alembic_revision_is_no_entity() {
    let model = "from sqlalchemy import Column\nclass Pot(Base):\n    __tablename__ = 'pots'\n";
    let revision = model.replace("Pot", "OldPot") + "down_revision = None\n";
    let found = codebase(&[("models.py", model), ("versions/1_a.py", &revision)]);
    assert_eq!(names(&found["entities"]), ["Pot"]);
}

#[test]
fn rows_belong_only_to_what_their_key_names() {
    let text = written(&[
        (
            "app/models/all.rb",
            "class Oven < ApplicationRecord\n  has_many :pots\nend\nclass GasOven < Oven\nend\nclass Pot < ApplicationRecord\nend\n",
        ),
        (
            "db/schema.rb",
            "ActiveRecord::Schema.define do\n  create_table \"pots\" do |t|\n    t.integer \"oven_id\"\n  end\nend\n",
        ),
    ]);
    has_all(&text, &["table `pots`; belongs to `Oven` ["]);
}

#[test]
fn the_users_key_is_named_only_if_most_rows_lead_through_it() {
    let key = |column: &str| {
        let table = |name: &str, column: &str| {
            format!("CREATE TABLE {name} (id INT, {column} INT REFERENCES users (id));\n")
        };
        let own = ["pages", "books", "notes"]
            .map(|name| table(name, column))
            .concat();
        let schema = "CREATE TABLE users (id INT);\n".to_owned()
            + &table("views", "user_id")
            + &table("stars", "user_id")
            + &own;
        codebase(&[("schema.sql", &schema)])["owner_key"]["name"].take()
    };
    assert_eq!(key("user_id"), "user_id");
    assert!(key("written_by").is_null());
}

#[test]
fn another_services_roles_are_not_the_users() {
    let roles =
        "from enum import Enum\nclass Roles(Enum):\n    owner = 'owner'\n    reader = 'reader'\n";
    let found = |path| {
        codebase(&[
            (path, roles),
            ("schema.sql", "CREATE TABLE users (id INT);"),
        ])
    };
    assert_eq!(names(&found("plugins/drive.py")["roles"]), [""; 0]);
    assert_eq!(names(&found("auth/kinds.py")["roles"]), ["owner", "reader"]);
}

#[test]
fn a_record_of_deletions_is_no_soft_delete() {
    let markers = |table: &str| {
        let schema = format!("CREATE TABLE {table} (id INT, deleted_at DATE);");
        codebase(&[("schema.sql", &schema)])["markers"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!((markers("pots"), markers("pot_tombstones")), (1, 0));
}

#[test]
fn a_library_that_is_never_installed_is_not_in_use() {
    let text = written(&[
        ("package.json", r#"{"dependencies": {"bullmq": "5"}}"#),
        ("src/a.ts", "import 'bullmq';\nimport 'yjs';\n"),
    ]);
    assert!(text.contains("`bullmq`") && !text.contains("yjs"), "{text}");
}

#[test]
fn a_frameworks_own_translations_are_no_locales() {
    let mut paths: Vec<_> = ('a'..='h')
        .map(|page| format!("config/locales/views/{page}/en.yml"))
        .collect();
    paths.extend(
        ["views/a/de", "defaults/en", "defaults/de", "defaults/fr"]
            .map(|it| format!("config/locales/{it}.yml")),
    );
    let files: Vec<_> = paths.iter().map(|path| (path.as_str(), "a: b\n")).collect();
    assert_eq!(names(&codebase(&files)["locales"]), ["de", "en"]);
}

#[test]
fn a_command_that_sweeps_is_not_found_to_be_a_job() {
    let text = written(&[(
        "shop/management/commands/prune_pots.py",
        "class Command(BaseCommand):\n    pass\n",
    )]);
    has_all(&text, &["- Command for upkeep: `prune_pots` [inferred: "]);
}

#[test]
fn a_databases_command_is_no_subcommand() {
    let found = codebase(&[
        ("db.py", "def up():\n    db.command('ping')\n"),
        ("cli.py", "import typer\napp.command('fire')(fire)\n"),
        (
            "bot.py",
            "import discord\n@bot.command()\ndef wave(): pass\n",
        ),
        ("cache.js", "const cache = redis.command('flush');\n"),
    ]);
    assert_eq!(names(&found["cli_commands"]), ["fire"]);
}

#[test]
fn a_schema_in_an_unknown_form_is_not_analysed() {
    let log = "<databaseChangeLog/>";
    let text = written(&[
        ("db/changelog-1.xml", log),
        ("db/changelog-2.xml", log),
        ("db/changelog-3.xml", log),
    ]);
    has_all(&text, &["- Not analysed: entities in its migrations"]);
    assert!(!text.contains("NOT-DETECTED: Data model"));
}

#[test]
fn far_apart_folders_are_no_layers() {
    let patterns = |controller| {
        codebase(&[(controller, "x = 1\n"), ("app/models/pot.py", "x = 1\n")])["architecture"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(
        (
            patterns("app/http/controllers/a.py"),
            patterns("app/net/peer/controllers/a.py")
        ),
        (1, 0)
    );
}

#[test]
fn a_columns_name_and_a_requests_choices_are_no_roles() {
    let table = "import 'drizzle-orm';\nexport const memberRoles = ['admin', 'guest'];\nexport const members = pgTable('members', {\n  userId: text('a'),\n  role: roleEnum('role'),\n});\n";
    let request = "const invite = z.object({ role: z.enum(['admin', 'bot']) });\n";
    let found = codebase(&[("db/schema.ts", table), ("db/invite.ts", request)]);
    assert_eq!(names(&found["roles"]), ["admin", "guest"]);
}

#[test]
fn a_struct_that_is_never_migrated_is_no_entity() {
    let models = ["Pot", "Lid", "PotSummary"]
        .map(|it| format!("type {it} struct {{\n\tID int `gorm:\"column:id\"`\n}}\n"));
    let found = codebase(&[
        ("models.go", &format!("package a\n{}", models.concat())),
        (
            "migration.go",
            "package a\nfunc up() {\n\tdb.AutoMigrate(&Pot{}, m.Lid{})\n}\n",
        ),
    ]);
    assert_eq!(names(&found["entities"]), ["Lid", "Pot"]);
}

#[test]
fn an_apis_description_and_a_containers_key_are_no_routes() {
    let found = codebase(&[
        (
            "Docs.php",
            "<?php\nclass Docs {\n  #[OA\\Get(path: '/pots')]\n  public function pots() {}\n}\n",
        ),
        (
            "boot.php",
            "<?php $app->make('config')->get('app.url', 'x');",
        ),
        (
            "client.go",
            "package a\nfunc f() {\n\tpost(\"/pots\", request, reply)\n}",
        ),
        ("slim.php", "<?php $app->get('/pots', $show);"),
    ]);
    assert_eq!(names(&found["routes"]), ["slim.php"]);
}

#[test]
fn a_wrapper_that_turns_out_to_be_a_guard_counts_once_a_route() {
    let guard = "def check_owner(f):\n    if not user:\n        abort(403)\n";
    let routes = ["@check_owner\n", "@check_owner\n", "", "", ""]
        .map(|it| format!("@app.route('/a')\n{it}def a(): pass\n"));
    let found = codebase(&[("guard.py", guard), ("a.py", &routes.concat())]);
    assert_eq!(found["routes"][0]["guarded"]["check_owner"], 2);
}

#[test]
fn a_currency_and_a_shared_document_are_no_tenants() {
    let tenants = |tables: &[(&str, &str)]| {
        let table = |(name, keys): &(&str, &str)| {
            let keys: String = keys
                .split_whitespace()
                .map(|it| format!(", {it}_id INT"))
                .collect();
            format!("CREATE TABLE {name} (id INT{keys});\n")
        };
        let schema: String = tables.iter().map(table).collect();
        names(&codebase(&[("schema.sql", &schema)])["tenancy"]).join(" ")
    };
    let under = |noun| {
        tenants(&[
            (noun, ""),
            ("users", noun),
            ("bills", noun),
            ("costs", noun),
        ])
    };
    assert_eq!(
        (under("studio"), under("currency")),
        ("studio_id".into(), "".into())
    );

    let trip = |stops| {
        tenants(&[
            ("users", ""),
            ("trips", "user"),
            ("trip_members", "trip user"),
            ("places", "user"),
            ("images", "user"),
            ("stops", stops),
            ("days", "trip"),
            ("lists", "trip"),
            ("notes", "trip"),
        ])
    };
    assert_eq!(
        (trip("trip image"), trip("trip place image")),
        ("trip_id".into(), "".into())
    );
}

#[test]
fn an_editors_stubs_are_no_entities() {
    let model = "<?php\nuse Illuminate\\Database\\Eloquent\\Model;\nclass Pot extends Model {}\n";
    let found = codebase(&[
        ("app/Models/Pot.php", model),
        ("_ide_helper_models.php", model),
    ]);
    assert_eq!(names(&found["entities"]), ["Pot"]);
}

#[test]
fn a_key_is_named_as_its_column_is() {
    let owned = ["Pot", "Lid"].map(|it| {
        format!(
            "class {it}(SQLModel, table=True):\n    user: str = Field(foreign_key='user.name')\n"
        )
    });
    let models = format!(
        "import sqlmodel\nclass User(SQLModel, table=True):\n    name: str\n{}",
        owned.concat()
    );
    assert_eq!(
        codebase(&[("models.py", &models)])["owner_key"]["name"],
        "user"
    );
}
