//! A hook that was there first behaves as it did, and lines that a user added to ours stay.
#![cfg(unix)]

use std::fs;

use crate::hooks::{WARNING, loom, push, rename_script};
use crate::install::script;
use crate::support::Repo;

const PUSH: &str = ".git/hooks/pre-push";
const MOVED: &str = ".git/hooks/pre-push.before-truedoc";
const COMMIT: &str = ".git/hooks/post-commit";
const REFUSING: &str = "#!/bin/sh\necho refused\nexit 1\n";
const BY_NAME: &str = "#!/usr/bin/env python3\nimport os, sys\n\
    sys.exit('refused' if os.path.basename(sys.argv[0]) == 'pre-push' else 0)\n";

/// The hooks as release 0.1.0 installed them.
fn install_first_release(repo: &Repo) {
    for (stage, text) in [
        (
            "post-commit",
            include_str!("../fixtures/hooks-0.1.0/post-commit"),
        ),
        (
            "pre-commit",
            include_str!("../fixtures/hooks-0.1.0/pre-commit"),
        ),
        ("pre-push", include_str!("../fixtures/hooks-0.1.0/pre-push")),
    ] {
        let text = text.replace("installed=''", "installed=/opt/truedoc");
        script(repo, &format!(".git/hooks/{stage}"), &text);
    }
}

fn hook_files(repo: &Repo) -> Vec<String> {
    let entries = fs::read_dir(repo.root.join(".git/hooks")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| !name.ends_with(".sample")).collect()
}

#[test]
fn a_hook_that_depends_on_its_name_still_refuses() {
    let refuse = "= pre-push ] && echo refused && exit 1; exit 0";
    let hooks = [
        (true, "#!/bin/sh\nfor h in \"$0\".d/*; do [ -x \"$h\" ] && { \"$h\" || exit 1; }; done; exit 0\n".into()),
        (true, format!("#!/usr/bin/env bash\n[ \"${{0##*/}}\" {refuse}\n")),
        (true, "#!/bin/sh\ncommand -v git >/dev/null || { echo \"Not on your path. See '.git/hooks'.\"; exit 2; }\necho refused \"$@\"; false\n".into()),
        (true, "echo refused; exit 1\n".into()),
        (false, BY_NAME.into()),
        (false, "#!/bin/sh\n. \"$(dirname \"$0\")/common.sh\"\n".into()),
        (false, format!("#!/bin/bash\n[ \"$(basename \"${{BASH_SOURCE[0]}}\")\" {refuse}\n")),
        (false, format!("#!/bin/sh\n[ -n \"$BASH\" ] || exec bash \"$0\"\n[ \"${{0##*/}}\" {refuse}\n")),
        (false, "#!/bin/sh\nfor h in .git/hooks/pre-push.*; do [ -d $h ] || $h || exit 1; done\necho refused; exit 1\n".into()),
    ];
    for (is_chained, hook) in hooks {
        let repo = loom();
        script(&repo, PUSH, &hook);
        script(&repo, ".git/hooks/pre-push.d/guard", REFUSING);
        repo.write(
            ".git/hooks/common.sh",
            format!("[ \"$(basename \"$0\")\" {refuse}\n"),
        );
        repo.commit(&[]);
        assert_eq!(push(&repo, &[]).says("refused").code, 1, "{hook}");
        let said = repo.truedoc(&["install"]).ok();
        said.says(if is_chained {
            "runs first"
        } else {
            "To run truedoc too"
        });
        assert_eq!(repo.read(if is_chained { MOVED } else { PUSH }), hook);
        assert_eq!(push(&repo, &[]).says("refused").code, 1, "{hook}");
    }
}

