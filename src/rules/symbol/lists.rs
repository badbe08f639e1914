//! Names that the code never had, judged by the company that they keep.

use std::collections::BTreeMap;

use super::claims::Form;
use crate::base::names::{fold, is_compound, parts};

use super::{Judge, Subject};
use crate::base::paths;
use crate::code::SourceFile;
use crate::code::symbols::{Hints, Kind, Presence, is_name};
use crate::docs::Stance;
use crate::rules::{Evidence, Finding, Witness, readers};

/// A list mirrors a file that defines at least this many of its entries.
const FEWEST_NEIGHBOURS: usize = 3;
/// A list in which more than one entry in this many is unknown is not a list of our names.
const ENTRIES_PER_STRAY: usize = 6;

/// Shorter words are one slip from another real word.
const SHORTEST_SLIPPED: usize = 5;

/// The files that a list of our names goes by.
pub(super) struct Mirror<'a> {
    /// Those that have most of its entries.
    files: Vec<&'a SourceFile>,
    /// The one that defines them, if there is one.
    source: Option<&'a SourceFile>,
}

impl<'a> Judge<'a> {
    /// The files that a list mirrors, if the product has nearly all its entries.
    pub(super) fn mirror(&self, entries: &[&str]) -> Option<Mirror<'a>> {
        let known: Vec<_> = entries
            .iter()
            .filter(|name| self.symbols.is_live(name))
            .collect();
        if entries.len() - known.len() > (entries.len() / ENTRIES_PER_STRAY).max(1) {
            return None;
        }
        let count = |least: Presence| {
            let mut counts: BTreeMap<&str, (usize, &SourceFile)> = BTreeMap::new();
            for file in known
                .iter()
                .flat_map(|name| self.symbols.homes(name, least).to_vec())
            {
                counts.entry(&file.path).or_insert((0, file)).0 += 1;
            }
            counts.into_values()
        };
        let is_most = |count: usize| {
            count * 2 > known.len()
                || count > FEWEST_NEIGHBOURS && known.len() > 2 * ENTRIES_PER_STRAY
        };
        let files = count(Presence::Quoted)
            .filter(|(count, _)| is_most(*count))
            .map(|(_, file)| file)
            .collect();
        let defined = known
            .iter()
            .filter(|name| !self.symbols.homes(name, Presence::Literal).is_empty())
            .count();
        let is_ours = defined * 5 >= known.len() * 4 && known.iter().any(|name| is_compound(name));
        let best = count(Presence::Literal)
            .rev()
            .max_by_key(|(count, _)| *count);
        // Declaration files describe other people's code.
        let source = best.filter(|(count, file)| {
            is_ours
                && *count * 5 >= known.len() * 4
                && *count >= FEWEST_NEIGHBOURS
                && !file.path.ends_with(".d.ts")
        });
        Some(Mirror {
            files,
            source: source.map(|(_, file)| file),
        })
    }

    /// The odd one out in a list that mirrors a file.
    pub(super) fn stray_entry(&self, subject: Subject, mirror: &Mirror<'a>) -> Option<Finding> {
        if let Some(finding) = self.slip(subject, &mirror.files, |meant| {
            meant.len() >= SHORTEST_SLIPPED
        }) {
            return Some(finding);
        }
        // A name with hyphens is as often a package's.
        let is_telling = is_compound(subject.name)
            && !subject.name.contains('-')
            && subject.name.contains(char::is_lowercase)
            && subject.claim.is_entry();
        let is_under_foreign = matches!(&subject.claim.form, Form::Named { under: Some(outer), .. } if is_name(outer) && !self.symbols.is_live(outer));
        let is_stated = matches!(subject.claim.stance, Stance::Stated | Stance::ToBeMade);
        // A README in a folder is about that folder.
        let home = if readers::is_readme(subject.doc) {
            paths::parent(subject.doc)
        } else {
            ""
        };
        let source = mirror
            .source
            .filter(|source| paths::is_within(&source.path, home))
            .filter(|_| is_telling && is_stated && !is_under_foreign)?;
        let message = format!(
            "the code has no `{}`, though it has the names listed with it",
            subject.name
        );
        Some(
            subject
                .finding(message, Witness::ClosedList, Evidence::path(&source.path))
                .label("defined nowhere"),
        )
    }

    /// A long name whose last word is not the one that the code's only such name has.
    pub(super) fn misremembered(&self, subject: Subject, hints: &Hints<'a>) -> Option<Finding> {
        let start = &subject.name[..subject.name.rfind(['_', '-'])? + 1];
        let found = hints
            .files_of_family(subject.name)
            .flat_map(|file| self.symbols.in_file(file));
        let is_kin = |name: &str| {
            name.strip_prefix(start)
                .is_some_and(|end| parts(end).count() == 1)
        };
        let mut kin = found
            .filter(|found| found.definition.kind == Kind::Text && is_kin(found.definition.name));
        let meant = kin
            .next()
            .filter(|first| kin.all(|other| other.definition.name == first.definition.name))?;
        let is_stated = matches!(
            subject.claim.form,
            Form::Named {
                is_labelled: true,
                ..
            }
        ) && subject.claim.stance <= Stance::Example;
        (is_stated && subject.name.starts_with(char::is_lowercase)).then(|| {
            let evidence = Evidence::line(&meant.file.path, meant.definition.line);
            subject
                .finding(
                    format!("the code has no `{}`", subject.name),
                    Witness::NearMiss,
                    evidence,
                )
                .label(format!("did you mean `{}`?", meant.definition.name))
        })
    }

    /// A misspelling of a name of ours. Another real word, as in `getName` and `setName`, is none.
    pub(super) fn misspelt(&self, subject: Subject, hints: &Hints<'a>) -> Option<Finding> {
        let name = subject.name;
        if !is_compound(name) {
            return None;
        }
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
            differing.next().is_some_and(|part| {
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
        let name = fold(subject.name);
        let found = files
            .iter()
            .flat_map(|file| self.symbols.in_file(file))
            .filter(|found| found.definition.is_named_in_docs());
        let mut close: Vec<_> = found
            .filter(|found| {
                (name.len().saturating_sub(1)..subject.name.len() + 3)
                    .contains(&found.definition.name.len())
                    && is_slip(&name, &fold(found.definition.name))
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
        // `deleted_at` is no slip for `delete_data`: its words end elsewhere.
        let is_one_slip = strsim::osa_distance(
            &subject.name.to_lowercase(),
            &meant.definition.name.to_lowercase(),
        ) <= 1;
        (is_one_slip && is_likely(meant.definition.name)).then(|| {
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
        && (written.get(..2) == defined.get(..2)
            || written
                .bytes()
                .rev()
                .take(2)
                .eq(defined.bytes().rev().take(2)))
        && strsim::osa_distance(written, defined) == 1
        && stem(written) != stem(defined)
}
