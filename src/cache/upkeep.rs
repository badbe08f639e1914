//! The cache's folder: finding segments, adding one, merging small ones and pruning old ones.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{Bytes, Key, Segment};
use crate::base::order::Order;

const BUILD: &str = env!("TRUEDOC_BUILD");
const SUFFIX: &str = ".segment";
const RECENT: &str = ".recent";
const VOLUME: &str = ".volume";
const SPENT: &str = "spent";
const MAX_SEGMENTS: usize = 8;
/// Enough for a few branches, and for a commit that is amended.
const MAX_RECENT: usize = 8;
const MAX_BYTES: u64 = 256 << 20;
/// A file that is still unfinished after this long was left by a killed run.
const ABANDONED: Duration = Duration::from_secs(600);

/// This build's segments, largest first, because most look-ups end there.
pub fn open_segments(folder: &Path) -> Vec<Segment> {
    let mut segments: Vec<_> = ours(folder, SUFFIX).collect();
    segments.order_by_key(|segment| Reverse(segment.size()));
    segments
}

/// A recent result is a segment of its own, which is named after its key and never merged.
pub fn open_recent(folder: &Path, key: Key) -> Option<Bytes> {
    Segment::open(recent_path(folder, key)).ok()?.get(key)
}

/// There are two only until the next run clears one away, and either will do.
pub fn open_volume(folder: &Path) -> Option<Segment> {
    ours(folder, VOLUME).next()
}

fn ours(folder: &Path, suffix: &'static str) -> impl Iterator<Item = Segment> {
    let is_ours = move |name: &str| name.starts_with(BUILD) && name.ends_with(suffix);
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(move |entry| entry.file_name().to_str().is_some_and(is_ours))
        .filter_map(|entry| Segment::open(entry.path()).ok())
}

fn recent_path(folder: &Path, key: Key) -> PathBuf {
    folder.join(format!("{BUILD}{:032x}{RECENT}", key.0))
}

pub fn add(
    folder: &Path,
    segments: &[Segment],
    mut entries: BTreeMap<Key, Bytes>,
    recent: BTreeMap<Key, Bytes>,
    volume: Option<BTreeMap<Key, Bytes>>,
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if !entries.is_empty() {
        let merged = to_merge(segments);
        for (key, value) in merged.iter().flat_map(Segment::entries) {
            entries.entry(key).or_insert(value);
        }
        keep(written(folder, &entries)?, SUFFIX)?;
        for segment in merged {
            retire(&segment.path);
        }
    }
    for (key, value) in recent {
        // Where it is there already, it holds the same or less, and Windows may not replace it.
        let _ = written(folder, &[(key, value)].into())?.persist(recent_path(folder, key));
    }
    if let Some(volume) = volume {
        keep(written(folder, &volume)?, VOLUME)?;
    }
    prune(folder)
}

fn keep(file: NamedTempFile, suffix: &str) -> io::Result<()> {
    let mut name = file.path().as_os_str().to_owned();
    name.push(suffix);
    file.persist(name)?;
    Ok(())
}

fn written(folder: &Path, entries: &BTreeMap<Key, Bytes>) -> io::Result<NamedTempFile> {
    let file = tempfile::Builder::new().prefix(BUILD).tempfile_in(folder)?;
    Segment::write(
        entries,
        &mut BufWriter::with_capacity(1 << 16, file.as_file()),
    )?;
    Ok(file)
}

/// Windows deletes no file that a run has mapped, but renames it. It is then read no more, and a
/// later run clears it away. Both fail where another run has retired it already.
fn retire(segment: &Path) {
    let _ =
        fs::remove_file(segment).or_else(|_| fs::rename(segment, segment.with_extension(SPENT)));
}

/// The small segments, once there are too many. A large one is rewritten only when the smaller
/// ones have grown to match it, which keeps the usual merge cheap.
fn to_merge(segments: &[Segment]) -> &[Segment] {
    if segments.len() < MAX_SEGMENTS {
        return &[];
    }
    let size_after = |at: usize| segments[at + 1..].iter().map(Segment::size).sum::<usize>();
    let last_kept = MAX_SEGMENTS - 2;
    let first = (0..last_kept).find(|&at| segments[at].size() <= size_after(at));
    &segments[first.unwrap_or(last_kept)..]
}

/// Keeps the folder within its size: other builds' segments go first, then the oldest.
fn prune(folder: &Path) -> io::Result<()> {
    let (mut segments, mut recent, mut volumes) = (Vec::new(), Vec::new(), Vec::new());
    for entry in fs::read_dir(folder)?.flatten() {
        let Ok(about) = entry.metadata() else {
            continue;
        };
        let age = about.modified()?.elapsed().unwrap_or_default();
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(SUFFIX) {
            segments.push((!name.starts_with(BUILD), age, about.len(), entry.path()));
        } else if name.ends_with(RECENT) {
            recent.push((false, age, 0, entry.path()));
        } else if name.ends_with(VOLUME) {
            volumes.push((!name.starts_with(BUILD), age, 0, entry.path()));
        } else if age > ABANDONED || name.ends_with(&format!(".{SPENT}")) {
            let _ = fs::remove_file(entry.path());
        }
    }
    // A hook and a shell may take turns with different builds.
    let (others, ours) = volumes.into_iter().partition(|(is_others, ..)| *is_others);
    for (mut files, most) in [(recent, MAX_RECENT), (ours, 1), (others, 1)] {
        files.order();
        (files.iter().skip(most)).for_each(|(.., path)| retire(path));
    }
    segments.order();
    let mut kept = 0;
    for (_, _, size, path) in segments {
        if kept + size > MAX_BYTES {
            retire(&path);
        } else {
            kept += size;
        }
    }
    Ok(())
}

#[test]
fn a_segment_that_cannot_be_deleted_is_set_aside_and_cleared_later() {
    let folder = tempfile::tempdir().unwrap();
    let segment = folder.path().join(format!("{BUILD}a{SUFFIX}"));
    let spent = segment.with_extension(SPENT);
    // Like a mapped file on Windows, a folder can be renamed but not unlinked.
    fs::create_dir(&segment).unwrap();
    retire(&segment);
    assert!(!segment.exists());
    fs::remove_dir(&spent).unwrap();
    fs::write(&spent, [0; 4]).unwrap();
    assert!(open_segments(folder.path()).is_empty());
    prune(folder.path()).unwrap();
    assert!(!spent.exists());
}
