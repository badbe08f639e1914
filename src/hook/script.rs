//! The text of our hook scripts, and telling it from the lines that a user has added.

use std::path::{Path, PathBuf};

use super::Stage;

/// Starts the line that names the binary to fall back on.
const BINARY: &str = "installed=";
const MARK: &str = "# truedoc's ";
/// The part that runs truedoc goes from here to the end. Before it, the earlier hook is run.
const OWN_PART: &str = "# Graphical clients";

/// What became of an installed script.
pub enum State {
    Untouched,
    /// Lines were added around ours.
    Extended(Vec<Line>),
    /// Our own lines were changed.
    Reworked,
}

pub struct Line {
    text: String,
    part: Part,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Shebang,
    /// What runs the earlier hook.
    Chain,
    Truedoc,
    User,
}

pub fn is_ours(text: &str, stage: Stage) -> bool {
    text.contains(&format!("{MARK}{} hook.", stage.name()))
}

pub fn current(stage: Stage) -> &'static str {
    match stage {
        Stage::PostCommit => include_str!("../../hooks/post-commit"),
        Stage::PrePush => include_str!("../../hooks/pre-push"),
        Stage::PreCommit => include_str!("../../hooks/pre-commit"),
    }
}

/// Every text that a release has installed.
fn versions(stage: Stage) -> [String; 2] {
    let first = match stage {
        Stage::PrePush => include_str!("superseded/pre-push-1").into(),
        _ => include_str!("superseded/post-commit-1").replace("post-commit", stage.name()),
    };
    [current(stage).into(), first]
}

/// The binary that a script falls back on.
pub fn fallback_binary(text: &str) -> Option<PathBuf> {
    let quoted = text.lines().find_map(|line| line.strip_prefix(BINARY))?;
    shlex::split(quoted)?.pop().map(PathBuf::from)
}

pub fn with_fallback(text: &str, binary: Option<&Path>) -> String {
    let path = binary
        .and_then(Path::to_str)
        .filter(|it| !it.contains('\n'));
    let quoted = path.and_then(|path| shlex::try_quote(path).ok());
    let Some(old) = text.lines().find(|line| line.starts_with(BINARY)) else {
        return text.to_owned();
    };
    text.replacen(
        old,
        &format!("{BINARY}{}", quoted.as_deref().unwrap_or("''")),
        1,
    )
}

pub fn state(text: &str, stage: Stage) -> State {
    let versions = versions(stage);
    match versions.iter().find_map(|version| parts(text, version)) {
        None => State::Reworked,
        Some(lines) if lines.iter().any(Line::is_users) => State::Extended(lines),
        Some(_) => State::Untouched,
    }
}

/// An extended script without the part that runs truedoc.
pub fn without_truedoc(lines: &[Line], has_earlier: bool) -> String {
    let borrows = |line: &Line| ["replay", "$refs"].iter().any(|it| line.text.contains(it));
    let needs_chain = has_earlier || lines.iter().any(|line| line.is_users() && borrows(line));
    let is_kept = |line: &Line| match line.part {
        Part::Shebang | Part::User => true,
        Part::Chain => needs_chain,
        Part::Truedoc => false,
    };
    let mut text = String::new();
    for (at, line) in lines.iter().enumerate() {
        let is_last_of_ours = || lines[at + 1..].iter().all(|it| it.part == Part::User);
        if is_kept(line) {
            text += &line.text;
        } else if is_last_of_ours() && lines[..at].iter().any(Line::is_users) {
            // The user's lines may have made a block around ours, and a block cannot be empty.
            text += ":\n";
        }
    }
    text
}

impl Line {
    fn is_users(&self) -> bool {
        self.part == Part::User && !self.text.trim().is_empty()
    }
}

/// Whose each line is, if the text holds all of a version, and adds nothing inside its blocks.
fn parts(text: &str, version: &str) -> Option<Vec<Line>> {
    let mut expected = version.lines().peekable();
    let (mut lines, mut section, mut is_in_block) = (Vec::new(), Part::Chain, false);
    for written in text.split_inclusive('\n') {
        let line = written.trim();
        let is_next = |ours: &&str| {
            ours.trim() == line || ours.starts_with(BINARY) && line.starts_with(BINARY)
        };
        let part = match expected.next_if(is_next) {
            Some(ours) => {
                is_in_block = ours.starts_with(['\t'])
                    || ours.ends_with("then")
                    || ours.ends_with('{')
                    || ours == "else";
                if ours.starts_with(OWN_PART) {
                    section = Part::Truedoc;
                }
                match ours {
                    _ if ours.starts_with("#!") => Part::Shebang,
                    _ if ours.starts_with(MARK) || ours.starts_with(BINARY) => Part::Truedoc,
                    _ => section,
                }
            }
            None if is_in_block || line.contains("$truedoc") => return None,
            None => Part::User,
        };
        lines.push(Line {
            text: written.to_owned(),
            part,
        });
    }
    expected.next().is_none().then_some(lines)
}
