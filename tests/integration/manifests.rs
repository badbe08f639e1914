//! The rules that manifests decide: `command`, `version` and `license`.

use crate::support::Repo;

type Files<'a> = &'a [(&'a str, &'a str)];

/// The findings of the three rules, without the rule's name.
fn found(repo: &Repo) -> Vec<String> {
    let own = |finding: &String| {
        let (rule, rest) = finding.split_once(' ')?;
        ["command", "version", "license"]
            .contains(&rule)
            .then(|| rest.to_owned())
    };
    repo.findings().iter().filter_map(own).collect()
}

/// The claims that are reported when each line is a code span of a guide for contributors.
fn wrong_commands(files: Files, lines: &[&str]) -> Vec<String> {
    let doc: String = lines
        .iter()
        .map(|line| format!("## Step\n\nRun `{line}`.\n\n"))
        .collect();
    let repo = Repo::with(&[files, &[("CONTRIBUTING.md", &doc)]].concat());
    found(&repo)
        .iter()
        .map(|finding| finding.split_once(' ').unwrap().1.to_owned())
        .collect()
}

const NONE: [&str; 0] = [];

#[test]
fn a_renamed_script_cites_the_commit_and_the_new_line() {
    let readme = "# Loom\n\n```sh\nnpm run dev\n```\n";
    let package = |name| {
        format!(
            "{{\n\"name\": \"loom\", \"version\": \"1.0.0\",\n\"scripts\": {{\n\"{name}\": \"vite\"\n}}}}"
        )
    };
    let repo = Repo::with(&[("README.md", readme), ("package.json", &package("dev"))]);
    assert_eq!(found(&repo), NONE);

    repo.commit(&[("package.json", &package("serve"))]);
    let commit = repo.git(&["rev-parse", "HEAD"]).stdout;
    repo.commit(&[("package.json", &package("start"))]);
    assert_eq!(found(&repo), ["README.md:4 dev -> start"]);
    let finding = &repo.check()["findings"][0];
    assert_eq!(finding["witness"], "history");
    assert_eq!(finding["evidence"][0]["line"], 4);
    assert_eq!(finding["evidence"][0]["commit"], commit.trim());
    repo.truedoc(&["check"])
        .says(&format!("renamed to `start` in {}", &commit[..7]));
}

#[test]
fn scripts_are_looked_up_where_the_command_runs() {
    let files = [
        (
            "package.json",
            r#"{"private": true, "workspaces": ["apps/*"], "scripts": {"build": "x"}, "devDependencies": {"vitest": "1"}}"#,
        ),
        (
            "apps/ui/package.json",
            r#"{"name": "@o/ui", "scripts": {"story": "x"}}"#,
        ),
    ];
    let right = [
        "npm run build",
        "npm run story",
        "npm run story -w @o/ui",
        "pnpm --filter ui story",
        "pnpm -r run story",
        "yarn workspace @o/ui story",
        "cd apps/ui && bun run story",
        "pnpm install",
        "pnpm vitest",
        "bun test",
        "npm run <script>",
        "npm run gone --if-present",
        "cd elsewhere && npm run gone",
    ];
    assert_eq!(wrong_commands(&files, &right), NONE);
    let wrong = [
        "npm run lint",
        "pnpm db:seed",
        "npm --prefix apps/ui run build",
        "cd apps/ui && yarn build",
        "pnpm -F api start",
    ];
    assert_eq!(
        wrong_commands(&files, &wrong),
        ["lint", "db:seed", "build", "build", "api"]
    );
}

