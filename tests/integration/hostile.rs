//! Odd and untrusted repositories.

use crate::support::Repo;

fn skipped(repo: &Repo) -> Vec<String> {
    let files = repo.check()["skipped"].as_array().unwrap().clone();
    files
        .iter()
        .map(|file| {
            format!(
                "{}: {}",
                file["path"].as_str().unwrap(),
                file["reason"].as_str().unwrap()
            )
        })
        .collect()
}

#[test]
fn a_file_past_a_limit_is_skipped_by_name_and_the_rest_is_checked() {
    let repo = Repo::with(&[
        ("README.md", "[a](gone.md)\n\n```sh\nnpm run dev\n```\n"),
        ("docs/binary.md", "\0GITCRYPT\0"),
        ("docs/huge.md", &"word\n".repeat(1 << 20)),
        (
            "docs/lfs.md",
            "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
        ),
        ("docs/line.md", &"[".repeat(1 << 20)),
        ("docs/nested.md", &">".repeat(200_000)),
        ("package.json", "{\"scripts\": "),
        ("web/package.json", ""),
    ]);
    assert_eq!(repo.findings(), ["link README.md:1 gone.md"]);
    let reasons = [
        "binary.md: it is binary",
        "huge.md: it is larger than 4 MiB",
        "LFS",
        "line longer",
        "nests more than",
        "package.json: ",
        "no JSON value",
    ];
    let skipped = skipped(&repo);
    assert_eq!(skipped.len(), reasons.len(), "{skipped:?}");
    assert!(
        skipped
            .iter()
            .zip(reasons)
            .all(|(file, reason)| file.contains(reason)),
        "{skipped:?}"
    );
}

#[test]
fn terminal_escapes_and_workflow_commands_stay_text() {
    let readme = "# Kiln\n\nKiln fires \x1b]0;title\x07 clay \u{9b}31m ##[error]models @secret.md <!-- here.\n\n\
        [a](gone%0A%3A%3Aerror%3A%3Aowned%1B%5B2J.md) \x1b[2J\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        (".claude/_extracted-business.md", "::error::owned\x1b[2J\n"),
    ]);
    let formats = ["human", "short", "json", "github", "sarif"].map(|format| {
        repo.truedoc(&["check", "--color=always", "--format", format])
            .says("gone")
    });
    let others = [
        &["context"][..],
        &["context", "--format", "json"],
        &["diff"],
        &["sync", "--force"],
    ]
    .map(|args| repo.truedoc(&[args, &["--color=always"]].concat()).ok());
    let stored = repo.read(".claude/_extracted-business.md");
    assert!(
        !stored.contains(" @secret") && !stored.contains("<!-- here"),
        "{stored}"
    );
    for text in formats
        .iter()
        .chain(&others)
        .map(|output| output.text())
        .chain([stored])
    {
        assert!(
            !["\x1b]", "\x1b[2J", "\x07", "\u{9b}", "##["]
                .iter()
                .any(|active| text.contains(active)),
            "{text:?}"
        );
        assert!(
            !text
                .lines()
                .any(|line| line.trim_start().starts_with("::error")),
            "{text}"
        );
    }
}

#[cfg(unix)]
mod unix {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    use super::{Repo, skipped};

    #[test]
    fn nothing_is_read_or_written_through_a_symlink_that_leaves() {
        let repo = Repo::with(&[("docs/a.md", "# A\n")]);
        repo.write(
            "../outside/a.md",
            "# Secret\n\nSecret words. [a](secret.md)\n",
        );
        fs::remove_dir_all(repo.root.join("docs")).unwrap();
        for (name, target) in [
            ("docs", "../outside"),
            (".claude", "../outside"),
            ("README.md", "../outside/a.md"),
            ("LOOP.md", "LOOP.md"),
        ] {
            symlink(target, repo.root.join(name)).unwrap();
        }
        for _ in ["untracked", "committed"] {
            assert_eq!(repo.findings(), [""; 0]);
            assert_eq!(skipped(&repo).len(), 2);
            assert!(!repo.context().to_string().contains("Secret"));
            assert_eq!(
                repo.truedoc(&["sync", "--force"])
                    .says("leads out of the work tree")
                    .code,
                2
            );
            assert_eq!(
                fs::read_dir(repo.root.join("../outside")).unwrap().count(),
                1
            );
            repo.commit(&[]);
        }
    }

