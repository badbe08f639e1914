//! Finds the witness against a variable that the code does not read.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::claim::Variable;
use super::known::{Known, first_word, tails};
use crate::base::memo::Memo;
use crate::base::names::{fold, shared_parts};
use crate::base::paths::{self, Role};
use crate::base::{secrets, text};
use crate::code::SourceFile;
use crate::code::options::{Options, Usage};
use crate::code::symbols::Presence;
use crate::code::syntax::Language;
use crate::docs::{self, Claim};
use crate::history::Definition;
use crate::project::Project;
use crate::witness::neighbours::Coverage;
use crate::witness::slip::{self, Lexicon};
use crate::witness::{Evidence, Reason, Refutation, Tracer, Verdict, holds};
use crate::world::variables::is_well_known;

/// How many names of the project's own prefix, or of one listing, must be read to close the list.
const FEWEST_OF_PREFIX: usize = 2;
const FEWEST_IN_LISTING: usize = 4;
/// So many neighbours show that the code adds their prefix when it runs.
const FEWEST_JOINED: usize = 3;

#[derive(PartialEq, Eq, Hash)]
enum Group<'a> {
    Prefix(&'a str),
    Listing(&'a str, usize),
}

struct Judge<'a> {
    project: &'a Project,
    known: Known<'a>,
    tracer: Tracer<'a>,
    coverage: Coverage<'a, Group<'a>>,
    documented: FxHashSet<(&'a str, &'a str)>,
    /// For each doc, and for each first word in it, a documented variable that the code reads.
    siblings: FxHashMap<(&'a str, Option<&'a str>), Evidence>,
    /// By their first word, the documented names of which the code spells only the rest.
    joined: FxHashMap<&'a str, FxHashSet<&'a str>>,
    names: OnceCell<Names>,
    spelled: Memo<String, bool>,
    /// The words of the dependencies' names, in lower case.
    libraries: OnceCell<FxHashSet<String>>,
    /// Folded.
    flags: OnceCell<FxHashSet<String>>,
}

/// Every variable that the code reads, for the search for slips.
struct Names {
    lexicon: Lexicon,
    /// By what is left of each without the project's own prefix, or without its last word.
    unprefixed: FxHashMap<String, Vec<String>>,
    cut_short: FxHashMap<String, Vec<String>>,
    without_inner_word: FxHashMap<String, Vec<String>>,
}

pub fn verdicts(project: &Project, claims: &[Claim<Variable>]) -> Vec<Verdict> {
    let mut judge = Judge {
        project,
        known: Known::new(project),
        tracer: Tracer::of_options(project, definitions),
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
        let found = uses.entry(name).or_insert_with(|| judge.use_of(name));
        let definition = judge.definition(name);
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
            .filter_map(|word| Some((word, definition.clone()?)))
        {
            judge.siblings.entry((&claim.doc, word)).or_insert(evidence);
        }
    }
    let verdict = |claim: &'_ Claim<Variable>| match uses[claim.text()].clone()? {
        Some(evidence) => holds(evidence),
        None => judge
            .removed(claim)
            .or_else(|reason| judge.never_read(claim).map_err(|other| other.min(reason))),
    };
    claims.iter().map(verdict).collect()
}

