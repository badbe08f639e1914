//! "Requires Node 18 or later", against the minimums and pins of the manifests.

use super::runtime::{Claim, Standing};
use super::tokens::Form;
use crate::base::paths::{self, Role};
use crate::code::manifests::{Kind, ManifestFile, Requirement, Runtime, Version};
use crate::history::Edit;
use crate::project::{Project, Statement};
use crate::rules::readers::{self, mentions};
use crate::rules::{Evidence, Finding, Witness};

type Stated<'a> = (&'a ManifestFile, &'a Requirement);

pub fn judge(project: &Project, doc: &str, claim: &Claim) -> Option<Finding> {
    let manifests = project.manifests();
    let stated = |file| requirements(file, claim.runtime);
    let above: Vec<_> = manifests
        .above(paths::parent(doc))
        .filter(|file| file.role != Role::Docs)
        .flat_map(stated)
        .collect();
    let product: Vec<_> = manifests.product().flat_map(stated).collect();
    // An example has needs of its own, whether or not it declares them.
    let is_own = |(file, _): &Stated| Role::of(doc) != Role::Example || file.role == Role::Example;
    if manifests.any_broken(|path, _| paths::is_within(doc, paths::parent(path))) {
        return None;
    }

    // Each `Package@swift-5.9.swift` serves a toolchain that the main manifest leaves out.
    let has_variants = || {
        project
            .tree
            .children("")
            .any(|path| path.starts_with("Package@swift-"))
    };
    if claim.runtime == Runtime::Swift && has_variants() {
        return None;
    }

    let is_minimum = |stated: &&Stated| !stated.1.pinned;
    let is_named = |(file, _): &&Stated| {
        file.short_name().is_some_and(|name| {
            claim
                .sentence
                .starts_with(&format!("{} ", name.to_lowercase()))
        })
    };

    let named = product.iter().filter(is_minimum).find(is_named);
    let home = named.or(above.iter().find(is_minimum)).or_else(|| {
        let main = &manifests.root()?.path;
        product
            .iter()
            .filter(is_minimum)
            .find(|(file, _)| file.path == *main)
    });
    let home = home.or_else(|| {
        product
            .iter()
            .find(is_minimum)
            .filter(|_| !doc.contains('/'))
    });
    let Some(&home) = home else {
        return against_pin(project, doc, claim, &above)
            .filter(|_| above.first().is_some_and(is_own));
    };

    let length = claim.runtime.release_length();
    let floor = floors(home.1).into_iter().next()?;
    let is_too_low = claim.version < floor && !claim.version.agrees(&floor, 2);
    let others = above
        .iter()
        .chain(&product)
        .filter(|other| named.is_none() || other.1.pinned || other.0.path == home.0.path);
    let mut agreeing = others.filter(|(_, other)| {
        floors(other).iter().any(|floor| {
            claim
                .version
                .agrees(floor, if is_too_low { 2 } else { length })
        })
    });
    // A pin excuses asking for more than the minimum, but never for less.
    if agreeing.any(|(_, other)| !other.pinned || !is_too_low) {
        return None;
    }
    if !is_too_low {
        // Contributors' tools often need more than the package does, unless it is compiled.
        let is_compiled = matches!(claim.runtime, Runtime::Go | Runtime::Rust | Runtime::Swift);
        let is_firm = claim.form == Form::Minimum
            || (claim.form == Form::Plain && mentions(&claim.sentence, "requires"));
        if !is_firm
            || claim.standing != Standing::Headline
            || !is_own(&home)
            || (claim.is_for_contributors && !is_compiled)
        {
            return None;
        }
    }
    let message = format!(
        "the minimum {} version is {}, not {}",
        claim.runtime.title(),
        shortened(&floor, claim),
        claim.number.text
    );
    let change = change(project, home, claim, 2);
    // A README among scripts may state what those need.
    let is_apart = readers::is_readme(doc)
        && claim.standing == Standing::Passing
        && paths::parent(doc) != home.0.folder()
        && Role::of(doc) != Role::Docs;
    if change.is_none() && (claim.standing == Standing::Aside || is_apart) {
        return None;
    }
    Some(
        finding(doc, claim, message, home, change).suggest(
            Some(shortened(&floor, claim).to_string()).filter(|_| claim.form != Form::First),
        ),
    )
}

/// Without a minimum, only a doc that quotes the pin can be wrong about it.
fn against_pin(project: &Project, doc: &str, claim: &Claim, pins: &[Stated]) -> Option<Finding> {
    let agrees = |(_, pin): &Stated| {
        floors(pin)
            .iter()
            .any(|pinned| claim.version.agrees(pinned, 3))
    };
    if claim.form != Form::Plain || pins.iter().any(agrees) {
        return None;
    }
    let cites = |(file, _): &&Stated| {
        file.kind == Kind::Pins
            && claim
                .sentence
                .contains(&paths::name(&file.path)[1..].replace('-', " - "))
    };
    let changed = pins
        .iter()
        .find_map(|&pin| Some((pin, Some(change(project, pin, claim, 3)?))));
    let (home, change) = changed.or_else(|| Some((*pins.iter().find(cites)?, None)))?;
    let pinned = floors(home.1).first()?.truncated(claim.version.0.len());
    let message = format!(
        "the project uses {} {pinned}, not {}",
        claim.runtime.title(),
        claim.number.text
    );
    Some(finding(doc, claim, message, home, change).suggest(Some(pinned.to_string())))
}

fn requirements(file: &ManifestFile, runtime: Runtime) -> impl Iterator<Item = Stated<'_>> {
    let stated = file
        .requirements
        .iter()
        .filter(move |stated| stated.runtime == runtime && !floors(stated).is_empty());
    stated.map(move |stated| (file, stated))
}

fn floors(requirement: &Requirement) -> Vec<Version> {
    let floors = Version::floors(&requirement.version).into_iter();
    floors
        .map(|floor| requirement.runtime.normalise(floor))
        .collect()
}

/// The version as precise as the claim, and as it takes to be true of the release.
fn shortened(version: &Version, claim: &Claim) -> Version {
    version.truncated(claim.version.0.len().max(claim.runtime.release_length()))
}

/// The edit after which the manifest no longer said what the doc says.
fn change(project: &Project, (file, _): Stated, claim: &Claim, length: usize) -> Option<Edit> {
    let loss = project
        .manifest_losses(&file.path)
        .into_iter()
        .find(|loss| match &loss.statement {
            Statement::Requires(runtime, range) if *runtime == claim.runtime => {
                Version::floors(range)
                    .into_iter()
                    .any(|floor| claim.version.agrees(&runtime.normalise(floor), length))
            }
            _ => false,
        });
    Some(loss?.edit)
}

fn finding(
    doc: &str,
    claim: &Claim,
    message: String,
    (file, stated): Stated,
    change: Option<Edit>,
) -> Finding {
    let evidence = Evidence::line(&file.path, stated.line)
        .commit(change.as_ref().and_then(|edit| edit.commit));
    let label = match change {
        Some(edit) => format!("changed {}", edit.when()),
        None => format!("`{}` says `{}`", file.path, stated.version),
    };
    Finding::new(doc, &claim.number, message, Witness::ClosedList, evidence).label(label)
}
