//! What a project does, where a name or a dependency suggests otherwise.

use serde_json::{Value, json};

use super::mistaken::sql;
use super::{codebase, has_all, names, written};
use crate::project_context::{keys, of_readme};
use crate::support::Repo;

fn to_test(files: &[(&str, &str)]) -> Vec<String> {
    let mut commands = codebase(files)["commands"].take();
    let list = commands.as_array_mut().unwrap();
    list.retain(|it| it["purpose"] == "test");
    names(&commands).into_iter().map(str::to_owned).collect()
}

fn workflow(step: &str) -> String {
    format!("jobs:\n  a:\n    steps:\n      - run: {step}\n")
}

#[test]
fn the_test_command_that_is_run_beats_a_target_that_is_not() {
    let with = |makefile, other| {
        to_test(&[
            ("go.mod", "module a\n"),
            ("a_test.go", "package a"),
            ("Makefile", makefile),
            other,
        ])
    };
    let (sound, ci) = (
        "test:\n\tgo test $$(go list ./...)\n",
        ".github/workflows/a.yml",
    );
    let (direct, both) = (
        workflow("go test -v ./..."),
        workflow("make test && go test ./e2e"),
    );
    assert_eq!(with(sound, ("a.txt", "")), ["make test"]);
    assert_eq!(with(sound, (ci, &both)), ["make test"]);
    assert_eq!(with(sound, (ci, &direct)), ["go test ./..."]);
    let guide = ("CONTRIBUTING.md", "# Tests\n\n```sh\ngo test ./...\n```\n");
    assert_eq!(with(sound, guide), ["go test ./..."]);
    let broken = "test:\n\tgo test $(go list ./...)\n";
    assert_eq!(with(broken, ("a.txt", "")), ["go test ./..."]);
}

