//! `project-context.json`: names, descriptions, features, tone, priorities and the fallback.

use serde_json::{Value, json};

use crate::support::Repo;

pub const README: (&str, &str) = ("README.md", "# Kiln\n\nKiln is a build tool for potters.\n");
const CLAUDE: (&str, &str) = ("CLAUDE.md", "# Oven\n\nOven is a scheduler for bakers.\n");
pub const GUIDE: (&str, &str) = ("docs/guide.md", "# Glaze\n\nGlaze is a colour picker.\n");

fn project(files: &[(&str, &str)]) -> Value {
    Repo::with(files).context()["project"].take()
}

pub fn of_readme(text: &str) -> Value {
    project(&[("README.md", text)])
}

pub fn configured(notes: &str, files: &[(&str, &str)]) -> Repo {
    let yaml = format!(
        "other_tool: 1\nrelease_notes:\n  unknown_key: 2\n  {}\n",
        notes.replace('\n', "\n  ")
    );
    Repo::with(&[files, &[(".changelog.yaml", &yaml)]].concat())
}

pub fn keys(project: &Value) -> Vec<&str> {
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

#[test]
fn a_definition_beats_a_paragraph_that_sets_the_scene() {
    let scene = "A slow build wastes the time of everybody who waits for it. ".repeat(4);
    let project = of_readme(&format!(
        "# Kiln\n\n{scene}\n\nEnter Kiln. Kiln is a build tool.\n"
    ));
    assert_eq!(
        project["project_metadata"]["description"],
        "Kiln is a build tool."
    );
}

#[test]
fn no_jumble_of_markup_stops_the_extraction() {
    const PIECES: &str = "\n~\n\n~\n# ~\n## Features\n~\n## Personas\n~\n### ~\n- ~\n  - ~**~`~``~ is a ~Kiln~İ~ß~窑~。~🚀~: ~ (~)~\"~, ~. ~ ~\
        <h1>~</h1>~<b>~</b>~<a href=x>~<br>~<!--~-->~|~\n====\n~\n----\n~::\n~\n.. code:: ~[~]~ for ~teams~ so you ~cache~ alternative to ~\
        roles: ~two ~available in ~German~ no subscriptions ~\n> ~\n```\n";
    let pieces: Vec<_> = PIECES.split('~').collect();
    let mut random = fastrand::Rng::with_seed(5);
    let repo = Repo::with(&[(
        ".changelog.yaml",
        "release_notes: {project_context_sources: ['**']}",
    )]);
    for number in 0..300 {
        let text: String = (0..80)
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        let path = [
            format!("{number}/README.rst"),
            format!("{number}/README.adoc"),
            format!("{number}/README"),
            format!("{number}/README.md"),
            format!("docs/{number}.md"),
        ];
        repo.write(&path[number % path.len()], &text);
        if number < 20 {
            repo.commit(&[("README.md", &text)]);
            repo.truedoc(&["sync"]).ok();
        }
    }
    repo.commit(&[]);
    assert_eq!(repo.context()["project"]["fallback"], false);
}

#[test]
fn a_story_is_neither_the_name_nor_the_description() {
    let readme = "While kiln is great, it is slow.\n\nOven is a fast way to fire clay models.\n";
    let metadata = &project(&[("README.mkd", readme)])["project_metadata"];
    assert_eq!(metadata["name"], "Oven");
    assert_eq!(
        metadata["description"],
        "Oven is a fast way to fire clay models."
    );
}

#[test]
fn a_badge_names_nothing_and_a_solution_does() {
    let readme = "# A small, fast planner for potters\n\n![Scan Status](https://scans.example/kiln.svg)\n\n## Install\n\nUnpack the archive.\n";
    let found = project(&[("README.md", readme), ("Kiln.sln", "")]);
    assert_eq!(found["project_metadata"]["name"], "Kiln");
    assert_eq!(
        found["project_metadata"]["description"],
        "A small, fast planner for potters"
    );
}

#[test]
fn an_open_server_is_for_those_who_host_it_and_not_for_those_who_build_it() {
    let readme = "# Kiln\n\nKiln is a planner.\n\n## Development\n\n".to_owned()
        + &"```\nmake\n```\n\n".repeat(3);
    let routes: String = (0..10)
        .map(|at| format!("router.get('/{at}', show);\n"))
        .collect();
    let routes = format!("import express from 'express';\n{routes}");
    let files = [
        ("README.md", readme.as_str()),
        ("app.js", &routes),
        ("schema.sql", "CREATE TABLE pots (id INT);"),
        ("LICENSE", "Apache License, Version 2.0\n"),
    ];
    let audience = |files| project(files)["project_metadata"]["target_audience"].take();
    assert_eq!(audience(&files), json!(["users", "self-hosters"]));
    assert_eq!(audience(&files[..3]), json!(["users"]));
}

#[test]
fn a_sections_heading_is_no_name_and_a_title_may_be_the_description() {
    let metadata = |readme| of_readme(readme)["project_metadata"].take();
    let welcome = "![Kiln logo](logo.png)\n\n# Welcome\n\nKiln is your planner.\n\n# Pot Requests\n\nAsk away.\n";
    assert_eq!(metadata(welcome)["name"], "Kiln");
    let sentence = "# Kiln is a planner for busy potters.\n\nSpend less time on guessing.\n";
    assert_eq!(
        metadata(sentence)["description"],
        "Kiln is a planner for busy potters."
    );
}

#[test]
fn features_stand_in_a_grid_and_under_categories() {
    let features =
        |body: &str| of_readme(&format!("# Kiln\n\nA planner.\n\n## Features\n\n{body}"));
    let grid = "| Firing | Glazing | Selling |\n|---|---|---|\n| Timers | Recipes | Labels |\n| Alarms | ... and more | |\n*all free\n";
    assert_eq!(
        keys(&features(grid)),
        ["timers", "recipes", "labels", "alarms"]
    );
    let categories = "### Firing\n\nThe main view.\n\n- **Timers**: they ring\n- **Alarms**: they shout\n\n### Glazing\n\n**Recipes**: mix them.\n\n**Tiles**: test them.\n";
    assert_eq!(
        keys(&features(categories)),
        ["timers", "alarms", "recipes", "tiles"]
    );
}

#[test]
fn a_pages_details_and_further_reading_are_no_features() {
    let readme = "# Kiln\n\nKiln is a planner.\n\n## Features\n\n- **Firing**: plans it\n- **Glazes**: mixes them\n\
        - [How I came to love the wheel after ten years](https://example.org/post)\n";
    let inside = "# Architecture\n\n## Web stack\n\n- **Styling**: CSS\n- **Routing**: files\n\n## Schema highlights\n\n- **Pots** - rows\n- **Lids** - rows\n\n\
        ## Storage\n\n### Features\n\n- Write-ahead log\n- Large cache\n";
    let found = project(&[("README.md", readme), ("docs/architecture.md", inside)]);
    assert_eq!(keys(&found), ["firing", "glazes"]);
    let components = found["architectural_context"]["components"].to_string();
    assert!(!components.contains("Styling"), "{components}");
}

#[test]
fn a_label_names_only_people_as_the_audience() {
    let audience = |text: &str| {
        let readme = format!("# Kiln\n\nKiln is a planner app.\n\n## Notes\n\n{text}\n");
        of_readme(&readme)["project_metadata"]["target_audience"].take()
    };
    assert_eq!(
        audience("Target users: Potters and teams managing small or large studios"),
        json!(["potters", "teams"])
    );
    assert_eq!(
        audience("- Users - Authentication, preferences"),
        json!(["users"])
    );
}

#[test]
fn a_packaged_server_is_for_self_hosters_and_a_registry_for_developers() {
    let found = project(&[
        ("README.md", "# Kiln\n\nKiln is a server for crates.\n"),
        ("LICENSE-MIT", "MIT License"),
        ("Dockerfile", "FROM node\n"),
        ("package.json", r#"{"dependencies": {"pg": "8"}}"#),
        ("routes/a.js", "router.get('/a', show);\n"),
    ]);
    assert_eq!(
        found["project_metadata"]["target_audience"],
        json!(["self-hosters", "developers"])
    );
    assert_eq!(found["tone_guidance"]["audience_technical_level"], "mixed");
}

#[test]
fn a_section_about_the_project_outlasts_the_noise_around_it() {
    let under = |heading| {
        of_readme(&format!(
            "# Kiln\n\nKiln is a planner for potters.\n\n## Hello contributors\n\nSay hello.\n\n### {heading}\n\n\
            It provides value by:\n\n- booking firings\n- tracking glazes\n- printing labels\n"
        ))
    };
    assert_eq!(
        keys(&under("About this project")),
        ["booking_firings", "tracking_glazes", "printing_labels"]
    );
    assert!(keys(&under("About Acme")).is_empty());
}

#[test]
fn a_list_that_ends_a_heading_gives_features_and_a_wish_list_none() {
    let project = of_readme(
        "# Kiln\n\nKiln is a planner for potters.\n\n## Kiln is for you if you want to...\n\n\
        - book firings\n- print labels\n- track glazes\n\nWhat features do we want to build?\n- Sell pots\n- Order clay\n- File taxes\n",
    );
    assert_eq!(
        keys(&project),
        ["book_firings", "print_labels", "track_glazes"]
    );
}

#[test]
fn a_list_in_the_introduction_needs_no_heading() {
    let list = "- Fire pots\n- Mix glazes\n- Book kilns\n";
    for introduction in [
        "Run a pottery from your phone, wherever you are.",
        "<h4><a href=\"a\">Website</a> | <a href=\"b\">Docs</a></h4>\n\nKiln is a studio planner.",
        "Kiln plans the work of a studio.\n\nIt includes:",
        "We wanted less. This server is a planner that is:",
    ] {
        let project = of_readme(&format!("# Kiln\n\n{introduction}\n\n{list}"));
        let all = ["fire_pots", "mix_glazes", "book_kilns"];
        assert_eq!(keys(&project), all, "{introduction}");
    }
    let needs = format!("# Kiln\n\nTo run a pottery with it you will need these:\n\n{list}");
    assert_eq!(keys(&of_readme(&needs)), [""; 0]);
}

#[test]
fn a_feature_may_link_to_each_service_that_it_names() {
    let links = [
        "Glazy Recipes",
        "Digitalfire Library",
        "Ceramic Arts Network",
    ];
    let links = links.map(|it| format!("[{it}](https://x.test)")).join(", ");
    let project = of_readme(&format!(
        "# Kiln\n\n## Features\n\n- Fire pots\n- Mix glazes\n- Import: {links}\n"
    ));
    assert_eq!(keys(&project), ["fire_pots", "mix_glazes", "import"]);
}

#[test]
fn an_audience_may_be_a_clause() {
    let audience = |text: &str| {
        of_readme(&format!("# Kiln\n\n{text}\n"))["project_metadata"]["target_audience"].take()
    };
    assert_eq!(
        audience("Kiln is an app for people who fire pots at home."),
        json!(["people who fire pots at home"])
    );
    assert_eq!(
        audience("Kiln is an app. For those who prefer Docker, there is an image."),
        json!(["users"])
    );
}
