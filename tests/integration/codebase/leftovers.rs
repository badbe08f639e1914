//! What a repository still holds, or only names, and does not use.

use super::mistaken::sql;
use super::{codebase, has_all, names, written};
use crate::support::Repo;

#[test]
fn a_script_needs_its_tool_and_a_library_its_import() {
    let text = |tool: &str, code| {
        let manifest = format!(
            r#"{{"scripts":{{"migrate":"node-pg-migrate up"}},"dependencies":{{"{tool}":"1","sequelize":"1","sqlite3":"1"}}}}"#
        );
        written(&[("package.json", &manifest), ("src/a.js", code)])
    };
    let (used, unused) = (
        text("node-pg-migrate", "import { Sequelize } from 'sequelize';"),
        text("react", "let a;"),
    );
    for line in ["Command to migrate", "ORM: Sequelize", "Database: SQLite"] {
        assert!(used.contains(line) && !unused.contains(line), "{line}");
    }
}

#[test]
fn a_copy_of_manage_py_is_no_entrance() {
    let text = written(&[
        ("requirements.txt", "django\n"),
        ("manage.py", ""),
        ("kiln/scripts/manage.py", ""),
    ]);
    assert_eq!(text.matches("manage.py migrate").count(), 1, "{text}");
}

#[test]
fn go_constants_repeat_their_type_and_a_plain_date_deletes_nothing() {
    let found = |date: &str| {
        let code = format!(
            "package db\nimport \"gorm.io/gorm\"\ntype Role int\nconst (\n\tADMIN Role = iota\n\tUSER\n)\nconst (\n\tHOT = iota\n\tCOLD\n)\ntype User struct {{\n\tID int `gorm:\"primaryKey\"`\n\tRole Role\n\tDeletedAt {date}\n}}\n"
        );
        codebase(&[("db/user.go", &code)])
    };
    let plain = found("*time.Time");
    assert_eq!(names(&plain["roles"]), ["ADMIN", "USER"]);
    assert!(names(&plain["markers"]).is_empty());
    assert_eq!(names(&found("gorm.DeletedAt")["markers"]), ["deleted_at"]);
}

#[test]
fn a_dump_yields_to_newer_migrations_and_to_code_that_is_not_read() {
    let dump = sql("pots")
        + &sql("glazes")
        + "CREATE TYPE user_role AS ENUM ('admin', 'owner');\nCREATE TABLE users (id int, role user_role);\nINSERT INTO schema_migrations (version) VALUES (20240101);\n";
    let files = [
        ("priv/repo/structure.sql", dump.as_str()),
        ("priv/repo/migrations/20240101_a.exs", "drop table(:pots)\n"),
        (
            "priv/repo/migrations/20250101_b.exs",
            "def up do\n  drop table(:glazes)\nend\ndef down do\n  drop table(:users)\nend\n",
        ),
        ("lib/kiln.ex", "defmodule Kiln do\nend\n"),
    ];
    let found = codebase(&files);
    assert_eq!(names(&found["entities"]), ["pots", "users"]);
    assert!(names(&found["roles"]).is_empty());
    assert_eq!(names(&codebase(&files[..1])["roles"]), ["admin", "owner"]);
}

#[test]
fn a_licence_that_a_definition_names_is_not_granted() {
    let terms = "Mozilla Public License Version 2.0\n\"Secondary License\" means the GNU Affero General Public License, Version 3.0\n";
    let text = written(&[("LICENSE", terms), ("a.py", "")]);
    assert!(text.contains("MPL-2.0") && !text.contains("AGPL"), "{text}");
}

#[test]
fn a_sites_locales_and_a_tasks_model_are_not_the_products() {
    let found = codebase(&[
        ("apps/website/locales/en.ts", ""),
        ("apps/website/locales/fr.ts", ""),
        ("apps/client/locales/en.dictionary.ts", ""),
        ("apps/client/locales/de.dictionary.ts", ""),
        ("app/models/pot.rb", "class Pot < ApplicationRecord\nend\n"),
        ("lib/tasks/a.rake", "class Old < ApplicationRecord\nend\n"),
    ]);
    assert_eq!(names(&found["locales"]), ["de", "en"]);
    assert_eq!(names(&found["entities"]), ["Pot"]);
}

#[test]
fn a_files_paths_are_not_whole_addresses() {
    let urls = "from django.urls import path\nurlpatterns = [\n  path('pot/a/', a),\n  path('pot/b/', b),\n]\n";
    has_all(
        &written(&[("pots/urls.py", urls)]),
        &["- Routes in `pots/urls.py`, whose paths there start with `/pot`"],
    );
}

#[test]
fn gather_denies_nothing_and_cites_the_databases_migration() {
    let table = "<?php\nreturn new class extends Migration {\n  public function up() {\n    Schema::create('pots', function (Blueprint $table) {\n      $table->id();\n    });\n  }\n};\n";
    let repo = Repo::with(&[
        (
            "app/Models/Pot.php",
            "<?php\nclass Pot extends Model {\n  public $date;\n}\n",
        ),
        ("database/migrations/2020_01_01_pots.php", table),
        (
            "elastic/migrations/2021_01_01_index.php",
            "<?php\nIndex::create('a');\n",
        ),
        (
            "resources/lang/en/validation.php",
            "<?php\nreturn [\n  'date' => 'Not a pot date.',\n];\n",
        ),
    ]);
    repo.truedoc(&["gather", "pot date"]).ok();
    let text = repo.read(".claude/feature-state/pot-date/context.md");
    has_all(
        &text,
        &[
            "such as this [found: database/migrations/",
            "which does not show that there is none",
        ],
    );
    assert!(!text.contains("Interface strings"), "{text}");
}

#[test]
fn names_alone_show_no_pattern() {
    let text = written(&[
        ("lib/repository/repository.ex", ""),
        ("lib/repository/repo.ex", ""),
        ("test/support/test_a.ex", ""),
        ("test/support/test_b.ex", ""),
        ("test/support/test_c.ex", ""),
    ]);
    assert!(
        !text.contains("test_*.ex") && !text.contains(": repository ["),
        "{text}"
    );
}

#[test]
fn unknown_licence_terms_do_not_make_a_product_internal() {
    let schema = sql("teams") + &sql("team_members");
    let is_internal = |name| {
        let repo = Repo::with(&[("schema.sql", &schema), (name, "Our own terms.\n")]);
        repo.context()["business"]
            .to_string()
            .contains("internal-tooling")
    };
    assert!(is_internal("notes.txt") && !is_internal("LICENSE"));
}
