//! "Latest release: 1.4.0", against the project's own version.

use serde::{Deserialize, Serialize};

use super::tokens::{Form, Mention};
use crate::code::manifests::{Kind, ManifestFile, Version};
use crate::docs::{self, Block, Doc, Span, Stance};
use crate::paths;
use crate::project::{Project, Statement};
use crate::rules::{Evidence, Finding, Witness, readers};
use crate::text::listed;

#[derive(Serialize, Deserialize)]
pub struct Claim {
    number: Span,
    version: Version,
    /// The crate that a `[dependencies]` snippet asks for at this version.
    dependency: Option<String>,
}

pub fn claims(doc: &Doc, found: &[Mention]) -> Vec<Claim> {
    if !readers::is_readme(doc.path) && !docs::is_agent_file(doc.path) {
        return Vec::new();
    }
    let is_own = |mention: &&Mention| {
        let is_current = listed("current latest stable", &mention.qualifier)
            && doc.stance(&mention.place) < Stance::NotNow;
        let is_release =
            listed("version release", &mention.name) && (mention.is_badge || is_current);
        is_release && mention.form == Form::Plain && mention.version.0.len() > 1
    };
    let stated = found.iter().filter(is_own).map(|mention| Claim {
        number: mention.span(doc),
        version: mention.version.clone(),
        dependency: None,
    });
    let snippets = doc
        .blocks
        .iter()
        .filter(|block| block.language() == Some("toml"));
    stated
        .chain(snippets.flat_map(|block| dependencies(doc, block)))
        .collect()
}

/// The lines `name = "1.2"` and `name = { version = "1.2" }`.
fn dependencies(doc: &Doc, block: &Block) -> Vec<Claim> {
    let claim = |line: &str| {
        let (name, value) = line.split_once('=')?;
        let value = value.trim_start();
        let value = if value.starts_with('{') {
            value.split_once("version")?.1
        } else {
            value
        };
        let number = value.split('"').nth(1)?.trim_start_matches('^');
        let (place, version) = (doc.place_of(number), Version::parse(number)?);
        let is_stated = version.to_string() == number && doc.stance(&place) < Stance::NotNow;
        is_stated.then(|| Claim {
            number: doc.span(&place),
            version,
            dependency: Some(name.trim().to_owned()),
        })
    };
    doc.slice(&block.place).lines().filter_map(claim).collect()
}

pub fn judge(project: &Project, doc: &str, claim: &Claim) -> Option<Finding> {
    let manifests = project.manifests();
    let has_version = |file: &&ManifestFile| file.version.is_some();
    let homes: Vec<_> = match &claim.dependency {
        Some(name) => {
            let package = manifests
                .product()
                .find(|file| file.kind == Kind::Cargo && file.package_name() == Some(name))?;
            // Without a version of its own, a crate has its workspace's.
            manifests
                .above(package.folder())
                .filter(|file| file.kind == Kind::Cargo)
                .find(has_version)
                .into_iter()
                .collect()
        }
        None => manifests
            .in_folder(paths::parent(doc))
            .iter()
            .filter(has_version)
            .collect(),
    };
    // Cargo takes a requirement to mean any later release up to the next breaking one.
    let breaking = claim
        .version
        .0
        .iter()
        .position(|&part| part != 0)
        .map_or(3, |at| at + 1);
    let length = if claim.dependency.is_some() {
        breaking
    } else {
        3
    };
    let agrees = |text: &str| {
        Version::parse(text).is_some_and(|version| claim.version.agrees(&version, length))
    };
    let (home, stated) = homes
        .iter()
        .find_map(|file| Some((file, file.version.as_ref()?)))?;
    let actual = Version::parse(&stated.text)?;
    // Between releases, a manifest may be ahead of what is published.
    let is_released = actual.to_string() == stated.text;
    if !is_released
        || actual < claim.version
        || homes
            .iter()
            .flat_map(|file| &file.version)
            .any(|version| agrees(&version.text))
    {
        return None;
    }
    // Only a version that the project once had is surely meant to be the project's.
    let losses = project.manifest_losses(&home.path);
    let change = losses
        .iter()
        .find(|loss| matches!(&loss.statement, Statement::HasVersion(former) if agrees(former)))?;
    let message = format!(
        "the project's version is {actual}, not {}",
        claim.number.text
    );
    let evidence = Evidence::line(&home.path, stated.line).commit(change.edit.commit);
    let finding = Finding::new(doc, &claim.number, message, Witness::History, evidence)
        .label(format!("changed {}", change.edit.when()));
    Some(finding.suggest(Some(actual.truncated(claim.version.0.len()).to_string())))
}
