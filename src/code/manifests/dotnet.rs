//! `*.csproj`, `Directory.Build.props` and `global.json`. A project is read as tokens.

use super::{Defined, Item, Kind, Manifest, Runtime};
use crate::base::data::Node;
use crate::base::paths;
use crate::code::syntax::{Source, Tok};

pub(super) fn read(file_name: &str, source: &Source, manifest: &mut Manifest) {
    let references = || {
        let tags = source.all().tokens().filter(|tok| tok.prev().is("<"));
        tags.filter_map(|tag| match tag.text() {
            "Project" => Some((tag, attribute(tag, "Sdk")?)),
            "PackageReference" | "FrameworkReference" => Some((tag, attribute(tag, "Include")?)),
            _ => None,
        })
    };
    let is_test_project =
        references().any(|(_, name)| name == "Microsoft.NET.Test.Sdk" || name.starts_with("xunit"));
    for (tag, name) in references() {
        let version = attribute(tag, "Version").unwrap_or_default();
        manifest.depend(name, version, is_test_project, tag.line());
    }
    let plain = |name| properties(source, name).find(|item| !item.text.contains('$'));
    if manifest.kind == Kind::Dotnet {
        manifest.name = plain("PackageId");
        if manifest.name.is_none() {
            let name = plain("AssemblyName").map(|it| it.text);
            manifest.define(
                Defined::Package,
                name.as_deref().unwrap_or(paths::stem(file_name)),
                "",
                1,
            );
        }
    }
    manifest.version = plain("Version");
    frameworks(source, manifest);
}

pub(super) fn global(root: &Node, manifest: &mut Manifest) {
    manifest.pin(Runtime::Dotnet, Item::at(root, &["sdk", "version"]));
}

/// A project runs on each framework that it lists, and on their successors.
fn frameworks(source: &Source, manifest: &mut Manifest) {
    for list in properties(source, "TargetFramework").chain(properties(source, "TargetFrameworks"))
    {
        let mut releases = Vec::new();
        for name in list
            .text
            .split(';')
            .map(str::trim)
            .filter(|name| !name.is_empty())
        {
            let name = if name.contains('$') { "*" } else { name };
            manifest.define(Defined::Framework, name, "", list.line);
            releases.extend(release(name));
        }
        manifest.require(
            Runtime::Dotnet,
            Item::new(&releases.join(" || "), list.line),
        );
    }
}

/// `8.0` for `net8.0-windows`. `net48` and `netstandard2.0` are not releases of .NET.
pub fn release(framework: &str) -> Option<&str> {
    let number = framework.strip_prefix("net")?.split('-').next()?;
    (number.starts_with(|c: char| c.is_ascii_digit()) && number.contains('.')).then_some(number)
}

/// The texts of the elements of this name.
fn properties<'a>(source: &'a Source<'a>, name: &'a str) -> impl Iterator<Item = Item> {
    const LONGEST: usize = 128;
    let tags = source
        .all()
        .tokens()
        .filter(move |tok| tok.is(name) && tok.prev().is("<"));
    tags.filter_map(|tag| {
        let mut rest = source.all().from(tag).tokens().take(LONGEST);
        let (open, close) = (rest.find(|tok| tok.is(">"))?, rest.find(|tok| tok.is("<"))?);
        Item::new(open.next().until(close).text(), tag.line())
    })
}

fn attribute<'a>(tag: Tok<'a>, name: &str) -> Option<&'a str> {
    let rest = tag.source.all().from(tag).tokens().take(32);
    let mut inside = rest.take_while(|tok| !tok.is(">"));
    inside
        .find(|tok| tok.matches(&[name, "="]))?
        .ahead(2)
        .string()
}
