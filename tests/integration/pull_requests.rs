//! What a pull request is told: annotations on both sides, and a summary with a patch.

use crate::hooks::{README, loom, manifest, rename_script};
use crate::support::{Repo, finish};

fn since_parent(repo: &Repo, format: &str) -> String {
    let said = repo.truedoc(&["check", "--since", "HEAD^", "--format", format]);
    assert_eq!(said.code, 1, "{}", said.text());
    said.stdout
}

/// Each annotation's `file=…,line=…`.
fn annotated(repo: &Repo) -> Vec<String> {
    let place = |line: &str| {
        let properties = line.strip_prefix("::warning ").unwrap().split(',');
        let place = properties.take_while(|it| it.starts_with("file=") || it.starts_with("line="));
        place.collect::<Vec<_>>().join(",")
    };
    since_parent(repo, "github").lines().map(place).collect()
}

/// Applies a summary's patch with git.
fn apply(repo: &Repo, summary: &str) {
    let (before, rest) = summary.split_once("diff\n").expect(summary);
    let fence = before.rsplit('\n').next().unwrap();
    let (patch, _) = rest.split_once(&format!("\n{fence}\n")).unwrap();
    finish(repo.command("git").arg("apply"), &format!("{patch}\n")).ok();
}

#[test]
fn the_changed_line_is_annotated_once_and_before_its_docs() {
    let repo = loom();
    repo.commit(&[("CONTRIBUTING.md", README)]);
    rename_script(&repo);
    assert_eq!(
        annotated(&repo),
        [
            "file=package.json,line=4",
            "file=CONTRIBUTING.md,line=6",
            "file=README.md,line=6"
        ]
    );
    let words = "::this change makes CONTRIBUTING.md:6, README.md:6 false: the script `dev`";
    assert!(since_parent(&repo, "github").contains(words));
}

#[test]
fn a_removal_is_annotated_at_its_gap_and_a_deleted_file_as_a_whole() {
    let kept = "import os\n\ndef keep_plan(): pass\n\n";
    let repo = Repo::with(&[
        ("README.md", "Call `load_plan()`.\n\nSee [it](notes.txt).\n"),
        ("notes.txt", "Soon.\n"),
        (
            "plans.py",
            &format!("{kept}def load_plan():\n    return 1\nLIMIT = 2\n"),
        ),
    ]);
    repo.git(&["rm", "-q", "notes.txt"]);
    repo.commit(&[("plans.py", &format!("# Plans.\n{kept}LIMIT = 2\n"))]);
    assert_eq!(
        annotated(&repo)[..2],
        ["file=notes.txt", "file=plans.py,line=6"]
    );
}

#[test]
fn a_swapped_value_is_annotated_on_its_own_line() {
    let code = |port| {
        format!("import os\nPORT = os.environ.get(\n    'LOOM_WORKERS',\n    '{port}',\n)\n")
    };
    let table = "| Variable | Default |\n|-|-|\n| `LOOM_WORKERS` | `12` |\n";
    let repo = Repo::with(&[("README.md", table), ("app.py", &code(12))]);
    repo.commit(&[("app.py", &code(16))]);
    assert_eq!(annotated(&repo)[0], "file=app.py,line=4");
}

#[test]
fn code_is_not_blamed_for_a_line_that_was_written_false() {
    let repo = loom();
    repo.commit(&[
        ("README.md", &README.replace("dev", "devv")),
        ("package.json", &manifest("dev").replace("loom", "weaver")),
    ]);
    assert_eq!(annotated(&repo), ["file=README.md,line=6"]);
}

#[test]
fn the_summary_cites_both_sides_and_its_patch_does_what_fix_does() {
    let repo = loom();
    let twice = "Run `npm run dev`, or\t`npm run dev`.\nThen `npm run dev`.\n\n\n\n`npm run dev`";
    repo.commit(&[
        ("docs/read me/README.md", twice),
        ("CONTRIBUTING.md", &README.replace('\n', "\r\n")),
    ]);
    rename_script(&repo);
    let summary = since_parent(&repo, "markdown");
    for words in [
        "**6 contradictions.**",
        "`README.md:6`",
        "Change: `package.json:4`",
    ] {
        assert!(summary.contains(words), "{summary}");
    }
    apply(&repo, &summary);
    let patched = repo.git(&["diff"]).stdout;
    repo.git(&["checkout", "-q", "."]);
    repo.truedoc(&["fix"]).ok().says("fixed 6");
    assert_eq!(repo.git(&["diff"]).stdout, patched);
}

#[test]
fn an_edit_beside_a_secret_or_a_runners_command_is_left_out_of_the_patch() {
    let repo = loom();
    repo.commit(&[
        (
            "AGENTS.md",
            "```sh\nexport API_TOKEN=made-up-SEKRET-1\nnpm run dev\n```\n",
        ),
        ("CONTRIBUTING.md", "::error::Stop\nRun `npm run dev`.\n"),
    ]);
    rename_script(&repo);
    let summary = since_parent(&repo, "markdown");
    assert!(summary.contains("all but 2 of them"), "{summary}");
    assert!(!summary.contains("SEKRET") && !summary.contains("::error"));
    apply(&repo, &summary);
    assert_eq!(repo.findings().len(), 2);
}

#[test]
fn a_clean_summary_is_three_lines() {
    let said = loom().truedoc(&["check", "--format", "markdown"]).ok();
    assert_eq!(
        said.stdout,
        "## truedoc\n\n**No contradictions.**\n\nRead 1 doc with 1 claim.\n"
    );
}
