//! What `check` and `fix` are kept to: some docs, some rules, or one change.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;

use super::Session;
use super::args::Source;
use crate::base::{log, paths};
use crate::engine::{Checkout, Report, Target};
use crate::repo::Id;
use crate::settings::{RULES, UNDOCUMENTED};

#[derive(clap::Args)]
pub struct Scope {
    /// Only these docs, or those in these folders
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only this rule; may be given more than once
    #[arg(long = "rule", value_name = "RULE", value_delimiter = ',', value_parser = PossibleValuesParser::new(RULES.into_iter().chain([UNDOCUMENTED])))]
    rules: Vec<String>,
    /// Keep only what is new since this commit
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    #[command(flatten)]
    source: Source,
}

impl Scope {
    /// With paths or rules, the context files are left out.
    pub fn open(&self, session: &Session) -> Result<Checkout> {
        let mut checkout = self.source.read(session)?;
        checkout.selection.rules = self.rules.clone();
        for given in &self.paths {
            let path = from_the_root(&checkout, given)?;
            let is_folder = path.is_empty() || checkout.tree()?.is_folder(&path);
            if let Some(reason) = checkout.why_unchecked(&path)?.filter(|_| !is_folder) {
                log::notice(&reason);
            }
            checkout.selection.paths.push(path);
        }
        for rule in RULES
            .iter()
            .filter(|rule| self.rules.iter().any(|it| it == *rule))
        {
            if !checkout.settings.is_on(rule) {
                log::notice(&format!("the settings turn `{rule}` off"));
            }
        }
        if !checkout.selection.is_everything() {
            checkout.settings.context.keep_none();
        }
        Ok(checkout)
    }

    pub fn report(&self, checkout: &Checkout) -> Result<Report> {
        match &self.since {
            Some(revision) => Report::since(checkout, &bases(checkout, revision)?),
            None => Report::whole(checkout),
        }
    }
}

/// A path as the user gave it, from the current folder or else, as in a report, from the root.
pub fn from_the_root(checkout: &Checkout, given: &Path) -> Result<String> {
    let (repo, tree) = (&checkout.repo, checkout.tree()?);
    let written = given
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    let inside = |place: &Path| repo.path_of(&place.canonicalize().ok()?);
    let readings = match given.is_absolute() {
        true => [inside(given), None],
        false => {
            [inside(".".as_ref()), Some(String::new())].map(|base| paths::join(&base?, &written))
        }
    };
    ensure!(
        readings.iter().any(Option::is_some),
        "{written} is outside the repository"
    );
    let readings = readings.into_iter().flatten();
    let mut readings = readings.flat_map(|path| [path.clone(), repo.spelled(&path)]);
    let path = readings.find(|path| path.is_empty() || tree.contains(path));
    let path = path.with_context(|| format!("there is no file {written}, or git ignores it"))?;
    Ok(tree.real_path(&path).unwrap_or(path))
}

/// The revision, and the commits at which this line of work left it: as for a push, drift that was
/// there at the fork is not news, even if the revision has mended it since.
fn bases(checkout: &Checkout, revision: &str) -> Result<Vec<Id>> {
    let repo = &checkout.repo;
    let since = repo.resolve(revision)?;
    let tip = match checkout.target {
        Target::Commit(id) => Some(id),
        Target::Index | Target::WorkTree => repo.head(),
    };
    let forks = tip.map(|tip| repo.boundary(&[since], tip)).transpose()?;
    // Where a shallow clone lacks the fork, the revision is base enough.
    let forks = forks
        .into_iter()
        .flatten()
        .filter(|id| *id != since && repo.commit(*id).is_some());
    Ok([since].into_iter().chain(forks).collect())
}
