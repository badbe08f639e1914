//! What is there, but is not what it looks like: a leftover, a script's, or a corner's.

use serde_json::{Value, json};

use super::{codebase, names};
use crate::project_context::{keys, of_readme};
use crate::support::Repo;

/// Tables, each as its name and its keys: `"pots kiln_id"`.
pub fn sql(tables: &str) -> String {
    let table = |words: &str| {
        let mut words = words.split_whitespace();
        let name = words.next().unwrap();
        let columns: String = words.map(|it| format!(", {it} int")).collect();
        format!("CREATE TABLE {name} (id int{columns});\n")
    };
    tables.split(',').map(table).collect()
}

fn gathered(files: &[(&str, &str)], prompt: &str) -> Value {
    let repo = Repo::with(files);
    repo.truedoc(&["gather", "--format", "json", prompt])
        .ok()
        .json()
}

#[test]
fn a_thing_with_many_parts_is_no_tenant() {
    let tenancy = |children: &str| {
        let schema = sql(&format!(
            "users, kilns, user_kiln user_id kiln_id, {children}"
        ));
        codebase(&[("schema.sql", &schema)])["tenancy"].take()
    };
    let things = tenancy("pots kiln_id, glazes kiln_id, firings kiln_id");
    assert_eq!(names(&things), ["kiln_id"]);
    let parts = tenancy("kiln_doors kiln_id, shelf_kiln kiln_id, firings kiln_id");
    assert_eq!(parts, json!([]));
}

#[test]
fn the_tenant_key_is_the_usual_spelling() {
    let usual =
        ["pots", "glazes", "firings", "shelves"].map(|it| format!("{it} organization_id_fk"));
    let schema = sql(&format!("organization, kilns org_id, {}", usual.join(",")));
    let found = codebase(&[("schema.sql", &schema)]);
    assert_eq!(names(&found["tenancy"]), ["organization_id_fk"]);
}

#[test]
fn a_minimal_apis_group_guards_only_its_own_routes() {
    let program = "var api = app.MapGroup(\"/api\");\napi.MapPost(\"/login\", Login);\n\
        var own = api.MapGroup(\"/own\").RequireAuthorization();\n\
        own.MapGet(\"/pots\", Pots);\nown.MapGet(\"/kilns\", Kilns);\n\
        own.MapGet(\"/help\", Help).AllowAnonymous();\n\
        var staff = api.MapGroup(\"/staff\");\nstaff.RequireAuthorization();\nstaff.MapGet(\"/pay\", Pay);\n\
        api.MapPost(\"/reset\", Reset);\n";
    let found = codebase(&[("Api/Program.cs", program)]);
    assert_eq!(found["routes"][0]["guarded"]["RequireAuthorization"], 3);
    assert_eq!(found["routes"][0]["guard_places"][0]["line"], 3);
    assert_eq!(found["usual_guards"], json!([]));
}

#[test]
fn what_wraps_signing_up_is_no_guard_and_a_minoritys_guard_is_called_so() {
    let server = "package server\nfunc mount() {\n\
        mux.Handle(\"GET /join\", withAuthRegister(join()))\n\
        mux.Handle(\"GET /about\", about)\n\
        mux.Handle(\"GET /pots\", s.mustBeLoggedIn(pots()))\n}\n";
    let report = gathered(&[("server/pots.go", server)], "Copy pots").to_string();
    assert!(
        report.contains("some routes of `server/pots.go` have `mustBeLoggedIn`\""),
        "{report}"
    );
}

#[test]
fn a_scripts_own_database_and_a_stale_dump_are_not_the_schema() {
    let script = "ActiveRecord::Base.establish_connection(adapter: 'sqlite3')\n\
        ActiveRecord::Schema.define do\n  create_table :topics do |t|\n    t.string :title\n  end\nend\n\
        class Topic < ActiveRecord::Base\nend\n";
    let schema = "ActiveRecord::Schema.define do\n  create_table \"pots\" do |t|\n    t.string \"glaze\"\n  end\nend\n";
    let migration = "class Glaze < ActiveRecord::Migration[7.0]\n  def change\n    add_column :pots, :glaze, :string\n  end\nend\n";
    let found = codebase(&[
        ("perf/cache.rb", script),
        ("app/models/pot.rb", "class Pot < ApplicationRecord\nend\n"),
        ("db/schema.rb", schema),
        ("db/structure.sql", &sql("pots size")),
        ("db/migrate/1_glaze.rb", migration),
    ]);
    assert_eq!(names(&found["entities"]), ["Pot"]);
    assert!(names(&found["entities"][0]["fields"]).contains(&"glaze"));
}

