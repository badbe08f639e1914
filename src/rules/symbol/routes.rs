//! HTTP routes that a commit removed, or that a doc misspells. A route that is merely not found is
//! not reported, since routers are mounted in too many ways to list them all.

use std::rc::Rc;

use super::claims::{self, Mention};
use super::mounts::{Mounts, is_parameter, slipped};
use crate::base::memo::{Lazy, Memo};
use crate::base::paths::Role;
use crate::code::SourceFile;
use crate::code::offers::Offer;
use crate::code::symbols::Presence;
use crate::code::syntax::Language;
use crate::docs::Claim;
use crate::history::{Definition, Edit};
use crate::project::Project;
use crate::repo::Id;
use crate::witness::{Evidence, Reason, Refutation, Tracer, Verdict, holds, slip};

/// A commit that changes more files than this may have moved a route anywhere.
const MOST_CHANGES: usize = 100;

pub struct Routes<'a> {
    project: &'a Project,
    tracer: Tracer<'a>,
    mounts: Mounts<'a>,
    all: Lazy<Vec<(String, Evidence)>>,
    past: Memo<(String, Id), Rc<[Definition]>>,
}

impl<'a> Routes<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            tracer: Tracer::of_versions(
                project,
                Box::new(|path, id, _| project.offers_at(Offer::Route, path, id)),
            ),
            mounts: Mounts::new(project),
            all: Lazy::default(),
            past: Memo::default(),
        }
    }

    fn all(&self) -> &[(String, Evidence)] {
        self.all.get(|| {
            Offer::Route
                .homes(self.project.code())
                .flat_map(cited)
                .collect()
        })
    }

    fn find(&self, is_it: impl Fn(&str) -> bool) -> Option<Evidence> {
        let found = self.all().iter().find(|(route, _)| is_it(route));
        found.map(|(_, evidence)| evidence.clone())
    }

    /// The one route of this verb that differs by a slip, in a word that no address has.
    fn misspelt(&self, claim: &Claim<Mention>, verb: &str) -> Verdict {
        let written = claim.text();
        let near = self.all().iter().filter_map(|(route, evidence)| {
            let path = route.strip_prefix(verb)?.strip_prefix(' ')?;
            Some((slipped(written, path)?, evidence))
        });
        let ((word, meant), evidence) = slip::only(near).ok_or(Reason::OpenList)?;
        Reason::OpenList.when(self.mounts.may_be_served(word))?;
        let message = format!("no route serves `{verb} {written}`");
        Refutation::slip(message, meant, evidence.clone())
            .at(claim.span.part(word))
            .into()
    }

    pub fn verdict(&self, claim: &Claim<Mention>, verb: &str) -> Verdict {
        let (project, history, written) = (self.project, self.project.history(), claim.text());
        let word = claims::names(claim).last().ok_or(Reason::CommonName)?;
        let is_it = |route: &str| serves(route, verb, written);
        let holders = project.code().mentioning(word);
        if let Some((route, evidence)) = holders
            .iter()
            .copied()
            .flat_map(cited)
            .find(|(route, _)| is_it(route))
        {
            let own = route.trim_end_matches('/').matches('/').count();
            let prefix = written.trim_end_matches('/').rsplitn(own + 1, '/').nth(own);
            let moved = prefix.and_then(|prefix| self.mounts.moved(claim, prefix));
            return moved.map_or(holds(evidence), Refutation::into);
        }
        let mut edits = history
            .edits_dropping(word)
            .chain(history.deletions_named(word));
        let removal = edits.find_map(|edit| {
            let old = self.past.get(&(edit.path.clone(), edit.old), || {
                let old = project.offers_at(Offer::Route, &edit.path, edit.old);
                old.unwrap_or_default().into()
            });
            let (gone, _) = old.iter().find(|(route, _)| is_it(route))?.clone();
            Some((self.tracer.removal_by(edit, &gone, "")?, gone))
        });
        let Some((removal, gone)) = removal else {
            return self.misspelt(claim, verb);
        };
        if let Some(evidence) = self.find(is_it) {
            return holds(evidence);
        }
        // The word may have become the prefix of a group of routes, or of their router.
        let is_prefix = |file: &SourceFile| {
            file.presence(word) >= Presence::Quoted
                && !routes(file).iter().any(|(route, _)| route.contains(word))
        };
        // Some of Python's frameworks make a route of a handler's name.
        let is_handler = |file: &&SourceFile| {
            file.role == Role::Product
                && Language::of(&file.path) == Some(Language::Python)
                && file.presence(word) >= Presence::Defined
        };
        let has_moved = match &removal.successor {
            Some(route) => route.ends_with(" /") || is_it(route),
            None => {
                holders.iter().any(is_handler) || self.may_have_moved(&removal.edit, verb, word)
            }
        };
        Reason::MayHaveMoved.when(
            has_moved
                || project
                    .code()
                    .file(&removal.edit.path)
                    .is_some_and(is_prefix),
        )?;
        let heir = self
            .tracer
            .heir(&removal, |name| self.find(|route| route == name))
            .and_then(|(route, evidence)| {
                let prefix = written.strip_suffix(gone.split_once(' ')?.1)?;
                Some((
                    format!("{prefix}{}", route.strip_prefix(verb)?.trim_start()),
                    evidence,
                ))
            });
        removal.refutation("route", written, heir).into()
    }

    /// Did the commit declare such a route elsewhere, or in a way that cannot be read?
    fn may_have_moved(&self, removal: &Edit, verb: &str, word: &str) -> bool {
        let count = |file: &Option<SourceFile>| {
            file.iter()
                .flat_map(routes)
                .filter(|(route, _)| route.starts_with(verb))
                .count()
        };
        let is_unread = |file: &SourceFile| {
            file.role == Role::Product && file.mentions(word) && routes(file).is_empty()
        };
        let changes = self.project.history().changes_beside(removal);
        changes.len() > MOST_CHANGES
            || changes
                .iter()
                .filter(|change| Language::of(&change.path).is_some())
                .any(|change| {
                    let [old, new] =
                        [change.old, change.new].map(|id| self.project.code_at(&change.path, id?));
                    count(&new) > count(&old)
                        || new.as_ref().is_some_and(is_unread)
                            && !old.as_ref().is_some_and(is_unread)
                })
    }
}

fn cited(file: &SourceFile) -> impl Iterator<Item = (String, Evidence)> {
    routes(file)
        .into_iter()
        .map(|(route, line)| (route, Evidence::line(&file.path, line)))
}

fn routes(file: &SourceFile) -> Vec<Definition> {
    Offer::Route.in_file(file)
}

/// Does a declared `GET /users/:id` end the documented path, which may have a router's prefix?
fn serves(route: &str, verb: &str, written: &str) -> bool {
    let (declared_verb, path) = route.split_once(' ').unwrap_or((verb, route));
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
