//! Names that the code never had: a slip, or the one entry of a list of our names that is unknown.

use rustc_hash::FxHashSet;

use super::claims::Form;
use super::{Judge, NameRef};
use crate::base::names::{are_one_noun, fold, is_compound, parts, singular};
use crate::base::paths;
use crate::code::symbols::{Found, Kind, Presence, is_name};
use crate::code::{SourceFile, Word};
use crate::docs;
use crate::witness::neighbours::homes;
use crate::witness::{Evidence, Refutation, slip};

/// A list mirrors a file that defines at least this many of its entries.
const FEWEST_NEIGHBOURS: usize = 3;
/// A list in which more than one entry in this many is unknown is not a list of our names.
const ENTRIES_PER_STRAY: usize = 6;

/// A shorter word is often one letter from another real word: `port`, `sort`.
const SHORTEST_SLIPPED: usize = 5;

/// The source files that a doc's list mirrors, as a table of functions mirrors their module.
pub(super) struct Mirror<'a> {
    /// Those that have most of its entries.
    files: Vec<&'a SourceFile>,
    /// The one that defines them, if there is one.
    source: Option<&'a SourceFile>,
    entries: FxHashSet<Word>,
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
        let count = |least| {
            homes(
                known
                    .iter()
                    .flat_map(|name| self.symbols.homes(name, least).to_vec()),
            )
            .into_iter()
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
        let best = count(Presence::Literal).next();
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
            entries: entries.iter().map(|name| Word::new(name)).collect(),
        })
    }

    /// The odd one out in a list that mirrors a file.
    pub(super) fn stray_entry(&self, it: NameRef, mirror: &Mirror<'a>) -> Option<Refutation> {
        // It is no typo of a name that the list has too.
        if let Some(refutation) = self.slip(it, &mirror.files, |meant| {
            meant.chars().filter(char::is_ascii_alphabetic).count() >= SHORTEST_SLIPPED
                && !mirror.entries.contains(&Word::new(meant))
        }) {
            return Some(refutation);
        }
        let is_left_out = |found: &Found| {
            slip::lacks_a_word(it.name, found.definition.name)
                && self
                    .project
                    .doc(&it.claim.doc)
                    .is_some_and(|doc| !doc.has(found.definition.name))
        };
        let longer: Vec<_> = mirror
            .source
            .iter()
            .flat_map(|file| self.symbols.in_file(file))
            .filter(is_left_out)
            .collect();
        if slip::only(longer.iter().map(|found| found.definition.name)).is_some() {
            return Some(mistaken_for(it, longer[0]).sure_if(false));
        }
        // A name with hyphens is as often a package's.
        let is_telling = is_compound(it.name)
            && !it.name.contains('-')
            && it.name.contains(char::is_lowercase)
            && it.claim.is_entry();
        let is_under_foreign = matches!(&it.claim.form, Form::Named { under: Some(outer), .. } if is_name(outer) && !self.symbols.is_live(outer));
        // A README in a folder is about that folder.
        let home = if docs::is_readme(&it.claim.doc) {
            paths::parent(&it.claim.doc)
        } else {
            ""
        };
        let source = mirror
            .source
            .filter(|source| paths::is_within(&source.path, home))
            .filter(|_| is_telling && !is_under_foreign)?;
        let message = format!(
            "the code has no `{}`, though it has the names listed with it",
            it.name
        );
        Some(Refutation::unlisted(message, Evidence::path(&source.path)).label("defined nowhere"))
    }

    /// A string of four or more words that is wrong only in the last: the doc has the event
    /// `kiln_pot_fire_done`, and the code's only `kiln_pot_fire_…` is `kiln_pot_fire_ended`.
    pub(super) fn misremembered(&self, it: NameRef) -> Option<Refutation> {
        let start = &it.name[..it.name.rfind(['_', '-'])? + 1];
        let found = self
            .hints
            .files_of_family(it.name)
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
        let is_labelled = matches!(
            it.claim.form,
            Form::Named {
                is_labelled: true,
                ..
            }
        );
        (is_labelled && it.name.starts_with(char::is_lowercase))
            .then(|| mistaken_for(it, meant).sure_if(false))
    }

    /// A misspelling of a name of ours. Another real word, as in `getName` and `setName`, is none.
    pub(super) fn misspelt(&self, it: NameRef) -> Option<Refutation> {
        let name = it.name;
        // A sample makes up its own data and helpers.
        let is_loose = matches!(it.claim.form, Form::Sample { from: None });
        if !is_compound(name) || is_loose && !it.claim.is_called {
            return None;
        }
        let is_likely = |meant: &str| {
            let mut differing = parts(name)
                .filter(|part| !parts(meant).any(|other| other.eq_ignore_ascii_case(part)));
            let is_inner_plural = |part: &str| {
                !name.ends_with(part) && parts(meant).any(|other| are_one_noun(other, part))
            };
            differing.next().is_some_and(|part| {
                is_inner_plural(part) && !is_loose
                    || part.len() > 3 && !self.project.code().has(part)
            })
        };
        let search = || self.slip(it, &self.hints.files_near(name), is_likely);
        let slip =
            (self.misspellings).get(&(name.to_owned(), it.claim.is_called, is_loose), search)?;
        // `core.hooksPath` is another program's key, unless the file with `hookPath` knows of `core`.
        let is_a_key = !it.claim.is_called && matches!(it.claim.form, Form::Named { .. });
        let outer = (it.owner).filter(|owner| is_a_key && owner.starts_with(char::is_lowercase));
        let home = self.project.code().file(&slip.evidence[0].path);
        let is_ours = outer.is_none_or(|outer| home.is_some_and(|file| file.mentions(outer)));
        is_ours.then_some(slip)
    }

    /// The one name in these files that is a single slip from the doc's.
    fn slip(
        &self,
        it: NameRef,
        files: &[&'a SourceFile],
        is_likely: impl Fn(&str) -> bool,
    ) -> Option<Refutation> {
        // Of the spellings of one name, the doc's own style is the one to suggest.
        let style = |name: &str| {
            (
                name.starts_with(char::is_uppercase),
                name.contains('_'),
                name.contains('-'),
            )
        };
        let written_style = style(it.name);
        let is_close = |found: &Found| {
            let meant = found.definition;
            meant.name.len().abs_diff(it.name.len()) <= 1
                && meant.is_named_in_docs()
                && (meant.kind != Kind::Text || !it.claim.is_called)
                && is_misspelling(it.name, meant.name)
                && style(meant.name) == written_style
        };
        let close: Vec<_> = files
            .iter()
            .flat_map(|file| self.symbols.in_file(file))
            .filter(is_close)
            .collect();
        let meant = slip::only(close.iter().map(|found| found.definition.name))?;
        // A sample's key that is one letter from the name of a type, and not of a key, gives only a
        // guess.
        let is_of_its_kind = !matches!(it.claim.form, Form::Key { .. })
            || close.iter().any(|it| it.definition.kind == Kind::Key);
        is_likely(meant).then(|| mistaken_for(it, close[0]).sure_if(is_of_its_kind))
    }

    /// "`name` in `src/file.rs`", where that file exists.
    pub(super) fn not_in_file(&self, it: NameRef) -> Option<Refutation> {
        let Form::Named {
            file: Some(path), ..
        } = &it.claim.form
        else {
            return None;
        };
        let code = self.project.code();
        let file = paths::join(paths::parent(&it.claim.doc), path)
            .and_then(|path| code.file(&path))
            .or_else(|| code.file(path))?;
        let message = format!("`{}` has no `{}`", file.path, it.name);
        let refutation = Refutation::unlisted(message, Evidence::path(&file.path))
            .label("nor has any other file");
        (is_compound(it.name) && !it.name.contains('-')).then_some(refutation)
    }
}

fn mistaken_for(written: NameRef, meant: Found) -> Refutation {
    let evidence = Evidence::of(&meant.file.path, &meant.definition);
    Refutation::slip(
        format!("the code has no `{}`", written.name),
        meant.definition.name,
        evidence,
    )
}

/// Among all of a project's names, `users`, `used` and `user` are three words and no slip.
fn is_misspelling(written: &str, defined: &str) -> bool {
    let stem = |name: &str| singular(singular(&fold(name)).trim_end_matches(['d', 'r']));
    slip::is_slip(written, defined)
        && strsim::osa_distance(&written.to_lowercase(), &defined.to_lowercase()) == 1
        && stem(written) != stem(defined)
}
