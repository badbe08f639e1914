//! `project-context.json`: names, descriptions, features, tone, priorities and the fallback.

use serde_json::{Value, json};

use crate::support::Repo;

const README: (&str, &str) = ("README.md", "# Kiln\n\nKiln is a build tool for potters.\n");
const CLAUDE: (&str, &str) = ("CLAUDE.md", "# Oven\n\nOven is a scheduler for bakers.\n");
const GUIDE: (&str, &str) = ("docs/guide.md", "# Glaze\n\nGlaze is a colour picker.\n");

fn project(files: &[(&str, &str)]) -> Value {
    Repo::with(files).context()["project"].take()
}

fn of_readme(text: &str) -> Value {
    project(&[("README.md", text)])
}

fn configured(notes: &str, files: &[(&str, &str)]) -> Repo {
    let yaml = format!(
        "other_tool: 1\nrelease_notes:\n  unknown_key: 2\n  {}\n",
        notes.replace('\n', "\n  ")
    );
    Repo::with(&[files, &[(".changelog.yaml", &yaml)]].concat())
}

fn keys(project: &Value) -> Vec<&str> {
    project["feature_catalog"]
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect()
}

#[test]
fn the_name_and_description_are_found_in_every_shape_of_readme() {
    let shapes = [
        (
            "README.md",
            "<h1 align=\"center\">\n<img src=\"l.png\"><br>Kiln</h1>\n<p align=\"center\"><a href=\"d\">Docs</a> · <a href=\"c\">Chat with us</a></p>\n<p>A build tool<br>for potters.</p>\n",
        ),
        (
            "readme.md",
            "![Kiln logo](logo.png)\n\n[![CI](https://x.test/badge.svg)](https://x.test)\n\nA build tool for potters. It is quick.\n",
        ),
        (
            "README.MD",
            "<p>Thanks to our sponsors:</p>\n<p><a href=\"s\">Acme, the best anvils around</a></p>\n\n# 🔥 Kiln\n\nA build tool for potters.\n",
        ),
        (
            ".github/README.md",
            "> **Warning** This branch is deprecated.\n\nKiln\n====\n\nA build tool for potters.\n",
        ),
        (
            "README.md",
            "---\ntitle: Kiln\n---\n\nA build tool for potters.\n",
        ),
        (
            "README.md",
            "# Kiln: A build tool for potters.\n\n## Install\n\nCopy it to your path.\n",
        ),
        (
            "README.rst",
            "====\nKiln\n====\n\n.. image:: ci.svg\n   :alt: Build status of main\n\nA build tool\nfor `potters <https://x.test>`_.\n",
        ),
        (
            "README.adoc",
            "= Kiln\n:toc:\n\nimage:ci.svg[Build]\n\nA *build* tool for https://x.test[potters].\n",
        ),
        ("README.txt", "Kiln\n----\n\nA build tool for potters.\n"),
        ("README", "Kiln\n\nA build tool for potters.\n"),
    ];
    for (path, text) in shapes {
        let project = project(&[(path, text)]);
        assert_eq!(project["project_metadata"]["name"], "Kiln", "{text}");
        assert_eq!(
            project["project_metadata"]["description"], "A build tool for potters.",
            "{text}"
        );
        assert_eq!(project["sources_analyzed"], json!([path]));
    }
    let chinese =
        of_readme("# 窑\n\n一个给陶艺家用的构建工具。它很快。\n\n## 功能特性\n\n- 增量构建\n");
    assert_eq!(
        chinese["project_metadata"]["description"],
        "一个给陶艺家用的构建工具。"
    );
    assert_eq!(keys(&chinese), ["增量构建"]);
}

#[cfg(unix)]
#[test]
fn a_readme_may_be_a_symlink() {
    let repo = Repo::with(&[("packages/kiln/README.md", README.1)]);
    std::os::unix::fs::symlink("packages/kiln/README.md", repo.root.join("README.md")).unwrap();
    repo.commit(&[]);
    assert_eq!(
        repo.context()["project"]["project_metadata"]["name"],
        "Kiln"
    );
}