#[test]
fn a_script_with_nothing_to_run_is_no_command() {
    let with = |script: &str, member| {
        let root = json!({"workspaces": ["web"], "scripts": {"test": script}}).to_string();
        to_test(&[("package.json", &root), ("web/package.json", member)])
    };
    for script in [
        "turbo run test",
        "nx run-many --target=test",
        "pnpm -r test",
    ] {
        assert_eq!(with(script, r#"{"name": "web"}"#), [""; 0], "{script}");
        assert_eq!(
            with(script, r#"{"scripts": {"test": "x"}}"#).len(),
            2,
            "{script}"
        );
    }
    let scaffold = ("package.json", r#"{"scripts": {"test": "ng test"}}"#);
    assert_eq!(to_test(&[scaffold, ("src/a.ts", "")]), [""; 0]);
    assert_eq!(
        to_test(&[scaffold, ("src/a.spec.ts", "")]),
        ["npm run test"]
    );
}

#[test]
fn pytest_tests_a_django_site_only_where_it_is_configured_or_run() {
    let manifest = "[project]\nname = 'a'\ndependencies = ['django', 'pytest-django']\n";
    let with = |other| {
        to_test(&[
            ("pyproject.toml", manifest),
            ("manage.py", ""),
            ("tests/test_a.py", ""),
            other,
        ])
    };
    let ci = ".github/workflows/a.yml";
    let (own, pytest) = (
        workflow("pip install pytest && ./manage.py test"),
        workflow("pytest -q"),
    );
    assert_eq!(with(("a.txt", "")), [""; 0]);
    assert_eq!(with((ci, &own)), ["python manage.py test"]);
    assert_eq!(with((ci, &pytest)), ["pytest"]);
    assert_eq!(
        with(("setup.cfg", "[tool:pytest]\nDJANGO_SETTINGS_MODULE = a\n")),
        ["pytest"]
    );
}

#[test]
fn a_join_column_names_the_key() {
    let entity = |name: &str, body: &str| {
        format!("import javax.persistence.*;\n@Entity\npublic class {name} {{\n{body}\n}}\n")
    };
    let key = "@ManyToOne\n@JoinColumn(name = \"MAKER\", nullable = false)\nprivate User user;";
    let text = written(&[
        ("src/User.java", &entity("User", "private String email;")),
        ("src/Pot.java", &entity("Pot", key)),
        ("src/Shelf.java", &entity("Shelf", key)),
    ]);
    assert!(
        text.contains("`MAKER`") && !text.contains("user_id"),
        "{text}"
    );
}

#[test]
fn a_generated_shell_and_a_bare_pin_show_no_runtime_member_or_convention() {
    let text = written(&[
        (
            "Cargo.toml",
            "[package]\nname = 'a'\nrust-version = '1.80'\n[dependencies]\ntauri = '2'\n",
        ),
        ("src/main.rs", "fn main() {}"),
        (".tool-versions", "python 3.12.1\njava 17\n"),
        (
            "gen/android/build.gradle.kts",
            "kotlinOptions { jvmTarget = \"1.8\" }",
        ),
        ("gen/android/MainActivity.kt", ""),
        ("gen/android/BuildTask.kt", ""),
        ("gen/android/RustPlugin.kt", ""),
    ]);
    has_all(&text, &["Runtime: Rust"]);
    for line in [
        "Runtime: Java",
        "Runtime: Python",
        "Member:",
        "Names of .kt",
    ] {
        assert!(!text.contains(line), "{line} in {text}");
    }
}

#[test]
fn an_extension_counts_once_code_imports_it() {
    let package = ("package.json", r#"{"dependencies": {"pgvector": "1"}}"#);
    let is_named = |code| written(&[package, ("src/a.ts", code)]).contains("extension: pgvector");
    assert!(is_named("import { toSql } from 'pgvector/pg';"));
    assert!(!is_named("export const a = 1;"));
}

#[test]
fn lower_case_names_count_against_pascal_case() {
    let has_style = |names: &str| {
        let paths: Vec<_> = names.split(' ').map(|it| format!("src/{it}.ts")).collect();
        let files: Vec<_> = paths.iter().map(|it| (it.as_str(), "")).collect();
        written(&files).contains("`PascalCase`")
    };
    assert!(has_style("Pot Kiln Shelf index"));
    assert!(!has_style("Pot Kiln Shelf index api utils"));
}

#[test]
fn another_services_plan_is_not_ours_and_a_question_is_no_limit() {
    let facets = |text: &str| {
        let readme = format!("# Kiln\n\nKiln is a planner.\n\n{text}\n");
        Repo::with(&[("README.md", &readme)]).context()["business"]["facets"].take()
    };
    let model = |text| facets(text)["business_model"]["values"].take();
    assert_eq!(
        model("We sell a paid subscription to Kiln."),
        json!(["subscription"])
    );
    assert_eq!(
        model("It runs only on a paid subscription for Cloudbarn."),
        json!([])
    );
    assert_eq!(
        model("We suggest Cloudbarn's plan of $7 a month."),
        json!([])
    );
    let is_limit = |text| facets(text)["constraints"].to_string().contains("GDPR");
    assert!(is_limit("It is GDPR compliant."));
    assert!(!is_limit("Is it GDPR compliant?"));
}

fn metadata(readme: &str, field: &str) -> Value {
    of_readme(readme)["project_metadata"][field].take()
}

#[test]
fn an_applications_audience_is_its_purpose_before_its_code_blocks() {
    for (sentence, audience) in [
        (
            "an app to plan your firings",
            "people who want to plan their firings",
        ),
        (
            "an app for planning firings that last",
            "people planning firings",
        ),
        ("a dashboard for Clayworks", "users of Clayworks"),
        ("an app built for speed", "users"),
    ] {
        let readme = format!(
            "# Kiln\n\nKiln is {sentence}.\n\n{}",
            "```\nx\n```\n".repeat(3)
        );
        assert_eq!(
            metadata(&readme, "target_audience"),
            json!([audience, "developers"])
        );
    }
}

#[test]
fn a_description_is_never_a_fragment() {
    let described = |readme| metadata(readme, "description");
    assert_eq!(
        described("# Kiln\n\nKiln is a\n\n* Free\n* Small\n\nplanner of firings.\n"),
        "Kiln is a free, small planner of firings."
    );
    assert_eq!(
        described("# Kiln (for Java 11, 16 and 17)\n\n## Shop\n\nKiln sells pots.\n")
            .to_string()
            .find("17)"),
        None
    );
}

#[test]
fn the_things_that_one_can_do_are_features() {
    let after = |lead| {
        of_readme(&format!(
            "# Kiln\n\n## Tour\n\n{lead}\n\n- Plan firings\n- Mix glazes\n- Sell pots\n"
        ))
    };
    for lead in [
        "#### Some of the things that you can do with Kiln:",
        "Here is what you can do with Kiln:",
    ] {
        assert_eq!(
            keys(&after(lead)),
            ["plan_firings", "mix_glazes", "sell_pots"]
        );
    }
    assert_eq!(keys(&after("Things you can do to help:")), [""; 0]);
}

#[test]
fn pytest_is_started_as_the_workflow_starts_it() {
    let files = [
        (
            "pyproject.toml",
            "[project]\nname = 'a'\ndependencies = ['pytest']\n",
        ),
        ("tests/test_a.py", ""),
        (
            ".github/workflows/a.yml",
            &workflow("python -m pytest tests"),
        ),
    ];
    assert_eq!(to_test(&files), ["python -m pytest"]);
}

#[test]
fn a_shells_menus_are_no_locales() {
    let found = codebase(&[
        (
            "pubspec.yaml",
            "name: kiln\ndependencies:\n  flutter:\n    sdk: flutter\n",
        ),
        ("assets/l10n/en_US.json", "{}"),
        ("assets/l10n/it_IT.json", "{}"),
        ("macos/Runner/en.lproj/MainMenu.strings", ""),
        ("macos/Runner/it.lproj/MainMenu.strings", ""),
    ]);
    assert_eq!(names(&found["locales"]), ["en_US", "it_IT"]);
}

#[test]
fn an_imported_namesake_sends_no_events() {
    let streams = |file| written(&[file]).contains("server-sent events");
    assert!(streams(("src/a.js", "const feed = new EventSource('/a');")));
    assert!(!streams((
        "src/a.py",
        "from core.events import EventSource\n"
    )));
}

#[test]
fn a_layer_of_controllers_has_a_controller() {
    let is_mvc = |path| written(&[("src/model/Pot.java", ""), (path, "")]).contains("layered MVC");
    assert!(is_mvc("src/controller/pot/PotController.java"));
    assert!(!is_mvc("src/controller/pot/facade/PotFacade.java"));
}

#[test]
fn the_sales_of_tenants_shops_are_not_ours() {
    let sells = |key: &str| {
        let tables = ["users", "orders", "carts", "shipments"].map(|it| format!("{it} {key}"));
        let schema = tables.iter().map(|it| sql(it)).collect::<String>() + &sql("stores");
        let context = Repo::with(&[("schema.sql", &schema)]).context();
        context["business"]["facets"]["business_model"]["values"] == json!(["per-transaction"])
    };
    assert!(sells("note"));
    assert!(!sells("store_id"));
}
