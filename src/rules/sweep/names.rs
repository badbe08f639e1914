//! The verdicts on the mentions of names that have gone.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::known::{Known, Telling};
use super::mentions::{Mention, mentions_of};
use crate::base::memo::{Lazy, Memo};
use crate::base::paths;
use crate::code::Word;
use crate::code::symbols::{Hints, Kind};
use crate::code::syntax::Language;
use crate::docs::{self, Claim};
use crate::project::{DocFile, EachDoc, Project, Recalled, Table};
use crate::rules::Judged;
use crate::rules::invocation::{OwnPrograms, Program};
use crate::witness::{OwnNames, Reason, Refutation, Ruling, Verdict, policy};

/// Those of the names that a doc has outside its samples, and all the words to search it for.
type Found = (Vec<String>, Vec<Word>);

/// Where all docs mention names that have gone.
pub struct Names<'a> {
    project: &'a Project,
    known: Known,
    docs: Vec<&'a DocFile>,
    found: Vec<Recalled<Found>>,
    /// The names that some doc has outside its samples.
    described: Table,
}

impl<'a> Names<'a> {
    pub fn new(
        project: &'a Project,
        docs: &[&'a DocFile],
        tellings: &dyn Fn() -> Vec<(usize, Telling)>,
    ) -> Self {
        let known = Known::new(project, tellings);
        let find = |docs: &[&DocFile]| find(project, &known, docs);
        let found = project.recall_each("search for names", docs, find);
        let described = project.table("described names", |rows| {
            // A new doc may describe one.
            project.docs();
            (found.iter().flat_map(Recalled::first)).for_each(|name| rows.mark(name));
        });
        Self {
            project,
            known,
            docs: docs.to_vec(),
            found,
            described,
        }
    }

    pub fn sweep(&self) -> Sweep<'_> {
        Sweep {
            names: self,
            own: OwnNames::new(self.project),
            hints: Lazy::default(),
            programs: Lazy::default(),
            departures: Memo::default(),
        }
    }

    fn found_in(&self, doc: &DocFile) -> &Recalled<Found> {
        &self.found[self.docs.partition_point(|it| it.path < doc.path)]
    }
}

fn find(project: &Project, known: &Known, docs: &[&DocFile]) -> EachDoc<Found> {
    let (own, departures, refuted) = (OwnNames::new(project), Memo::default(), known.gone_words());
    EachDoc::new(docs, |doc| {
        let mut wanted = doc.names();
        wanted.retain(|word| has_left(project, &own, &departures, *word));
        wanted.extend(refuted.iter().filter(|word| doc.has(**word)));
        let mut found = mentions(project, doc, &wanted);
        found.retain(|it| !it.setting.is_in_block || it.setting.is_entry);
        let described = BTreeSet::from_iter(found.into_iter().map(|it| it.span.text));
        (described.into_iter().collect(), wanted)
    })
}

fn has_left(project: &Project, own: &OwnNames, known: &Memo<Word, bool>, word: Word) -> bool {
    let history = project.history();
    let is_gone = || !own.is_held(word) && history.edits_dropping(word).next().is_some();
    history.may_have_dropped(word) && known.get(&word, is_gone)
}

fn mentions(project: &Project, doc: &DocFile, wanted: &[Word]) -> Vec<Claim<Mention>> {
    match wanted {
        [] => Vec::new(),
        _ => super::search(project, doc, wanted, |doc| mentions_of(doc, wanted)),
    }
}

pub struct Sweep<'a> {
    names: &'a Names<'a>,
    own: OwnNames<'a>,
    hints: Lazy<Hints<'a>>,
    programs: Lazy<OwnPrograms<'a>>,
    departures: Memo<Word, bool>,
}

/// What the rules said of names in one doc.
#[derive(Default)]
struct Said<'j> {
    gone: FxHashSet<&'j str>,
    /// It imports them from another library.
    foreign: FxHashSet<&'j str>,
}

impl<'a> Sweep<'a> {
    /// `judged` are the rules' verdicts on the same doc.
    pub fn judged(&self, doc: &DocFile, judged: &[Judged]) -> Vec<Judged> {
        let Names { project, known, .. } = self.names;
        let (_, wanted) = self.names.found_in(doc).value();
        let mut mentions = mentions(project, doc, &wanted);
        mentions.retain(|claim| !known.is_alive(claim.text()));
        let mut said = Said::default();
        for it in judged.iter().filter(|_| !mentions.is_empty()) {
            match &it.verdict {
                Ok(Ruling::Refuted(refutation)) if refutation.is_gone => {
                    said.gone.insert(it.claim.text())
                }
                Err(Reason::AnothersName) if it.rule == "symbol" => {
                    said.foreign.insert(it.claim.text())
                }
                _ => false,
            };
        }
        let judge = |claim| self.judge(doc, &said, claim);
        mentions.into_iter().filter_map(judge).collect()
    }

