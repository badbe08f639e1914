//! The product's stage, from its age, authors, cadence, version, size and billing.

use super::code::{AUTHOR_BANDS, names};
use super::model::{Answer, Source};
use crate::code::manifests::{Item, ManifestFile};
use crate::context::Models;
use crate::context::codebase::{Charge, Codebase, band};
use crate::context::markdown::{approximate, code, found, plain};
use crate::project::Project;

const YEAR: u32 = 365;

/// The version of a package that has left 0.x. `1.0.0` is what generators write, so it tells nothing.
pub fn stable_version(project: &Project) -> Option<(&ManifestFile, &Item)> {
    let root = project.manifests().root()?;
    let item = root.version.as_ref()?;
    let version = semver::Version::parse(&item.text).ok()?;
    (version > semver::Version::new(1, 0, 0) && version.pre.is_empty()).then_some((root, item))
}

fn bills(codebase: &Codebase) -> bool {
    super::code::charge(codebase, Charge::Subscription).is_some()
}

pub fn stage(project: &Project) -> Option<Answer> {
    let codebase = project.codebase();
    let activity = codebase.activity.clone().unwrap_or_default();
    // A history too long to search to its end is at least as old as that.
    let years = if codebase.activity.is_some() && !activity.is_whole {
        (activity.age_days / YEAR).max(3)
    } else {
        activity.age_days / YEAR
    };
    let is_stable = stable_version(project).is_some();
    let is_substantial = codebase.coverage.files >= 30
        || codebase.entities.len() >= 5
        || !codebase.decisions.is_empty();
    let stage = match () {
        () if codebase.coverage.files == 0 => return None,
        () if years >= 2 && activity.authors > 15 && activity.commits >= 500 => "scale",
        () if bills(codebase) => "paying-customers",
        () if years >= 3 && (is_stable || is_substantial) => "mature",
        () if is_stable || is_substantial || activity.commits >= 100 => "mvp",
        () => "prototype",
    };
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
    answer.is_approximate = true;
    Some(answer)
}

/// The lines that follow the stage.
pub fn evidence(project: &Project) -> Vec<String> {
    let codebase = project.codebase();
    let history = codebase.activity.as_ref().map_or(
        "this clone has no history to measure".into(),
        |activity| {
            let age = match activity.age_days / YEAR {
                0 if activity.is_whole => "under a year old".into(),
                0 => "a history too long to search".into(),
                years => format!(
                    "{} years old{}",
                    band(years as usize, &[2, 5, 10]),
                    if activity.is_whole { "" } else { " or more" }
                ),
            };
            format!(
                "{age}; commits in the last 12 months: {}; their authors: {}",
                band(activity.commits, &[10, 100, 500, 2000]),
                band(activity.authors, &AUTHOR_BANDS)
            )
        },
    );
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
    let flags = names(codebase.flags.iter().take(6).map(|flag| flag.name.as_str()));
    let more = if codebase.flags.len() > 6 {
        ", among others"
    } else {
        ""
    };
    lines.extend(codebase.flags.first().map(|first| {
        format!(
            "- Bets in flight, behind feature flags: {flags}{more} {}",
            found(&first.path, first.line)
        )
    }));
    lines
}
