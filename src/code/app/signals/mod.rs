//! Names that tell what the product does: libraries in use, charges, jobs, roles, flags, locales.

mod charges;
mod commands;
mod flags;
mod jobs;
mod libraries;
mod lists;
mod locales;
mod role_checks;
mod roles;
mod schedules;
mod tools;

pub use libraries::packages_of;
pub use locales::{are_countries, is_locale, is_other_code};
pub use roles::{DJANGO_USER, SEEDED_ROLES};
pub use schedules::is_cron;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Charge, File, Topic};
use crate::code::syntax::Language;

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SignalKind {
    /// A library or a service that the file uses.
    Library(Topic),
    /// A call that moves money, named after its provider.
    Charge(Charge),
    Job,
    /// A job, if the project has a queue.
    LikelyJob,
    /// A command named like `prune_users`, which is likely run by a timer.
    Upkeep,
    Flag,
    /// An entry of a list that may hold roles, with that list's name and first line.
    Role(String, u32),
    /// A role, or a list of them, that a guard asks for.
    CheckedRole,
    /// A command of the application that a process manager or a schedule starts.
    StartedCommand,
    /// A tool that an MCP server offers.
    McpTool,
    Locale,
    Command,
    TestFramework,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Signal {
    pub kind: SignalKind,
    pub name: String,
    pub line: u32,
}

#[derive(Default)]
struct Signals(Vec<Signal>);

impl Signals {
    fn add(&mut self, kind: SignalKind, name: &str, line: u32) {
        self.0.push(Signal {
            kind,
            name: name.to_owned(),
            line,
        });
    }

    /// The first of each signal, above the given line.
    fn distinct(mut self, before: u32) -> Vec<Signal> {
        let mut seen = FxHashSet::default();
        self.0.retain(|signal| {
            signal.line < before && seen.insert((signal.kind.clone(), signal.name.clone()))
        });
        self.0
    }
}

pub(super) fn read(file: &File) -> Vec<Signal> {
    let mut signals = Signals::default();
    locales::read(file, &mut signals);
    if file.language.is_config() {
        schedules::read_settings(file, &mut signals);
    } else if file.language == Language::Elixir {
        jobs::read_oban(file, &mut signals);
    } else if super::is_read(file.language)
        || matches!(file.language, Language::Sql | Language::Prisma)
    {
        roles::read(file, &mut signals);
        if !file.is_migration() {
            libraries::read(file, &mut signals);
            role_checks::read(file, &mut signals);
            charges::read(file, &mut signals);
            jobs::read(file, &mut signals);
            schedules::read(file, &mut signals);
            flags::read(file, &mut signals);
            commands::read(file, &mut signals);
            tools::read(file, &mut signals);
        }
    }
    signals.distinct(file.tests_from)
}

pub(super) fn of_test(file: &File) -> Vec<Signal> {
    let mut signals = Signals::default();
    libraries::read_test_frameworks(file, &mut signals);
    signals.distinct(u32::MAX)
}
