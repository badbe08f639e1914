//! What a change added to a list that a doc had in full. Silence contradicts nothing, so these are
//! notes.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::delta::Delta;
use super::{Checkout, Note, Target};
use crate::base::paths::{self, Role};
use crate::base::phrases::phrases;
use crate::base::text;
use crate::code::offers::Offer;
use crate::code::syntax::Language;
use crate::code::{self, SourceFile};
use crate::docs::{self, Doc, Place};
use crate::project::{DocFile, Project, Upkeep};
use crate::repo::Id;
use crate::settings::{RULES, UNDOCUMENTED};
use crate::witness::{Evidence, policy};
use crate::world::variables::is_well_known;

const KINDS: [Offer; 4] = [Offer::Flag, Offer::Variable, Offer::Tool, Offer::Input];
/// A doc has a list in full if it has so many of its names, and so many for each that it lacks.
const FEWEST_LISTED: usize = 4;
const LISTED_PER_LEFT_OUT: usize = 7;
/// A change that adds more names of one kind has moved or generated them.
const MOST_ADDED: usize = 20;

type Names = FxHashSet<String>;

impl Checkout {
    /// What is undocumented here, and new to every base.
    pub(super) fn omissions(&self, bases: &[Id]) -> Result<Vec<Note>> {
        let is_known = |id: &Id| self.repo.commit(*id).is_some();
        if !self.settings.is_on(UNDOCUMENTED) || !bases.iter().all(is_known) {
            return Ok(Vec::new());
        }
        let mut notes = self.remember("omissions", bases, || {
            let mut common: Option<Vec<Note>> = None;
            for &id in bases {
                let settings = self.settings.clone();
                let base =
                    Self::with_settings(&self.repo, &self.cache, Target::Commit(id), settings)?;
                let found = since(&base, self)?;
                let notes = common.get_or_insert_with(|| found.clone());
                notes.retain(|note| found.iter().any(|it| it.claim == note.claim));
            }
            Ok(common.unwrap_or_default())
        })?;
        notes.retain(|note| {
            self.selection.has_doc(&note.doc) && self.selection.has_rule(UNDOCUMENTED)
        });
        Ok(notes)
    }
}

fn since(base: &Checkout, tip: &Checkout) -> Result<Vec<Note>> {
    let delta = Delta::new(base, tip)?;
    let is_code = |path: &str| Language::of(path).is_some() && Role::of(path) == Role::Product;
    let changes: Vec<_> = delta.changes().filter(|it| is_code(&it.path)).collect();
    if changes.is_empty() {
        return Ok(Vec::new());
    }
    let project = tip.project()?;
    let version = |path: &str, id: Option<Id>| project.code_at(path, id?);
    let versions: Vec<_> = (changes.iter())
        .map(|it| {
            let is_source = project.tree.file(&it.path).is_some_and(code::is_source);
            let new = it.new.filter(|_| is_source);
            (version(&it.path, it.old), version(&it.path, new))
        })
        .collect();
    let mut notes = Vec::new();
    for kind in KINDS {
        let names = |file| public_names(kind, file);
        let mut old: FxHashMap<&str, Names> = (versions.iter())
            .filter_map(|(old, _)| old.as_ref())
            .map(|file| (file.path.as_str(), names(file).map(|it| it.0).collect()))
            .collect();
        let known: FxHashSet<_> = old.values().flatten().cloned().collect();
        let files = versions.iter().filter_map(|(_, new)| new.as_ref());
        let added = files.flat_map(|file| names(file).map(move |it| (file.path.as_str(), it)));
        let mut added: Vec<_> = added
            .filter(|(_, (name, _))| !known.contains(name))
            .collect();
        if added.is_empty() {
            continue;
        }
        for file in (kind.homes(project.code())).filter(|it| delta.change(&it.path).is_none()) {
            old.insert(&file.path, names(file).map(|it| it.0).collect());
        }
        let all: Names = old.values().flatten().cloned().collect();
        let mut seen = FxHashSet::default();
        added.retain(|(_, (name, _))| !all.contains(name) && seen.insert(name.clone()));
        for (path, (name, line)) in added.iter().filter(|_| added.len() <= MOST_ADDED) {
            let lists = old.get(path).into_iter().chain([&all]);
            let addition = Addition {
                kind,
                name,
                evidence: Evidence::line(path, *line),
            };
            notes.extend(addition.note(project, &lists.collect::<Vec<_>>()));
        }
    }
    Ok(notes)
}

/// Nobody documents `--help`, `HOME`, or what a script reads for its own ends.
fn public_names(kind: Offer, file: &SourceFile) -> impl Iterator<Item = (String, u32)> + use<> {
    let is_aid = file.path.starts_with('.')
        || phrases!("scripts script hack").start(&file.path)
        || paths::is_template(&file.path);
    let names = kind.in_file(file).into_iter();
    names.filter(move |(name, _)| {
        !(is_aid || is_well_known(name) || text::listed("--help --version", name))
    })
}

