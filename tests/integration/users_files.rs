//! What a user wrote stays, and nothing is written from a partial view.

use std::fs;

use crate::hooks::{loom, manifest};
use crate::support::Repo;

const CLAUDE: &str = ".claude/settings.json";
const CONTEXT: &str = ".claude/project-context.json";
const SETTINGS: &str = ".truedoc.toml";

fn bytes(repo: &Repo, path: &str) -> String {
    let bytes = fs::read(repo.root.join(path)).unwrap();
    bytes.escape_ascii().to_string()
}

#[test]
fn an_edit_to_the_settings_keeps_every_other_byte() {
    let brief = &["init", "--claude"][..];
    let cases: [(&[u8], &[&str], &[u8]); 4] = [
        (
            b"# only a comment\n# strict = true\n",
            brief,
            b"# only a comment\n# strict = true\n\n[context]\nbrief = true\n",
        ),
        (
            b"strict = false\r\n[rules]\r\nport = false",
            brief,
            b"strict = false\r\n[rules]\r\nport = false\r\n\r\n[context]\r\nbrief = true\r\n",
        ),
        (
            b"# J\xf6rg\n[answers]\nmission = \"Caf\xe9s\"\n",
            &["ask", "--set", "anti_goals=x"],
            b"# J\xf6rg\n[answers]\nmission = \"Caf\xe9s\"\nanti_goals = \"x\"\n",
        ),
        (
            b"[answers]\n# Agreed in May.\nmission = \"Pots\"\n",
            &["ask", "--set", "mission="],
            b"[answers]\n# Agreed in May.\n",
        ),
    ];
    let repo = loom();
    for (before, command, after) in cases {
        repo.write(SETTINGS, before);
        repo.truedoc(command).ok();
        assert_eq!(bytes(&repo, SETTINGS), after.escape_ascii().to_string());
    }
}

#[test]
#[cfg(unix)]
fn answers_that_are_stored_at_once_are_all_kept() {
    let repo = loom();
    let facets = ["mission", "anti_goals", "constraints", "target_users"];
    for round in 0..5 {
        let runs = facets.map(|facet| {
            let mut ask = repo.command(crate::support::BINARY);
            ask.args(["ask", "--set", &format!("{facet}=round {round}")]);
            ask.stdout(std::process::Stdio::null()).spawn().unwrap()
        });
        assert_eq!(runs.map(|mut run| run.wait().unwrap().code()), [Some(0); 4]);
        let stored = repo.read(SETTINGS);
        assert_eq!(stored.matches(&format!("round {round}")).count(), 4);
    }
}

#[test]
fn claudes_settings_come_back_byte_for_byte() {
    let repo = loom();
    for theirs in [
        "{\n    \"a\": [1, 2],\n    \"v\": 1.10, \"n\": 12345678901234567890123,\n    \"a\": 0\n}",
        "\u{feff}{\r\n\t\"hooks\": {}\r\n}\r\n",
        r#"{"hooks":{"SessionStart":[ ],"Other":[]},"z":"\u00e9"}"#,
        r#"{"hooks": 1, "hooks": {"Other": []}}"#,
        "{}\n",
    ] {
        repo.commit(&[(CLAUDE, theirs)]);
        repo.truedoc(&["init", "--claude"]).ok();
        let merged = repo.read(CLAUDE);
        let mut rest = merged.chars();
        assert!(theirs.chars().all(|c| rest.any(|it| it == c)), "{merged}");
        let json: serde_json::Value =
            serde_json::from_str(merged.trim_start_matches('\u{feff}')).unwrap();
        let command = &json["hooks"]["SessionStart"][0]["hooks"][0]["command"];
        assert!(command.to_string().contains("truedoc hook session-start"));
        repo.truedoc(&["uninstall"]).ok();
        assert_eq!(repo.read(CLAUDE), theirs);
    }
}

#[test]
fn uninstall_deletes_claudes_settings_only_if_they_are_not_tracked() {
    let repo = loom();
    repo.truedoc(&["init", "--claude"]).ok();
    repo.truedoc(&["uninstall"]).ok();
    assert!(!repo.root.join(CLAUDE).exists());
    repo.truedoc(&["init", "--claude"]).ok();
    repo.commit(&[]);
    repo.truedoc(&["uninstall"]).ok();
    assert_eq!(repo.read(CLAUDE), "{}\n");
}

/// Runs the `git add` line that `init --claude` prints, and gives what is then staged.
fn init_and_add(repo: &Repo) -> String {
    let said = repo.truedoc(&["init", "--claude"]).ok().stdout;
    repo.sh(said.lines().last().unwrap());
    repo.git(&["diff", "--cached", "--name-only"]).stdout
}

#[test]
fn the_line_to_commit_names_every_file_where_claude_is_ignored() {
    let repo = Repo::with(&[(".gitignore", ".claude\n")]);
    assert!(init_and_add(&repo).contains(CLAUDE));
}

