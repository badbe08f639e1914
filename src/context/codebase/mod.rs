//! `_extracted-codebase.md`: the evidence of all files, joined into one model.
//!
//! A commit that touches nothing that the model read reuses it whole. For the others, each part of it
//! is cached under what it was made from: one part of the files' evidence, or the list of paths.

mod activity;
mod classes;
mod commands;
mod concerns;
mod conventions;
mod crontabs;
mod dropped;
mod entities;
mod keys;
mod layout;
mod locales;
mod markers;
mod model;
mod relations;
mod render;
mod roles;
mod routes;
mod shape;
mod signals;
mod stack;
mod tables;
mod technologies;
mod tenancy;
mod unread;

pub use activity::activity;
pub use locales::is_frameworks;
pub use model::*;
pub use render::bands::band;
pub use render::data::{core_first, listing};
pub use render::render;
pub use shape::members;
pub use technologies::technologies;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::order::Order;
use crate::base::paths::Role;
use crate::cache::{self, Key};
use crate::code::app::Part;
use crate::context::Models;
use crate::project::Project;

pub fn build(project: &Project) -> Codebase {
    project.recall("codebase", (), || join(project))
}

fn join(project: &Project) -> Codebase {
    let (entities, tenancy, owner_key, markers, storage) =
        from_evidence(project, Part::Schema, |files| {
            let files = files.decoded();
            let entities = entities::join(&files);
            let graph = keys::Graph::new(&entities);
            let tenancy = tenancy::keys(&graph);
            let owner_key = tenancy::owner_key(&graph).filter(|_| tenancy.is_empty());
            let (markers, storage) = (markers::find(&entities), roles::Storage::of(&graph, &files));
            (entities, tenancy, owner_key, markers, storage)
        });
    let routes = from_evidence(project, Part::Routes, |files| routes::join(files.decoded()));
    let mut signals = from_evidence(project, Part::Signals, |files| {
        signals::join(&files.decoded())
    });
    signals.forget_own_products(
        project
            .manifests()
            .root()
            .and_then(|root| root.short_name()),
    );
    signals.forget_undeclared(project);
    let (jobs, likely_jobs, upkeep) = signals.jobs(crontabs::jobs(project));
    let layout = layout::of(project);
    let habits = conventions::sum(&Files::of(project, Part::Habits).decoded());

    let mut codebase = Codebase {
        commands: commands::find(project, &|folder| {
            let is_test = |file: &crate::repo::File| file.role == Role::Test;
            habits.has_own_tests || project.tree.under(folder).iter().any(is_test)
        }),
        roles: roles::join(&signals.roles, &signals.checked_roles, &storage),
        payments: signals.payments(),
        queues: signals.libraries(Topic::BackgroundJobs).cloned().collect(),
        jobs,
        likely_jobs,
        upkeep,
        locales: locales::distinct(layout.locales, std::mem::take(&mut signals.locales)),
        flags: std::mem::take(&mut signals.flags),
        concerns: Vec::new(),
        usual_guards: routes::usual_guards(&routes),
        not_analysed: unread::find(project, !entities.is_empty(), !routes.is_empty()),
        routes,
        mcp_tools: std::mem::take(&mut signals.mcp_tools),
        cli_commands: cli_commands(project, std::mem::take(&mut signals.commands)),
        base_classes: from_evidence(project, Part::Classes, |files| {
            classes::bases(&files.decoded())
        }),
        architecture: layout.architecture,
        modules: layout.modules,
        conventions: habits.conventions(layout.conventions, &entities),
        tests: Tests {
            frameworks: std::mem::take(&mut signals.test_frameworks),
            inside_code: habits.has_own_tests,
            ..layout.tests
        },
        anti_patterns: habits.anti_patterns,
        decisions: layout.decisions,
        coverage: coverage(project, layout.coverage),
        entities,
        tenancy,
        owner_key,
        markers,
        role_tables: storage.tables,
    };
    dropped::forget(project, &mut codebase.entities);
    codebase.markers.retain(|it| !markers::is_idle(project, it));
    // A database keeps the values that the code has given up, and code that is not read cannot confirm them.
    if codebase
        .not_analysed
        .iter()
        .any(|it| it.models && it.signals)
    {
        codebase.roles.retain(|it| !it.path.ends_with(".sql"));
    }
    codebase.concerns = concerns::find(&codebase, &signals, project.code());
    codebase
}

/// The `codebase` object of `context --format json`.
pub fn to_json(project: &Project) -> Value {
    let mut object =
        json!({ "license": project.manifests().license().map(|(_, license)| &license.text) });
    if let (Some(object), Value::Object(model)) =
        (object.as_object_mut(), json!(project.codebase()))
    {
        object.extend(model);
        object.insert("census".into(), json!(activity(project)));
    }
    object
}

/// One part of the evidence, for the files that have any, in the order of their paths.
struct Files<'a>(Vec<(&'a str, &'a [u8])>);

impl<'a> Files<'a> {
    fn of(project: &'a Project, part: Part) -> Self {
        Self(project.code().evidence(part).collect())
    }

    fn decoded<T: Deserialize<'a>>(&self) -> Vec<(&'a str, T)> {
        self.0
            .iter()
            .filter_map(|(path, bytes)| Some((*path, cache::decode(bytes)?)))
            .collect()
    }
}

fn from_evidence<'a, T: Serialize + DeserializeOwned>(
    project: &'a Project,
    part: Part,
    join: impl FnOnce(&Files<'a>) -> T,
) -> T {
    let files = Files::of(project, part);
    project
        .cache
        .memo(Key::new("codebase evidence", (part, &files.0)), || {
            join(&files)
        })
}

fn cli_commands(project: &Project, mut commands: Vec<Cited>) -> Vec<Cited> {
    let parsed = project
        .interface()
        .commands()
        .filter(|command| crate::code::app::names::is_key(&command.name))
        // A parser's root is named after its function, and nobody types that.
        .filter(|command| !matches!(command.name.rsplit('-').next(), Some("cli" | "main")));
    commands.extend(parsed.map(|command| Cited::new(&command.name, command.path, command.line())));
    distinct(commands)
}

fn coverage(project: &Project, by_path: Coverage) -> Coverage {
    let read = project
        .code()
        .files()
        .iter()
        .filter(|file| file.role == Role::Product)
        .count();
    Coverage {
        files: read,
        unread: by_path.files.saturating_sub(read),
        ..by_path
    }
}

/// Sorted by name, with the first place of each.
fn distinct(mut list: Vec<Cited>) -> Vec<Cited> {
    list.order();
    list.dedup_by(|later, first| later.name == first.name);
    list
}

/// The folder at the root that holds a file; empty for a file of the root.
fn top(path: &str) -> &str {
    path.split_once('/').map_or("", |(folder, _)| folder)
}

/// How many leading bytes two paths share. Of several things with one name, the nearest is meant.
fn nearness(one: &str, other: &str) -> usize {
    one.bytes()
        .zip(other.bytes())
        .take_while(|(a, b)| a == b)
        .count()
}
