//! Finds the witness against a variable that the code does not read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::claim::Variable;
use super::known::{Known, first_word};
use super::slips::Names;
use crate::base::memo::{Lazy, Memo};
use crate::base::names::shared_parts;
use crate::base::paths::{self, Role};
use crate::base::secrets;
use crate::code::options::{Options, Usage};
use crate::code::syntax::Language;
use crate::code::{Placed, SourceFile};
use crate::docs::{self, Claim};
use crate::history::Definition;
use crate::project::{Project, Rows, Table};
use crate::witness::joined::tails;
use crate::witness::neighbours::{Coverage, Extent};
use crate::witness::slip;
use crate::witness::{Evidence, Reason, Refutation, Removal, Ruling, Tracer, Verdict, holds};
use crate::world::variables::is_well_known;

/// How many documented variables the code must read before an unread one beside them is reported:
/// of those with the project's prefix, such as `KILN_`, and of those in one table or list.
pub const FEWEST_OF_PREFIX: usize = 2;
const FEWEST_IN_LISTING: usize = 4;

/// If the docs have `KLN_NO_AUTH`, `KLN_HTTP_PORT` and `KLN_LOG_FILE`, and the code spells each
/// without `KLN_`, it adds that prefix when it runs. It takes so many names to show this.
const FEWEST_JOINED: usize = 3;

/// The topics of the lessons, which are both by prefix.
const COVERED: &str = "covered";
pub const JOINED: &str = "joined";

pub struct Judge<'a> {
    pub project: &'a Project,
    pub known: Known<'a>,
    tracer: Tracer<'a>,
    removals: Memo<String, Option<Removal>>,
    uses: Memo<String, Result<Option<Evidence>, Reason>>,
    pub names: Lazy<Names>,
    pub spelled: Memo<String, bool>,
    /// The words of the dependencies' names, in lower case.
    pub libraries: Lazy<FxHashSet<String>>,
    /// Folded.
    pub flags: Lazy<FxHashSet<String>>,
}

/// What is known of the other variables in a claim's doc, and in all docs.
pub struct Around<'a> {
    pub listings: Coverage<'a, usize>,
    pub documented: FxHashSet<&'a str>,
    /// For the doc, and for each first word in it, a documented variable that the code reads.
    siblings: FxHashMap<Option<&'a str>, Evidence>,
    lessons: &'a Table,
}

