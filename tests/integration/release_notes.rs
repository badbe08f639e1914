//! The settings in `.changelog.yaml`, and the project context of a repository without docs.

use serde_json::{Value, json};

use crate::project_context::{GUIDE, README, configured, keys, of_readme};
use crate::support::Repo;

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
