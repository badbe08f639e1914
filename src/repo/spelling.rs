//! On Windows and macOS, one file has many names. Git keeps one of them, and so does truedoc.

use unicode_normalization::UnicodeNormalization;

use super::Repo;
use crate::base::paths;

/// The differences between names that this work tree's file system overlooks.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    ignores_case: bool,
    composes: bool,
}

impl Spelling {
    pub fn is_same(self, one: &str, other: &str) -> bool {
        if one.is_ascii() && other.is_ascii() {
            return one == other || self.ignores_case && one.eq_ignore_ascii_case(other);
        }
        let (one, other) = (self.composed(one), self.composed(other));
        one == other || self.ignores_case && one.to_lowercase() == other.to_lowercase()
    }

    fn composed(self, path: &str) -> String {
        match self.composes {
            true => path.nfc().collect(),
            false => path.to_owned(),
        }
    }
}

impl Repo {
    /// Git tries the file system when it makes a clone, and records what it finds.
    pub(super) fn spelling(&self) -> Spelling {
        Spelling {
            ignores_case: self.switch("core.ignoreCase") == Some(true),
            composes: self.switch("core.precomposeUnicode") == Some(true),
        }
    }

    /// A path from a user, an editor or the disk, as git spells that file or folder.
    pub fn spelled(&self, path: &str) -> String {
        let spelling = self.spelling();
        let has_other_names = spelling.ignores_case || spelling.composes;
        let Some(index) = has_other_names.then(|| self.index().ok()).flatten() else {
            return path.to_owned();
        };
        let entries = index.file.entries().iter();
        let tracked = entries.filter_map(|it| str::from_utf8(it.path(&index.file)).ok());
        if tracked.clone().any(|it| paths::is_within(it, path)) {
            return path.to_owned();
        }
        let mut places = tracked.flat_map(paths::upwards);
        let found = places.find(|place| spelling.is_same(place, path));
        found.map_or_else(|| spelling.composed(path), str::to_owned)
    }
}
