//! The files of one kind, wherever they lie. Asking for them does not count as reading the whole
//! listing, so only a new or deleted file of that kind voids the result.

use rustc_hash::FxHashSet;

use super::{Project, sites};
use crate::base::paths::{self, Role};
use crate::base::reads::{self, Fact};
use crate::code::{Word, manifests, words};
use crate::docs;
use crate::repo::{File, FileKind};

#[derive(Clone, Copy, Hash)]
pub enum FileSet {
    Manifests,
    /// Those whose name may be that of a site's config.
    SiteConfigs,
    LinkedDocs,
}

impl FileSet {
    const ALL: [Self; 3] = [Self::Manifests, Self::SiteConfigs, Self::LinkedDocs];

    fn has(self, file: &File) -> bool {
        match self {
            Self::Manifests => {
                file.role != Role::Vendored
                    && file.kind != FileKind::Submodule
                    && manifests::is_manifest(&file.path)
            }
            Self::SiteConfigs => {
                matches!(file.role, Role::Product | Role::Docs) && sites::may_be_config(&file.path)
            }
            Self::LinkedDocs => file.kind == FileKind::Symlink && docs::is_doc(&file.path),
        }
    }

    fn fact(self) -> Fact {
        Fact::new("set of files", self)
    }
}

struct PathWords(FxHashSet<Word>);

impl Project {
    /// Sorted by path.
    pub fn files_of(&self, set: FileSet) -> impl Iterator<Item = &File> {
        set.fact().note();
        let files = reads::unrecorded(|| self.tree.files());
        files.iter().filter(move |file| set.has(file))
    }

    /// Is it a word of the paths that name modules, packages and pages?
    pub fn has_in_a_path(&self, word: Word) -> bool {
        word_fact(word).note();
        let collect = |it: &Self| PathWords(it.tree.files().iter().flat_map(path_words).collect());
        reads::unrecorded(|| self.part(collect)).0.contains(&word)
    }
}

/// What a file touches by coming or going.
pub(super) fn facts_of(file: &File) -> impl Iterator<Item = Fact> {
    let sets = FileSet::ALL.into_iter().filter(|set| set.has(file));
    (sets.map(FileSet::fact)).chain(path_words(file).map(word_fact))
}

/// A doc is often named after what it describes, and so is a test.
fn path_words(file: &File) -> impl Iterator<Item = Word> {
    words(match file.role {
        Role::Test => "",
        _ if docs::is_doc(&file.path) => paths::parent(&file.path),
        _ => &file.path,
    })
}

fn word_fact(word: Word) -> Fact {
    Fact::new("word of a path", word)
}
