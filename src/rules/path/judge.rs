//! Where a doc's path may count from, and whether it is there.

use super::claims::{Form, Mention, has_extension};
use crate::base::paths;
use crate::base::text::listed;
use crate::docs::{self, Claim, Owner};
use crate::project::Project;
use crate::rules::resolve::{Absence, may_exist, respelt};
use crate::witness::{Evidence, Reason, Refutation, Verdict, Witness, holds};

/// Names that every project, or the reader's, may have.
const COMMON_STEMS: &str = "index main app config settings package package-lock tsconfig readme claude agents gemini skill \
    docker-compose compose mkdocs tox eslint.config vite.config webpack.config requirements setup pyproject cargo server test example mod lib utils types schema manifest";

/// Judges the mentions of one doc.
pub struct Judge<'a> {
    pub project: &'a Project,
    /// Most of the doc's longer paths are ours, so it is about this repository.
    has_true_neighbours: bool,
}

/// The folder from which a mention counts, and the path that it then names.
pub struct Reading {
    pub base: String,
    pub path: String,
}

impl<'a> Judge<'a> {
    pub fn new(project: &'a Project, claims: &[Claim<Mention>]) -> Self {
        let judge = Self {
            project,
            has_true_neighbours: false,
        };
        let stated = claims.iter().filter(|it| {
            it.framing.is_plain()
                && !is_bare(it)
                && !matches!(
                    it.form,
                    Form::Drawn(_) | Form::Passing | Form::Scope | Form::Address
                )
        });
        let (mut right, mut wrong) = (0, 0);
        for claim in stated {
            let is_found = judge.found(claim).is_some() || judge.namesake(claim).is_some();
            right += usize::from(is_found);
            wrong += usize::from(!is_found && has_extension(&claim.path));
        }
        Self {
            has_true_neighbours: right > wrong && right >= 2,
            ..judge
        }
    }

    /// Nearest first.
    pub fn readings(&self, claim: &Claim<Mention>) -> impl Iterator<Item = Reading> {
        let bases = paths::ancestors(&claim.doc).filter_map(|base| paths::join(base, &claim.dir));
        let bases = bases.filter(|base| self.project.tree.is_folder(base));
        bases.filter_map(|base| paths::join(&base, &claim.path).map(|path| Reading { base, path }))
    }

    fn found(&self, claim: &Claim<Mention>) -> Option<Reading> {
        self.readings(claim)
            .find(|it| self.project.tree.contains(&it.path))
    }

    pub fn namesake<'s>(&'s self, claim: &'s Mention) -> Option<&'s str> {
        self.project
            .tree
            .ending_with(claim.path.trim_end_matches('/').trim_start_matches("../"))
            .next()
    }

    /// Is the doc, at this place, about this repository and not about the reader's?
    pub fn is_ours(&self, claim: &Claim<Mention>) -> bool {
        let is_about_us = claim.framing.is_for_contributors()
            || self.has_true_neighbours
            || claim.locates && docs::is_at_root(&claim.doc);
        is_about_us && claim.framing.owner == Owner::Project
    }

    pub fn verdict(&self, claim: &Claim<Mention>) -> Verdict {
        let is_import = claim.form == Form::Import;
        Reason::AnothersName.when(is_import && !self.is_for_agents(&claim.doc))?;
        if let Some(reading) = self.found(claim) {
            return match self.import_from_elsewhere(claim, &reading) {
                Some(refutation) => refutation.into(),
                None => holds(Evidence::path(&reading.path)),
            };
        }
        let history = self.project.history();
        let exact = self
            .readings(claim)
            .find_map(|it| Some((history.deletion(&it.path)?, it)));
        let is_exact = exact.is_some();
        let namesake = self.namesake(claim);
        // "`util.py`" is still true of a file that moved, and "`src/util.py`" is not.
        let has_moved_away = is_exact && (!is_bare(claim) || claim.form == Form::Run);
        if let Some(path) = namesake.filter(|_| !has_moved_away) {
            return holds(Evidence::path(path));
        }
        let (reading, refutation) = match exact.or_else(|| self.deleted_ending(claim)) {
            Some((deletion, reading)) => self.deleted(claim, &deletion, reading, is_exact)?,
            None => self.never_there(claim)?,
        };
        // `src/util` may stand for `src/util.ts`, and `.env` for a copy of `.env.example`.
        let may_be = |path: &str| {
            may_exist(self.project, path)
                || self
                    .project
                    .tree
                    .starting_with(&format!("{path}."))
                    .next()
                    .is_some()
        };
        Reason::MayExist
            .when(may_be(&reading.path) || self.readings(claim).any(|it| may_be(&it.path)))?;
        refutation.into()
    }

    fn is_for_agents(&self, doc: &str) -> bool {
        docs::is_agent_file(doc) || self.project.doc(doc).is_some_and(|it| it.is_imported)
    }

    /// An `@import` counts from its doc's folder, so `@docs/a.md` in `.claude/CLAUDE.md` loads
    /// nothing. That is reported only in hidden folders: elsewhere, as in `web/CLAUDE.md`, such a
    /// path still tells the agent what to read.
    fn import_from_elsewhere(&self, claim: &Claim<Mention>, found: &Reading) -> Option<Refutation> {
        let folder = paths::parent(&claim.doc);
        let is_dead = claim.form == Form::Import
            && docs::follows_imports(&claim.doc)
            && paths::name(folder).starts_with('.')
            && found.base != folder;
        let message = format!("the import `{}` loads nothing", claim.path);
        is_dead.then(|| {
            Refutation::slip(
                message,
                &paths::relative(folder, &found.path),
                Evidence::path(&found.path),
            )
            .label(format!("an import counts from `{folder}/`"))
        })
    }
}

/// Only a name, which may be of a file in any folder.
pub fn is_bare(claim: &Claim<Mention>) -> bool {
    let is_located = matches!(claim.form, Form::Import | Form::Attached)
        || claim.text().starts_with("./") && has_extension(&claim.path);
    !claim.path.trim_end_matches('/').contains('/') && !is_located
}

pub fn is_common(path: &str) -> bool {
    listed(COMMON_STEMS, &paths::stem(path).to_lowercase())
}

/// With a `base`, the path that is meant is suggested, as it would be written from there.
pub fn refutation(
    claim: &Claim<Mention>,
    path: &str,
    absence: &Absence,
    base: Option<&str>,
) -> Refutation {
    let suggestion = absence.meant.as_ref().zip(base).map(|(meant, base)| {
        let is_in_reach = paths::is_within(meant, base) || paths::is_within(&claim.doc, base);
        respelt(claim.text(), if is_in_reach { base } else { "" }, meant)
    });
    let verb = if absence.witness == Witness::History {
        "no longer exists"
    } else {
        "does not exist"
    };
    absence
        .refutation(format!("`{path}` {verb}"))
        .suggest(suggestion)
        .sure_if(absence.is_sure)
}