impl<'a> Judge<'a> {
    fn definition(&self, name: &str) -> Option<Evidence> {
        self.known
            .definition(name)
            .map(|variable| Evidence::line(variable.path, variable.line))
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
        let removal = self.known.keys(name).find_map(|key| {
            let mut edits = self
                .project
                .history()
                .edits_dropping(key)
                .filter(|edit| !only_sets(&edit.path));
            edits.find_map(|edit| {
                self.tracer
                    .removal_by(edit, name, &name[..name.len() - key.len()])
            })
        });
        let removal = removal.ok_or(Reason::NoWitness)?;
        // A library may go on reading what the code no longer reads for it.
        let is_foreign = self.known.is_foreign(name);
        let heir = self.tracer.heir(&removal, |name| self.definition(name));
        let heir = heir.filter(|(heir, _)| match is_foreign {
            // A host goes on setting its variable, though the code now reads one without the host's prefix.
            true => shared_parts(heir, name) > 0 && !name.ends_with(heir.as_str()),
            false => shared_parts(heir, name) > 0 || heir.contains('_'),
        });
        if heir.is_none() {
            Reason::AnothersName.when(is_foreign || self.is_in_a_workflow(name))?;
            Reason::ReadElsewhere
                .when(self.is_of_dependency(name) || self.is_of_a_service(name))?;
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
        // A guide may tell of a variable that a sister project has read ever since.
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
        // A sample repeats a doc's slip, and other files may hand it to another program.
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
        // Among the project's variables, a list may well have another program's.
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
            sibling.or_else(|| any().map(|variable| Evidence::line(variable.path, variable.line)));
        Refutation::unlisted(message, evidence.ok_or(Reason::OpenList)?)
            .label("it is not among those that the code reads")
            .into()
    }

    /// Does the code spell out the rest apart from the prefix, or read it without its `_FILE`?
    fn is_put_together(&self, name: &str) -> bool {
        let prefix = self.known.own_prefix(name).unwrap_or(first_word(name));
        let rest = name[prefix.len()..].trim_start_matches('_');
        let is_flag = || {
            let flags = self.project.interface().flags();
            let folded = || flags.map(|flag| fold(flag.name())).collect();
            self.spells(prefix) && self.flags.get_or_init(folded).contains(&fold(rest))
        };
        let is_indexed = name
            .split('_')
            .any(|part| part.parse::<u8>().is_ok_and(|index| index < 2));
        self.joined
            .get(first_word(name))
            .is_some_and(|names| names.len() >= FEWEST_JOINED)
            && self.spells(rest)
            || self.known.own_prefix(name).is_some()
                && (is_flag() || self.spells(&name[..=prefix.len()]) && self.spells(rest))
            || is_indexed && self.known.own_prefix(name).is_some()
            || name
                .strip_suffix("_FILE")
                .is_some_and(|base| self.known.definition(base).is_some())
    }

    fn spells(&self, text: &str) -> bool {
        let may_read = |file: &&SourceFile| file.role == Role::Product && !only_sets(&file.path);
        self.spelled.get(text, || {
            let files = self.project.code().mentioning(text).into_iter();
            files.filter(may_read).any(|file| file.literals().has(text))
        })
    }

    /// Is it the key to a service that the code still names, and whose client reads it by itself?
    fn is_of_a_service(&self, name: &str) -> bool {
        let service = first_word(name);
        let is_named = || {
            self.project
                .code()
                .mentioning(service)
                .iter()
                .any(|file| file.role == Role::Product)
        };
        let is_shared = || {
            self.known
                .read
                .keys()
                .any(|other| first_word(other) == service)
        };
        let is_in_use = || match name.ends_with("_API_KEY") {
            true => is_named() || is_shared(),
            false => is_named() && !is_shared(),
        };
        secrets::names_credential(name)
            && !secrets::names_credential(service)
            && self.known.own_prefix(name).is_none()
            && is_in_use()
    }

    /// Is it put together from parts? A lone letter or digit is one, and so is an end that the code spells out.
    fn may_be_joined(&self, name: &str) -> bool {
        let is_spelled = |tail: &str| {
            let files = self.project.code().mentioning(tail);
            files
                .iter()
                .any(|file| file.role == Role::Product && file.literals().has(tail))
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
        let libraries = self.libraries.get_or_init(|| {
            let dependencies = self.project.manifests().dependencies();
            let words = dependencies.flat_map(|(_, it)| text::words(&it.name));
            words.map(str::to_ascii_lowercase).collect()
        });
        libraries.contains(&first_word(name).to_ascii_lowercase())
            && self.known.own_prefix(name).is_none()
    }

    /// The one variable that the doc leaves out and that differs by a slip, a prefix or a last word.
    fn near_miss(&self, claim: &Claim<Variable>) -> Option<&str> {
        let name = claim.text();
        let names = self.names.get_or_init(|| self.names());
        let is_left_out = |other: &&str| !self.documented.contains(&(&claim.doc, *other));
        // Two letters make another word: `MIN_SIZE`, `MAX_SIZE`.
        let slips = names
            .lexicon
            .close_to(name)
            .into_iter()
            .filter(|other| strsim::osa_distance(name, other) == 1);
        slip::only(slips.filter(is_left_out)).or_else(|| {
            let [prefixed, longer] = [&names.unprefixed, &names.cut_short]
                .map(|index| index.get(name).into_iter().flatten().map(String::as_str));
            let prefixed =
                prefixed.filter(|other| is_left_out(other) && !self.known.is_foreign(name));
            // A name of ours that is cut short is no other variable, even beside the whole one.
            let is_cut = |other: &&str| {
                name.matches('_').count() > 1
                    && !self.is_a_field(name)
                    && (is_left_out(other) || self.known.own_prefix(name).is_some())
            };
            // Where a list has the code's other variables, the one that it leaves out is meant.
            let is_listed = claim.listing.is_some_and(|listing| {
                self.coverage
                    .is_closed(&Group::Listing(&claim.doc, listing), FEWEST_OF_PREFIX)
            });
            let fuller = names.without_inner_word.get(name).into_iter().flatten();
            let fuller = fuller
                .map(String::as_str)
                .filter(|it| is_listed && is_left_out(it));
            slip::only(prefixed.chain(longer.filter(is_cut)).chain(fuller))
        })
    }

    /// A field with a type of its own may be read whole, and not by that type's fields.
    fn is_a_field(&self, name: &str) -> bool {
        let files = self.project.code().mentioning(name);
        (files.iter())
            .any(|file| file.role == Role::Product && file.presence(name) >= Presence::Defined)
    }

    fn names(&self) -> Names {
        let all = self.known.names();
        let mut names = Names {
            lexicon: Lexicon::new(&all),
            unprefixed: FxHashMap::default(),
            cut_short: FxHashMap::default(),
            without_inner_word: FxHashMap::default(),
        };
        for name in all {
            let mut splits = name
                .match_indices('_')
                .map(|(at, _)| (&name[..at], &name[at + 1..]));
            // A library that adds a prefix by itself may take the name without it too.
            let is_spelled_out = |prefix: &str| {
                self.known.is_own_prefix(prefix)
                    && self
                        .known
                        .declared_prefixes()
                        .all(|declared| declared != prefix)
            };
            for (_, rest) in splits.clone().filter(|(prefix, _)| is_spelled_out(prefix)) {
                names
                    .unprefixed
                    .entry(rest.to_owned())
                    .or_default()
                    .push(name.clone());
            }
            for (start, rest) in splits.clone() {
                if let Some((_, end)) = rest.split_once('_') {
                    let shorter = names.without_inner_word.entry(format!("{start}_{end}"));
                    shorter.or_default().push(name.clone());
                }
            }
            if let Some((start, _)) = splits.next_back() {
                names
                    .cut_short
                    .entry(start.to_owned())
                    .or_default()
                    .push(name.clone());
            }
        }
        names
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
fn definitions(options: Options, prefix: &str) -> Vec<Definition> {
    let variables = options.variables.into_iter();
    let read = variables.filter_map(|variable| match variable.usage {
        Usage::Read => Some((variable.name, variable.line)),
        Usage::Derived if !variable.name.ends_with('_') => {
            Some((format!("{prefix}{}", variable.name), variable.line))
        }
        _ => None,
    });
    read.collect()
}
