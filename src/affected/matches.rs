//! What each passage has in common with a change.

use rustc_hash::{FxHashMap, FxHashSet};

use super::clues::{Clue, Clues};
use super::companions::{self, Companion};
use super::index::{self, Extent, Index, Posting};
use super::terms::Term;
use super::work::{Work, fingerprints};
use crate::base::diff;
use crate::cache::Sections;
use crate::docs::Standing;
use crate::project::Project;
use crate::repo::File;

/// The size of the filter that spares most postings a look-up.
const FILTER_BITS: usize = 1 << 16;

pub struct Matches<'a> {
    pub clues: &'a Clues,
    /// Each clue that some doc has.
    pub shared: Vec<Shared<'a>>,
    pub docs: Vec<MatchedDoc<'a>>,
}

pub struct Shared<'a> {
    pub term: Term,
    pub clue: &'a Clue,
    /// How many passages and docs have it.
    pub passages: usize,
    pub docs: usize,
}

pub struct MatchedDoc<'a> {
    pub file: &'a File,
    pub index: Index,
    pub extents: Vec<Extent>,
    /// In the order of the passages, each with its place in `Matches::shared`.
    pub postings: Vec<(usize, Posting)>,
    /// The passages that the change has edited already.
    pub edited: FxHashSet<usize>,
    pub companion: Companion,
    /// How often it was edited of late.
    pub recent_edits: usize,
    /// For the passages whose lines were written with this code before: how much that counts, and
    /// with which of `Clues::files`.
    pub written_together: FxHashMap<usize, (f64, usize)>,
}

impl<'a> Matches<'a> {
    pub fn find(project: &'a Project, work: &Work, clues: &'a Clues) -> Self {
        let mut filter = vec![false; FILTER_BITS];
        for term in clues.terms.keys() {
            filter[term.0 as usize % FILTER_BITS] = true;
        }
        let mut companions = companions::of(project, work, &clues.files);
        let (mut shared, mut places) = (Vec::new(), FxHashMap::default());
        let mut docs = Vec::new();
        for (file, index) in living_docs(project) {
            let likely = index.postings();
            let mut postings = Vec::new();
            for posting in likely.filter(|it| filter[it.term.0 as usize % FILTER_BITS]) {
                let Some(clue) = clues.terms.get(&posting.term) else {
                    continue;
                };
                let (place, last_doc) = places.entry(posting.term).or_insert_with(|| {
                    shared.push(Shared {
                        term: posting.term,
                        clue,
                        passages: 0,
                        docs: 0,
                    });
                    (shared.len() - 1, None)
                });
                let counts = &mut shared[*place];
                counts.passages += usize::from(posting.lines().next().is_some());
                counts.docs += usize::from(last_doc.replace(docs.len()) != Some(docs.len()));
                postings.push((*place, posting));
            }
            let mut doc = MatchedDoc {
                file,
                extents: index.extents(),
                index,
                postings,
                edited: FxHashSet::default(),
                companion: companions.remove(&file.path).unwrap_or_default(),
                recent_edits: companions::recent_edits(project, &file.path),
                written_together: FxHashMap::default(),
            };
            doc.edited = doc.edited_by(project, work);
            doc.written_together = doc.written_together(project);
            docs.push(doc);
        }
        Self {
            clues,
            shared,
            docs,
        }
    }
}

/// The docs that are checked and meant to be true today.
fn living_docs(project: &Project) -> impl Iterator<Item = (&File, Index)> {
    let is_living = |standing| !matches!(standing, Some(Standing::Record | Standing::Vendored));
    let docs = project.docs().iter().filter(|doc| is_living(doc.standing));
    let files: Vec<_> = docs.filter_map(|it| project.tree.file(&it.path)).collect();
    let indexes = project.scan("passages", &files, index::extract);
    files
        .into_iter()
        .zip(indexes)
        .filter_map(|(file, bytes)| Some((file, Index(Sections(bytes.ok()?)))))
        .filter(move |(_, index)| is_living(index.standing()))
}

impl MatchedDoc<'_> {
    pub fn postings_of(&self, passage: usize) -> &[(usize, Posting)] {
        let from = |passage| (self.postings).partition_point(|(_, it)| it.passage < passage);
        &self.postings[from(passage)..from(passage + 1)]
    }

    fn passage_at(&self, line: u32) -> Option<usize> {
        let at = self.extents.partition_point(|it| it.end_line < line);
        (self.extents.get(at)?.line <= line).then_some(at)
    }

    /// The lines that are not blank, by number and fingerprint.
    fn lines(&self) -> impl Iterator<Item = (u32, u64)> {
        (1..).zip(self.index.lines()).filter(|(_, line)| *line != 0)
    }

    fn edited_by(&self, project: &Project, work: &Work) -> FxHashSet<usize> {
        let change = work.change(&self.file.path);
        let Some(change) = change.filter(|_| !work.removes(self.file.id())) else {
            return FxHashSet::default();
        };
        let mut old = fingerprints(&project.tree, &change.path, change.old);
        old.retain(|line| *line != 0);
        let (numbers, new): (Vec<_>, Vec<_>) = self.lines().unzip();
        let touched = diff::hunks(&old, &new).into_iter().flat_map(|hunk| {
            // A deletion counts for the line before it.
            let is_deletion = hunk.new.is_empty();
            &numbers[hunk.new.start.saturating_sub(is_deletion.into())..hunk.new.end]
        });
        touched.filter_map(|line| self.passage_at(*line)).collect()
    }

    fn written_together(&self, project: &Project) -> FxHashMap<usize, (f64, usize)> {
        let mut found = FxHashMap::<_, (f64, _)>::default();
        for edit in &self.companion.edits {
            let written = FxHashSet::from_iter(edit.written(project));
            let lines = self.lines().filter(|(_, line)| written.contains(line));
            let mut passages: Vec<_> = lines.filter_map(|it| self.passage_at(it.0)).collect();
            passages.dedup();
            // One passage in a commit of two files is good evidence, and one of ten in a commit of
            // fifty files is next to none.
            let tie = ((passages.len() * edit.commit_size) as f64).sqrt().recip();
            for passage in passages {
                found.entry(passage).or_insert((0.0, edit.file)).0 += tie;
            }
        }
        found
    }
}
