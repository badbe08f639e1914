//! What each git hook reads, and what it says.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::{Stage, push};
use crate::affected::{self, Passage, Work};
use crate::base::text::counted;
use crate::base::{disk, log, text};
use crate::engine::Report;
use crate::engine::Session;
use crate::engine::{Checkout, Identity, Target};
use crate::repo::Id;
use crate::report::{self, human, invocation};
use crate::settings::{self, Settings};

#[derive(Default)]
pub struct Verdict {
    pub text: String,
    pub blocks: bool,
}

pub fn run(session: &Session, stage: Stage, remote: Option<&str>) -> Result<Verdict> {
    let repo = &session.repo;
    let mut hook = Hook {
        session,
        stage,
        verdict: Verdict::default(),
        said: FxHashSet::default(),
        noted: FxHashSet::default(),
        passages: FxHashSet::default(),
        older: 0,
    };
    match stage {
        // A rebase replays commits whose findings were reported when they were made.
        Stage::PostCommit | Stage::PreCommit if repo.is_rebasing() => {}
        Stage::PostCommit => {
            if let Some(head) = repo.head().and_then(|id| repo.commit(id)) {
                hook.judge(Target::Commit(head.id), &head.parents, None)?;
            }
        }
        Stage::PreCommit => {
            let bases: Vec<_> = repo.head().into_iter().chain(repo.merge_heads()).collect();
            hook.judge(Target::Index, &bases, None)?;
        }
        Stage::PrePush => {
            let push = push::pushed(repo, remote)?;
            for pushed in push.judged {
                let name = Some(pushed.name.as_str())
                    .filter(|_| repo.head() != Some(pushed.tip) || !hook.said.is_empty());
                hook.judge(Target::Commit(pushed.tip), &pushed.bases, name)?;
            }
            if let Some(first) = push.left_out.first() {
                hook.verdict.text += &human::note(&format!(
                    "{} refs were checked, and {} older ones such as {first} were not; `truedoc check --rev` checks one",
                    push::MAX_TIPS,
                    push.left_out.len(),
                ));
            }
            if hook.older > 0 {
                let older = counted(hook.older, "older finding");
                hook.verdict.text += &human::note(&format!(
                    "{older} not shown; `{}` lists everything",
                    invocation("check")
                ));
            }
        }
    }
    if hook.verdict.blocks {
        hook.verdict.text += &human::note(&format!(
            "stopped, because {} says `strict = true`",
            settings::FILE
        ));
    }
    Ok(hook.verdict)
}

struct Hook<'a> {
    session: &'a Session,
    stage: Stage,
    verdict: Verdict,
    /// Several pushed refs may share a finding, which is said once.
    said: FxHashSet<Identity>,
    noted: FxHashSet<String>,
    passages: FxHashSet<(String, Vec<u64>)>,
    older: usize,
}

impl Hook<'_> {
    fn judge(&mut self, target: Target, bases: &[Id], name: Option<&str>) -> Result<()> {
        let Session { repo, cache } = self.session;
        let may_block = self.stage != Stage::PostCommit;
        let mut tip = Checkout::with_settings(repo, cache, target, Settings::default())?;
        tip.settings = match self.settings_for(&tip) {
            Ok(settings) => settings,
            Err(error) => {
                log::notice(&format!("{error:#}"));
                // Broken settings still block if a base was strict, or a typo would switch that
                // off.
                let was_strict = |id: &Id| {
                    self.session
                        .checkout(Target::Commit(*id))
                        .is_ok_and(|base| base.settings.strict)
                };
                self.verdict.blocks |= may_block && bases.iter().any(was_strict);
                return Ok(());
            }
        };
        let mut report = Report::since(&tip, bases)?;
        self.verdict.blocks |= may_block && tip.settings.strict && !report.passes(&tip.settings);

        let passages = self.unsaid_passages(&tip, bases, &report);
        let identities = Identity::of_all(&report.findings);
        let mut is_unsaid = identities.iter().map(|it| !self.said.contains(it));
        report.findings.retain(|_| is_unsaid.next() == Some(true));
        report
            .notes
            .retain(|it| self.noted.insert(it.claim.clone()));
        if report.is_clean() && report.notes.is_empty() && passages.is_empty() {
            return Ok(());
        }
        self.verdict
            .text
            .extend(name.map(|name| human::note(&format!("in {name}:"))));
        self.verdict.text += &human::brief(&report, &tip, self.said.len());
        self.verdict.text += &report::passages(&passages, &tip);
        self.said.extend(identities);
        self.older = self.older.max(report.older);
        Ok(())
    }

    /// They are only advice, so where they cannot be found there are none.
    fn unsaid_passages(&mut self, tip: &Checkout, bases: &[Id], report: &Report) -> Vec<Passage> {
        let find = || {
            let project = tip.project().ok()?;
            let work = Work::since(project, bases).ok()?;
            Some(affected::passages(project, &work, |_| true))
        };
        let is_asked = tip.settings.affected.git_hooks;
        let mut passages = is_asked.then(find).flatten().unwrap_or_default();
        passages.retain(|it| {
            !it.has_one_of(&report.findings)
                && (self.passages).insert((it.doc.clone(), it.fingerprints.clone()))
        });
        passages
    }

    /// The tip's settings. Without any, a settings file that was never committed counts.
    fn settings_for(&self, tip: &Checkout) -> Result<Settings> {
        if let Some(settings) = tip.own_settings()? {
            return Ok(settings);
        }
        let repo = &self.session.repo;
        let Ok(root) = repo.root() else {
            return Ok(Settings::default());
        };
        let is_committed = || {
            repo.head()
                .and_then(|id| {
                    repo.find(&self.session.cache, repo.commit(id)?.tree, settings::FILE)
                })
                .is_some()
        };
        let bytes = disk::read(&disk::inside(root, settings::FILE)?)?.filter(|_| !is_committed());
        Settings::parse(
            &bytes
                .and_then(|bytes| text::decode(&bytes))
                .unwrap_or_default(),
        )
    }
}
