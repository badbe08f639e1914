//! Docs as people write them: features in a sentence, audiences, rivals, refusals, prices and notes.

use serde_json::{Value, json};

use crate::project_context::{keys, of_readme};
use crate::support::Repo;

fn readme(text: &str) -> String {
    format!("# Kiln\n\n{text}\n")
}

fn business(files: &[(&str, &str)]) -> Value {
    Repo::with(files).context()["business"].take()
}

fn facet(key: &str, text: &str) -> Value {
    business(&[("README.md", &readme(text))])["facets"][key]["values"].take()
}

#[test]
fn features_may_stand_in_a_sentence_or_under_a_question() {
    let list = "a shared calendar, glaze recipes (with photos, too), firing logs and CSV export";
    for text in [
        format!("Kiln comes with {list}."),
        format!("It has many features, including:\n\n{list}, and much more."),
        "## What Kiln provides\n\n- Shared calendar\n- Glaze recipes\n- Firing logs\n- CSV export\n- [Learn more](https://x.test)".into(),
    ] {
        assert_eq!(keys(&of_readme(&readme(&text))), ["shared_calendar", "glaze_recipes", "firing_logs", "csv_export"], "{text}");
    }
    assert!(
        keys(&of_readme(&readme(
            "Kiln supports Linux, macOS, Windows and BSD."
        )))
        .is_empty()
    );
}

#[test]
fn a_long_bullet_gives_a_whole_name_and_its_benefit() {
    let project = of_readme(&readme(
        "## Features\n\n- Full text search of all the notes that you have stored\n- Keeps a copy of each page to protect against link rot",
    ));
    let features: Vec<_> = project["feature_catalog"]
        .as_object()
        .unwrap()
        .values()
        .collect();
    assert_eq!(
        features[0]["user_facing_name"],
        "Full text search of all the notes"
    );
    assert_eq!(
        features[1]["user_benefits"],
        json!(["Protect against link rot"])
    );
}

#[test]
fn the_audience_is_whom_the_pitch_addresses_or_whom_such_a_thing_is_for() {
    let blocks = "```\nx\n```\n".repeat(3);
    for (text, expected) in [
        (
            "Kiln helps ceramicists and potters plan.".into(),
            json!(["ceramicists", "potters"]),
        ),
        (
            "A planner for the whole family.".into(),
            json!(["families"]),
        ),
        ("A library for web servers.".into(), json!(["developers"])),
        (
            format!("A self-hosted app with a CLI.\n\n{blocks}"),
            json!(["users", "self-hosters", "developers"]),
        ),
    ] {
        assert_eq!(
            of_readme(&readme(&text))["project_metadata"]["target_audience"],
            expected,
            "{text}"
        );
    }
    let project = of_readme(&readme(
        "## Use cases\n\n- **Teachers**: run a class\n- **Backups**: keep notes safe",
    ));
    assert_eq!(
        project["user_personas"],
        json!([{"name": "Teachers", "needs": ["run a class"], "concerns": []}])
    );
}

#[test]
fn imports_are_followed_within_the_repository_and_mdx_is_read() {
    let repo = Repo::with(&[
        ("CLAUDE.md", "@AGENTS.md\n\n@../outside.md `@notes.md`\n"),
        (
            "AGENTS.md",
            "# Kiln\n\nKiln is a planner for potters. See @CLAUDE.md.\n",
        ),
        ("notes.md", "# Notes\n\nNotes are private.\n"),
        (
            "docs/features.mdx",
            "import Tabs from '@theme/Tabs';\n\n# Features\n\n- Firing logs\n",
        ),
    ]);
    let project = repo.context()["project"].take();
    assert_eq!(
        project["project_metadata"]["description"],
        "Kiln is a planner for potters."
    );
    assert_eq!(keys(&project), ["firing_logs"]);
    assert!(!project["sources_analyzed"].to_string().contains("notes.md"));
}

#[test]
fn rivals_are_named_in_many_ways() {
    for text in [
        "Kiln is an alternative to the proprietary Clayworks and PotPlan, for studios.",
        "Kiln is an app designed to replace Clayworks or PotPlan.",
        "## Similar/Related projects\n\n- [Clayworks](https://x.test) - A planner\n- PotPlan: another",
        "## Kiln vs Clayworks\n\nFaster.\n\n## Kiln vs. PotPlan\n\nCheaper.",
    ] {
        assert_eq!(
            facet("competitive_context", text),
            json!(["Clayworks", "PotPlan"]),
            "{text}"
        );
    }
    assert_eq!(
        facet(
            "competitive_context",
            "As an alternative to Docker, use the binary."
        ),
        json!([])
    );
}

