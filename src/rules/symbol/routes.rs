//! HTTP routes that a commit removed. Routers are mounted in too many ways to be a closed list.

use super::Judge;
use super::claims::Claim;
use crate::cache;
use crate::code::SourceFile;
use crate::code::app::{Part, Routes};
use crate::code::symbols::Presence;
use crate::history::Edit;
use crate::rules::trace::{self, Definition};
use crate::rules::{Evidence, Finding};

impl Judge<'_> {
    pub(super) fn removed_route(&self, doc: &str, claim: &Claim, verb: &str) -> Option<Finding> {
        let written = claim.span.text.as_str();
        let last_word = claim.names().last()?;
        let is_it = |(route, _): &Definition| serves(route, verb, written);
        if self
            .project
            .code()
            .mentioning(last_word)
            .into_iter()
            .flat_map(routes)
            .any(|route| is_it(&route))
        {
            return None;
        }
        let history = self.project.history();
        let mut edits = history
            .edits_dropping(last_word)
            .chain(history.deletions_named(last_word));
        let (removal, gone) = edits.find_map(|edit| {
            let (gone, _) = routes(&self.project.code_at(&edit.path, edit.old)?)
                .into_iter()
                .find(is_it)?;
            Some((
                trace::removal_among(self.project, [edit], &gone, &routes)?,
                gone,
            ))
        })?;
        let all: Vec<_> = self
            .project
            .code()
            .files()
            .iter()
            .flat_map(|file| routes(file).into_iter().map(move |route| (file, route)))
            .collect();
        // The word may have become the prefix of a group of routes.
        let is_prefix = self
            .project
            .code()
            .file(&removal.edit.path)
            .is_some_and(|file| {
                let has_it = |(route, _): &Definition| route.contains(last_word);
                file.presence(last_word) >= Presence::Quoted && !routes(file).iter().any(has_it)
            });
        // Some frameworks make a route of a handler's name.
        let has_handler = self
            .symbols
            .files_with(last_word, Presence::Defined)
            .any(|file| file.path.ends_with(".py"));
        if is_prefix
            || has_handler && removal.successor.is_none()
            || all.iter().any(|(_, route)| is_it(route))
            || removal.successor.is_none() && self.may_have_moved(&removal.edit, verb, last_word)
        {
            return None;
        }
        let current = |name: &str| {
            all.iter()
                .find(|(_, (route, _))| route == name)
                .map(|(file, (_, line))| Evidence::line(&file.path, *line))
        };
        let heir = removal
            .heir(self.project, &routes, current)
            .and_then(|(route, evidence)| {
                let prefix = written.strip_suffix(gone.split_once(' ')?.1)?;
                Some((
                    format!("{prefix}{}", route.strip_prefix(verb)?.trim_start()),
                    evidence,
                ))
            });
        // A router may have been given the prefix that its route lost.
        let is_shortened = removal
            .successor
            .as_ref()
            .is_some_and(|route| route.ends_with(" /") || serves(route, verb, written));
        (!is_shortened).then(|| removal.finding(doc, &claim.span, "route", heir))
    }

    /// Did the commit declare such a route elsewhere, or in a way that cannot be read?
    fn may_have_moved(&self, removal: &Edit, verb: &str, word: &str) -> bool {
        let at = |path: &str, id| self.project.code_at(path, id?);
        let count = |file: &Option<SourceFile>| {
            file.iter()
                .flat_map(routes)
                .filter(|(route, _)| route.starts_with(verb))
                .count()
        };
        let changes = self
            .project
            .history()
            .changes_beside(removal)
            .iter()
            .filter(|change| crate::code::syntax::Language::of(&change.path).is_some());
        changes.take(MOST_CHANGES).any(|change| {
            let (old, new) = (at(&change.path, change.old), at(&change.path, change.new));
            let is_unread = |file: &SourceFile| {
                file.role == crate::base::paths::Role::Product
                    && file.mentions(word)
                    && routes(file).is_empty()
            };
            count(&new) > count(&old)
                || new.as_ref().is_some_and(is_unread) && !old.as_ref().is_some_and(is_unread)
        }) || self.project.history().changes_beside(removal).len() > MOST_CHANGES
    }
}

/// A commit that changes more files than this may have moved a route anywhere.
const MOST_CHANGES: usize = 100;

fn routes(file: &SourceFile) -> Vec<Definition> {
    let groups: Vec<Routes> = cache::decode(file.evidence(Part::Routes)).unwrap_or_default();
    groups
        .into_iter()
        .flat_map(|group| group.routes)
        .map(|route| (route.name, route.line))
        .collect()
}

/// Does a declared `GET /users/:id` end the documented path, which may have a router's prefix?
fn serves(route: &str, verb: &str, written: &str) -> bool {
    let (declared_verb, path) = route.split_once(' ').unwrap_or((verb, route));
    let is_parameter = |segment: &str| segment.starts_with([':', '{', '<', '[', '*', '$']);
    let mut documented = written.rsplit('/').filter(|segment| !segment.is_empty());
    let mut declared = path.rsplit('/').filter(|segment| !segment.is_empty());
    declared_verb == verb
        && path.starts_with('/')
        && !declared.clone().all(is_parameter)
        && declared.all(|segment| {
            documented
                .next()
                .is_some_and(|other| other == segment || is_parameter(segment))
        })
}
