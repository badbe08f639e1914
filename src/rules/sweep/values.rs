//! Every place at which a doc still gives a key the value that a commit swapped for another.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::paths::{self, Role};
use crate::base::phrases::phrases;
use crate::cache::Key;
use crate::code::{SourceFile, Word, words};
use crate::docs::{Claim, Doc};
use crate::history::{self, Edit, Swap};
use crate::project::Project;
use crate::rules::Judged;
use crate::witness::swapped::{Keys, is_version};
use crate::witness::{Evidence, Reason, Refutation, Ruling, Verdict, policy};

/// The word by which a doc's vocabulary has the value.
fn word_of(value: &str) -> Option<Word> {
    if history::is_value(value) {
        Some(Word::exact(value))
    } else {
        words(value).last()
    }
}

pub fn values(project: &Project, judged: &[Judged]) -> Vec<Judged> {
    let docs = project.docs();
    let mut swaps: Vec<_> = project
        .history()
        .swaps()
        .filter_map(|(swap, edit)| Some((word_of(swap.old())?, swap, edit)))
        .collect();
    let mut seen = FxHashSet::default();
    swaps.retain(|(_, swap, _)| seen.insert((swap.line.clone(), swap.owner.clone())));
    let wanted: Vec<_> = swaps.iter().map(|(word, ..)| *word).collect();
    let holders = words::index(docs.iter().map(|doc| doc.vocabulary()), &wanted);
    swaps.retain(|(word, ..)| !holders[word].is_empty());
    let keys: Vec<_> = swaps.iter().map(|(_, swap, _)| Keys::of(swap)).collect();
    let mut candidates = vec![Vec::new(); docs.len()];
    for (index, (word, ..)) in swaps.iter().enumerate() {
        for &doc in holders[word]
            .iter()
            .filter(|doc| keys[index].may_be_in(|word| docs[**doc].has(word)))
        {
            candidates[doc].push(index);
        }
    }

    // A rule that compares values knows better. To `symbol`, `true` is just a word of the code.
    let held = judged
        .iter()
        .filter(|it| it.rule != "symbol" && matches!(it.verdict, Ok(Ruling::Holds(_))));
    let held: FxHashSet<_> = held.map(Judged::place).collect();
    let mut verdicts = FxHashMap::default();
    let mut found = Vec::new();
    for (doc, indexes) in docs
        .iter()
        .zip(candidates)
        .filter(|(_, indexes)| !indexes.is_empty())
    {
        let asked: Vec<_> = indexes.iter().map(|index| &swaps[*index].1).collect();
        let search = |doc: &Doc| {
            let stale = indexes.iter().zip(0..).flat_map(|(index, number)| {
                let places = keys[*index].stale_places(doc, &swaps[*index].1);
                places
                    .into_iter()
                    .map(move |place| doc.claim(&place, number))
            });
            stale.collect::<Vec<Claim<usize>>>()
        };
        for claim in super::search(project, &doc.path, &asked, search) {
            let index = indexes[claim.what];
            let (_, swap, edit) = &swaps[index];
            if !held.contains(&(&claim.doc, claim.span.line, claim.span.column)) {
                let verdict = verdicts.entry(index).or_insert_with(|| {
                    judge(
                        project,
                        swap,
                        &keys[index],
                        &edit().ok_or(Reason::Unreadable)?,
                    )
                });
                let is_anothers =
                    edit().is_some_and(|edit| has_its_own(project, &doc.path, &edit.path));
                let verdict = policy::is_open_to_proof(claim.framing)
                    .and(Reason::Partial.when(is_anothers))
                    .and(verdict.clone());
                found.push(Judged::new(
                    project,
                    rule_for(swap),
                    claim.map(drop),
                    verdict,
                ));
            }
        }
    }
    found
}

/// Has the doc a file of that name nearer to it than the one that changed?
fn has_its_own(project: &Project, doc: &str, changed: &str) -> bool {
    let mut nearer = paths::ancestors(doc).take_while(|folder| !paths::is_within(changed, folder));
    nearer.any(|folder| {
        paths::join(folder, paths::name(changed)).is_some_and(|twin| project.tree.contains(&twin))
    })
}

fn judge(project: &Project, swap: &Swap, keys: &Keys, edit: &Edit) -> Verdict {
    let file = project.tree.file(&edit.path).ok_or(Reason::MayHaveMoved)?;
    // The line may have changed again since, or have a twin that did not change.
    let now: Vec<(String, u32)> =
        project
            .cache
            .memo(Key::new("swapped line", (file.id, swap)), || {
                let text = project.tree.text(file).unwrap_or_default();
                let lines = text
                    .lines()
                    .zip(1..)
                    .filter(|(line, _)| swap.has_owner_of(&text, line));
                lines
                    .filter_map(|(line, number)| Some((swap.value_in(line)?.to_owned(), number)))
                    .collect()
            });
    let (value, line) = now.first().ok_or(Reason::MayHaveMoved)?;
    // Lines that differ only in their value are a list, in which one entry went and another came.
    Reason::Partial.when(
        now.iter()
            .any(|(other, _)| other == swap.old() || other != value),
    )?;
    Reason::NotComparable.when(value.contains(['$', '{']))?;
    // A long number is no coincidence where another file has it, and the key too.
    let still_has_it = |other: &&SourceFile| {
        other.role == Role::Product && other.path != edit.path && keys.are_in(other)
    };
    let is_long = swap.old().len() > 3 && swap.old().parse::<u64>().is_ok();
    Reason::Partial.when(
        is_long
            && project
                .code()
                .mentioning(swap.old())
                .iter()
                .any(still_has_it),
    )?;
    let message = format!("the code has `{value}` here, not `{}`", swap.old());
    let refutation =
        Refutation::history(message, "changed", edit, Evidence::line(&edit.path, *line));
    refutation
        .suggest(Some(
            if history::is_value(value) && !swap.old().contains('_') {
                value.replace('_', "")
            } else {
                value.clone()
            },
        ))
        .if_mentioned_before()
        .into()
}

/// The rule under which users know such a finding, and may ignore it.
fn rule_for(swap: &Swap) -> &'static str {
    match () {
        () if is_version(swap.old()) || phrases!("version").occur_in(&swap.line) => "version",
        () if phrases!("port expose").occur_in(&swap.line) => "port",
        () => "default",
    }
}
