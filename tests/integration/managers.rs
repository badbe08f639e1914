//! The recipes that `install` prints, run by the real hook managers. `.ci/tools` installs them.
#![cfg(unix)]

use std::env;
use std::path::Path;

use crate::hooks::{README, WARNING, loom, manifest, push, rename_script};
use crate::support::{BINARY, Repo, finish};

/// Writes the files that `install` says to add, and runs the command that it names.
fn follow_recipe(repo: &Repo, manager: &str) {
    let said = repo
        .truedoc(&["install"])
        .ok()
        .says(&format!("{manager} owns"))
        .stdout;
    assert!(!repo.root.join(".git/hooks/post-commit").exists());
    for addition in said.split("Add to ").skip(1) {
        let (path, lines) = addition.split_once(":\n").unwrap();
        let lines = lines.lines().filter_map(|line| line.strip_prefix("    "));
        repo.write(
            path,
            lines.flat_map(|line| [line, "\n"]).collect::<String>(),
        );
    }
    repo.commit(&[]);
    if manager != "husky" {
        repo.truedoc(&["status"])
            .ok()
            .says("this stage was never installed");
    }
    let command = said
        .split("Then run `")
        .nth(1)
        .unwrap()
        .split('`')
        .next()
        .unwrap();
    repo.run("sh", &["-c", command.trim_start_matches("npx ")])
        .ok();
    let status = repo
        .truedoc(&["status"])
        .ok()
        .says(&format!("pre-push     installed, through {manager}"));
    assert!(!status.stdout.contains('!'), "{}", status.stdout);
}

fn warns_at_both_stages(repo: &Repo) {
    assert!(
        !repo
            .commit(&[("notes.txt", "Soon.\n")])
            .text()
            .contains("warning")
    );
    rename_script(repo).says(WARNING).says("README.md:6:9");
    push(repo, &["main"]).ok().says(WARNING);

    repo.git(&["switch", "-qc", "topic"]);
    repo.commit(&[
        (".truedoc.toml", "strict = true\n"),
        ("GUIDE.md", "[Setup](docs/setup.md)\n"),
    ]);
    repo.git(&["switch", "-q", "main"]);
    let refused = push(repo, &["topic"]).says("warning[link]");
    assert_eq!(refused.code, 1);
    assert!(!refused.text().contains(WARNING));

    let ours = Path::new(BINARY).parent().unwrap();
    let path = env::var_os("PATH").unwrap();
    let without = env::split_paths(&path).filter(|it| it != ours && !it.join("truedoc").exists());
    let mut teammate = repo.command("git");
    teammate.env("PATH", env::join_paths(without).unwrap());
    finish(teammate.args(["push", "-q", "origin", "topic"]), "").ok();
}

#[test]
fn pre_commit_and_prek() {
    for manager in ["pre-commit", "prek"] {
        let repo = loom();
        repo.commit(&[(".pre-commit-config.yaml", "repos: []\n")]);
        repo.run(manager, &["install"]).ok();
        follow_recipe(&repo, manager);
        warns_at_both_stages(&repo);

        let config = repo.read(".pre-commit-config.yaml");
        repo.write(
            ".pre-commit-config.yaml",
            config.replace("verbose: true", "verbose: false"),
        );
        repo.truedoc(&["status"])
            .ok()
            .says("without `verbose: true`");
    }
}

#[test]
fn lefthook() {
    let repo = loom();
    repo.write("lefthook.yml", "pre-commit:\n  jobs:\n    - run: 'true'\n");
    repo.run("lefthook", &["install"]).ok();
    // Otherwise the next commit would install the new stages by itself.
    repo.write("lefthook-local.yml", "no_auto_install: true\n");
    follow_recipe(&repo, "lefthook");
    warns_at_both_stages(&repo);

    repo.write(
        "lefthook.yml",
        "pre-push:\n  jobs:\n    - run: truedoc hook pre-push {0}\n",
    );
    repo.truedoc(&["status"])
        .ok()
        .says("use_stdin")
        .says("make it a `script:`");
}

#[test]
fn husky() {
    let repo = loom();
    repo.run("husky", &[]).ok();
    follow_recipe(&repo, "husky");
    warns_at_both_stages(&repo);

    repo.git(&["worktree", "add", "-q", "--detach", "../linked"]);
    repo.at("../linked")
        .truedoc(&["status"])
        .ok()
        .says("run `npx husky`");
}

