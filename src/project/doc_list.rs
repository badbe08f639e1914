//! Which docs are checked, and how each stands.

use std::mem::replace;
use std::sync::Arc;

use super::docs::{DocFile, DocReader, LIST, fact};
use super::{Project, Skipped, Table, standing, upkeep};
use crate::base::order::Order;
use crate::base::{paths, reads};
use crate::cache::Sections;
use crate::docs;
use crate::repo::{File, FileKind, Unreadable};

/// Claude Code follows the imports of imported files this far.
const IMPORT_HOPS: usize = 4;
/// The key of the row that has all docs. Each has a row of its own too, under its path.
const WHOLE: () = ();

pub(super) struct DocList {
    table: Table,
    /// Sorted by path.
    docs: Vec<DocFile>,
    skipped: Vec<Skipped>,
}

impl DocList {
    pub fn of(project: &Project) -> Self {
        let reader = Arc::new(project.doc_reader());
        let mut loaded = None;
        let table = project.table(LIST, |rows| {
            let mut loader = Loader {
                project,
                reader: &reader,
                docs: Vec::new(),
                skipped: Vec::new(),
            };
            loader.load();
            let entries = Vec::from_iter(loader.docs.iter().map(DocFile::entry));
            (entries.iter()).for_each(|entry| rows.insert(&entry.0, entry));
            rows.insert(WHOLE, &(entries, &loader.skipped));
            loaded = Some((loader.docs, loader.skipped));
        });
        let (docs, skipped) = loaded.unwrap_or_else(|| {
            let (entries, skipped): (Vec<_>, _) = table.get(WHOLE).expect("it was inserted");
            let docs = entries.into_iter().map(|it| DocFile::listed(it, &reader));
            (docs.collect(), skipped)
        });
        Self {
            table,
            docs,
            skipped,
        }
    }

    pub fn whole(&self) -> (&[DocFile], &[Skipped]) {
        self.table.has(WHOLE);
        (&self.docs, &self.skipped)
    }

    pub fn get(&self, path: &str) -> Option<&DocFile> {
        self.table.has(path).then_some(())?;
        self.docs.get(position(&self.docs, path)?)
    }
}

fn position(docs: &[DocFile], path: &str) -> Option<usize> {
    docs.binary_search_by(|it| (*it.path).cmp(path)).ok()
}

struct Loader<'a> {
    project: &'a Project,
    reader: &'a Arc<DocReader>,
    docs: Vec<DocFile>,
    skipped: Vec<Skipped>,
}

impl Loader<'_> {
    fn load(&mut self) {
        let project @ Project { tree, settings, .. } = self.project;
        let sites = project.sites();
        let is_wanted = |file: &&File| {
            let is_readable =
                docs::is_doc(&file.path) || paths::sample_format(&file.path).is_some();
            is_readable
                && (standing::is_checked(project, file)
                    || docs::is_checked_sample(file)
                    || settings.docs.matches(&file.path))
                || (is_readable || file.path.ends_with(".txt")) && sites.is_checked_page(file)
        };
        self.add(tree.files().iter().filter(is_wanted).collect());
        self.add_imported();
        standing::assign(project, &mut self.docs);
        upkeep::assign(project, &mut self.docs);
    }

    fn add_imported(&mut self) {
        let tree = &self.project.tree;
        // `CLAUDE.md` is often a link to the file that is read.
        let named = (tree.files().iter()).filter(|file| docs::follows_imports(&file.path));
        let mut importers: Vec<_> = named.filter_map(|it| tree.real_file(&it.path)).collect();
        for _ in 0..IMPORT_HOPS {
            let read_ones = (importers.iter()).filter_map(|it| position(&self.docs, &it.path));
            importers = (read_ones.flat_map(|at| self.docs[at].imports()))
                .filter_map(|path| tree.real_file(&path))
                .filter(|file| docs::is_doc(&file.path) || file.path.ends_with(".txt"))
                .collect();
            let is_new = |file: &&File| position(&self.docs, &file.path).is_none();
            self.add(importers.iter().copied().filter(is_new).collect());
            importers.retain(|file| {
                let at = position(&self.docs, &file.path);
                at.is_some_and(|at| !replace(&mut self.docs[at].is_imported, true))
            });
        }
    }

    fn add(&mut self, wanted: Vec<&File>) {
        let Project { tree, settings, .. } = self.project;
        let is_excluded = |file: &File| settings.exclude.matches(&file.path);
        let is_read = |file: &&File| file.kind != FileKind::Submodule && !is_excluded(file);
        let mut files = Vec::new();
        for file in wanted.into_iter().filter(is_read) {
            match tree.real_file(&file.path) {
                Some(real) if is_excluded(real) => {}
                Some(real) => files.push(real),
                None => (self.skipped).push(Skipped::new(file, Unreadable::BadLink.to_string())),
            }
        }
        if files.is_empty() {
            return;
        }
        files.order_by_key(|file| &file.path);
        files.dedup_by_key(|file| &file.path);
        let records = reads::unrecorded(|| self.reader.scan(&files));
        for (file, record) in files.into_iter().zip(records) {
            fact(&file.path).note();
            match record {
                Ok(record) => (self.docs).push(DocFile::read(file, Sections(record), self.reader)),
                Err(reason) => self.skipped.push(Skipped::new(file, reason)),
            }
        }
        self.docs.order_by(|a, b| a.path.cmp(&b.path));
    }
}
