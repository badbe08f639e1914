//! The globs that say for which files an agent loads a rule. One that never matched may be meant
//! for files to come, so only a commit refutes it.

use globset::{GlobBuilder, GlobMatcher};

use super::claims::Mention;
use crate::base::{paths, text};
use crate::docs::Claim;
use crate::history::Edit;
use crate::project::Project;
use crate::rules::resolve::{Absence, may_exist};
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};

/// How many deletions of the right folder or ending are tried against a glob.
const MOST_DELETIONS: usize = 2000;

struct Scope<'a> {
    claim: &'a Claim<Mention>,
    /// The folders before the first wildcard.
    fixed: &'a str,
    matcher: GlobMatcher,
}

/// Judges the globs of one doc.
pub fn judge(project: &Project, claims: &[Claim<Mention>]) -> Vec<Verdict> {
    let scopes: Vec<_> = claims.iter().map(Scope::new).collect();
    let matches: Vec<_> = (scopes.iter())
        .map(|scope| scope.as_ref()?.first_match(project))
        .collect();
    let is_loaded = matches.iter().any(Option::is_some);
    let verdict = |(scope, found): (&Option<Scope>, Option<&str>)| match found {
        Some(path) => holds(Evidence::path(path)),
        None => (scope.as_ref().ok_or(Reason::Unreadable)?).emptied(project, is_loaded),
    };
    scopes.iter().zip(matches).map(verdict).collect()
}

impl<'a> Scope<'a> {
    /// Agents differ on where a glob counts from, so it may start in any folder.
    fn new(claim: &'a Claim<Mention>) -> Option<Self> {
        let glob = claim.text().trim_start_matches("./").trim_matches('/');
        let fixed = match glob.find(['*', '?', '[', '{']) {
            Some(wildcard) => paths::parent(&glob[..wildcard]),
            None => glob,
        };
        // `**.js` is no glob, and is meant as `*.js`.
        let anywhere = format!("**/{}", glob.replace("**.", "**/*."));
        let glob = GlobBuilder::new(&anywhere).literal_separator(true).build();
        Some(Self {
            claim,
            fixed,
            matcher: glob.ok()?.compile_matcher(),
        })
    }

    fn covers(&self, path: &str) -> bool {
        path.contains(self.fixed) && paths::upwards(path).any(|it| self.matcher.is_match(it))
    }

    fn first_match<'p>(&self, project: &'p Project) -> Option<&'p str> {
        let tree = &project.tree;
        let first = |folder| (tree.under(folder).iter()).find(|file| self.covers(&file.path));
        Some(&first(self.fixed).or_else(|| first(""))?.path)
    }

    fn last_deletion(&self, project: &Project) -> Option<Edit> {
        let (history, glob) = (project.history(), self.claim.text());
        let endings = text::words(glob.rsplit('.').next().unwrap_or(glob));
        let by_ending = endings.flat_map(|ending| history.deletions_ending(ending));
        let by_folder = history.deletions_named(paths::name(self.fixed));
        let mut deletions = by_folder.chain(by_ending).take(MOST_DELETIONS);
        deletions.find(|edit| self.covers(&edit.path))
    }

    fn emptied(&self, project: &Project, is_loaded: bool) -> Verdict {
        let (glob, fixed) = (self.claim.text(), self.fixed);
        let deletion = self.last_deletion(project).ok_or(Reason::NoWitness)?;
        Reason::MayExist.when(project.is_ignored(&deletion.path))?;
        let message = format!("`{glob}` matches no file any more");
        let refutation = if may_exist(project, fixed) || !paths::is_within(&deletion.path, fixed) {
            // A rule for `*.js` and `*.ts` is still loaded after the last `.js` file has gone.
            Reason::Partial.when(is_loaded)?;
            let did = format!("its last match, `{}`, went", deletion.path);
            Refutation::history(message, &did, &deletion, Evidence::path(&deletion.path))
        } else {
            let absence = Absence::deleted(project, fixed, &deletion);
            (absence.refutation(message))
                .at(self.claim.span.part(fixed))
                .suggest(absence.meant.clone())
                .sure_if(absence.is_sure)
        };
        refutation.if_mentioned_before().into()
    }
}
