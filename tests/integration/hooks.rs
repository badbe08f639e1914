//! The native hooks, through real commits and pushes.

use crate::support::{BINARY, Output, Repo, finish};

pub const README: &str =
    "# Loom\n\nLoom weaves CSV files into reports.\n\n```sh\nnpm run dev\n```\n";
pub const WARNING: &str = "warning[command]";

pub fn manifest(script: &str) -> String {
    format!("{{\n  \"name\": \"loom\",\n  \"scripts\": {{\n    \"{script}\": \"vite\"\n  }}\n}}\n")
}

pub fn loom() -> Repo {
    let repo = Repo::with(&[("README.md", README), ("package.json", &manifest("dev"))]);
    repo.git(&["init", "-q", "--bare", "../remote.git"]);
    repo.git(&["remote", "add", "origin", "../remote.git"]);
    repo.git(&["push", "-q", "-u", "origin", "main"]);
    repo
}

fn hooked() -> Repo {
    let repo = loom();
    repo.truedoc(&["install"]).ok();
    repo
}

pub fn rename_script(repo: &Repo) -> Output {
    repo.commit(&[("package.json", &manifest("start"))])
}

pub fn push(repo: &Repo, args: &[&str]) -> Output {
    repo.run("git", &[&["push", "-q", "origin"], args].concat())
}

#[test]
fn a_truthful_commit_and_push_print_nothing() {
    let repo = loom();
    repo.truedoc(&["init"]).ok().says("git add .claude/");
    assert_eq!(repo.commit(&[]).text(), "");
    assert_eq!(repo.commit(&[("notes.txt", "Soon.\n")]).text(), "");
    assert_eq!(push(&repo, &[]).ok().text(), "");
}

#[test]
fn a_renamed_script_warns_once_and_cites_both_sides() {
    let repo = hooked();
    let said = rename_script(&repo)
        .says("README.md:6:9")
        .says("package.json:4")
        .says("`start`");
    assert_eq!(said.text().matches(WARNING).count(), 1);
    said.says(repo.git(&["rev-parse", "--short=7", "HEAD"]).stdout.trim());
    assert_eq!(
        repo.commit(&[("README.md", &format!("Moved down.\n\n{README}"))])
            .text(),
        ""
    );
    repo.git(&["mv", "README.md", "CONTRIBUTING.md"]);
    assert_eq!(repo.findings().len(), 1);
    assert_eq!(repo.commit(&[]).text(), "");
}

#[test]
fn a_new_description_shows_a_coloured_diff_once_and_leaves_the_tree_clean() {
    let repo = loom();
    repo.truedoc(&["init"]).ok();
    repo.commit(&[]);
    repo.write("README.md", README.replace("CSV files", "SQL tables"));
    let commit = finish(
        repo.command("git")
            .args(["commit", "-qam", "Pivot"])
            .env("CLICOLOR_FORCE", "1"),
        "",
    );
    commit
        .says("\x1b[31m- project_metadata.description: \"Loom weaves CSV")
        .says("\x1b[32m+ project_metadata.description: \"Loom weaves SQL");
    assert_eq!(repo.git(&["status", "--porcelain"]).stdout, "");
    assert_eq!(repo.commit(&[("notes.txt", "Soon.\n")]).text(), "");
    assert_eq!(repo.truedoc(&["check"]).code, 1);
}

#[test]
fn a_push_warns_and_succeeds_unless_strict() {
    let repo = hooked();
    rename_script(&repo);
    push(&repo, &[]).ok().says(WARNING);

    let repo = hooked();
    repo.commit(&[(".truedoc.toml", "strict = true\n")]);
    push(&repo, &[]).ok();
    rename_script(&repo);
    assert_eq!(push(&repo, &[]).says(WARNING).says("strict = true").code, 1);
    repo.commit(&[(".truedoc.toml", "stritc = true\n")])
        .says("nearest known key is `strict`");
    assert_eq!(push(&repo, &[]).says(".truedoc.toml:1").code, 1);
}

#[test]
fn broken_settings_stop_nothing_where_the_base_was_not_strict() {
    let repo = hooked();
    repo.commit(&[(".truedoc.toml", "strict = \n")]);
    assert_eq!(
        push(&repo, &[])
            .ok()
            .says(".truedoc.toml:1")
            .text()
            .lines()
            .count(),
        1
    );
}

#[test]
fn branches_tags_and_deletions_are_judged_by_what_they_add() {
    let repo = hooked();
    repo.git(&["switch", "-qc", "drift"]);
    rename_script(&repo);
    repo.git(&["tag", "-am", "One", "v1"]);
    repo.git(&["switch", "-qc", "clean", "main"]);
    repo.commit(&[("notes.txt", "Soon.\n")]);

    let several = push(&repo, &["clean", "drift", "v1"])
        .ok()
        .says("refs/heads/drift");
    assert_eq!(several.text().matches(WARNING).count(), 1);
    assert_eq!(push(&repo, &["drift:refs/heads/copy"]).ok().text(), "");
    repo.git(&["tag", "v2", "drift"]);
    repo.git(&["tag", "blob", "HEAD:README.md"]);
    assert_eq!(push(&repo, &["--tags"]).ok().text(), "");
    assert_eq!(push(&repo, &[":drift"]).ok().text(), "");
    assert_eq!(push(&repo, &["main"]).ok().text(), "");
}

