//! Every mention of a name that has gone: in prose, headings, tables, samples and pasted help.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::base::paths;
use crate::base::phrases::phrases;
use crate::code::Word;
use crate::code::symbols::{Kind, Symbols};
use crate::code::syntax::Language;
use crate::docs::{self, Claim, Doc, List, Place, Setting};
use crate::project::Project;
use crate::rules::invocation::{OwnPrograms, Program};
use crate::rules::{Judged, flag, symbol};
use crate::witness::{OwnNames, Reason, Refutation, Ruling, Verdict, policy};

#[derive(Serialize, Deserialize)]
struct Mention {
    setting: Setting,
    /// It is a part of a web address, or another tool's subcommand.
    is_anothers: bool,
    /// It is in what a program printed, and is no entry of its help.
    is_printed: bool,
    is_a_quoted_key: bool,
    /// In a sample, it stands where an argument's label does.
    is_a_label: bool,
    /// The doc's own samples declare it.
    is_declared: bool,
    /// The words next to it call it a command, a script or the like.
    is_called_a_command: bool,
    /// Other folders stand before it, and not just the slash of a command, or it is a file's stem.
    is_deep_in_a_path: bool,
    /// The program that a flag is given to.
    user: Option<Program>,
    /// Some of the names that are listed with it.
    neighbours: Vec<Word>,
}

/// What the rules have found out about names.
#[derive(Default)]
struct Known<'j> {
    /// The names that a rule knows to be gone, and its first refutation of each.
    gone: FxHashMap<&'j str, (&'static str, &'j Refutation)>,
    /// The docs in which it refuted each.
    refuted_in: FxHashSet<(&'j str, &'j str)>,
    /// The names that an extractor finds, or that the code may make.
    alive: FxHashSet<&'j str>,
    /// The names that each doc imports from another library.
    foreign: FxHashSet<(&'j str, &'j str)>,
}

impl<'j> Known<'j> {
    fn new(judged: &'j [Judged]) -> Self {
        let mut known = Self::default();
        for it in judged {
            let name = it.claim.text();
            match &it.verdict {
                Ok(Ruling::Refuted(refutation)) if refutation.is_gone => {
                    known.gone.entry(name).or_insert((it.rule, refutation));
                    known.refuted_in.insert((name, &it.claim.doc));
                }
                // That rule takes a test's use of a name for life.
                Ok(Ruling::Holds(_)) if it.rule == "symbol" => {}
                Ok(Ruling::Holds(_)) | Err(Reason::MadeAtRunTime | Reason::ReadElsewhere) => {
                    _ = known.alive.insert(name)
                }
                Err(Reason::AnothersName) if it.rule == "symbol" => {
                    _ = known.foreign.insert((name, &it.claim.doc))
                }
                _ => {}
            }
        }
        known
    }

    /// The same verdict as a rule gave elsewhere. A plain word, such as the subcommand `serve`,
    /// counts only where the doc that was wrong about it lists it or calls it a command.
    fn echo(&self, claim: &Claim<Mention>) -> Option<(&'static str, Verdict)> {
        let name = claim.text().replace('\\', "");
        let (rule, refutation) = *self.gone.get(name.as_str())?;
        let setting = &claim.setting;
        let is_marked =
            setting.is_code || setting.is_entry || name.contains('_') || name.starts_with('-');
        let is_meant = if docs::is_distinct(&name) {
            is_marked
        } else {
            let is_named =
                setting.is_entry && is_marked || setting.is_code && claim.is_called_a_command;
            is_named && self.refuted_in.contains(&(name.as_str(), &claim.doc))
        };
        (is_meant && !setting.is_in_path && !claim.is_declared)
            .then(|| (rule, refutation.clone().if_mentioned_before().into()))
    }
}

