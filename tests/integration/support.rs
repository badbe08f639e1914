//! A throw-away repository, with a cleared environment and fixed dates so that commit ids repeat.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_truedoc");

pub struct Repo {
    pub root: PathBuf,
    /// Holds the repository, and serves as its user's home.
    home: Arc<TempDir>,
}

#[derive(Debug)]
pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// Both streams. Git sends a hook's output to either.
    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, 0, "{}", self.text());
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.text().contains(words),
            "expected {words:?} in:\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not JSON:\n{}", self.text()))
    }
}

impl Repo {
    /// An empty repository, on an unborn `main`.
    pub fn new() -> Self {
        Self::init(&[])
    }

    pub fn init(options: &[&str]) -> Self {
        let home = Arc::new(TempDir::new().unwrap());
        let repo = Self {
            root: home.path().canonicalize().unwrap().join("repo"),
            home,
        };
        fs::create_dir(&repo.root).unwrap();
        repo.git(&[&["init", "-q", "-b", "main"], options].concat());
        repo
    }

    /// A repository with one commit of these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let repo = Self::new();
        repo.commit(files);
        repo
    }

    /// Another folder of the same user, such as `../clone` or a subfolder.
    pub fn at(&self, path: &str) -> Self {
        Self {
            root: self.root.join(path),
            home: self.home.clone(),
        }
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    /// Writes the files and commits everything. The output is what the hooks said.
    #[track_caller]
    pub fn commit(&self, files: &[(&str, &str)]) -> Output {
        for (path, content) in files {
            self.write(path, content);
        }
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", "Change"])
    }

    /// Runs git, which must succeed.
    #[track_caller]
    pub fn git(&self, args: &[&str]) -> Output {
        self.run("git", args).ok()
    }

    pub fn truedoc(&self, args: &[&str]) -> Output {
        self.run(BINARY, args)
    }

    /// `check --format json` on the work tree.
    pub fn check(&self) -> Value {
        self.truedoc(&["check", "--format", "json"]).json()
    }

    /// The findings in the work tree, each as `rule doc:line claim`, then ` -> suggestion` if any.
    pub fn findings(&self) -> Vec<String> {
        let describe = |finding: &Value| {
            let text = |key: &str| finding[key].as_str().unwrap().to_owned();
            let suggestion = finding["suggestion"]
                .as_str()
                .map(|text| format!(" -> {text}"));
            format!(
                "{} {}:{} {}{}",
                text("rule"),
                text("doc"),
                finding["line"],
                text("claim"),
                suggestion.unwrap_or_default()
            )
        };
        self.check()["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(describe)
            .collect()
    }

    /// `context --format json` on the work tree.
    pub fn context(&self) -> Value {
        self.truedoc(&["context", "--format", "json"]).ok().json()
    }

    /// Only root can give a file to another user, and only others can be denied one.
    #[cfg(unix)]
    pub fn is_root(&self) -> bool {
        self.run("id", &["-u"]).stdout.trim() == "0"
    }

    /// Runs a line of shell, which must succeed.
    #[track_caller]
    pub fn sh(&self, line: &str) -> Output {
        self.run("sh", &["-c", line]).ok()
    }

    pub fn run(&self, program: &str, args: &[&str]) -> Output {
        finish(self.command(program).args(args), "")
    }

    /// A command in this folder, with the binary under test first on its PATH.
    pub fn command(&self, program: &str) -> Command {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let first = Path::new(BINARY).parent().unwrap().to_owned();
        let path =
            std::env::join_paths([first].into_iter().chain(std::env::split_paths(&inherited)));
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env_clear()
            .env("PATH", path.unwrap());
        command
            .env("HOME", self.home.path())
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command.env(
            "GIT_CEILING_DIRECTORIES",
            self.home.path().parent().unwrap(),
        );
        for who in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{who}_NAME"), "Test");
            command.env(format!("GIT_{who}_EMAIL"), "test@example.org");
            command.env(format!("GIT_{who}_DATE"), "2026-01-01T12:00:00Z");
        }
        command
    }
}

/// Runs a command to its end, with this standard input.
pub fn finish(command: &mut Command, input: &str) -> Output {
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // A command that reads no input may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    Output {
        code: output.status.code().unwrap_or(-1),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}
