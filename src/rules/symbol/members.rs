//! A type's members as a closed list.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Judge, Subject};
use crate::base::names::is_compound;
use crate::base::paths;
use crate::base::text::{listed, near_miss};
use crate::code::symbols::{Kind, Presence};
use crate::code::{SourceFile, Word};
use crate::rules::{Evidence, Finding, Witness};

/// A doc that gives a type more unknown members than this is about a namesake, such as an SDK.
const MOST_UNKNOWN: usize = 2;
/// Members that a language gives to every type.
const BUILT_IN: &str = "to_string to_owned try_from try_into from_str as_ref type_id toString valueOf hashCode getClass hasOwnProperty \
    allCases rawValue displayName class_eval instance_eval instance_exec instance_method instance_methods define_method \
    define_singleton_method singleton_class const_get const_set public_send respond_to is_a instance_variable_get \
    instance_variable_set any_instance alias_method tryFrom";

/// For each doc and owner, the members that the doc gives it and no code has.
pub(super) type Unknown<'a> = FxHashMap<(&'a str, &'a str), FxHashSet<&'a str>>;

impl Judge<'_> {
    /// `Type.name`, where the type is ours and no code has the name.
    pub(super) fn unknown_member(&self, subject: Subject, unknown: &Unknown) -> Option<Finding> {
        let name = subject.name;
        let owner = subject
            .owner
            .filter(|_| is_compound(name) && !listed(BUILT_IN, name))?;
        unknown
            .get(&(subject.doc, owner))
            .filter(|names| names.len() <= MOST_UNKNOWN)?;
        let declared = self
            .symbols
            .type_named(owner)
            .filter(|_| self.starts_with_our_type(subject))?;
        let (members, is_closed) = self.symbols.members(owner);
        // A type is also a namespace, which others add to; only Go gives its members capitals.
        let is_constant =
            name.starts_with(char::is_uppercase) && !declared.file.path.ends_with(".go");
        (is_closed && !is_constant && !members.is_empty()).then(|| {
            let meant = near_miss(name, members.iter().map(|member| member.definition.name));
            let evidence = Evidence::line(&declared.file.path, declared.definition.line);
            let label = meant.map_or("not among its members".into(), |meant| {
                format!("did you mean `{meant}`?")
            });
            subject
                .finding(
                    format!("`{owner}` has no member `{name}`"),
                    Witness::ClosedList,
                    evidence,
                )
                .label(label)
                .suggest(meant.map(str::to_owned))
        })
    }

    /// `Owner.name`, where the code has the name, but elsewhere.
    pub(super) fn misplaced_member(&self, subject: Subject) -> Option<Finding> {
        let (name, owner) = (subject.name, subject.owner?);
        let least = if owner.starts_with(char::is_uppercase) {
            Presence::Defined
        } else {
            Presence::Key
        };
        let homes = self.symbols.homes(owner, least);
        if homes.is_empty() || homes.iter().any(|file| file.mentions(name)) {
            return None;
        }
        if least == Presence::Key {
            return self.misplaced_key(subject, owner, &homes);
        }
        // Go, Rust and Swift declare members apart from their type.
        let is_declared_apart = self
            .symbols
            .homes(name, Presence::Defined)
            .iter()
            .any(|file| file.presence(owner) >= Presence::Used);
        let is_inherited = || {
            self.symbols
                .members(owner)
                .0
                .iter()
                .any(|member| Word::new(member.definition.name) == Word::new(name))
        };
        // Code that uses both shows that the member is made at run time.
        let uses_both =
            |file: &&SourceFile| file.presence(name) >= Presence::Used && file.mentions(owner);
        let is_in_use =
            || is_compound(name) && self.project.code().mentioning(name).iter().any(uses_both);
        if is_declared_apart || is_in_use() || !self.starts_with_our_type(subject) {
            return None;
        }
        let removal = self.removal(subject, |old| old.owner == owner && old.kind != Kind::Base);
        removal
            .or_else(|| self.misplaced_constant(subject, owner))
            .filter(|_| !is_inherited())
    }

    /// `outer.name`, where the name is now no key at all, and nothing beside `outer` reads it.
    fn misplaced_key(
        &self,
        subject: Subject,
        outer: &str,
        homes: &[&SourceFile],
    ) -> Option<Finding> {
        let is_beside = |file: &SourceFile| {
            homes
                .iter()
                .any(|home| paths::is_within(&file.path, paths::parent(&home.path)))
        };
        let is_read = || {
            self.symbols
                .homes(subject.name, Presence::Quoted)
                .iter()
                .any(|file| is_beside(file) && file.mentions(outer))
        };
        if !self.symbols.homes(subject.name, Presence::Key).is_empty() || is_read() {
            return None;
        }
        self.removal(subject, |old| {
            old.kind == Kind::Key && Word::new(old.owner) == Word::new(outer)
        })
    }

    /// Ruby's `A::B::C`, where our only `C` is declared apart from `B`.
    fn misplaced_constant(&self, subject: Subject, owner: &str) -> Option<Finding> {
        let name = subject.name;
        let [file] = self.symbols.homes(name, Presence::Defined)[..] else {
            return None;
        };
        let found = self
            .symbols
            .type_named(name)
            .filter(|_| file.path.ends_with(".rb") && is_compound(name))?;
        let is_nested = subject
            .claim
            .span
            .text
            .contains(&format!("{owner}::{name}"));
        (is_nested && file.presence(owner) < Presence::Used).then(|| {
            let evidence = Evidence::line(&file.path, found.definition.line);
            subject
                .finding(
                    format!("`{name}` is not declared in `{owner}`"),
                    Witness::ClosedList,
                    evidence,
                )
                .label("it is declared elsewhere")
        })
    }

    /// Are all the names before this one types of ours? `Other::Client` is not our `Client`.
    fn starts_with_our_type(&self, subject: Subject) -> bool {
        let mut before = subject
            .claim
            .names()
            .take_while(|name| name.as_ptr() != subject.name.as_ptr());
        before.all(|name| self.symbols.type_named(name).is_some())
    }
}