/// Building the hook takes minutes, so here the manifest's hooks call the binary under test.
#[test]
fn every_id_of_the_manifest_runs_under_pre_commit() {
    let hooks =
        include_str!("../../.pre-commit-hooks.yaml").replace("language: rust", "language: system");
    let source = Repo::with(&[(".pre-commit-hooks.yaml", &hooks)]);
    let revision = source.git(&["rev-parse", "HEAD"]).stdout;
    let ids = [
        "post-commit",
        "pre-push",
        "pre-commit",
        "sync",
        "check",
        "fix",
    ]
    .map(|id| format!("{{id: truedoc-{id}}}"));
    let config = format!(
        "repos:\n- repo: {}\n  rev: {revision}  hooks: [{}]\n",
        source.root.display(),
        ids.join(", ")
    );

    let repo = loom();
    repo.truedoc(&["sync"]).ok();
    repo.commit(&[(".pre-commit-config.yaml", &config)]);
    repo.run(
        "pre-commit",
        &[
            "install",
            "-t",
            "pre-commit",
            "-t",
            "post-commit",
            "-t",
            "pre-push",
        ],
    )
    .ok();
    let manual = |id: &str| repo.run("pre-commit", &["run", "--hook-stage", "manual", id]);
    manual("truedoc-check").ok();

    repo.write("README.md", README.replace("CSV files", "SQL tables"));
    repo.write("package.json", manifest("start"));
    repo.git(&["add", "-A"]);
    assert_eq!(
        repo.run("git", &["commit", "-qm", "Pivot"])
            .says("files were modified")
            .code,
        1
    );
    assert!(
        repo.read(".claude/project-context.json")
            .contains("SQL tables")
    );
    let said = repo
        .commit(&[])
        .says("pre-commit run --hook-stage manual truedoc-fix");
    assert_eq!(
        said.text().matches(WARNING).count(),
        2,
        "before and after the commit"
    );
    push(&repo, &[]).ok().says(WARNING);

    assert_eq!(manual("truedoc-check").says(WARNING).code, 1);
    manual("truedoc-fix");
    assert!(repo.read("README.md").contains("npm run start"));
}

#[test]
fn native_hooks_and_the_recipe_together_warn_once() {
    for manager in ["pre-commit", "prek"] {
        let repo = loom();
        let recipe = include_str!("../../src/hook/recipes/pre-commit.yaml");
        let config = recipe.replace("stages: [pre-push]", "stages: [push]");
        repo.commit(&[(".pre-commit-config.yaml", &config)]);
        let installed = repo.truedoc(&["install"]).ok();
        assert!(!installed.stdout.contains("Add to"));
        repo.run(manager, &["install"]).ok();
        for said in [rename_script(&repo), push(&repo, &[]).ok()] {
            assert_eq!(said.text().matches(WARNING).count(), 1, "{}", said.text());
        }
        let status = repo.truedoc(&["status"]).ok();
        assert!(!status.stdout.contains('!'), "{}", status.stdout);
    }
}

#[test]
fn a_manager_that_came_after_the_native_hooks_still_gets_its_recipe() {
    let repo = loom();
    repo.commit(&[(".pre-commit-config.yaml", "repos: []\n")]);
    repo.truedoc(&["install"]).ok();
    repo.run("pre-commit", &["install"]).ok();
    repo.truedoc(&["install"])
        .ok()
        .says("own hooks run truedoc already")
        .says("Add to .pre-commit-config.yaml");
}

#[test]
fn the_sync_hook_fails_when_it_creates_the_files() {
    let repo = loom();
    let hook = "{id: sync, name: sync, entry: truedoc sync --staged, language: system, pass_filenames: false}";
    let config = format!("repos:\n- repo: local\n  hooks: [{hook}]\n");
    repo.commit(&[(".pre-commit-config.yaml", &config)]);
    repo.run("pre-commit", &["install"]).ok();
    repo.write("README.md", format!("{README}\nMore.\n"));
    let first = repo.run("git", &["commit", "-qam", "More"]);
    assert_eq!(first.says("created .claude/").code, 1);
    repo.commit(&[]).says("Passed");
}
