//! The files that are searched.

use super::index::{self, Index};
use super::kind::Kind;
use crate::base::order::Order;
use crate::base::paths;
use crate::cache::Sections;
use crate::code::syntax::Language;
use crate::project::Project;
use crate::repo::File;

pub struct Entry<'a> {
    pub path: &'a str,
    pub kind: Kind,
    pub length: u32,
    pub is_generated: bool,
    pub language: Option<Language>,
    pub defines_its_name: bool,
    pub index: Index,
}

pub struct Corpus<'a> {
    /// Sorted by path. Everything else in the search knows a file by its position here.
    pub files: Vec<Entry<'a>>,
    pub catalogues: Vec<&'a File>,
    pub translations: Vec<&'a File>,
    /// How many source files were too large, bundled or missing from the clone.
    pub unread: usize,
}

impl<'a> Corpus<'a> {
    pub fn load(project: &'a Project) -> Self {
        let (mut sources, mut kinds) = (Vec::new(), Vec::new());
        let (mut catalogues, mut translations) = (Vec::new(), Vec::new());
        for file in project.tree.files() {
            match Kind::of(file) {
                Some(Kind::Catalogue) => catalogues.push(file),
                Some(Kind::Translation) => translations.push(file),
                Some(kind) => {
                    sources.push(file);
                    kinds.push(kind);
                }
                None => {}
            }
        }
        // The first catalogue that has a string is the one cited, so variants of English go last.
        catalogues.order_by_key(|file| ["GB", "AU", "CA"].iter().any(|it| file.path.contains(it)));
        let scanned = project.scan("search terms", &sources, index::extract);
        let entry = |((file, kind), bytes): ((&&'a File, Kind), Result<_, _>)| {
            let index = Index(Sections(bytes.ok()?));
            let header = index.header();
            let is_aside = header.is_generated && kind.is_product();
            Some(Entry {
                path: &file.path,
                kind: if is_aside { Kind::Aside } else { kind },
                length: header.length,
                is_generated: header.is_generated,
                language: header.language,
                defines_its_name: header.defines_its_name,
                index,
            })
        };
        let files = sources.iter().zip(kinds).zip(scanned).filter_map(entry);
        let files: Vec<_> = files.collect();
        Self {
            unread: sources.len() - files.len(),
            files,
            catalogues,
            translations,
        }
    }

    /// The files other than tests.
    pub fn ranked(&self) -> impl Iterator<Item = usize> {
        (0..self.files.len()).filter(|file| self.files[*file].kind != Kind::Test)
    }

    /// The files directly in a folder.
    pub fn in_folder(&self, folder: &str) -> impl Iterator<Item = usize> {
        let first = self.files.partition_point(|file| file.path < folder);
        (first..self.files.len())
            .take_while(move |file| self.files[*file].path.starts_with(folder))
            .filter(move |file| paths::parent(self.files[*file].path) == folder)
    }

    pub fn position(&self, path: &str) -> Option<usize> {
        self.files
            .binary_search_by_key(&path, |file| file.path)
            .ok()
    }
}
