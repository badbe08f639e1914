//! `<!-- truedoc-ignore -->` and `<!-- truedoc-ignore-file -->`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{BlockKind, Doc, Place};
use crate::base::order::Order;
use crate::base::text;

const MARK: &str = "truedoc-ignore";

#[derive(Default, Serialize, Deserialize)]
pub struct InlineIgnores {
    /// For each comment that covers the whole file, the words that follow the mark.
    whole: Vec<Vec<String>>,
    /// Sorted by their first lines.
    parts: Vec<Part>,
}

#[derive(Serialize, Deserialize)]
struct Part {
    lines: RangeInclusive<u32>,
    /// The last line that this or any earlier part covers.
    reach: u32,
    words: Vec<String>,
}

impl InlineIgnores {
    /// A comment that names none of the known rules covers them all, so it may hold a reason.
    pub fn covers(&self, line: u32, rule: &str, known: &[&str]) -> bool {
        let begun = &self.parts[..self.parts.partition_point(|it| *it.lines.start() <= line)];
        let near = begun.iter().rev().take_while(|part| part.reach >= line);
        let covering = near.filter(|part| part.lines.contains(&line));
        covering
            .map(|part| &part.words)
            .chain(&self.whole)
            .any(|words| {
                let mut named = words
                    .iter()
                    .take_while(|word| known.contains(&word.as_str()))
                    .peekable();
                named.peek().is_none() || named.any(|word| word == rule)
            })
    }
}

impl Doc<'_> {
    pub fn ignores(&self) -> InlineIgnores {
        // MDX has no HTML comments.
        let mdx = self.prose.iter().filter_map(|run| {
            let start = run.start + self.slice(run).find("{/*")?;
            Some(start..start + self.text[start..].lines().next()?.find("*/}")? + 3)
        });
        let marks = self
            .comments
            .iter()
            .cloned()
            .chain(mdx)
            .filter_map(|comment| {
                let body = self
                    .slice(&comment)
                    .trim_start_matches(['<', '!', '-', '{', '/', '*', ' ', '\n']);
                let rest = body.strip_prefix(MARK)?;
                let (lines, rest) = match rest.strip_prefix("-file") {
                    Some(rest) => (None, rest),
                    None => (Some(self.covered_by(&comment)), rest),
                };
                Some((lines, text::words(rest).map(str::to_owned).collect()))
            });
        let mut marks: Vec<_> = marks.collect();
        marks.order_by_key(|(lines, _)| lines.as_ref().map(|lines| *lines.start()));
        let (mut ignores, mut reach) = (InlineIgnores::default(), 0);
        for (lines, words) in marks {
            match lines {
                None => ignores.whole.push(words),
                Some(lines) => {
                    reach = reach.max(*lines.end());
                    ignores.parts.push(Part {
                        lines,
                        reach,
                        words,
                    });
                }
            }
        }
        ignores
    }

    /// A comment beside other text covers its line; one that stands alone covers the next block.
    fn covered_by(&self, comment: &Place) -> RangeInclusive<u32> {
        let line = self.line(comment.start);
        let before = self.text[..comment.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let after = self.text[comment.end..].lines().next().unwrap_or_default();
        if !before.trim_matches([' ', '\t', '>']).is_empty() || !after.trim().is_empty() {
            return line..=line;
        }
        let next = self
            .blocks
            .partition_point(|block| block.place.end <= comment.end + after.len() + 1);
        let Some((first, rest)) = self.blocks[next..].split_first() else {
            return line..=line;
        };
        let continues = |block: &&super::Block| match (&first.kind, &block.kind) {
            (BlockKind::Row { header, .. }, BlockKind::Row { header: other, .. }) => {
                header == other
            }
            (BlockKind::Item, kind) => {
                block.item.is_some_and(|item| item >= next)
                    || *kind == BlockKind::Item && block.item == first.item
            }
            // No comment can stand between a paragraph's `::` and its block.
            (BlockKind::Paragraph, BlockKind::Code { info, .. }) => {
                info == super::rst::LITERAL_BLOCK
            }
            _ => false,
        };
        let last = rest.iter().take_while(continues).last().unwrap_or(first);
        line..=self.last_line(&last.place)
    }
}
