//! Which of the tip's findings a change brought about.
//!
//! Each finding of the base excuses one of the tip's, and no more. What is left is new only if the
//! change wrote its line, or altered what it is about: rules also change their minds for other
//! reasons, such as a neighbour that now holds.

use std::hash::Hash;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Checkout;
use super::delta::{Delta, Edited, words};
use crate::base::paths;
use crate::rules;
use crate::witness::policy::Subject;
use crate::witness::{Evidence, Finding, Witness};

/// A `cd` or an introduction is looked for this many lines above a claim.
const LEAD_LINES: u32 = 12;

/// Tells a finding from the others of its report, and knows it again where its line has moved.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity {
    doc: String,
    claim: String,
    message: String,
    /// How many like it come before it.
    copy: usize,
}

impl Identity {
    pub fn of_all(findings: &[Finding]) -> Vec<Self> {
        let mut copies = FxHashMap::<_, usize>::default();
        let identities = findings.iter().map(|it| {
            let seen = copies.entry((&it.doc, &it.claim, &it.message)).or_default();
            *seen += 1;
            Self {
                doc: it.doc.clone(),
                claim: it.claim.clone(),
                message: it.message.clone(),
                copy: *seen - 1,
            }
        });
        identities.collect()
    }
}

/// For each of the tip's findings, whether it is new since the base, which has the `old` ones.
pub fn are_new(
    new: &[Finding],
    tip: &Checkout,
    old: &[Finding],
    base: &Checkout,
) -> Result<Vec<bool>> {
    let unmoved: FxHashSet<_> = old.iter().map(as_printed).collect();
    if new.iter().all(|it| unmoved.contains(&as_printed(it))) {
        return Ok(vec![false; new.len()]);
    }
    let delta = Delta::new(base, tip)?;
    let mut pairs = Pairs {
        old: old.iter().collect(),
        new: new.iter().enumerate().collect(),
    };
    pairs.on_kept_lines(&delta);
    pairs.on_moved_lines(&delta);
    let mut verdicts = vec![false; new.len()];
    for (index, finding) in pairs.new {
        verdicts[index] = is_written(&delta, finding) || is_altered(&delta, finding);
    }
    Ok(verdicts)
}

fn as_printed(finding: &Finding) -> (&str, u32, u32, &str, &str) {
    (
        &finding.doc,
        finding.line,
        finding.column,
        &finding.claim,
        &finding.message,
    )
}

/// The findings that have found no partner yet.
struct Pairs<'a> {
    old: Vec<&'a Finding>,
    new: Vec<(usize, &'a Finding)>,
}

impl<'a> Pairs<'a> {
    /// A claim that was false on a line is still the same one, whatever is said against it now.
    fn on_kept_lines(&mut self, delta: &Delta) {
        let line_before = |it: &Finding| match delta.edited(&it.doc) {
            Some(doc) => doc.new.twin(it.line),
            None => Some(it.line),
        };
        self.pair(
            |old| Some((&old.doc, old.line, old.column)),
            |new| Some((&new.doc, line_before(new)?, new.column)),
        );
        self.pair(
            |old| Some((&old.doc, old.line, &old.claim)),
            |new| Some((&new.doc, line_before(new)?, &new.claim)),
        );
        // One whose line is still there has not moved anywhere.
        let is_gone = |it: &&Finding| {
            delta
                .edited(&it.doc)
                .is_some_and(|doc| doc.old.twin(it.line).is_none())
        };
        self.old.retain(is_gone);
    }

    /// The line went elsewhere as it was, or was reworded around the same false claim.
    fn on_moved_lines(&mut self, delta: &Delta) {
        let was = |it: &Finding| Some(delta.edited(&it.doc)?.old.line(it.line)?.trim());
        let is = |it: &Finding| Some(delta.edited(&it.doc)?.new.line(it.line)?.trim());
        self.pair(
            |old| Some((&old.doc, was(old)?, &old.claim)),
            |new| Some((&new.doc, is(new)?, &new.claim)),
        );
        self.pair(
            |old| Some((&old.doc, &old.claim, &old.message)),
            |new| is(new).and(Some((&new.doc, &new.claim, &new.message))),
        );
        self.pair(
            |old| Some((was(old)?, &old.claim)),
            |new| Some((is(new)?, &new.claim)),
        );
        let change = |it: &Finding| delta.change(&it.doc);
        self.pair(
            |old| {
                change(old)?
                    .new
                    .is_none()
                    .then_some((&old.claim, &old.message))
            },
            |new| {
                change(new)?
                    .old
                    .is_none()
                    .then_some((&new.claim, &new.message))
            },
        );
    }

