//! `<!-- truedoc-ignore -->` and `<!-- truedoc-ignore-file -->`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{BlockKind, Doc, Place};
use crate::base::text;

const MARK: &str = "truedoc-ignore";

/// The lines that are covered, each with the words that follow the mark.
#[derive(Default, Serialize, Deserialize)]
pub struct InlineIgnores(Vec<(RangeInclusive<u32>, Vec<String>)>);

impl InlineIgnores {
    /// A comment that names none of the known rules covers them all, so it may hold a reason.
    pub fn covers(&self, line: u32, rule: &str, known: &[&str]) -> bool {
        self.0.iter().any(|(lines, words)| {
            let mut named = words
                .iter()
                .take_while(|word| known.contains(&word.as_str()))
                .peekable();
            lines.contains(&line) && (named.peek().is_none() || named.any(|word| word == rule))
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
                    Some(rest) => (1..=u32::MAX, rest),
                    None => (self.covered_by(&comment), rest),
                };
                Some((lines, text::words(rest).map(str::to_owned).collect()))
            });
        InlineIgnores(marks.collect())
    }

    /// A comment beside other text covers its line; one that stands alone covers the next block.
    fn covered_by(&self, comment: &Place) -> RangeInclusive<u32> {
        let line = self.line(comment.start);
        let before = &self.text[self.lines.start(comment.start)..comment.start];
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
            _ => false,
        };
        let last = rest.iter().take_while(continues).last().unwrap_or(first);
        line..=self.line(last.place.end.saturating_sub(1))
    }
}