#[test]
fn the_literals_of_other_formats_are_checked() {
    let readmes = [
        ("README.rst", "Kiln\n====\n\nRun ``npm run fire`` first.\n"),
        ("README.adoc", "= Kiln\n\n\nRun `npm run fire` first.\n"),
        ("README", "Kiln\n\n\nRun `npm run fire` first.\n"),
    ];
    for (path, text) in readmes {
        let repo = Repo::with(&[
            (path, text),
            ("package.json", r#"{"scripts": {"build": "tsc"}}"#),
        ]);
        assert_eq!(repo.findings(), [format!("command {path}:4 fire")]);
    }
}

#[test]
fn features_come_as_bullets_tables_or_subheadings() {
    let sections = [
        "- **Smart cache**: skips work\n- **Sign-in** - OAuth\n- [ ] Time travel\n- and more\n",
        "- 🚀 Smart cache\n- 🔒 Sign-in\n",
        "🚀 Smart cache\n🔒 Sign-in\n",
        "| Feature | What |\n|---|---|\n| Smart cache | skips work |\n| Sign-in | ✅ |\n| Time travel | ❌ |\n",
        "### Smart cache\n\nSkips work.\n\n### Sign-in\n\nWith OAuth.\n\n### Planned\n\nTime travel.\n",
        "### Speed\n\n- Smart cache\n\n### Safety\n\n- Sign-in\n",
    ];
    for section in sections {
        let project = of_readme(&format!(
            "{}\n## ✨ Key features\n\n{section}\n## Planned features\n\n- Flying\n",
            README.1
        ));
        assert_eq!(keys(&project), ["smart_cache", "sign_in"], "{section}");
    }
}

#[test]
fn without_a_heading_the_introduction_lists_the_features() {
    let project = of_readme(
        "# Kiln\n\n> Heat, on demand\n\n- 💡 Instant start\n- ⚡ Hot reload\n- 🔩 Plugins\n",
    );
    assert_eq!(keys(&project), ["instant_start", "hot_reload", "plugins"]);
}

#[test]
fn notes_for_agents_do_not_displace_the_readme() {
    let notes = "# STOP\n\nIf you are a new agent, read on.\n\n## Overview\n\nKiln is a monorepo.\n\n## Storage\n\n**Key features:**\n\n- Uses a trait\n";
    let project = project(&[("CLAUDE.md", notes), README]);
    assert_eq!(project["project_metadata"]["name"], "Kiln");
    assert_eq!(
        project["project_metadata"]["description"],
        "Kiln is a build tool for potters."
    );
    assert!(keys(&project).is_empty());
}

#[test]
fn a_feature_has_stated_and_implied_benefits() {
    let project = of_readme(
        "# Kiln\n\n## Highlights\n\n- **Live board**: WebSocket push, so you never reload.\n\n## Architecture\n\n- **Sessions**: JWT tokens\n- **Parser**: reads recipes\n",
    );
    let expected = json!({"user_facing_name": "Live board", "technical_name": "WebSocket", "description": "WebSocket push, so you never reload.", "user_benefits": ["You never reload", "Live updates"]});
    assert_eq!(project["feature_catalog"]["live_board"], expected);
    assert_eq!(
        project["feature_catalog"]["sessions"]["user_benefits"],
        json!(["Secure sign-in"])
    );
    assert_eq!(keys(&project), ["live_board", "sessions"]);
    assert_eq!(
        project["architectural_context"]["components"],
        json!(["Sessions", "Parser"])
    );
}

#[test]
fn personas_vision_touchpoints_terms_and_members_are_read() {
    let readme = "# Kiln\n\nA fast, lightweight tool that runs build jobs (\"firings\"). Our mission is to end waiting.\n\n\
        ## Who is it for\n\n### Potters\n\n- Needs: even heat\n- Concerns: cracked pots\n\n\
        ## Usage\n\nRun `kiln fire`, set `KILN_HEAT` in `kiln.toml`, and open `/status`.\n\n## Testing\n\nSet `KILN_FAKE`.\n";
    let project = project(&[
        ("README.md", readme),
        ("package.json", r#"{"workspaces": ["web"]}"#),
        ("web/package.json", r#"{"name": "web"}"#),
        ("web/README.md", "# Web\n\nThe dashboard for firings.\n"),
    ]);
    assert_eq!(
        project["project_metadata"]["product_vision"],
        "Our mission is to end waiting."
    );
    assert_eq!(
        project["user_personas"],
        json!([{"name": "Potters", "needs": ["even heat"], "concerns": ["cracked pots"]}])
    );
    let expected = json!({"components": ["web: The dashboard for firings."], "user_touchpoints": ["kiln fire", "kiln.toml", "KILN_HEAT", "/status"], "internal_only": ["tests"]});
    assert_eq!(project["architectural_context"], expected);
    let instructions = &project["custom_instructions"];
    assert_eq!(
        instructions["terminology"],
        json!({"build jobs": "firings"})
    );
    assert_eq!(
        (
            &instructions["emphasis_areas"],
            &instructions["de_emphasize"]
        ),
        (&json!(["performance"]), &json!(["tests"]))
    );
}

#[test]
fn the_audience_is_stated_or_shown_by_three_code_blocks() {
    let audience = |text: &str| {
        of_readme(&format!("# Kiln\n\n{text}\n"))["project_metadata"]["target_audience"].take()
    };
    assert_eq!(
        audience("A tool for developers and enterprises."),
        json!(["developers", "enterprises"])
    );
    assert_eq!(audience("A tool for end users."), json!(["end-users"]));
    for label in ["Target audience:", "**Users:**", "Intended for:"] {
        assert_eq!(
            audience(&format!("{label} potters, art schools")),
            json!(["potters", "art schools"])
        );
    }
    assert_eq!(audience(&"```\nx\n```\n".repeat(2)), json!(["users"]));
    assert_eq!(audience(&"```\nx\n```\n".repeat(3)), json!(["developers"]));
    assert_eq!(
        audience("Grow revenue and sales, and keep customers."),
        json!(["business users"])
    );
}

#[test]
fn tone_turns_at_its_thresholds() {
    // Code and parts of words do not count.
    let tone = |word: &str, times: usize, field: &str| {
        let text = format!(
            "# Kiln\n\nRapid classic `{word}` coolant. {}\n\n```\n{word}\n```\n",
            format!("{word} ").repeat(times)
        );
        of_readme(&text)["tone_guidance"][field].take()
    };
    assert_eq!(
        [3, 4].map(|times| tone("🎉", times, "use_emoji")),
        [false, true]
    );
    assert_eq!(
        [4, 5, 20, 21].map(|times| tone("API", times, "audience_technical_level")),
        ["non-technical", "mixed", "mixed", "technical"]
    );
    assert_eq!(
        [5, 6].map(|times| tone("you’ll", times, "recommended_tone")),
        ["professional", "casual"]
    );
    assert_eq!(tone("endpoint", 30, "recommended_tone"), "professional");
}

#[test]
fn confidence_follows_the_kinds_of_source_and_their_damage() {
    let damaged = (
        "README.md",
        "# Kiln\n\nKiln is a build tool.\n\n```sh\nnever closed\n",
    );
    let cases: [(&[_], f64); 9] = [
        (&[CLAUDE, README, GUIDE], 0.95),
        (&[CLAUDE, README], 0.8),
        (&[README, GUIDE], 0.75),
        (&[CLAUDE, GUIDE], 0.7),
        (&[README], 0.6),
        (&[CLAUDE], 0.6),
        (&[damaged], 0.5),
        (&[GUIDE], 0.45),
        (&[("main.c", "")], 0.2),
    ];
    for (files, confidence) in cases {
        assert_eq!(project(files)["confidence"], confidence, "{files:?}");
    }
}

#[test]
fn a_higher_source_wins_and_says_so() {
    let name = |files: &[_]| project(files)["project_metadata"]["name"].take();
    assert_eq!(
        [
            name(&[CLAUDE, README, GUIDE]),
            name(&[README, GUIDE]),
            name(&[GUIDE])
        ],
        ["Oven", "Kiln", "Glaze"]
    );
    let repo = configured(
        "audience: auditors\ntone: casual\nuse_emoji: true",
        &[CLAUDE, README],
    );
    let output = repo
        .truedoc(&["context", "--format", "json", "-v"])
        .says("CLAUDE.md overrides the name in README.md")
        .says(".changelog.yaml overrides the audience");
    let project = &output.json()["project"];
    assert_eq!(
        project["project_metadata"]["description"],
        "Oven is a scheduler for bakers."
    );
    assert_eq!(
        project["project_metadata"]["target_audience"],
        json!(["auditors"])
    );
    assert_eq!(
        (
            &project["tone_guidance"]["recommended_tone"],
            &project["tone_guidance"]["use_emoji"]
        ),
        (&json!("casual"), &json!(true))
    );
}

#[test]
fn boilerplate_is_no_source() {
    let claude = (
        "CLAUDE.md",
        "# CLAUDE.md\n\nThis file provides guidance to Claude Code.\n",
    );
    assert_eq!(
        project(&[claude, README])["sources_analyzed"],
        json!(["README.md"])
    );
    let scaffold = of_readme(
        "# Getting Started with Create React App\n\nThis project was bootstrapped with [Create React App](https://x.test).\n",
    );
    assert_eq!(scaffold["fallback"], true);
}

#[test]
fn instructions_may_be_nested_flat_or_a_string() {
    let all = "emphasis_areas: [speed]\nde_emphasize: [chores]\nterminology: {job: firing}\nspecial_notes: Be brief\nuser_impact_keywords: [glaze]\ninclude_internal_changes: true";
    let expected = json!({"emphasis_areas": ["speed"], "de_emphasize": ["chores"], "terminology": {"job": "firing"}, "special_notes": ["Be brief"], "user_impact_keywords": ["glaze"], "include_internal_changes": true});
    let inner = all.replace('\n', "\n  ");
    for notes in [
        all.to_owned(),
        format!("custom_instructions:\n  {inner}\nemphasis_areas: [flat]"),
        format!("custom_instructions: |\n  {inner}"),
    ] {
        // They hold in the fallback too.
        let output = configured(&notes, &[]).truedoc(&["context", "--format", "json"]);
        assert_eq!(
            (
                &output.json()["project"]["custom_instructions"],
                output.stderr.as_str()
            ),
            (&expected, ""),
            "{notes}"
        );
    }
    configured("custom_instructions: just be nice", &[README])
        .truedoc(&["sync"])
        .ok()
        .says(".changelog.yaml:4: `custom_instructions` is ignored");
}

#[test]
fn only_the_listed_sources_are_read_and_a_bad_pattern_is_skipped() {
    let repo = configured(
        "project_context_sources: ['docs/[', 'docs/g*.md']",
        &[README, GUIDE],
    );
    let output = repo
        .truedoc(&["context", "--format", "json"])
        .says("the pattern `docs/[` is skipped");
    assert_eq!(
        output.json()["project"]["sources_analyzed"],
        json!(["docs/guide.md"])
    );
}

#[test]
fn the_length_budget_goes_to_the_introduction_and_features_first() {
    let readme = format!(
        "{}\n## Usage\n\n{}\n\nHey 🎉🎉🎉🎉\n\n## Features\n\n- Smart cache\n",
        README.1,
        "Words go here. ".repeat(20)
    );
    let output = configured("project_context_max_length: 100", &[("README.md", &readme)])
        .truedoc(&["context", "--format", "json", "-v"])
        .says("README.md is cut to 100 characters");
    assert_eq!(keys(&output.json()["project"]), ["smart_cache"]);
    assert_eq!(
        output.json()["project"]["tone_guidance"]["use_emoji"],
        false
    );
    let sized = |words: usize| {
        of_readme(&readme.replace(
            "## Usage",
            &format!("## Usage\n\n{}", "word ".repeat(words)),
        ))["tone_guidance"]["use_emoji"]
            .take()
    };
    assert_eq!([900, 1000].map(sized), [true, false]);
}

#[test]
fn the_cache_can_be_turned_off() {
    let second_run = |notes: &str| {
        let repo = configured(notes, &[README]);
        repo.truedoc(&["sync"]).ok();
        repo.commit(&[]);
        repo.truedoc(&["check", "--rev", "HEAD"]).ok();
        repo.truedoc(&["check", "--rev", "HEAD", "-v"]).stderr
    };
    assert!(
        second_run("project_context_cache_ttl_hours: 1000000").contains("context state: 1 reused")
    );
    assert!(!second_run("project_context_cache_ttl_hours: 0").contains("context state"));
    assert!(
        second_run("project_context_enabled: false")
            .contains("without the cache: 0 reused, 1 extracted")
    );
}

#[test]
fn bad_input_is_named_and_extraction_goes_on() {
    let repo = Repo::with(&[
        README,
        (
            ".changelog.yaml",
            "release_notes:\n  tone: casual\n audience: [x\n",
        ),
        ("CLAUDE.md", "\0GITCRYPT\0"),
        ("docs/a.md", "-----BEGIN PGP MESSAGE-----\nabc\n"),
    ]);
    let output = repo
        .truedoc(&["context", "--format", "json"])
        .ok()
        .says(".changelog.yaml:3:")
        .says("CLAUDE.md is skipped")
        .says("docs/a.md is skipped: it is encrypted");
    assert_eq!(
        output.json()["project"]["sources_analyzed"],
        json!(["README.md"])
    );
}

#[test]
fn without_docs_the_name_comes_from_a_manifest_the_stored_file_or_the_origin() {
    let repo = Repo::with(&[("main.c", "")]);
    let name = || repo.context()["project"]["project_metadata"]["name"].take();
    assert_eq!(name(), "this project");
    repo.git(&["remote", "add", "origin", "../kiln.git"]);
    repo.truedoc(&["sync"]).ok();
    repo.git(&["remote", "set-url", "origin", "../fork.git"]);
    assert_eq!(name(), "kiln");
    let stored: Value = serde_json::from_str(&repo.read(".claude/project-context.json")).unwrap();
    assert_eq!(
        (&stored["fallback"], &stored["tone_guidance"]["use_emoji"]),
        (&json!(true), &json!(true))
    );
    assert!(stored["fallback_reason"].is_string() && stored.get("commit_summary").is_none());
    repo.commit(&[("package.json", r#"{"name": "@acme/oven"}"#)]);
    assert_eq!(name(), "oven");
}

#[test]
fn the_fallback_sorts_commits_by_their_impact() {
    let repo = configured("user_impact_keywords: [glaze]", &[]);
    repo.git(&["tag", "v1"]);
    for (path, subject) in [
        ("a.c", "feat(ui): add export"),
        ("tests/a.c", "fix: flaky test"),
        ("b.c", "chore: tidy"),
        ("c.c", "refactor: glaze mixing"),
    ] {
        repo.write(path, "int x;");
        repo.git(&["add", "-A"]);
        repo.git(&["commit", "-qm", subject]);
    }
    let described = |summary: &Value, list: &str| -> Vec<Value> {
        summary[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|change| change["generic_description"].clone())
            .collect()
    };
    let summary = &repo.context()["project"]["commit_summary"];
    assert_eq!(
        described(summary, "user_facing_changes"),
        ["Add export", "Glaze mixing"]
    );
    assert_eq!(described(summary, "internal_changes").len(), 2);
    assert_eq!(summary["recommended_emphasis"][0], "new features");
    let since = repo
        .truedoc(&["context", "--format", "json", "--since", "HEAD~1"])
        .json();
    assert_eq!(
        described(&since["project"]["commit_summary"], "user_facing_changes"),
        ["Glaze mixing"]
    );
}

#[test]
fn the_fallback_can_be_plain_or_skipped() {
    let plain = configured("project_context_fallback: use_defaults", &[]).context();
    assert!(
        plain["project"]["fallback"] == true && plain["project"].get("commit_summary").is_none()
    );
    let repo = configured("project_context_fallback: skip", &[]);
    repo.truedoc(&["sync"]).ok();
    assert!(!repo.root.join(".claude/project-context.json").exists());
}

#[test]
fn a_new_page_of_a_manual_changes_nothing() {
    let repo = Repo::with(&[README]);
    (0..11).for_each(|page| {
        repo.write(
            &format!("docs/topic{page}.md"),
            "# Topic\n\nSome words on it.\n",
        )
    });
    repo.commit(&[]);
    let before = repo.context()["project"].take();
    repo.commit(&[(
        "docs/redis.md",
        "# Redis 🎉🎉🎉🎉\n\nAn adapter for developers.\n\n## Features\n\n- Pipelining\n",
    )]);
    assert_eq!(repo.context()["project"], before);
}

#[test]
fn the_summary_fits_one_screen() {
    let features: String = (0..60)
        .map(|number| format!("- Feature number {number}\n"))
        .collect();
    let screen = Repo::with(&[(
        "README.md",
        &format!("{}\n## Features\n\n{features}", README.1),
    )])
    .truedoc(&["context"])
    .ok()
    .says("Kiln is a build tool")
    .says("and 57 more")
    .stdout;
    assert!(
        screen.lines().count() <= 24 && screen.lines().all(|line| line.chars().count() <= 80),
        "{screen}"
    );
}
