//! The addresses by which samples call modules, and which of them are the project's. A clone's
//! remotes are no part of a commit, so they are not asked.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::claims::Naming;
use super::module::{Family, Module, Modules};
use crate::base::names::{fold, is_compound};
use crate::base::paths;
use crate::code::manifests::{Defined, Version};
use crate::docs::Claim;
use crate::project::{Project, Rows, Table};
use crate::witness::Reason;
use crate::witness::neighbours::is_closed;

/// An address without the project's name is still taken for ours if samples pass it so many of our
/// inputs.
const FEWEST_INPUTS: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Address {
    family: Family,
    /// The repository's `owner/name`. It is empty for a relative path.
    repository: String,
    folder: String,
    /// The line of releases that the sample asks for, if it names one.
    series: Option<Version>,
}

impl Address {
    /// `owner/name/folder@v1` or `./folder`.
    pub fn of_action(uses: &str) -> Option<Self> {
        let (path, revision) = uses.split_once('@').unwrap_or((uses, ""));
        let mut parts = path.splitn(3, '/');
        let (repository, folder) = match path.strip_prefix("./") {
            Some(folder) => (String::new(), folder),
            None => (
                format!("{}/{}", parts.next()?, parts.next()?),
                parts.next().unwrap_or_default(),
            ),
        };
        Some(Self::new(Family::Action, &repository, folder, revision))
    }

    /// A registry's `owner/name/provider//folder`, a git address with `?ref=`, or a relative path.
    pub fn of_module(source: &str, version: Option<&str>) -> Option<Self> {
        if source.starts_with('.') {
            return Some(Self::new(Family::Terraform, "", source, ""));
        }
        let (path, revision) = source
            .split_once("?ref=")
            .unwrap_or((source, version.unwrap_or_default()));
        let path = path.split_once("://").map_or(path, |(_, rest)| rest);
        let (path, folder) = path.split_once("//").unwrap_or((path, ""));
        let parts: Vec<_> = path
            .trim_end_matches('/')
            .trim_end_matches(".git")
            .split(['/', ':'])
            .collect();
        let repository = match parts[..] {
            [host, owner, name] if host.contains('.') => format!("{owner}/{name}"),
            [.., owner, name, provider] => format!("{owner}/terraform-{provider}-{name}"),
            _ => return None,
        };
        Some(Self::new(Family::Terraform, &repository, folder, revision))
    }

    fn new(family: Family, repository: &str, folder: &str, revision: &str) -> Self {
        let number = revision
            .trim_start_matches(['~', '=', ' '])
            .trim_start_matches("> ");
        let is_commit = number.len() >= 7 && number.bytes().all(|byte| byte.is_ascii_hexdigit());
        Self {
            family,
            repository: repository.to_lowercase(),
            folder: folder.trim_end_matches('/').to_owned(),
            series: Version::parse(number)
                .filter(|_| !is_commit)
                .map(|it| it.series()),
        }
    }
}

/// What the samples that call one address pass to it.
#[derive(Default)]
struct Tally<'a> {
    found: BTreeSet<(&'a str, &'a str)>,
    missing: BTreeSet<(&'a str, &'a str)>,
    newest: Option<&'a Version>,
}

pub struct Sources<'a> {
    pub modules: &'a Modules<'a>,
    pub lessons: &'a Table,
}

/// For each family, the repository that is ours, with its newest line of releases in any sample.
pub fn learn<'a>(
    project: &Project,
    modules: &'a Modules<'a>,
    claims: &[Claim<Naming>],
    lessons: &mut Rows,
) {
    for family in [Family::Terraform, Family::Action] {
        let mut tallies = BTreeMap::<&str, Tally>::new();
        for claim in claims {
            if let Naming::Passed(address, Defined::Input) = &claim.what
                && address.family == family
                && !address.repository.is_empty()
                && let Some(module) = at(modules, address, &claim.doc)
            {
                let tally = tallies.entry(&address.repository).or_default();
                let is_found = module.get(Defined::Input, claim.text()).is_some();
                let names = if is_found {
                    &mut tally.found
                } else {
                    &mut tally.missing
                };
                names.insert((module.folder, claim.text()));
                tally.newest = tally.newest.max(address.series.as_ref());
            }
        }
        let names = if tallies.is_empty() {
            Vec::new()
        } else {
            own_names(project)
        };
        let is_named = |repository: &str| names.contains(&fold(paths::name(repository)));
        let best = tallies
            .iter()
            .max_by_key(|(repository, tally)| (is_named(repository), tally.found.len()));
        let fits = |tally: &Tally| {
            tally.found.len() >= FEWEST_INPUTS.max(tally.missing.len() * 2)
                && tally.found.iter().any(|(_, name)| is_compound(name))
        };
        let best = best.filter(|(repository, tally)| is_named(repository) || fits(tally));
        if let Some((repository, tally)) = best {
            lessons.insert((family, repository), &tally.newest);
        }
    }
}

impl<'a> Sources<'a> {
    /// The module of ours that a sample calls. `fit` counts the sample's names that a module has and lacks.
    pub fn module(
        &self,
        address: &Address,
        doc: &str,
        fit: impl FnOnce(&Module) -> (usize, usize),
    ) -> Result<&'a Module<'a>, Reason> {
        let module = at(self.modules, address, doc).ok_or(Reason::NoWitness)?;
        // A relative path may be one in the reader's project.
        if address.repository.is_empty() {
            let (found, missing) = fit(module);
            return Reason::ReadersProject
                .unless(is_closed(found, missing, 2))
                .map(|()| module);
        }
        let ours = self.lessons.get((address.family, &address.repository));
        let newest: Option<Version> = ours.ok_or(Reason::AnothersName)?;
        Reason::Past.when(address.series.is_some() && address.series < newest)?;
        Ok(module)
    }
}

/// The module that the address would name if it were ours.
fn at<'a>(modules: &'a Modules<'a>, address: &Address, doc: &str) -> Option<&'a Module<'a>> {
    let is_relative = address.family == Family::Terraform && address.repository.is_empty();
    let starts = is_relative
        .then(|| paths::parent(doc))
        .into_iter()
        .chain([""]);
    let mut folders = starts.filter_map(|start| paths::join(start, &address.folder));
    folders.find_map(|folder| modules.get(&(address.family, folder)))
}

/// What the manifests, the root's action and the title of the README call the repository.
fn own_names(project: &Project) -> Vec<String> {
    let manifests = project.manifests();
    let mut names = manifests.repository_names();
    let actions = manifests
        .in_folder("")
        .iter()
        .flat_map(|file| file.defined(Defined::Module));
    names.extend(actions.map(|action| action.name.clone()));
    let readme = project
        .text("README.md")
        .and_then(Result::ok)
        .unwrap_or_default();
    names.extend(
        readme
            .lines()
            .find_map(|line| line.strip_prefix("# "))
            .map(str::to_owned),
    );
    names.iter().map(|name| fold(name)).collect()
}
