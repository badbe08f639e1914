//! Verdicts: `why`, the counts in JSON, and one cause shown once.

use serde_json::json;

use crate::support::Repo;

const README: &str = "\
Call `load_plan()`.
Call `save_plan()`.
We removed `drop_plan()`.
";

fn kiln() -> Repo {
    let repo = Repo::with(&[
        ("README.md", README),
        (
            "a.py",
            "def save_plan():\n    pass\n\ndef load_plan():\n    pass\n",
        ),
    ]);
    repo.commit(&[("a.py", "import os\n\ndef load_plan():\n    pass\n")]);
    repo
}

#[test]
fn why_gives_each_claim_its_verdict() {
    let output = kiln().truedoc(&["why", "README.md"]).ok();
    let lines: Vec<_> = output.stdout.lines().collect();
    assert_eq!(
        lines[0],
        "README.md:1:7: holds[symbol] `load_plan`: see a.py:3"
    );
    assert!(lines[1].starts_with(
        "README.md:2:7: refuted[symbol] `save_plan`: the function `save_plan` no longer exists"
    ));
    assert_eq!(
        lines[2],
        "README.md:3:13: unjudged[symbol] `drop_plan`: the text speaks of the past"
    );
    assert_eq!(lines[3..], ["3 claims: 1 held, 1 refuted, 1 unjudged."]);
}

#[test]
fn why_keeps_to_a_line_and_knows_of_ignores() {
    let repo = kiln();
    repo.write(".truedoc.toml", "[[ignore]]\nclaim = \"save_plan\"\n");
    let claims = repo
        .truedoc(&["why", "./README.md:2", "--format", "json"])
        .ok()
        .json()["claims"]
        .take();
    assert_eq!(claims.as_array().unwrap().len(), 1);
    assert_eq!(
        (&claims[0]["verdict"], &claims[0]["reason"]),
        (&json!("unjudged"), &json!("ignored"))
    );
    repo.truedoc(&["why", "README.md:9"])
        .ok()
        .says("No rule finds a claim there.");
}

#[test]
fn why_says_why_a_file_is_not_checked() {
    let repo = kiln();
    repo.commit(&[
        ("CHANGELOG.md", "# 1.0\n"),
        ("docs/a.md", "# A\n"),
        (".truedoc.toml", "exclude = 'docs'\n"),
    ]);
    for (path, cause) in [
        ("CHANGELOG.md", "a record"),
        ("docs/a.md", "`exclude`"),
        ("a.py", "its format"),
        ("b.md", "there is no file"),
        ("../a.md", "outside the repository"),
    ] {
        assert_eq!(repo.truedoc(&["why", path]).says(cause).code, 2);
    }
}

#[test]
fn why_shows_no_secret() {
    let code = "import os\nkey = os.environ.get('KILN_API_TOKEN', 'made-up-0123456789')\n";
    let repo = Repo::with(&[
        ("a.py", code),
        (
            "README.md",
            "- `KILN_API_TOKEN`: defaults to `made-up-0123456789`\n",
        ),
    ]);
    for format in ["human", "json"] {
        let output = repo
            .truedoc(&["why", "README.md", "--format", format])
            .ok()
            .says("KILN_API_TOKEN");
        assert!(!output.text().contains("0123456789"), "{}", output.text());
    }
}

#[test]
fn the_json_counts_what_was_checked() {
    let expected = json!({"docs": 1, "claims": 3, "held": 1, "unjudged": {"past": 1}});
    assert_eq!(kiln().check()["checked"], expected);
}

#[test]
fn one_cause_is_shown_once_with_its_places() {
    let repo = Repo::with(&[
        ("README.md", &"Call `save_plan()`.\n\n".repeat(40)),
        ("docs/api.md", "## save_plan\n"),
        ("a.py", "def save_plan():\n    pass\n"),
    ]);
    repo.commit(&[("a.py", "def store_plan():\n    pass\n")]);
    let output = repo
        .truedoc(&["check"])
        .says("also in 40 other places")
        .says("README.md:3, 5, 7")
        .says("and 29 more")
        .says("docs/api.md:1")
        .says("41 contradictions");
    assert_eq!(output.stdout.matches("warning[").count(), 1);
    assert!(output.stdout.lines().count() < 20, "{}", output.stdout);
}
