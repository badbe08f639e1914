//! The baseline: old findings that a project has accepted for now, so that a check fails only on others.
//!
//! An entry is a line of JSON, `[doc, rule, claim, line's hash]`, and excuses one finding. It has no
//! line number and no message, since both change while the drift stays the same. Entries may come in
//! any order and more than once, as a union merge leaves them.

use std::hash::Hash;

use anyhow::{Result, anyhow};
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::Checkout;
use crate::base::order::Order;
use crate::base::paths::Role;
use crate::base::text::inert;
use crate::code::manifests;
use crate::project::Skipped;
use crate::rules::Finding;
use crate::settings::RULES;

const HEADER: &str = "# Old findings that `truedoc check` lets pass. `truedoc baseline --prune` drops the mended ones.";

#[derive(Default)]
pub struct Baseline {
    entries: Vec<Entry>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    doc: String,
    rule: String,
    claim: String,
    /// Tells which is the old one, where a doc makes the same false claim twice.
    line_hash: String,
    /// The comment lines that people wrote above it.
    remarks: String,
}

/// A baseline held against one checkout's findings.
pub struct Matching<'a> {
    baseline: &'a Baseline,
    checkout: &'a Checkout,
    /// The entry that each finding would get.
    found: Vec<Entry>,
    /// For each finding, the place of the entry that excuses it.
    excuses: Vec<Option<usize>>,
    is_used: Vec<bool>,
}

impl Baseline {
    pub const FILE: &str = ".truedoc-baseline";

    pub fn of(checkout: &Checkout) -> Result<Self> {
        if !checkout.heeds_baseline {
            return Ok(Self::default());
        }
        let text = checkout.read(Self::FILE)?.transpose();
        let text = text.map_err(|why| anyhow!("cannot read {}: {why}", Self::FILE))?;
        Self::parse(&text.unwrap_or_default())
    }

    pub fn parse(text: &str) -> Result<Self> {
        let (mut entries, mut remarks) = (Vec::new(), String::new());
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if line.is_empty() || line == HEADER {
                continue;
            }
            if line.starts_with('#') {
                remarks += &format!("{line}\n");
                continue;
            }
            let (doc, rule, claim, line_hash) =
                serde_json::from_str(line).map_err(|_| damage(line, number))?;
            entries.push(Entry {
                doc,
                rule,
                claim,
                line_hash,
                remarks: std::mem::take(&mut remarks),
            });
        }
        Ok(Self { entries })
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn text(&self) -> String {
        let lines = self.entries.iter().map(|it| {
            let fields = serde_json::json!([it.doc, it.rule, it.claim, it.line_hash]);
            format!("{}{fields}\n", it.remarks)
        });
        format!("{HEADER}\n{}", lines.collect::<String>())
    }

    /// Where findings compete for an entry, the earlier in the list gets it.
    pub fn matching<'a>(&'a self, checkout: &'a Checkout, findings: &[Finding]) -> Matching<'a> {
        let mut found: Vec<_> = findings.iter().map(Entry::of).collect();
        let mut spare = FxHashMap::<_, isize>::default();
        for (entries, step) in [(&self.entries, 1), (&found, -1)] {
            for entry in entries {
                *spare.entry(entry.in_its_doc()).or_default() += step;
            }
        }
        // A hook pays for the change, so it reads a doc only where its entries are too few.
        for (entry, finding) in found.iter_mut().zip(findings) {
            if spare[&entry.in_its_doc()] < 0 {
                entry.line_hash = line_hash(finding, checkout);
            }
        }
        self.paired(checkout, found)
    }

    /// This baseline without the entries that can be pruned, and how many those are. With `adds`,
    /// each finding that had no entry gets one.
    pub fn renewed(&self, checkout: &Checkout, adds: bool) -> Result<(Self, usize)> {
        let checked = checkout.checked()?;
        let found = checked.findings.iter().map(|it| Entry {
            line_hash: line_hash(it, checkout),
            ..Entry::of(it)
        });
        let matching = self.paired(checkout, found.collect());
        let kept = matching.found.iter().zip(&matching.excuses);
        let kept = kept.filter_map(|(found, excuse)| match excuse {
            Some(at) => Some(Entry {
                remarks: self.entries[*at].remarks.clone(),
                ..found.clone()
            }),
            None => adds.then(|| found.clone()),
        });
        let unprovable = matching.unprovable(&checked.skipped).cloned();
        let mut entries: Vec<_> = kept.chain(unprovable).collect();
        entries.order();
        Ok((Self { entries }, matching.prunable(&checked.skipped)))
    }