#[test]
fn a_framework_beside_rails_must_be_used() {
    let is_named = |code| {
        let gems = ("Gemfile", "gem \"rails\"\ngem \"sinatra\"\n");
        super::written(&[gems, ("lib/hooks.rb", code)]).contains("Framework: Sinatra")
    };
    assert!(is_named("class Hooks < Sinatra::Base\nend\n"));
    assert!(!is_named("class Hooks\nend\n"));
}

#[test]
fn an_enums_fallback_is_no_job_and_a_url_is_no_test_folder() {
    let found = codebase(&[
        (
            "src/jobs.ts",
            "import { Queue } from 'bullmq';\nexport enum JobName { FIRE_KILN, UNKNOWN }\n",
        ),
        (
            "src/app/api/test/reset/route.ts",
            "export function POST() {}\n",
        ),
        ("e2e/kiln.spec.ts", "test('fires', () => {});\n"),
    ]);
    assert_eq!(names(&found["jobs"]), ["FIRE_KILN"]);
    assert_eq!(found["tests"]["folders"], json!(["e2e/"]));
}

#[test]
fn a_widget_is_no_entity_and_a_story_is_no_rule() {
    let readme = "# Kiln\n\nWhen potters plan a firing they don't see the heat.\n\nNever delete a firing plan.\n";
    let code =
        "class FiringPlan extends Component {\n  render() {}\n}\nclass Firing {\n  start() {}\n}\n";
    let files = [("README.md", readme), ("src/firing_plan.js", code)];
    let report = gathered(&files, "Share a firing plan");
    assert_eq!(names(&report["entities"]), ["Firing"]);
    let rules = report["constraints"].to_string();
    assert!(
        rules.contains("Never delete") && !rules.contains("the heat"),
        "{rules}"
    );
}

#[test]
fn the_people_in_a_terms_explanation_are_not_the_audience() {
    let names_them = |term| {
        let readme = format!("# Kiln\n\n## What is {term}?\n\nIt means less work for teachers.\n");
        of_readme(&readme).to_string().contains("\"teachers\"")
    };
    assert!(names_them("Kiln"));
    assert!(!names_them("glazing"));
}

#[test]
fn a_server_that_installs_a_program_is_no_developers_tool() {
    let routes: String = (0..10)
        .map(|it| format!("#[get(\"/p{it}\")]\nfn page{it}() {{}}\n"))
        .collect();
    let repo = Repo::with(&[
        (
            "README.md",
            "# Kiln\n\nKiln is a federated blogging engine.\n",
        ),
        (
            "Cargo.toml",
            "[package]\nname = \"kiln\"\n[[bin]]\nname = \"kiln\"\n",
        ),
        ("src/main.rs", &format!("use rocket::get;\n{routes}")),
        ("schema.sql", &sql("posts")),
    ]);
    let project = repo.context()["project"].to_string();
    assert!(
        project.contains("\"users\"") && !project.contains("\"developers\""),
        "{project}"
    );
}

#[test]
fn features_under_the_products_name_count_and_each_counts_once() {
    let readme = "# Kiln\n\nKiln is an app.\n\n## Core Kiln features\n\n- Import and export to CSV\n\n## Additional features\n\n- Dark mode\n";
    let page = "# Features\n\n- Import & export\n- Firing plans\n";
    let repo = Repo::with(&[("README.md", readme), ("docs/features.md", page)]);
    let project = repo.context()["project"].take();
    let mut found = keys(&project);
    found.sort_unstable();
    assert_eq!(
        found,
        ["dark_mode", "firing_plans", "import_and_export_to_csv"]
    );
}
