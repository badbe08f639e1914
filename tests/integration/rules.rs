//! Tests of the rules that need more than a case under `tests/cases/` can say.

use crate::support::Repo;

const NONE: [&str; 0] = [];
const WITH_FLAG: &str = "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--dry-run')\nparser.add_argument('--output')\n";
const PROGRAM: (&str, &str) = (
    "pyproject.toml",
    "[project]\nname = \"sift\"\n[project.scripts]\nsift = \"cli:main\"\n",
);

fn without_flag() -> String {
    WITH_FLAG.replace("parser.add_argument('--dry-run')\n", "")
}

#[test]
fn code_that_left_for_another_repository_takes_its_names_along() {
    for (helpers, findings) in [(2, 1), (25, 0)] {
        let repo = Repo::with(&[
            PROGRAM,
            ("README.md", "Call `fetch_rows()`.\n"),
            ("core/rows.py", "def fetch_rows(): pass\n"),
        ]);
        (0..helpers).for_each(|number| repo.write(&format!("core/part{number}.py"), "pass\n"));
        repo.commit(&[]);
        repo.git(&["rm", "-rq", "core"]);
        repo.commit(&[]);
        assert_eq!(repo.findings().len(), findings, "{helpers}");
    }
}

#[test]
fn a_stray_nul_does_not_hide_a_source_file() {
    let repo = Repo::with(&[
        PROGRAM,
        ("README.md", "Run `sift --dry-run`.\n"),
        ("cli.py", WITH_FLAG),
    ]);
    repo.commit(&[("cli.py", &without_flag())]);
    repo.commit(&[("cli.py", &format!("{WITH_FLAG}separator = '\0'\n"))]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn only_ancestors_are_witnesses() {
    let repo = Repo::with(&[
        ("README.md", "Tides come from `tides/table.csv`.\n"),
        ("src/cli.ts", "export const level = 5;\n"),
    ]);
    repo.git(&["switch", "-qc", "other"]);
    repo.commit(&[("tides/table.csv", "1\n")]);
    repo.git(&["rm", "-rq", "tides"]);
    repo.commit(&[]);
    assert_eq!(repo.findings(), ["path README.md:1 tides/table.csv"]);
    repo.git(&["switch", "-q", "main"]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn the_commit_that_removes_a_name_is_the_one_that_is_warned() {
    let repo = Repo::with(&[
        ("README.md", "Call `greet()`.\n"),
        ("a.py", "def greet():\n    pass\n"),
    ]);
    repo.truedoc(&["install"]).ok();
    repo.commit(&[("a.py", "")])
        .says("the function `greet` no longer exists");
    assert_eq!(repo.commit(&[("b.py", "")]).text(), "");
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
    assert_eq!(repo.findings(), ["command README.md:3 gone"]);
    assert_eq!(repo.check()["skipped"][0]["path"], "package.json");
}

#[test]
fn the_report_names_the_commit_that_first_renamed_a_script() {
    let package = |name| format!(r#"{{"name": "loom", "scripts": {{"{name}": "vite"}}}}"#);
    let readme = "# Loom\n\n```sh\nnpm run dev\n```\n";
    let repo = Repo::with(&[("README.md", readme), ("package.json", &package("dev"))]);
    repo.commit(&[("package.json", &package("serve"))]);
    let commit = repo.git(&["rev-parse", "HEAD"]).stdout;
    repo.commit(&[("package.json", &package("start"))]);
    repo.truedoc(&["check"])
        .says(&format!("renamed to `start` in {}", &commit[..7]));
}

#[test]
fn a_loose_likeness_counts_only_while_the_removal_is_fresh() {
    let repo = Repo::with(&[
        (
            "README.md",
            "Pass a function such as `mix_glaze()`.\n\nOpen http://localhost:2200/docs/getting-started.\n",
        ),
        (
            "glaze.py",
            "def mix_glaze(): return '/docs/getting-started'\ndef dip(): pass\n",
        ),
    ]);
    repo.commit(&[("glaze.py", "def dip(): pass\n")]);
    (0..19).for_each(|day| _ = repo.commit(&[("log.txt", &day.to_string())]));
    assert_eq!(repo.findings().len(), 2);
    repo.commit(&[("log.txt", "done")]);
    assert_eq!(repo.findings(), NONE);
}