#[test]
fn files_outside_a_sparse_checkout_keep_what_the_team_has_in_them() {
    for index in ["--no-sparse-index", "--sparse-index"] {
        let repo = loom();
        repo.truedoc(&["sync"]).ok();
        repo.commit(&[
            (CLAUDE, r#"{"permissions":{"deny":["Read(.env)"]}}"#),
            (CONTEXT, r#"{"mine":1}"#),
            (
                "src/a.py",
                "class Pot(models.Model):\n    name = models.TextField()\n",
            ),
        ]);
        repo.git(&["sparse-checkout", "set", index, "src"]);
        assert_eq!(repo.truedoc(&["check"]).says("stale").code, 1);
        repo.truedoc(&["sync"]).ok().says("updated");
        repo.truedoc(&["check"]).ok();

        let staged = init_and_add(&repo);
        assert!(staged.contains(CLAUDE) && !staged.contains(CONTEXT));
        assert!(repo.read(CLAUDE).contains("Read(.env)"));
        assert!(!repo.root.join(CONTEXT).exists());
    }
}

#[track_caller]
fn assert_sync_refuses(repo: &Repo, args: &[&str], reason: &str) {
    let before = repo.read(CONTEXT);
    let refusal = repo.truedoc(&[&["sync", "--force"], args].concat());
    assert_eq!(refusal.says(reason).code, 2);
    assert_eq!(repo.read(CONTEXT), before);
}

#[test]
fn no_context_is_written_from_a_conflict_a_broken_manifest_or_no_index() {
    let repo = loom();
    repo.truedoc(&["sync"]).ok();
    repo.commit(&[("package.json", &manifest("ours"))]);
    repo.git(&["switch", "-qc", "theirs", "HEAD~"]);
    repo.commit(&[("package.json", &manifest("theirs"))]);
    repo.git(&["switch", "-q", "main"]);
    assert_eq!(repo.run("git", &["merge", "theirs"]).code, 1);
    assert_sync_refuses(&repo, &[], "package.json has a conflict");

    repo.write("package.json", manifest("both"));
    repo.truedoc(&["sync"]).ok();
    assert_sync_refuses(&repo, &["--staged"], "package.json has a conflict");
    repo.commit(&[]);
    repo.write("package.json", "{");
    assert_sync_refuses(&repo, &[], "package.json is broken");

    fs::remove_file(repo.root.join(".git/index")).unwrap();
    assert_sync_refuses(&repo, &[], "no index");
    assert_sync_refuses(&repo, &["--staged"], "no index");
}

#[test]
#[cfg(unix)]
fn a_manifest_that_is_committed_as_a_dead_symlink_costs_only_itself() {
    let repo = loom();
    std::os::unix::fs::symlink(".nvmrc", repo.root.join(".nvmrc")).unwrap();
    repo.commit(&[]);
    repo.truedoc(&["sync"]).ok().says("project-context.json");
    repo.truedoc(&["check"]).ok().says(".nvmrc");
}

#[test]
fn no_context_is_written_where_a_sparse_clone_lacks_the_code() {
    let repo = loom();
    repo.commit(&[("src/a.py", "x = 1\n")]);
    repo.git(&["config", "uploadpack.allowFilter", "true"]);
    repo.git(&[
        "clone",
        "-q",
        "--no-local",
        "--sparse",
        "--filter=blob:none",
        ".",
        "../part",
    ]);
    let part = repo.at("../part");
    assert_eq!(part.truedoc(&["sync"]).says("lacks src/a.py").code, 2);
    assert!(!part.root.join(".claude").exists());
    part.truedoc(&["init"]).ok().says("installed");
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::hooks::rename_script;

    #[test]
    fn nothing_is_written_through_a_symlink_onto_another_file() {
        for (link, target) in [
            (".claude/_extracted-business.md", "../CLAUDE.md"),
            (CLAUDE, "../package.json"),
            (SETTINGS, "CLAUDE.md"),
        ] {
            let repo = loom();
            repo.commit(&[("CLAUDE.md", "# Ours\n")]);
            repo.sh(&format!("mkdir .claude && ln -s {target} {link}"));
            let said =
                [&["init", "--claude"], &["sync", "--force"]].map(|args| repo.truedoc(args).text());
            assert!(
                said.concat().contains("symlink onto another file"),
                "{said:?}"
            );
            assert_eq!(repo.git(&["diff"]).stdout, "");
        }
    }

    #[test]
    fn fix_keeps_a_files_owner_and_other_names_and_leaves_a_read_only_one() {
        let repo = loom();
        rename_script(&repo);
        repo.sh("cp README.md AGENTS.md; cp README.md CLAUDE.md; chmod 444 AGENTS.md; ln CLAUDE.md ../other");
        if repo.is_root() {
            repo.sh("chown 1000:1000 README.md");
        }
        let owner = || {
            repo.sh("ls -n README.md | cut -d' ' -f1-5 | tr -s ' ' | cut -d' ' -f1-4")
                .stdout
        };
        let before = owner();
        let said = repo.truedoc(&["fix"]);
        assert_eq!(said.says("AGENTS.md: it is read-only").code, 2);
        assert!(repo.read("AGENTS.md").contains("run dev"));
        assert!(repo.read("README.md").contains("run start"));
        assert_eq!(repo.read("../other"), repo.read("README.md"));
        assert_eq!(owner(), before);
    }

    #[test]
    fn a_run_that_is_killed_in_a_write_leaves_nothing_in_the_work_tree() {
        let repo = loom();
        rename_script(&repo);
        for command in ["fix", "sync", "ask --set mission=Pots"] {
            let limited = format!("ulimit -c 0; ulimit -f 0; exec truedoc --no-cache {command}");
            assert_eq!(repo.run("sh", &["-c", &limited]).code, -1);
            assert_eq!(repo.git(&["status", "--porcelain"]).stdout, "");
        }
    }
}
