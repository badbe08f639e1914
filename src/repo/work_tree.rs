//! The snapshot of the work tree.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::Result;
use encoding_rs::{Encoding, UTF_8};
use gix::bstr::{BStr, BString, ByteSlice};
use gix::index::Entry;
use gix::index::entry::{Flags, Stat};
use gix::worktree::stack::state::attributes::Source;
use rayon::prelude::*;

use super::index::Index;
use super::{File, FileKind, Id, MAX_FILE_BYTES, Repo, Snapshot, Unreadable, failure};
use crate::base::{disk, log, parallel};
use crate::cache::Cache;

/// Content that git does not have yet.
#[derive(Debug)]
pub(super) struct OnDisk {
    place: PathBuf,
    /// The file's `working-tree-encoding`, from which git would turn it into UTF-8.
    encoding: Option<&'static Encoding>,
    is_denied: bool,
    /// Content that is not saved, and stands in for what is at the place.
    held: Option<Vec<u8>>,
}

struct Reader<'a> {
    repo: &'a Repo,
    root: &'a Path,
    index: Index,
    hash: gix::hash::Kind,
    is_sparse: bool,
    has_symlinks: bool,
}

impl Snapshot {
    /// Tracked files, untracked ones that git does not ignore, and those in `always`.
    pub fn of_work_tree(repo: &Repo, cache: &Cache, always: &[&str]) -> Result<Self> {
        let reader = Reader {
            repo,
            root: repo.root()?,
            index: repo.index()?,
            hash: repo.with(|git| git.object_hash()),
            is_sparse: repo.is_sparse(),
            has_symlinks: repo.switch("core.symlinks") != Some(false),
        };
        let left_out = reader.index.sparse_folders(repo, cache)?.into_par_iter();
        let mut files: Vec<_> = left_out.map(|file| reader.left_out(file)).collect();
        let entries = reader.index.file.entries().par_iter();
        let (untracked, ()) = parallel::join(
            || repo.untracked(&reader.index),
            || files.par_extend(entries.filter_map(|entry| reader.tracked(entry))),
        );
        let mut untracked = untracked?;
        untracked
            .files
            .extend(always.iter().map(|path| BString::from(*path)));
        // A tracked file comes first, and so stays when a path is listed twice.
        files.par_extend(untracked.files.par_iter().filter_map(|path| {
            Some(File {
                tracked: false,
                ..reader.on_disk(path.as_ref(), FileKind::Regular).ok()?
            })
        }));
        for folder in untracked.closed {
            log::notice_once(&format!(
                "skipped the folder {folder}: {}",
                Unreadable::Denied
            ));
            files.extend(reader.closed(folder.as_ref()));
        }
        reader.apply_encodings(&mut files)?;
        Ok(Self::new(repo, repo.head(), false, files))
    }
}

impl Reader<'_> {
    fn tracked(&self, entry: &Entry) -> Option<File> {
        let file = self.index.file_of(entry)?;
        if entry.flags.contains(Flags::SKIP_WORKTREE) {
            return Some(self.left_out(file));
        }
        if file.kind == FileKind::Submodule || self.is_unchanged(entry) {
            return Some(file);
        }
        match self.on_disk(entry.path(&self.index.file), file.kind) {
            // A file in a folder that cannot be entered is not gone.
            Err(error) if error.kind() == ErrorKind::PermissionDenied => Some(file),
            found => found.ok(),
        }
    }

    /// As for git, a file outside a sparse checkout counts as it is on disk, once it is there.
    fn left_out(&self, file: File) -> File {
        if !self.is_sparse || !self.root.join(&file.path).is_file() {
            return file;
        }
        let found = self.on_disk(file.path.as_str().into(), file.kind);
        found.unwrap_or(file)
    }

    /// An untracked folder that cannot be listed may hold anything, as a submodule may.
    fn closed(&self, folder: &BStr) -> Option<File> {
        let prefix = BString::from([folder, b"/".as_slice()].concat());
        let is_untracked = self.index.file.prefixed_entries(prefix.as_ref()).is_none();
        is_untracked.then(|| File {
            tracked: false,
            ..File::new(
                folder.to_string(),
                Id(self.hash.empty_tree()),
                FileKind::Submodule,
            )
        })
    }

    /// Git's own test: the same size and times, and not written in the same instant as the index.
    fn is_unchanged(&self, entry: &Entry) -> bool {
        let index = &self.index.file;
        let stat = || {
            let place = self
                .root
                .join(gix::path::from_bstr(entry.path(index)).ok()?);
            Stat::from_fs(&gix::index::fs::Metadata::from_path_no_follow(&place).ok()?).ok()
        };
        let options = Default::default();
        entry.stage_raw() == 0
            && !entry.stat.is_racy(index.timestamp(), options)
            && stat().is_some_and(|now| entry.stat.matches(&now, options))
    }

    fn on_disk(&self, path: &BStr, indexed: FileKind) -> io::Result<File> {
        let relative = gix::path::from_bstr(path).map_err(|_| ErrorKind::InvalidInput)?;
        let about = self.root.join(&relative).symlink_metadata()?;
        let real = || {
            Some(
                disk::inside(self.root, relative.parent()?)
                    .ok()?
                    .join(relative.file_name()?),
            )
        };
        let place = real().ok_or(ErrorKind::NotFound)?;
        let kind = match about {
            about if about.is_symlink() => FileKind::Symlink,
            // Without symlinks, git writes a link's target into a plain file.
            about if about.is_file() && !self.has_symlinks => indexed,
            about if about.is_file() => FileKind::Regular,
            _ if place.join(".git").exists() => FileKind::Submodule,
            _ => return Err(ErrorKind::NotFound.into()),
        };
        let file = self.read(path.to_string(), kind, place, None);
        Ok(file.ok_or(ErrorKind::InvalidData)?)
    }

    fn read(
        &self,
        path: String,
        kind: FileKind,
        place: PathBuf,
        encoding: Option<&'static Encoding>,
    ) -> Option<File> {
        let mut on_disk = OnDisk {
            place,
            encoding,
            is_denied: false,
            held: None,
        };
        let content = on_disk.content(kind);
        on_disk.is_denied = content == Err(Unreadable::Denied);
        // A file that cannot be read still exists, and its id must match no real content's.
        let content = content.unwrap_or_else(|why| format!("\0{why}").into_bytes());
        Some(File {
            on_disk: Some(on_disk.into()),
            ..File::new(path, blob_id(self.hash, &content)?, kind)
        })
    }

    /// Reads again the files that are in an encoding of their own.
    fn apply_encodings(&self, files: &mut [File]) -> Result<()> {
        let is_read = |file: &&mut File| file.is_on_disk() && file.kind == FileKind::Regular;
        let read: Vec<_> = files.iter_mut().filter(is_read).collect();
        if read.is_empty() {
            return Ok(());
        }
        self.repo.with(|git| {
            let rules = git.attributes_only(&self.index.file, Source::WorktreeThenIdMapping);
            let mut rules = rules.map_err(failure)?;
            let mut found = rules.selected_attribute_matches(["working-tree-encoding"]);
            for file in read {
                let Ok(entry) = rules.at_entry(file.path.as_str(), None) else {
                    continue;
                };
                entry.matching_attributes(&mut found);
                let name = found
                    .iter_selected()
                    .find_map(|it| it.assignment.state.as_bstr().map(ToOwned::to_owned));
                let encoding = name.and_then(|name| encoding_named(&name.to_string()));
                let again = encoding
                    .zip(file.on_disk.as_ref())
                    .and_then(|(encoding, old)| {
                        self.read(
                            file.path.clone(),
                            file.kind,
                            old.place.clone(),
                            Some(encoding),
                        )
                    });
                if let Some(again) = again {
                    (file.id, file.on_disk) = (again.id, again.on_disk);
                }
            }
            Ok(())
        })
    }
}

