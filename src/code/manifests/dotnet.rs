//! `*.csproj`. Its facts are in attributes, so it is read as tokens.

use super::Manifest;
use crate::code::syntax::{Source, Tok};

pub(super) fn read(source: &Source, manifest: &mut Manifest) {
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
}

fn attribute<'a>(tag: Tok<'a>, name: &str) -> Option<&'a str> {
    let rest = tag.source.all().from(tag).tokens().take(32);
    let mut inside = rest.take_while(|tok| !tok.is(">"));
    inside
        .find(|tok| tok.matches(&[name, "="]))?
        .ahead(2)
        .string()
}
