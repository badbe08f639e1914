//! "Built with React 18", against the dependencies.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::tokens::{Form, Mention};
use crate::base::paths;
use crate::base::phrases::Phrases;
use crate::code::manifests::Version;
use crate::docs::{self, BlockKind, Claim, Doc, Standing};
use crate::project::{Project, Statement};
use crate::witness::{Evidence, Reason, Verdict, holds};
use crate::world::packages::LIBRARIES;

static STACK_TITLES: Phrases = Phrases::new("stack technologies technology built");
/// Words of a sentence about what the project works with, and not what it is made of.
static COMPATIBILITY: Phrases = Phrases::new(
    "support supports supported compatible compatibility works since until if or requires \
    introduced added upgrade migrate migration not",
);

#[derive(Serialize, Deserialize)]
pub struct Used {
    package: String,
    version: Version,
    /// It is an entry in a list of the project's technologies.
    is_in_stack: bool,
    sentence: String,
}

pub fn claims(doc: &Doc, found: &[Mention]) -> Vec<Claim<Used>> {
    if !docs::is_readme(doc.path) && doc.standing() != Standing::Instructions {
        return Vec::new();
    }
    let claim = |mention: &Mention| {
        let package = package(mention)?;
        let is_plain = mention.is_badge || !COMPATIBILITY.occur_in(&mention.sentence(doc));
        let is_entry = matches!(mention.block.kind, BlockKind::Item | BlockKind::Row { .. });
        let is_in_stack = is_entry
            && doc
                .headings_over(mention.block)
                .any(|heading| STACK_TITLES.occur_in(&heading.plain));
        (is_plain && mention.form == Form::Plain).then(|| {
            mention.claim(
                doc,
                Used {
                    package: package.to_owned(),
                    version: mention.version.clone(),
                    is_in_stack,
                    sentence: mention.sentence(doc),
                },
            )
        })
    };
    let mut claims: Vec<_> = found.iter().filter_map(claim).collect();
    // A doc that gives two versions of one library is comparing them.
    let mut versions = FxHashMap::<_, FxHashSet<_>>::default();
    for mention in found {
        versions
            .entry(package(mention))
            .or_default()
            .insert(mention.version.0[0]);
    }
    claims.retain(|claim| {
        versions
            .iter()
            .all(|(package, majors)| *package != Some(claim.package.as_str()) || majors.len() == 1)
    });
    claims
}

fn package(mention: &Mention) -> Option<&'static str> {
    let names = [
        format!("{} {}", mention.qualifier, mention.name),
        mention.name.clone(),
    ];
    let known = names.iter().find_map(|name| {
        LIBRARIES
            .iter()
            .find(|(known, _)| known.contains(&name.as_str()))
    });
    known.map(|(_, package)| *package)
}

pub fn judge(project: &Project, doc: &str, written: &str, claim: &Used) -> Verdict {
    let manifests = project.manifests();
    let folder = paths::parent(doc);
    let below = manifests
        .product()
        .filter(|file| paths::is_within(file.folder(), folder));
    let holders = manifests.above(folder).chain(below);
    let declared: Vec<_> = holders
        .flat_map(|file| {
            file.dependencies
                .iter()
                .filter(|found| found.name == claim.package)
                .map(move |found| (file, found))
        })
        .collect();
    // The patch number of a framework is not worth a warning.
    let agrees = |range: &str| {
        Version::floors(range)
            .iter()
            .any(|floor| claim.version.agrees(floor, 2))
    };
    let may_agree = |range: &str| {
        let is_open = range.contains(['>', '|']) || Version::floors(range).is_empty();
        // A caret lets the lock file hold a later minor release than the manifest names.
        let may_be_later =
            |floor: &Version| floor.agrees(&claim.version, 1) && *floor < claim.version;
        is_open || agrees(range) || Version::floors(range).iter().any(may_be_later)
    };
    if let Some((file, found)) = declared.iter().find(|(_, found)| may_agree(&found.version)) {
        return holds(Evidence::line(&file.path, found.line));
    }
    let &(file, dependency) = declared.first().ok_or(Reason::NoWitness)?;
    let change = project.manifest_losses(&file.path).into_iter().find(|loss| {
        matches!(&loss.statement, Statement::DependsOn { name, version } if *name == claim.package && agrees(version))
    });
    // A README deep in the code may be about anything.
    let describes_it = file.folder() == folder || Standing::of(doc) == Standing::Instructions;
    Reason::Partial.unless(claim.is_in_stack || change.is_some() && describes_it)?;
    let actual = Version::floors(&dependency.version)
        .first()
        .ok_or(Reason::NotComparable)?
        .truncated(claim.version.0.len());
    Reason::Partial.when(actual.0.len() > 1 && super::gives_too(&claim.sentence, &actual))?;
    let message = format!(
        "the project uses `{}` {actual}, not {written}",
        claim.package
    );
    let stated = (&*file.path, dependency.line, &*dependency.version);
    super::refutation(message, stated, change.map(|loss| loss.edit))
        .suggest(Some(actual.to_string()))
        .into()
}
