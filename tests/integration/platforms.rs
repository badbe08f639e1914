//! What differs on Windows and macOS, as far as git's settings can show it on any system.

use crate::support::Repo;

const COMPOSED: &str = "docs/caf\u{e9}.md";
const DECOMPOSED: &str = "docs/cafe\u{301}.md";

#[test]
fn a_path_may_be_given_in_any_spelling_that_the_file_system_takes() {
    let repo = Repo::with(&[("README.md", "# Kiln\n"), (COMPOSED, "[x](gone.md)\n")]);
    let check = |path| repo.truedoc(&["check", path]);
    for (setting, spellings) in [
        ("core.precomposeUnicode", [DECOMPOSED; 2]),
        ("core.ignoreCase", ["Docs", "DOCS/CAF\u{c9}.md"]),
    ] {
        for path in spellings {
            repo.git(&["config", setting, "false"]);
            assert_eq!(check(path).says("there is no file").code, 2);
            repo.git(&["config", setting, "true"]);
            assert_eq!(check(path).says("gone.md").code, 1);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_exact_spelling_comes_first() {
    let repo = Repo::with(&[("docs/A.md", "[x](gone.md)\n"), ("docs/a.md", "# A\n")]);
    repo.git(&["config", "core.ignoreCase", "true"]);
    repo.truedoc(&["check", "docs/a.md"]).ok();
    assert_eq!(repo.truedoc(&["check", "docs/A.md"]).code, 1);
}

/// The link does what such a file system does: the name leads to a file that is spelled otherwise.
#[test]
#[cfg(target_os = "linux")]
fn a_file_whose_name_differs_in_case_is_no_other_file() {
    let repo = Repo::with(&[("README.md", "[x](gone.md)\n")]);
    repo.truedoc(&["baseline"]).ok();
    repo.sh("mv .truedoc-baseline .TRUEDOC-baseline").ok();
    repo.sh("ln -s .TRUEDOC-baseline .truedoc-baseline").ok();
    repo.write("README.md", "[x](gone.md) [y](lost.md)\n");
    repo.truedoc(&["baseline"]).says("symlink");
    repo.git(&["config", "core.ignoreCase", "true"]);
    repo.truedoc(&["baseline"]).ok();
    assert!(repo.read(".TRUEDOC-baseline").contains("lost.md"));
}
