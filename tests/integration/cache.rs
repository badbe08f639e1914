//! The cache changes how long a run takes, and never its result.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use fastrand::Rng;

use crate::hooks::{loom, rename_script};
use crate::support::{BINARY, Repo};

const CHECK: [&str; 5] = ["check", "--format", "json", "--rev", "HEAD"];

fn cache_files(repo: &Repo) -> Vec<PathBuf> {
    fs::read_dir(repo.root.join(".git/truedoc"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

fn count_ending(repo: &Repo, ending: &str) -> usize {
    let files = cache_files(repo).into_iter();
    files
        .filter(|it| it.extension().is_some_and(|it| it == ending))
        .count()
}

#[track_caller]
fn assert_cache_is_invisible(repo: &Repo, args: &[&str]) {
    let (cached, afresh) = (
        repo.truedoc(args),
        repo.truedoc(&[args, &["--no-cache"]].concat()),
    );
    assert!(cached.code < 2, "{}", cached.text());
    assert_eq!((cached.code, cached.stdout), (afresh.code, afresh.stdout));
}

#[test]
fn only_changed_blobs_are_extracted() {
    let repo = Repo::with(&[
        ("README.md", "# Kiln\n"),
        ("docs/a.md", "# A\n"),
        ("docs/b.md", "# B\n"),
    ]);
    repo.truedoc(&["check", "--no-cache"]).ok();
    assert!(!repo.root.join(".git/truedoc").exists());
    let verbose = || repo.truedoc(&["check", "--rev", "HEAD", "--verbose"]).ok();
    verbose().says("doc: 0 reused, 3 extracted");
    assert!(
        !verbose()
            .says("findings: 1 reused")
            .text()
            .contains(" doc:")
    );
    repo.commit(&[("docs/a.md", "# Other\n")]);
    // The edited doc is also looked up in both versions, to see what changed.
    verbose().says("doc: 4 reused, 1 extracted");
}

#[test]
fn random_changes_give_the_same_result_with_and_without_the_cache() {
    const NAMES: [&str; 4] = ["glaze", "kiln_door", "wheel", "slip"];
    for seed in 0..4 {
        let mut random = Rng::with_seed(seed);
        let repo = Repo::with(&[("README.md", "# Pottery\n")]);
        repo.git(&["branch", "other"]);
        for _ in 0..20 {
            let [name, other] = [(); 2].map(|()| NAMES[random.usize(..NAMES.len())]);
            let (source, upper) = (format!("src/{name}.py"), other.to_uppercase());
            match random.u8(..10) {
                0 | 1 => repo.write(&source, format!("import os\nclass {other}(models.Model):\n    heat = os.environ['{upper}_HEAT']\ndef run_{other}(): pass\n")),
                2 | 3 => repo.write(&format!("docs/{name}.md"), format!("# {other}\n\nSee `{source}`, [it]({other}.md#{name}), `{upper}_HEAT` and `make {name}`.\n")),
                4 => repo.write("Makefile", format!("{name}:\n\ttrue\n{other}:\n\ttrue\n")),
                5 => drop(repo.run("git", &["mv", &source, &format!("src/{other}.py")])),
                6 => drop(repo.run("git", &["rm", "-q", "--ignore-unmatch", &source, &format!("docs/{other}.md")])),
                7 => repo.write(".truedoc.toml", format!("exclude = ['docs/{name}.md']\n[rules]\npath = {}\n", random.bool())),
                8 => drop(repo.git(&["switch", "-q", if random.bool() { "main" } else { "other" }])),
                _ => drop(repo.truedoc(&["sync"]).ok()),
            }
            assert_cache_is_invisible(&repo, &CHECK[..3]);
            repo.commit(&[]);
            assert_cache_is_invisible(&repo, &CHECK);
            assert_cache_is_invisible(&repo, &["hook", "post-commit"]);
        }
        assert_cache_is_invisible(&repo, &["context", "--format", "json"]);
        assert!(
            count_ending(&repo, "segment") <= 9,
            "small segments are merged"
        );
        assert!(
            count_ending(&repo, "recent") <= 8,
            "old ledgers are deleted"
        );
    }
}

#[test]
fn another_builds_cache_is_not_read() {
    let repo = loom();
    repo.truedoc(&CHECK);
    for path in cache_files(&repo) {
        let name = path.file_name().unwrap().to_str().unwrap();
        fs::rename(
            &path,
            path.with_file_name(format!("{:016x}{}", 0, &name[16..])),
        )
        .unwrap();
    }
    repo.truedoc(&["check", "--rev", "HEAD", "--verbose"])
        .says("doc: 0 reused, 1 extracted");
}

#[test]
fn damage_is_a_miss() {
    let repo = loom();
    rename_script(&repo);
    let mut random = Rng::with_seed(1);
    let expected = repo.truedoc(&CHECK).stdout;
    for round in 0..12 {
        for path in cache_files(&repo) {
            let mut bytes = fs::read(&path).unwrap();
            match round % 3 {
                0 => bytes
                    .iter_mut()
                    .filter(|_| random.u8(..40) == 0)
                    .for_each(|byte| *byte ^= 0x55),
                1 => bytes.truncate(random.usize(..=bytes.len())),
                _ => random.fill(&mut bytes),
            }
            fs::write(&path, bytes).unwrap();
        }
        assert_eq!(repo.truedoc(&CHECK).text(), expected);
    }
}

#[test]
fn concurrent_and_killed_runs_leave_it_sound() {
    let repo = loom();
    rename_script(&repo);
    repo.git(&["worktree", "add", "-q", "../linked"]);
    let linked = repo.at("../linked");
    for round in 0..10 {
        linked.commit(&[("notes.md", &format!("[Round]({round}.md)\n"))]);
        let start = |repo: &Repo| {
            repo.command(BINARY)
                .args(CHECK)
                .stdout(Stdio::null())
                .spawn()
                .unwrap()
        };
        let mut runs = [start(&linked), start(&repo), start(&linked)];
        std::thread::sleep(std::time::Duration::from_millis(round));
        runs[0].kill().unwrap();
        let codes = runs.map(|mut run| run.wait().unwrap().code());
        assert_eq!(codes[1..], [Some(1); 2]);
        assert_cache_is_invisible(&linked, &CHECK);
    }
}

#[test]
fn a_cache_that_cannot_be_written_changes_nothing() {
    let repo = loom();
    repo.write(".git/truedoc", "A file where the folder belongs.");
    assert_cache_is_invisible(&repo, &CHECK);
    assert_eq!(repo.truedoc(&["hook", "post-commit"]).ok().text(), "");
}

#[test]
fn it_prunes_itself_to_its_size() {
    let repo = loom();
    repo.truedoc(&CHECK);
    let old = repo.root.join(".git/truedoc/0000000000000000old.segment");
    fs::File::create(&old).unwrap().set_len(256 << 20).unwrap();
    rename_script(&repo);
    repo.truedoc(&CHECK);
    assert!(!old.exists());
    assert_eq!(count_ending(&repo, "segment"), 2);
}

#[test]
fn gather_keeps_its_history_after_a_check_has_filled_the_cache() {
    let repo = Repo::with(&[
        ("src/a.py", "x = 1\n"),
        ("README.md", "Logic lives in `src/old.py`.\n"),
    ]);
    repo.write("src/invoice.py", "def export_invoice(): pass\n");
    repo.git(&["add", "-A"]);
    repo.git(&["commit", "-qm", "feat: export invoices"]);
    repo.truedoc(&["check"]);
    let gather = ["gather", "--format", "json", "export", "invoices"];
    repo.truedoc(&gather).says("feat: export invoices");
    assert_cache_is_invisible(&repo, &gather);
}

#[test]
fn a_run_in_a_shallow_clone_does_not_cut_off_the_history_that_comes_later() {
    let repo = Repo::with(&[
        ("src/a.py", "def parse_config(): pass\n"),
        ("README.md", "# App\n\nCall `parse_config()` first.\n"),
    ]);
    repo.commit(&[("src/a.py", "def load_settings(): pass\n")]);
    for _ in 0..3 {
        repo.commit(&[]);
    }
    let clone = shallow_clone(&repo);
    clone.truedoc(&CHECK).ok();
    clone.git(&["fetch", "-q", "--unshallow"]);
    assert_eq!(clone.truedoc(&CHECK).says("parse_config").code, 1);
}

fn shallow_clone(repo: &Repo) -> Repo {
    let address = format!("file://{}", repo.root.display());
    repo.git(&["clone", "-q", "--depth", "1", &address, "../shallow"]);
    repo.at("../shallow")
}

#[test]
fn commands_in_any_order_on_a_clone_that_deepens_give_their_cold_results() {
    const NAMES: [&str; 4] = ["glaze", "kiln", "wheel", "slip"];
    const COMMANDS: [&[&str]; 8] = [
        &CHECK,
        &["check", "--format", "human"],
        &["hook", "post-commit"],
        &["hook", "session-start"],
        &["context", "--format", "json"],
        &["gather", "--format", "json", "fire", "the", "kiln", "glaze"],
        &["fix", "--dry-run"],
        &["diff"],
    ];
    for seed in 0..3 {
        let mut random = Rng::with_seed(seed);
        let mentions = NAMES.map(|name| format!("Call `fire_{name}()` in `src/{name}.py`.\n\n"));
        let repo = Repo::with(&[("README.md", &format!("# Pottery\n\n{}", mentions.concat()))]);
        for round in 0..12 {
            let name = NAMES[if round < 4 { round } else { random.usize(..4) }];
            let path = format!("src/{name}.py");
            match round < 4 || random.bool() {
                true => repo.write(&path, format!("def fire_{name}(): return {round}\n")),
                false if random.bool() => repo.write(&path, format!("def bake_{name}(): pass\n")),
                false => drop(repo.git(&["rm", "-q", "--ignore-unmatch", &path])),
            }
            repo.git(&["add", "-A"]);
            repo.git(&[
                "commit",
                "-q",
                "--allow-empty",
                "-m",
                &format!("feat: fire the {name}"),
            ]);
        }
        let clone = shallow_clone(&repo);
        for deepening in ["--deepen=2", "--deepen=3", "--unshallow", "--quiet"] {
            let mut commands = COMMANDS;
            random.shuffle(&mut commands);
            for command in &commands[..5] {
                assert_cache_is_invisible(&clone, command);
            }
            clone.git(&["fetch", "-q", deepening]);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_segment_that_is_cut_short_in_use_stops_no_push() {
    use std::io::Write;

    let repo = loom();
    rename_script(&repo);
    repo.truedoc(&CHECK);
    let mut hook = repo.command(BINARY);
    hook.args(["hook", "pre-push", "origin"]);
    let mut hook = hook
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The hook maps the cache, and then waits for its input.
    let maps = format!("/proc/{}/maps", hook.id());
    while !fs::read_to_string(&maps).unwrap().contains(".segment") {
        assert!(hook.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    for path in cache_files(&repo) {
        fs::write(path, "").unwrap();
    }
    writeln!(hook.stdin.take().unwrap(), "HEAD HEAD refs/heads/main 0").unwrap();
    let ended = hook.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(0));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cut short"));
}
