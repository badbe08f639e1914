//! Git's variables, settings and attributes mean to truedoc what they mean to git.

use crate::hooks::{WARNING, loom, rename_script};
use crate::support::{BINARY, Repo, finish};

#[test]
#[cfg(unix)]
fn a_hook_that_changes_folder_reads_the_same_index() {
    let repo = loom();
    repo.truedoc(&["sync"]).ok();
    repo.commit(&[("src/a.txt", ""), (".truedoc.toml", "strict = true\n")]);
    let hook = |command: &str| {
        let text = format!("#!/bin/sh\ncd src && truedoc {command}\n");
        crate::install::script(&repo, ".git/hooks/pre-commit", &text);
    };
    hook("sync --staged");
    repo.commit(&[]).says("No context file needs a change");

    hook("hook pre-commit");
    repo.write("package.json", crate::hooks::manifest("start"));
    repo.git(&["add", "-A"]);
    let commit = repo.run("git", &["commit", "-qm", "Rename"]);
    assert_eq!(commit.says(WARNING).code, 1);
}

#[test]
fn an_index_that_is_not_there_is_no_empty_project() {
    let repo = loom();
    let mut check = repo.command(BINARY);
    check
        .args(["check", "--staged"])
        .env("GIT_INDEX_FILE", "nowhere");
    assert_eq!(finish(&mut check, "").says("no index").code, 2);
}

#[test]
fn with_only_git_dir_the_current_folder_is_the_work_tree() {
    let repo = loom();
    rename_script(&repo);
    std::fs::rename(repo.root.join(".git"), repo.root.join("../x.git")).unwrap();
    repo.write("GUIDE.md", "[Setup](docs/setup.md)\n");
    let mut check = repo.command(BINARY);
    check
        .arg("check")
        .env("GIT_DIR", repo.root.join("../x.git"));
    finish(&mut check, "").says(WARNING).says("warning[link]");
}

#[test]
#[cfg(unix)]
fn a_symlink_that_git_checked_out_as_text_is_still_a_symlink() {
    let repo = Repo::with(&[
        (
            "README.md",
            "# K\n\n[g](GUIDE.md#guide)\n[d](manual/guide.md)\n[e](manual/gone.md)\n",
        ),
        ("docs/guide.md", "# Guide\n"),
    ]);
    repo.sh("ln -s docs/guide.md GUIDE.md; ln -s docs manual");
    repo.commit(&[]);
    repo.git(&["clone", "-q", "-c", "core.symlinks=false", ".", "../plain"]);
    let plain = repo.at("../plain");
    plain.sh("touch -t 203001010000 GUIDE.md manual");
    assert_eq!(plain.findings(), ["link README.md:5 manual/gone.md"]);
}

#[test]
fn a_pattern_for_folders_does_not_bring_an_ignored_file_back() {
    for rules in ["out/*\n!out/*/\n", "*\n!*/\n!*.md\n!.gitignore\n"] {
        let readme = "# Kiln\n\nThe build writes [a report](out/report.html).\n";
        let repo = Repo::with(&[(".gitignore", rules), ("README.md", readme)]);
        assert_eq!(repo.findings(), [""; 0]);
    }
}

#[test]
fn a_doc_is_read_in_its_working_tree_encoding() {
    let readme = "# K\n\n[a](docs/設定.md) [b](docs/案内.md)\n";
    let wide: Vec<_> = readme.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let narrow = encoding_rs::SHIFT_JIS.encode(readme).0.into_owned();
    for (name, bytes) in [("SHIFT-JIS", narrow), ("UTF-16LE", wide)] {
        let attributes = format!("README.md working-tree-encoding={name}\n");
        let repo = Repo::with(&[(".gitattributes", &attributes), ("docs/設定.md", "# S\n")]);
        for _ in ["untracked", "committed, and written again"] {
            repo.write("README.md", &bytes);
            assert_eq!(repo.findings(), ["link README.md:3 docs/案内.md"]);
            repo.commit(&[]);
        }
    }
}
