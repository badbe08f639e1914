//! The facts that one step of history touched.

use super::ledger::Ledger;
use super::{Project, docs, sets};
use crate::base::reads::Fact;
use crate::cache::{Bytes, Sections};
use crate::code::{self, SourceFile};
use crate::repo::{Change, File, FileKind, Snapshot};

/// A changed file as it was and as it is.
type Versions = [Option<File>; 2];

impl Project {
    /// All that the last step changed. Nothing, if that cannot be told.
    pub(super) fn touched(&self, changes: &[Change], ledger: &Ledger) -> Option<Vec<Fact>> {
        let mut facts = self.history().touched_by_last_step()?;
        facts.push(Snapshot::head_fact());
        facts.extend(self.tree.touched_by_additions_and_deletions(changes));
        let (mut sources, mut docs) = (Vec::new(), Vec::new());
        for change in changes {
            let path = &change.path;
            let old = (change.old).map(|id| File::new(path.clone(), id, FileKind::Regular));
            let versions = [old, change.new.and(self.tree.file(path)).cloned()];
            // A file that becomes a link changes where other paths lead.
            if let [Some(_), Some(new)] = &versions {
                (new.kind == FileKind::Regular).then_some(())?;
            }
            facts.push(File::content_at(path));
            if let [Some(file), None] | [None, Some(file)] = &versions {
                facts.extend(sets::facts_of(file));
            }
            if versions.iter().flatten().any(code::is_source) {
                sources.push(versions.clone());
            }
            if ledger.has_read(docs::list(), docs::fact(path)) {
                docs.push(versions);
            }
        }
        for (file, records) in paired(&sources, &|it| self.scan("source", it, code::extract)) {
            facts.extend(SourceFile::changes(file, records));
        }
        for (file, records) in paired(&docs, &|it| self.doc_reader().scan(it)) {
            facts.extend(docs::changes(&file.path, records));
        }
        Some(facts)
    }
}

type Scan<'a> = &'a dyn Fn(&[&File]) -> Vec<Result<Bytes, String>>;

/// Each file with its old and its new record, or why there is none.
fn paired<'a>(files: &'a [Versions], scan: Scan) -> Vec<(&'a File, [Result<Sections, String>; 2])> {
    let mut records = scan(&Vec::from_iter(files.iter().flatten().flatten())).into_iter();
    let pairs = files.iter().filter_map(|versions| {
        let record = |file: &Option<File>| file.as_ref().and_then(|_| records.next());
        let records = versions.each_ref().map(record);
        let records = records.map(|it| it.unwrap_or(Err(String::new())).map(Sections));
        Some((versions.iter().flatten().last()?, records))
    });
    pairs.collect()
}
