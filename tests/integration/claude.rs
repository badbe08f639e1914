//! Getting the context to Claude Code: the brief, the session hook and its settings.

use serde_json::{Value, json};

use crate::support::{BINARY, Repo, finish};

const SETTINGS: &str = ".claude/settings.json";
const PACKAGE: (&str, &str) = ("package.json", r#"{"scripts": {"build": "tsc"}}"#);

fn session_start(repo: &Repo) -> String {
    let input = json!({ "hook_event_name": "SessionStart", "cwd": repo.root }).to_string();
    finish(
        repo.at("..")
            .command(BINARY)
            .args(["hook", "session-start"]),
        &input,
    )
    .ok()
    .text()
}

#[test]
fn personal_instructions_are_checked_though_git_ignores_them() {
    let repo = Repo::with(&[PACKAGE, (".gitignore", "CLAUDE.local.md\n")]);
    repo.write("CLAUDE.local.md", "# Marmalade\n\nRun `npm run biuld`.\n");
    assert!(session_start(&repo).contains("CLAUDE.local.md:3"));
    let context = repo.truedoc(&["context"]).ok().text();
    assert!(!context.contains("Marmalade") && !context.contains("CLAUDE.local"));
}

#[test]
fn a_session_hears_only_of_false_lines_and_within_the_limit() {
    let repo = Repo::with(&[PACKAGE, ("CLAUDE.md", "Run `npm run build`.\n")]);
    assert_eq!(session_start(&repo), "");
    repo.write("CLAUDE.md", "Run `npm run biuld`.\n");
    let said = session_start(&repo);
    assert!(
        said.contains("CLAUDE.md:1 says \"biuld\"") && said.contains("\"build\""),
        "{said}"
    );
    repo.write(
        "CLAUDE.md",
        (0..300)
            .map(|number| format!("Run `npm run task{number}`.\n\n"))
            .collect::<String>(),
    );
    let said = session_start(&repo);
    assert!(said.len() < 10_000 && said.ends_with(" more.\n"), "{said}");
}

#[test]
fn the_hook_is_merged_into_the_settings_and_taken_out_again() {
    let theirs = json!({"permissions": {"allow": ["Bash(ls)"]}, "hooks": {"SessionStart": [{"matcher": "startup", "hooks": [{"type": "command", "command": "echo hi"}]}]}});
    let theirs = format!("{theirs:#}\n").replace("  ", "\t");
    let repo = Repo::with(&[PACKAGE, (SETTINGS, &theirs)]);
    repo.truedoc(&["init"])
        .ok()
        .says("Nothing loads the context yet")
        .says("init --claude");
    assert_eq!(repo.read(SETTINGS), theirs);
    repo.truedoc(&["init", "--claude"]).ok();
    repo.truedoc(&["init", "--claude"]).ok();
    let merged: Value = serde_json::from_str(&repo.read(SETTINGS)).unwrap();
    let [_, ours] = merged["hooks"]["SessionStart"]
        .as_array()
        .unwrap()
        .as_slice()
    else {
        panic!("{merged}")
    };

    let command = ours["hooks"][0]["command"].as_str().unwrap();
    repo.write("CLAUDE.md", "Run `npm run lint`.\n");
    repo.run("sh", &["-c", command]).ok().says("CLAUDE.md:1");
    assert_eq!(
        repo.run("sh", &["-c", &format!("PATH=; {command}")])
            .ok()
            .text(),
        ""
    );

    repo.truedoc(&["uninstall"]).ok();
    assert_eq!(repo.read(SETTINGS), theirs);
}

#[test]
fn settings_that_do_not_parse_are_left_alone() {
    let repo = Repo::with(&[(SETTINGS, "{\"hooks\": ")]);
    repo.truedoc(&["init", "--claude"])
        .ok()
        .says("left untouched");
    repo.truedoc(&["uninstall"]).ok();
    assert_eq!(repo.read(SETTINGS), "{\"hooks\": ");
}

#[test]
fn the_brief_is_short_and_opt_in() {
    let schema = "enum Role {\n  ADMIN\n  CLERK\n}\nmodel User {\n  id Int @id\n  role Role\n}\n";
    let repo = Repo::with(&[
        ("README.md", "# Kiln\n\nA tool for potters.\n"),
        (
            ".truedoc.toml",
            "[answers]\nconstraints = 'Works offline, see @secret.md'\n",
        ),
        ("schema.prisma", schema),
    ]);
    repo.truedoc(&["sync"]).ok();
    assert!(!repo.root.join(".claude/rules").exists());
    repo.truedoc(&["init", "--claude"]).ok();
    let brief = repo.read(".claude/rules/project-context.md");
    assert!(
        ["Works offline", "`CLERK`", "_extracted-business.md"]
            .iter()
            .all(|words| brief.contains(words)),
        "{brief}"
    );
    assert!(
        brief.lines().count() < 40 && !brief.contains(" @secret"),
        "{brief}"
    );
}

fn command_of(repo: &Repo, event: &str) -> String {
    let settings: Value = serde_json::from_str(&repo.read(SETTINGS)).unwrap();
    let command = &settings["hooks"][event][0]["hooks"][0]["command"];
    command.as_str().unwrap().to_owned()
}

#[cfg(unix)]
#[test]
fn the_stop_hook_runs_in_each_shell_and_never_fails_without_this_binary() {
    let repo = Repo::with(&[PACKAGE]);
    repo.truedoc(&["init", "--claude"]).ok();
    repo.write("CLAUDE.md", "Run `npm run lint`.\n");
    repo.write("../older/truedoc", "#!/bin/sh\nexit 2\n");
    repo.sh("chmod +x ../older/truedoc");
    let command = command_of(&repo, "Stop");
    // PowerShell is tried where it is installed.
    let shells = repo.sh("command -v sh; command -v bash; command -v pwsh; true");
    for shell in shells.stdout.lines() {
        let run = |path: Option<&str>| {
            let mut shell_command = repo.command(shell);
            shell_command.envs(path.map(|path| ("PATH", repo.root.join(path))));
            let input = json!({"session_id": shell, "cwd": repo.root}).to_string();
            finish(shell_command.args(["-c", &command]), &input).ok()
        };
        assert_eq!(run(Some("../nowhere")).text(), "", "{shell}");
        assert_eq!(run(Some("../older")).text(), "", "{shell}");
        let answer = run(None).says("CLAUDE.md:1").json();
        assert_eq!(answer["hookSpecificOutput"]["hookEventName"], "Stop");
    }
}

#[test]
fn the_settings_of_the_first_release_are_renewed_and_taken_out() {
    let theirs = "{\n  \"model\": \"opus\"\n}\n";
    let command = "if command -v truedoc >/dev/null 2>&1; then truedoc hook session-start; fi";
    let hooks = json!({"SessionStart": [{"hooks": [{"type": "command", "command": command}]}]});
    let released = format!("{:#}\n", json!({"model": "opus", "hooks": hooks}));
    let repo = Repo::with(&[PACKAGE, (SETTINGS, &released)]);
    repo.truedoc(&["status"])
        .says("SessionStart installed")
        .says("Stop         not installed");
    repo.truedoc(&["uninstall"]).ok();
    assert_eq!(repo.read(SETTINGS), theirs);

    repo.write(SETTINGS, &released);
    repo.truedoc(&["init", "--claude"]).ok();
    repo.truedoc(&["status"]).says("Stop         installed");
    assert_eq!(
        command_of(&repo, "SessionStart").replace("session-start", "stop"),
        command_of(&repo, "Stop")
    );
    assert_eq!(repo.read(SETTINGS).matches("\"type\"").count(), 2);
    session_start(&repo);
    assert!(repo.root.join(".git/truedoc-sessions").exists());
    repo.truedoc(&["uninstall"]).ok();
    assert_eq!(repo.read(SETTINGS), theirs);
    assert!(!repo.root.join(".git/truedoc-sessions").exists());
}
