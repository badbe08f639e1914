//! A type's members as a closed list.

use super::{Judge, Subject};
use crate::code::Word;
use crate::code::symbols::{Kind, Presence, is_compound};
use crate::rules::{Evidence, Finding, Witness};
use crate::text::{listed, near_miss};

/// Members that a language gives to every type.
const BUILT_IN: &str = "to_string to_owned try_from try_into from_str as_ref type_id toString valueOf hashCode getClass hasOwnProperty \
    allCases rawValue displayName class_eval instance_eval instance_exec instance_method instance_methods define_method \
    define_singleton_method singleton_class const_get const_set public_send respond_to is_a instance_variable_get \
    instance_variable_set any_instance alias_method tryFrom";

impl Judge<'_> {
    /// `Type.name`, where the type is ours and no code has the name.
    pub(super) fn unknown_member(&self, subject: Subject) -> Option<Finding> {
        let Subject { name, claim, .. } = subject;
        let owner = subject
            .owner
            .filter(|_| is_compound(name) && !listed(BUILT_IN, name))?;
        let declared = self
            .symbols
            .type_named(owner)
            .filter(|_| self.starts_with_our_type(subject))?;
        let (members, is_closed) = self.symbols.members(owner);
        // A Ruby module is also a namespace, which other gems add to.
        let is_constant = name.starts_with(char::is_uppercase) && claim.span.text.contains("::");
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
        let is_it = |other: &str| Word::new(other) == Word::new(name);
        let is_owner = |other: &str| Word::new(other) == Word::new(owner);
        if least == Presence::Key {
            let is_read = |file: &&crate::code::SourceFile| {
                file.mentions(owner)
                    && homes
                        .iter()
                        .any(|home| file.path.starts_with(crate::paths::parent(&home.path)))
            };
            let is_unread = || {
                !self
                    .symbols
                    .files_with(name, Presence::Quoted)
                    .any(|file| is_read(&file))
                    && self.symbols.homes(name, Presence::Key).is_empty()
            };
            return self
                .removal(subject, |old| old.kind == Kind::Key && is_owner(old.owner))
                .filter(|_| is_unread());
        }
        if !self.starts_with_our_type(subject)
            || self
                .symbols
                .members(owner)
                .0
                .iter()
                .any(|member| is_it(member.definition.name))
        {
            return None;
        }
        self.removal(subject, |old| old.owner == owner && old.kind != Kind::Base)
            .or_else(|| self.misplaced_constant(subject, owner))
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
