//! All that the context files say of the history, but for their date. Every commit changes the
//! figures, so they are told only in bands, and most commits leave the files as they were.

use serde::{Deserialize, Serialize};

use super::codebase::{Activity, activity, band};
use crate::project::{Project, Table};
use crate::repo::Id;

/// How far back the first commit is looked for.
const MAX_COMMITS: usize = 1000;

#[derive(Default, Serialize, Deserialize)]
pub struct Bands {
    pub age: String,
    pub years: u32,
    pub cadence: String,
    /// These are of the last 12 months.
    pub commits: String,
    pub authors: String,
    pub has_100_commits: bool,
    pub has_500_commits: bool,
    pub has_over_15_authors: bool,
}

pub struct Circumstances(Table);

impl Circumstances {
    pub fn of(project: &Project) -> &Self {
        project.part(|project| {
            Self(project.table("circumstances", |rows| {
                rows.insert("bands", &activity(project).as_ref().map(Bands::of));
                rows.insert("first", &project.history().first_commit(MAX_COMMITS));
            }))
        })
    }

    /// Nothing, in a clone that lacks the history.
    pub fn bands(&self) -> Option<Bands> {
        self.0.get("bands")?
    }

    pub fn first_commit(&self) -> Option<Id> {
        self.0.get("first")?
    }
}

impl Bands {
    fn of(activity: &Activity) -> Self {
        Self {
            age: age(activity).into(),
            years: activity.age_days / 365,
            cadence: cadence(activity).into(),
            commits: band(activity.commits, &[10, 100, 500, 2000]),
            authors: band(activity.authors, &[1, 5, 15, 50]),
            has_100_commits: activity.commits >= 100,
            has_500_commits: activity.commits >= 500,
            has_over_15_authors: activity.authors > 15,
        }
    }
}

fn age(activity: &Activity) -> &'static str {
    match activity.age_days {
        0..90 => "under 3 months",
        90..365 => "3–12 months",
        365..1095 => "1–3 years",
        1095..1826 => "3–5 years",
        _ => "over 5 years",
    }
}

/// A young project's commits are spread over its own life, and not over a year.
fn cadence(activity: &Activity) -> &'static str {
    match activity.commits * 365 / activity.age_days.clamp(30, 365) as usize {
        0 => "no commits",
        1..12 => "less than a commit a month",
        12..52 => "a few commits a month",
        52..365 => "a few commits a week",
        _ => "a commit a day or more",
    }
}