    #[test]
    fn a_symlinked_doc_is_checked_and_fixed_once_at_its_real_place() {
        let repo = Repo::with(&[
            ("notes/brief.md", "[a](Usage.md) [b](src/a.rs)\n"),
            ("notes/usage.md", ""),
            ("src/a.rs", ""),
        ]);
        symlink("notes/brief.md", repo.root.join("AGENTS.md")).unwrap();
        symlink("AGENTS.md", repo.root.join("CLAUDE.md")).unwrap();
        repo.commit(&[]);
        assert_eq!(
            repo.findings(),
            ["link notes/brief.md:1 Usage.md -> usage.md"]
        );
        repo.truedoc(&["fix"]).ok();
        assert_eq!(
            repo.git(&["status", "--porcelain"]).stdout,
            " M notes/brief.md\n"
        );
    }

    #[test]
    #[cfg_attr(target_os = "macos", ignore = "its file system refuses such names")]
    fn names_with_spaces_accents_and_stray_bytes_are_read() {
        let repo = Repo::with(&[(
            "docs/été chaud.md",
            "[a](<été chaud.md>) [b](caf%E9.md) [c](gone.md)\n",
        )]);
        fs::write(
            repo.root.join(OsStr::from_bytes(b"docs/caf\xe9.md")),
            "[a](gone.md)\n",
        )
        .unwrap();
        for _ in ["untracked", "committed"] {
            assert_eq!(
                repo.findings(),
                [
                    "link docs/caf\u{fffd}.md:1 gone.md",
                    "link docs/été chaud.md:1 gone.md"
                ]
            );
            repo.commit(&[]);
        }
    }

    #[test]
    #[cfg_attr(target_os = "macos", ignore = "its file system refuses such names")]
    fn two_names_that_differ_only_in_a_stray_byte_are_both_checked() {
        let repo = Repo::with(&[("docs/a.md", "# A\n")]);
        for (name, text) in [
            (b"docs/caf\xe9x.md", "[a](one.md)\n"),
            (b"docs/caf\xe8x.md", "[a](two.md)\n"),
        ] {
            fs::write(repo.root.join(OsStr::from_bytes(name)), text).unwrap();
        }
        assert_eq!(repo.findings().len(), 2);
        repo.commit(&[]);
        repo.truedoc(&["check", "--rev", "HEAD"])
            .says("one.md")
            .says("two.md");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_folder_that_cannot_be_read_is_named_and_costs_only_itself() {
        let readme = "[a](gone.md) [b](pgdata/notes.md) [c](shut/kept.md)\n";
        let repo = Repo::with(&[("README.md", readme), ("shut/kept.md", "# Kept\n")]);
        repo.write("pgdata/notes.md", "");
        repo.sh("chmod 0 pgdata shut");
        // Root is denied nothing, until it gives up these rights.
        let user = match repo.is_root() {
            true => "setpriv --bounding-set -dac_override,-dac_read_search",
            false => "",
        };
        let run = |command: &str| repo.run("sh", &["-c", &format!("{user} truedoc {command}")]);
        let said = ["check --format short", "init", "fix", "hook session-start"].map(run);
        repo.sh("chmod 755 pgdata shut");
        assert_eq!(said[0].stdout.lines().count(), 1, "{}", said[0].text());
        assert!(said[3].stdout.contains("gone.md"));
        for (output, code) in said.iter().zip([1, 0, 0, 0]) {
            assert_eq!(output.code, code, "{}", output.text());
            assert_eq!(
                output.stderr.matches("skipped the folder pgdata").count(),
                1
            );
        }
    }
}
