//! What a snapshot's `.gitignore` files say. Personal ignore files do not count, because the same
//! commit must give the same result everywhere.

use gix::glob::pattern::Case;

use crate::base::order::Order;
use crate::base::paths;

#[derive(Default)]
pub struct Ignores(gix::ignore::Search);

impl Ignores {
    /// Takes the paths and texts of the ignore files.
    pub fn new(mut files: Vec<(&str, String)>) -> Self {
        // The list added last wins, and the deepest file must.
        files.order_by_key(|(path, _)| path.len());
        let mut search = gix::ignore::Search::default();
        for (path, text) in files {
            // It fails only for a path that is not valid on this system.
            let _ = search.add_patterns_buffer(
                text.as_bytes(),
                path,
                Some("".as_ref()),
                Default::default(),
            );
        }
        Self(search)
    }

    /// Would git ignore a file or a folder at this path?
    pub fn covers(&self, path: &str) -> bool {
        let is_ignored = |place: &str, is_folder| {
            let found = self.0.pattern_matching_relative_path(
                place.into(),
                Some(is_folder),
                Case::Sensitive,
            );
            !place.is_empty() && found.is_some_and(|found| !found.pattern.is_negative())
        };
        is_ignored(path, false) || paths::upwards(path).any(|place| is_ignored(place, true))
    }
}
