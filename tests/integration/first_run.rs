//! What `init` prints.

use crate::hooks::{loom, rename_script};

#[test]
fn it_fits_a_screen_however_much_is_false() {
    let repo = loom();
    for page in 0..20 {
        let links = (0..=page).map(|link| format!("See [it](gone-{page}-{link}.md).\n\n"));
        repo.write(&format!("docs/{page}.md"), links.collect::<String>());
    }
    rename_script(&repo);
    let said = repo.truedoc(&["init"]).ok();
    assert!(said.text().lines().count() <= 24, "{}", said.text());
    assert!(!said.text().contains("facet"), "{}", said.text());
    said.says("211 contradictions.")
        .says("By rule: link 210, command 1\n")
        .says("docs/19.md 20, docs/18.md 19, docs/17.md 18, and 154 in 18 more docs\n")
        .says("README.md:6: the script `dev` no longer exists")
        .says("truedoc fix       has a sure edit for 1")
        .says("truedoc baseline");
}

#[test]
fn a_manager_that_this_clone_lacks_gets_one_line_and_not_its_recipe() {
    let repo = loom();
    repo.commit(&[(".pre-commit-config.yaml", "repos: []\n")]);
    let said = repo.truedoc(&["init"]).ok().says("through pre-commit");
    assert!(!said.text().contains("id: truedoc"), "{}", said.text());
    repo.truedoc(&["install"]).ok().says("id: truedoc");
}

#[test]
fn a_truthful_repository_is_given_nothing_to_do_but_commit() {
    let said = loom().truedoc(&["init"]).ok();
    let said = said.says("Read 1 doc").says("No contradictions.");
    assert!(!said.says("git add").stdout.contains("Next:"));
}