impl File {
    pub(super) fn hold(&mut self, content: Vec<u8>) {
        self.id = blob_id(self.id.0.kind(), &content).unwrap_or(self.id);
        let held = OnDisk {
            place: PathBuf::new(),
            encoding: None,
            is_denied: false,
            held: Some(content),
        };
        self.on_disk = Some(held.into());
    }
}

impl OnDisk {
    fn content(&self, kind: FileKind) -> Result<Vec<u8>, Unreadable> {
        if let Some(held) = &self.held {
            return Ok(held.clone());
        }
        let place = &self.place;
        let bytes = if kind == FileKind::Symlink && place.is_symlink() {
            fs::read_link(place).map(|target| link_text(target, MAIN_SEPARATOR))
        } else if place.metadata().is_ok_and(|it| it.len() > MAX_FILE_BYTES) {
            return Err(Unreadable::TooLarge);
        } else {
            fs::read(place)
        };
        let bytes = bytes.map_err(|error| match error.kind() {
            ErrorKind::PermissionDenied => Unreadable::Denied,
            _ => Unreadable::Missing,
        })?;
        Ok(match self.encoding {
            Some(encoding) => encoding.decode(&bytes).0.into_owned().into_bytes(),
            None => bytes,
        })
    }
}

impl File {
    /// Has it changed on disk, where this user may not read it?
    pub fn is_denied(&self) -> bool {
        self.on_disk.as_ref().is_some_and(|it| it.is_denied)
    }
}

impl Repo {
    /// Reads a file again. Content that changed meanwhile must not be cached under the old id.
    pub(super) fn read_unchanged(
        &self,
        on_disk: &OnDisk,
        file: &File,
    ) -> Result<Vec<u8>, Unreadable> {
        let bytes = on_disk.content(file.kind)?;
        (blob_id(file.id.0.kind(), &bytes) == Some(file.id))
            .then_some(bytes)
            .ok_or(Unreadable::Missing)
    }
}

/// Git stores a link's target with slashes, and Windows gives it with backslashes.
fn link_text(target: PathBuf, separator: char) -> Vec<u8> {
    let bytes = target.into_os_string().into_encoded_bytes();
    bytes.replace([separator as u8], "/")
}

fn blob_id(hash: gix::hash::Kind, content: &[u8]) -> Option<Id> {
    let id = gix::objs::compute_hash(hash, gix::objs::Kind::Blob, content);
    id.ok().map(Id)
}

/// Git takes iconv's names, a few of which the web's list spells otherwise.
fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let name = name.to_lowercase();
    let label = match name.trim_end_matches("-bom") {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "utf16" => "utf-16",
        other => other,
    };
    Encoding::for_label_no_replacement(label.as_bytes()).filter(|encoding| *encoding != UTF_8)
}

#[test]
fn a_backslash_in_a_link_is_a_separator_only_on_windows() {
    assert_eq!(link_text(r"..\docs\a.md".into(), '\\'), b"../docs/a.md");
    assert_eq!(link_text(r"docs/a\b.md".into(), '/'), br"docs/a\b.md");
}
