//! The snapshot's manifests, and what they used to say.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{FileSet, Project, Skipped};
use crate::base::paths::Role;
use crate::cache::Key;
use crate::code::manifests::{self, Defined, Manifest, ManifestFile, Manifests, Runtime};
use crate::history::{Edit, Exchange};
use crate::repo::Id;

/// How many of a manifest's edits are searched.
const MAX_EDITS: usize = 300;

/// Something that a manifest stated until an edit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Statement {
    Defines(Defined, String),
    Requires(Runtime, String),
    DependsOn { name: String, version: String },
    HasVersion(String),
}

pub struct Loss {
    pub statement: Statement,
    /// The name that plainly took a definition's place.
    pub successor: Option<String>,
    pub edit: Edit,
}

pub(super) fn load(project: &Project) -> (Manifests, Vec<Skipped>) {
    let files: Vec<_> = project.files_of(FileSet::Manifests).collect();
    let (mut parsed, mut skipped) = (Vec::new(), Vec::new());
    for (file, result) in files
        .iter()
        .zip(project.per_file("manifest", &files, manifests::parse))
    {
        match result {
            Ok(manifest) => parsed.push(ManifestFile::new(&file.path, manifest)),
            // Fixtures are broken on purpose.
            Err(_) if file.role == Role::Test => {}
            Err(reason) => skipped.push(Skipped::new(file, reason)),
        }
    }
    let broken = skipped.iter().map(|it| it.path.clone()).collect();
    (Manifests::new(parsed, broken), skipped)
}

impl Project {
    /// What the manifest at a path has stopped saying, newest first. It need not exist any more.
    pub fn manifest_losses(&self, path: &str) -> Vec<Loss> {
        let edits: Vec<_> = self.history().edits_of(path).take(MAX_EDITS).collect();
        let versions: Vec<_> = edits.iter().map(|edit| (edit.old, edit.new)).collect();
        let key = Key::new("manifest losses", (path, versions, self.tree.repo.extent()));
        let losses = self.cache.memo(key, || {
            let losses = edits
                .iter()
                .map(|edit| self.lost_by(edit).unwrap_or_default());
            losses.collect::<Vec<_>>()
        });
        let with_edit = edits.into_iter().zip(losses).flat_map(|(edit, lost)| {
            lost.into_iter().map(move |(statement, successor)| Loss {
                statement,
                successor,
                edit: edit.clone(),
            })
        });
        with_edit.collect()
    }

    fn lost_by(&self, edit: &Edit) -> Option<Vec<(Statement, Option<String>)>> {
        let key = Key::new(
            "manifest edit",
            (&edit.path, edit.old, edit.new, self.tree.repo.extent()),
        );
        self.cache.memo(key, || {
            let old = self.manifest_at(&edit.path, edit.old)?;
            let new = edit.new.and_then(|id| self.manifest_at(&edit.path, id));
            let kept: FxHashSet<_> = new.iter().flat_map(statements).collect();
            let renames = new
                .map(|new| self.renames(edit, &old, &new))
                .unwrap_or_default();
            let lost = statements(&old)
                .filter(|statement| !kept.contains(statement))
                .map(|statement| {
                    let successor = renames.get(&statement).cloned();
                    (statement, successor)
                });
            Some(lost.collect())
        })
    }

    /// A definition was renamed if one new name has its body, or alone took its place in a hunk.
    fn renames<'a>(
        &self,
        edit: &Edit,
        old: &'a Manifest,
        new: &'a Manifest,
    ) -> FxHashMap<Statement, String> {
        let mut kinds: Vec<_> = old.definitions.iter().map(|item| item.what).collect();
        kinds.sort_unstable_by_key(|what| *what as u8);
        kinds.dedup();
        let mut renames = Vec::new();
        for what in kinds {
            let of_kind = |manifest: &'a Manifest| {
                manifest
                    .definitions
                    .iter()
                    .filter(move |item| item.what == what)
            };
            let names = |manifest| {
                of_kind(manifest)
                    .map(|item| (item.name.clone(), item.line))
                    .collect::<Vec<_>>()
            };
            let exchange = Exchange::new(&names(old), &names(new));
            let bodies: FxHashMap<_, _> = of_kind(old)
                .chain(of_kind(new))
                .map(|item| (&item.name, &item.body))
                .collect();
            let mut by_body = FxHashMap::default();
            for (name, _) in exchange
                .added
                .iter()
                .filter(|(name, _)| !bodies[name].is_empty())
            {
                by_body
                    .entry(bodies[name])
                    .and_modify(|only| *only = None)
                    .or_insert(Some(name.as_str()));
            }
            for ((name, _), in_place) in
                exchange
                    .gone
                    .iter()
                    .zip(self.history().successors(edit, &exchange, usize::MAX))
            {
                let successor = by_body.get(bodies[name]).copied().flatten().or(in_place);
                renames.extend(
                    successor.map(|new| (Statement::Defines(what, name.clone()), new.to_owned())),
                );
            }
        }
        renames.into_iter().collect()
    }

    pub fn manifest_at(&self, path: &str, id: Id) -> Option<Manifest> {
        self.per_file(
            "manifest",
            &[&self.tree.version(path, id)],
            manifests::parse,
        )
        .pop()?
        .ok()
    }
}

fn statements(manifest: &Manifest) -> impl Iterator<Item = Statement> {
    let definitions = manifest
        .definitions
        .iter()
        .map(|item| Statement::Defines(item.what, item.name.clone()));
    let requirements = manifest
        .requirements
        .iter()
        .map(|item| Statement::Requires(item.runtime, item.version.clone()));
    let dependencies = (manifest.dependencies.iter()).map(|item| Statement::DependsOn {
        name: item.name.clone(),
        version: item.version.clone(),
    });
    let version = manifest
        .version
        .iter()
        .map(|item| Statement::HasVersion(item.text.clone()));
    definitions
        .chain(requirements)
        .chain(dependencies)
        .chain(version)
}
