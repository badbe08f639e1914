//! "Latest release: 1.4.0", against the project's own version.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::tokens::{Form, Mention};
use crate::base::paths;
use crate::base::text::listed;
use crate::code::manifests::{Kind, ManifestFile, Version};
use crate::docs::{self, Block, Claim, Doc, Framing};
use crate::project::{Project, Statement};
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};

#[derive(Serialize, Deserialize)]
pub struct Release {
    version: Version,
    /// The package that a snippet asks for at this version.
    dependency: Option<String>,
}

pub fn claims(doc: &Doc, found: &[Mention]) -> Vec<Claim<Release>> {
    if !docs::is_readme(doc.path) && !docs::is_agent_file(doc.path) {
        return Vec::new();
    }
    let is_own = |mention: &&Mention| {
        let is_current = listed("current latest stable", &mention.qualifier);
        let is_field = mention.qualifier.is_empty() && mention.block.plain.starts_with("Version:");
        let is_release = listed("version release", &mention.name)
            && (mention.is_badge || is_current || is_field);
        is_release && mention.form == Form::Plain && mention.version.0.len() > 1
    };
    let stated = found.iter().filter(is_own).map(|mention| {
        mention.claim(
            doc,
            Release {
                version: mention.version.clone(),
                dependency: None,
            },
        )
    });
    let asked: Vec<_> = doc
        .blocks
        .iter()
        .flat_map(|block| dependencies(doc, block))
        .collect();
    // A doc that offers several versions of a package keeps the older ones on purpose.
    let mut versions = FxHashMap::<_, FxHashSet<_>>::default();
    for claim in &asked {
        versions
            .entry(claim.dependency.clone())
            .or_default()
            .insert(claim.text().to_owned());
    }
    stated
        .chain(
            asked
                .into_iter()
                .filter(|claim| versions[&claim.dependency].len() == 1),
        )
        .collect()
}

/// The packages that a snippet tells the reader to depend on.
fn dependencies(doc: &Doc, block: &Block) -> Vec<Claim<Release>> {
    let text = doc.slice(&block.place);
    let asked: Vec<_> = match block.language() {
        Some("toml") => text.lines().filter_map(cargo_dependency).collect(),
        Some("xml") => text
            .split("<artifactId>")
            .skip(1)
            .filter_map(maven_dependency)
            .chain(text.lines().filter_map(nuget_dependency))
            .collect(),
        Some("yaml" | "yml") if text.contains("dependencies:") => {
            text.lines().filter_map(pub_dependency).collect()
        }
        Some("elixir") => text
            .split("{:")
            .skip(1)
            .filter_map(mix_dependency)
            .collect(),
        Some("groovy" | "gradle" | "kotlin") => {
            text.lines().filter_map(gradle_dependency).collect()
        }
        _ => Vec::new(),
    };
    let claim = |(name, number): (&str, &str)| {
        let version = Version::parse(number).filter(|version| version.to_string() == number)?;
        let release = Release {
            version,
            dependency: Some(name.trim().to_owned()),
        };
        Some(
            doc.claim(&doc.place_of(number), release)
                .reframed(Framing::anchored),
        )
    };
    asked.into_iter().filter_map(claim).collect()
}

/// `name = "1.2"` or `name = { version = "1.2" }`.
fn cargo_dependency(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once('=')?;
    let value = if value.trim_start().starts_with('{') {
        value.split_once("version")?.1
    } else {
        value
    };
    Some((name, value.split('"').nth(1)?.trim_start_matches('^')))
}

/// What follows `<artifactId>`.
fn maven_dependency(rest: &str) -> Option<(&str, &str)> {
    let (name, rest) = rest.split_once("</artifactId>")?;
    Some((
        name,
        rest.trim_start()
            .strip_prefix("<version>")?
            .split_once('<')?
            .0,
    ))
}

