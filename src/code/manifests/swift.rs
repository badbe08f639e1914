//! `Package.swift`.

use super::{Defined, Item, Manifest, Runtime, literal};
use crate::base::paths;
use crate::code::syntax::{Call, Source};

pub(super) fn read(source: &Source, manifest: &mut Manifest) {
    let first_line = source.text.lines().next().unwrap_or_default();
    if let Some((_, version)) = first_line.split_once("swift-tools-version:") {
        manifest.require(Runtime::Swift, Item::new(version, 1));
    }
    let keyword = |call: Call, key| literal(call.arguments.keyword(key)?.first());
    manifest.name = source
        .calls("Package")
        .find_map(|call| keyword(call, "name"));
    for call in source.calls("package") {
        if let Some(url) = keyword(call, "url") {
            let name = paths::name(url.text.trim_end_matches('/')).trim_end_matches(".git");
            let version = call
                .arguments
                .strings()
                .last()
                .filter(|last| *last != url.text);
            manifest.depend(name, version.unwrap_or_default(), false, url.line);
        }
    }
    let programs = source
        .calls("executable")
        .chain(source.calls("executableTarget"));
    for name in programs.filter_map(|call| keyword(call, "name")) {
        manifest.define(Defined::Bin, &name.text, "", name.line);
    }
}
