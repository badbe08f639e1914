//! The signals of all files, each with the one place that is cited for it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::roles::{self, Candidate};
use super::{Charge, Cited, Payment, Topic, distinct};
use crate::base::order::Order;
use crate::base::paths;
use crate::code::app::{self, Signal, SignalKind, names};
use crate::code::manifests::Kind;
use crate::code::syntax::Language;
use crate::project::Project;

/// Folders of code that reaches the systems of the product's users.
const CONNECTORS: &str =
    "connector connectors integration integrations datasource datasources destinations";

#[derive(Default, Serialize, Deserialize)]
pub struct Signals {
    libraries: Vec<(Topic, Cited)>,
    charges: Vec<(Charge, Cited)>,
    jobs: Vec<Cited>,
    likely_jobs: Vec<Cited>,
    upkeep: Vec<Cited>,
    /// The topics for which more than one file has a signal.
    pub corroborated: BTreeSet<Topic>,
    pub flags: Vec<Cited>,
    pub roles: Vec<Candidate>,
    pub checked_roles: BTreeSet<String>,
    pub mcp_tools: Vec<Cited>,
    pub locales: Vec<Cited>,
    pub commands: Vec<Cited>,
    pub test_frameworks: Vec<Cited>,
}

pub fn join(files: &[(&str, Vec<Signal>)]) -> Signals {
    let mut all = Signals::default();
    let (mut first_files, mut roles, mut started) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
    for (path, signal) in files
        .iter()
        .flat_map(|(path, signals)| signals.iter().map(move |signal| (*path, signal)))
    {
        if is_users_own(path, signal) || is_developers_own(path, signal) {
            continue;
        }
        let cited = Cited::new(&signal.name, path, signal.line);
        if let Some(topic) =
            topic(&signal.kind).filter(|topic| *first_files.entry(*topic).or_insert(path) != path)
        {
            all.corroborated.insert(topic);
        }
        match &signal.kind {
            SignalKind::Library(topic) => all.libraries.push((*topic, cited)),
            SignalKind::Charge(charge) => all.charges.push((*charge, cited)),
            SignalKind::Job => all.jobs.push(cited),
            SignalKind::LikelyJob => all.likely_jobs.push(cited),
            SignalKind::Upkeep => all.upkeep.push(cited),
            SignalKind::Flag => all.flags.push(cited),
            SignalKind::Role(set, start) => roles.push(((set.clone(), *start), cited)),
            SignalKind::CheckedRole => drop(all.checked_roles.insert(cited.name)),
            SignalKind::StartedCommand => drop(started.insert(cited.name)),
            SignalKind::McpTool => all.mcp_tools.push(cited),
            SignalKind::Locale => all.locales.push(cited),
            SignalKind::Command => all.commands.push(cited),
            SignalKind::TestFramework => all.test_frameworks.push(cited),
        }
    }
    all.roles = roles::candidates(roles);
    let workers = all.commands.iter().filter(|it| started.contains(&it.name));
    all.jobs.extend(workers.cloned());
    all.mcp_tools = distinct(all.mcp_tools);
    keep_entry_points(&mut all.libraries);
    keep_entry_points(&mut all.charges);
    // A flag is cited where it is listed, and not where it is asked for.
    all.flags.order_by_key(|flag| {
        (
            names::fold(&flag.name),
            !flag.path.to_lowercase().contains("flag"),
        )
    });
    all.flags.dedup_by_key(|flag| names::fold(&flag.name));
    all.test_frameworks = distinct(all.test_frameworks);
    all
}

/// A connector to the user's Elasticsearch or Kafka is not the product's own search or queue.
fn is_users_own(path: &str, signal: &Signal) -> bool {
    matches!(
        signal.kind,
        SignalKind::Library(Topic::Search | Topic::BackgroundJobs)
    ) && names::has_word(path, CONNECTORS)
        && paths::upwards(path)
            .take(3)
            .any(|part| names::holds(&names::fold(paths::name(part)), &names::fold(&signal.name)))
}

