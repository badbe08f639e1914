//! What is being checked (a commit, the index or the work tree) and the results for it.
//! A commit's results are cached whole, so asking again costs no more than finding them.

use std::hash::Hash;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::outcome::{Counts, outcomes};
use super::{Baseline, Note, Selection, Unread, notes, unread};
use crate::base::{log, paths, secrets};
use crate::cache::{self, Cache, Key};
use crate::context::ContextFile;
use crate::context::profile::config::{self, Config};
use crate::context::stored::Comparison;
use crate::project::{DocFile, Project, Skipped};
use crate::repo::{Commit, File, FileKind, Id, Repo, Snapshot, Unreadable};
use crate::rules::{self, Finding};
use crate::settings::{self, Settings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Commit(Id),
    Index,
    WorkTree,
}

#[derive(Serialize, Deserialize)]
pub struct Checked {
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    pub skipped: Vec<Skipped>,
    pub unread: Vec<Unread>,
    pub counts: Counts,
}

impl Checked {
    fn of(project: &Project, selection: &Selection) -> Self {
        let outcomes = outcomes(project);
        let mut notes = notes::unused_ignores(project, &outcomes);
        notes.retain(|note| selection.has_doc(&note.doc) && selection.has_rule(&note.rule));
        let is_selected = |doc: &&DocFile| selection.has_doc(&doc.path);
        let (mut findings, mut counts) = (Vec::new(), Counts::default());
        counts.docs = project.docs().iter().filter(is_selected).count();
        for (_, outcome) in (project.docs().iter().zip(outcomes)).filter(|it| is_selected(&it.0)) {
            counts.add(&outcome, selection);
            findings.extend(outcome.findings);
        }
        findings.retain(|it| selection.has_rule(&it.rule));
        let mut skipped = project.skipped();
        skipped.retain(|file| selection.has_doc(&file.path));
        Self {
            findings,
            notes,
            skipped,
            unread: project.recall("unread", selection, || unread::find(project, selection)),
            counts,
        }
    }
}

pub struct Checkout {
    pub repo: Repo,
    pub cache: Cache,
    pub settings: Settings,
    pub target: Target,
    pub selection: Selection,
    pub heeds_baseline: bool,
    commit: Option<Commit>,
    tree: OnceLock<Result<Snapshot, String>>,
    project: OnceLock<Project>,
    tracked: OnceLock<Project>,
    excerpts: Mutex<FxHashMap<String, secrets::Excerpts>>,
}

impl Checkout {
    /// Opens a target with the settings that it holds.
    pub fn open(repo: &Repo, cache: &Cache, target: Target) -> Result<Self> {
        let mut checkout = Self::with_settings(repo, cache, target, Settings::default())?;
        checkout.settings = checkout.own_settings()?.unwrap_or_default();
        Ok(checkout)
    }

    pub fn with_settings(
        repo: &Repo,
        cache: &Cache,
        target: Target,
        settings: Settings,
    ) -> Result<Self> {
        let commit = match target {
            Target::Commit(id) => Some(
                repo.commit(id)
                    .with_context(|| format!("this clone lacks the commit {id}"))?,
            ),
            Target::Index | Target::WorkTree => None,
        };
        let (repo, cache) = (repo.clone(), cache.clone());
        Ok(Self {
            repo,
            cache,
            settings,
            target,
            selection: Selection::default(),
            heeds_baseline: true,
            commit,
            tree: OnceLock::new(),
            project: OnceLock::new(),
            tracked: OnceLock::new(),
            excerpts: Mutex::default(),
        })
    }

    /// The work tree as it would be if these files were saved. Settings that do not parse are
    /// being typed, and the saved ones stand in for them.
    pub fn with_unsaved<'a>(
        &self,
        contents: impl Iterator<Item = (&'a str, Vec<u8>)>,
        cache: &Cache,
    ) -> Result<Self> {
        let settings = self.settings.clone();
        let mut checkout = Self::with_settings(&self.repo, cache, Target::WorkTree, settings)?;
        checkout.tree = OnceLock::from(Ok(self.tree()?.with_contents(contents)));
        let unsaved = checkout.read(settings::FILE)?.and_then(Result::ok);
        let unsaved = unsaved.filter(|text| *text != self.settings.source);
        if let Some(Ok(settings)) = unsaved.as_deref().map(Settings::parse) {
            checkout.settings = settings;
        }
        Ok(checkout)
    }

    /// The settings in the target, if it has any.
    pub fn own_settings(&self) -> Result<Option<Settings>> {
        let text = self
            .read(settings::FILE)?
            .transpose()
            .map_err(|why| anyhow!("cannot read {}: {why}", settings::FILE))?;
        text.as_deref().map(Settings::parse).transpose()
    }

    pub fn tree(&self) -> Result<&Snapshot> {
        let (repo, cache) = (&self.repo, &self.cache);
        let take = || match self.target {
            Target::Commit(id) => Snapshot::of_commit(repo, cache, id),
            Target::Index => Snapshot::of_index(repo, cache),
            Target::WorkTree => {
                let wanted = [
                    counted_untracked(),
                    vec![crate::docs::PERSONAL_INSTRUCTIONS],
                ]
                .concat();
                Snapshot::of_work_tree(repo, cache, &wanted)
            }
        };
        let tree = self
            .tree
            .get_or_init(|| take().map_err(|error| format!("{error:#}")));
        tree.as_ref().map_err(|message| anyhow!("{message}"))
    }

