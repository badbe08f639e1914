//! Adopting truedoc on a repository that has old findings.

use serde_json::json;

use crate::hooks::{README, WARNING, loom, manifest, push, rename_script};
use crate::support::{Output, Repo};

const FILE: &str = ".truedoc-baseline";
const LINKS: &str = "# Guide\n\nSee [a](a.md).\n\nSee [b](b.md).\n\nSee [c](c.md).\n";

/// Four findings, all in a committed baseline.
fn adopted() -> Repo {
    let repo = loom();
    repo.commit(&[("docs/guide.md", LINKS)]);
    rename_script(&repo);
    let said = repo.truedoc(&["baseline"]).ok().says("holds 4 findings");
    said.says("git add .truedoc-baseline .gitattributes");
    repo.commit(&[]);
    repo
}

fn check(repo: &Repo) -> Output {
    repo.truedoc(&["check"])
}

fn entries(repo: &Repo) -> Vec<String> {
    let text = repo.read(FILE);
    let entries = text.lines().filter(|line| !line.starts_with('#'));
    entries.map(str::to_owned).collect()
}

#[test]
fn three_commands_reach_a_check_that_stays_green_once_committed() {
    let repo = loom();
    rename_script(&repo);
    repo.truedoc(&["init"]).ok().says("truedoc baseline");
    repo.truedoc(&["baseline"]).ok();
    check(&repo).ok().says("The baseline holds 1 finding");
    assert_eq!(repo.commit(&[]).text(), "");
    repo.truedoc(&["check", "--rev", "HEAD"]).ok();
    assert_eq!(push(&repo, &[]).ok().text(), "");
    let all = repo.truedoc(&["check", "--no-baseline"]).says(WARNING);
    assert_eq!(all.code, 1);
}

