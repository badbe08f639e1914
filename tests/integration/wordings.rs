//! One matrix: the same wordings through every rule. One commit makes a thing of each kind false,
//! and only the sentence around it varies.

use crate::support::Repo;

/// Each rule, and a way to name the thing that the second commit takes away or changes.
const THINGS: [(&str, &str); 16] = [
    ("link", "[it](guide/firing.md)"),
    ("anchor", "[it](#cooling)"),
    ("command", "`make prune-rows`"),
    ("path", "`tools/prune_rows.sh`"),
    ("version", "`kiln@1.4.0`"),
    (
        "license",
        "![](https://img.shields.io/badge/license-MIT-blue)",
    ),
    ("flag", "`--keep-rows`"),
    ("env", "`KILN_ROW_AGE`"),
    ("value", "`kiln --glaze salt`"),
    ("symbol", "`count_rows()`"),
    ("input", "`var.peak_heat`"),
    ("dependency", "what is built with Express"),
    ("default", "`batch_size` 250"),
    ("port", "`localhost:8123`"),
    ("product", "MySQL support"),
    ("count", "all 3 tools"),
];

/// Links and badges must be right whatever the words around them say.
const UNCONDITIONAL: [&str; 3] = ["link", "anchor", "license"];

/// A doc, a wording, and whether it says that the thing is there.
const WORDINGS: [(&str, &str, bool); 17] = [
    ("README.md", "Use X.", true),
    ("README.md", "Use X to clean up old rows.", true),
    ("README.md", "Use X to see what would happen.", true),
    ("README.md", "Use X to see which rows were changed.", true),
    ("README.md", "Use X to list deleted rows.", true),
    ("README.md", "Use X; it replaces the old way.", true),
    ("README.md", "In your project, use X.", true),
    ("README.md", "Use X, which is deprecated.", true),
    ("docs/audit.md", "Use X.", true),
    ("docs/updates.md", "Use X.", true),
    (".claude/skills/fire/SKILL.md", "Use X.", true),
    ("README.md", "Previously, you had to use X.", false),
    ("README.md", "Prior to 2.0, use X.", false),
    ("README.md", "In the future, use X.", false),
    ("README.md", "~~Use X.~~", false),
    ("README.md", "X wurde entfernt.", false),
    ("docs/audit.md", "Date: 2024-03-01\n\nUse X.", false),
];

/// These cues stand right beside a name, so the thing must be named by one.
const BESIDE_A_NAME: [&str; 4] = [
    "We no longer have X.",
    "Do not use X.",
    "X was removed.",
    "Use the new one, not X.",
];

fn reported(doc: &str, wording: &str) -> Vec<String> {
    let sentences = THINGS.map(|(_, thing)| wording.replace('X', thing));
    let code = |old: bool| {
        let removed = "p.add_argument('--keep-rows')\nage = os.environ['KILN_ROW_AGE']\ndef count_rows():\n    pass\n";
        let (size, port) = if old { (250, 8123) } else { (500, 8124) };
        let (removed, salt) = if old { (removed, ", 'salt'") } else { ("", "") };
        format!(
            "import argparse, os\np = argparse.ArgumentParser(prog='kiln')\np.add_argument('--glaze', choices=['ash', 'tin'{salt}])\n{removed}\nbatch_size = {size}\n\n\napp.run(port={port})\n"
        )
    };
    let manifest =
        |dependencies: &str| format!(r#"{{"name": "kiln", "dependencies": {{{dependencies}}}}}"#);
    let repo = Repo::with(&[
        (doc, &(sentences.join("\n\n") + "\n")),
        ("kiln.py", &code(true)),
        ("Makefile", "fire:\nprune-rows:\n"),
        ("Dockerfile", "RUN install kiln@1.4.0\n"),
        (
            "LICENSE",
            "GNU AFFERO GENERAL PUBLIC LICENSE\nVersion 3, 19 November 2007\n",
        ),
        (
            "package.json",
            &manifest(r#""express": "4", "mysql2": "3""#),
        ),
        ("tools/prune_rows.sh", "true\n"),
        ("tools/heat.sh", "heat\n"),
        ("tools/cool.sh", "cool\n"),
        ("main.tf", "variable \"peak_heat\" {}\n"),
    ]);
    repo.git(&["rm", "-q", "tools/prune_rows.sh"]);
    repo.commit(&[
        ("kiln.py", &code(false)),
        ("Makefile", "fire:\n"),
        ("main.tf", "locals {\n  peak_heat = 900\n}\n"),
        ("Dockerfile", "RUN install kiln@1.5.0\n"),
        ("package.json", &manifest("")),
    ]);
    let findings = repo.findings();
    let rules = findings
        .iter()
        .map(|finding| finding.split(' ').next().unwrap().to_owned());
    rules.collect()
}

#[test]
fn every_rule_reads_a_wording_alike() {
    let mut faults = Vec::new();
    for (doc, wording, is_stated) in WORDINGS {
        let mut expected: Vec<_> = THINGS
            .iter()
            .map(|(rule, _)| *rule)
            .filter(|rule| {
                is_stated || UNCONDITIONAL.contains(rule) && !wording.starts_with("Date")
            })
            .collect();
        // A record or a skill may well be under a licence of its own.
        let is_apart = doc.starts_with(".claude") || wording.starts_with("Date");
        expected.retain(|rule| *rule != "license" || !is_apart);
        // These two are swapped values, which bind a guide only once it has followed them.
        expected
            .retain(|rule| !matches!(*rule, "version" | "default") || !doc.starts_with("docs/"));
        let found = reported(doc, wording);
        if found != expected {
            faults.push(format!("{doc}: {wording:?} gave {found:?}"));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_rule_reads_a_cue_beside_a_name_alike() {
    for wording in BESIDE_A_NAME {
        let mut found = reported("README.md", wording);
        found.retain(|rule| {
            THINGS
                .iter()
                .any(|(other, thing)| other == rule && thing.starts_with('`'))
        });
        assert_eq!(found, [""; 0], "{wording}");
    }
}

#[test]
fn the_matrix_has_every_rule() {
    let manual = Repo::new().truedoc(&["explain", "--all"]).ok().stdout;
    let rules: Vec<_> = manual
        .lines()
        .filter_map(|line| line.strip_prefix("## "))
        .filter(|title| title.starts_with(char::is_lowercase))
        .collect();
    assert_eq!(rules, THINGS.map(|(rule, _)| rule));
}
