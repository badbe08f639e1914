//! The warnings without the context files, or without failing for them.

use crate::support::Repo;

const SCHEMA: &str = "model Pot {\n  id Int @id\n}\n";

/// Committed context, and then a change that outdates it.
fn outdated(settings: &str) -> Repo {
    let repo = Repo::with(&[("README.md", "# Kiln\n"), (".truedoc.toml", settings)]);
    repo.truedoc(&["init", "--pre-commit"]).ok();
    repo.commit(&[]);
    repo.write("schema.prisma", SCHEMA);
    repo.git(&["add", "."]).ok();
    repo
}

#[test]
fn init_may_bring_only_the_hooks() {
    let repo = Repo::with(&[("schema.prisma", SCHEMA)]);
    repo.truedoc(&["init", "--no-context"])
        .ok()
        .says("nothing new to commit");
    assert_eq!(repo.git(&["status", "--porcelain"]).stdout, "");
    assert!(repo.read(".git/hooks/pre-push").contains("truedoc"));
    repo.truedoc(&["check"]).ok();

    repo.truedoc(&["init", "--no-context", "--claude"])
        .ok()
        .says("git add .claude/settings.json\n");
    let status = repo.git(&["status", "--porcelain", "-uall"]).stdout;
    assert_eq!(status, "?? .claude/settings.json\n");
}

#[test]
fn one_check_may_leave_the_context_out() {
    let repo = outdated("");
    // Neither kind of run may take the other's cached result.
    for _ in 0..2 {
        let docs_only = repo.truedoc(&["check", "--staged", "--no-context"]).ok();
        assert!(!docs_only.text().contains("stale"));
        assert_eq!(
            repo.truedoc(&["check", "--staged"]).says("is stale").code,
            1
        );
    }
    repo.write("README.md", "# Kiln\n\nSee [the guide](docs/guide.md).\n");
    assert_eq!(repo.truedoc(&["check", "--no-context"]).code, 1);
}

#[test]
fn stale_context_may_only_warn() {
    let commit = ["commit", "-m", "Add pots"];
    assert_eq!(outdated("strict = true\n").run("git", &commit).code, 1);

    let repo = outdated("strict = true\n[context]\nstale = \"warn\"\n");
    repo.truedoc(&["check"]).ok().says("is stale");
    repo.git(&commit).ok().says("is stale");
    repo.write("README.md", "# Kiln\n\nSee [the guide](docs/guide.md).\n");
    assert_eq!(repo.truedoc(&["check"]).code, 1);
}
