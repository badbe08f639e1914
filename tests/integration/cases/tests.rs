//! The runner itself: a wrong or malformed case must fail, and at the right line.

use super::{Failure, parse, run};
use crate::support::BINARY;

const CASE: &str = "# A moved page

```md README.md
[Setup](a.md)
^ link `a.md` history b.md@2 -> `b.md`
```

```md a.md
# Setup
```

---

> move a.md b.md
";

fn failures(text: &str, binary: &str) -> String {
    let failures = match parse::cases(text) {
        Ok(cases) => run::failures(&cases[0], binary),
        Err(failure) => vec![failure],
    };
    let describe = |it: &Failure| format!("{}: {}\n", it.source, it.text);
    failures.iter().map(describe).collect()
}

#[track_caller]
fn fails(old: &str, new: &str, words: &str) {
    let said = failures(&CASE.replace(old, new), BINARY);
    assert!(said.contains(words), "with {new:?}:\n{said}");
}

#[test]
fn every_part_of_a_finding_is_compared() {
    assert_eq!(failures(CASE, BINARY), "");
    for (old, new) in [
        ("link", "path"),
        ("`a.md`", "`a`"),
        ("history", "near-miss"),
        ("b.md@2", "b.md:1@2"),
        ("@2", "@1"),
        (" -> `b.md`", ""),
        ("->", "column 1 ->"),
        ("->", "says `no such words` ->"),
        ("->", "guess `c.md` ->"),
    ] {
        fails(old, new, "5: commit 2 of 2: missing");
    }
}

#[test]
fn a_false_alarm_fails_in_any_commit() {
    fails("(a.md)", "(a.md) [More](c.md)", "4: commit 1 of 2: found");
    fails("^ link", "^ quiet\n^ link", "5: commit 2 of 2: not quiet");
}

#[test]
fn since_and_fix_are_compared() {
    let step = "a.md b.md\n";
    let later = "a.md b.md\n\n---\n\n> since\n";
    fails(step, later, "5: commit 3 of 3 with --since: missing");
    fails(step, "a.md b.md\n> fix\n", "3: README.md after fix");
}

#[test]
fn a_malformed_case_fails() {
    for (old, new, words) in [
        ("# A moved page", "", "3: a case starts with a heading"),
        ("md README.md", "README.md", "3: a block needs a language"),
        ("md README.md", "md ../README.md", "3: ../README.md is not"),
        ("# Setup\n```", "", "8: the block is not closed"),
        ("^ link", "link", "1: the case expects nothing"),
        (" b.md@2", "", "5: a finding needs evidence"),
        ("> move", "> rename", "14: the steps are"),
        ("move a.md", "move c.md", "14: there is no c.md"),
        ("---", "^ quiet", "12: this line would be taken for prose"),
        ("^ link", "^ at 2,3: link", "5: this is never checked"),
        ("->", "old ->", "5: this is never checked"),
        ("md a.md", "md a.md README.md", "5: this is never checked"),
    ] {
        fails(old, new, words);
    }
}

#[cfg(unix)]
#[test]
fn a_reason_is_asked_of_why() {
    use crate::support::Repo;

    let home = Repo::new();
    let script = r#"#!/bin/sh
[ "$1 $2" = "why README.md:1" ] || exec echo '{"findings": []}'
echo '{"claims": [{"rule": "flag", "claim": "--a", "verdict": "holds", "reason": null},
                  {"rule": "flag", "claim": "--b", "verdict": "unjudged", "reason": "past"}]}'
"#;
    // Written by another process: a file that this one has had open may be busy when it is run.
    home.write("script", script);
    home.run("install", &["script", "truedoc"]).ok();
    let binary = home.root.join("truedoc");
    let passes = |reason: &str| {
        let case = format!("# A\n```md README.md\nText.\n^ quiet: {reason}\n```\n");
        failures(&case, binary.to_str().unwrap()).is_empty()
    };
    assert_eq!(["holds", "past", "past `--b`"].map(passes), [true; 3]);
    assert_eq!(["example", "past `--a`"].map(passes), [false; 2]);
}
