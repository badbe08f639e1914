//! Decides whether a module lacks a name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::claims::Naming;
use super::module::{self, Family, LISTS, Module, Modules, cite};
use super::sources::{Address, Sources};
use crate::base::names::parts;
use crate::base::paths;
use crate::code::manifests::Defined;
use crate::docs::{Claim, List};
use crate::project::Project;
use crate::rules::{Docket, Verdicts};
use crate::witness::neighbours::is_closed;
use crate::witness::{Reason, Refutation, Verdict, holds};

/// A doc's list describes a module if the module has at least this many of its entries.
const FEWEST_NEIGHBOURS: usize = 3;

/// The list of a module that a doc's list mirrors, and whether nearly all of its entries are there.
struct Mirror<'a> {
    module: &'a Module<'a>,
    what: Defined,
    is_closed: bool,
    /// The first words of the entries that are there.
    prefixes: FxHashSet<String>,
}

struct Judge<'a> {
    project: &'a Project,
    modules: &'a Modules<'a>,
    sources: &'a Sources<'a>,
    /// The claims of one doc, and the modules in its folder.
    claims: &'a [Claim<Naming>],
    beside: Vec<&'a Module<'a>>,
}

pub fn verdicts(project: &Project, docket: &Docket<Naming>) -> Verdicts {
    let modules: Modules = module::all(project);
    if modules.is_empty() {
        return docket.each(|_| Err(Reason::NoWitness));
    }
    let sources = Sources {
        modules: &modules,
        lessons: docket.lessons,
    };
    docket.each_doc(|claims| {
        let folder = paths::parent(&claims[0].doc);
        let beside = Family::ALL
            .iter()
            .filter_map(|family| modules.get(&(*family, folder.to_owned())));
        let judge = Judge {
            project,
            modules: &modules,
            sources: &sources,
            claims,
            beside: beside.collect(),
        };
        judge.verdicts()
    })
}

fn name_of(claim: &Claim<Naming>) -> String {
    claim.text().replace("\\_", "_")
}