#[test]
fn the_file_is_sorted_and_a_second_run_changes_nothing() {
    let repo = adopted();
    assert!(entries(&repo).is_sorted());
    assert!(entries(&repo)[0].starts_with(r#"["README.md","command","dev","#));
    repo.truedoc(&["baseline"]).ok().says("0 added, 0 pruned");
    assert_eq!(repo.git(&["status", "--porcelain"]).stdout, "");
}

#[test]
fn an_entry_follows_a_moved_line_a_reworded_one_and_a_moved_doc() {
    let repo = adopted();
    repo.write("README.md", format!("Moved down.\n\n{README}"));
    repo.write("docs/guide.md", LINKS.replace("See [a]", "Read [all]"));
    check(&repo).ok();
    repo.git(&["mv", "README.md", "CONTRIBUTING.md"]);
    assert_eq!(
        repo.check()["baseline"],
        json!({"accepted": 4, "prunable": 0})
    );
    repo.truedoc(&["baseline", "--prune"]).ok();
    assert!(entries(&repo)[0].starts_with(r#"["CONTRIBUTING.md""#));
}

#[test]
fn one_more_copy_is_new_and_is_the_one_that_is_named() {
    let repo = adopted();
    repo.truedoc(&["install"]).ok();
    repo.write(
        "docs/guide.md",
        format!("First read [this](b.md).\n\n{LINKS}"),
    );
    assert_eq!(repo.findings(), ["link docs/guide.md:1 b.md"]);
    let copied = format!("See [c](c.md).\n\n{LINKS}");
    repo.commit(&[("docs/guide.md", &copied)])
        .says("docs/guide.md:1:");
    repo.commit(&[("docs/guide.md", LINKS), ("docs/other.md", LINKS)]);
    assert_eq!(repo.findings().len(), 3);
}

#[test]
fn pruning_drops_what_was_mended_keeps_remarks_and_adds_nothing() {
    let repo = adopted();
    let last = entries(&repo).pop().unwrap();
    let remark = format!("# Waits for the new site.\n{last}\n");
    repo.write(FILE, repo.read(FILE).replace(&format!("{last}\n"), &remark));
    repo.truedoc(&["fix"]).ok().says("check --no-baseline");
    check(&repo).ok().says("1 entry of the baseline can be");
    let part = repo.truedoc(&["check", "docs", "--format", "json"]).json();
    assert_eq!(part["baseline"], json!({"accepted": 3, "prunable": 0}));

    repo.write("docs/new.md", "See [d](d.md).\n");
    let said = repo.truedoc(&["baseline", "--prune"]).ok();
    said.says("holds 3 findings: 0 added, 1 pruned");
    assert!(repo.read(FILE).ends_with(&remark));
    assert_eq!(repo.findings(), ["link docs/new.md:1 d.md"]);
}

#[test]
fn what_a_check_could_not_have_found_is_never_pruned() {
    let repo = adopted();
    repo.write(".truedoc.toml", "[rules]\nlink = false\n");
    repo.truedoc(&["baseline", "--prune"]).ok().says("0 pruned");
    repo.write(".truedoc.toml", "");
    repo.write("package.json", "{");
    assert_eq!(repo.check()["baseline"]["prunable"], 0);
    let refused = repo.truedoc(&["baseline", "--prune"]);
    assert_eq!(refused.says("package.json is broken").code, 2);
    assert_eq!(entries(&repo).len(), 4);

    repo.git(&["clone", "-q", "--no-local", "--depth=1", ".", "../thin"]);
    let thin = repo.at("../thin");
    thin.write("README.md", "# Loom\n");
    assert_eq!(thin.check()["baseline"]["prunable"], 0);
    let refused = thin.truedoc(&["baseline", "--prune"]);
    assert_eq!(refused.says("lacks history").code, 2);
    thin.truedoc(&["baseline"]).ok().says("holds 4 findings");
}

#[test]
fn branches_that_change_neighbouring_entries_merge() {
    let repo = adopted();
    let mend = |page: &str, new_doc: &str| {
        repo.write(page, "# Here\n");
        repo.write(new_doc, "See [z](z.md).\n");
        repo.truedoc(&["baseline"]).ok().says("1 added, 1 pruned");
        repo.commit(&[]);
    };
    repo.git(&["checkout", "-q", "-b", "side"]);
    mend("docs/a.md", "docs/x.md");
    repo.git(&["checkout", "-q", "main"]);
    mend("docs/b.md", "docs/y.md");
    repo.git(&["merge", "-q", "side"]);
    check(&repo).ok();
    repo.truedoc(&["baseline", "--prune"]).ok();
    assert_eq!(entries(&repo).len(), 4);
}

#[test]
fn a_damaged_baseline_is_an_error_that_names_its_line_and_loses_nothing() {
    let repo = adopted();
    let whole = repo.read(FILE);
    let damages = [
        (whole[..whole.len() - 9].to_owned(), ":5: an entry is"),
        (format!("<<<<<<< HEAD\n{whole}"), ":1: a merge left"),
        ("\0\0\0".to_owned(), "truedoc-baseline"),
    ];
    for (text, words) in damages {
        repo.write(FILE, &text);
        for command in [&["check"][..], &["baseline"], &["baseline", "--prune"]] {
            assert_eq!(repo.truedoc(command).says(words).code, 2);
        }
        assert_eq!(repo.read(FILE), text);
    }
}

#[test]
fn a_damaged_baseline_does_not_switch_a_strict_hook_off() {
    let repo = loom();
    repo.truedoc(&["install"]).ok();
    repo.commit(&[(".truedoc.toml", "strict = true\n"), (FILE, "oops\n")]);
    rename_script(&repo);
    assert_ne!(push(&repo, &[]).says("baseline was not used").code, 0);
}

#[test]
fn it_reads_alike_as_people_save_it() {
    let repo = adopted();
    let text = format!("\u{feff}{}", repo.read(FILE).replace('\n', "\r\n"));
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide, text.into_bytes()] {
        repo.write(FILE, bytes);
        check(&repo).ok();
    }
    repo.write("docs/a.md", "# A\n");
    repo.truedoc(&["baseline", "--prune"]).ok().says("1 pruned");
    assert!(repo.read(FILE).ends_with("\r\n"));
}

#[test]
fn an_agent_still_hears_of_false_lines_in_its_own_files() {
    let repo = Repo::with(&[
        ("README.md", README),
        ("CLAUDE.md", README),
        ("package.json", &manifest("dev")),
    ]);
    rename_script(&repo);
    repo.truedoc(&["baseline"]).ok();
    let said = repo.truedoc(&["hook", "session-start"]).ok();
    assert!(!said.says("CLAUDE.md:6").stdout.contains("README.md"));
}

#[test]
fn a_name_in_the_baseline_does_not_pass_for_code() {
    let repo = Repo::with(&[
        ("README.md", "Call `load_plan()`.\n"),
        ("plans.py", "def load_plan(): pass\n"),
    ]);
    repo.commit(&[("plans.py", "LIMIT = 1\n")]);
    repo.truedoc(&["baseline"]).ok();
    repo.commit(&[]);
    assert_eq!(
        repo.check()["baseline"],
        json!({"accepted": 1, "prunable": 0})
    );
}

#[test]
fn a_clean_repository_gets_no_file() {
    let repo = loom();
    repo.truedoc(&["baseline"])
        .ok()
        .says("no baseline is needed");
    assert_eq!(repo.git(&["status", "--porcelain"]).stdout, "");
}
