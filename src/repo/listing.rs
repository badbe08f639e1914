//! Which files and folders a snapshot has. Each question notes no more than it must, so that a new
//! file voids few results: prefer any other to [`Snapshot::files`].

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Change, File, Snapshot};
use crate::base::paths;
use crate::base::reads::Fact;

/// All files, sorted by path.
pub(super) struct Listing {
    pub files: Vec<File>,
    names: OnceLock<Names>,
}

struct Names {
    /// Each file and folder, as a file's position and a length of its path.
    places: Vec<(u32, u32)>,
    /// The hash of each one's name above its position in `places`, sorted.
    index: Vec<u64>,
}

impl Listing {
    pub fn new(files: Vec<File>) -> Self {
        let names = OnceLock::new();
        Self { files, names }
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        let at = (self.files).binary_search_by(|file| file.path.as_str().cmp(path));
        self.files.get(at.ok()?)
    }

    fn starting_with(&self, start: &str) -> &[File] {
        let rest = &self.files[self.files.partition_point(|file| *file.path < *start)..];
        &rest[..rest.partition_point(|file| file.path.starts_with(start))]
    }

    fn under(&self, folder: &str) -> &[File] {
        match folder {
            "" => &self.files,
            _ => self.starting_with(&[folder, "/"].concat()),
        }
    }

    fn names(&self) -> Names {
        let (mut places, mut index, mut last_folder) = (Vec::new(), Vec::new(), "");
        for (file, at) in self.files.iter().zip(0..) {
            let folders = file
                .path
                .match_indices('/')
                .map(|(end, _)| &file.path[..end]);
            let new_folders = folders.filter(|folder| !paths::is_within(last_folder, folder));
            for path in new_folders.chain([file.path.as_str()]) {
                index.push(name_hash(paths::name(path)) << 32 | places.len() as u64);
                places.push((at, path.len() as u32));
            }
            last_folder = paths::parent(&file.path);
        }
        index.sort_unstable();
        Names { places, index }
    }
}

fn name_hash(name: &str) -> u64 {
    u64::from(FxBuildHasher.hash_one(name) as u32)
}

impl Snapshot {
    /// Every file, sorted by path.
    pub fn files(&self) -> &[File] {
        self.under("")
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        path_fact(path).note();
        self.listing.file(path)
    }

    /// The files in a folder, at any depth.
    pub fn under(&self, folder: &str) -> &[File] {
        Self::folder_fact(folder).note();
        self.listing.under(folder)
    }

    pub fn is_folder(&self, path: &str) -> bool {
        path_fact(path).note();
        !self.listing.under(path).is_empty()
    }

    /// Is there a file or a folder at exactly this path?
    pub fn contains(&self, path: &str) -> bool {
        self.file(path).is_some() || !self.listing.under(path).is_empty()
    }

    /// The paths of the files and folders directly in a folder.
    pub fn children(&self, folder: &str) -> impl Iterator<Item = &str> {
        children_fact(folder).note();
        let skip = if folder.is_empty() {
            0
        } else {
            folder.len() + 1
        };
        let mut rest = self.listing.under(folder);
        std::iter::from_fn(move || {
            let path = &rest.first()?.path;
            let Some(slash) = path[skip..].find('/') else {
                rest = &rest[1..];
                return Some(path.as_str());
            };
            let prefix = &path[..=skip + slash];
            rest = &rest[rest.partition_point(|file| file.path.starts_with(prefix))..];
            Some(&path[..skip + slash])
        })
    }

    /// The files whose path starts with these letters.
    pub fn starting_with(&self, start: &str) -> impl Iterator<Item = &str> + use<'_> {
        children_fact(paths::parent(start)).note();
        let length = start.len();
        (self.listing.starting_with(start).iter()).map(move |file| {
            let end = file.path[length..].find('/');
            end.inspect(|end| Self::folder_fact(&file.path[..length + end]).note());
            file.path.as_str()
        })
    }

    /// The paths of the files and folders of this name, in any folder, in the order of the listing.
    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        name_fact(name).note();
        let listing = &*self.listing;
        let Names { places, index } = listing.names.get_or_init(|| listing.names());
        let hash = name_hash(name);
        let rest = index[index.partition_point(|it| it >> 32 < hash)..].iter();
        let places =
            (rest.take_while(move |it| *it >> 32 == hash)).map(|it| places[*it as u32 as usize]);
        let found = places.map(|(at, length)| &listing.files[at as usize].path[..length as usize]);
        found.filter(move |path| paths::name(path) == name)
    }

    /// Those whose path ends with these names, which is how docs often give one.
    pub fn ending_with<'a>(&'a self, end: &str) -> impl Iterator<Item = &'a str> {
        self.named(paths::name(end)).filter(move |path| {
            (path.strip_suffix(end)).is_some_and(|start| start.is_empty() || start.ends_with('/'))
        })
    }

    /// The files of this name, in any folder.
    pub fn files_named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a File> {
        self.named(name).filter_map(|path| self.listing.file(path))
    }

    /// Which files a folder holds, at any depth.
    pub fn folder_fact(folder: &str) -> Fact {
        Fact::new("files under", folder)
    }

    /// The answers above that were otherwise before these changes.
    pub fn touched_by_additions_and_deletions(&self, changes: &[Change]) -> Vec<Fact> {
        let changes = changes.iter().filter(|it| it.old.and(it.new).is_none());
        let changed: FxHashSet<_> = changes.map(|it| it.path.as_str()).collect();
        let folders: FxHashSet<_> = changed.iter().flat_map(|it| paths::ancestors(it)).collect();
        // A folder that has one of its old files has neither come nor gone.
        let came_or_went = folders.iter().filter(|folder| {
            let mut files = self.listing.under(folder).iter();
            files.all(|file| changed.contains(file.path.as_str()))
        });
        let entries = changed.iter().chain(came_or_went).flat_map(|path| {
            let (folder, name) = (paths::parent(path), paths::name(path));
            [path_fact(path), children_fact(folder), name_fact(name)]
        });
        (entries.chain(folders.iter().map(|it| Self::folder_fact(it)))).collect()
    }
}

fn path_fact(path: &str) -> Fact {
    Fact::new("path", path)
}

fn children_fact(folder: &str) -> Fact {
    Fact::new("children", folder)
}

fn name_fact(name: &str) -> Fact {
    Fact::new("named", name)
}
