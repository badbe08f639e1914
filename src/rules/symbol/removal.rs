//! History as the witness: the name was defined here, and a commit took it away.

use heck::{ToKebabCase, ToLowerCamelCase, ToSnakeCase};

use super::claims::{Claim, Form};
use super::{Judge, Subject, noun};
use crate::base::names::{is_compound, parts};
use crate::base::paths;
use crate::code::manifests;
use crate::code::symbols::{self, Definition, Kind, Presence};
use crate::code::syntax::Language;
use crate::code::{SourceFile, Word, words};
use crate::history::{Edit, Hunk};
use crate::repo::{Change, Id};
use crate::rules::trace::Removal;
use crate::rules::{Evidence, Finding, Witness, readers::is_portable, trace};

/// A word that more files than this have is too common to be looked at spelling by spelling.
const MOST_NAMESAKES: usize = 12;
/// In a hunk of at most this many lines, the new name took the old one's place whatever it is.
const SMALL_HUNK: usize = 2;

impl Judge<'_> {
    /// A name that no code has any more.
    pub(super) fn removed(&self, subject: Subject) -> Option<Finding> {
        let Subject {
            claim, name, owner, ..
        } = subject;
        let is_portable = is_portable(subject.doc);
        self.removal(subject, |old| {
            is_meant(claim, name, owner, old)
                && !(is_portable && matches!(old.kind, Kind::Text | Kind::Value))
        })
    }

    /// A type or a function that is gone, where the code has only another spelling of its name,
    /// as the variable `widget` outlives the class `Widget`.
    pub(super) fn survived_by_namesake(&self, subject: Subject) -> Option<Finding> {
        let name = subject.name;
        if subject.owner.is_some()
            || !subject.claim.is_called() && !name.starts_with(char::is_uppercase)
        {
            return None;
        }
        let files = self.project.code().mentioning(name);
        if files.len() > MOST_NAMESAKES {
            return None;
        }
        let spells_it = |file: &&SourceFile| {
            let version = self.project.tree.version(&file.path, file.id);
            let packed = self
                .project
                .scan("spellings", &[&version], |path, text| {
                    Ok(symbols::spellings(path, text))
                })
                .pop();
            packed
                .and_then(Result::ok)
                .is_none_or(|packed| symbols::is_spelled(&packed, name))
        };
        if files.iter().any(spells_it) {
            return None;
        }
        let is_distinct =
            |old: &Definition| old.public && (old.kind != Kind::Member || is_compound(name));
        self.removal(subject, |old| {
            old.name == name
                && matches!(old.kind, Kind::Type | Kind::Function | Kind::Member)
                && is_distinct(old)
        })
    }

    /// The newest commit that took away a definition which `is_meant` accepts.
    pub(super) fn removal(
        &self,
        subject: Subject,
        is_meant: impl Fn(&Definition) -> bool,
    ) -> Option<Finding> {
        let word = Word::new(subject.name);
        self.project
            .history()
            .edits_dropping(subject.name)
            .find_map(|edit| {
                let old_file = self.project.code_at(&edit.path, edit.old)?;
                // Most edits drop only a use of the name, which shows without decoding.
                // Scripts and completions only repeat the names of others.
                let is_script = Language::of(&edit.path) == Some(Language::Shell);
                if is_script || old_file.presence(subject.name) < Presence::Literal {
                    return None;
                }
                let old = old_file.definitions();
                let gone = old
                    .iter()
                    .find(|old| Word::new(old.name) == word && is_meant(old))?;
                let peers = |file: &SourceFile| {
                    let peers = file.definitions().into_iter().filter(|other| {
                        (other.kind, other.owner, other.public)
                            == (gone.kind, gone.owner, gone.public)
                    });
                    peers
                        .map(|peer| (peer.name.to_owned(), peer.line))
                        .collect::<Vec<_>>()
                };
                let removal = trace::removal_among(self.project, [edit], gone.name, &peers)?;
                if !self.was_documented(subject, &removal.edit)
                    || removal.successor.is_none() && self.went_to_a_library(&removal, gone.kind)
                {
                    return None;
                }
                let current = |name: &str| {
                    let mut found = self
                        .symbols
                        .files_with(name, Presence::Quoted)
                        .flat_map(|file| self.symbols.in_file(file));
                    let now = found.find(|found| {
                        (
                            found.definition.name,
                            found.definition.kind,
                            found.definition.owner,
                        ) == (name, gone.kind, gone.owner)
                    })?;
                    Some(Evidence::line(&now.file.path, now.definition.line))
                };
                let heir = removal
                    .heir(self.project, &peers, current)
                    .filter(|(name, _)| self.is_likely_heir(&removal, gone, name));
                let heir = heir
                    .map(|(name, evidence)| (respelled(&name, gone.name, subject.name), evidence));
                Some(removal.finding(
                    subject.doc,
                    &subject.claim.span_of(subject.name),
                    noun(gone.kind),
                    heir,
                ))
            })
    }

    /// Did the doc have the name when the code lost it? Whoever adds it later knows that it is
    /// gone, or means something else by it.
    fn was_documented(&self, subject: Subject, removal: &Edit) -> bool {
        let later = self
            .project
            .history()
            .edits_of(subject.doc)
            .take_while(|edit| edit.depth <= removal.depth);
        let Some(first) = later.last() else {
            return true;
        };
        let version = self.project.tree.version(subject.doc, first.old);
        let all_words = |_: &str, text: &str| {
            Ok(words(text)
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .collect::<Vec<_>>())
        };
        let then = self
            .project
            .per_file("doc words", &[&version], all_words)
            .pop();
        then.and_then(Result::ok)
            .is_none_or(|words| words.binary_search(&Word::new(subject.name)).is_ok())
    }

    /// In a rewrite, an unrelated name can come to stand where the old one did.
    fn is_likely_heir(&self, removal: &Removal, gone: &Definition, name: &str) -> bool {
        let shared = parts(name)
            .filter(|part| parts(gone.name).any(|other| other.eq_ignore_ascii_case(part)))
            .count();
        let is_small = |hunk: &Hunk| {
            hunk.old.contains(&gone.line) && hunk.old.len().max(hunk.new.len()) <= SMALL_HUNK
        };
        shared * 2 >= parts(name).count().max(parts(gone.name).count())
            || removal.others == 0
                && removal.successor.as_deref() == Some(name)
                && self
                    .project
                    .history()
                    .hunks(&removal.edit)
                    .iter()
                    .any(is_small)
    }

    /// Did the commit trade a body of code for a library, which may well have the same names?
    fn went_to_a_library(&self, removal: &Removal, kind: Kind) -> bool {
        let ours = self.project.manifests().repository_names();
        let is_trade = |change: &Change| {
            let read = |id: Option<Id>| {
                self.project
                    .per_file(
                        "manifest",
                        &[&self.project.tree.version(&change.path, id?)],
                        manifests::parse,
                    )
                    .pop()?
                    .ok()
            };
            let (Some(old), Some(new)) = (read(change.old), read(change.new)) else {
                return false;
            };
            new.dependencies
                .iter()
                .filter(|dependency| !dependency.dev)
                .any(|dependency| {
                    let is_sister = ours
                        .iter()
                        .any(|name| dependency.name.contains(name.as_str()));
                    let is_member = || {
                        self.project
                            .manifests()
                            .iter()
                            .any(|file| file.package_name() == Some(&dependency.name))
                    };
                    let is_taken_up = match old.dependency(&dependency.name) {
                        Some(before) => is_sister && before.version != dependency.version,
                        // Only a library of the same makers would have the same strings.
                        None => is_sister || kind != Kind::Text,
                    };
                    is_taken_up && !is_member()
                })
        };
        let changes = self.project.history().changes_beside(&removal.edit).iter();
        let mut governing = changes.filter(|change| {
            manifests::is_manifest(&change.path)
                && paths::is_within(&removal.edit.path, paths::parent(&change.path))
        });
        (removal.others > 0 || removal.edit.new.is_none()) && governing.any(is_trade)
    }

    /// A Python package, which its folder alone defines.
    pub(super) fn removed_package(&self, subject: Subject) -> Option<Finding> {
        let marker = format!("{}/__init__.py", subject.name);
        let is_marker = |edit: &Edit| {
            edit.path
                .strip_suffix(&marker)
                .is_some_and(|folder| matches!(folder, "" | "src/"))
        };
        let edit = self
            .project
            .history()
            .deletions_named(subject.name)
            .find(is_marker)?;
        let is_imported = self
            .symbols
            .files_with(subject.name, Presence::Used)
            .any(|file| {
                file.path.ends_with(".py") && file.presence(subject.name) == Presence::Used
            });
        (!is_imported && !self.is_path(subject.name) && self.was_documented(subject, &edit)).then(
            || {
                let message = format!("the package `{}` no longer exists", subject.name);
                let evidence = Evidence::path(paths::parent(&edit.path)).commit(edit.commit);
                subject
                    .finding(message, Witness::History, evidence)
                    .label(format!("removed {}", edit.when()))
            },
        )
    }
}

