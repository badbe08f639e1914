//! What a change introduced. Nobody is blamed for drift that one of their bases already had.

use anyhow::Result;

use super::novelty;
use crate::base::{log, parallel};
use crate::context::stored::{self, Comparison, State};
use crate::engine::{Checkout, Note, Target, Unread};
use crate::project::Skipped;
use crate::repo::Id;
use crate::rules::{Counts, Finding};
use crate::settings::{Settings, Staleness};

/// What there is to say about a checkout.
pub struct Report {
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    pub context: Vec<Comparison>,
    pub skipped: Vec<Skipped>,
    pub unread: Vec<Unread>,
    pub counts: Counts,
    /// How many findings were left out because a base has them too.
    pub older: usize,
}

impl Report {
    pub fn whole(checkout: &Checkout) -> Result<Self> {
        let (checked, context) = parallel::join(|| checkout.checked(), || checkout.comparisons());
        let checked = checked?;
        Ok(Self {
            findings: checked.findings,
            notes: checked.notes,
            context: context?,
            skipped: checked.skipped,
            unread: checked.unread,
            counts: checked.counts,
            older: 0,
        })
    }

    /// Only what no base has, each judged with the tip's settings. With no base, all is new.
    pub fn since(tip: &Checkout, bases: &[Id]) -> Result<Self> {
        let mut report = Self::whole(tip)?;
        let all = report.findings.len();
        // An unused ignore is tidying, for which nobody is stopped in their work.
        report.notes.clear();
        for &id in bases {
            if report.is_clean() {
                break;
            }
            if tip.repo.commit(id).is_none() {
                log::notice(&format!(
                    "this shallow clone lacks {}, so what is new cannot be told; `truedoc check` shows everything",
                    id.short()
                ));
                report.findings.clear();
                report.context.retain(|file| file.state != State::Stale);
                break;
            }
            let base = Checkout::with_settings(
                &tip.repo,
                &tip.cache,
                Target::Commit(id),
                tip.settings.clone(),
            )?;
            report.drop_findings_of(&base, tip)?;
            report.drop_staleness_of(&base, tip)?;
        }
        report.older = all - report.findings.len();
        Ok(report)
    }

    pub fn is_clean(&self) -> bool {
        self.findings.is_empty() && self.stale().next().is_none()
    }

    /// Is there nothing in it that fails a check or stops a strict hook?
    pub fn passes(&self, settings: &Settings) -> bool {
        self.is_clean() || self.findings.is_empty() && settings.context.stale == Staleness::Warn
    }

    pub fn stale(&self) -> impl Iterator<Item = &Comparison> {
        self.context
            .iter()
            .filter(|file| file.state == State::Stale)
    }

    fn drop_findings_of(&mut self, base: &Checkout, tip: &Checkout) -> Result<()> {
        if !self.findings.is_empty() {
            let old = base.checked()?.findings;
            let mut are_new = novelty::are_new(&self.findings, tip, &old, base)?.into_iter();
            self.findings.retain(|_| are_new.next() == Some(true));
        }
        Ok(())
    }

    /// A stale file is news only if the change itself altered the context.
    fn drop_staleness_of(&mut self, base: &Checkout, tip: &Checkout) -> Result<()> {
        let mut kept = Vec::new();
        for comparison in std::mem::take(&mut self.context) {
            let file = comparison.file;
            let is_old = comparison.state == State::Stale
                && matches!((base.fresh(file)?, tip.fresh(file)?), (Some(old), Some(new)) if stored::same_facts(file, &old, &new));
            kept.extend((!is_old).then_some(comparison));
        }
        self.context = kept;
        Ok(())
    }
}
