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

#[test]
fn a_served_library_and_a_frameworks_messages_are_not_the_products() {
    let viewer = "class Shape {}\nclass A extends Shape {}\nclass B extends Shape {}\nclass C extends Shape {}\n";
    let found = codebase(&[
        ("static/viewer/viewer.mjs", viewer),
        ("static/viewer/locale/fi/viewer.ftl", "a = b\n"),
        ("static/viewer/locale/sv/viewer.ftl", "a = b\n"),
        ("lang/de/pots.php", "<?php\n"),
        ("lang/en/pots.php", "<?php\n"),
        ("lang/es/validation.php", "<?php\n"),
    ]);
    assert_eq!(names(&found["locales"]), ["de", "en"]);
    assert_eq!(found["base_classes"], json!([]));
}

#[test]
fn one_namesake_or_a_helper_says_nothing_of_the_tests() {
    let mut files = vec![
        ("kiln/settings.py", "A = 1\n"),
        ("kiln/test_settings.py", "A = 2\n"),
        ("tests/PotTest.php", "<?php\nclass_uses($pot);\n"),
    ];
    let tests = codebase(&files)["tests"].take();
    assert_eq!(tests["beside_code"], false);
    assert_eq!(tests["frameworks"], json!([]));
    files.extend([
        ("kiln/pots.py", "A = 1\n"),
        ("kiln/test_pots.py", "A = 2\n"),
        (
            "tests/Pest.php",
            "<?php\nuses(TestCase::class)->in('Feature');\n",
        ),
    ]);
    let tests = codebase(&files)["tests"].take();
    assert_eq!(tests["beside_code"], true);
    assert_eq!(names(&tests["frameworks"]), ["Pest"]);
}

#[test]
fn a_check_that_is_switched_off_guards_nothing() {
    let route = |options: &str| {
        format!(
            "export async function GET(request) {{\n  await requireUser(request{options});\n}}\n"
        )
    };
    let found = codebase(&[
        ("app/api/glazes/route.ts", &route("")),
        ("app/api/open/route.ts", &route(", { skipAuth: true }")),
        ("app/api/pots/route.ts", &route(", { skipAuth: false }")),
    ]);
    let guards = [0, 1, 2].map(|at| found["routes"][at]["auth"].clone());
    assert_eq!(
        guards,
        [json!(["requireUser"]), json!([]), json!(["requireUser"])]
    );
}

#[test]
fn a_go_api_group_routes_and_a_constructor_is_no_job() {
    let code = "package kiln\nfunc routes() {\n\tapiGroup.GET(\"/pots\", list)\n\tapiClient.Get(\"/glazes\", out)\n}\n\
        func newSweepJob() {\n\tcron.WithCron(\"0 0 * * *\")\n}\nfunc fireJob() {\n\tcron.WithCron(\"0 1 * * *\")\n}\n";
    let found = codebase(&[("kiln.go", code)]);
    assert_eq!(names(&found["routes"][0]["routes"]), ["GET /pots"]);
    assert_eq!(names(&found["jobs"]), ["fireJob"]);
}

#[test]
fn an_alert_or_a_remark_is_no_description() {
    for readme in [
        "> [!IMPORTANT]\n> Our friend needs help with the rent.\n\n# Kiln\n\nA planner for busy studios\n",
        "# Kiln: A planner for busy studios\n\n## About\n\nFull instructions can be found in the wiki.\n\nAs always, back up your data.\n",
        "# Kiln\n\n**A planner for busy studios**  \nVisit our forum and chat.\n",
    ] {
        let project = of_readme(readme);
        let description = &project["project_metadata"]["description"];
        assert_eq!(description, "A planner for busy studios", "{readme}");
    }
}

#[test]
fn a_paid_edition_names_no_audience_and_a_stack_no_features() {
    let project = of_readme(
        "# Kiln\n\nKiln is an app. The premium edition adds SSO for organizations.\n\n\
        - **Frontend:** Vue\n- **Backend:** Go\n- **Tracing:** Jaeger\n",
    );
    assert_eq!(
        project["project_metadata"]["target_audience"],
        json!(["users"])
    );
    assert_eq!(keys(&project), [""; 0]);
}

#[test]
fn a_showcase_goes_on_under_the_next_heading() {
    let list = |names: [&str; 3]| names.map(|it| format!("- 🔥 {it}\n")).concat();
    let project = of_readme(&format!(
        "# Kiln\n\n## Features\n\n{}\n## Made for experts\n\n{}\n## Roadmap\n\n{}",
        list(["Pots", "Kilns", "Glazes"]),
        list(["Cones", "Ramps", "Logs"]),
        list(["Shops", "Taxes", "Fairs"]),
    ));
    assert_eq!(
        keys(&project),
        ["pots", "kilns", "glazes", "cones", "ramps", "logs"]
    );
}

#[test]
fn one_databases_migrations_are_replayed_and_prove_nothing() {
    let text = super::written(&[
        ("migrations/postgres/1_init.sql", &sql("jars")),
        (
            "migrations/postgres/2_pots.sql",
            "ALTER TABLE jars RENAME TO pots;\n",
        ),
        ("migrations/sqlite/1_init.sql", &sql("jars")),
    ]);
    assert!(text.contains("- Entity `pots` [inferred: "), "{text}");
    assert!(!text.contains("jars"), "{text}");
}

#[test]
fn a_librarys_class_is_no_base_of_ours() {
    let heirs = "class A(ListView): pass\nclass B(ListView): pass\nclass C(ListView): pass\n";
    let bases = |own: &str| {
        let declared = "declare class E {}\ndeclare class A extends E {}\ndeclare class B extends E {}\ndeclare class C extends E {}\n";
        codebase(&[("heirs.py", heirs), ("own.py", own), ("env.d.ts", declared)])["base_classes"]
            .take()
    };
    assert_eq!(names(&bases("class ListView: pass\n")), ["ListView"]);
    let shadowing = "from django.views import ListView\nclass ListView(ListView): pass\n";
    assert_eq!(bases(shadowing), json!([]));
}

#[test]
fn an_action_may_go_by_another_word_in_the_entitys_own_views() {
    let model = "from django.db import models\nclass FiringPlan(models.Model):\n    name = models.TextField()\n";
    let gaps = |view: &str| {
        let files = [("firing/models.py", model), ("firing/views/plan.py", view)];
        gathered(&files, "Duplicate a firing plan")["missing"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(gaps("def show(request): pass\n"), 1);
    assert_eq!(gaps("def copy(request): pass\n"), 0);
}

#[test]
fn half_of_the_subheadings_may_open_with_a_sentence() {
    let project = of_readme(
        "# Kiln\n\n## Features\n\n### General\n\n- Fire pots\n- Mix glazes\n\n### Charts\n\nThese come with it.\n\n- Heat\n",
    );
    assert_eq!(keys(&project), ["fire_pots", "mix_glazes", "heat"]);
}
