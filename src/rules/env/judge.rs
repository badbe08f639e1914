//! Finds the witness against a variable that the code does not read.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::claim::Claim;
use super::known::{Known, first_word, is_well_known, tails};
use crate::base::paths::Role;
use crate::base::text;
use crate::code::SourceFile;
use crate::code::options::Usage;
use crate::code::syntax::Language;
use crate::project::{DocFile, Project};
use crate::rules::tally::Tally;
use crate::rules::trace::{self, Definition};
use crate::rules::{Evidence, Finding, Witness};

/// What the code knows of a documented name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    /// It is read, or spelled out in a way that may be a read.
    Used,
    /// It may be put together at run time.
    Possible,
    /// Only messages, tests or deployment files hold it.
    LeftOver,
    Absent,
}

#[derive(PartialEq, Eq, Hash)]
enum Group<'a> {
    Prefix(&'a str),
    Listing(&'a str, usize),
}

struct Judge<'a> {
    project: &'a Project,
    known: Known<'a>,
    tally: Tally<'a, Group<'a>>,
    documented: FxHashSet<(&'a str, &'a str)>,
    names: OnceCell<Vec<String>>,
}

pub fn findings(project: &Project, claims: &[(&DocFile, Claim)]) -> Vec<Finding> {
    let documented = claims
        .iter()
        .map(|(doc, claim)| (doc.path.as_str(), claim.name.text.as_str()))
        .collect();
    let mut judge = Judge {
        project,
        known: Known::new(project),
        tally: Tally::new(),
        documented,
        names: OnceCell::new(),
    };
    let mut presences = FxHashMap::default();
    let mut open = Vec::new();
    for (doc, claim) in claims {
        let name = claim.name.text.as_str();
        let presence = *presences
            .entry(name)
            .or_insert_with(|| judge.presence(name));
        // A list of error codes or of constants has no name that is read as a variable.
        let is_found = presence == Presence::Used
            && (claim.is_variable || judge.known.definition(name).is_some());
        if (claim.is_variable || claim.listing.is_some())
            && presence != Presence::Possible
            && !judge.known.is_foreign(name)
        {
            for group in judge.groups(&doc.path, claim) {
                judge.tally.add(group, name, is_found);
            }
        }
        if presence != Presence::Used {
            open.push((&doc.path, claim, presence));
        }
    }
    open.into_iter()
        .filter_map(|(doc, claim, presence)| judge.finding(doc, claim, presence))
        .collect()
}

impl<'a> Judge<'a> {
    fn presence(&self, name: &str) -> Presence {
        if self.known.definition(name).is_some() {
            return Presence::Used;
        }
        let code = self.project.code();
        let files = code.mentioning(name);
        if files.iter().any(|file| {
            file.role != Role::Test && !only_sets(&file.path) && file.traces().has(name)
        }) {
            return Presence::Used;
        }
        let is_known_word = |part| {
            code.mentioning(part)
                .iter()
                .any(|file| file.role == Role::Product && !only_sets(&file.path))
        };
        if self.known.may_derive(name) || self.known.computed_part(name).is_some_and(is_known_word)
        {
            return Presence::Possible;
        }
        // Any spelling counts, since a library that is not understood may derive it from a field.
        if files.is_empty() {
            Presence::Absent
        } else {
            Presence::LeftOver
        }
    }

    fn groups(&self, doc: &'a str, claim: &'a Claim) -> impl Iterator<Item = Group<'a>> + use<'a> {
        let prefix = self.known.own_prefix(&claim.name.text).map(Group::Prefix);
        prefix
            .into_iter()
            .chain(claim.listing.map(|listing| Group::Listing(doc, listing)))
    }