#[test]
fn task_runners_know_their_includes_aliases_and_patterns() {
    let files = [
        ("Makefile", "include more.mk\n.PHONY: gone\nall:\ntest-%:\n"),
        ("more.mk", "bundle:\n"),
        ("site/Makefile", "include $(SDK)/rules.mk\n"),
        ("justfile", "alias b := build\nbuild:\nmod web\n"),
        ("web.just", "serve:\n"),
        ("Taskfile.yml", "includes: {ops: ./ops}\ntasks: {lint: {}}"),
        ("ops/Taskfile.yml", "tasks: {ship: {}}"),
        ("mise.toml", "[tasks.fmt]\nrun = 'x'"),
        ("mise-tasks/db/seed", ""),
        ("composer.json", r#"{"scripts": {"analyse": "x"}}"#),
        ("Rakefile", "namespace :cache do\n  task :clear\nend\n"),
    ];
    let right = [
        "make -j 4 all",
        "make bundle V=1",
        "make test-unit",
        "make -C site anything",
        "make sure it works",
        "just b",
        "just web::serve",
        "task ops:ship",
        "mise run db:seed",
        "composer install",
        "composer analyse",
        "rake db:migrate",
    ];
    assert_eq!(wrong_commands(&files, &right), NONE);
    let wrong = [
        "make gone",
        "just deploy",
        "just web::stop",
        "task ops:undo",
        "mise run tidy",
        "composer run fix",
        "rake cache:claer",
    ];
    assert_eq!(
        wrong_commands(&files, &wrong),
        [
            "gone",
            "deploy",
            "web::stop",
            "ops:undo",
            "tidy",
            "fix",
            "cache:claer -> cache:clear"
        ]
    );
}

#[test]
fn cargo_packages_targets_and_features() {
    let files = [
        ("Cargo.toml", "[workspace]\nmembers = ['core']"),
        (
            "core/Cargo.toml",
            "[package]\nname = 'kiln'\n[features]\nfast = []\n[dependencies]\nserde = { version = '1', optional = true }",
        ),
        ("core/src/bin/glaze.rs", ""),
        ("core/examples/fire/main.rs", ""),
    ];
    let right = [
        "cargo run -p kiln --bin glaze",
        "cargo +nightly run --example fire -F fast,serde",
        "cargo install other --features x1",
        "cargo update -p libc",
    ];
    assert_eq!(wrong_commands(&files, &right), NONE);
    let wrong = [
        "cargo test -p oven",
        "cargo run --bin mould",
        "cargo run --example cool",
        "cargo install kiln --features=\"fast slow\"",
    ];
    assert_eq!(
        wrong_commands(&files, &wrong),
        ["oven", "mould", "cool", "slow"]
    );
}

#[test]
fn python_extras_groups_and_modules() {
    let files = [
        (
            "pyproject.toml",
            "[project]\nname = 'sieve'\n[project.optional-dependencies]\nfine_mesh = []\n[dependency-groups]\ndev = []",
        ),
        ("src/sieve/__init__.py", ""),
        ("src/sieve/shake.py", ""),
    ];
    let right = [
        "pip install 'sieve[fine-mesh]'",
        "pip install other[all]",
        "uv sync --group dev",
        "python -m sieve.shake",
        "python -m venv .venv",
    ];
    assert_eq!(wrong_commands(&files, &right), NONE);
    let wrong = [
        "python -m pip install -e '.[fine-mesh,gpu]'",
        "uv sync --group docs",
        "python -m sieve.stir",
    ];
    assert_eq!(
        wrong_commands(&files, &wrong),
        ["gpu", "docs", "sieve.stir"]
    );
}

#[test]
fn go_packages_and_compose_services() {
    let files = [
        ("go.mod", "module h.org/o/awl/v2\n"),
        ("awl.go", "package awl\n"),
        ("cmd/awl/main.go", "package main\n"),
        (
            "compose.yaml",
            "services:\n  store:\n    container_name: awl-store\n",
        ),
    ];
    let right = [
        "go install h.org/o/awl/v2/cmd/awl@latest",
        "go get h.org/o/awl/v2",
        "go install h.org/o/awl/cmd/old@v1.0.0",
        "go run ./cmd/awl",
        "docker compose logs -f store",
        "docker exec -it other sh",
    ];
    assert_eq!(wrong_commands(&files, &right), NONE);
    let wrong = [
        "go install h.org/o/awl/cmd/awl@latest",
        "go install h.org/o/awl/v2@latest",
        "go run ./cmd/drill",
        "docker compose exec -T web sh",
        "docker logs awl-stor",
    ];
    assert_eq!(
        wrong_commands(&files, &wrong),
        [
            "h.org/o/awl/cmd/awl -> h.org/o/awl/v2/cmd/awl",
            "h.org/o/awl/v2 -> h.org/o/awl/v2/cmd/awl",
            "./cmd/drill",
            "web",
            "awl-stor -> awl-store"
        ]
    );
}

#[test]
fn programs_tools_and_whole_manifests_that_are_gone() {
    let repo = Repo::with(&[
        (
            "AGENTS.md",
            "Run `quill --help`.\n\nRun `npx jest src`.\n\nRun `just tidy`.\n\nRun `npx cowsay hi`.\n",
        ),
        (
            "package.json",
            r#"{"name": "ink", "bin": {"quill": "cli.js"}, "devDependencies": {"jest": "1"}}"#,
        ),
        ("justfile", "tidy:\n"),
    ]);
    repo.git(&["rm", "-q", "justfile"]);
    repo.commit(&[(
        "package.json",
        r#"{"name": "ink", "bin": {"nib": "cli.js"}}"#,
    )]);
    assert_eq!(
        found(&repo),
        [
            "AGENTS.md:1 quill -> nib",
            "AGENTS.md:3 jest",
            "AGENTS.md:5 tidy"
        ]
    );
}

#[test]
fn the_readers_own_project_is_not_ours() {
    let repo = Repo::with(&[
        (
            "package.json",
            r#"{"name": "loom", "version": "1.0.0", "scripts": {"dev": "x"}}"#,
        ),
        (
            "docs/guide.md",
            "Start your server:\n\n```sh\nnpm run dev\nnpm run weave:all\n```\n",
        ),
        (
            "README.md",
            "## Start\n\n```sh\nnpm create loom\nnpm run shuttle\n```\n\n## Use\n\n```json\n{\"scripts\": {\"warp\": \"loom\"}}\n```\n\n`npm run warp`\n\n\
            ## Demo\n\n```sh\ngit clone https://h.org/o/other.git\ncd other\nnpm run spin\n```\n\n\
            ## Source\n\n```sh\ngit clone https://h.org/o/loom.git work\ncd work\n```\n\n```sh\nnpm run card\n```\n",
        ),
    ]);
    repo.commit(&[("package.json", r#"{"name": "loom", "version": "1.0.0"}"#)]);
    assert_eq!(found(&repo), ["README.md:32 card"]);
}

#[test]
fn a_broken_manifest_is_skipped_and_causes_no_finding() {
    let readme = "Requires Node 16+.\n\nRun `npm run dev`, then `make gone`.\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        ("Makefile", "all:\n"),
        ("package.json", r#"{"scripts": {"dev": "x"}}"#),
    ]);
    repo.commit(&[("package.json", "{\n\"scripts\": ")]);
    assert_eq!(found(&repo), ["README.md:3 gone"]);
    assert_eq!(repo.check()["skipped"][0]["path"], "package.json");
}

#[test]
fn each_runtimes_minimum_is_compared() {
    for (path, manifest, name, wrong, right) in [
        (
            "package.json",
            r#"{"engines": {"node": "^20.9 || >=22"}}"#,
            "Node.js",
            "18",
            "20",
        ),
        (
            "pyproject.toml",
            "[project]\nrequires-python = '>=3.10'",
            "Python",
            "3.9",
            "3.10",
        ),
        (
            "Cargo.toml",
            "[workspace.package]\nrust-version = '1.85'",
            "[Rust](https://h.org/1.2)",
            "1.70",
            "1.85",
        ),
        ("go.mod", "go 1.24.6", "Go", "1.25", "1.24"),
        (
            "a.gemspec",
            "s.required_ruby_version = '>= 3.2'",
            "Ruby",
            "2.7",
            "3.2",
        ),
        (
            "composer.json",
            r#"{"require": {"php": "^8.2"}}"#,
            "**PHP**",
            "7.4",
            "8.2",
        ),
        (
            "build.gradle",
            "sourceCompatibility = '17'",
            "JDK",
            "11",
            "17",
        ),
        (
            "Package.swift",
            "// swift-tools-version:6.0",
            "Swift",
            "5.9",
            "6.0",
        ),
    ] {
        let readme = |version| format!("# A\n\n## Requirements\n\n- {name} {version} or later\n");
        let repo = Repo::with(&[(path, manifest), ("README.md", &readme(wrong))]);
        assert_eq!(found(&repo), [format!("README.md:5 {wrong} -> {right}")]);
        repo.write("README.md", readme(right));
        assert_eq!(found(&repo), NONE, "{path}");
    }
}

#[test]
fn versions_that_are_not_the_projects_minimum_are_left_alone() {
    let repo = Repo::with(&[
        ("package.json", r#"{"engines": {"node": ">=20"}}"#),
        (".python-version", "3.13\n"),
        (
            "README.md",
            "# A\n\nRequires Python 3.11+.\n\n## Types\n\nThe native loader requires Node 22.18+.\n\n## History\n\nVersion 2.x requires Node 12+.\n",
        ),
        (
            "CONTRIBUTING.md",
            "## Prerequisites\n\n- Node 24 or later\n",
        ),
    ]);
    assert_eq!(found(&repo), NONE);
}

#[test]
fn badges_pins_frameworks_and_the_projects_own_version() {
    let package = |own, node, react| {
        format!(
            r#"{{"version": "{own}", "engines": {{"node": ">={node}"}}, "dependencies": {{"react": "^{react}"}}}}"#
        )
    };
    let readme = "# A\n\n![](https://img.shields.io/badge/node-%3E%3D18-green)\n\nLatest release: **v1.4.0**\n\nMade with React 18.\n\nThis app uses Ruby 3.1.2.\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        ("package.json", &package("1.4.0", 18, 18)),
        (".ruby-version", "3.1.2"),
    ]);
    assert_eq!(found(&repo), NONE);
    repo.commit(&[
        ("package.json", &package("1.5.0", 20, 19)),
        (".ruby-version", "3.3.0"),
    ]);
    assert_eq!(
        found(&repo),
        [
            "README.md:3 18 -> 20",
            "README.md:5 1.4.0 -> 1.5.0",
            "README.md:7 18 -> 19",
            "README.md:9 3.1.2 -> 3.3.0"
        ]
    );
}

#[test]
fn the_licence_text_outranks_the_docs() {
    let apache = ("LICENSE", "Apache License\nVersion 2.0, January 2004\n");
    let with = |licence, readme| found(&Repo::with(&[licence, ("README.md", readme)]));
    assert_eq!(
        with(apache, "## License\n\nMIT, see the file.\n"),
        ["README.md:3 MIT"]
    );
    assert_eq!(
        with(
            apache,
            "![](https://img.shields.io/badge/License-MIT-blue.svg)\n"
        ),
        ["README.md:1 MIT"]
    );
    assert_eq!(
        with(
            ("package.json", r#"{"license": "GPL-2.0-only"}"#),
            "Released under the GPLv3 license.\n"
        ),
        ["README.md:1 GPLv3"]
    );
    assert_eq!(with(apache, "## License\n\nMIT or Apache-2.0.\n"), NONE);
    assert_eq!(
        with(
            apache,
            "## License\n\nThe fonts are under the MIT license.\n"
        ),
        NONE
    );
    assert_eq!(
        with(("LICENSE", "Terms of our own.\n"), "## License\n\nMIT\n"),
        NONE
    );
}

#[test]
fn a_snippet_asks_for_a_release_that_is_out_of_date() {
    let readme = "```toml\nkiln = \"0.3\"\nother = \"0.3\"\n```\n\n```xml\n<artifactId>awl</artifactId>\n<version>1.0.0</version>\n```\n";
    let cargo = |version| format!("[package]\nname = 'kiln'\nversion = '{version}'");
    let pom = |version| {
        format!("<project><artifactId>awl</artifactId><version>{version}</version></project>")
    };
    let repo = Repo::with(&[
        ("README.md", readme),
        ("Cargo.toml", &cargo("0.3.0")),
        ("pom.xml", &pom("1.0.0")),
    ]);
    repo.commit(&[
        ("Cargo.toml", &cargo("0.3.9")),
        ("pom.xml", &pom("1.0.1-SNAPSHOT")),
    ]);
    assert_eq!(found(&repo), NONE);
    repo.commit(&[("Cargo.toml", &cargo("0.4.0")), ("pom.xml", &pom("1.0.1"))]);
    assert_eq!(
        found(&repo),
        ["README.md:2 0.3 -> 0.4", "README.md:8 1.0.0 -> 1.0.1"]
    );
}

/// The lines of one section of the codebase file.
fn section(repo: &Repo, heading: &str) -> Vec<String> {
    repo.truedoc(&["sync"]).ok();
    let file = repo.read(".claude/_extracted-codebase.md");
    let lines = file
        .lines()
        .skip_while(|line| *line != format!("## {heading}"))
        .skip(1);
    lines
        .take_while(|line| !line.starts_with('#'))
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_stack_names_what_is_used_and_outlives_an_update() {
    let package = |version| {
        format!(
            r#"{{"license": "MIT", "engines": {{"node": ">=20.9"}},
        "scripts": {{"dev": "x", "postinstall": "x"}},
        "dependencies": {{"next": "{version}", "pg": "8"}}, "devDependencies": {{"vitest": "3", "express": "5"}}}}"#
        )
    };
    let repo = Repo::with(&[
        ("package.json", &package("14")),
        ("pnpm-lock.yaml", ""),
        ("src/a.ts", ""),
    ]);
    let stack = [
        "- Language: TypeScript [inferred: file extensions]",
        "- Runtime: Node.js [found: package.json:1]",
        "- Framework: Next.js, from `next` [found: package.json:3]",
        "- Database: PostgreSQL, from `pg` [found: package.json:3]",
        "- Test tool: Vitest, from `vitest` [found: package.json:3]",
        "- Package manager: pnpm [found: pnpm-lock.yaml:1]",
        "- Licence: MIT [found: package.json:1]",
        "- Command: `pnpm run dev` [found: package.json:2]",
    ];
    assert_eq!(section(&repo, "Stack"), stack);
    repo.commit(&[("package.json", &package("15"))]);
    assert_eq!(section(&repo, "Stack"), stack);
}

#[test]
fn the_shape_is_single_workspace_or_monorepo() {
    let repo = Repo::with(&[
        ("Cargo.toml", "[package]\nname = 'kiln'"),
        ("examples/a/Cargo.toml", ""),
    ]);
    assert_eq!(
        section(&repo, "Repository shape"),
        ["- Shape: `single` [found: Cargo.toml:1]"]
    );

    repo.commit(&[
        ("Cargo.toml", "[workspace]\nmembers = ['crates/*']"),
        ("crates/core/Cargo.toml", "[package]\nname = 'core'"),
    ]);
    let member = "- Member: `core` in `crates/core/` [found: crates/core/Cargo.toml:2]";
    assert_eq!(
        section(&repo, "Repository shape"),
        ["- Shape: `workspace` [found: Cargo.toml:2]", member]
    );

    repo.commit(&[("web/package.json", "{}")]);
    assert!(
        section(&repo, "Repository shape")
            .iter()
            .any(|line| line.starts_with("- Shape: `monorepo`"))
    );
}
