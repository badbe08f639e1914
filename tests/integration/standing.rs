//! What a doc's history says of its standing. What its text says is in `tests/cases/standing/`.

use crate::support::Repo;

const CLAIM: &str = "Run `npm run glaze`.\n";

fn kiln(doc: &str, text: &str) -> Repo {
    let manifest = |script| format!(r#"{{"private": true, "scripts": {{"{script}": "a"}}}}"#);
    let repo = Repo::with(&[(doc, text), ("package.json", &manifest("glaze"))]);
    repo.commit(&[("package.json", &manifest("coat"))]);
    repo
}

#[test]
fn a_doc_with_a_records_name_is_checked_once_people_keep_it_up() {
    let repo = kiln("docs/history.md", CLAIM);
    let mut text = CLAIM.to_owned();
    for edits in 1..=3 {
        assert_eq!(repo.findings(), [""; 0], "after {edits} versions");
        text += "\nThe shell keeps what you typed.\n";
        repo.commit(&[("docs/history.md", &text)]);
    }
    assert_eq!(repo.findings(), ["command docs/history.md:1 glaze -> coat"]);
}

#[test]
fn a_dated_doc_that_nobody_has_edited_is_a_record() {
    let text = format!("# Cones\n\nWritten on 2024-03-01.\n\n{CLAIM}");
    let repo = kiln("docs/cones.md", &text);
    let found = ["command docs/cones.md:5 glaze -> coat"];
    assert_eq!(repo.findings(), found);
    repo.sh("for n in $(seq 30); do git commit -q --allow-empty -m $n; done")
        .ok();
    repo.truedoc(&["why", "docs/cones.md"])
        .says("a record of one piece of work");
    repo.commit(&[("docs/cones.md", &format!("{text}\nMind the heat.\n"))]);
    assert_eq!(repo.findings(), found);
}