    fn paired<'a>(&'a self, checkout: &'a Checkout, found: Vec<Entry>) -> Matching<'a> {
        let mut matching = Matching {
            baseline: self,
            checkout,
            excuses: vec![None; found.len()],
            found,
            is_used: vec![false; self.entries.len()],
        };
        let has_moved = |entry: &Entry| matches!(checkout.read(&entry.doc), Ok(None));
        matching.pair(|_| true, |it| (it.doc.clone(), it.on_its_line()));
        matching.pair(|_| true, Entry::in_its_doc);
        matching.pair(has_moved, Entry::on_its_line);
        matching
    }
}

fn damage(line: &str, number: u32) -> anyhow::Error {
    let is_conflict = ["<<<<<<<", "=======", ">>>>>>>", "|||||||"]
        .iter()
        .any(|marker| line.starts_with(marker));
    let advice = match is_conflict {
        true => "a merge left a conflict; delete its markers and keep both sides",
        false => r#"an entry is ["DOC", "RULE", "CLAIM", "HASH"]; mend or delete this line"#,
    };
    anyhow!("{}:{number}: {advice}", Baseline::FILE)
}

/// The line comes with its secrets masked, so the hash tells nothing of them.
fn line_hash(finding: &Finding, checkout: &Checkout) -> String {
    let line = checkout.line(&finding.doc, finding.line);
    let words: String = line.unwrap_or_default().split_whitespace().collect();
    format!("{:06x}", xxh3_64(words.as_bytes()) >> 40)
}

impl Entry {
    fn of(finding: &Finding) -> Self {
        Self {
            doc: finding.doc.clone(),
            rule: finding.rule.clone(),
            claim: inert(&finding.claim).into_owned(),
            line_hash: String::new(),
            remarks: String::new(),
        }
    }

    fn in_its_doc(&self) -> [String; 3] {
        [&self.doc, &self.rule, &self.claim].map(String::clone)
    }

    fn on_its_line(&self) -> [String; 3] {
        [&self.line_hash, &self.rule, &self.claim].map(String::clone)
    }
}

impl Matching<'_> {
    /// For each finding, in order.
    pub fn are_accepted(&self) -> impl Iterator<Item = bool> {
        self.excuses.iter().map(Option::is_some)
    }

    /// How many entries are sure to have no finding any more.
    pub fn prunable(&self, skipped: &[Skipped]) -> usize {
        self.unused().count() - self.unprovable(skipped).count()
    }

    fn unused(&self) -> impl Iterator<Item = &Entry> {
        let entries = self.baseline.entries.iter().zip(&self.is_used);
        entries.filter_map(|(entry, is_used)| (!is_used).then_some(entry))
    }

    /// The unused entries whose findings this check could not have made.
    fn unprovable(&self, skipped: &[Skipped]) -> impl Iterator<Item = &Entry> {
        let checkout = self.checkout;
        // A manifest that was not read may hide a finding in any doc.
        let is_a_manifest =
            |it: &Skipped| manifests::is_manifest(&it.path) && Role::of(&it.path) == Role::Product;
        let is_partial = checkout.repo.lacks_history()
            || !checkout.selection.is_everything()
            || skipped.iter().any(is_a_manifest);
        let skipped: FxHashSet<_> = skipped.iter().map(|file| &file.path).collect();
        self.unused().filter(move |entry| {
            let is_on = |rule: &&'static str| *rule == entry.rule && checkout.settings.is_on(rule);
            is_partial || skipped.contains(&entry.doc) || !RULES.iter().any(is_on)
        })
    }

    /// Gives each finding that has no excuse yet a free entry with the same key.
    fn pair<K: Hash + Eq>(
        &mut self,
        may_serve: impl Fn(&Entry) -> bool,
        key: impl Fn(&Entry) -> K,
    ) {
        if self.excuses.iter().all(Option::is_some) {
            return;
        }
        let mut free = FxHashMap::<K, Vec<usize>>::default();
        for (at, entry) in self.baseline.entries.iter().enumerate().rev() {
            if !self.is_used[at] && may_serve(entry) {
                free.entry(key(entry)).or_default().push(at);
            }
        }
        for (found, excuse) in self.found.iter().zip(&mut self.excuses) {
            if excuse.is_none() {
                *excuse = free.get_mut(&key(found)).and_then(Vec::pop);
                excuse.inspect(|at| self.is_used[*at] = true);
            }
        }
    }
}