    fn finding(&self, doc: &'a str, claim: &'a Claim, presence: Presence) -> Option<Finding> {
        let name = claim.name.text.as_str();
        if presence == Presence::Possible {
            return None;
        }
        if let Some(finding) = self.removed(doc, claim) {
            return Some(finding);
        }
        if !claim.is_variable && claim.listing.is_none() || !name.contains('_') {
            return None;
        }
        let is_foreign = self.known.is_foreign(name);
        let message = format!("nothing reads the variable `{name}`");
        let is_spelled = || {
            self.project
                .code()
                .mentioning(name)
                .iter()
                .any(|file| file.traces().has(name))
        };
        if let Some(near) = self
            .near_miss(doc, name, is_foreign)
            .filter(|_| presence == Presence::Absent || !is_spelled())
        {
            let variable = self.known.definition(near)?;
            let finding = Finding::new(
                doc,
                &claim.name,
                message,
                Witness::NearMiss,
                Evidence::line(variable.path, variable.line),
            );
            return Some(
                finding
                    .label(format!("the code reads `{near}`"))
                    .suggest(Some(near.to_owned())),
            );
        }
        let is_closed = |group: Group| {
            self.tally.is_closed(
                &group,
                if matches!(group, Group::Prefix(_)) {
                    2
                } else {
                    4
                },
            )
        };
        if presence != Presence::Absent
            || !self.groups(doc, claim).any(is_closed)
            || is_well_known(name)
            || self.may_be_joined(name)
            || self.may_be_nested_key(name)
            || self.is_of_dependency(name)
        {
            return None;
        }
        let siblings = self
            .documented
            .iter()
            .filter(|(other, _)| *other == doc)
            .filter_map(|(_, other)| self.known.definition(other));
        let nearest = siblings.min_by_key(|variable| {
            (
                first_word(&variable.name) != first_word(name),
                variable.path,
                variable.line,
            )
        });
        let sibling = nearest.or_else(|| {
            self.project
                .interface()
                .variables()
                .find(|variable| variable.usage != Usage::Set)
        })?;
        let finding = Finding::new(
            doc,
            &claim.name,
            message,
            Witness::ClosedList,
            Evidence::line(sibling.path, sibling.line),
        );
        Some(finding.label("it is not among those that the code reads"))
    }

    /// Is it put together from parts? A lone letter or digit is one, and so is an end that the code spells out.
    fn may_be_joined(&self, name: &str) -> bool {
        let is_spelled = |tail: &str| {
            let files = self.project.code().mentioning(tail);
            files
                .iter()
                .any(|file| file.role == Role::Product && file.traces().has(tail))
        };
        name.split('_').any(|part| part.len() == 1)
            || tails(name)
                .skip(1)
                .any(|tail| tail.contains('_') && is_spelled(tail))
    }

    /// Could a settings library derive it from a key such as `section.some-name`?
    fn may_be_nested_key(&self, name: &str) -> bool {
        let keys = self
            .known
            .declared_prefixes()
            .filter_map(|prefix| name.strip_prefix(prefix)?.strip_prefix('_'));
        keys.filter_map(|key| key.split_once('_'))
            .any(|(section, rest)| {
                let files = self.project.code().mentioning(rest);
                rest.contains('_')
                    && files
                        .iter()
                        .any(|file| file.role == Role::Product && file.mentions(section))
            })
    }

    /// A workflow may hand it to some tool as a secret.
    fn is_in_a_workflow(&self, name: &str) -> bool {
        let is_secret = ["_TOKEN", "_KEY", "_SECRET", "_PASSWORD"]
            .iter()
            .any(|end| name.ends_with(end));
        is_secret
            && self
                .project
                .code()
                .mentioning(name)
                .iter()
                .any(|file| file.path.starts_with(".github/"))
    }

    /// Does the code still have the setting, from which a library may now derive the name?
    fn is_now_a_key(&self, name: &str) -> bool {
        let mut keys = self
            .known
            .declared_prefixes()
            .filter_map(|prefix| name.strip_prefix(prefix)?.strip_prefix('_'));
        let is_field =
            |file: &&SourceFile| file.role == Role::Product && file.path.ends_with(".rs");
        keys.any(|key| {
            key.contains('_') && self.project.code().mentioning(key).iter().any(is_field)
        })
    }