#[test]
fn a_push_counts_older_findings_only_beside_new_ones() {
    let repo = hooked();
    rename_script(&repo);
    push(&repo, &[]).ok();
    repo.commit(&[("notes.txt", "Soon.\n")]);
    assert_eq!(push(&repo, &[]).ok().text(), "");
    repo.commit(&[("GUIDE.md", "[Setup](docs/setup.md)\n")]);
    let said = push(&repo, &[])
        .ok()
        .says("warning[link]")
        .says("1 older finding");
    assert!(!said.text().contains(WARNING));
}

#[test]
fn a_rebase_is_silent() {
    let repo = hooked();
    repo.commit(&[("notes.txt", "Soon.\n")]);
    repo.git(&["switch", "-qc", "topic", "HEAD~"]);
    rename_script(&repo).says(WARNING);
    assert_eq!(repo.git(&["rebase", "-q", "main"]).text(), "");
}

#[test]
fn merging_a_teammates_drift_does_not_make_it_yours() {
    let repo = loom();
    rename_script(&repo);
    push(&repo, &[]).ok();
    repo.git(&["switch", "-qc", "mine", "HEAD~"]);
    repo.truedoc(&["install", "--pre-commit"]).ok();
    repo.commit(&[(".truedoc.toml", "strict = true\n")]);
    repo.git(&["merge", "-q", "--no-commit", "main"]);
    assert_eq!(repo.commit(&[]).text(), "");
    assert_eq!(push(&repo, &["mine"]).ok().text(), "");
    assert_eq!(repo.findings().len(), 1);
}

#[test]
fn commit_all_and_commit_path_are_read_from_their_own_index() {
    let repo = loom();
    repo.commit(&[(".truedoc.toml", "strict = true\n"), ("notes.txt", "")]);
    repo.truedoc(&["install", "--pre-commit"]).ok();
    repo.write("package.json", manifest("start"));
    assert_eq!(
        repo.run("git", &["commit", "-qam", "All"])
            .says(WARNING)
            .code,
        1
    );
    assert_eq!(
        repo.run("git", &["commit", "-qm", "One", "package.json"])
            .says(WARNING)
            .code,
        1
    );
    repo.git(&["add", "package.json"]);
    repo.write("notes.txt", "Soon.\n");
    assert_eq!(
        repo.git(&["commit", "-qm", "Other", "notes.txt"]).text(),
        ""
    );
}

#[test]
fn a_hook_shows_ten_findings_and_names_the_command_for_the_rest() {
    let repo = hooked();
    let links: String = (0..13)
        .map(|number| format!("[Page](docs/page{number}.md)\n"))
        .collect();
    let said = repo
        .commit(&[("GUIDE.md", &links)])
        .says("3 more; `truedoc check`");
    assert_eq!(said.text().matches("warning[link]").count(), 10);
    let managed = finish(
        repo.command(BINARY)
            .args(["hook", "post-commit"])
            .env("PRE_COMMIT", "1"),
        "",
    );
    managed
        .ok()
        .says("pre-commit run --hook-stage manual truedoc-check");
}

#[test]
fn a_base_that_a_shallow_clone_lacks_gives_one_notice() {
    let repo = loom();
    rename_script(&repo);
    repo.git(&["clone", "-q", "--depth=1", "--no-local", ".", "../shallow"]);
    let said = repo
        .at("../shallow")
        .truedoc(&["hook", "post-commit"])
        .ok()
        .says("shallow clone lacks");
    assert_eq!(said.text().lines().count(), 1);
}

#[test]
fn outside_a_repository_a_hook_says_so_and_passes() {
    let outside = Repo::new().at("..");
    outside
        .truedoc(&["hook", "pre-push"])
        .ok()
        .says("not in a git repository");
    assert_eq!(
        outside
            .truedoc(&["check"])
            .says("not in a git repository")
            .code,
        2
    );
}

#[test]
fn a_push_to_an_address_or_a_fork_is_not_blamed_for_old_drift() {
    let repo = loom();
    repo.git(&["clone", "-q", "--bare", "../remote.git", "../lagging.git"]);
    repo.git(&["remote", "add", "-f", "lagging", "../lagging.git"]);
    repo.write(".truedoc.toml", "strict = true\n");
    rename_script(&repo);
    push(&repo, &[]).ok();
    repo.git(&["remote", "set-head", "origin", "main"]);
    repo.git(&["clone", "-q", "--bare", "../remote.git", "../fork.git"]);
    repo.git(&["remote", "add", "fork", "../fork.git"]);
    repo.truedoc(&["install"]).ok();
    repo.git(&["switch", "-qc", "topic"]);
    repo.commit(&[("notes.txt", "Soon.\n")]);
    for remote in ["../remote.git", "fork", "lagging"] {
        assert_eq!(repo.git(&["push", "-q", remote, "topic"]).text(), "");
    }
    repo.commit(&[("GUIDE.md", "[Setup](docs/setup.md)\n")]);
    let refused = repo.run("git", &["push", "-q", "../remote.git", "topic:other"]);
    assert!(!refused.says("warning[link]").text().contains(WARNING));
}

#[test]
fn a_push_of_many_tags_judges_its_branch_and_says_what_it_left_out() {
    let repo = loom();
    repo.sh("for n in $(seq 25); do git commit -q --allow-empty -m $n; git tag v$n; done");
    rename_script(&repo);
    repo.truedoc(&["install"]).ok();
    push(&repo, &["--tags", "main"])
        .ok()
        .says(WARNING)
        .says("20 refs were checked, and 6 older ones");
    repo.sh("for n in $(seq 25); do git tag again$n v$n; done");
    assert_eq!(push(&repo, &["--tags"]).ok().text(), "");
}
