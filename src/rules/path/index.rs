//! Finds a file or a folder from the end of its path, which is how docs often name one.

use rustc_hash::FxHashMap;

use crate::base::paths;
use crate::repo::Snapshot;

pub struct Index<'a> {
    by_name: FxHashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Index<'a> {
    /// Only the wanted paths can be found.
    pub fn new(tree: &'a Snapshot, wanted: impl Iterator<Item = &'a str>) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = wanted
            .map(|path| (paths::name(path.trim_end_matches('/')), Vec::new()))
            .collect();
        let mut last_folder = "";
        for file in tree.files() {
            let new_folders = paths::ancestors(&file.path)
                .take_while(|folder| !paths::is_within(last_folder, folder));
            for path in new_folders.chain([file.path.as_str()]) {
                if let Some(found) = by_name.get_mut(paths::name(path)) {
                    found.push(path);
                }
            }
            last_folder = paths::parent(&file.path);
        }
        Self { by_name }
    }

    /// The files and folders whose path ends with these names.
    pub fn ending_with<'s>(&'s self, end: &'s str) -> impl Iterator<Item = &'a str> + 's {
        let is_match = move |path: &&str| {
            path.strip_suffix(end)
                .is_some_and(|start| start.is_empty() || start.ends_with('/'))
        };
        self.by_name
            .get(paths::name(end))
            .into_iter()
            .flatten()
            .copied()
            .filter(is_match)
    }
}
