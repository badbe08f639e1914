//! Files that the product reads or writes when it runs. They are in no tree, but its code names them.

use super::claims::{Form, Mention};
use crate::base::paths::{self, Role};
use crate::code::file_names;
use crate::docs::{self, Claim};
use crate::project::Project;
use crate::witness::{Evidence, Refutation, Ruling, Tracer};

/// The name, if it is one that code could spell out.
pub fn name(claim: &Claim<Mention>) -> Option<&str> {
    let name = paths::name(claim.text());
    (file_names::EXTENSIONS.contains(&paths::extension(name)) && !docs::is_placeholder(name))
        .then_some(name)
}

/// Does the product's code name such a file? Then it need not be in the repository.
pub fn is_used(project: &Project, claim: &Claim<Mention>) -> bool {
    name(claim).is_some_and(|name| uses(project, name).any(|(used, _)| used == name))
}

/// Does one file of the product have the name and its folder's? Then it may make the path.
pub fn is_spelled(project: &Project, claim: &Claim<Mention>) -> bool {
    let path = claim.path.trim_end_matches('/');
    let folder = paths::name(paths::parent(path));
    let files = project.code().mentioning(paths::stem(path));
    files.iter().any(|file| {
        file.role == Role::Product && !file.path.starts_with('.') && file.mentions(folder)
    })
}

pub fn tracer(project: &Project) -> Tracer<'_> {
    Tracer::new(project, |file, _| file.file_names())
}

pub fn judge(project: &Project, tracer: &Tracer, claim: &Claim<Mention>) -> Option<Ruling> {
    let name = name(claim)?;
    let current = |name: &str| Some(uses(project, name).find(|(used, _)| used == name)?.1);
    if let Some(evidence) = current(name) {
        return Some(Ruling::Holds(evidence));
    }
    let refutation = match uses(project, name).next() {
        // `_plan.yaml` is the end of a name that the code puts together.
        Some((meant, _)) if meant.starts_with(['_', '-']) => return None,
        Some((meant, evidence)) => {
            Refutation::slip(format!("the code knows no file `{name}`"), &meant, evidence)
                .sure_if(false)
        }
        // Only a rename counts: code that merely stopped spelling a name may put it together.
        None => {
            let removal = tracer
                .removal(name, "")
                .filter(|_| claim.form != Form::Passing)?;
            let heir = tracer
                .heir(&removal, current)
                .filter(|(heir, _)| paths::extension(heir) == paths::extension(name))?;
            removal
                .refutation("file name", name, Some(heir))
                .if_mentioned_before()
        }
    };
    Some(refutation.at(claim.span.part(name)).into())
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
