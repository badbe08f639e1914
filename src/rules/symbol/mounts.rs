//! The parts of a documented address that no route of ours spells: a router's prefix, or a slip.

use super::claims::Mention;
use crate::base::names::are_one_noun;
use crate::base::paths::Role;
use crate::code::symbols::Presence;
use crate::code::syntax::Source;
use crate::code::{SourceFile, words};
use crate::docs::Claim;
use crate::history::Definition;
use crate::project::Project;
use crate::repo::Id;
use crate::witness::{Evidence, Refutation, Tracer, slip};

pub(super) struct Mounts<'a> {
    project: &'a Project,
    tracer: Tracer<'a>,
}

impl<'a> Mounts<'a> {
    pub fn new(project: &'a Project) -> Self {
        let list = move |path: &str, id, _: &str| Some(addresses(project, path, id));
        Self {
            project,
            tracer: Tracer::of_versions(project, Box::new(list)),
        }
    }

    /// Could any code put this word into an address?
    pub fn may_be_served(&self, segment: &str) -> bool {
        let spells_it = |file: &&SourceFile| {
            let mut all = addresses(self.project, &file.path, file.id()).into_iter();
            file.presence(segment) >= Presence::Literal && file.literals().has(segment)
                || all.any(|(address, _)| address.split('/').any(|it| it == segment))
        };
        let holders = self.project.code().mentioning(segment).into_iter();
        let is_a_place = |path: &str| path.split(['/', '.']).any(|name| name == segment);
        holders
            .filter(|file| file.role == Role::Product)
            .any(|file| spells_it(&file))
            || self
                .project
                .code()
                .files()
                .iter()
                .any(|file| is_a_place(&file.path))
    }

    /// The commit that took away the prefix under which a route was mounted.
    pub fn moved(&self, claim: &Claim<Mention>, prefix: &str) -> Option<Refutation> {
        let history = self.project.history();
        let mut segments = prefix.split('/').filter(|it| words(it).next().is_some());
        let (removal, gone) = segments.find_map(|segment| {
            let mut edits = history.edits_dropping(segment).peekable();
            edits.peek().filter(|_| !self.may_be_served(segment))?;
            edits.find_map(|edit| {
                let mut old = addresses(self.project, &edit.path, edit.old).into_iter();
                let (gone, _) = old.find(|(it, _)| it.contains(segment) && prefix.ends_with(it))?;
                Some((self.tracer.removal_by(edit, &gone, "")?, gone))
            })
        })?;
        let file = self.project.tree.file(&removal.edit.path);
        let current = |name: &str| {
            let mut all = addresses(self.project, &file?.path, file?.id()).into_iter();
            let (_, line) = all.find(|(address, _)| address == name)?;
            Some(Evidence::line(&file?.path, line))
        };
        // Only a renamed prefix is reported. One that just went may now be added by a proxy or a
        // setting.
        let heir = self.tracer.heir(&removal, current)?;
        let written = &prefix[prefix.len() - gone.len()..];
        Some((removal.refutation("prefix", &gone, Some(heir))).at(claim.span.part(written)))
    }
}

/// The one word in which two addresses differ, by a typo or a plural: `parcels` and `parcel` for
/// `/parcels/7` and `/parcel/:id`.
pub(super) fn slipped<'w, 'r>(written: &'w str, declared: &'r str) -> Option<(&'w str, &'r str)> {
    let (ours, theirs): (Vec<_>, Vec<_>) = (
        declared.trim_matches('/').split('/').collect(),
        written.trim_matches('/').split('/').collect(),
    );
    let pairs = theirs.iter().rev().zip(ours.iter().rev());
    let literal: Vec<_> = pairs.filter(|(_, ours)| !is_parameter(ours)).collect();
    let (word, meant) = slip::only(literal.iter().filter(|(one, other)| one != other))?;
    let is_tied = theirs.len() == ours.len() || theirs.len() > ours.len() && literal.len() > 1;
    let is_alike = are_one_noun(word, meant) || slip::is_slip(word, meant);
    (is_tied && is_alike && !is_parameter(word)).then_some((word, meant))
}

pub(super) fn is_parameter(segment: &str) -> bool {
    segment.starts_with([':', '{', '<', '[', '*', '$'])
}

/// The strings of a file that are the path of an address, or a part of one.
fn addresses(project: &Project, path: &str, id: Id) -> Vec<Definition> {
    let list = |path: &str, text: &str| {
        let source = Source::parse(path, text).ok_or("it is in no known language")?;
        let strings = source
            .all()
            .tokens()
            .filter_map(|tok| Some((tok.string()?, tok.line())));
        let addresses = strings.filter(|(it, _)| it.contains('/') && !it.contains([' ', '.']));
        Ok(addresses
            .map(|(it, line)| (it.trim_end_matches('/').to_owned(), line))
            .collect())
    };
    let mut read = project.per_file("addresses", &[&project.tree.version(path, id)], list);
    read.pop().and_then(Result::ok).unwrap_or_default()
}