pub fn names(project: &Project, judged: &[Judged]) -> Vec<Judged> {
    let (known, own) = (Known::new(judged), OwnNames::new(project));
    let mut has_left = FxHashMap::default();
    let mut refuted: Vec<_> = known.gone.keys().map(|name| Word::new(name)).collect();
    refuted.sort_unstable();
    let mut mentions = Vec::new();
    for doc in project.docs() {
        let mut wanted = doc.names();
        wanted.retain(|word| {
            let was_dropped = || project.history().edits_dropping(*word).next().is_some();
            *has_left.entry(*word).or_insert_with(|| {
                project.history().may_have_dropped(*word) && !own.is_held(*word) && was_dropped()
            })
        });
        wanted.extend(refuted.iter().filter(|word| doc.has(**word)));
        if !wanted.is_empty() {
            mentions.extend(super::search(project, &doc.path, &wanted, |doc| {
                mentions_of(doc, &wanted)
            }));
        }
    }
    mentions.retain(|claim| !known.alive.contains(claim.text()));
    let hints = Symbols::new(project.code()).hints(mentions.iter().map(Claim::text));
    let described: FxHashSet<_> = mentions
        .iter()
        .filter(|it| !it.setting.is_in_block || it.setting.is_entry)
        .map(|it| it.text().to_owned())
        .collect();
    let vanished = |claim: &Claim<Mention>| {
        let name = claim.text();
        let gone = match own.vanished(name, &claim.setting) {
            Err(Reason::NoWitness)
                if claim.setting.is_code && !claim.is_deep_in_a_path || claim.setting.is_entry =>
            {
                let listed = || {
                    own.left_its_list(name, &claim.neighbours)
                        .filter(|_| hints.builders(name).is_empty())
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
        let doc = project.doc(&claim.doc);
        // A sample that declares a method of a type that it names overrides it. Any other name is
        // the sample's own.
        let is_override = gone.declared.kind == Kind::Member
            && claim.setting.is_called
            && doc.is_some_and(|doc| doc.has(gone.declared.owner.as_str()));
        // A sample may also be our own header.
        let is_our_header = gone.is_unmistakable() && claim.setting.language == Some(Language::C);
        Reason::AnothersName.when(claim.is_declared && !is_override && !is_our_header)?;
        // A sample also has other programs' keys. Docs describe those that are ours.
        Reason::AnothersName.when(
            gone.may_be_borrowed() && !described.contains(name) && !claim.setting.is_in_path,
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
        Reason::CommonName
            .when(doc.is_some_and(|doc| gone.may_be_a_namesake(doc, &claim.setting)))?;
        Reason::MadeAtRunTime.when(gone.may_be_built(project, &hints, name))?;
        Ok((
            rule_for(name, gone.declared.kind),
            gone.refutation_in(name, &claim.setting),
        ))
    };
    let programs = OnceCell::new();
    // A program whose parser is not understood is still named like one of our files. A hidden
    // folder of its name holds our settings for another's.
    let is_anothers = |user: &Program| {
        let is_named_so = matches!(user, Program::Named(name) if own.is_in_a_path(paths::stem(name)) && !project.tree.is_folder(&format!(".{name}")));
        !is_named_so
            && !programs
                .get_or_init(|| OwnPrograms::new(project))
                .contains(user)
    };
    let judge = |claim: Claim<Mention>| {
        let name = claim.text();
        let (rule, mut verdict) = match known.echo(&claim) {
            Some(echo) => echo,
            None if !docs::is_distinct(name) || has_left.get(&Word::new(name)) != Some(&true) => {
                return None;
            }
            None => match vanished(&claim) {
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
            || known.foreign.contains(&(name, &claim.doc))
            || claim.user.as_ref().is_some_and(is_anothers);
        let verdict = policy::is_open_to_proof(claim.framing)
            .and(Reason::AnothersName.when(is_foreign))
            .and(Reason::Example.when(claim.is_printed && !is_renamed))
            .and(verdict);
        Some(Judged::new(project, rule, claim.map(drop), verdict))
    };
    mentions.into_iter().filter_map(judge).collect()
}

/// The rule under which users know such a finding, and may ignore it.
fn rule_for(name: &str, kind: Kind) -> &'static str {
    match kind {
        _ if name.starts_with('-') => "flag",
        Kind::Variable => "env",
        _ => "symbol",
    }
}

fn mentions_of(doc: &Doc, wanted: &[Word]) -> Vec<Claim<Mention>> {
    let wanted: FxHashSet<_> = wanted.iter().collect();
    let (declared, lists) = (symbol::declared_by_samples(doc), doc.lists());
    let mention = |place: &Place| {
        let sentence = doc.sentence(place);
        let (before, after) = (
            doc.slice(&(sentence.start..place.start)),
            doc.slice(&(place.end..sentence.end)),
        );
        let address = before
            .rsplit([' ', '\n', '(', '"', '`'])
            .next()
            .and_then(|word| word.split_once("://"));
        let is_remote = address.is_some_and(|(_, rest)| {
            rest.split('/')
                .next()
                .is_some_and(|host| host.contains('.') && !host.starts_with("127."))
        });
        let labels = phrases!(
            "command commands subcommand subcommands script scripts target targets task tasks recipe recipes"
        );
        let setting = doc.setting(place);
        let is_printed = !setting.is_entry
            && !doc.slice(place).starts_with('-')
            && !before.starts_with(['$', '%', '>', '❯'])
            && doc
                .block_at(place.start)
                .is_some_and(|block| doc.is_output(block));
        Mention {
            is_anothers: is_remote || flag::follows_a_tool(doc, place),
            is_printed,
            is_a_quoted_key: setting.is_in_block && after.starts_with("\":"),
            is_a_label: after
                .trim_start_matches(['"', '\'', ' ', '?'])
                .starts_with([':', '=']),
            neighbours: neighbours(doc, &lists, place),
            is_declared: declared.contains(doc.slice(place))
                || setting.is_in_block && before.trim() == "function",
            user: Some(place)
                .filter(|place| doc.slice(place).starts_with('-'))
                .and_then(|place| flag::user_at(doc, place)),
            is_deep_in_a_path: before.ends_with('/')
                && !before.ends_with("`/")
                && !before.ends_with(" /")
                || setting.is_in_path && after.starts_with('.'),
            is_called_a_command: labels.start(after) || labels.end(before),
            setting,
        }
    };
    let mut places =
        doc.names(|name| wanted.contains(&Word::new(name)) && !docs::is_placeholder(name));
    // `<packageName>` is a blank to fill in, and `<Package>` a component.
    places.retain(|place| {
        let (before, after) = (&doc.text[..place.start], &doc.text[place.end..]);
        let is_blank = before.ends_with('<')
            && after.starts_with('>')
            && doc.slice(place).starts_with(char::is_lowercase);
        let is_slot = before.ends_with('{')
            && after
                .strip_prefix('}')
                .is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let is_key = after.trim_start_matches(['"', ' ']).starts_with([':', '=']);
        !is_blank && !is_slot && (is_key || !doc.is_sample())
    });
    places
        .iter()
        .map(|place| doc.claim(place, mention(place)))
        .collect()
}

/// The nearest of the other names in its list, if a place is an entry or in a run of code spans.
fn neighbours(doc: &Doc, lists: &[Option<List>], place: &Place) -> Vec<Word> {
    const REACH: usize = 6;
    const MOST_BLOCKS: usize = 200;
    let at = doc
        .blocks
        .partition_point(|it| it.place.start <= place.start)
        .saturating_sub(1);
    let entry = |at: usize| doc.entry(&doc.blocks[at]);
    let places: Vec<_> = match doc
        .literal_at(place.start)
        .and_then(|it| doc.list_in_sentence(it))
    {
        Some(list) => {
            let spans = doc.literals_in(&doc.blocks[at].place).iter();
            spans
                .filter(|it| doc.list_in_sentence(it) == Some(list))
                .take(2 * REACH)
                .cloned()
                .collect()
        }
        None if lists[at].is_some() && entry(at).is_some_and(|it| it.contains(&place.start)) => {
            let is_beside = |other: &usize| lists[*other] == lists[at];
            let before = (0..at)
                .rev()
                .take(MOST_BLOCKS)
                .filter(is_beside)
                .take(REACH);
            let after = (at + 1..lists.len())
                .take(MOST_BLOCKS)
                .filter(is_beside)
                .take(REACH);
            before.chain(after).filter_map(entry).collect()
        }
        None => Vec::new(),
    };
    let names = places
        .iter()
        .filter(|it| !it.contains(&place.start))
        .filter_map(|it| docs::name_tokens(doc.slice(it)).find(|it| docs::is_distinct(it)));
    names.map(Word::new).collect()
}