/// Is this old definition the thing that the doc speaks of, rather than a namesake?
fn is_meant(claim: &Claim, name: &str, owner: Option<&str>, old: &Definition) -> bool {
    let is_spelled_alike = old.name == name || old.name.trim_end_matches(['?', '!']) == name;
    let has_owner = owner.is_some_and(|owner| Word::new(owner) == Word::new(old.owner));
    let is_declared = matches!(
        old.kind,
        Kind::Type | Kind::Function | Kind::Value | Kind::Export
    );
    // `Other.name` is not ours, and a plain verb is a member of many things.
    let is_anothers = |owner: &str| {
        let is_held =
            parts(owner).any(|part| parts(old.owner).any(|other| other.eq_ignore_ascii_case(part)));
        match old.kind {
            Kind::Member if owner.starts_with(char::is_uppercase) => !old.owner.is_empty(),
            Kind::Member => !is_compound(name) && !is_held,
            Kind::Function | Kind::Export => {
                owner.starts_with(char::is_uppercase) && name.starts_with(char::is_lowercase)
            }
            _ => false,
        }
    };
    if !has_owner && owner.is_some_and(is_anothers) {
        return false;
    }
    match (&claim.form, old.kind) {
        (_, Kind::Base | Kind::Package) => false,
        (Form::Key { .. }, kind) => kind == Kind::Key && (is_compound(name) || has_owner),
        (Form::Imported(_) | Form::Sample { from: Some(_), .. }, _) if owner.is_none() => {
            is_declared && is_spelled_alike
        }
        (_, Kind::Key) => {
            is_compound(name) && name.starts_with(char::is_lowercase)
                || has_owner
                || is_spelled_alike && claim.is_entry()
        }
        _ if !is_spelled_alike => false,
        // A string may be another party's name: a header, a variable or a field of its API.
        (Form::Named { is_labelled, .. }, Kind::Text) => {
            is_compound(name)
                && name.starts_with(char::is_lowercase)
                && !name.starts_with("x-")
                && (*is_labelled || claim.is_entry())
        }
        (_, Kind::Text) => false,
        (Form::Sample { .. }, _) => old.public && (is_compound(name) || has_owner),
        _ => {
            is_compound(name)
                || has_owner
                || old.public
                    && (claim.is_called()
                        || old.kind == Kind::Type
                        || old.kind == Kind::Function && owner.is_none())
        }
    }
}

/// The new name in the doc's spelling, where that is one derived from the code's.
fn respelled(new: &str, old: &str, written: &str) -> String {
    let styles: [fn(&str) -> String; 3] = [
        str::to_snake_case,
        str::to_kebab_case,
        str::to_lower_camel_case,
    ];
    let style = styles
        .iter()
        .find(|style| old != written && style(old) == written);
    style.map_or(new.trim_end_matches(['?', '!']).to_owned(), |style| {
        style(new)
    })
}
