//! The signs that a doc records the past or plans the future. No one sign is enough, since a manual
//! may show any of them: `audit.md` is one audit, or the manual of a feature.

use super::{Block, BlockKind, Doc};
use crate::base::paths;
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::{self, listed};

const OPENING_BLOCKS: usize = 8;
/// How many checklist steps, and how many dated headings, make a sign.
const FEWEST_STEPS: usize = 5;
const FEWEST_ENTRIES: usize = 3;

/// Folders that hold only what is past, or forms to fill in.
const ARCHIVES: &str = "changelog changelogs .changeset release-notes release_notes releasenotes blog blogs \
    _posts posts adr adrs decisions decision-records rfc rfcs keps peps proposals archive archived archives _archive \
    versioned_docs old deprecated plans planning research reports postmortems retrospectives brainstorms worktrees issue_template \
    pull_request_template discussion_template";
static ARCHIVE_NAMES: Phrases = Phrases::new(
    "changelog changelogs releasenotes release_notes whats_new adr rfc prd postmortem retrospective",
);
/// Folders and words that a record most often has, and the manual of a feature may have too.
const RECORD_FOLDERS: &str =
    "changes releases news plan specs legacy history versions feature-state";
static RECORD_NAMES: Phrases = Phrases::new(
    "changes history news releases proposal plan incident incidents spike phase handoff handover research critique third_party",
);
/// Words of a path that a manual has as often as a record.
static PERHAPS_RECORDS: Phrases = Phrases::new(
    "investigation* spec fix fixes verification keps audit analysis findings summary updates migration \
     journal implementation review report progress status notes plan* design refactor* todo roadmap \
     assessment evaluation results",
);
/// How a record's title ends: "Storage refactor **plan**".
static KINDS_OF_RECORD: Phrases = Phrases::new("plan proposal postmortem investigation findings");
/// How a record labels its circumstances: "Date: …".
static FIELDS: Phrases =
    Phrases::new("date status created completed author authors issue problem root_cause summary");
/// The titles under which work is planned or reported.
static SECTIONS: Phrases = Phrases::new(
    "non_goals open_questions success_criteria acceptance_criteria success_metrics timeline milestones \
     root_cause files_changed files_modified files_created changes_made proposed risks implementation_plan \
     implementation_steps implementation_phases executive_summary lessons_learned alternatives_considered \
     problem_statement current_state deliverables rollout_plan remaining_work out_of_scope",
);
/// How an item tells of work that was done: "**Added** a cache".
static DEEDS: Phrases = Phrases::new(
    "added fixed implemented updated removed created changed refactored replaced moved renamed \
     improved completed migrated verified",
);
static INTENTIONS: Phrases = Phrases::new("we_will we'll will_need we_should we_could we_propose");

/// Does the path alone show that the doc is of the past?
pub fn is_archived(path: &str) -> bool {
    let stem = paths::stem(path);
    let mut folders = paths::parent(path).split('/');
    has_date(path)
        || folders.any(|folder| {
            let kind = folder.split_once('-').map_or("", |(first, _)| first);
            listed(ARCHIVES, folder)
                || is_version(folder)
                || listed("legacy archived inherited", kind)
        })
        || ARCHIVE_NAMES.occur_in(stem)
        || stem.contains("_template")
        || is_version(stem)
        || is_numbered_record(stem)
}

/// Such a doc, like `docs/history.md`, is taken for a record until several commits have edited it.
pub fn is_named_as_a_record(path: &str) -> bool {
    let is_loaded = super::agents::is_loaded(path);
    let path = path.to_lowercase();
    let mut folders = paths::parent(&path).split('/');
    !is_loaded
        && (folders.any(|folder| listed(RECORD_FOLDERS, folder))
            || RECORD_NAMES.occur_in(paths::stem(&path)))
}

/// `audit.md` is one audit, or the manual of a feature.
pub fn may_be_named_as_a_record(path: &str) -> bool {
    PERHAPS_RECORDS.occur_in(path)
        || phrases!("complete completed").end(paths::stem(path))
        || is_named_as_a_record(path)
}

