//! What a change introduced. Nobody is blamed for drift that one of their bases already had.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::outcome::Counts;
use super::{Baseline, Cause, novelty};
use crate::base::order::Order;
use crate::base::{log, parallel};
use crate::context::stored::{self, Comparison, State};
use crate::docs;
use crate::engine::{Checkout, Note, Target, Unread};
use crate::project::Skipped;
use crate::repo::Id;
use crate::rules::Finding;
use crate::settings::{Omissions, Settings, Staleness, UNDOCUMENTED};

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
    /// The findings that were left out because the baseline holds them.
    pub accepted: Vec<Finding>,
    /// How many of the baseline's entries have no finding any more.
    pub prunable: usize,
    /// Where the change starts, if the report is kept to one.
    start: Option<Id>,
}

impl Report {
    pub fn whole(checkout: &Checkout) -> Result<Self> {
        let mut report = Self::unfiltered(checkout)?;
        report.apply_baseline(checkout, Vec::new());
        Ok(report)
    }

    fn unfiltered(checkout: &Checkout) -> Result<Self> {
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
            accepted: Vec::new(),
            prunable: 0,
            start: None,
        })
    }

    /// Only what no base has, each judged with the tip's settings. With no base, all is new.
    pub fn since(tip: &Checkout, bases: &[Id]) -> Result<Self> {
        let mut report = Self::unfiltered(tip)?;
        report.start = bases.last().copied();
        let mut older = Vec::new();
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
                older.append(&mut report.findings);
                report.context.retain(|file| file.state != State::Stale);
                break;
            }
            let base = Checkout::with_settings(
                &tip.repo,
                &tip.cache,
                Target::Commit(id),
                tip.settings.clone(),
            )?;
            older.extend(report.drop_findings_of(&base, tip)?);
            report.drop_staleness_of(&base, tip)?;
        }
        if !older.is_empty() || !report.findings.is_empty() {
            report.apply_baseline(tip, older);
        }
        report.notes = tip.omissions(bases)?;
        // A rename is a finding already.
        let heirs = (report.findings.iter()).flat_map(|it| it.suggestion.iter().chain(&it.guess));
        let heirs: FxHashSet<_> = heirs.collect();
        report.notes.retain(|note| !heirs.contains(&note.claim));
        // Like an unused ignore, that is for a whole check to say.
        report.prunable = 0;
        Ok(report)
    }

    /// The changed lines that made its findings. A whole report has no change, and so none.
    pub fn causes(&self, tip: &Checkout) -> Result<Vec<Cause>> {
        let Some(id) = self.start.filter(|_| !self.findings.is_empty()) else {
            return Ok(Vec::new());
        };
        let settings = tip.settings.clone();
        let base = Checkout::with_settings(&tip.repo, &tip.cache, Target::Commit(id), settings)?;
        tip.causes(&self.findings, &base)
    }

    /// Takes back the findings that the baseline holds, of those that `is_wanted`.
    pub fn reopen(&mut self, is_wanted: impl Fn(&Finding) -> bool) {
        let reopened = self.accepted.extract_if(.., |it| is_wanted(it));
        self.findings.extend(reopened);
        self.findings
            .order_by(|a, b| (&a.doc, a.line, a.column).cmp(&(&b.doc, b.line, b.column)));
    }

    /// An agent acts on its instructions, so no baseline keeps it from hearing that they are false.
    pub fn for_agents(mut self) -> Self {
        self.reopen(|finding| docs::is_agent_file(&finding.doc));
        self
    }

    /// Older findings are served first, so that one more copy of an accepted line is still news.
    fn apply_baseline(&mut self, checkout: &Checkout, mut all: Vec<Finding>) {
        self.older = all.len();
        // A damaged baseline must not switch a strict hook off.
        let baseline = Baseline::of(checkout).unwrap_or_else(|error| {
            log::notice_once(&format!("the baseline was not used: {error:#}"));
            Baseline::default()
        });
        if baseline.is_empty() {
            return;
        }
        all.append(&mut self.findings);
        let matching = baseline.matching(checkout, &all);
        self.prunable = matching.prunable(&self.skipped);
        let mut judged = all.into_iter().zip(matching.are_accepted());
        let older = judged.by_ref().take(self.older);
        self.older = older.filter(|(_, is_accepted)| !is_accepted).count();
        for (finding, is_accepted) in judged {
            match is_accepted {
                true => self.accepted.push(finding),
                false => self.findings.push(finding),
            }
        }
    }

    pub fn is_clean(&self) -> bool {
        self.findings.is_empty() && self.stale().next().is_none()
    }

    /// Is there nothing in it that fails a check or stops a strict hook?
    pub fn passes(&self, settings: &Settings) -> bool {
        let is_stale = self.stale().next().is_some() && settings.context.stale == Staleness::Fail;
        let omits = self.omissions().next().is_some() && settings.undocumented == Omissions::Fail;
        self.findings.is_empty() && !is_stale && !omits
    }

    pub fn omissions(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|it| it.rule == UNDOCUMENTED)
    }

    pub fn stale(&self) -> impl Iterator<Item = &Comparison> {
        self.context
            .iter()
            .filter(|file| file.state == State::Stale)
    }

    /// Takes out the findings that are not new since the base, and returns them.
    fn drop_findings_of(&mut self, base: &Checkout, tip: &Checkout) -> Result<Vec<Finding>> {
        if self.findings.is_empty() {
            return Ok(Vec::new());
        }
        let old = base.checked()?.findings;
        let mut are_new = novelty::are_new(&self.findings, tip, &old, base)?.into_iter();
        let older = self
            .findings
            .extract_if(.., |_| are_new.next() != Some(true));
        Ok(older.collect())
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
