//! The script behind `action.yml`, run as a runner would, on a checkout of one commit.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use crate::hooks::{README, loom, manifest, push, rename_script};
use crate::support::{BINARY, Output, Repo, finish};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/action/run.sh");
const ZEROS: &str = "0000000000000000000000000000000000000000";

struct Runner {
    checkout: Repo,
}

impl Runner {
    /// Checks a ref out as actions/checkout does, and has the build in its cache.
    fn of(repo: &Repo, reference: &str) -> Self {
        let remote = format!("file://{}/../remote.git", repo.root.display());
        repo.git(&["init", "-q", "../runner/work"]);
        let checkout = repo.at("../runner/work");
        checkout.git(&["remote", "add", "origin", &remote]);
        checkout.git(&["fetch", "-q", "--depth=1", "origin", reference]);
        checkout.git(&["checkout", "-q", "--detach", "FETCH_HEAD"]);
        checkout.sh(&format!(
            "mkdir -p ../truedoc/bin && ln -s '{BINARY}' ../truedoc/bin"
        ));
        Self { checkout }
    }

    fn step(&self, script: &str, step: &str, variables: &[(&str, &str)]) -> Output {
        let temporary = self.checkout.root.parent().unwrap();
        self.checkout.write("../output", "");
        self.checkout.write("../summary", "");
        let mut command = self.checkout.command("bash");
        command
            .args([script, step])
            .envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64")])
            .env("RUNNER_TEMP", temporary)
            .env("GITHUB_OUTPUT", temporary.join("output"))
            .env("GITHUB_STEP_SUMMARY", temporary.join("summary"))
            .envs(variables.iter().copied());
        finish(&mut command, "")
    }

    fn check(&self, variables: &[(&str, &str)]) -> Output {
        self.step(SCRIPT, "check", variables)
    }

    fn wrote(&self, file: &str) -> String {
        self.checkout.read(&format!("../{file}"))
    }
}

fn head(repo: &Repo) -> String {
    repo.git(&["rev-parse", "HEAD"]).stdout.trim().to_owned()
}

/// `main` has a dead link, and the branch `work` renames a script in the first of two commits.
fn proposed() -> Repo {
    let repo = loom();
    repo.commit(&[("docs/old.md", "See [it](gone.md).\n")]);
    repo.git(&["checkout", "-q", "-b", "work"]);
    rename_script(&repo);
    repo.commit(&[("notes.txt", "Soon.\n")]);
    push(&repo, &["main", "work"]).ok();
    repo
}

#[test]
fn a_pull_request_hears_only_of_its_own_drift_at_its_own_lines() {
    let repo = proposed();
    let tip = head(&repo);
    repo.git(&["checkout", "-q", "main"]);
    repo.commit(&[("README.md", &format!("Moved down.\n\n{README}"))]);
    let base = head(&repo);
    push(&repo, &["main"]).ok();
    repo.git(&["merge", "-q", "--no-edit", "work"]);
    push(&repo, &["HEAD:refs/pull/1/merge"]).ok();

    let runner = Runner::of(&repo, "refs/pull/1/merge");
    let event = [("EVENT_HEAD", &*tip), ("EVENT_BASE", &*base)];
    let said = runner.check(&event).says("file=package.json,line=4,");
    let said = said.says("file=README.md,line=6,");
    assert_eq!((said.code, said.stdout.lines().count()), (1, 2));
    assert_eq!(runner.wrote("output"), "clean=false\n");
    let summary = runner.wrote("summary");
    assert!(
        summary.contains("+npm run start") && !summary.contains("Not read"),
        "{summary}"
    );

    runner
        .check(&[event[0], event[1], ("INPUT_FAIL", "false")])
        .ok();
    assert_eq!(runner.wrote("output"), "clean=false\n");
    let narrowed = ("INPUT_ARGS", "--rule link\n--no-context\n");
    runner.check(&[event[0], event[1], narrowed]).ok();
    assert_eq!(runner.wrote("output"), "clean=true\n");
}

#[test]
fn a_push_is_compared_with_its_start_or_else_with_the_default_branch() {
    let repo = proposed();
    let runner = Runner::of(&repo, "work");
    let pushed = |before: &str, branch: &str| {
        let event = [
            ("EVENT_BASE", before),
            ("DEFAULT_BRANCH", "main"),
            ("GITHUB_REF", branch),
        ];
        runner.check(&event).stdout
    };
    let before = repo.git(&["rev-parse", "HEAD^"]).stdout;
    assert_eq!(pushed(before.trim(), "refs/heads/work"), "");
    for unknown in [ZEROS, &ZEROS.replace('0', "1")] {
        let said = pushed(unknown, "refs/heads/work");
        assert!(
            said.contains("README.md") && !said.contains("gone.md"),
            "{said}"
        );
    }
    assert!(pushed(ZEROS, "refs/heads/main").contains("gone.md"));
}

