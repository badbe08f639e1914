//! Code blocks that show what a program printed. That is an example, however real it once was.

use std::sync::LazyLock;

use regex::Regex;

use super::{Block, Doc, Standing};
use crate::base::text::listed;

/// A stack frame, a log entry's time or an object's address, under whatever label the block has.
static PRINTED: LazyLock<Regex> = LazyLock::new(|| {
    let frame = r"^\s*at [\w$]+\.[\w$<]";
    let time = r"^\[?(?:[0-9-]{10}[T ])?[0-9]{2}:[0-9]{2}:[0-9]{2}";
    Regex::new(&format!("(?m-u){frame}|{time}| at 0x[0-9a-f]{{6}}")).expect("the pattern is valid")
});

impl Doc<'_> {
    pub fn is_output(&self, block: &Block) -> bool {
        let text = self.slice(&block.place);
        let has_prompt = || text.lines().any(|it| it.starts_with(['$', '%', '>', '❯']));
        let is_text = |language| listed("text txt plain log output md markdown", language);
        self.standing() != Standing::Instructions
            && block.language().is_some_and(|language| {
                is_text(language) || block.is_shell() && has_prompt() || PRINTED.is_match(text)
            })
    }
}
