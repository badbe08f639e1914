//! "Requires Node 18 or later", against the minimums and pins of the manifests.

use super::runtime::{Firmness, Need};
use super::tokens::Form;
use crate::base::paths::{self, Role};
use crate::base::text;
use crate::code::manifests::{
    Defined, Kind, ManifestFile, Requirement, Runtime, Version, dotnet_release,
};
use crate::docs;
use crate::history::Edit;
use crate::project::{DocFile, Project, Statement};
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds, stated};

type Stated<'a> = (&'a ManifestFile, &'a Requirement);

pub fn judge(project: &Project, doc: &str, written: &str, claim: &Need) -> Verdict {
    let manifests = project.manifests();
    let may_state_it = |path: &str, kind: Kind| {
        paths::is_within(doc, paths::parent(path)) && (kind.is_package() || kind == Kind::Pins)
    };
    Reason::Unreadable.when(manifests.any_broken(may_state_it))?;
    // Each `Package@swift-5.9.swift` serves a toolchain that the main manifest leaves out.
    Reason::Partial.when(
        claim.runtime == Runtime::Swift
            && project
                .tree
                .children("")
                .any(|path| path.starts_with("Package@swift-")),
    )?;
    // A library for .NET Standard runs on any release, so then only the SDK's pin tells.
    let is_unbounded = claim.runtime == Runtime::Dotnet && {
        let mut all = manifests.product().flat_map(|file| &file.definitions);
        all.any(|it| it.what == Defined::Framework && dotnet_release(&it.name).is_none())
    };
    let stated =
        |file| requirements(file, claim.runtime).filter(move |(_, it)| it.pinned || !is_unbounded);
    let above: Vec<_> = manifests
        .above(paths::parent(doc))
        .filter(|file| file.role != Role::Docs)
        .flat_map(stated)
        .collect();
    let product: Vec<_> = manifests.product().flat_map(stated).collect();
    // An example has needs of its own, whether or not it declares them.
    let is_own = |(file, _): &Stated| Role::of(doc) != Role::Example || file.role == Role::Example;

    let minimums = || product.iter().filter(|(_, stated)| !stated.pinned);
    let named = minimums().find(|(file, _)| {
        file.short_name().is_some_and(|name| {
            claim
                .sentence
                .starts_with(&format!("{} ", name.to_lowercase()))
        })
    });
    let home = named.or(above.iter().find(|(_, stated)| !stated.pinned));
    let home = home.or_else(|| {
        minimums().find(|(file, _)| manifests.root().is_some_and(|main| main.path == file.path))
    });
    let Some(&home) = home.or(minimums().next().filter(|_| docs::is_at_root(doc))) else {
        Reason::NoWitness.unless(above.first().is_some_and(is_own))?;
        // The SDK that builds a library is not the one that its users need.
        Reason::Partial.when(is_unbounded && !claim.is_for_contributors)?;
        return against_pin(project, written, claim, &above);
    };

    let floor = floors(home.1)
        .into_iter()
        .next()
        .ok_or(Reason::NotComparable)?;
    let is_too_low = claim.version < floor && !claim.version.agrees(&floor, 2);
    let length = if is_too_low {
        2
    } else {
        claim.runtime.release_length()
    };
    // With a minimum of 20, "Node 22" is right if `.nvmrc` pins 22. "Node 18" is wrong whatever the
    // pin.
    let may_excuse = |(file, other): &&Stated| {
        if other.pinned {
            !is_too_low
        } else {
            named.is_none() || file.path == home.0.path
        }
    };
    let mut others = above.iter().chain(&product).filter(may_excuse);
    if let Some((file, other)) = others.find(|(_, other)| {
        floors(other)
            .iter()
            .any(|floor| claim.version.agrees(floor, length))
    }) {
        return holds(Evidence::line(&file.path, other.line));
    }
    Reason::Partial.unless(is_too_low || is_own(&home) && must_be_exact(claim))?;
    Reason::Partial.when(super::gives_too(&claim.sentence, &floor.truncated(length)))?;
    // If the doc gives the right minimum elsewhere, a version in passing is about some feature.
    let is_given = |doc: &DocFile| {
        let text = project
            .text(&doc.path)
            .and_then(Result::ok)
            .unwrap_or_default();
        let title = claim.runtime.title().to_lowercase();
        let release = floor.truncated(claim.runtime.release_length()).to_string();
        text.lines()
            .any(|line| line.contains(&release) && line.to_lowercase().contains(&title))
    };
    Reason::Partial
        .when(claim.firmness != Firmness::Headline && project.doc(doc).is_some_and(is_given))?;
    let change = change(project, home, claim, 2);
    Reason::NoWitness.when(change.is_none() && claim.runtime.is_advisory(&floor))?;
    // A README among scripts may state what those need.
    let is_apart = docs::is_readme(doc)
        && paths::parent(doc) != home.0.folder()
        && Role::of(doc) != Role::Docs;
    Reason::Partial.when(
        change.is_none()
            && (claim.firmness == Firmness::Aside
                || claim.firmness == Firmness::Passing && is_apart),
    )?;
    let floor = shortened(&floor, claim);
    let message = format!(
        "the minimum {} version is {floor}, not {written}",
        claim.runtime.title()
    );
    // Where the doc asks for more, it may be the manifest that is behind.
    let is_behind = is_too_low || change.is_some();
    // A package that is nearer to the doc may need another version, and not say so.
    let mut packages = manifests
        .above(paths::parent(doc))
        .filter(|file| file.kind == home.0.kind);
    let is_its_own = packages.next().is_some_and(|file| file.path == home.0.path);
    refutation(message, home, change)
        .suggest((claim.form != Form::First).then(|| floor.to_string()))
        .sure_if(is_behind && is_its_own)
        .into()
}

