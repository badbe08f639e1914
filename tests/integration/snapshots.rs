//! Commits, the index and the work tree, in every kind of repository.

use crate::support::Repo;

const BROKEN: &str = "# Kiln\n\nKiln fires clay models.\n\nSee the [guide](docs/guide.md).\n";
const FOUND: [&str; 1] = ["link README.md:5 docs/guide.md"];

fn count(repo: &Repo, source: &[&str]) -> usize {
    let report = repo
        .truedoc(&[&["check", "--format", "json"], source].concat())
        .json();
    report["findings"].as_array().unwrap().len()
}

#[test]
fn a_commit_the_index_and_the_work_tree_are_told_apart() {
    let repo = Repo::with(&[("README.md", "[1](one.md)\n"), (".gitignore", "secret/\n")]);
    repo.write("README.md", "[1](one.md) [2](two.md)\n");
    repo.git(&["add", "-A"]);
    repo.write("docs/new.md", "[3](three.md)\n");
    repo.write("secret/README.md", "[4](four.md)\n");
    assert_eq!(
        [
            count(&repo, &["--rev", "HEAD"]),
            count(&repo, &["--staged"]),
            count(&repo, &[])
        ],
        [1, 2, 3]
    );
    assert_eq!(count(&repo, &["--since", "HEAD"]), 2);
    assert_eq!(count(&repo.at("docs"), &[]), 3);
    assert_eq!(count(&repo.at(".."), &["-C", "repo/docs"]), 3);
    assert_eq!(
        repo.truedoc(&["check", "--rev", "nowhere"])
            .says("unknown revision `nowhere`")
            .code,
        2
    );
}

#[test]
fn sha256_and_reftable_repositories_run_the_hooks() {
    for option in ["--object-format=sha256", "--ref-format=reftable"] {
        let repo = Repo::init(&[option]);
        repo.git(&["init", "-q", "--bare", option, "../remote.git"]);
        repo.git(&["remote", "add", "origin", "../remote.git"]);
        repo.truedoc(&["install", "--pre-commit"]).ok();
        repo.commit(&[("README.md", BROKEN), ("docs/guide.md", "# Guide\n")]);
        assert_eq!(repo.git(&["push", "-q", "origin", "main"]).text(), "");
        repo.git(&["rm", "-q", "docs/guide.md"]);
        repo.commit(&[])
            .says("deleted in ")
            .says("deleted by an uncommitted change");
        repo.git(&["push", "-q", "origin", "main"])
            .says("warning[link]");
        assert_eq!(repo.findings(), FOUND);
        assert_eq!(count(&repo, &["--rev", "main~1"]), 0);
    }
}

#[test]
fn linked_work_trees_and_submodules_are_read_as_themselves() {
    let repo = Repo::with(&[(
        "README.md",
        "# Kiln\n\n[Glazes](glaze/docs/list.md) are in `glaze/src/list.rs`.\n",
    )]);
    let inner = Repo::with(&[("README.md", "# Glaze\n")]);
    repo.git(&[
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "add",
        "-q",
        inner.root.to_str().unwrap(),
        "glaze",
    ]);
    repo.commit(&[]);
    repo.git(&["worktree", "add", "-q", "../linked"]);
    for other in [repo.at("../linked"), repo.at("glaze")] {
        other.truedoc(&["install", "--pre-commit"]).ok();
        other.commit(&[("README.md", BROKEN)]).says("warning[link]");
        assert_eq!(other.findings(), FOUND);
    }
    assert_eq!(repo.findings(), [""; 0]);
}

#[test]
fn shallow_partial_sparse_and_bare_clones_give_the_same_finding() {
    let repo = Repo::with(&[("README.md", "# Kiln\n"), ("art/logo.svg", "<svg/>")]);
    repo.git(&["config", "uploadpack.allowFilter", "true"]);
    repo.commit(&[("README.md", &format!("{BROKEN}\n![Logo](art/logo.svg)\n"))]);
    for (name, option) in [
        ("shallow", "--depth=1"),
        ("blobless", "--filter=blob:none"),
        ("treeless", "--filter=tree:0"),
        ("sparse", "--sparse"),
    ] {
        repo.git(&[
            "clone",
            "-q",
            "--no-local",
            option,
            ".",
            &format!("../{name}"),
        ]);
        assert_eq!(repo.at(&format!("../{name}")).findings(), FOUND, "{name}");
    }
    repo.at("../sparse")
        .git(&["sparse-checkout", "set", "--sparse-index", "other"]);
    assert_eq!(repo.at("../sparse").findings(), FOUND);
    repo.git(&["clone", "-q", "--bare", ".", "../bare"]);
    assert_eq!(count(&repo.at("../bare"), &["--rev", "HEAD"]), 1);
    assert_eq!(
        repo.at("../bare")
            .truedoc(&["check"])
            .says("no work tree")
            .code,
        2
    );
}

#[test]
fn a_blob_that_a_partial_clone_lacks_is_skipped_until_it_arrives() {
    let repo = Repo::with(&[("README.md", BROKEN)]);
    repo.git(&["config", "uploadpack.allowFilter", "true"]);
    repo.git(&[
        "clone",
        "-q",
        "--no-local",
        "--no-checkout",
        "--filter=blob:none",
        ".",
        "../partial",
    ]);
    let partial = repo.at("../partial");
    partial
        .truedoc(&["check", "--rev", "HEAD"])
        .ok()
        .says("skipped README.md");
    partial.git(&["checkout", "-q", "main"]);
    assert_eq!(count(&partial, &["--rev", "HEAD"]), 1);
}

#[test]
fn since_does_not_blame_a_branch_for_what_its_base_has_mended() {
    let repo = Repo::with(&[("README.md", BROKEN)]);
    repo.git(&["branch", "topic"]);
    repo.commit(&[("docs/guide.md", "# Guide\n")]);
    repo.git(&["switch", "-q", "topic"]);
    repo.commit(&[("USAGE.md", "[a](gone.md)\n")]);
    assert_eq!(
        [count(&repo, &[]), count(&repo, &["--since", "main"])],
        [2, 1]
    );
}
