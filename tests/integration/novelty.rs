//! Which findings a change is told of.

use crate::support::Repo;

/// Commits the files, and gives what is new as `doc:line`. The work tree must give the same.
#[track_caller]
fn new_after(repo: &Repo, files: &[(&str, &str)]) -> Vec<String> {
    let since = |args: &[&str]| -> Vec<String> {
        let report = repo.truedoc(&[&["check", "--format", "json", "--since"], args].concat());
        let findings = report.json()["findings"].as_array().unwrap().clone();
        let place =
            |it: &serde_json::Value| format!("{}:{}", it["doc"].as_str().unwrap(), it["line"]);
        findings.iter().map(place).collect()
    };
    for (path, text) in files {
        repo.write(path, text);
    }
    let uncommitted = since(&["HEAD"]);
    repo.commit(&[]);
    assert_eq!(since(&["HEAD~", "--rev", "HEAD"]), uncommitted);
    uncommitted
}

const NONE: [&str; 0] = [];

fn parser(retries: u8) -> String {
    format!(
        "import argparse\np = argparse.ArgumentParser()\np.add_argument(\"--depth-limit\", default=7)\n\
        p.add_argument(\"--retry-count\", default={retries})\n"
    )
}

#[test]
fn an_old_finding_hides_no_other_with_the_same_words() {
    let readme = "# App\n\n- `--depth-limit`: how deep (default: 5)\n- `--retry-count`: how often (default: 5)\n";
    let repo = Repo::with(&[("a.py", &parser(5)), ("README.md", readme)]);
    assert_eq!(new_after(&repo, &[("a.py", &parser(9))]), ["README.md:4"]);
    assert_eq!(
        new_after(&repo, &[("a.py", &parser(8))]),
        NONE,
        "it was false before"
    );
}

#[test]
fn mending_one_line_excuses_no_other() {
    let readme = |depth, retries| {
        format!(
            "# App\n\n- `--depth-limit`: how deep (default: {depth})\n- `--retry-count`: how often (default: {retries})\n"
        )
    };
    let repo = Repo::with(&[("a.py", &parser(9)), ("README.md", &readme(5, 9))]);
    assert_eq!(
        new_after(&repo, &[("README.md", &readme(7, 5))]),
        ["README.md:4"]
    );
}

#[test]
fn one_more_copy_of_a_false_line_is_new() {
    let line = "See [the guide](gone.md).\n\n";
    let repo = Repo::with(&[("README.md", &format!("# A\n\n{line}"))]);
    let twice = format!("# A\n\nFirst [read](gone.md).\n\n{line}");
    assert_eq!(new_after(&repo, &[("README.md", &twice)]), ["README.md:3"]);
    assert_eq!(
        new_after(&repo, &[("README.md", &format!("{twice}{line}"))]),
        ["README.md:7"]
    );
    assert_eq!(new_after(&repo, &[("GUIDE.md", line)]), ["GUIDE.md:1"]);
}

#[test]
fn a_false_line_that_is_moved_or_reworded_stays_old() {
    let repo = Repo::with(&[(
        "README.md",
        "# A\n\n[One](one.md)\n\nText.\n\n[Two](two.md)\n",
    )]);
    let swapped = "# A\n\n[Two](two.md)\n\nText.\n\nNow see [the first](one.md).\n";
    assert_eq!(new_after(&repo, &[("README.md", swapped)]), NONE);
    let split = [
        ("README.md", "# A\n\nNow see [the first](one.md).\n"),
        ("GUIDE.md", "# B\n\n[Two](two.md)\n"),
    ];
    assert_eq!(new_after(&repo, &split), NONE);
    repo.git(&["rm", "-q", "GUIDE.md"]);
    assert_eq!(
        new_after(&repo, &[("USAGE.md", "Use [it](two.md).\n")]),
        NONE
    );
}

#[test]
fn a_link_that_breaks_because_its_doc_moved_is_new() {
    let text = "[Here](here.md)\n\n[Gone](gone.md)\n";
    let repo = Repo::with(&[("docs/a.md", text), ("docs/here.md", "# Here\n")]);
    repo.git(&["rm", "-q", "docs/a.md"]);
    assert_eq!(
        new_after(&repo, &[("docs/deep/a.md", text)]),
        ["docs/deep/a.md:1"]
    );
}