    pub fn project(&self) -> Result<&Project> {
        let tree = self.tree()?;
        Ok(self.project.get_or_init(|| {
            Project::new(
                tree.clone(),
                self.settings.clone(),
                self.cache.clone(),
                rules::claims,
            )
        }))
    }

    /// The project without its untracked files, which must not leak into the context.
    pub fn tracked_project(&self) -> Result<&Project> {
        if self.left_out()?.is_empty() {
            return self.project();
        }
        let (tree, counted) = (self.tree()?, counted_untracked());
        Ok(self.tracked.get_or_init(|| {
            let tree = tree.filtered(|file| file.tracked || counted.contains(&file.path.as_str()));
            Project::new(
                tree,
                self.settings.clone(),
                self.cache.clone(),
                rules::claims,
            )
        }))
    }

    /// The untracked files that the context leaves out.
    pub fn left_out(&self) -> Result<Vec<&File>> {
        let counted = counted_untracked();
        let files = self.tree()?.files().iter();
        Ok(files
            .filter(|file| !file.tracked && !counted.contains(&file.path.as_str()))
            .collect())
    }

    pub fn checked(&self) -> Result<Checked> {
        let selection = &self.selection;
        self.remember("findings", selection, || {
            let project = self.project()?;
            Ok(project.recall("sum of verdicts", selection, || {
                Checked::of(project, selection)
            }))
        })
    }

    /// A context file as it would be written afresh.
    pub fn fresh(&self, file: ContextFile) -> Result<Option<String>> {
        self.remember_context("context file", file, |period| {
            Ok(file.render(self.tracked_project()?, period))
        })
    }

    /// The stored text of a context file. One that cannot be read is not ours, and counts as empty.
    pub fn stored(&self, file: ContextFile) -> Result<Option<String>> {
        Ok(self.read(file.path())?.map(Result::unwrap_or_default))
    }

    /// The state of each context file that the project keeps.
    pub fn comparisons(&self) -> Result<Vec<Comparison>> {
        // `--no-context` changes the settings but not their text, which is the cache's key.
        if ContextFile::kept(&self.settings).next().is_none() {
            return Ok(Vec::new());
        }
        self.remember_context("context state", (), |_| {
            let compare = |file| Comparison::new(file, self.stored(file)?, || self.fresh(file));
            ContextFile::kept(&self.settings).map(compare).collect()
        })
    }

    /// One line of a file, to show beside a finding, with its secrets masked.
    pub fn line(&self, path: &str, number: u32) -> Option<String> {
        if secrets::is_private_file(paths::name(path)) {
            return None;
        }
        let find = || {
            let mut files = self.excerpts.lock().unwrap_or_else(PoisonError::into_inner);
            if !files.contains_key(path) {
                let text = self.read(path)?.and_then(Result::ok);
                files.extend(text.map(|text| (path.to_owned(), secrets::Excerpts::of(text))));
            }
            Ok(files.get(path).and_then(|file| file.line(number)))
        };
        self.remember("excerpt", (path, number), find)
            .ok()
            .flatten()
    }

    /// A file's text. From a commit, this needs no listing unless a symlink is in the way.
    pub(super) fn read(&self, path: &str) -> Result<Option<Result<String, Unreadable>>> {
        if let Some(commit) = &self.commit {
            match self.repo.find(&self.cache, commit.tree, path) {
                None => return Ok(None),
                Some(file) if file.kind == FileKind::Regular => {
                    return Ok(Some(self.repo.text(file.id())));
                }
                Some(_) => {}
            }
        }
        let tree = self.tree()?;
        Ok(tree
            .real_file(path)
            .or(tree.file(path))
            .map(|file| tree.text(file)))
    }

    /// `.changelog.yaml` says whether a context may be reused, and for how long.
    fn remember_context<T: Serialize + DeserializeOwned>(
        &self,
        table: &str,
        part: impl Hash,
        work: impl FnOnce(Option<u128>) -> Result<T>,
    ) -> Result<T> {
        let text = self
            .read(config::FILE)?
            .and_then(Result::ok)
            .unwrap_or_default();
        match Config::parse(&text).cache_period(std::time::SystemTime::now()) {
            Some(period) => self.remember(table, (part, period), || work(Some(period))),
            None => work(None),
        }
    }

    pub(super) fn remember<T: Serialize + DeserializeOwned>(
        &self,
        table: &str,
        part: impl Hash,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Target::Commit(id) = self.target else {
            return work();
        };
        let key = Key::new(table, (id, part, &self.settings.source, self.repo.extent()));
        if let Some(known) = self.cache.get(key).and_then(|bytes| cache::decode(&bytes)) {
            log::tally(table, 1, 0);
            return Ok(known);
        }
        let value = work()?;
        log::tally(table, 0, 1);
        self.cache.put(key, cache::encode(&value));
        Ok(value)
    }
}

/// Settings, the baseline and the stored context count whether they are tracked or not.
fn counted_untracked() -> Vec<&'static str> {
    let stored = ContextFile::ALL.map(ContextFile::path);
    [
        settings::FILE,
        Baseline::FILE,
        config::FILE,
        crate::context::MERGE_RULES,
    ]
    .into_iter()
    .chain(stored)
    .collect()
}
