//! Whether a hook that was there first would behave the same once our script runs it.
//!
//! Our script gives a moved shell script the `$0` that git would have given it, but cannot hide the
//! move from `BASH_SOURCE` or `ls`. So a hook is moved only if it is plain shell, sources no other
//! file, and never looks at its own file.

use std::fs;
use std::path::Path;

use regex::Regex;

use super::folder;

/// The same shells as the `sed` line in our scripts takes.
const SHEBANG: &str = r"\A#! *.*[/ ](?:[bd]a)?sh(?: -[a-z]*)?\n";
const OWN_NAME: &str = r"\$\{?0";
/// Uses of `$0` that only read the name.
const NAMING: &str = r#"(?:base|dir)name +(?:-- +)?"?\$\{?0\}?|\$\{0(?:##\*/|%/\*)\}|\$\{?0\}?"?\.d\b|(?:echo|printf) [^\n|;&`(]*"#;
const OWN_FILE: &str =
    r"BASH_SOURCE|BASH_ARGV|/proc/|argv|__file__|__FILE__|__filename|import\.meta|PROGRAM_NAME";
const MORE_CODE: &str = r"(?m)(?:^|[;&|(){]|\b(?:if|then|do|else|command) )\s*(?:\.|source|eval)\s";
/// Stars that match no hook: `$*`, a `case` pattern, the files of a `.d` folder.
const OTHER_STARS: &str = r#"\$\*|\*\)|\.d"?/"?\*|\$\{[^}]*\}"#;
const LISTING: &str = r"\*|\b(?:ls|find|run-parts) ";

/// Why the hook at this path has to stay where it is.
pub fn reason_to_stay(path: &Path) -> Option<&'static str> {
    sign_of_harm(path).or_else(|| {
        if !is_shell(&folder::text(path)) {
            Some("it is no plain shell script, and may depend on its name")
        } else {
            has_aliases(path).then_some("other hooks are symlinks to it")
        }
    })
}

/// What shows that a hook would notice being moved. Some notice without any sign.
pub fn sign_of_harm(path: &Path) -> Option<&'static str> {
    if path.is_symlink() {
        return Some("it is a symlink");
    }
    let text = fs::read(path).ok()?;
    let text = String::from_utf8_lossy(&text);
    let lines = text
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'));
    let code = lines.collect::<Vec<_>>().join("\n");
    let is_told_its_name = has(SHEBANG, &text) && !text.contains("BASH_SOURCE");
    let names_itself = has(OWN_NAME, &code);
    if has(OWN_FILE, &code)
        || names_itself && (!is_told_its_name || has(OWN_NAME, &without(NAMING, &code)))
    {
        Some("it looks at its own file")
    } else if !is_shell(&text) {
        has(r"(?m)^import .*['\x22]", &code).then_some("it is a module, which needs its name")
    } else if has(MORE_CODE, &code) {
        Some("it loads more code, which may look at its file")
    } else {
        let lists = has(LISTING, &without(OTHER_STARS, &code));
        (lists && (names_itself || code.contains("hooks")))
            .then_some("it may run the files beside it")
    }
}

/// Git has the shell run a text without a `#!` line.
pub fn is_shell(text: &str) -> bool {
    has(SHEBANG, text) || !text.starts_with("#!") && !text.contains(['\0', '\u{fffd}'])
}

/// Does git run this file at other stages too?
pub fn serves_other_stages(path: &Path) -> bool {
    path.is_symlink() || has_aliases(path)
}

fn has_aliases(path: &Path) -> bool {
    let real = path.canonicalize().ok();
    let beside = path.parent().and_then(|folder| fs::read_dir(folder).ok());
    let mut others = beside.into_iter().flatten().flatten().map(|it| it.path());
    others.any(|other| other != path && other.is_symlink() && other.canonicalize().ok() == real)
}

fn has(pattern: &str, text: &str) -> bool {
    compiled(pattern).is_match(text)
}

fn without(pattern: &str, text: &str) -> String {
    compiled(pattern).replace_all(text, "").into_owned()
}

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}
