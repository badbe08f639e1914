//! `fix`, and files as people really save them.

use std::fs;

use crate::support::Repo;

const DOC: &str = "# Café\n\nÉté, `docs/Usage.md`:\t[one](docs/Usage.md) [two](gone.md)\n\nand [again](docs/Usage.md#top)";

fn encodings(text: &str) -> [Vec<u8>; 6] {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    [
        text.into(),
        crlf.clone().into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(|latin| latin as u8).collect(),
    ]
}

#[test]
fn every_encoding_gives_the_same_findings_and_keeps_its_other_bytes() {
    let doc = DOC.replace("`docs/Usage.md`", "\"(docs/Usage.md\\)\"");
    let fixed = doc.replace("docs/Usage", "docs/usage");
    let mut reports = Vec::new();
    for (before, after) in encodings(&doc).iter().zip(encodings(&fixed)) {
        let repo = Repo::with(&[("docs/usage.md", "")]);
        repo.write("readme.md", before);
        reports.push(repo.check());
        repo.truedoc(&["fix"]).ok().says("fixed 3 findings; 1 left");
        assert_eq!(fs::read(repo.root.join("readme.md")).unwrap(), after);
    }
    assert!(reports.iter().all(|report| *report == reports[0]));
}

#[test]
fn a_dry_run_shows_the_diff_and_changes_nothing() {
    let repo = Repo::with(&[("README.md", DOC), ("docs/usage.md", "")]);
    repo.truedoc(&["fix", "--dry-run"])
        .ok()
        .says("--- a/README.md")
        .says("+and [again](docs/usage.md#top)");
    assert_eq!(repo.read("README.md"), DOC);
}

#[test]
fn an_ambiguous_near_miss_is_not_applied() {
    let repo = Repo::with(&[
        ("README.md", "[a](docs/usagy.md)\n"),
        ("docs/usage.md", ""),
        ("docs/usaga.md", ""),
    ]);
    repo.truedoc(&["fix"]).ok().says("fixed 0 findings; 1 left");
}

#[test]
fn a_line_that_changed_since_the_commit_is_left_alone() {
    let repo = Repo::with(&[("README.md", "[a](docs/Usage.md)\n"), ("docs/usage.md", "")]);
    repo.write("README.md", "Rewritten, at some length.\n");
    repo.truedoc(&["fix", "--rev", "HEAD"])
        .ok()
        .says("was not fixed");
    assert_eq!(repo.read("README.md"), "Rewritten, at some length.\n");
}
