//! The line numbers of options and definitions. Adding an import moves them all, and that should
//! not make every rule judge again. So reading a flag does not count as reading its line: code that
//! needs the line calls [`Placed::line`].

use super::options::{Command, Flag, Located, Options, Port, Setting, Variable};
use super::symbols::Definition;
use crate::base::reads::{self, Fact};
use crate::repo::File;

pub trait Placed {
    /// A result that calls this is worked out again after any edit of the code. Use `Evidence::of`
    /// merely to cite the line.
    fn line(&self) -> u32;
}

macro_rules! placed {
    ($($type:ty),+) => {$(
        impl Placed for $type {
            fn line(&self) -> u32 {
                any_line().note();
                self.line
            }
        }
    )+};
}

placed!(Flag, Command, Variable, Setting, Port, Definition<'_>);

pub(super) fn any_line() -> Fact {
    Fact::new("any line", ())
}

impl<T: Placed> Located<'_, T> {
    pub fn line(&self) -> u32 {
        File::content_at(self.path).note();
        reads::unrecorded(|| self.fact.line())
    }
}

impl Options {
    pub(super) fn without_lines(mut self) -> Self {
        self.flags.iter_mut().for_each(|it| it.line = 0);
        self.commands.iter_mut().for_each(|it| it.line = 0);
        self.variables.iter_mut().for_each(|it| it.line = 0);
        self.defaults.iter_mut().for_each(|it| it.line = 0);
        self.ports.iter_mut().for_each(|it| it.line = 0);
        self
    }
}

impl Definition<'_> {
    pub(super) fn without_line(self) -> Self {
        Self { line: 0, ..self }
    }
}
