//! Harmless changes leave the files alone, and a changed fact shows in a line or two.

use crate::support::Repo;

const FILE: &str = ".claude/_extracted-codebase.md";

fn synced(files: &[(&str, &str)]) -> Repo {
    let repo = Repo::with(files);
    repo.truedoc(&["init", "--claude"]).ok();
    repo.commit(&[]);
    repo
}

/// The lines that `sync` adds to the codebase file and takes from it.
fn changed_lines(repo: &Repo) -> Vec<String> {
    repo.truedoc(&["sync"]).ok();
    let diff = repo.git(&["diff", "-U0", FILE]).stdout;
    let lines = diff
        .lines()
        .skip(4)
        .filter(|line| line.starts_with(['+', '-']));
    lines.map(str::to_owned).collect()
}

#[test]
fn a_cited_file_may_move() {
    let schema = "enum Role {\n  ADMIN\n  CLERK\n}\nmodel User {\n  id Int @id\n  role Role\n}\n";
    let routes =
        "import express from 'express';\nrouter.get('/a', list);\nrouter.get('/b', list);\n";
    let repo = synced(&[
        ("db/schema.prisma", schema),
        ("shop.js", routes),
        ("LICENSE", "Apache License, Version 2.0\n"),
    ]);
    repo.git(&["mv", "db", "the (old) store"]);
    repo.git(&["mv", "LICENSE", "LICENSE.txt"]);
    assert_eq!(repo.commit(&[]).text(), "");
    repo.truedoc(&["check"]).ok();
}

#[test]
fn a_makefile_may_be_split() {
    let repo = synced(&[("Makefile", "build:\n\ttrue\ntest:\n\ttrue\nlint:\n\ttrue\n")]);
    repo.commit(&[
        ("Makefile", "include make/*.mk\nlint:\n\ttrue\n"),
        ("make/main.mk", "test:\n\ttrue\nbuild:\n\ttrue\n"),
    ]);
    repo.truedoc(&["check"]).ok();
}

#[test]
fn a_new_entry_pushes_no_other_out_of_a_capped_list() {
    let job = |name: &str| format!("class {name}Job < ApplicationJob\nend\n");
    let jobs: String = ('B'..='M')
        .map(|letter| job(&format!("Mix{letter}")))
        .collect();
    let repo = synced(&[("jobs.rb", &jobs)]);
    repo.commit(&[("jobs.rb", &(jobs.clone() + &job("A")))]);
    repo.truedoc(&["check"]).ok();
    assert_eq!(changed_lines(&repo), [""; 0]);

    // An entry goes when its job does, and that makes room.
    repo.commit(&[("jobs.rb", &(jobs.replace(&job("MixK"), "") + &job("A")))]);
    assert_eq!(
        changed_lines(&repo),
        [
            "+  - Job: `AJob` [found: jobs.rb:23]",
            "-  - Job: `MixKJob` [found: jobs.rb:19]"
        ]
    );
    assert!(!repo.read(FILE).contains("minor"));
    assert!(!repo.read(FILE).contains("spare"));
}

#[test]
fn core_entities_come_first_and_are_not_ranked_again() {
    let table = |name: &str, parent: &str| {
        format!("CREATE TABLE {name} (id INT REFERENCES {parent} (id));\n")
    };
    let schema = [
        table("zones", "x"),
        table("bins", "zones"),
        table("cups", "zones"),
        table("dots", "cups"),
    ]
    .concat();
    let repo = synced(&[("schema.sql", &schema)]);
    assert!(
        repo.read(FILE)
            .contains("## Data model\n\n- Entity `zones`")
    );
    repo.commit(&[("schema.sql", &(schema + &table("eggs", "cups")))]);
    assert_eq!(changed_lines(&repo).len(), 1);
}

#[test]
fn locales_take_one_line() {
    let repo = synced(&[
        ("i18n/de.json", "{}"),
        ("i18n/en.json", "{}"),
        ("i18n/fr.json", "{}"),
    ]);
    assert!(
        repo.read(FILE)
            .contains("  - Locales: `de`, `en`, `fr` [found: i18n/en.json:1]\n")
    );
}

#[test]
fn a_new_feature_is_shown_as_one_line() {
    let readme = "# Kiln\n\nA planner.\n\n## Features\n\n- Shelves\n";
    let repo = synced(&[("README.md", readme)]);
    let said = repo
        .commit(&[(
            "README.md",
            &format!("{readme}- **Glazes**: mix your own\n"),
        )])
        .text();
    let changes: Vec<_> = said
        .lines()
        .filter(|line| line.starts_with(['+', '-']))
        .collect();
    assert_eq!(changes, ["+ feature_catalog.glazes: \"Glazes\""]);
}

#[test]
fn a_count_lets_no_base_class_in_but_a_deleted_one_goes() {
    let family = |base: &str| {
        let heirs = ["A", "B", "C"].map(|it| format!("class {base}{it}({base}): pass\n"));
        format!("class {base}: pass\n{}", heirs.concat())
    };
    let repo = synced(&[("a.py", &(family("Pot") + &family("Lid")))]);
    repo.commit(&[("b.py", &family("Oven"))]);
    repo.truedoc(&["check"]).ok();
    repo.commit(&[("a.py", &family("Pot"))]);
    assert_eq!(
        changed_lines(&repo),
        ["-- `Lid` [inferred: other classes extend the name declared at a.py:5]"]
    );
}

#[test]
fn diff_shows_a_fact_a_line_and_the_whole_edit_on_request() {
    let repo = synced(&[("Makefile", "lint:\n\ttrue\n")]);
    let hook = repo.commit(&[("Makefile", "tidy:\n\ttrue\n")]).text();
    let facts = "- Stack: Command: `make lint` [found: Makefile:1]\n+ Stack: Command: `make tidy` [found: Makefile:1]\n";
    assert!(hook.contains(&format!("is stale\n{facts}")), "{hook}");
    let diff = repo.truedoc(&["diff"]);
    assert_eq!((diff.code, diff.stdout), (1, format!("{FILE}\n{facts}")));

    repo.write("edit.patch", repo.truedoc(&["diff", "--patch"]).stdout);
    repo.git(&["apply", "edit.patch"]).ok();
    repo.truedoc(&["diff"]).ok();
}

#[test]
fn a_new_folder_waits_but_one_that_went_does_not() {
    let code = "pub fn fire() {}\n";
    let repo = synced(&[
        ("src/auth.rs", code),
        ("src/pots/lid.rs", code),
        ("src/kilns/door.rs", code),
    ]);
    repo.commit(&[("src/auth/send.rs", code)]);
    assert_eq!(changed_lines(&repo), [""; 0]);
    repo.git(&["rm", "-r", "src/kilns"]);
    repo.commit(&[]);
    assert_eq!(
        changed_lines(&repo),
        ["-- `src/kilns/` [inferred: a folder of source files]"]
    );
}
