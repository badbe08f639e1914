//! The context files on disk: when they are stale, and what `sync` may touch.

use serde_json::Value;

use crate::hooks::{README, loom, manifest};
use crate::support::{BINARY, Repo, finish};

const PROJECT: &str = ".claude/project-context.json";
const CODEBASE: &str = ".claude/_extracted-codebase.md";
const BUSINESS: &str = ".claude/_extracted-business.md";
const FILES: [&str; 3] = [PROJECT, CODEBASE, BUSINESS];

fn states(repo: &Repo) -> Vec<Value> {
    repo.check()["context"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file["state"].clone())
        .collect()
}

fn synced() -> Repo {
    let repo = loom();
    repo.truedoc(&["sync"]).ok();
    repo.commit(&[]);
    repo
}

#[test]
fn sync_commit_check_is_clean_on_an_unborn_branch_too() {
    let repo = Repo::new();
    repo.write("README.md", README);
    repo.write("package.json", manifest("dev"));
    repo.git(&["add", "-A"]);
    assert_eq!(states(&repo), ["absent"; 3]);
    repo.truedoc(&["check"]).ok();
    repo.truedoc(&["init"]).ok();
    assert_eq!(repo.commit(&[]).text(), "");
    assert_eq!(states(&repo), ["fresh"; 3]);
    repo.truedoc(&["check", "--rev", "HEAD"]).ok();
    assert_eq!(repo.truedoc(&["diff"]).ok().text(), "");
}

#[test]
fn untracked_files_are_named_and_left_out() {
    let repo = synced();
    repo.write("Cargo.toml", "[package]\nname = \"scratch\"\n");
    repo.write(".claude/settings.json", "{}\n");
    repo.truedoc(&["sync"])
        .ok()
        .says("1 untracked file (Cargo.toml)");
    assert_eq!(
        repo.git(&["status", "--porcelain"]).stdout,
        "?? .claude/settings.json\n?? Cargo.toml\n"
    );
}

#[test]
fn moved_lines_are_not_material_and_sync_changes_only_the_facts_that_changed() {
    let repo = synced();
    let before = repo.read(CODEBASE);
    repo.commit(&[("package.json", &format!("\n\n{}", manifest("dev")))]);
    assert_eq!(states(&repo), ["fresh"; 3]);

    repo.commit(&[("Makefile", "lint:\n\ttrue\n")]);
    assert_eq!(repo.truedoc(&["diff"]).says("make lint").code, 1);
    repo.truedoc(&["sync"]).ok();
    let cited = before
        .lines()
        .find(|line| line.contains("package.json:4"))
        .unwrap();
    assert!(repo.read(CODEBASE).contains(cited));
    repo.truedoc(&["sync", "--force"]).ok();
    assert!(
        repo.read(CODEBASE)
            .contains(&cited.replace("package.json:4", "package.json:6"))
    );
}

#[test]
fn prettier_and_crlf_leave_the_files_fresh_and_sync_keeps_their_layout() {
    let repo = synced();
    repo.run(
        "prettier",
        &[
            "--write",
            "--end-of-line",
            "crlf",
            PROJECT,
            CODEBASE,
            BUSINESS,
        ],
    )
    .ok();
    repo.commit(&[]);
    assert_eq!(states(&repo), ["fresh"; 3]);
    repo.commit(&[
        ("README.md", &README.replace("CSV", "TSV")),
        ("Makefile", "lint:\n\ttrue\n"),
    ]);
    repo.truedoc(&["sync"]).ok().says(PROJECT).says(CODEBASE);
    repo.run(
        "prettier",
        &[
            "--check",
            "--end-of-line",
            "crlf",
            PROJECT,
            CODEBASE,
            BUSINESS,
        ],
    )
    .ok();
}

#[test]
fn a_foreign_file_is_replaced_only_by_force() {
    let repo = loom();
    repo.commit(&[(CODEBASE, "# Our own notes\n")]);
    repo.truedoc(&["init"]).ok().says("sync --force");
    repo.truedoc(&["status"]).ok().says("sync --force");
    repo.truedoc(&["diff"]).ok().says("-# Our own notes");
    assert_eq!(states(&repo), ["fresh", "foreign", "fresh"]);
    assert_eq!(repo.read(CODEBASE), "# Our own notes\n");
    repo.truedoc(&["sync", "--force"]).ok();
    assert_eq!(states(&repo), ["fresh"; 3]);
}

#[test]
fn files_of_another_revision_are_never_stale() {
    let repo = synced();
    let newer = repo.read(CODEBASE).replace("revision 4", "revision 99") + "- A later fact\n";
    repo.write(CODEBASE, &newer);
    repo.write(PROJECT, "{\"truedoc\": {\"revision\": 0}}");
    repo.truedoc(&["check"])
        .ok()
        .says("a newer truedoc")
        .says("an older truedoc");
    repo.truedoc(&["sync"])
        .ok()
        .says(&format!("updated {PROJECT}"));
    repo.truedoc(&["sync", "--force"]).ok();
    assert_eq!(repo.read(CODEBASE), newer);
}

#[test]
fn a_file_with_conflict_markers_is_regenerated() {
    let repo = synced();
    let before = FILES.map(|path| repo.read(path));
    for (path, text) in FILES.iter().zip(&before) {
        repo.write(
            path,
            format!("<<<<<<< ours\n{text}=======\n- Theirs\n>>>>>>> theirs\n"),
        );
    }
    assert_eq!(states(&repo), ["stale"; 3]);
    repo.truedoc(&["sync"]).ok();
    assert_eq!(FILES.map(|path| repo.read(path)), before);
}

#[test]
fn the_same_commit_gives_the_same_bytes_elsewhere() {
    let repo = loom();
    repo.truedoc(&["sync"]).ok();
    repo.git(&["worktree", "add", "-q", "../linked"]);
    repo.git(&[
        "clone",
        "-q",
        "-c",
        "core.autocrlf=true",
        ".",
        "../converted",
    ]);
    for other in [repo.at("../linked"), repo.at("../converted")] {
        let mut sync = other.command(BINARY);
        finish(
            sync.args(["sync", "--no-cache"])
                .env("TZ", "Asia/Tokyo")
                .env("LC_ALL", "tr_TR.UTF-8")
                .env("RAYON_NUM_THREADS", "1"),
            "",
        )
        .ok();
        assert_eq!(
            FILES.map(|path| other.read(path)),
            FILES.map(|path| repo.read(path))
        );
    }
}

#[test]
fn settings_choose_the_files_that_are_kept() {
    let repo = loom();
    repo.write(
        ".truedoc.toml",
        "[context]\ncodebase = false\nbusiness = false\n",
    );
    assert_eq!(
        repo.truedoc(&["sync"]).ok().stdout.lines().next(),
        Some("created .claude/project-context.json")
    );
    assert_eq!(states(&repo), ["fresh"]);
    assert!(!repo.root.join(CODEBASE).exists());
}

#[test]
fn a_key_that_somebody_added_to_the_json_stays() {
    let repo = synced();
    repo.commit(&[(
        PROJECT,
        &repo.read(PROJECT).replacen('{', "{\n  \"ours\": 1,", 1),
    )]);
    assert_eq!(states(&repo), ["fresh"; 3]);
    repo.commit(&[("README.md", &README.replace("CSV", "TSV"))]);
    for args in [&["sync"][..], &["sync", "--force"]] {
        repo.truedoc(args).ok();
        let text = repo.read(PROJECT);
        assert!(
            text.contains("\"ours\": 1") && text.contains("TSV"),
            "{text}"
        );
    }
}