#[test]
fn a_line_that_loses_its_ignore_comment_or_its_folder_is_new() {
    let doc = |comment: &str, folder: &str| {
        format!("# A\n\n{comment}\n\n[Guide](guide.md)\n\n```sh\ncd {folder}\nnpm run serve\n```\n")
    };
    let ignore = "<!-- truedoc-ignore -->";
    let repo = Repo::with(&[
        ("README.md", &doc(ignore, "$APP")),
        ("api/package.json", r#"{"scripts": {"server": "node ."}}"#),
    ]);
    assert_eq!(
        new_after(&repo, &[("README.md", &doc(ignore, "api"))]),
        ["README.md:9"]
    );
    assert_eq!(
        new_after(&repo, &[("README.md", &doc("", "api"))]),
        ["README.md:5"]
    );
}

#[test]
fn the_last_use_of_a_name_that_was_declared_away_before_makes_it_new() {
    let repo = Repo::with(&[
        ("README.md", "# App\n\nCall `parse_config()` first.\n"),
        ("src/a.py", "def parse_config(): pass\n"),
        ("src/b.py", "x = 1\ny = parse_config()\n"),
    ]);
    let mut said = new_after(&repo, &[("src/a.py", "z = 1\n")]);
    said.extend(new_after(&repo, &[("src/b.py", "x = 1\n")]));
    assert_eq!(said, ["README.md:3"]);
}

#[test]
fn old_drift_that_an_unrelated_change_brings_to_light_is_not_new() {
    let reading = |name| format!("import os\nx = os.environ['{name}']\n");
    let readme = "# App\n\nSet `KILN_HEAT_LIMIT` first.\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        ("src/a.py", &reading("KILN_HEAT_LIMIT")),
    ]);
    // A doc with a line this long is skipped, and so has no findings.
    let unreadable = format!("{readme}\n{}\n", "x".repeat(600_000));
    repo.commit(&[
        ("src/a.py", &reading("KILN_TOP_HEAT")),
        ("README.md", &unreadable),
    ]);
    assert_eq!(repo.findings().len(), 0);
    assert_eq!(new_after(&repo, &[("README.md", readme)]), NONE);
    assert_eq!(repo.findings().len(), 1);
}

/// Has a false line in a doc that is skipped, until a change takes its overlong last line away.
fn with_hidden_drift(readme: &str, files: &[(&str, &str)]) -> Repo {
    let unreadable = format!("{readme}\n{}\n", "x".repeat(600_000));
    let repo = Repo::with(&[&[("README.md", unreadable.as_str())], files].concat());
    assert_eq!(repo.findings().len(), 0);
    repo
}

#[test]
fn a_row_that_is_only_padded_anew_was_not_written() {
    let table = |pad: &str| format!("# App\n\n| Page |\n|---|\n| [Guide](guide.md){pad} |\n");
    let repo = with_hidden_drift(&table(""), &[]);
    assert_eq!(new_after(&repo, &[("README.md", &table("    "))]), NONE);
    assert_eq!(repo.findings().len(), 1);
}

#[test]
fn another_line_of_the_manifest_does_not_alter_a_version() {
    let manifest =
        |name| format!("{{\n\"name\": \"{name}\",\n\"engines\": {{\"node\": \">=22\"}}\n}}\n");
    let readme = "# App\n\nRequires Node 14 or later.\n";
    let repo = with_hidden_drift(readme, &[("package.json", &manifest("kiln"))]);
    let change = [("README.md", readme), ("package.json", &manifest("oven"))];
    assert_eq!(new_after(&repo, &change), NONE);
    assert_eq!(repo.findings().len(), 1);
}

#[test]
fn a_word_that_its_file_still_has_was_not_removed() {
    let readme = "# App\n\nSee the [guide](guide.md).\n";
    let repo = with_hidden_drift(readme, &[("a.py", "guide = 1\n")]);
    let change = [("README.md", readme), ("a.py", "guide = 2\n")];
    assert_eq!(new_after(&repo, &change), NONE);
    assert_eq!(repo.findings().len(), 1);
}

#[test]
fn a_doc_that_is_moved_into_view_answers_only_for_what_the_move_broke() {
    let text = "# Firing\n\n[Cones](#conez)\n\n[Here](here.md)\n\n## Cones\n";
    let repo = Repo::with(&[("archive/a.md", text), ("archive/here.md", "# Here\n")]);
    repo.git(&["rm", "-q", "archive/a.md"]);
    assert_eq!(new_after(&repo, &[("docs/a.md", text)]), ["docs/a.md:5"]);
    assert_eq!(repo.findings().len(), 2);
}

#[test]
fn a_near_name_that_comes_later_does_not_make_old_drift_new() {
    let readme = "# App\n\nSet `KILN_HEAT_LIMITS=9`.\n";
    let repo = Repo::with(&[("README.md", readme), ("a.py", "import os\n")]);
    let code = "import os\nlimit = os.environ['KILN_HEAT_LIMIT']\n";
    assert_eq!(new_after(&repo, &[("a.py", code)]), NONE);
    assert_eq!(repo.findings().len(), 1);
}

