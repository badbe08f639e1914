//! Every place at which a doc still gives a key the value that a commit swapped for another.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::base::memo::{Lazy, Memo};
use crate::base::names::is_compound;
use crate::base::paths::{self, Role};
use crate::base::phrases::phrases;
use crate::base::reads;
use crate::base::text::listed;
use crate::cache::Key;
use crate::code::{SourceFile, Word, manifests, words};
use crate::docs::{Claim, Doc, Framing, Mood, Place, Standing};
use crate::history::{self, Edit, Swap};
use crate::project::{DocFile, EachDoc, Project};
use crate::rules::hearing::restore;
use crate::rules::judging::note_citations;
use crate::rules::{Judged, subject_of};
use crate::settings::RULES;
use crate::witness::policy::Subject;
use crate::witness::swapped::{Keys, Tie, is_version};
use crate::witness::{Evidence, Reason, Refutation, Ruling, Verdict, policy};

/// The word by which a doc's vocabulary has the value.
fn word_of(value: &str) -> Option<Word> {
    if history::is_value(value) {
        Some(Word::exact(value))
    } else {
        words(value).last()
    }
}

/// A swap whose old value a doc has.
#[derive(Clone)]
struct Candidate {
    index: usize,
    /// Did the doc change when the code got that value, if that is known?
    followed: Option<bool>,
    /// Those of its lines that got the value then.
    shapes: Vec<String>,
    /// A workflow has it. What a sample sets beside it is the reader's choice.
    is_a_tools: bool,
}

/// A verdict on a place that has a swap's old value, before the policy.
#[derive(Serialize, Deserialize)]
pub struct Swapped {
    rule: String,
    claim: Claim<()>,
    pub verdict: Verdict,
}

/// Leaves out the places that a rule which compares values has judged, since that knows better.
pub fn unjudged_values(
    project: &Project,
    doc: &DocFile,
    swapped: Vec<Swapped>,
    judged: &[Judged],
) -> Vec<Judged> {
    let lines: FxHashSet<_> = swapped.iter().map(|it| it.claim.span.line).collect();
    let near = judged
        .iter()
        .filter(|it| lines.contains(&it.claim.span.line));
    // To `symbol`, `true` is just a word of the code.
    let held = near.filter(|it| match it.verdict {
        Ok(Ruling::Holds(_)) => it.rule != "symbol",
        Err(Reason::AnothersName) => subject_of(it.rule) == Subject::Value,
        _ => false,
    });
    let held: FxHashSet<_> = held.map(Judged::place).collect();
    let unjudged = swapped.into_iter().filter_map(|mut it| {
        let rule = RULES.into_iter().find(|rule| *rule == it.rule)?;
        (!held.contains(&(it.claim.span.line, it.claim.span.column))).then_some(())?;
        restore(project, &mut it.verdict);
        it.claim.doc = doc.path.as_str().into();
        Some(Judged::new(project, rule, it.claim, it.verdict))
    });
    unjudged.collect()
}

