//! The product's stage, from its age, authors, cadence, version, size and billing.

use super::code::names;
use super::model::{Answer, Source};
use crate::base::paths::Role;
use crate::code::app::is_migration;
use crate::code::manifests::{Item, ManifestFile, without_major};
use crate::context::Models;
use crate::context::circumstances::Circumstances;
use crate::context::codebase::{Charge, Codebase};
use crate::context::markdown::{approximate, code, found, plain};
use crate::project::Project;

/// The version of a package that has left 0.x. `1.0.0` is what generators write, so it tells nothing.
pub fn stable_version(project: &Project) -> Option<(&ManifestFile, &Item)> {
    let root = project.manifests().root()?;
    let item = root.version.as_ref()?;
    let version = semver::Version::parse(&item.text).ok()?;
    (version > semver::Version::new(1, 0, 0) && version.pre.is_empty()).then_some((root, item))
}

/// A Go module past version 1 says so at the end of its path.
fn has_major_in_path(project: &Project) -> bool {
    let module = project
        .manifests()
        .root()
        .and_then(ManifestFile::package_name);
    module.is_some_and(|path| without_major(path) != path)
}

fn bills(codebase: &Codebase) -> bool {
    super::code::charge(codebase, Charge::Subscription).is_some()
}

/// The whole years between the first and the last migration that has a date in its name.
fn years_of_migrations(project: &Project) -> u32 {
    let month_of = |name: &str| {
        let start = name.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        let digits: String = start
            .chars()
            .filter(|c| !"-_".contains(*c))
            .take(8)
            .collect();
        let (year, month) = (
            digits.get(..4)?.parse::<u32>().ok()?,
            digits.get(4..6)?.parse::<u32>().ok()?,
        );
        let day = digits.get(6..8)?.parse::<u32>().ok()?;
        ((2005..2100).contains(&year) && (1..=12).contains(&month) && day <= 31)
            .then_some(year * 12 + month)
    };
    let files = project.tree.files().iter();
    let migrations = files.filter(|file| file.role == Role::Product && is_migration(&file.path));
    let mut months: Vec<_> = migrations
        .filter_map(|file| file.path.rsplit('/').take(2).find_map(month_of))
        .collect();
    months.sort_unstable();
    // A framework ships a few old ones of its own.
    const BORROWED: usize = 5;
    months
        .get(BORROWED)
        .zip(months.last())
        .map_or(0, |(first, last)| (last - first) / 12)
}

pub fn stage(project: &Project) -> Option<Answer> {
    let codebase = project.codebase();
    let bands = Circumstances::of(project).bands().unwrap_or_default();
    // History may have been squashed or imported, and dated migrations are older than it then.
    let years = bands.years.max(years_of_migrations(project));
    let is_stable = stable_version(project).is_some() || has_major_in_path(project);
    let is_substantial = codebase.coverage.files >= 30
        || codebase.entities.len() >= 5
        || !codebase.decisions.is_empty();
    let stage = match () {
        () if codebase.coverage.files == 0 => return None,
        () if years >= 2 && bands.has_over_15_authors && bands.has_500_commits => "scale",
        () if bills(codebase) => "paying-customers",
        () if years >= 3 && (is_stable || is_substantial) => "mature",
        () if is_stable || is_substantial || bands.has_100_commits => "mvp",
        () => "prototype",
    };
    let version = project
        .manifests()
        .root()
        .and_then(|root| root.version.as_ref());
    let version = version.and_then(|item| semver::Version::parse(&item.text).ok());
    // Generators write 0.0.0, 0.0.1 and 0.1.0, and many applications never change them.
    let version = version.filter(|it| (it.major, it.minor, it.patch) > (0, 1, 0) || it.patch > 1);
    let is_belied = version.is_some_and(|it| match stage {
        "mature" => it.major == 0,
        "scale" => (it.major, it.minor) == (0, 0),
        _ => false,
    });
    // An application's manifest often keeps its first version, while its tags move on.
    let is_outgrown = stage == "mvp" && (is_stable || years >= 2 || bands.has_over_15_authors)
        || stage == "prototype" && years >= 2;
    // Billing is a material fact, so it renames the line and `sync` rewrites it.
    let label = if bills(codebase) {
        "Stage, with billing in place"
    } else {
        "Stage"
    };
    let mut answer = Answer::inferred(
        Source::History,
        stage,
        format!("{label}: {}", code(stage)),
        "age, authors, cadence, version, size and billing",
    );
    if is_belied || is_outgrown {
        answer.values.clear();
        answer.text =
            format!("{label}: not established, as its version and its history do not settle it");
    }
    answer.is_approximate = true;
    Some(answer)
}

/// The lines that follow the stage.
pub fn evidence(project: &Project) -> Vec<String> {
    let codebase = project.codebase();
    let bands = Circumstances::of(project).bands();
    let history = bands.map_or("this clone has no history to measure".into(), |it| {
        format!(
            "{} of history; commits in the last 12 months: {}; their authors: {}",
            it.age, it.commits, it.authors
        )
    });
    let mut lines = vec![approximate(&format!("Evidence: {history}"))];
    lines.extend(stable_version(project).map(|(file, version)| {
        format!(
            "- Released: its version is past 1.0 {}",
            found(&file.path, version.line)
        )
    }));
    let billing = super::code::charge(codebase, Charge::Subscription);
    lines.extend(billing.map(|(provider, call)| {
        format!(
            "- Billing: subscriptions through {} {}",
            plain(provider),
            found(&call.path, call.line)
        )
    }));
    lines.extend(codebase.decisions.first().map(|folder| {
        format!(
            "- Decision records are kept in {} {}",
            code(&folder.name),
            found(&folder.path, folder.line)
        )
    }));
    // A part of the list would change whenever a new flag came before the others.
    let flags = match codebase.flags.len() {
        ..=6 => names(codebase.flags.iter().map(|flag| flag.name.as_str())),
        _ => "many, which the codebase file lists".into(),
    };
    lines.extend(codebase.flags.first().map(|first| {
        format!(
            "- Feature flags, which may mark bets in flight: {flags} {}",
            found(&first.path, first.line)
        )
    }));
    lines
}
