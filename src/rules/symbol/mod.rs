//! The `symbol` rule.

mod arguments;
mod arities;
mod claims;
mod imports;
mod keys;
mod lists;
mod members;
mod mounts;
mod objects;
mod routes;
mod samples;
mod tools;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub use samples::declared_by_samples;

use super::{Docket, Rule, Verdicts, rule};
use crate::base::memo::Memo;
use crate::base::text;
use crate::code::declared::Declared;
use crate::code::symbols::{Hints, Kind, Symbols};
use crate::docs::{Claim, Doc, List, Setting};
use crate::project::{Project, Rows, Share, Table};
use crate::repo::Id;
use crate::witness::{Evidence, OwnNames, Reason, Refutation, Ruling, Verdict, Witness, holds};
use claims::{Form, Mention};
use members::Unknown;

rule! {
    /// A function, type, member, module, config key or route that the code does not have.
    ///
    /// Names are taken from code spans, lists and tables, and from sample code and sample YAML, TOML
    /// and JSON. Spellings that libraries derive, such as `maxSize` for `max_size`, count as one name.
    /// A name in a comment or an error message is no definition. Once a name is known to be gone, its
    /// other mentions are reported too, in any language and in pasted help.
    ///
    /// | Witness | Example |
    /// |---|---|
    /// | history | `parseConfig()`, which a commit removed or renamed; a name in a doc's list, which a commit took from the file that has the rest of the list; Elixir's `fire/2`, which now takes one argument |
    /// | closed list | `from ours import Missing`; `Client.fetch_all`, which `Client` lacks; a key that the settings type lacks; the one entry of a list that the code lacks |
    /// | closed list | `solve(pin_floor=True)` or `connect({ retries: 3 })` in a Python, Ruby or JavaScript sample, and our signature has no such name; a parameter that an MCP tool lacks |
    /// | near miss | `reponse-time`, and the code has `response-time`; `GET /parcels`, and the route is `/parcel` |
    ///
    /// A route is read from `GET /path`, and from `curl` to a local address. It is also reported
    /// where a commit changed the prefix under which it is mounted.
    ///
    /// Left alone: other libraries' names, names that a sample declares itself, a sample in a
    /// language that cannot call the code, names that the code builds at run time, types that
    /// inherit from another library, and text about the past.
    Symbol = "symbol"
}

/// One name of a claim.
#[derive(Clone, Copy)]
struct NameRef<'a> {
    /// The claim's position among its doc's.
    index: usize,
    claim: &'a Claim<Mention>,
    name: &'a str,
    /// The name before it in its path, or the key above it.
    owner: Option<&'a str>,
}

impl<'a> NameRef<'a> {
    fn all(index: usize, claim: &'a Claim<Mention>) -> impl Iterator<Item = Self> {
        let mut before = match &claim.form {
            Form::Key { parent } => Some(parent.as_str()),
            _ => None,
        };
        claims::names(claim).map(move |name| Self {
            index,
            claim,
            name,
            owner: before.replace(name),
        })
    }

    fn refuted(self, refutation: Refutation) -> Ruling {
        refutation.at(self.claim.span.part(self.name)).into()
    }
}

struct Judge<'a> {
    project: &'a Project,
    symbols: Symbols<'a>,
    hints: Hints<'a>,
    own: OwnNames<'a>,
    routes: routes::Routes<'a>,
    tools: tools::Tools<'a>,
    signatures: Memo<(String, Id), arguments::Signatures>,
    /// By the name, whether it is called, and whether a sample may have made it up.
    misspellings: Memo<(String, bool, bool), Option<Refutation>>,
}

/// What a first look at a claim's names gives.
enum Look<'a> {
    Decided(Verdict),
    /// No code has this name. That alone proves nothing.
    Lacking(NameRef<'a>),
}

impl Rule for Symbol {
    type What = Mention;
    const READS_SAMPLES: bool = true;

    fn claims(doc: &Doc) -> Vec<Claim<Mention>> {
        claims::of(doc)
    }

    fn share(claim: &Claim<Mention>) -> Option<Share> {
        match &claim.form {
            Form::Imported(module) => Some(Share::of((claim.text(), module))),
            _ => objects::description(claim).map(Share::of),
        }
    }

    fn learn(project: &Project, claims: &[Claim<Mention>], lessons: &mut Rows) {
        let judge = Judge::new(project);
        for claim in claims {
            match objects::description(claim) {
                Some(path) => lessons.mark(Lesson::Described(&path)),
                None if judge.foreign_module(claim).is_some() => {
                    lessons.mark(Lesson::Borrowed(claim.text()))
                }
                None => {}
            }
        }
    }

