//! Names that the code never had, judged by the company that they keep.

use rustc_hash::FxHashMap;

use super::claims::Form;
use super::{Judge, Subject};
use crate::code::SourceFile;
use crate::code::symbols::{Hints, Kind, Presence, folded, is_compound, parts};
use crate::docs::Stance;
use crate::paths;
use crate::rules::{Evidence, Finding, Witness};

/// A list mirrors a file that defines at least this many of its entries.
const FEWEST_NEIGHBOURS: usize = 3;
/// A list in which more than one entry in this many is unknown is not a list of our names.
const ENTRIES_PER_STRAY: usize = 6;

/// What is known of a list whose entries are names of ours.
pub(super) struct Mirror<'a> {
    file: &'a SourceFile,
    /// How many of the entries the file has.
    count: usize,
}

impl<'a> Judge<'a> {
    /// The file that a list mirrors, if nearly all its entries are names that the product defines.
    pub(super) fn mirror(&self, entries: &[&str]) -> Option<Mirror<'a>> {
        let known: Vec<_> = entries
            .iter()
            .filter(|name| self.symbols.is_live(name))
            .collect();
        if entries.len() - known.len() > (entries.len() / ENTRIES_PER_STRAY).max(1) {
            return None;
        }
        let mut counts: FxHashMap<&str, (usize, usize, &SourceFile)> = FxHashMap::default();
        for name in &known {
            for file in self
                .symbols
                .files_with(name, Presence::Quoted)
                .filter(|file| file.presence(name) != Presence::Used)
            {
                let (all, compound, _) = counts.entry(&file.path).or_insert((0, 0, file));
                *all += 1;
                *compound += usize::from(is_compound(name));
            }
        }
        let (count, _, file) = counts
            .into_values()
            .max_by_key(|(all, compound, file)| (all + compound, std::cmp::Reverse(&file.path)))?;
        let defined = known.iter().filter(|name| {
            self.symbols
                .files_with(name, Presence::Quoted)
                .any(|file| file.presence(name) != Presence::Used)
        });
        (count >= FEWEST_NEIGHBOURS.min(known.len()).max(2)
            && defined.count() * 10 >= known.len() * 9)
            .then_some(Mirror { file, count })
    }

    /// The odd one out in a list that mirrors a file.
    pub(super) fn stray_entry(&self, subject: Subject, mirror: &Mirror<'a>) -> Option<Finding> {
        if let Some(finding) = self.slip(subject, &[mirror.file], |_| true) {
            return Some(finding);
        }
        let is_telling = is_compound(subject.name) && subject.name.contains(char::is_lowercase);
        (is_telling && mirror.count >= FEWEST_NEIGHBOURS && subject.claim.stance == Stance::Stated)
            .then(|| {
                let message = format!(
                    "the code has no `{}`, though it has the names listed with it",
                    subject.name
                );
                subject
                    .finding(
                        message,
                        Witness::ClosedList,
                        Evidence::path(&mirror.file.path),
                    )
                    .label("defined nowhere")
            })
    }

    /// A misspelling of a name of ours. Another real word, as in `getName` and `setName`, is none.
    pub(super) fn misspelt(&self, subject: Subject, hints: &Hints<'a>) -> Option<Finding> {
        let name = subject.name;
        self.slip(subject, &hints.files_near(name), |meant| {
            let mut differing = parts(name)
                .filter(|part| !parts(meant).any(|other| other.eq_ignore_ascii_case(part)));
            let is_inner_plural = |part: &str| {
                !name.ends_with(part)
                    && parts(meant).any(|other| {
                        other
                            .trim_end_matches('s')
                            .eq_ignore_ascii_case(part.trim_end_matches('s'))
                    })
            };
            is_compound(name)
                && differing.next().is_some_and(|part| {
                    is_inner_plural(part)
                        || part.len() > 3 && self.project.code().mentioning(part).is_empty()
                })
        })
    }

    /// The one name in these files that is a single slip from the doc's.
    fn slip(
        &self,
        subject: Subject,
        files: &[&'a SourceFile],
        is_likely: impl Fn(&str) -> bool,
    ) -> Option<Finding> {
        let name = folded(subject.name);
        let found = files
            .iter()
            .flat_map(|file| self.symbols.in_file(file))
            .filter(|found| found.definition.is_named_in_docs());
        let mut close: Vec<_> = found
            .filter(|found| {
                found.definition.name.len() + 1 >= name.len()
                    && is_slip(&name, &folded(found.definition.name))
            })
            .collect();
        // Of the spellings of one name, the doc's own style is the one to suggest.
        let style = |name: &str| {
            (
                name.starts_with(char::is_uppercase),
                name.contains('_'),
                name.contains('-'),
            )
        };
        close.retain(|found| {
            style(found.definition.name) == style(subject.name)
                && (found.definition.kind != Kind::Text || !subject.claim.is_called())
        });
        let meant = close.first().filter(|first| {
            close
                .iter()
                .all(|other| other.definition.name == first.definition.name)
        })?;
        is_likely(meant.definition.name).then(|| {
            let evidence = Evidence::line(&meant.file.path, meant.definition.line);
            let finding = subject.finding(
                format!("the code has no `{}`", subject.name),
                Witness::NearMiss,
                evidence,
            );
            finding
                .label(format!("did you mean `{}`?", meant.definition.name))
                .suggest(Some(meant.definition.name.to_owned()))
        })
    }

    /// "`name` in `src/file.rs`", where that file exists.
    pub(super) fn not_in_file(&self, subject: Subject) -> Option<Finding> {
        let Form::Named {
            file: Some(path), ..
        } = &subject.claim.form
        else {
            return None;
        };
        let code = self.project.code();
        let file = paths::join(paths::parent(subject.doc), path)
            .and_then(|path| code.file(&path))
            .or_else(|| code.file(path))?;
        (is_compound(subject.name)
            && subject.claim.stance == Stance::Stated
            && !subject.name.contains('-'))
        .then(|| {
            let message = format!("`{}` has no `{}`", file.path, subject.name);
            subject
                .finding(message, Witness::ClosedList, Evidence::path(&file.path))
                .label("nor has any other file")
        })
    }
}

/// Do two folded names differ by one letter, and not just in number or in a digit?
pub(super) fn is_slip(written: &str, defined: &str) -> bool {
    let stem = |name: &str| {
        name.replace(|c: char| c.is_ascii_digit(), "")
            .trim_end_matches(['s', 'd', 'r'])
            .to_owned()
    };
    written.len() >= 5
        && written.len().abs_diff(defined.len()) <= 1
        && strsim::osa_distance(written, defined) == 1
        && stem(written) != stem(defined)
}
