//! Files that the product reads or writes when it runs. They are in no tree, but its code names them.

use super::claims::Mention;
use crate::base::paths::{self, Role};
use crate::code::{SourceFile, file_names};
use crate::docs::{self, Stance};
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
    name(mention).is_some_and(|name| uses(project, name).any(|(used, _)| used == name))
}

pub fn judge(project: &Project, doc: &str, mention: &Mention) -> Option<Finding> {
    let name = name(mention).filter(|_| !is_used(project, mention))?;
    let mut span = mention.span.clone();
    span.column += span.text[..span.text.len() - name.len()].chars().count() as u32;
    span.text = name.to_owned();
    if let Some((meant, evidence)) = uses(project, name).next() {
        let message = format!("the code knows no file `{name}`");
        let finding = Finding::new(doc, &span, message, Witness::NearMiss, evidence);
        return Some(
            finding
                .label(format!("it uses `{meant}`"))
                .suggest(Some(meant)),
        );
    }
    // Only a rename counts: code that merely stopped spelling a name may put it together.
    let removal = trace::removal(project, name, &SourceFile::file_names)?;
    let current = |heir: &str| Some(uses(project, heir).find(|(used, _)| used == heir)?.1);
    let heir = removal.heir(project, &SourceFile::file_names, current)?;
    let is_rename = paths::extension(&heir.0) == paths::extension(name)
        && project.history().held_before(&removal.edit, doc, name);
    is_rename.then(|| removal.finding(doc, &span, "file name", Some(heir)))
}

/// Where the product's code has this name, or the same letters with other hyphens or underscores.
fn uses(project: &Project, name: &str) -> impl Iterator<Item = (String, Evidence)> {
    let letters = |name: &str| name.replace(['-', '_'], "");
    let files = project.code().mentioning(name).into_iter();
    files
        .filter(|file| file.role == Role::Product)
        .flat_map(move |file| {
            let alike = file
                .file_names()
                .into_iter()
                .filter(move |(used, _)| letters(used) == letters(name));
            alike.map(|(used, line)| (used, Evidence::line(&file.path, line)))
        })
}