struct Addition<'a> {
    kind: Offer,
    name: &'a str,
    evidence: Evidence,
}

impl Addition<'_> {
    /// Names the doc that has most of one of these lists.
    fn note(&self, project: &Project, lists: &[&Names]) -> Option<Note> {
        let read = |doc: &DocFile| project.text(&doc.path)?.ok();
        let mentioning: Vec<_> = (project.docs().iter().filter(|doc| doc.has(self.name)))
            .filter(|doc| {
                read(doc).is_some_and(|text| docs::name_tokens(&text).any(|it| it == self.name))
            })
            .collect();
        // A sample is kept up apart from the manual.
        let is_sample = |doc: &DocFile| paths::sample_format(&doc.path).is_some();
        let is_wanted =
            |doc: &&DocFile| mentioning.iter().all(|it| is_sample(it) != is_sample(doc));
        let listings = (project
            .docs()
            .iter()
            .filter(|doc| doc.upkeep != Upkeep::Notes)
            .filter(is_wanted))
        .flat_map(|doc| {
            let likely = lists.iter().filter(|list| {
                is_full(
                    list.iter().filter(|name| doc.has(*name)).count(),
                    list.len(),
                )
            });
            likely.filter_map(move |list| {
                let (count, line) = Self::entries(doc, &read(doc)?, list)?;
                is_full(count, list.len()).then_some((count, doc, line))
            })
        });
        let (count, doc, line) = listings.min_by_key(|(count, ..)| usize::MAX - count)?;
        let is_ignored = !project
            .settings
            .ignores_covering(UNDOCUMENTED, &doc.path, self.name)
            .is_empty()
            || doc.ignores().covers(line, UNDOCUMENTED, &RULES);
        let noun = self.kind.noun();
        (!is_ignored && !self.is_hidden(project) && !self.is_set_by_the_product(project)).then(
            || Note {
                rule: UNDOCUMENTED.into(),
                doc: doc.path.clone(),
                line,
                claim: self.name.to_owned(),
                message: format!(
                    "the new {noun} `{}` is not among the {count} that are listed here",
                    self.name
                ),
                evidence: vec![self.evidence.clone()],
            },
        )
    }

    /// How many of the names head a line or a cell of the doc, and the line of the last.
    fn entries(file: &DocFile, text: &str, names: &Names) -> Option<(usize, u32)> {
        let doc = Doc::parse(&file.path, text).ok()?;
        let is_entry = |place: &Place| {
            let before = doc.text[..place.start]
                .rsplit(['\n', '|'])
                .next()
                .unwrap_or_default();
            text::words(before).all(|word| word.len() <= 2 || word == "export")
        };
        let places = doc
            .names(|written| names.contains(written))
            .into_iter()
            .filter(is_entry);
        let claims = file.adopt(places.map(|place| doc.claim(&place, ())).collect());
        let mut seen = FxHashSet::default();
        let firsts: Vec<_> = (claims.iter())
            .filter(|it| policy::is_open_to_proof(it.framing).is_ok() && seen.insert(it.text()))
            .collect();
        Some((firsts.len(), firsts.last()?.span.line))
    }

    /// One part of the product tells another, and no user sets it.
    fn is_set_by_the_product(&self, project: &Project) -> bool {
        let export = format!("export {}=", self.name);
        let overrides = |text: String| {
            let mut values = text
                .lines()
                .filter_map(|it| it.trim_start().strip_prefix(&export));
            values.any(|value| !value.contains(self.name))
        };
        let mut files = project.code().mentioning(self.name);
        files.retain(|it| it.role == Role::Product && paths::sample_format(&it.path).is_none());
        files
            .iter()
            .filter_map(|it| project.text(&it.path)?.ok())
            .any(overrides)
    }

    /// A flag that its program's own help leaves out is not for the manual either.
    fn is_hidden(&self, project: &Project) -> bool {
        const LINES: usize = 3;
        let text = project
            .text(&self.evidence.path)
            .and_then(Result::ok)
            .unwrap_or_default();
        let line = self.evidence.line.unwrap_or(1) as usize;
        let mut near = text.lines().skip(line.saturating_sub(2)).take(LINES + 1);
        let marks =
            phrases!("hide hidden hidehelp markhidden suppress internal deprecated undocumented");
        near.any(|line| marks.occur_in(line))
    }
}

fn is_full(listed: usize, all: usize) -> bool {
    listed >= FEWEST_LISTED && (all - listed) * LISTED_PER_LEFT_OUT <= listed
}
