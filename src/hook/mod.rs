//! The git hooks: what each stage says, and how they are wired.

pub mod claude;
pub mod managers;
pub mod native;
mod push;
pub mod session;
pub mod stages;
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
}
