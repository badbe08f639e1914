//! Files that the product reads or writes when it runs. They are in no tree, but its code names them.

use super::claims::Mention;
use crate::code::{SourceFile, file_names};
use crate::docs::{self, Stance};
use crate::paths::{self, Role};
use crate::project::Project;
use crate::rules::{Evidence, Finding, Witness, trace};

/// The name, if it is one that code could spell out.
pub fn name(mention: &Mention) -> Option<&str> {
    let name = paths::name(&mention.path);
    let is_current = mention.stance < Stance::NotNow && mention.span.text.ends_with(name);
    (is_current
        && file_names::EXTENSIONS.contains(&paths::extension(name))
        && !docs::is_placeholder(name))
    .then_some(name)
}

/// Does the product's code name such a file? Then it need not be in the repository.
pub fn is_used(project: &Project, mention: &Mention) -> bool {
    name(mention).is_some_and(|name| {
        let names = |file: &&SourceFile| {
            file.role == Role::Product && file.file_names().iter().any(|(used, _)| used == name)
        };
        project.code().mentioning(name).iter().any(names)
    })
}

pub fn judge(project: &Project, doc: &str, mention: &Mention) -> Option<Finding> {
    let name = name(mention)?;
    let naming = |wanted: &str, file: &SourceFile| {
        let (_, line) = file
            .file_names()
            .into_iter()
            .find(|(name, _)| name == wanted)?;
        Some(Evidence::line(&file.path, line))
    };
    let mut span = mention.span.clone();
    span.column += span.text[..span.text.len() - name.len()].chars().count() as u32;
    span.text = name.to_owned();

    let users: Vec<_> = project
        .code()
        .mentioning(name)
        .into_iter()
        .filter(|file| file.role == Role::Product)
        .collect();
    if users.is_empty() {
        // Only a rename counts: code that merely stopped spelling a name may put it together.
        let removal = trace::removal(project, name, &SourceFile::file_names)?;
        let heir = removal.heir(project, &SourceFile::file_names, |heir| {
            naming(heir, project.code().file(&removal.edit.path)?)
        })?;
        let is_rename = paths::extension(&heir.0) == paths::extension(name)
            && project.history().held_before(&removal.edit, doc, name);
        return is_rename.then(|| removal.finding(doc, &span, "file name", Some(heir)));
    }
    // The same letters, with other hyphens or underscores.
    let letters = |name: &str| name.replace(['-', '_'], "");
    let spelling = |file: &&SourceFile| {
        file.file_names()
            .into_iter()
            .find(|(other, _)| letters(other) == letters(name))
    };
    let (meant, _) = users
        .iter()
        .find_map(spelling)
        .filter(|(meant, _)| meant != name)?;
    let evidence: Vec<_> = users
        .iter()
        .map(|file| naming(&meant, file).filter(|_| naming(name, file).is_none()))
        .collect::<Option<_>>()?;
    let finding = Finding::new(
        doc,
        &span,
        format!("the code knows no file `{name}`"),
        Witness::NearMiss,
        evidence.into_iter().next()?,
    );
    Some(
        finding
            .label(format!("it uses `{meant}`"))
            .suggest(Some(meant)),
    )
}