/// `"group:name:1.2"`.
fn gradle_dependency(line: &str) -> Option<(&str, &str)> {
    line.split(['"', '\''])
        .nth(1)?
        .split_once(':')?
        .1
        .split_once(':')
}

/// `<PackageReference Include="name" Version="1.2" />`.
fn nuget_dependency(line: &str) -> Option<(&str, &str)> {
    let value = |key| line.split_once(key)?.1.split('"').nth(1);
    value("<PackageReference Include=").zip(value(" Version="))
}

/// `name: ^1.2.0`.
fn pub_dependency(line: &str) -> Option<(&str, &str)> {
    let (name, range) = line.split_once(':')?;
    Some((
        name,
        range.trim().trim_matches(['"', '\'']).strip_prefix('^')?,
    ))
}

/// What follows `{:` in `{:name, "~> 1.2"}`.
fn mix_dependency(rest: &str) -> Option<(&str, &str)> {
    let (name, range) = rest.split_once(',')?;
    Some((
        name,
        range
            .trim_start()
            .strip_prefix("\"~>")?
            .split_once('"')?
            .0
            .trim(),
    ))
}

pub fn judge(project: &Project, doc: &str, written: &str, claim: &Release) -> Verdict {
    let manifests = project.manifests();
    let has_version = |file: &&ManifestFile| file.version.is_some();
    let homes: Vec<_> = match &claim.dependency {
        Some(name) => {
            let package = manifests
                .product()
                .find(|file| {
                    matches!(
                        file.kind,
                        Kind::Cargo
                            | Kind::Maven
                            | Kind::Gradle
                            | Kind::Dotnet
                            | Kind::Pubspec
                            | Kind::Mix
                    ) && file.package_name() == Some(name)
                })
                .ok_or(Reason::AnothersName)?;
            // Without a version of its own, a package has its workspace's.
            manifests
                .above(package.folder())
                .filter(|file| file.kind == package.kind || file.kind == Kind::DotnetProps)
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
    // A range may admit later releases: a caret up to the next breaking one, `~>` in its last number.
    let length = match homes
        .first()
        .filter(|_| claim.dependency.is_some())
        .map(|home| home.kind)
    {
        Some(Kind::Cargo | Kind::Pubspec) => claim.version.series().0.len(),
        Some(Kind::Mix) => (claim.version.0.len() - 1).max(1),
        _ => 3,
    };
    let agrees = |text: &str| {
        Version::parse(text).is_some_and(|version| claim.version.agrees(&version, length))
    };
    let versions = || {
        homes
            .iter()
            .filter_map(|file| Some((file, file.version.as_ref()?)))
    };
    if let Some((home, stated)) = versions().find(|(_, version)| agrees(&version.text)) {
        return holds(Evidence::line(&home.path, stated.line));
    }
    let (home, stated) = versions().next().ok_or(Reason::NoWitness)?;
    // Between releases, a manifest may be ahead of what is published.
    let is_released =
        |actual: &Version| actual.to_string() == stated.text && *actual >= claim.version;
    let actual = Version::parse(&stated.text)
        .filter(is_released)
        .ok_or(Reason::NotComparable)?;
    // Only a version that the project once had is surely meant to be the project's.
    let mut losses = project.manifest_losses(&home.path).into_iter();
    let change = losses
        .find(|loss| matches!(&loss.statement, Statement::HasVersion(former) if agrees(former)))
        .ok_or(Reason::NoWitness)?;
    let message = format!("the project's version is {actual}, not {written}");
    let refutation = Refutation::history(
        message,
        "changed",
        &change.edit,
        Evidence::line(&home.path, stated.line),
    );
    // A snippet that has missed a whole major release may need more than a new number.
    let major = |version: &Version| version.0.first().copied().unwrap_or_default();
    refutation
        .suggest(Some(actual.truncated(claim.version.0.len()).to_string()))
        .sure_if(major(&actual) - major(&claim.version) <= 1)
        .into()
}
