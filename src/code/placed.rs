//! The lines of options and definitions. Nearly every edit moves them, and nearly all verdicts only
//! cite them. So reading such a fact is no read of its line, which is asked for apart.

use super::options::{Command, Flag, Located, Options, Port, Setting, Variable};
use super::symbols::Definition;
use crate::base::reads::{self, Fact};
use crate::repo::File;

pub trait Placed {
    /// What uses this is worked out again after any edit of the code. `Evidence::of` is not.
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
