//! A table of requirements, against those of the Terraform module beside it.

use serde::{Deserialize, Serialize};

use crate::base::paths;
use crate::code::manifests::{Defined, Kind, Runtime, Version};
use crate::docs::{Block, BlockKind, Claim, Doc, Framing};
use crate::project::Project;
use crate::witness::{Evidence, Reason, Verdict, holds};

#[derive(Serialize, Deserialize)]
pub struct Required {
    name: String,
}

/// The rows `| name | >= 1.2 |`. A bare number may be the one that a lock file has.
pub fn claims(doc: &Doc) -> Vec<Claim<Required>> {
    let claim = |block: &Block| {
        let BlockKind::Row { cells, .. } = &block.kind else {
            return None;
        };
        let [name, range] = &cells[..] else {
            return None;
        };
        let range = doc.slice(&range.place).trim_matches([' ', '`']);
        let range = range
            .strip_prefix(">=")
            .or(range.strip_prefix("~>"))?
            .trim_start();
        let number = range
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .next()?;
        let name = name.plain.trim().to_lowercase();
        Version::parse(number).map(|_| {
            doc.claim(&doc.place_of(number), Required { name })
                .reframed(Framing::anchored)
        })
    };
    doc.blocks.iter().filter_map(claim).collect()
}

pub fn judge(project: &Project, doc: &str, written: &str, claim: &Required) -> Verdict {
    let mut stated = Vec::new();
    let files = project.manifests().in_folder(paths::parent(doc)).iter();
    for file in files.filter(|file| file.kind == Kind::Terraform) {
        let providers = file
            .defined(Defined::Provider)
            .filter(|it| it.name == claim.name);
        stated.extend(providers.map(|it| (&*file.path, it.line, &*it.body)));
        let is_itself = Runtime::named(&claim.name) == Some(Runtime::Terraform);
        let own = file.requirements.iter().filter(|_| is_itself);
        stated.extend(own.map(|it| (&*file.path, it.line, &*it.version)));
    }
    let version = Version::parse(written).ok_or(Reason::NotComparable)?;
    let agrees = |range: &str| {
        Version::floors(range)
            .iter()
            .any(|floor| version.agrees(floor, 3))
    };
    if let Some((path, line, _)) = stated.iter().find(|(.., range)| agrees(range)) {
        return holds(Evidence::line(path, *line));
    }
    let first = *stated.first().ok_or(Reason::NoWitness)?;
    let floor = Version::floors(first.2)
        .into_iter()
        .next()
        .ok_or(Reason::NotComparable)?;
    let message = format!("the module needs `{}` {floor}, not {written}", claim.name);
    super::refutation(message, first, None)
        .suggest(Some(floor.to_string()))
        .sure_if(stated.len() == 1)
        .into()
}
