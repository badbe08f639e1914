//! The change as a witness: the edit that took a name's definition away, and what took its place.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Evidence, Refutation, departure, slip};
use crate::base::memo::{Lazy, Memo};
use crate::base::reads;
use crate::code::options::Options;
use crate::code::{SourceFile, words};
use crate::history::{Definition, Depth, Edit, Exchange};
use crate::project::Project;
use crate::repo::Id;

/// How many renames in a row are followed.
const MAX_RENAMES: usize = 4;
/// The most lines that a hunk may have and still be a rename.
const LARGEST_RENAME: usize = 8;

/// Lists the names of one class, such as the long flags, in a version of a file.
type Lister<'a> = Box<dyn Fn(&str, Id, &str) -> Option<Vec<Definition>> + 'a>;
/// An edit, and a class of names.
type Question = (Depth, String, String);

/// Traces the names of one namespace through history.
pub struct Tracer<'a> {
    project: &'a Project,
    list: Lister<'a>,
    losses: Memo<Question, Option<Rc<Loss>>>,
}

/// What one edit did to the names of one class.
struct Loss {
    /// Each name that went, with its successor.
    gone: FxHashMap<String, Option<String>>,
    added: Vec<Definition>,
    /// Did its commit replace the code with a library? One answer for declarations, one for
    /// strings.
    is_a_trade: [Lazy<bool>; 2],
}

#[derive(Clone)]
pub struct Removal {
    pub edit: Edit,
    pub successor: Option<String>,
    class: String,
    loss: Rc<Loss>,
}

impl<'a> Tracer<'a> {
    /// For the names that an extractor finds among a file's facts.
    pub fn new(
        project: &'a Project,
        list: impl Fn(&SourceFile, &str) -> Vec<Definition> + 'a,
    ) -> Self {
        Self::of_versions(
            project,
            Box::new(move |path, id, class| Some(list(&project.code_at(path, id)?, class))),
        )
    }

    /// The same for flags, variables and the like, for which old versions need not be read in full.
    pub fn of_options(project: &'a Project, list: fn(Options, &str) -> Vec<Definition>) -> Self {
        Self::of_versions(
            project,
            // No edit moves the lines of a version.
            Box::new(move |path, id, class| {
                reads::unrecorded(|| Some(list(project.options_at(path, id)?, class)))
            }),
        )
    }

    /// For names that are read from the text of each version.
    pub fn of_versions(project: &'a Project, list: Lister<'a>) -> Self {
        Self {
            project,
            list,
            losses: Memo::default(),
        }
    }

    /// The newest edit before which a file defined the name and after which it did not.
    pub fn removal(&self, name: &str, class: &str) -> Option<Removal> {
        let mut edits = self.project.history().edits_dropping(name);
        edits.find_map(|edit| self.removal_by(edit, name, class))
    }

    pub fn removal_by(&self, edit: Edit, name: &str, class: &str) -> Option<Removal> {
        let question = (edit.depth, edit.path.clone(), class.to_owned());
        let loss = self.losses.get(&question, || self.loss(&edit, class))?;
        let successor = loss.gone.get(name)?.clone();
        if edit.new.is_none() && departure::is_now_a_dependency(self.project, &edit) {
            return None;
        }
        Some(Removal {
            edit,
            successor,
            class: class.to_owned(),
            loss,
        })
    }

    fn loss(&self, edit: &Edit, class: &str) -> Option<Rc<Loss>> {
        let old = (self.list)(&edit.path, edit.old, class).filter(|old| !old.is_empty())?;
        // A version that cannot be read may well define the name.
        let new = match edit.new {
            Some(id) => (self.list)(&edit.path, id, class)?,
            None => self.moved_along(edit, &old),
        };
        let exchange = Exchange::new(&old, &new);
        let successors = self
            .project
            .history()
            .successors(edit, &exchange, LARGEST_RENAME);
        let gone = exchange.gone.iter().zip(successors);
        let gone = gone.map(|((name, _), successor)| (name.clone(), successor.map(str::to_owned)));
        Some(Rc::new(Loss {
            gone: gone.collect(),
            added: exchange.added,
            is_a_trade: Default::default(),
        }))
    }

    /// The names that a deleted file still has in its new place, however they are read there.
    fn moved_along(&self, deletion: &Edit, names: &[Definition]) -> Vec<Definition> {
        let moved = self.project.history().moved_to(deletion);
        let file = moved.and_then(|(path, id)| self.project.code_at(&path, id));
        let is_there = |(name, _): &&Definition| {
            file.as_ref()
                .is_some_and(|file| words(name).all(|word| file.mentions(word)))
        };
        names.iter().filter(is_there).cloned().collect()
    }

    /// The name's heir: what it is called today. After renames from `a` to `b` and from `b` to `c`,
    /// that is `c`. `current` finds a name's definition.
    pub fn heir(
        &self,
        removal: &Removal,
        current: impl Fn(&str) -> Option<Evidence>,
    ) -> Option<(String, Evidence)> {
        let (mut name, mut depth) = (removal.successor.clone()?, removal.edit.depth);
        for _ in 0..MAX_RENAMES {
            if let Some(evidence) = current(&name) {
                return Some((name, evidence));
            }
            let later = self
                .removal(&name, &removal.class)
                .filter(|later| later.edit.depth < depth)?;
            (name, depth) = (later.successor?, later.edit.depth);
        }
        None
    }
}

impl Removal {
    /// Did the commit replace the code with a library, which may well have the same names? For a
    /// string, such as a variable's name, only a library that is named after the project counts.
    pub fn went_to_a_library(&self, project: &Project, is_a_string: bool) -> bool {
        let is_a_trade = || departure::is_a_trade(project, &self.edit, is_a_string);
        (self.others() > 0 || self.edit.new.is_none())
            && *self.loss.is_a_trade[usize::from(is_a_string)].get(is_a_trade)
    }

    /// How many other names of the class the edit took from its file.
    pub fn others(&self) -> usize {
        self.loss.gone.len() - 1
    }

    /// The names of the class that the edit added to its file.
    pub fn added(&self) -> impl ExactSizeIterator<Item = &str> {
        self.loss.added.iter().map(|(name, _)| name.as_str())
    }

    /// Did the same commit write one of these files, which hold the name in a way that is not
    /// understood? Then it may only have moved there.
    pub fn went_to<'f>(
        &self,
        project: &Project,
        holders: impl IntoIterator<Item = &'f SourceFile>,
    ) -> bool {
        let history = project.history();
        holders
            .into_iter()
            .any(|file| history.change_beside(&self.edit, &file.path).is_some())
    }

    /// "the `noun` `name` no longer exists", with the heir as its suggestion.
    pub fn refutation(
        &self,
        noun: &str,
        name: &str,
        heir: Option<(String, Evidence)>,
    ) -> Refutation {
        let message = format!("the {noun} `{name}` no longer exists");
        let refutation = Refutation::removed(message, &self.edit, heir);
        // Writing `--no-cache` for `--cache` would reverse what the sentence says.
        match refutation.mend.text() {
            Some(heir) if slip::are_opposites(name, heir) => refutation.suggest(None),
            _ => refutation,
        }
    }
}
