//! `hook stop`, with the inputs that Claude Code documents.

use serde_json::{Value, json};

use crate::affected::{kiln, mix_anything, replace, retry_more};
use crate::support::{BINARY, Output, Repo, finish};

const GUIDE: (&str, &str) = ("CLAUDE.md", "Run `npm run build`.\n");
const FALSE_LINE: &str = "CLAUDE.md:1 says \"build\"";

fn project() -> Repo {
    let repo = kiln();
    repo.commit(&[GUIDE]);
    repo
}

fn break_the_guide(repo: &Repo) {
    replace(repo, "package.json", "build", "compile");
}

/// Runs from outside the repository, so that only the input's `cwd` can lead there.
fn hook(repo: &Repo, stage: &str, input: &str) -> Output {
    finish(repo.at("..").command(BINARY).args(["hook", stage]), input).ok()
}

fn input(repo: &Repo, more: Value) -> String {
    let mut input = json!({
        "session_id": "abc123",
        "transcript_path": repo.root.join("../transcript.jsonl"),
        "cwd": repo.root,
        "permission_mode": "default",
    });
    let fields = input.as_object_mut().unwrap();
    fields.extend(more.as_object().unwrap().clone());
    input.to_string()
}

fn start(repo: &Repo, source: &str) {
    let more = json!({"hook_event_name": "SessionStart", "source": source});
    hook(repo, "session-start", &input(repo, more));
}

/// What the agent is handed.
#[track_caller]
fn stop_with(repo: &Repo, mut more: Value) -> String {
    more["hook_event_name"] = "Stop".into();
    more["last_assistant_message"] = "Done.".into();
    more["background_tasks"] = json!([]);
    let output = hook(repo, "stop", &input(repo, more));
    assert_eq!(output.stderr, "");
    if output.stdout.is_empty() {
        return String::new();
    }
    let answer = output.json();
    let context = &answer["hookSpecificOutput"]["additionalContext"];
    let specific = json!({"hookEventName": "Stop", "additionalContext": context});
    assert_eq!(answer, json!({ "hookSpecificOutput": specific }));
    context.as_str().unwrap().to_owned()
}

#[track_caller]
fn stop(repo: &Repo) -> String {
    stop_with(repo, json!({"stop_hook_active": false}))
}

#[track_caller]
fn hears(repo: &Repo, words: &str) -> String {
    let said = stop(repo);
    assert!(said.contains(words), "expected {words:?} in:\n{said}");
    said
}

/// Another person's commit that makes the guide false, on the branch `theirs`.
fn teammate_breaks_the_guide(repo: &Repo) {
    repo.git(&["clone", "-q", ".", "../other"]);
    let other = repo.at("../other");
    other.git(&["checkout", "-qb", "theirs"]);
    break_the_guide(&other);
    mix_anything(&other);
    other.commit(&[]);
}

#[test]
fn each_thing_is_said_once_in_a_session() {
    let repo = project();
    start(&repo, "startup");
    assert_eq!(stop(&repo), "");
    break_the_guide(&repo);
    retry_more(&repo);
    let said = hears(&repo, FALSE_LINE);
    assert!(
        said.contains("README.md:5-8") && said.contains("src/upload.js:3"),
        "{said}"
    );
    assert_eq!(said.matches("CLAUDE.md").count(), 1, "{said}");
    assert_eq!(stop(&repo), "");
    assert!(stop_with(&repo, json!({"session_id": "../another"})).contains(FALSE_LINE));

    repo.commit(&[("CLAUDE.md", "# Notes\n\nRun `npm run build`.\n")]);
    replace(&repo, "README.md", "# Kiln\n", "# Kiln\n\nHello.\n");
    replace(&repo, "src/upload.js", "= 5", "= 6");
    assert_eq!(stop(&repo), "");
    mix_anything(&repo);
    let said = hears(&repo, "README.md:12-14");
    assert_eq!(said.matches("\n- ").count(), 1, "{said}");
}

#[test]
fn it_is_silent_while_a_stop_hook_is_active_and_loses_nothing() {
    let repo = project();
    start(&repo, "startup");
    break_the_guide(&repo);
    assert_eq!(stop_with(&repo, json!({"stop_hook_active": true})), "");
    hears(&repo, FALSE_LINE);
}

#[test]
fn committed_work_counts_across_a_compaction_a_push_and_an_amend() {
    for options in [&[][..], &["core.logAllRefUpdates", "false"]] {
        let repo = project();
        if !options.is_empty() {
            repo.git(&[&["config"], options].concat());
            repo.sh("rm -r .git/logs");
        }
        repo.git(&["init", "-q", "--bare", "../remote.git"]);
        repo.git(&["remote", "add", "origin", "../remote.git"]);
        start(&repo, "startup");
        break_the_guide(&repo);
        repo.commit(&[]);
        retry_more(&repo);
        repo.git(&["commit", "-qa", "--amend", "-m", "More"]);
        repo.git(&["push", "-q", "origin", "main"]);
        start(&repo, "compact");
        assert!(hears(&repo, FALSE_LINE).contains("README.md:5-8"));
    }
}