pub fn values(project: &Project, docs: &[&DocFile]) -> EachDoc<Vec<Swapped>> {
    let mut swaps: Vec<_> = project
        .history()
        .swaps()
        .filter_map(|(swap, edit)| Some((word_of(swap.old())?, swap, edit)))
        .collect();
    let mut origins = FxHashMap::<_, Vec<_>>::default();
    for (_, swap, edit) in &swaps {
        let (before, after) = swap.sides();
        let line = [before, &swap.new, after].concat();
        origins
            .entry(line)
            .or_default()
            .push((swap.old().to_owned(), *edit));
    }
    let mut seen = FxHashSet::default();
    swaps.retain(|(_, swap, _)| seen.insert((swap.line.clone(), swap.owner.clone())));
    let wanted: Vec<_> = swaps.iter().map(|(word, ..)| *word).collect();
    let wanted = words::Finder::new(&wanted);
    let keys = Vec::from_iter(swaps.iter().map(|_| Lazy::default()));
    let keys_of = |index: usize| keys[index].get(|| Keys::of(&swaps[index].1));
    // The edit that gave the code the old value shows whether a doc follows it.
    let origin = |swap: &Swap, edit: &dyn Fn() -> Option<Edit>| {
        let (earlier, edit) = (origins.get(&swap.line)?, edit()?);
        let mut earlier = earlier
            .iter()
            .filter_map(|(value, edit)| Some((value, edit()?)));
        earlier.find(|(_, it)| it.depth > edit.depth && it.path == edit.path)
    };
    let candidate = |doc: &DocFile, index: usize| {
        let (_, swap, edit) = &swaps[index];
        let origin = origin(swap, edit);
        let change = (origin.as_ref())
            .map(|(value, it)| (value, project.history().change_beside(it, &doc.path)));
        let shapes = change.and_then(|(value, change)| {
            Some(project.history().lines_swapping(change?, value, swap.old()))
        });
        let candidate = Candidate {
            index,
            followed: change.map(|(_, it)| it.is_some()),
            shapes: shapes.unwrap_or_default(),
            is_a_tools: (origin.as_ref()).is_some_and(|(_, it)| it.path.starts_with('.')),
        };
        // The doc's whole vocabulary has been noted.
        let has_keys = || reads::unrecorded(|| keys_of(index).may_be_in(|word| doc.has(word)));
        (!candidate.shapes.is_empty() || has_keys()).then_some(candidate)
    };

    let verdicts = Memo::default();
    EachDoc::new(docs, |doc| {
        let mut found = Vec::new();
        if paths::sample_format(&doc.path).is_some() {
            return found;
        }
        let held = doc.among(&wanted).into_iter();
        let candidates: Vec<_> = held.filter_map(|index| candidate(doc, index)).collect();
        if candidates.is_empty() {
            return found;
        }
        let asked: Vec<_> = candidates
            .iter()
            .map(|it| (&swaps[it.index].1, &it.shapes, it.is_a_tools))
            .collect();
        let search = |doc: &Doc| {
            let lower = doc.text.to_ascii_lowercase();
            let stale = candidates.iter().zip(0..).flat_map(|(candidate, number)| {
                let keys = keys_of(candidate.index);
                let in_step = keys.places_in_step(doc, &candidate.shapes).into_iter();
                let is_prose = |place: &Place| {
                    doc.block_at(place.start)
                        .is_some_and(|it| it.language().is_none())
                };
                let in_step = in_step.filter(move |place| !candidate.is_a_tools || is_prose(place));
                let in_step = in_step.map(move |place| {
                    doc.claim(&place, (number, Tie::InStep))
                        .reframed(Framing::anchored)
                });
                let places = keys.stale_places(doc, &lower).into_iter();
                places
                    .map(move |(place, tie)| doc.claim(&place, (number, tie)))
                    .chain(in_step)
            });
            stale.collect::<Vec<Claim<(usize, Tie)>>>()
        };
        for claim in super::search(project, doc, &asked, search) {
            let (
                Candidate {
                    index, followed, ..
                },
                tie,
            ) = (&candidates[claim.what.0], claim.what.1);
            let (index, followed) = (*index, *followed);
            let (_, swap, edit) = &swaps[index];
            let Some(edit) = edit() else {
                continue;
            };
            let verdict = verdicts.get(&(index, tie), || {
                judge(project, swap, keys_of(index), tie, &edit)
            });
            let is_release = keys_of(index).is_own_version() && manifests::is_manifest(&edit.path);
            let goes_its_own_way = !policy::must_follow(&doc.path, tie, followed, is_release);
            let is_supposed =
                tie != Tie::Pin && is_version(swap.old()) && claim.framing.mood == Mood::Example;
            // A tool's file and a sample file set things for themselves.
            let is_apart = edit.path.starts_with('.')
                || phrases!("example sample").occur_in(paths::name(&edit.path));
            let is_anothers = is_apart
                && tie != Tie::InStep
                && (matches!(tie, Tie::Default | Tie::Pin)
                    || !doc.has(paths::stem(&edit.path))
                    || claim.framing.standing == Standing::Guide);
            let verdict = policy::is_open_to_proof(claim.framing)
                .and(Reason::Example.when(goes_its_own_way || is_supposed))
                .and(
                    Reason::Partial
                        .when(is_anothers || has_its_own(project, &doc.path, &edit.path)),
                )
                .and(verdict);
            note_citations(&verdict);
            found.push(Swapped {
                rule: rule_for(swap, tie).into(),
                claim: claim.map(drop),
                verdict,
            });
        }
        found
    })
}

/// Has the doc a file of that name nearer to it than the one that changed?
fn has_its_own(project: &Project, doc: &str, changed: &str) -> bool {
    let mut nearer = paths::ancestors(doc).take_while(|folder| !paths::is_within(changed, folder));
    nearer.any(|folder| {
        paths::join(folder, paths::name(changed)).is_some_and(|twin| project.tree.contains(&twin))
    })
}

