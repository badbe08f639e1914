//! What people, editors and CI read.

use std::process::Stdio;

use serde_json::json;

use crate::hooks::{README, loom, rename_script};
use crate::support::{BINARY, Repo, finish};

fn drifted() -> Repo {
    let repo = loom();
    rename_script(&repo);
    repo
}

#[test]
fn json_keeps_its_contract() {
    let repo = drifted();
    let report = repo.check();
    let commit = repo.git(&["rev-parse", "HEAD"]).stdout;
    let expected = json!({
        "rule": "command", "doc": "README.md", "line": 6, "column": 9, "claim": "dev", "witness": "history",
        "evidence": [{"path": "package.json", "line": 4, "commit": commit.trim()}], "suggestion": "start",
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&report["findings"][0][key], value, "{key}");
    }
    assert_eq!(
        (&report["schema"], &report["skipped"]),
        (&json!(1), &json!([]))
    );
    assert_eq!(
        report["context"][0],
        json!({"path": ".claude/project-context.json", "state": "absent"})
    );
}

#[test]
fn short_and_github_give_a_line_each() {
    let repo = drifted();
    let print = |format: &str| repo.truedoc(&["check", "--format", format]).stdout;
    assert!(print("short").starts_with("README.md:6:9: warning[command]: "));
    assert!(
        print("github").starts_with(
            "::warning file=README.md,line=6,col=9,endColumn=12,title=truedoc command::"
        )
    );
    assert_eq!(
        [print("short"), print("github")].map(|text| text.lines().count()),
        [1, 1]
    );
}

#[test]
fn sarif_relates_the_evidence_and_its_fingerprint_survives_a_move() {
    let repo = drifted();
    let result =
        || repo.truedoc(&["check", "--format", "sarif"]).json()["runs"][0]["results"][0].clone();
    let before = result();
    assert_eq!(
        before["relatedLocations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "package.json"
    );
    repo.write("README.md", format!("Moved down.\n\n{README}"));
    assert_ne!(result()["locations"], before["locations"]);
    assert_eq!(
        result()["partialFingerprints"],
        before["partialFingerprints"]
    );
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let repo = drifted();
    let is_coloured = |flag: &str, variables: &[&str]| {
        let mut command = repo.command(BINARY);
        command
            .args(["check", "--color", flag])
            .envs(variables.iter().map(|name| (name, "1")));
        finish(&mut command, "").stdout.contains('\x1b')
    };
    assert!(!is_coloured("auto", &[]));
    assert!(is_coloured("auto", &["CLICOLOR_FORCE"]));
    assert!(!is_coloured("auto", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(is_coloured("always", &["NO_COLOR"]));
    assert!(!is_coloured("never", &["CLICOLOR_FORCE"]));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let repo = loom();
    let done = repo
        .command(BINARY)
        .arg("context")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((done.status.code(), done.stderr.len()), (Some(0), 0));
}

#[test]
fn the_rules_page_is_current() {
    let page = Repo::new().truedoc(&["explain", "--all"]).ok().stdout;
    let stored = include_str!("../../docs/rules.md").replace("\r\n", "\n");
    assert!(
        page == stored,
        "run `cargo run -- explain --all > docs/rules.md`"
    );
}

#[test]
fn explain_and_completions_need_no_repository() {
    let outside = Repo::new().at("..");
    outside
        .truedoc(&["explain", "anchor"])
        .ok()
        .says("a heading that its page does not have");
    assert_eq!(
        outside
            .truedoc(&["explain", "anker"])
            .says("the rules are link, anchor")
            .code,
        2
    );
    outside
        .truedoc(&["completions", "bash"])
        .ok()
        .says("--since");
}

#[test]
fn sarif_has_what_code_scanning_reads() {
    let log = drifted().truedoc(&["check", "--format", "sarif"]).json();
    let run = &log["runs"][0];
    for rule in run["tool"]["driver"]["rules"].as_array().unwrap() {
        assert!(rule["fullDescription"]["text"].is_string() && rule["help"]["text"].is_string());
    }
    let result = &run["results"][0];
    let region = &result["locations"][0]["physicalLocation"]["region"];
    assert_eq!(region["endLine"], 6);
    assert!(result["partialFingerprints"]["primaryLocationLineHash"].is_string());
    let link = format!("[package.json:4]({})", result["relatedLocations"][0]["id"]);
    assert!(result["message"]["text"].as_str().unwrap().contains(&link));
}
