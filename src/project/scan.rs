//! Running an extractor over files, once per blob.

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Project;
use crate::base::progress::Progress;
use crate::base::{log, reads};
use crate::cache::{self, Bytes, Cache, Key};
use crate::repo::{File, FileKind, Snapshot, Unreadable};

/// Below this many files, starting threads costs more than it saves.
const WORTH_THREADS: usize = 8;
/// The last byte of a cached result says whether it is a value or a reason.
const VALUE: u8 = 0;
const REASON: u8 = 1;

impl Project {
    /// What `extract` makes of each file's path and text, or why it could not, in the order given.
    /// The result is cached in the table, so `extract` must depend on nothing else.
    pub fn per_file<T: Serialize + DeserializeOwned>(
        &self,
        table: &str,
        files: &[&File],
        extract: impl Fn(&str, &str) -> Result<T, String> + Sync,
    ) -> Vec<Result<T, String>> {
        let encoded = self.scan(table, files, |path, text| {
            Ok(cache::encode(&extract(path, text)?))
        });
        let decode =
            |bytes: Bytes| cache::decode(&bytes).ok_or("its cached result is damaged".into());
        encoded.into_iter().map(|bytes| decode(bytes?)).collect()
    }

    /// Like `per_file`, for results that are read in place and not decoded whole.
    pub fn scan(
        &self,
        table: &str,
        files: &[&File],
        extract: impl Fn(&str, &str) -> Result<Vec<u8>, String> + Sync,
    ) -> Vec<Result<Bytes, String>> {
        scan(&self.tree, &self.cache, table, files, &extract)
    }
}

type Extractor<'a> = &'a (dyn Fn(&str, &str) -> Result<Vec<u8>, String> + Sync);

pub(super) fn scan(
    tree: &Snapshot,
    cache: &Cache,
    table: &str,
    files: &[&File],
    extract: Extractor,
) -> Vec<Result<Bytes, String>> {
    let key = |file: &File| {
        let linked = (file.kind == FileKind::Symlink).then(|| tree.real_file(&file.path));
        Key::new(table, (&file.path, linked.flatten().unwrap_or(file).id()))
    };
    let mut results: Vec<_> = files.iter().map(|file| cache.get(key(file))).collect();
    let mut missing: Vec<_> = results
        .iter_mut()
        .zip(files)
        .filter(|(result, _)| result.is_none())
        .collect();
    log::tally(table, files.len() - missing.len(), missing.len());

    let progress = Progress::new(table, missing.len());
    let fill = |(result, file): &mut (&mut Option<Bytes>, &&File)| {
        progress.advance();
        let extracted = match tree.text(file) {
            // A later fetch may bring it.
            Err(Unreadable::Missing) => return,
            Err(why) => Err(why.to_string()),
            // A fault of ours on one odd file must not cost the user the others.
            Ok(text) => {
                crate::base::fault::contained(|| reads::unrecorded(|| extract(&file.path, &text)))
                    .unwrap_or_else(|fault| Err(fault.to_string()))
            }
        };
        let (mut bytes, tag) = match extracted {
            Ok(value) => (value, VALUE),
            Err(reason) => (reason.into_bytes(), REASON),
        };
        bytes.push(tag);
        **result = Some(cache.put(key(file), bytes));
    };
    if missing.len() < WORTH_THREADS {
        missing.iter_mut().for_each(fill);
    } else {
        missing.par_iter_mut().for_each(fill);
    }
    results.into_iter().map(untag).collect()
}

fn untag(result: Option<Bytes>) -> Result<Bytes, String> {
    let tagged = result.and_then(|bytes| Some((*bytes.last()?, bytes.slice(0..bytes.len() - 1)?)));
    match tagged {
        Some((VALUE, value)) => Ok(value),
        Some((_, reason)) => Err(String::from_utf8_lossy(&reason).into_owned()),
        None => Err(Unreadable::Missing.to_string()),
    }
}
