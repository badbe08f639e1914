//! The other side of a new finding: the changed line that made the doc false. The doc itself is
//! usually outside the change, so this is where its author is looking.

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::delta::{Delta, Edited, words};
use super::{Checkout, novelty};
use crate::witness::{Evidence, Finding, Witness};

pub struct Cause {
    pub path: String,
    /// The line that was written, or that now stands where one was removed. A deleted file has none.
    pub line: Option<u32>,
    pub findings: Vec<Finding>,
}

/// The lines that a change took from one file.
#[derive(Default)]
struct Removed {
    /// For each word, where the lines that had it would stand now, in order.
    places: FxHashMap<String, Vec<u32>>,
    /// Where each run of them would start.
    hunks: Vec<u32>,
}

impl Checkout {
    /// The causes of findings that are known to be new since the base, in the order of their places.
    pub fn causes(&self, findings: &[Finding], base: &Checkout) -> Result<Vec<Cause>> {
        if findings.is_empty() {
            return Ok(Vec::new());
        }
        let delta = Delta::new(base, self)?;
        let mut removals = FxHashMap::<&str, Removed>::default();
        let mut causes = BTreeMap::<_, Vec<_>>::new();
        for finding in findings {
            let place = finding.evidence.iter().find_map(|evidence| {
                let path = evidence.path.as_str();
                let change = delta.change(path)?;
                if change.new.is_none() || delta.is_moved(path) {
                    return (path != finding.doc).then_some((path, None));
                }
                let file = delta.edited(path)?;
                let removed = removals.entry(path).or_insert_with(|| Removed::of(file));
                let line = changed_line(finding, evidence, file, removed)?;
                ((path, line) != (&finding.doc, finding.line)).then_some((path, Some(line)))
            });
            if let Some(place) = place {
                causes.entry(place).or_default().push(finding.clone());
            }
        }
        let causes = causes.into_iter().map(|((path, line), findings)| Cause {
            path: path.to_owned(),
            line,
            findings,
        });
        Ok(causes.collect())
    }

    /// The same for all of this checkout's findings, of which the base may have some too.
    pub fn causes_among(&self, findings: &[Finding], base: &Checkout) -> Result<Vec<Cause>> {
        if findings.is_empty() {
            return Ok(Vec::new());
        }
        let are_new = novelty::are_new(findings, self, &base.checked()?.findings, base)?;
        let new = findings.iter().zip(are_new).filter(|(_, is_new)| *is_new);
        let new: Vec<_> = new.map(|(finding, _)| finding.clone()).collect();
        self.causes(&new, base)
    }
}

/// The cited line if the change wrote it, or else the nearest place from which it took the claim.
fn changed_line(
    finding: &Finding,
    evidence: &Evidence,
    file: &Edited,
    removed: &Removed,
) -> Option<u32> {
    if let Some(line) = evidence.line.filter(|line| file.new.twin(*line).is_none()) {
        return Some(line);
    }
    // Of `Client.retry_all`, the rarest word tells most.
    let by_word = words(&finding.claim).filter_map(|word| removed.places.get(&word));
    let places = by_word.min_by_key(|places| places.len());
    // An anchor is not spelt as its heading was, but a file with one hunk leaves no doubt.
    let is_plain = removed.hunks.len() == 1 && finding.witness == Witness::History;
    let places = places.or(is_plain.then_some(&removed.hunks))?;
    let near = evidence.line.unwrap_or(0);
    let after = places.partition_point(|line| *line < near);
    let around = &places[after.saturating_sub(1)..places.len().min(after + 1)];
    around
        .iter()
        .copied()
        .min_by_key(|line| line.abs_diff(near))
}

impl Removed {
    fn of(file: &Edited) -> Self {
        let (mut removed, mut place) = (Self::default(), 0);
        let is_written = |line| file.new.line(line).is_some() && file.new.twin(line).is_none();
        for (number, text) in (1..).map_while(|number| Some((number, file.old.line(number)?))) {
            if let Some(twin) = file.old.twin(number) {
                place = twin;
                continue;
            }
            // Line by line through what replaced the hunk. With nothing there, the line after the gap.
            let is_first = number == 1 || file.old.twin(number - 1).is_some();
            if is_written(place + 1) || is_first && file.new.line(place + 1).is_some() {
                place += 1;
            }
            let place = place.max(1);
            if is_first {
                removed.hunks.push(place);
            }
            for word in words(text) {
                let places = removed.places.entry(word).or_default();
                if places.last() != Some(&place) {
                    places.push(place);
                }
            }
        }
        removed
    }
}
