//! What a whole section or doc says of all that stands in it.

use super::cues::{FUNCTION_WORDS, OUR_REPOSITORY, PAST_AFTER, PLANNED, REMOVAL_NOTICE, UNSURE};
use super::{Block, BlockKind, Doc, Time};
use crate::base::phrases::phrases;
use crate::base::text;

/// How many blocks under a heading may speak for the section.
const OPENING_BLOCKS: usize = 2;
/// The same for a list of fields, one of which gives its status.
const FIELD_BLOCKS: usize = 8;

impl Doc<'_> {
    /// The blocks with which a heading's section opens. Any other block has none.
    pub(super) fn opening(&self, heading: &Block) -> impl Iterator<Item = &Block> {
        self.below(heading).take(OPENING_BLOCKS)
    }

    fn below(&self, heading: &Block) -> impl Iterator<Item = &Block> {
        let is_heading = |block: &Block| matches!(block.kind, BlockKind::Heading(_));
        let next = match is_heading(heading) {
            true => (self.blocks).partition_point(|it| it.place.start <= heading.place.start),
            false => self.blocks.len(),
        };
        self.blocks[next..]
            .iter()
            .take_while(move |it| !is_heading(it))
    }

    /// A section that opens with "This has been removed" is kept for those on an older release. One
    /// with "Status: deferred" tells of what is not built.
    pub(super) fn time_of_section(&self, heading: &Block) -> Time {
        let is_notice = |below: &Block| {
            REMOVAL_NOTICE.find(&below.plain).any(|(place, _)| {
                let subject = below.plain[..place.start].rsplit(['.', ':', ']']).next();
                let subject = subject.unwrap_or_default().trim();
                let is_this = phrases!("this these").start(subject);
                text::words(subject).count() <= 4 && is_this
                    || !subject.is_empty() && heading.plain.contains(subject)
            })
        };
        let mut fields = self.below(heading).take(FIELD_BLOCKS);
        let status = fields.find_map(|it| it.plain.strip_prefix("Status:"));
        match status.unwrap_or_default() {
            _ if self.opening(heading).any(is_notice) => Time::Past,
            status if PLANNED.start(status) => Time::Planned,
            status if PAST_AFTER.start(status) || UNSURE.start(status) => Time::Past,
            _ => Time::Present,
        }
    }

    /// Prose in another language has letters that English lacks, and few of its commonest words.
    pub(super) fn is_english(&self) -> bool {
        let runs = || self.prose.iter().map(|run| self.slice(run));
        let is_foreign = |letter: &char| !letter.is_ascii() && letter.is_alphabetic();
        let foreign = runs().filter(|run| !run.is_ascii()).flat_map(str::chars);
        let foreign = foreign.filter(is_foreign).count();
        foreign < 10 || runs().flat_map(|run| FUNCTION_WORDS.find(run)).count() >= foreign
    }
}

/// "In the connector repository", but not "clone the repository" or "at the repo root".
pub(super) fn names_another_repository(text: &str) -> bool {
    phrases!("repository repo").find(text).any(|(cue, _)| {
        let before = &text[..cue.start];
        let mut words = before.split_whitespace().rev();
        let (name, article) = (words.next(), words.next());
        before.ends_with(' ')
            && !OUR_REPOSITORY.occur_in(name.unwrap_or_default())
            && (article.is_some_and(|it| phrases!("the a").start(it)) || before.ends_with("` "))
    })
}