impl<'a> Judge<'a> {
    fn verdicts(&self) -> Vec<Verdict> {
        let mut lists = FxHashMap::<List, FxHashSet<_>>::default();
        let mut passed = FxHashMap::<&Address, FxHashSet<_>>::default();
        for claim in self.claims {
            match &claim.what {
                Naming::Listed(list) => _ = lists.entry(*list).or_default().insert(name_of(claim)),
                Naming::Passed(address, Defined::Input) => {
                    _ = passed.entry(address).or_default().insert(name_of(claim))
                }
                _ => {}
            }
        }
        let mirrors: FxHashMap<_, _> = lists
            .iter()
            .map(|(list, names)| (*list, self.mirror(names)))
            .collect();
        let mut called = FxHashMap::default();
        let judge = |claim: &'a Claim<Naming>| match &claim.what {
            Naming::Passed(address, what) => {
                let fit = |module: &Module| {
                    let names = passed.get(address).into_iter().flatten();
                    let found = names
                        .clone()
                        .filter(|it| module.get(Defined::Input, it).is_some())
                        .count();
                    (found, names.count() - found)
                };
                let module = called
                    .entry(address)
                    .or_insert_with(|| self.sources.module(address, &claim.doc, fit));
                self.passed((*module)?, *what, claim)
            }
            Naming::Listed(list) => self.listed(mirrors[list].as_ref(), claim),
            Naming::Said => self.said(claim),
            Naming::Referenced => self.referenced(claim),
            Naming::Value(variable) => self.value(variable, claim.text()),
        };
        self.claims.iter().map(judge).collect()
    }

    fn passed(&self, module: &Module, what: Defined, claim: &Claim<Naming>) -> Verdict {
        let name = claim.text();
        if let Some(found) = module.get(what, name) {
            return holds(cite(found));
        }
        Reason::Unreadable.when(module.has_hole())?;
        let known = module
            .removal(what, name)
            .or_else(|| module.slip(what, name));
        known.unwrap_or_else(|| module.unlisted(what, name)).into()
    }

    fn mirror(&self, names: &FxHashSet<String>) -> Option<Mirror<'a>> {
        let found = |module: &'a Module<'a>, what| {
            names
                .iter()
                .filter(move |it| module.get(what, it).is_some())
        };
        let lists = self
            .beside
            .iter()
            .flat_map(|module| LISTS.map(|what| (*module, what)));
        let (module, what) = lists
            .rev()
            .max_by_key(|(module, what)| found(module, *what).count())?;
        let count = found(module, what).count();
        let missing = names
            .iter()
            .filter(|it| module.in_any_list(it).is_none())
            .count();
        Some(Mirror {
            module,
            what,
            is_closed: is_closed(count, missing, FEWEST_NEIGHBOURS),
            prefixes: found(module, what)
                .filter_map(|it| parts(it).next())
                .map(str::to_owned)
                .collect(),
        })
    }

    fn listed(&self, mirror: Option<&Mirror>, claim: &Claim<Naming>) -> Verdict {
        let (written, name) = (claim.text(), name_of(claim));
        let Mirror {
            module,
            what,
            is_closed,
            prefixes,
        } = mirror.ok_or(Reason::NoWitness)?;
        // A removed variable `name` is stale in a table of inputs, even if an output `name`
        // remains.
        let is_exact = *is_closed && module.family == Family::Terraform;
        let removal = || module.removal(*what, written);
        let other = || {
            module
                .in_any_list(&name)
                .filter(|_| !is_exact || removal().is_none())
        };
        if let Some(found) = module.get(*what, &name).or_else(other) {
            return holds(cite(found));
        }
        Reason::Unreadable.when(module.has_hole())?;
        let is_resource = *what == Defined::Resource && name.contains('.');
        // A role reads any variable, whether or not it has a default.
        let is_strict = *is_closed && module.family != Family::Role;
        if let Some(refutation) =
            removal().filter(|_| is_strict || is_resource || !module.mentions(&name))
        {
            return refutation.if_mentioned_before().into();
        }
        Reason::NoWitness
            .unless(*is_closed && (is_resource || !name.contains('.') && self.is_nowhere(&name)))?;
        if let Some(refutation) = module
            .slip(*what, written)
            .filter(|it| self.is_unsaid(it, claim))
        {
            return refutation.into();
        }
        // A role's README also shows the variables of the roles that it is used with.
        let is_akin = parts(&name)
            .next()
            .is_some_and(|first| prefixes.contains(first));
        Reason::AnothersName.unless(is_strict || is_akin)?;
        module.unlisted(*what, written).into()
    }

    fn said(&self, claim: &Claim<Naming>) -> Verdict {
        let name = claim.text();
        if let Some(found) = self
            .beside
            .iter()
            .find_map(|module| module.in_any_list(name))
        {
            return holds(cite(found));
        }
        let slip = self
            .beside
            .iter()
            .find_map(|module| module.slip(Defined::Input, name));
        slip.filter(|it| self.is_nowhere(name) && self.is_unsaid(it, claim))
            .ok_or(Reason::NoWitness)?
            .into()
    }

    /// The reader's own module has variables too, so only a commit tells that ours was meant.
    fn referenced(&self, claim: &Claim<Naming>) -> Verdict {
        let mut folders = paths::ancestors(&claim.doc);
        let module =
            folders.find_map(|folder| self.modules.get(&(Family::Terraform, folder.to_owned())));
        let module = module.ok_or(Reason::NoWitness)?;
        if let Some(found) = module.get(Defined::Input, claim.text()) {
            return holds(cite(found));
        }
        Reason::Partial.when(
            self.modules
                .values()
                .any(|other| other.get(Defined::Input, claim.text()).is_some()),
        )?;
        let removal = module
            .removal(Defined::Input, claim.text())
            .ok_or(Reason::NoWitness)?;
        removal.if_mentioned_before().into()
    }

    /// A sample may set `kiln_port: 8080` to any value. It is reported only if 8080 was the default
    /// when the doc said so, and a commit has changed that.
    fn value(&self, variable: &str, written: &str) -> Verdict {
        let role = self
            .beside
            .iter()
            .find(|module| module.family == Family::Role)
            .ok_or(Reason::NoWitness)?;
        let found = role
            .get(Defined::Input, variable)
            .ok_or(Reason::NoWitness)?;
        let default = &found.1.body;
        if is_same_value(default, written) {
            return holds(cite(found));
        }
        Reason::NotComparable.when(default.is_empty() || default.contains(['{', '\n']))?;
        let edit = role.change(found, written).ok_or(Reason::Example)?;
        let message = format!("the default of `{variable}` is `{default}`, not `{written}`");
        let refutation = Refutation::history(message, "changed", &edit, cite(found));
        refutation
            .guess(Some(default.clone()))
            .if_mentioned_before()
            .into()
    }

    fn is_nowhere(&self, name: &str) -> bool {
        !self.project.code().has(name)
    }

    /// A list that has both `subnet_id` and `subnet_ids` means two things, so neither is a typo. In
    /// running text, one may be.
    fn is_unsaid(&self, slip: &Refutation, claim: &Claim<Naming>) -> bool {
        let is_twin = |other: &Claim<Naming>| {
            matches!((&claim.what, &other.what), (Naming::Listed(a), Naming::Listed(b)) if a == b)
                && Some(other.text()) == slip.mend.text()
        };
        !self.claims.iter().any(is_twin)
    }
}

/// Ansible reads `yes` as `true`.
fn is_same_value(one: &str, other: &str) -> bool {
    let plain = |value: &str| match value.to_lowercase().as_str() {
        "yes" | "on" => "true".to_owned(),
        "no" | "off" => "false".to_owned(),
        value => value.to_owned(),
    };
    plain(one) == plain(other)
}
