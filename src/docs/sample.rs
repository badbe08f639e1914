//! A sample of settings, such as `.env.example`, as a doc that is one block of code.

use super::{Block, BlockKind, Doc, Time};
use crate::base::paths;

pub(super) fn read(doc: &mut Doc, format: &str) {
    doc.blocks.push(Block {
        kind: BlockKind::Code {
            language: format.to_owned(),
            info: String::new(),
        },
        place: 0..doc.text.len(),
        plain: String::new(),
        heading: None,
        item: None,
        lead_in: None,
        quoted: false,
        time: Time::Present,
    });
}

impl Doc<'_> {
    /// Only its keys are claims: its values are for the reader to replace.
    pub fn is_sample(&self) -> bool {
        paths::sample_format(self.path).is_some()
    }
}