impl Doc<'_> {
    pub(super) fn reads_as_a_record(&self) -> bool {
        usize::from(may_be_named_as_a_record(self.path)) + self.signs_of_a_record() >= 2
    }

    /// How many of the signs its text shows.
    pub fn signs_of_a_record(&self) -> usize {
        let opening = || self.blocks.iter().take(OPENING_BLOCKS);
        let count =
            |is_one: &dyn Fn(&Block) -> bool| self.blocks.iter().filter(|it| is_one(it)).count();
        let is_heading = |block: &Block| matches!(block.kind, BlockKind::Heading(_));
        let is_dated = opening()
            .any(|block| has_date(&block.plain) && !block.plain.to_lowercase().contains("updated"));
        let is_of_a_release = names_a_release(paths::stem(self.path))
            || opening().take(1).any(|title| names_a_release(&title.plain));
        let steps = count(&|block| {
            let text = self.slice(&block.place);
            // A checklist is filled in anew by each reader.
            let is_checklist = || {
                self.headings_over(block)
                    .any(|it| phrases!("checklist*").occur_in(&it.plain))
            };
            ["[x]", "[ ]", "✅"]
                .iter()
                .any(|mark| text.starts_with(mark))
                && !is_checklist()
                || block.plain.starts_with("Phase ")
        });
        let entries = count(&|block| {
            let first = block.plain.split([' ', ']']).next().unwrap_or_default();
            let is_a_release = is_version(first.trim_start_matches('['))
                && first.matches('.').count() == 2
                && first.len() == block.plain.len();
            is_heading(block) && has_date(&block.plain)
                || is_a_release && block.kind != BlockKind::Item
        });
        let told = count(&|block| DEEDS.start(&block.plain) || INTENTIONS.occur_in(&block.plain));
        let signs = [
            is_dated || is_of_a_release,
            opening()
                .take(1)
                .any(|title| is_heading(title) && KINDS_OF_RECORD.end(&title.plain)),
            opening().any(is_field),
            steps >= FEWEST_STEPS,
            count(&|block| is_heading(block) && SECTIONS.occur_in(&block.plain)) >= 2,
            told >= FEWEST_STEPS && told * 10 >= self.blocks.len(),
            entries >= FEWEST_ENTRIES,
        ];
        signs.iter().filter(|sign| **sign).count()
    }
}

fn is_field(block: &Block) -> bool {
    let label = block.plain.split(':').next().filter(|it| it.len() < 20);
    let is_labelled = label != Some(&block.plain) || matches!(block.kind, BlockKind::Heading(2..));
    is_labelled && label.is_some_and(|label| FIELDS.start(label))
}

/// "Cutting down v0.8", "From v1 to v2".
fn names_a_release(title: &str) -> bool {
    text::words(title).any(|word| {
        word.strip_prefix('v')
            .is_some_and(|number| number.parse::<u32>().is_ok())
    })
}

/// `0007-use-queues`, `rfd-012-storage`.
fn is_numbered_record(stem: &str) -> bool {
    let is_number = |part: &str, digits: usize| {
        part.len() >= digits
            && part.starts_with('0')
            && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    match stem.split('-').collect::<Vec<_>>()[..] {
        [first, second, ..] => is_number(first, 4) || first.len() <= 4 && is_number(second, 3),
        _ => false,
    }
}

/// `v2`, `1.4`, `3.x`, `version-2.1`.
fn is_version(name: &str) -> bool {
    let number = name.trim_start_matches("version-").trim_start_matches('v');
    number.starts_with(|c: char| c.is_ascii_digit())
        && number
            .chars()
            .all(|c| c.is_ascii_digit() || matches!(c, '.' | 'x'))
        && (number.contains('.') || number.len() < name.len())
}

pub(super) fn has_date(path: &str) -> bool {
    path.as_bytes().windows(7).any(|window| {
        matches!(
            window,
            [
                b'2',
                b'0',
                b'0'..=b'9',
                b'0'..=b'9',
                b'-' | b'_' | b'/',
                b'0' | b'1',
                b'0'..=b'9'
            ]
        )
    })
}