#[test]
fn refusals_and_limits_are_quoted() {
    for (key, said, other) in [
        (
            "anti_goals",
            "Kiln does not sell clay.",
            "Kiln does not require Java.",
        ),
        (
            "anti_goals",
            "There are no ads in it.",
            "The importer does not sell clay.",
        ),
        (
            "constraints",
            "Kiln is GDPR compliant.",
            "Kiln is not HIPAA compliant.",
        ),
        (
            "constraints",
            "Search responds in under 200 ms.",
            "A firing takes 200 seconds.",
        ),
    ] {
        assert_eq!(facet(key, &format!("{other} {said}")), json!([said]));
    }
}

#[test]
fn plans_and_prices_are_quoted() {
    let text = "A server costs $5/month. Try Kiln Cloud today.\n\n## Pricing\n\n| Plan | Price |\n|---|---|\n| Studio | $9/month |";
    let found = business(&[("README.md", &readme(text))]);
    assert_eq!(
        found["facets"]["business_model"]["values"],
        json!(["subscription"])
    );
    let offers: Vec<_> = found["offers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["text"])
        .collect();
    assert_eq!(offers, ["Try Kiln Cloud today.", "Studio, $9/month"]);
}

#[test]
fn the_notes_under_ai_take_effect() {
    for status in [
        "Phase: MVP",
        "## Stage\n\nPrivate beta",
        "We are in private beta with two studios.",
    ] {
        let found = business(&[("ai/status.md", &format!("# Status\n\n{status}\n"))]);
        assert_eq!(
            found["facets"]["maturity_stage"]["values"],
            json!(["mvp"]),
            "{status}"
        );
    }
    let note = "# Business domain\n\nWe keep the records of small healthcare practices.\n\n## Users\n\n- Nurses\n";
    let found = business(&[("ai/business-domain.md", note)]);
    assert_eq!(found["domain"], "healthcare");
    assert_eq!(found["facets"]["target_users"]["values"], json!(["Nurses"]));
    assert_eq!(
        found["facets"]["mission"]["values"],
        json!(["We keep the records of small healthcare practices."])
    );
}

#[test]
fn the_stage_agrees_with_the_readme_the_version_and_the_migrations() {
    let tables: Vec<_> = (2016..2026)
        .map(|year| {
            (
                format!("migrations/{year}0101_step.sql"),
                format!("CREATE TABLE t{year} (id INT);"),
            )
        })
        .collect();
    let stage = |more: &[(&str, &str)]| {
        let mut files: Vec<_> = tables
            .iter()
            .map(|(path, text)| (path.as_str(), text.as_str()))
            .collect();
        files.extend(more);
        business(&files)["facets"]["maturity_stage"]["values"].take()
    };
    assert_eq!(stage(&[]), json!(["mature"]));
    assert_eq!(
        stage(&[("package.json", r#"{"name": "kiln", "version": "0.4.0"}"#)]),
        json!([])
    );
    let text = readme(&format!(
        "{}\n\nKiln should be considered beta software.",
        "It fires. ".repeat(20)
    ));
    assert_eq!(stage(&[("README.md", &text)]), json!(["mvp"]));
}

#[test]
fn correcting_one_constraint_keeps_the_others() {
    let schema = "CREATE TABLE users (team_id INT);\nCREATE TABLE teams (id INT);\nCREATE TABLE pots (team_id INT, deleted_at DATE);\n";
    let repo = Repo::with(&[("schema.sql", schema)]);
    repo.truedoc(&["ask", "--set", "constraints=Single tenant for now"])
        .ok();
    let found = repo.context()["business"]["facets"]["constraints"]["values"].take();
    assert_eq!(
        found.as_array().unwrap()[..2],
        ["Single tenant for now", "soft deletion"]
    );
}

#[test]
fn a_warning_atop_the_notes_for_agents_is_not_the_name() {
    let notes = "# Consequences of Haste\n\nPull requests get closed quickly here.\n";
    let repo = Repo::with(&[
        ("CLAUDE.md", notes),
        ("README.md", &readme("A planner for potters.")),
    ]);
    assert_eq!(
        repo.context()["project"]["project_metadata"]["name"],
        "Kiln"
    );
}
