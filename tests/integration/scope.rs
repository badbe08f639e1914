//! Keeping `check` and `fix` to some docs, rules or one change; guesses; and `ignore` entries.

use serde_json::Value;

use crate::support::Repo;

const README: &str = "Run `npm run dev`. See [use](docs/Usage.md).\n";
const GUIDE: &str = "See [use](Usage.md).\n";

/// The links were always wrong, and the last commit renamed the script.
fn kiln() -> Repo {
    let repo = Repo::with(&[
        ("README.md", README),
        ("docs/guide.md", GUIDE),
        ("docs/usage.md", "# Use\n"),
        ("CHANGELOG.md", "# Changes\n"),
        (
            "package.json",
            r#"{"private": true, "scripts": {"dev": "vite"}}"#,
        ),
    ]);
    repo.commit(&[(
        "package.json",
        r#"{"private": true, "scripts": {"start": "vite"}}"#,
    )]);
    repo
}

fn check(repo: &Repo, args: &[&str]) -> Value {
    repo.truedoc(&[&["check", "--format", "json"], args].concat())
        .json()
}

fn places(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    let place = |it: &Value| format!("{} {}", it["rule"], it["doc"]).replace('"', "");
    findings.map(place).collect()
}

#[test]
fn check_keeps_to_paths_and_rules() {
    let repo = kiln();
    for source in [&[][..], &["--rev", "HEAD"]] {
        let found = |args: &[&str]| places(&check(&repo, &[source, args].concat()));
        assert_eq!(found(&[]).len(), 3);
        assert_eq!(found(&["docs/"]), ["link docs/guide.md"]);
        assert_eq!(found(&["--rule", "command"]), ["command README.md"]);
        assert_eq!(
            found(&["./README.md", "--rule", "link,path"]),
            ["link README.md"]
        );
    }
    assert_eq!(check(&repo, &["docs"])["checked"]["docs"], 2);
    repo.truedoc(&["check", "docs/usage.md"]).ok();
}

#[test]
fn a_path_counts_from_the_current_folder_or_from_the_root() {
    let repo = kiln();
    let whole = repo.root.join("docs/guide.md");
    for path in ["guide.md", ".", "docs/guide.md", whole.to_str().unwrap()] {
        let report = check(&repo, &["-C", "docs", path]);
        assert_eq!(places(&report), ["link docs/guide.md"], "{path}");
    }
}

#[test]
fn a_path_or_a_rule_that_selects_nothing_is_named() {
    let repo = kiln();
    let says = |args: &[&str], words| repo.truedoc(args).says(words).code;
    assert_eq!(says(&["check", "gide.md"], "there is no file gide.md"), 2);
    assert_eq!(says(&["check", "../x.md"], "outside the repository"), 2);
    assert_eq!(says(&["fix", "--rule", "lnk"], "link"), 2);
    assert_eq!(says(&["check", "CHANGELOG.md"], "is not checked"), 0);
}

#[test]
fn fix_keeps_to_one_change_or_one_doc() {
    let repo = kiln();
    repo.truedoc(&["fix", "--since", "HEAD^"]).ok();
    assert_eq!(repo.read("README.md"), README.replace("dev", "start"));
    assert_eq!(repo.read("docs/guide.md"), GUIDE);
    repo.truedoc(&["fix", "docs"]).ok();
    assert_eq!(places(&repo.check()), ["link README.md"]);
}

#[test]
fn a_guess_is_shown_and_is_written_only_when_asked() {
    let doc = "Run `npm run watch`.\n";
    let manifest = |script| format!("{{\"private\": true, \"scripts\": {{\n  {script}\n}}}}");
    let repo = Repo::with(&[
        ("AGENTS.md", doc),
        ("package.json", &manifest(r#""watch": "tsup --watch""#)),
    ]);
    repo.commit(&[("package.json", &manifest(r#""dev": "node server.js""#))]);
    let finding = &repo.check()["findings"][0];
    assert_eq!(
        (&finding["suggestion"], finding["guess"].as_str()),
        (&Value::Null, Some("dev"))
    );
    repo.truedoc(&["check"]).says("it may be `dev`");
    let told = repo.sh("echo '{\"cwd\": \".\"}' | truedoc hook session-start");
    assert!(!told.says("no longer exists").text().contains("right text"));

    repo.truedoc(&["fix"])
        .ok()
        .says("`--guesses` has a likely edit for 1");
    assert_eq!(repo.read("AGENTS.md"), doc);
    repo.truedoc(&["fix", "--guesses"]).ok();
    assert_eq!(repo.read("AGENTS.md"), "Run `npm run dev`.\n");
}

#[test]
fn an_edit_that_would_leave_its_line_false_is_not_made() {
    let doc = "See [the cones](old.md#cones).\n";
    let page = "# Firing\n\nHeat the kiln slowly.\n";
    let repo = Repo::with(&[("README.md", doc), ("old.md", page)]);
    repo.git(&["mv", "old.md", "new.md"]).ok();
    repo.commit(&[]);
    repo.truedoc(&["fix"])
        .ok()
        .says("README.md:1 was not fixed, since after the edit");
    assert_eq!(repo.read("README.md"), doc);
}

#[test]
fn an_ignore_may_give_a_pattern_and_one_that_covers_nothing_is_noted() {
    let repo = kiln();
    let entries = "[[ignore]]\npattern = '(?i)usage\\.md$'\n\n[[ignore]]\nclaim = \"dev\"\n";
    repo.commit(&[(".truedoc.toml", entries)]);
    assert_eq!(repo.check()["notes"], Value::Array(Vec::new()));

    repo.commit(&[("README.md", "Run `npm start`.\n")]);
    let note = ".truedoc.toml:4: the `ignore` entry for `dev` covers no finding";
    repo.truedoc(&["check"]).ok().says(note);
    assert_eq!(repo.check()["notes"][0]["rule"], "unused-ignore");
    assert_eq!(check(&repo, &["--since", "HEAD^"])["notes"][0], Value::Null);

    repo.write(".truedoc.toml", "ignore = [{ pattern = '*.md' }]\n");
    let output = repo
        .truedoc(&["check"])
        .says(".truedoc.toml:1: `pattern` is a regular expression");
    assert_eq!(output.code, 2);
}
