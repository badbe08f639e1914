//! Where a new block stands among those before it, whatever the doc's format.

use super::{Block, BlockKind, Doc, Place, Time};

/// The current item of a list that is being read.
#[derive(Clone, Copy)]
pub(super) struct Item {
    /// Its first block, once it has one.
    pub block: Option<usize>,
    pub lead_in: Option<usize>,
}

impl Doc<'_> {
    /// The next block, still empty. It becomes the latest heading, or the innermost item's block, if it is one.
    pub(super) fn next_block(
        &self,
        kind: BlockKind,
        place: Place,
        latest_heading: &mut Option<usize>,
        items: &mut [Item],
        last_text: Option<usize>,
    ) -> Block {
        let index = self.blocks.len();
        let item = items.iter().rev().find_map(|item| item.block);
        let mut heading = *latest_heading;
        let lead_in = match &kind {
            BlockKind::Heading(level) => {
                heading = self.parent_of_heading(heading, *level);
                *latest_heading = Some(index);
                None
            }
            BlockKind::Item => items.last_mut().and_then(|item| {
                item.block = Some(index);
                item.lead_in
            }),
            BlockKind::Row { header, .. } if *header < index => self.blocks[*header].lead_in,
            BlockKind::Row { .. } | BlockKind::Code { .. } => last_text,
            BlockKind::Paragraph | BlockKind::Html => None,
        };
        Block {
            kind,
            place,
            plain: String::new(),
            heading,
            item,
            lead_in,
            quoted: false,
            time: Time::Present,
        }
    }

    /// The heading under which one of this level stands, given the latest.
    pub(super) fn parent_of_heading(&self, latest: Option<usize>, level: u8) -> Option<usize> {
        let mut above = std::iter::successors(latest, |index| self.blocks[*index].heading);
        above.find(|index| matches!(self.blocks[*index].kind, BlockKind::Heading(it) if it < level))
    }
}