    /// Takes out one finding of each side wherever their keys are the same.
    fn pair<K: Hash + Eq>(
        &mut self,
        old_key: impl Fn(&'a Finding) -> Option<K>,
        new_key: impl Fn(&'a Finding) -> Option<K>,
    ) {
        let mut waiting = FxHashMap::<K, Vec<usize>>::default();
        for (index, old) in self.old.iter().enumerate() {
            if let Some(key) = old_key(old) {
                waiting.entry(key).or_default().push(index);
            }
        }
        let mut is_paired = vec![false; self.old.len()];
        self.new.retain(|(_, new)| {
            let partner = new_key(new).and_then(|key| waiting.get_mut(&key)?.pop());
            partner.inspect(|index| is_paired[*index] = true).is_none()
        });
        let mut is_paired = is_paired.into_iter();
        self.old.retain(|_| is_paired.next() != Some(true));
    }
}

fn is_written(delta: &Delta, finding: &Finding) -> bool {
    if delta.is_moved(&finding.doc) {
        let counts_from_its_folder = matches!(
            rules::subject_of(&finding.rule),
            Subject::Link | Subject::Place
        );
        return counts_from_its_folder && !finding.claim.starts_with('#');
    }
    delta.edited(&finding.doc).is_some_and(|doc| {
        doc.new.twin(finding.line).is_none()
            // In a sample of settings, each key stands for itself.
            || paths::sample_format(&finding.doc).is_none() && is_led_anew(doc, finding.line)
            // An ignore comment may have covered it.
            || ["truedocignore", "truedocignorefile"].iter().any(|mark| doc.touches_word(mark))
    })
}

/// Did the lines that lead up to this one change, in its paragraph or code block? A row or an item
/// stands for itself.
fn is_led_anew(doc: &Edited, line: u32) -> bool {
    let text = |number| doc.new.line(number).unwrap_or_default().trim_start();
    let is_entry = |number| {
        ["|", "- ", "* ", "+ "]
            .iter()
            .any(|mark| text(number).starts_with(mark))
    };
    let lead = (line.saturating_sub(LEAD_LINES)..=line).rev();
    let mut lead = lead.take_while(|number| !text(*number).is_empty() && !is_entry(*number));
    // A line is the same only if the one before it is, too.
    lead.any(|number| {
        let is_first = text(number - 1).is_empty();
        let before = doc.new.twin(number - 1).map(|twin| twin + 1);
        doc.new
            .twin(number)
            .is_none_or(|twin| !is_first && before != Some(twin))
    })
}

fn is_altered(delta: &Delta, finding: &Finding) -> bool {
    // In a path, the folders on the way are no part of the name.
    let mut places = finding
        .claim
        .split(['/', '#', ' '])
        .filter(|it| !it.is_empty());
    let name = finding.claim.rsplit('/').find(|it| !it.is_empty());
    // A route, a link or a port is used by being part of an address. A name is not.
    let is_a_name =
        rules::subject_of(&finding.rule) == Subject::Name && !finding.claim.contains('/');
    let is_removed = |word: String| match is_a_name {
        true => delta.removes_use(&word),
        false => delta.removes_word(&word),
    };
    finding
        .evidence
        .iter()
        .any(|it| is_evidence_new(delta, finding, it))
        || places.any(|place| delta.removes_name(place))
        || words(name.unwrap_or_default()).any(is_removed)
}

fn is_evidence_new(delta: &Delta, finding: &Finding, evidence: &Evidence) -> bool {
    let is_uncommitted = finding.witness == Witness::History
        && finding.evidence.iter().all(|it| it.commit.is_none());
    if is_uncommitted || evidence.commit.is_some_and(|id| delta.has_commit(id)) {
        return true;
    }
    let is_the_moved_doc = evidence.path == finding.doc && delta.is_moved(&finding.doc);
    let Some(file) = delta.edited(&evidence.path).filter(|_| !is_the_moved_doc) else {
        return false;
    };
    // A near name that comes later shows what was meant, but the claim was as false before.
    if finding.witness == Witness::NearMiss && evidence.path != finding.doc {
        return file.removes_text(&finding.claim);
    }
    if finding.cites_a_sibling {
        return false;
    }
    let is_one_value =
        evidence.line.is_some() && rules::subject_of(&finding.rule) == Subject::Value;
    match evidence.line {
        Some(line) if file.new.twin(line).is_none() => true,
        // The list is all of the file, or starts at the line and may go on to its end.
        _ if finding.witness == Witness::ClosedList && !is_one_value => true,
        _ => {
            let quoted = finding.message.split('`').skip(1).step_by(2);
            quoted.flat_map(words).any(|word| file.touches_word(&word))
        }
    }
}