/// Is it wrong to ask for more than the minimum? Contributors' tools often need more than the
/// package does, unless it is compiled.
fn must_be_exact(claim: &Need) -> bool {
    let is_compiled = matches!(claim.runtime, Runtime::Go | Runtime::Rust | Runtime::Swift);
    let is_firm = claim.form == Form::Minimum
        || claim.form == Form::Plain && text::words(&claim.sentence).any(|word| word == "requires");
    // These manifests bound only the project's own files, and what those use may need more.
    let is_lower_bound = matches!(
        claim.runtime,
        Runtime::Java
            | Runtime::Dotnet
            | Runtime::Dart
            | Runtime::Flutter
            | Runtime::CMake
            | Runtime::Ansible
    );
    is_firm
        && !is_lower_bound
        && claim.firmness == Firmness::Headline
        && (is_compiled || !claim.is_for_contributors)
}

/// Without a minimum, only a doc that quotes the pin can be wrong about it.
fn against_pin(project: &Project, written: &str, claim: &Need, pins: &[Stated]) -> Verdict {
    if let Some((file, pin)) = pins.iter().find(|(_, pin)| {
        floors(pin)
            .iter()
            .any(|pinned| claim.version.agrees(pinned, 3))
    }) {
        return holds(Evidence::line(&file.path, pin.line));
    }
    let is_a_floor = stated::is_minimum(&claim.sentence, "");
    Reason::NotComparable.unless(claim.form == Form::Plain && !is_a_floor)?;
    let cites = |(file, _): &&Stated| {
        file.kind == Kind::Pins
            && claim
                .sentence
                .contains(&paths::name(&file.path)[1..].replace('-', " - "))
    };
    let changed = pins
        .iter()
        .find_map(|&pin| Some((pin, Some(change(project, pin, claim, 3)?))));
    let (home, change) = changed
        .or_else(|| Some((*pins.iter().find(cites)?, None)))
        .ok_or(Reason::NoWitness)?;
    let pinned = floors(home.1)
        .first()
        .ok_or(Reason::NotComparable)?
        .truncated(claim.version.0.len());
    let message = format!(
        "the project uses {} {pinned}, not {written}",
        claim.runtime.title()
    );
    refutation(message, home, change)
        .suggest(Some(pinned.to_string()))
        .into()
}

fn requirements(file: &ManifestFile, runtime: Runtime) -> impl Iterator<Item = Stated<'_>> {
    let stated = file
        .requirements
        .iter()
        .filter(move |stated| stated.runtime == runtime && !floors(stated).is_empty());
    stated.map(move |stated| (file, stated))
}

fn floors(requirement: &Requirement) -> Vec<Version> {
    requirement.runtime.floors(&requirement.version)
}

/// The version as precise as the claim, and as it takes to be true of the release.
fn shortened(version: &Version, claim: &Need) -> Version {
    version.truncated(claim.version.0.len().max(claim.runtime.release_length()))
}

/// The edit after which the manifest no longer said what the doc says.
fn change(project: &Project, (file, _): Stated, claim: &Need, length: usize) -> Option<Edit> {
    let loss = project
        .manifest_losses(&file.path)
        .into_iter()
        .find(|loss| match &loss.statement {
            Statement::Requires(runtime, range) if *runtime == claim.runtime => {
                let floors = runtime.floors(range);
                floors
                    .iter()
                    .any(|floor| claim.version.agrees(floor, length))
            }
            _ => false,
        });
    Some(loss?.edit)
}

fn refutation(message: String, (file, stated): Stated, change: Option<Edit>) -> Refutation {
    super::refutation(message, (&file.path, stated.line, &stated.version), change)
}
