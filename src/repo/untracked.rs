//! What lies in the work tree besides the tracked files.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Result;
use gix::bstr::BString;
use gix::dir::walk::{self, Action, Delegate, ForDeletionMode};
use gix::dir::{EntryRef, entry};
use gix::index::entry::Mode;

use super::index::Index;
use super::{Repo, failure};

pub(super) struct Untracked<'a> {
    root: &'a Path,
    /// The files that git does not ignore.
    pub files: Vec<BString>,
    /// The folders that could not be listed.
    pub closed: Vec<BString>,
}

impl Repo {
    pub(super) fn untracked(&self, index: &Index) -> Result<Untracked<'_>> {
        let mut found = Untracked {
            root: self.root()?,
            files: Vec::new(),
            closed: Vec::new(),
        };
        self.with(|git| {
            let options = git.dirwalk_options().map_err(failure)?;
            let options = options.emit_untracked(walk::EmissionMode::Matching);
            let walked = git.dirwalk(
                &index.file,
                [":/"],
                &Default::default(),
                options,
                &mut found,
            );
            walked.map(drop).map_err(failure)
        })?;
        Ok(found)
    }

    /// Which of these paths git ignores in this work tree, personal ignore files included.
    pub fn ignored_on_disk<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Result<Vec<bool>> {
        let root = self.root()?;
        self.with(|git| {
            let no_index = gix::index::State::new(git.object_hash());
            let mut rules = git
                .excludes(&no_index, None, Default::default())
                .map_err(failure)?;
            let is_ignored = |path: &str| {
                let mode = root.join(path).is_dir().then_some(Mode::DIR);
                rules
                    .at_entry(path, mode)
                    .is_ok_and(|found| found.is_excluded())
            };
            Ok(paths.map(is_ignored).collect())
        })
    }
}

impl Delegate for Untracked<'_> {
    fn emit(&mut self, entry: EntryRef<'_>, _: Option<entry::Status>) -> Action {
        if entry.status == entry::Status::Untracked {
            self.files.push(entry.rela_path.into_owned());
        }
        Action::Continue(())
    }

    /// gix ends the whole walk at a folder that it cannot list, where git warns and goes on.
    fn can_recurse(
        &mut self,
        entry: EntryRef<'_>,
        deletion: Option<ForDeletionMode>,
        is_root_a_repository: bool,
    ) -> bool {
        let (kind, matched) = (entry.disk_kind, entry.pathspec_match);
        if !entry
            .status
            .can_recurse(kind, matched, deletion, is_root_a_repository)
        {
            return false;
        }
        let Ok(relative) = gix::path::from_bstr(&*entry.rela_path) else {
            return false;
        };
        // The dot asks for the right to enter the folder, too.
        let listing = fs::read_dir(self.root.join(relative).join("."));
        if listing
            .as_ref()
            .is_err_and(|error| error.kind() != ErrorKind::NotFound)
        {
            self.closed.push(entry.rela_path.into_owned());
        }
        listing.is_ok()
    }
}