#[test]
fn a_reftable_and_an_unborn_branch_are_no_different() {
    for options in [&[][..], &["--ref-format=reftable"]] {
        let repo = Repo::init(options);
        start(&repo, "startup");
        assert_eq!(stop(&repo), "");
        repo.commit(&[GUIDE, ("package.json", r#"{"scripts": {"built": "tsc"}}"#)]);
        hears(&repo, FALSE_LINE);
    }
}

#[test]
fn what_was_there_before_the_session_is_not_its_work() {
    for is_committed in [false, true] {
        let repo = project();
        break_the_guide(&repo);
        retry_more(&repo);
        if is_committed {
            repo.commit(&[]);
        }
        start(&repo, "startup");
        repo.write("src/new.js", "export const a = 1;\n");
        assert_eq!(stop(&repo), "");
        mix_anything(&repo);
        repo.git(&["commit", "-qa", "--amend", "-m", "More"]);
        let said = hears(&repo, "README.md:10-12");
        assert_eq!(said.matches("\n- ").count(), 1, "{said}");
    }
}

#[test]
fn nor_is_what_others_did_before_it_was_resumed() {
    let repo = project();
    start(&repo, "startup");
    break_the_guide(&repo);
    repo.commit(&[]);
    start(&repo, "resume");
    assert_eq!(stop(&repo), "");
}

#[test]
fn nor_is_what_it_pulls_or_switches_to() {
    let ways = [
        "git pull -q --no-rebase --no-edit ../other theirs",
        "git pull -q --rebase ../other theirs",
        "git fetch -q ../other theirs:theirs && git merge -q --no-commit theirs",
        "git fetch -q ../other theirs:theirs && git checkout -q theirs && git cherry-pick main",
    ];
    for way in ways {
        let repo = project();
        teammate_breaks_the_guide(&repo);
        start(&repo, "startup");
        retry_more(&repo);
        repo.commit(&[]);
        repo.sh(way);
        let said = hears(&repo, "README.md:5-8");
        assert_eq!(said.matches("\n- ").count(), 1, "{way}: {said}");
    }
}

#[test]
fn a_session_whose_start_was_not_seen_began_with_its_transcript() {
    let repo = project();
    mix_anything(&repo);
    repo.commit(&[]);
    repo.write("../transcript.jsonl", "{}\n");
    let transcript = repo.root.join("../transcript.jsonl").metadata().unwrap();
    break_the_guide(&repo);
    repo.sh("GIT_COMMITTER_DATE=2099-01-01T00:00:00Z git commit -qam Later");
    let said = stop(&repo);
    // Not every file system knows when a file was made.
    assert_eq!(
        said.contains(FALSE_LINE),
        transcript.created().is_ok(),
        "{said}"
    );
    assert!(!said.contains("README.md"), "{said}");
}

#[test]
fn without_a_transcript_it_answers_for_what_is_not_pushed() {
    let repo = project();
    mix_anything(&repo);
    repo.commit(&[]);
    assert_eq!(stop(&repo), "");

    repo.git(&["clone", "-q", ".", "../clone"]);
    let clone = repo.at("../clone");
    break_the_guide(&clone);
    clone.commit(&[]);
    let said = stop_with(&clone, json!({"transcript_path": null}));
    assert!(
        said.contains(FALSE_LINE) && !said.contains("README.md"),
        "{said}"
    );
}

#[test]
fn a_setting_turns_the_passages_off() {
    let repo = project();
    repo.commit(&[(".truedoc.toml", "[affected]\nstop_hook = false\n")]);
    retry_more(&repo);
    assert_eq!(stop(&repo), "");
    break_the_guide(&repo);
    assert!(!hears(&repo, FALSE_LINE).contains("README.md"));
}

#[test]
fn much_news_fits_the_limit_and_has_three_passages() {
    let repo = project();
    let guide = "# Uploads\n\n`MAX_RETRIES` is why a failed upload is retried three times.\n";
    for number in 0..6 {
        repo.write(&format!("docs/guide{number}.md"), guide);
    }
    repo.commit(&[]);
    retry_more(&repo);
    let tasks = (0..300).map(|number| format!("Run `npm run task{number}`.\n\n"));
    repo.write("CLAUDE.md", tasks.collect::<String>());
    let said = hears(&repo, " more.\n");
    assert!(said.len() < 10_000, "{said}");
    assert_eq!(said.matches("src/upload.js:3").count(), 3, "{said}");
    assert_eq!(stop(&repo), "");
}

#[test]
fn whatever_happens_it_exits_0_and_hands_over_nothing_broken() {
    let repo = project();
    break_the_guide(&repo);
    for input in ["", "not JSON", "7", r#"{"cwd": 7}"#] {
        assert_eq!(hook(&repo, "stop", input).says("standard input").stdout, "");
    }
    for cwd in ["..", "nowhere"] {
        assert_eq!(stop_with(&repo, json!({"cwd": repo.root.join(cwd)})), "");
    }
    let usual = input(&repo, json!({}));
    repo.write(".truedoc.toml", "strict = maybe\n");
    assert_eq!(
        hook(&repo, "stop", &usual).says(".truedoc.toml:1").stdout,
        ""
    );
    repo.write(".truedoc.toml", "strict = true\n");

    // With nowhere to note what it has said, it would say it for ever.
    repo.sh("rm -rf .git/truedoc-sessions; touch .git/truedoc-sessions");
    assert_eq!(hook(&repo, "stop", &usual).says("cannot make").stdout, "");
    repo.sh("rm .git/truedoc-sessions");
    hears(&repo, FALSE_LINE);
    repo.sh("for file in .git/truedoc-sessions/*; do echo '{' > $file; done");
    hears(&repo, FALSE_LINE);
    repo.sh("rm -r .git/truedoc");
    assert_eq!(stop(&repo), "");
}
