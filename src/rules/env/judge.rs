//! Finds the witness against a variable that the code does not read.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::claim::Variable;
use super::known::{Known, first_word};
use super::slips::Names;
use crate::base::memo::Memo;
use crate::base::names::shared_parts;
use crate::base::paths::{self, Role};
use crate::base::secrets;
use crate::code::options::{Options, Usage};
use crate::code::syntax::Language;
use crate::code::{Placed, SourceFile};
use crate::docs::{self, Claim};
use crate::history::Definition;
use crate::project::Project;
use crate::witness::joined::tails;
use crate::witness::neighbours::Coverage;
use crate::witness::slip;
use crate::witness::{Evidence, Reason, Refutation, Removal, Ruling, Tracer, Verdict, holds};
use crate::world::variables::is_well_known;

/// How many documented variables the code must read before an unread one beside them is reported:
/// of those with the project's prefix, such as `KILN_`, and of those in one table or list.
pub const FEWEST_OF_PREFIX: usize = 2;
const FEWEST_IN_LISTING: usize = 4;

#[derive(PartialEq, Eq, Hash)]
pub enum Group<'a> {
    Prefix(&'a str),
    Listing(&'a str, usize),
}

pub struct Judge<'a> {
    pub project: &'a Project,
    pub known: Known<'a>,
    tracer: Tracer<'a>,
    removals: Memo<String, Option<Removal>>,
    pub coverage: Coverage<'a, Group<'a>>,
    pub documented: FxHashSet<(&'a str, &'a str)>,
    /// For each doc, and for each first word in it, a documented variable that the code reads.
    siblings: FxHashMap<(&'a str, Option<&'a str>), Evidence>,
    /// By their first word, the documented names of which the code spells only the rest.
    pub joined: FxHashMap<&'a str, FxHashSet<&'a str>>,
    pub names: OnceCell<Names>,
    pub spelled: Memo<String, bool>,
    /// The words of the dependencies' names, in lower case.
    pub libraries: OnceCell<FxHashSet<String>>,
    /// Folded.
    pub flags: OnceCell<FxHashSet<String>>,
}

pub fn verdicts(project: &Project, claims: &[Claim<Variable>]) -> Vec<Verdict> {
    let mut judge = Judge {
        project,
        known: Known::new(project),
        tracer: Tracer::of_options(project, definitions),
        removals: Memo::default(),
        coverage: Coverage::new(),
        documented: claims
            .iter()
            .map(|claim| (&*claim.doc, claim.text()))
            .collect(),
        siblings: FxHashMap::default(),
        joined: FxHashMap::default(),
        names: OnceCell::new(),
        spelled: Memo::default(),
        libraries: OnceCell::new(),
        flags: OnceCell::new(),
    };
    let mut uses = FxHashMap::default();
    for claim in claims {
        let name = claim.text();
        let (found, definition) =
            (uses.entry(name)).or_insert_with(|| (judge.use_of(name), judge.definition(name)));
        if !matches!(found, Ok(Some(_)))
            && tails(name).nth(1).is_some_and(|rest| judge.spells(rest))
        {
            judge
                .joined
                .entry(first_word(name))
                .or_default()
                .insert(name);
        }
        // A list of error codes or of constants has no name that is read as a variable.
        let is_found = definition.is_some() || claim.is_variable && matches!(found, Ok(Some(_)));
        if (claim.is_variable || claim.listing.is_some())
            && found.is_ok()
            && !judge.known.is_foreign(name)
        {
            judge
                .groups(claim)
                .for_each(|(group, _)| judge.coverage.add(group, name, is_found));
        }
        for (word, evidence) in [None, Some(first_word(name))]
            .into_iter()
            .filter_map(|word| Some((word, definition.as_ref()?)))
        {
            judge
                .siblings
                .entry((&claim.doc, word))
                .or_insert_with(|| evidence.clone());
        }
    }
    let is_a_rename = |it: &Ruling| matches!(it, Ruling::Refuted(it) if it.mend.text().is_some());
    let verdict = |claim: &'_ Claim<Variable>| match uses[claim.text()].0.clone() {
        Ok(Some(evidence)) => holds(evidence),
        Ok(None) => judge
            .removed(claim)
            .or_else(|reason| judge.never_read(claim).map_err(|other| other.min(reason))),
        // The code might build this name at run time, but not if a commit plainly renamed it.
        Err(reason) => judge.removed(claim).ok().filter(is_a_rename).ok_or(reason),
    };
    claims.iter().map(verdict).collect()
}