/// What a developer's script talks to is not what the product does. A queue's worker may start there.
fn is_developers_own(path: &str, signal: &Signal) -> bool {
    let top = super::top(path);
    matches!(signal.kind, SignalKind::Library(topic) if topic != Topic::BackgroundJobs)
        && (top.starts_with('.') || crate::base::text::listed("bin script scripts hack", top))
}

fn topic(kind: &SignalKind) -> Option<Topic> {
    match kind {
        SignalKind::Library(topic) => Some(*topic),
        SignalKind::Charge(_) => Some(Topic::Payment),
        SignalKind::Job | SignalKind::LikelyJob => Some(Topic::BackgroundJobs),
        SignalKind::Flag => Some(Topic::FeatureFlags),
        _ => None,
    }
}

/// Of the files that show one thing, keeps the one named after it, or else the one with the
/// shortest path. That is mostly where it is set up, and new files seldom displace it.
fn keep_entry_points<T: Copy + Ord>(uses: &mut Vec<(T, Cited)>) {
    uses.order_by_key(|(kind, cited)| {
        let is_named = names::fold(&cited.path).contains(&names::fold(&cited.name));
        (*kind, cited.name.clone(), !is_named, cited.path.len())
    });
    uses.dedup_by(|later, first| (later.0, &later.1.name) == (first.0, &first.1.name));
}

impl Signals {
    /// A payment SDK takes no payments, and a queue library has no jobs, though each imports itself.
    pub fn forget_own_products(&mut self, own_name: Option<&str>) {
        const SDK_WORDS: &str = "sdk api client node js python py php go ruby java rs rust";
        let Some(own_name) = own_name else { return };
        let snake = names::snake(own_name);
        let own: String = snake
            .split('_')
            .filter(|word| !crate::base::text::listed(SDK_WORDS, word))
            .collect();
        self.libraries
            .retain(|(_, library)| names::fold(&library.name) != own);
    }

    /// A copy of another project's script imports what this one never installs.
    pub fn forget_undeclared(&mut self, project: &Project) {
        let manifests = project.manifests();
        self.libraries.retain(|(_, library)| {
            let is_managed = Language::of(&library.path) == Some(Language::JavaScript)
                && (manifests.above(paths::parent(&library.path)))
                    .any(|it| it.kind == Kind::PackageJson && !it.dependencies.is_empty());
            let Some(packages) = app::packages_of(&library.name).filter(|_| is_managed) else {
                return true;
            };
            let mut declared = manifests.dependencies();
            declared.any(|(_, it)| {
                packages
                    .clone()
                    .any(|name| names::is_in_module(&it.name, name))
            })
        });
    }

    pub fn libraries(&self, topic: Topic) -> impl Iterator<Item = &Cited> {
        self.libraries
            .iter()
            .filter(move |(other, _)| *other == topic)
            .map(|(_, library)| library)
    }

    pub fn payments(&self) -> Vec<Payment> {
        let payment = |provider: &Cited| Payment {
            name: provider.name.clone(),
            path: provider.path.clone(),
            line: provider.line,
            charges: self
                .charges
                .iter()
                .filter(|(_, call)| call.name == provider.name)
                .cloned()
                .collect(),
        };
        self.libraries(Topic::Payment).map(payment).collect()
    }

    /// All jobs; the names of those that only look like jobs, and of those that only sweep.
    pub fn jobs(&self, timed: Vec<Cited>) -> (Vec<Cited>, Vec<String>, Vec<String>) {
        let has_queue = self.libraries(Topic::BackgroundJobs).next().is_some();
        let mut jobs = distinct([self.jobs.clone(), timed].concat());
        let mut add = |more: &[Cited]| {
            let mut more = distinct(more.to_vec());
            more.retain(|it| {
                jobs.binary_search_by_key(&&it.name, |job| &job.name)
                    .is_err()
            });
            let names = more.iter().map(|it| it.name.clone()).collect();
            jobs.extend(more);
            jobs.order();
            names
        };
        let likely = add(if has_queue { &self.likely_jobs } else { &[] });
        let upkeep = add(&self.upkeep);
        (jobs, likely, upkeep)
    }
}