    /// Is it named after a library that the project uses, which may read it?
    fn is_of_dependency(&self, name: &str) -> bool {
        let is_namesake = |dependency: &str| {
            text::words(dependency).any(|word| word.eq_ignore_ascii_case(first_word(name)))
        };
        self.known.own_prefix(name).is_none()
            && self
                .project
                .manifests()
                .dependencies()
                .any(|(_, dependency)| is_namesake(&dependency.name))
    }

    fn removed(&self, doc: &str, claim: &Claim) -> Option<Finding> {
        let name = claim.name.text.as_str();
        self.known.keys(name).find_map(|key| {
            let prefix = &name[..name.len() - key.len()];
            let definitions = |file: &SourceFile| definitions(file, prefix);
            let edits = self
                .project
                .history()
                .edits_dropping(key)
                .filter(|edit| !only_sets(&edit.path));
            let removal = trace::removal_among(self.project, edits, name, &definitions)?;
            let current = |name: &str| {
                self.known
                    .definition(name)
                    .map(|variable| Evidence::line(variable.path, variable.line))
            };
            let heir = removal.heir(self.project, &definitions, current);
            // A library may go on reading what the code no longer reads for it.
            let is_sure = heir.as_ref().is_some_and(|(new, _)| {
                !self.known.is_foreign(name)
                    || text::words(new).any(|word| text::words(name).any(|old| old == word))
            }) || !self.is_now_a_key(name)
                && !self.is_in_a_workflow(name)
                && !self.known.is_foreign(name)
                && (name.contains('_') || claim.is_variable && !doc.contains('/'));
            is_sure.then(|| removal.finding(doc, &claim.name, "variable", heir))
        })
    }

    /// The one variable that the doc leaves out and that differs by a slip, a prefix or a last word.
    fn near_miss(&self, doc: &str, name: &str, is_foreign: bool) -> Option<&str> {
        let all = self.names.get_or_init(|| self.known.names());
        let candidates = || {
            all.iter()
                .map(String::as_str)
                .filter(|other| !self.documented.contains(&(doc, *other)))
        };
        let is_slip =
            |other: &&str| strsim::osa_distance(name, other) == 1 && text::same_digits(name, other);
        let is_longer = |other: &&str| {
            let has_prefix = other
                .strip_suffix(name)
                .and_then(|rest| rest.strip_suffix('_'))
                .is_some_and(|prefix| {
                    self.known.is_own_prefix(prefix)
                        && self
                            .known
                            .declared_prefixes()
                            .all(|declared| declared != prefix)
                });
            let last_word = other
                .strip_prefix(name)
                .and_then(|rest| rest.strip_prefix('_'));
            has_prefix && !is_foreign
                || last_word.is_some_and(|word| !word.contains('_'))
                    && name.matches('_').count() > 1
        };
        text::near_miss(name, candidates())
            .filter(is_slip)
            .or_else(|| {
                // A name of ours that is cut short is no other variable, even beside the whole one.
                let is_cut =
                    |other: &&str| other.starts_with(name) && self.known.own_prefix(name).is_some();
                let mut longer = candidates()
                    .chain(all.iter().map(String::as_str).filter(is_cut))
                    .filter(is_longer);
                longer
                    .next()
                    .filter(|first| longer.all(|other| other == *first))
            })
    }
}

/// Is it a file that can only set a variable, for another to read?
fn only_sets(path: &str) -> bool {
    matches!(
        Language::of(path),
        Some(
            Language::Yaml
                | Language::Dotenv
                | Language::Dockerfile
                | Language::Json
                | Language::Toml
        )
    )
}

/// The variables that a file reads, with a prefix before those that a library derives.
fn definitions(file: &SourceFile, prefix: &str) -> Vec<Definition> {
    let variables = file.options().unwrap_or_default().variables.into_iter();
    let read = variables.filter_map(|variable| match variable.usage {
        Usage::Read => Some((variable.name, variable.line)),
        Usage::Derived if !variable.name.ends_with('_') => {
            Some((format!("{prefix}{}", variable.name), variable.line))
        }
        _ => None,
    });
    read.collect()
}
