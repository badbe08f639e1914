//! Native installation. The earlier hooks here are shell scripts with Unix permissions.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::hooks::{WARNING, loom, push, rename_script};
use crate::support::{BINARY, Repo, finish};

pub fn script(repo: &Repo, path: &str, text: &str) {
    repo.write(path, text);
    fs::set_permissions(repo.root.join(path), fs::Permissions::from_mode(0o750)).unwrap();
}

#[test]
fn an_earlier_hook_keeps_its_arguments_and_input_and_comes_back() {
    let repo = loom();
    let earlier =
        "#!/bin/sh\necho \"$(basename \"$0\") $1 $2\" > ../seen\ncat >> ../seen\nexit 0\n";
    script(&repo, ".git/hooks/pre-push", earlier);
    repo.truedoc(&["install"]).ok().says("runs first");
    repo.truedoc(&["install"]).ok();
    rename_script(&repo);
    let ids = repo.git(&["rev-parse", "HEAD", "HEAD~"]).stdout;
    let (new, old) = ids.trim().split_once('\n').unwrap();
    push(&repo, &[]).ok().says(WARNING);
    assert_eq!(
        repo.read("../seen"),
        format!("pre-push origin ../remote.git\nrefs/heads/main {new} refs/heads/main {old}\n")
    );

    repo.truedoc(&["uninstall"]).ok();
    assert_eq!(repo.read(".git/hooks/pre-push"), earlier);
    assert_eq!(
        repo.root
            .join(".git/hooks/pre-push")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o750
    );
    assert!(!repo.root.join(".git/hooks/post-commit").exists());
}

#[test]
fn an_earlier_hook_can_still_refuse() {
    let repo = loom();
    script(
        &repo,
        ".git/hooks/pre-push",
        "#!/bin/sh\necho refused\nexit 3\n",
    );
    repo.truedoc(&["install"]).ok();
    repo.commit(&[]);
    assert_eq!(push(&repo, &[]).says("refused").code, 1);
}

#[test]
fn a_missing_or_crashing_binary_never_blocks() {
    let repo = loom();
    repo.commit(&[(".truedoc.toml", "strict = true\n")]);
    fs::create_dir(repo.root.join("../bin")).unwrap();
    repo.run("cp", &[BINARY, "../bin/truedoc"]).ok();
    repo.run("../bin/truedoc", &["install"]).ok();
    rename_script(&repo);
    let git = repo.run("sh", &["-c", "command -v git"]).stdout;
    let push = || {
        finish(
            repo.command(git.trim())
                .args(["push", "-q"])
                .env("PATH", "/usr/bin:/bin"),
            "",
        )
    };
    assert_eq!(
        push().says(WARNING).code,
        1,
        "off the PATH, it is found where it was installed from"
    );

    fs::remove_file(repo.root.join("../bin/truedoc")).unwrap();
    push().ok().says("not found");
    script(&repo, "../bin/truedoc", "#!/bin/sh\nkill -SEGV $$\n");
    repo.commit(&[]);
    push().ok();
}

#[test]
fn a_local_hooks_path_is_used_and_gets_no_path_of_this_machine() {
    let repo = loom();
    repo.truedoc(&["install"]).ok();
    repo.git(&["config", "core.hooksPath", ".githooks"]);
    repo.truedoc(&["status"])
        .ok()
        .says("git bypasses the installed hook");
    fs::create_dir(repo.root.join("sub")).unwrap();
    repo.at("sub").truedoc(&["install"]).ok();
    assert_eq!(
        repo.read(".githooks/post-commit"),
        include_str!("../../hooks/post-commit")
    );
    rename_script(&repo).says(WARNING);
}

#[test]
fn a_global_hooks_path_is_written_only_when_asked() {
    let repo = loom();
    repo.git(&["config", "--global", "core.hooksPath", "~/shared"]);
    assert_eq!(repo.truedoc(&["install"]).says("--global").code, 2);
    repo.truedoc(&["init"]).ok().says("--global");
    assert!(!repo.root.join("../shared").exists());
    repo.truedoc(&["install", "--global"]).ok();
    repo.truedoc(&["uninstall"]).ok().says("left ");
    rename_script(&repo).says(WARNING);
}

#[test]
fn status_names_what_is_wired_and_what_would_not_run() {
    let repo = loom();
    repo.truedoc(&["status"])
        .ok()
        .says("post-commit  not installed")
        .says("absent");
    repo.truedoc(&["install"]).ok();
    fs::set_permissions(
        repo.root.join(".git/hooks/pre-push"),
        fs::Permissions::from_mode(0o644),
    )
    .unwrap();
    repo.truedoc(&["status"])
        .ok()
        .says("post-commit  installed")
        .says("pre-push is not executable");
}

#[test]
fn hooks_that_git_would_not_run_are_named_and_not_written() {
    let repo = loom();
    repo.truedoc(&["install"]).ok();
    for off in ["", "/dev/null"] {
        repo.git(&["config", "core.hooksPath", off]);
        let status = repo
            .truedoc(&["status"])
            .ok()
            .says("switches all hooks off");
        assert!(!status.stdout.contains("installed"));
        assert_eq!(repo.truedoc(&["install"]).says("hooks off").code, 2);
    }
    repo.truedoc(&["uninstall"]).ok();
    assert!(!repo.root.join(".git/hooks/pre-push").exists());
}

#[test]
fn nothing_is_installed_in_a_repository_that_git_does_not_trust() {
    let repo = loom();
    repo.git(&["config", "core.hooksPath", ".hk"]);
    if !repo.is_root() {
        return;
    }
    repo.run("chown", &["-R", "12345", "."]).ok();
    assert_eq!(repo.truedoc(&["install"]).says("safe.directory").code, 2);
    assert!(!repo.root.join(".git/hooks/pre-push").exists());
    repo.git(&["config", "--global", "safe.directory", "*"]);
    repo.truedoc(&["install"]).ok();
    assert!(repo.root.join(".hk/pre-push").exists());
}

#[test]
fn a_tracked_hooks_folder_is_never_rearranged() {
    for is_linked in [false, true] {
        let repo = loom();
        script(&repo, ".githooks/pre-push", "#!/bin/sh\nexit 1\n");
        repo.commit(&[]);
        if is_linked {
            repo.sh("rm -r .git/hooks && ln -s ../.githooks .git/hooks");
        } else {
            repo.git(&["config", "core.hooksPath", ".githooks"]);
        }
        repo.truedoc(&["init"])
            .ok()
            .says("part of the project")
            .says(".gitattributes .githooks/post-commit\n");
        let status = || repo.git(&["status", "--porcelain", ".githooks"]).stdout;
        assert_eq!(status(), "?? .githooks/post-commit\n");
        assert!(repo.read(".githooks/post-commit").contains("installed=''"));
        assert_eq!(push(&repo, &["main:other"]).code, 1);

        repo.commit(&[]);
        repo.truedoc(&["install"]).ok();
        repo.truedoc(&["uninstall"]).ok().says("it is tracked");
        assert_eq!(status(), "");
    }
}
