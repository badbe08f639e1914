//! Refusing to write the context from a partial view of the project.

use anyhow::{Context, Result, bail, ensure};

use crate::base::paths::Role;
use crate::code::{self, manifests};
use crate::context::ContextFile;
use crate::docs;
use crate::engine::{Checkout, Target};
use crate::repo::{File, FileKind, Unreadable};

/// An error, if part of what the context describes cannot be seen at the moment.
pub fn ensure(checkout: &Checkout) -> Result<()> {
    ensure_for(checkout, "no context file was written")
}

/// The same for another file that is written from the whole project. The error opens with `refusal`.
pub fn ensure_for(checkout: &Checkout, refusal: &'static str) -> Result<()> {
    all_is_seen(checkout).context(refusal)
}

fn all_is_seen(checkout: &Checkout) -> Result<()> {
    if !matches!(checkout.target, Target::Commit(_)) {
        no_conflict(checkout)?;
        no_manifest_newly_broken(checkout)?;
    }
    let (repo, tree) = (&checkout.repo, checkout.tree()?);
    for file in tree.files().iter().filter(|file| is_read(file)) {
        ensure!(!file.is_denied(), "{}: {}", file.path, Unreadable::Denied);
        ensure!(
            !repo.lacks_history() || file.is_on_disk() || repo.has(file.id()),
            "this partial clone lacks {}; check it out first",
            file.path
        );
    }
    Ok(())
}

fn is_read(file: &File) -> bool {
    file.tracked
        && file.kind == FileKind::Regular
        && file.role != Role::Vendored
        && (code::is_source(file) || manifests::is_manifest(&file.path) || docs::is_doc(&file.path))
}

fn no_conflict(checkout: &Checkout) -> Result<()> {
    let tree = checkout.tree()?;
    for path in checkout.repo.conflicts()? {
        // A conflict in a context file is one that `sync` mends.
        let is_ours = ContextFile::ALL.iter().any(|file| file.path() == path);
        let Some(file) = tree.file(&path).filter(|file| !is_ours && is_read(file)) else {
            continue;
        };
        let has_markers = |text: String| text.lines().any(|line| line.starts_with("<<<<<<< "));
        if checkout.target == Target::Index || tree.text(file).is_ok_and(has_markers) {
            bail!("{path} has a conflict; resolve it first");
        }
    }
    Ok(())
}

/// One that is committed broken counts for nothing in every clone, so it is no reason to wait.
fn no_manifest_newly_broken(checkout: &Checkout) -> Result<()> {
    let repo = &checkout.repo;
    let Some(head) = repo.head().and_then(|id| repo.commit(id)) else {
        return Ok(());
    };
    let skipped = checkout.tracked_project()?.skipped();
    for file in skipped
        .iter()
        .filter(|file| manifests::is_manifest(&file.path))
    {
        let committed = repo.find(&checkout.cache, head.tree, &file.path);
        // A symlink's text is a path, which some formats would accept.
        let committed = committed.filter(|old| old.kind == FileKind::Regular);
        let committed = committed.and_then(|old| repo.text(old.id()).ok());
        if committed.is_some_and(|text| manifests::parse(&file.path, &text).is_ok()) {
            bail!("{} is broken: {}", file.path, file.reason);
        }
    }
    Ok(())
}
