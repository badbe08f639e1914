//! `watch`. The tests wait for its lines, and assert nothing about time.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::hooks::{README, WARNING, loom, rename_script};
use crate::support::{BINARY, Repo};

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(repo: &Repo, args: &[&str]) -> Self {
        let mut child = repo
            .command(BINARY)
            .arg("watch")
            .args(args)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            output
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        let watch = Self { child, lines };
        watch.expect("Watching");
        watch
    }

    /// Returns the lines that came before.
    #[track_caller]
    fn expect(&self, words: &str) -> String {
        let mut before = String::new();
        loop {
            match self.lines.recv_timeout(Duration::from_secs(60)) {
                Ok(line) if line.contains(words) => return before,
                Ok(line) => before += &line,
                Err(_) => panic!("expected {words:?} after {before:?}"),
            }
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn findings_appear_and_clear_with_saves_new_folders_and_checkouts() {
    let repo = loom();
    repo.commit(&[(".gitignore", "out/\n")]);
    let mut watch = Watch::start(&repo, &[]);

    repo.write("out/README.md", "[Ignored](ignored.md)\n");
    repo.write("docs/deep/a.md", "[Gone](gone.md)\n");
    assert!(!watch.expect("`gone.md`").contains("ignored.md"));
    repo.write("../saved", "Mended.\n");
    fs::rename(repo.root.join("../saved"), repo.root.join("docs/deep/a.md")).unwrap();
    watch.expect("cleared[link] docs/deep/a.md");

    repo.git(&["switch", "-qc", "drift"]);
    rename_script(&repo);
    watch.expect(WARNING);
    repo.git(&["switch", "-q", "main"]);
    watch.expect("cleared[command]");

    repo.run("kill", &["-INT", &watch.child.id().to_string()])
        .ok();
    assert_eq!(watch.child.wait().unwrap().code(), Some(0));
}

#[test]
fn sync_keeps_the_context_current() {
    let repo = loom();
    let watch = Watch::start(&repo, &["--sync"]);
    repo.write("README.md", README.replace("CSV files", "SQL tables"));
    watch.expect("updated .claude/project-context.json");
    assert!(
        repo.read(".claude/project-context.json")
            .contains("SQL tables")
    );
}
