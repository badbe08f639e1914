//! What a check could not look at, so that "no contradictions" never stands for "did not look".

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Selection;
use crate::base::paths::{self, Role};
use crate::base::text::{counted, listed};
use crate::code::syntax::{Class, Language};
use crate::code::{self, manifests};
use crate::project::Project;
use crate::repo::FileKind;
use crate::{docs, settings};

/// The endings of documents. `docs::is_doc` says which of them can be read.
const DOCUMENTS: &str = "adoc asciidoc creole dita doc docbook docx epub ipynb man mediawiki odt org \
    pdf pod qmd rdoc rmd rst rtf scd tex texi texinfo textile typ wiki";
/// These are as often data, or a site's build. They count where they outnumber the docs that were read.
const PERHAPS_DOCUMENTS: &str = "txt html htm xml";

#[derive(Clone, Serialize, Deserialize)]
pub struct Unread {
    pub path: String,
    pub reason: String,
    pub kind: Gap,
    /// The file ending, the glob, or the kind of clone.
    pub subject: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    Format,
    Language,
    History,
    Glob,
}

pub fn find(project: &Project, selection: &Selection) -> Vec<Unread> {
    let mut unread = documents(project);
    unread.retain(|it| selection.has_doc(&it.path));
    unread.extend(main_language(project));
    unread.extend(history(project));
    if selection.paths.is_empty() {
        unread.extend(idle_globs(project));
    }
    unread
}

/// The files that would be checked if they were Markdown.
fn documents(project: &Project) -> Vec<Unread> {
    let Project { tree, settings, .. } = project;
    let mut by_ending = BTreeMap::<_, Vec<_>>::new();
    for file in tree.files() {
        let ending = paths::extension(&file.path).to_ascii_lowercase();
        let is_document = listed(DOCUMENTS, &ending)
            || file.role == Role::Docs && listed(PERHAPS_DOCUMENTS, &ending);
        let is_wanted = || {
            let stem = &file.path[..file.path.len() - ending.len()];
            let twin = file.moved_to(format!("{stem}md"));
            docs::is_checked_by_default(&twin) || settings.docs.matches(&file.path)
        };
        if is_document
            && file.kind == FileKind::Regular
            && !docs::is_doc(&file.path)
            && project.doc(&file.path).is_none()
            && !manifests::is_manifest(&file.path)
            && !settings.exclude.matches(&file.path)
            && is_wanted()
        {
            by_ending.entry(ending).or_default().push(&file.path);
        }
    }
    by_ending
        .retain(|ending, files| listed(DOCUMENTS, ending) || files.len() > project.docs().len());
    let unread = by_ending.iter().flat_map(|(ending, files)| {
        files.iter().map(move |path| Unread {
            path: (*path).clone(),
            reason: format!("truedoc does not read `.{ending}` docs"),
            kind: Gap::Format,
            subject: format!(".{ending}"),
        })
    });
    unread.collect()
}

/// The ending that most of the product's code has, if the language table has no row for it.
fn main_language(project: &Project) -> Option<Unread> {
    let (mut known, mut unknown) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, usize>::new());
    let files = project.tree.files().iter();
    for file in files.filter(|file| file.role == Role::Product) {
        let ending = paths::extension(&file.path);
        match Language::of(&file.path).filter(|language| *language != Language::Other) {
            Some(language) if matches!(language.class(), Class::Config | Class::Template) => {}
            Some(language) => *known.entry(language.name()).or_default() += 1,
            None if ending.is_empty() || listed(DOCUMENTS, ending) || !code::is_source(file) => {}
            None => *unknown.entry(ending).or_default() += 1,
        }
    }
    let (ending, count) = unknown.into_iter().min_by_key(|(_, n)| Reverse(*n))?;
    known.values().all(|n| *n < count).then(|| Unread {
        path: ".".into(),
        reason: format!(
            "most of the code ({}) is in a language of which truedoc reads only the words",
            counted(count, &format!("`.{ending}` file"))
        ),
        kind: Gap::Language,
        subject: format!(".{ending}"),
    })
}

fn history(project: &Project) -> Option<Unread> {
    let repo = &project.tree.repo;
    let (clone, cure) = match repo.is_shallow() {
        true => ("shallow", "`git fetch --unshallow` brings the rest"),
        false => ("partial", "a clone without `--filter` has it all"),
    };
    repo.lacks_history().then(|| Unread {
        path: ".".into(),
        reason: format!("this {clone} clone may lack history that would refute a claim; {cure}"),
        kind: Gap::History,
        subject: clone.into(),
    })
}

fn idle_globs(project: &Project) -> Vec<Unread> {
    let files = project.tree.files().iter().map(|file| file.path.as_str());
    let readable = files.filter(|path| docs::is_doc(path) || project.doc(path).is_some());
    let idle = project.settings.docs.matching_none_of(readable);
    let unread = idle.into_iter().map(|glob| Unread {
        path: settings::FILE.into(),
        reason: format!("the `docs` glob `{glob}` matches no doc that truedoc can read"),
        kind: Gap::Glob,
        subject: glob.into(),
    });
    unread.collect()
}