#[test]
fn a_sibling_that_closes_a_list_does_not_make_old_drift_new() {
    let readme =
        "# App\n\n```sh\nKILN_HEAT=1\nKILN_SOAK=1\nKILN_VENT=1\nKILN_FUEL=1\nKILN_DOOR=1\n```\n";
    let reads = |names: &[&str]| {
        let lines = names
            .iter()
            .map(|it| format!("use(process.env.KILN_{it});\n"));
        lines.collect::<String>()
    };
    let repo = Repo::with(&[
        ("README.md", readme),
        ("package.json", r#"{"name": "kiln"}"#),
        ("a.js", &reads(&["HEAT"])),
    ]);
    assert_eq!(repo.findings().len(), 0);
    let code = reads(&["HEAT", "SOAK", "VENT", "FUEL"]);
    assert_eq!(new_after(&repo, &[("a.js", &code)]), NONE);
    assert_eq!(repo.findings().len(), 1);
}

#[test]
fn a_key_above_another_in_a_sample_does_not_make_it_new() {
    let reads = ["HEAT", "SOAK", "VENT", "FUEL"].map(|it| format!("use(process.env.KILN_{it});\n"));
    let sample = "KILN_HEAT=1\nKILN_DOOR=1\n";
    let repo = Repo::with(&[
        (".env.example", sample),
        ("package.json", r#"{"name": "kiln"}"#),
        ("a.js", &reads.concat()),
    ]);
    assert_eq!(repo.findings().len(), 0);
    let longer = format!("KILN_SOAK=1\nKILN_VENT=1\nKILN_FUEL=1\n{sample}");
    assert_eq!(new_after(&repo, &[(".env.example", &longer)]), NONE);
    assert_eq!(repo.findings().len(), 1);
}

#[test]
fn a_test_that_lets_go_of_a_dead_name_does_not_make_old_drift_new() {
    let repo = Repo::with(&[
        ("README.md", "Make a `GlazeMixer` first.\n"),
        ("glaze.py", "class GlazeMixer: pass\nclass Pot: pass\n"),
        ("tests/test_glaze.py", "glaze_mixer = 1\n"),
    ]);
    repo.commit(&[("glaze.py", "class Pot: pass\n")]);
    repo.commit(&[("tests/test_glaze.py", "def glazeMixer(): GlazeMixer()\n")]);
    assert_eq!(repo.findings().len(), 0);
    assert_eq!(new_after(&repo, &[("tests/test_glaze.py", "pass\n")]), NONE);
    assert_eq!(repo.findings().len(), 1);
}

/// What is new when a file lets go of `load_plan`, whose definition an earlier commit removed.
#[track_caller]
fn new_without_the_last_trace(path: &str, text: &str) -> Vec<String> {
    let repo = Repo::with(&[
        ("README.md", "# App\n\nCall `load_plan()` first.\n"),
        ("src/a.py", "def load_plan(): pass\n"),
        (path, text),
    ]);
    repo.commit(&[("src/a.py", "z = 1\n")]);
    assert_eq!(repo.findings().len(), 0, "{path}");
    let said = new_after(&repo, &[(path, "\n")]);
    assert_eq!(repo.findings().len(), 1, "{path}");
    said
}

#[test]
fn a_mere_trace_of_a_dead_name_does_not_make_old_drift_new_when_it_goes() {
    for (path, text) in [
        (
            ".github/FUNDING.yml",
            "custom:\n  - https://example.org/load_plan/1\n",
        ),
        ("src/b.py", "LOG = \"logs/load_plan.txt\"\n"),
        ("migrations/0001.py", "load_plan()\n"),
    ] {
        assert_eq!(new_without_the_last_trace(path, text), NONE, "{path}");
    }
}

#[test]
fn a_setting_that_was_the_last_use_of_a_name_makes_it_new() {
    let said = new_without_the_last_trace("jobs.yml", "nightly:\n  call: load_plan\n");
    assert_eq!(said, ["README.md:3"]);
}

#[test]
fn a_comment_that_shared_a_slip_does_not_make_it_new_when_it_goes() {
    let repo = Repo::with(&[
        ("README.md", "# App\n\nCall `load_plann()` first.\n"),
        ("src/a.py", "def load_plan(): pass\n"),
        ("src/b.py", "# See load_plann.\n"),
    ]);
    assert_eq!(repo.findings().len(), 0);
    assert_eq!(new_after(&repo, &[("src/b.py", "\n")]), NONE);
    assert_eq!(repo.findings().len(), 1);
}
