//! Recent commits by how much they matter to users: what stands in for docs when there are none.

use anyhow::Result;
use serde::Serialize;

use crate::base::order::Order;
use crate::base::paths::{self, Role};
use crate::base::text;
use crate::context::prose::{capitalized, clipped, tidy};
use crate::docs;
use crate::repo::{Commit, Id, Repo};

/// How far back the summary goes when no range is given.
const MAX_COMMITS: usize = 100;
/// Scores are in hundredths. A change above this one faces users.
const USER_FACING: i32 = 50;

/// Conventional types, the verbs that stand for them in a plain subject, a score, and a theme.
const KINDS: [(&str, &str, i32, &str); 6] = [
    (
        "feat feature",
        "add adds added introduce implement support allow enable new",
        80,
        "new features",
    ),
    ("security sec", "secure", 80, "security"),
    (
        "fix bugfix hotfix revert",
        "fix fixes fixed resolve correct prevent repair handle revert",
        70,
        "bug fixes",
    ),
    ("perf", "speed optimize optimise", 65, "performance"),
    ("docs doc", "document", 30, "documentation"),
    (
        "chore refactor test tests ci build style deps release",
        "refactor bump rename reformat format lint test clean cleanup tidy move release",
        15,
        "maintenance",
    ),
];
const UNTYPED: (i32, &str) = (45, "improvements");
const SURFACES: &str = "ui views pages components templates routes api cli commands controllers handlers locales public screens";

#[derive(Serialize)]
pub struct CommitSummary {
    pub user_facing_changes: Vec<Change>,
    pub internal_changes: Vec<Change>,
    pub recommended_emphasis: Vec<&'static str>,
}

#[derive(Serialize)]
pub struct Change {
    pub commit: String,
    pub impact_score: f64,
    pub generic_description: String,
    #[serde(skip)]
    theme: &'static str,
}

/// The commits up to `head`: since the given one, or else since the last tag. Merges are left out.
pub fn summary(
    repo: &Repo,
    head: Option<Id>,
    since: Option<Id>,
    keywords: &[String],
) -> Result<CommitSummary> {
    let commits = match (head, since) {
        (None, _) => Vec::new(),
        (Some(head), Some(since)) => repo
            .commits_between(&[since], head)?
            .into_iter()
            .filter_map(|id| repo.commit(id))
            .collect(),
        (Some(head), None) => since_last_tag(repo, head)?,
    };
    let changes = commits
        .iter()
        .filter(|commit| commit.parents.len() <= 1)
        .map(|commit| change(repo, commit, keywords));
    let (mut user_facing_changes, internal_changes): (Vec<_>, _) =
        changes.partition(|change| change.impact_score > f64::from(USER_FACING) / 100.0);
    user_facing_changes.order_by(|a, b| b.impact_score.total_cmp(&a.impact_score));
    let themes = KINDS.iter().map(|kind| kind.3).chain([UNTYPED.1]);
    let recommended_emphasis = themes
        .filter(|theme| {
            user_facing_changes
                .iter()
                .any(|change| change.theme == *theme)
        })
        .collect();
    Ok(CommitSummary {
        user_facing_changes,
        internal_changes,
        recommended_emphasis,
    })
}

/// A tag on `head` itself is the release being described, so the range starts at the one before.
fn since_last_tag(repo: &Repo, head: Id) -> Result<Vec<Commit>> {
    let tags = repo.refs_under("refs/tags/")?;
    let line = std::iter::successors(repo.commit(head), |commit| {
        repo.commit(*commit.parents.first()?)
    });
    let line: Vec<_> = line.take(MAX_COMMITS + 1).collect();
    let last = line
        .iter()
        .skip(1)
        .find(|commit| tags.contains(&commit.id))
        .or(line.get(MAX_COMMITS));
    let ids = repo.commits_between(last.map(|commit| commit.id).as_slice(), head)?;
    Ok(ids
        .into_iter()
        .take(MAX_COMMITS)
        .filter_map(|id| repo.commit(id))
        .collect())
}

fn change(repo: &Repo, commit: &Commit, keywords: &[String]) -> Change {
    let subject = tidy(commit.subject());
    let typed = subject
        .split_once(": ")
        .filter(|(prefix, _)| !prefix.split('(').next().unwrap_or(prefix).contains(' '));
    let (prefix, words) = typed.unwrap_or(("", &subject));
    let first_word = |text: &str| text::words(text).next().unwrap_or_default().to_lowercase();
    let kind = KINDS
        .iter()
        .find(|kind| text::listed(kind.0, &first_word(prefix)));
    let kind = kind.or_else(|| {
        KINDS
            .iter()
            .find(|kind| text::listed(kind.1, &first_word(words)))
    });
    let (mut score, theme) = kind.map_or(UNTYPED, |kind| (kind.2, kind.3));

    score += path_score(repo, commit);
    if prefix.ends_with('!') || commit.message.contains("BREAKING CHANGE") {
        score = score.max(90);
    }
    let message = commit.message.to_lowercase();
    if keywords.iter().any(|keyword| {
        let starts_word = |(at, _): (usize, &str)| !message[..at].ends_with(char::is_alphanumeric);
        message
            .match_indices(&keyword.to_lowercase())
            .any(starts_word)
    }) {
        score = (score + 20).max(USER_FACING + 10);
    }
    Change {
        commit: commit.id.short(),
        impact_score: f64::from(score.clamp(0, 100)) / 100.0,
        generic_description: capitalized(&clipped(words, 120)),
        theme,
    }
}

/// A fix to the tests alone is internal, and any change to a screen or a command is less so.
fn path_score(repo: &Repo, commit: &Commit) -> i32 {
    let parent = commit.parents.first().and_then(|id| repo.commit(*id));
    let changes = parent
        .and_then(|parent| repo.changes(parent.tree, commit.tree))
        .unwrap_or_default();
    let is_product = |path: &&str| {
        Role::of(path) == Role::Product
            && !path.starts_with('.')
            && !docs::is_doc(path)
            && !path.contains("lock")
    };
    let product: Vec<_> = changes
        .iter()
        .map(|change| change.path.as_str())
        .filter(is_product)
        .collect();
    if product.is_empty() && !changes.is_empty() {
        return -35;
    }
    let is_surface = |path: &&str| {
        paths::parent(path)
            .split('/')
            .any(|folder| text::listed(SURFACES, folder))
    };
    if product.iter().any(is_surface) {
        10
    } else {
        0
    }
}
