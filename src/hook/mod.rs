//! The hooks of git and of coding agents: what each stage says, and how they are wired.

pub mod claude;
mod earlier;
pub mod folder;
pub mod journal;
pub mod managers;
pub mod native;
mod push;
mod script;
pub mod session;
pub mod stages;
pub mod stop;
pub mod wiring;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    PostCommit,
    PrePush,
    PreCommit,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::PostCommit, Self::PrePush, Self::PreCommit];

    /// Git's name for the hook.
    pub fn name(self) -> &'static str {
        match self {
            Self::PostCommit => "post-commit",
            Self::PrePush => "pre-push",
            Self::PreCommit => "pre-commit",
        }
    }

    /// Does this text of a script or a configuration run truedoc at the stage?
    fn is_called_in(self, text: &str) -> bool {
        let call = format!("truedoc hook {}", self.name());
        let mut lines = text.lines().map(str::trim_start);
        lines.any(|line| !line.starts_with('#') && line.contains(&call))
    }

    /// A line for the top of a shell hook. It stops nobody who lacks the binary, and leaves the
    /// hook its input and its own verdict.
    pub fn shell_line(self) -> String {
        let call = format!("truedoc hook {}", self.name());
        let verdict = "|| [ $? -ne 1 ] || exit 1";
        match self {
            Self::PrePush => format!(
                "if command -v truedoc >/dev/null && refs=$(mktemp); then cat >\"$refs\"; \
                exec <\"$refs\" 9<\"$refs\"; rm \"$refs\"; {call} \"$@\" <&9 {verdict}; fi"
            ),
            _ => format!("! command -v truedoc >/dev/null || {call} {verdict}"),
        }
    }
}
