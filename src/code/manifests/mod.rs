//! Manifests: the files in which a project states its name, dependencies, tasks and licence.
//!
//! Each format is read by one module into the same [`Manifest`].

mod action;
mod ansible;
mod cargo;
mod cmake;
mod collection;
mod compose;
mod composer;
mod deno;
mod dotnet;
mod go;
mod gradle;
mod just;
mod kind;
mod license;
mod make;
mod maven;
mod mise;
mod mix;
mod model;
mod npm;
mod pins;
mod pubspec;
mod python;
mod rake;
mod ruby;
mod runtime;
mod swift;
mod taskfile;
pub mod technologies;
pub mod terraform;
#[cfg(test)]
mod tests;

pub use collection::{ManifestFile, Manifests, folder_of};
pub use dotnet::release as dotnet_release;
pub use go::without_major;
pub use kind::{Ecosystem, Kind};
pub use license::RESTRICTED;
pub use model::{Defined, Definition, Dependency, Item, Manifest, Requirement};
pub use python::python_name;
pub use runtime::{Runtime, Version};

use crate::base::data::{self, Format};
use crate::base::paths;
use crate::code::syntax::{Source, Tok};

pub fn is_manifest(path: &str) -> bool {
    Kind::of(path).is_some()
}

/// Reads a manifest, or says why it cannot.
pub fn parse(path: &str, text: &str) -> Result<Manifest, String> {
    let kind = Kind::of(path).ok_or("not a manifest")?;
    let name = paths::name(path);
    let tree = |format| data::parse(format, text);
    // Manifests that are programs often lack their language's extension.
    let code = |like| Source::parse(like, text).ok_or("too large");
    let mut manifest = Manifest::new(kind);
    let into = &mut manifest;
    match kind {
        Kind::PackageJson => npm::package(&tree(Format::Json)?, into),
        Kind::PnpmWorkspace => npm::pnpm_workspace(&tree(Format::Yaml)?, into),
        Kind::Cargo => cargo::read(&tree(Format::Toml)?, into),
        Kind::Pyproject => python::pyproject(&tree(Format::Toml)?, into),
        Kind::SetupCfg => python::setup_cfg(text, into),
        Kind::SetupPy => python::setup_py(&code("setup.py")?, into),
        Kind::Requirements => python::requirements(name, text, into),
        Kind::Pipfile => python::pipfile(&tree(Format::Toml)?, into),
        Kind::GoMod | Kind::GoWork => go::read(text, into),
        Kind::Gemfile => ruby::gemfile(&code("Gemfile.rb")?, into),
        Kind::Gemspec => ruby::gemspec(&code("gemspec.rb")?, into),
        Kind::Rake => rake::read(&code("Rakefile.rb")?, into),
        Kind::Composer => composer::read(&tree(Format::Json)?, into),
        Kind::Maven => maven::read(&tree(Format::Xml)?, into),
        // Groovy quotes its strings as JavaScript does.
        Kind::Gradle if name.ends_with(".gradle") => gradle::script(&code("build.js")?, into),
        Kind::Gradle => gradle::script(&code("build.kt")?, into),
        Kind::GradleCatalog => gradle::catalog(&tree(Format::Toml)?, into),
        Kind::Swift => swift::read(&code("Package.swift")?, into),
        Kind::Mix => mix::read(&code("mix.exs")?, into),
        Kind::GlobalJson => dotnet::global(&tree(Format::Json)?, into),
        Kind::Melos => pubspec::melos(&tree(Format::Yaml)?, into),
        Kind::Deno => deno::read(&tree(Format::Json)?, into),
        Kind::Hatch => python::hatch(&tree(Format::Toml)?, into),
        Kind::CMake => cmake::read(&code("a.cmake")?, into),
        Kind::Terraform => terraform::read(&code("a.tf")?, into),
        Kind::Action => action::read(&tree(Format::Yaml)?, into),
        Kind::RoleDefaults => ansible::defaults(&tree(Format::Yaml)?, into),
        Kind::RoleMeta => ansible::meta(&tree(Format::Yaml)?, into),
        Kind::Dotnet | Kind::DotnetProps => dotnet::read(name, &code("project.xml")?, into),
        Kind::Pubspec => pubspec::read(&tree(Format::Yaml)?, into),
        Kind::Make => make::read(text, into),
        Kind::Just => just::read(text, into),
        Kind::Taskfile => taskfile::read(&tree(Format::Yaml)?, into),
        Kind::Mise => mise::read(&tree(Format::Toml)?, into),
        Kind::Compose => compose::read(&tree(Format::Yaml)?, into),
        Kind::Pins => pins::read(name, text, into)?,
        Kind::License => license::read(text, into),
    }
    if let Some(name) = manifest.name.clone() {
        manifest.define(Defined::Package, &name.text, "", name.line);
    }
    Ok(manifest)
}

/// Each line with its number.
fn numbered(text: &str) -> impl Iterator<Item = (&str, u32)> {
    text.lines().zip(1..)
}

/// A whole string literal, with its line.
fn literal(tok: Tok) -> Option<Item> {
    Item::new(tok.string().filter(|_| !tok.is_fragment())?, tok.line())
}
