//! The rule `command`.

use super::{NONE, found};
use crate::support::Repo;

/// The claims that are reported when each line is a code span of a guide for contributors.
fn wrong_commands(files: &[(&str, &str)], lines: &[&str]) -> Vec<String> {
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
