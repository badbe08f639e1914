//! Why a passage is shown, in the doc's own words, and where the code is.

use rustc_hash::FxHashMap;

use super::clues::{Clue, Origin};
use super::matches::Matches;
use super::rank::Ranked;
use super::terms::{self, Form};
use super::{CodeLine, Passage};
use crate::base::order::Order;
use crate::base::{names, secrets};
use crate::project::Project;

const MOST_QUOTED: usize = 3;
const MOST_PLACES: usize = 3;
/// A term that weighs less than this share of the heaviest is no reason.
const LEAST_SHARE: f64 = 0.2;

pub fn passage(project: &Project, matches: &Matches, ranked: Ranked) -> Passage {
    let doc = &matches.docs[ranked.doc];
    let extent = doc.extents[ranked.passage];
    let text = secrets::Excerpts::of(project.tree.text(doc.file).unwrap_or_default());
    // The words are taken from masked lines, so that no part of a secret is among them.
    let numbers = [ranked.focus].into_iter().chain(extent.lines());
    let lines: Vec<_> = numbers.filter_map(|number| text.line(number)).collect();
    let quoted = quoted(&lines, matches, &ranked);

    let files = &matches.clues.files;
    let mut places: Vec<_> = quoted.iter().map(|(_, clue)| clue.place).collect();
    let mut reasons = mentions(&quoted);
    if let Some(&(_, file)) = doc.written_together.get(&ranked.passage) {
        reasons.push("it changed with this code before".into());
        places.push((file, files[file].line));
    }
    if reasons.is_empty() {
        reasons.push("it is about the same subject as the changed code".into());
        let heaviest = ranked.terms.first().map(|it| matches.shared[it.0].clue);
        places.extend(heaviest.map(|clue| clue.place));
    }
    let mut code: Vec<CodeLine> = Vec::new();
    for (file, line) in places {
        let path = &files[file].path;
        if code.len() < MOST_PLACES && code.iter().all(|it| it.path != *path) {
            let path = path.clone();
            code.push(CodeLine { path, line });
        }
    }
    let own = doc.index.lines().skip(extent.line as usize - 1);
    let own = own.take(extent.lines().count());
    Passage {
        doc: doc.file.path.clone(),
        line: extent.line,
        end_line: extent.end_line,
        why: reasons.join("; "),
        code,
        focus: ranked.focus,
        fingerprints: own.filter(|line| *line != 0).collect(),
    }
}

/// The heaviest terms as the passage spells them, without those that are part of another.
fn quoted<'a>(
    lines: &'a [String],
    matches: &Matches<'a>,
    ranked: &Ranked,
) -> Vec<(&'a str, &'a Clue)> {
    let mut spellings = FxHashMap::default();
    for line in lines {
        terms::each_in_doc(line, |term, _, place| {
            spellings.entry(term).or_insert(&line[place]);
        });
    }
    let spelled = ranked.terms.iter().filter_map(|&(at, weight)| {
        let shared = &matches.shared[at];
        Some((*spellings.get(&shared.term)?, shared.clue, weight))
    });
    let mut spelled: Vec<_> = spelled.collect();
    let heaviest = spelled.first().map_or(0.0, |(_, _, weight)| *weight);
    spelled
        .retain(|(_, clue, weight)| clue.form == Form::File || *weight >= heaviest * LEAST_SHARE);
    // A file, a name and a pair each say more than their words.
    spelled.order_by_key(|(_, clue, _)| std::cmp::Reverse(clue.form));
    let mut quoted: Vec<(&str, &Clue)> = Vec::new();
    for (text, clue, _) in spelled {
        let is_said =
            |(other, _): &(&str, _)| names::shared_parts(text, other) > 0 || text == *other;
        let is_filler = terms::is_filler(text);
        if quoted.len() < MOST_QUOTED && !is_filler && !quoted.iter().any(is_said) {
            quoted.push((text, clue));
        }
    }
    quoted
}

/// A clause for each way in which the change bears on the quoted terms.
fn mentions(quoted: &[(&str, &Clue)]) -> Vec<String> {
    let mut clauses: Vec<((&str, &str), Vec<String>)> = Vec::new();
    for (text, clue) in quoted {
        let wording = match () {
            () if clue.form == Form::File => ("cites", "which changed"),
            () if clue.has(Origin::Vanished) => ("says", "which the change took out"),
            () if clue.has(Origin::Definition) => ("mentions", "whose definition changed"),
            () if clue.has(Origin::Changed) => ("mentions", "as the changed lines do"),
            () => ("mentions", "as the code around the change does"),
        };
        let text = format!("`{text}`");
        match clauses.iter_mut().find(|(known, _)| *known == wording) {
            Some((_, texts)) => texts.push(text),
            None => clauses.push((wording, vec![text])),
        }
    }
    let clause = |((verb, rest), texts): ((_, _), Vec<_>)| {
        format!("it {verb} {}, {rest}", texts.join(" and "))
    };
    clauses.into_iter().map(clause).collect()
}