fn judge(project: &Project, swap: &Swap, keys: &Keys, tie: Tie, edit: &Edit) -> Verdict {
    let file = project.tree.file(&edit.path).ok_or(Reason::MayHaveMoved)?;
    // The line may have changed again since, or have a twin that did not change.
    let key = Key::new("swapped line", (file.id(), swap));
    let now: Vec<(String, u32)> = project.cache.memo(key, || {
        let text = project.tree.text(file).unwrap_or_default();
        let lines = text.lines().zip(1..);
        lines
            .filter(|(line, _)| swap.has_owner_of(&text, line))
            .filter_map(|(line, number)| Some((swap.value_in(line)?.to_owned(), number)))
            .collect()
    });
    let (value, line) = now.first().ok_or(Reason::MayHaveMoved)?;
    // Lines that differ only in their value are a list, in which one entry went and another came.
    Reason::Partial.when(
        now.iter()
            .any(|(other, _)| other == swap.old() || other != value),
    )?;
    // No doc should follow the code to a version that is not released.
    let is_unreleased = is_version(swap.old()) && !is_version(value);
    // Then a library or a service supplies the value, which may well be the old one.
    let is_unset = listed("null nil None undefined", value);
    Reason::NotComparable.when(value.contains(['$', '{']) || is_unreleased || is_unset)?;
    Reason::NotComparable.when(value.trim_end_matches('/') == swap.old().trim_end_matches('/'))?;
    // Copied words tie a number to one line, but a switch is passed alike in many.
    let is_of_one_line =
        tie == Tie::InStep || tie == Tie::Copy && swap.old().starts_with(char::is_numeric);
    Reason::Partial.when(!is_of_one_line && is_set_elsewhere(project, swap, keys, &edit.path))?;
    Reason::Partial.when(tie == Tie::Copy && stays_in_a_sibling(project, swap, &edit.path))?;
    let message = format!("the code has `{value}` here, not `{}`", swap.old());
    let text = match history::is_value(value) && !swap.old().contains('_') {
        true => value.replace('_', ""),
        false => value.clone(),
    };
    let is_sure = match tie {
        // The `8.2` of `8.2-buster` may have changed along with its ending.
        Tie::Default => !swap.sides().1.starts_with('-'),
        // A pin that has missed several releases may be held back on purpose.
        // A tool's own setting, or a string, may only look like the doc's.
        Tie::Pin | Tie::InStep => {
            *value == swap.new && history::is_value(value) && !edit.path.starts_with('.')
        }
        // The sentence may tell what was so when it was written.
        Tie::Copy | Tie::Version | Tie::Limit => false,
    };
    Refutation::history(message, "changed", edit, Evidence::line(&edit.path, *line))
        .suggest(Some(text))
        .sure_if(is_sure)
        .if_mentioned_before()
        .into()
}

/// Does a file beside the changed one still have the old line? The doc may have copied that one.
fn stays_in_a_sibling(project: &Project, swap: &Swap, changed: &str) -> bool {
    const MOST_SIBLINGS: usize = 40;
    let is_a_sibling =
        |it: &&str| *it != changed && paths::extension(it) == paths::extension(changed);
    let siblings = project.tree.children(paths::parent(changed));
    let mut texts = (siblings.filter(is_a_sibling).take(MOST_SIBLINGS))
        .filter_map(|path| project.text(path)?.ok());
    texts.any(|text| {
        text.lines()
            .any(|line| swap.value_in(line) == Some(swap.old()))
    })
}

/// Does the product still give the key the old value, or so many that it has none of its own?
fn is_set_elsewhere(project: &Project, swap: &Swap, keys: &Keys, changed: &str) -> bool {
    const MOST_VALUES: usize = 2;
    let is_long = swap.old().len() > 3 && swap.old().parse::<u64>().is_ok();
    keys.names
        .iter()
        .filter(|_| !keys.is_own_version())
        .any(|name| {
            let mut files = project.code().mentioning(*name);
            files.retain(|file| file.role == Role::Product && !file.path.starts_with('.'));
            let values = files
                .iter()
                .flat_map(|file| file.literals().values_of(name));
            let values: FxHashSet<_> = values.map(|value| value.to_lowercase()).collect();
            // A long number is no coincidence where another file has it, and the key too.
            let has_it = |file: &&SourceFile| file.path != changed && file.mentions(swap.old());
            values.contains(&swap.old().to_lowercase())
                || values.len() > MOST_VALUES && !is_compound(name)
                || is_long && is_compound(name) && files.iter().any(has_it)
        })
}

/// The rule under which users know such a finding, and may ignore it.
fn rule_for(swap: &Swap, tie: Tie) -> &'static str {
    match () {
        () if matches!(tie, Tie::Version | Tie::Pin) => "version",
        () if matches!(tie, Tie::Copy | Tie::InStep) && is_version(swap.old()) => "version",
        () if phrases!("port expose").occur_in(&swap.line) => "port",
        () => "default",
    }
}