impl<'a> Judge<'a> {
    fn definition(&self, name: &str) -> Option<Evidence> {
        self.known
            .definition(name)
            .map(|variable| Evidence::of(variable.path, variable.fact))
    }

    /// Where the code reads the name, or spells it out in a way that may be a read.
    fn use_of(&self, name: &str) -> Result<Option<Evidence>, Reason> {
        let code = self.project.code();
        let may_read = |file: &&SourceFile| {
            file.role != Role::Test && !only_sets(&file.path) && file.literals().has(name)
        };
        let spelled = || {
            code.mentioning(name)
                .into_iter()
                .find(may_read)
                .map(|file| Evidence::path(&file.path))
        };
        if let Some(evidence) = self.definition(name).or_else(spelled) {
            return Ok(Some(evidence));
        }
        let is_known_word = |part| {
            code.mentioning(part)
                .iter()
                .any(|file| file.role == Role::Product && !only_sets(&file.path))
        };
        Reason::MadeAtRunTime.when(
            self.known.may_derive(name)
                || self.known.computed_part(name).is_some_and(is_known_word),
        )?;
        Ok(None)
    }

    /// Each group of the claim, with the fewest names that close it.
    fn groups<'c>(
        &self,
        claim: &'c Claim<Variable>,
    ) -> impl Iterator<Item = (Group<'c>, usize)> + use<'c> {
        let prefix = self
            .known
            .own_prefix(claim.text())
            .map(|prefix| (Group::Prefix(prefix), FEWEST_OF_PREFIX));
        let listing = claim
            .listing
            .map(|listing| (Group::Listing(&claim.doc, listing), FEWEST_IN_LISTING));
        prefix.into_iter().chain(listing)
    }

    fn removed(&self, claim: &Claim<Variable>) -> Verdict {
        let name = claim.text();
        let search = || {
            self.known.keys(name).find_map(|key| {
                let mut edits = self
                    .project
                    .history()
                    .edits_dropping(key)
                    .filter(|edit| !only_sets(&edit.path));
                edits.find_map(|edit| {
                    self.tracer
                        .removal_by(edit, name, &name[..name.len() - key.len()])
                })
            })
        };
        let mut removal = self.removals.get(name, search).ok_or(Reason::NoWitness)?;
        // A library may go on reading what the code no longer reads for it.
        let is_foreign = self.known.is_foreign(name);
        let heir = self.tracer.heir(&removal, |name| self.definition(name));
        let heir = heir.filter(|(heir, _)| match is_foreign {
            // Vercel still sets `VERCEL_GIT_COMMIT_SHA` after the code turns to `GIT_COMMIT_SHA`,
            // so that is no rename.
            true => shared_parts(heir, name) > 0 && !name.ends_with(heir.as_str()),
            false => shared_parts(heir, name) > 0 || heir.contains('_'),
        });
        if heir.is_none() {
            Reason::AnothersName.when(is_foreign || self.is_in_a_workflow(name))?;
            Reason::ReadElsewhere
                .when(self.is_of_dependency(name) || self.is_of_a_service(name))?;
            // Laravel reads the settings of a deleted file from a copy of its own.
            Reason::ReadElsewhere.when(
                removal.edit.new.is_none()
                    && removal.edit.path.starts_with("config/")
                    && self.project.tree.contains("artisan"),
            )?;
            Reason::MayHaveMoved.when(removal.went_to_a_library(self.project, true))?;
            let tables = self.project.code().mentioning(name).into_iter();
            let mut tables = tables.filter(|file| {
                Language::of(&file.path) == Some(Language::Toml) && file.literals().has(name)
            });
            let is_tabled =
                tables.any(|file| file.role == Role::Product && !file.path.starts_with('.'));
            Reason::MadeAtRunTime.when(
                is_tabled
                    || self.is_now_a_key(name)
                    || self.is_a_field(name)
                    || self.is_put_together(name),
            )?;
            Reason::CommonName
                .unless(name.contains('_') || claim.is_variable && docs::is_at_root(&claim.doc))?;
        }
        // A helper that is not understood may have gone on reading it until a later commit.
        let later = self.project.history().edits_dropping(name);
        let last_read = later
            .take_while(|it| heir.is_none() && it.depth < removal.edit.depth)
            .find(|edit| {
                let old = self.project.code_at(&edit.path, edit.old);
                !only_sets(&edit.path) && old.is_some_and(|old| old.literals().has(name))
            });
        removal.edit = last_read.unwrap_or(removal.edit);
        // A guide that names the variable only after its removal may mean a related project's.
        let needs_prior_mention = heir.is_none() && !claim.framing.is_for_contributors();
        Refutation {
            needs_prior_mention,
            ..removal.refutation("variable", name, heir).everywhere()
        }
        .into()
    }

    fn never_read(&self, claim: &Claim<Variable>) -> Verdict {
        let name = claim.text();
        Reason::NoWitness
            .unless((claim.is_variable || claim.listing.is_some()) && name.contains('_'))?;
        Reason::MadeAtRunTime.when(self.is_put_together(name))?;
        let message = format!("nothing reads the variable `{name}`");
        // `.env.example` may repeat the doc's typo, so it proves nothing. Another file that has the
        // name, such as a Compose file, may pass it to another program.
        let mut holders = self.project.code().mentioning(name);
        holders.retain(|file| paths::sample_format(&file.path).is_none());
        let is_handed_on = holders.iter().any(|file| {
            file.literals().has(name) && Language::of(&file.path) != Some(Language::Dotenv)
        });
        if let Some((meant, evidence)) = self
            .near_miss(claim)
            .filter(|_| !is_handed_on)
            .and_then(|meant| Some((meant, self.definition(meant)?)))
        {
            return Refutation::slip(message, meant, evidence)
                .label(format!("the code reads `{meant}`"))
                .sure_if(meant.ends_with(name) || slip::is_slip(name, meant))
                .into();
        }
        Reason::AnothersName.when(
            is_well_known(name) || self.is_of_dependency(name) || self.is_of_a_service(name),
        )?;
        // Any spelling counts, since a library that is not understood may derive it from a field.
        let is_closed = self
            .groups(claim)
            .any(|(group, least)| self.coverage.is_closed(&group, least));
        Reason::OpenList.unless(holders.is_empty() && is_closed)?;
        // A table of our variables may include another program's. So the name must start like one
        // of ours, or with a word that no code has.
        let family = first_word(name);
        let is_kin = self.known.own_prefix(name).is_some()
            || self.siblings.contains_key(&(&claim.doc, Some(family)))
            || self.project.code().mentioning(family).is_empty()
                && !secrets::names_credential(name);
        Reason::AnothersName.unless(is_kin)?;
        Reason::MadeAtRunTime.when(self.may_be_joined(name) || self.may_be_nested_key(name))?;
        let sibling = [Some(first_word(name)), None]
            .into_iter()
            .find_map(|word| self.siblings.get(&(&claim.doc, word)).cloned());
        let any = || {
            self.project
                .interface()
                .variables()
                .find(|variable| variable.usage != Usage::Set)
        };
        let evidence =
            sibling.or_else(|| any().map(|variable| Evidence::of(variable.path, variable.fact)));
        Refutation::unlike_its_sibling(message, evidence.ok_or(Reason::OpenList)?)
            .label("it is not among those that the code reads")
            .into()
    }
}

/// Is it a file that can only set a variable, for another to read?
pub fn only_sets(path: &str) -> bool {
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
fn definitions(options: Options, prefix: &str) -> Vec<Definition> {
    let variables = options.variables.into_iter();
    let read = variables.filter_map(|variable| match variable.usage {
        Usage::Read => Some((variable.name.clone(), variable.line())),
        Usage::Derived if !variable.name.ends_with('_') => {
            Some((format!("{prefix}{}", variable.name), variable.line()))
        }
        _ => None,
    });
    read.collect()
}