    fn judge(project: &Project, docket: &Docket<Mention>) -> Verdicts {
        let judge = Judge::new(project);
        docket.each_doc(|claims| judge.verdicts(claims, docket.lessons))
    }
}

/// What one doc shows about the names of all.
#[derive(Hash)]
enum Lesson<'a> {
    /// A doc describes this path itself. A link to it works, whatever the code has.
    Described(&'a str),
    /// A sample imports this name from another library.
    Borrowed(&'a str),
}

/// The claims that stand together.
#[derive(Default)]
struct Groups<'a> {
    lists: FxHashMap<List, Vec<&'a str>>,
    mappings: BTreeMap<(List, Option<&'a str>), Vec<NameRef<'a>>>,
}

impl<'a> Groups<'a> {
    fn add(&mut self, last: NameRef<'a>) {
        let Some(list) = last.claim.list else {
            return;
        };
        // The rows `server.host` and `server.port` are the keys of one mapping too.
        let is_dotted_key = !last.claim.is_called
            && last
                .owner
                .is_some_and(|owner| owner.starts_with(char::is_lowercase));
        let is_in_sample = matches!(list, List::Mapping(_));
        if is_in_sample || is_dotted_key {
            self.mappings
                .entry((list, last.owner))
                .or_default()
                .push(last);
        }
        if !is_in_sample {
            self.lists.entry(list).or_default().push(last.name);
        }
    }
}

impl<'a> Judge<'a> {
    fn new(project: &'a Project) -> Self {
        Self {
            project,
            symbols: Symbols::new(project.code()),
            hints: Hints::new(project.code()),
            own: OwnNames::new(project),
            routes: routes::Routes::new(project),
            tools: tools::Tools::new(project),
            signatures: Memo::default(),
            misspellings: Memo::default(),
        }
    }

    /// Judges the claims of one doc.
    fn verdicts(&self, claims: &'a [Claim<Mention>], lessons: &Table) -> Vec<Verdict> {
        let (mut verdicts, mut lacking, mut groups) = (Vec::new(), Vec::new(), Groups::default());
        let is_about_a_sister = self.is_about_a_sister(claims);
        let is_borrowed = |it: NameRef| {
            let is_from_us = matches!(
                it.claim.form,
                Form::Imported(_) | Form::Sample { from: Some(_) }
            );
            !is_from_us && (is_about_a_sister || lessons.has(Lesson::Borrowed(it.name)))
        };
        for (index, claim) in claims.iter().enumerate() {
            (NameRef::all(index, claim).last().into_iter()).for_each(|it| groups.add(it));
            let verdict = match self.first_look(index, claim, lessons) {
                Look::Decided(verdict) => verdict,
                Look::Lacking(name) if is_borrowed(name) => Err(Reason::AnothersName),
                Look::Lacking(name) => {
                    lacking.push(name);
                    Err(Reason::NoWitness)
                }
            };
            verdicts.push(verdict);
        }
        self.witness(&lacking, &groups, &mut verdicts);
        for (key, refutation) in (groups.mappings.values()).flat_map(|keys| self.stray_keys(keys)) {
            if !matches!(verdicts[key.index], Ok(Ruling::Refuted(_))) {
                verdicts[key.index] = Ok(key.refuted(refutation));
            }
        }
        verdicts
    }

    /// Follows a claim's names up to the first that the code lacks, or has in another place.
    fn first_look(&self, index: usize, claim: &'a Claim<Mention>, lessons: &Table) -> Look<'a> {
        let from = match &claim.form {
            Form::Module(language) => return Look::Decided(self.module(claim, *language)),
            Form::Object(object) => {
                return Look::Decided(self.object(index, claim, object, lessons));
            }
            Form::Route { verb } => return Look::Decided(self.routes.verdict(claim, verb)),
            Form::Arity { module, arity } => {
                return Look::Decided(self.arity(claim, module, *arity));
            }
            Form::Argument(callee) => return Look::Decided(self.argument(claim, callee)),
            Form::Parameter { tool, listed } => {
                return Look::Decided(self.tools.verdict(claim.text(), tool, listed));
            }
            Form::Imported(module) | Form::Sample { from: Some(module) } => Some(module),
            _ => None,
        };
        if from.is_some_and(|module| self.home_of(module).is_none()) {
            return Look::Decided(Err(Reason::AnothersName));
        }
        let mut holder = None;
        for name in NameRef::all(index, claim) {
            holder = self.symbols.holder(name.name);
            let refutation = match &claim.form {
                Form::Named {
                    is_package: true, ..
                } if self.is_no_module(name.name) => self.own.deleted_folder(name.name),
                _ if holder.is_none() => return Look::Lacking(name),
                Form::Imported(module) => self.unexported(name, module),
                Form::Named { .. } => self
                    .misplaced_member(name)
                    .or_else(|| self.survived_by_namesake(name)),
                Form::Sample { .. } => self.misplaced_member(name),
                _ => None,
            };
            if let Some(refutation) = refutation {
                return Look::Decided(Ok(name.refuted(refutation)));
            }
        }
        Look::Decided(
            holder
                .ok_or(Reason::NoWitness)
                .and_then(|file| holds(Evidence::path(&file.path))),
        )
    }

    /// Looks for a witness against each name that no code has.
    fn witness(&self, lacking: &[NameRef<'a>], groups: &Groups, verdicts: &mut [Verdict]) {
        let mut unknown = Unknown::default();
        for it in lacking {
            unknown
                .entry(it.owner.unwrap_or(""))
                .or_default()
                .insert(it.name);
        }
        let mut mirrors = FxHashMap::default();
        let mut in_list = |it: NameRef<'a>| {
            let list = it.claim.list?;
            let mirror = mirrors
                .entry(list)
                .or_insert_with(|| self.mirror(groups.lists.get(&list)?));
            self.stray_entry(it, mirror.as_ref()?)
        };
        let mut judge = |it: NameRef<'a>| {
            let refutation = self.vanished(it).or_else(|reason| {
                reason.when(self.hints.is_spoken_of(it.name))?;
                let refutation = self
                    .never_defined(it, &unknown)
                    .or_else(|| in_list(it))
                    .ok_or(reason)?;
                Reason::MadeAtRunTime.when(
                    refutation.witness != Witness::NearMiss && self.hints.may_be_derived(it.name),
                )?;
                Reason::MadeAtRunTime.when(!self.hints.builders(it.name).is_empty())?;
                Reason::MayExist
                    .when(self.own.is_in_a_path(it.name))
                    .map(|()| refutation)
            })?;
            Ok(it.refuted(refutation))
        };
        lacking
            .iter()
            .for_each(|it| verdicts[it.index] = judge(*it));
    }

    fn vanished(&self, it: NameRef) -> Result<Refutation, Reason> {
        let claim = it.claim;
        let is_imported = matches!(
            claim.form,
            Form::Imported(_) | Form::Sample { from: Some(_) }
        ) && it.owner.is_none();
        let setting = Setting {
            is_code: true,
            is_in_block: !is_imported && !matches!(claim.form, Form::Named { .. }),
            is_called: claim.is_called || is_imported,
            is_entry: claim.is_entry(),
            is_labelled: !matches!(
                claim.form,
                Form::Named {
                    is_labelled: false,
                    ..
                }
            ),
            is_in_path: false,
            owner: it.owner.map(str::to_owned),
            is_scoped: claim.text()[..text::offset(claim.text(), it.name)].ends_with("::"),
            language: claim.language,
        };
        let gone = self.own.vanished(it.name, &setting)?;
        let doc = self.project.doc(&claim.doc);
        Reason::CommonName.when(doc.is_some_and(|doc| gone.may_be_a_namesake(doc, &setting)))?;
        // Variables, and strings or parameters in a sample, are left to `sweep` and the `env` rule.
        Reason::NoWitness.when(
            gone.declared.kind == Kind::Variable
                || (gone.may_be_borrowed() || gone.declared.kind == Kind::Parameter)
                    && setting.is_in_block,
        )?;
        Reason::MadeAtRunTime.when(gone.may_be_built(self.project, &self.hints, it.name))?;
        Ok(Refutation {
            needs_prior_mention: !is_imported && !gone.is_unmistakable(),
            ..gone.refutation_in(it.name, &setting)
        })
    }

    /// The edit that took away a declaration, although the code still has the name elsewhere.
    fn removed(&self, it: NameRef, is_meant: impl Fn(&Declared) -> bool) -> Option<Refutation> {
        Some(
            self.own
                .removal(it.name, is_meant)
                .ok()?
                .refutation(it.name),
        )
    }

    /// A name that neither the code nor its history has.
    fn never_defined(&self, it: NameRef, unknown: &Unknown) -> Option<Refutation> {
        match &it.claim.form {
            Form::Imported(module) => self
                .misspelt(it)
                .or_else(|| self.unknown_import(it, module)),
            Form::Key { .. } => self.misspelt(it),
            _ => self
                .unknown_member(it, unknown)
                .or_else(|| self.misspelt(it))
                .or_else(|| self.misremembered(it))
                .or_else(|| self.not_in_file(it)),
        }
    }
}
