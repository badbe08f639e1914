//! `check` says how much it read, and what it could not.

use crate::hooks::{README, loom, manifest};
use crate::support::Repo;

fn last_line(repo: &Repo) -> String {
    let said = repo.truedoc(&["check"]).ok().stdout;
    said.lines().last().unwrap().to_owned()
}

/// Each entry as `kind path`.
fn unread(repo: &Repo) -> Vec<String> {
    let report = repo.check();
    let entries = report["unread"].as_array().unwrap().iter();
    let describe = |it: &serde_json::Value| {
        assert!(it["reason"].is_string());
        format!("{} {}", it["kind"], it["path"]).replace('"', "")
    };
    entries.map(describe).collect()
}

#[test]
fn a_check_that_read_everything_ends_with_its_counts() {
    let repo = loom();
    assert_eq!(last_line(&repo), "Read 1 doc with 1 claim.");
    assert_eq!(unread(&repo), [""; 0]);
}

#[test]
fn docs_in_other_formats_are_named_only_at_the_usual_places() {
    let repo = loom();
    repo.commit(&[
        ("manual.odt", "PK"),
        ("docs/a.texi", "@node Top"),
        ("docs/b.TEXI", "@node Top"),
        ("docs/robots.txt", "User-agent: *"),
        ("docs/drafts/c.odt", "PK"),
        ("CHANGELOG.org", "* 1.0"),
        ("tests/fixtures/letter.odt", "PK"),
        (".truedoc.toml", "exclude = 'docs/drafts'"),
    ]);
    assert_eq!(
        unread(&repo),
        [
            "format manual.odt",
            "format docs/a.texi",
            "format docs/b.TEXI"
        ]
    );
    assert!(last_line(&repo).ends_with("Not read: `manual.odt`; 2 `.texi` docs."));
    let said = repo.truedoc(&["check", "README.md"]).ok().stdout;
    assert!(!said.contains("Not read"), "{said}");
}

#[test]
fn pages_of_html_count_where_they_are_most_of_the_docs() {
    let repo = loom();
    repo.commit(&[("docs/index.html", "<p>Hello")]);
    assert_eq!(unread(&repo), [""; 0]);
    repo.commit(&[("docs/usage.html", "<p>Run it")]);
    assert!(last_line(&repo).ends_with("Not read: 2 `.html` docs."));
}

#[test]
fn only_the_main_language_is_named() {
    let repo = Repo::with(&[
        ("README.md", "# Pay\n"),
        ("src/pay.cob", "PROGRAM-ID. PAY."),
        ("tools/build.py", "pass"),
    ]);
    assert_eq!(unread(&repo), [""; 0]);
    repo.commit(&[("src/tax.cob", "PROGRAM-ID. TAX.")]);
    assert_eq!(unread(&repo), ["language ."]);
    assert!(last_line(&repo).contains("the `.cob` code"));
}

#[test]
fn a_shallow_history_is_named_until_it_is_fetched() {
    let repo = loom();
    repo.commit(&[("package.json", &(manifest("dev") + "\n"))]);
    repo.git(&["clone", "-q", "--no-local", "--depth=1", ".", "../thin"]);
    let thin = repo.at("../thin");
    let at_head = || thin.truedoc(&["check", "--rev", "HEAD"]).ok().stdout;
    assert_eq!(unread(&thin), ["history ."]);
    assert!(at_head().ends_with("the history that this shallow clone lacks.\n"));
    thin.git(&["fetch", "-q", "--unshallow"]);
    assert!(!at_head().contains("Not read"));
}

#[test]
fn a_glob_that_matches_nothing_readable_is_a_warning_in_every_format() {
    let repo = Repo::with(&[
        ("guide/start.md", README),
        ("handbook/all.odt", "PK"),
        (
            ".truedoc.toml",
            "docs = ['guide', 'handbook', 'giude/*.md']",
        ),
    ]);
    assert_eq!(
        unread(&repo),
        [
            "format handbook/all.odt",
            "glob .truedoc.toml",
            "glob .truedoc.toml"
        ]
    );
    for format in ["human", "short", "github", "markdown", "sarif"] {
        let said = repo.truedoc(&["check", "--format", format]).ok();
        let said = said.says("warning").says("glob `handbook` matches no doc");
        assert!(!said.says("`giude/*.md`").stdout.contains("`guide`"));
    }
}