impl<'a> Judge<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            known: Known::new(project),
            tracer: Tracer::of_options(project, definitions),
            removals: Memo::default(),
            uses: Memo::default(),
            names: Lazy::default(),
            spelled: Memo::default(),
            libraries: Lazy::default(),
            flags: Lazy::default(),
        }
    }

    pub fn teach(&self, claims: &[Claim<Variable>], lessons: &mut Rows) {
        let mut coverage = Coverage::new();
        let mut joined = FxHashMap::<_, FxHashSet<_>>::default();
        let mut seen = FxHashSet::default();
        for claim in claims {
            let name = claim.text();
            if !seen.insert((name, claim.is_variable, claim.listing.is_some())) {
                continue;
            }
            if let Some(rest) = tails(name).nth(1)
                && !matches!(self.use_of(name), Ok(Some(_)))
                && self.spells(rest)
            {
                joined.entry(first_word(name)).or_default().insert(name);
            }
            if let Some(prefix) = self.known.own_prefix(name)
                && let Some(is_found) = self.is_found(claim)
            {
                coverage.add(prefix, name, is_found);
            }
        }
        coverage.teach(lessons, COVERED);
        let joined = joined.iter().filter(|(_, it)| it.len() >= FEWEST_JOINED);
        joined.for_each(|(prefix, _)| lessons.mark((JOINED, prefix)));
    }

    /// Judges the claims of one doc.
    pub fn verdicts(&self, claims: &[Claim<Variable>], lessons: &Table) -> Vec<Verdict> {
        let mut around = Around {
            listings: Coverage::new(),
            documented: claims.iter().map(Claim::text).collect(),
            siblings: FxHashMap::default(),
            lessons,
        };
        for claim in claims {
            let name = claim.text();
            if let Some(listing) = claim.listing
                && let Some(is_found) = self.is_found(claim)
            {
                around.listings.add(listing, name, is_found);
            }
            if let Some(evidence) = self.definition(name) {
                for word in [None, Some(first_word(name))] {
                    (around.siblings.entry(word)).or_insert_with(|| evidence.clone());
                }
            }
        }
        let is_a_rename =
            |it: &Ruling| matches!(it, Ruling::Refuted(it) if it.mend.text().is_some());
        let verdict = |claim: &Claim<Variable>| match self.use_of(claim.text()) {
            Ok(Some(evidence)) => holds(evidence),
            Ok(None) => (self.removed(claim, lessons)).or_else(|reason| {
                (self.never_read(claim, &around)).map_err(|other| other.min(reason))
            }),
            // The code might build this name at run time, but not if a commit plainly renamed it.
            Err(reason) => (self.removed(claim, lessons).ok().filter(is_a_rename)).ok_or(reason),
        };
        claims.iter().map(verdict).collect()
    }

    /// Does the code read it? Nothing, if it does not count among the names of its prefix or list.
    fn is_found(&self, claim: &Claim<Variable>) -> Option<bool> {
        let name = claim.text();
        let counts = (claim.is_variable || claim.listing.is_some()) && !self.known.is_foreign(name);
        let found = counts.then(|| self.use_of(name))?.ok()?;
        // A list of error codes or of constants has no name that is read as a variable.
        Some(self.known.definition(name).is_some() || claim.is_variable && found.is_some())
    }

    fn definition(&self, name: &str) -> Option<Evidence> {
        self.known
            .definition(name)
            .map(|variable| Evidence::of(variable.path, variable.fact))
    }

    /// Where the code reads the name, or spells it out in a way that may be a read.
    fn use_of(&self, name: &str) -> Result<Option<Evidence>, Reason> {
        self.uses.get(name, || self.search(name))
    }

    fn search(&self, name: &str) -> Result<Option<Evidence>, Reason> {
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

    fn removed(&self, claim: &Claim<Variable>, lessons: &Table) -> Verdict {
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
                    || self.is_put_together(name, lessons),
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

    fn never_read(&self, claim: &Claim<Variable>, around: &Around) -> Verdict {
        let name = claim.text();
        Reason::NoWitness
            .unless((claim.is_variable || claim.listing.is_some()) && name.contains('_'))?;
        Reason::MadeAtRunTime.when(self.is_put_together(name, around.lessons))?;
        let message = format!("nothing reads the variable `{name}`");
        // `.env.example` may repeat the doc's typo, so it proves nothing. Another file that has the
        // name, such as a Compose file, may pass it to another program.
        let mut holders = self.project.code().mentioning(name);
        holders.retain(|file| paths::sample_format(&file.path).is_none());
        let is_handed_on = holders.iter().any(|file| {
            file.literals().has(name) && Language::of(&file.path) != Some(Language::Dotenv)
        });
        if let Some((meant, evidence)) = self
            .near_miss(claim, around)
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
        let is_covered =
            |prefix| Extent::learnt(around.lessons, COVERED, prefix).is_closed(FEWEST_OF_PREFIX);
        let is_closed = self.known.own_prefix(name).is_some_and(is_covered)
            || (claim.listing).is_some_and(|it| around.listings.is_closed(&it, FEWEST_IN_LISTING));
        Reason::OpenList.unless(holders.is_empty() && is_closed)?;
        // A table of our variables may include another program's. So the name must start like one
        // of ours, or with a word that no code has.
        let family = first_word(name);
        let is_kin = self.known.own_prefix(name).is_some()
            || around.siblings.contains_key(&Some(family))
            || !self.project.code().has(family) && !secrets::names_credential(name);
        Reason::AnothersName.unless(is_kin)?;
        Reason::MadeAtRunTime.when(self.may_be_joined(name) || self.may_be_nested_key(name))?;
        let sibling = [Some(first_word(name)), None]
            .into_iter()
            .find_map(|word| around.siblings.get(&word).cloned());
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