#[test]
fn without_a_change_everything_is_checked_and_since_overrides_the_event() {
    let runner = Runner::of(&proposed(), "work");
    runner.check(&[]).says("gone.md").says("renamed to `start`");
    let since = |revision| runner.check(&[("INPUT_SINCE", revision), ("EVENT_BASE", ZEROS)]);
    since("none").says("gone.md");
    since("HEAD^").ok();
    assert!(
        !since("origin/main")
            .says("README.md")
            .stdout
            .contains("gone.md")
    );
}

#[test]
fn what_cannot_be_checked_fails_with_a_reason_even_where_findings_do_not() {
    let repo = proposed();
    let runner = Runner::of(&repo, "work");
    for (variable, words) in [
        (("INPUT_SINCE", "no-such-branch"), "names no commit"),
        (("INPUT_ARGS", "--no-such-flag"), "could not check"),
        (("INPUT_FAIL", "yes"), "true or false"),
    ] {
        let said = runner.check(&[("INPUT_FAIL", "false"), variable]);
        assert_eq!(said.says("::error").says(words).code, 2);
    }
    runner.checkout.sh("rm -rf .git");
    assert_eq!(runner.check(&[]).says("actions/checkout").code, 2);
}

#[test]
fn the_token_is_sent_once_and_a_refused_fetch_still_gives_a_check() {
    let runner = Runner::of(&proposed(), "work");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = format!("http://{}", listener.local_addr().unwrap());
    let refusal = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let mut headers: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        write!(
            stream,
            "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n"
        )
        .unwrap();
        headers.retain(|line| line.to_lowercase().starts_with("authorization"));
        headers
    });
    let git = |args: &[&str]| runner.checkout.git(args);
    git(&["remote", "set-url", "origin", &format!("{server}/loom")]);
    let left = format!("http.{server}/.extraheader");
    git(&["config", &left, "AUTHORIZATION: basic earlier"]);

    let said = runner.check(&[("INPUT_TOKEN", "abc"), ("GITHUB_SERVER_URL", &server)]);
    said.says("fetch-depth: 0").says("gone.md");
    assert!(runner.wrote("summary").contains("shallow clone"));
    assert_eq!(
        refusal.join().unwrap(),
        ["Authorization: Basic eC1hY2Nlc3MtdG9rZW46YWJj"]
    );
}

#[test]
fn the_key_follows_the_source_and_the_build_goes_where_the_cache_is() {
    let runner = Runner::of(&loom(), "main");
    let copy = "mkdir ../source && cd ../source && mkdir src hooks && touch Cargo.toml Cargo.lock build.rs";
    (runner.checkout).sh(&format!("{copy} && cp -R '{ROOT}/action' ."));
    let script = "../source/action/run.sh";
    let key = || {
        runner.step(script, "key", &[]).ok();
        runner.wrote("output")
    };
    let first = key();
    assert!(first.starts_with("key=truedoc-Linux-X64-"), "{first}");
    runner.checkout.write("package.json", manifest("other"));
    runner.checkout.write("../source/README.md", README);
    assert_eq!(key(), first);
    runner
        .checkout
        .write("../source/src/main.rs", "fn main() {}");
    assert_ne!(key(), first);

    // Bash takes a function from the environment, which stands in for minutes of compiling.
    let cargo = ("BASH_FUNC_cargo%%", "() { echo \"in ${PWD##*/}: $*\"; }");
    let built = runner.step(script, "build", &[cargo]).ok();
    built
        .says("in source: install --locked --path . --root")
        .says("/runner/truedoc --target-dir");
}

#[test]
fn the_action_passes_the_script_all_that_it_reads() {
    let action = include_str!("../../action.yml");
    let read = regex::Regex::new(r"\b(INPUT|EVENT|DEFAULT)_[A-Z]+").unwrap();
    let names: Vec<_> = read
        .find_iter(include_str!("../../action/run.sh"))
        .collect();
    assert!(!names.is_empty());
    for name in names {
        assert!(
            action.contains(&format!("{}: ${{{{", name.as_str())),
            "{name:?}"
        );
    }
}