    fn judge(&self, doc: &DocFile, said: &Said, claim: Claim<Mention>) -> Option<Judged> {
        let (project, name) = (self.names.project, claim.text());
        let has_left = || has_left(project, &self.own, &self.departures, Word::new(name));
        let (rule, mut verdict) = match self.echo(said, &claim) {
            Some(echo) => echo,
            None if !docs::is_distinct(name) || !has_left() => return None,
            None => match self.vanished(doc, &claim) {
                Ok((rule, refutation)) => (rule, refutation.into()),
                Err(reason) => (rule_for(name, Kind::Text), Err(reason)),
            },
        };
        if let Ok(Ruling::Refuted(refutation)) = &mut verdict
            && name.contains('\\')
            && let Some(new) = refutation.mend.text_mut()
        {
            *new = new.replace('_', "\\_");
        }
        let is_renamed = matches!(&verdict, Ok(Ruling::Refuted(it)) if it.mend.text().is_some());
        let is_of_another_script = |user: &Program| matches!(&verdict, Ok(Ruling::Refuted(it)) if !user.may_use(project.code(), it));
        let is_foreign = claim.is_anothers
            || claim.user.as_ref().is_some_and(is_of_another_script)
            || said.foreign.contains(name)
            || claim.user.as_ref().is_some_and(|it| self.is_anothers(it));
        let verdict = policy::is_open_to_proof(claim.framing)
            .and(Reason::AnothersName.when(is_foreign))
            .and(Reason::Example.when(claim.is_printed && !is_renamed))
            .and(verdict);
        Some(Judged::new(project, rule, claim.map(drop), verdict))
    }

    /// The same verdict as a rule gave elsewhere. A plain word, such as the subcommand `serve`,
    /// counts only where the doc that was wrong about it lists it or calls it a command.
    fn echo(&self, said: &Said, claim: &Claim<Mention>) -> Option<(&'static str, Verdict)> {
        let name = claim.text().replace('\\', "");
        let setting = &claim.setting;
        let is_marked =
            setting.is_code || setting.is_entry || name.contains('_') || name.starts_with('-');
        let is_meant = if docs::is_distinct(&name) {
            is_marked
        } else {
            let is_named =
                setting.is_entry && is_marked || setting.is_code && claim.is_called_a_command;
            is_named && said.gone.contains(name.as_str())
        };
        (is_meant && !setting.is_in_path && !claim.is_declared).then_some(())?;
        self.names.known.gone(self.names.project, &name)
    }

    fn vanished(
        &self,
        doc: &DocFile,
        claim: &Claim<Mention>,
    ) -> Result<(&'static str, Refutation), Reason> {
        let (project, own) = (self.names.project, &self.own);
        let name = claim.text();
        let gone = match own.vanished(name, &claim.setting) {
            Err(Reason::NoWitness)
                if claim.setting.is_code && !claim.is_deep_in_a_path || claim.setting.is_entry =>
            {
                let listed = || {
                    own.left_its_list(name, &claim.neighbours)
                        .filter(|_| self.hints().builders(name).is_empty())
                };
                let refutation = own
                    .deleted_folder(name)
                    .or_else(listed)
                    .filter(|_| !claim.is_declared);
                return Ok((
                    rule_for(name, Kind::Text),
                    refutation.ok_or(Reason::NoWitness)?,
                ));
            }
            gone => gone?,
        };
        // A sample that declares a method of a type that it names overrides it. Any other name is
        // the sample's own.
        let is_override = gone.declared.kind == Kind::Member
            && claim.setting.is_called
            && doc.has(gone.declared.owner.as_str());
        // A sample may also be our own header.
        let is_our_header = gone.is_unmistakable() && claim.setting.language == Some(Language::C);
        Reason::AnothersName.when(claim.is_declared && !is_override && !is_our_header)?;
        // A sample also has other programs' keys. Docs describe those that are ours.
        Reason::AnothersName.when(
            gone.may_be_borrowed() && !self.names.described.has(name) && !claim.setting.is_in_path,
        )?;
        // Code also spells the flags that it gives to other programs.
        Reason::AnothersName.when(
            name.starts_with('-')
                && !gone.has_heir()
                && !claim.setting.is_entry
                && claim.user.is_none(),
        )?;
        // The reader's manifest has scripts and services of its own.
        Reason::AnothersName.when(gone.declared.kind == Kind::Entry && claim.is_a_quoted_key)?;
        // A sample's own variable may be called as our parameter was.
        Reason::AnothersName.when(
            gone.declared.kind == Kind::Parameter
                && claim.setting.is_in_block
                && !claim.is_a_label
                && !gone.has_heir(),
        )?;
        Reason::AnothersName.when(gone.is_of_a_workflow() && claim.setting.is_in_block)?;
        Reason::CommonName.when(gone.may_be_a_namesake(doc, &claim.setting))?;
        Reason::MadeAtRunTime.when(gone.may_be_built(project, self.hints(), name))?;
        Ok((
            rule_for(name, gone.declared.kind),
            gone.refutation_in(name, &claim.setting),
        ))
    }

    /// A program whose parser is not understood is still named like one of our files. A hidden
    /// folder of its name holds our settings for another's.
    fn is_anothers(&self, user: &Program) -> bool {
        let project = self.names.project;
        let is_ours = |name: &str| {
            self.own.is_in_a_path(paths::stem(name)) && !project.tree.is_folder(&format!(".{name}"))
        };
        !matches!(user, Program::Named(name) if is_ours(name))
            && !(self.programs.get(|| OwnPrograms::new(project))).contains(user)
    }

    fn hints(&self) -> &Hints<'a> {
        self.hints.get(|| Hints::new(self.names.project.code()))
    }
}

/// The rule under which users know such a finding, and may ignore it.
fn rule_for(name: &str, kind: Kind) -> &'static str {
    match kind {
        _ if name.starts_with('-') => "flag",
        Kind::Variable => "env",
        _ => "symbol",
    }
}