#[test]
fn an_es_module_is_left_where_node_can_load_it() {
    let repo = loom();
    repo.commit(&[("package.json", r#"{"type": "module"}"#)]);
    script(&repo, PUSH, "#!/usr/bin/env node\nconsole.log('ran');\n");
    repo.truedoc(&["install"])
        .ok()
        .says("truedoc hook pre-push");
    push(&repo, &[]).ok().says("ran");
}

#[test]
fn the_printed_line_adds_truedoc_to_a_dispatcher_and_takes_nothing_from_it() {
    let dispatcher = "#!/bin/bash -eu\necho \"$(basename \"$0\") $(basename \"$(readlink -f \"$0\")\")\" >> ../seen\n\
        [ \"${0##*/}\" != pre-push ] || cut -d' ' -f1 >> ../seen\n";
    let repo = loom();
    script(&repo, ".git/hooks/dispatch", dispatcher);
    repo.sh("cd .git/hooks && ln -s dispatch pre-push && ln -s dispatch post-commit");
    let said = repo
        .truedoc(&["install"])
        .ok()
        .says("it is a symlink")
        .stdout;
    let lines: Vec<_> = said
        .lines()
        .filter_map(|it| it.strip_prefix("    "))
        .collect();
    let added = dispatcher.replacen('\n', &format!("\n{}\n", lines.join("\n")), 1);
    script(&repo, ".git/hooks/dispatch", &added);

    for said in [rename_script(&repo), push(&repo, &[]).ok()] {
        assert_eq!(said.text().matches(WARNING).count(), 1, "{}", said.text());
    }
    assert_eq!(
        repo.read("../seen"),
        "post-commit dispatch\npre-push dispatch\nrefs/heads/main\n"
    );
    repo.truedoc(&["install"]).ok().says("runs truedoc already");
    repo.truedoc(&["status"]).ok().says("through your own hook");
}

#[test]
fn a_hook_that_other_stages_link_to_stays() {
    let repo = loom();
    script(&repo, PUSH, REFUSING);
    repo.sh("ln -s pre-push .git/hooks/commit-msg");
    repo.truedoc(&["install"]).ok().says("symlinks to it");
    assert_eq!(repo.read(PUSH), REFUSING);
}

#[test]
fn added_lines_survive_init_and_uninstall() {
    for is_first_release in [false, true] {
        let repo = loom();
        script(&repo, MOVED, "#!/bin/sh\necho earlier\n");
        if is_first_release {
            install_first_release(&repo);
        } else {
            repo.truedoc(&["install"]).ok();
        }
        repo.sh(&format!("echo 'echo notified' | tee -a {COMMIT} >> {PUSH}"));
        repo.truedoc(&["init"]).ok();
        rename_script(&repo).says(WARNING).says("notified");

        repo.truedoc(&["uninstall"]).ok().says("kept the lines");
        assert_eq!(repo.read(COMMIT), "#!/bin/sh\necho notified\n");
        assert_eq!(push(&repo, &[]).ok().text(), "earlier\nnotified\n");
    }
}

#[test]
fn a_script_whose_own_lines_were_edited_is_kept_whole() {
    let repo = loom();
    repo.truedoc(&["install"]).ok();
    let edited = repo
        .read(COMMIT)
        .replace("hook post-commit", "hook post-commit -v");
    script(&repo, COMMIT, &edited);
    repo.truedoc(&["install"]).ok();
    repo.truedoc(&["uninstall"]).ok().says("it was edited");
    assert_eq!(repo.read(COMMIT), edited);
}

#[test]
fn the_first_releases_hooks_work_and_uninstall_cleanly() {
    for is_renewed in [false, true] {
        let repo = loom();
        let earlier = "#!/usr/bin/env python3\nprint('earlier')\n";
        script(&repo, MOVED, earlier);
        install_first_release(&repo);
        if is_renewed {
            repo.truedoc(&["install"]).ok().says("runs first");
        }
        rename_script(&repo).says(WARNING);
        push(&repo, &[]).ok().says("earlier").says(WARNING);
        repo.truedoc(&["uninstall"]).ok();
        assert_eq!(hook_files(&repo), ["pre-push"]);
        assert_eq!(repo.read(PUSH), earlier);
    }
}

#[test]
fn a_hook_that_the_first_release_switched_off_is_put_back() {
    let repo = loom();
    script(&repo, MOVED, BY_NAME);
    install_first_release(&repo);
    repo.truedoc(&["status"])
        .ok()
        .says("may not work under that name");
    repo.truedoc(&["install"])
        .ok()
        .says("looks at its own file");
    repo.commit(&[]);
    assert_eq!(push(&repo, &[]).says("refused").code, 1);
}

#[test]
fn an_install_that_fails_or_is_killed_leaves_the_hook_working() {
    let repo = loom();
    script(&repo, PUSH, REFUSING);
    repo.truedoc(&["install"]).ok();
    fs::rename(repo.root.join(MOVED), repo.root.join(PUSH)).unwrap();
    repo.sh(&format!(
        "mv {COMMIT} ../ours && ln -s ../../../ours {COMMIT}"
    ));
    repo.commit(&[]);
    // The earlier hook fits under this limit on a file's size, and our script does not.
    for signal in ["trap '' XFSZ;", ""] {
        let limited = format!("{signal} ulimit -c 0; ulimit -f 1; exec truedoc install");
        assert_ne!(repo.run("sh", &["-c", &limited]).code, 0);
        assert_eq!(repo.read(PUSH), REFUSING);
        assert_eq!(push(&repo, &[]).says("refused").code, 1);
    }
    assert_eq!(repo.read(MOVED), REFUSING, "the killed run left its copy");
    repo.truedoc(&["install"]).ok().says("runs first");

    fs::remove_file(repo.root.join(PUSH)).unwrap();
    repo.truedoc(&["uninstall"]).ok();
    assert_eq!(hook_files(&repo), ["pre-push"]);
    assert_eq!(repo.read(PUSH), REFUSING);
}
